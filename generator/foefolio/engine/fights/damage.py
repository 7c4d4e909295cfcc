"""Takes a blow through the game's steps of damage. A target whose health is not known takes them too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from foefolio.engine.errors import RuleError
from foefolio.engine.fights import conditions, counters, defences, events, prompts
from foefolio.engine.fights.game import bounded
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import Scope, scope_with
from foefolio.engine.fights.setup import DEFEATED, OUTCOME, DamageStep
from foefolio.engine.fights.state import Blow, Combatant, Part, Prompt, Result
from foefolio.engine.formulas import parse
from foefolio.engine.text import listed, number


def befall(play: Play, unit: Combatant, result: Result) -> None:
    for blow in result.blows:
        land(play, blow)
    for condition in result.conditions:
        conditions.begin(play, unit, condition)
    if result.told:
        play.announce(events.Noted(text=f"{unit.name}: {listed(result.told)}"))
    if result.out:
        prompts.take_out(play, unit, result.out)


def land(play: Play, blow: Blow) -> None:
    """Takes it to its target, and to each further one of that kind to whom a step passes some on."""
    hit = [blow.unit]
    while passed := _land_on_one(play, blow):
        first = play.state.anyone(hit[0])
        alike = [
            each for each in play.state.standing() if each.creature == first.creature and each.id not in hit
        ]
        if not (alike and first.creature):
            return
        hit.append(max(alike, key=lambda each: each.group == first.group).id)
        blow = Blow(hit[-1], (Part(passed, blow.parts[0].type),), blow.options)


def _land_on_one(play: Play, blow: Blow) -> int:
    """If a defence depends on words, nothing more happens until the GM has said whether it applies."""
    steps, target, parts = play.setup.steps, play.state.anyone(blow.unit), _by_type(blow.parts)
    if not (target.is_hero or blow.is_told):
        _tell(play, target, parts)
        blow = replace(blow, is_told=True) if play.setup.may_ask else blow
    if (target.fate and not target.is_hero) or (
        play.setup.may_ask and (_ask(play, blow) or _offer(play, blow))
    ):
        return 0
    play.remind(target, "damage")
    before, defended = {**target.now}, play.setup.defences
    passed: list[int] = []
    parts = _take_steps(play, blow, target, steps[:defended], parts, passed)
    if target.is_hero and not (blow.is_told and parts == _by_type(blow.parts)):
        _tell(play, target, parts)
    left = _take_steps(play, blow, target, steps[defended:], parts, passed)
    if play.setup.prompts_at(("damage",)):
        values: Scope = {"damage": _total(parts), "left_over": _total(left), "before": before}
        prompts.raise_at(play, ["damage"], [target], values=values | {OUTCOME: blow.outcome})
    return bounded(sum(passed))


def can_buy(play: Play, unit: Combatant, step: DamageStep) -> bool:
    """Whether it has what the step spends, and its `when` holds or hangs on the hit."""
    if step.spend not in counters.holder_of(play, unit, step.spend).now:
        return False
    if not step.when:
        return True
    names = parse(step.when).uses
    hangs = not names.isdisjoint(("damage", "damage_type", *play.setup.hit_options))
    return hangs or play.game.holds(step.when, scope_with(play, unit, names))


def spared(play: Play, unit: Combatant, step: DamageStep, amount: int) -> int:
    """How much of a plain hit it stops by paying once."""
    scope = _scope(play, Blow(unit.id, ()), Part(amount))
    return min(play.game.rolled(step.reduce_by, scope, play.roller)[0] or 0, amount)


def in_words(parts: Sequence[Part]) -> str:
    """`6 fire damage and 2 damage`."""
    return listed(" ".join(filter(None, [str(part.amount), part.type, "damage"])) for part in parts)


def _tell(play: Play, target: Combatant, parts: Sequence[Part]) -> None:
    for part in parts:
        play.announce(events.DamageDealt(target.id, part.amount, part.type))


def _by_type(parts: Sequence[Part]) -> list[Part]:
    if len(parts) == 1 and parts[0].amount == bounded(parts[0].amount):
        return [*parts]
    amounts: dict[str, int] = {}
    for part in parts:
        amounts[part.type] = amounts.get(part.type, 0) + part.amount
    return [Part(bounded(amount), type) for type, amount in amounts.items()]


def _total(parts: Sequence[Part]) -> int:
    return bounded(sum([part.amount for part in parts]))


def _scope(play: Play, blow: Blow, part: Part) -> Scope:
    options = {name: name in blow.options for name in play.setup.hit_options}
    own = scope_with(play, play.state.anyone(blow.unit), play.setup.steps_ask)
    return {**own, **options, "damage": part.amount, "damage_type": part.type or None}


def _ask(play: Play, blow: Blow) -> bool:
    for step, words in _in_question(play, blow):
        yes, no = (Result((replace(blow, answers=blow.answers | {words: each}),)) for each in (True, False))
        text = f"{step.label}: {words}. Does it apply to this damage?"
        prompts.add(play, Prompt((blow.unit,), title=in_words(blow.parts), text=text, yes=yes, no=no))
        play.emit(events.Prompted(step.label, (blow.unit,)))
        return True
    return False


def _offer(play: Play, blow: Blow) -> bool:
    """Asks a target who can pay for a reduction whether it does."""
    target = play.state.anyone(blow.unit)
    for step in [each for each in play.setup.steps if each.asks and each.spend not in blow.spend]:
        left = counters.holder_of(play, target, step.spend).now.get(step.spend, 0)
        if left > 0 and not target.out and any(_applies(play, blow, step, part) for part in blow.parts):
            yes, no = (Result((replace(blow, spend=blow.spend | {step.spend: each}),)) for each in (1, 0))
            text = f"{step.label}: spend 1 of {left} {play.setup.label_of(step.spend)}?"
            prompts.add(play, Prompt((blow.unit,), title=in_words(blow.parts), text=text, yes=yes, no=no))
            play.emit(events.Prompted(step.label, (blow.unit,)))
            return True
    return False


def _covering(play: Play, step: DamageStep, scope: Scope, part: Part) -> tuple[bool, Sequence[str]]:
    return defences.covering(part.type, play.game.value(step.if_type_in, scope), play.setup.damage_types)


def _in_question(play: Play, blow: Blow) -> Iterator[tuple[DamageStep, str]]:
    target = play.state.anyone(blow.unit)
    steps = [each for each in play.setup.steps if each.if_type_in and not _is_idle(play, target, each)]
    for step, part in [(s, p) for s in steps for p in blow.parts if p.amount]:
        scope = _scope(play, blow, part)
        is_named, items = _covering(play, step, scope, part)
        if play.game.holds(step.when, scope) and not (is_named or any(map(blow.answers.get, items))):
            yield from ((step, words) for words in items if words not in blow.answers)


def _is_idle(play: Play, target: Combatant, step: DamageStep) -> bool:
    """Most targets have nothing in the list that a step looks in, or in the health that comes first."""
    if step.take_from:
        return not (target.now.get(step.take_from) or step.take_from == play.setup.last_health)
    is_plain = step.listing in play.setup.hero_lists and step.listing not in play.setup.switched
    return is_plain and not (target.traits or target.scores or play.sheet(target).values.get(step.listing))


def _applies(play: Play, blow: Blow, step: DamageStep, part: Part) -> bool:
    if not (part.amount and (step.when or step.if_type_in)):
        return bool(part.amount)
    scope = _scope(play, blow, part)
    is_named, items = _covering(play, step, scope, part) if step.if_type_in else (True, [])
    return (is_named or any(map(blow.answers.get, items))) and play.game.holds(step.when, scope)


def _take_steps(
    play: Play,
    blow: Blow,
    target: Combatant,
    steps: Sequence[DamageStep],
    parts: list[Part],
    passed: list[int],
) -> list[Part]:
    """Gives what is left of each part, and adds to `passed` what goes on to another."""
    for index, step in enumerate(steps):
        if (
            len(parts) > 1
            and (step.becomes or step.thresholds)
            and not any(s.is_by_type for s in steps[index:])
        ):
            parts = [Part(_total(parts))]
        if (step.spend and not blow.spend.get(step.spend)) or _is_idle(play, target, step):
            continue
        reached, told = [part for part in parts if _applies(play, blow, step, part)], len(play.events)
        if not reached:
            continue
        if step.pass_on:
            scope = _scope(play, blow, Part(_total(reached)))
            passed += [play.game.rolled(step.pass_on, scope, play.roller)[0] or 0]
            continue
        after = iter(taken := _take_step(play, blow, target, step, reached))
        parts = taken if len(taken) == len(parts) else [next(after) if p in reached else p for p in parts]
        if step.then and len(play.events) > told and not target.out:
            prompts.raise_prompt(play, Prompt((blow.unit,), rule=step.then))
    return parts


def _take_step(play: Play, blow: Blow, target: Combatant, step: DamageStep, parts: list[Part]) -> list[Part]:
    """A step that does nothing emits nothing."""
    if step.take_from:
        if step.take_from == play.setup.last_health and step.take_from not in target.now:
            _overflow(play, target, step.take_from, _total(parts))
            return parts
        return _less(parts, -counters.change(play, target, step.take_from, -_total(parts), by_damage=True))
    if step.reduce_by:
        return _less(parts, _reduction(play, blow, step, Part(_total(parts), parts[0].type)))
    if step.say:
        play.emit(events.DamageChanged(blow.unit, step.label, *[_total(parts)] * 2, working=(step.say,)))
        return parts
    change = _marks if step.thresholds else _becomes if step.becomes else _by_list
    after = []
    for part in parts:
        amount, working = change(play, step, _scope(play, blow, part), part)
        after.append(Part(bounded(amount), part.type))
        if working:
            play.emit(
                events.DamageChanged(blow.unit, step.label, part.amount, bounded(amount), working=working)
            )
    return after


def _overflow(play: Play, target: Combatant, counter: str, amount: int) -> None:
    """For damage that has passed all the health that the tracker has for it."""
    if not counters.has_health(play, target):
        return
    if target.is_hero:
        play.announce(events.Noted(text=f"{target.name} loses {amount} {play.setup.label_of(counter)}"))
    else:
        prompts.take_out(play, target, DEFEATED)


def _less(parts: Sequence[Part], amount: int) -> list[Part]:
    left = []
    for part in parts:
        taken = min(part.amount, amount)
        left.append(Part(bounded(part.amount - taken), part.type))
        amount -= taken
    return left


def _reduction(play: Play, blow: Blow, step: DamageStep, whole: Part) -> int:
    target, times = play.state.anyone(blow.unit), blow.spend.get(step.spend, 0) if step.spend else 1
    left = counters.holder_of(play, target, step.spend).now.get(step.spend, 0) if step.spend else times
    if not left:
        # An earlier hit of the same action may have taken the last of it.
        play.emit(events.Noted(text=f"{target.name} has no {play.setup.label_of(step.spend)} left"))
        return 0
    by, steps = play.game.rolled(step.reduce_by, _scope(play, blow, whole), play.roller)
    name = f"{step.label} {by}"
    if step.spend:
        label = play.setup.label_of(step.spend)
        if times > left:
            raise RuleError(f"{target.name} has {left} {label}, not {times}.", step.spend)
        counters.change(play, target, step.spend, -times)
        name += f" × {times} {label}"
    by = (by or 0) * times
    if by:
        after = bounded(whole.amount - by)
        line = (
            f"{whole.amount} − {name} = {after}" if by <= whole.amount else f"{name} stops all {whole.amount}"
        )
        play.emit(events.DamageChanged(blow.unit, step.label, whole.amount, after, working=(*steps, line)))
    return by


def _by_list(play: Play, step: DamageStep, scope: Scope, part: Part) -> tuple[int, tuple[str, ...]]:
    amounts = defences.numbered_in(play.game.value(step.add_listed or step.reduce_listed, scope))
    by, unnumbered = defences.highest_for(part.type, amounts)
    lines = tuple(f"{step.label} to {each} has no number: the GM decides what it does" for each in unnumbered)
    if isinstance(by, str) or (step.reduce_listed and by > part.amount):
        return (
            (0, (f"{step.label} stops all {part.amount}", *lines))
            if step.reduce_listed
            else (part.amount, ())
        )
    after, sign = (part.amount + by, "+") if step.add_listed else (part.amount - by, "−")
    return after, (*[f"{part.amount} {sign} {step.label} {by} = {after}"] * bool(by), *lines)


def _becomes(play: Play, step: DamageStep, scope: Scope, part: Part) -> tuple[int, tuple[str, ...]]:
    after, steps = play.game.rolled(step.becomes, scope, play.roller)
    if after is None:
        return part.amount, ()
    label = step.label + (part.type and f" ({part.type})")
    working = play.game.working(step.becomes, scope) if play.explains else number(after)
    if working == number(after):
        working = f"{part.amount} becomes {after}"
    return after, (*steps, f"{label}: {working}")


def _marks(play: Play, step: DamageStep, scope: Scope, part: Part) -> tuple[int, tuple[str, ...]]:
    """Any damage marks 1, and each threshold that it reaches marks 1 more."""
    found = (play.game.rolled(formula, scope, play.roller)[0] for formula in step.thresholds)
    thresholds = [each for each in found if each is not None]
    marks = 1 + sum(part.amount >= each for each in thresholds)
    name = f"{step.label} {listed(thresholds)}" if thresholds else f"No {step.label.lower()}"
    return marks, (f"{name}: {part.amount} damage marks {marks}",)
