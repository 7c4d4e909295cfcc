"""Turns pasted text and dropped files into entries' texts, by running `import` on a folder in memory."""

from __future__ import annotations

import posixpath
import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from foefolio.content.entries.load import ENTRY_SUFFIXES
from foefolio.content.file_names import portable_path
from foefolio.content.problems import Problem, UnreadableError
from foefolio.content.reading.source import text_within_limit
from foefolio.content.system import System
from foefolio.convert.importing import import_files
from foefolio.engine.frozen import frozen
from foefolio.site.workshop.drafts import Draft

PASTED = "Pasted text"
_UNCLEAR = "unclear-game"
_OF_NO_LINE = (_UNCLEAR, "unknown-format", "encoding")
_LINES = re.compile(r"Lines (\d+) to (\d+)")
_NOTE = re.compile(r"^```|\A\s*---\s*\n(?s:.*?)^---", re.M)
"""Other tools keep YAML in a note's front matter or fences, with some of our fields' names."""
_LONGEST_SHOWN = 300_000


@frozen
class Imported:
    drafts: list[Draft]
    """Each has the folder that `import` would give it, and an entry's own file gives its `known_as`."""
    problems: list[Problem]
    rivals: list[str]
    """Other games that the text fits as well."""
    candidates: list[str]
    """The games that a text may be for, if it was not read since that is unclear."""
    text: str
    """That of the one file that was given, for its reader to mend."""

    @property
    def marks(self) -> dict[int, str]:
        """The severity of the worst problem on each line that has one."""
        marks: dict[int, str] = {}
        for problem in sorted(self.problems, key=lambda problem: problem.severity == "error"):
            if problem.code not in _OF_NO_LINE:
                more = int(run[2]) - int(run[1]) if (run := _LINES.match(problem.cause)) else 0
                marks |= dict.fromkeys(range(problem.line, problem.line + more + 1), problem.severity)
        return marks


def import_texts(
    files: Mapping[str, bytes], games: Mapping[str, System], game: str | None = None
) -> Imported:
    """What is an entry already is taken as it is, with its mistakes. A file named `PASTED` is pasted text."""
    native = {name: draft for name, raw in files.items() if (draft := _as_entry(raw))}
    foreign = {name: raw for name, raw in files.items() if name not in native}
    with tempfile.TemporaryDirectory() as scratch:
        given, into = Path(scratch, "given"), Path(scratch, "entries")
        given.mkdir()
        pasted = foreign.pop(PASTED).decode().replace("\r\n", "\n") if PASTED in foreign else None
        paths = {given / portable_path(posixpath.basename(name)): raw for name, raw in foreign.items()}
        for path, raw in paths.items():
            path.write_bytes(raw)
        report = import_files(paths, into, games, pasted=pasted, game=game)
        written = sorted(path for path in into.rglob("*") if path.name.endswith(ENTRY_SUFFIXES))
        drafts = [
            Draft("", path.read_text("utf-8"), posixpath.dirname(path.relative_to(into).as_posix()))
            for path in written
        ]
    labels = {str(path): path.name for path in paths}
    problems = [replace(problem, file=labels.get(problem.file, PASTED)) for problem in report.problems]
    texts = [source.text for source in report.sources if len(source.text) <= _LONGEST_SHOWN]
    return Imported(
        [*(replace(draft, known_as=Path(name).stem) for name, draft in native.items()), *drafts],
        [replace(it, mend="Choose its game.") if it.code == _UNCLEAR else it for it in problems],
        sorted({rival for chosen, rival in report.rivals if chosen}),
        sorted({rival for chosen, rival in report.rivals if not chosen}),
        "".join(texts) if len(files) == 1 else "",
    )


def _as_entry(raw: bytes) -> Draft | None:
    """It is known by the starts of its lines, so that one with broken YAML can be mended here."""
    with suppress(UnreadableError):
        text = text_within_limit(raw)
        if _NOTE.search(text):
            return None
        keys = {line.partition(":")[0].strip("\"'").lower() for line in text.split("\n") if ":" in line}
        draft = Draft("", text)
        if {"system", "kind"} <= keys or {"extends", "name"} <= keys or {"kind", "rows"} <= keys:
            return draft
        if '"kind"' in text and draft.field("system") and draft.field("kind"):
            return draft
    return None
