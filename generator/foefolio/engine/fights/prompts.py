"""Prompts such as morale: when they come up, and what a rule's effect does."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_TEXT
from foefolio.engine.fights import conditions, counters, events, order
from foefolio.engine.fights.game import thrown
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import Scope, scope_of, scope_with, storable
from foefolio.engine.fights.setup import DEFEATED, Effect, Initiative, PromptRule
from foefolio.engine.fights.sheets import Action
from foefolio.engine.fights.state import MAX_PROMPTS, Combatant, Condition, Prompt, Result, ids, numbered
from foefolio.engine.formulas import written

REST = "rest"
_CHANGES = (events.HealthChanged, events.CounterChanged, events.EffectBegan, events.EffectEnded)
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


def concerns(
    play: Play, rule: PromptRule, unit: Combatant, action: Action | None = None, values: Scope | None = None
) -> bool:
    return _is_for(rule, unit) and play.game.holds(rule.when, _moment_scope(play, unit, action, values))


def _is_for(rule: PromptRule, unit: Combatant) -> bool:
    """Only a hero with a sheet rests, and may do so while down."""
    is_able = bool(unit.creature) and unit.fate in ("", DEFEATED) if REST in rule.at else not unit.fate
    return is_able and (rule.who in ("everyone", unit.side) if unit.id else rule.who == "gm")


def _moment_scope(play: Play, unit: Combatant, action: Action | None, values: Scope | None) -> Scope:
    own = scope_with(play, unit, play.setup.prompts_ask, action)
    scope = {**play.setup.no_moment, "action": action.kind if action else None, **own}
    return scope | values if values else scope


def raise_at(
    play: Play,
    moments: Sequence[str],
    units: Sequence[Combatant],
    action: Action | None = None,
    values: Scope | None = None,
) -> None:
    """Raises each prompt that is for one of these moments, once, for those of `units` whom it concerns."""
    state = play.state
    # Each one's scope serves until a prompt comes up, which may change it.
    scopes: dict[str, Scope] = {}
    for key, rule, reasons in play.setup.prompts_at(tuple(moments)):
        if rule.is_duration:
            _raise_for_conditions(play, key, units, reasons[0])
            scopes.clear()
            continue
        is_loss, concerned = reasons[0] in _LOSSES, []
        earlier = () if is_loss or action or values else state.prompts
        waiting = earlier and [unit for each in earlier if each.rule == key for unit in each.units]
        for unit in [state.gm] if rule.who == "gm" and reasons != ("change",) else units:
            if unit.id in waiting or not _is_for(rule, unit):
                continue
            if unit.id not in scopes:
                scopes[unit.id] = _moment_scope(play, unit, action, values)
            holds = play.game.holds(rule.when, scopes[unit.id])
            if holds and (not rule.once or state.is_first_time(f"prompt {key}", unit.id)):
                concerned.append(unit)
        if concerned:
            text = " and ".join(reasons).capitalize() if is_loss else ""
            raise_prompt(play, Prompt(ids(concerned), rule=key, text=text, values=values or {}))
            scopes.clear()


def _raise_for_conditions(play: Play, key: str, units: Sequence[Combatant], moment: str) -> None:
    holders = play.state.everyone() if play.setup.prompts[key].of_source else units
    lasting = [(u, each) for u in holders if u.conditions for each in u.conditions if each.duration == key]
    for unit, held in lasting:
        if conditions.timekeeper(play, unit, held).id not in ids(units):
            continue
        if held.waits and moment == "turn end":
            unit.conditions = tuple(replace(c, waits=False) if c == held else c for c in unit.conditions)
            continue
        same = (each for each in play.state.prompts if (each.units, each.condition) == ((unit.id,), held))
        if earlier := next(same, None):
            swap(play, earlier, replace(earlier, missed=earlier.missed + 1))
        elif concerns(play, play.setup.prompts[key], unit):
            raise_prompt(play, Prompt((unit.id,), rule=key, condition=held, values=held.values))


def raise_prompt(play: Play, prompt: Prompt) -> None:
    """What has no roll happens at once, unless it asks, and waits only if it has something to say."""
    rule = play.setup.prompts[prompt.rule]
    if rule.roll or rule.asks or rule.effect.say:
        add(play, prompt)
        play.emit(events.Prompted(name_of(play, prompt), tuple(filter(None, prompt.units))))
    for unit in () if rule.roll or rule.asks else prompt.units:
        effect = replace(rule.effect, say="") if rule.effect.say else rule.effect
        apply(play, effect, play.state.holder(unit), prompt)


def offer_recharges(play: Play, unit: Combatant) -> None:
    if not unit.used:
        return
    waiting = [prompt.action for prompt in play.state.prompts if unit.id in prompt.units]
    for index, action in enumerate(play.actions(unit)):
        if unit.used.get(str(index)) and action.recharge in play.setup.prompts and index not in waiting:
            raise_prompt(play, Prompt((unit.id,), rule=action.recharge, action=index))


def finish_step(play: Play) -> None:
    """Ends every step: changes and losses raise their prompts, and those that concern nobody now go."""
    state = play.state
    if play.setup.prompts_at(("change",)):
        changed = {event.unit for event in play.events if isinstance(event, _CHANGES)}
        if units := [unit for unit in (state.gm, *state.everyone()) if unit.id in changed]:
            raise_at(play, ["change"], units)
    if play.setup.initiative:
        _raise_at_counts(play, play.setup.initiative)
    fallen = [event.unit for event in play.events if isinstance(event, events.Fell)]
    if fallen and any(foe.id in fallen for foe in state.foes):
        is_half = 2 * sum(foe.out for foe in state.foes) >= len(state.foes)
        reached = [_FIRST_LOSS, _HALF_LOST] if is_half else [_FIRST_LOSS]
        raise_at(play, [*filter(state.is_first_time, reached), _EACH_LOSS], state.everyone())
    for prompt in state.prompts:
        units = [unit for unit in map(state.holder, prompt.units) if not unit.out]
        units = [unit for unit in units if prompt.condition in (None, *unit.conditions)]
        is_known = prompt.is_question or prompt.rule in play.setup.prompts or prompt.roll in play.game.rolls
        if not (units and is_known) or len(units) < len(prompt.units):
            swap(play, prompt, *[replace(prompt, units=ids(units))] * bool(units and is_known))


def _raise_at_counts(play: Play, initiative: Initiative) -> None:
    """A count of initiative comes up when all who are at it, or before it, have had their turns."""
    state = play.state
    for key, rule, _ in play.setup.prompts_at(("initiative",)):
        is_past = state.passed.get(f"count {key}") == str(state.round)
        if not (is_past or state.ended or order.unplaced(play)):
            sign, acting = (
                -1 if initiative.lowest_first else 1,
                [a for a in order.actors(play) if a.id == state.acting],
            )
            ahead = [
                a for a in (*acting, *order.waiting(play)) if sign * ((a.initiative or 0) - rule.count) >= 0
            ]
            if not ahead:
                state.passed[f"count {key}"] = str(state.round)
                units = [unit for unit in (state.gm, *state.everyone()) if concerns(play, rule, unit)]
                for unit in units:
                    raise_prompt(play, Prompt((unit.id,), rule=key))


def is_rolled_for(play: Play, duration: str) -> bool:
    return duration in play.setup.prompts and bool(play.setup.prompts[duration].roll)


def scope_for(play: Play, prompt: Prompt, unit: Combatant) -> Scope:
    """A name that this moment lacks is empty."""
    return (
        dict.fromkeys(play.setup.moment_names) | scope_of(play, unit, action_of(play, prompt)) | prompt.values
    )


def said(play: Play, words: str, prompt: Prompt, unit: Combatant) -> str:
    """With the value of each name that is in braces."""
    scope = scope_for(play, prompt, unit) if "{" in words else {}
    return re.sub(r"\{(\w+)\}", lambda name: written(scope[name[1]]) if name[1] in scope else name[0], words)


def rule_of(play: Play, prompt: Prompt) -> PromptRule:
    """A saved fight may hold a prompt that its game has since dropped."""
    if prompt.roll:
        return _bare_rule(prompt.title, prompt.roll if prompt.roll in play.game.rolls else "")
    return play.setup.prompts.get(prompt.rule) or _bare_rule(prompt.rule)


@lru_cache(maxsize=64)
def _bare_rule(name: str, roll: str = "") -> PromptRule:
    return PromptRule(name, roll=roll)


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


def apply(play: Play, effect: Effect, unit: Combatant, prompt: Prompt, source: str = "") -> None:
    action = action_of(play, prompt)
    for counter in effect.restore:
        counters.restore(play, unit, counter)
    for sign, changes in ((1, effect.gain), (-1, effect.lose)):
        for counter, formula in changes.items():
            amount = play.game.amount(formula, scope_for(play, prompt, unit)) or 0
            by, steps = thrown(amount, play.roller, play.explains)
            by = sign * max(by, 0)
            if counter in (now := counters.holder_of(play, unit, counter).now):
                if not isinstance(amount, int) or by > 0 or now[counter] or counter in play.setup.health:
                    counters.change(play, unit, counter, by, steps)
            elif by and unit.is_hero and not unit.creature:
                change = f"{'loses' if by < 0 else 'gains'} {abs(by)} {play.setup.label_of(counter)}"
                play.announce(events.Noted(text=f"{unit.name} {change}", working=steps))
    if effect.say and play.explains:
        play.emit(events.Noted(text=said(play, effect.say, prompt, unit), public=unit.is_hero))
    if not unit.id:
        return
    if effect.refill and action and unit.used.pop(str(prompt.action), 0):
        play.emit(events.Refilled(unit.id, action.name))
    if effect.ends and prompt.condition:
        conditions.end(play, unit, [prompt.condition], "roll" if rule_of(play, prompt).roll else "time")
    if effect.restores_uses:
        unit.used = {}
    conditions.end(play, unit, [each for each in unit.conditions if each.name in effect.end], "time")
    if effect.condition:
        values = storable(prompt.values) if is_rolled_for(play, effect.duration) else {}
        conditions.begin(
            play, unit, Condition(effect.condition, effect.duration, source, effect.rounds, values=values)
        )
    if effect.loses_turn:
        unit.turns_taken = unit.turns
        play.announce(events.TurnLost(unit.id))
    if effect.out and (quotes := play.sheet(unit).reminders.get(effect.overruled_by)):
        text = f"{' '.join(quotes)} Is it out all the same?"[-MAX_TEXT:]
        add(play, Prompt((unit.id,), title=effect.out, text=text, yes=Result(out=effect.out)))
    elif effect.out:
        take_out(play, unit, effect.out)
    elif effect.flees and not unit.out:
        counters.leave(play, unit, "Fled", flees=True)


def take_out(play: Play, unit: Combatant, words: str) -> None:
    """One word says what it now is. More give the reason."""
    is_fate = " " not in words and words != DEFEATED
    counters.fall(
        play,
        unit,
        events.Fell(unit.id, words.lower() * is_fate, "" if is_fate or words == DEFEATED else words),
    )
