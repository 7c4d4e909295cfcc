"""What `![[name]]` shows: a stat block, part of another page, or a file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.links import Links
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.problems import quoted
from foefolio.content.prose.excerpts import Excerpt
from foefolio.content.prose.pages import Page
from foefolio.content.prose.syntax import WikiLink
from foefolio.content.schemas.loading import picture_suffixes
from foefolio.engine.frozen import frozen

MAX_DEPTH = 5
MAX_EXCERPTS = 500
MAX_CHARACTERS = 5_000_000
CHARACTERS_OF_AN_EMBED = 1_000
"""What one within an excerpt counts for, since its few letters may stand for a stat block."""
_SIZE = re.compile(r"(?:^|\|)\s*(?P<width>\d{1,4})(?:x\d{1,4})?$")
_PLAYED = {"audio": (".flac", ".m4a", ".mp3", ".ogg", ".wav"), "video": (".mov", ".mp4", ".ogv", ".webm")}


@frozen
class Attachment:
    path: str
    label: str
    width: str = ""

    @classmethod
    def labelled(cls, path: str, label: str) -> Attachment:
        """Obsidian takes a picture's size from the end of its label."""
        size = _SIZE.search(label)
        return cls(path, label[: size.start()].strip(), size["width"]) if size else cls(path, label)

    @property
    def kind(self) -> str:
        """`picture`, `audio` or `video`. Any other file can only be linked to."""
        kinds = {"picture": picture_suffixes(), **_PLAYED}
        return next((kind for kind, suffixes in kinds.items() if self.path.lower().endswith(suffixes)), "")


def find_embedded(inside: str, origin: Entry | Page, links: Links) -> Entry | Excerpt | Attachment:
    """Raises `UnresolvedError`."""
    link, catalog = WikiLink.parse(inside), links.catalog
    origin = origin.writer_of(inside)
    name = link.target.partition("#")[0]
    if path := links.places.attachment(name, origin.folder):
        catalog.linked.add(path)
        return Attachment.labelled(path, link.label)
    if entry := catalog.entry_names.find(link.target, origin.folder):
        return entry
    found = links.named(link.target, origin)
    if found and isinstance(found.part, Page):
        return Excerpt(found.part, found.anchor)
    if found and isinstance(found.part, Entry):
        return found.part
    if Attachment(name, "").kind:
        meant = links.places.attachments.closest(name)
        mend = f"Did you mean `{meant}`?" if meant else "Put it anywhere in the content folder."
        raise UnresolvedError("missing-file", f"There is no file {quoted(name)}.", mend)
    return catalog.find_entry(link.target, origin.folder)


def _size(excerpt: Excerpt) -> int:
    return len(excerpt.markdown) + CHARACTERS_OF_AN_EMBED * excerpt.markdown.count("![[")


class Allowance:
    """How much of other pages one page may still show."""

    def __init__(self) -> None:
        self._count = self._characters = 0
        self._inner: dict[Excerpt, list[Excerpt]] = {}

    def refusal(self, excerpt: Excerpt, within: tuple[Excerpt, ...]) -> str:
        """Why the excerpt is only linked to. If there is no reason, it is counted."""
        if excerpt in within:
            return f"{quoted(excerpt.title)} would be shown inside itself"
        if len(within) > MAX_DEPTH:
            return f"pages pass the limit of {MAX_DEPTH} inside each other"
        if self._count < MAX_EXCERPTS and self._characters + _size(excerpt) <= MAX_CHARACTERS:
            self._count += 1
            self._characters += _size(excerpt)
            return ""
        self._count = MAX_EXCERPTS
        return f"the page passes the limit of {MAX_EXCERPTS} embeds or {MAX_CHARACTERS:,} embedded characters"

    def refusals(self, excerpt: Excerpt, within: tuple[Excerpt, ...], links: Links) -> Iterator[str]:
        """The same, for it and for all that it shows in turn."""
        if refusal := self.refusal(excerpt, within):
            yield refusal
            return
        if excerpt not in self._inner:
            self._inner[excerpt] = list(_excerpts_in(excerpt, links))
        for inner in self._inner[excerpt]:
            yield from self.refusals(inner, (*within, excerpt), links)


def _excerpts_in(excerpt: Excerpt, links: Links) -> Iterator[Excerpt]:
    embeds = excerpt.page.parsed.embeds if "![[" in excerpt.markdown else {}
    for embed in (embeds[number] for number in excerpt.numbers if number in embeds):
        with suppress(UnresolvedError):
            if isinstance(inner := find_embedded(embed["link"], excerpt.page, links), Excerpt):
                yield inner
