"""A game's lookups, rolls and wording together, as the compiler and the pages use them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from math import floor
from typing import Any

from foefolio.content.schemas.shapes import fold
from foefolio.content.system import Request, System, Tool, Worded
from foefolio.engine.dice.expression import Amount, Choice, doubled
from foefolio.engine.dice.groups import Dice
from foefolio.engine.dice.notation import parse_amount
from foefolio.engine.dice.odds import distribution
from foefolio.engine.dice.prose import dice_in
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_INTEGER
from foefolio.engine.fights.setup import DOUBLE_DICE
from foefolio.engine.formulas import Lookups, Value, parse, written
from foefolio.engine.formulas.lookups import Called
from foefolio.engine.formulas.naming import NamedFormula
from foefolio.engine.frozen import frozen
from foefolio.engine.requests.dispatch import Dispatcher
from foefolio.engine.rolls.inputs import Input, as_input
from foefolio.engine.rolls.named import NamedRoll
from foefolio.engine.rolls.odds import RollChances
from foefolio.engine.text import capitalised
from foefolio.game_file.calculations import read_calculation
from foefolio.game_file.formulas import read_lookup
from foefolio.game_file.named_formulas import Views, read_named_formulas
from foefolio.game_file.places import Place
from foefolio.game_file.roll_inputs import sample
from foefolio.game_file.rolls import as_data, read_roll
from foefolio.game_file.wording import Phrase, read_wording

MAX_OTHERS = 4


@frozen
class Rules:
    game: str
    lookups: Lookups
    rolls: Mapping[str, NamedRoll | None]
    """One with a fault is None, so that what names it is not reported too."""
    phrases: tuple[Phrase, ...]
    calculations: Mapping[str, Mapping[str, Any]]
    doubling: tuple[str, str] = ("", "")
    """The attack's roll, and the outcome that doubles its dice."""

    def fill_in(self, text: str) -> str:
        """A text with the value of each named formula that it calls in braces, such as `{bonus(1)}`."""

        def value(call: re.Match[str]) -> str:
            with suppress(EngineError):
                if isinstance(self.lookups.get(call[2]), NamedFormula):
                    return written(parse(call[1]).value({}, self.lookups))
            return call[0]

        return re.sub(r"\{((\w+)\([^{}\n]*\))\}", value, text)

    def dice(self, written: str) -> str:
        """The notation that written dice stand for in this game: `max(d8, d8)`, if `d8+d8` is worded so."""
        meant, done = "", 0
        for start, end, dice in sorted(self._dice_in(written), key=lambda each: (each[0], -each[1])):
            if written[start:end] == written.strip():
                return str(dice)
            if start >= done:
                whole = dice if isinstance(dice, Dice | Choice) else f"({dice})"
                meant, done = f"{meant}{written[done:start]}{whole}", end
        return meant + written[done:]

    def button(self, roll: str, value: Value) -> Request | None:
        """The request that makes a roll with a field's value, or None if the roll does not take it."""
        named = self.rolls.get(roll)
        main = named.main_input if named and value is not None else None
        given = {main: as_input(value)} if main else {}
        if (key := (roll, repr(given))) not in self._buttons:
            self._buttons[key] = self._request(roll, given)
        return self._buttons[key]

    @cached_property
    def _buttons(self) -> dict[tuple[str, str], Request | None]:
        """Most creatures have the same few bonuses."""
        return {}

    def rolls_in(self, text: str) -> list[Worded]:
        """The phrases that roll, in order. Of two that overlap, the earlier is kept, and then the longer."""
        return [*self._recent_rolls(text)]

    @cached_property
    def _recent_rolls(self) -> Callable[[str], list[Worded]]:
        """A creature's page and its sheet have the same words, and so do many creatures."""
        return lru_cache(maxsize=1024)(self._rolls_in)

    def _rolls_in(self, text: str) -> list[Worded]:
        found: list[Worded] = []
        for each in sorted(
            [*self._named_in(text), *self._whole_dice_in(text)], key=lambda e: (e.start, -e.end)
        ):
            if not found or each.start >= found[-1].end:
                found.append(each)
        return sorted([*found, *self._damage_in(text, found)], key=lambda each: each.start)

    def _damage_in(self, text: str, found: Sequence[Worded]) -> Iterator[Worded]:
        """The dice between an attack's roll and the next roll, which the reader may double."""
        roll, outcome = self.doubling
        for each, end in zip(found, [*(later.start for later in found[1:]), len(text)], strict=False):
            for dice in dice_in(text) if outcome and each.request.get("roll") == roll else ():
                with suppress(EngineError):
                    if each.end <= dice.start and dice.end <= end:
                        twice = parse_amount(str(doubled(parse_amount(dice.expression))))
                        others = {outcome: {"expression": str(twice)}}
                        request = {"op": "dice.roll", "expression": dice.expression, "others": others}
                        yield Worded(dice.start, dice.end, request)

    def _named_in(self, text: str) -> Iterator[Worded]:
        for phrase in self.phrases:
            for match in phrase.pattern.find_all(text) if phrase.roll else ():
                with suppress(EngineError):
                    given = phrase.inputs_in(match, self.lookups)
                    if request := self._request(phrase.roll, given, dict(phrase.inputs)):
                        yield Worded(match.start, match.end, request)

    def _whole_dice_in(self, text: str) -> Iterator[Worded]:
        """A part of a longer expression would roll wrongly, so the phrase grows to take it all in."""
        for start, end, _ in self._dice_in(text):
            around = [each for each in dice_in(text) if each.start < end and start < each.end]
            if around or not any(dice_in(text[start:end])):
                first, last = min([start, *(e.start for e in around)]), max([end, *(e.end for e in around)])
                yield Worded(first, last, {"op": "dice.roll", "expression": self.dice(text[first:last])})

    def _dice_in(self, text: str) -> Iterator[tuple[int, int, Amount]]:
        for phrase in self.phrases:
            yield from phrase.dice_in(text, self.lookups)

    def _request(
        self, roll: str, given: Mapping[str, object], optional: Collection[str] = ()
    ) -> Request | None:
        """Its `ask` lists the numbers and dice that the total needs and that only the reader knows.

        Its `others` are the choices that the reader may make instead, each as a change to the request.
        An `optional` input is one that the text could have given, so its absence means the default.
        """
        if (named := self.rolls.get(roll)) is None:
            return None
        inputs = named.with_unknowns(given)
        asked = [
            each
            for name, each in named.inputs.items()
            if name in named.needed and name not in given and each.type in ("number", "dice")
            if each.default is None or not (each.assume or name in optional)
        ]
        try:
            for name in (n for n in inputs if named.inputs[n].type == "dice"):
                inputs[name] = self.dice(str(inputs[name]))
            named.amounts(named.scope({e.name: sample(e) for e in asked if e.default is None} | inputs))
        except EngineError:
            return None
        ask = [_control(each, each.default) for each in asked]
        others = {
            capitalised(choice): {"inputs": {name: choice}}
            for name, each in named.inputs.items()
            for choice in each.choices
            if name not in given and choice != each.default
        }
        further = {"ask": ask, "others": others if len(others) <= MAX_OTHERS else {}}
        request = {"op": f"{self.game}.roll", "roll": roll, "inputs": inputs}
        return request | {key: value for key, value in further.items() if value}


def read_rules(game: str, at: Place) -> Rules:
    rolls: dict[str, NamedRoll | None] = {}
    at.lookups.update({name: RollChances(name, rolls) for name in at["rolls"].names})
    at.lookups.update({each.name: read_lookup(each) for each in at["lookups"]})
    read_named_formulas(at["formulas"])
    rolls |= {each.name: read_roll(each) for each in replace(at, lookups=_without_rolls(at.lookups))["rolls"]}
    if rolls and f"{game}.roll" in Dispatcher({}).operations:
        cause = f"A game called `{game}` cannot have rolls, since Foefolio answers `{game}.roll` itself."
        at["rolls"].error(cause, "Give the game's folder another name.")
    calculations = {each.name: read_calculation(each) for each in at["calculations"]}
    return Rules(game, at.lookups, rolls, read_wording(at["wording"], rolls), calculations, _doubling(at))


def _doubling(game: Place) -> tuple[str, str]:
    attack = game["fight"]["attack"]
    changes = ((each.name, each.get("damage", each.value)) for each in attack["outcomes"])
    doubles = (name for name, change in changes if fold(str(change)) == fold(DOUBLE_DICE))
    return attack.get("roll", ""), next(doubles, "")


def _without_rolls(lookups: Lookups) -> dict[str, Called]:
    """What a roll may call: nothing that leads to a roll's chances, which might be its own."""
    left: dict[str, Called] = {}
    for name, each in sorted(lookups.items(), key=lambda pair: isinstance(pair[1], NamedFormula)):
        calls = parse(each.text).lookups if isinstance(each, NamedFormula) else ()
        if not isinstance(each, RollChances) and all(called in left for called, _ in calls):
            left[name] = each
    return left


def with_rules(system: System, rules: Rules, about: Mapping[str, Any]) -> System:
    """The game with its wording, its data for the engine, and a calculator for each roll and calculation."""
    rolls = {name: roll for name, roll in rules.rolls.items() if roll}
    named = (each for each in rules.lookups.values() if isinstance(each, NamedFormula))
    declared = {
        "lookups": about.get("lookups", {}),
        "formulas": {each.name: [each.inputs, each.text] for each in named},
        "rolls": {name: as_data(roll) for name, roll in rolls.items()},
        "calculations": rules.calculations,
        "based_on": about.get("based_on") if system.rules else None,
    }
    declared = {key: value for key, value in declared.items() if value}
    tools = [_calculator(system, name, roll, about["rolls"][name]) for name, roll in rolls.items()]
    for name, calculation in rules.calculations.items():
        has_fields = all("name" in each for each in calculation["inputs"].values())
        if has_fields and about["calculations"][name].get("calculator", True):
            tools.append(_calculation_tool(system, name, calculation, about["calculations"][name]))
    # Where two have one id, the game's own script comes first, and then a roll.
    by_id = {tool.id: tool for tool in system.tools}
    return replace(
        system,
        wording=rules if rules.phrases or rolls else None,
        declared={"id": system.id, **system.declared, **declared} if declared else system.declared,
        tools=[tool for tool in (*system.tools, *tools) if by_id.setdefault(tool.id, tool) is tool],
        views=Views(rules.lookups, system.views),
        fill_in=rules.fill_in,
    )


def _control(each: Input, start: object) -> dict[str, object]:
    """What a page needs to draw an input's field."""
    return {
        "name": each.name,
        "label": each.label,
        "type": each.type,
        "start": "1" if start is True else "" if start is None or start is False else str(start),
        "choices": list(each.choices),
        **{end: at for end, at in (("min", each.min), ("max", each.max)) if abs(at) < MAX_INTEGER},
    }


def _calculation_tool(system: System, name: str, data: Mapping[str, Any], about: Mapping[str, Any]) -> Tool:
    fields = []
    for written_input in data["inputs"].values():
        each = Input(**{key: value for key, value in written_input.items() if key != "optional"})
        fields.append(_control(each, each.default if written_input["optional"] else sample(each)))
    widget = {"op": f"{system.id}.{name}", "figures": data["figures"], "rolls": bool(data["roll"])}
    return Tool(
        name.replace("_", "-"),
        data["label"],
        about.get("summary", f"A sum from {system.name}, with its steps."),
        inputs=" ".join([*data["inputs"], "faces"]),
        roll={"label": data["label"], "inputs": fields, **widget},
    )


def _calculator(system: System, name: str, roll: NamedRoll, about: Mapping[str, Any]) -> Tool:
    inputs = [_control(each, _start(roll, each)) for each in roll.inputs.values()]
    return Tool(
        name.replace("_", "-"),
        roll.label,
        about.get("summary", f"The exact odds of this {system.name} roll, and the dice to make it."),
        listed=about.get("listed", True),
        inputs=" ".join([*roll.inputs, "faces"]),
        roll={"game": system.id, "roll": name, "label": roll.label, "inputs": inputs},
    )


def _start(roll: NamedRoll, each: Input) -> object:
    """What a calculator's field starts with. A `value` to roll against starts in the middle of the dice."""
    if each.default is not None or each.name in roll.needed:
        return sample(each) if each.default is None else each.default
    with suppress(EngineError):
        if each.name == roll.main_input and each.type == "number":
            middle = sum(distribution(amount).mean for amount in roll.amounts(roll.scope({})).values())
            return min(max(each.min, floor(middle)), each.max)
    return None
