"""What one line of a stat block states: by a `read` pattern, or by the labels of fields."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.text.items import part_of
from foefolio.convert.text.labels import Label, Labels, Piece
from foefolio.convert.text.lines import TextLine, is_title
from foefolio.convert.text.plain import ALIKE, MAX_MATCHED_CHARACTERS, plain, plain_text
from foefolio.engine.text import capitalised
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.imports.names import Names, Target, inner
from foefolio.game_file.imports.splitting import start_of
from foefolio.game_file.imports.tidying import is_blank
from foefolio.game_file.patterns import Match, Pattern

STAT = re.compile(r"(?:[A-Z]{2,4}:? ?[-+]?\d+|\d+ ?(?P<after>[A-Z]{2,4}))\b")
"""A number with a short label, of any game."""

_NUMBER_AND_MORE = re.compile(r"([-+−–]? ?\d[\d,./]*(?<![,.]))(?:[,;.]\s+|\s*(?=\()|\s+(?![/\d]+$))(\S.*)")
_BONUSES = re.compile(r"(?:\(?\s?[-+]{0,2} ?\d{1,2}\s?\)?[\s,/]*){1,3}")
_SUM = re.compile(r"(?:\([^()]*\) )?(?:\+ |plus |or \d)")
_TITLE_END = re.compile(r"(?:(?<=\))[.,:;]?|(?<=\d)[.,;])(?: |$)")
_BOLD_THEN_ITALIC = re.compile(r"(\*\*[^*]{2,60}\*\*) +(([*_])[^*_]{5,100}\3)(?= |$)")
_BAR = re.compile(r" [|•·—] ")
# A table of encounters says how many come.
_COUNT = re.compile(r"\d{0,2}d\d{1,2}(?:\+\d)? (?=[*_]{0,2}[A-Z])")
_NO_NAME = re.compile(r"\||: |^[A-Z]{2} \d| [-+]\d|[a-z]{3}\. ")
_NAME_FIRST = re.compile(r"([^:(,]{2,60}?)(?:[:,.]| -|(?= \())\s+\(?|([^:(,\d]{2,60}) ")
_LAST_NAME = re.compile(
    r"\b(?!(?:An?|The|One|Two|Three|Four|Five|Six) )([A-Z][\w'-]*(?: (?:of |the )*[A-Z][\w'-]*)*)$"
    r"|(?:\b(?i:an?|the|your|one|two|three|four|five|six|\d*d?\d+)|\|) ([^\W\d][\w'-]*(?: [\w'-]+){0,2})$"
)


@dataclass(frozen=True)
class Statement:
    """With neither a match nor a target, it is a part of a stat line that nothing reads."""

    text: Scalar
    match: Match | None = None
    target: Target | None = None
    is_clear: bool = True
    """Whether it is a stat even with no other stats beside it."""


@dataclass(frozen=True, eq=False)
class LineReader:
    names: Names
    patterns: Sequence[Pattern]
    has_loose_words: bool = False
    """Whether words with no label may stand before a number, as in `Undead Size 2`."""

    @cached_property
    def labels(self) -> Labels:
        found: dict[str, Label] = {}
        for written, (own, key) in reversed(self.names.spellings.items()):
            if own.type in AMOUNTS and not own.is_list and bool(key) == own.is_map:
                words = (key, own.key_label(key)) if key else [written]
                found = dict.fromkeys(words, Label(own.name, "number", key)) | found
            elif own.is_map or own.type == "yes-no" or own.name in ("name", "family", "credit"):
                found |= {} if key else {written: Label(own.name, "map" if own.is_map else "other")}
            elif not key:
                is_list = own.is_list or own.type == "words"
                runs_on = any(each.type == "prose" for each in (own, *own.parts.values()))
                found[written] = Label(
                    own.name, "parts" if own.parts else "list" if is_list else "text", "", runs_on
                )
        maps = (own for own in self.names.fields.values() if own.is_map and self._columns(own))
        names = [
            name
            for own in maps
            for each in (own, *self._columns(own))
            for name in (each.name, each.label, *each.also)
        ]
        singulars = (re.sub("(?<=ie)s$|s$", "", name.replace("ies", "y")) for name in names)
        return Labels(found, columns=(*singulars, *(name[:3] for name in names)))

    def read(self, line: TextLine) -> list[Statement]:
        """Nothing, for prose."""
        text: Scalar = line
        if len(text.text) > MAX_MATCHED_CHARACTERS:
            return []
        if line.level:
            found = self.matched(text, self._titles or [p for p in self.patterns if _has_numbers(p)])
            return found or [each for each in self._stat_line(text) if len(text.text.split()) > 3]
        if line.cells:
            separator = ": " if len(line.cells) == 2 else " | "
            text = Scalar(text.position, separator.join(line.cells).replace("::", ":"), plain=False)
        found = [each for each in self.matched(text, self.patterns) if self._has_likely_name(each)]
        return found or self._stat_line(text) or self._labelled(text)

    def title_and_stats(self, line: TextLine) -> list[TextLine]:
        """Each of these is two lines: `**Imp** _Tiny fey_`, `Tiny fey | CR 1` or `Imp (2). HP 6`."""
        if (bold := _BOLD_THEN_ITALIC.match(line.text)) and not self.labels.opens(line.text):
            below = replace(line.after(bold.end(1)), text=bold[2], level=0, is_after_gap=False)
            if is_title(bold[1]) and not line.marker and self.matched(below, self.patterns):
                more = replace(line.after(bold.end()), level=0, is_after_gap=True)
                return [replace(line, text=bold[1], parts=()), below, *[more] * bool(more.text)]
        if not (line.cells or line.level) and (bar := _BAR.search(line.text[:200])):
            left = replace(line, text=line.text[: bar.start()], parts=())
            right = replace(line.after(bar.end()), is_after_gap=False)
            if not self.labels.opens(left.text) and self.labels.opens(right.text):
                return [left, right] if self.matched(left, self.patterns) else [line]
        for end in islice(_TITLE_END.finditer(line.text[:200]), 4) if self._titles else ():
            title, rest = replace(line, text=line.text[: end.start()], parts=()), line.after(end.end())
            if any(map(self._has_likely_name, self.matched(title, self._titles))):
                first = next(self.labels.pieces(rest.text), None)
                if not first or (first.is_amount and not self.matched(line, self.patterns)):
                    return [title, replace(rest, level=0, is_after_gap=False)] if first else [title]
        return [line]

    @cached_property
    def _titles(self) -> list[Pattern]:
        return [pattern for pattern in self.patterns if "name" in {slot.name for slot in pattern.slots}]

    def _has_likely_name(self, statement: Statement) -> bool:
        """Other stats may stand where a pattern has its name."""
        name = statement.match and statement.match.captures.get("name")
        return not (name and (_NO_NAME.search(name.text) or self.labels.stat.match(name.text)))

    def section(self, line: TextLine) -> Field | None:
        """The list or prose that a heading, or a label on a line of its own, opens."""
        is_apart = line.level or (line.is_after_gap and line.text.endswith(":"))
        if len(line.text) > 80 or line.marker or not (is_apart or plain(line.text)[:1].isupper()):
            return None
        # A sentence may wrap just before its last word.
        words = plain(line.text).rstrip(": ")
        if (noted := re.fullmatch(r"(.+) \([^()]+\)", words)) and (own := self.labels.find(noted[1])):
            return self.names.fields[own.field] if own.holds == "parts" and own.runs_on else None
        if not words[-1:].isalpha() and line.text == words:
            return None
        target = self.names.find(words.rstrip("."))
        if not target and (plural := self.labels.find(f"{words}s")) and plural.runs_on:
            return self.names.fields[plural.field]
        is_long = target and (target[0].is_list or target[0].is_map or target[0].type in ("prose", "words"))
        return target[0] if target and is_long and not target[1] else None

    def targets(self, statement: Statement) -> list[Target]:
        names = statement.match.captures if statement.match else ()
        return list(filter(None, (statement.target, *map(self.names.find, names))))

    def matched(self, text: Scalar, patterns: Sequence[Pattern]) -> list[Statement]:
        for pattern in patterns:
            if match := pattern.match(text.text):
                return [Statement(text, match)]
        return []

    def _stat_line(self, text: Scalar) -> list[Statement]:
        """Several numbers, after the creature's name, as in `Ant: 4 HP, 8 STR, 11 DEX`."""
        if len(self.labels.any.findall(text.text[:200])) < 3 or self.labels.opens(text.text):
            return []
        if count := _COUNT.match(text.text):
            named = self._stat_line(part_of(text, text.text[count.end() :], count.end()))
            return named and [*named, Statement(part_of(text, count[0].strip(), 0))]
        seen = plain_text(text.text)
        found = _NAME_FIRST.match(seen.text)
        if not found or not is_title(name := found[1] or found[2]) or self.labels.find(name):
            return []
        is_marked = seen.marked(0, len(name))[0] in "*_"
        if (found[2] and not is_marked) or (
            not is_marked and re.search(r"\*\*|__", seen.marked(0, len(name)))
        ):
            return []
        end = len(seen.text.rstrip(". "))
        if found[0].endswith("(") and 0 in seen.depths[found.end() : end]:
            return []
        return self._named(text, (0, len(name)), (found.end(), end - 1 if found[0].endswith("(") else None))

    def in_passing(self, line: TextLine) -> list[list[Statement]]:
        """The creatures in a sentence's brackets or a table's row, as in `Two Ants (4 HP, ...) wait`."""
        if len(line.text) > MAX_MATCHED_CHARACTERS or not self.tail:
            return []
        seen, found, end = plain_text(line.text), [], 0
        while run := self.labels.run.search(seen.text, end):
            start, before = run.start(), end
            is_bracketed = seen.text[start - 1 : start] in ("(", "[") and seen.depths[start]
            stops = (at for at in range(start, len(seen.text)) if seen.depths[at + 1] < seen.depths[start])
            end = next(stops) if is_bracketed and seen.depths[start] == 1 else len(seen.text.rstrip("| "))
            lead = seen.text[:start].rstrip("([:,-| ")
            name = _LAST_NAME.search(lead, max(before, len(lead) - 60))
            if name and (line.cells or (is_bracketed and seen.depths[start] == 1)):
                stats = self._named(line, name.span(name.lastindex or 0), (start, end))
                about = Statement(line, target=(self.names.fields["description"], ""))
                is_sentence = stats and not line.cells
                found.append([*stats, about] if is_sentence else stats)
        return list(filter(None, found))

    def _named(self, text: Scalar, name: tuple[int, int], span: tuple[int, int | None]) -> list[Statement]:
        stats = self._labelled(_part(text, span[0], span[1] or len(plain_text(text.text).text)))
        numbers = [each for each in stats if each.target and inner(each.target).type in AMOUNTS]
        named = _part(text, *name)
        named.text = capitalised(plain(named.text))
        is_stats = len(numbers) > 2 and stats[0] is numbers[0]
        return [Statement(named, target=(self.names.fields["name"], "")), *stats] if is_stats else []

    def _labelled(self, text: Scalar) -> list[Statement]:
        if not self.labels.any.search(text.text[:200]):
            return []
        pieces = self.labels.pieces(text.text)
        first = next(pieces, None)
        # A number may be mistyped, as in `~ HP, 8 STR, 11 DEX`.
        is_like_stat = first and first.whole[1] < 9 and self.labels.any.search(text.text[: first.whole[1]])
        is_loose = first and self.has_loose_words and is_title(plain_text(text.text).text[: first.whole[1]])
        is_loose = is_loose and text.text[0].isupper() and not text.text.endswith(".")
        if not first or not (first.label or first.is_marked or is_like_stat or is_loose or "|" in text.text):
            return []
        if not (first.is_amount or "|" in text.text) and self._is_feature(text.text):
            return []
        found = [first, *pieces]
        known = [piece for piece in found if piece.label]
        if len(known) < (1 if first.label or (is_loose and found[-1].is_amount) else 2) or (
            not first.label and len(text.text) > 200
        ):
            return []
        statements: list[Statement] = []
        while found:
            piece = found.pop(0)
            # A pattern may take in what follows, up to the next label that the game has.
            while found and not found[0].label and piece.label:
                if not (both := self._by_pattern(text, piece, found[0].whole[1])):
                    break
                statements, piece = statements + both, found.pop(0)._replace(whole=(0, 0))
            if piece.whole != (0, 0):
                statements += self._by_pattern(text, piece, piece.whole[1]) or self._read(text, piece)
        return statements if any(each.target or each.match for each in statements) else []

    def _is_feature(self, text: str) -> bool:
        """Its name may start with a label, as `Speed Burst.` does, or be one."""
        start = start_of(text)
        if not (start and start.has_capitals and start.stop != ":" and len(start.rest.split()) > 3):
            return False
        return (start.marks, start.stop) == ("***", ".") or not self.labels.find(start.name)

    def _by_pattern(self, text: Scalar, piece: Piece, end: int) -> list[Statement]:
        """A pattern that starts with one of a field's labels serves for them all."""
        found = self.matched(_part(text, piece.whole[0], end), self.patterns)
        value = _part(text, piece.value[0], end)
        for pattern in self.patterns if piece.label and not found and piece.value[0] > piece.whole[0] else ():
            opening = pattern.text.partition("{")[0]
            if self.labels.find(opening) == piece.label and (
                found := self.matched(Scalar(value.position, opening + value.text, plain=False), [pattern])
            ):
                break
        return found

    def _read(self, text: Scalar, piece: Piece) -> Iterator[Statement]:
        if piece.label is None:
            whole = _part(text, *piece.whole)
            is_item = self.tail and not (piece.is_marked or STAT.match(plain(whole.text)))
            yield Statement(whole, target=self.tail if is_item else None)
            return
        target = (self.names.fields[piece.label.field], piece.label.key)
        own, (start, end), seen = inner(target), piece.value, plain_text(text.text)
        is_last = end >= len(seen.text.rstrip())
        if own.type != "prose" and not own.shown_as and seen.text[start:end].endswith("."):
            end -= own.type in (*AMOUNTS, "word", "words") or not is_last
        value, is_number = _part(text, start, end), piece.label.holds == "number"
        if is_number and not (piece.is_amount or own.is_required or is_blank(own, plain(value.text))):
            yield Statement(_part(text, *piece.whole))
            return
        is_clear = piece.is_amount or (piece.is_marked and not is_number)
        is_bare = own.type in ("number", "fraction") and is_number and not (own.note or own.shown_as)
        more = _NUMBER_AND_MORE.fullmatch(seen.text, start, end) if is_bare else None
        yield Statement(_part(text, *more.span(1)) if more else value, target=target, is_clear=is_clear)
        if more and target[1] and _BONUSES.fullmatch(more[2]):
            yield from self._bonuses(target, value, re.findall(r"[-+]? ?\d+", more[2]))
        elif more and _SUM.match(more[2]):
            yield Statement(_part(text, *piece.whole))
        elif more:
            rest = _part(text, *more.span(2))
            inside = _part(text, more.start(2) + 1, end - 1) if more[2][0] + more[2][-1] == "()" else rest
            is_item = self.tail and not STAT.match(more[2])
            unread = Statement(rest, target=self.tail) if is_item else Statement(_part(text, *piece.whole))
            yield from self._labelled(inside) or [unread]

    def _bonuses(self, target: Target, value: Scalar, numbers: list[str]) -> Iterator[Statement]:
        """They fill the later fields with the same keys, where they are not derived and say something new."""
        sizes = [abs(int(number.translate(ALIKE).replace(" ", ""))) for number in numbers]
        columns = self._columns(target[0])
        for at, number in enumerate(numbers):
            is_repeated = at and sizes[at] == sizes[at - 1] and ("-" in numbers[at - 1]) != ("+" in number)
            if at >= len(columns):
                yield Statement(replace(value, text=f"{target[0].key_label(target[1])} {number}"))
            elif not (columns[at].formula or is_repeated or (at and number == numbers[at - 1])):
                yield Statement(replace(value, text=number), target=(columns[at], target[1]))

    def _columns(self, own: Field) -> list[Field]:
        fields = self.names.fields.values() if own.is_required and own.keys else ()
        return [
            e for e in fields if e is not own and (e.for_each == own.name or e.keys.keys() == own.keys.keys())
        ]

    @cached_property
    def tail(self) -> Target | None:
        """The list whose items need no label on a stat line, since each has dice."""
        lists = (own for own in self.names.fields.values() if own.is_list and own.parts)
        types = ((own, {part.type for part in own.parts.values()}) for own in lists)
        return next(((own, "") for own, each in types if "dice" in each and "prose" not in each), None)


def _part(text: Scalar, start: int, end: int) -> Scalar:
    """By places in its plain text."""
    seen = plain_text(text.text)
    return part_of(text, seen.marked(start, end), seen.span(start, end)[0])


def _has_numbers(pattern: Pattern) -> bool:
    return any((slot.type or pattern.types.get(slot.name, "text"))[:4] != "text" for slot in pattern.slots)
