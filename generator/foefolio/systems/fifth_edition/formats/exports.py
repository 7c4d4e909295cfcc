"""Writes a monster for the Homebrewery's V3 renderer, and for Obsidian's Fantasy Statblocks plugin."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from foefolio.game import Entry, to_json
from foefolio.game.formats import Surroundings, to_yaml
from foefolio.game.text import label_of
from foefolio.systems.fifth_edition.formats.creatures import SCORES, joined, noted
from foefolio.systems.fifth_edition.formats.escaping import escaped
from foefolio.systems.fifth_edition.formats.fantasy_statblocks import LISTS

_DEFENCES = {
    "vulnerabilities": "damage_vulnerabilities",
    "resistances": "damage_resistances",
    "immunities": "damage_immunities",
    "condition_immunities": "condition_immunities",
}
_LINES = ("gear", "habitat", "treasure", "forms")
_LONGEST_COLUMN = 2200
"""In characters. A longer block gets both columns of a page."""


@dataclass(frozen=True)
class _Monster:
    """An entry's fields in a stat block's words, safe to hand to either tool."""

    entry: Entry
    site: Surroundings

    def get(self, name: str) -> Any:
        """As it is written, or else as it is derived."""
        return self.entry.data[name] if name in self.entry.data else to_json(self.entry.model).get(name)

    def plain(self, value: object) -> str:
        return escaped(self.site.portable_line("" if value is None else str(value)))

    def line(self, name: str) -> str:
        value = self.get(name)
        if isinstance(value, list | tuple):
            value = ("; " if any(" " in item for item in value) else ", ").join(value)
        return self.plain(value)

    def prose(self, fields: Mapping[str, Any], name: str) -> str:
        return escaped(self.site.portable(fields.get(name, ""))).strip()

    @property
    def size(self) -> str:
        return joined(map(str.title, [self.get("size"), *self.entry.data.get("other_sizes", ())]), "or")

    @property
    def speed(self) -> str:
        speeds = self._distances("speed")
        if self.get("hover"):
            key = "fly" if "fly" in speeds else "walk"
            speeds[key] = f"{speeds.get(key, '0 ft.')} (hover)"
        return ", ".join(
            filter(None, [speeds.pop("walk", ""), *(f"{key} {feet}" for key, feet in speeds.items())])
        )

    @property
    def senses(self) -> str:
        senses = [f"{key} {feet}" for key, feet in self._distances("senses").items()]
        passive = self.line("passive_perception")
        return ", ".join(senses + [f"passive Perception {passive}"] * bool(passive))

    @property
    def legendary_uses(self) -> str:
        if "legendary_actions" not in self.entry.data:
            return ""
        lair = self.line("lair_legendary_uses")
        return f"Legendary Action Uses: {noted(self.line('legendary_uses'), lair and f'{lair} in Lair')}."

    def bonuses(self, name: str) -> dict[str, int | str]:
        bonuses = self.entry.data.get(name, {}).items()
        return {
            self.plain(key): each if isinstance(each, int) else self.plain(_signed(each))
            for key, each in bonuses
        }

    def features(self, name: str) -> Iterator[tuple[str, str]]:
        for item in self.entry.data.get(name, ()):
            limits: list[Any] = [
                "recharge" in item and f"Recharge {item['recharge']}" + "–6" * (item["recharge"] != 6),
                "per_day" in item and f"{item['per_day']}/Day",
                "in_lair" in item and f"or {item['in_lair']}/Day in Lair",
                "rest" in item and f"Recharges after {item['rest']}",
                "cost" in item and f"Costs {item['cost']} Actions",
                item.get("usage"),
            ]
            yield self.plain(noted(item["name"], ", ".join(filter(None, limits)))), self.prose(item, "text")

    def file(self, front: dict[str, str], *parts: str) -> str:
        front |= {"audience": "gm"} if self.site.is_for_gm(self.entry) else {}
        notice = self.plain(self.site.notice(self.entry)).replace("--", "–")
        blocks = [front and f"---\n{to_yaml(front)}---", *parts, notice and f"<!-- {notice} -->"]
        return "\n\n".join(block for block in blocks if block) + "\n"

    def _distances(self, name: str) -> dict[str, str]:
        distances = self.entry.data.get(name, {}).items()
        return {key: self.plain(re.sub(r"^\d+", r"\g<0> ft.", str(feet))) for key, feet in distances}


def homebrewery(entry: Entry, site: Surroundings) -> str:
    monster = _Monster(entry, site)
    line, scores = monster.line, entry.data["scores"]
    head = ", ".join(
        filter(None, [noted(f"{monster.size} {line('type')}", line("subtype")), line("alignment")])
    )
    lair = line("lair_xp") and f", or {entry.data['lair_xp']:,} in lair"
    xp = monster.get("xp")
    first = {
        "Armor Class": line("ac"),
        "Initiative": line("initiative") and _signed(line("initiative")),
        "Hit Points": noted(line("hp"), line("hit_dice")),
        "Speed": monster.speed,
    }
    second = {
        "Saving Throws": _bonus_line(monster.bonuses("saves")),
        "Skills": _bonus_line(monster.bonuses("skills")),
        **{label_of(label).title(): line(name) for name, label in _DEFENCES.items()},
        "Senses": monster.senses,
        **{label_of(name): line(name) for name in ("languages", *_LINES)},
        "Challenge": noted(line("cr"), "" if xp is None else f"{xp:,} XP{lair}"),
        "Proficiency Bonus": _signed(line("proficiency")),
    }
    lines = [f"## {line('name')}", f"*{head}*", "___", *_definitions(first), "___"]
    lines += [f"| {' | '.join(map(str.upper, scores))} |", "|" + ":---:|" * len(scores)]
    lines += [f"| {' | '.join(f'{score} ({(score - 10) // 2:+})' for score in scores.values())} |"]
    lines += ["___", *_definitions(second), "___"]
    for name in LISTS:
        items = [f"***{title}.***{_after_label(text)}\n" for title, text in monster.features(name)]
        items[:0] = [f"{monster.legendary_uses}\n"] if items and name == "legendary_actions" else []
        lines += [f"### {label_of(name).title()}"] * bool(items and name != "traits") + [
            ":\n".join(items)
        ] * bool(items)
    block = "\n".join(lines).rstrip()
    closing = [
        f"### {label_of(name).title()}\n{text}"
        for name in ("description", "regional_effects", "notes", "credit")
        if (text := monster.prose(entry.data, name))
    ]
    wide = ",wide" * (len(block) > _LONGEST_COLUMN)
    return monster.file({}, f"{{{{monster,frame{wide}\n{block}\n}}}}", *closing)


def fantasy_statblocks(entry: Entry, site: Surroundings) -> str:
    monster = _Monster(entry, site)
    line, data, names = monster.line, entry.data, {score[:3]: score for score in SCORES}
    fields = {
        "layout": "Basic 5e Layout",
        "name": line("name"),
        "size": monster.size,
        **{name: line(name) for name in ("type", "subtype", "alignment")},
        "ac": data["ac"] if isinstance(data["ac"], int) else line("ac"),
        "hp": monster.get("hp"),
        "hit_dice": line("hit_dice"),
        "modifier": data.get("initiative"),
        "speed": monster.speed,
        "stats": [data["scores"][key] for key in names],
        "saves": [_bonus(names[key], bonus) for key, bonus in monster.bonuses("saves").items()],
        "skillsaves": [_bonus(key, bonus) for key, bonus in monster.bonuses("skills").items()],
        **{key: line(name) for name, key in _DEFENCES.items()},
        "senses": monster.senses,
        **{name: line(name) for name in ("languages", "cr", *_LINES)},
        **{name: data.get(name) for name in ("xp", "lair_xp", "proficiency")},
        "legendary_description": monster.legendary_uses,
        **{name: [{"name": title, "desc": text} for title, text in monster.features(name)] for name in LISTS},
        "regional_effects": [{"name": "", "desc": monster.prose(data, "regional_effects")}]
        * ("regional_effects" in data),
        "family": monster.plain(site.family),
        "notes": monster.prose(data, "notes"),
        "source": monster.prose(data, "credit"),
    }
    block = to_yaml({key: value for key, value in fields.items() if value not in (None, "", [])})
    return monster.file(
        {"statblock": "inline"}, monster.prose(data, "description"), f"```statblock\n{block}```"
    )


def _signed(bonus: object) -> str:
    return re.sub(r"^(?=\d)", "+", str(bonus))


def _bonus(name: str, bonus: int | str) -> dict[str, int | str]:
    """The plugin shows one that has a note only in the form of a trait."""
    return {name: bonus} if isinstance(bonus, int) else {"name": name.title(), "desc": bonus}


def _bonus_line(bonuses: Mapping[str, int | str]) -> str:
    return ", ".join(f"{key.title()} {_signed(bonus)}" for key, bonus in bonuses.items())


def _definitions(values: Mapping[str, str]) -> list[str]:
    return [f"**{label}** :: {value}" for label, value in values.items() if value]


def _after_label(text: str) -> str:
    return ("\n\n" if text.startswith(("- ", "* ", "1. ", "|", ">")) else " ") + text
