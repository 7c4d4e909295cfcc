"""Keeps what a note hides hidden once it is imported."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from foefolio.content.problems import UnreadableError
from foefolio.content.prose.front_matter import read_front_matter
from foefolio.content.prose.marks import parts_for_gm
from foefolio.content.prose.pages import without_comments
from foefolio.content.prose.parsed import parse
from foefolio.content.reading.source import Source, read_text


def note_without_comments(source: Source) -> str:
    """Tells `source` who may read what is in the note. A stat block cannot keep a call-out apart."""
    marked = Source(source.file, source.text)
    *_, rest = read_front_matter(marked)
    source.readers = marked.readers
    above = source.text[: len(source.text) - len(rest)]
    blank = "\n" * above.count("\n")
    text = without_comments(blank + rest, source)
    if source.readers != "nobody" and any(parts_for_gm(parse(text))):
        source.readers = "gm"
    return above + text[len(blank) :]


def is_for_gm(folder: Path) -> bool:
    """Whether the folder's index page says so."""
    with suppress(OSError, UnreadableError):
        for path in (folder / f"{name}.md" for name in ("index", "README", "readme", "_index", folder.name)):
            if path.is_file():
                read_front_matter(source := Source("", read_text(path)))
                if source.is_for_gm:
                    return True
    return False
