"""What follows in play from a Draw Steel entry's numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from foefolio.game import Derived, Entry, FieldPath
from foefolio.game.rules import decimal, number, percent, plus
from foefolio.systems.draw_steel.deriving import effects_of
from foefolio.systems.draw_steel.encounters import Encounter
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.chances import expected
from foefolio.systems.draw_steel.rules.creature import Block, Creature, Effect, Hero
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS
from foefolio.systems.draw_steel.rules.power import tier_odds
from foefolio.systems.draw_steel.rules.reading.clauses import with_potency_values

_tier_odds = cache(tier_odds)

_STARTS_WITH_AMOUNT = re.compile(r"d?\d")


def derived(entry: Entry) -> Iterator[Derived]:
    model = entry.model
    if isinstance(model, Encounter):
        yield Derived("", model.difficulty)
        yield Derived("EV", str(model.ev))
        party: list[FieldPath] = [("party", "heroes"), ("party", "victories")]
        yield Derived("opening Malice", str(model.opening_malice), causes=party)
    if isinstance(model, Hero):
        for label, value in model.thresholds.items():
            yield Derived(label.lower(), number(value), causes=[("stamina",)])
    elif isinstance(model, Creature):
        if "turns" not in entry.data:
            yield Derived("turns a round", str(model.turns), causes=[("organization",)])
        if "malice" not in entry.data:
            yield Derived("Malice blocks", ", ".join(model.malice_ids) or "none", causes=[("level",)])
    if not isinstance(model, Creature | Block):
        return
    highest = model.highest if isinstance(model, Creature) else None
    for path, feature, effect in effects_of(model):
        if effect.roll is not None:
            yield Derived(f"{feature.name} tier odds", _odds(effect.roll), causes=[(*path, "roll")])
            if average := _average_damage(effect):
                causes = [(*path, "roll"), *((*path, "tiers", index) for index in range(len(effect.tiers)))]
                yield Derived(f"{feature.name} average damage", average, causes=causes)
        if any(with_potency_values(tier.text, highest) != tier.text for tier in effect.tiers):
            values = " / ".join(number(each.value) for tier in effect.tiers for each in tier.potencies)
            scores: list[FieldPath] = [("characteristics", name) for name in CHARACTERISTICS]
            yield Derived(f"{feature.name} potencies", values, causes=scores)


def workings(entry: Entry) -> Iterator[str]:
    model = entry.model
    if isinstance(model, Encounter):
        yield from (*model.steps, *model.advice)
    if not isinstance(model, Creature | Block):
        return
    highest = model.highest if isinstance(model, Creature) else None
    if isinstance(model, Creature) and model.malice_ids:
        yield f"Malice blocks that it can use: {', '.join(model.malice_ids)}"
    for _, feature, effect in effects_of(model):
        if effect.roll is not None:
            average = _average_damage(effect)
            damage = f", for {average} damage on average" if average else ""
            yield f"{feature.name}: 2d10 {plus(effect.roll)} gives the tiers {_odds(effect.roll)}{damage}"
        for tier in effect.tiers:
            if (spelt := with_potency_values(tier.text, highest)) != tier.text:
                yield f"{feature.name}: {tier.text} is {spelt}"
    if (
        isinstance(model, Creature)
        and model.organization
        and (model.role or model.organization in formulas.VILLAINS)
    ):
        yield "What the formulas give for its level, organization and role:"
        yield from formulas.blueprint(model.level, model.organization, model.role).steps


def _odds(bonus: int) -> str:
    return " / ".join(map(percent, _tier_odds(bonus)))


def _average_damage(effect: Effect) -> str | None:
    damages = [sum(each.fixed_damage for each in clauses if not each.gated) for clauses in effect.clauses]
    if effect.roll is None or not any(damages):
        return None
    # Only fixed amounts are counted, which would understate a tier whose damage is rolled or not understood.
    if any(tier.damage is None and _STARTS_WITH_AMOUNT.match(tier.text) for tier in effect.tiers):
        return None
    return decimal(expected(damages, _tier_odds(effect.roll)), 1)
