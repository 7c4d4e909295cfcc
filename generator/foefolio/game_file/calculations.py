"""Reads and checks a game's `calculations`, and makes of each the plain data that the engine takes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from foefolio.content.problems import FieldPath, quoted
from foefolio.content.reading.source import Source
from foefolio.engine.formulas import Formula, Lookups
from foefolio.engine.requests.calculations import ROLLED, WORDS
from foefolio.game_file.formulas import in_order, is_usable_name, key_position, read_formula
from foefolio.game_file.roll_inputs import label_for, read_input

_NAME = re.compile(r"[a-z][a-z0-9_]*")
_OTHER_REQUESTS = ("roll", "odds", "fight", "step", "plan", "choices", "quick_creature")
_IN_REQUESTS = ("op", "dice", "seed", "tool", "creature")
_IN_ANSWERS = ("ok", "steps", "dice", "error")


def read_calculation(name: str, about: Mapping[str, Any], lookups: Lookups, source: Source) -> dict[str, Any]:
    place = ("calculations", name)

    def refuse(path: FieldPath, cause: str, mend: str = "Use another name.") -> None:
        source.error(key_position((*place, *path), source), "bad-game", cause, mend)

    def read(text: str, *path: str | int) -> Formula | None:
        return read_formula(text, (*place, *path), names, lookups, source, is_text=path[-1] == "say")

    if not _NAME.fullmatch(name) or name in _OTHER_REQUESTS:
        refuse((), f"{quoted(name)} cannot name a calculation.", "Use another, of small letters and `_`.")
    inputs = {n: _input(each, (*place, "inputs", n), source) for n, each in about.get("inputs", {}).items()}
    values = {key.lower(): key for key in about.get("values", {})}
    names = [*ROLLED] if "roll" in about else []
    for part, keys in (("inputs", inputs), ("values", values.values())):
        for key in keys:
            if key.lower() in names or (part == "inputs" and key in _IN_REQUESTS):
                refuse((part, key), f"{quoted(key)} already means something in this calculation.")
            is_usable_name(key.lower() if part == "values" else key, (*place, part, key), source)
            names.append(key.lower())
    places: dict[str, FieldPath] = {own: ("values", key) for own, key in values.items()}
    formulas = {own: read(about["values"][key], "values", key) for own, key in values.items()}
    if "roll" in about:
        formulas |= dict.fromkeys(ROLLED, read(about["roll"], "roll"))
        places |= dict.fromkeys(ROLLED, ("roll",))
    order = in_order(
        {n: each for n, each in formulas.items() if each}, lambda n: (*place, *places[n]), source
    )
    answer = about.get("answer", {own: own for own in values})
    for key, text in about.get("answer", {}).items():
        read(text, "answer", key)
    for key in answer.keys() & _IN_ANSWERS:
        refuse(("answer" if "answer" in about else "values", key), f"Every answer has `{key}` already.")
    if not (answer or "roll" in about):
        refuse((), f"{quoted(name)} works nothing out.", "Give it `values`, like `{cost: level * 10}`.")
    rows = {}
    for part in ("refuse", "steps"):
        rows[part] = [{"say": each} if isinstance(each, str) else each for each in about.get(part, ())]
        for at, row in enumerate(rows[part]):
            for key in row.keys() - {"rule"}:
                read(row[key], part, at, key)
    labels = {own: label_for(key) if key.islower() else key for own, key in values.items()}
    shown = [own for own in order or () if own in values and "steps" not in about]
    return rows | {
        "label": about.get("name", label_for(name)),
        "inputs": inputs,
        "values": {own: about["values"][key] for own, key in values.items()},
        "roll": about.get("roll", ""),
        "answer": answer,
        "figures": [[key, labels.get(key) or label_for(key)] for key in answer],
        "sums": [[labels[own], about["values"][values[own]]] for own in shown],
    }


def _input(written: Any, place: FieldPath, source: Source) -> dict[str, Any]:
    """What a roll takes, or else words, a map or a list. It is needed unless it has a default."""
    is_words = isinstance(written, str) and written in WORDS
    keys = dict(written) if isinstance(written, Mapping) else {"type": written} if is_words else {}
    optional, label = keys.pop("optional", None), keys.get("label", label_for(str(place[-1])))
    if isinstance(each := keys.get("each"), Mapping):
        keys["each"] = {name: _input(part, (*place, "each", name), source) for name, part in each.items()}
    elif each not in (None, "number", *WORDS):
        mend = "Write `number`, `word`, `text`, or the parts of each item."
        source.error((*place, "each"), "bad-game", f"A list cannot hold {quoted(each)}.", mend)
    if shape := keys.keys() & {"each", "keys"}:
        for key in keys.keys() - {min(shape), "label"}:
            source.error(
                (*place, key), "bad-game", f"`{key}` does nothing beside `{min(shape)}`.", "Remove it."
            )
        return keys | {"optional": optional is not False}
    if keys.get("type") in WORDS:
        return {"label": label, **keys, "optional": bool(optional) or "default" in keys}
    read = asdict(
        read_input(str(place[-1]), keys if isinstance(written, Mapping) else written, place, source)
    )
    default = None if optional and "default" not in keys else read["default"]
    return read | {"default": default, "optional": bool(optional) or default is not None}
