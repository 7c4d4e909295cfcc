"""Reads one of an actor's items as a feature."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from foefolio.game.formats import Fields, Record
from foefolio.game.rules import capitalised
from foefolio.game.text import fold, quoted
from foefolio.systems.draw_steel.formats import abilities, labels, wording
from foefolio.systems.draw_steel.formats.foundry import texts, vocabulary
from foefolio.systems.draw_steel.formats.foundry.scope import Scope, in_order, is_exported, members, own_flags
from foefolio.systems.draw_steel.formats.foundry.tiers import read_roll
from foefolio.systems.draw_steel.formats.foundry.vocabulary import words_in
from foefolio.systems.draw_steel.rules.reading.clauses import with_potency_values

FAMILY_TRIGGER = re.compile(r"An? (.{1,60}?)(?:['’]s?)? starts (?:its|their) turn\.?", re.IGNORECASE)
"""Foundry gives this trigger to a family's Malice features."""
LABELLED_FIELDS = {"Action": "action_note", "Cost": "cost", "Distance": "distance", "Trigger": "trigger"}
"""An export writes these at the start of an ability's text, where Foundry's own fields will not do."""

_AFTER_NAME = re.compile(r"(.+?) ?\(([^()]+)\)")
_EXPLAINED_SHARE = 0.8
"""How many of an effect's words the actor must have elsewhere, for it to count as a copy of them."""


def read_item(item: Record, scope: Scope, is_malice: bool = False) -> Fields:
    system = item.child("system")
    feature = item.fields(name=texts.name_in(item))
    if (named := _AFTER_NAME.fullmatch(feature.get("name", ""))) and not is_exported(item):
        cost = labels.head_of(named[2]).get("cost")
        if stated := {"cost": cost} if cost else abilities.ranking(named[2]):
            feature.update(stated, name=named[1])
    effects = texts.effects(system.parts("description"), "value", scope)
    if item.text("type") == "ability":
        feature.update(item.fields(**_head(item, scope, is_malice)))
        effects += _ability_effects(item, scope, feature.get("trigger", ""))
    effects += _unexplained(item, scope)
    for label, field in LABELLED_FIELDS.items():
        lacks_trigger = field == "trigger" and field not in feature and "action" in feature
        is_field = lacks_trigger or field in own_flags(item).words("lines")
        if is_field and (text := labels.take_labelled(effects, label)):
            feature[field] = text if field == "trigger" else texts.unescaped(text)
    feature["effects"] = [effect for effect in effects if effect]
    if own_flags(item).flag("text") and feature["effects"] and feature["effects"][0].keys() == {"text"}:
        feature["text"] = "\n\n".join(filter(None, [feature.get("text"), feature["effects"].pop(0)["text"]]))
    return feature if "text" in feature and feature["effects"] else abilities.simplified(feature)


def _head(item: Record, scope: Scope, is_malice: bool) -> dict[str, Any]:
    system, flags = item.child("system"), own_flags(item)
    kind = system.text("type")
    usage = abilities.usage(vocabulary.ACTIONS.get(kind, kind))
    if system.text("category") == "villain":
        usage["action"] = "villain action"
    trigger = labels.without_trigger_label(texts.prose(system.text("trigger"), scope, system))
    is_triggered = "triggered" in usage.get("action", "")
    cost = system.number("resource")
    story = texts.prose(system.text("story"), scope, system).replace("*", "").split("\n\n")
    head = {
        **usage,
        "villain_action": flags.text("villain_action") if kind == "villain" else "",
        "signature": system.text("category") == "signature",
        "cost": abilities.malice_cost(max(cost, 0)),
        "keywords": keywords_in(system),
        "distance": _distance(system.child("distance"), scope),
        "target": _target(system, is_triggered),
        "trigger": "" if is_malice and not is_triggered and FAMILY_TRIGGER.fullmatch(trigger) else trigger,
        "text": "\n\n".join(f"*{line}*" for line in story if line),
    }
    # Foundry has no way to leave these out.
    fillers = {"action": "no action", "distance": "Special", "target": "Special"}
    is_bare = kind == "none" and (is_malice or cost)
    unstated = flags.words("unstated") if is_exported(item) else fillers if is_bare else ()
    return {key: value for key, value in head.items() if key not in unstated or value != fillers.get(key)}


def keywords_in(record: Record) -> list[str]:
    return wording.keywords(texts.plain(vocabulary.key_in_words(each)) for each in record.words("keywords"))


def _distance(distance: Record, scope: Scope) -> str:
    kind = distance.text("type") or "self"
    if kind not in vocabulary.DISTANCES:
        abilities.keep_as_text(distance, "type", kind, "Check `distance` in the new entry.")
        return " ".join([kind, *(distance.text(key) for key in vocabulary.DISTANCE_KEYS)]).strip()
    pattern = vocabulary.DISTANCES[kind]
    stated = [
        distance.text(key).removesuffix(".0") for key in vocabulary.DISTANCE_KEYS[: pattern.count("{}")]
    ]
    return pattern.format(*(scope.worked_out(each or "1", distance) for each in stated))


def _target(system: Record, is_triggered: bool) -> str:
    target = system.child("target")
    kind, count = target.text("type") or "self", target.number("value")
    if custom := texts.plain(target.text("custom")):
        return custom
    if kind not in (*vocabulary.COUNTED_TARGETS, *vocabulary.OTHER_TARGETS):
        abilities.keep_as_text(target, "type", kind, "Check `target` in the new entry.")
        return f"{count or ''} {vocabulary.key_in_words(kind)}".strip()
    is_area = system.text("distance.type") in vocabulary.AREAS or "area" in system.words("keywords")
    if is_triggered and not (count or is_area) and kind in vocabulary.COUNTED_TARGETS:
        return f"The triggering {' or '.join(vocabulary.COUNTED_TARGETS[kind])}"
    return vocabulary.target_in_words(kind, count, is_area)


def _ability_effects(item: Record, scope: Scope, trigger: str) -> list[Fields]:
    system = item.child("system")
    effect = system.parts("effect")
    before = texts.effects(effect, "before", scope)
    after = [*texts.effects(effect, "after", scope), *texts.effects(effect, "value", scope)]
    spend = system.child("spend")
    after += texts.effects(spend, "text", scope, cost=f"{spend.number('value') or '1+'} Malice")
    for special in in_order(members(system, "effects")):
        (before if special.flag("before") else after).extend(_special(special, scope))

    said = " ".join(str(value) for each in (*before, *after) for value in each.values())
    if (roll := read_roll(system, scope, f"{trigger} {said}")) is None:
        return [*before, *after]
    roll["tiers"] = _as_written(roll["tiers"], item, scope)
    is_joined = own_flags(item).flag("joined") if is_exported(item) else roll.keys() == {"tiers"}
    if is_exported(item) and "roll" not in roll:
        roll.pop("text", None)
    if is_joined and before and "tiers" not in before[-1]:
        before[-1].update(roll)
        return [*before, *after]
    return [*before, roll, *after]


def _special(special: Record, scope: Scope) -> list[Fields]:
    """Since version 1.1, an ability's text is a collection of these."""
    if (kind := special.text("type")) == "spend":
        cost = abilities.malice_cost(special.number("resource.value") or 1, special.flag("resource.multiple"))
        return texts.effects(special, "description", scope, cost=cost)
    label = texts.name_in(special) or ("" if kind == "base" else capitalised(kind))
    return texts.effects(special, "description", scope, **labels.head_of(label))


def _as_written(tiers: list[str], item: Record, scope: Scope) -> list[str]:
    """An export's tiers get their emphasis and punctuation back, unless their words were changed since."""
    highest = max(0, *scope.scores.values())
    written = [own_flags(item).child("tiers").text(key) for key in vocabulary.TIER_KEYS]
    return [
        original if original and words_in(with_potency_values(original, highest)) == words_in(tier) else tier
        for tier, original in zip(tiers, written, strict=True)
    ]


def _unexplained(item: Record, scope: Scope) -> Iterator[Fields]:
    """An item's active effects mostly repeat its text, but one may be all that explains a condition."""
    for effect in members(item, "effects"):
        text = texts.prose(effect.text("description"), scope, effect)
        words = set(words_in(text))
        if len(words & scope.words) < _EXPLAINED_SHARE * len(words):
            yield effect.fields(name=texts.name_in(effect), text=text)


def secrets_in(item: Record, scope: Scope) -> str:
    """What only the Director sees of an item."""
    system = item.child("system")
    description, effect = system.parts("description"), system.parts("effect")
    fields = [description.text("value"), effect.text("before"), effect.text("after")]
    fields += [special.text("description") for special in members(system, "effects")]
    found = texts.paragraphs(description.text("director", "gm"), scope, description)
    for text in (text for text in fields if "secret" in text):
        found += [each for each in texts.paragraphs(text, scope, system) if each.is_secret]
    return texts.as_secret(found, f"**{texts.name_in(item)}:** ")


def note_other_type(item: Record) -> None:
    if fold(kind := item.text("type")) not in ("ability", "feature"):
        cause = f"{quoted(item.text('name'))} is an item of type {quoted(kind)}, so only its text is kept."
        item.warn("kept-as-text", cause, "Check it in the new entry.")
