"""Rescales a variant whose level, organization or role is not its base's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from foefolio.game import FieldPath, Variant, Varied, with_values
from foefolio.game.rules import Unmoved
from foefolio.game.text import slug
from foefolio.systems.draw_steel.rules.creature import Creature
from foefolio.systems.draw_steel.rules.formulas import SOLO_TURNS, VILLAINS
from foefolio.systems.draw_steel.rules.reading.amounts import DAMAGE
from foefolio.systems.draw_steel.rules.reading.renumbering import damage_edit
from foefolio.systems.draw_steel.rules.rescaling import Rank, rescale_to

SOLO_FEATURES = (
    {
        "name": "End Effect",
        "text": "As its turn ends, it can take 10 damage, which nothing reduces, to end one effect on it "
        "that a save could end.",
    },
    {
        "name": "Solo Action",
        "cost": "5 Malice",
        "text": "It takes another main action on its turn, even while it is dazed.",
    },
)

_RANK = ("level", "organization", "role")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")


def vary_creature(variant: Variant) -> Varied:
    base, data = variant.base, variant.data
    creature, unchanged = base.model_as(Creature), Varied(base.data)
    if not (changed := [key for key in _RANK if data.get(key) != base.data.get(key)]):
        return unchanged
    organization = data.get("organization")
    if creature.organization is None or organization is None:
        lacks = base.name if creature.organization is None else "The variant"
        cause = (
            f"{lacks} has no organization, so no formula says how the numbers move. They stay as they are."
        )
        mend = "Give both an `organization`, or write the variant's numbers and silence this."
        variant.warn((changed[0],), "not-rescaled", cause, mend)
        return unchanged
    if creature.organization in VILLAINS and organization not in VILLAINS and "role" not in data:
        cause = f"A {creature.organization} that becomes {organization} needs a role for its new numbers."
        variant.error(("organization",), "missing-field", cause, "Add one, such as `role: brute`.")
        return unchanged

    rescaled = rescale_to(creature, Rank.of(data["level"], organization, data.get("role")))
    fields = with_values({"characteristics": {}, **base.data}, rescaled.values)
    unmoved = list(unmoved_numbers(base.data))
    if organization != creature.organization:
        _drop_what_it_outgrows(fields, creature, organization)
        if organization == "solo":
            replaced = _make_solo(fields)
            unmoved = [each for each in unmoved if each.path[:2] not in replaced]
            rescaled.add(("turns",), "Turns a round", creature.turns, SOLO_TURNS, "As every solo has")
    return Varied(fields, rescaled.moves, unmoved)


def unmoved_numbers(data: Any) -> Iterator[Unmoved]:
    """The sentences that have a number in them, and each tier with more damage than its first amount."""
    for key in ("immunities", "weaknesses"):
        if values := [each for each in data.get(key, ()) if re.search(r"\d", each)]:
            yield Unmoved((key,), key.capitalize(), "; ".join(values))
    yield from _sentences(data, (), "With Captain", "with_captain")
    for at, stat in enumerate(data.get("stats", ())):
        yield from _sentences(stat, ("stats", at), stat["name"], "text")
    for at, feature in enumerate(data.get("features", ())):
        yield from _sentences(feature, ("features", at), feature["name"], "trigger", "text")
        for index, effect in enumerate(feature.get("effects", ())):
            path = ("features", at, "effects", index)
            yield from _sentences(effect, path, feature["name"], "text")
            for tier, text in enumerate(effect.get("tiers", ())):
                first = damage_edit(text, 0)
                if DAMAGE.search(rest := text[first.end if first else 0 :].replace("]", "")):
                    further = rest.partition("damage")[2].strip(" ,;") if first else text
                    yield Unmoved((*path, "tiers", tier), f"{feature['name']}, tier {tier + 1}", further)


def _sentences(fields: Any, path: FieldPath, label: str, *keys: str) -> Iterator[Unmoved]:
    for key in keys:
        if found := [each for each in _SENTENCE_END.split(fields.get(key, "")) if re.search(r"\d", each)]:
            yield Unmoved((*path, key), label, " ".join(found))


def _drop_what_it_outgrows(fields: dict[str, Any], was: Creature, organization: str) -> None:
    outgrown = {
        "with_captain": was.is_minion,
        "turns": was.organization == "solo",
        "role": organization in VILLAINS,
    }
    for key in (key for key, is_outgrown in outgrown.items() if is_outgrown):
        fields.pop(key, None)


def _make_solo(fields: dict[str, Any]) -> list[FieldPath]:
    """Gives the paths of the features that it has replaced, such as a leader's End Effect."""
    fields["turns"] = SOLO_TURNS
    features, replaced = fields.setdefault("features", []), []
    names = [slug(feature["name"]) for feature in features]
    for feature in SOLO_FEATURES:
        at = names.index(name) if (name := slug(feature["name"])) in names else len(features)
        features[at : at + 1] = [dict(feature)]
        replaced.append(("features", at))
    return [*replaced]
