"""What a fight keeps or leaves out to be quick changes no result."""

from dataclasses import fields
from fractions import Fraction
from random import Random

import pytest

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import choices, game, steps, using
from foefolio.engine.fights.play import Extension
from foefolio.engine.fights.scopes import conditions_of
from foefolio.engine.fights.setup import Setup
from foefolio.engine.fights.state import Combatant, Condition, Group, State
from foefolio.engine.forecast.profiles import Profiles
from foefolio.engine.requests.game import DeclaredGame
from foefolio.game_file.registry import Games
from foefolio.systems.draw_steel.rules import conditions

PARTIES = {
    "brazier-chamber": "the-late-watch",
    "the-drowned-mill": "the-toll-dodgers",
    "the-last-hedge": "the-gleaners",
    "the-casting-pit": "the-night-shift",
}


def started(shelf, encounter):
    sheet, heroes = shelf.sheet(encounter), shelf.sheet(PARTIES[encounter])["cast"]
    plan = sheet["plan"] | {"heroes": [each["route"] for each in heroes]}
    tracker = DeclaredGame(Games()[sheet["system"]].declared)._tracker
    return tracker.play(sheet["cast"] + heroes, None, plan, None, roller=Roller(seed=0))


def any_action(play, random):
    if play.state.prompts:
        return random.choice(choices.to_answer(play, play.state.prompts[0]))
    unit = random.choice(play.state.standing())
    own = using.own_actions(play, unit) if random.random() < 0.7 else ()
    return random.choice((own and choices.to_use(play, unit, random.choice(own))) or choices.to_go_on(play))


@pytest.mark.parametrize("encounter", PARTIES)
def test_a_step_in_place_that_explains_nothing_reaches_the_same_state(shelf, encounter):
    random, told = Random(encounter), started(shelf, encounter)
    quiet, worked = told.copy(), [0, 0]
    quiet.explains = False
    for seed in range(70):
        action = any_action(told, random)
        told.scopes.clear()
        told = steps.step(told, {**action, "seed": seed})
        steps.advance(quiet, steps.prepared(quiet.extension, action), Roller(seed=seed))
        assert (quiet.state, quiet.roller.faces) == (told.state, told.roller.faces), action
        for at, play in enumerate((quiet, told)):
            worked[at] += sum(len(event.working) for event in play.events)
    assert worked[0] < worked[1] / 2


def test_conditions_follow_each_change_to_a_creature_and_not_to_its_copy(shelf):
    play = started(shelf, "brazier-chamber")
    hero = play.state.heroes[0]
    assert conditions_of(play, hero) == []
    before = play.copy()
    hero.now["stamina"] = 5
    assert conditions_of(play, hero) == ["winded"]
    hero.full["stamina"] = 6
    assert conditions_of(play, hero) == []
    hero.conditions = (Condition("dying"),)
    assert conditions_of(play, hero) == ["dying", "bleeding"]
    assert conditions_of(before, before.state.heroes[0]) == []


def test_a_formula_tells_apart_values_that_python_takes_for_equal():
    rules = game.Game(Setup(), {}, {})
    values = (1, True, Fraction(1, 2), Fraction(1, 4), None)
    texts = [rules.value('"{own.x}"', {"own": {"x": each}}) for each in values]
    assert texts == ["1", "yes", "1/2", "1/4", "nothing"]
    assert rules.value("given(x)", {"x": None}) is False
    with pytest.raises(EngineError, match="`x` is not known"):
        rules.value("given(x)", {})


def test_the_values_that_are_kept_do_not_grow_with_the_questions(monkeypatch):
    monkeypatch.setattr(game, "MAX_KEPT", 10)
    rules = game.Game(Setup(), {}, {})
    assert [rules.value("x + 1", {"x": x}) for x in range(25)] == [*range(1, 26)]
    assert len(rules._values) == 5


def test_only_the_conditions_that_are_listed_for_it_change_a_power_roll():
    def changes(held):
        roll = conditions.Circumstances(held, held, ("melee", "strike"), fears_target=True)
        return bool(conditions.roll_modifiers(roll).steps)

    known = [*Games()["draw-steel"].declared["fight"]["conditions"]]
    assert {name for name in known if changes([name])} == conditions.OF_ROLLS


@pytest.mark.parametrize("model", [Combatant, Group, State])
def test_a_copy_has_every_field_and_shares_none_that_can_change(model):
    values = {each.name: object() for each in fields(model)}
    values |= {each.name: {"a": 1} for each in fields(model) if each.default_factory is dict}
    if model is State:
        units = [Combatant(id=each, name=each) for each in "hfg"]
        values |= {
            "heroes": units[:1],
            "foes": units[1:2],
            "gm": units[2],
            "groups": [Group(id="g", name="G")],
        }
    copy = model(**values).copy()
    copied = {name: getattr(copy, name) for name in values}
    assert copied == values
    assert [name for name, each in values.items() if copied[name] is each and type(each) is not object] == []


def test_whoever_has_been_found_is_forgotten_by_a_copy_and_when_they_leave():
    state = State(heroes=[first := Combatant(id="h1", name="Ada")])
    assert state.anyone("h1") is first
    assert (copy := state.copy()).anyone("h1") is copy.heroes[0] is not first
    state.set_sides([second := Combatant(id="h1", name="Bo")], [])
    assert state.anyone("h1") is second


def test_trials_of_one_outcome_are_shared_and_teach_the_same(shelf, monkeypatch):
    def learned():
        copies, copy = [], State.copy
        with monkeypatch.context() as patch:
            patch.setattr(State, "copy", lambda state: copies.append(0) or copy(state))
            options = [each for profile in Profiles(play, 2).all for each in profile.options]
        effects = [{at: (sorted(e.harm), e.conditions) for at, e in each.effects.items()} for each in options]
        return effects, len(copies)

    play = started(shelf, "brazier-chamber")
    shared, few = learned()
    monkeypatch.setattr(type(play.extension), "outcome_of", Extension.outcome_of)
    whole, many = learned()
    assert shared == whole and any(whole)
    assert few < many / 2
