"""The builder of a declared game."""

from collections.abc import Sequence

from foefolio.engine.declared.fight.scopes import Game
from foefolio.engine.declared.fight.state import Creature
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import builder
from foefolio.engine.fights.planning import Member, Plan, headcount
from foefolio.engine.fights.screen import Budget, Field
from foefolio.engine.weighing import weigh


class DeclaredBuilder(builder.Builder[Creature, Plan[Member], Member]):
    plan, member = Plan[Member], Member

    def __init__(self, game: Game) -> None:
        self.game = game
        own = game.setup.weighing.party.items()
        self.party = (
            builder.HEROES,
            *(Field(n, p.label, value=p.default, low=p.low, high=p.high) for n, p in own),
        )

    def budget(self, draft: builder.Draft[Creature, Plan[Member]], party: Sequence[Field]) -> Budget:
        counts = headcount(draft.plan.groups).items()
        blank = dict.fromkeys(self.game.setup.fields)
        lines = [(draft.cast[route].name, count, blank | draft.cast[route].values) for route, count in counts]
        try:
            weighed = weigh(self.game.setup.weighing, self.game.lookups, draft.plan.party, lines)
            return Budget(weighed.figures, party, weighed.steps, advice=weighed.advice)
        except EngineError as error:
            # A plan must stay open to the edit that mends it.
            return Budget([], party, [str(error)], advice=[str(error)] if lines else [])
