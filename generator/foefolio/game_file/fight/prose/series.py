"""Reads an action that makes others, as each series of actions that it allows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations, combinations_with_replacement, islice, product

from foefolio.engine.fights.sheets import Action
from foefolio.game_file.fight.prose.phrases import PAUSE, Token, UnreadError, is_own, need, next_start
from foefolio.game_file.fight.prose.words import Wording

MAX_SERIES = 24
MAX_LENGTH = 12
MAX_TOKENS = 100

Series = tuple[int, ...]

# A sentence is matched by its shape, which has one of these letters for each token.
_LETTERS = {"verbs": "V", "may": "M", "count": "C", "action": "A", "sort": "S", "mixed": "X", "replaces": "R"}
_LETTERS |= {"and": "&", "or": "|", PAUSE: ",", ":": ":"}
_CLAUSE = re.compile(r"([,&|]*)([MV]+)([^MV]+?)(?=[,&|]*[MV]|,*\Z)")
_TOTAL = re.compile(r"(?:CS*:([^:]+):?)?,?(.*)")
_ITEM = re.compile(r"C?S*,?(A(?:S?[,&|]+A)*)?S*C?,?X?")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


@dataclass
class SeriesReader:
    wording: Wording
    own: str
    actions: Mapping[int, Action]
    """Those that it may make, by index."""
    left: list[str] = field(default_factory=list)
    """The words that are not played."""

    def read(self, sentences: Sequence[str]) -> list[Series]:
        """It stops at the first sentence that is not understood. What is only optional is then no series."""
        found: list[Series] = [()]
        for at, sentence in enumerate(sentences):
            try:
                found = self._with_sentence(found, sentence)
            except UnreadError:
                self.left += sentences[at:]
                return found * (() not in found)
        return [each for each in found if each]

    def _with_sentence(self, found: list[Series], sentence: str) -> list[Series]:
        tokens, rest = self._tokens(sentence)
        limits = [each for each in tokens if each.meaning == "once"]
        tokens = [each for each in tokens if each.meaning != "once"]
        if rest:
            need(not limits)
            # The alternatives before one that is not understood stand by themselves.
            cut = _shape(tokens).rfind(",|V")
            need(cut > 0)
            self.left.append(sentence[tokens[cut].start :])
            tokens = tokens[:cut]
        cut = _shape(tokens).find("R")
        said = tokens if cut < 0 else tokens[:cut]
        if _shape(said).strip(","):
            own = self._clauses(said)
            found = [*filter(None, found), *own] if _shape(said)[0] == "|" else _joined([found, own])
        if cut >= 0:
            found = [*found, *self._replaced(found, tokens[cut], tokens[cut + 1 :])]
        for limit in limits:
            once = self._pool(named) if (named := self._slot(limit, "new")) else self.actions
            found = [each for each in found if all(each.count(index) < 2 for index in once)]
        found = _distinct(found)
        need(len(found) <= MAX_SERIES and all(len(each) <= MAX_LENGTH for each in found))
        return found

    def _tokens(self, sentence: str) -> tuple[list[Token], bool]:
        """And whether any words are left, which are not known."""
        tokens, at = list[Token](), next_start(sentence, 0)
        while at is not None and len(tokens) < MAX_TOKENS:
            known = [self._action_at(sentence, at), self.wording.series.at(sentence, at, self.own)]
            if (word := _WORD.match(sentence, at)) and is_own(word[0], self.own):
                # Before its verb, `giant` or `claw` is the creature, even if an action is called so too.
                known.insert(len(known) if tokens else 0, Token("skip", at, word.end()))
            if sentence[at] == ":":
                known.append(Token(":", at, at + 1))
            token = max(filter(None, known), key=lambda each: each.end, default=None)
            if (token := token or (word and self._action_ending_in(word))) is None:
                break
            if token.meaning == "as many":
                tokens += [self._count_of(token), *self._slot(token, "new")]
                self.left.append(sentence)
            elif token.meaning == "quote":
                self.left.append(sentence[token.start : token.end])
            elif token.meaning != "skip":
                is_dash = token.meaning == PAUSE and token.value not in ",;"
                tokens.append(Token(":", at, token.end) if is_dash else token)
            at = next_start(sentence, token.end)
        return tokens, at is not None

    def _action_at(self, sentence: str, at: int) -> Token | None:
        """A name may be singular or plural, and lack its words in brackets."""
        found: dict[tuple[int, bool], list[int]] = {}
        endings = "|".join(map(re.escape, self.wording.plurals))
        for index, action in self.actions.items():
            name = action.name.partition(" (")[0].lower()
            if name[:2] == sentence[at : at + 2].lower():
                stems = {name, *(name.removesuffix(each) for each in self.wording.plurals)}
                spelling = rf"(?i)(?:{'|'.join(map(re.escape, sorted(stems)))})(?:{endings})?\b"
                if match := re.compile(spelling).match(sentence, at):
                    found.setdefault((match.end(), match[0].lower() == name), []).append(index)
        return Token("action", at, max(found)[0], found[max(found)]) if found else None

    def _action_ending_in(self, word: re.Match[str]) -> Token | None:
        """`stinger` is the Tail Stinger, if no other attack ends so."""
        ending = f" {word[0].lower()}"
        found = [index for index in self._attacks() if self.actions[index].name.lower().endswith(ending)]
        return Token("action", *word.span(), found) if len(found) == 1 else None

    def _count_of(self, phrase: Token) -> Token:
        """How many of a thing it has: the first count of them in the words of its other actions."""
        texts, thing = (each.text.lower() for each in self.actions.values()), str(phrase.slots.get("old", ""))
        counts = (
            each
            for text in texts
            for each in self.wording.series.find("count", text)
            if thing and text.startswith(f" {thing.lower()}", each.end)
        )
        if (count := next(counts, None)) is None:
            raise UnreadError
        return Token("count", phrase.start, phrase.end, count.value)

    def _clauses(self, tokens: Sequence[Token]) -> list[Series]:
        """Each has a verb. They are all joined by `and`, or all by `or`."""
        shape = _shape(tokens)
        matches = [*_CLAUSE.finditer(shape)]
        need("".join(each[0] for each in matches) == shape.rstrip(","))
        joints = {"|" in each[1] for each in matches[1:]}
        need(len(joints) < 2)
        clauses = [
            self._totalled(tokens[each.start(3) : each.end(3)]) + [()] * ("M" in each[2]) for each in matches
        ]
        return [*chain(*clauses)] if True in joints else _joined(clauses)

    def _totalled(self, tokens: Sequence[Token]) -> list[Series]:
        """`three attacks: …` must come to three, whichever alternative is taken."""
        match = _TOTAL.fullmatch(_shape(tokens))
        if not (match and match[1]):
            return self._alternatives(tokens, is_totalled=False)
        found = self._alternatives(tokens[match.start(1) : match.end(1)], is_totalled=True)
        need(all(len(each) == tokens[0].value for each in found) and match[2][:1] in ("", "|"))
        return found + (self._totalled(tokens[match.start(2) + 1 :]) if match[2] else [])

    def _alternatives(self, tokens: Sequence[Token], is_totalled: bool) -> list[Series]:
        """Without a total or a comma, `one A and one B or one C` could be read in two ways."""
        lists = [_split(each, r"[,&]+(?=C)") for each in _split(tokens, r",?\|(?=C)")]
        need(is_totalled or ",|C" in _shape(tokens) or len(lists) == 1 or all(len(e) == 1 for e in lists))
        return [series for items in lists for series in _joined([self._item(each) for each in items])]

    def _item(self, tokens: Sequence[Token]) -> list[Series]:
        shape = _shape(tokens)
        counts, is_mixed = [each.value for each in tokens if each.meaning == "count"], "X" in shape
        need(_ITEM.fullmatch(shape) and len(counts) <= 1 and (counts or "S" not in shape))
        need(is_mixed or shape.count("A") < 2 or ("|" in shape and "&" not in shape))
        pool, count = self._pool(tokens), counts[0] if counts else 1
        if is_mixed or "A" not in shape:
            mixed = [*islice(combinations_with_replacement(pool, count), MAX_SERIES + 1)]
            if len(mixed) <= MAX_SERIES:
                return mixed
            self.left.append(", ".join(self.actions[index].name for index in pool))
        return [(index,) * count for index in pool]

    def _pool(self, tokens: Sequence[Token]) -> list[int]:
        """The actions that are named, or else the plain attacks whose words have those of the sort."""
        pool = [index for each in tokens if each.meaning == "action" for index in each.value]
        sorts = [each.value for each in tokens if each.meaning == "sort"]
        for index in self._attacks() if sorts and not pool else ():
            head = self.actions[index].text.lower().partition(self.wording.hit.lower() or "\n")[0]
            pool += [index] * (self.actions[index].uses is None and all(word in head for word in sorts))
        need(pool)
        return pool

    def _attacks(self) -> list[int]:
        rolled = ((index, each.ways[0]) for index, each in self.actions.items() if each.ways)
        return [index for index, way in rolled if way.rolls and way.attack is None]

    def _replaced(self, found: Sequence[Series], phrase: Token, rest: Sequence[Token]) -> Iterator[Series]:
        """With a count or a name, so many attacks give way to one use. Otherwise each attack may."""
        old, new, count = (self._slot(phrase, name) for name in ("old", "new", "count"))
        new += rest
        need(re.fullmatch(r"C?AS?(?:[,|]+C?AS?)*", _shape(new)) and _shape(count) in ("", "C"))
        need(all(each.value == 1 for each in new if each.meaning == "count") and any(found))
        able = self._pool(old) if old else self._attacks()
        number = count[0].value if count else int("A" in _shape(old))
        for series, index in product(found, self._pool(new)):
            attacks = sorted(each for each in series if each in able)
            for size in [number] if number else range(1, len(attacks) + 1):
                for gone in dict.fromkeys(combinations(attacks, size)):
                    yield (*(Counter(series) - Counter(gone)).elements(), *[index] * (1 if number else size))

    def _slot(self, phrase: Token, name: str) -> list[Token]:
        words = f"{phrase.slots.get(name, '')}."
        tokens, rest = self._tokens(words) if name in phrase.slots else ([], False)
        need(not rest)
        return tokens


def _shape(tokens: Sequence[Token]) -> str:
    return "".join(_LETTERS[each.meaning] for each in tokens)


def _split(tokens: Sequence[Token], joint: str) -> list[Sequence[Token]]:
    edges = [0, *(at for each in re.finditer(joint, _shape(tokens)) for at in each.span()), len(tokens)]
    return [tokens[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _joined(choices: Sequence[Sequence[Series]]) -> list[Series]:
    """One of each, in turn."""
    joined = [tuple(chain(*each)) for each in islice(product(*choices), MAX_SERIES + 1)]
    need(len(joined) <= MAX_SERIES)
    return joined


def _distinct(found: Sequence[Series]) -> list[Series]:
    """The same actions in another order are no other series."""
    first: dict[Series, Series] = {}
    for each in found:
        first.setdefault(tuple(sorted(each)), each)
    return [*first.values()]
