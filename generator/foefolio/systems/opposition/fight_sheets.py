"""A foe as a fight copies it."""

from typing import Any

from foefolio.engine.fields import MAX_TEXT
from foefolio.engine.fights.records import plain
from foefolio.game import Entry, Site
from foefolio.systems.opposition.rules.fight.state import Action, Circumstance, Creature


def fight_sheet(entry: Entry, site: Site) -> dict[str, Any]:
    def text(prose: str) -> str:
        return site.plain(prose)[:MAX_TEXT]

    def action(item: Any) -> Action:
        reach = ", ".join(f"{name} {item[name]} m" for name in ("range", "burst") if item[name])
        own = {name: item[name] for name in ("cost", "tn", "free_gambit", "damage_type") if name in item}
        return Action(
            item["name"], **own, dice=item.get("damage_dice", ""), reach=reach, text=text(item["text"])
        )

    foe: Any = entry.model
    same = ("name", "hp", "difficulty", "attributes", "armor", "speed", "defense", "default_tn", "limit")
    notes = {
        "Strengths": foe["strengths"],
        "Weaknesses": foe["weaknesses"],
        "Personality": [foe["personality"]],
    }
    lists = ("weapons", "spells", "abilities", "attacks")
    creature = Creature(
        route=entry.route,
        id=entry.id,
        summary=entry.summary,
        **{name: foe[name] for name in same if name in foe},
        immunities=tuple(foe["immunities"]),
        vulnerabilities=tuple(foe["vulnerabilities"]),
        monster="threat" in foe,
        pool=foe["threat" if "threat" in foe else "ap"],
        situations=tuple(
            Circumstance(each["when"], each["difficulty"], each.get("extra_threat", 0), text(each["text"]))
            for each in foe["situations"]
        ),
        actions=tuple(action(item) for name in lists if name in foe for item in foe[name]),
        carrying=tuple(map(text, foe["carrying"])),
        notes=tuple(
            (label, " ".join(map(text, texts))[:MAX_TEXT]) for label, texts in notes.items() if any(texts)
        ),
    )
    return dict(plain(creature))
