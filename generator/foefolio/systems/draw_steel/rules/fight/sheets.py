"""A creature as a fight has it: the fight's own sheet, with what Draw Steel's rules need beside it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field
from typing import Any, Literal

from foefolio.game.fights import (
    VERSION,
    Action,
    Cast,
    Combatant,
    Fact,
    Play,
    Sheet,
    Way,
    plain,
    reader_of,
)
from foefolio.game.rules import ANY_DAMAGE, frozen, signed
from foefolio.systems.draw_steel.rules import malice
from foefolio.systems.draw_steel.rules.creature import Creature, Feature, MaliceCost
from foefolio.systems.draw_steel.rules.damage import Modifier
from foefolio.systems.draw_steel.rules.fight.copies import read_creature, write_creature
from foefolio.systems.draw_steel.rules.fight.readings import CreatureReading, FeatureReading

STAMINA, MALICE, RESOURCE = "stamina", "malice", "resource"
FEATURE, VILLAIN, TRIGGERED, END_EFFECT = "feature", "villain", "triggered", "end_effect"
"""Counters of game.yaml, as those above are. Each is 1 until its one use in the turn or the round."""


@frozen
class Move:
    """What lies behind one of a sheet's actions."""

    feature: Feature
    reading: FeatureReading = field(default_factory=FeatureReading)
    kind: Literal["feature", "free strike", "brutal", "malicious"] = "feature"


@frozen(kw_only=True)
class Monster(Sheet):
    creature: Creature
    reading: CreatureReading
    moves: tuple[Move, ...]
    at_levels: dict[int, "Monster"] = field(default_factory=dict)


def write_monster(creature: Creature) -> dict[str, object]:
    creature, reading = _read(creature)
    hero = {"is_hero": True} if creature.hero else {}
    return {"version": VERSION, **write_creature(creature), "read": plain(reading)} | hero


def read_monster(value: object, path: str) -> Monster:
    """A copy of version 1 has only its prose, which is read now."""
    if not (isinstance(value, Mapping) and "version" in value):
        return _monster(*_read(read_creature(value, path)))
    own = {key: each for key, each in value.items() if key not in ("version", "read", "is_hero")}
    creature, reading = read_creature(own, path), reader_of(CreatureReading)(value.get("read", {}), path)
    shapes = [len(each.tables) for each in reading.features], [len(each.rolls) for each in creature.features]
    return _monster(creature, reading) if shapes[0] == shapes[1] else _monster(*_read(creature))


def monster_at(among: Cast, route: str, level: int) -> Monster:
    """Level 0 stands for the creature's own."""
    monster: Monster = among[route]  # type: ignore[assignment]
    if not level or level == monster.creature.level:
        return monster
    if level not in monster.at_levels:
        from foefolio.systems.draw_steel.rules.levels import at_level

        monster.at_levels[level] = _monster(*_read(at_level(monster.creature, level)))
    return monster.at_levels[level]


def monster_of(play: Play, unit: Combatant) -> Monster:
    """This is asked for ten times in a step, so the usual case comes first."""
    if not unit.scores and unit.creature in play.cast.by_route:
        return play.cast.by_route[unit.creature]  # type: ignore[return-value]
    return monster_at(play.cast, unit.creature, unit.scores.get("level", 0))


def purse_of(creature: Creature) -> str:
    """The counter that pays for its abilities."""
    return RESOURCE if creature.hero else MALICE


def address(route: str, level: int) -> str:
    """Where the site shows it."""
    return f"{route}?level={level}" if level else route


def _read(creature: Creature) -> tuple[Creature, CreatureReading]:
    # The reading's patterns are slow to compile, and a fight of compiled creatures does not need them.
    from foefolio.systems.draw_steel.rules.fight.prose import read_for_fight

    return read_for_fight(creature)


def _monster(creature: Creature, reading: CreatureReading) -> Monster:
    pairs = zip(creature.features, reading.features, strict=True)
    moves = [Move(*pair) for pair in pairs if _is_usable(pair[0])]
    if not (creature.terrain or creature.hero):
        moves.append(Move(Feature("Free strike", "main action"), kind="free strike"))
        moves.append(Move(_basic(malice.BRUTAL_EFFECTIVENESS), kind="brutal"))
        moves.append(Move(_basic(malice.MALICIOUS_STRIKE), kind="malicious"))
    traits = (each.name for each in creature.features if not (_is_usable(each) or each.family))
    return Monster(
        version=VERSION,
        route=creature.route,
        id=creature.id,
        name=creature.name,
        summary=creature.summary,
        values={
            STAMINA: creature.stamina or None,
            "level": creature.level,
            "turns": creature.turns,
            "recoveries": creature.recoveries or None,
            "resource_gain": creature.resource_gain or None,
            "minion": creature.is_minion,
            "terrain": creature.terrain,
            "halves": not creature.is_minion and any(each.halves for each in reading.features),
            "weaknesses": _listed(creature.defenses.weaknesses),
            "immunities": _listed(creature.defenses.immunities),
        },
        actions=tuple(_action(creature, move.feature) for move in moves),
        facts=tuple(fact for fact in _facts(creature) if fact.text),
        traits=tuple(name for name in traits if not (name == "End Effect" and reading.end_effect_count)),
        reminders=reading.reminders,
        is_hero=creature.hero,
        is_scenery=creature.terrain,
        creature=creature,
        reading=reading,
        moves=tuple(moves),
    )


def _basic(feature: malice.BasicFeature) -> Feature:
    return Feature(feature.name, malice_cost=MaliceCost(feature.cost), text=feature.text, family=True)


def _is_usable(feature: Feature) -> bool:
    return bool(feature.action or feature.price or feature.rolls or feature.extras)


def _action(creature: Creature, feature: Feature) -> Action:
    """An ability's further rolls are part of the use that has been paid for."""
    spend = {
        purse_of(creature): feature.price,
        FEATURE: feature.family,
        VILLAIN: bool(feature.villain_action),
        # Each of a squad's minions has its own.
        TRIGGERED: feature.action == "triggered action" and not creature.is_minion,
    }
    return Action(
        feature.name,
        feature.action,
        ways=tuple(Way(follows=at > 0) for at in range(len(feature.rolls))),
        uses=1 if feature.villain_action else None,
        spend={name: int(cost) for name, cost in spend.items() if cost},
    )


def _listed(modifiers: Iterable[Modifier]) -> Any:
    return [
        f"{each.type or ANY_DAMAGE} {each.amount if each.amount is not None else ''}".strip()
        for each in modifiers
    ]


def _facts(creature: Creature) -> Iterator[Fact]:
    scores = creature.characteristics.items()
    yield Fact(
        "", " · ".join(f"{name.capitalize()}\N{NO-BREAK SPACE}{signed(score)}" for name, score in scores)
    )
    yield Fact("Weakness", ", ".join(_listed(creature.weakness_values)))
    yield Fact("Immunity", ", ".join(_listed(creature.defenses.immunities)))
    for trait in (each for each in creature.features if not (_is_usable(each) or each.family)):
        yield Fact(trait.name, " ".join(trait.words))
