"""Registers Draw Steel with the compiler."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from foefolio.content.system import Kind, System
from foefolio.data import SCHEMAS, THEME
from foefolio.systems.draw_steel import checks, facts, phrases, views
from foefolio.systems.draw_steel.encounters import check_encounter, link_encounter
from foefolio.systems.draw_steel.malice_blocks import link_malice
from foefolio.systems.draw_steel.model import derive_block, derive_creature
from foefolio.systems.draw_steel.tiers import POTENCY

NOTICE = (
    "{name} is an independent product published under the DRAW STEEL Creator License and is not affiliated "
    "with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC."
)

_BLOCK = Kind(role="other", derive=derive_block, check=checks.check_block, facts=facts.block_facts)

DRAW_STEEL = System(
    id="draw-steel",
    name="Draw Steel",
    summary="Tactical fights on a grid: power rolls, minion squads, captains and Malice.",
    schemas=SCHEMAS / "draw-steel",
    templates=THEME / "systems" / "draw-steel",
    assets=THEME / "assets" / "systems" / "draw-steel",
    kinds={
        "creature": Kind(
            derive=derive_creature,
            link=link_malice,
            check=checks.check_creature,
            summary=facts.creature_summary,
            facts=facts.creature_facts,
        ),
        "malice": replace(_BLOCK, label="Malice", plural="Malice", summary=facts.malice_summary),
        "features": replace(_BLOCK, label="Feature block", summary=facts.features_summary),
        "terrain": replace(_BLOCK, plural="Terrain", summary=facts.terrain_summary),
        "encounter": Kind(
            role="encounter", link=link_encounter, check=check_encounter, summary=facts.encounter_summary
        ),
    },
    forms={
        "cost": phrases.canonical_cost,
        "size": phrases.canonical_size,
        "damage-modifiers": phrases.canonical_modifiers,
    },
    facets=facts.FACETS,
    views=views,
    rules="foefolio.systems.draw_steel.rules",
    formats="foefolio.systems.draw_steel.formats",
    glossary=Path(__file__).with_name("glossary.yaml"),
    notice=NOTICE,
    marks={"potency": POTENCY},
)
