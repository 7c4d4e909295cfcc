"""Lines among a stat block's labelled ones whose label is misspelt, or is none of the game's."""

from __future__ import annotations

import re

from foefolio.content.problems import quoted
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.passages import Passage
from foefolio.convert.text.plain import plain
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.plans import Plan
from foefolio.game_file.imports.sections import OPENS_SENTENCE, holds_named_prose
from foefolio.game_file.imports.splitting import start_of
from foefolio.game_file.imports.statements import Statement

_LABELLED = re.compile(r"[^\W\d][^:.]{0,30}: .{1,60}")
_SENTENCE = re.compile(r"[A-Z]\w*(?: [a-z][^ ,]*){2}.*[.!]$")


def respelt(plan: Plan, line: TextLine, stated: set[str], filling: Filling) -> list[Statement]:
    """What it states by the label that it nearly has, with a warning. No field is `stated` twice so."""
    text = plain(": ".join(line.cells) or line.text)
    if line.level or not (found := plan.lines.labels.misspelt(text)):
        return []
    written, meant = found
    value = text[len(written) :].lstrip(": ")
    is_open = plan.lines.labels[meant].field not in stated
    if not is_open or _is_named_prose(line) or _is_sentence(value) or value.startswith("."):
        return []
    if statements := plan.lines.read(TextLine(line.position, f"{meant.capitalize()}: {value}", plain=False)):
        cause = f"{quoted(written)} is no label of this game, so it is read as {quoted(meant)}."
        filling.notes.warn(line.position, "assumed", cause, "If it means something else, move it.")
    return statements


def has_unknown_label(plan: Plan, line: TextLine) -> bool:
    """For a line beside the stats. A name with a sentence after it is a trait."""
    is_labelled = not line.marker and bool(_LABELLED.fullmatch(plain(line.text)))
    if not holds_named_prose(plan.rest):
        return is_labelled
    start = start_of(line.text)
    return bool(start and start.rest and (start.marks or is_labelled)) and not _is_named_prose(line)


def doubt_stats(plan: Plan, passage: Passage, filling: Filling) -> None:
    """An entry whose title is not recognised would otherwise vanish into the one before it."""
    for line in (line for line in passage.lines if not plan.hooks.opens(line)):
        for piece in plan.lines.labels.pieces(line.text[:300]):
            own = filling.names.fields[piece.label.field] if piece.label else None
            is_bare = piece.value[1] - piece.value[0] < 5 or (piece.value[0] < 9 and not line.ends_sentence)
            is_bare = (
                is_bare and piece.is_amount and (plan.has_passages or line.text[piece.whole[0]].isupper())
            )
            if own and own.is_required and is_bare and own.name not in plan.signs:
                cause = f"This line gives {own.label}, but it is taken as more about the entry above."
                mend = "If another starts here, give it a title like that one's."
                filling.notes.warn(line.position, "assumed", cause, mend)


def _is_named_prose(line: Scalar) -> bool:
    start = start_of(line.text)
    if not (start and (start.marks or start.has_capitals or start.stop == ":")):
        return False
    is_titled = start.marks == "***" or (start.stop == "." and bool(start.rest))
    return is_titled or _is_sentence(plain(start.rest))


def _is_sentence(text: str) -> bool:
    return bool(OPENS_SENTENCE.match(text) or _SENTENCE.match(text))
