"""Reads pasted weapons, spells and attacks."""

import re
from collections.abc import Collection
from typing import Any

from foefolio.game.formats import Drafting, Fields, Notes, Passage, Position, split_items
from foefolio.game.rules import capitalised
from foefolio.game.text import as_sentence, quoted
from foefolio.systems.opposition.formats.traits import pattern

_METERS = r"(\d{1,5})(?:[- ]?(?:meters?|metres?|m))?"
_JOINING = "in|an?|at|with|within|and|of|out|up|to|for|dealing|deals|doing|does"
_TYPE = rf"(?: (?!(?:{_JOINING}|plus|or|per|x|tn|range|burst|damage)\b)[a-z]+(?:-[a-z]+)?)?"
_DETAILS = {
    "tn": r"tn:? ?(\d{1,2})",
    "burst": rf"{_METERS} (?:burst|radius|blast)(?: radius)?|(?:burst|radius)(?::| of)? {_METERS}",
    "range": rf"{_METERS} range|range(?::| of)? {_METERS}|{_METERS.removesuffix('?')}(?: away)?",
    "attribute": "(grit|quick|wits|difficulty)",
    "free_gambit": "(free gambits?)",
    "damage": rf"(\d*d\d+(?: ?[-+−] ?(?:\d*d)?\d+)*{_TYPE}(?: damage)?|\d+{_TYPE} damage"
    r"|\d+ (?:crushing|slashing|stabbing))",
    "cost": r"(?:costs? )?(\d{1,3}) threats?|(?:threat|cost):? (\d{1,3})",
}
_OF_ABILITY, _OF_ATTACK = _DETAILS.keys() - {"cost"}, {"cost", "range", "burst", "damage"}
_MOST_WORDS_IN_NAME = 3


def put_abilities(passage: Passage, draft: Drafting) -> None:
    if "threat" in draft.values:
        why = f"A monster has attacks in place of {passage.label}"
        draft.keep(f"{capitalised(passage.label)}: {passage.text}", passage.position, why)
    else:
        draft.extend(passage.label, _abilities(passage, draft.notes), passage.position)


def _abilities(passage: Passage, notes: Notes) -> list[Fields]:
    """`Dart (TN 13, D6 stabbing), bite (TN 11)` as two."""
    items: list[tuple[Position, str]] = []
    for position, piece in passage.items():
        # `Club TN 8` and `D4 crushing` had no brackets to hold them together.
        is_more = items and "(" not in items[-1][1] and _are_details(piece, _OF_ABILITY)
        items.append((items[-1][0], f"{items.pop()[1]}, {piece}") if is_more else (position, piece))
    abilities, in_prose = list[Fields](), False
    for position, item in items:
        for part in re.split(r"(?<=\)) (?:and|or) (?=[^()]{1,60}\()", _bracketed(item, _OF_ABILITY)):
            text, name = abilities[-1].get("text", "") if abilities else "", part.removeprefix("and ")
            if "(" not in part and in_prose and part[:1].islower():
                abilities[-1]["text"] = as_sentence(f"{text.removesuffix('.')}, {part}".removeprefix(", "))
            elif "(" not in part and abilities and len(name.split()) > _MOST_WORDS_IN_NAME:
                abilities[-1]["text"], in_prose = f"{text} {as_sentence(part)}".strip(), True
                if part[0].islower():
                    described = abilities[-1].get("name", "the one before")
                    cause = f"{quoted(part)} is taken to describe {described}."
                    notes.warn(position, "assumed", cause, "If it stands alone, give it a TN in brackets.")
            else:
                abilities.append(_action(name, position, _OF_ABILITY))
                in_prose = ")" in part and not part.endswith(")")
    for each in abilities:
        if "damage" not in each and pattern(r"\d*d\d").match(each.get("text", "")):
            cause = f"{quoted(each['text'])} is not understood as damage, so it is kept as text."
            notes.warn(each.position, "kept-as-text", cause, "If it is, give the new entry its `damage`.")
    return abilities


def read_attack(lines: list[str], position: Position) -> Fields:
    first, *more = lines
    while more and (
        first.count("(") > first.count(")")
        or first.endswith((",", ":"))
        or not (re.search(r"[!?]$|\.[)\"”]?$", first) or re.match(r"[A-Z][a-z]* ", more[0]))
    ):
        first += f" {more.pop(0)}"
    attack = _action(_bracketed(first, _OF_ATTACK), position, _OF_ATTACK)
    if more:
        # A line that stops in mid-sentence got a full stop that the whole text does not have.
        start = attack.get("text", "").removesuffix("" if first.endswith((".", ")")) else ".")
        attack["text"] = " ".join([start, *more]).strip()
    return attack


def _bracketed(text: str, fields: Collection[str]) -> str:
    """`Club: TN 8, D4 crushing` as `Club (TN 8, D4 crushing)`, if only details follow the name."""
    name, *after = pattern(r"[.:] | [-–—] | (?=TN:? ?\d|\d*d\d)").split(text, maxsplit=1)
    is_bare = after and "(" not in text and _are_details(after[0], fields)
    return f"{name.rstrip(',')} ({after[0]})" if is_bare else text


def _are_details(text: str, fields: Collection[str]) -> bool:
    return {bool(_details_in(part.text, fields)[1]) for part in split_items(text)} == {False}


def _details_in(text: str, fields: Collection[str]) -> tuple[dict[str, Any], str]:
    """The fields that open `D8 cold in 2 meter burst`, and the words that are left."""
    for key in (key for key in _DETAILS if key in fields):
        if match := pattern(rf"(?:(?:{_JOINING}) ){{0,4}}(?:{_DETAILS[key]})(?: |$)").match(text):
            more, rest = _details_in(text[match.end() :], {*fields} - {key})
            return {key: key == "free_gambit" or next(filter(None, match.groups())).lower(), **more}, rest
    return {}, text


def _action(text: str, position: Position, fields: set[str]) -> Fields:
    """A name, then perhaps details in brackets, then perhaps prose. What is not understood is its text."""
    name, mark, rest = [*re.split(r"([.:] |(?<=!) (?!\()| [-–—] |\()", f"{text} ", maxsplit=1), "", ""][:3]
    values, others = dict[str, Any](), []
    if mark == "(":
        details, _, rest = rest.rpartition(")") if ")" in rest and "((" in rest else rest.partition(")")
        for detail in (each.text.removeprefix("and ") for each in split_items(details)):
            found, left = _details_in(detail, fields - values.keys())
            # Other words may change what the numbers mean, as in `D6 rounds of sleep`.
            is_read = not left or (found and pattern(r"(?:and|plus) (?!\d)").match(left))
            values |= found if is_read else {}
            others.append(left if is_read else detail)
    rest = rest.lstrip(" .:-–—")
    if "cost" in values and _are_details(rest, unread := fields - values.keys()):
        values, rest = values | _details_in(" ".join(part.text for part in split_items(rest)), unread)[0], ""
    prose = " ".join(filter(None, map(as_sentence, (", ".join(filter(None, others)), rest))))
    return Fields(position, {}, name=capitalised(name.strip()), **values, text=prose)
