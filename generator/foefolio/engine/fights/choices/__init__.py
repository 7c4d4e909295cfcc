"""All that can be done in a fight now. The screen draws these controls, and `choices` fills them in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product
from typing import Any

from foefolio.engine.fights.choices import abilities, bookkeeping, questions, rounds
from foefolio.engine.fights.forms import Control, Field
from foefolio.engine.fights.play import Play


def controls_by_place(play: Play) -> Mapping[str, list[Control]]:
    """A place is the id of a card, a group or a prompt, or a part of the screen such as `gm`."""
    found = defaultdict[str, list[Control]](list)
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
    controls = (
        each for controls in controls_by_place(play).values() for each in controls if not each.disabled
    )
    actions = (action for control in controls for action in _filled_in(control))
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
