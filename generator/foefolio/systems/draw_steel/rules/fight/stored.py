"""Moves the fields of a Draw Steel fight of version 1 to where the one fight keeps them."""

from typing import Any

from foefolio.game.fights import LEFT, Cast
from foefolio.systems.draw_steel.rules.conditions import SAVE_ENDS
from foefolio.systems.draw_steel.rules.fight.sheets import monster_at

Json = dict[str, Any]
_SIDES = {"heroes": "heroes", "director": "foes", "": ""}


def upgrade(cast: Cast, state: Json) -> None:
    round, bought = state.get("round", 0), state.pop("malicious_rounds", ())
    state["party"] = {"level": state.pop("level", 1), "victories": state.pop("victories", 0)}
    state["first"], state["picker"] = _SIDES[state.get("first", "")], _SIDES[state.pop("chooser", "")]
    shared = {
        "malice": state.pop("malice", 0),
        "villain": int(state.pop("villain_round", 0) != round),
        "malicious": 2 if round in bought else int(round - 1 in bought),
    }
    state["tracks"] = tracks = {"": {"now": shared}}
    effects, triggered = state.pop("effects", {}), state.pop("triggered", ())
    is_bought = state.pop("feature_bought", False)
    for unit in (*state.get("heroes", ()), *state.get("foes", ())):
        unit["conditions"] = [*map(_condition, effects.get(unit["id"], ()))]
        track = _foe(cast, unit, is_bought) if "creature" in unit else {"now": {}}
        track["now"]["triggered"] = int(unit["id"] not in triggered)
        tracks[unit["id"]] = track
    questions = enumerate(state.pop("questions", ()), start=1)
    state["prompts"] = [{"id": f"p{at}", "units": [each["unit"]], **_prompt(each)} for at, each in questions]
    state["prompts_made"] = len(state["prompts"])


def _foe(cast: Cast, foe: Json, is_bought: bool) -> Json:
    foe["scores"] = {
        name: int(value)
        for name in ("level", "lost_captain", "potency_bonus", "strike_bonus")
        if (value := foe.pop(name, 0))
    }
    monster = monster_at(cast, foe["creature"], foe["scores"].get("level", 0))
    creature, stamina, villain_actions = monster.creature, foe.pop("stamina"), foe.pop("villain_actions", ())
    foe["links"] = {"captain": captain} if (captain := foe.pop("captain", "")) else {}
    foe["size"] = foe.get("size", 1) if creature.is_minion else 0
    if foe.pop("out", False):
        foe["fate"] = LEFT if stamina or not creature.stamina else "Destroyed" if creature.terrain else "Dead"
    most = (creature.stamina + creature.benefit.to("stamina") * bool(captain)) * (foe["size"] or 1)
    now = {
        "temporary": foe.pop("temporary", 0),
        "end_effect": 1,
        "feature": int(not (foe.pop("feature_bought", 0) or is_bought)),
    }
    return {
        "now": now | ({"stamina": stamina} if most else {}),
        "full": {"end_effect": 1} | ({"stamina": most} if most else {}),
        "used": {
            str(at): 1
            for at, move in enumerate(monster.moves)
            if move.feature.villain_action in villain_actions
        },
    }


def _condition(effect: Json) -> Json:
    return {"member" if key == "minion" else key: value for key, value in effect.items() if value}


def _prompt(question: Json) -> Json:
    if question["kind"] == "save":
        return {
            "rule": SAVE_ENDS,
            "condition": _condition(question["effects"][0]),
            "missed": question.get("missed", 0),
        }
    if question["kind"] == "bleeding":
        return {"rule": "Bleed"}

    def result(amounts: list[Json], effects: str) -> Json:
        parts = [
            {"amount": each["amount"], "type": each.get("type") or ""} for each in amounts if each["amount"]
        ]
        options = ["ignores_immunity"] * question.get("ignores_immunity", False)
        blows = [{"unit": question["unit"], "parts": parts, "options": options}] * bool(parts)
        return {"blows": blows, "conditions": [*map(_condition, question.get(effects, ()))]}

    own = {"amount": question.get("damage", 0), "type": question.get("damage_type")}
    return {
        "title": question.get("text", ""),
        "text": "Does it land?",
        "yes": result([own, *question.get("if_lands", ())], "effects"),
        "no": result(question.get("if_resisted", []), "otherwise"),
    }
