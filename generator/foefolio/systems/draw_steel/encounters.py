"""Draw Steel encounters: their derived numbers, and the rules for squads and captains."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from foefolio.game import Entry, FieldPath, Site, encounters
from foefolio.game.rules import UNPUBLISHED
from foefolio.systems.draw_steel.family_blocks import link_blocks
from foefolio.systems.draw_steel.rules import encounter as rules
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.creature import Block, Creature
from foefolio.systems.draw_steel.rules.encounter import CreatureCount
from foefolio.systems.draw_steel.rules.squad import MAX_SQUAD_SIZE


@dataclass(frozen=True)
class Party(encounters.Party):
    level: int = 1
    victories: int = 0


@dataclass(frozen=True)
class LedMember(encounters.Member):
    captain: str | None = None
    captain_id: str | None = None
    level: int | None = None
    captain_level: int | None = None


@dataclass(frozen=True)
class Placed:
    terrain: str
    terrain_id: str
    count: int = 1


@dataclass(frozen=True)
class Encounter(encounters.Encounter[Party, LedMember]):
    terrain: tuple[Placed, ...]
    ev: int
    difficulty: str
    opening_malice: int
    advice: tuple[str, ...]
    steps: tuple[str, ...] = field(metadata=UNPUBLISHED)


def link_encounter(entry: Entry, site: Site) -> Encounter | None:
    if not entry.references_are_valid:
        return None
    party = encounters.read_party(entry, Party)
    groups, terrain = (
        encounters.read_groups(entry, LedMember),
        encounters.read_members(entry, Placed, "terrain"),
    )
    members = [member for group in groups for member in group.members]
    cast = _creatures(members, site)
    objects = [(site.entry(placed.terrain_id).model_as(Block), placed.count) for placed in terrain]
    rating = rules.rate(
        party.heroes,
        party.level,
        party.victories,
        creatures=[CreatureCount.of(e.model_as(Creature), count, bool(e.adjustment)) for e, count in cast],
        terrain=[CreatureCount.of(*each) for each in objects],
        groups=len(groups),
    )
    return Encounter(
        entry.name,
        party,
        groups,
        terrain,
        rating.ev,
        difficulty=rating.band.name,
        opening_malice=rating.opening.gained,
        advice=rating.advice,
        rules=_rules_used(
            [each.model_as(Creature) for each, _ in cast], [block for block, _ in objects], members
        ),
        block_ids=_block_ids(
            [*(each for each, _ in cast), *(site.entry(each.terrain_id) for each in terrain)], site
        ),
        steps=(*rating.steps, *rating.opening.steps),
    )


def check_encounter(entry: Entry) -> None:
    sizes = {}
    for path, member in encounters.written_members(entry):
        _check_levels(entry, path, member)
        target = entry.targets.get((*path, "creature"))
        if target and isinstance(target.model, Creature):
            _check_member(entry, path, member, target.model)
            if target.model.is_minion:
                sizes[path] = 1 + ("captain" in member)
    encounters.check_fight_limits(entry, sizes)


def at_level(site: Site, creature_id: str | None, level: int | None) -> Entry:
    entry = site.entry(creature_id or "")
    creature = entry.model_as(Creature)
    is_rescaled = level and level != creature.level and creature.organization
    return (is_rescaled and site.adjusted(entry, level=level)) or entry


def _creatures(members: Sequence[LedMember], site: Site) -> list[tuple[Entry, int]]:
    cast = []
    for member in members:
        cast.append((at_level(site, member.creature_id, member.level), member.count))
        cast += [(at_level(site, member.captain_id, member.captain_level), 1)] if member.captain_id else []
    return cast


def _block_ids(cast: Sequence[Entry], site: Site) -> tuple[str, ...]:
    # A creature may not have been linked to its Malice blocks yet.
    creatures = (link_blocks(each, site) for each in cast if isinstance(each.model, Creature))
    blocks = [block for creature in creatures for block in (*creature.block_ids, *creature.malice_ids)]
    return tuple(dict.fromkeys([*(each.id for each in cast), *blocks]))


def _rules_used(
    creatures: Sequence[Creature], terrain: Sequence[Block], members: Sequence[LedMember]
) -> tuple[str, ...]:
    features = [feature for creature in creatures for feature in creature.features]
    features += [feature for block in terrain for feature in block.features]
    tiers = (tier for feature in features for effect in feature.effects for tier in effect.clauses)
    clauses = [clause for tier in tiers for clause in tier]
    conditions = [condition for clause in clauses for condition in clause.conditions]
    used = {
        **dict.fromkeys(
            ("Squad", "Shared Stamina", "Squad attacks"), any(each.is_minion for each in creatures)
        ),
        "Captain": any(member.captain for member in members),
        "Solo turns": any(each.turns > 1 for each in creatures),
        "Villain action": any(feature.villain_action for feature in features),
        "Immunity": any(each.immunities for each in creatures),
        "Weakness": any(each.weaknesses for each in creatures),
        "Potency": any(clause.gated for clause in clauses),
        "Save ends": any(each.duration == "save ends" for each in conditions),
        "EoT": any(each.duration == "EoT" for each in conditions),
        **{name.capitalize(): any(each.name == name for each in conditions) for name in CONDITIONS},
    }
    return tuple(name for name, applies in used.items() if applies)


def _check_levels(entry: Entry, path: FieldPath, member: dict[str, Any]) -> None:
    for key, level in (("creature", "level"), ("captain", "captain_level")):
        target = entry.targets.get((*path, key))
        if (
            level in member
            and target
            and isinstance(target.model, Creature)
            and not target.model.organization
        ):
            cause = f"{target.name} has no organization, so no formula says how its numbers move."
            mend = f"Remove `{level}`, or give {target.name} an `organization`."
            entry.error((*path, level), "not-rescaled", cause, mend)


def _check_member(entry: Entry, path: FieldPath, member: dict[str, Any], creature: Creature) -> None:
    error = entry.error
    if creature.is_minion and entry.is_valid(*path, "count") and member.get("count", 1) > MAX_SQUAD_SIZE:
        cause = f"A squad has at most eight minions, but this one has {member['count']}."
        error((*path, "count"), "squad-size", cause, f"Split it into members of {MAX_SQUAD_SIZE} or fewer.")
    captain = entry.targets.get((*path, "captain"))
    if captain is None or captain.model is None:
        return
    leader = captain.model_as(Creature)
    if not creature.is_minion:
        cause = f"Only a squad of minions can have a captain, and {creature.name} is not a minion."
        error((*path, "captain"), "bad-captain", cause, f"List {leader.name} as another member of the group.")
    elif objection := creature.objection_to(leader):
        cause = f"{leader.name} cannot lead the {creature.name} squad. {objection}"
        error((*path, "captain"), "bad-captain", cause, "Choose another captain, or remove `captain`.")
