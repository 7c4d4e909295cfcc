"""Splits a table of tiers into the parts of a power roll, whose words Foundry joins with semicolons."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from foefolio.systems.draw_steel.formats.foundry.vocabulary import DURATIONS, JOINER, TIER_KEYS, id_for, inert
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS, STRENGTHS
from foefolio.systems.draw_steel.rules.reading.clauses import POTENCY, Clause, read_clauses
from foefolio.systems.draw_steel.rules.reading.riders import ignores_immunity
from foefolio.systems.draw_steel.rules.reading.subjects import with_subjects

SORT_STEP = 100_000

_TYPE = "|".join(DAMAGE_TYPES)
_POTENCY = re.compile(POTENCY)
_DAMAGE = re.compile(
    rf"(?:{POTENCY} )?(?P<amount>[1-9]\d{{0,4}}|\d{{0,3}}d\d{{1,3}}(?: ?[-+] ?\d{{1,4}})?) "
    rf"(?:(?P<types>(?:{_TYPE})(?:(?:, (?:{_TYPE}))*,? or (?:{_TYPE}))?) )?"
    r"damage(?:[,.] (?!or )| (?=and )|\.?$)"
)
_MOVEMENT = re.compile(
    r"\b(?P<vertical>vertical )?(?P<kind>push|pull|slide) (?P<distance>[1-9]\d{0,2})\b", re.I
)
_ENDS = {words.strip("()"): key for key, words in DURATIONS.items()}
_NEXT_TURN = re.compile(r"until the end of (?:their|its|the target['’]s) next turn")
_EMPTY: dict[str, dict[str, Any]] = {
    "damage": {"value": "0", "types": [], "ignoredImmunities": []},
    "forced": {"display": "", "movement": [], "distance": "0", "properties": []},
    "applied": {"display": "", "effects": {}},
    "other": {"display": ""},
}
"""The fields of each kind of part, in a tier where it does nothing."""
_BY_LETTER = {name[0]: name for name in CHARACTERISTICS}


@dataclass(frozen=True)
class _Phrase:
    """What one part does in one tier."""

    kind: str
    """`damage`, `forced` or `applied`."""
    text: str
    fields: dict[str, Any] = field(default_factory=dict)
    potency: dict[str, str] | None = None


_Column = list[_Phrase | None]
"""One part, through the three tiers."""


def parts_of(tiers: Sequence[str], is_test: bool, user: str, seed: object) -> dict[str, Any]:
    """`power.effects`, for tiers in plain text. `user` is the name of the creature."""
    rows = [list(_phrases(text, user)) for text in tiers]
    columns = _aligned(rows)
    if not is_test and any(map(_has_gap, columns)):
        columns = _aligned([_with_words_joined(row, user) for row in rows])
    parts = (_part(column, is_test, id_for(seed, at), at) for at, column in enumerate(columns, 1))
    return {part["_id"]: part for part in parts}


def _phrases(text: str, user: str) -> Iterator[_Phrase]:
    clauses = read_clauses(text)
    for piece in filter(None, text.split("; ")):
        rest = piece
        while found := _DAMAGE.match(rest):
            types = re.findall(_TYPE, found["types"] or "")
            ignored = ["all"] if ignores_immunity(clauses, next(iter(types), None), in_tier=True) else []
            fields = {"value": found["amount"], "types": types, "ignoredImmunities": ignored}
            yield _Phrase("damage", found[0], fields, _potency(found))
            rest = rest[found.end() :]
        if rest:
            yield _worded(rest, user, may_move=True)


def _worded(text: str, user: str, may_move: bool) -> _Phrase:
    mark = _POTENCY.search(text)
    conditions = dict(_conditions(with_subjects(read_clauses(text), user)))
    moved = _MOVEMENT.search(text) if may_move and not conditions else None
    display = inert(text)
    for found, slot in ((mark, "{{potency}}"), (moved, "{{forced}}")):
        display = display.replace(inert(found[0]), slot, 1) if found else display
    fields: dict[str, Any] = {"display": display}
    if moved:
        properties = ["vertical"] if moved["vertical"] else []
        fields |= {
            "movement": [moved["kind"].lower()],
            "distance": moved["distance"],
            "properties": properties,
        }
    else:
        fields["effects"] = conditions
    return _Phrase("forced" if moved else "applied", text, fields, _potency(mark) if mark else None)


def _conditions(clauses: Sequence[Clause]) -> Iterator[tuple[str, dict[str, Any]]]:
    for clause in clauses:
        for each in (each for each in clause.conditions if each.name in CONDITIONS and not each.own):
            end = _ENDS.get(_NEXT_TURN.sub("EoT", each.duration or ""), "")
            yield (
                each.name,
                {"condition": "failure" if clause.gated else "always", "end": end, "properties": []},
            )


def _potency(found: re.Match[str]) -> dict[str, str] | None:
    if not found["letter"]:
        return None
    value = re.sub("[−–]", "-", found["value"].strip("[]+").lower())
    return {
        "value": f"@potency.{value}" if value in STRENGTHS else value,
        "characteristic": _BY_LETTER[found["letter"][0].lower()],
    }


def _aligned(rows: Sequence[Sequence[_Phrase]]) -> list[_Column]:
    """Each tier keeps its own order, and shares a part with the others where it can."""
    columns: list[_Column] = []
    for tier, row in sorted(enumerate(rows), key=lambda pair: -len(pair[1])):
        start = 0
        for phrase in row:
            fitting = (at for at in range(start, len(columns)) if _first(columns[at]).kind == phrase.kind)
            if (place := next(fitting, None)) is None:
                columns.insert(place := start, [None] * len(TIER_KEYS))
            columns[place][tier] = phrase
            start = place + 1
    return columns


def _first(column: _Column) -> _Phrase:
    return next(filter(None, column))


def _has_gap(column: _Column) -> bool:
    """Whether Foundry would fill one of its empty tiers with the words of the tier before."""
    return _first(column).kind != "damage" and None in column[column.index(_first(column)) :]


def _with_words_joined(row: Sequence[_Phrase], user: str) -> list[_Phrase]:
    """Neighbours that deal no damage as one phrase, so that every tier has something in the same part."""
    joined: list[_Phrase] = []
    for phrase in row:
        if phrase.kind == "damage":
            joined.append(phrase)
        else:
            before = f"{joined.pop().text}; " if joined and joined[-1].kind != "damage" else ""
            joined.append(_worded(before + phrase.text, user, may_move=False))
    return joined


def _part(column: _Column, is_test: bool, part_id: str, place: int) -> dict[str, Any]:
    kind = _first(column).kind
    if kind == "applied" and not any(phrase and phrase.fields["effects"] for phrase in column):
        kind = "other"
    empty = _EMPTY[kind]
    tiers = {}
    for at, (key, strength, phrase) in enumerate(zip(TIER_KEYS, STRENGTHS, column, strict=True)):
        fields = {name: phrase.fields[name] for name in empty} if phrase else dict(empty)
        if not (phrase or is_test or kind == "damage") and any(column[:at]):
            fields["display"] = JOINER
        no_potency = {"value": f"@potency.{strength}", "characteristic": "none"}
        tiers[key] = {**fields, "potency": (phrase and phrase.potency) or no_potency}
    return {"_id": part_id, "type": kind, "name": "", "img": None, "sort": place * SORT_STEP, kind: tiers}
