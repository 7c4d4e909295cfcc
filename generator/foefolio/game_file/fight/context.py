"""What the readers of `fight` and `encounters` share: the creatures' fields, and checks of names."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from foefolio.content.problems import either
from foefolio.content.schemas.shapes import fold
from foefolio.engine.fights.setup import FIGHT_NAMES, OWN_NAMES
from foefolio.engine.formulas import parse
from foefolio.engine.formulas.nodes import Name
from foefolio.engine.rolls.named import NamedRoll
from foefolio.game_file.fields import AMOUNTS, Field, names_in
from foefolio.game_file.formulas import read_formula
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.places import Place
from foefolio.game_file.roll_inputs import choice_in_quotes
from foefolio.game_file.rules import Rules


@dataclass
class Context:
    rules: Rules
    kinds: Mapping[str, DeclaredKind]
    """Those that fight."""
    further: Mapping[str, Field] = field(default_factory=dict)
    """What a game's Python gives its creatures, and the numbers that only heroes have."""
    party: Collection[str] = ()
    counters: list[str] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)
    """The counters that are the GM's."""
    conditions: list[str] = field(default_factory=list)
    durations: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    """What a roll may be for: the parts of actions, the options, and all that attacks ask."""
    used: set[str] = field(default_factory=set)
    """Every name in the formulas read so far."""

    @cached_property
    def fields(self) -> dict[str, Field]:
        own = {name: each for kind in reversed([*self.kinds.values()]) for name, each in kind.fields.items()}
        return {**own, **self.further}

    @cached_property
    def field_names(self) -> list[str]:
        every = (*(kind.fields for kind in self.kinds.values()), self.further)
        return list(dict.fromkeys(name for fields in every for name in names_in(fields)))

    @property
    def fight_names(self) -> list[str]:
        return [*FIGHT_NAMES, *self.party]

    @property
    def foe_lists(self) -> list[str]:
        """`foes.hp` lists the `hp` of each foe."""
        return [f"foes.{name}" for name in self.field_names]

    @property
    def own_names(self) -> list[str]:
        return [*self.field_names, *self.counters, *OWN_NAMES, *(f"full.{name}" for name in self.counters)]

    @property
    def names(self) -> list[str]:
        """What a formula about one creature in a fight may use."""
        return [*self.own_names, *self.fight_names]

    def formula(self, at: Place, names: Collection[str], is_text: bool = False) -> str:
        """Empty if it is not written, or has a fault."""
        if (read := read_formula(at, names, is_text)) is None:
            return ""
        for name, _ in read.names:
            self.used.add(name)
            whole = name.partition(".")[0]
            is_count = at.path[0] == "fight" and whole in FIGHT_NAMES and whole not in self.fields
            if is_count and name not in names:
                mend = "Only `encounters` and a side's `initiative` have lists such as `foes.hp`."
                at.error(f"Here `{whole}` is a count, with no parts.", mend, "unknown-name")
        return read.text

    def amount(self, at: Place, names: Collection[str]) -> str:
        """A formula that must come to a number or dice."""
        text = self.formula(at, names)
        name = root.name if text and isinstance(root := parse(text).root, Name) else ""
        if name not in ("damage", *self.counters) and self.field_at(name) and not self.is_amount(name):
            parts = [n for n in self.field_names if n.startswith(f"{name}.") and self.is_amount(n)]
            mend = f"Write {either(parts[:6])}." if parts else "Name a field that is one number, or dice."
            at.error(f"A number is needed here, which `{name}` is not.", mend, "bad-formula")
        return text

    def part_names(self, name: str) -> list[str]:
        """What formulas call the parts of an item of this field, in any kind."""
        fields = (kind.fields[name] for kind in self.kinds.values() if name in kind.fields)
        return [part for each in fields for part in each.part_names]

    def field_at(self, name: str) -> Field | None:
        outer, _, inner = name.partition(".")
        found = self.fields.get(outer)
        return found.parts.get(inner) if found and inner and found.parts else found

    def is_amount(self, name: str) -> bool:
        found, outer = self.field_at(name), self.fields.get(name.partition(".")[0])
        if not (found and outer) or outer.is_list or found.is_list:
            return False
        return found.type in AMOUNTS and (not found.is_map or "." in name)

    def label(self, name: str) -> str:
        outer, _, inner = name.partition(".")
        found = self.field_at(name)
        if found and inner and found.is_map:
            return f"{found.label}: {found.key_label(inner)}"
        return found.label if found else outer.replace("_", " ").capitalize()

    def counter(self, at: Place) -> str:
        return known(at, self.counters, "counter", "A new one goes under `counters`.")

    def condition(self, at: Place, others: Collection[str] = ()) -> str:
        what = "effect or condition" if others else "condition"
        return known(at, [*others, *self.conditions], what, "A new condition goes under `conditions`.")

    def duration(self, at: Place) -> tuple[str, int]:
        """One of the game's, or a number of rounds."""
        if rounds := rounds_in(at.value):
            return "", rounds
        return known(at, self.durations, "duration", "It may also be like `3 rounds`.").lower(), 0

    def roll(self, at: Place) -> tuple[str, NamedRoll | None]:
        name = known(at, self.rules.rolls, "roll", "A new one goes under `rolls`.")
        return name, self.rules.rolls.get(name)

    def inputs(self, at: Place, roll: NamedRoll, names: Collection[str]) -> dict[str, str]:
        """A roll's `with`: one formula for its main input, or several by name."""
        if not isinstance(at.value, str):
            return {
                name: self.formula(choice_in_quotes(each, roll.inputs[name], names), names)
                for each in at
                if (name := known(each.key, roll.inputs, f"input of {roll.label} called"))
            }
        if roll.main_input is None:
            at.error(f"{roll.label} has no input.", "Remove `with`, or give the roll `inputs`.")
            return {}
        read = self.amount if roll.inputs[roll.main_input].type == "number" else self.formula
        return {roll.main_input: read(at, names)}


def rounds_in(words: str | None) -> int:
    found = re.fullmatch(r"(\d{1,3})(?: rounds?)?", words or "")
    return int(found[1]) if found else 0


def known(at: Place, among: Collection[str], what: str, mend: str = "") -> str:
    """The word as it is declared. Empty if none is written or, once reported, if it is not declared."""
    if at.value is None:
        return ""
    word = next((each for each in among if fold(each) == fold(at.value)), "")
    if not word:
        at.is_among(among, what, f"Write {either([*among][:20])}. {mend}".strip() if among else mend)
    return word
