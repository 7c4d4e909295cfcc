"""The parts that a page draws a fight or a plan from. They are all plain text and numbers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from foefolio.engine.frozen import frozen

Pairs = Sequence[tuple[str, str]]


@frozen
class Field:
    """An input, whose value joins an action under `name`. A dot in the name nests it."""

    name: str
    label: str
    type: str = "number"
    """`number`, `text`, `prose`, `choice`, `switch`, `faces`, or `targets`, each of which has `fields`."""
    value: int | str | None = None
    """For `targets`, `foes` lists them before the heroes."""
    low: int | None = None
    high: int | None = None
    required: bool = False
    choices: Pairs = ()
    fields: Sequence[Field] = ()
    only: Sequence[str] = ()
    """For `targets`, the ids of the usual ones. For a target's field, those that have it, if not all do."""
    hint: str = ""


FACES = Field("dice", "Real dice, if rolled", "faces")


@frozen
class Control:
    """A button that sends an action. With `fields` or `text`, it first opens a form that `verb` submits."""

    label: str
    action: Mapping[str, Any]
    note: str = ""
    text: Pairs = ()
    fields: Sequence[Field] = ()
    verb: str = ""
    primary: bool = False
    disabled: bool = False
    """Whether it would be refused as it stands. Its form can still be read, and changed."""
    pressed: bool | None = None
    minor: bool = False
    """Bookkeeping, which is drawn so that it is not taken for an ability."""


@frozen
class Card:
    """A hero or a foe."""

    id: str
    name: str
    route: str = ""
    note: str = ""
    is_hero: bool = False
    figures: Pairs = ()
    fill: float | None = None
    pips: Sequence[Mapping[str, Any]] = ()
    tags: Sequence[str] = ()
    out: bool = False
    acting: bool = False
    may_act: bool = False
    """Whether it has something left to do at any time."""
    aim: Sequence[Field] | None = None
    """What a hit asks about this target. None means that it cannot be hit."""
    inputs: Control | None = None
    """Fields that send their action as soon as they change."""
    turn: Control | None = None
    has_turns: bool = False
    """Whether it takes its own turns, and not with its group."""
    buttons: Sequence[Control] = ()
    controls: Sequence[Control] = ()
    """Folded away with `facts` until the card is opened or acts."""
    facts: Pairs = ()
    pips_label: str = ""
    conditions: Sequence[str] = ()
    """Those of its `tags` that the players can see."""
    acted: bool = False
    memo: str = ""
    """The GM's note."""


@frozen
class Seen:
    """A hero or a foe, as the players see it."""

    name: str
    standing: str
    """`acting`, `waiting`, `acted` or `out`."""
    is_hero: bool = False
    route: str = ""
    conditions: Sequence[str] = ()
    count: int | None = None
    """How many are left, if it is several."""


@frozen
class Panel:
    """A group of cards, or a question with its answers."""

    id: str
    title: str
    note: str = ""
    text: str = ""
    acting: bool = False
    inputs: Control | None = None
    turn: Control | None = None
    cards: Sequence[Card] = ()
    controls: Sequence[Control] = ()


@frozen
class FightScreen:
    figures: Pairs
    status: str
    advance: Control | None
    """The usual next step, which stays in reach."""
    prompts: Sequence[Panel]
    panels: Sequence[Panel]
    hit_fields: Sequence[Field]
    hits: Sequence[Control]
    targets: Sequence[tuple[str, str, bool]]
    """Each id and name, and whether it is a hero's."""
    join: Control | None
    summary: Pairs
    """What the players may know."""
    to_act: Pairs
    """The same, for a post, which cannot show `everyone`."""
    everyone: Sequence[Seen] = ()
    """In the order of play, where there is one."""
    due: Sequence[str] = ()
    """Rolls and answers that are owed, in words for the players."""
    terms: Sequence[str] = ()
    """The glossary's names for rules that are in play, though no event may mention them."""
    more: Sequence[Control] = ()
    """What is done once in a fight, such as ending it."""
    party: Mapping[str, int] | None = None
    ended: bool = False
    has_begun: bool = False
    """Until then, its party can be changed."""
    earned: Mapping[str, int] | None = None
    """Those of the party's numbers that fights add to."""
    rests: Sequence[Control] = ()
    """For the whole party."""
    order: Sequence[str] = ()
    """The ids of all the cards, once initiative has put them in an order."""


@frozen
class Budget:
    figures: Pairs
    party: Sequence[Field]
    steps: Sequence[str]
    bands: Sequence[Mapping[str, Any]] = ()
    marker: float | None = None
    advice: Sequence[str] = ()
    bands_label: str = ""


def filled(*pairs: tuple[str, object]) -> Pairs:
    """The labelled values that are not empty."""
    return [(label, str(value)) for label, value in pairs if value not in (None, "")]
