"""A fight's own copies of its creatures, with their actions compiled as data."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import field
from fractions import Fraction
from typing import Annotated, Any

from foefolio.engine.dice.expression import Amount
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_ITEMS, describe, text
from foefolio.engine.fights.records import keyed
from foefolio.engine.formulas import Value
from foefolio.engine.formulas.lookups import value_in
from foefolio.engine.frozen import frozen

VERSION = 2
"""Of sheets and of states. Those of version 1 name none."""
WHILE = "while "
"""With another condition's name, it is the duration of one that ends with that."""
_AS_TEXT = "="


def packed(value: Value) -> Any:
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


@frozen
class Damage:
    dice: str = ""
    """Without them, its attack's `dice` give it."""
    type: str = ""


@frozen
class Inflicted:
    """A condition that a target gets."""

    name: str
    duration: str = ""
    rounds: int = 0
    ask: str = ""
    """The sentence that it hangs on, if the GM must say whether it applies."""


@frozen
class Way:
    """One of the things that an action offers, such as its damage in two hands."""

    damage: tuple[Damage, ...] = ()
    rolls: bool = False
    """Whether its attack roll comes first."""
    follows: bool = False
    """Whether it comes later, as poison does after a bite, and so costs nothing more."""
    attack: str | None = None
    """The key of the game's attack or save that it makes, if not its action's."""
    values: Values = field(default_factory=dict)
    """What its words answer of all that this attack asks, such as a save's DC."""
    conditions: tuple[Inflicted, ...] = ()
    then: int | None = None
    """The index of a later way, which follows by itself for each target that this one lands on."""
    ask: str = ""
    """The sentence that it hangs on, for one that follows only if the GM says so."""
    makes: tuple[int, ...] = ()
    """The indexes of the other actions that it consists of."""
    label: str = ""
    """The words that tell it from the other ways."""
    heals: str = ""
    """The dice of the health that each target regains."""
    on_self: bool = False
    """Whether it is its user who regains that."""
    once: str = ""
    """`saved` if a target that makes its save is immune to it from then on, or `always` if any target is."""


@frozen
class Action:
    name: str
    kind: str = ""
    """What conditions and prompts know it by, such as `bonus actions`."""
    section: str = ""
    """The heading that it is under."""
    details: str = ""
    """Its parts that are not prose, such as its range."""
    text: str = ""
    says: str = ""
    """A text formula for what the log says of its user, in place of "uses"."""
    is_quoted: bool = False
    """Whether its text says more than its data, and so goes into the log."""
    values: Values = field(default_factory=dict)
    """Those of its parts that formulas use."""
    inputs: Values = field(default_factory=dict)
    """What its words tell the attack roll."""
    attack: str = ""
    """The key of the game's attack that it makes."""
    ways: tuple[Way, ...] = ()
    options: tuple[str, ...] = ()
    uses: int | None = None
    refill: str = ""
    recharge: str = ""
    """The key of the prompt that may bring it back."""
    after: str = ""
    """The key of the prompt whose effect its user then has."""
    spend: dict[str, int] = field(default_factory=dict)
    off_turn: bool = False
    one_at_a_time: bool = False
    """Whether only one such action comes between two turns."""
    any_time: bool = False
    is_area: bool = False
    table: str = ""
    """The name of the list that it is a row of, if that can be rolled on."""
    table_roll: str = ""
    """The game's roll for that. Without one, a die with a side for each row."""

    @property
    def offered(self) -> dict[int, Way]:
        """The ways that the GM chooses among, by index."""
        later = {way.then for way in self.ways}
        return {index: way for index, way in enumerate(self.ways) if index not in later}


@frozen
class Fact:
    label: str
    text: str


@frozen
class Situation:
    """Something that the GM switches on. While it is on, formulas find its `values` among those of `of`."""

    name: str
    of: str
    """The field that it is an item of."""
    values: Values = field(default_factory=dict)


@frozen(kw_only=True)
class Sheet:
    """It outlives changes to the site."""

    version: int = 1
    route: str
    id: str
    name: str
    summary: str = ""
    values: Values = field(default_factory=dict)
    """The fields that the fight's formulas use."""
    actions: tuple[Action, ...] = ()
    facts: tuple[Fact, ...] = ()
    traits: tuple[str, ...] = ()
    """The names of those of its facts that are rules in words, which the fight does not play."""
    situations: tuple[Situation, ...] = ()
    loot: tuple[tuple[str, ...], ...] = ()
    """Each item in pieces, of which every second one is dice."""
    reminders: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What to quote on `damage`, when it is `out`, or with the condition or duration of that name."""
    is_hero: bool = False
    is_scenery: bool = False
    """Scenery is in no group, and takes no turn."""

    def switched(self, fields: Iterable[str], on: Collection[str]) -> dict[str, Value]:
        """The fields that hold situations, each with only the items that are on."""
        return {name: [s.values for s in self.situations if s.of == name and s.name in on] for name in fields}


def in_pieces(item: str) -> tuple[str, ...]:
    """An item of loot, as a sheet has it."""
    # Its patterns are slow to compile, and only the compiler needs them.
    from foefolio.engine.dice.prose import dice_in

    pieces, reached = [], 0
    for found in [*dice_in(item)][: MAX_ITEMS // 2 - 1]:
        pieces += [item[reached : found.start], found.expression]
        reached = found.end
    return (*pieces, item[reached:])


class Cast:
    """The sheets of a fight or a plan, by route."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        self.by_route = {sheet.route: sheet for sheet in sheets}
        self.fields: dict[tuple[str, bool], dict[str, Any]] = {}
        """What formulas see of a sheet, by its route and whether a hero has it, once that has been asked."""

    def __getitem__(self, route: str) -> Sheet:
        if route not in self.by_route:
            raise EngineError(f"There is no copy of the creature {describe(route)}.")
        return self.by_route[route]

    def labels(self) -> dict[str, str]:
        """Each creature's name by its route, with as much more as tells it from its namesakes."""
        forms = [
            (each.name, f"{each.name} ({each.summary or each.id})", f"{each.name} ({each.route})")
            for each in self.by_route.values()
        ]
        uses = Counter(label for labels in forms for label in set(labels))
        return {
            route: next((label for label in labels if uses[label] == 1), labels[-1])
            for route, labels in zip(self.by_route, forms, strict=True)
        }
