"""Building an encounter: its budget, its squads and captains, and an arrangement that fits the advice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from foefolio.game.fights import (
    MAX_COUNT,
    MAX_FOES,
    MEMBER_FIELDS,
    PLAN_EDITS,
    Actions,
    Budget,
    Builder,
    Card,
    Control,
    Field,
    Panel,
    Plan,
    PlannedGroup,
    PlannedMember,
    Sheet,
    add_member,
    edit_member,
    even_shares,
    filled,
    numbered,
)
from foefolio.game.rules import EngineError, Optional, RuleError, integer, text
from foefolio.systems.draw_steel.rules import encounter
from foefolio.systems.draw_steel.rules.captain import CAPTAIN_RULE
from foefolio.systems.draw_steel.rules.creature import Creature
from foefolio.systems.draw_steel.rules.encounter import CreatureCount
from foefolio.systems.draw_steel.rules.fight.sheets import address, monster_at
from foefolio.systems.draw_steel.rules.squad import MAX_SQUAD_SIZE, Squad

EDITS = Actions(PLAN_EDITS)
Pick = tuple[str, int]
"""A creature's route, and the level that it is rescaled to."""


MAX_LEVEL = 20
Level = Annotated[int, integer(0, MAX_LEVEL)]
"""What a creature is rescaled to. 0 leaves it at its own."""


@dataclass
class PlannedMonster(PlannedMember):
    captain: str = ""
    level: Level = 0
    captain_level: Level = 0

    def another(self, count: int) -> Self:
        return type(self)(self.creature, count, level=self.level)

    def left_behind(self) -> list[Self]:
        return [type(self)(self.captain, level=self.captain_level)] if self.captain else []


@dataclass
class MonsterPlan(Plan[PlannedMonster]):
    terrain: list[PlannedMonster] = field(default_factory=list)


class Draft(Builder[MonsterPlan, PlannedMonster]):
    plan_type, member, edits = MonsterPlan, PlannedMonster, EDITS

    def creature(self, route: str, level: int = 0) -> Creature:
        return monster_at(self.cast, route, level).creature

    def check(self) -> None:
        if any(not self.creature(placed.creature).terrain or placed.captain for placed in self.plan.terrain):
            raise EngineError("A creature belongs in a group, not with the terrain.")
        for member in self.plan.members():
            sheet = self.creature(member.creature)
            if sheet.terrain:
                raise EngineError(f"{sheet.name} is terrain, which belongs to no group.")
            if sheet.is_minion:
                Squad.fresh(sheet.stamina, member.count)
            if member.captain and (objection := sheet.objection_to(leader := self.creature(member.captain))):
                raise RuleError(f"{leader.name} cannot lead {sheet.name}. {objection}", CAPTAIN_RULE)

    def size_of(self, member: PlannedMonster) -> int:
        return (1 if self.creature(member.creature).is_minion else member.count) + bool(member.captain)

    def budget(self, party: Sequence[Field]) -> Budget:
        plan = self.plan
        lines = _lines(self, plan.groups)
        terrain = [CreatureCount.of(self.creature(placed.creature), placed.count) for placed in plan.terrain]
        rating = encounter.rate(**plan.party, creatures=lines, terrain=terrain, groups=len(plan.groups))
        ev, band = rating.ev, rating.band
        # The ruler gives each difficulty the same room, so that its name fits under it on a phone.
        passed = rating.bands.index(band) + (ev + 0.5 - band.low) / (band.end - band.low)
        return Budget(
            filled(
                ("EV", ev), ("Difficulty", band.name.capitalize()), ("Opening Malice", rating.opening.gained)
            ),
            party,
            rating.steps,
            rating.ruler,
            passed / len(rating.bands),
            rating.advice if lines else (),
            bands_label="EV for each difficulty",
        )

    def shown(self, member: PlannedMonster) -> Sheet:
        sheet = monster_at(self.cast, member.creature, member.level)
        return replace(sheet, route=address(sheet.route, member.level), summary=_priced(sheet.creature))

    def member_fields(self, member: PlannedMonster) -> tuple[int, Sequence[Field]]:
        sheet = self.creature(member.creature)
        level = Field("level", "At level", value=member.level or sheet.level, low=1, high=MAX_LEVEL)
        fields = [level] if sheet.organization and level.value else []
        if not sheet.is_minion:
            return MAX_COUNT, fields
        able = [each for each in self.cast.labels().items() if not sheet.objection_to(self.creature(each[0]))]
        return MAX_SQUAD_SIZE, [
            *fields,
            Field("captain", "Captain", "choice", member.captain, choices=[("", "None"), *able]),
        ]

    def panels(self) -> list[Panel]:
        terrain = [
            Card(
                f"t{at}",
                f"{self.creature(placed.creature).name} × {placed.count}",
                placed.creature,
                _priced(self.creature(placed.creature)),
                buttons=[Control("Remove one", {"do": "remove_terrain", "terrain": at})],
            )
            for at, placed in enumerate(self.plan.terrain)
        ]
        found = [*super().panels(), *([Panel("terrain", "Terrain", cards=terrain)] if terrain else [])]
        text = "Forms squads, gives them captains, and makes about as many groups as there are heroes."
        if any(group.name or group.text for group in self.plan.groups):
            text += " The groups lose their names and tactics."
        controls = [Control("Arrange for me", {"do": "arrange"})]
        return (
            [*found, Panel("arrange", "Arrange", text=text, controls=controls)] if self.plan.groups else found
        )


@EDITS.add(creature=text)
def add(draft: Draft, creature: str) -> None:
    sheet, plan = draft.creature(creature), draft.plan
    if not sheet.terrain:
        add_member(draft, creature, encounter.MINIONS_PER_EV if sheet.is_minion else 1)
    elif same := [placed for placed in plan.terrain if placed.creature == creature]:
        if same[0].count == MAX_COUNT:
            raise EngineError(f"An encounter has {MAX_COUNT} of one object at most.")
        same[0].count += 1
    else:
        plan.terrain.append(PlannedMonster(creature))


@EDITS.add(terrain=integer())
def remove_terrain(draft: Draft, terrain: int) -> None:
    numbered(draft.plan.terrain, terrain, "terrain").count -= 1


@EDITS.add(**MEMBER_FIELDS, captain=Optional(text, ""), level=Optional(integer(1, MAX_LEVEL)))
def edit(draft: Draft, group: int, member: int, count: int, to: str, captain: str, level: int | None) -> None:
    """A new captain is taken from those already in the fight if one is free, and an old one stays in it."""
    squad = draft.plan.member(group, member)
    if level is not None:
        squad.level = 0 if level == draft.creature(squad.creature).level else level
    if captain != squad.captain:
        if free := [each for each in draft.plan.members() if each.creature == captain]:
            free[-1].count -= 1
        draft.plan.groups[group].members += squad.left_behind()
        squad.captain, squad.captain_level = captain, free[-1].level if free else 0
    edit_member(draft, group, member, count, to, {})


@EDITS.add()
def arrange(draft: Draft) -> None:
    counts, heroes = _headcount(draft.plan.groups), draft.plan.party["heroes"]
    if counts.total() > MAX_FOES * MAX_SQUAD_SIZE:
        raise EngineError("That is too many creatures to arrange.")
    minions = Counter({pick: count for pick, count in counts.items() if draft.creature(pick[0]).is_minion})
    singles = sorted((counts - minions).elements(), key=lambda pick: draft.creature(*pick).ev or 0)
    squads = [*_squads(minions, MAX_SQUAD_SIZE)]
    if max(len(squads), len(singles)) < heroes:
        squads = [*_squads(minions, encounter.MINIONS_PER_EV)]
    for squad in squads:
        sheet = draft.creature(squad.creature)
        able = [
            p
            for p in singles
            if not sheet.objection_to(draft.creature(p[0])) and draft.creature(p[0]).turns == 1
        ]
        # A captain acts with its squad, so each one costs the fight a group.
        if able and len(squads) + len(singles) > heroes - encounter.GROUP_LEEWAY:
            squad.captain, squad.captain_level = able[0]
            singles.remove(able[0])
    solos = [pick for pick in singles if draft.creature(pick[0]).turns > 1]
    pieces = [*squads, *(_member(pick) for pick in reversed(singles) if pick not in solos)]
    groups = _even_groups(draft, pieces, most=max(heroes - len(solos), 1))
    draft.plan.groups = [*(PlannedGroup([_member(pick)]) for pick in solos), *groups]


def _priced(creature: Creature) -> str:
    ev = "" if creature.ev is None else f"EV {creature.ev}" + " for four" * creature.is_minion
    return " · ".join(filter(None, [creature.summary, ev]))


def _even_groups(
    draft: Draft, pieces: Sequence[PlannedMonster], most: int
) -> list[PlannedGroup[PlannedMonster]]:
    """Each squad or single creature joins an empty group, or else the one with the least EV."""
    groups = [PlannedGroup[PlannedMonster]([]) for _ in range(min(len(pieces), most))]
    for piece in pieces:
        lightest = min(
            groups, key=lambda group: (bool(group.members), encounter.total_ev(_lines(draft, [group])))
        )
        same = [
            each for each in lightest.members if (each.creature, each.level) == (piece.creature, piece.level)
        ]
        if same and not draft.creature(piece.creature).is_minion:
            same[0].count += 1
        else:
            lightest.members.append(piece)
    return groups


def _squads(minions: Counter[Pick], most: int) -> Iterator[PlannedMonster]:
    """As few squads as will hold each kind of minion, as even as they can be."""
    for pick, count in minions.items():
        yield from (_member(pick, size) for size in even_shares(count, most))


def _lines(draft: Draft, groups: Sequence[PlannedGroup[PlannedMonster]]) -> list[CreatureCount]:
    return [
        CreatureCount.of(draft.creature(route, level), count, level not in (0, draft.creature(route).level))
        for (route, level), count in _headcount(groups).items()
    ]


def _member(pick: Pick, count: int = 1) -> PlannedMonster:
    return PlannedMonster(pick[0], count, level=pick[1])


def _headcount(groups: Sequence[PlannedGroup[PlannedMonster]]) -> Counter[Pick]:
    counts: Counter[Pick] = Counter()
    for member in (member for group in groups for member in group.members):
        for each in (member, *member.left_behind()):
            counts[each.creature, each.level] += each.count
    return counts
