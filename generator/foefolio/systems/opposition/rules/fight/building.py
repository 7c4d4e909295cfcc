"""Building an encounter: its budget, and the situations that hold as it starts."""

from collections.abc import Sequence

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import Optional, boolean, describe
from foefolio.engine.fights import builder
from foefolio.engine.fights.actions import Actions
from foefolio.engine.fights.planning import MAX_COUNT, Plan
from foefolio.engine.fights.records import keyed
from foefolio.engine.fights.screen import Budget, Field, filled
from foefolio.systems.opposition.rules.fight.budget import Line, actions_in_round
from foefolio.systems.opposition.rules.fight.state import Creature, Member
from foefolio.systems.opposition.rules.fight.tn import DEFAULT_AP

Draft = builder.Draft[Creature, Plan[Member]]
EDITS = Actions(builder.EDITS)


class OppositionBuilder(builder.Builder[Creature, Plan[Member], Member]):
    plan, member, edits = Plan[Member], Member, EDITS
    party = (builder.HEROES, Field("ap", "AP each", value=DEFAULT_AP, low=1, high=20))

    def check(self, draft: Draft) -> None:
        for member in draft.plan.members():
            sheet = draft.cast[member.creature]
            for when in member.situations:
                if all(each.when != when for each in sheet.situations):
                    raise EngineError(f"{sheet.name} has no situation {describe(when)}.")

    def budget(self, draft: Draft, party: Sequence[Field]) -> Budget:
        lines = [_line(draft.cast[member.creature], member) for member in draft.plan.members()]
        sides = actions_in_round(**draft.plan.party, lines=lines)
        figures = filled(("Party AP", sides.party_ap), ("Foe AP", sides.foe_ap), ("Threat", sides.threat))
        return Budget(figures, party, sides.steps)

    def member_fields(self, draft: Draft, member: Member) -> tuple[int, list[Field]]:
        return MAX_COUNT, [
            Field(f"situations.{at}", f"At the start: {each.when}", "switch", each.when in member.situations)
            for at, each in enumerate(draft.cast[member.creature].situations)
        ]


@EDITS.add(**builder.EDIT_FIELDS, situations=Optional(keyed(boolean), {}))
def edit(draft: Draft, group: int, member: int, count: int, to: str, situations: dict[str, bool]) -> None:
    edited = draft.plan.member(group, member)
    known = enumerate(draft.cast[edited.creature].situations)
    edited.situations = [each.when for at, each in known if situations.get(str(at))]
    builder.edit(draft, group, member, count, to)


def _line(sheet: Creature, member: Member) -> Line:
    return Line(sheet.name, member.count, sheet.full_pool(member.situations), sheet.monster)
