"""Reads and checks a kind's `read`, `rest` and `import`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from foefolio.content.problems import Position, closest, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.content.schemas.shapes import fold
from foefolio.convert.text.hooks import TextHooks
from foefolio.game_file.field_reading import read_fields, typed_for
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.names import SHARED, Names, names_of
from foefolio.game_file.imports.picking import Pick, Rule, Tests
from foefolio.game_file.imports.splitting import ItemReader
from foefolio.game_file.imports.statements import LineReader
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.patterns import Pattern, PatternError, compile_pattern
from foefolio.game_file.places import Place, position_in

_KIND_WORDS = ("from", "where", "read", "ignore")
_TEXT_WORDS = ("labels", "words", "assume", "signs", "commas", "passages")
_WORDS = (*_KIND_WORDS, "each", "key", "value", "rename", "same_as")


@dataclass(frozen=True, eq=False)
class Plan:
    """How one kind is imported."""

    kind: str
    lines: LineReader
    rest: Field | None
    rule: Rule
    assumed: Mapping[str, str]
    """The values of fields that a stat line may leave out."""
    signs: Sequence[str] = ()
    """Fields of which a stat block in text states at least one."""
    commas: Sequence[str] = ()
    """Lists of prose whose items are parted by commas, and are not sentences."""
    has_passages: bool = False
    """Whether all but the description has a label, so that a list ends where its passage does."""
    hooks: TextHooks = field(default_factory=TextHooks)
    _readers: dict[int, ItemReader] = field(default_factory=dict)

    def filling(self, position: Position) -> Filling:
        return Filling(position, self.lines.names, self._readers)

    def is_enough(self, stated: set[str], is_game_named: bool = False) -> bool:
        """Whether these fields make something an entry of this kind, even a faulty one."""
        own = stated & self._own.keys()
        if is_game_named:
            return bool(own)
        if self.signs:
            # A title, such as `Rope (10)`, may stand over any labelled prose.
            others = [self._own[name] for name in own]
            count = sum((not each.is_list and each.type != "prose") or each is self.rest for each in others)
            return count > 1 and not own.isdisjoint(self.signs)
        if self.assumed and self.has_needed(own) and len(own) > 2:
            return True
        has_half_of_required = 2 * len(own & self.required) >= len(self.required)
        return has_half_of_required and len(own) >= min(2, len(self.required) or 2)

    def has_needed(self, stated: set[str]) -> bool:
        return bool(stated) and self.required <= stated | self.assumed.keys()

    @property
    def has_own_items(self) -> bool:
        """Whether the game's Python reads the unlabelled lines under the stats."""
        return self.rest is not None and self.rest.name in self.hooks.readers

    @cached_property
    def is_read_from_text(self) -> bool:
        """A kind that needs few numbers would be found in any page of rules."""
        return (
            bool(self.lines.patterns or self.rest)
            or sum(self._own[n].type in AMOUNTS for n in self.required) > 1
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
    def required(self) -> set[str]:
        return {name for name, own in self._own.items() if own.is_required}


def read_plan(kind: DeclaredKind) -> Plan:
    fields, about = {**SHARED, **kind.fields}, kind.at["import"]
    labels, words, assumed = (
        tuple(_labels(about[key], fields)) if key in about and key not in fields else ()
        for key in _TEXT_WORDS[:3]
    )
    signs, commas = (
        _fields(about[key], fields) if key in about and key not in fields else [] for key in _TEXT_WORDS[3:5]
    )
    names = Names(fields, labels, words)
    patterns = [pattern for at in kind.at["read"] for pattern in _stat_lines(at, names)]
    has_passages = "passages" not in fields and str(about.get("passages")).lower() in ("yes", "true")
    rest = names.find(name := "description" if has_passages else kind.at.get("rest", ""))
    if name and not (rest and (rest[0].is_list or rest[0].type in ("prose", "text")) and not rest[1]):
        fitting = [key for key, own in fields.items() if own.is_list or own.type == "prose"]
        cause = f"{quoted(name)} cannot hold lines of text." if rest else f"There is no field {quoted(name)}."
        kind.at["rest"].error(cause, suggest(name, fitting, f"Name {either(fitting)}."))
    rule = _rule(about, Field(name=kind.name, type="parts", parts=fields), (*_KIND_WORDS, *_TEXT_WORDS))
    return Plan(
        kind.name,
        LineReader(names, patterns),
        rest[0] if rest else None,
        rule,
        {own.name: value for value, own in assumed},
        signs,
        commas,
        has_passages,
    )


def text_plans(plans: Sequence[Plan], hooks: TextHooks) -> list[Plan]:
    joined, apart = (
        [p for p in plans if p.kind in hooks.kinds],
        [p for p in plans if p.kind not in hooks.kinds],
    )
    if hooks.printed:
        at = Place(Source(""), hooks.printed, ("printed",))
        joined.append(read_plan(DeclaredKind("printed", read_fields(at["fields"]), at, None, {}, False)))
    return [
        replace(plan, hooks=hooks, lines=replace(plan.lines, has_loose_words="" in hooks.readers))
        for plan in (*apart, *([_as_one(joined)] if joined else []))
    ]


def _as_one(plans: Sequence[Plan]) -> Plan:
    """The first, with the fields and labels of the others."""
    first, *others = (plan.lines.names for plan in plans)
    fields, labels = dict(first.fields), first.labels
    for each in others:
        fields |= {
            name: replace(own, is_required=False) for name, own in each.fields.items() if name not in fields
        }
        labels += tuple((written, fields[own.name]) for written, own in each.labels)
    return replace(plans[0], lines=LineReader(Names(fields, labels, first.words), plans[0].lines.patterns))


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


def _labels(at: Place, fields: Mapping[str, Field]) -> Iterator[tuple[str, Field]]:
    for each in _pairs(at, "{hp: [hit points, health]}"):
        if each.key.is_among(fields, "field", f"Write {either(fields)}.", "bad-game"):
            yield from ((label, fields[each.name]) for label in _listed(each))


def _fields(at: Place, fields: Mapping[str, Field]) -> list[str]:
    mend = f"Write {either(fields)}."
    return [name for name in _listed(at) if at.holding(name).is_among(fields, "field", mend, "bad-game")]


def _stat_lines(at: Place, names: Names) -> Iterator[Pattern]:
    """A pattern of several lines is a pattern for each."""
    for line in re.finditer(r"\S.*", at.value):
        if not _pattern(at, line[0], line.start()):
            continue
        pattern, seen = names.pattern(line[0]), set()
        for slot in (slot for slot in pattern.slots if slot.name != "_"):
            cause, offset = f"There is no field `{slot.name}`", line.start() + slot.position
            if slot.name in seen:
                mend = "Write `{_}` for text to pass over."
                at.error(f"`{slot.name}` is in the pattern twice.", mend, offset=offset)
            elif not names.find(slot.name) and (meant := closest(slot.name, names.spellings)):
                at.error(f"{cause}.", f"Did you mean `{meant}`?", offset=offset)
            elif not names.find(slot.name):
                where = position_in(at.value, offset, at.path, at.source)
                mend = "Add it to `fields`, or write `{_}` to pass over it."
                at.source.warn(where, "unknown-field", f"{cause}, so an import keeps it in `notes`.", mend)
            seen.add(slot.name)
        if len(pattern.parts) == 1 and pattern.types.get(next(iter(seen), ""), "").startswith("text"):
            at.error("This pattern fits every line.", "Add the words around it, or use `rest`.")
        yield pattern


def _rule(at: Place, own: Field, words: tuple[str, ...]) -> Rule:
    inner = own.parts if not own.is_map else {key: Field(name=key) for key in own.keys}
    fields: dict[str, Pick] = {}
    for each in at:
        key = each.name
        name = next((name for name in inner if fold(name) == fold(key)), None)
        if key in words and (name is None or key in _KIND_WORDS):
            continue
        if name is None and not (own.is_map and not own.keys):
            mend = suggest(key, [*inner, *words], f"Write {either([*inner, *words])}.")
            each.key.error(f"`{own.name}` has no field {quoted(key)}.", mend)
        elif written := _copied(each, at) if "same_as" in each else each:
            fields[name or key] = _pick(written, inner[name] if name else own, True)
    given = at.holding(
        {each.name: each.value for each in at if each.name in _KIND_WORDS or each.name not in inner}
    )
    picks = {
        key: _pick(given[key], own if key == "each" else SHARED["name"], False)
        for key in ("from", "each", "key", "value")
        if key in given and key in words
    }
    if "key" in picks and not own.is_map:
        at["key"].error(f"`{own.name}` has no keys.", "Remove `key`, or give the field `keys`.")
    if "value" in picks and "key" not in picks:
        at["value"].error("`value` goes with `key`.", "Add `key`, or write `each` in its place.")
    if "each" in picks and fields:
        cause = f"`{next(iter(fields))}` does nothing beside `each`."
        at["each"].error(cause, "Move it into `each`, or remove one of the two.")
    given.refuse("same_as", "here", "Put it right under a field.")
    fields |= {"value": picks["value"]} if "value" in picks else {}
    renamed = _pairs(given["rename"], "{M: medium}")
    return Rule(
        start=picks.get("from"),
        where=_tests(given["where"]),
        read=_tests(given["read"], own),
        each=picks.get("each"),
        key=picks.get("key"),
        rename=tuple((fold(each.name), new) for each in renamed for new in _texts(each)[:1]),
        ignore=tuple(_listed(given["ignore"])) if "ignore" in given else (),
        fields=tuple(fields.items()),
    )


def _copied(at: Place, around: Place) -> Place | None:
    """An import with the keys of the one that its `same_as` names."""
    rules = {each.name: each.value for each in around if each.names and "same_as" not in each}
    if (name := str(at.get("same_as"))) not in rules:
        mend = suggest(name, rules, "Name a field whose import is written out in braces.")
        at["same_as"].error(f"There is no import of {quoted(name)} to copy.", mend)
    # A fault in what is copied is reported once, where it is written.
    if at.source.failed:
        return None
    copied = {key: value for key, value in rules[name].items() if key != "from"}
    return at.holding(copied | {key: value for key, value in at.value.items() if key != "same_as"})


def _pick(at: Place, own: Field, is_field: bool) -> Pick:
    if isinstance(at.value, list):
        return tuple(_pick(each, own, is_field) for each in at)
    if at.value == {}:
        at.error("YAML reads these braces as fields.", "Put the text in quotes.")
    if isinstance(at.value, Mapping):
        rule = _rule(at, own, _WORDS)
        if rule.start or not is_field:
            return rule
        return replace(rule, start=tuple(names_of(own)), may_stay=bool(rule.fields) and not own.is_list)
    if "{" in (text := str(at.value)):
        return _pattern(at, text) or ()
    if re.search(r"\[\d*\]|^\.|\.\.", text):
        mend = "Put a dot between its steps, as in `armor.0.value` or `attacks.name`."
        at.error(f"{quoted(text)} is not a path.", mend)
    return text


def _tests(at: Place, own: Field | None = None) -> Tests:
    """A pattern is tried first with its slots taking only what the parts of `own` hold."""
    tests = []
    for each in _pairs(at, "{type: melee}"):
        patterns = [found for text in _texts(each) if (found := _pattern(each.holding(text), text))]
        typed = [typed_for(own, pattern) for pattern in patterns] if own else []
        tests.append((each.name, (*typed, *patterns)))
    return tuple(tests)


def _pairs(at: Place, example: str) -> list[Place]:
    if not isinstance(at.value, Mapping | None):
        at.error(f"`{at.name}` must hold pairs here.", f"Write it like `{at.name}: {example}`.")
    return [at[name] for name in at.names]


def _texts(at: Place) -> list[str]:
    items = at.value if isinstance(at.value, list) else [at.value]
    if any(isinstance(item, Mapping | list) for item in items):
        at.error("Text belongs here, but YAML reads it as fields.", "Put it in quotes.")
        return []
    return [str(item).lower() if isinstance(item, bool) else str(item) for item in items]


def _listed(at: Place) -> list[str]:
    return [word.strip() for text in _texts(at) for word in text.split(",") if word.strip()]


def _pattern(at: Place, text: str, start: int = 0) -> Pattern | None:
    try:
        return compile_pattern(text)
    except PatternError as error:
        at.error(error.cause, error.mend, offset=start + error.position)
        return None
