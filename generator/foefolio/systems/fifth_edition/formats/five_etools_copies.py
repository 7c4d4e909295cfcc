"""Works out a 5etools record that is a `_copy` of another in its file, with changes."""

from __future__ import annotations

import re
from typing import Any

from foefolio.game.formats import Scalar, as_data, from_data
from foefolio.game.text import quoted, whole_number
from foefolio.systems.fifth_edition.formats.creatures import Value

_MOST_COPIES = 10
_MOST_CHARACTERS = 200_000
_TEXTS = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "variant", "spellcasting")
_NOT_COPIED = ("legendaryGroup", "environment", "variant", "_versions")
_WORDS = re.compile(r"(?:\\b|\\[^\w]|[^\\^$*+?()\[\]{}])+")
"""The regular expressions that are followed: those that repeat nothing, and so cannot be slow."""


class UnresolvedError(Exception):
    """Its words end a sentence that says what the record is a copy of."""


def resolved(record: Value, records: Value) -> Value:
    if not record["_copy"]:
        return record
    return Value(from_data(_data(record, records, _MOST_COPIES), record.node.position))


def _data(record: Value, records: Value, depth: int) -> dict[str, Any]:
    own: dict[str, Any] = as_data(record.node)
    if not (copy := record["_copy"]):
        return own
    wanted = _identity(copy)
    original = next((each for each in records if each.pairs and _identity(each) == wanted), None)
    if original is None or not depth:
        raise UnresolvedError("which is not in this file" if depth else "and the copies never end")
    if copy["_templates"] or copy["_trait"]:
        raise UnresolvedError("by a template that is not in this file")
    data = _data(original, records, depth - 1)
    kept = (key for key in data if key not in _NOT_COPIED or copy["_preserve"][key] or copy["_preserve"]["*"])
    data = {key: data[key] for key in kept} | own
    del data["_copy"]
    for name, changes in copy["_mod"].pairs:
        for change in changes:
            for key in _TEXTS if name == "*" else [name]:
                data[key] = _changed(data.get(key, []), change)
                if len(str(data[key])) > _MOST_CHARACTERS:
                    raise UnresolvedError("by changes that make it too long")
    return data


def _identity(record: Value) -> list[str]:
    return [record[key].peek().lower() for key in ("name", "source")]


def _exactly(words: Value) -> str:
    """With any spaces at its ends."""
    return words.node.text if isinstance(words.node, Scalar) else ""


def _changed(held: Any, change: Value) -> Any:
    mode = (change["mode"] or change).peek()
    items, new = held if isinstance(held, list) else [held], [as_data(each.node) for each in change["items"]]
    names = [each.get("name") if isinstance(each, dict) else each for each in items]
    old = change["replace"]
    at = names.index(old.peek()) if old.peek() in names else whole_number(old["index"].peek())
    match mode:
        case "remove":
            return []
        case "replaceTxt" if _WORDS.fullmatch(words := _exactly(old)) and not change["props"]:
            flags = re.IGNORECASE if "i" in change["flags"].peek() else re.NOFLAG
            return _reworded(held, re.compile(rf"{words}|(\{{@[^{{}}]*\}})", flags), _exactly(change["with"]))
        case "replaceArr" | "replaceOrAppendArr" if at is not None:
            return items[:at] + new + items[at + 1 :]
        case "appendArr" | "appendIfNotExistsArr" | "replaceOrAppendArr" if not old["regex"]:
            return items + [each for each in new if each not in items]
        case "prependArr" | "insertArr":
            at = whole_number(change["index"].peek()) or 0
            return items + new if at == -1 else items[:at] + new + items[at:]
        case "removeArr":
            gone = [each.peek() for each in change["names"]] + new
            return [each for each, name in zip(items, names, strict=True) if name not in gone]
        case "renameArr":
            renames = {each["rename"].peek(): each["with"].peek() for each in change["renames"]}
            named = zip(items, names, strict=True)
            return [
                e | {"name": renames[str(n)]} if isinstance(e, dict) and str(n) in renames else e
                for e, n in named
            ]
    raise UnresolvedError(f"by a change of the sort {quoted(mode)} that cannot be followed")


def _reworded(held: Any, old: re.Pattern[str], new: str) -> Any:
    """Names stay as they are, and so does what is inside a tag."""
    if isinstance(held, list):
        return [_reworded(each, old, new) for each in held]
    if isinstance(held, dict):
        return {k: _reworded(v, old, new) if re.search("(?i)entr|items", k) else v for k, v in held.items()}
    return old.sub(lambda found: found[1] or new, held)
