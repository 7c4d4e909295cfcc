"""From one file's text to an entry: parse, normalise, validate, derive and check."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import cast

from foefolio.content.entries.entry import Entry
from foefolio.content.problems import Position, UnreadableError, either, quoted, suggest
from foefolio.content.prose.comments import may_have_comments, tree_uncommented
from foefolio.content.prose.marks import mark_entry
from foefolio.content.reading import yaml_tree
from foefolio.content.reading.source import MAX_PROBLEMS, Source
from foefolio.content.schemas.loading import schemas_of, warning_codes
from foefolio.content.schemas.normalise import Normaliser
from foefolio.content.schemas.shapes import field_name, fold
from foefolio.content.schemas.validate import validate
from foefolio.content.schemas.variants import EXTENDS
from foefolio.content.system import ANY_GAME, TABLE, System
from foefolio.content.tables.entries import derive_table, with_plain_rows
from foefolio.engine.frozen import frozen

ENTRY_SUFFIXES = (".yaml", ".yml")
_MISTAKEN_FOR_EXTENDS = ("extend", "extents", "exends", "extneds", "inherits", "basedon", "variantof")
_ONE_ENTRY = "Give each entry a file of its own, which starts with `system:`, `kind:` and `name:`."

NEW_GAME = "To describe a game of your own, run `foefolio new game ID`."


@frozen(eq=False)
class VariantFile:
    """A file with `extends`, which can be read no further until its base is known."""

    path: str
    source: Source
    root: yaml_tree.Mapping
    extends: str
    name: str
    system: str
    kind: str
    """Each of these three is empty if the file leaves it out."""

    @property
    def id(self) -> str:
        return posixpath.splitext(self.path)[0]

    @property
    def position(self) -> Position:
        return self.position_of(EXTENDS)

    def position_of(self, name: str) -> Position:
        return (_field(self.root, name) or self.root).position


def load_entry(source: Source, path: str, systems: Mapping[str, System]) -> Entry | None:
    """`read_entry`, for a file that has no others around it, and so cannot be a variant."""
    entry = read_entry(source, path, systems)
    if isinstance(entry, VariantFile):
        cause = f"There is no entry {quoted(entry.extends)} here."
        source.error(entry.position, "unknown-reference", cause, "Write this entry out in full.")
        return None
    return entry


def read_entry(source: Source, path: str, systems: Mapping[str, System]) -> Entry | VariantFile | None:
    """Reads `source.text` as the entry at `path`, and reports its problems to `source`.

    An entry whose fields are invalid has no model. It is still returned, so that references to it are not
    reported as well. None means that not even its game and kind could be read, or that it has too
    many mistakes to go on.
    """
    try:
        root = yaml_tree.only_mapping(source.text, "entry", _ONE_ENTRY)
        if may_have_comments(source.text):
            root = cast(yaml_tree.Mapping, tree_uncommented(root))
        if variant := _as_variant(root, path, source, systems):
            return replace(variant, root=mark_entry(root, source))
        system = ANY_GAME if _is_table_for_any_game(root) else systems[_choose(root, "system", systems)]
        kind = _choose(root, "kind", schemas_of(system))
        root = mark_entry(root, source, schemas_of(system)[kind]["properties"])
        _check_kind(root, system, kind)
    except UnreadableError as error:
        source.refuse(error)
        return None

    if kind == TABLE and system.has_random_tables:
        root = with_plain_rows(root, source)
    reader = Normaliser(source, system.forms, whole_file=True)
    data = reader.read(root, schemas_of(system)[kind]) | {"system": system.id, "kind": kind}
    if system is ANY_GAME:
        del data["system"]
    return finish_entry(
        Entry(
            path, system, kind, data, source, reader.prose, reader.references, reader.files, reader.reported
        )
    )


def finish_entry(entry: Entry) -> Entry | None:
    """Validates, derives and checks an entry whose fields have been read."""
    system, source, data, hooks = entry.system, entry.source, entry.data, entry.hooks
    if not (source.is_full and source.failed):
        validate(data, schemas_of(system)[entry.kind], source, entry.invalid)
    if source.is_full and source.failed:
        return None
    if not any(bad[:1] == ("silence",) for bad in entry.invalid):
        _silence(data.get("silence", ()), source, system)
    if entry.is_table:
        entry.model = None if entry.invalid else derive_table(data, source)
    elif not entry.invalid:
        entry.model = hooks.derive(entry) if hooks.derive else data
    if hooks.check:
        hooks.check(entry)
    return entry


def _field(root: yaml_tree.Mapping, name: str) -> yaml_tree.Node | None:
    return next((node for key, node in root.pairs + root.merged if fold(key.text) == name), None)


def _text(root: yaml_tree.Mapping, name: str) -> str:
    node = _field(root, name)
    return node.text.strip() if isinstance(node, yaml_tree.Scalar) and not node.is_null else ""


def _as_variant(
    root: yaml_tree.Mapping, path: str, source: Source, systems: Mapping[str, System]
) -> VariantFile | None:
    keys = (key for key, _ in root.pairs + root.merged if fold(key.text) in (EXTENDS, *_MISTAKEN_FOR_EXTENDS))
    if (key := min(keys, key=lambda key: fold(key.text) != EXTENDS, default=None)) is None:
        return None
    extends, name, system, kind = (_text(root, each) for each in (EXTENDS, "name", "system", "kind"))
    games = (systems[game] for game in systems if fold(game) == fold(system))
    kinds = (
        schema for game in games for each, schema in schemas_of(game).items() if fold(each) == fold(kind)
    )
    for schema in kinds:
        # A game may have a field of its own by that name.
        is_open = schema.get("additionalProperties") is not False and fold(key.text) != EXTENDS
        if is_open or field_name(key.text, schema["properties"]) in schema["properties"]:
            return None
    if fold(key.text) != EXTENDS:
        cause = f"There is no field {quoted(key.text)}."
        raise UnreadableError("unknown-field", key.position, cause, "Did you mean `extends`?")
    if not extends:
        cause, mend = "`extends` must name one entry.", "Write its file name, id or name, with no brackets."
        raise UnreadableError("wrong-type", key.position, cause, mend)
    return VariantFile(path, source, root, extends, name, system, kind)


def _is_table_for_any_game(root: yaml_tree.Mapping) -> bool:
    return _field(root, "system") is None and fold(_text(root, "kind")) == TABLE


def _silence(codes: list[str], source: Source, system: System) -> None:
    known = warning_codes(system)
    for index, code in enumerate(codes):
        if known and code not in known and not source.is_full:
            mend = suggest(
                code, known, f"Errors cannot be silenced. The warnings are {either(known, 'and')}."
            )
            source.warn(("silence", index), "unknown-warning", f"There is no warning {quoted(code)}.", mend)
    source.silenced = frozenset(codes)
    source.problems[:] = [
        problem for problem in source.problems if problem.severity == "error" or problem.code not in codes
    ]


def _check_kind(root: yaml_tree.Mapping, system: System, kind: str) -> None:
    """An entry whose fields are all those of another kind has one mistake, not one for each field."""
    keys = {key.text for key, _ in (root.pairs + root.merged)[:MAX_PROBLEMS]}

    def count_unknown_and_missing(name: str) -> tuple[int, int]:
        schema = schemas_of(system)[name]
        names = {field_name(key, schema["properties"]) for key in keys}
        return len(names - schema["properties"].keys()), len(set(schema["required"]) - names)

    unknown, missing = count_unknown_and_missing(kind)
    if unknown and unknown + missing > 2:
        for other in (other for other in schemas_of(system) if count_unknown_and_missing(other) == (0, 0)):
            position = (_field(root, "kind") or root).position
            cause = f"The entry says `kind: {kind}`, but its fields are those of another kind."
            raise UnreadableError("wrong-kind", position, cause, f"Did you mean `{other}`?")


def _choose(root: yaml_tree.Mapping, name: str, choices: Iterable[str]) -> str:
    """The value of `system` or `kind`, which are read before there is a schema to read by."""
    pairs = root.pairs + root.merged
    node = _field(root, name)
    options = f"Write {either(f'{name}: {choice}' for choice in choices)}."
    if not isinstance(node, yaml_tree.Scalar) or node.is_null:
        for key, _ in pairs[:MAX_PROBLEMS]:
            if mend := suggest(key.text, [name], "") if node is None else "":
                raise UnreadableError(
                    "unknown-field", key.position, f"There is no field {quoted(key.text)}.", mend
                )
        mend = f"{options} If another tool wrote the file, convert it with `foefolio import`."
        mend += " If it is no entry, list it in `exclude_docs`." if name == "system" else ""
        raise UnreadableError("missing-field", (node or root).position, f"The entry needs `{name}`.", mend)
    for choice in choices:
        if fold(choice) == fold(node.text):
            return choice
    cause = f"There is no {name} {quoted(node.text)}."
    options += f" {NEW_GAME}" if name == "system" else ""
    raise UnreadableError(f"unknown-{name}", node.position, cause, suggest(node.text, choices, options))
