"""What can happen in a fight. An event holds ids and numbers, and `wording` puts it into words."""

import re
from dataclasses import field
from typing import Literal

from foefolio.engine.fights.records import plain
from foefolio.engine.frozen import frozen

Cause = Literal["gm", "time", "roll", "source"]
"""Why a condition ends. `source` means that whatever caused it is gone."""


@frozen
class Event:
    working: tuple[str, ...] = field(default=(), kw_only=True)
    """How its numbers were reached, for the GM."""
    public: bool = field(default=False, kw_only=True)
    """Whether the players may know of it, all but its working."""
    aside: str = field(default="", kw_only=True)
    """What the players are told of that working, such as a DC."""


@frozen
class Noted(Event):
    """Bookkeeping, or a rule that is quoted. A game's Python extends it for events of its own."""

    text: str = field(default="", kw_only=True)
    is_heading: bool = field(default=False, kw_only=True)


@frozen
class CountRolled(Event):
    creature: str
    count: int


@frozen
class OpeningRolled(Event):
    total: int
    picker: str


@frozen
class FirstChosen(Event):
    side: str


@frozen
class SideSurprised(Event):
    side: str


@frozen
class InitiativeSet(Event):
    order: tuple[str, ...]


@frozen
class RoundStarted(Event):
    round: int


@frozen
class TurnStarted(Event):
    actor: str
    extra: bool = False
    out_of_order: bool = False


@frozen
class TurnEnded(Event):
    actor: str


@frozen
class TurnLost(Event):
    unit: str


@frozen
class ActionGained(Event):
    """Its turn has room for one more of this kind."""

    unit: str
    kind: str


@frozen
class HeroJoined(Event):
    hero: str


@frozen
class HeroEdited(Event):
    hero: str
    former_name: str


@frozen
class Joined(Event):
    creature: str
    count: int
    units: tuple[str, ...]


@frozen
class Withdrew(Event):
    unit: str
    flees: bool = False


@frozen
class Returned(Event):
    unit: str


@frozen
class Used(Event):
    unit: str
    ability: str
    targets: tuple[str, ...] = ()
    words: str = ""
    """The game's own for all that follows the user's name."""


@frozen
class Rolled(Event):
    """An action's roll. The `outcome` is empty if it depends on a number that the tracker lacks."""

    total: int
    outcome: str = ""
    target: str = ""


@frozen
class Hit(Event):
    """Damage that the GM enters, before any defences."""

    targets: tuple[str, ...]
    amount: int
    type: str = ""
    manner: str = ""


@frozen
class DamageRolled(Event):
    """Damage that has no target, or is not yet known to land."""

    amount: int
    type: str = ""
    target: str = ""


@frozen
class DamageDealt(Event):
    """A hero's is what they really take. A foe's is before its defences, which are hidden."""

    unit: str
    amount: int
    type: str = ""


@frozen
class DamageChanged(Event):
    """A step of damage, such as armour, has changed what is left of a hit."""

    unit: str
    step: str
    before: int
    after: int


@frozen
class Healed(Event):
    targets: tuple[str, ...]
    amount: int
    counter: str = ""


@frozen
class HealthChanged(Event):
    """The change of the counter that healing restores."""

    unit: str
    before: int
    after: int
    by_damage: bool = False


@frozen
class CounterChanged(Event):
    """Without a `unit`, the counter is the GM's."""

    counter: str
    before: int
    after: int
    unit: str = ""


@frozen
class Fell(Event):
    unit: str
    fate: str = ""
    """What it now is, if not defeated."""
    reason: str = ""


@frozen
class EffectBegan(Event):
    """A condition, or anything else that lasts."""

    unit: str
    effect: str
    duration: str = ""
    source: str = ""
    rounds: int = 0
    member: int = 0


@frozen
class EffectEnded(Event):
    unit: str
    effect: str
    cause: Cause
    member: int = 0


@frozen
class SituationChanged(Event):
    unit: str
    situation: str
    holds: bool


@frozen
class Prompted(Event):
    name: str
    units: tuple[str, ...] = ()


@frozen
class Tested(Event):
    """A prompt's roll, or the outcome that the GM gave it."""

    name: str
    units: tuple[str, ...]
    outcome: str
    total: int | None = None


@frozen
class Refilled(Event):
    unit: str
    action: str


@frozen
class Looted(Event):
    unit: str
    items: tuple[str, ...]


@frozen
class FightEnded(Event):
    outcome: str


@frozen
class Awarded(Event):
    """What each hero gains, such as experience, and what they then have."""

    what: str
    amount: int
    total: int


def as_json(event: Event) -> dict[str, object]:
    """`TurnEnded("h1")` is `{"event": "turn_ended", "actor": "h1"}`."""
    return {"event": re.sub(r"\B(?=[A-Z])", "_", type(event).__name__).lower(), **plain(event)}
