"""Using an action: who may, what it costs, and who joins in."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.fields import MAX_ITEMS, Optional, Reader, integer, one_of, text
from foefolio.engine.fights import attacks, conditions, counters, events, outcomes, prompts
from foefolio.engine.fights.actions import WORD, Actions, known
from foefolio.engine.fights.attacks import Attacker
from foefolio.engine.fights.game import bounded, thrown
from foefolio.engine.fights.hits import AMOUNTS, SWITCHES, Aim, aims_reader, heal, targets_of
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.records import keyed
from foefolio.engine.fights.scopes import scope_of
from foefolio.engine.fights.sheets import Action, Damage, Way
from foefolio.engine.fights.state import BETWEEN_TURNS, MAX_HEROES, Combatant, Prompt, ids, numbered
from foefolio.engine.formulas.values import dice_from
from foefolio.engine.text import listed

ACTIONS = Actions()
MAX_ALLIES = 12
_ONE_WAY = (Way(),)
_DIGITS = [str(each) for each in range(MAX_ITEMS)]


def _input(value: object, path: str) -> object:
    return value if isinstance(value, int) else text(value, path)


WAY = Optional(lambda value, path: integer()(int(value) if value in _DIGITS else value, path), 0)
"""A form sends a choice as text."""
_SERIES = Optional(one_of(("focus", "spread")), "")
_USE: dict[str, Reader] = {
    "unit": text,
    "targets": aims_reader(),
    "options": SWITCHES,
    "inputs": Optional(keyed(_input), {}),
}


def own_actions(play: Play, unit: Combatant) -> list[int]:
    """The indexes of its sheet's actions, and of the common ones that are for it."""
    start = len(play.sheet(unit).actions)
    common = (
        index
        for index, each in enumerate(play.setup.actions, start)
        if each.who in (unit.side, "everyone") and not play.sheet(unit).is_scenery
        if not each.when or play.game.holds(each.when, scope_of(play, unit))
    )
    return [*range(start), *common]


def uses_left(unit: Combatant, action: Action, index: int) -> int | None:
    return None if action.uses is None else max(action.uses - unit.used.get(str(index), 0), 0)


def costs_of(play: Play, unit: Combatant, action: Action, given: Mapping[str, int]) -> dict[str, int]:
    """By counter. A hero pays nothing of one that the tracker does not have for them."""
    if not (action.spend or any(given.values())):
        return {}
    return {
        name: cost
        for name, cost in {**action.spend, **given}.items()
        if name in play.setup.counters
        if not unit.is_hero or name in counters.holder_of(play, unit, name).now
    }


def objection(play: Play, unit: Combatant, index: int, given: Mapping[str, int] | None = None) -> str:
    """Why an action cannot be used now, if it cannot. `given` are costs in place of its own."""
    action = play.actions(unit)[index]
    if uses_left(unit, action, index) == 0:
        return f"{action.name} has {'not recharged' if action.recharge else 'no uses left'}."
    if action.off_turn and play.state.is_acting(unit):
        return f"{action.name} is for the turns of others."
    if action.one_at_a_time and unit.id in play.state.passed.get(BETWEEN_TURNS, "").split():
        return f"{action.name} must wait until the next turn has passed."
    if reason := play.extension.action_objection(play, unit, index):
        return reason
    for name, cost in costs_of(play, unit, action, given or {}).items():
        if cost > (left := counters.holder_of(play, unit, name).now.get(name, 0)):
            return f"{action.name} costs {play.setup.amount_of(name, cost)}, with only {left} left."
    return ""


def may_act_now(play: Play, unit: Combatant) -> bool:
    """Whether it has something left that it can do at any time."""
    actions = play.actions(unit)
    if unit.out or not any(action.any_time for action in actions):
        return False
    return any(actions[at].any_time and not objection(play, unit, at) for at in own_actions(play, unit))


@contextmanager
def acting(
    play: Play,
    unit: Combatant,
    index: int,
    way: int,
    aims: Sequence[Aim],
    costs: Mapping[str, int],
    typed: Mapping[str, object] | None = None,
) -> Iterator[Action]:
    """Pays for an action before the block that resolves it, and raises the prompts that follow it after."""
    action = numbered(play.actions(unit), index, "action")
    if index >= len(play.sheet(unit).actions) and index not in own_actions(play, unit):
        raise EngineError(f"{action.name} is not for {unit.name}.")
    _announce(play, unit, action, targets_of(play, aims, needs_one=False), typed or {})
    if numbered(action.ways or _ONE_WAY, way, "way").follows:
        yield action
        return
    if reason := objection(play, unit, index, costs):
        raise RuleError(reason, "actions")
    if play.explains and (reason := conditions.bar_on(play, unit, action)):
        play.emit(events.Noted(text=reason.rstrip(".")))
    if action.uses is not None:
        unit.used[str(index)] = unit.used.get(str(index), 0) + 1
    if action.one_at_a_time and (play.state.acting or play.state.last):
        play.state.is_first_time(BETWEEN_TURNS, unit.id)
    for name, cost in costs_of(play, unit, action, costs).items():
        if cost:
            counters.change(play, unit, name, -cost)
    yield action
    _finish(play, unit, action, index)


def _finish(play: Play, unit: Combatant, action: Action, index: int) -> None:
    if (rule := play.setup.prompts.get(action.after)) and not unit.out:
        prompts.apply(play, rule.effect, unit, Prompt((unit.id,), action=index), unit.id)
    prompts.raise_at(play, ["action"], [unit], action)


def _announce(
    play: Play, unit: Combatant, action: Action, targets: Sequence[Combatant], typed: Mapping[str, object]
) -> None:
    if not play.explains:
        return
    attack = play.setup.attack_of(action)
    scope = attack.answers(typed) | {"targets": listed(each.name for each in targets)}
    words = play.words(action.says, scope) if action.says else ""
    ticked = ", ".join(each.label.lower() for name, each in attack.asked.items() if typed.get(name) is True)
    play.announce(events.Used(unit.id, action.name, ids(targets), words, aside=ticked))


def roll_objection(play: Play, unit: Combatant, index: int, way: Way, target: Combatant | None) -> str:
    """Why the attack could not be rolled as things stand, once it is paid for."""
    action = play.actions(unit)[index]
    attack = play.setup.attack_of(action, way)
    if not (way.rolls and attack.roll) or attack.by_target:
        return ""
    paid = unit.copy()
    for name in paid.now.keys() & action.spend.keys():
        paid.now[name] -= action.spend[name]
    try:
        attacks.roll_inputs(play, Attacker(paid, action, way), target)
    except EngineError as error:
        return str(error)
    return ""


def allies_of(play: Play, unit: Combatant, only: str = "") -> dict[str, list[Attacker]]:
    """The plain attacks that others could join in with, by the first one's id and the action's index."""
    alike: dict[str, list[Combatant]] = {}
    for other in (each for each in play.state.standing() if each is not unit and each.side == unit.side):
        if only in ("", other.id):
            alike.setdefault(other.creature, []).append(other)
    found = [
        (f"{same[0].id}-{index}", [Attacker(each, action, action.ways[0]) for each in same])
        for same in sorted(alike.values(), key=lambda same: same[0].creature != unit.creature)
        for index, action in enumerate(play.sheet(same[0]).actions)
        if can_join(action)
    ]
    return dict(found if only else found[:MAX_ALLIES])


def can_join(action: Action) -> bool:
    return bool(action.ways and action.ways[0].damage and action.uses is None and not action.spend)


@ACTIONS.add(**_USE, action=integer(), way=WAY, costs=AMOUNTS, allies=AMOUNTS, series=_SERIES)
def use(
    play: Play,
    unit: str,
    action: int,
    way: int,
    targets: Sequence[Aim],
    options: dict[str, bool],
    inputs: dict[str, object],
    costs: dict[str, int],
    allies: dict[str, int],
    series: str = "",
) -> None:
    user = play.state.in_the_fight(unit)
    for name in costs:
        known(name, [key for key, each in play.setup.counters.items() if each.adjustable], "adjustable cost")
    typed = {name: each for name, each in inputs.items() if each != ""}
    with acting(play, user, action, way, targets, costs, typed) as used:
        chosen = (used.ways or [Way()])[way]
        attackers = [Attacker(user, used, chosen, options, typed, (action, way))]
        able = allies_of(play, user) if allies and play.setup.attack_of(used).keep_highest else {}
        # What the GM has ticked holds for all. What the leader's own attack always is does not.
        ticked = {name: True for name, is_on in options.items() if is_on and name not in used.options}
        for key, number in allies.items():
            # The key of one who is not the first of their kind stands for them alone.
            same = able.get(key) or (
                allies_of(play, user, key.partition("-")[0]).get(key, []) if able else []
            )
            free = [each for each in same if all(each.unit is not a.unit for a in attackers)]
            if number > len(free):
                raise EngineError("There are not so many who could join in.")
            attackers += (Attacker(each.unit, each.action, each.way, ticked) for each in free[:number])
        if chosen.heals:
            _heal(play, chosen, [Aim(user.id)] if chosen.on_self else targets)
        if outcomes.strike(play, attackers, targets) and used.is_quoted:
            play.announce(events.Noted(text=used.text))
        _make_others(play, attackers[0], targets, series)


def _heal(play: Play, way: Way, aims: Sequence[Aim]) -> None:
    """Without a target, the amount is for the table to give."""
    total, steps = thrown(dice_from(way.heals), play.roller)
    play.announce(
        events.Noted(
            text=f"{bounded(total)} {play.setup.label_of(play.setup.main_health)} regained", working=steps
        )
    )
    if aims:
        heal(play, aims, bounded(total), "", "", "")


def _make_others(play: Play, maker: Attacker, aims: Sequence[Aim], series: str) -> None:
    """Attacks go to the targets in turn, and pass over any that drops meanwhile. All make any save.

    With `series`, only an area reaches them all, and `focus` stays on the first target until that drops.
    """

    def is_down(aim: Aim) -> bool:
        target = play.state.anyone(aim.id)
        return target.out or target.now.get(play.setup.last_health, 1) <= 0

    user, made, meant = (
        maker.unit,
        0,
        [aim for aim in aims if is_down(aim) and not play.state.anyone(aim.id).out],
    )
    for index in maker.way.makes:
        action = numbered(play.actions(user), index, "action")
        way, standing = (action.ways or [Way()])[0], [a for a in aims if a in meant or not is_down(a)]
        attack = play.setup.attack_of(action, way)
        if uses_left(user, action, index) == 0 or (aims and not standing) or user.out:
            play.emit(events.Noted(text=f"{action.name} is not used"))
            continue
        if standing and (not action.is_area if series else way.rolls and not attack.by_target):
            standing, made = [standing[made % len(standing)]], made + (series != "focus")
        roll = play.game.rolls.get(attack.roll) if not attack.by_target else None
        typed = {k: v for k, v in maker.typed.items() if k in attack.asks or (roll and k in roll.inputs)}
        _announce(play, user, action, targets_of(play, standing, needs_one=False), typed)
        if action.uses is not None:
            user.used[str(index)] = user.used.get(str(index), 0) + 1
        # The options that each action starts with are its own.
        ticked = {name: is_on for name, is_on in maker.options.items() if is_on}
        attacker = Attacker(user, action, way, ticked, typed, (index, 0))
        # Its first way was taken, so the GM is told of any others.
        if outcomes.strike(play, [attacker], standing) and (
            action.is_quoted or way.heals or len(action.offered) > 1
        ):
            play.announce(events.Noted(text=action.text))
        _finish(play, user, action, index)


def rows_of(play: Play, unit: Combatant, table: str) -> list[int]:
    return [index for index, each in enumerate(play.actions(unit)) if table and each.table == table]


@ACTIONS.add(**_USE, table=text)
def roll_action(play: Play, unit: str, table: str, **fields: Any) -> None:
    """Uses the row that a die picks. One that cannot be used is reported, since the GM made no mistake."""
    user = play.state.in_the_fight(unit)
    if not (rows := rows_of(play, user, table)):
        raise EngineError(f"{user.name} has no such list to roll on.")
    play.roller.roll_the_rest()
    if roll := play.game.rolls.get(play.actions(user)[rows[0]].table_roll):
        face, dice = roll.roll(play.roller, {}).total, roll.label
    else:
        face, dice = play.roller.die(len(rows)), f"d{len(rows)}"
    if not 1 <= face <= len(rows):
        play.emit(events.Noted(text=f"{dice}: {face}, which is no row of the list"))
        return
    name = play.actions(user)[rows[face - 1]].name
    play.emit(events.Noted(working=(f"{dice}: {face}, {name}",)))
    if reason := objection(play, user, rows[face - 1]):
        text = f"{user.name} cannot use {name}"
        play.emit(events.Noted(text=text, is_heading=True, working=(f"{reason} Nothing is spent",)))
    else:
        use(play, unit, rows[face - 1], 0, costs={}, allies={}, **fields)


@ACTIONS.add(**_USE, weapons=keyed(WORD, most=MAX_HEROES))
def attack(
    play: Play,
    unit: str,
    weapons: dict[str, str],
    targets: Sequence[Aim],
    options: dict[str, bool],
    inputs: dict[str, object],
) -> None:
    """A hero's attack, with the die of each weapon that takes part."""
    hero, action = play.state.in_the_fight(unit), Action("This attack", says="attacks {targets}")
    dice = [
        known(each, play.setup.attack_of(action).hero_dice, "weapon") for each in weapons.values() if each
    ]
    if not dice:
        raise EngineError("Choose a weapon.")
    _announce(play, hero, action, targets_of(play, targets), inputs)
    attackers = [Attacker(hero, action, Way((Damage(each),)), options, inputs) for each in dice]
    outcomes.strike(play, attackers, targets)
