"""What a creature could do, taken from the tracker's choices, and the room that its turn has for each."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from functools import cached_property

from foefolio.engine.fights import choices, counters, using
from foefolio.engine.fights.attacks import Attacker
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.sheets import Action, Way
from foefolio.engine.fights.state import Combatant
from foefolio.engine.fights.usage import Usage
from foefolio.engine.forecast import table
from foefolio.engine.formulas import parse
from foefolio.engine.frozen import frozen

ON_TURN = ("turn", "besides", "before")


@frozen
class Effect:
    """What an option did to one kind of enemy, in each of its trials."""

    harm: tuple[int, ...]
    conditions: Mapping[str, int]
    """What each that it inflicts is worth, in thousandths of taking the target out."""

    @cached_property
    def total(self) -> int:
        return sum(self.harm)


@frozen(eq=False)
class Option:
    action: table.Action
    """Without its user and its targets."""
    usage: Usage
    index: int | None = None
    """That of the sheet's action. Without one, it brings up a prompt."""
    costs: Mapping[str, int] = field(default_factory=dict)
    places: tuple[int, ...] = ()
    """The places in a turn, of which it takes one."""
    is_aimed: bool = False
    makes: tuple[int, ...] = ()
    effects: Mapping[int, Effect] = field(default_factory=dict)
    """By the number of the target's profile, for those that it does something to."""
    heals: int = 0
    """The sum over its trials."""
    stopped_by: tuple[str, ...] = ()
    """The labels of the steps of damage that left nothing of a hit, where it does no harm."""

    @property
    def is_of_use(self) -> bool:
        return bool(self.effects or self.heals or self.usage.when in ("before", "hit"))


def options_of(rested: Play, unit: Combatant) -> Iterator[Option]:
    for index in using.own_actions(rested, unit):
        action, usual = rested.actions(unit)[index], _usage(rested, unit, index)
        is_own = index < len(rested.sheet(unit).actions)
        for usage in rested.extension.usages(rested, unit, index, usual) if is_own else [usual]:
            places = places_for(rested, action.kind, action.name) if usage.when == "turn" else ()
            if usage.when != "never" and (places or usage.when != "turn"):
                costs = using.costs_of(rested, unit, action, usage.costs)
                yield from _each_way(rested, unit, index, Option({}, usage, index, costs, places))
    for key, rule in rested.setup.prompts.items():
        if "any time" in rule.at and (places := places_for(rested, key)):
            yield Option({"do": "bring_up", "rule": key}, Usage(helps="self"), places=places)


def places_for(play: Play, *names: str) -> tuple[int, ...]:
    """Unless the game says more, a turn has one place, for anything."""
    room = play.setup.each_turn
    return tuple(at for at, each in enumerate(room) if any(name in each for name in names)) if room else (0,)


def staged(rested: Play, user: Combatant, option: Option) -> Play:
    """A copy in which the moment for an option has come, and it can be paid for."""
    play = rested.copy()
    state, unit = play.state, play.state.anyone(user.id)
    for name, cost in option.costs.items():
        now = counters.holder_of(play, unit, name).now
        now[name] = max(now.get(name, 0), cost)
    if option.usage.when in ON_TURN:
        state.acting = actor_of(play, unit)
    else:
        state.last = next((actor_of(play, e) for e in state.standing() if e.side != unit.side), "")
    return play


def refills(play: Play, counter: str) -> bool:
    """Whether there is nothing to gain by saving it."""
    rule = play.setup.counters[counter]
    return bool(rule.refill) and not rule.refill_by


def actor_of(play: Play, unit: Combatant) -> str:
    return unit.group if play.setup.has_sides and not unit.is_hero else unit.id


def _usage(play: Play, unit: Combatant, index: int) -> Usage:
    actions, setup = play.actions(unit), play.setup
    action = actions[index]
    made = [actions[at] for way in action.ways for at in way.makes if at < len(actions)]
    usage = Usage(
        is_area=any(_is_area(play, unit, each) for each in made or [action]),
        helps="self" if any(way.on_self for way in action.ways) else "anyone",
        is_whole=not action.is_quoted
        and all(_is_plain(play, action, way) for way in action.offered.values()),
    )
    calling = (each for each in setup.prompts.values() if "initiative" in each.at and each.when)
    if any(parse(each.when).uses & action.spend.keys() for each in calling):
        return replace(usage, when="called")
    if (action.off_turn or action.any_time) and (action.spend or action.uses is not None):
        return replace(usage, when="between")
    if action.refill == "turn" and usage.helps == "self" and not places_for(play, action.kind, action.name):
        return replace(usage, when="besides")
    # With no limit, it waits for a moment that only its words describe.
    return replace(usage, when="never") if action.off_turn else usage


def _is_area(play: Play, unit: Combatant, action: Action) -> bool:
    """Where the game limits who may have several targets, it is so for those who may."""
    if not (action.ways and (formula := play.setup.attack_of(action, action.ways[0]).several_targets)):
        return action.is_area
    attacker = Attacker(unit, action, action.ways[0])
    enemies = (each for each in play.state.standing() if each.side != unit.side)
    return all(play.game.holds(formula, attacker.scope(play, each)) for each in enemies)


def _is_plain(play: Play, action: Action, way: Way) -> bool:
    """Other damage for the same attack, or damage that comes later, hangs on words."""
    is_save = way.rolls and play.setup.attack_of(action, way).by_target
    return not way.follows and bool(way is action.ways[0] or way.makes or is_save)


def _each_way(rested: Play, unit: Combatant, index: int, option: Option) -> Iterator[Option]:
    if option.usage.when == "hit":
        yield option
        return
    play, action, found = staged(rested, unit, option), rested.actions(unit)[index], {}
    for choice in choices.to_use(play, play.state.anyone(unit.id), index):
        way = action.ways[int(choice.get("way", 0))] if action.ways else Way()
        if not action.ways or _is_plain(play, action, way):
            own = {key: each for key, each in choice.items() if key not in ("unit", "targets")}
            own |= option.usage.fields
            found[repr(own)] = own, "targets" in choice or bool(option.usage.grants), way.makes
    for own, is_aimed, makes in found.values():
        yield replace(option, action=own, is_aimed=is_aimed, makes=makes)
