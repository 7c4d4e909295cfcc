"""What the readers of `fight` and `encounters` share: the creatures' fields, and checks of names."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from foefolio.content.problems import FieldPath, Position, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.content.schemas.shapes import fold
from foefolio.engine.fights.setup import FIGHT_NAMES, OWN_NAMES
from foefolio.engine.formulas import Formula
from foefolio.engine.formulas.nodes import Name
from foefolio.engine.rolls.named import NamedRoll
from foefolio.game_file.fields import AMOUNTS, Field, names_in
from foefolio.game_file.formulas import key_position, read_formula
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.rules import Rules


@dataclass
class Context:
    source: Source
    rules: Rules
    kinds: Mapping[str, DeclaredKind]
    """Those that fight."""
    further: Mapping[str, Field] = field(default_factory=dict)
    """What a game's Python gives its creatures, and the numbers that only heroes have."""
    party: Collection[str] = ()
    counters: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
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
    def own_names(self) -> list[str]:
        return [*self.field_names, *self.counters, *OWN_NAMES, *(f"full.{name}" for name in self.counters)]

    @property
    def names(self) -> list[str]:
        """What a formula about one creature in a fight may use."""
        return [*self.own_names, *self.fight_names]

    def formula(self, text: object, place: FieldPath, names: Collection[str]) -> str:
        """Empty if it is not written, or has a fault."""
        read = self._read(text, place, names)
        return read.text if read else ""

    def amount(self, text: object, place: FieldPath, names: Collection[str]) -> str:
        """A formula that must come to a number or dice."""
        read = self._read(text, place, names)
        name = read.root.name if read and isinstance(read.root, Name) else ""
        if (
            name != "damage"
            and self.field_at(name)
            and not self.is_amount(name)
            and name not in self.counters
        ):
            parts = [
                each for each in self.field_names if each.startswith(f"{name}.") and self.is_amount(each)
            ]
            mend = f"Write {either(parts[:6])}." if parts else "Name a field that is one number, or dice."
            self.source.error(place, "bad-formula", f"A number is needed here, which `{name}` is not.", mend)
        return read.text if read else ""

    def _read(self, text: object, place: FieldPath, names: Collection[str]) -> Formula | None:
        read = None if text is None else read_formula(text, place, names, self.rules.lookups, self.source)
        for name, _ in read.names if read else ():
            self.used.add(name)
            whole = name.partition(".")[0]
            if (
                place[0] == "fight"
                and name not in names
                and whole in FIGHT_NAMES
                and whole not in self.fields
            ):
                mend = "Only `encounters` and a side's `initiative` have lists such as `foes.hp`."
                self.source.error(place, "unknown-name", f"Here `{whole}` is a count, with no parts.", mend)
        return read

    def part_names(self, name: str) -> list[str]:
        """What formulas call the parts of an item of this field, in any kind."""
        fields = (kind.fields[name] for kind in self.kinds.values() if name in kind.fields)
        return [part for each in fields for part in names_in(each.parts) or ["value"]]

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

    def known(
        self, word: str, among: Collection[str], what: str, place: FieldPath | Position, mend: str = ""
    ) -> str:
        """The word as it is declared. Empty, once reported, if it is not."""
        for each in among:
            if fold(each) == fold(word):
                return each
        mend = " ".join(filter(None, [f"Write {either([*among][:20])}." if among else "", mend]))
        self.source.error(
            place, "unknown-name", f"There is no {what} {quoted(word)}.", suggest(word, among, mend)
        )
        return ""

    def known_key(self, place: FieldPath, among: Collection[str], what: str, mend: str = "") -> str:
        return self.known(str(place[-1]), among, what, key_position(place, self.source), mend)

    def counter(self, place: FieldPath) -> str:
        return self.known_key(place, self.counters, "counter", "A new one goes under `counters`.")

    def condition(self, word: str, place: FieldPath, others: Collection[str] = ()) -> str:
        what = "effect or condition" if others else "condition"
        return self.known(
            word, [*others, *self.conditions], what, place, "A new condition goes under `conditions`."
        )

    def roll(self, word: str, place: FieldPath) -> tuple[str, NamedRoll | None]:
        name = self.known(word, self.rules.rolls, "roll", place, "A new one goes under `rolls`.")
        return name, self.rules.rolls.get(name)

    def inputs(
        self, written: object, roll: NamedRoll, place: FieldPath, names: Collection[str]
    ) -> dict[str, str]:
        """A roll's `with`: one formula for its main input, or several by name."""
        if written is None:
            return {}
        if not isinstance(written, Mapping):
            if roll.main_input is None:
                self.fault(place, f"{roll.label} has no input.", "Remove `with`, or give the roll `inputs`.")
                return {}
            read = self.amount if roll.inputs[roll.main_input].type == "number" else self.formula
            return {roll.main_input: read(written, place, names)}
        inputs = {}
        for key, text in written.items():
            if name := self.known_key((*place, key), roll.inputs, f"input of {roll.label} called"):
                is_choice = text in roll.inputs[name].choices and text not in names
                inputs[name] = self.formula(f'"{text}"' if is_choice else text, (*place, key), names)
        return inputs

    def needs(self, about: Mapping[str, Any], place: FieldPath, keys: str, is_met: object, what: str) -> None:
        """Reports each of the keys that would have no effect."""
        for key in (key for key in keys.split() if key in about and not is_met):
            self.key_fault(
                (*place, key), f"`{key}` does nothing without {what}.", "Add that, or remove this key."
            )

    def fault(self, place: FieldPath, cause: str, mend: str) -> None:
        self.source.error(place, "bad-game", cause, mend)

    def key_fault(self, place: FieldPath, cause: str, mend: str) -> None:
        self.source.error(key_position(place, self.source), "bad-game", cause, mend)
