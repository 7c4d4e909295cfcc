"""Writes and reads a creature as sheets and saved fights hold it. Saved fights depend on every key."""

from collections.abc import Mapping, Sequence
from typing import Any

from foefolio.game.fights import keyed, plain, reader_of
from foefolio.game.rules import (
    COUNT,
    FLAG,
    MAX_TEXT,
    SIGNED,
    Optional,
    Reader,
    integer,
    list_of,
    record,
    text,
)
from foefolio.systems.draw_steel.rules.creature import Creature, Effect, Feature, MaliceCost
from foefolio.systems.draw_steel.rules.operations.readers import BENEFIT, COMPILED_TIERS, DEFENSES
from foefolio.systems.draw_steel.rules.tiers import DamageDice, Infliction

_TEXT, _TEXTS = Optional(text, ""), Optional(list_of(text), ())
_ROLL: dict[str, Reader] = {
    "bonus": Optional(SIGNED),
    "tiers": COMPILED_TIERS,
    "inflicts": Optional(list_of(reader_of(Infliction)), ()),
    "dice": Optional(list_of(reader_of(DamageDice)), ()),
}


def _feature(
    cost: int, extras: str, lines: Sequence[tuple[str, str]], rolls: Sequence[Effect], **same: Any
) -> Feature:
    """Each line, each roll and the further costs become an effect of their own."""
    effects = [Effect(name=label, text=words) for label, words in lines]
    effects += [Effect(cost=extras, malice_cost=MaliceCost(0))] if extras else []
    return Feature(**same, malice_cost=MaliceCost(cost), effects=(*effects, *rolls))


_FEATURE: dict[str, Reader] = {
    "name": text,
    "action": _TEXT,
    "cost": COUNT,
    "extras": _TEXT,
    "family": FLAG,
    "borrowed": FLAG,
    "level": COUNT,
    "villain_action": Optional(integer()),
    "keywords": _TEXTS,
    "distance": _TEXT,
    "lines": Optional(list_of(list_of(text, 2, 2)), ()),
    "rolls": Optional(list_of(record(lambda bonus, **same: Effect(roll=bonus, **same), **_ROLL)), ()),
}
_FEATURE_LISTS = ("features", "later_features")
_CREATURE: dict[str, Reader] = {
    **dict.fromkeys(("route", "id", "name"), text),
    "summary": _TEXT,
    **dict.fromkeys(("terrain", "hero"), FLAG),
    "recoveries": COUNT,
    **dict.fromkeys(("resource_name", "resource_gain"), _TEXT),
    **dict.fromkeys(("level", "ev"), COUNT),
    **dict.fromkeys(("organization", "role"), Optional(text)),
    **dict.fromkeys(("keywords", "languages"), _TEXTS),
    "size": _TEXT,
    **dict.fromkeys(("speed", "stability", "stamina"), COUNT),
    "stamina_per": _TEXT,
    "free_strike": COUNT,
    "free_strike_type": Optional(text),
    "free_strike_types": _TEXTS,
    "turns": Optional(integer(), 1),
    "scores": Optional(keyed(SIGNED), {}),
    **dict.fromkeys(("weaknesses", "immunities"), DEFENSES["weaknesses"]),
    "with_captain": _TEXT,
    "benefit": BENEFIT,
    **dict.fromkeys(_FEATURE_LISTS, Optional(list_of(record(_feature, **_FEATURE)), ())),
}
_IN_MODEL = {
    "scores": "characteristics",
    "weaknesses": "weakness_values",
    "immunities": "immunity_values",
    "benefit": "captain_benefit",
}

read_creature = record(
    lambda **read: Creature(**{_IN_MODEL.get(k, k): v for k, v in read.items()}), **_CREATURE
)


def write_creature(creature: Creature) -> dict[str, object]:
    values = vars(creature) | {key: vars(creature)[name] for key, name in _IN_MODEL.items()}
    features = {key: [*map(_write_feature, values[key])] for key in _FEATURE_LISTS}
    return _written(_CREATURE, values | features)


def _write_feature(feature: Feature) -> dict[str, object]:
    rolls = [{"bonus": each.roll} | _written(_ROLL, vars(each)) for each in feature.rolls]
    lines = [(label, words[:MAX_TEXT]) for label, words in feature.lines]
    derived = {"cost": feature.price, "extras": feature.extras, "lines": lines, "rolls": rolls}
    return _written(_FEATURE, vars(feature) | derived)


def _written(readers: Mapping[str, Reader], values: Mapping[str, object]) -> dict[str, object]:
    """The values that the readers take, without those that they would supply."""
    usual = {key: each.default for key, each in readers.items() if isinstance(each, Optional)}
    return {key: plain(value) for key in readers if (value := values.get(key)) and value != usual.get(key)}
