"""Cuts pasted text into stat blocks at their titles, and each block into its labelled passages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from foefolio.game.formats import BULLET, HEADING, Passage, PastedLine, Position, pasted_lines
from foefolio.systems.opposition.formats import wording
from foefolio.systems.opposition.formats.wording import LABELS, STAT

HEAD, ATTACK, COST, DESCRIPTION, UNLABELLED = "head", "attack", "cost", "description", "unlabelled"
OUTSIDE = "outside"
"""A heading or paragraph of the text around the stat blocks."""

_LISTS = ("attacks", "weapons", "spells", "abilities", "carrying", HEAD)
_TABLE = ("attacks", COST, ATTACK)


def blocks_in(text: str) -> Iterator[tuple[re.Match[str], Position, list[Passage]]]:
    """Each stat block, from its `Name (Difficulty -1)` up to the next."""
    lines = pasted_lines(text, wording.joint, wording.BEFORE_LABEL)
    lines = [replace(line, text=wording.usual(line.text)) for line in lines]
    titles = {at: title for at, line in enumerate(lines) if (title := wording.title(line.text))}
    starts = [at for at, end in pairwise([*titles, len(lines)]) if _has_stats(titles[at], lines[at:end])]
    for at, end in pairwise([*starts, len(lines)]):
        passages = _passages([lines[at].after(titles[at].end()), *lines[at + 1 : end]])
        # A title over the blocks is no loss, but a sentence may be.
        if at == starts[0] and any(line.ends_sentence for line in lines[:at]):
            passages.append(Passage(OUTSIDE, lines[0].position, lines[:at]))
        yield titles[at], lines[at].position, passages


def _has_stats(title: re.Match[str], lines: Sequence[PastedLine]) -> bool:
    """`Rope (10)` is no title. Without `(Difficulty`, the statistics must follow at once."""
    text = " ".join(line.text for line in lines)[title.end() :].lstrip()
    is_plain_title = title.groupdict().get("word") and not text[:1].islower()
    return bool(STAT.search(text) if is_plain_title else STAT.match(text))


def is_monster(passages: Sequence[Passage]) -> bool:
    stats = (
        stat["name"].lower() for each in passages if each.label == HEAD for stat in STAT.finditer(each.text)
    )
    return any(each.label == ATTACK for each in passages) or "threat" in stats


def _passages(lines: Sequence[PastedLine]) -> list[Passage]:
    passages, outside = [Passage(HEAD, lines[0].position, [lines[0]])], list[Passage]()
    before, has_ended = lines[0], False
    for line, following in pairwise([*lines[1:], PastedLine(Position(), "")]):
        current, runs_on = passages[-1], _runs_on(before, line)
        started = [] if runs_on else _started_by(line, current)
        # A monster is not complete without its attacks, whatever stands before them.
        awaits_table = all(each.label != ATTACK for each in passages) and is_monster(passages)
        if not started and awaits_table and wording.FIRST_ATTACK.match(line.text):
            started = _started_by(line, Passage("attacks", line.position))
        if has_ended and not (awaits_table and started and started[0].label in _TABLE):
            outside[-1].lines.append(line)
        elif not runs_on and _is_outside(line, following, started, passages):
            outside.append(Passage(OUTSIDE, line.position, [line]))
            # A page's number or running head may stand in the middle of a block.
            resumed = _started_by(following, current)[:1] if HEADING.fullmatch(line.text) else []
            new = {(e.label, e.numbers[:1]) for e in resumed} - {(e.label, e.numbers[:1]) for e in passages}
            has_ended = not (line.text.isdecimal() or any(label in (*LABELS, *_TABLE) for label, _ in new))
        else:
            if line.is_after_gap and current.lines and not (started or runs_on or BULLET.match(line.text)):
                started = [Passage(DESCRIPTION, line.position, [line])]
            if started:
                passages += _description(passages, started[0].label in _TABLE and current.label not in _TABLE)
                passages += started
            else:
                current.lines.append(line)
            before, has_ended = line, False
    return passages + _description(passages, is_last=True) + outside


def _runs_on(before: PastedLine, line: PastedLine) -> bool:
    """Whether a line is the rest of a sentence, whatever it looks like."""
    opens = wording.label(line.text)[0] in LABELS or wording.ATTACK.match(line.text) or line.is_marked_heading
    if opens or (STAT.search(before.text) and before.text.endswith(",")):
        return False
    is_cut = line.text[0].islower() and not (before.ends_sentence or STAT.match(line.text))
    is_cost_heading = wording.COST.match(line.text) and not line.text.endswith(".")
    return (line.is_after_gap and is_cut) or (before.is_unfinished and not is_cost_heading)


def _is_outside(
    line: PastedLine, following: PastedLine, started: list[Passage], passages: list[Passage]
) -> bool:
    """Whether the text around the block starts here, with a heading or a paragraph."""
    current = passages[-1]
    is_described = line.is_after_gap and (
        any(each.label == UNLABELLED for each in passages)
        or (current.label not in _TABLE and _description_start(current) is not None)
    )
    if started:
        # The heading of a section may be the very word that labels a passage.
        is_bare = started[0].label not in (HEAD, *_TABLE) and not started[0].lines and ":" not in line.text
        is_repeated = line.is_after_gap and any(each.label == started[0].label for each in passages)
        return is_bare and (is_repeated or (current.label == ATTACK and is_described))
    if BULLET.match(line.text) or not current.lines:
        return line.text.isdecimal()
    is_finished = current.lines[-1].ends_sentence or (
        current.label == ATTACK and not current.lines[-1].is_full
    )
    is_after_end = is_finished and not (current.is_stacked and current.label in _LISTS)
    return line.is_marked_heading or is_described or line.is_heading(following.text, is_after_end)


def _started_by(line: PastedLine, current: Passage, most: int = 3) -> list[Passage]:
    """The passages that a line opens. `Attacks: 1 Threat: 1 - Bite` opens three."""
    text, numbers = line.text, range(0)
    label, end = wording.label(text)
    attack = wording.ATTACK.match(text) if current.label in (HEAD, *_TABLE) else None
    # Text may wrap just before `1 Round`, so a bare number must be the next one.
    is_wrapped = attack and attack[0].strip().isdecimal() and current.label == ATTACK
    if STAT.match(text) and (current.label == HEAD or wording.is_all_stats(text)):
        label, end = HEAD, 0
    elif cost := wording.COST.match(text):
        label, end, numbers = COST, cost.end(), range(int(cost[1]), int(cost[1]) + 1)
    elif attack and not (is_wrapped and int(attack[1]) != current.numbers.stop):
        first, last = int(attack[1]), int(attack[2] or 0)
        label, end, numbers = ATTACK, attack.end(), range(first, max(first, last) + 1)
    elif current.label == HEAD and (italic := re.fullmatch(r"([*_])(?=\S)([^*_]+)\1", text)):
        return [Passage(DESCRIPTION, line.position, [PastedLine(line.position, italic[2])])]
    elif label not in LABELS and not (label and current.lines and current.label != ATTACK):
        return []
    rest, opened = line.after(end), Passage(label, line.position, [], numbers)
    more = _started_by(rest, opened, most - 1) if most > 1 and label in ("attacks", COST) else []
    opened.lines.extend([rest] if rest.text and not more else [])
    return [opened, *more]


def _description(passages: Sequence[Passage], is_last: bool) -> list[Passage]:
    """Takes from the latest passage the lines that start a new thought. Only attacks follow the last."""
    latest = passages[-1]
    is_after_all = latest.label == ATTACK and any(each.label == UNLABELLED for each in passages)
    has_long_attacks = any(each.label == ATTACK and len(each.lines) > 1 for each in passages[:-1])
    if not (is_last or latest.label in ("carrying", HEAD)) or (latest.label == ATTACK and has_long_attacks):
        return []
    # Under a name alone, in a table of names, it is more likely the book's prose than the attack's.
    if (at := _description_start(latest)) is None or (
        is_after_all and (latest.numbers.start == 1 or not HEADING.fullmatch(latest.lines[0].text))
    ):
        return []
    closing, latest.lines[at:] = latest.lines[at:], []
    return [Passage(OUTSIDE if is_after_all else UNLABELLED, closing[0].position, closing)]


def _description_start(passage: Passage) -> int | None:
    at = passage.new_thought(passage.label in _LISTS, passage.label == ATTACK, wording.is_about_rules)
    return None if passage.label == DESCRIPTION else at
