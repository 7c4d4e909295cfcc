"""Takes steps as a GM would: each prompt is settled by the rules before play goes on."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import choices, counters, events, prompts, steps
from foefolio.engine.fights.game import key_of
from foefolio.engine.fights.outcomes import attacker_of
from foefolio.engine.fights.play import Extension, Play
from foefolio.engine.fights.setup import Outcome
from foefolio.engine.fights.state import Prompt

Action = Mapping[str, Any]
MAX_ANSWERS = 2_000
_MAX_KEPT = 2_000


class ActionReader:
    """The same few actions come again and again, so each is read once."""

    def __init__(self, extension: Extension) -> None:
        self._extension, self._kept = extension, dict[object, steps.Prepared]()

    def __call__(self, action: Action) -> steps.Prepared:
        if (found := self._kept.get(key := key_of(action))) is None:
            if len(self._kept) >= _MAX_KEPT:
                self._kept.clear()
            found = self._kept[key] = steps.prepared(self._extension, action)
        return found


class Table:
    def __init__(self, play: Play, read: ActionReader) -> None:
        self.play, self._read = play, read
        self.lost = defaultdict[str, int](int)
        """The health that each has lost in the last action or, where that is not known, the damage dealt.

        All are in it whose health has changed, or who have been taken out.
        """
        self.gained: list[str] = []
        """The kinds of action that the last one has made room for."""
        self.called: list[str] = []
        """Those for whom a count of initiative has come up."""

    def next_roller(self) -> Roller:
        raise NotImplementedError

    def toss(self) -> bool:
        raise NotImplementedError

    def take(self, action: Action) -> None:
        self.lost.clear()
        self.gained.clear()
        self.step(action)
        if self.play.state.prompts:
            self.settle()

    def settle(self) -> None:
        for _ in range(MAX_ANSWERS):
            if not self.play.state.prompts:
                return
            self.step(self._answer(prompt := self.play.state.prompts[0]))
            if "initiative" in prompts.rule_of(self.play, prompt).at:
                self.called += prompt.units
        name = prompts.name_of(self.play, prompt)
        raise EngineError(
            f"The prompt “{name}” keeps coming up, so the fight cannot go on. Check its `when`."
        )

    def step(self, action: Action) -> None:
        play = self.play
        steps.advance(play, self._read(action), self.next_roller())
        for event in play.events:
            if type(event) is events.HealthChanged or (
                type(event) is events.CounterChanged and event.counter in play.setup.health
            ):
                self.lost[event.unit] += event.before - event.after if event.before > event.after else 0
            elif type(event) is events.DamageDealt:
                if not counters.has_health(play, play.state.anyone(event.unit)):
                    self.lost[event.unit] += event.amount
            elif isinstance(event, events.Fell):
                self.lost[event.unit] += 0
            elif type(event) is events.ActionGained:
                self.gained.append(event.kind)

    def _answer(self, prompt: Prompt) -> Action:
        offered = choices.to_answer(self.play, prompt)
        if prompt.rolled:
            # The first pays for the better outcome.
            return offered[0]
        if prompt.is_question:
            return offered[not (_is_about_a_hit(prompt) or self.toss())]
        if offered and offered[0]["do"] != "give_outcome":
            return offered[0]
        return self._without_numbers(prompt)

    def _without_numbers(self, prompt: Prompt) -> Action:
        """One who cannot roll against an action takes all of it. Any other such roll is passed over."""
        if prompt.underway:
            attack = attacker_of(self.play, prompt.underway).attack(self.play)
            for name, _ in self.play.game.rolls[attack.roll].outcomes:
                if (rule := attack.outcomes.get(name, Outcome())).lands and not rule.damage:
                    return {"do": "give_outcome", "prompt": prompt.id, "outcome": name}
        return {"do": "answer", "prompt": prompt.id}


def _is_about_a_hit(prompt: Prompt) -> bool:
    """Whether a roll hits, a defence applies, or the hit takes its target out. Such a question gets a yes."""
    return bool(prompt.no.blows or prompt.yes.out or (prompt.underway and prompt.underway.is_rolled))
