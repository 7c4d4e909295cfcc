"""Works out which format a file is in, and has it read."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from foefolio.content.problems import Position, UnreadableError
from foefolio.content.reading.source import Source, read_text
from foefolio.content.system import System
from foefolio.convert.documents import MAX_IMPORT_BYTES, Document, is_native
from foefolio.convert.drafts import Draft
from foefolio.convert.finding import Found
from foefolio.convert.formats import Reader
from foefolio.convert.secrets import is_for_gm, note_without_comments

# A folder of notes has many that hold no stat block, and they are not worth a warning each.
_PROSE_SUFFIXES = (".md", ".markdown", ".txt")
_DATA_SUFFIXES = (".csv", ".tsv", ".yaml", ".yml")
_STARTS_LIKE_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_STARTS_LIKE_DATA = re.compile(r"\s*(?:[{\[]|\w+:\s)")
_CONVINCING_FIT = 0.8
"""How much of a file a declared game must understand, to take it from a reader of one format."""

Readers = Sequence[tuple[System, Reader]]


@dataclass(frozen=True)
class Reading:
    drafts: Sequence[tuple[System, Draft]] = ()
    rivals: Sequence[System] = ()
    """Other games that the file fits as well."""


def read_drafts(found: Found, source: Source, readers: Readers, is_game_named: bool = False) -> Reading:
    """The entries in a file. If there are none, `source` is told why."""
    try:
        if found.error:
            raise found.error
        text = read_text(found.path, MAX_IMPORT_BYTES) if found.text is None else found.text
        source.text = unicodedata.normalize("NFC", text)
        is_data = found.path.suffix.lower() in _DATA_SUFFIXES or _STARTS_LIKE_JSON.match(source.text)
        text = source.text if is_data else note_without_comments(source)
        document = Document(text, found.path.name, is_game_named, found.named)
        reading = _offer(document, found, readers)
    except UnreadableError as error:
        source.refuse(error)
        return Reading()
    if reading.drafts and source.readers == "nobody":
        source.warn(
            Position(), "left-out", "The note is a draft, so it is not imported.", "Publish it first."
        )
        return Reading()
    folders = found.path.absolute().parents if reading.drafts and found.text is None else ()
    if source.readers == "gm" or any(map(is_for_gm, folders)):
        for _, draft in reading.drafts:
            draft.fields["audience"] = "gm"
    if not reading.drafts and (found.named or not found.path.name.lower().endswith(_PROSE_SUFFIXES)):
        _explain(document, found, source, readers)
    return reading


def _offer(document: Document, found: Found, readers: Readers) -> Reading:
    """A file that the user named is offered to every reader, whatever its suffix promises."""
    drafts: list[tuple[System, Draft]] = []
    guesses: list[tuple[float, System, Sequence[Draft]]] = []
    failure = None
    for system, reader in sorted(readers, key=lambda pair: not pair[1].is_conclusive):
        expected = found.path.name.lower().endswith(reader.suffixes)
        if expected or found.named:
            try:
                read = reader.read(document)
            except UnreadableError as error:
                # Any prose is bad YAML, which is worth saying only if it was meant as YAML.
                if expected or _STARTS_LIKE_DATA.match(document.text):
                    failure = failure or error
                continue
            if read and reader.is_conclusive:
                return Reading([(system, draft) for draft in read])
            if fits := [draft.fit for draft in read if draft.fit is not None]:
                guesses.append((max(fits), system, read))
            else:
                drafts += ((system, draft) for draft in read)
    if failure and not (drafts or guesses):
        raise failure
    best = max((fit for fit, _, _ in guesses), default=0)
    if not guesses or (best < _CONVINCING_FIT and drafts):
        return Reading(drafts)
    # A site's own games come last, and win a tie.
    *others, (chosen, read) = ((system, read) for fit, system, read in guesses if fit == best)
    return Reading([(chosen, draft) for draft in read], [game for game, _ in others if game is not chosen])


def _explain(document: Document, found: Found, source: Source, readers: Readers) -> None:
    report = source.error if found.named else source.warn
    if not source.text.strip():
        source.error(Position(), "unknown-format", "The file is empty.", "Save it again, or remove it.")
    elif _holds_an_entry(document):
        cause = "The file is a Foefolio entry already, so it is not imported."
        report(Position(), "unknown-format", cause, "Copy it into the content folder as it is.")
    else:
        names = ", ".join(dict.fromkeys(reader.name for _, reader in readers)) or "none"
        cause = "No stat block was found in the file, so it is not imported."
        report(Position(), "unknown-format", cause, f"The formats that can be read are: {names}.")


def _holds_an_entry(document: Document) -> bool:
    try:
        return any(map(is_native, document.trees))
    except UnreadableError:
        return False
