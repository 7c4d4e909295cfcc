"""The encounter builder: a plan's budget, its panels, and the edits to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from foefolio.engine.dice.expression import Number
from foefolio.engine.dice.notation import parse_amount
from foefolio.engine.dice.rolling import Roller, roll
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import Optional, Reader, boolean, integer, text
from foefolio.engine.fights.actions import MAX_NAME, NAME, WORD, Actions, ActionTable
from foefolio.engine.fights.counts import MAX_COUNT, dice_count, even_shares
from foefolio.engine.fights.events import CountRolled, Event
from foefolio.engine.fights.forms import Budget, Card, Control, Field, Panel
from foefolio.engine.fights.game import Game
from foefolio.engine.fights.plans import MEMBER_COUNT, M, Plan, PlannedGroup, PlannedMember
from foefolio.engine.fights.ranges import check_range
from foefolio.engine.fights.records import keyed
from foefolio.engine.fights.sheets import Cast, Sheet
from foefolio.engine.fights.state import MAX_HEROES, numbered
from foefolio.engine.fights.weighing import Weighed, numbers_of, weigh

P = TypeVar("P", bound=Plan[Any])

EDITS = Actions()
PLACE = {"group": integer(), "member": integer()}
EDIT_FIELDS: dict[str, Reader] = {**PLACE, "count": Optional(MEMBER_COUNT, 1), "to": text}
_HEROES = Field("heroes", "Heroes", value=4, low=1, high=MAX_HEROES)


@dataclass
class Builder(Generic[P, M]):
    """A plan that is being built. A game's Python extends it if its plans have more to them."""

    game: Game
    cast: Cast
    plan: P

    plan_type: ClassVar[Any] = Plan[PlannedMember]
    member: ClassVar[Any] = PlannedMember
    edits: ClassVar[ActionTable] = EDITS

    def party_fields(self) -> list[Field]:
        """Fills in and checks the plan's party, and gives the fields that its heroes leave open."""
        own, fixed = self.game.setup.weighing.party, {}
        if heroes := [self.cast[route] for route in self.plan.heroes]:
            for sheet in (sheet for sheet in heroes if not sheet.is_hero):
                raise EngineError(f"{sheet.name} is not a hero.")
            fixed = {"heroes": len(heroes), **numbers_of(own, [sheet.values for sheet in heroes])}
        usual = [
            _HEROES,
            *(Field(n, p.label, value=p.default, low=p.low, high=p.high) for n, p in own.items()),
        ]
        party = self.plan.party = {
            f.name: self.plan.party.get(f.name, int(f.value or 0)) for f in usual
        } | fixed
        for each in usual:
            check_range(each, party[each.name])
        return [replace(f, name=f"party.{f.name}", value=party[f.name]) for f in usual if f.name not in fixed]

    def check(self) -> None:
        """Refuses a plan that the compiler would."""
        for member in self.plan.members():
            sheet = self.cast[member.creature]
            if sheet.is_hero:
                raise EngineError(f"{sheet.name} is a hero, and cannot join the foes.")
            for name in set(member.situations) - {each.name for each in sheet.situations}:
                raise EngineError(f"{sheet.name} has no situation “{name[:MAX_NAME]}”.")

    def budget(self, party: Sequence[Field]) -> Budget:
        try:
            weighed = self._weighed(self.plan.members())
        except EngineError as error:
            # A plan must stay open to the edit that mends it.
            return Budget([], party, [str(error)], advice=[str(error)] if self.plan.groups else [])
        return Budget(weighed.figures, party, weighed.steps, advice=weighed.advice)

    def _cost_of(self, member: M) -> str:
        """Nothing, where the game has no formula for it."""
        with suppress(EngineError):
            if self.game.setup.weighing.cost:
                return " ".join(self._weighed([member]).figures[1])
        return ""

    def _weighed(self, members: Iterable[M]) -> Weighed:
        setup, counts = self.game.setup, dict[tuple[str, ...], int]()
        for member in members:
            key = member.creature, *member.situations
            counts[key] = counts.get(key, 0) + member.count
        sheets = ((self.cast[route], on, count) for (route, *on), count in counts.items())
        blank = dict.fromkeys(setup.fields)
        lines = [
            (s.name, count, blank | s.values | s.switched(setup.switched, on)) for s, on, count in sheets
        ]
        heroes = [self.cast[route].values for route in self.plan.heroes]
        return weigh(setup.weighing, self.game.lookups, self.plan.party, lines, heroes)

    def size(self) -> int:
        """How many combatants the plan makes."""
        return sum(map(self.size_of, (*self.plan.members(), *self.plan.ungrouped())))

    def size_of(self, member: M) -> int:
        return member.count

    def member_fields(self, member: M) -> tuple[int, Sequence[Field]]:
        """A member's highest count, and the further fields that `edit` takes."""
        return MAX_COUNT, [
            Field(f"situations.{at}", f"At the start: {each.name}", "switch", each.name in member.situations)
            for at, each in enumerate(self.cast[member.creature].situations)
        ]

    def shown(self, member: M) -> Sheet:
        """The sheet that a member's card names and links to."""
        return self.cast[member.creature]

    def panels(self) -> list[Panel]:
        titles = [group.name or f"Group {at}" for at, group in enumerate(self.plan.groups, start=1)]
        places = [*((str(at), title) for at, title in enumerate(titles)), ("new", "A new group")]

        def card(group: int, index: int, member: M) -> Card:
            sheet, place, (most, more) = (
                self.shown(member),
                {"group": group, "member": index},
                self.member_fields(member),
            )
            label = f"Count ({member.count_dice})" if member.count_dice else "Count"
            count = Field("count", label, value=member.count, low=1, high=most)
            fields = [count, Field("to", "Group", "choice", str(group), choices=places), *more]
            return Card(
                f"m{group}-{index}",
                sheet.name,
                sheet.route,
                " · ".join(filter(None, [sheet.summary, self._cost_of(member)])),
                inputs=Control("", {"do": "edit", **place}, fields=fields),
                buttons=[Control("Remove", {"do": "remove", **place})],
            )

        def panel(at: int, group: PlannedGroup[M]) -> Panel:
            fields = [Field("name", "Name, if it has one", "text", group.name)]
            fields += [Field("text", "Tactics", "prose", group.text)] if group.text else []
            return Panel(
                f"g{at}",
                f"Group {at + 1}",
                inputs=Control("", {"do": "name_group", "group": at}, fields=fields),
                cards=[card(at, index, member) for index, member in enumerate(group.members)],
            )

        return [panel(at, group) for at, group in enumerate(self.plan.groups)]

    def take_mean_counts(self) -> None:
        for member in (member for member in self.plan.members() if member.count_dice):
            member.count = dice_count(member.count_dice).usual
        self.plan.tidy()

    def roll_counts(self, roller: Roller) -> list[Event]:
        """Rolls the counts that are dice. One that is more than a member may have makes several members."""
        events: list[Event] = []
        for group in self.plan.groups:
            for member in [member for member in group.members if member.count_dice]:
                dice = parse_amount(member.count_dice)
                rolled = roll(dice, roller)
                if not isinstance(dice, Number):
                    events.append(CountRolled(member.creature, rolled.total, working=rolled.steps))
                member.count, *others = even_shares(rolled.total, self.member_fields(member)[0])
                member.count_dice = ""
                group.members += [member.another(count) for count in others]
        self.plan.tidy()
        if events and not self.plan.groups:
            raise EngineError("The dice brought no creatures this time.")
        return events


AnyBuilder = Builder[Any, Any]


@EDITS.add(name=NAME, description=WORD)
def describe(draft: AnyBuilder, name: str, description: str) -> None:
    draft.plan.name, draft.plan.description = name, description.strip()


@EDITS.add(party=Optional(keyed(integer()), {}))
def set_party(draft: AnyBuilder, party: dict[str, int]) -> None:
    draft.plan.party |= party


@EDITS.add(group=integer(), name=NAME, text=WORD)
def name_group(draft: AnyBuilder, group: int, name: str, text: str) -> None:
    named = numbered(draft.plan.groups, group, "group")
    named.name, named.text = name, text.strip()


@EDITS.add(creature=text)
def add(draft: AnyBuilder, creature: str, count: int = 1) -> None:
    draft.plan.groups.append(PlannedGroup([draft.member(creature, count)]))


@EDITS.add(**EDIT_FIELDS, situations=Optional(keyed(boolean), {}))
def edit(
    draft: AnyBuilder, group: int, member: int, count: int, to: str, situations: dict[str, bool]
) -> None:
    edited, groups = draft.plan.member(group, member), draft.plan.groups
    edited.count, known = count, enumerate(draft.cast[edited.creature].situations)
    edited.situations = [each.name for at, each in known if situations.get(str(at))]
    if to != str(group):
        places = {str(index): each for index, each in enumerate(groups)}
        if to not in places:
            groups.append(PlannedGroup([]))
        places.get(to, groups[-1]).members.append(groups[group].members.pop(member))


@EDITS.add(**PLACE)
def remove(draft: AnyBuilder, group: int, member: int) -> None:
    draft.plan.member(group, member).count = 0
