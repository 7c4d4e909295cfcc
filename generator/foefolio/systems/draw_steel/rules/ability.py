"""An ability, and what one roll does to each target."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace

from foefolio.game.rules import frozen, signed
from foefolio.systems.draw_steel.rules import potency
from foefolio.systems.draw_steel.rules.damage import NO_DEFENSES, Defenses
from foefolio.systems.draw_steel.rules.power import PowerRoll, net_edges, power_roll
from foefolio.systems.draw_steel.rules.squad import attack_damage
from foefolio.systems.draw_steel.rules.tiers import Amount, Tier


@frozen
class Ability:
    name: str = ""
    keywords: tuple[str, ...] = ()
    distance: str = ""
    bonus: int | None = None
    edges: int = 0
    banes: int = 0
    tiers: tuple[Tier, ...] = ()
    main_action: bool = True


@frozen
class Target:
    name: str = ""
    attackers: int = 1
    edges: int = 0
    banes: int = 0
    scores: Mapping[str, int] = field(default_factory=dict)
    defenses: Defenses = NO_DEFENSES


@frozen
class Result:
    """A tier's effect on a target. `landed` follows the tier's potencies: None where no score is known.

    The tier's `further` has gained what a potency or a rider added in a type of its own.
    """

    tier: Tier
    damage: int
    landed: tuple[bool | None, ...]
    steps: tuple[str, ...]
    as_printed: bool = False
    """Whether the damage is just the tier's own number, which the first step states."""
    replaced: bool = False
    """Whether a potency landed that takes the place of the tier's damage."""
    rival: "tuple[int, Result] | None" = None
    """Such a potency that met no known score: its place, and the result if it lands."""

    @property
    def amounts(self) -> tuple[Amount, ...]:
        """The damage by type, for a target with no weakness or immunity."""
        if not (further := self.tier.further):
            return (Amount(self.damage, self.tier.damage_type),)
        return (Amount(self.damage - sum([each.amount for each in further]), self.tier.damage_type), *further)

    @property
    def working(self) -> tuple[str, ...]:
        """The steps, for a reader who is told the damage anyway."""
        return self.steps[1:] if self.as_printed else self.steps


def roll_against(ability: Ability, target: Target, faces: Sequence[int]) -> PowerRoll:
    """All targets share the faces, but each has its own edges and banes."""
    edges, banes = ability.edges + target.edges, ability.banes + target.banes
    return power_roll(faces, ability.bonus or 0, edges, banes, ability.main_action)


def edges_against(ability: Ability, target: Target) -> int:
    return net_edges(ability.edges + target.edges, ability.banes + target.banes)


def potencies_landed(tier: Tier, scores: Mapping[str, int]) -> tuple[bool | None, ...]:
    return tuple(
        potency.applies(each.value, scores[each.characteristic]) if each.characteristic in scores else None
        for each in tier.potencies
    )


def apply_tier(
    tier: Tier, target: Target, free_strike: int = 0, captain_bonus: int = 0, edges: int = 0
) -> Result:
    """`edges` is what is left of the roll's edges after its banes."""
    result = _apply(tier, target, free_strike, captain_bonus, edges)
    if tier.instead is None or tier.instead.potency >= len(tier.potencies):
        return result
    place, damage, type, further = vars(tier.instead).values()
    potencies = tuple(replace(each, damage=None) for each in tier.potencies)
    other = replace(tier, damage=damage, damage_type=type, further=further, potencies=potencies)
    instead = _apply(other, target, free_strike, captain_bonus if other.damage else 0, edges)
    if result.landed[place]:
        step = "The potency takes the place of the tier's own damage"
        return replace(instead, steps=(*instead.steps, step), replaced=True)
    return replace(result, rival=(place, instead)) if result.landed[place] is None else result


def _apply(tier: Tier, target: Target, free_strike: int, captain_bonus: int, edges: int) -> Result:
    damage, steps = 0, []
    if tier.damage is not None or target.attackers > 1:
        joint = attack_damage(tier.damage or 0, free_strike, target.attackers, captain_bonus)
        damage = joint.amount
        steps.append(joint.step)
    landed = potencies_landed(tier, target.scores)
    extras: list[tuple[Amount, str]] = []
    for each, lands in zip(tier.potencies, landed, strict=True):
        if lands is None:
            steps.append(f"{each}: check the target's {each.characteristic.capitalize()}")
            continue
        score = target.scores[each.characteristic]
        steps.append(f"{each}: {potency.verdict(each.value, score, each.characteristic)}")
        if lands and each.damage:
            extras.append((Amount(each.damage, each.damage_type), "from the potency"))
    # Ruling: a rider raises damage that a tier deals, and needs an edge that no bane has cancelled.
    earned = [each for each in tier.riders if each.is_counted and each.edges <= edges and tier.damage]
    extras += [(Amount(each.amount, each.type), "for the edge") for each in earned]
    for extra, reason in extras:
        if not damage and extra.type:
            tier = replace(tier, damage_type=extra.type)
        if extra.type in (None, tier.damage_type):
            # Ruling: such damage joins the tier's, so weakness and immunity count once.
            steps.append(f"{damage} + {extra.amount} {reason} = {damage + extra.amount} damage")
            damage += extra.amount
        else:
            tier = replace(tier, further=_joined(tier.further, extra))
    defenses = target.defenses.ignoring_immunity(tier.ignores_immunity)
    if defenses.weaknesses or defenses.immunities:
        adjusted = defenses.adjust(damage, tier.damage_type)
        damage, steps = adjusted.amount, [*steps, *adjusted.steps]
    for part in tier.further:
        # Ruling: an amount with a type of its own meets weakness and immunity by itself.
        more = defenses.adjust(part.amount, part.type)
        steps += [
            *more.steps,
            f"{damage} + {more.amount} {part.type or 'untyped'} = {damage + more.amount} damage",
        ]
        damage += more.amount
    as_printed = damage == tier.damage and target.attackers == 1 and not captain_bonus
    return Result(tier, damage, landed, (*steps, *(uncounted([tier]) if tier.riders else ())), as_printed)


def uncounted(tiers: Sequence[Tier]) -> list[str]:
    """A reminder of each rider that only the table can settle."""
    riders = dict.fromkeys(each for tier in tiers for each in tier.riders if not each.is_counted)
    return [
        f"Not counted{f' without {each.cost} Malice' if each.cost else ''}: {each.text}" for each in riders
    ]


def with_riders_paid(tier: Tier, malice: int) -> Tier:
    return replace(tier, riders=tuple(replace(e, cost=0) if e.cost <= malice else e for e in tier.riders))


def with_damage(tier: Tier, extra: Amount) -> Tier:
    if tier.damage and extra.type not in (None, tier.damage_type):
        return replace(tier, further=_joined(tier.further, extra))
    return replace(tier, damage=(tier.damage or 0) + extra.amount, damage_type=extra.type or tier.damage_type)


def _joined(parts: Sequence[Amount], extra: Amount) -> tuple[Amount, ...]:
    same = sum(each.amount for each in parts if each.type == extra.type)
    return (*(each for each in parts if each.type != extra.type), Amount(same + extra.amount, extra.type))


def raise_potencies(ability: Ability, amount: int) -> tuple[Ability, tuple[str, ...]]:
    """The ability with stronger potencies, as Brutal Effectiveness gives, and the step that says so."""
    if not amount:
        return ability, ()
    tiers = tuple(
        replace(tier, potencies=tuple(replace(each, value=each.value + amount) for each in tier.potencies))
        for tier in ability.tiers
    )
    return replace(ability, tiers=tiers), (f"Potencies have {signed(amount)}",)
