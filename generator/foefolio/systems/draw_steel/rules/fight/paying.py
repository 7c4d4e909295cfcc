"""Plays the effects that are paid for on top of an ability."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from foefolio.game.fights import (
    Aim,
    Combatant,
    Condition,
    DamageDealt,
    Noted,
    Part,
    Play,
    Prompt,
    Result,
    change_counter,
    thrown,
)
from foefolio.game.rules import dice_from
from foefolio.systems.draw_steel.rules import ability
from foefolio.systems.draw_steel.rules.creature import Effect
from foefolio.systems.draw_steel.rules.fight.readings import Addition, Purchase
from foefolio.systems.draw_steel.rules.fight.sheets import STAMINA
from foefolio.systems.draw_steel.rules.tiers import Amount


def bought(offered: Sequence[Purchase], ticked: Mapping[str, bool], extra: int) -> list[Purchase]:
    """Those that are ticked. Without any, `extra` buys all, or else the only one that it could be for."""
    if not offered:
        return []
    if chosen := [each for at, each in enumerate(offered) if ticked.get(str(at))]:
        return chosen
    if extra >= sum(each.cost for each in offered):
        return [*offered] if extra else []
    exact = [each for each in offered if each.cost == extra]
    return exact if len(exact) == 1 else []


def with_purchases(table: Effect, purchases: Sequence[Purchase]) -> Effect:
    """Dice wait until the power roll has had its own."""
    if not purchases:
        return table
    tiers, inflicts = list(table.tiers), list(table.inflicts)
    for purchase in purchases:
        raised, _ = ability.raise_potencies(ability.Ability(tiers=tuple(tiers)), purchase.potency)
        tiers = [ability.with_riders_paid(each, purchase.cost) for each in raised.tiers]
    for addition in _additions(purchases):
        for at, tier in enumerate(() if addition.ask else tiers):
            place = len(tier.potencies) if addition.potencies else None
            inflicts += (replace(each, tier=at + 1, potency=place) for each in addition.inflicts)
            if addition.damage:
                tier = ability.with_damage(tier, Amount(addition.damage, addition.damage_type))
            tiers[at] = replace(tier, potencies=(*tier.potencies, *addition.potencies))
    return replace(table, tiers=tuple(tiers), inflicts=tuple(inflicts))


def rolled_damage(play: Play, purchases: Sequence[Purchase]) -> list[Amount]:
    return [
        each for addition in _additions(purchases) if not addition.ask for each in _rolled(play, addition)
    ]


def questions(play: Play, user: Combatant, purchases: Sequence[Purchase], aim: Aim) -> Iterator[Prompt]:
    for addition in (each for each in _additions(purchases) if each.ask):
        amounts = (Amount(addition.damage, addition.damage_type), *_rolled(play, addition))
        parts = [Part(each.amount, each.type or "") for each in amounts if each.amount]
        held = tuple(Condition(each.name, each.duration or "", user.id) for each in addition.inflicts)
        yes = Result((aim.blow(parts),) if parts else (), held)
        yield Prompt((aim.id,), title=addition.ask.rstrip("."), text="Does it apply?", yes=yes)


def heal_user(play: Play, user: Combatant, purchases: Sequence[Purchase]) -> None:
    for each in purchases:
        dealt = sum(event.amount for event in play.events if isinstance(event, DamageDealt))
        if each.heals_by and dealt and not (user.size or user.out):
            step = f"{'Half' if each.heals_by > 1 else 'All'} of the {dealt} damage dealt"
            change_counter(play, user, STAMINA, dealt // each.heals_by, (step,))


def _additions(purchases: Sequence[Purchase]) -> list[Addition]:
    return [addition for each in purchases for addition in each.additions]


def _rolled(play: Play, addition: Addition) -> Iterator[Amount]:
    for each in addition.dice:
        total, steps = thrown(dice_from(each.dice), play.roller)
        play.emit(Noted(working=steps))
        yield Amount(max(total, 0), each.type)
