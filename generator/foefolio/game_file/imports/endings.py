"""Finds where a stat block without a frame ends, and lore or the rest of a web page begins."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from foefolio.content.problems import quoted
from foefolio.convert.text.hooks import TextHooks
from foefolio.convert.text.lines import TextLine, is_title
from foefolio.convert.text.plain import plain
from foefolio.game_file.imports.blocks import LOWEST_LEVEL
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.sections import starts_paragraph
from foefolio.game_file.imports.splitting import start_of

_FIGURES = re.compile(r"\b\d*d\d|\bDC \d|\d (?:\w+ )?damage")
_RULE_WORDS = re.compile(
    r"\d+|\b(?:target|sav(?:e|ing)|damage|turn|round|(?:re)?action|attack|strike|spell|effect"
    r"|condition|roll|test|check|trait|abilit(?:y|ie)|(?:dis)?advantage|bonus|speed|space"
    r"|adjacent|encounter|hit point|prone|(?-i:While|Whenever)|can(?:not|['’]t)?"
    r"|(?:an?|any|each|one|that|the) (?:creature|enemy|ally))s?\b",
    re.IGNORECASE,
)
_THE = re.compile(r"\bthe (?=(\w+))", re.IGNORECASE)
_CHARACTERS_TO_A_RULE_WORD = 100
"""Lore has such words too, but fewer."""
_SHORTEST_LORE = 40
_LINES_OF_A_HEAD = 4


def take_lore(
    lines: list[TextLine], name: str, is_named: bool, hooks: TextHooks, filling: Filling
) -> list[TextLine]:
    """Removes the closing paragraphs of a list if they are not rules, which only their words can tell.

    Unless each item `is_named` or has a bullet, any paragraph may be one, and only a heading ends them.
    """
    parts, opens = _paragraphs(lines), hooks.opens
    own_words = set(re.findall(r"\w{3,}", name.lower()))

    def rule_words(text: str) -> int:
        """Rules also call the creature by its name."""
        named = (each for each in _THE.findall(text) if each.lower() in own_words)
        games = (
            each for each in re.findall(r"\w+", text.lower()) if each.removesuffix("s") in hooks.rule_words
        )
        return len([*_RULE_WORDS.findall(text), *named, *games])

    start = len(parts)
    # The lore starts where most text after it is lore, and none of it is plainly a rule.
    lead = best = 0
    for at in reversed(range(1, len(parts))):
        first, text = parts[at][0], plain(" ".join(line.text for line in parts[at]))
        is_framed = first.is_quoted and not first.opens_quote
        if _FIGURES.search(text) or any(map(opens, parts[at])) or is_framed:
            break
        is_lore = rule_words(text) * _CHARACTERS_TO_A_RULE_WORD < len(text)
        lead += len(text) if is_lore else -len(text)
        label = start_of(first.text)
        is_item = label and label.stop and (label.marks or label.has_capitals or label.name[0].isdecimal())
        if not is_lore or len(text) <= _SHORTEST_LORE or first.marker or first.level:
            continue
        is_apart = not is_item and (is_named or lines[0].marker or _is_heading(first))
        if is_apart and lead > best and not _awaits_text(parts[max(0, at - _LINES_OF_A_HEAD) : at], opens):
            start, best = at, lead
    for first, *more in parts[1:start][-1:] if is_named else ():
        label, text = start_of(first.text), " ".join(line.text for line in (first, *more))
        is_plain = (
            label
            and label.rest
            and label.stop == "."
            and label.has_capitals
            and not (label.marks or first.marker)
        )
        if label and is_plain and not (rule_words(text) or _FIGURES.search(text)):
            cause = f"{quoted(label.name)} states no rule, but it is taken as a part of the stat block."
            filling.notes.warn(first.position, "assumed", cause, "If it is lore, move it to `description`.")
    lore = [
        replace(line, level=LOWEST_LEVEL) if line is part[0] and _is_heading(line) and part[1:] else line
        for part in parts[start:]
        for line in part
    ]
    del lines[len(lines) - len(lore) :]
    return lore


def _awaits_text(parts: Sequence[list[TextLine]], opens: Callable[[TextLine], str]) -> bool:
    """Whether they end with a colon, or with an item that has only its head so far."""
    lines = [line for part in parts for line in part][-_LINES_OF_A_HEAD:]
    head = takewhile(
        lambda line: not (line.ends_sentence or (_FIGURES.search(line.text) and not opens(line))),
        reversed(lines),
    )
    return lines[-1].text.endswith(":") or any(map(opens, head))


def _paragraphs(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """Each with the heading above it."""
    parts = [[line] for line in lines[:1]]
    for above, line in pairwise(lines):
        is_after_end = not (above.is_unfinished or (above.is_full and not _is_heading(line)))
        is_new = starts_paragraph(above, line) or (is_after_end and line.text[0].isupper())
        if is_new and not (parts[-1] == [above] and _is_heading(above)):
            parts.append([])
        parts[-1].append(line)
    return parts


def _is_heading(line: TextLine) -> bool:
    return is_title(line.text) and line.has_capitals and not line.marker


def page_start(lines: Sequence[TextLine]) -> int:
    """Where a copied page goes on after a block's last sentence, with buttons or with headings of its own."""
    for at, (above, line) in enumerate(pairwise(lines), 1):
        if above.ends_sentence and _is_button(line):
            later = " ".join(each.text for each in lines[at:])
            has_figures = re.search(r"\d", later) and not re.search(r"\dd\d|\bDC \d", later)
            if all(map(_is_button, lines[at:])) or (line.text.isupper() and has_figures):
                return at
    return len(lines)


def _is_button(line: TextLine) -> bool:
    is_short = line.has_capitals or len(line.text.split()) < 4
    return is_short and is_title(line.text) and not (line.marker or re.search(r"\d", line.text))
