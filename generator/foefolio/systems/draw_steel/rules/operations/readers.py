"""Request fields that several operations share, and the rule values that they become."""

from typing import Any, Literal

from foefolio.game.rules import (
    COUNT,
    FLAG,
    SIGNED,
    EngineError,
    Optional,
    Reader,
    boolean,
    integer,
    list_of,
    mapping,
    one_of,
    record,
    text,
    word,
)
from foefolio.systems.draw_steel.rules.captain import BENEFIT_KINDS, NO_BENEFIT, Benefit
from foefolio.systems.draw_steel.rules.damage import Defenses, Modifier
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS, Potency
from foefolio.systems.draw_steel.rules.squad import MAX_SQUAD_SIZE, Squad, SquadChange
from foefolio.systems.draw_steel.rules.tiers import Amount, Replacement, Rider, Tier

PREFIX = "draw-steel"


def _amount_or_all(value: object, path: str) -> Any:
    return one_of(["all"])(value, path) if isinstance(value, str) else integer()(value, path)


def _modifier(type: str | None, amount: Any) -> Modifier:
    """An entry writes `damage 3` for what covers every type."""
    return Modifier(None if type == "damage" else type, amount)


def _modifiers(amount: Reader) -> Reader:
    return Optional(list_of(record(_modifier, type=Optional(word), amount=Optional(amount))), ())


LEVEL = integer(0, 100)
WORDS = Optional(list_of(word), ())
CHARACTERISTIC = one_of(CHARACTERISTICS)
SCORES = Optional(mapping(CHARACTERISTICS, SIGNED), {})
BENEFIT = Optional(record(Benefit, kind=one_of(BENEFIT_KINDS), amount=COUNT), NO_BENEFIT)
MAIN_ACTION = Optional(boolean, True)
ALIVE = Optional(integer(0, MAX_SQUAD_SIZE), MAX_SQUAD_SIZE)

_POTENCY = record(
    Potency,
    characteristic=CHARACTERISTIC,
    value=SIGNED,
    effect=Optional(text, ""),
    damage=Optional(integer()),
    damage_type=Optional(word),
)
POTENCIES = list_of(_POTENCY, most=20)
_RIDER = record(Rider, text=Optional(text, ""), amount=COUNT, type=Optional(word), edges=COUNT, cost=COUNT)
_TIER: dict[str, Reader] = {
    "text": Optional(text, ""),
    "damage": Optional(integer()),
    "damage_type": Optional(word),
    "potencies": Optional(POTENCIES, ()),
    "further": Optional(list_of(record(Amount, amount=integer(), type=Optional(word)), most=20), ()),
    "ignores_immunity": FLAG,
    "riders": Optional(list_of(_RIDER, most=20), ()),
}


def _typed_tier(**fields: Any) -> Tier:
    """Only its text says whether a potency takes the place of its damage."""
    if not (
        (tier := Tier(**fields)).potencies and any(word in tier.text.lower() for word in ("or", "instead"))
    ):
        return tier
    # Its patterns are slow to compile, and the engine's start must not wait for them.
    from foefolio.systems.draw_steel.rules.reading.alternatives import with_replacement

    return with_replacement(tier)


TIERS = list_of(record(_typed_tier, **_TIER), 3, 3)
_REPLACEMENT = record(
    Replacement, potency=integer(), **{key: _TIER[key] for key in ("damage", "damage_type", "further")}
)
COMPILED_TIERS = list_of(record(Tier, **_TIER, instead=Optional(_REPLACEMENT)), 3, 3)

ROLL: dict[str, Reader] = {"bonus": Optional(SIGNED, 0), "edges": COUNT, "banes": COUNT}
# An ability is taken for a strike unless its keywords are given, as nearly every minion's ability is one.
ABILITY: dict[str, Reader] = {**ROLL, "tiers": TIERS, "keywords": Optional(list_of(word), ("strike",))}
DEFENSES: dict[str, Reader] = {
    "weaknesses": _modifiers(_amount_or_all),
    "immunities": _modifiers(_amount_or_all),
    "weakness": Optional(integer()),
    "immunity": Optional(_amount_or_all),
    "object": FLAG,
    "ignores_immunity": FLAG,
}
SQUAD: dict[str, Reader] = {
    "stamina": integer(1),
    "size": Optional(integer(1)),
    "pool": Optional(integer(0, 100_000_000)),
}
SQUAD_HIT: dict[str, Reader] = {
    **SQUAD,
    "benefit": BENEFIT,
    "targets": Optional(integer(1), 1),
    "area": FLAG,
    "damage_type": Optional(word),
    **DEFENSES,
}


def read_defenses(
    weaknesses: tuple[Modifier, ...],
    immunities: tuple[Modifier, ...],
    weakness: int | None,
    immunity: int | Literal["all"] | None,
    object: bool,
    ignores_immunity: bool,
) -> Defenses:
    """A bare `weakness` or `immunity` applies whatever the damage type."""
    defenses = Defenses(
        weaknesses + ((Modifier(None, weakness),) if weakness else ()),
        immunities + ((Modifier(None, immunity),) if immunity else ()),
    )
    return (defenses.of_object() if object else defenses).ignoring_immunity(ignores_immunity)


def read_squad(stamina: int, size: int | None, pool: int | None, bonus: int) -> Squad:
    if size is None:
        return Squad.fresh(stamina, MAX_SQUAD_SIZE, bonus) if pool is None else Squad(stamina, pool, bonus)
    full = Squad.fresh(stamina, size, bonus)
    if pool is not None and pool > full.pool:
        raise EngineError(f"A squad of {size} has a pool of {full.pool} at most, not {pool}.")
    return full if pool is None else Squad(stamina, pool, bonus)


def hit_squad(
    amount: int,
    stamina: int,
    size: int | None,
    pool: int | None,
    benefit: Benefit,
    targets: int,
    area: bool,
    damage_type: str | None,
    **defenses: Any,
) -> SquadChange:
    """Deal an amount of damage as the `SQUAD_HIT` fields describe."""
    squad = read_squad(stamina, size, pool, benefit.to("stamina"))
    return squad.take_damage(amount, targets, area, damage_type, read_defenses(**defenses))
