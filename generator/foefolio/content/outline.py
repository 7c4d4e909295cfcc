"""An entry laid out for reading, in no particular markup."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class OutlineLine:
    label: str
    text: str
    """A line without text is left out."""
    prose: bool = False
    """Whether the text is an entry's Markdown. Otherwise every character is meant literally."""
    listed: bool = True
    """Whether it is an item of a list. Otherwise it is a paragraph."""


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[OutlineLine] = ()


@dataclass(frozen=True)
class Outline:
    head: Sequence[OutlineLine] = ()
    sections: Sequence[Section] = ()
