"""Gives the headings and blocks of a Markdown page the anchors that the compiler marked them with."""

from __future__ import annotations

import html
import re
from collections.abc import Set
from copy import deepcopy
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown, util
from markdown.extensions import toc

from foefolio.content.prose import headings
from foefolio.content.routes import slug

_HIDDEN = re.compile(f"{util.STX}(?P<kind>heading|block):(?P<anchor>[0-9a-f]+){util.ETX}")
"""A mark in a form that no syntax of Markdown touches, with its anchor in hexadecimal."""


@dataclass
class Anchors:
    md: Markdown
    known: Set[str]
    _of_headings: dict[Element, str] = field(default_factory=dict)

    def take_marks(self, root: Element) -> None:
        for parent in list(root.iter()):
            for before, element in zip([None, *parent], list(parent), strict=False):
                if mark := _HIDDEN.search(element.text or ""):
                    self._take(mark, element, before, parent)

    def _take(self, mark: re.Match[str], element: Element, before: Element | None, parent: Element) -> None:
        rest = (mark.string[: mark.start()] + mark.string[mark.end() :]).strip()
        if mark["kind"] == "heading":
            if re.fullmatch("h[1-6]", str(element.tag)):
                self._of_headings[element], element.text = _anchor(mark), rest
        elif rest:
            element.text = rest
            element.set("id", _anchor(mark))
        elif before is not None and not (
            len(element) or "id" in before.attrib or before in self._of_headings
        ):
            before.set("id", _anchor(mark))
            parent.remove(element)

    def set_ids(self, root: Element) -> None:
        taken = {element.get("id") for element in root.iter() if element not in self._of_headings}
        taken.update(self.known)
        for element, anchor in self._of_headings.items():
            # A link may spell a heading that holds markup as MkDocs does: `loot-gear`, not `loot-amp-gear`.
            words = toc.strip_tags(toc.render_inner_html(toc.remove_fnrefs(deepcopy(element)), self.md))
            other = element.get("id") or slug(html.unescape(words))
            element.set("id", anchor)
            if other and other not in taken:
                taken.add(other)
                SubElement(element, "span", id=other)


def hide_marks(lines: list[str]) -> list[str]:
    # A mark on a line of its own must not become a row of the table above it.
    parted = (each for line in lines for each in ["", line][not line.startswith("<!--block #") :])
    return [headings.MARK.sub(_hidden, line) for line in parted]


def place_other_marks(text: str) -> str:
    """A heading may have been shown as text, as it is inside raw HTML. Links to it still arrive."""
    return _HIDDEN.sub(lambda mark: f"<span id={_anchor(mark)}></span>", text)


def _hidden(mark: re.Match[str]) -> str:
    return f"{util.STX}{mark['kind']}:{mark['anchor'].encode().hex()}{util.ETX}"


def _anchor(hidden: re.Match[str]) -> str:
    return bytes.fromhex(hidden["anchor"]).decode()
