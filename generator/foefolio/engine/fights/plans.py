"""An encounter before it is fought: its make-up, and its YAML file."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Generic, Self, TypeVar

from foefolio.engine.fields import integer
from foefolio.engine.fights.counts import MAX_COUNT, dice_count
from foefolio.engine.fights.records import Lenient, plain
from foefolio.engine.fights.sheets import Cast
from foefolio.engine.fights.state import numbered

MEMBER_COUNT = integer(1, MAX_COUNT)


@dataclass
class PlannedMember(Lenient):
    """Creatures of one kind. Each text field that a game adds is the route of one more that comes along."""

    creature: str
    count: Annotated[int, MEMBER_COUNT] = 1
    count_dice: str = field(default="", kw_only=True)
    """What is rolled for `count` as the fight starts. Until then, `count` is their mean."""
    situations: list[str] = field(default_factory=list, kw_only=True)
    """Those that are on as it starts."""

    def another(self, count: int) -> Self:
        """More of the same creature, without its companions."""
        return type(self)(self.creature, count, situations=self.situations)

    def left_behind(self) -> list[Self]:
        """Its companions, as members of their own."""
        return []


M = TypeVar("M", bound=PlannedMember)


@dataclass
class PlannedGroup(Generic[M]):
    members: list[M]
    name: str = ""
    text: str = ""


@dataclass
class Plan(Lenient, Generic[M]):
    """Each list that a game adds holds members that are in no group."""

    name: str = ""
    description: str = ""
    party: dict[str, int] = field(default_factory=dict)
    heroes: tuple[str, ...] = field(default=(), kw_only=True)
    """The routes of their sheets. Without any, the heroes are only names."""
    party_route: str = field(default="", kw_only=True)
    """That of the party which they are."""
    party_id: str = field(default="", kw_only=True)
    """What its YAML calls that party, if not its route."""
    groups: list[PlannedGroup[M]] = field(default_factory=list)

    def member(self, group: int, member: int) -> M:
        return numbered(numbered(self.groups, group, "group").members, member, "creature")

    def members(self) -> Iterator[M]:
        return (member for group in self.groups for member in group.members)

    def further_lists(self) -> dict[str, list[M]]:
        return {name: value for name, value in vars(self).items() if name != "groups" and type(value) is list}

    def ungrouped(self) -> Iterator[M]:
        return (member for members in self.further_lists().values() for member in members)

    def tidy(self) -> None:
        """Drop what an edit has emptied. A member that goes leaves its companions in its place.

        A count that an edit has changed is no longer rolled.
        """
        for members in (*(group.members for group in self.groups), *self.further_lists().values()):
            members[:] = [each for member in members for each in _what_stays(member)]
            for member in members:
                if member.count_dice and member.count != dice_count(member.count_dice).usual:
                    member.count_dice = ""
        self.groups = [group for group in self.groups if group.members]


def as_yaml(plan: Plan[M], cast: Cast, system: str) -> str:
    """A member of a further list names its entry under the name of that list."""
    # Its patterns are slow to compile, and only the builder needs them.
    from foefolio.engine import yaml_text

    def written(members: list[M], key: str) -> list[object]:
        return [
            {
                key if name == "creature" else name: cast[own].id if type(own) is str else own
                for name, own in plain(replace(member, count_dice="")).items()
            }
            | ({"count": member.count_dice} if member.count_dice else {})
            for member in members
        ]

    def filled(**fields: object) -> dict[str, object]:
        return {name: value for name, value in fields.items() if value}

    groups = [filled(name=g.name, text=g.text, members=written(g.members, "creature")) for g in plan.groups]
    further = {name: written(members, name) for name, members in plan.further_lists().items()}
    head = filled(system=system, kind="encounter", name=plan.name or "New encounter")
    party = (plan.heroes and (plan.party_id or plan.party_route)) or plan.party
    entry = head | filled(description=plan.description, party=party, groups=groups, **further)
    return yaml_text.dump(entry, compact=["members", *further])


def _what_stays(member: M) -> list[M]:
    return [member] if member.count else member.left_behind()
