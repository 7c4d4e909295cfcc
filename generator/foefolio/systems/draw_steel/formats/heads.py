"""The parts of a block's head that every source words in much the same way."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from foefolio.game.formats import Draft, Fields, Node, Notes, Record, Sequence
from foefolio.game.text import fold, quoted, suggest, whole_number
from foefolio.systems.draw_steel.formats import wording
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

ROLES = tuple(role for role in formulas.ROLES if role not in formulas.ORGANIZATIONS)
_NO_ROLE = ("norole", "noorganization")
_PLAYTEST_NAMES = {"band": "horde", "troop": "elite"}
_FIELD_OF = dict.fromkeys(formulas.ORGANIZATIONS, "organization") | dict.fromkeys(ROLES, "role")
_TURNS = re.compile(r"\btakes? (?:up to )?(three|four|five|six|[3-9]) turns (?:each|per|a|every) round", re.I)
_NUMBER_WORDS = {"three": 3, "four": 4, "five": 5, "six": 6}


def records_in(nodes: Iterable[Node]) -> Iterator[Record]:
    """From lists of any depth. Each has notes of its own, so that a bad one does not stop the rest."""
    for node in nodes:
        yield from records_in(node.items) if isinstance(node, Sequence) else [Record(node)]


def is_role(word: str) -> bool:
    """Or an organization."""
    return word.lower() in (*_FIELD_OF, *_PLAYTEST_NAMES)


def roles(record: Record, phrases: Iterable[str], stats: list[Fields]) -> dict[str, str]:
    """The fields for `Minion Brute`. A word that is neither is added to `stats`."""
    values: dict[str, str] = {}
    unknown = []
    for word in (word for phrase in phrases if fold(phrase) not in _NO_ROLE for word in phrase.split()):
        value = _PLAYTEST_NAMES.get(word.lower(), word.lower())
        key = _FIELD_OF.get(value)
        if not key or values.setdefault(key, value) != value:
            unknown.append(word)
    if text := " ".join(dict.fromkeys(unknown)):
        cause = f"{quoted(text)} is not understood as an organization or role, so it is kept as text."
        spare = [word for word in _FIELD_OF if word not in values.values()]
        mend = suggest(text, spare, "If one fits, give the new entry an `organization` or a `role`.")
        record.warn("kept-as-text", cause, mend, "roles" if record.has("roles") else "role")
        stats.append(record.fields(name="Role", text=wording.title(text)))
    return values


def scores(written: Mapping[str, str]) -> dict[str, int]:
    return {name: whole_number(written.get(name, "")) or 0 for name in CHARACTERISTICS}


def first_level(echelon: int) -> int:
    return (echelon - 1) * formulas.LEVELS_PER_ECHELON + 1


def lines(record: Record, texts: Mapping[str, str]) -> list[Fields]:
    """The `stats` for those labels that have a text."""
    return [record.fields(name=label, text=text) for label, text in texts.items() if text]


def leave_picture(record: Record, name: str) -> None:
    if record.take(name):
        mend = "Save it beside the new entry, and name it under `image`."
        record.warn("picture-left-out", "The picture is not imported.", mend, name)


def leftover_stats(record: Record, required: Collection[str] = ()) -> list[Fields]:
    pairs = record.leftovers(required)
    return [record.fields(name=name, text=wording.prose(text) or text) for name, text in pairs]


def draft(fields: Fields, notes: Notes, group: str = "", aggregated: bool = False) -> Draft:
    if fields.get("organization") == "solo" and (turns := _extra_turns(fields)):
        fields.setdefault("turns", turns)
    level = whole_number(str(fields.get("level", "")))
    qualifier = "" if level is None else f"level {level}"
    # A family's Malice blocks share one name, and each must get the same id when it is imported alone.
    stem = f"{fields.get('name', '')} {qualifier}" if fields.get("kind") == "malice" else ""
    return Draft(fields, notes, stem, qualifier, group, aggregated)


def _extra_turns(solo: Fields) -> int | None:
    """The turns that its traits give it, if that is more than the usual two."""
    for trait in (feature for feature in solo.get("features", ()) if "action" not in feature):
        for part in (trait, *trait.get("effects", ())):
            if match := _TURNS.search(part.get("text", "")):
                return _NUMBER_WORDS.get(match[1].lower()) or int(match[1])
    return None
