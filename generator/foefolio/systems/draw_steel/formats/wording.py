"""Tidies the text that other tools hold, without losing a word of it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from foefolio.game.formats import Record, in_words
from foefolio.game.text import without_wiki_links

ICONS = re.compile("[📏🎯]\ufe0f? ?")
"""What the book puts before a distance and a target."""

_DASHES = "-−–— "
_SMALL_WORDS = frozenset({"a", "an", "and", "for", "from", "in", "of", "on", "or", "the", "to", "von"})
_NUMERAL = re.compile(r"[IVX]+|\S*\d\S*")
# Links to the Compendium's own pages or a vault's notes, which would be broken links on a site.
_LOCAL_LINK = re.compile(
    r"\[([^\[\]\n]{1,300})\]\((?:scc[.\w]*:|(?![a-z][a-z0-9+.-]*:))[^()\n]{0,500}\)", re.I
)
_POTENCY = re.compile(r"\b([MARIP]) ?< ?(?=[-−]?\d|(?i:weak|average|strong)\b)")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_NEW_PARAGRAPH = re.compile(r"(?<=[.!?:])\n(?=[A-Z]|\*\*)")


def read(record: Record, *names: str, **elsewhere: str) -> dict[str, Any]:
    """Fields by their native names, each tidied in its own way. `elsewhere` has a format's other names."""
    spellings = {name: [name] for name in names} | {name: [name, other] for name, other in elsewhere.items()}
    return {
        name: keywords(record.words(*each)) if name in _LISTS else _TIDY.get(name, str)(record.text(*each))
        for name, each in spellings.items()
    }


def amount(data: Mapping[str, Any], name: str) -> str:
    """An entry's field as the book prints it, such as `3 per square`."""
    if name == "ev" and data.get("organization") == "minion":
        return f"{data[name]} for four minions"
    return in_words(data[name]) + (f" per {data[f'{name}_per']}" if f"{name}_per" in data else "")


def unlinked(text: str) -> str:
    return without_wiki_links(_LOCAL_LINK.sub(r"\1", text))


def with_tight_potencies(text: str) -> str:
    """`M < 2` as `M<2`."""
    return _POTENCY.sub(r"\1<", text)


def phrase(text: str) -> str:
    """A value on one line. A dash, which stands for no value, gives nothing."""
    return " ".join(unlinked(text).split()) if text.strip(_DASHES) else ""


def prose(text: str) -> str:
    """Sources part paragraphs with one line break, which Markdown would run together."""
    if not text.strip(_DASHES):
        return ""
    lines = _LINE_BREAK.sub("\n", with_tight_potencies(unlinked(text))).strip().split("\n")
    return _NEW_PARAGRAPH.sub("\n\n", "\n".join(line.rstrip() for line in lines))


def title(text: str) -> str:
    """A name, in ordinary capitals if the source shouts it."""
    name = phrase(text)
    if not name.isupper():
        return name
    words = [word if _NUMERAL.fullmatch(word) else _capitalised(word) for word in name.split()]
    return " ".join(words[:1] + [word.lower() if _is_small(word) else word for word in words[1:]])


def keywords(words: Iterable[str]) -> list[str]:
    return [word for word in (phrase(word).strip(_DASHES) for word in words) if word]


def damage_modifiers(words: Iterable[str]) -> list[str]:
    """Joins again a choice that was split at its commas, such as `cold, fire, or lightning`."""
    items: list[str] = []
    unnumbered = 0
    for word in keywords(words):
        if items and word.lower().startswith(("or ", "and ")):
            start = -max(unnumbered, 1)
            items[start:] = [", ".join([*items[start:], word])]
            unnumbered = 0
        else:
            items.append(word)
            unnumbered = 0 if word[-1].isdigit() else unnumbered + 1
    return items


_LISTS = ("keywords", "languages")
_TIDY = {
    "name": title,
    **dict.fromkeys(("description", "with_captain", "credit", "trigger"), prose),
    **dict.fromkeys(("size", "distance", "target"), phrase),
}


def _capitalised(word: str) -> str:
    return "-".join(part.capitalize() for part in word.split("-"))


def _is_small(word: str) -> bool:
    # A lone A is more often a variant's letter than an article.
    return len(word) > 1 and word.lower() in _SMALL_WORDS
