"""Where Draw Steel's Python joins the compiler."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from foefolio.game import Hooks, Kind
from foefolio.game.encounters import encounter_sheet
from foefolio.systems.draw_steel import checks, facts, phrases, views
from foefolio.systems.draw_steel.deriving import derive_block, derive_creature, derive_hero
from foefolio.systems.draw_steel.encounters import check_encounter, link_encounter
from foefolio.systems.draw_steel.family_blocks import link_blocks
from foefolio.systems.draw_steel.first_questions import FIRST_QUESTIONS
from foefolio.systems.draw_steel.rules.reading.clauses import POTENCY
from foefolio.systems.draw_steel.sheets import creature_sheet, fight_only, fight_sheet
from foefolio.systems.draw_steel.variants import vary_creature

_BLOCK = Kind(
    derive=derive_block,
    check=checks.check_block,
    facts=facts.block_facts,
    parts=facts.feature_names,
)

HOOKS = Hooks(
    kinds={
        "creature": Kind(
            derive=derive_creature,
            link=link_blocks,
            check=checks.check_creature,
            vary=vary_creature,
            summary=facts.creature_summary,
            facts=facts.creature_facts,
            parts=facts.feature_names,
            sheet=creature_sheet,
        ),
        "hero": Kind(
            derive=derive_hero,
            check=checks.check_hero,
            summary=facts.creature_summary,
            parts=facts.feature_names,
            sheet=fight_only,
        ),
        "malice": replace(_BLOCK, summary=facts.malice_summary),
        "features": replace(_BLOCK, summary=facts.features_summary),
        "terrain": replace(_BLOCK, summary=facts.terrain_summary, sheet=fight_only),
        "encounter": Kind(
            link=link_encounter,
            check_linked=check_encounter,
            summary=facts.encounter_summary,
            sheet=partial(encounter_sheet, fight_sheet=fight_sheet),
        ),
    },
    forms={
        "cost": phrases.canonical_cost,
        "gain": phrases.canonical_gain,
        "size": phrases.canonical_size,
        "damage-modifiers": phrases.canonical_modifiers,
    },
    views=views,
    first_questions=FIRST_QUESTIONS,
    fight_fields=dict.fromkeys(["stamina", "level", "turns", "recoveries", "resource_gain"], "number")
    | dict.fromkeys(["minion", "terrain", "halves", "weaknesses", "immunities"], "text"),
    marks={"potency": POTENCY},
)
