"""Writes a feature as one of an actor's items."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from foefolio.game.formats import Surroundings
from foefolio.game.rules import plus
from foefolio.game.text import slug
from foefolio.systems.draw_steel.formats.abilities import ABILITY_FIELDS, TIER_LABELS
from foefolio.systems.draw_steel.formats.foundry import vocabulary
from foefolio.systems.draw_steel.formats.foundry.items import LABELLED_FIELDS
from foefolio.systems.draw_steel.formats.foundry.tier_export import parts_of
from foefolio.systems.draw_steel.formats.foundry.vocabulary import inert, without_enrichers
from foefolio.systems.draw_steel.rules.creature import Creature, Effect, Feature
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

Json = dict[str, Any]

_TYPES = {action: key for key, action in vocabulary.ACTIONS.items()}
_DISTANCES = {
    kind: re.compile(pattern.replace("{}", r"(\d{1,4})").replace(" x ", " ?[x×] ?"), re.IGNORECASE)
    for kind, pattern in vocabulary.DISTANCES.items()
}
_PLAIN_COST = re.compile(r"([1-9]\d{0,2}) Malice")
_TESTED = re.compile(rf"\b({'|'.join(CHARACTERISTICS)})\b(?=(?:,| or| \w+,?){{0,4}} test\b)", re.IGNORECASE)
_ONE_PARAGRAPH = re.compile(r"<p>([^<]*)</p>")
_LABELLED = re.compile(r"<p><strong>")


@dataclass(frozen=True)
class ItemWriter:
    creature: Creature
    site: Surroundings

    def html(self, prose: str) -> str:
        return without_enrichers(self.site.html(prose))

    def plain(self, prose: str) -> str:
        return " ".join(self.site.plain(prose).split())

    def trait(self, name: str, markup: str, flags: Json) -> Json:
        return _item(name, "feature", {"description": {"value": markup, "director": ""}}, flags)

    def feature(self, feature: Feature, block: Mapping[str, object] | None = None) -> Json:
        """`block` describes the Malice block that it is from."""
        flags: Json = {"block": block, "text": bool(feature.text and feature.effects)}
        effects = [Effect(text=feature.text)] * bool(feature.text) + list(feature.effects)
        is_ability = any(getattr(feature, name) for name in ABILITY_FIELDS)
        if not (is_ability or block or feature.cost or feature.rolls):
            return self.trait(feature.name, self._paragraphs(effects), flags)
        flags["text"] = bool(feature.text)
        item = self._ability(feature, effects, flags)
        return item | {"img": vocabulary.MALICE_ICON} if block else item

    def _ability(self, feature: Feature, effects: list[Effect], flags: Json) -> Json:
        kind = _TYPES[feature.action or "no action"]
        distance = _distance(feature.distance)
        lines = {
            "action_note": html.escape(feature.action_note),
            "cost": "" if _PLAIN_COST.fullmatch(feature.cost) else html.escape(feature.cost),
            "distance": "" if distance else html.escape(feature.distance),
            # Foundry shows a trigger only on a triggered action.
            "trigger": "" if "triggered" in feature.action else html.escape(self.plain(feature.trigger)),
        }
        head = "".join(
            without_enrichers(f"<p><strong>{label}:</strong> {lines[name]}</p>")
            for label, name in LABELLED_FIELDS.items()
            if lines[name]
        )
        spend = self._spend(effects[-1]) if effects else None
        before, table, after = _around_table(effects[:-1] if spend else effects)
        flags |= {
            "lines": [name for name, text in lines.items() if text],
            "unstated": [name for name in ("action", "distance", "target") if not getattr(feature, name)],
            "villain_action": feature.villain_action,
            "joined": bool(table and (table.name or table.cost or table.text)),
            "tiers": table and self._as_written(table),
        }
        category = "signature" if feature.signature else "villain" if kind == "villain" else ""
        system = {
            "type": kind,
            "category": category or ("heroic" if feature.price else ""),
            "resource": feature.price or None,
            "story": "",
            "keywords": list(map(inert, feature.keywords)),
            "trigger": inert(self.plain(feature.trigger)),
            "distance": distance or {"type": "special"},
            "damageDisplay": "melee",
            "target": _target(feature.target),
            "power": self._power(feature, table, before, is_shared=bool(flags["block"])),
            "effect": {
                "before": head + self._paragraphs(before, bool(head)),
                "after": self._paragraphs(after),
            },
            "spend": spend or {"text": "", "value": None},
        }
        return _item(feature.name, "ability", system, flags)

    def _power(self, feature: Feature, table: Effect | None, before: list[Effect], is_shared: bool) -> Json:
        if table is None:
            return {"roll": {"formula": "@chr", "characteristics": [], "reactive": False}, "effects": {}}
        is_test = table.roll is None
        if is_test:
            said = self.plain(" ".join(effect.text for effect in before))
            names, formula = list(dict.fromkeys(name.lower() for name in _TESTED.findall(said))), ""
        else:
            scores = {} if is_shared else self.creature.characteristics
            names = [name for name, score in scores.items() if score == table.roll][:1]
            formula = "@chr" if names else str(table.roll)
        tiers = [self.plain(tier.text) for tier in table.tiers]
        return {
            "roll": {"formula": formula, "characteristics": names, "reactive": is_test},
            "effects": parts_of(tiers, is_test, self.creature.name, feature.name),
        }

    def _as_written(self, table: Effect) -> dict[str, str]:
        texts = (self.site.markdown(tier.text) for tier in table.tiers)
        return dict(zip(vocabulary.TIER_KEYS, texts, strict=True))

    def _spend(self, effect: Effect) -> Json | None:
        """Foundry's own field holds one line of plain text."""
        cost = _PLAIN_COST.fullmatch(effect.cost)
        is_plain = _ONE_PARAGRAPH.fullmatch(self.site.html(effect.text)) and not (effect.name or effect.tiers)
        if not (is_plain and (cost or effect.cost == "1+ Malice")):
            return None
        return {"text": inert(self.plain(effect.text)), "value": int(cost[1]) if cost else None}

    def _paragraphs(self, effects: Sequence[Effect], follows_text: bool = False) -> str:
        markup = ""
        for effect in effects:
            label = (
                f"{effect.name} ({effect.cost})"
                if effect.name and effect.cost
                else effect.name or effect.cost
            )
            text = self.html(effect.text)
            if not label and text and (markup or follows_text) and not _LABELLED.match(text):
                label = "Effect"
            if label:
                strong = f"<strong>{without_enrichers(html.escape(label))}:</strong>"
                text = f"<p>{strong} {text[3:]}" if text.startswith("<p>") else f"<p>{strong}</p>{text}"
            markup += text + self._table(effect)
        return markup

    def _table(self, effect: Effect) -> str:
        """An ability has only one power roll, so a further one is a table in its text."""
        roll = "" if effect.roll is None else f"<p><strong>Power Roll {plus(effect.roll)}</strong></p>"
        rows = "".join(
            f"<tr><td><p>{label}</p></td><td>{self.html(tier.text)}</td></tr>"
            for label, tier in zip(TIER_LABELS, effect.tiers, strict=False)
        )
        return rows and f"{roll}<table><tbody>{rows}</tbody></table>"


def _item(name: str, kind: str, system: Json, flags: Json) -> Json:
    return {
        "name": inert(name),
        "type": kind,
        "system": {**system, "_dsid": re.sub("[^a-z0-9-]", "", slug(name)).strip("-")},
        "effects": [],
        "flags": own_flags(flags),
    }


def own_flags(flags: Json) -> Json:
    return {vocabulary.OWN_FLAGS: {"version": 1, **{key: value for key, value in flags.items() if value}}}


def _around_table(effects: list[Effect]) -> tuple[list[Effect], Effect | None, list[Effect]]:
    """The creature's own first roll, or else the first test, and the effects on either side."""
    places = sorted((effect.roll is None, at) for at, effect in enumerate(effects) if effect.tiers)
    if not places:
        return effects, None, []
    table = effects[at := places[0][1]]
    return [*effects[:at], replace(table, roll=None, tiers=())], table, effects[at + 1 :]


def _distance(text: str) -> Json | None:
    for kind, pattern in _DISTANCES.items():
        if found := pattern.fullmatch(text):
            return {
                "type": kind,
                **dict(zip(vocabulary.DISTANCE_KEYS, map(int, found.groups()), strict=False)),
            }
    return None


def _target(text: str) -> Json:
    """Its own words are always shown. The type and the number are for Foundry's targeting."""
    words = vocabulary.words_in(text)
    for kind, name in vocabulary.OTHER_TARGETS.items():
        if text == name:
            return {"type": kind, "value": None, "custom": ""}
    nouns = {re.sub("ies$", "y", word).removesuffix("s") for word in words}
    kinds = [kind for kind, needed in vocabulary.COUNTED_TARGETS.items() if nouns.issuperset(needed)]
    kinds = [kind for kind in kinds if kind != "selfAlly" or "self" in words]
    count = next((vocabulary.COUNTS.index(word) + 1 for word in words if word in vocabulary.COUNTS), None)
    return {"type": max(kinds, key=len, default="special"), "value": count, "custom": inert(text)}
