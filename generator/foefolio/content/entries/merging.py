"""Lays a variant's own fields over its base's, and remembers where each value came from."""

from __future__ import annotations

import difflib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from foefolio.content.problems import FieldPath, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.content.routes import slug
from foefolio.content.schemas.loading import Schema
from foefolio.content.schemas.variants import EXTENDS, REMOVE, RENAME, item_edits

PICTURE_FIELDS = ("image", "image_alt", "image_credit")
NOT_INHERITED = ("former_ids", "silence", "format")
_MOST_COMPARED = 200
_LIKELY_MISSPELT = 0.9


@dataclass
class Merged:
    data: dict[str, Any] = field(default_factory=dict)
    inherited: dict[FieldPath, FieldPath] = field(default_factory=dict)
    """The path in the base of each value that comes from there, in whole or in part."""
    places: dict[FieldPath, FieldPath] = field(default_factory=dict)
    """Where each named item that the variant writes has ended up. One that it removes has the list's path."""

    def place_of(self, own: FieldPath) -> FieldPath | None:
        """The path in `data` of what the variant writes."""
        place = self.places.get(own[:2], own[:2])
        return (*place, *own[2:]) if len(place) == len(own[:2]) else None


def merge(
    base: Mapping[str, Any], own: Mapping[str, Any], schema: Schema, source: Source, whole: tuple[str, ...]
) -> Merged:
    """None in `own` takes a field away. The fields named in `whole` are replaced, whatever they hold."""
    merger = _Merger(str(base["name"]), source)
    known = schema["properties"]
    kept = {name: value for name, value in base.items() if name not in NOT_INHERITED}
    if "image" in own:
        kept = {name: value for name, value in kept.items() if name not in PICTURE_FIELDS}
    data = {}
    for name in dict.fromkeys(name for name in (*known, *kept, *own) if name != EXTENDS):
        was, now, about = kept.get(name), own.get(name), known.get(name)
        if name not in own:
            value = merger.inherit(was, (name,), (name,))
        elif _is_by_name(was or [], now, about):
            value = merger.items(was or [], own[name], name, item_edits(about))
        else:
            value = merger.over(None if name in whole else was, now, (name,), (name,))
        if value is not None:
            data[name] = value
    merger.result.data = data
    return merger.result


def _is_by_name(was: Any, now: Any, schema: Any) -> bool:
    if not (now and isinstance(now, list) and isinstance(was, list) and item_edits(schema)):
        return False
    return (
        "name" in schema["items"].get("required", ())
        or any(isinstance(item, dict) and item.keys() & item_edits(schema) for item in now)
        or all(map(_name, [*was, *now]))
    )


def _name(item: Any) -> str:
    name = item.get("name") if isinstance(item, dict) else None
    return (slug(name) or name) if isinstance(name, str) else ""


class _Merger:
    def __init__(self, base_name: str, source: Source) -> None:
        self.source = source
        self.base_name = base_name
        self.result = Merged()

    def inherit(self, value: Any, path: FieldPath, origin: FieldPath) -> Any:
        if value is not None:
            self.result.inherited.update({(*path, *rest): (*origin, *rest) for rest in _paths_in(value)})
        return value

    def over(self, was: Any, now: Any, path: FieldPath, origin: FieldPath) -> Any:
        """A set of fields keeps those that the variant leaves out. Anything else is replaced."""
        if not (now and isinstance(now, dict) and isinstance(was, dict)):
            return _without_nulls(now)
        self.result.inherited[path] = origin
        fields = {
            key: self.over(was.get(key), now[key], (*path, key), (*origin, key))
            if key in now
            else self.inherit(was[key], (*path, key), (*origin, key))
            for key in was | now
        }
        return {key: value for key, value in fields.items() if value is not None}

    def items(self, was: list[Any], now: list[Any], key: str, edits: list[str]) -> list[Any]:
        """Changed items keep their places, and new ones follow."""
        self.result.inherited[key,] = (key,)
        changes, added = self._matched(was, now, key, edits)
        items: list[Any] = []
        for origin, own in [
            *((at, changes.get(at)) for at in range(len(was))),
            *((None, at) for at in added),
        ]:
            path, old = (key, len(items)), None if origin is None else was[origin]
            if own is None:
                items.append(self.inherit(old, path, (key, origin or 0)))
                continue
            new, asked = _without_edits(now[own], edits)
            if asked.get(REMOVE) is True:
                self.result.places[key, own] = (key,)
                continue
            if old:
                new["name"] = asked.get(RENAME) or old["name"]
            self.result.places[key, own] = path
            items.append(self.over(old, new, path, (key, origin or 0)))
        return items

    def _matched(
        self, was: list[Any], now: list[Any], key: str, edits: list[str]
    ) -> tuple[dict[int, int], list[int]]:
        """Which own item changes each of the base's, and which are new. Namesakes are matched in order."""
        free: dict[str, list[int]] = defaultdict(list)
        for at, item in reversed(list(enumerate(was))):
            free[_name(item)].append(at)
        names = [item["name"] for item in was if _name(item)][:_MOST_COMPARED]
        changes, added = {}, []
        for at, item in enumerate(now):
            asked = _without_edits(item, edits)[1]
            if not isinstance(asked.get(REMOVE, False), bool):
                cause = "`remove` must be `true` or `false`."
                self.source.error((key, at, REMOVE), "wrong-type", cause, "Write `remove: true`.")
            if _name(item) and free.get(_name(item)):
                changes[free[_name(item)].pop()] = at
                continue
            added.append(at)
            if _name(item) in free and _name(item):
                cause = f"{quoted(item['name'])} is given twice in `{key}`."
                self.source.error((key, at, "name"), "duplicate-key", cause, "Put its changes in one item.")
            elif at < _MOST_COMPARED and isinstance(item, dict):
                self._check_new(str(item.get("name", "")), (key, at, "name"), names, any(asked.values()))
        return changes, added

    def _check_new(self, name: str, path: FieldPath, names: list[str], is_edit: bool) -> None:
        cause = f"{self.base_name} has no {quoted(name)} in `{path[0]}`"
        if is_edit:
            others = f"Write {either(names[:12])}." if names else "Take this item out."
            self.source.error(path, "not-in-base", f"{cause}.", suggest(name, names, others))
        elif close := difflib.get_close_matches(name[:100], names, 1, _LIKELY_MISSPELT):
            mend = f"Did you mean `{close[0]}`?"
            self.source.warn(path, "added-item", f"{cause}, so this is added as a new one.", mend)


def _without_edits(item: Any, edits: list[str]) -> tuple[Any, dict[str, Any]]:
    if not isinstance(item, dict):
        return item, {}
    asked = {edit: item[edit] for edit in edits if item.get(edit) is not None}
    return {key: value for key, value in item.items() if key not in edits}, asked


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list) else value


def _paths_in(value: Any) -> Iterator[FieldPath]:
    yield ()
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, item in inside:
        yield from ((step, *rest) for rest in _paths_in(item))
