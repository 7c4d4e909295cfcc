"""A player's own sheet: the fight, with one hero in it and no foes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from zlib import crc32

from foefolio.engine.dice.expression import Amount
from foefolio.engine.fights import cards, counters, events, joining, order, rosters, steps, turns
from foefolio.engine.fights.choices.bookkeeping import aim_fields
from foefolio.engine.fights.forms import Control, Field, Pairs, Panel
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.rosters import Carried
from foefolio.engine.fights.scopes import scope_of
from foefolio.engine.fights.screen import screen_of
from foefolio.engine.fights.sheets import VERSION
from foefolio.engine.fights.state import Combatant, State
from foefolio.engine.formulas import written
from foefolio.engine.frozen import frozen

_MY_TURN, _NEXT_ROUND, _LEAVE = {"do": "my_turn"}, {"do": "next_round"}, {"do": "leave_fight"}
_FOR_A_GM = ("withdraw", "attack", "take_turn", "set_note")
_SECTIONS = {
    "add_condition": "Conditions",
    "end_condition": "Conditions",
    "toggle_situation": "Conditions",
    "count": "Counters",
    "set_counters": "Counters",
    "rejoin": "Counters",
    "bring_up": "Rest and recovery",
}


@frozen
class Saved:
    """A sheet between two steps."""

    state: State
    basis: str
    """It changes when the site changes the hero, or the game's counters."""


@frozen
class Figure:
    counter: str
    label: str
    now: int
    full: int | None = None


@frozen
class HeroScreen:
    id: str
    figures: list[Figure]
    """Health, and then the other counters that are large."""
    status: str
    tags: list[str]
    hit_fields: list[Field]
    aim: list[Field]
    hits: list[Control]
    turns: list[Control]
    prompts: list[Panel]
    sections: list[Panel]
    rules: Pairs
    """What its conditions do."""


def resume(play: Play, route: str, kept: Carried | None, saved: Saved | None) -> None:
    """Puts the hero into an empty fight. What is `kept` overrules the rest of what was `saved`."""
    old = next(iter(saved.state.heroes), None) if saved else None
    kept = kept or Carried()
    if not (saved and old):
        return _enter(play, route, kept)
    old.creature = route
    is_same = rosters.carried(play, old) == replace(kept, name=old.name, creature=route)
    if is_same and saved.basis == saved_as(play, route).basis:
        play.state = saved.state
        return None
    _enter(play, route, kept)
    before, state, hero = saved.state, play.state, play.state.heroes[0]
    for name in (name for name in old.now if name in hero.now and not play.setup.counters[name].is_kept):
        hero.now[name] = counters.within_limits(play, hero, name, old.now[name])
    hero.conditions += tuple(each for each in old.conditions if each.duration or each.rounds)
    hero.turns_taken, hero.situations = old.turns_taken, old.situations
    state.round, state.acting, state.prompts_made = before.round, before.acting, before.prompts_made
    # An action's place on the sheet may have changed.
    state.prompts = tuple(p for p in before.prompts if is_same and p.action is None and not p.underway)
    return None


def _enter(play: Play, route: str, kept: Carried) -> None:
    party = {name: each.default for name, each in play.setup.weighing.party.items()}
    play.state = State(version=VERSION, party=party)
    hero = joining.enter_hero(play, creature=route)
    rosters.bring(play, hero, kept)
    turns.count_turns(play, hero)
    play.events.clear()


def saved_as(play: Play, route: str) -> Saved:
    return Saved(play.state, f"{crc32(repr((play.cast[route], play.setup.counters)).encode()):x}")


def step(play: Play, action: object) -> Play:
    """What is the GM's, such as a shared counter, is left to the GM."""
    hero = play.state.heroes[0]
    if action == _LEAVE:
        _enter(play, hero.creature, rosters.carried(play, hero))
        play.announce(events.Noted(text="The fight is over", is_heading=True))
        return play
    if action == _NEXT_ROUND and not play.state.round:
        # What was spent before the fight is back as it begins.
        for name in (name for name, each in play.setup.counters.items() if each.refill):
            counters.restore(play, hero, name)
    earlier = []
    if isinstance(action, Mapping) and action.get("do") == _MY_TURN["do"]:
        # A new round begins first, if the hero has no turn left in this one.
        if not (play.state.round and order.turns_left(play, hero)):
            play = step(play, _NEXT_ROUND)
            earlier = play.events
        play.state.last = play.state.closer = ""
        action = {**action, "do": "take_turn", "actor": hero.id}
    play = steps.step(play, action)
    state, happened = play.state, [*earlier, *play.events]
    state.gm.now, state.gm.full = {}, {}
    state.prompts = tuple(each for each in state.prompts if any(each.units))
    play.events[:] = [e for e in happened if not (isinstance(e, events.CounterChanged) and not e.unit)]
    return play


def screen(play: Play) -> HeroScreen:
    whole, hero, setup = screen_of(play), play.state.heroes[0], play.setup
    card = whole.panels[0].cards[0]
    shown = [
        *sorted(
            (n for n in setup.health if n in hero.full or hero.now.get(n)), key=lambda n: n not in hero.full
        ),
        *(name for name, each in setup.counters.items() if each.show == "large" and name in hero.now),
    ]
    sections: dict[str, list[Control]] = {title: [] for title in ("Actions", *_SECTIONS.values())}
    for control in (each for each in card.controls if each.action["do"] not in _FOR_A_GM):
        sections[_SECTIONS.get(control.action["do"], "Actions")].append(_with_no_foes(play, hero, control))
    others = cards.shown_counters(play, hero).items()
    further = (f"{label} {cards.counter_text(hero, name)}" for name, label in others if name not in shown)
    values = ((label, play.game.value(each, scope_of(play, hero))) for label, each in setup.shown.items())
    return HeroScreen(
        hero.id,
        [Figure(n, setup.label_of(n), hero.now[n], hero.full.get(n)) for n in dict.fromkeys(shown)],
        hero.fate or (f"Round {play.state.round}" if play.state.round else ""),
        [*card.conditions, *further, *(f"{label} {written(value)}" for label, value in values if value)],
        [each for each in whole.hit_fields if each not in play.extension.hit_fields(play)],
        aim_fields(play, hero),
        [*whole.hits] if counters.has_health(play, hero) else [],
        [*_turn_controls(play, hero)],
        [each for each in whole.prompts if each.id != "opening"],
        [Panel(title, title, controls=own) for title, own in sections.items() if own],
        [fact for fact in card.facts if fact[0].lower() in setup.conditions],
    )


def _turn_controls(play: Play, hero: Combatant) -> Iterator[Control]:
    if play.state.acting:
        yield Control("End my turn", {"do": "end_turn"}, primary=True)
    elif order.turns_of(play, hero):
        yield Control("Start my turn", _MY_TURN, primary=True)
    yield Control("New round" if play.state.round else "Start a fight", _NEXT_ROUND, minor=True)
    if play.state.round:
        yield Control("End the fight", _LEAVE, minor=True)


def _with_no_foes(play: Play, hero: Combatant, control: Control) -> Control:
    """A save that any creature may call for is one that the hero is asked to make."""
    action: Mapping[str, object] = control.action
    fields = [each for each in control.fields if each.type != "targets" and each.name != "source"]
    index, actions = action.get("action"), play.actions(hero)
    is_common = isinstance(index, int) and index >= len(play.sheet(hero).actions)
    if isinstance(index, int) and is_common and play.setup.attack_of(actions[index]).by_target:
        text = [("", "For a save that you are asked to make.")]
        return replace(control, action={**action, "targets": [{"id": hero.id}]}, fields=fields, text=text)
    if action["do"] == "bring_up":
        effect = play.setup.prompts[control.action["rule"]].effect
        amounts = (
            play.game.amount(f, scope_of(play, hero)) for f in (*effect.gain.values(), *effect.lose.values())
        )
        fields = fields if any(isinstance(each, Amount) for each in amounts) else []
    return replace(control, fields=fields)
