"""A game as the compiler knows it.

`foefolio.game` makes a `System` from a game's folder. A package may also register one that it made itself.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from foefolio.content.interface import Entry, Site
from foefolio.content.outline import Outline
from foefolio.content.problems import MendableError
from foefolio.content.varying import Variant, Varied
from foefolio.engine.text import counted

M = TypeVar("M")

TABLE = "table"
"""The kind of a random table."""
PARTY = "party"
"""The kind that a game with heroes gains."""


class FormError(MendableError, ValueError):
    """Raised by a form for a value that it cannot read."""


Form = Callable[[Any], Any]
"""Rewrites a value to its canonical spelling. A schema names one with `x-form`."""

Fact = int | float | str | Sequence[str] | None
Role = Literal["creature", "hero", "party", "encounter", "other"]


@dataclass(frozen=True)
class Kind(Generic[M]):
    """How the compiler treats one kind of entry. `M` is its model. game.yaml gives its words and role."""

    label: str = ""
    plural: str = ""
    role: Role = "creature"
    derive: Callable[[Entry], M] | None = None
    """Builds the model of an entry whose fields are all valid."""
    link: Callable[[Entry, Site], M | None] | None = None
    """Returns the model again once references are resolved, or None if one that it needs is invalid."""
    check: Callable[[Entry], None] | None = None
    """Reports problems from the entry alone. It also runs on invalid entries, whose `model` is None."""
    check_linked: Callable[[Entry], None] | None = None
    """The same, for what needs the entry's `targets` or its linked model."""
    summary: Callable[[M], str] | None = None
    """One line about a model, such as "Level 3 spell"."""
    facts: Callable[[M], Mapping[str, Fact | Callable[[], Fact]]] | None = None
    """A model's values for the game's facets, by key: a number, a word or a list of words.

    One that is slow to find may be a function that gives it, since a book asks only for the columns.
    """
    parts: Callable[[M], Sequence[str]] | None = None
    """The names of a model's abilities, which search finds. The template anchors each with `view.anchor`."""
    sheet: Callable[[Entry, Site], Mapping[str, object]] | None = None
    """What the game's widgets load about an entry, shaped for its engine requests."""
    noun: str = ""
    """What a count calls one, where the label will not do: "spell list", as in "3 spell lists"."""
    outline: Callable[[M], Outline] | None = None
    """A model as `show` and the exports write it."""
    vary: Callable[[Variant], Varied] | None = None
    """Moves the numbers that a variant inherits, to follow the fields that it changes."""


@dataclass(frozen=True)
class Hooks:
    """Where a game's Python joins in. Its package has one as `HOOKS`, in `hooks.py`."""

    kinds: Mapping[str, Kind[Any]] = field(default_factory=dict)
    forms: Mapping[str, Form] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)
    views: object = None
    first_questions: FirstQuestions = field(default_factory=dict)
    fight_fields: Mapping[str, str] = field(default_factory=dict)
    """What the sheets that it makes give a fight's formulas, each a `number` or `text`."""


@dataclass(frozen=True)
class Facet:
    """A fact that the bestiary can filter by, and show as a column."""

    key: str
    label: str
    type: Literal["range", "choice"] = "choice"
    column: bool = False
    signed: bool = False
    order: Sequence[str] = ()
    """Choices that have an order of their own. The rest follow alphabetically."""
    glossary: str = ""
    """If its choices are glossary terms, the heading under which a term's page lists their entries."""
    drawn: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)
    """For declared kinds: its `from` in game.yaml, and the keys that go with that."""


@dataclass(frozen=True)
class Tool:
    """A calculator or other page that a game adds at `tools/<id>/`.

    The page holds the element `<game-id>`, defined by the game's asset `<id>.js`, unless the game has the
    template `tools/<id>.html`.
    """

    id: str
    name: str
    summary: str
    icon: str = "dice"
    listed: bool = True
    """Whether the site's lists of tools show it. Some only make sense from a link."""
    inputs: str = ""
    """The inputs that a Markdown page may fill in, with spaces between. `*` stands for any text."""
    roll: Mapping[str, object] | None = field(default=None, hash=False)
    """If it is the calculator of a named roll, what the theme's widget for those needs to know."""
    template: str = ""
    """The theme's template for its page, if not the usual one."""
    fight: Sequence[str] = ()
    """For a declared game's own two: `tracker` or `builder`, and then the kinds that can fight."""


Request = Mapping[str, object]
"""A request to the engine, as JSON."""


class Filled(NamedTuple):
    """How a page starts a calculator: the inputs that it fills in, and the sheet of its creature, if any."""

    inputs: Mapping[str, object]
    sheet: Mapping[str, Any]
    game: str = ""
    """The id that its requests start with, which a copy of a game has changed."""

    def text(self, name: str, default: str | None = None) -> str | None:
        return str(self.inputs.get(name, "")).strip() or default

    def number(self, name: str, default: int | None = None) -> int | None:
        typed = (self.text(name) or "").replace("−", "-")
        return int(typed) if re.fullmatch(r"[-+]?[0-9]{1,15}", typed) else default

    def is_on(self, name: str) -> bool:
        return (self.text(name) or "").lower() in ("1", "true", "yes", "on")


FirstQuestions = Mapping[str, Callable[[Filled], Iterable[Request]]]
"""By tool, the requests that its script makes first. The build answers them, and no others."""


class Worded(NamedTuple):
    """A phrase that rolls, and where it is in its text."""

    start: int
    end: int
    request: Request


class Wording(Protocol):
    """How a game's own words for dice are read."""

    def button(self, roll: str, value: Any) -> Request | None:
        """The request that makes a named roll with a field's value."""

    def dice(self, written: str) -> str:
        """The notation that written dice stand for."""

    def rolls_in(self, text: str) -> list[Worded]:
        """The phrases that roll, in order."""


@dataclass(frozen=True, eq=False)
class System:
    """A game. Only the first four fields are needed."""

    id: str
    name: str
    schemas: Path
    """A folder with a JSON Schema for each kind of entry, named `<kind>.json`."""
    templates: Path
    """A folder with a Jinja template for each kind's stat block, named `<kind>.html`."""
    summary: str = ""
    assets: Path | None = None
    """A folder of scripts and styles. Its `.css` files join the site's style sheet."""
    kinds: Mapping[str, Kind[Any]] = field(default_factory=dict)
    forms: Mapping[str, Form] = field(default_factory=dict)
    facets: Sequence[Facet] = ()
    tools: Sequence[Tool] = ()
    views: object = None
    """A module or object of helpers, which the game's templates reach as `system.views`."""
    first_questions: FirstQuestions = field(default_factory=dict, kw_only=True)
    rules: str | None = None
    """The name of a package whose `OPERATIONS` answer engine requests. It also runs in the browser."""
    formats: str | None = None
    """The name of a module that reads and writes other tools' files."""
    authoring: str | None = None
    """The name of a module that helps authors: starting entries, showing them, and describing changes."""
    glossary: Path | None = None
    """A glossary entry that every site with this game gets."""
    notice: str = ""
    """What the game's licence wants on every page, with `{name}` for the site's name."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """Patterns in prose that are set apart, by the glossary term that explains them."""
    kind_schemas: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    """The schemas of the kinds whose fields game.yaml declares."""
    declared_kinds: Mapping[str, object] = field(default_factory=dict, kw_only=True)
    """Those kinds, as their models refer to them."""
    declared_formats: Callable[[Any], Any] | None = None
    """Adds to the game's own `Formats` what game.yaml's fields can read."""
    accent: str = ""
    """Its colour on paper, as `#rrggbb`."""
    is_first: bool = False
    """Whether a site lists it before its other games."""
    wording: Wording | None = None
    fight_fields: Mapping[str, str] = field(default_factory=dict)
    declared: Mapping[str, Any] = field(default_factory=dict)
    """What the engine needs of game.yaml, as JSON. `DeclaredGame` reads it."""
    is_brief: bool = False
    """Whether its exports keep to what entries say, with no empty lists and no columns of derived values."""
    package: str = ""
    """The package that holds its Python, if it has any. For a copy, that is the original's."""
    fill_in: Callable[[str], str] = str
    """Works out the named formulas that its glossary or one of its pages quotes in braces."""
    warnings: Sequence[str] = ()
    """The codes of its warnings, besides any in its shared.json."""
    sample_party: str = ""
    """A reference to the party that a forecast plays where an encounter names none."""

    @cached_property
    def has_random_tables(self) -> bool:
        """Every game has, unless it has a kind of its own by that name."""
        is_own = (
            TABLE in self.kinds or TABLE in self.kind_schemas or (self.schemas / f"{TABLE}.json").is_file()
        )
        return self is ANY_GAME or not is_own

    @property
    def hero_kinds(self) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind.role == "hero"]

    def kind(self, name: str) -> Kind[Any]:
        if name == TABLE and self.has_random_tables:
            return _TABLE_KIND
        return self.kinds.get(name, _PLAIN_KIND)

    def label(self, kind: str) -> str:
        return self.kind(kind).label or kind.replace("-", " ").capitalize()

    def plural(self, kind: str) -> str:
        return self.kind(kind).plural or f"{self.label(kind)}s"

    def count(self, kind: str, number: int) -> str:
        """`1 monster`, `2 NPCs`."""
        if noun := self.kind(kind).noun:
            return counted(number, noun)
        word = self.label(kind) if number == 1 else self.plural(kind)
        return f"{number} {word.lower() if word == word.capitalize() else word}"


_PLAIN_KIND: Kind[object] = Kind()
_TABLE_KIND: Kind[object] = Kind(role="other", summary=str)

ANY_GAME = System("", "Any game", Path(), Path())
"""The game of a random table that names none. It has no files, and no site lists it."""
