"""Reads the sentences about a hit or a save. A clause counts only if every word of it is known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from foefolio.engine.dice.prose import dice_in
from foefolio.engine.errors import EngineError
from foefolio.engine.fights.sheets import WHILE, Inflicted, Way
from foefolio.game_file.fight.actions import SAVE
from foefolio.game_file.fight.prose.draft import Draft
from foefolio.game_file.fight.prose.mentions import damage_of
from foefolio.game_file.fight.prose.phrases import PAUSE, Token, UnreadError, need, next_start, pauses_in
from foefolio.game_file.fight.prose.words import AS_WRITTEN, Wording, named

MAX_ALTERNATIVES = 8
MAX_PARTS = 20
MAX_TOKENS = 100
MAX_ROUNDS = 1_000
_JOINTS = (PAUSE, "and", "or", "plus")
_OPENINGS = ("", "and", "failure")
"""After these, `if` is about what comes next. After any other, it is about what came before."""


def read_sentence(draft: Draft, sentence: str, start: int, wording: Wording, own: str) -> Draft:
    """With as much of the sentence as is sure, which is up to one of its joints."""
    tokens = [*_tokens(sentence, start, wording, own)]
    ends = {at for at, each in enumerate(tokens) if each.meaning in _JOINTS and at}
    ends -= {at + 1 for at in ends}
    if tokens and next_start(sentence, tokens[-1].end) is None:
        ends.add(len(tokens))
    elif tokens and tokens[-1].meaning in ("condition", "skip"):
        # Such as `until the song ends`, for which the GM is asked.
        doubts = wording.signs.find("doubt", sentence[tokens[-1].end :].strip())
        is_held = any(each.meaning == "condition" for each in tokens[-2:])
        ends |= {len(tokens)} if is_held and doubts and doubts[0].start == 0 else set()
    if tokens and tokens[0].meaning == "damage" and draft.heading == 0 and draft.is_empty(0):
        ends |= {1} if draft.save is None else set()
    for end in sorted(ends, reverse=True):
        with suppress(UnreadError):
            return _Sentence(draft.copy(), sentence, wording).read(tokens[:end], tokens[end:])
    return replace(draft, unread=[*draft.unread, sentence[start:]])


def _tokens(sentence: str, start: int, wording: Wording, own: str) -> Iterator[Token]:
    """Up to the first words that are not known. An `if` takes in the rest of its clause."""
    at, seen = next_start(sentence, start), ["", ""]
    while at is not None and len(seen) < MAX_TOKENS:
        token = wording.effects.at(sentence, at, own)
        if token is None and seen[-2:] == ["or", "damage"]:
            token = Token("if", at, at)
        if token and token.meaning == "if":
            pauses = pauses_in(sentence, at)
            if seen[-1] in _OPENINGS:
                after = ((each, next_start(sentence, each.end())) for each in pauses)
                found = ((each, to and wording.effects.at(sentence, to, own)) for each, to in after)
                pauses = [each for each, word in found if word and word.meaning in ("skip", "quote")]
            end = pauses[0].start() if pauses else len(sentence) - 1
            is_sure = (pauses or seen[-1] not in _OPENINGS) and not any(dice_in(sentence[at:end]))
            token = replace(token, end=end) if is_sure and end > at else None
        if token is None:
            return
        yield token
        seen += [token.meaning] * (token.meaning not in ("skip", PAUSE))
        at = next_start(sentence, token.end)


class _Sentence:
    """Takes one sentence into a draft, or raises `UnreadError`."""

    def __init__(self, draft: Draft, text: str, wording: Wording) -> None:
        self.draft, self.text, self.wording = draft, text, wording
        self.at = draft.heading if draft.heading == len(draft.steps) - 1 else None
        """The step that effects go to."""
        self.clause: list[Inflicted] = []
        """The conditions that a duration or an `if` may yet follow."""
        self.lasting: Inflicted | None = None
        """A duration that came before its conditions."""
        self.before: list[str] = []
        self.after: list[Token] = []
        self.has_paused = False

    def read(self, tokens: Sequence[Token], rest: Sequence[Token]) -> Draft:
        self.after = [each for each in tokens if each.meaning not in ("skip", PAUSE)]
        for token in tokens:
            if token.meaning == PAUSE:
                self.has_paused = True
            elif token.meaning != "skip":
                del self.after[0]
                self._take(token)
                self.before.append(token.meaning)
                self.has_paused &= token.meaning in ("and", "or", "plus", "gives")
            if token.meaning != "quote" and self.wording.signs.has("matters", str(token.slots.get("_", ""))):
                self.draft.quoted.append(self._words(token))
        need(self.last not in ("gives", "or", "plus"))
        left = self.text[tokens[-1].end :].strip()
        if left.strip(".") and self.wording.signs.has("doubt", left):
            self._doubt_last(any(each.meaning == "and" for each in rest[:2]), len(tokens) == 1)
        self._end_clause()
        self._settle_question()
        ways = (*self.draft.steps, *self.draft.damages)
        need(
            len(ways) <= MAX_PARTS
            and all(len(each.damage) + len(each.conditions) <= MAX_PARTS for each in ways)
        )
        self.draft.unread += [left] * bool(left.strip("."))
        return self.draft

    @property
    def last(self) -> str:
        return self.before[-1] if self.before else ""

    @property
    def next(self) -> str:
        return self.after[0].meaning if self.after else ""

    def _take(self, token: Token) -> None:
        match token.meaning:
            case "save":
                self._save(token)
            case "failure" | "worse" | "success" | "tick" | "immune" | "immune_if_saved":
                self._about_save(token)
            case "or" if self.last == "save":
                self.at = self.draft.save
            case "or":
                need((self.next == "damage" and self.last in ("damage", "if")) or self._comes("tick"))
            case "damage":
                self._damage(token)
            case "gives" if self.has_paused:
                self._end_clause()
            case "condition":
                need("gives" in self.before and self.at is not None and not self.draft.unread)
                self.clause.append(replace(self.lasting or Inflicted(""), name=token.value))
            case "lasts" | "while":
                self._duration(token)
            case "if":
                self._if(token)
            case "quote":
                self.draft.quoted.append(self._words(token))

    def _words(self, token: Token) -> str:
        return self.text[token.start : token.end]

    def _comes(self, meaning: str) -> bool:
        return any(each.meaning == meaning for each in self.after)

    def _save(self, token: Token) -> None:
        draft, asked = self.draft, self.wording.setup.attacks[SAVE].asked
        values: dict[str, Any] = {name: False for name, each in asked.items() if each.type == "yes-no"}
        for name in (name for name in token.slots if name in asked):
            said = token.slots[name]
            values[name] = named(str(said), asked[name].choices) if asked[name].choices else said
            try:
                asked[name].read(values[name])
            except EngineError:
                raise UnreadError from None
        need(draft.save is None and not draft.unread and not self.lasting)
        self._end_clause()
        save = Way(rolls=True, attack=SAVE, values=values)
        if not draft.steps:
            draft.steps.append(save)
        elif self.at and draft.is_empty(self.at):
            draft.steps[self.at] = replace(save, ask=draft.steps[self.at].ask)
        else:
            draft.add_step(self.at, save)
        draft.save, draft.heading, self.at = len(draft.steps) - 1, None, None

    def _about_save(self, token: Token) -> None:
        draft, meaning = self.draft, token.meaning
        if (index := draft.save) is None:
            raise UnreadError
        save = draft.steps[index]
        if meaning == "worse":
            need(not self.before)
            draft.heading = self.at = draft.add_step(index, Way(ask=self.text))
        elif meaning == "failure" and not (self.before and self.at == index):
            need(draft.is_empty(index) and index == len(draft.steps) - 1)
            draft.heading, self.at = None if self.before else index, index
        elif meaning == "success":
            need(self.last in ("", "tick"))
            self._end_clause()
            draft.heading = self.at = None
        elif meaning == "tick":
            need("success" in self.before or self.next == "success")
            draft.steps[index] = replace(save, values={**save.values, token.value: True})
        elif meaning != "failure":
            need(meaning == "immune" or "success" in self.before)
            draft.steps[index] = replace(save, once="always" if meaning == "immune" else "saved")

    def _damage(self, token: Token) -> None:
        draft, damage = self.draft, damage_of(token, self.wording)
        if damage is None or self.at is None or draft.unread or self.lasting:
            raise UnreadError
        label = self._words(self.after[0]) if self.next == "if" else ""
        is_other = self.last == "or" and self.before[-2:-1] != ["save"]
        *earlier, latest = draft.damages
        if self.at:
            step = draft.steps[self.at]
            need(not (label or is_other) and (step.rolls or self.last == "plus"))
            draft.steps[self.at] = replace(step, damage=(*step.damage, damage))
        elif is_other:
            draft.damages.append(Way((damage,), label=label))
        elif self.before[-3:] == ["or", "damage", "plus"] and earlier and not self.has_paused:
            draft.damages[-1] = Way((*latest.damage, damage), label=label)
        else:
            need(self.last == "plus" or not label)
            added = [
                Way((*each.damage, damage), label=", ".join(filter(None, (each.label, label))))
                for each in draft.damages
            ]
            draft.damages = draft.damages * bool(label) + added
        need(len(draft.damages) <= MAX_ALTERNATIVES and not (label and self.clause))

    def _if(self, token: Token) -> None:
        if self.last in _OPENINGS:
            self._end_clause()
            self.at = self.draft.add_step(self.at, Way(ask=self.text, label=self._words(token)))
        elif self.clause:
            self._ask_about_clause()
        else:
            need(self.last in ("damage", "quote"))

    def _ask_about_clause(self) -> None:
        step = self.draft.steps[self.at or 0]
        if step.rolls or step.ask != self.text:
            self.at = self.draft.add_step(self.at, Way(ask=self.text))
        self._end_clause()

    def _doubt_last(self, is_apart: bool, is_hit: bool) -> None:
        """The words that were not read may limit what came just before them, or say when it ends."""
        timeless = [each for each in self.clause if not (each.duration or each.rounds)]
        if any(not is_apart or each.name not in self.wording.open_ended for each in timeless):
            self._ask_about_clause()
        need(is_apart or is_hit or self.last != "damage" or self.draft.save is None)

    def _end_clause(self) -> None:
        if self.clause and self.at is not None:
            self.draft.inflict(self.at, self.clause)
        self.clause = []

    def _settle_question(self) -> None:
        """One that leads to nothing is about quoted words, or about a save in the next sentence."""
        draft = self.draft
        if self.at and not draft.steps[self.at].rolls and draft.is_empty(self.at):
            if "quote" in self.before:
                draft.steps.pop()
            else:
                draft.heading = self.at

    def _duration(self, token: Token) -> None:
        lasting, setup = self._lasting(token), self.wording.setup
        if lasting.duration in setup.prompts and setup.prompts[lasting.duration].roll:
            self._end_clause()
            self._end_by_roll(lasting.duration)
        elif self.clause:
            for at, each in enumerate(self.clause):
                is_latest = at == len(self.clause) - 1 and self.last == "condition"
                if (is_latest or each.name not in self.wording.open_ended) and (
                    lasting.duration != WHILE + each.name
                ):
                    need(not (each.duration or each.rounds))
                    self.clause[at] = replace(lasting, name=each.name)
        elif self._comes("condition"):
            need(self.last in (*_OPENINGS, "worse"))
            self.lasting = lasting
            if token.meaning == "while" and not self.before:
                self.at = max(self._step_with(lasting.duration.removeprefix(WHILE)), self.at or 0)
        elif self.last != "quote" and not (self.next == "quote" and self.text[token.end :][:1] == ","):
            need(token.meaning == "lasts" and not self.before and not self.draft.unread)
            self._add_duration(lasting)

    def _lasting(self, token: Token) -> Inflicted:
        if token.meaning == "while":
            given = [each.name for step in self.draft.steps for each in step.conditions]
            word = token.slots.get("condition")
            name = named(str(word), {*given, *(each.name for each in self.clause)}) if word else ""
            need(name or (not word and len(given) == 1))
            return Inflicted("", WHILE + (name or given[0]))
        duration, rounds = token.value
        rounds *= int(token.slots.get("count", 1))
        need(0 <= rounds <= MAX_ROUNDS and (duration or rounds))
        return Inflicted("", self._words(token).lower() if duration == AS_WRITTEN else duration, rounds)

    def _step_with(self, name: str) -> int:
        steps = enumerate(self.draft.steps)
        return max(
            (at for at, step in steps if any(each.name == name for each in step.conditions)), default=0
        )

    def _timed(self, step: Way) -> list[Inflicted]:
        """Its conditions that a duration in another sentence may be about."""
        own = (each for each in step.conditions if each.name not in self.wording.open_ended)
        return [each for each in own if not each.duration.startswith(WHILE)]

    def _add_duration(self, lasting: Inflicted) -> None:
        step = self.draft.steps[-1]
        timed = self._timed(step)
        need(
            timed
            and not any((e.rounds and lasting.rounds) or (e.duration and lasting.duration) for e in timed)
        )
        changed = (
            replace(each, duration=each.duration or lasting.duration, rounds=each.rounds or lasting.rounds)
            if each in timed
            else each
            for each in step.conditions
        )
        self.draft.steps[-1] = replace(step, conditions=tuple(changed))

    def _end_by_roll(self, duration: str) -> None:
        """One roll ends all that the save brought, so the others last while the first does."""
        draft = self.draft
        if draft.save is None:
            raise UnreadError
        step = draft.steps[draft.save]
        timed = self._timed(step)
        need(timed and not any(each.duration in self.wording.setup.prompts for each in timed))
        need(not any(map(self._timed, draft.steps[draft.save + 1 :])))
        changed = (
            replace(each, duration=duration if each is timed[0] else WHILE + timed[0].name)
            if each in timed
            else each
            for each in step.conditions
        )
        draft.steps[draft.save] = replace(step, conditions=tuple(changed))
        draft.quoted += [self.text] * (len(timed) > 1)
