"""Registers Opposition with the compiler."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from foefolio.content.system import Kind, System
from foefolio.data import SCHEMAS, THEME
from foefolio.systems.opposition import facts, views
from foefolio.systems.opposition.checks import check_npc
from foefolio.systems.opposition.damage_text import canonical_damage
from foefolio.systems.opposition.encounters import check_encounter, link_encounter
from foefolio.systems.opposition.model import derive_monster, derive_npc

_FOE = Kind(summary=facts.foe_summary, facts=facts.foe_facts)

OPPOSITION = System(
    id="opposition",
    name="Opposition",
    summary="Roll a d20 at or under a target number. NPCs make tests, and monsters spend Threat.",
    schemas=SCHEMAS / "opposition",
    templates=THEME / "systems" / "opposition",
    assets=THEME / "assets" / "systems" / "opposition",
    kinds={
        "npc": replace(_FOE, label="NPC", derive=derive_npc, check=check_npc),
        "monster": replace(_FOE, derive=derive_monster),
        "encounter": Kind(
            role="encounter", link=link_encounter, check=check_encounter, summary=facts.encounter_summary
        ),
    },
    forms={"damage": canonical_damage},
    facets=facts.FACETS,
    views=views,
    rules="foefolio.systems.opposition.rules",
    formats="foefolio.systems.opposition.formats",
    glossary=Path(__file__).with_name("glossary.yaml"),
)
