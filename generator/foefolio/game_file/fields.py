"""A field of a kind, as game.yaml declares it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any, Literal

from foefolio.content.problems import FieldPath
from foefolio.content.reading.source import Source
from foefolio.engine.frozen import frozen
from foefolio.game_file.patterns import Pattern
from foefolio.game_file.places import Place

Type = Literal["number", "fraction", "dice", "text", "prose", "word", "words", "yes-no", "entry", "parts"]
TYPES: tuple[Type, ...] = ("number", "fraction", "dice", "text", "prose", "word", "words", "yes-no", "entry")
AMOUNTS: tuple[Type, ...] = ("number", "fraction", "dice")
NOTE = "_note"
"""`ac: 15 (hide)` compiles to `ac` and `ac_note`."""
DICE, TYPE = "_dice", "_type"
"""`damage: d8 fire` also compiles to `damage_dice` and `damage_type`."""
_NOWHERE = Place(Source(""))
_WORDS_FOR_OR = frozenset({"or", "ou", "o", "oder", "of", "eller", "tai", "lub", "nebo", "vagy", "или"})


@frozen(kw_only=True, eq=False)
class Field:
    name: str
    at: Place = _NOWHERE
    """Where game.yaml declares it."""
    type: Type = "text"
    """That of its one value, of each item of its list, or of each value of its map."""
    is_list: bool = False
    is_map: bool = False
    keys: Mapping[str, str] = field(default_factory=dict)
    """A map's keys, with their labels. With none, it takes any."""
    parts: Mapping[str, Field] = field(default_factory=dict)
    is_required: bool = False
    patterns: Sequence[Pattern] = ()
    """Those of its `read`."""
    is_damage: bool = False
    """Whether its dice are followed by a damage type, or its words are such types."""
    notation: Callable[[str], str] = str
    """What written dice stand for, by the game's wording."""
    instead: Sequence[str] = ()
    """The words of its `or`, which may stand in place of its amount."""
    may_be_dice: bool = False
    """Whether its `or` has `dice`."""
    words: Mapping[str, str] = field(default_factory=dict)
    """The game's own for `or`, `and`, `yes` and `no`."""

    # The rest are as game.yaml has them. schemas/game/fields.json describes each.
    label: str = ""
    help: str = ""
    also: Sequence[str] = ()
    mistaken: Sequence[str] = ()
    default: Any = None
    example: Any = None
    min: int | None = None
    max: int | None = None
    signed: bool = False
    note: bool = False
    choices: Sequence[str] = ()
    of: Sequence[str] = ()
    formula: str = ""
    for_each: str = ""
    difference: str = ""
    written: bool = True
    switched_by: str = ""
    numbered: bool = False
    if_different: Literal["error", "warn", "allow"] = "error"
    roll: str = ""
    filter: bool = False
    column: bool = False
    show: str = ""
    shown_as: Pattern | None = None

    @property
    def read(self) -> list[str]:
        return [pattern.text for pattern in self.patterns]

    @property
    def is_single(self) -> bool:
        return not (self.is_list or self.is_map)

    @property
    def has_note(self) -> bool:
        return self.note or bool(self.instead)

    @cached_property
    def for_one(self) -> Field:
        """The same field, for one of its values."""
        return replace(self, is_list=False, is_map=False)

    @cached_property
    def further_names(self) -> list[str]:
        """What it compiles to besides its own name."""
        endings = [NOTE] * self.has_note + [DICE, TYPE] * (self.is_damage and self.type == "dice")
        return [self.name + ending for ending in endings]

    @cached_property
    def part_names(self) -> list[str]:
        """What formulas call the parts of one of its items. One with no parts is `value`."""
        return names_in(self.parts) or ["value"]

    @cached_property
    def alternative(self) -> str:
        """Its yes-no part with a word for `or` as its label, which offers an item in place of the last."""
        words = {*_WORDS_FOR_OR, self.words.get("or", "or").lower()}
        found = (name for name, p in self.parts.items() if p.type == "yes-no" and p.label.lower() in words)
        return next(found, "")

    def word(self, english: str) -> str:
        """The game's word for `or`, `and`, `yes` or `no`."""
        if english == "or" and self.alternative:
            return self.words.get("or") or self.parts[self.alternative].label.lower()
        return self.words.get(english, english)

    @property
    def truths(self) -> dict[str, bool]:
        """What a line may say for a yes-no field, in small letters."""
        named = dict.fromkeys((self.name, self.label, *self.also, "yes", self.word("yes")), True)
        return {
            word.lower(): is_so for word, is_so in (named | {"no": False, self.word("no"): False}).items()
        }

    def over(self, value: Any, change: Callable[..., Any]) -> Any:
        """Changes its one value, or each in its list or map."""
        if self.is_list:
            return [change(item) for item in value]
        return {key: change(item) for key, item in value.items()} if self.is_map else change(value)

    def each(self, value: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Any]]:
        """Its one value, or each in its list or map, with its path. `path` leads to the field."""
        if self.is_single:
            yield path, value
        else:
            yield from (
                ((*path, k), item) for k, item in (value.items() if self.is_map else enumerate(value))
            )

    def key_label(self, key: str) -> str:
        return self.keys.get(key) or label_of(key)


def label_of(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def names_in(fields: Mapping[str, Field]) -> list[str]:
    """What a formula may call them and their parts."""
    names = []
    for name, each in fields.items():
        inner = each.keys if each.is_map else each.parts
        names += [name, *(f"{name}.{key}" for key in inner), *each.further_names]
    return names
