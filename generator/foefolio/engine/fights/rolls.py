"""What conditions do to a named roll: to what it is told, and to its outcome."""

from collections.abc import Collection, Iterator, Mapping

from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import Scope, conditions_of, scope_of
from foefolio.engine.fights.setup import OUTCOME
from foefolio.engine.fights.state import Combatant
from foefolio.engine.formulas import is_true, parse, written
from foefolio.engine.frozen import frozen
from foefolio.engine.rolls.inputs import Input, as_input
from foefolio.engine.text import signed

_Rules = list[tuple[Combatant, str, Mapping[str, str]]]
"""Each condition that bears on a roll, between its holder and its formulas."""


@frozen
class Rolling:
    """One creature's roll, which may be against another."""

    play: Play
    roll: str
    unit: Combatant
    target: Combatant | None
    facts: Scope
    """What the roll is for: the action's parts, its options, and what was asked."""

    def changed(
        self, given: Mapping[str, object], chosen: Collection[str] = ()
    ) -> tuple[dict[str, object], list[str]]:
        """Its inputs, and the reasons for each change. Numbers add up, and choices that differ cancel.

        A choice that the GM has `chosen` to be its default stays so.
        """
        inputs, reasons, rules = {**given}, list[str](), self._rules()
        for name, each in self.play.game.rolls[self.roll].inputs.items() if rules else ():
            own, usual = given.get(name, each.default), each.default if each.type == "choice" else None
            found = [(reason, value) for reason, value in self._changes(rules, name, {}) if value != usual]
            if not found or own is None or (name in chosen and each.type == "choice" and own == each.default):
                continue
            reasons += (f"{_in_words(each, value)}, as {reason}" for reason, value in found)
            inputs[name] = _together(each, [own, *(value for _, value in found)])
            if each.type == "choice" and inputs[name] == each.default:
                reasons.append("These cancel out")
        return inputs, reasons

    def outcome(self, rolled: str) -> tuple[str, list[str]]:
        """What its outcome becomes, and why. Before the roll, that is empty unless no roll is needed."""
        for reason, value in self._changes(self._rules(), OUTCOME, {OUTCOME: rolled or None}):
            if value != rolled and any(value == name for name, _ in self.play.game.rolls[self.roll].outcomes):
                return str(value), [f"{value}, as {reason}"]
        return rolled, []

    def _changes(self, rules: _Rules, name: str, further: Scope) -> Iterator[tuple[str, object]]:
        for holder, condition, formulas in rules:
            if formula := formulas.get(name):
                known = scope_of(self.play, holder) | self.facts | further
                value = self.play.game.value(formula, dict.fromkeys(parse(formula).uses) | known)
                if is_true(value):
                    yield f"{holder.name} is {condition}", as_input(value)

    def _rules(self) -> _Rules:
        return [
            (holder, condition, formulas)
            for holder, is_own in ((self.unit, True), (self.target, False))
            if holder and holder.id and (held := conditions_of(self.play, holder))
            for condition, rule in self.play.setup.conditions.items()
            if condition in held
            and (formulas := (rule.rolls if is_own else rule.rolls_against).get(self.roll))
        ]


def _together(each: Input, values: list[object]) -> object:
    if each.type == "number":
        return max(each.min, min(sum(value for value in values if isinstance(value, int)), each.max))
    if each.type == "dice":
        return " + ".join(map(str, values))
    if each.type == "yes-no":
        return True
    others = {written(each.read(value)) for value in values} - {str(each.default)}
    return others.pop() if len(others) == 1 else each.default


def _in_words(each: Input, value: object) -> str:
    if each.type == "choice":
        return str(value).capitalize()
    if each.type == "yes-no":
        return each.label
    return f"{each.label} {signed(value) if isinstance(value, int) else f'+{value}'}"
