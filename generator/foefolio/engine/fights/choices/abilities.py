"""The controls with which a combatant uses its actions."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from foefolio.engine.fights import conditions, counters, hits, using
from foefolio.engine.fights.damage import can_buy
from foefolio.engine.fights.forms import FACES, Control, Field, filled
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import scope_of
from foefolio.engine.fights.sheets import Action, Way
from foefolio.engine.fights.state import Combatant, ids, numbered
from foefolio.engine.formulas import parse, written
from foefolio.engine.rolls.inputs import Input
from foefolio.engine.text import capitalised, listed, number

_MORE_WEAPONS = 3


def controls(play: Play) -> Iterator[tuple[str, Control]]:
    for unit in play.state.standing():
        yield from ((unit.id, each) for each in (*_tables(play, unit), *_hero_attack(play, unit)))
        for index in using.own_actions(play, unit):
            first = int(play.extension.is_offered_elsewhere(play, unit, index))
            yield from ((unit.id, each) for each in controls_for(play, unit, index)[first:])


def controls_for(play: Play, unit: Combatant, index: int) -> list[Control]:
    return [*play.extension.action_controls(play, unit, index, action_control(play, unit, index))]


def switches(labels: Mapping[str, str], ticked: Collection[str] = ()) -> list[Field]:
    return [
        Field(f"options.{name}", label, "switch", name in ticked or None) for name, label in labels.items()
    ]


def options_for(play: Play, unit: Combatant) -> dict[str, str]:
    """Those that could change a hit on it. One that ignores immunities does nothing if it has none."""
    lists, own = play.setup.option_lists, unit.traits or play.sheet(unit).values
    options = play.setup.hit_options.items()
    return {name: label for name, label in options if name not in lists or any(map(own.get, lists[name]))}


def defence_fields(play: Play, unit: Combatant) -> list[Field]:
    """For what a target may spend to reduce a hit."""
    steps = ((step, counters.holder_of(play, unit, step.spend).now) for step in play.setup.bought)
    return [
        Field(
            f"spend.{step.spend}",
            f"{play.setup.label_of(step.spend)} on {step.label}",
            low=0,
            high=now[step.spend],
        )
        for step, now in steps
        if can_buy(play, unit, step)
    ]


def targets_field(play: Play, unit: Combatant, *fields: Field, options: Collection[str] = ()) -> Field:
    """Its usual targets are those on the other side."""
    kept, key = {} if play.targets is None else play.targets, tuple(options)
    if key not in kept:
        kept[key] = _fields_of_targets(play, options) if play.explains else []
    return Field(
        "targets",
        "Targets",
        "targets",
        "foes" if unit.is_hero else None,
        fields=[*fields, *kept[key]],
        only=ids([each for each in play.state.standing() if each.is_hero != unit.is_hero]),
    )


def _fields_of_targets(play: Play, options: Collection[str]) -> list[Field]:
    standing, own = play.state.standing(), list[Field]()
    for name, label in play.setup.hit_options.items():
        if able := ids(each for each in standing if name in options_for(play, each)):
            only = able if len(able) < len(standing) else ()
            own += (replace(each, only=only) for each in switches({name: label}, options))
    return own + [replace(field, only=[each.id]) for each in standing for field in defence_fields(play, each)]


def action_control(play: Play, unit: Combatant, index: int) -> Control:
    setup, action = play.setup, play.actions(unit)[index]
    reason = using.objection(play, unit, index) or conditions.bar_on(play, unit, action)
    costs = using.costs_of(play, unit, action, {})
    fields = [
        Field(f"costs.{name}", f"{setup.label_of(name)} it costs", value=cost, low=0)
        for name, cost in costs.items()
        # A plain action of the game's own takes one tap.
        if setup.counters[name].adjustable and (action.ways or index < len(play.sheet(unit).actions))
    ]
    if action.ways and action.ways[0].heals:
        allies = (each for each in play.state.everyone() if each.side == unit.side)
        able = ids(each for each in allies if not hits.healing_objection(play, each, setup.main_health))
        fields = [
            *[Field("targets", "Targets", "targets", only=able)] * (not action.ways[0].on_self),
            *fields,
            FACES,
        ]
    elif action.ways:
        targets, refusal = _able_targets(play, unit, index)
        offered = action.offered if len(action.ways) > 1 else {}
        ways = [(str(at), _way_name(play, unit, action, way)) for at, way in offered.items()]
        rolled = [*_rolled_ways(play, unit, action)]
        reason, fields = (
            reason or refusal,
            [
                *[Field("way", "Which", "choice", choices=ways)] * (len(ways) > 1),
                *{field.name: field for each in rolled for field in _roll_fields(play, *each)}.values(),
                *(() if rolled else _ally_fields(play, unit, action)),
                *switches(setup.attack_options, action.options),
                targets,
                *fields,
                FACES,
            ],
        )
    return Control(
        action.name,
        {"do": "use", "unit": unit.id, "action": index},
        note=_note(play, unit, index, costs),
        text=filled(*_lines(play, unit, action), ("", reason)),
        fields=fields,
        verb="Roll"
        if any(way.rolls or way.damage or way.makes or way.heals for way in action.ways)
        else "Use",
        disabled=bool(reason),
    )


def _lines(play: Play, unit: Combatant, action: Action) -> list[tuple[str, str]]:
    """Its section is named only where there are others."""
    is_alone = all(each.section == action.section for each in play.sheet(unit).actions)
    texts = filter(None, (action.details, action.text))
    return [("" if is_alone or at else action.section, text) for at, text in enumerate(texts)]


def _rolled_ways(play: Play, unit: Combatant, action: Action) -> Iterator[tuple[Action, Way]]:
    """Its own, and those of the actions that it makes."""
    actions = play.actions(unit)
    made = (actions[index] for way in action.ways for index in way.makes if index < len(actions))
    return ((each, way) for each in (action, *made) for way in each.ways if way.rolls)


def _able_targets(play: Play, unit: Combatant, index: int) -> tuple[Field, str]:
    """The field, whose usual targets are those that the attack can be rolled against, and why none is."""
    action = play.actions(unit)[index]
    field, way = (
        targets_field(play, unit, options=action.options),
        max(action.offered.values(), key=lambda way: way.rolls, default=Way()),
    )
    if not way.rolls:
        return field, ""
    reasons = {
        each: using.roll_objection(play, unit, index, way, play.state.anyone(each)) for each in field.only
    }
    able = [each for each, reason in reasons.items() if not reason]
    return replace(field, only=able), "" if able else next(iter(reasons.values()), "")


def _note(play: Play, unit: Combatant, index: int, costs: Mapping[str, int]) -> str:
    action, rules = play.actions(unit)[index], play.setup.counters
    first = next((way for way in action.offered.values() if way.rolls), None)
    attack, notes = play.setup.attack_of(action, first), []
    roll = play.game.rolls.get(attack.roll) if first and not attack.by_target else None
    for name, formula in attack.inputs.items():
        # A number to roll against, which is the attacker's own.
        if (
            roll
            and name not in roll.needed
            and parse(formula).uses <= (scope := scope_of(play, unit, action)).keys()
        ):
            value = play.game.value(formula, scope)
            notes += [f"{roll.inputs[name].label} {number(value)}"] if type(value) is int else []
    notes += [play.setup.amount_of(name, cost) for name, cost in costs.items() if rules[name].is_always_shown]
    if (left := using.uses_left(unit, action, index)) is not None:
        notes.append(("Ready" if left else "Spent") if action.recharge else f"{left} of {action.uses}")
    return " · ".join(notes) or (
        _dice_of(action.ways[0]) or _made(play, unit, action.ways[0]) if action.ways else ""
    )


def _tables(play: Play, unit: Combatant) -> Iterator[Control]:
    for table in dict.fromkeys(action.table for action in play.actions(unit) if action.table):
        rows, field = using.rows_of(play, unit, table), targets_field(play, unit)
        for row in (row for row in rows if play.actions(unit)[row].ways):
            able = _able_targets(play, unit, row)[0].only
            field = replace(field, only=[each for each in field.only if each in able])
        yield Control(
            f"Roll on its {play.actions(unit)[rows[0]].section.lower() or table}",
            {"do": "roll_action", "unit": unit.id, "table": table},
            "" if play.actions(unit)[rows[0]].table_roll else f"d{len(rows)}",
            fields=[field, FACES],
            verb="Roll",
            disabled=all(using.objection(play, unit, row) for row in rows),
        )


def _hero_attack(play: Play, unit: Combatant) -> Iterator[Control]:
    attack = play.setup.attack_of(Action(""))
    if not (unit.is_hero and (dice := [(each, each) for each in attack.hero_dice])):
        return
    more = range(1, 1 + _MORE_WEAPONS * attack.keep_highest)
    fields = [
        Field("weapons.0", "Weapon", "choice", choices=dice),
        *(
            Field(f"weapons.{at}", f"Weapon or ally {at + 1}", "choice", "", choices=[("", "None"), *dice])
            for at in more
        ),
        *switches(play.setup.attack_options),
        targets_field(play, unit),
        FACES,
    ]
    yield Control("Attack", {"do": "attack", "unit": unit.id}, fields=fields, verb="Roll")


def _ally_fields(play: Play, unit: Combatant, action: Action) -> list[Field]:
    allies = using.allies_of(play, unit) if play.setup.attack_of(action).keep_highest else {}
    return [
        Field(
            f"allies.{key}",
            f"Joined by {play.sheet(same[0].unit).name}: {same[0].action.name}",
            low=0,
            high=len(same),
        )
        for key, same in allies.items()
    ]


def _roll_fields(play: Play, action: Action, way: Way) -> Sequence[Field]:
    """The inputs that nothing fills, and those whose formulas may come to nothing or be overruled."""
    attack = play.setup.attack_of(action, way)
    roll = None if attack.by_target else play.game.rolls.get(attack.roll)
    changed = {
        name
        for rule in play.setup.conditions.values()
        for each in (rule.rolls, rule.rolls_against)
        for name in each.get(attack.roll, ())
    }
    asked = [each for name, each in attack.asked.items() if name not in way.values]

    def is_open(each: Input) -> bool:
        if each.name in action.inputs or each.name in attack.asks:
            return False
        if each.name not in attack.inputs or each.type == "choice":
            return True
        return bool(parse(attack.inputs[each.name]).uses - action.values.keys())

    own = [*filter(is_open, roll.inputs.values() if roll else ())]
    return [
        _input_field(
            each,
            each in own and (each.name in attack.inputs or (each.name in changed and each.type == "choice")),
        )
        for each in (*asked, *own)
    ]


def _input_field(each: Input, has_formula: bool) -> Field:
    name = f"inputs.{each.name}"
    if each.type == "yes-no" and not has_formula:
        return Field(name, each.label, "switch", each.default or None)
    if each.type in ("choice", "yes-no"):
        words = [(word, capitalised(word)) for word in each.choices or ("no", "yes")]
        if has_formula:
            return Field(name, each.label, "choice", "", choices=[("", "By the rules"), *words])
        return Field(name, each.label, "choice", written(each.default), choices=words)
    label = f"{each.label}, if another" if has_formula else each.label
    return Field(name, label, "number" if each.type == "number" else "text")


def _dice_of(way: Way) -> str:
    return way.heals or " and ".join(f"{each.dice} {each.type}".strip() for each in way.damage if each.dice)


def _made(play: Play, unit: Combatant, way: Way) -> str:
    """`Bite, Claw × 2`."""
    names = Counter(numbered(play.actions(unit), index, "action").name for index in way.makes)
    return ", ".join(name + f" × {count}" * (count > 1) for name, count in names.items())


def _way_name(play: Play, unit: Combatant, action: Action, way: Way) -> str:
    is_save = way.rolls and play.setup.attack_of(action, way).by_target
    words = _made(play, unit, way) or _dice_of(way) or listed(each.name for each in way.conditions)
    words = words or ("The save" if is_save else "The attack roll" if way.rolls else "As its text says")
    words += f" ({way.label})" if way.label else ""
    return f"Afterwards: {words}" if way.follows else words
