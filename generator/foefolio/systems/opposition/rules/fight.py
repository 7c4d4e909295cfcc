"""Brings a saved Opposition fight of version 1 up to date."""

from collections.abc import Mapping
from typing import Any

from foefolio.game.fights import DEFEATED, LEFT, VERSION, Cast, Extension, Game, Sheet, in_pieces
from foefolio.game.rules import EngineError

Json = dict[str, Any]
_SAME = ("hp", "difficulty", "attributes", "armor", "limit", "immunities", "vulnerabilities")


class Opposition(Extension):
    def read_sheet(self, value: object, path: str) -> Sheet:
        try:
            if isinstance(value, Mapping) and "version" not in value:
                value = _sheet({**value})
        except (AttributeError, KeyError, TypeError, ValueError):
            raise EngineError(f"`{path}` is damaged, and cannot be read.") from None
        return super().read_sheet(value, path)

    def upgrade(self, game: Game, cast: Cast, state: Json) -> None:
        state["tracks"] = {}
        for foe in state.get("foes", ()):
            sheet, hp, spent = cast[foe["creature"]], foe.pop("hp"), foe.pop("spent", 0)
            pool = "threat" if "threat" in sheet.values else "ap"
            scope = sheet.values | sheet.switched(game.setup.switched, foe.get("situations", ()))
            most = game.amount(game.setup.counters[pool].start, scope)
            now = {"hp": hp} | ({pool: max(most - spent, 0)} if isinstance(most, int) else {})
            now |= {"drawn": drawn} if (drawn := foe.pop("drawn", 0)) else {}
            foe["fate"] = LEFT if foe.pop("fled", False) else "" if hp else DEFEATED
            state["tracks"][foe["id"]] = {"now": now}


def _sheet(old: Json) -> Json:
    is_monster, situations = old.get("monster", False), old.get("situations", ())
    values = {"difficulty": 0, "attributes": {}, "armor": 0} | {
        name: old[name] for name in _SAME if name in old
    }
    if is_monster:
        values |= {"threat": old["pool"], "defense": old.get("defense", values["armor"])}
    else:
        values |= {"ap": old["pool"], "default_tn": old.get("default_tn", 7)}
    facts = [
        *((name.capitalize(), str(old.get(name, ""))) for name in ("speed", "defense")),
        *((name.capitalize(), ", ".join(old.get(name, ()))) for name in ("immunities", "vulnerabilities")),
        *((f"When {each['when']}", each.get("text")) for each in situations),
        *((note[0], note[-1]) for note in old.get("notes", ()) if note),
    ]
    return {
        **{name: old[name] for name in ("route", "id", "name", "summary") if name in old},
        "version": VERSION,
        "values": values,
        "actions": [_action(each, is_monster) for each in old.get("actions", ())],
        "facts": [{"label": label, "text": text} for label, text in facts if text],
        "situations": [{"name": each["when"], "of": "situations", "values": each} for each in situations],
        "loot": [*map(in_pieces, old.get("carrying", ()))],
    }


def _action(old: Json, is_monster: bool) -> Json:
    damage = [{"dice": old["dice"], "type": old.get("damage_type", "")}] if old.get("dice") else []
    action = {
        "name": old["name"],
        "details": old.get("reach", ""),
        "text": old.get("text", ""),
        "is_quoted": bool(old.get("text")),
        "ways": [{"damage": damage, "rolls": not is_monster}],
    }
    if is_monster:
        return action | {
            "spend": {"threat": old.get("cost", 1)},
            "any_time": True,
            "table": "attacks",
            "section": "Attacks",
        }
    values = {"tn": old.get("tn", 0), "free_gambit": old.get("free_gambit", False)}
    return action | {"spend": {"ap": 1}, "attack": "weapons", "values": values}


FIGHT = Opposition()
