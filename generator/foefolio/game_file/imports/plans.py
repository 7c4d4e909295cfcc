"""Reads and checks a kind's `read`, `rest` and `import`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from foefolio.content.problems import FieldPath, Position, closest, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.content.schemas.shapes import fold
from foefolio.game_file.field_reading import typed_for
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.formulas import key_position, position_in
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.names import SHARED, Names, names_of
from foefolio.game_file.imports.picking import Pick, Rule, Tests
from foefolio.game_file.imports.splitting import ItemReader
from foefolio.game_file.imports.statements import LineReader
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.patterns import Pattern, PatternError, compile_pattern

_KIND_WORDS = ("from", "where", "read", "ignore")
_WORDS = (*_KIND_WORDS, "each", "key", "value", "rename", "same_as")


@dataclass(frozen=True, eq=False)
class Plan:
    """How one kind is imported."""

    kind: str
    lines: LineReader
    rest: Field | None
    rule: Rule
    _readers: dict[int, ItemReader] = field(default_factory=dict)

    def filling(self, position: Position) -> Filling:
        return Filling(self.lines.names, position, self._readers)

    def is_enough(self, stated: set[str], is_game_named: bool = False) -> bool:
        """Whether these fields make something an entry of this kind, even a faulty one."""
        own = stated & self._own.keys()
        if is_game_named:
            return bool(own)
        has_half_of_required = 2 * len(own & self._required) >= len(self._required)
        return has_half_of_required and len(own) >= min(2, len(self._required) or 2)

    @cached_property
    def is_read_from_text(self) -> bool:
        """A kind that needs few numbers would be found in any page of rules."""
        return (
            bool(self.lines.patterns or self.rest)
            or sum(self._own[n].type in AMOUNTS for n in self._required) > 1
        )

    @cached_property
    def keys(self) -> set[str]:
        """The keys and columns that it may read, folded."""
        paths = (*self.lines.names.spellings, *_paths(replace(self.rule, start=None)))
        return {fold(name) for path in paths for name in (path, path.partition(".")[0])}

    @cached_property
    def _own(self) -> dict[str, Field]:
        return {name: own for name, own in self.lines.names.fields.items() if name not in SHARED}

    @cached_property
    def _required(self) -> set[str]:
        return {name for name, own in self._own.items() if own.is_required}


def read_plan(kind: DeclaredKind, source: Source) -> Plan:
    names = Names({**SHARED, **kind.fields})
    reader = _PlanReader(source)
    written = enumerate(kind.about.get("read", ()))
    patterns = [
        p for index, text in written for p in reader.stat_lines(text, (*kind.place, "read", index), names)
    ]
    rest = names.find(name := kind.about.get("rest", ""))
    if name and not (rest and (rest[0].is_list or rest[0].type in ("prose", "text")) and not rest[1]):
        fitting = [key for key, own in names.fields.items() if own.is_list or own.type == "prose"]
        cause = f"{quoted(name)} cannot hold lines of text." if rest else f"There is no field {quoted(name)}."
        reader.fault((*kind.place, "rest"), cause, suggest(name, fitting, f"Name {either(fitting)}."))
    whole = Field(name=kind.name, place=(), type="parts", parts=names.fields)
    rule = reader.rule(kind.about.get("import", {}), (*kind.place, "import"), whole, _KIND_WORDS)
    return Plan(kind.name, LineReader(names, patterns), rest[0] if rest else None, rule)


def _paths(pick: Pick | None) -> Iterator[str]:
    if isinstance(pick, str):
        yield pick
    elif isinstance(pick, Pattern):
        yield from (slot.name for slot in pick.slots)
    elif isinstance(pick, Rule):
        yield from (path for path, _ in (*pick.where, *pick.read))
        yield from _paths((pick.start or (), *(each for _, each in pick.fields)))
    else:
        yield from (path for each in pick or () for path in _paths(each))


@dataclass
class _PlanReader:
    source: Source

    def fault(self, where: FieldPath | Position, cause: str, mend: str) -> None:
        self.source.error(where, "bad-game", cause, mend)

    def stat_lines(self, text: str, place: FieldPath, names: Names) -> Iterator[Pattern]:
        """A pattern of several lines is a pattern for each."""
        for line in re.finditer(r"\S.*", text):
            start = line.start()
            try:
                pattern = names.pattern(line[0])
            except PatternError as error:
                self._report(error, text, start, place)
                continue
            seen = set()
            for slot in (slot for slot in pattern.slots if slot.name != "_"):
                at = position_in(text, start + slot.position, place, self.source)
                cause = f"There is no field `{slot.name}`"
                if slot.name in seen:
                    self.fault(
                        at, f"`{slot.name}` is in the pattern twice.", "Write `{_}` for text to pass over."
                    )
                elif not names.find(slot.name) and (meant := closest(slot.name, names.spellings)):
                    self.fault(at, f"{cause}.", f"Did you mean `{meant}`?")
                elif not names.find(slot.name):
                    mend = "Add it to `fields`, or write `{_}` to pass over it."
                    self.source.warn(at, "unknown-field", f"{cause}, so an import keeps it in `notes`.", mend)
                seen.add(slot.name)
            if len(pattern.parts) == 1 and pattern.types.get(next(iter(seen), ""), "").startswith("text"):
                self.fault(place, "This pattern fits every line.", "Add the words around it, or use `rest`.")
            yield pattern

    def rule(self, about: Mapping[str, Any], place: FieldPath, own: Field, words: tuple[str, ...]) -> Rule:
        inner = own.parts if not own.is_map else {key: Field(name=key, place=()) for key in own.keys}
        fields: dict[str, Pick] = {}
        for key, written in about.items():
            name = next((name for name in inner if fold(name) == fold(key)), None)
            if key in words and (name is None or key in _KIND_WORDS):
                continue
            if name is None and not (own.is_map and not own.keys):
                mend = suggest(key, [*inner, *words], f"Write {either([*inner, *words])}.")
                self.fault(
                    key_position((*place, key), self.source),
                    f"`{own.name}` has no field {quoted(key)}.",
                    mend,
                )
            elif isinstance(written, Mapping) and "same_as" in written:
                fields[name or key] = self._same(written, (*place, key), about, inner[name] if name else own)
            else:
                fields[name or key] = self._pick(written, (*place, key), inner[name] if name else own, True)
        given = {key: value for key, value in about.items() if key in _KIND_WORDS or key not in inner}
        picks = {
            key: self._pick(given[key], (*place, key), own if key == "each" else SHARED["name"], False)
            for key in ("from", "each", "key", "value")
            if key in given and key in words
        }
        if "key" in picks and not own.is_map:
            self.fault(
                (*place, "key"), f"`{own.name}` has no keys.", "Remove `key`, or give the field `keys`."
            )
        if "value" in picks and "key" not in picks:
            self.fault(
                (*place, "value"), "`value` goes with `key`.", "Add `key`, or write `each` in its place."
            )
        if "each" in picks and fields:
            cause = f"`{next(iter(fields))}` does nothing beside `each`."
            self.fault((*place, "each"), cause, "Move it into `each`, or remove one of the two.")
        if "same_as" in given:
            self.fault((*place, "same_as"), "`same_as` does nothing here.", "Put it right under a field.")
        fields |= {"value": picks["value"]} if "value" in picks else {}
        rename = self._table(given.get("rename", {}), (*place, "rename"), "{M: medium}")
        return Rule(
            start=picks.get("from"),
            where=self._tests(given.get("where", {}), (*place, "where")),
            read=self._tests(given.get("read", {}), (*place, "read"), own),
            each=picks.get("each"),
            key=picks.get("key"),
            rename=tuple((fold(old), new[0]) for old, new in rename.items() if new),
            ignore=tuple(
                path.strip()
                for text in self._texts(given.get("ignore", []), (*place, "ignore"))
                for path in text.split(",")
            ),
            fields=tuple(fields.items()),
        )

    def _same(
        self, written: Mapping[str, Any], place: FieldPath, about: Mapping[str, Any], own: Field
    ) -> Pick:
        rules = {k: v for k, v in about.items() if isinstance(v, Mapping) and "same_as" not in v}
        if (name := str(written["same_as"])) not in rules:
            mend = suggest(name, rules, "Name a field whose import is written out in braces.")
            self.fault((*place, "same_as"), f"There is no import of {quoted(name)} to copy.", mend)
            return ()
        copied = {key: value for key, value in rules[name].items() if key != "from"}
        own_keys = {key: value for key, value in written.items() if key != "same_as"}
        # A fault in what is copied is reported once, where it is written.
        return self._pick(copied | own_keys, place, own, True) if not self.source.failed else ()

    def _pick(self, written: Any, place: FieldPath, own: Field, is_field: bool) -> Pick:
        if isinstance(written, list):
            return tuple(
                self._pick(each, (*place, index), own, is_field) for index, each in enumerate(written)
            )
        if written == {}:
            self.fault(place, "YAML reads these braces as fields.", "Put the text in quotes.")
        if isinstance(written, Mapping):
            rule = self.rule(written, place, own, _WORDS)
            if rule.start or not is_field:
                return rule
            return replace(rule, start=tuple(names_of(own)), may_stay=bool(rule.fields) and not own.is_list)
        if "{" in (text := str(written)):
            return self._pattern(text, place) or ()
        if re.search(r"\[\d*\]|^\.|\.\.", text):
            mend = "Put a dot between its steps, as in `armor.0.value` or `attacks.name`."
            self.fault(place, f"{quoted(text)} is not a path.", mend)
        return text

    def _tests(self, written: Any, place: FieldPath, own: Field | None = None) -> Tests:
        """A pattern is tried first with its slots taking only what the parts of `own` hold."""
        tests = []
        for path, texts in self._table(written, place, "{type: melee}").items():
            patterns = [found for text in texts if (found := self._pattern(text, (*place, path)))]
            typed = [typed_for(own, pattern) for pattern in patterns] if own else []
            tests.append((path, (*typed, *patterns)))
        return tuple(tests)

    def _table(self, written: Any, place: FieldPath, example: str) -> dict[str, list[str]]:
        if isinstance(written, Mapping):
            return {key: self._texts(value, (*place, key)) for key, value in written.items()}
        self.fault(place, f"`{place[-1]}` must hold pairs here.", f"Write it like `{place[-1]}: {example}`.")
        return {}

    def _texts(self, written: Any, place: FieldPath) -> list[str]:
        items = written if isinstance(written, list) else [written]
        if any(isinstance(item, Mapping | list) for item in items):
            self.fault(place, "Text belongs here, but YAML reads it as fields.", "Put it in quotes.")
            return []
        return [str(item).lower() if isinstance(item, bool) else str(item) for item in items]

    def _pattern(self, text: str, place: FieldPath) -> Pattern | None:
        try:
            return compile_pattern(text)
        except PatternError as error:
            self._report(error, text, 0, place)
            return None

    def _report(self, error: PatternError, text: str, start: int, place: FieldPath) -> None:
        self.fault(position_in(text, start + error.position, place, self.source), error.cause, error.mend)
