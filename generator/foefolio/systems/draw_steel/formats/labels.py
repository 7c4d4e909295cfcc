"""Labels that a source leaves in a feature's text, such as `**Effect:**`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from foefolio.game.formats import Fields
from foefolio.game.text import fold
from foefolio.systems.draw_steel.formats.wording import phrase
from foefolio.systems.draw_steel.phrases import read_malice_cost

_USUAL = r"Trigger|Effect|Special|\d{1,2}\+? (?:Malice|VP)"
_LABEL = re.compile(
    rf"(?:^|(?<=[.!?] ))(?:\*\*|__|\*|_|)({_USUAL})(?::(?:\*\*|__|\*|_|)|(?:\*\*|__|\*|_):)\s+",
    re.MULTILINE | re.IGNORECASE,
)
_VILLAIN_POWER = re.compile(r"(?<=[\d+]) ?(?:VP|Villain Power)\b", re.IGNORECASE)


def cost_of(text: str) -> str:
    """The playtest called Malice villain power."""
    return _VILLAIN_POWER.sub(" Malice", phrase(text))


def head_of(label: str, cost: str = "") -> dict[str, str]:
    """An effect's name and cost. A label may be either, and the word Effect is neither."""
    name = phrase(label).strip("*").removesuffix(":")
    if not cost and read_malice_cost(cost_of(name)):
        return {"cost": cost_of(name)}
    return {"name": "" if fold(name) == "effect" else name, "cost": cost_of(cost)}


def split_at_labels(effect: Fields) -> Iterator[Fields]:
    """An effect for each labelled paragraph. A table of tiers stays after the last."""
    opening, *rest = _LABEL.split(effect.get("text", ""))
    if not rest:
        yield effect
        return
    parts = [
        {**head_of(label), "text": text.strip()} for label, text in zip(rest[::2], rest[1::2], strict=True)
    ]
    own = {key: effect[key] for key in ("name", "cost") if key in effect}
    if opening.strip():
        parts.insert(0, {**own, "text": opening.strip()})
    elif all(parts[0].get(key, "").lower() in ("", value.lower()) for key, value in own.items()):
        parts[0] |= own
    else:
        yield effect
        return
    table = {key: effect[key] for key in ("roll", "tiers") if key in effect}
    parts = (
        [*parts, table]
        if parts[-1].get("name", "").lower() == "trigger"
        else [*parts[:-1], parts[-1] | table]
    )
    yield from (Fields(effect.position, effect.places, **part) for part in parts)


def without_trigger_label(text: str) -> str:
    label = _LABEL.match(text)
    return text[label.end() :] if label and label[1].lower() == "trigger" else text


def take_labelled(effects: list[Fields], label: str) -> str:
    """The text of a paragraph that is labelled as a field of its ability, such as Trigger."""
    for effect in effects:
        if fold(effect.get("name", "")) == fold(label) and "text" in effect and "cost" not in effect:
            del effect["name"]
            return str(effect.pop("text"))
    return ""
