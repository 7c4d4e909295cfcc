"""Lists in game.yaml whose items say something of an entry: `checks`, `facts`, `workings` and `outline`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

from foefolio.content.problems import FieldPath, Problem, ProblemsError, either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import Formula, Lookups, Scope, Value, is_true, written
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.formulas import read_formula

_PLAIN_KEYS = ("for_each", "code", "section")


class Said(NamedTuple):
    path: FieldPath
    """That of the item which it is about. It is empty for the whole entry."""
    texts: Mapping[str, str]


@runtime_checkable
class Speaking(Protocol):
    """A model whose kind may have rows."""

    def said(self, key: str) -> list[Said]: ...


@dataclass(frozen=True)
class Row:
    about: Mapping[str, Any]
    formulas: Mapping[str, Formula]
    """`when`, and each of its texts."""
    blank: Mapping[str, Scope]
    """None for each name that an item of a list may lack and, under no list, that the entry may."""
    lookups: Lookups
    fault: Problem
    """Where it is in game.yaml."""

    def scopes(self, entry: Scope, data: Mapping[str, Any]) -> Iterator[tuple[FieldPath, Scope]]:
        """The entry's, or that of each item under `for_each`. A field wins over a name that is added here."""
        whole = {**self.blank[""], "name": data.get("name"), **entry}
        if "for_each" not in self.about:
            yield (), {"written": data, **whole}
        for name in self.about.get("for_each", ()):
            items, own = entry.get(name), data.get(name) or ()
            found: Iterable[tuple[Any, Value]] = (
                items.items()
                if isinstance(items, Mapping)
                else enumerate(items if isinstance(items, list) else ())
            )
            for at, (key, item) in enumerate(found):
                extra: dict[str, Value] = {"entry": whole, "place": at + 1, "key": key, "value": item}
                extra["written"] = own[at] if isinstance(own, list) else None
                parts = {**self.blank[name], **item} if isinstance(item, Mapping) else {"value": item}
                yield (name, key), {**extra, **whole, **parts}

    def texts(self, scope: Scope) -> dict[str, str] | None:
        """None unless its condition holds. Raises `EngineError`."""
        if "when" in self.formulas and not is_true(self.formulas["when"].value(scope, self.lookups)):
            return None
        texts = {key: each for key, each in self.formulas.items() if key != "when"}
        return {
            **self.about,
            **{key: written(each.value(scope, self.lookups)).strip() for key, each in texts.items()},
        }


def read_row(
    about: Mapping[str, Any],
    place: FieldPath,
    fields: Mapping[str, Field],
    names: Sequence[str],
    lookups: Lookups,
    source: Source,
) -> Row | None:
    """None once its faults are reported. `names` are those that it may use besides the fields."""
    blank = {"": dict.fromkeys(name for name in names if "." not in name)}
    known = ["name", "written", *names]
    lists = [name for name, each in fields.items() if not each.is_single or each.type == "words"]
    for at, name in enumerate(about.get("for_each", ())):
        if name not in lists:
            mend = suggest(name, lists, f"Write {either(lists)}." if lists else "Remove `for_each`.")
            source.error((*place, "for_each", at), "unknown-name", f"There is no list {quoted(name)}.", mend)
            return None
        parts = [each.partition(".")[2] for each in names if each.startswith(f"{name}.")]
        blank[name] = dict.fromkeys([*parts, *names_in(fields[name].parts)] if fields[name].parts else ())
        known += ["entry", "place", "key", "value", *blank[name]]
    formulas = {
        key: read_formula(text, (*place, key), known, lookups, source, is_text=key != "when")
        for key, text in about.items()
        if key not in _PLAIN_KEYS
    }
    fault = Problem(source.file, *source.locate(place), "error", "bad-formula", "", "")
    read = {key: formula for key, formula in formulas.items() if formula}
    return Row(about, read, blank, lookups, fault) if len(read) == len(formulas) else None


def said(rows: Sequence[Row], entry: Scope, data: Mapping[str, Any]) -> Iterator[Said]:
    for row in rows:
        for path, scope in row.scopes(entry, data):
            try:
                texts = row.texts(scope)
            except EngineError as error:
                cause, mend = f"This fails for {data.get('name')}. {error}", "Change it, or that entry."
                at = row.fault
                raise ProblemsError(
                    [Problem(at.file, at.line, at.column, "error", at.code, cause, mend)]
                ) from None
            yield from [Said(path, texts)] if texts else []
