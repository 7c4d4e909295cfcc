"""Where only the highest of the attacks on one target counts, a side makes them together."""

from collections.abc import Sequence

from foefolio.engine.fights import order, using
from foefolio.engine.fights.state import Combatant
from foefolio.engine.forecast.tactics import FOCUS, Choice, Tactics
from foefolio.engine.forecast.trials import is_stopped


class JointAttacks:
    """Those of one round."""

    def __init__(self, tactics: Tactics) -> None:
        self._tactics, self._play = tactics, tactics.play
        self.joined: set[str] = set()
        """Those who have spent their turn in joining another's attack."""
        self.struck: set[str] = set()
        """Those who have been attacked, by one or by several."""

    def gather(
        self, unit: Combatant, choice: Choice, after: Sequence[Combatant], targets: int
    ) -> dict[str, int]:
        """The index of the attack of each who joins in, by their id.

        `after` are those of its group who have yet to act. The side shares itself out among the `targets`.
        """
        play, tactics, option = self._play, self._tactics, choice.option
        if option.index is None or option.usage.is_area or not option.effects:
            return {}
        if not play.setup.attack_of(play.actions(unit)[option.index]).keep_highest:
            return {}
        waiting = (play.state.members(each) for each in order.waiting(play) if each.id != play.state.acting)
        allies = (each for group in (after, *waiting) for each in group if each.side == unit.side)
        target = choice.aims[0].id
        able = [(each.id, at) for each in allies if (at := self._attack_of(each, target)) is not None]
        joining = dict(able if tactics.by_side[unit.side] == FOCUS else able[: len(able) // max(targets, 1)])
        self.joined.update(joining)
        self.struck.add(target)
        return joining

    def _attack_of(self, ally: Combatant, target: str) -> int | None:
        """Its best one, if it is free to act and that is one which can join in."""
        play, tactics = self._play, self._tactics
        if ally.id in self.joined or ally.id not in tactics.profile or not tactics.is_up(ally):
            return None
        kind = tactics.profile[target].number
        own = (each for each in tactics.profile[ally.id].options if kind in each.effects and each.places)
        best = max(own, key=lambda each: each.effects[kind].total, default=None)
        if not best or best.index is None or best.usage.is_area or is_stopped(play, ally):
            return None
        return best.index if using.can_join(play.actions(ally)[best.index]) else None
