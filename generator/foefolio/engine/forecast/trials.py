"""Finds what an option does by taking the real step on a copy of the fight, with evenly spread dice."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import conditions, events, prompts
from foefolio.engine.fights.play import FirstRoll, Play
from foefolio.engine.fights.state import Combatant
from foefolio.engine.forecast.options import Effect, Option, actor_of, staged
from foefolio.engine.forecast.table import Action, ActionReader, Table

TRIALS = 8
STOPS, HINDERS = 300, 20
"""What a condition is worth if it keeps its holder from acting, and if it does not."""
_DIFFERENT_DICE = 64
_PASSING = ("turn start", "turn end", "round start", "round end")

Dice = Callable[[int, int], int]
"""From how many dice have been thrown, and a die's sides, to its face counted from 0."""
_LUCKIEST: tuple[Dice, ...] = (
    lambda thrown, sides: sides - 1,
    lambda thrown, sides: 0 if sides >= 20 else sides - 1,
    lambda thrown, sides: 0 if thrown < 2 else sides - 1,
)
"""For rolls over and under a number. These find the harm that is too rare for the even dice."""


@cache
def _shuffled(die: int, count: int) -> list[int]:
    draw = Random(die).random
    return sorted(range(count), key=lambda _: draw())


def _even(trial: int) -> Dice:
    """Over all the trials, each die falls once in each equal part of its range."""
    return lambda thrown, sides: (
        (2 * _shuffled(thrown % _DIFFERENT_DICE, TRIALS)[trial] + 1) * sides // (2 * TRIALS)
    )


class _Loaded(Roller):
    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self._dice = dice

    def _draw(self, count: int, sides: int, lowest: int) -> tuple[int, ...]:
        faces = tuple([self._dice(len(self.faces) + at, sides) + lowest for at in range(count)])
        self.faces += faces
        return faces


class _Trial(Table):
    def __init__(self, play: Play, read: ActionReader, dice: Dice) -> None:
        super().__init__(play, read)
        self.roller, self.stopped_by = _Loaded(dice), list[str]()

    def step(self, action: Action) -> None:
        super().step(action)
        for event in self.play.events:
            if type(event) is events.DamageChanged and event.before > event.after == 0:
                self.stopped_by.append(event.step)

    def attack(self, action: Action, enemy: Combatant) -> None:
        """Where conditions can cost health as time passes, a round of that is counted too."""
        play = self.play
        self.take({**action, "targets": [{"id": enemy.id}]})
        if (target := play.state.anyone(enemy.id)).conditions and _time_hurts(play):
            for further in ({"do": "take_turn", "actor": actor_of(play, target)}, {"do": "next_round"}):
                with suppress(EngineError):
                    self.step(further)
                    self.settle()

    def next_roller(self) -> Roller:
        return self.roller

    def toss(self) -> bool:
        return self.roller.die(2) == 2


def _time_hurts(play: Play) -> bool:
    rules = (rule for _, rule, _ in play.setup.prompts_at(_PASSING))
    effects = (each for rule in rules for each in (rule.effect, *rule.outcomes.values()))
    return any(name in play.setup.health for each in effects for name in each.lose)


def granted(play: Play, option: Option, ally: Combatant) -> Action | None:
    """What an ally then takes, of the prompts that an option grants."""
    open_to = (key for key in option.usage.grants if prompts.concerns(play, play.setup.prompts[key], ally))
    return next(({"do": "bring_up", "rule": key, "unit": ally.id} for key in open_to), None)


def tried(
    rested: Play, read: ActionReader, user: Combatant, option: Option, enemies: Mapping[int, Combatant]
) -> Option:
    """With its effect on each kind of enemy or, if it has none, its healing. What is refused does nothing."""
    if option.usage.when in ("before", "hit"):
        return option
    stage, effects, stopped_by = staged(rested, user, option), {}, list[str]()
    for kind, enemy in enemies.items() if option.is_aimed and not option.usage.grants else ():
        with suppress(EngineError):
            effect, stops = _effect_on(enemy, stage, read, {**option.action, "unit": user.id})
            stopped_by += stops
            if any(effect.harm) or effect.conditions:
                effects[kind] = effect
    option = replace(option, stopped_by=tuple(stopped_by))
    if effects:
        return replace(option, effects=effects)
    with suppress(EngineError):
        return replace(option, heals=_healing(stage, read, user, option))
    return option


def _effect_on(enemy: Combatant, stage: Play, read: ActionReader, action: Action) -> tuple[Effect, list[str]]:
    """And, if it does no harm, what stopped it."""
    first_roll = stage.extension.outcome_of(stage, action, stage.state.anyone(enemy.id))
    trials = _trials(stage, read, lambda trial: trial.attack(action, enemy), first_roll)
    effect = _effect(trials, enemy)
    if not any(effect.harm) and trials[0].roller.faces:
        lucky = [_Trial(stage.copy(), read, dice) for dice in _LUCKIEST]
        for trial in lucky:
            trial.attack(action, enemy)
        effect, trials = replace(effect, harm=(int(any(_effect(lucky, enemy).harm)),)), trials + lucky
    return effect, [] if any(effect.harm) else [label for each in trials for label in each.stopped_by]


def _trials(
    stage: Play,
    read: ActionReader,
    act: Callable[[_Trial], None],
    first_roll: FirstRoll | None = None,
) -> list[_Trial]:
    """An outcome that needs no further dice is tried only once, and so is what throws none at all."""
    trials, settled = [], dict[object, _Trial]()
    for dice in map(_even, range(TRIALS)):
        first = _Loaded(dice)
        outcome = first_roll(first) if first_roll else None
        if (trial := settled.get(outcome)) is None:
            act(trial := _Trial(stage.copy(), read, dice))
            if trial.roller.faces == first.faces:
                settled[outcome] = trial
        trials.append(trial)
    return trials


def _effect(trials: list[_Trial], enemy: Combatant) -> Effect:
    harm, worth = list[int](), Counter[str]()
    for trial, times in Counter(trials).items():
        play, target = trial.play, trial.play.state.anyone(enemy.id)
        whole = sum(enemy.now.get(name, 0) for name in play.setup.health)
        harm += [max(trial.lost[enemy.id], whole * target.out)] * times
        for at, name in enumerate(dict.fromkeys(each.name for each in target.conditions)):
            worth[name] += times * (STOPS if not at and is_stopped(play, target) else HINDERS)
    return Effect(tuple(harm), {name: total // TRIALS for name, total in worth.items()})


def is_stopped(play: Play, unit: Combatant) -> bool:
    """Whether a condition bars the first of its actions, which is an ordinary one."""
    return any(conditions.bar_on(play, unit, each) for each in play.sheet(unit).actions[:1])


def _healing(stage: Play, read: ActionReader, user: Combatant, option: Option) -> int:
    """It is tried on its user, who is all but spent."""
    health = stage.setup.health
    if (main := stage.setup.main_health) not in user.now:
        return 0
    stage.state.anyone(user.id).now[main] = 1
    before = sum(stage.state.anyone(user.id).now.get(name, 0) for name in health)

    def act(trial: _Trial) -> None:
        trial.take(
            {**option.action, "unit": user.id} | ({"targets": [{"id": user.id}]} if option.is_aimed else {})
        )
        if further := granted(trial.play, option, trial.play.state.anyone(user.id)):
            trial.take(further)

    after = (trial.play.state.anyone(user.id).now for trial in _trials(stage, read, act))
    return max(sum(sum(now.get(name, 0) for name in health) - before for now in after), 0)
