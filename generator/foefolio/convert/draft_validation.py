"""Puts a draft through the compiler's own loader, so that nothing invalid is ever written."""

from __future__ import annotations

import json
from typing import Any

from foefolio.content.entries.load import load_entry
from foefolio.content.problems import Position
from foefolio.content.reading.source import Source
from foefolio.content.system import System
from foefolio.convert.control_characters import data_without_controls
from foefolio.convert.drafts import Draft


def canonical(draft: Draft, system: System, family: str | None) -> dict[str, Any] | None:
    """The draft's fields in their canonical spelling. None if it has errors, which its notes then hold."""
    if draft.notes.failed:
        return None
    given = {"system": system.id, **({"family": family} if family else {}), **draft.fields}
    source = Source("", json.dumps(data_without_controls(given), indent=0))
    entry = load_entry(source, "draft.yaml", {system.id: system})

    # Warnings are doubts about the game's numbers, which `foefolio check` raises where they can be mended.
    paths = {position: path for path, position in source.positions.items()}
    for problem in (problem for problem in source.problems if problem.severity == "error"):
        path = paths.get(Position(problem.line, problem.column), ())
        draft.notes.error(draft.fields.locate(path), problem.code, problem.cause, problem.mend)
    return entry.data if entry and not source.failed else None
