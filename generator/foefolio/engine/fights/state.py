"""Who is in a fight, and all that changes while it is played."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Self, TypeVar

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_INTEGER, MAX_ITEMS, describe, integer, list_of, text
from foefolio.engine.fights.records import Signed, reader_of
from foefolio.engine.fights.sheets import Values
from foefolio.engine.frozen import frozen

MAX_HEROES = 20
MAX_FOES = MAX_ITEMS
MAX_PROMPTS = 300
MAX_CONDITIONS = 30
HEROES, FOES = SIDES = "heroes", "foes"
BETWEEN_TURNS = "between turns"
"""The key in `passed` for those who have acted since the last turn began."""
OUTCOMES = {"won": "The heroes win", "lost": "The heroes lose", "parted": "The fight breaks off"}

_Count = Annotated[int, integer(-MAX_INTEGER)]
# From Python 3.14 an annotation sees its class's names, and `text` is one of them.
_Ids = Annotated[tuple[str, ...], list_of(text, most=MAX_FOES + MAX_HEROES)]


@frozen
class Condition:
    """With no `duration` and no `rounds`, it lasts until something ends it."""

    name: str
    duration: str = ""
    """The key of one of the game's durations, or other words, which are only shown."""
    source: str = ""
    rounds: int = 0
    member: int = 0
    """Which of a combatant's several creatures has it, counted from 1, if not all do."""
    values: Values = field(default_factory=dict)
    """What the roll that ends it needs to know of its cause, such as a DC."""
    waits: bool = False
    """Whether it outlasts the turn in which it began."""


@dataclass(kw_only=True)
class Actor:
    """Anyone who could take a turn. The game's order says who does."""

    id: str
    name: str
    turns_taken: int = 0
    initiative: Signed | None = None


@dataclass(kw_only=True)
class Group(Actor):
    text: str = ""
    is_named: bool = False
    """Otherwise its name is only its number."""

    def copy(self) -> Self:
        new = object.__new__(type(self))
        new.id, new.name, new.turns_taken = self.id, self.name, self.turns_taken
        new.initiative, new.text, new.is_named = self.initiative, self.text, self.is_named
        return new


@dataclass(kw_only=True)
class Combatant(Actor):
    """A hero or a foe. The GM, who has the shared counters, is one too."""

    is_hero: bool = False
    is_guest: bool = False
    """Whether it is a hero who came after the party."""
    creature: str = ""
    """The route of its sheet, if it has one."""
    group: str = ""
    size: int = 0
    """For creatures that are tracked as one, how many they were."""
    turns: int = 1
    fate: str = ""
    """Why it is out of the fight."""
    got_away: bool = False
    """Whether it has left or fled, with all that it carries."""
    scores: dict[str, _Count] = field(default_factory=dict)
    """Numbers that no sheet has, such as those that the GM typed for a hero."""
    traits: dict[str, str] = field(default_factory=dict)
    """The same for words, such as a hero's immunities."""
    links: dict[str, str] = field(default_factory=dict)
    """The ids of others, by what they are to it."""
    now: dict[str, _Count] = field(default_factory=dict)
    """Its counters, health included. One that is not known is not here."""
    full: dict[str, int] = field(default_factory=dict)
    """The top of each counter that has one."""
    used: dict[str, int] = field(default_factory=dict)
    """How often each action has been used, by its index."""
    conditions: tuple[Condition, ...] = ()
    situations: tuple[str, ...] = ()
    loot: tuple[str, ...] = ()
    note: str = ""
    """The GM's own."""

    @property
    def out(self) -> bool:
        return bool(self.fate)

    @property
    def side(self) -> str:
        return HEROES if self.is_hero else FOES

    def copy(self) -> Self:
        """A forecast makes thousands, and this is five times as quick as a loop over the fields."""
        new = object.__new__(type(self))
        new.id, new.name, new.turns_taken = self.id, self.name, self.turns_taken
        new.initiative, new.is_hero, new.is_guest = self.initiative, self.is_hero, self.is_guest
        new.creature, new.group, new.size = self.creature, self.group, self.size
        new.turns, new.fate, new.got_away = self.turns, self.fate, self.got_away
        new.scores, new.traits, new.links = self.scores.copy(), self.traits.copy(), self.links.copy()
        new.now, new.full, new.used = self.now.copy(), self.full.copy(), self.used.copy()
        new.conditions, new.situations, new.loot = self.conditions, self.situations, self.loot
        new.note = self.note
        return new


@frozen
class Part:
    """Damage of one type."""

    amount: int
    type: str = ""


@frozen
class Blow:
    """Damage on its way to one target."""

    unit: str
    parts: tuple[Part, ...]
    options: tuple[str, ...] = ()
    spend: dict[str, int] = field(default_factory=dict)
    """How much of each counter the target spends to reduce it."""
    answers: dict[str, bool] = field(default_factory=dict)
    """Whether each defence that depends on words applies."""
    is_told: bool = False
    """Whether the players have heard how much is dealt."""
    outcome: str = ""
    """That of the roll which came before it."""


@frozen
class Result:
    """What befalls a target."""

    blows: tuple[Blow, ...] = ()
    conditions: tuple[Condition, ...] = ()
    told: tuple[str, ...] = ()
    """What is left to the table, such as being pushed."""
    out: str = ""


@frozen
class Underway:
    """An action that waits for the GM's answer, or for its targets' rolls."""

    user: str
    action: int
    way: int
    blows: tuple[Blow, ...] = ()
    typed: Values = field(default_factory=dict)
    options: dict[str, bool] = field(default_factory=dict)
    is_rolled: bool = False
    """Whether its own dice have fallen."""


@frozen
class Prompt:
    """A roll or a reminder by one of the game's rules, or else a question, with the result of each answer."""

    units: _Ids
    id: str = ""
    rule: str = ""
    action: int | None = None
    condition: Condition | None = None
    """The one that it may end."""
    missed: int = 0
    """How many more times it has come up since it was first due. Each gives one more roll."""
    title: str = ""
    text: str = ""
    yes: Result = Result()
    no: Result = Result()
    values: Values = field(default_factory=dict)
    """What its formulas know of the moment, such as the `damage` that was taken."""
    underway: Underway | None = None
    roll: str = ""
    """The roll that the targets of that action make."""
    rolled: str = ""
    """An outcome that stands, unless its one unit pays to overturn it."""

    @property
    def is_question(self) -> bool:
        return not (self.rule or self.roll)


_Prompts = Annotated[tuple[Prompt, ...], list_of(reader_of(Prompt), most=MAX_PROMPTS)]
A = TypeVar("A", bound=Actor)
T = TypeVar("T")


@dataclass(kw_only=True)
class State:
    version: int = 1
    round: int = 0
    acting: str = ""
    last: str = ""
    """The actor whose turn ended last, in this round."""
    closer: str = ""
    """The same for the round before."""
    first: str = ""
    """The side that starts each round, where that is picked."""
    picker: str = ""
    heroes: list[Combatant] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    foes: list[Combatant] = field(default_factory=list)
    gm: Combatant = field(default_factory=lambda: Combatant(id="", name="The GM"))
    party: dict[str, int] = field(default_factory=dict)
    prompts: _Prompts = ()
    prompts_made: int = 0
    passed: dict[str, str] = field(default_factory=dict)
    """For each moment or prompt that comes only once, the ids that have had it, with spaces between."""
    ended: str = ""
    """One of `OUTCOMES`, once the GM has ended the fight."""

    def __post_init__(self) -> None:
        self._found: dict[str, Combatant] = {}

    def set_sides(self, heroes: list[Combatant], foes: list[Combatant]) -> None:
        """Only so does anyone leave the lists, since those who have been found are remembered."""
        self.heroes, self.foes, self._found = heroes, foes, {}

    def copy(self) -> Self:
        """All else that it holds is frozen."""
        return type(self)(
            version=self.version,
            round=self.round,
            acting=self.acting,
            last=self.last,
            closer=self.closer,
            first=self.first,
            picker=self.picker,
            heroes=[each.copy() for each in self.heroes],
            groups=[each.copy() for each in self.groups],
            foes=[each.copy() for each in self.foes],
            gm=self.gm.copy(),
            party={**self.party},
            prompts=self.prompts,
            prompts_made=self.prompts_made,
            passed={**self.passed},
            ended=self.ended,
        )

    def everyone(self) -> list[Combatant]:
        return self.heroes + self.foes

    def standing(self) -> list[Combatant]:
        return [each for each in self.heroes + self.foes if not each.fate]

    def anyone(self, unit: str) -> Combatant:
        if unit not in self._found:
            self._found[unit] = find(self.heroes + self.foes, unit)
        return self._found[unit]

    def holder(self, unit: str) -> Combatant:
        """Anyone or, without an id, the GM."""
        return self.anyone(unit) if unit else self.gm

    def in_the_fight(self, unit: str) -> Combatant:
        if (found := self.anyone(unit)).fate:
            raise EngineError(f"{found.name} is out of the fight.")
        return found

    def name_of(self, anyone: str) -> str:
        everyone: list[Actor] = [*self.heroes, *self.foes, *self.groups]
        return find(everyone, anyone).name

    def members(self, actor: Actor) -> list[Combatant]:
        """Those who take an actor's turn, and are still in the fight."""
        if isinstance(actor, Combatant):
            return [] if actor.fate else [actor]
        return [foe for foe in self.foes if foe.group == actor.id and not foe.fate]

    def takers(self, actor: Actor) -> list[Combatant]:
        """Those of its members who have the turn that it is taking."""
        return [each for each in self.members(actor) if self.is_acting(each)]

    def is_acting(self, unit: Combatant) -> bool:
        """The further turns of one member are its own, and not those of the rest of its group."""
        if not self.acting:
            return False
        if self.acting == unit.group:
            return (find(self.groups, unit.group).turns_taken or 1) <= unit.turns
        return self.acting == unit.id

    def is_first_time(self, what: str, unit: str = "") -> bool:
        had = self.passed.get(what, "").split()
        self.passed[what] = " ".join(dict.fromkeys([*had, unit or "-"]))
        return (unit or "-") not in had


def find(among: Iterable[A], wanted: str) -> A:
    for each in among:
        if each.id == wanted:
            return each
    raise EngineError(f"The fight has no {describe(wanted)}.")


def numbered(items: Sequence[T], index: int, what: str) -> T:
    if index >= len(items):
        raise EngineError(f"There is no such {what}.")
    return items[index]


def ids(everyone: Iterable[Actor]) -> tuple[str, ...]:
    return tuple([each.id for each in everyone])


def too_many_foes(count: int) -> str:
    return f"A fight has {MAX_FOES} foes at most, but this one would have {count:,}."
