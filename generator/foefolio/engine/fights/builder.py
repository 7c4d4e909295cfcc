"""The base that a game's encounter builder extends, and the edits that every game allows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from foefolio.engine.dice.expression import Number
from foefolio.engine.dice.notation import parse_amount
from foefolio.engine.dice.rolling import Roller, roll
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import Optional, Reader, integer, text
from foefolio.engine.fights.actions import NAME, Actions, ActionTable
from foefolio.engine.fights.counts import dice_count, even_shares
from foefolio.engine.fights.events import CountRolled, Event
from foefolio.engine.fights.planning import MAX_COUNT, MEMBER_COUNT, M, Plan, PlannedGroup
from foefolio.engine.fights.ranges import check_range
from foefolio.engine.fights.records import keyed
from foefolio.engine.fights.screen import Budget, Card, Control, Field, Panel
from foefolio.engine.fights.state import MAX_HEROES, C, Cast, numbered

P = TypeVar("P", bound=Plan[Any])

EDITS = Actions()
HEROES = Field("heroes", "Heroes", value=4, low=1, high=MAX_HEROES)
PLACE = {"group": integer(), "member": integer()}
EDIT_FIELDS: dict[str, Reader] = {**PLACE, "count": Optional(MEMBER_COUNT, 1), "to": text}
"""What `edit` takes. A game whose members have more fields replaces it."""


@dataclass
class Draft(Generic[C, P]):
    builder: Builder[C, P, Any]
    cast: Cast[C]
    plan: P


class Builder(Generic[C, P, M]):
    """A game sets `plan` and `member`, writes `budget`, and replaces what else it must."""

    plan: type[P]
    member: type[M]
    party: Sequence[Field] = (HEROES,)
    """The numbers that describe a party, with their defaults and ranges."""
    edits: ActionTable = EDITS

    def budget(self, draft: Draft[C, P], party: Sequence[Field]) -> Budget:
        raise NotImplementedError

    def check(self, draft: Draft[C, P]) -> None:
        """Refuse a plan that the compiler would."""

    def size(self, sheet: C, member: M) -> int:
        """How many of a fight's units a member makes."""
        return member.count + len(member.companions())

    def member_fields(self, draft: Draft[C, P], member: M) -> tuple[int, Sequence[Field]]:
        """A member's highest count, and the fields that the game's own `edit` takes."""
        return MAX_COUNT, ()

    def shown(self, draft: Draft[C, P], member: M) -> C:
        """The sheet that a member's card names and links to."""
        return draft.cast[member.creature]

    def panels(self, draft: Draft[C, P]) -> Sequence[Panel]:
        fields, shown = partial(self.member_fields, draft), partial(self.shown, draft)
        return group_panels(draft.plan, draft.cast, fields, shown)


AnyDraft = Draft[Any, Any]


def size_of(draft: AnyDraft) -> int:
    members = (*draft.plan.members(), *draft.plan.ungrouped())
    return sum(draft.builder.size(draft.cast[member.creature], member) for member in members)


def take_mean_counts(plan: Plan[M]) -> None:
    for member in (member for member in plan.members() if member.count_dice):
        member.count = dice_count(member.count_dice).usual


def roll_counts(draft: AnyDraft, roller: Roller) -> list[Event]:
    """Rolls the counts that are dice. One that is more than a member may have makes several members."""
    events: list[Event] = []
    for group in draft.plan.groups:
        for member in [member for member in group.members if member.count_dice]:
            dice = parse_amount(member.count_dice)
            rolled = roll(dice, roller)
            if not isinstance(dice, Number):
                events.append(CountRolled(member.creature, rolled.total, working=rolled.steps))
            member.count, *others = even_shares(rolled.total, draft.builder.member_fields(draft, member)[0])
            member.count_dice = ""
            group.members += [member.another(count) for count in others]
    draft.plan.tidy()
    if events and not draft.plan.groups:
        raise EngineError("The dice brought no creatures this time.")
    return events


def party_fields(plan: Plan[M], defaults: Sequence[Field]) -> list[Field]:
    """Fill in and check the plan's party, and return its fields with their values."""
    plan.party = {each.name: plan.party.get(each.name, int(each.value or 0)) for each in defaults}
    for each in defaults:
        check_range(each, plan.party[each.name])
    return [replace(each, name=f"party.{each.name}", value=plan.party[each.name]) for each in defaults]


@EDITS.add(name=NAME, description=Optional(text, ""))
def describe(draft: AnyDraft, name: str, description: str) -> None:
    draft.plan.name, draft.plan.description = name, description.strip()


@EDITS.add(party=Optional(keyed(integer()), {}))
def set_party(draft: AnyDraft, party: dict[str, int]) -> None:
    draft.plan.party |= party


@EDITS.add(group=integer(), name=NAME, text=Optional(text, ""))
def name_group(draft: AnyDraft, group: int, name: str, text: str) -> None:
    named = numbered(draft.plan.groups, group, "group")
    named.name, named.text = name, text.strip()


@EDITS.add(creature=text)
def add(draft: AnyDraft, creature: str, count: int = 1) -> None:
    draft.plan.groups.append(PlannedGroup([draft.builder.member(creature, count)]))


@EDITS.add(**EDIT_FIELDS)
def edit(draft: AnyDraft, group: int, member: int, count: int, to: str) -> None:
    draft.plan.member(group, member).count = count
    move(draft.plan, group, member, to)


@EDITS.add(**PLACE)
def remove(draft: AnyDraft, group: int, member: int) -> None:
    draft.plan.member(group, member).count = 0


def move(plan: Plan[M], group: int, member: int, to: str) -> None:
    groups = plan.groups
    if to != str(group):
        places = {str(index): each for index, each in enumerate(groups)}
        if to not in places:
            groups.append(PlannedGroup([]))
        places.get(to, groups[-1]).members.append(groups[group].members.pop(member))


def group_panels(
    plan: Plan[M],
    cast: Cast[C],
    member_fields: Callable[[M], tuple[int, Sequence[Field]]],
    shown: Callable[[M], C] | None = None,
) -> list[Panel]:
    titles = [group.name or f"Group {at}" for at, group in enumerate(plan.groups, start=1)]
    places = [*((str(at), title) for at, title in enumerate(titles)), ("new", "A new group")]

    def card(group: int, index: int, member: M) -> Card:
        sheet = shown(member) if shown else cast[member.creature]
        place = {"group": group, "member": index}
        most, more = member_fields(member)
        label = f"Count ({member.count_dice})" if member.count_dice else "Count"
        count = Field("count", label, value=member.count, low=1, high=most)
        fields = [count, Field("to", "Group", "choice", str(group), choices=places), *more]
        return Card(
            f"m{group}-{index}",
            sheet.name,
            sheet.route,
            sheet.summary,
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

    return [panel(at, group) for at, group in enumerate(plan.groups)]
