"""What the tracker leaves to the table about an action, and a forecast must know: when, and on how many."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from foefolio.engine.frozen import frozen


@frozen
class Usage:
    when: Literal["turn", "besides", "before", "between", "called", "hit", "never"] = "turn"
    """As one of the things that a turn has room for; on its turn, besides those; on its turn, to strengthen
    the attack that follows; between turns; when a count of initiative calls for it; when it is hit, as a
    step of damage that spends; or at a moment that only the table knows."""
    targets: int = 1
    is_area: bool = False
    helps: Literal["anyone", "others", "self"] = "anyone"
    """Whom on its own side it can be for."""
    grants: tuple[str, ...] = ()
    """The keys of prompts, of which each ally that it is for takes the first that is open to them."""
    fields: Mapping[str, object] = field(default_factory=dict)
    """Further ones for its `use`."""
    costs: Mapping[str, int] = field(default_factory=dict)
    """What it then costs, in place of its own."""
    is_whole: bool = True
    """Whether all that its words say is played."""


@frozen
class Aimed:
    """One of the targets of an action."""

    id: str
    fields: tuple[tuple[str, int], ...] = ()
    """What else the action says of it."""
    times: int = 1
    """How many of its creatures are reached."""
