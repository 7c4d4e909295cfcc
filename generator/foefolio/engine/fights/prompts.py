"""Prompts such as morale: when they come up, and what a rule's effect does."""

from collections.abc import Sequence
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fights import conditions, counters, events
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import Scope, scope_of
from foefolio.engine.fights.setup import DEFEATED, Effect, PromptRule
from foefolio.engine.fights.sheets import Action
from foefolio.engine.fights.state import MAX_PROMPTS, Combatant, Condition, Prompt, ids, numbered

_LOSSES = _FIRST_LOSS, _HALF_LOST, _EACH_LOSS = "first loss", "half lost", "each loss"


def add(play: Play, prompt: Prompt) -> None:
    state = play.state
    if len(state.prompts) >= MAX_PROMPTS:
        raise EngineError(f"A fight holds {MAX_PROMPTS} prompts at most. Answer or skip some first.")
    state.prompts_made += 1
    state.prompts += (replace(prompt, id=f"p{state.prompts_made}"),)


def swap(play: Play, old: Prompt, *new: Prompt) -> None:
    """With nothing new, the prompt is gone."""
    play.state.prompts = tuple(
        kept for each in play.state.prompts for kept in (new if each.id == old.id else [each])
    )


def concerns(play: Play, rule: PromptRule, unit: Combatant, action: Action | None = None) -> bool:
    if unit.out or rule.who not in ((unit.side, "everyone") if unit.id else ("gm",)):
        return False
    kind: Scope = {"action": action.kind if action else None}
    return not rule.when or play.game.holds(rule.when, kind | scope_of(play, unit, action))


def raise_at(
    play: Play, moments: Sequence[str], units: Sequence[Combatant], action: Action | None = None
) -> None:
    """Raises each prompt that is for one of these moments, once, for those of `units` whom it concerns."""
    state = play.state
    for key, rule in play.setup.prompts.items():
        if not (reasons := [moment for moment in moments if moment in rule.at]):
            continue
        if rule.is_duration:
            _raise_for_conditions(play, key, units)
            continue
        is_loss = reasons[0] in _LOSSES
        waiting = {unit for prompt in state.prompts if prompt.rule == key for unit in prompt.units}
        concerned = [
            unit
            for unit in ([state.gm] if rule.who == "gm" else units)
            if (is_loss or action or unit.id not in waiting) and concerns(play, rule, unit, action)
            if not rule.once or state.is_first_time(f"prompt {key}", unit.id)
        ]
        if concerned:
            text = " and ".join(reasons).capitalize() if is_loss else ""
            raise_prompt(play, Prompt(ids(concerned), rule=key, text=text))


def _raise_for_conditions(play: Play, key: str, units: Sequence[Combatant]) -> None:
    for unit, held in [(one, each) for one in units for each in one.conditions if each.duration == key]:
        same = (each for each in play.state.prompts if (each.units, each.condition) == ((unit.id,), held))
        if earlier := next(same, None):
            swap(play, earlier, replace(earlier, missed=earlier.missed + 1))
        elif concerns(play, play.setup.prompts[key], unit):
            raise_prompt(play, Prompt((unit.id,), rule=key, condition=held))


def raise_prompt(play: Play, prompt: Prompt) -> None:
    """What has no roll happens at once, unless it asks, and waits only if it has something to say."""
    rule = play.setup.prompts[prompt.rule]
    if rule.roll or rule.asks or rule.effect.say:
        add(play, prompt)
        play.emit(events.Prompted(name_of(play, prompt), tuple(filter(None, prompt.units))))
    for unit in () if rule.roll or rule.asks else prompt.units:
        apply(play, replace(rule.effect, say=""), play.state.holder(unit), prompt)


def offer_recharges(play: Play, unit: Combatant) -> None:
    waiting = [prompt.action for prompt in play.state.prompts if unit.id in prompt.units]
    for index, action in enumerate(play.actions(unit) if unit.used else ()):
        if unit.used.get(str(index)) and action.recharge in play.setup.prompts and index not in waiting:
            raise_prompt(play, Prompt((unit.id,), rule=action.recharge, action=index))


def finish_step(play: Play) -> None:
    """Ends every step: losses raise their prompts, and those that no longer concern anyone go."""
    state = play.state
    if any(isinstance(event, events.Fell) and event.unit in ids(state.foes) for event in play.events):
        is_half = 2 * sum(foe.out for foe in state.foes) >= len(state.foes)
        reached = [_FIRST_LOSS, _HALF_LOST] if is_half else [_FIRST_LOSS]
        raise_at(play, [*filter(state.is_first_time, reached), _EACH_LOSS], state.everyone())
    for prompt in state.prompts:
        units = [unit for unit in map(state.holder, prompt.units) if not unit.out]
        units = [unit for unit in units if prompt.condition in (None, *unit.conditions)]
        is_known = not prompt.rule or prompt.rule in play.setup.prompts
        if not (units and is_known) or len(units) < len(prompt.units):
            swap(play, prompt, *[replace(prompt, units=ids(units))] * bool(units and is_known))


def rule_of(play: Play, prompt: Prompt) -> PromptRule:
    """A saved fight may hold a prompt that its game has since dropped."""
    return play.setup.prompts.get(prompt.rule) or PromptRule(prompt.rule)


def name_of(play: Play, prompt: Prompt) -> str:
    rule, action = rule_of(play, prompt), action_of(play, prompt)
    if prompt.condition:
        name = play.game.rolls[rule.roll].label if rule.roll else rule.name
        return f"{name} against {prompt.condition.name}"
    return f"{rule.name} of {action.name}" if action else prompt.title or rule.name


def action_of(play: Play, prompt: Prompt) -> Action | None:
    if prompt.action is None or not prompt.units:
        return None
    return numbered(play.actions(play.state.anyone(prompt.units[0])), prompt.action, "action")


def apply(play: Play, effect: Effect, unit: Combatant, prompt: Prompt) -> None:
    action = action_of(play, prompt)
    for sign, changes in ((1, effect.gain), (-1, effect.lose)):
        for counter, formula in changes.items():
            by, steps = play.game.rolled(formula, scope_of(play, unit, action), play.roller)
            by = sign * max(by or 0, 0)
            if counter in counters.holder_of(play, unit, counter).now:
                counters.change(play, unit, counter, by, steps)
            elif by and unit.is_hero:
                change = f"{'loses' if by < 0 else 'gains'} {abs(by)} {play.setup.label_of(counter)}"
                play.announce(events.Noted(text=f"{unit.name} {change}", working=steps))
    if effect.say:
        play.emit(events.Noted(text=effect.say))
    if not unit.id:
        return
    if effect.refill and action and unit.used.pop(str(prompt.action), 0):
        play.emit(events.Refilled(unit.id, action.name))
    if effect.ends and prompt.condition:
        conditions.end(play, unit, [prompt.condition], "roll" if rule_of(play, prompt).roll else "time")
    if effect.condition:
        conditions.begin(play, unit, Condition(effect.condition))
    if effect.loses_turn:
        unit.turns_taken = unit.turns
        play.announce(events.TurnLost(unit.id))
    if effect.out:
        counters.fall(play, unit, events.Fell(unit.id, reason="" if effect.out == DEFEATED else effect.out))
    elif effect.flees and not unit.out:
        counters.leave(play, unit, "Fled", flees=True)
