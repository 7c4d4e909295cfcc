"""Where a game's Python joins the reader of stat blocks in text."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from foefolio.convert.documents import Document
from foefolio.convert.drafts import Draft
from foefolio.convert.text.drafting import Drafting
from foefolio.convert.text.lines import TextLine
from foefolio.convert.text.passages import Passage


@dataclass(frozen=True)
class TextHooks:
    """What a game's labels cannot say. Every part is optional."""

    reword: Callable[[Document], str] = lambda document: document.body
    """Gives the text to read, with each line at its number, or nothing for a file that is not the game's."""
    opens: Callable[[TextLine], str] = lambda line: ""
    """Names the list of which a line starts an item, if it plainly does."""
    readers: Mapping[str, Callable[[Passage, Drafting], None]] = field(default_factory=dict)
    """By field, each reads its lines. The one for `""` reads the words among the stats that have no label."""
    finish: Callable[[Draft], Draft] = lambda draft: draft
    kinds: tuple[str, ...] = ()
    """Those that are read as one kind, with the fields of them all. `finish` then tells them apart."""
    printed: Mapping[str, Any] | None = None
    """For kinds that have schemas: their stat block as it is printed, written as a kind of game.yaml."""
    rule_words: tuple[str, ...] = ()
    """The game's own words, in small letters, that tell a rule from lore."""
