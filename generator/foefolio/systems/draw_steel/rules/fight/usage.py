"""When an ability is used and whom it reaches, for a forecast."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from foefolio.game.fights import Aimed, Combatant, Play, Usage
from foefolio.systems.draw_steel.rules.conditions import OF_ROLLS, SAVE_ENDS
from foefolio.systems.draw_steel.rules.fight import power_rolls, squads
from foefolio.systems.draw_steel.rules.fight.sheets import END_EFFECT, STAMINA, monster_of, purse_of
from foefolio.systems.draw_steel.rules.squad import MAX_ATTACKERS_PER_TARGET

MINIONS_AS_ONE = 2
"""In an area, since a squad keeps close together."""
END_EFFECT_SHARE = 5
"""End Effect is worth less than one part in so many of the Stamina that is left."""
_DRAWS = {"taunted": 2, "grabbed": 1, "frightened": -1}
"""The banes that are avoided by attacking a condition's source."""
_WORTH_ENDING = {"bleeding", "dazed", *OF_ROLLS}


def usages(play: Play, unit: Combatant, index: int, usual: Usage) -> Iterator[Usage]:
    """The plain ability, and the same with each effect that can be paid for."""
    monster = monster_of(play, unit)
    move = monster.moves[index]
    feature, reading = move.feature, move.reading
    if move.kind in ("brutal", "malicious"):
        tiers = (tier for each in monster.moves for table in each.feature.rolls for tier in table.tiers)
        is_of_use = move.kind == "malicious" or any(tier.potencies for tier in tiers)
        yield Usage("before" if is_of_use else "never")
        return
    if reading.halves and not unit.size:
        usual = replace(usual, when="hit")
    elif feature.villain_action:
        usual = replace(usual, when="between")
    elif feature.family and not feature.action:
        usual = replace(usual, when="besides")
    recoveries = (key for key, rule in play.setup.prompts.items() if "recoveries" in rule.effect.lose)
    is_left = any(table.left for table in reading.tables) or len(reading.tables) > 1
    usual = replace(
        usual,
        when="never" if reading.needs_grab else usual.when,
        targets=reading.targets or 1,
        is_area=reading.is_area or not reading.targets,
        helps="self" if reading.is_for_self else "anyone" if reading.includes_self else "others",
        grants=tuple(recoveries) * reading.grants_recovery,
        is_whole=not (is_left or reading.says_more or not all(each.is_whole for each in reading.paid)),
    )
    yield usual
    for at, each in enumerate(reading.paid if feature.rolls else ()):
        costs = {purse_of(monster.creature): feature.price + each.cost}
        yield replace(usual, fields={"buys": {str(at): True}}, costs=costs)


def aims(
    play: Play, unit: Combatant, index: int, ranked: Sequence[Combatant], most: int, is_focused: bool
) -> list[Aimed]:
    """A squad shares its minions out among its targets, and an area counts each minion that it catches."""
    move = monster_of(play, unit).moves[index]
    found: list[Aimed] = []
    if unit.conditions:
        pull = {each.source: _DRAWS[each.name] for each in unit.conditions if each.name in _DRAWS}
        ranked = sorted(ranked, key=lambda each: -pull.get(each.id, 0))
    if power_rolls.is_squad_attack(unit, move):
        alive = squads.headcount(play, unit)
        count = min(-(-alive // MAX_ATTACKERS_PER_TARGET) if is_focused else alive, len(ranked))
        for at, target in enumerate(ranked[:count]):
            minions = min(alive if is_focused else -(-alive // (count - at)), MAX_ATTACKERS_PER_TARGET)
            found.append(Aimed(target.id, (("minions", minions),)))
            alive -= minions
        return found
    if not move.reading.is_area:
        return [Aimed(each.id) for each in ranked[:most]]
    for target in ranked:
        caught = min(squads.headcount(play, target), MINIONS_AS_ONE * most)
        found.append(Aimed(target.id, (("caught", caught),) * (caught > 1), caught))
        if not (most := most + -caught // MINIONS_AS_ONE):
            break
    return found


def new_captain(play: Play) -> dict[str, object] | None:
    for squad in play.state.foes:
        if squads.LOST_CAPTAIN in squad.scores and (able := squads.candidates(play, squad)):
            return {"do": "attach", "unit": squad.id, "captain": able[0].id}
    return None


def end_effect(play: Play, unit: Combatant) -> dict[str, object] | None:
    reading = monster_of(play, unit).reading if unit.now.get(END_EFFECT) and not unit.out else None
    if not (reading and reading.end_effect_count):
        return None
    held = [at for at, e in enumerate(unit.conditions) if e.duration == SAVE_ENDS and e.name in _WORTH_ENDING]
    if not held or END_EFFECT_SHARE * reading.end_effect_damage >= unit.now.get(STAMINA, 0):
        return None
    also = {"also": str(held[1])} if held[1 : reading.end_effect_count] else {}
    return {"do": "shake_off", "unit": unit.id, "condition": held[0], **also}


def assumptions(play: Play) -> Iterator[str]:
    if any(foe.size for foe in play.state.foes):
        yield f"A squad keeps close together, so {MINIONS_AS_ONE} minions count as one enemy in an area."
    yield "Anyone who is taunted or grabbed attacks whoever did it."
    if any(monster_of(play, foe).reading.end_effect_count for foe in play.state.foes):
        yield (
            "End Effect is taken against a condition that hinders attacks or costs Stamina, while its "
            f"damage is under 1/{END_EFFECT_SHARE} of what is left."
        )
