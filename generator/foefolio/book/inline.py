"""Reads the HTML inside a line into runs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import unquote, urljoin, urlsplit

from lxml.etree import _Element as Element

from foefolio.book.elements import BLOCKS, classes_of, contents, is_printed, whole_number
from foefolio.book.nodes import Node, Run, Style, plain, with_breaks, words
from foefolio.book.site import Site
from foefolio.content.prose.syntax import is_external

_SPACES = re.compile(r"[ \t\r\n\f]+")
_TAG_STYLES = {
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em", "cite", "var"), "emph"),
    **dict.fromkeys(("code", "kbd", "samp"), "code"),
    **dict.fromkeys(("del", "s"), "strike"),
    **dict.fromkeys(("u", "ins"), "underline"),
    "mark": "highlight",
    "small": "small",
    "sub": "sub",
    "sup": "super",
}
_CLASS_STYLES = ("called", "lead", "cost", "tag", "mark", "die", "roll", "figures")
_LABELS = ("tag", "cost", "mark")
_LONGEST_LABEL = 40
_PICTURES = ("img", "svg")
_WIDEST_SIGN = 48
"""In pixels."""
_LONGEST_SIGN = 3
"""Its longer side, over its shorter one."""
_PLAYERS = {"audio": "Sound", "video": "Video", "iframe": "Embedded page", "object": "File", "embed": "File"}


@dataclass
class InlineReader:
    site: Site
    route: str
    picture: Callable[[Element], list[Node]]
    anchors: list[str] = field(default_factory=list)
    """Those that it has passed, until the node that holds them takes them."""
    offsets: dict[str, int] = field(default_factory=dict)
    """How far into its line each of those is."""
    pictures: list[Element] = field(default_factory=list)
    """The same, for pictures, which are set after their line."""
    _explained: set[str] = field(default_factory=set)

    def runs(self, parts: Iterable[Element | str | None], *, refs: bool = True) -> list[Run]:
        """Without `refs`, a rules term is a link with no page number."""
        runs: list[Run] = []
        for part in parts:
            if isinstance(part, str):
                _add(runs, part, {})
            elif part is not None:
                self._read(part, runs, {}, refs)
        while runs and runs[-1]["text"].endswith((" ", "\n")):
            runs[-1]["text"] = runs[-1]["text"].rstrip(" \n")
            if not runs[-1]["text"]:
                runs.pop()
        return with_breaks(runs)

    def inside(self, element: Element | None, *, refs: bool = True) -> list[Run]:
        return [] if element is None else self.runs(contents(element), refs=refs)

    def note_anchor(self, element: Element, before: Sequence[Run] = ()) -> None:
        if name := element.get("id") or (element.tag == "a" and element.get("name")):
            self.anchors.append(anchor := f"{self.route}#{name}")
            if before:
                self.offsets[anchor] = len(plain(before))

    def path_of(self, address: str) -> tuple[str, str]:
        """An address in the site, as a path from its root and a fragment."""
        return _joined(self.site.catalog.project.url(self.route), address)

    def _read(self, element: Element, runs: list[Run], style: Style, refs: bool) -> None:
        if not is_printed(element):
            return
        tag, classes, start = element.tag, classes_of(element), len(runs)
        self.note_anchor(element, runs)
        if tag == "svg" and "icon" in classes:
            runs.append({"text": "", "icon": " ".join(it.get("d", "") for it in element.iter("path"))})
        elif tag == "img" and ("emoji" in " ".join(classes) or "twemoji" in classes):
            _add(runs, element.get("alt", ""), style)
        elif tag in _PICTURES:
            runs += self._sign(element, style)
        elif tag == "br":
            runs.append({"text": "\n"})
        elif tag == "input":
            box = "☐ " if element.get("checked") is None else "☑ "
            _add(runs, box * (element.get("type") == "checkbox"), style)
        elif tag in _PLAYERS:
            source = element.get("src") or element.get("data") or ""
            label = element.get("aria-label") or element.get("title") or unquote(source.rpartition("/")[2])
            _add(
                runs, f"[{_PLAYERS[tag]} on the site: {label}]", {**self._link(source), "styles": ("small",)}
            )
        elif "footnote-ref" in classes:
            mark = f"[{''.join(element.itertext())}]"
            runs += words(mark, **self._link(element.get("href", "")))
        else:
            name = _style_of(tag, *classes)
            if name and name not in style.get("styles", ()):
                style = {**style, "styles": (*style.get("styles", ()), name)}
            link = self._link(element.get("href", "")) if tag == "a" else {}
            style = style | link if link else style
            for part in [" ", *contents(element), " "] if tag in BLOCKS else contents(element):
                if isinstance(part, str):
                    _add(runs, part, style)
                else:
                    self._read(part, runs, style, refs and name != "lead")
            if name in _LABELS:
                runs[start:] = _label(runs[start:])
            if link and (said := [at for at in range(start, len(runs)) if runs[at]["text"].strip()]):
                # The page number follows its last words, and not a line break or an icon after them.
                after = runs[said[-1] + 1 :]
                del runs[said[-1] + 1 :]
                runs[-1] = {**runs[-1], **link}
                self._refer(runs, start, "term" in classes, refs and "mark" not in classes)
                runs += after

    def _sign(self, picture: Element, style: Style) -> list[Run]:
        """A very small picture among words stays among them. Any other waits for the end of the line."""
        is_small = 0 < whole_number(picture, "width", 0) <= _WIDEST_SIGN
        is_among_words = is_small and "".join(picture.getparent().itertext()).strip()
        if is_among_words and not set(_LABELS).intersection(style.get("styles", ())):
            (node,) = self.picture(picture)
            if 1 / _LONGEST_SIGN <= node.get("ratio", 0) <= _LONGEST_SIGN:
                return [{"text": "", "picture": node}]
        self.pictures.append(picture)
        return []

    def _link(self, address: str) -> Style:
        if is_external(address):
            return {"url": address} if re.match("(?i)https?://|mailto:", address) else {}
        path, fragment = self.path_of(address)
        route = self.site.routes.get(path)
        if not address or (route == self.route and not fragment):
            return {}
        if route is None:
            return {"to": f"/{path}"}
        return {"to": f"{route}#{fragment}" if fragment else route}

    def _refer(self, runs: list[Run], start: int, is_term: bool, refs: bool) -> None:
        """Paper has to say where a link leads. A term says so once in each entry or page."""
        last = runs[-1]
        if url := last.get("url"):
            shown = re.sub("(?i)^(https?://(www[.])?|mailto:)", "", unquote(url)).rstrip("/")
            if shown not in unquote(plain(runs[start:])):
                runs += words(f" ({shown})", url=url, styles=("address",))
        elif not is_term:
            last["ref"] = "link"
        elif refs and last.get("to") not in self._explained:
            self._explained.add(last.get("to", ""))
            last["ref"] = "term"


@lru_cache(maxsize=256)
def _style_of(tag: str, *classes: str) -> str | None:
    return next((each for each in _CLASS_STYLES if each in classes), _TAG_STYLES.get(tag))


def _add(runs: list[Run], text: str, style: Style) -> None:
    """Spaces are run together, as a browser does."""
    if "  " in text or not text.isprintable():
        text = _SPACES.sub(" ", text)
    if not runs or runs[-1]["text"].endswith((" ", "\n")):
        text = text.lstrip(" ")
    if text:
        runs += words(text, **style)


def _label(runs: list[Run]) -> list[Run]:
    """It has one frame, and leads where its first link does. One that may be longer than a line has none."""
    if len(plain(runs)) > _LONGEST_LABEL:
        return [
            run | {"styles": tuple("lead" if it in _LABELS else it for it in run.get("styles", ()))}
            for run in runs
        ]
    label: Run = {"text": plain(runs), "styles": runs[0].get("styles", ())} if runs else {}
    if targets := [run["to"] for run in runs if "to" in run]:
        label["to"] = targets[0]
    return [label] if label.get("text") else []


@lru_cache(maxsize=4096)
def _joined(page: str, address: str) -> tuple[str, str]:
    try:
        parts = urlsplit(urljoin(f"/{page}", address))
    except ValueError:
        return address, ""
    return unquote(parts.path).strip("/"), unquote(parts.fragment)
