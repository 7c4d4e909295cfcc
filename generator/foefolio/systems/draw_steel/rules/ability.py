"""An ability's tiers, and what one roll does to each target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from foefolio.engine.text import signed
from foefolio.systems.draw_steel.rules import potency
from foefolio.systems.draw_steel.rules.damage import NO_DEFENSES, Defenses
from foefolio.systems.draw_steel.rules.potency import Potency
from foefolio.systems.draw_steel.rules.power import PowerRoll, power_roll
from foefolio.systems.draw_steel.rules.squad import attack_damage


@dataclass(frozen=True)
class Amount:
    amount: int
    type: str | None = None


@dataclass(frozen=True)
class Tier:
    """`damage` is the fixed amount that no potency gates."""

    text: str = ""
    damage: int | None = None
    damage_type: str | None = None
    potencies: tuple[Potency, ...] = ()
    further: tuple[Amount, ...] = ()
    """The rest of a tier such as `4 damage, 3 psychic damage`."""

    def as_request(self) -> dict[str, object]:
        lists = {"potencies": self.potencies, "further": self.further}
        return {**vars(self), **{name: [{**vars(each)} for each in items] for name, items in lists.items()}}


@dataclass(frozen=True)
class Ability:
    name: str = ""
    keywords: tuple[str, ...] = ()
    distance: str = ""
    bonus: int | None = None
    edges: int = 0
    banes: int = 0
    tiers: tuple[Tier, ...] = ()
    main_action: bool = True


@dataclass(frozen=True)
class Target:
    name: str = ""
    attackers: int = 1
    edges: int = 0
    banes: int = 0
    scores: Mapping[str, int] = field(default_factory=dict)
    defenses: Defenses = NO_DEFENSES


@dataclass(frozen=True)
class Result:
    """A tier's effect on a target. `landed` follows the tier's potencies: None where no score is known."""

    tier: Tier
    damage: int
    landed: tuple[bool | None, ...]
    steps: tuple[str, ...]


def roll_against(ability: Ability, target: Target, faces: Sequence[int]) -> PowerRoll:
    """All targets share the faces, but each has its own edges and banes."""
    edges, banes = ability.edges + target.edges, ability.banes + target.banes
    return power_roll(faces, ability.bonus or 0, edges, banes, ability.main_action)


def apply_tier(tier: Tier, target: Target, free_strike: int = 0, captain_bonus: int = 0) -> Result:
    damage, steps = 0, []
    if tier.damage is not None or target.attackers > 1:
        joint = attack_damage(tier.damage or 0, free_strike, target.attackers, captain_bonus)
        damage = joint.amount
        steps.append(joint.step)
    landed: list[bool | None] = []
    for each in tier.potencies:
        score = target.scores.get(each.characteristic)
        if score is None:
            landed.append(None)
            steps.append(f"{each}: check the target's {each.characteristic.capitalize()}")
            continue
        landed.append(potency.applies(each.value, score))
        steps.append(f"{each}: {potency.verdict(each.value, score, each.characteristic)}")
        if landed[-1] and each.damage:
            # Ruling: damage behind a potency joins the tier's, so weakness and immunity count once.
            steps.append(f"{damage} + {each.damage} from the potency = {damage + each.damage} damage")
            damage += each.damage
    adjusted = target.defenses.adjust(damage, tier.damage_type)
    damage, steps = adjusted.amount, [*steps, *adjusted.steps]
    for part in tier.further:
        # Ruling: an amount with a type of its own meets weakness and immunity by itself.
        more = target.defenses.adjust(part.amount, part.type)
        steps += [
            *more.steps,
            f"{damage} + {more.amount} {part.type or 'untyped'} = {damage + more.amount} damage",
        ]
        damage += more.amount
    return Result(tier, damage, tuple(landed), tuple(steps))


def raise_potencies(ability: Ability, amount: int) -> tuple[Ability, tuple[str, ...]]:
    """The ability with stronger potencies, as Brutal Effectiveness gives, and the step that says so."""
    tiers = tuple(
        replace(tier, potencies=tuple(replace(each, value=each.value + amount) for each in tier.potencies))
        for tier in ability.tiers
    )
    return replace(ability, tiers=tiers), (f"Potencies have {signed(amount)}",) if amount else ()
