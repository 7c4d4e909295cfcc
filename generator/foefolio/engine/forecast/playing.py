"""Plays one fight to its end."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import attrgetter
from random import Random

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.fights import choices, conditions, order
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import FOES, SIDES, Actor, Combatant
from foefolio.engine.fights.wording import Entry, entry_of
from foefolio.engine.forecast.joint_attacks import JointAttacks
from foefolio.engine.forecast.options import places_for
from foefolio.engine.forecast.profiles import Profiles, has_fallen
from foefolio.engine.forecast.table import Action, Table
from foefolio.engine.forecast.tactics import FOCUS, RANDOM, SPREAD, Choice, Tactics
from foefolio.engine.forecast.trials import granted, is_stopped

MAX_ROUNDS = 20
ROUNDS_WITHOUT_HEROES = 3
MAX_ACTIONS = 20
"""For one creature in one turn."""
WON, LOST, UNFINISHED = "won", "lost", "unfinished"
_FATE = attrgetter("fate")


class Fight(Table):
    def __init__(self, play: Play, profiles: Profiles, tactics: Mapping[str, str], luck: Random) -> None:
        super().__init__(play, profiles.read)
        self._luck, self.profiles = luck, profiles
        self.tactics = Tactics(play, profiles, tactics, luck.random)
        self.fell, self._heroes = {*profiles.fallen}, {hero.id: hero for hero in self.tactics.heroes}
        self._foes = {foe.id for foe in self.tactics.foes}
        self.dealt = Counter[int]()
        """By the number of the profile."""
        self._watchers = [
            unit
            for unit in (*self.tactics.foes, *self.tactics.heroes)
            if any(map(self.tactics.profile[unit.id].at, ("between", "called")))
        ]
        """Those who act between turns."""
        self._joint = JointAttacks(self.tactics)

    def next_roller(self) -> Roller:
        return Roller(source=self._luck)

    def toss(self) -> bool:
        return self._luck.random() < 0.5

    def step(self, action: Action) -> None:
        super().step(action)
        for id in self.lost:
            if id in self._heroes and has_fallen(self.play, self._heroes[id]):
                self.fell.add(id)

    def outcome(self) -> str:
        """Empty while both sides stand."""
        if not any(map(self.tactics.is_up, self.tactics.heroes)):
            return LOST
        return WON if all(map(_FATE, self.tactics.foes)) else ""

    def finish(self) -> str:
        """The one whose turn it is, as it starts, is taken to have all of that turn left."""
        play, state, profiles = self.play, self.play.state, self.profiles
        last_round = state.round - 1 + (MAX_ROUNDS if profiles.has_heroes else ROUNDS_WITHOUT_HEROES)
        self.settle()
        if len(profiles.harmless) == len(SIDES):
            return self.outcome() or UNFINISHED
        self._settle_the_order()
        if state.acting:
            self._turn(order.actor_called(play, state.acting))
        while not (outcome := self.outcome()):
            if self.called:
                self._use_one(state.holder(self.called.pop(0)), "called")
            elif due := order.due(play):
                self.take({"do": "take_turn", "actor": (actor := self._next(due)).id})
                self._turn(actor)
            else:
                self._spend_the_rest()
                if (outcome := self.outcome()) or state.round >= last_round:
                    return outcome or UNFINISHED
                self._next_round()
        return outcome

    def _next_round(self) -> None:
        self._joint = JointAttacks(self.tactics)
        self.take({"do": "next_round"})
        self._settle_the_order()
        while action := self.play.extension.upkeep(self.play):
            self.take(action)

    def _settle_the_order(self) -> None:
        """Whoever picks the side that starts picks their own."""
        play = self.play
        while not order.first_side(play) or order.unplaced(play):
            offered = choices.to_go_on(play)
            self.take(next((each for each in offered if each.get("side") == play.state.picker), offered[0]))

    def _next(self, due: Sequence[Actor]) -> Actor:
        """Where the order is free, the sides take turns about."""
        state = self.play.state
        if self.play.setup.order != "free":
            return due[0]
        latest = state.acting or state.last
        last = order.side_of(order.actor_called(self.play, latest)) if latest else FOES
        return next((each for each in due if order.side_of(each) != last), due[0])

    def _turn(self, actor: Actor) -> None:
        state, tactics, extension = self.play.state, self.tactics, self.play.extension
        members = [each for each in state.takers(actor) if each.id in tactics.profile]
        for at, unit in enumerate(members):
            if tactics.is_up(unit) and unit.id not in self._joint.joined:
                self._act(unit, members[at + 1 :])
        # The next turn ends this one, so a step of its own is needed only if something comes between them.
        burdened = [each for each in members if each.conditions and extension.after_turn(self.play, each)]
        if (self._watchers or burdened) and not self.outcome():
            self.take({"do": "end_turn"})
            for action in filter(None, (extension.after_turn(self.play, each) for each in burdened)):
                self.take(action)
            for unit in self._watchers:
                self._use_one(unit, "between", only_any_time=actor.id in (unit.id, unit.group))

    def _spend_the_rest(self) -> None:
        """What can be spent at any time is not carried past the round's end."""
        for unit in self._watchers:
            for _ in range(MAX_ACTIONS):
                if not self._use_one(unit, "between", only_any_time=True):
                    break

    def _use_one(self, unit: Combatant, when: str, only_any_time: bool = False) -> bool:
        tactics, profile = self.tactics, self.tactics.profile.get(unit.id)
        options = profile.at(when) if profile else []
        if only_any_time:
            options = [each for each in options if self.play.actions(unit)[each.index or 0].any_time]
        if not (options and tactics.is_up(unit) and (enemies := tactics.enemies_of(unit))):
            return False
        if choice := tactics.choose(unit, options, enemies):
            self._carry_out(unit, choice)
        return bool(choice)

    def _act(self, unit: Combatant, after: Sequence[Combatant]) -> None:
        """`after` are those of its group who have yet to act."""
        play, tactics, struck = self.play, self.tactics, self._joint.struck
        if unit.conditions:
            self._shake_off(unit)
        room, has_one = [*range(len(play.setup.each_turn) or 1)], play.extension.has_one_action(play, unit)
        for _ in range(MAX_ACTIONS):
            options = tactics.profile[unit.id].on_turn(frozenset(room))
            if not (options and tactics.is_up(unit) and (enemies := tactics.enemies_of(unit))):
                return
            fresh = [each for each in enemies if each.id not in struck] if struck else enemies
            if not (choice := tactics.choose(unit, options, fresh or enemies)):
                return
            if choice.option.places:
                room.remove(max({*room}.intersection(choice.option.places)))
                room *= not has_one
                if choice.option.effects and (boost := tactics.boost_for(unit, choice.option)):
                    self.take({**boost.action, "unit": unit.id})
            self._carry_out(unit, choice, self._joint.gather(unit, choice, after, len(fresh)))
            for kind in self.gained:
                room += places_for(play, kind)[:1]

    def _shake_off(self, unit: Combatant) -> None:
        """What was inflicted with no end costs its holder nothing to end, unless it holds or stops them."""
        play = self.play
        for held in unit.conditions:
            is_loose = held.source not in ("", unit.id) and not (held.duration or held.rounds)
            if (
                is_loose
                and held in unit.conditions
                and conditions.rule_of(play.setup, held.name).source != "holds"
                and not is_stopped(play, unit)
            ):
                self.take({"do": "end_condition", "unit": unit.id, "condition": unit.conditions.index(held)})

    def _carry_out(self, unit: Combatant, choice: Choice, allies: Mapping[str, int] | None = None) -> None:
        play, tactics, option = self.play, self.tactics, choice.option
        action = {**option.action, "unit": unit.id}
        if option.is_aimed:
            action["targets"] = [
                {"id": aim.id, **dict(aim.fields), **tactics.defence(aim.id, option)} for aim in choice.aims
            ]
        if option.makes:
            action["series"] = SPREAD if tactics.by_side[unit.side] in (SPREAD, RANDOM) else FOCUS
        if allies:
            action["allies"] = {f"{id}-{index}": 1 for id, index in allies.items()}
        self.take(action)
        tactics.note(choice)
        enemies = self._foes if unit.is_hero else self._heroes
        harm = sum([lost for id, lost in self.lost.items() if id in enemies])
        for at, id in enumerate(dealers := [unit.id, *(allies or ())]):
            self.dealt[tactics.profile[id].number] += (harm + at) // len(dealers)
        for aim in choice.aims if option.usage.grants else ():
            if further := granted(play, option, play.state.anyone(aim.id)):
                self.take(further)


class LoggedFight(Fight):
    """The same fight, with its actions and the tracker's log."""

    def __init__(self, play: Play, profiles: Profiles, tactics: Mapping[str, str], luck: Random) -> None:
        super().__init__(play, profiles, tactics, luck)
        self.actions: list[Action] = []
        self.log: list[Entry] = [entry_of(play)] if play.events else []

    def step(self, action: Action) -> None:
        """A step that only ends a turn, or puts a reminder away, is left out of the log."""
        is_reminder = action["do"] == "answer" and not any(
            each.is_question for each in self.play.state.prompts[:1]
        )
        super().step(action)
        self.actions.append({**action, "dice": self.play.roller.faces} if self.play.roller.faces else action)
        if len(self.play.events) > 1 or not (is_reminder or action["do"] == "end_turn"):
            self.log.append(entry_of(self.play))
