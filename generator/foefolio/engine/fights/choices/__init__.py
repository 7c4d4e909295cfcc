"""All that can be done in a fight now. The screen draws these controls, and `choices` fills them in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import Any

from foefolio.engine.fights import order
from foefolio.engine.fights.choices import abilities, bookkeeping, questions, rounds
from foefolio.engine.fights.forms import Control, Field
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import Combatant, Prompt


def controls_by_place(play: Play) -> Mapping[str, list[Control]]:
    """A place is the id of a card, a group or a prompt, or a part of the screen such as `gm`."""
    play, found = replace(play, targets={}), defaultdict[str, list[Control]](list)
    for place, control in chain(
        rounds.controls(play),
        questions.controls(play),
        abilities.controls(play),
        play.extension.controls(play),
        bookkeeping.controls(play),
    ):
        found[place].append(control)
    return found


def choices(play: Play) -> list[dict[str, Any]]:
    """Actions that a step accepts now. Bookkeeping gives one for each control, with its usual values."""
    return _actions_of(chain.from_iterable(controls_by_place(play).values()))


def to_go_on(play: Play) -> list[dict[str, Any]]:
    """Those that keep to the order: settling it, ending the turn, a turn that is due, or the next round."""
    if found := _in_play(rounds.opening(play)):
        return found
    if play.state.acting:
        return [{"do": "end_turn"}]
    return [{"do": "take_turn", "actor": each.id} for each in order.due(play)] or [{"do": "next_round"}]


def to_answer(play: Play, prompt: Prompt) -> list[dict[str, Any]]:
    """Those that settle a prompt by the rules. If it can be rolled, that is the only one."""
    return _in_play(questions.controls_for(play, prompt))


def to_use(play: Play, unit: Combatant, index: int) -> list[dict[str, Any]]:
    """Those that use one of a combatant's own actions: each of its ways, on each usual target."""
    return _actions_of(abilities.controls_for(play, unit, index))


def _in_play(controls: Iterable[Control]) -> list[dict[str, Any]]:
    """The primary control, which comes first. Without one, all but the bookkeeping."""
    found: list[dict[str, Any]] = []
    for control in controls:
        if control.primary:
            return [*_filled_in(control)]
        found += _filled_in(control) if not control.minor else ()
    return found


def _actions_of(controls: Iterable[Control]) -> list[dict[str, Any]]:
    actions = (action for control in controls if not control.disabled for action in _filled_in(control))
    return list({repr(action): action for action in actions}.values())


def _filled_in(control: Control) -> Iterator[dict[str, Any]]:
    options = [_values_of(field)[: 1 if control.minor else None] for field in control.fields]
    for values in product(*options):
        action: dict[str, Any] = {**control.action}
        for field, value in zip(control.fields, values, strict=True):
            outer, _, inner = field.name.partition(".")
            if value not in (None, ""):
                action[outer] = {**action.get(outer, {}), inner: value} if inner else value
        yield action


def _values_of(field: Field) -> Sequence[object]:
    if field.type == "targets":
        return [[{"id": unit}] for unit in field.only]
    if field.type == "choice" and field.value is None:
        return [key for key, _ in field.choices]
    if field.required and field.value is None:
        return ["something" if field.type == "text" else max(field.low or 0, 1)]
    return [field.value]
