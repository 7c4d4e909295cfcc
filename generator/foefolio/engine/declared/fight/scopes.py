"""What a formula can name during a fight, and working one out."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from math import floor
from typing import Any, cast

from foefolio.engine.declared.fight.setup import OUT, Setup
from foefolio.engine.declared.fight.state import Action, Creature, Fight, Foe
from foefolio.engine.dice import rolling
from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_INTEGER, describe
from foefolio.engine.fights import rules
from foefolio.engine.fights.planning import Member
from foefolio.engine.fights.state import Hero
from foefolio.engine.formulas import Lookups, Scope, Value, is_true, parse
from foefolio.engine.formulas.lookups import value_in
from foefolio.engine.formulas.values import as_number
from foefolio.engine.rolls.inputs import as_input
from foefolio.engine.rolls.named import NamedRoll

Play = rules.Play[Fight, Creature]


@dataclass(frozen=True)
class Game:
    setup: Setup
    lookups: Lookups
    rolls: Mapping[str, NamedRoll]

    def value(self, formula: str, scope: Scope) -> Value:
        with _blaming_formula(formula):
            return parse(formula).value(scope, self.lookups)

    def holds(self, formula: str, scope: Scope) -> bool:
        """A condition that is not written holds."""
        return not formula or is_true(self.value(formula, scope))

    def amount(self, formula: str, scope: Scope) -> Amount | int | None:
        """Dice or a whole number. None is for what is left out."""
        value = self.value(formula, scope)
        value = value_in(value) if isinstance(value, str) else value
        with _blaming_formula(formula):
            return value if value is None or isinstance(value, Amount) else floor(as_number(value))

    def rolled(
        self, formula: str, scope: Scope, roller: rolling.Roller
    ) -> tuple[int | None, tuple[str, ...]]:
        """A formula's number, with the steps of any dice in it."""
        amount = self.amount(formula, scope)
        return (None, ()) if amount is None else thrown(amount, roller)

    def working(self, formula: str, scope: Scope) -> str:
        with _blaming_formula(formula):
            return parse(formula).working(scope, self.lookups)

    def inputs(self, formulas: Mapping[str, str], scope: Scope) -> dict[str, object]:
        """What formulas tell a named roll. One that comes to nothing leaves its input unknown."""
        values = {name: self.value(formula, scope) for name, formula in formulas.items()}
        return {name: None if value is None else as_input(value) for name, value in values.items()}


class GameRules(rules.Rules[Fight, Creature, Member]):
    def __init__(self, game: Game) -> None:
        self.game = game


def game_of(play: Play) -> Game:
    return cast(GameRules, play.rules).game


def thrown(amount: Amount | int, roller: rolling.Roller) -> tuple[int, tuple[str, ...]]:
    """Once the real dice have run out, the rest are rolled."""
    if isinstance(amount, int):
        return amount, ()
    roller.roll_the_rest()
    result = rolling.roll(amount, roller)
    return result.total, result.steps


def bounded(amount: int) -> int:
    return min(max(amount, 0), MAX_INTEGER)


def fight_scope(play: Play) -> dict[str, Value]:
    state, counters = play.state, game_of(play).setup.counters
    standing = sum(not foe.out for foe in state.foes)
    pools = state.tracks[""].now if "" in state.tracks else {}
    return {
        "round": state.round,
        "heroes": len(state.heroes),
        "foes": len(state.foes),
        "standing": standing,
        "fallen": len(state.foes) - standing,
        **{name: pools.get(name, 0) for name, counter in counters.items() if counter.shared},
    }


def scope_of(play: Play, unit: str, action: Action | None = None) -> dict[str, Value]:
    """A counter hides the field of its name, and an action's part hides both."""
    own = own_scope(play, play.state.anyone(unit)) if unit else {}
    return {**fight_scope(play), **own, **(action.values if action else {})}


def own_scope(play: Play, unit: Hero | Foe) -> dict[str, Value]:
    setup, track = game_of(play).setup, play.state.track(unit.id)
    return {
        "full": track.full,
        "conditions": conditions_of(play, unit.id),
        "acting": is_acting(play, unit),
        "hero": isinstance(unit, Hero),
        **blank_scope(setup),
        **(_nested(unit.scores) if isinstance(unit, Hero) else play.sheet(unit).values),
        **({name: unit.listed(name) for name in setup.hero_lists} if isinstance(unit, Hero) else {}),
        **track.now,
    }


def blank_scope(setup: Setup) -> dict[str, Value]:
    return dict.fromkeys([*setup.fields, *(name for name, each in setup.counters.items() if not each.shared)])


def is_acting(play: Play, unit: Hero | Foe) -> bool:
    acting = play.state.acting
    return bool(acting) and (acting == unit.id or (isinstance(unit, Foe) and acting == unit.group))


def conditions_of(play: Play, unit: str) -> list[str]:
    """With those that an empty counter brings."""
    track, counters = play.state.track(unit), game_of(play).setup.counters
    empty = (each for name, each in counters.items() if track.now.get(name) == 0 and track.full.get(name))
    brought = (counter.at_zero for counter in empty if counter.at_zero not in ("", OUT))
    return list(dict.fromkeys([*track.conditions, *brought]))


def _nested(scores: Mapping[str, int]) -> dict[str, Any]:
    values: dict[str, Any] = {name: score for name, score in scores.items() if "-" not in name}
    for name in (name for name in scores if "-" in name):
        outer, _, inner = name.partition("-")
        held = values.get(outer)
        values[outer] = {**(held if isinstance(held, dict) else {}), inner: scores[name]}
    return values


@contextmanager
def _blaming_formula(formula: str) -> Iterator[None]:
    """A position in one of the game's formulas would mean nothing at the table."""
    try:
        yield
    except EngineError as error:
        raise EngineError(f"The game's formula {describe(formula)} cannot be worked out. {error}") from None
