"""Works out which format a file is in, and has it read."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from foefolio.content.problems import Position, UnreadableError, either
from foefolio.content.reading.source import Source, read_text
from foefolio.content.system import System
from foefolio.convert.documents import MAX_IMPORT_BYTES, Document, is_native
from foefolio.convert.drafts import Draft
from foefolio.convert.finding import Found
from foefolio.convert.formats import Reader, Unread, formats_of
from foefolio.convert.secrets import is_for_gm, note_without_comments
from foefolio.data import SHIPPED_GAMES

# A folder of notes has many that hold no stat block, and they are not worth a warning each.
_PROSE_SUFFIXES = (".md", ".markdown", ".txt")
_DATA_SUFFIXES = (".csv", ".tsv", ".yaml", ".yml")
_STARTS_LIKE_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_STARTS_LIKE_DATA = re.compile(r"\s*(?:[{\[]|\w+:\s)")
_CONVINCING_FIT = 0.8
"""How much of a file a declared game must understand, to take it from a reader of one format."""
_CLEAR_LEAD = 0.1
"""How much more of a file one game must understand than another."""
_LEAST_FIT = 0.3
_COPY = "Copy its text, and import that."
_NOT_TEXT = {
    ("a PDF", _COPY): ".pdf",
    ("a word processor's document", _COPY): ".doc .docx .odt .rtf .pages",
    ("a workbook", "Save the sheet as CSV, and import that."): ".xls .xlsx .ods .numbers",
    ("a picture", "Type its text, and import that."): ".png .jpg .jpeg .webp .gif",
    ("an archive", "Unpack it, and import the folder."): ".zip .7z .rar .gz",
}

Readers = Sequence[tuple[System, Reader]]


@dataclass(frozen=True)
class Reading:
    system: System | None = None
    drafts: Sequence[Draft] = ()
    rivals: Sequence[System] = ()
    """Other games that the file fits as well."""


@dataclass(frozen=True)
class _Claim:
    system: System
    drafts: Sequence[Draft]
    fit: float | None
    """None from a reader that takes only its own format."""


def read_drafts(found: Found, source: Source, readers: Readers, is_game_named: bool = False) -> Reading:
    """The entries in a file. If there are none, `source` is told why."""
    try:
        if found.error:
            raise found.error
        _refuse_by_suffix(found)
        text = read_text(found.path, MAX_IMPORT_BYTES) if found.text is None else found.text
        source.text = unicodedata.normalize("NFC", text)
        is_data = found.path.suffix.lower() in _DATA_SUFFIXES or _STARTS_LIKE_JSON.match(source.text)
        text = source.text if is_data else note_without_comments(source)
        document = Document(text, found.path.name, is_game_named, found.named)
        reading = _choose(_offer(document, found, readers), source, is_game_named)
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
        for draft in reading.drafts:
            draft.fields["audience"] = "gm"
    if not (reading.drafts or reading.rivals):
        _explain(document, found, source, readers)
    return reading


def _offer(document: Document, found: Found, readers: Readers) -> list[_Claim]:
    """A file that the user named is offered to every reader, whatever its suffix promises."""
    claims: list[_Claim] = []
    failure, settled = None, set[System]()
    for system, reader in sorted(readers, key=lambda pair: not pair[1].is_conclusive):
        expected = found.path.name.lower().endswith(reader.suffixes)
        # A game that the site has added may be meant to read the same files in its own way.
        may_try = reader.is_conclusive or not settled or (_is_added(system) and system not in settled)
        if not (may_try and (expected or found.named)):
            continue
        try:
            drafts = reader.read(document)
        except UnreadableError as error:
            # Any prose is bad YAML, which is worth saying only if it was meant as YAML.
            if expected or _STARTS_LIKE_DATA.match(document.text):
                failure = failure or error
            continue
        if drafts:
            settled |= {system} if reader.is_conclusive else set()
            fits = [] if system in settled else [draft.fit for draft in drafts if draft.fit is not None]
            claims.append(_Claim(system, drafts, max(fits, default=None)))
    if not (settled or document.is_game_named) and any(f.is_certain for f in _unread(document, readers)):
        claims = [claim for claim in claims if _is_added(claim.system)]
    if failure and not claims:
        raise failure
    return claims


def _choose(claims: Sequence[_Claim], source: Source, is_game_named: bool) -> Reading:
    """Takes a game only on clear evidence. Of games that fit alike, one that the site has added is meant."""
    best = max((claim.fit or 0 for claim in claims), default=0)
    sure = [claim for claim in claims if claim.fit is None]
    games: dict[System, list[Draft]] = defaultdict(list)
    if sure and best < _CONVINCING_FIT:
        for claim in sure:
            games[claim.system] += claim.drafts
    else:
        close = (claim for claim in claims if claim.fit is not None and claim.fit >= best - _CLEAR_LEAD)
        games |= {claim.system: [*claim.drafts] for claim in sorted(close, key=lambda claim: claim.fit or 0)}
    if not games:
        return Reading()
    chosen, *others = [game for game in games if _is_added(game)] or games
    is_faint = not (sure or is_game_named) and best < _LEAST_FIT
    if not others and not (is_faint and any(not draft.notes.failed for draft in games[chosen])):
        return Reading(chosen, games[chosen], [game for game in games if game is not chosen])
    ids = sorted(game.id for game in games)
    evidence = (
        f"It fits {either(ids, 'and')} about as well" if others else f"Only a little of it fits {either(ids)}"
    )
    mend = f"Add {either([f'--from {each}' for each in ids])}."
    source.error(Position(), "unclear-game", f"The file's game is not clear. {evidence}.", mend)
    return Reading(rivals=[*games])


def _is_added(game: System) -> bool:
    return not game.schemas.is_relative_to(SHIPPED_GAMES)


def _unread(document: Document, readers: Readers) -> Iterator[Unread]:
    games = dict.fromkeys(system for system, _ in readers)
    return (each for game in games for each in formats_of(game).unread if each.is_of(document.text))


def _explain(document: Document, found: Found, source: Source, readers: Readers) -> None:
    report = source.error if found.named else source.warn
    if known := next(_unread(document, readers), None):
        report(Position(), "unknown-format", f"The file is {known.name}, which is not read.", known.mend)
    elif not found.named and found.path.name.lower().endswith(_PROSE_SUFFIXES):
        return
    elif not source.text.strip():
        source.error(Position(), "unknown-format", "The file is empty.", "Save it again, or remove it.")
    elif _holds_an_entry(document):
        cause = "The file is a Foefolio entry already, so it is not imported."
        report(Position(), "unknown-format", cause, "Copy it into the content folder as it is.")
    else:
        names = ", ".join(dict.fromkeys(reader.name for _, reader in readers)) or "none"
        cause = "No stat block was found in the file, so it is not imported."
        report(Position(), "unknown-format", cause, f"The formats that can be read are: {names}.")


def _refuse_by_suffix(found: Found) -> None:
    for (name, mend), suffixes in _NOT_TEXT.items():
        if found.path.suffix.lower() in suffixes.split():
            raise UnreadableError(
                "unknown-format", Position(), f"The file is {name}, which is not read.", mend
            )


def _holds_an_entry(document: Document) -> bool:
    try:
        return any(map(is_native, document.trees))
    except UnreadableError:
        return False
