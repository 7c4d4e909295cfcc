"""Reads a document's text fields as Markdown, or as the effects of a feature."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from foefolio.game.formats import Fields, Record
from foefolio.game.rules import capitalised
from foefolio.game.text import quoted
from foefolio.systems.draw_steel.formats import abilities, labels, wording
from foefolio.systems.draw_steel.formats.foundry.enrichers import with_words
from foefolio.systems.draw_steel.formats.foundry.html_text import Paragraph, joined, paragraphs_of
from foefolio.systems.draw_steel.formats.foundry.scope import Scope
from foefolio.systems.draw_steel.formats.foundry.vocabulary import JOINER, key_in_words

_IS_HTML = re.compile(r"</[a-z]+\d?>|<(?:p|br ?/?)>|&(?:#\w+|[a-z]+);", re.IGNORECASE)
_TRANSLATION_KEY = re.compile(r"(?:[A-Z][A-Z_\d]{2,}(?:\.[\w-]+)+|[A-Za-z][\w-]+(?:\.[A-Za-z][\w-]+){2,})")
_NO_NAME = ("name", "label", "title")
_LABEL = re.compile(
    r"\*\*(?P<bold>[^*]{1,80}?)(?::\*\*|\*\*:)\s*|(?P<bare>Effect|Special|Trigger|\d{1,2}\+? Malice):\s+"
)
_COST_AFTER_NAME = re.compile(r"(.*?) ?\(([^()]*(?:Malice|EV)[^()]*)\)")
_TIER_LABELS = (
    r"(?:≤|<=) ?11|11 ?-|11 or (?:lower|less|below|under)|tier 1",
    r"12 ?[-–—] ?16|tier 2",
    r"(?:≥|>=) ?17|17 ?\+|17 or (?:higher|more|above|over)|tier 3",
)
_TIERS = [re.compile(rf"\**(?:{label})(?:[:*]+ ?| )(?:\| )?(.+)", re.IGNORECASE) for label in _TIER_LABELS]
_ROLL = re.compile(r"\**(?:power roll|2d10) ?[-+−].{1,60}", re.IGNORECASE)


def name_in(record: Record) -> str:
    name = plain(record.text("name"))
    if not _is_translation_key(name, record):
        return wording.title(name)
    steps = [step for step in name.split(".") if step.lower() not in _NO_NAME] or [name]
    return " ".join(map(capitalised, re.split(r"[-_ ]+", key_in_words(steps[-1]))))


def plain(text: str) -> str:
    """For a field that is not Markdown in the entry either."""
    return " ".join(text.replace(JOINER, "").split())


def paragraphs(text: str, scope: Scope, record: Record) -> list[Paragraph]:
    """Some fields are HTML in one version of the system and plain text in another."""
    _is_translation_key(text.removeprefix("<p>").removesuffix("</p>"), record)
    markup = text if _IS_HTML.search(text) else html.escape(text).replace("\n", "<br>")
    return paragraphs_of(with_words(markup, scope, record))


def prose(text: str, scope: Scope, record: Record) -> str:
    return as_prose(paragraphs(text, scope, record))


def as_prose(found: list[Paragraph]) -> str:
    return wording.with_tight_potencies(joined(found))


def as_secret(found: list[Paragraph], label: str = "") -> str:
    """`notes` are published, so what Foundry hides from players goes in a call-out for the GM."""
    text = label + as_prose(found) if found else ""
    if any(each.is_secret for each in found):
        return "\n".join(f"> {line}".rstrip() for line in ["[!gm]", *text.split("\n")])
    return text


def effects(record: Record, name: str, scope: Scope, /, **head: str) -> list[Fields]:
    """A label starts another effect, and a table of tiers ends one. `head` is for the first."""
    shown = [each for each in paragraphs(record.text(name), scope, record) if not each.is_secret]
    found = [effect for values in _split(shown, scope) if (effect := record.fields(**values))]
    return [record.fields(**{**head, **effect}) for effect in found[:1]] + found[1:]


def unescaped(text: str) -> str:
    """Markdown for a field that is plain text in the entry."""
    return re.sub(r"\\(\W)", r"\1", text)


def _split(found: list[Paragraph], scope: Scope) -> Iterator[dict[str, object]]:
    head: dict[str, str] = {}
    waiting: list[Paragraph] = []
    at = 0
    while at < len(found):
        paragraph = found[at]
        has_roll = _ROLL.fullmatch(paragraph.text)
        roll = abilities.roll_bonus(paragraph.text, scope.scores) if has_roll else None
        start = at + (roll is not None)
        if tiers := _tiers_in(found[start : start + len(_TIERS)]):
            yield {**head, "text": as_prose(waiting), "roll": roll, "tiers": tiers}
            head, waiting, at = {}, [], start + len(_TIERS)
            continue
        at += 1
        if paragraph.bullet or has_roll or not (label := _LABEL.match(paragraph.text)):
            waiting.append(paragraph)
            continue
        yield {**head, "text": as_prose(waiting)}
        words = unescaped(label["bold"] or label["bare"])
        both = _COST_AFTER_NAME.fullmatch(words)
        head = labels.head_of(*both.groups()) if both else labels.head_of(words)
        waiting = [Paragraph(rest)] if (rest := paragraph.text[label.end() :]) else []
    yield {**head, "text": as_prose(waiting)}


def _tiers_in(rows: list[Paragraph]) -> list[str]:
    matches = (label.fullmatch(row.text) for label, row in zip(_TIERS, rows, strict=False))
    tiers = [wording.with_tight_potencies(match[1]) for match in matches if match]
    return tiers if len(tiers) == len(_TIERS) else []


def _is_translation_key(text: str, record: Record) -> bool:
    """Says so once for each entry."""
    if not _TRANSLATION_KEY.fullmatch(text):
        return False
    mend = "Its words are in its module's language file. Copy them into the new entry."
    if all(note.mend != mend for note in record.notes.items):
        cause = (
            f"{quoted(text)} is a translation key, as other text here may be. A name is made from its key."
        )
        record.warn("kept-as-text", cause, mend)
    return True
