"""Gives each of a creature's actions the ways that its words describe."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from foefolio.engine.dice.prose import dice_in
from foefolio.engine.fields import MAX_ITEMS
from foefolio.engine.fights.sheets import Action, Way
from foefolio.engine.frozen import frozen
from foefolio.game_file.fight.actions import SAVE
from foefolio.game_file.fight.prose.draft import Draft
from foefolio.game_file.fight.prose.effects import read_sentence
from foefolio.game_file.fight.prose.mentions import damage_of, ways_in
from foefolio.game_file.fight.prose.phrases import next_start, sentences_of
from foefolio.game_file.fight.prose.series import SeriesReader
from foefolio.game_file.fight.prose.slips import respelt, with_numbers
from foefolio.game_file.fight.prose.words import Wording
from foefolio.game_file.rules import Rules

_TITLE = re.compile(r"(?:.*: )?([^\W\d_][\w'\u2019-]*(?: [^\W\d_][\w'\u2019-]*){0,3})\.(?: \d+\.)?")


@frozen
class Reading:
    action: Action
    left: tuple[str, ...] = ()
    """The words that are neither played nor asked about, for which it is quoted."""


@frozen
class Reader:
    wording: Wording
    rules: Rules
    own: str
    """The creature's name and summary, in lower case. Its actions call it by words of these."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """Its own, which a sum of dice may name."""

    def read(self, actions: Sequence[Action]) -> list[Reading]:
        """An action that makes others is made by none."""
        read = [self._rolled(each) for each in actions]
        able = {at: each.action for at, each in enumerate(read) if not each.action.off_turn}
        made = {at: self._series(at, read[at].action, able) for at in range(len(read))}
        makers = {at for at, each in made.items() if each}
        return [
            each
            if (each := made[at]) and not any(makers.intersection(way.makes) for way in each.action.ways)
            else read[at]
            for at in made
        ]

    def _rolled(self, action: Action) -> Reading:
        wording, roll = self.wording, self.wording.setup.attacks[action.attack].roll
        words = " · ".join(filter(None, [action.details, action.text]))
        requests: list[Any] = [each.request for each in self.rules.rolls_in(words)] if roll else []
        request = next((each for each in requests if each.get("roll") == roll), None)
        inputs = {key: each for key, each in (request or {}).get("inputs", {}).items() if each is not None}
        action = replace(action, inputs=inputs)
        if action.ways:
            return _reading(action, action.ways, [action.text])
        if request is None and (healing := self._healing(action)):
            return healing
        # Where the game has a wording for the roll, an action without that wording makes none.
        is_worded = any(phrase.roll == roll for phrase in self.rules.phrases)
        rolls = request is not None or (bool(roll) and not is_worded)
        text = with_numbers(action.text, self.numbers)
        text = respelt(text, wording) if request and wording.hit else text
        words = " · ".join(filter(None, [action.details, text]))
        if wording.is_full and (found := self._options(sentences_of(text), request is not None)):
            return _reading(action, *found)
        ways = ways_in(words, wording, rolls)
        has_damage, save = any(way.damage for way in ways), wording.setup.attacks.get(SAVE)
        if not (request or action.attack or has_damage):
            ways = ()
        elif not rolls and save and any(each.get("roll") == save.roll for each in requests):
            # The damage may hang on a save that was not understood.
            ways = (Way(), *self._afterwards([words]))
        return _reading(action, ways, [action.text] * (wording.is_full or not has_damage))

    def _healing(self, action: Action) -> Reading | None:
        """The phrase is a whole sentence, in words that call for no save."""
        sentences = sentences_of(action.text)
        for sentence in sentences:
            token = self.wording.healing.at(sentence, 0, self.own)
            if token and next_start(sentence, token.end) is None and (dice := damage_of(token, self.wording)):
                if self.wording.effects.find("save", action.text):
                    return None
                way = Way(heals=dice.dice, on_self=token.meaning == "regains")
                return _reading(action, [way], [each for each in sentences if each != sentence])
        return None

    def _options(self, sentences: Sequence[str], attacks: bool) -> tuple[list[Way], list[str]] | None:
        """Two or more titles in a text are options, of which the GM takes one."""
        titles = {
            at: title[1]
            for at, each in enumerate(sentences[:-1])
            if (title := _TITLE.fullmatch(each)) and title[1][0].isupper() and title[1].split()[-1].istitle()
        }
        if len(titles) < 2 or attacks:
            return self._attack(sentences) if attacks else self._save(sentences)
        starts = [*titles]
        ways: list[Way] = []
        left = self._mattering(sentences[: starts[0]])
        for start, end in zip(starts, [*starts[1:], len(sentences)], strict=True):
            body = sentences[start + 1 : end]
            own, rest = self._save(body) or ([Way(), *self._afterwards(body)], [*body])
            left += rest
            ways += [
                replace(
                    way,
                    label=", ".join(filter(None, (titles[start], way.label))),
                    then=way.then and way.then + len(ways),
                )
                for way in own
            ]
        return (ways, left) if any(way.rolls for way in ways) and len(ways) <= MAX_ITEMS else None

    def _attack(self, sentences: Sequence[str]) -> tuple[list[Way], list[str]] | None:
        for at, sentence in enumerate(sentences):
            if hit := re.search(re.escape(self.wording.hit), sentence, re.IGNORECASE):
                head, first = [*sentences[:at], sentence[: hit.start()]], sentence[hit.end() :].strip()
                return self._effects(
                    Draft([Way(rolls=True)], heading=0), head, [first, *sentences[at + 1 :]], 0
                )
        return None

    def _save(self, sentences: Sequence[str]) -> tuple[list[Way], list[str]] | None:
        """The words before it say who makes it, which is the GM's choice of targets."""
        for at, sentence in enumerate(sentences):
            for token in self.wording.effects.find("save", sentence)[:1]:
                head = [*sentences[:at], sentence[: token.start]]
                return self._effects(Draft(), head, sentences[at:], token.start)
        return None

    def _effects(
        self, draft: Draft, head: Sequence[str], sentences: Sequence[str], start: int
    ) -> tuple[list[Way], list[str]] | None:
        for at, sentence in enumerate(sentences):
            draft = read_sentence(draft, sentence, 0 if at else start, self.wording, self.own)
            if not draft.steps:
                return None
        if not draft.steps[-1].rolls and draft.is_empty(len(draft.steps) - 1):
            question = draft.steps.pop()
            draft.quoted += [question.ask] * (not draft.unread)
        if draft.save is not None and (
            draft.steps[draft.save].damage or (not draft.save and draft.damages[0].damage)
        ):
            said = draft.steps[draft.save].values
            if any(
                not said[tick.value]
                for each in draft.unread
                for tick in self.wording.effects.find("tick", each)
            ):
                return None
        left = [*self._mattering(head), *draft.quoted, *draft.unread]
        # An alternative with fewer parts may be meant to keep the others.
        left += [sentences[0]] * any(
            len(each.damage) < len(draft.damages[0].damage) for each in draft.damages
        )
        return [*draft.ways(), *self._afterwards([*head, *draft.quoted, *draft.unread])], left

    def _mattering(self, sentences: Sequence[str]) -> list[str]:
        """Of the words before a roll, those that say more than how it looks and whom it reaches."""
        return [each for each in sentences if self.wording.signs.has("matters", each) or any(dice_in(each))]

    def _afterwards(self, texts: Sequence[str]) -> list[Way]:
        """Damage that is not played is there for the GM to deal."""
        return [replace(way, follows=True) for way in ways_in(" ".join(texts), self.wording, False)]

    def _series(self, index: int, action: Action, able: dict[int, Action]) -> Reading | None:
        if not self.wording.series.all or any(way.rolls or way.makes for way in action.ways):
            return None
        reader = SeriesReader(self.wording, self.own, {at: each for at, each in able.items() if at != index})
        found = [Way(makes=each) for each in reader.read(sentences_of(action.text))]
        return _reading(action, [*found, *self._afterwards(reader.left)], reader.left) if found else None


def _reading(action: Action, ways: Sequence[Way], left: Sequence[str]) -> Reading:
    return Reading(replace(action, ways=tuple(ways), is_quoted=any(left)), tuple(filter(None, left)))
