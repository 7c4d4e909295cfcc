"""Decides whether a Markdown list is a random table: it is introduced as one, and its dice fit exactly."""

from __future__ import annotations

import re
from collections.abc import Iterator

from foefolio.content.prose.parsed import Block
from foefolio.content.prose.rules import CALL_OUT
from foefolio.engine.dice.prose import dice_in

_LONGEST_LABEL = 8
_LONGEST_RESULT = 5_000
_LEADING_RANGE = re.compile(
    r"[*_]{0,2}(?P<roll>\d{1,3}(?: ?[-–] ?\d{1,3}|\+)?)(?:[*_]{0,2}(?:[:.)]| [-–—])[*_]{0,2}|[*_]{2}) +"
)
_OF_SOMETHING_ELSE = re.compile(
    r"\b(?:steps?|stages?|phases?|procedure|sequence|order|then|follow|how|rules?|each of|all of|initiative"
    r"|damage|hit di(?:ce|e))\b",
    re.IGNORECASE,
)
_AFTER_LABEL = re.compile(r"[\W_]*(?:table[\W_]*)?", re.IGNORECASE)
_ASKS_FOR_A_ROLL = re.compile(r"\b(?:roll|throw)", re.IGNORECASE)
_LEADS_TO_THE_LIST = re.compile(
    r"[\W_]*$|.*\b(?:below|following|table|list|determine|decide|see wh\w+|find out|choose|pick)\b|.*:[*_]*$",
    re.IGNORECASE,
)


def rows_of(block: Block) -> tuple[tuple[str, str], ...]:
    """Each item's number and result. The items of a list with bullets may start with their ranges."""
    if any(len(item.words) > _LONGEST_RESULT for item in block.items):
        return ()
    if block.items[0].number:
        written = [int(item.number) for item in block.items]
        # Markdown numbers a list by itself, so many are typed as `1.` all the way down.
        numbers = written if written == sorted(set(written)) else range(written[0], written[0] + len(written))
        return tuple((str(number), item.words) for number, item in zip(numbers, block.items, strict=True))
    found = [each for item in block.items if (each := _LEADING_RANGE.match(item.words))]
    return (
        tuple((it["roll"], it.string[it.end() :]) for it in found) if len(found) == len(block.items) else ()
    )


def dice_for_list(heading: str, paragraph: str) -> list[str]:
    """Those that the words above a list offer for it. Dice that they only mention are not among them."""
    paragraph = CALL_OUT.sub(r"\g<title>", paragraph).strip()
    sentence = re.split(r"(?<=[.!?]) +", paragraph)[-1]
    if _OF_SOMETHING_ELSE.search(sentence):
        return []
    offered = [*_in_label(sentence), *_in_request(sentence)]
    return (
        offered
        if _OF_SOMETHING_ELSE.search(heading)
        else [*offered, *_in_label(heading), *_in_request(heading)]
    )


def _in_label(words: str) -> Iterator[str]:
    """As in `d6 Rumours` or `Rumours (d6)`."""
    if len(words.split()) <= _LONGEST_LABEL and not words.endswith("."):
        for start, end, dice in dice_in(words):
            if not any(map(str.isalnum, words[:start])) or _AFTER_LABEL.fullmatch(words, end):
                yield dice


def _in_request(sentence: str) -> Iterator[str]:
    """As in `Roll a d6 to see who comes.`"""
    for start, end, dice in dice_in(sentence):
        is_asked_for = _ASKS_FOR_A_ROLL.search(sentence, 0, start) or re.search(r"\($", sentence[:start])
        if is_asked_for and _LEADS_TO_THE_LIST.match(sentence, end):
            yield dice
