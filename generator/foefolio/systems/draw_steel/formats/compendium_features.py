"""Reads the Steel Compendium's abilities and traits, in all of the spellings that it has had."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from foefolio.game.formats import Fields, Node, Record, as_text, in_words, texts_in
from foefolio.game.formats import Mapping as MappingNode
from foefolio.game.text import label_of
from foefolio.systems.draw_steel.formats import abilities, labels, repairs, wording
from foefolio.systems.draw_steel.formats.wording import phrase, prose

_TIER_NAMES = (
    ("tier1", "t1", "11 or lower", "11 or less", "≤11", "low"),
    ("tier2", "t2", "12-16", "12–16", "mid"),
    ("tier3", "t3", "17+", "17 or higher", "17 or more", "high"),
)
_EFFECT_NAMES = ("name", "label", "cost", "effect", "text", "roll", "features", *sum(_TIER_NAMES, ()))
_RESTATED = ("intro", "body", "power_roll", "sections", "enhancements", "trailing")
_HEAD_LABELS = ("keywords", "distance", "target", "trigger")
_EFFECT_LISTS = ("effects", "sections", "enhancements", "additional_effects", "alternative_effects", "spend")
_PLAIN_TYPES = ("", "feature", "ability", "trait")


def read_features(block: Record, scores: Mapping[str, int]) -> list[Fields]:
    records = [record for name in ("features", "traits", "abilities") for record in block.children(name)]
    features = [feature for record in records for feature in _feature(record, scores)]
    for feature in (feature for feature in features if "name" not in feature and feature.get("effects")):
        feature["name"] = abilities.UNNAMED
        cause = f"This feature has no name, so it is called {abilities.UNNAMED}."
        block.notes.warn(feature.position, "assumed", cause, "Give it a name in the new entry.")
    return [
        abilities.simplified(feature) for feature in repairs.repair_features(features, scores, block.notes)
    ]


def _feature(record: Record, scores: Mapping[str, int]) -> Iterator[Fields]:
    """A feature, and then any that its effects grant."""
    record.ignore("icon", "feature_type", "metadata")
    _discard_restated(record)
    # Older files have the action under `type`.
    if record.type in _PLAIN_TYPES:
        record.discard("type")
    usage = phrase(record.text("action", "usage", "type"))
    values = abilities.usage(usage)
    if usage and "action" not in values and "signature" not in values:
        abilities.keep_as_text(
            record, "action", usage, "Write an action such as `main action` in the new entry."
        )

    cost, rank = labels.cost_of(record.text("cost")), phrase(record.text("ability_type"))
    values |= abilities.ranking(cost) or {"cost": cost}
    values |= abilities.ranking(rank)
    effects = [abilities.paragraph(record, name) for name in ("flavor", "intro")]
    if rank and not abilities.ranking(rank):
        abilities.keep_as_text(record, "ability_type", rank, "Move it or remove it in the new entry.")
        effects.append(record.fields(name="Type", text=rank))

    granted: list[Fields] = []
    effects += _in_written_order(record, _body(record, scores))
    for item in (item for name in _EFFECT_LISTS for item in record.items(name)):
        own, inner = _effects(item, record, scores)
        effects += own
        for feature in inner:
            if "name" in feature:
                granted.append(feature)
            else:
                effects += _inlined(feature)
    effects.append(abilities.paragraph(record, "trailing"))
    effects = [part for effect in effects for part in labels.split_at_labels(effect)]
    values |= wording.read(record, "name", *_HEAD_LABELS)
    values["name"] = abilities.from_level(values["name"], phrase(record.text("level")))
    values["trigger"] = labels.without_trigger_label(values["trigger"])
    for name in _HEAD_LABELS if "action" in values else ():
        if not values[name]:
            text = labels.take_labelled(effects, name)
            values[name] = text if name == "trigger" else phrase(text)
    yield record.fields(**values, effects=[*filter(None, effects), *abilities.leftover_effects(record)])
    yield from granted


def _inlined(feature: Fields) -> list[Fields]:
    """An ability with no name is a part of the feature that holds it, with its head as paragraphs."""
    effects = feature.pop("effects", [])
    if "cost" in feature and effects and "cost" not in effects[0]:
        effects[0]["cost"] = feature.pop("cost")
    head = [
        Fields(feature.position, {}, name=label_of(key), text=in_words(value))
        for key, value in feature.items()
    ]
    return [*head, *effects]


def _discard_restated(record: Record) -> None:
    """Newer feature blocks say everything twice: in order under `effects`, and again sorted by kind."""
    if not any(map(record.has, _RESTATED)) or not (
        said := phrase(as_text(record.peek("effects"))).casefold()
    ):
        return
    for name in _RESTATED:
        lines = (line for text in texts_in(record.peek(name)) for line in text.splitlines())
        if all(phrase(line).casefold() in said for line in lines):
            record.discard(name)


def _in_written_order(record: Record, body: Fields) -> list[Fields]:
    """In older files, an `effect` below the tiers is what happens after the roll."""
    text, tier = record.peek("effect"), next(filter(None, map(record.peek, _TIER_NAMES[-1])), None)
    if text and tier and text.position > tier.position and "text" in body:
        return [body, record.fields(text=body.pop("text"))]
    return [body]


def _effects(node: Node, parent: Record, scores: Mapping[str, int]) -> tuple[list[Fields], list[Fields]]:
    """An item's effects, and the features that it holds."""
    if not isinstance(node, MappingNode):
        return [abilities.bare_paragraph(node)], []
    record = Record(node, parent.notes)
    if len(node.pairs) == 1 and not record.has(*_EFFECT_NAMES):
        # `- Special: text` is short for a name and an effect.
        label, text = node.pairs[0][0].text, as_text(node.pairs[0][1])
        head = {"cost": labels.cost_of(label)} if label[:1].isdigit() else {"name": phrase(label)}
        return [record.fields(**head, text=prose(text))], []
    head = labels.head_of(record.text("name", "label"), phrase(record.text("cost")))
    effect = record.fields(**head, **_body(record, scores))
    held = [feature for child in record.children("features") for feature in _feature(child, scores)]
    return [effect, *abilities.leftover_effects(record)], held


def _body(record: Record, scores: Mapping[str, int]) -> Fields:
    """A paragraph and its table, which older files write directly on the feature."""
    paragraphs = [prose(record.text("text", "effect", "body", "description"))]
    power_roll = record.child("power_roll") if record.has("power_roll") else record
    table = power_roll.child("tiers") if isinstance(power_roll.peek("tiers"), MappingNode) else power_roll
    written = [table.text(*names) for names in _TIER_NAMES]
    tiers, broken = abilities.tier_table(table, written)

    roll = phrase(power_roll.text("roll", "formula"))
    bonus = abilities.roll_bonus(roll, scores) if tiers else None
    if roll and bonus is None:
        # A test is the target's roll, so there is no bonus to miss.
        if "test" not in roll.lower() and not broken:
            abilities.keep_as_text(
                power_roll, "roll", roll, "Write `roll: +2` and three tiers to have it roll."
            )
        paragraphs.append(roll)
    paragraphs.append(broken)
    for inner in (each for each in (power_roll, table) if each is not record):
        paragraphs += (f"{name}: {prose(text)}" for name, text in inner.leftovers())
    return record.fields(text="\n\n".join(filter(None, paragraphs)), roll=bonus, tiers=tiers)
