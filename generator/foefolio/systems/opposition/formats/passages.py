"""Cuts pasted text into stat blocks at their titles, and each block into its labelled passages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from foefolio.game import formats
from foefolio.game.formats import BULLET, HEADING, NUMBER, Labels, Passage, Position, TextLine
from foefolio.systems.opposition.formats.actions import ACTION
from foefolio.systems.opposition.formats.copied_pages import CHANGES
from foefolio.systems.opposition.formats.traits import pattern, rules_in

HEAD, ATTACK, COST, UNLABELLED, OUTSIDE = "(head)", "(attack)", "(cost)", "(unlabelled)", "(outside)"
"""Passages that no field labels. The last is a heading or paragraph of the text around the stat blocks."""
_LISTS = ("attacks", "weapons", "spells", "abilities", "carrying", HEAD)
_TABLE = ("attacks", COST, ATTACK)
_COST = pattern(r"(\d{1,3})[- ]threats?(?: attacks?| each)?(?: ?: *|\.?$)")
_ATTACK = re.compile(
    r"(\d{1,3})(?: ?[-–—−] ?(\d{1,2}))?(?: ?[-–—−.):] *(?=[^\d\s])| (?!Threat)(?=[A-Z][a-z]))"
)
_BARE_TITLE = pattern(
    rf"(?P<name>[^\W\d_][^:().]{{0,59}}?)(?:[.,:]| [-–—|]) difficulty:? ?(?P<value>{NUMBER}|hard|easy)[.,;]?"
)
_TITLE = pattern(
    r"(?![A-Z]{2} \d)(?P<name>[^\s:][^:+−]{0,199}?) ?\( ?(?P<word>difficulty:? {0,4})?"
    rf"(?:(?:hard|easy),? )?(?P<value>{NUMBER}|(?:hard|easy)(?= ?\)))(?:,? \w+)? ?\)[.,:]?"
)


def blocks_in(text: str, labels: Labels) -> Iterator["Block"]:
    """Each stat block, from its `Name (Difficulty -1)` up to the next."""
    text = formats.rewritten(text, CHANGES) if "\nNPC\n" in text or "\nMonster\n" in text else text
    lines = list(formats.labelled_lines(text, labels, partial(_joint, labels)))
    titles = {at: title for at, line in enumerate(lines) if (title := _title(line.text, labels))}
    spans = pairwise([*titles, len(lines)])
    starts = [at for at, end in spans if _has_stats(titles[at], lines[at:end], labels)]
    for at, end in pairwise([*starts, len(lines)]):
        block = Block(titles[at], lines[at:end], labels)
        # A title over the blocks is no loss, but a sentence may be.
        if at == starts[0] and any(line.ends_sentence for line in lines[:at]):
            block.passages.append(Passage(OUTSIDE, lines[0].position, lines[:at]))
        yield block


def _title(text: str, labels: Labels) -> re.Match[str] | None:
    is_labelled = labels.stat.match(text) or re.match(rf"{labels.of_passages}[.,:]", text)
    return _TITLE.match(text) or (None if is_labelled else _BARE_TITLE.match(text))


def _joint(labels: Labels, above: TextLine, line: TextLine) -> str:
    """Undoes a break inside a title, or between a statistic and its number."""
    below, title = line.as_written().words, _title(f"{above.words}, {line.words}", labels)
    if title and title["name"] == above.words and not (above.marker or line.marker):
        rest = labels.turned(title.string[title.end() :].lstrip())
        return ", " if labels.stat.match(rest) or labels.is_all_stats(rest) else ""
    if pattern(r"\( ?(?:difficulty\b|[-+−–]?\d{1,2} ?\)|hard\b|easy\b)").match(below):
        return "" if line.is_after_gap or above.words.endswith((".", "!", "?")) else " "
    return "" if re.match(r"\d+ Threat", below) else labels.joint(above, line)


def _has_stats(title: re.Match[str], lines: Sequence[TextLine], labels: Labels) -> bool:
    """`Rope (10)` is no title. Without `(Difficulty`, the statistics must follow at once."""
    text = " ".join(line.text for line in lines)[title.end() :].lstrip()
    is_plain_title = title.groupdict().get("word") and not text[:1].islower()
    return bool(labels.stat.search(text) if is_plain_title else labels.stat.match(text))


class Block:
    """A stat block's lines, sorted into passages."""

    def __init__(self, title: re.Match[str], lines: Sequence[TextLine], labels: Labels) -> None:
        self.title, self.position, self.labels = title, lines[0].position, labels
        before, has_ended = lines[0].after(title.end()), False
        self.passages, outside = [Passage(HEAD, before.position, [before])], list[Passage]()
        for line, following in pairwise([*lines[1:], TextLine(Position(), "")]):
            current, runs_on = self.passages[-1], formats.runs_on(before, line, labels, _ATTACK, _COST)
            started = [] if runs_on else self._started_by(line, current)
            # A monster is not complete without its attacks, whatever stands before them.
            awaits_table = not self._labelled(ATTACK) and self.is_monster
            if not started and awaits_table and re.match(r"1(?: ?[-–—] ?|[.)] )[A-Z]", line.text):
                started = self._started_by(line, Passage("attacks", line.position))
            starts_table = bool(started) and started[0].label in _TABLE
            if has_ended and not (awaits_table and starts_table):
                outside[-1].lines.append(line)
            elif not runs_on and self._is_outside(line, following, started):
                outside.append(Passage(OUTSIDE, line.position, [line]))
                has_ended = not self._goes_on_after(line, following)
            else:
                is_paragraph = line.is_after_gap and not (runs_on or BULLET.match(line.text))
                if is_paragraph and current.lines and not started:
                    started = [Passage("description", line.position, [line])]
                if not started:
                    current.lines.append(line)
                elif current.label in ("carrying", HEAD) or (starts_table and current.label not in _TABLE):
                    self._part_description()
                self.passages += started
                before, has_ended = line, False
        self._part_description()
        self.passages += outside

    @property
    def is_monster(self) -> bool:
        stats = self.labels.stat.finditer(" ".join(each.text for each in self._labelled(HEAD)))
        return "threat" in (self.labels[each["name"]].field for each in stats) or bool(self._labelled(ATTACK))

    def _labelled(self, label: str) -> list[Passage]:
        return [each for each in self.passages if each.label == label]

    def _goes_on_after(self, line: TextLine, following: TextLine) -> bool:
        """A page's number or running head may stand in the middle of a block."""
        resumed = self._started_by(following, self.passages[-1])[:1] if HEADING.fullmatch(line.text) else []
        new = {(e.label, e.numbers[:1]) for e in resumed} - {(e.label, e.numbers[:1]) for e in self.passages}
        return line.text.isdecimal() or any(label in (*self.labels.passages, *_TABLE) for label, _ in new)

    def _is_outside(self, line: TextLine, following: TextLine, started: list[Passage]) -> bool:
        """Whether the text around the block starts here, with a heading or a paragraph."""
        current = self.passages[-1]
        ends_in_prose = line.is_after_gap and current.label not in _TABLE and _prose_start(current)
        is_described = bool(ends_in_prose or (line.is_after_gap and self._labelled(UNLABELLED)))
        if first := next(iter(started), None):
            # The heading of a section may be the very word that labels a passage.
            is_bare = first.label not in (HEAD, *_TABLE) and not first.lines and ":" not in line.text
            is_repeated = line.is_after_gap and bool(self._labelled(first.label))
            return is_bare and (is_repeated or (current.label == ATTACK and is_described))
        if BULLET.match(line.text) or not current.lines:
            return line.text.isdecimal()
        last = current.lines[-1]
        is_finished = last.ends_sentence or (current.label == ATTACK and not last.is_full)
        is_after_end = is_finished and not (current.is_stacked and current.label in _LISTS)
        return is_described or formats.is_heading(line, following.text, is_after_end)

    def _started_by(self, line: TextLine, current: Passage, most: int = 3) -> list[Passage]:
        """The passages that a line opens. `Attacks: 1 Threat: 1 - Bite` opens three."""
        text, numbers = line.text, range(0)
        label, end = self.labels.opening(text)
        attack = _ATTACK.match(text) if current.label in (HEAD, *_TABLE) else None
        # Text may wrap just before `1 Round`, so a bare number must be the next one.
        is_wrapped = attack and attack[0].strip().isdecimal() and current.label == ATTACK
        if self.labels.stat.match(text) and (current.label == HEAD or self.labels.is_all_stats(text)):
            label, end = HEAD, 0
        elif cost := _COST.match(text):
            label, end, numbers = COST, cost.end(), range(int(cost[1]), int(cost[1]) + 1)
        elif attack and not (is_wrapped and int(attack[1]) != current.numbers.stop):
            first, last = int(attack[1]), int(attack[2] or 0)
            label, end, numbers = ATTACK, attack.end(), range(first, max(first, last) + 1)
        elif current.label == HEAD and (italic := re.fullmatch(r"([*_])(?=\S)([^*_]+)\1", text)):
            return [Passage("description", line.position, [replace(line, text=italic[2])])]
        elif label not in self.labels.passages and not (label and current.lines and current.label != ATTACK):
            return []
        rest, opened = line.after(end), Passage(label, line.position, [], numbers)
        more = self._started_by(rest, opened, most - 1) if most > 1 and label in ("attacks", COST) else []
        opened.lines.extend([rest] if rest.text and not more else [])
        return [opened, *more]

    def _part_description(self) -> None:
        """Takes from the latest passage the lines that start a new thought."""
        latest, at = self.passages[-1], _prose_start(self.passages[-1])
        if not at or (latest.label == ATTACK and any(e.lines[1:] for e in self._labelled(ATTACK)[:-1])):
            return
        is_after_all = latest.label == ATTACK and self._labelled(UNLABELLED)
        # Under a name alone, in a table of names, it is more likely the book's prose than the attack's.
        if not is_after_all or (latest.numbers.start != 1 and HEADING.fullmatch(latest.lines[0].text)):
            prose, latest.lines[at:] = latest.lines[at:], []
            self.passages.append(Passage(OUTSIDE if is_after_all else UNLABELLED, prose[0].position, prose))


def _prose_start(passage: Passage) -> int | None:
    for at, text in passage.new_thoughts(passage.label in _LISTS, passage.label == ATTACK):
        if not (re.match(r"D\d|TN\b", text) or ACTION.match(text) or any(rules_in(text)[:2])):
            return None if passage.label == "description" else at
    return None
