"""Puts what a stat block runs together into the fields that the tracker plays, whatever it was read from."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from typing import Any

from foefolio.game.formats import Fields, Notes, Shelved
from foefolio.game.text import quoted, whole_number
from foefolio.systems.fifth_edition.formats import attacks
from foefolio.systems.fifth_edition.formats.escaping import restored
from foefolio.systems.fifth_edition.formats.fantasy_statblocks import LISTS

_LIMITS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"recharges?:? (?:on (?:a )?)?(?P<recharge>[2-6])(?: ?(?:[-–—−]|or|to) ?6)?",
        r"(?P<per_day>[1-9]\d?) ?(?:/|per) ?day(?: each)?",
        r"(?:or )?(?P<in_lair>[1-9]\d?) ?/ ?day in (?:its )?lair",
        r"(?:costs? )?(?P<cost>[1-9]) (?:legendary )?actions?",
        r"recharges? (?:after|on) (?P<rest>.*rest)",
        r"1 ?/ ?(?P<rest>(?:short or long |short |long )?rest)",
    )
]
_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled"),
    *("paralyzed", "petrified", "poisoned", "restrained", "stunned"),
)
_WEAPONS = re.compile(r", (?:and )?(?=bludgeoning, piercing,? and slashing \w)", re.IGNORECASE)
_NONMAGICAL = re.compile(r"non-? ?magic(?:al)? ", re.IGNORECASE)
_EDGES = ("piercing", "slashing")
_HOVER = re.compile(r" ?(?:\((?:can )?hover\)|It can hover\.?)", re.IGNORECASE)
_PRINTED = {
    "hp": re.compile(r"(?P<hp>\d+) ?\((?P<hit_dice>\d+d\d[^()]*)\)"),
    "cr": re.compile(r"(?P<cr>[\d/]+) ?\((?:XP )?(?P<xp>[\d,]+)(?: ?XP)?\)", re.IGNORECASE),
    "initiative": re.compile(r"(?P<initiative>[-+−]?\d+) ?\(\d+\)"),
    "subtype": re.compile(r"\((?P<subtype>[^()]*)\)"),
}
_NO_CR = re.compile(r"(?:[-–—]+|none|n/a|unknown)(?: ?\((?:0 XP|XP 0)\))?", re.IGNORECASE)
_DEPENDS = re.compile(r"(\d+)(?: \([^()]*\) or | ?\+ ?| plus )[^()]*[a-z].*", re.IGNORECASE)
_PROSE = ("description", "notes", "credit", "regional_effects", "text")


def gather(drafts: Sequence[Shelved]) -> Sequence[Shelved]:
    for fields, notes in ((each.draft.fields, each.draft.notes) for each in drafts):
        if fields.get("kind") == "monster":
            _restore(fields)
            _split_brackets(fields)
            _settle_companion(fields, notes)
            _split_sizes(fields)
            _sort_defences(fields)
            _find_hovering(fields)
            _complete_hit_dice(fields)
            for item in (item for name in LISTS for item in fields.get(name, ())):
                _take_limits(item)
                _check_attack(item, notes)
    return drafts


def _restore(fields: dict[str, Any]) -> None:
    for key, value in fields.items():
        if isinstance(value, str):
            fields[key] = restored(value) if key in _PROSE else html.unescape(value)
        elif isinstance(value, dict):
            _restore(value)
        elif isinstance(value, list):
            fields[key] = [html.unescape(item) if isinstance(item, str) else item for item in value]
            for item in value:
                _restore(item if isinstance(item, dict) else {})


def _split_brackets(fields: Fields) -> None:
    for name, printed in _PRINTED.items():
        if found := printed.fullmatch(fields.get(name, "")):
            fields.update(found.groupdict())


def _settle_companion(fields: Fields, notes: Notes) -> None:
    """A summons or a companion has no CR, and its AC and HP may depend on a hero."""
    if "cr" not in fields:
        cause = "No CR was found, so it is given `cr: none` and no encounter counts it."
        notes.warn(fields.position, "assumed", cause, "Write its CR in the new entry, if it has one.")
    if _NO_CR.fullmatch(fields.get("cr", "none")):
        fields["cr"] = "none"
    for name in ("ac", "hp"):
        if found := _DEPENDS.fullmatch(fields.get(name, "")):
            cause = f"{name.upper()} is {quoted(found[0])}, and a fight takes only the {found[1]}."
            notes.warn(fields.locate((name,)), "assumed", cause, "Write the whole number in the new entry.")
            if name == "hp":
                fields["hp"] = found[1]
                fields["notes"] = f"{fields.get('notes', '')}\n\nHP: {found[0]}".strip()


def _split_sizes(fields: Fields) -> None:
    first, *others = re.split(r",? or |, ?| ?/ ?", fields.get("size", ""))
    if others:
        fields["size"], fields["other_sizes"] = first, [*others, *fields.get("other_sizes", ())]


def _sort_defences(fields: Fields) -> None:
    """The end of `cold, bludgeoning, piercing, and slashing from small beasts` is not about cold."""
    for name in {"vulnerabilities", "resistances", "immunities"} & fields.keys():
        fields[name] = items = [part for item in fields[name] for part in _WEAPONS.split(item)]
        # And the start of `nonmagical bludgeoning, piercing, and slashing` is about all three.
        for at in range(1, len(items)):
            if (start := _NONMAGICAL.match(items[at - 1])) and items[at].lower().startswith(_EDGES):
                items[at] = start[0] + items[at]
    for at, word in enumerate(fields.get("condition_immunities", ())):
        # Such as `paralysed`, `exhausted` and `blind`, which the tracker would not know.
        alike = (each for each in _CONDITIONS if word.isalpha() and each[:5] == word[:5].lower())
        fields["condition_immunities"][at] = next(alike, word)


def _find_hovering(fields: Fields) -> None:
    for key, speed in fields.get("speed", {}).items():
        if _HOVER.search(speed or ""):
            fields["speed"][key], fields["hover"] = _HOVER.sub("", speed), "yes"


def _complete_hit_dice(fields: Fields) -> None:
    """Some tools leave out the bonus from CON. It is added if the HP then come out right."""
    dice = re.fullmatch(r"(\d{1,3})d(\d{1,3})", fields.get("hit_dice", ""))
    score = whole_number(fields.get("scores", {}).get("con") or "")
    if dice and score:
        count, faces = map(int, dice.groups())
        bonus = (score - 10) // 2 * count
        if bonus and whole_number(fields.get("hp", "")) == count * (faces + 1) // 2 + bonus:
            fields["hit_dice"] += f"{bonus:+}"


def _check_attack(item: Fields, notes: Notes) -> None:
    if part := attacks.lacking(item.get("text", "")):
        cause = (
            f"The {part} of {quoted(item.get('name', ''))} is not understood, so a fight will not roll it."
        )
        mend = "Word it like `+4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage.`"
        notes.warn(item.position, "kept-as-text", cause, mend)


def _take_limits(item: dict[str, Any]) -> None:
    """`Bite (Recharge 5-6; Wolf Form Only)` keeps only its form in its name."""

    def without_limits(brackets: re.Match[str]) -> str:
        parts = re.split(r"([;,] ?)", brackets[1])
        others = ""
        for separator, part in zip(["", *parts[1::2]], parts[::2], strict=True):
            if found := next(filter(None, (limit.fullmatch(part.strip()) for limit in _LIMITS)), None):
                item.update(found.groupdict())
            else:
                others += separator * bool(others) + part
        return brackets[0].replace(brackets[1], others) if others else ""

    if name := item.get("name"):
        item["name"] = _BRACKETS.sub(without_limits, name).rstrip(".: ") or name
