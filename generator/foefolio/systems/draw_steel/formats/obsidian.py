"""Reads and writes the blocks that Obsidian's Draw Steel Elements plugin shows from fences in a note."""

from __future__ import annotations

import re

from foefolio.game import Entry
from foefolio.game.formats import Document, Draft, Notes, Position, UnreadableError
from foefolio.systems.draw_steel.formats import compendium, compendium_export

_FENCES = {
    "ds-statblock": "statblock",
    "ds-sb": "statblock",
    "ds-featureblock": "featureblock",
    "ds-fb": "featureblock",
}
_FENCE = re.compile(rf"(?:```|~~~)[ \t]*(?:{'|'.join(_FENCES)})", re.IGNORECASE)


def has_fence(text: str) -> bool:
    return bool(_FENCE.search(text))


def read(document: Document) -> list[Draft]:
    if not has_fence(document.text):
        return []
    drafts: list[Draft] = []
    for fence in document.fences:
        if block_type := _FENCES.get(fence.info.lower().partition(" ")[0]):
            origin = Position(fence.first + 1, 1)
            try:
                drafts += compendium.read_blocks(Document(fence.body), origin, block_type)
            except UnreadableError as error:
                drafts.append(Draft.unreadable(error, Notes(origin)))
    return drafts


def write(entry: Entry, family: str | None) -> str | None:
    block = compendium_export.write(entry, family, newer_keys=True)
    if block is None:
        return None
    # The fence is longer than any run of tildes in the text, which could otherwise close it.
    fence = "~" * max([3, *(len(run) + 1 for run in re.findall("~+", block))])
    return f"{fence}ds-{'statblock' if entry.kind == 'creature' else 'featureblock'}\n{block}{fence}\n"
