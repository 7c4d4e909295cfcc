"""Lists in game.yaml whose items say something of an entry: `checks`, `facts`, `workings` and `outline`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from foefolio.content.problems import FieldPath, Problem, ProblemsError, either
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas import Formula, Scope, Value, written
from foefolio.engine.frozen import frozen
from foefolio.game_file.fields import Field, names_in
from foefolio.game_file.formulas import read_formula
from foefolio.game_file.places import Place

_PLAIN_KEYS = ("for_each", "code", "section")


class Said(NamedTuple):
    path: FieldPath
    """That of the item which it is about. It is empty for the whole entry."""
    texts: Mapping[str, str]


@runtime_checkable
class Speaking(Protocol):
    """A model whose kind may have rows."""

    def said(self, key: str) -> list[Said]: ...


@frozen
class Row:
    at: Place
    formulas: Mapping[str, Formula]
    """`when`, and each of its texts."""
    blank: Mapping[str, Scope]
    """None for each name that an item of a list may lack and, under no list, that the entry may."""

    def scopes(self, entry: Scope, data: Mapping[str, Any]) -> Iterator[tuple[FieldPath, Scope]]:
        """The entry's, or that of each item under `for_each`. A field wins over a name that is added here."""
        whole = {**self.blank[""], "name": data.get("name"), **entry}
        if "for_each" not in self.at:
            yield (), {"written": data, **whole}
        for name in self.at.get("for_each", ()):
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


def read_row(at: Place, fields: Mapping[str, Field], names: Sequence[str]) -> Row | None:
    """None once its faults are reported. `names` are those that it may use besides the fields."""
    blank = {"": dict.fromkeys(name for name in names if "." not in name)}
    known = ["name", "written", *names]
    lists = [name for name, each in fields.items() if not each.is_single or each.type == "words"]
    for item in at["for_each"]:
        if not item.is_among(lists, "list", f"Write {either(lists)}." if lists else "Remove `for_each`."):
            return None
        name = item.value
        parts = [each.partition(".")[2] for each in names if each.startswith(f"{name}.")]
        blank[name] = dict.fromkeys([*parts, *names_in(fields[name].parts)] if fields[name].parts else ())
        known += ["entry", "place", "key", "value", *blank[name]]
    keys = [key for key in at.names if key not in _PLAIN_KEYS]
    read = {key: formula for key in keys if (formula := read_formula(at[key], known, is_text=key != "when"))}
    return Row(at, read, blank) if len(read) == len(keys) else None


def said(rows: Sequence[Row], entry: Scope, data: Mapping[str, Any]) -> Iterator[Said]:
    for row in rows:
        at, formulas = row.at, dict(row.formulas)
        when = formulas.pop("when", None)
        for path, scope in row.scopes(entry, data):
            try:
                if when is None or when.holds(scope, at.lookups):
                    texts = {key: written(f.value(scope, at.lookups)).strip() for key, f in formulas.items()}
                    yield Said(path, at.value | texts)
            except EngineError as error:
                cause, mend = f"This fails for {data.get('name')}. {error}", "Change it, or that entry."
                where = at.source.file, *at.source.locate(at.path)
                raise ProblemsError([Problem(*where, "error", "bad-formula", cause, mend)]) from None
