"""Asks about the elements of the site's HTML."""

from __future__ import annotations

import re

from lxml import etree
from lxml.etree import _Element as Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = frozenset(
    {*HEADINGS, "p", "pre", "hr", "ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "td", "th"}
    | {"div", "section", "article", "aside", "header", "footer", "main", "nav", "address", "center", "form"}
    | {"blockquote", "details", "summary", "figure", "figcaption", "fieldset"}
)
_UNPRINTED_TAGS = frozenset({"script", "style", "template", "select", "textarea"})
_UNPRINTED = frozenset(
    {"unprinted-stop", "scripted", "sums", "widget", "headerlink", "footnote-backref", "picture", "linenos"}
)
_PARSER = etree.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True, encoding="utf-8")


def parse(html: str) -> Element:
    return etree.fromstring(f"<body>{html}</body>".encode(errors="replace"), _PARSER)[0]


def contents(element: Element) -> list[Element | str]:
    parts: list[Element | str] = [element.text] if element.text else []
    for child in element:
        parts += [child, child.tail] if child.tail else [child]
    return parts


def classes_of(element: Element) -> list[str]:
    return str(element.get("class", "")).split()


def whole_number(element: Element, attribute: str, otherwise: int) -> int:
    written = re.fullmatch(r"(-?[0-9]{1,9})(?:px)?", element.get(attribute, ""))
    return int(written[1]) if written else otherwise


def is_printed(element: Element) -> bool:
    """Whether it is more than a control, or something that the page itself does not show."""
    is_hidden = element.tag in _UNPRINTED_TAGS or element.get("hidden") is not None
    return not is_hidden and _UNPRINTED.isdisjoint(classes_of(element))


def is_block(element: Element) -> bool:
    """A link or an element of someone's own is a block if it holds one."""
    return element.tag in BLOCKS or (len(element) > 0 and any(map(is_block, element)))


def holds_only(element: Element, *tags: str) -> bool:
    """What lacks its usual shape is read as plain paragraphs."""
    return all(not part.strip() if isinstance(part, str) else part.tag in tags for part in contents(element))


def is_figure(cell: Element) -> bool:
    return holds_only(cell, "dt", "dd") and sorted(part.tag for part in cell) == ["dd", "dt"]


def is_score(cell: Element) -> bool:
    return [part.tag for part in cell if part.tag in ("b", "dt")] == ["b"]


def is_table(element: Element) -> bool:
    groups = ("thead", "tbody", "tfoot")
    return (
        holds_only(element, "tr", "caption", "colgroup", "col", *groups)
        and all(holds_only(each, "tr") for each in element if each.tag in groups)
        and all(holds_only(row, "th", "td") for row in element.xpath("tr|*/tr"))
    )


def run_in(parts: list[Element | str]) -> list[Element | str]:
    """The first paragraph goes on from the words before it."""
    for at, part in enumerate(parts):
        if not isinstance(part, str) and is_block(part):
            return [*parts[:at], " ", *contents(part), " ", *parts[at + 1 :]] if part.tag == "p" else parts
    return parts


def label_tabs(tabs: Element) -> None:
    """Each tab is set under its label."""
    for label, pane in zip(
        tabs.xpath("div/label"), tabs.xpath("div/div[@class='tabbed-block']"), strict=False
    ):
        label.tag = "h6"
        label.set("class", "label")
        pane.addprevious(label)
