"""Reads and checks a game's `calculations`, and makes of each the plain data that the engine takes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from foefolio.content.problems import quoted
from foefolio.engine.requests.calculations import ROLLED, WORDS
from foefolio.game_file.formulas import in_order, read_formula
from foefolio.game_file.places import Place
from foefolio.game_file.roll_inputs import declare, label_for, read_input

_NAME = re.compile(r"[a-z][a-z0-9_]*")
_OTHER_REQUESTS = (
    "roll",
    "odds",
    "fight",
    "step",
    "plan",
    "choices",
    "quick_creature",
    "hero_sheet",
    "hero_rolls",
)
_IN_REQUESTS = ("op", "dice", "seed", "tool", "creature")
_IN_ANSWERS = ("ok", "steps", "dice", "error")


def read_calculation(at: Place) -> dict[str, Any]:
    if not _NAME.fullmatch(at.name) or at.name in _OTHER_REQUESTS:
        mend = "Use another, of small letters and `_`."
        at.key.error(f"{quoted(at.name)} cannot name a calculation.", mend)
    names = [*ROLLED] if "roll" in at else []
    for each in at["inputs"]:
        declare(each, each.name, names, _IN_REQUESTS, "calculation")
    for each in at["values"]:
        declare(each, each.name.lower(), names, (), "calculation")
    values = {each.name.lower(): each for each in at["values"]}
    places = values | dict.fromkeys(ROLLED if "roll" in at else (), at["roll"])
    uses = {name: formula.uses for name, each in places.items() if (formula := read_formula(each, names))}
    order = in_order(uses, places, "Take one out.")
    answers = {each.name: each for each in at["answer"]} if "answer" in at else values
    for key in answers.keys() & _IN_ANSWERS:
        answers[key].key.error(f"Every answer has `{key}` already.", "Use another name.")
    if not (answers or "roll" in at):
        at.key.error(f"{quoted(at.name)} works nothing out.", "Give it `values`, like `{cost: level * 10}`.")
    for each in at["answer"]:
        read_formula(each, names)
    for row in (*at["refuse"], *at["steps"]):
        read_formula(row["when"], names)
        read_formula(row["say"].by_default(row.value), names, is_text=True)
    labels = {name: label_for(name) if each.name.islower() else each.name for name, each in values.items()}
    return {
        "refuse": at.get("refuse", []),
        "steps": [{"say": each} if isinstance(each, str) else each for each in at.get("steps", ())],
        "label": at.get("name", label_for(at.name)),
        "inputs": {each.name: _input(each) for each in at["inputs"]},
        "values": {name: each.value for name, each in values.items()},
        "roll": at.get("roll", ""),
        "answer": at.get("answer", {name: name for name in values}),
        "figures": [[key, labels.get(key) or label_for(key)] for key in answers],
        "sums": [[labels[n], values[n].value] for n in order if n in values and "steps" not in at],
    }


def _input(at: Place) -> dict[str, Any]:
    """What a roll takes, or else words, a map or a list. It is needed unless it has a default."""
    is_words = isinstance(at.value, str) and at.value in WORDS
    keys = {"type": at.value} if is_words else dict(at.value) if at.names else {}
    optional = keys.pop("optional", None)
    if isinstance(each := keys.get("each"), Mapping):
        keys["each"] = {part.name: _input(part) for part in at["each"]}
    elif each not in (None, "number", *WORDS):
        mend = "Write `number`, `word`, `text`, or the parts of each item."
        at["each"].error(f"A list cannot hold {quoted(each)}.", mend)
    if shape := keys.keys() & {"each", "keys"}:
        at.refuse(" ".join(keys.keys() - {min(shape), "label"}), f"beside `{min(shape)}`")
        return keys | {"optional": optional is not False}
    if keys.get("type") in WORDS:
        return {"label": label_for(at.name), **keys, "optional": bool(optional) or "default" in keys}
    read = asdict(read_input(at.holding(keys) if at.names else at))
    default = None if optional and "default" not in keys else read["default"]
    return read | {"default": default, "optional": bool(optional) or default is not None}
