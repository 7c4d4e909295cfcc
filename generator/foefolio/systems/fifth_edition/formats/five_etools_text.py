"""Turns the nested entries and the `{@tags}` of 5etools into Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from textwrap import indent

from foefolio.systems.fifth_edition.formats.creatures import SCORES, Value

_TAG = re.compile(r"\{@(\w+)\s?([^{}]*)\}")
_DEEPEST_TAG = 20
_WORDS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}
_AROUND = {
    **dict.fromkeys(("b", "bold"), "**{}**"),
    **dict.fromkeys(("i", "italic", "note"), "*{}*"),
    **dict.fromkeys(("s", "strike"), "~~{}~~"),
    "actSaveFailBy": "Failure by {} or More:",
}
_UNSAID = {"hitYourSpellAttack": "your spell attack modifier", "dcYourSpellSave": "your spell save DC"}
_SHOWN_PART = {
    **dict.fromkeys(("dice", "damage", "autodice", "hit", "d20", "initiative", "chance", "dc"), 1),
    **dict.fromkeys(("filter", "link", "5etools", "book", "adventure", "footnote", "color", "highlight"), 0),
    **dict.fromkeys(("help", "tip", "area", "style", "font", "homebrew", "loader"), 0),
    **dict.fromkeys(("deity", "card"), 3),
    "quickref": 4,
    "classFeature": 5,
    "subclassFeature": 7,
}
"""Which part of a tag holds the words to show in place of its first. Most have them third."""
_ATTACKS = {
    "m": "Melee",
    "r": "Ranged",
    "g": "Magical",
    "a": "Area",
    "w": "Weapon",
    "s": "Spell",
    "p": "Power",
}
_ORDINALS = {"1": "First ", "2": "Second ", "3": "Third "}
_PERIODS = {
    "recharge": "Recharge {}",
    "legendary": "{} legendary actions",
    "charges": "{} charges",
    "rest": "{}/rest",
    "restLong": "{}/long rest",
    "daily": "{}/day",
    "weekly": "{}/week",
    "monthly": "{}/month",
    "yearly": "{}/year",
}
_LEVELS = {"0": "Cantrips (at will)", "1": "1st level", "2": "2nd level", "3": "3rd level"}


def words(value: Value) -> str:
    text = value.take()
    for _ in range(_DEEPEST_TAG):
        text, count = _TAG.subn(lambda tag: _tag(tag[1], tag[2].split("|")), text)
        if not count:
            break
    return re.sub(r"(?<=\S)  +", " ", text).strip()


def prose(entries: Value) -> str:
    return "\n\n".join(filter(None, map(_entry, entries)))


def spellcasting(entry: Value) -> str:
    entry.drop("type ability chargesItem")
    hidden = [each.take() for each in entry["hidden"]]
    # A hidden list repeats what the text says.
    entry.drop(" ".join(hidden))
    lines = (
        f"- {label}: {_spells(spells)}" for key, label, spells in _spell_lists(entry) if key not in hidden
    )
    return "\n\n".join(
        filter(None, (prose(entry["headerEntries"]), "\n".join(lines), prose(entry["footerEntries"])))
    )


def _tag(name: str, parts: list[str]) -> str:
    first, index = parts[0].strip(), _SHOWN_PART.get(name, 2)
    shown = parts[index] if index < len(parts) else ""
    match name:
        case "atk" | "atkr":
            return _attack(first) + (" Roll:" if name == "atkr" else ":")
        case "recharge":
            return "(Recharge 6)" if first in ("", "6") else f"(Recharge {first}–6)"
        case "hit" | "d20" | "initiative":
            return shown or ("+" * first.isdecimal() + first)
        case "dc":
            return f"DC {shown or first}"
        case "chance":
            return shown or f"{first} percent"
        case "actSave":
            return f"{next((each for each in SCORES if each[:3] == first), first).title()} Saving Throw:"
        case "actSaveFail":
            return f"{_ORDINALS.get(first, '')}Failure:"
        case "skillCheck" | "savingThrow" | "ability":
            bonus = first.rpartition(" ")[2]
            return parts[1] if parts[1:] else "+" * (bonus.isdecimal() and name != "ability") + bonus
    return _WORDS.get(name) or _AROUND.get(name, "{}").format(shown or first or _UNSAID.get(name, ""))


def _attack(codes: str) -> str:
    """`mw,rw` is a Melee or Ranged Weapon Attack."""
    kinds = [[_ATTACKS[letter] for letter in code if letter in _ATTACKS] for code in codes.lower().split(",")]
    own = [[word for word in kind if word not in kinds[-1]] for kind in kinds[:-1]] + kinds[-1:]
    return f"{' or '.join(filter(None, map(' '.join, own)))} Attack".strip()


def _entry(entry: Value) -> str:
    if not entry.pairs:
        return words(entry) if entry.is_text else prose(entry)
    is_numbered = entry["style"].peek() == "list-decimal"
    entry.drop("style page source id data columns colStyles nameDot")
    name = words(entry["name"] or entry["caption"])
    match entry["type"].take():
        case "list":
            text = ""
            for number, item in enumerate(entry["items"], 1):
                mark = f"{number}. " if is_numbered else "- "
                text += f"\n{mark}{indent(_entry(item), ' ' * len(mark)).lstrip()}"
        case "table":
            text = "\n" + _table(entry)
        case "quote":
            text = "\n\n".join(
                filter(None, (prose(entry["entries"]), words(entry["by"]), words(entry["from"])))
            )
        case "inline" | "inlineBlock":
            text = " ".join(map(_entry, entry["entries"]))
        case "image" | "gallery" | "hr":
            entry.take()
            return ""
        case "spellcasting":
            text = spellcasting(entry)
        case "cell" if entry["roll"]:
            roll = entry["roll"]
            roll.drop("pad")
            span = roll["exact"].take() or f"{roll['min'].take()}–{roll['max'].take()}"
            text = prose(entry["entry"]) or span
        case _:
            text = prose(entry["entries"] or entry["entry"] or entry["text"])
    if not name:
        return text.strip()
    stop = "" if name.endswith((".", ":", "!", "?")) else "."
    return f"**{name}{stop}**" + (
        f"\n\n{text.strip()}" if text.startswith(("\n", "- ", "|", "**")) else f" {text}"
    )


def _table(table: Value) -> str:
    def cells(row: Value) -> list[str]:
        row.drop("type style")
        return [" ".join(_entry(cell).split()).replace("|", "\\|") for cell in (row["row"] or row).cells]

    rows = [cells(row) for row in table["rows"]]
    width = max(map(len, [head := cells(table["colLabels"]), *rows]))
    lines = [head + [""] * (width - len(head)), ["---"] * width, *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n\n" + prose(table["footnotes"])


def _spell_lists(entry: Value) -> Iterator[tuple[str, str, Value]]:
    for key, label in (("constant", "Constant"), ("will", "At will"), ("ritual", "Rituals")):
        if entry[key]:
            yield key, label, entry[key]
    for key, label in _PERIODS.items():
        for count, spells in sorted(entry[key].pairs, key=lambda pair: pair[0], reverse=True):
            yield key, label.format(count.removesuffix("e")) + " each" * count.endswith("e"), spells
    for level, group in entry["spells"].pairs:
        label, slots = _LEVELS.get(level, f"{level}th level"), group["slots"].take()
        label = f"Up to {label}" if group["lower"].take() else label
        yield "spells", label + (f" ({slots} slot{'s' * (slots != '1')})" if slots else ""), group["spells"]


def _spells(spells: Value) -> str:
    for spell in spells:
        spell.drop("hidden")
    return ", ".join(words(spell["entry"] or spell) for spell in spells)
