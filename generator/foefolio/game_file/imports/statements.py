"""What one line of a stat block states: by a `read` pattern, or by the labels of fields."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from foefolio.content.reading.yaml_tree import Scalar
from foefolio.convert.text.items import cut, part_of
from foefolio.convert.text.labels import any_of
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.plain import MAX_MATCHED_CHARACTERS, PlainText, plain, plain_text
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.imports.names import Names, Target, inner, is_single, map_key
from foefolio.game_file.imports.tidying import is_blank
from foefolio.game_file.patterns import Match, Pattern

_BAR = re.compile(r"\s[|\u2022\u00b7]\s|\t")
_AMOUNT = re.compile(r"(?:[-+] ?|d)?[\d\u00bc-\u00be\u2150-\u215e]", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    """With neither a match nor a target, it is a part of a stat line that nothing reads."""

    text: Scalar
    match: Match | None = None
    pattern: Pattern | None = None
    target: Target | None = None


@dataclass(frozen=True, eq=False)
class LineReader:
    names: Names
    patterns: Sequence[Pattern]

    def read(self, line: TextLine, is_among_stats: bool) -> list[Statement]:
        """Nothing, for prose. Among other stats, a label needs neither a colon nor emphasis."""
        text: Scalar = line
        if len(text.text) > MAX_MATCHED_CHARACTERS:
            return []
        if line.level:
            named = [p for p in self.patterns if "name" in {slot.name for slot in p.slots}]
            return self._matched(text, named or [p for p in self.patterns if _has_numbers(p)])
        if line.cells:
            separator = ": " if len(line.cells) == 2 else " | "
            text = Scalar(text.position, separator.join(line.cells).replace("::", ":"), plain=False)
        if whole := self._matched(text, self.patterns):
            return whole
        cells = cut(text, _BAR) if _BAR.search(text.text) else [text]
        read = [self._matched(cell, self.patterns) or self._labelled(cell, is_among_stats) for cell in cells]
        if not any(read):
            return []
        return [each for cell, found in zip(cells, read, strict=True) for each in found or [Statement(cell)]]

    def section(self, line: TextLine) -> Field | None:
        """The list or prose that a heading, or a label on a line of its own, opens."""
        target = self.names.find(_label(line.text)) if len(line.text) < 80 else None
        is_long = target and (target[0].is_list or target[0].is_map or target[0].type in ("prose", "words"))
        return target[0] if target and is_long and not target[1] else None

    def targets(self, statement: Statement) -> list[Target]:
        names = statement.match.captures if statement.match else ()
        return list(filter(None, (statement.target, *map(self.names.find, names))))

    def _matched(self, text: Scalar, patterns: Sequence[Pattern]) -> list[Statement]:
        matches = (Statement(text, pattern.match(text.text), pattern) for pattern in patterns)
        return next(([each] for each in matches if each.match), [])

    @cached_property
    def _labels(self) -> re.Pattern[str]:
        """The name of a field, or else capitalised words that may be a label which the game lacks."""
        known = any_of(name for name in self.names.spellings if "." not in name)
        other = r"[A-Z][\w-]{0,20}(?: [\w-]{1,20}){1,2}(?=:)|[A-Z][\w-]{1,20}"
        return re.compile(rf"(?<!\S)({known}|{other})(?:\s?([:=])\s*|\.?\s+)(?=\S)")

    def _labelled(self, cell: Scalar, is_among_stats: bool) -> list[Statement]:
        seen = plain_text(cell.text)
        labels = list(self._labels_in(seen, is_among_stats))
        known = [target for _, target in labels if target]
        if not labels or len(known) < (1 if labels[0][1] else 2):
            return []
        statements = []
        ends = [len(seen.text[: label.start()].rstrip(",; ")) for label, _ in labels[1:]]
        for (label, target), end in zip(labels, [*ends, len(seen.text)], strict=True):
            own = inner(target) if target else None
            if own and own.type != "prose" and not own.shown_as and seen.text[end - 1] in ".,;":
                end -= own.type in (*AMOUNTS, "word", "words") or end < len(seen.text)
            whole = part_of(cell, seen.marked(label.start(), end), seen.span(label.start(), end)[0])
            value = part_of(cell, seen.marked(label.end(), end), seen.span(label.end(), end)[0])
            unmatched = Statement(value, target=target) if target else Statement(whole)
            statements += self._matched(whole, self.patterns) or [unmatched]
        return statements

    def _labels_in(
        self, seen: PlainText, is_among_stats: bool
    ) -> Iterator[tuple[re.Match[str], Target | None]]:
        """Nothing, unless the text starts with a label."""
        reached, last = 0, None
        for label in self._labels.finditer(seen.text):
            if label.start() and not reached:
                return
            target = self.names.find(label[1])
            is_marked = bool(label[2]) or seen.marked(*label.span())[0] in "*_"
            is_key = last and last.is_map and (map_key(last, label[1]) if last.keys else not is_marked)
            if is_key or seen.depths[label.start()] or 0 < reached == label.start():
                continue
            if _is_label(seen, label, target, is_marked, is_among_stats or reached > 0):
                yield label, target
                reached, last = label.end(), target[0] if target and not target[1] else None
                if last and (last.type == "prose" or any(p.type == "prose" for p in last.parts.values())):
                    return


def _is_label(
    seen: PlainText, label: re.Match[str], target: Target | None, is_marked: bool, is_among_stats: bool
) -> bool:
    is_capital, is_amount = label[1][0].isupper(), bool(_AMOUNT.match(seen.text, label.end()))
    follows_stop = seen.text[: label.start()].rstrip()[-1:] in ",;."
    if target is None:
        return follows_stop and (is_marked or label[1].isupper())
    is_apart = follows_stop or (is_marked and is_capital)
    if inner(target).type in AMOUNTS and is_single(target):
        is_nothing = is_blank(inner(target), re.split("[,; ]", seen.text[label.end() :], maxsplit=1)[0])
        has_value = is_amount or (is_marked and (is_nothing or is_among_stats))
        return has_value and (is_apart or label[1].isupper())
    return is_apart and (is_marked or ((is_amount or is_among_stats) and is_capital))


def _label(text: str) -> str:
    return plain(text).rstrip(":. ")


def _has_numbers(pattern: Pattern) -> bool:
    return any((slot.type or pattern.types.get(slot.name, "text"))[:4] != "text" for slot in pattern.slots)
