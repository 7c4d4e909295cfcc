"""A creature's numbers at another level, organization or role."""

from dataclasses import asdict, replace
from typing import Any

from foefolio.game.rules import (
    COUNT,
    SIGNED,
    Answer,
    Operations,
    Optional,
    integer,
    list_of,
    one_of,
    percent,
    plus,
    record,
    signed,
    text,
)
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.creature import Creature, Effect, Feature
from foefolio.systems.draw_steel.rules.operations.readers import LEVEL, PREFIX, SCORES, TIERS, WORDS
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS
from foefolio.systems.draw_steel.rules.power import tier_odds

OPERATIONS = Operations(PREFIX)

_ORGANIZATION, _ROLE = one_of(formulas.ORGANIZATIONS), one_of(formulas.ROLES)


def _ability(bonus: int | None, tiers: Any, **same: Any) -> Feature:
    return Feature(**same, effects=(Effect(roll=bonus, tiers=tiers),))


_ABILITY = record(
    _ability, name=Optional(text, "Ability"), keywords=WORDS, bonus=Optional(SIGNED), tiers=TIERS
)


@OPERATIONS.add(
    level=LEVEL,
    organization=_ORGANIZATION,
    role=Optional(_ROLE),
    ev=Optional(integer()),
    stamina=integer(1),
    free_strike=COUNT,
    scores=SCORES,
    abilities=Optional(list_of(_ABILITY), ()),
    to=record(dict, level=Optional(LEVEL), organization=Optional(_ORGANIZATION), role=Optional(_ROLE)),
)
def rescale(
    to: dict[str, Any], scores: dict[str, int], abilities: tuple[Feature, ...], **same: Any
) -> Answer:
    # The reading's patterns are slow to compile, and the engine's start must not wait for them.
    from foefolio.systems.draw_steel.rules.levels import with_moves
    from foefolio.systems.draw_steel.rules.rescaling import Rank, rescale_to

    scores = {name: scores.get(name, 0) for name in CHARACTERISTICS}
    was = Creature(name="", characteristics=scores, features=abilities, **same)
    wanted = replace(was, **{key: value for key, value in to.items() if value is not None})
    rescaled = rescale_to(was, Rank.of(wanted.level, wanted.organization, wanted.role))
    now = with_moves(wanted, rescaled)

    def ability(at: int, effect: Effect) -> Answer:
        texts = [tier.text for tier in abilities[at].effects[0].tiers]
        edits = [
            [
                {"was": each.was, "now": each.now, "after": words.count(each.was, 0, each.start)}
                for each in sorted(
                    rescaled.edits.get(("features", at, "effects", 0, "tiers", tier), ()),
                    key=lambda e: -e.start,
                )
            ]
            for tier, words in enumerate(texts)
        ]
        table = {"bonus": effect.roll, "tiers": [tier.as_request() for tier in effect.tiers], "edits": edits}
        if effect.roll is None:
            return table
        return table | {"bonus_text": plus(effect.roll), "chances": [*map(percent, tier_odds(effect.roll))]}

    return {
        "level": now.level,
        "ev": now.ev,
        "stamina": now.stamina,
        "free_strike": now.free_strike,
        "scores": dict(now.characteristics),
        "score_texts": {name: signed(score) for name, score in now.characteristics.items()},
        "abilities": [ability(at, feature.effects[0]) for at, feature in enumerate(now.features)],
        "moves": [asdict(move) | {"path": list(move.path)} for move in rescaled.moves],
        "steps": [*map(str, rescaled.moves)] or ["No number moves"],
    }
