"""Answering a prompt: rolling it, giving its outcome, or saying yes or no."""

from collections.abc import Sequence
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import FLAG, SIGNED, Optional, text
from foefolio.engine.fights import damage, events, prompts
from foefolio.engine.fights.actions import WORD, Actions
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.records import keyed
from foefolio.engine.fights.scopes import scope_of
from foefolio.engine.fights.setup import Effect
from foefolio.engine.fights.state import Prompt

ACTIONS = Actions()


def inputs_for(play: Play, prompt: Prompt, unit: str, value: int | None = None) -> dict[str, object] | None:
    """What its roll is told, or None if the tracker lacks one of the numbers."""
    rule = prompts.rule_of(play, prompt)
    roll = play.game.rolls[rule.roll]
    given = play.game.inputs(
        rule.inputs, scope_of(play, play.state.holder(unit), prompts.action_of(play, prompt))
    )
    if value is not None and roll.main_input:
        given[roll.main_input] = value
    return None if None in given.values() else given


@ACTIONS.add(prompt=text, value=Optional(SIGNED))
def roll_prompt(play: Play, prompt: str, value: int | None) -> None:
    """Rolls for all whose numbers are known. The others keep the prompt."""
    asked = _find(play, prompt)
    rule, sharing = prompts.rule_of(play, asked), dict[str, tuple[dict[str, object], list[str]]]()
    for unit in asked.units if rule.roll else ():
        if (given := inputs_for(play, asked, unit, value)) is not None:
            sharing.setdefault(repr(given) if rule.together else unit, (given, []))[1].append(unit)
    if not sharing:
        raise EngineError("The tracker lacks the numbers for this roll. Give its outcome instead.")
    for given, units in sharing.values():
        play.roller.roll_the_rest()
        result = play.game.rolls[rule.roll].roll(play.roller, given)
        _conclude(play, _find(play, prompt), units, result.outcome, result.total, result.steps)


@ACTIONS.add(prompt=text, outcome=WORD, outcomes=Optional(keyed(text), {}))
def give_outcome(play: Play, prompt: str, outcome: str, outcomes: dict[str, str]) -> None:
    """`outcome` is for all whom it concerns, and `outcomes` for each."""
    asked = _find(play, prompt)
    rule = prompts.rule_of(play, asked)
    given = {unit: each for unit, each in (dict.fromkeys(asked.units, outcome) | outcomes).items() if each}
    known = [name for name, _ in play.game.rolls[rule.roll].outcomes] if rule.roll else []
    if not given or given.keys() - set(asked.units) or set(given.values()) - set(known):
        raise EngineError("Choose one of the roll's outcomes for someone whom it concerns.")
    for each in dict.fromkeys(given.values()):
        _conclude(play, _find(play, prompt), [unit for unit in given if given[unit] == each], each)


@ACTIONS.add(prompt=text, yes=FLAG)
def answer(play: Play, prompt: str, yes: bool) -> None:
    """Answers a question, lets an effect that asks happen, or puts any other prompt away."""
    asked = _find(play, prompt)
    rule, name = prompts.rule_of(play, asked), prompts.name_of(play, asked)
    prompts.swap(play, asked)
    if not asked.rule:
        unit = play.state.anyone(asked.units[0] if asked.units else "")
        said = f"{unit.name}: {name}. {asked.text} {'Yes' if yes else 'No'}"
        play.emit(events.Noted(text=said, is_heading=True))
        damage.befall(play, unit, asked.yes if yes else asked.no)
    elif yes and rule.asks:
        _take_effect(play, asked)
    else:
        play.emit(events.Noted(text=f"{name} is put away", is_heading=True))


@ACTIONS.add(rule=text, unit=WORD)
def bring_up(play: Play, rule: str, unit: str) -> None:
    """Raises a prompt that is for any time. One that has no roll happens at once."""
    found, holder = play.setup.prompts.get(rule), play.state.holder(unit)
    if not (found and "any time" in found.at and prompts.concerns(play, found, holder)):
        raise EngineError(f"That is not open to {holder.name} now.")
    if found.roll:
        prompts.raise_prompt(play, Prompt((unit,), rule=rule))
    else:
        _take_effect(play, Prompt((unit,), rule=rule))


def _take_effect(play: Play, prompt: Prompt) -> None:
    rule = prompts.rule_of(play, prompt)
    for unit in map(play.state.holder, prompt.units):
        play.emit(events.Noted(text=f"{unit.name}: {rule.name}", is_heading=True, public=bool(unit.id)))
        prompts.apply(play, rule.effect, unit, prompt)


def _find(play: Play, prompt: str) -> Prompt:
    for each in play.state.prompts:
        if each.id == prompt:
            return each
    raise EngineError("That prompt has been answered.")


def _conclude(
    play: Play,
    prompt: Prompt,
    units: Sequence[str],
    outcome: str,
    total: int | None = None,
    steps: Sequence[str] = (),
) -> None:
    name, who = prompts.name_of(play, prompt), tuple(filter(None, units))
    # What has come back is the GM's to reveal.
    is_public = bool(who and outcome) and prompt.action is None
    play.emit(events.Tested(name, who, outcome, total, working=(*steps,), public=is_public))
    left = tuple(unit for unit in prompt.units if unit not in units)
    again = replace(prompt, missed=prompt.missed - 1) if prompt.missed else replace(prompt, units=left)
    prompts.swap(play, prompt, *[again] * bool(again.units))
    for unit in map(play.state.holder, units):
        prompts.apply(play, prompts.rule_of(play, prompt).outcomes.get(outcome, Effect()), unit, prompt)
