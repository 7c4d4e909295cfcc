"""A declared game's creatures as a fight copies them, and all that changes while it is played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any

from foefolio.engine.dice.expression import Amount
from foefolio.engine.fields import list_of, text
from foefolio.engine.fights import state
from foefolio.engine.fights.records import keyed, reader_of
from foefolio.engine.fights.state import MAX_FOES, MAX_HEROES
from foefolio.engine.formulas import Value
from foefolio.engine.formulas.lookups import value_in

MAX_PROMPTS = 300
MAX_CONDITIONS = 30
_AS_TEXT = "="


def packed(value: Value) -> object:
    """A formula's value as JSON, where dice are `{"=": "2d6"}` and a fraction is `{"=": "1/4"}`."""
    if isinstance(value, Amount | Fraction):
        return {_AS_TEXT: str(value)}
    if isinstance(value, Mapping):
        return {key: packed(each) for key, each in value.items()}
    return [*map(packed, value)] if isinstance(value, list | tuple) else value


def _unpacked(value: Any, path: str) -> Any:
    if isinstance(value, dict):
        return value_in(text(value[_AS_TEXT], path)) if _AS_TEXT in value else keyed(_unpacked)(value, path)
    if isinstance(value, list):
        return [_unpacked(each, path) for each in value]
    return value if value is None or isinstance(value, int | str) else text(value, path)


Values = Annotated[dict[str, Any], keyed(_unpacked)]


@dataclass(frozen=True)
class Damage:
    dice: str
    type: str = ""


@dataclass(frozen=True)
class Way:
    """One of the things that an action's words offer, such as its damage in two hands."""

    damage: tuple[Damage, ...] = ()
    rolls: bool = False
    """Whether the game's attack roll comes first."""
    follows: bool = False
    """Whether it comes later, as poison does after a bite, and so costs nothing more."""


@dataclass(frozen=True)
class Action:
    name: str
    section: str = ""
    text: str = ""
    values: Values = field(default_factory=dict)
    """Those of its parts that formulas use."""
    inputs: Values = field(default_factory=dict)
    """What its words tell the attack roll."""
    ways: tuple[Way, ...] = ()
    options: tuple[str, ...] = ()
    uses: int | None = None
    refill: str = ""
    recharge: str = ""
    """The key of the prompt that may bring it back."""
    spend: dict[str, int] = field(default_factory=dict)
    off_turn: bool = False


@dataclass(frozen=True)
class Fact:
    label: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Creature(state.Sheet):
    values: Values = field(default_factory=dict)
    actions: tuple[Action, ...] = ()
    facts: tuple[Fact, ...] = ()


@dataclass(kw_only=True)
class Foe(state.Unit):
    fate: str = ""
    """Why it is out of the fight."""

    @property
    def out(self) -> bool:
        return bool(self.fate)


@dataclass
class Track:
    """The counters and conditions of one hero or foe, or the GM's counters."""

    now: dict[str, int] = field(default_factory=dict)
    full: dict[str, int] = field(default_factory=dict)
    """A counter with no top is not here."""
    conditions: dict[str, int] = field(default_factory=dict)
    """Each with the rounds that it has left, or 0 until it is ended."""
    used: dict[str, int] = field(default_factory=dict)
    """How often each action has been used, by its index."""


@dataclass
class Part:
    amount: int
    type: str = ""


@dataclass
class Blow:
    """Damage on its way to one target."""

    unit: str
    parts: list[Part]
    options: list[str] = field(default_factory=list)
    answers: dict[str, bool] = field(default_factory=dict)
    """Whether each defence that depends on words applies."""


# From Python 3.14 an annotation sees its class's names, and `text` is one of them.
_Ids = Annotated[tuple[str, ...], list_of(text, most=MAX_FOES + MAX_HEROES)]


@dataclass
class Prompt:
    """A roll or a reminder, by its `rule`, or else a question that a `blow` waits for."""

    id: str
    rule: str = ""
    units: _Ids = ()
    action: int | None = None
    text: str = ""
    blow: Blow | None = None
    words: str = ""
    """The defence that is in question. Without one, the question is whether the blow lands."""


def _prompts(value: object, path: str) -> list[Prompt]:
    return list(list_of(reader_of(Prompt), most=MAX_PROMPTS)(value, path))


@dataclass(kw_only=True)
class Fight(state.State[Foe]):
    tracks: dict[str, Track] = field(default_factory=dict)
    """By id. The GM's is under the empty one."""
    prompts: Annotated[list[Prompt], _prompts] = field(default_factory=list)
    prompts_made: int = 0
    party: dict[str, int] = field(default_factory=dict)
    passed: dict[str, str] = field(default_factory=dict)
    """For each moment or prompt that comes only once, the ids that have had it, with spaces between."""

    def track(self, unit: str) -> Track:
        return self.tracks.setdefault(unit, Track())

    def everyone(self) -> list[state.Hero | Foe]:
        return [*self.heroes, *self.foes]

    def is_first_time(self, what: str, unit: str = "") -> bool:
        had = self.passed.get(what, "").split()
        self.passed[what] = " ".join(dict.fromkeys([*had, unit or "-"]))
        return (unit or "-") not in had
