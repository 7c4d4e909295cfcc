"""A hero or a foe, as the screen shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from foefolio.engine.fights import conditions, counters, order, using
from foefolio.engine.fights.choices.bookkeeping import aim_fields
from foefolio.engine.fights.forms import Card, Control, Pairs, filled
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import conditions_of, scope_of
from foefolio.engine.fights.sheets import Sheet
from foefolio.engine.fights.state import Actor, Combatant
from foefolio.engine.fights.wording import condition_label
from foefolio.engine.formulas import parse, written
from foefolio.engine.text import number


def card_of(play: Play, unit: Combatant, controls: Mapping[str, Sequence[Control]]) -> Card:
    setup, state, sheet = play.setup, play.state, play.sheet(unit)
    has_turns = unit in order.actors(play)
    health = [name for name in setup.health if name in unit.full and name in unit.now]
    health += [name for name in setup.health if name not in unit.full and unit.now.get(name)]
    large = [name for name, each in setup.counters.items() if each.show == "large" and not unit.out]
    most = unit.full.get(setup.main_health)
    card = Card(
        unit.id,
        unit.name,
        sheet.route,
        unit.fate,
        is_hero=unit.is_hero,
        figures=filled(
            ("Initiative", None if setup.has_sides or unit.initiative is None else number(unit.initiative)),
            *((setup.label_of(name), counter_text(unit, name)) for name in health),
            *((setup.label_of(name), unit.now.get(name)) for name in large),
        ),
        fill=max(unit.now.get(setup.main_health, 0), 0) / most if most else None,
        tags=unit.loot,
        out=unit.out,
        aim=aim_fields(play, unit)
        if unit.is_hero or (counters.has_health(play, unit) and not unit.out)
        else None,
        has_turns=has_turns,
        turn=next(iter(controls.get(f"turn {unit.id}", ())), None),
        controls=controls.get(unit.id, ()),
        facts=_facts(sheet),
        memo=unit.note,
    )
    if not unit.out:
        scope, held = scope_of(play, unit), conditions_of(play, unit)
        values = ((label, play.game.value(formula, scope)) for label, formula in setup.shown.items())
        shown = [f"{label}\N{NO-BREAK SPACE}{written(value)}" for label, value in values if value]
        shown += typed_scores(play, unit)
        seen = [condition_label(play, each) for each in unit.conditions]
        seen += [
            *(name for name in held if all(name != each.name for each in unit.conditions)),
            *unit.situations,
        ]
        rules = ((name.capitalize(), conditions.rule_of(setup, name).text) for name in held)
        is_free = using.may_act_now(play, unit)
        is_waiting = any(each.id in (unit.id, unit.group) for each in order.waiting(play)) and unit.turns
        card = replace(
            card,
            note=" · ".join(filter(None, [standing(play, unit) if has_turns else "", *shown])),
            tags=[*seen, *other_counters(play, unit)],
            conditions=seen,
            acting=state.is_acting(unit),
            may_act=is_free,
            acted=not (state.is_acting(unit) or is_waiting or is_free or sheet.is_scenery),
            facts=[*card.facts, *filled(*rules)],
        )
    return play.extension.card(play, unit, card)


def _facts(sheet: Sheet) -> Pairs:
    """The items of a list share one line."""
    lists = groupby(sheet.facts, key=lambda fact: fact.label or fact)
    return [
        (same[0].label, " · ".join(each.text for each in same)) for same in ([*facts] for _, facts in lists)
    ]


def typed_scores(play: Play, unit: Combatant) -> list[str]:
    """Those of a hero that are on the card in no other way."""
    shown = {name for formula in play.setup.shown.values() for name, _ in parse(formula).names}
    return [
        f"{label}\N{NO-BREAK SPACE}{number(unit.scores[name])}"
        for name, label in play.setup.hero_numbers.items()
        if unit.is_hero
        and name in unit.scores
        and name not in unit.now
        and name.replace("-", ".") not in shown
    ]


def counter_text(unit: Combatant, counter: str) -> str:
    return number(unit.now[counter]) + (f"/{unit.full[counter]}" if counter in unit.full else "")


def other_counters(play: Play, unit: Combatant) -> list[str]:
    return [
        f"{label} {'used' if counters.is_one_use(play, unit, name) else counter_text(unit, name)}"
        for name, label in shown_counters(play, unit).items()
    ]


def shown_counters(play: Play, unit: Combatant) -> dict[str, str]:
    """Labels by name, for those that are not health."""
    return {
        name: each.label
        for name, each in play.setup.counters.items()
        if name in unit.now and name not in play.setup.health
        if each.show == "always"
        or (each.show == "large" and not unit.id)
        or (each.show == "changed" and not counters.is_untouched(play, unit, name))
    }


def standing(play: Play, actor: Actor) -> str:
    """Where a hero, a foe or a group is in the round."""
    is_acting, turns, left = (
        play.state.acting == actor.id,
        order.turns_of(play, actor),
        order.turns_left(play, actor),
    )
    if turns > 1:
        count = f"{left} of {turns} turns left"
        if is_acting:
            return f"Acting · {count}"
        return f"{count}, after someone else's" if left and order.must_wait(play, actor) else count
    if is_acting:
        return "Acting"
    if left:
        return "Yet to act"
    return "Has acted" if turns else ""
