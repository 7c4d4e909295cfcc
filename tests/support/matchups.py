"""Fights between a game's sample party and any creatures."""

from dataclasses import replace

from foefolio.authoring.forecasts import Matchup
from foefolio.content.samples import sample_party


def against(creature, catalog, count=1, party=None):
    party = party or sample_party(catalog, creature.system)
    foe = creature.hooks.sheet(creature, catalog)["fight"]
    groups = [{"members": [{"creature": creature.route, "count": count}]}]
    plan = {"heroes": party["heroes"], "party": party["party"], "groups": groups}
    return Matchup(creature, catalog, [foe, *party["cast"]], plan, is_sample=True)


def without_a_hero(fight):
    heroes = fight.plan["heroes"][:-1]
    party = fight.plan["party"] | {"heroes": len(heroes)}
    return replace(fight, plan=fight.plan | {"heroes": heroes, "party": party})
