"""What a game's calculators load about an entry, and what they ask first."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from foefolio.content.interface import Entry, Site
from foefolio.content.system import Filled, Request, System
from foefolio.engine.dice.expression import Amount
from foefolio.engine.formulas.lookups import value_in
from foefolio.game_file.fields import Field
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.places import Place
from foefolio.game_file.records import Record


def sheet_of(
    inputs: Mapping[str, Any],
    own: Callable[[Entry, Site], Mapping[str, object]] | None,
    entry: Entry,
    site: Site,
) -> dict[str, Any]:
    """Its facts, its numbers, and each field that a calculation has an input for, as that input takes it."""
    record = entry.model_as(Record)

    def taken(field: Field | None, value: Any, about: Mapping[str, Any]) -> Any:
        if field and value and isinstance(parts := about.get("each"), Mapping):
            return [{n: taken(field.parts.get(n), item.get(n), {}) for n in parts} for item in value]
        return site.plain(value) if field and field.type == "prose" and isinstance(value, str) else value

    sheet = {
        name: taken(field, record.get(name), inputs.get(name, {}))
        for name, field in record.declared.fields.items()
        if inputs and (name in inputs or (field.type == "number" and field.is_single))
    }
    sheet |= own(entry, site) if own else {}
    facts = [(each.texts["label"], site.plain(each.texts["say"])) for each in record.said("facts")]
    # Share links name facts by their words, not their order, so an edit never reveals a different one.
    keys = (hashlib.sha256(f"{label}\n{text}".encode()).hexdigest()[:6] for label, text in facts)
    listed = [
        {"key": key, "label": label, "text": text} for key, (label, text) in zip(keys, facts, strict=True)
    ]
    return sheet | (
        {"facts": [fact for fact in listed if fact["text"]]} if "facts" in record.declared.rows else {}
    )


def _questions(
    game: str,
    asks: Mapping[str, Any],
    calculations: Mapping[str, Any],
    switches: Mapping[str, str],
    filled: Filled,
) -> list[Request]:
    """Each input comes from the page's creature, or else from the page, or else from `asks`."""
    requests: list[Request] = []
    for name, starts in asks.items():
        request: dict[str, object] = {"op": f"{game}.{name}"}
        for key, about in calculations[name]["inputs"].items():
            value = filled.sheet.get(key, value_in(filled.text(key, starts.get(key)) or "") or 0)
            if key in switches:
                items = enumerate(filled.sheet.get(key, ()), 1)
                request[key] = [item for at, item in items if filled.is_on(f"{switches[key]}{at}")]
            elif about.get("type") == "yes-no":
                request[key] = filled.is_on(key)
            elif (key in filled.sheet or key in starts or filled.text(key)) and not isinstance(
                value, Amount | Fraction
            ):
                request[key] = value
        requests.append(request)
    return requests


def with_first_questions(
    system: System, tools: Place, kinds: Mapping[str, DeclaredKind], calculations: Mapping[str, Any]
) -> System:
    """Each tool's `asks`, which the build answers so that they show before the engine starts."""
    switches = {
        n: each.switched_by for kind in kinds.values() for n, each in kind.fields.items() if each.switched_by
    }
    questions = dict(system.first_questions)
    for tool in (each for each in tools if "asks" in each):
        for asked in tool["asks"]:
            if asked.key.is_among(calculations, "calculation", "See `calculations`."):
                for start in asked:
                    start.key.is_among(calculations[asked.name]["inputs"], "input", "See `calculations`.")
        questions[tool.name] = partial(_questions, system.id, tool.get("asks"), calculations, switches)
    return replace(system, first_questions=questions)
