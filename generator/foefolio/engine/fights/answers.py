"""Answering a prompt: rolling it, giving its outcome, or saying yes or no."""

from collections.abc import Sequence
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import FLAG, SIGNED, Optional, text
from foefolio.engine.fights import counters, damage, events, prompts
from foefolio.engine.fights.actions import WORD, Actions
from foefolio.engine.fights.outcomes import attacker_of, resume
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.records import keyed
from foefolio.engine.fights.rolls import Rolling
from foefolio.engine.fights.setup import NO_EFFECT, Overturn, PromptRule
from foefolio.engine.fights.state import Combatant, Prompt
from foefolio.engine.text import number

ACTIONS = Actions()


def known_inputs(play: Play, prompt: Prompt, unit: Combatant) -> dict[str, object]:
    """Before conditions change them. One that the tracker lacks is None."""
    if not prompt.underway:
        return play.game.inputs(prompts.rule_of(play, prompt).inputs, prompts.scope_for(play, prompt, unit))
    attacker = attacker_of(play, prompt.underway)
    return play.game.inputs(attacker.attack(play).inputs, attacker.scope(play, unit))


def shared_numbers(play: Play, prompt: Prompt, units: Sequence[str]) -> str:
    """`Bonus 2, DC 13`: what its roll is told that is the same for them all."""
    inputs = play.game.rolls[prompts.rule_of(play, prompt).roll].inputs
    every = [known_inputs(play, prompt, play.state.holder(unit)) for unit in units]
    return ", ".join(
        f"{inputs[name].label} {number(each)}"
        for name, each in (every or [{}])[0].items()
        if type(each) is int and all(own[name] == each for own in every)
    )


def numbers_for_players(play: Play, prompt: Prompt, units: Sequence[str]) -> str:
    """Only those of the heroes' own rolls. An action's save has them in its name."""
    is_theirs = all(play.state.holder(unit).is_hero for unit in units)
    is_rolled = prompts.rule_of(play, prompt).roll and not prompt.underway
    return shared_numbers(play, prompt, units) if is_theirs and is_rolled else ""


def inputs_for(
    play: Play, prompt: Prompt, unit: str, value: int | None = None
) -> tuple[dict[str, object] | None, list[str]]:
    """What its roll is told, or None if the tracker lacks a number, and how conditions changed it."""
    roll, holder = play.game.rolls[prompts.rule_of(play, prompt).roll], play.state.holder(unit)
    given = known_inputs(play, prompt, holder)
    if value is not None and roll.main_input:
        given[roll.main_input] = value
    changed, reasons = _rolling(play, prompt, holder).changed(given)
    return None if None in given.values() else changed, reasons


def _rolling(play: Play, prompt: Prompt, unit: Combatant) -> Rolling:
    attacker = attacker_of(play, prompt.underway) if prompt.underway else None
    facts = attacker.facts(play) if attacker else prompt.values
    return Rolling(play, prompts.rule_of(play, prompt).roll, unit, attacker.unit if attacker else None, facts)


def settle_at_once(play: Play, earlier: int) -> None:
    """Of the rolls that this step has called for, takes those that need no dice, and the foes' saves.

    `earlier` is how many prompts had been made before it.
    """
    while earlier < play.state.prompts_made:
        new, earlier = (
            {f"p{each + 1}" for each in range(earlier, play.state.prompts_made)},
            play.state.prompts_made,
        )
        for prompt in (each for each in play.state.prompts if each.id in new and not each.rolled):
            for unit in map(play.state.holder, prompt.units if prompts.rule_of(play, prompt).roll else ()):
                outcome, reasons = _rolling(play, prompt, unit).outcome("")
                if outcome:
                    _conclude(play, _find(play, prompt.id), [unit.id], outcome, steps=reasons)
                elif prompt.roll and not unit.is_hero:
                    _roll(play, prompt, [unit.id])


@ACTIONS.add(prompt=text, value=Optional(SIGNED))
def roll_prompt(play: Play, prompt: str, value: int | None) -> None:
    """Rolls for all whose numbers are known. The others keep the prompt."""
    asked = _find(play, prompt)
    if asked.rolled or not prompts.rule_of(play, asked).roll:
        raise EngineError("This prompt has nothing to roll. Answer it instead.")
    if not _roll(play, asked, asked.units, value):
        raise EngineError("The tracker lacks the numbers for this roll. Give its outcome instead.")


def _roll(play: Play, prompt: Prompt, units: Sequence[str], value: int | None = None) -> bool:
    """Gives whether anyone could roll."""
    rule, sharing = prompts.rule_of(play, prompt), dict[str, tuple[dict[str, object], list[str], list[str]]]()
    for unit in units:
        given, reasons = inputs_for(play, prompt, unit, value)
        if given is not None:
            sharing.setdefault(repr(given) if rule.together else unit, (given, reasons, []))[2].append(unit)
    for given, reasons, alike in sharing.values():
        play.roller.roll_the_rest()
        result = play.game.rolls[rule.roll].roll(play.roller, given, play.explains)
        outcome, forced = _rolling(play, prompt, play.state.holder(alike[0])).outcome(result.outcome)
        _conclude(
            play, _find(play, prompt.id), alike, outcome, result.total, (*reasons, *result.steps, *forced)
        )
    return bool(sharing)


def overturn_for(play: Play, prompt: Prompt, unit: Combatant, outcome: str) -> Overturn | None:
    """The first that it could pay for."""
    roll = prompts.rule_of(play, prompt).roll
    able = (each for each in play.setup.overturns if (each.roll, each.outcome) == (roll, outcome))
    return next(
        (each for each in able if counters.holder_of(play, unit, each.spend).now.get(each.spend)), None
    )


@ACTIONS.add(prompt=text, yes=FLAG)
def overturn(play: Play, prompt: str, yes: bool) -> None:
    """Pays for a better outcome than the one that was rolled, or lets that stand."""
    asked = _find(play, prompt)
    unit = play.state.holder(asked.units[0] if asked.units else "")
    rule = overturn_for(play, asked, unit, asked.rolled) if yes else None
    if not asked.rolled or (yes and not rule):
        raise EngineError("That outcome cannot be changed.")
    if rule:
        play.announce(events.Noted(text=f"{unit.name} spends 1 {play.setup.label_of(rule.spend)}"))
        counters.change(play, unit, rule.spend, -1)
    _conclude(play, asked, [unit.id], rule.becomes if rule else asked.rolled)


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
    if asked.is_question:
        unit = play.state.anyone(asked.units[0] if asked.units else "")
        said = f"{unit.name}: {name}. {asked.text} {'Yes' if yes else 'No'}"
        play.emit(events.Noted(text=said, is_heading=True))
        damage.befall(play, unit, asked.yes if yes else asked.no)
        if yes and asked.underway:
            resume(play, asked.underway, unit.id)
    elif yes and rule.asks:
        _take_effect(play, asked)
    else:
        play.emit(events.Noted(text=f"{name} is put away", is_heading=True))


@ACTIONS.add(rule=text, unit=WORD)
def bring_up(play: Play, rule: str, unit: str) -> None:
    """Raises a prompt that is for any time. One that has no roll happens at once."""
    found, holder = play.setup.prompts.get(rule), play.state.holder(unit)
    if not (found and is_at_will(play, found) and prompts.concerns(play, found, holder)):
        raise EngineError(f"That is not open to {holder.name} now.")
    if found.roll:
        prompts.raise_prompt(play, Prompt((unit,), rule=rule))
    else:
        _take_effect(play, Prompt((unit,), rule=rule))


def is_at_will(play: Play, rule: PromptRule) -> bool:
    """There is no rest while a foe is in the fight."""
    is_calm = play.state.ended or all(foe.out for foe in play.state.foes)
    return "any time" in rule.at or (prompts.REST in rule.at and bool(is_calm))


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
    rule, holders = prompts.rule_of(play, prompt), [*map(play.state.holder, units)]
    open_to = [each for each in holders if not prompt.rolled and overturn_for(play, prompt, each, outcome)]
    # What has come back is the GM's to reveal.
    is_public = bool(any(units) and outcome) and prompt.action is None and not open_to
    if play.explains:
        name, ids = prompts.name_of(play, prompt), tuple(filter(None, units))
        aside = numbers_for_players(play, prompt, units)
        play.emit(events.Tested(name, ids, outcome, total, aside=aside, working=(*steps,), public=is_public))
    left = tuple(unit for unit in prompt.units if unit not in units)
    again = replace(prompt, missed=prompt.missed - 1) if prompt.missed else replace(prompt, units=left)
    prompts.swap(play, prompt, *[again] * bool(again.units))
    for unit in holders:
        if unit in open_to:
            prompts.add(play, replace(prompt, units=(unit.id,), rolled=outcome, missed=0))
        elif prompt.underway:
            resume(play, prompt.underway, unit.id, outcome)
        else:
            prompts.apply(play, rule.outcomes.get(outcome, NO_EFFECT), unit, prompt)
