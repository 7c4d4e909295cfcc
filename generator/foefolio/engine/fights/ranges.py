"""Explains a refused number by the field that it was typed in, whose range depends on what is on screen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import describe
from foefolio.engine.fights.forms import Card, Control, Field, FightScreen, Panel
from foefolio.engine.text import number


def check_range(field: Field, value: object) -> None:
    low, high = field.low, field.high
    is_whole = isinstance(value, int) and not isinstance(value, bool)
    if isinstance(value, int) and is_whole:
        is_outside = (low is not None and value < low) or (high is not None and value > high)
        if not is_outside:
            return
    wanted = [] if is_whole else ["a whole number"]
    if low is not None and high is not None:
        wanted = [number(low)] if low == high else [*wanted, f"from {number(low)} to {number(high)}"]
    elif low is not None:
        wanted = [", ".join([*wanted, f"{number(low)} or more"])]
    elif high is not None:
        wanted = [", ".join([*wanted, f"{number(high)} or less"])]
    raise EngineError(f"{field.label} must be {' '.join(wanted)}, not {describe(value)}.")


def check_action(action: object, controls: Iterable[Control]) -> None:
    """Refuses the first number that is outside its field, in the form that sends this action."""
    if not isinstance(action, Mapping):
        return
    sending = (each for each in controls if each.action.items() <= action.items())
    if control := max(sending, key=lambda each: len(each.action), default=None):
        _check_fields(control.fields, action)


def panel_controls(panels: Iterable[Panel]) -> Iterator[Control]:
    for panel in panels:
        holders: list[Panel | Card] = [panel, *panel.cards]
        for holder in holders:
            yield from filter(None, (holder.inputs, *holder.controls))


def fight_controls(screen: FightScreen) -> Iterator[Control]:
    cards = (card for panel in screen.panels for card in panel.cards)
    aims = [replace(field, only=[card.id]) for card in cards for field in card.aim or ()]
    hit_fields = [*screen.hit_fields, Field("targets", "Targets", "targets", fields=aims)]
    yield from (replace(hit, fields=hit_fields) for hit in screen.hits)
    yield from (replace(each, action={"do": "join"}) for each in filter(None, [screen.join]))
    yield from (*screen.more, *panel_controls((*screen.prompts, *screen.panels)))


def _check_fields(fields: Sequence[Field], values: Mapping[str, object]) -> None:
    for field in fields:
        outer, _, inner = field.name.partition(".")
        value = values.get(outer)
        if inner:
            value = value.get(inner) if isinstance(value, Mapping) else None
        if field.type == "number" and value is not None:
            check_range(field, value)
        elif field.type == "targets" and isinstance(value, list):
            for target in (each for each in value if isinstance(each, Mapping)):
                own = [each for each in field.fields if not each.only or target.get("id") in each.only]
                _check_fields(own, target)
