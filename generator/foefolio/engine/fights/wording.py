"""Puts events into words, for the GM's log and for the players. It reads the state that the step left."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from foefolio.engine.fights import conditions, events, order, prompts
from foefolio.engine.fights.damage import in_words
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import HEROES, OUTCOMES, Actor, Condition, Group, Part, Prompt
from foefolio.engine.frozen import frozen
from foefolio.engine.text import counted, listed, number

_HEADINGS = (
    events.RoundStarted,
    events.TurnStarted,
    events.OpeningRolled,
    events.FirstChosen,
    events.InitiativeSet,
    events.Used,
    events.Hit,
    events.Healed,
    events.Tested,
    events.Joined,
    events.FightEnded,
)
_ABOUT_ONE = (events.HealthChanged, events.CounterChanged, events.DamageChanged, events.EffectBegan)
_IMPLIED = (events.TurnEnded, events.HealthChanged, events.CounterChanged)
"""The GM can tell these from the rest of the step, or from their own working."""


@frozen
class Entry:
    """One step, as the log has it."""

    title: str
    steps: Sequence[str]
    """For the GM."""
    told: Sequence[str]
    """For the players. These never hold a foe's hidden numbers."""
    total: int | None
    """The result of its first roll."""


def entry_of(play: Play) -> Entry:
    """Its title is that of its first heading or, without one, its first line."""
    lines = [(event, line_of(play, event)) for event in play.events]
    headings = (
        e for e, _ in lines if isinstance(e, _HEADINGS) or (isinstance(e, events.Noted) and e.is_heading)
    )
    head = next(headings, None) or next((event for event, line in lines if line), None)
    steps: list[str] = []
    for event, line in lines:
        said = [line] * bool(line and event is not head and not isinstance(event, _IMPLIED))
        working = [*_working_of(play, event)]
        # Of several who roll, each is named above their dice, as the first is by the title.
        steps += said + working if isinstance(event, events.Tested) else working + said
    told = [each for event, line in lines if line and event.public and (each := _as_told(play, event, line))]
    title = next((line for event, line in lines if event is head), "")
    return Entry(title, steps, told, next((t for t in map(_total_of, play.events) if t is not None), None))


def _as_told(play: Play, event: events.Event, line: str) -> str:
    """Where a hero takes more or less than was typed, the players hear only what is taken."""
    if isinstance(event, events.Hit):
        dealt = {each.unit for each in play.events if isinstance(each, events.DamageDealt)}
        rest = tuple(
            each for each in event.targets if not (each in dealt and play.state.anyone(each).is_hero)
        )
        return line_of(play, replace(event, targets=rest)) if rest else ""
    return line + (event.aside and f" ({event.aside})")


def line_of(play: Play, event: events.Event) -> str:
    state, name = play.state, play.state.name_of
    match event:
        case events.Noted(text=text):
            return text
        case events.OpeningRolled(_, picker):
            return who_picks(picker)
        case events.FirstChosen(side):
            return f"The {side} go first"
        case events.SideSurprised(side):
            return f"The {side} are surprised"
        case events.InitiativeSet():
            return f"Order: {order_in_words(play, with_numbers=False)}"
        case events.RoundStarted(round):
            return f"Round {round} begins"
        case events.TurnStarted(actor, extra):
            return (
                f"{called(play, order.actor_called(play, actor))} takes {'an extra' if extra else 'a'} turn"
            )
        case events.TurnEnded(actor):
            return f"{name(actor)}'s turn ends"
        case events.TurnLost(unit):
            return f"{name(unit)} does not act in this round"
        case events.HeroJoined(hero):
            return f"{name(hero)} joins the heroes"
        case events.HeroEdited(hero, former):
            return f"{former}'s scores are set" if former == name(hero) else f"{former} is now {name(hero)}"
        case events.Joined(creature, count):
            return f"Joining the fight: {play.cast[creature].name} × {count}"
        case events.Withdrew(unit, flees):
            return f"{name(unit)} {'flees' if flees else 'leaves the fight'}"
        case events.Returned(unit):
            return f"{name(unit)} is back in the fight"
        case events.Used(unit, ability, targets, words):
            usual = f"uses {ability}" + (f" on {names(play, targets)}" if targets else "")
            line = f"{name(unit)} {words or usual}"
            return f"{line}: {_result_of(roll).lower()}" if (roll := _only_roll(play)) else line
        case events.Rolled(target=target) if not _only_roll(play):
            return (target and f"Against {name(target)}: ") + _result_of(event)
        case events.Hit(targets, amount, type, manner):
            return f"{in_words([Part(amount, f'{type} {manner}'.strip())])} to {names(play, targets)}"
        case events.DamageRolled(amount, type, target):
            return in_words([Part(amount, type)]) + (target and f" to {name(target)}, if it hits")
        case events.DamageDealt(unit, amount, type):
            return f"{name(unit)} takes {in_words([Part(amount, type)])}"
        case events.Healed(targets, _, counter):
            return f"Healing for {names(play, targets)}" + (counter and f" ({play.setup.label_of(counter)})")
        case events.HealthChanged(unit, _, after):
            return f"{name(unit)}: {play.setup.label_of(play.setup.main_health)} is now {number(after)}"
        case events.CounterChanged(counter, _, after, unit):
            return (unit and f"{name(unit)}: ") + f"{play.setup.label_of(counter)} is now {number(after)}"
        case events.Fell(unit, fate, reason):
            fate = fate or ("down" if state.anyone(unit).is_hero else "defeated")
            return f"{name(unit)} is {fate}" + (reason and f": {reason}")
        case events.EffectBegan(unit, effect, duration, source, rounds, member):
            return (
                f"{name(unit)}: {condition_label(play, Condition(effect, duration, source, rounds, member))}"
            )
        case events.EffectEnded(unit, effect, _, member):
            return f"{name(unit)}: {condition_label(play, Condition(effect, member=member))} ends"
        case events.SituationChanged(unit, situation, holds):
            return f"{name(unit)}: {'now' if holds else 'no longer'} {situation}"
        case events.Prompted(what, units):
            return what + (f" for {names(play, units)}" if units else "")
        case events.Tested(what, units, outcome, total):
            return (f"{names(play, units)}: " if units else "") + f"{what}, {outcome.lower() or total}"
        case events.Refilled(unit, action):
            return f"{name(unit)} can use {action} again"
        case events.Looted(unit, items):
            return f"{name(unit)} carried: {'; '.join(items) or 'nothing'}"
        case events.FightEnded(outcome):
            return OUTCOMES[outcome]
        case events.Awarded(what, amount, total):
            return f"{what}: each hero gains {amount:,}, and now has {total:,}"
    return ""


def _working_of(play: Play, event: events.Event) -> Sequence[str]:
    """Its first line says whom it is about."""
    if isinstance(event, events.TurnStarted) and event.out_of_order:
        return ["Someone else was due to act", *event.working]
    if isinstance(event, events.CountRolled):
        return about(play.cast[event.creature].name, event.working)
    if isinstance(event, _ABOUT_ONE) and event.unit:
        return about(play.state.name_of(event.unit), event.working)
    return event.working


def _total_of(event: events.Event) -> int | None:
    if isinstance(event, events.Rolled | events.Tested | events.OpeningRolled):
        return event.total
    return event.amount if isinstance(event, events.DamageRolled | events.DamageDealt) else None


def _only_roll(play: Play) -> events.Rolled | None:
    rolls = [each for each in play.events if isinstance(each, events.Rolled)]
    return rolls[0] if len(rolls) == 1 else None


def _result_of(roll: events.Rolled) -> str:
    return roll.outcome or f"A total of {number(roll.total)}"


def about(name: str, lines: Sequence[str]) -> tuple[str, ...]:
    return (f"{name}: {lines[0]}", *lines[1:]) if lines else ()


def names(play: Play, everyone: Iterable[str]) -> str:
    return listed(map(play.state.name_of, everyone))


def called(play: Play, actor: Actor) -> str:
    """A group's number means nothing to the players, so its first creature goes with it."""
    members = play.state.members(actor) if isinstance(actor, Group) and not actor.is_named else []
    return f"{actor.name} ({members[0].name})" if members else actor.name


def who_picks(picker: str) -> str:
    return "The players pick who starts" if picker == HEROES else "The GM picks who starts"


def condition_label(play: Play, condition: Condition) -> str:
    """`grabbed by Korva (save ends)`."""
    setup = play.setup
    member = f" on {play.extension.member_noun} {condition.member}" if condition.member else ""
    has_source = condition.source and conditions.rule_of(setup, condition.name).source
    source = f" by {play.state.name_of(condition.source)}" if has_source else ""
    lasts = [prompts.rule_of(play, Prompt((), rule=condition.duration)).name] * bool(condition.duration)
    lasts += [counted(condition.rounds, "round")] if condition.rounds else []
    return condition.name + member + source + (f" ({', '.join(lasts)})" if lasts else "")


def order_in_words(play: Play, with_numbers: bool = True) -> str:
    placed = (place for place in order.places(play) if place.initiative is not None)
    return ", ".join(place.name + (f" ({place.initiative})" if with_numbers else "") for place in placed)
