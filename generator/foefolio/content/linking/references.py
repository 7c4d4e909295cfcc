"""Follows an entry's references, files, terms and links, and reports those that lead nowhere."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import takewhile
from typing import TypeVar

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.links import DeadAnchorError, Links
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.problems import FieldPath, Position, either, quoted, suggest
from foefolio.content.prose import syntax
from foefolio.content.prose.pages import Page
from foefolio.content.reading.source import Source
from foefolio.content.schemas.normalise import Marked
from foefolio.engine.dice import notation
from foefolio.engine.errors import DiceError

T = TypeVar("T")

OTHER_HOST = UnresolvedError(
    "other-host",
    "This picture is on another host, so the built site will not show it.",
    "Copy it into the content folder, and link to that.",
)


def resolve_references(entry: Entry, catalog: Catalog) -> None:
    """Fills in the entry's `targets` and `attachments`."""
    for reference in _until_full(entry.source, entry.references):
        folder = posixpath.dirname(reference.writer or entry.path)
        with _reporting_own(entry, reference):
            target = catalog.find_entry(reference.text, folder, entry.system, reference.allowed)
            entry.targets[reference.path] = target
    for file in entry.files:
        with _reporting_own(entry, file):
            entry.attachments[file.path] = _attachment(file, entry, catalog)
            if not file.writer:
                catalog.shown.append((entry.attachments[file.path], entry.source, file.path))


def check_entry_prose(entry: Entry, links: Links) -> None:
    for field in entry.prose:
        if field.writer or ("((" not in field.text and "]" not in field.text):
            continue
        for match in _until_full(entry.source, syntax.extras_in(field.text)):
            with reporting(entry.source, field.path):
                check_extra(match, field.path, entry, links)
                if syntax.is_embed(match):
                    shown = links.by_name(syntax.WikiLink.parse(match["link"]).target, entry)
                    links.catalog.shown.append((shown.file, entry.source, field.path))
        for address, is_picture in _until_full(entry.source, syntax.addresses_in(field.text)):
            if is_picture and is_on_another_host(address):
                entry.source.warn(field.path, OTHER_HOST.code, OTHER_HOST.cause, OTHER_HOST.mend)
            elif not syntax.is_external(address):
                with reporting(entry.source, field.path):
                    found = links.by_address(address, entry)
                    if is_picture:
                        links.catalog.shown.append((found.file, entry.source, field.path))


def is_on_another_host(address: str) -> bool:
    return syntax.is_external(address) and not address.startswith("data:")


def _until_full(source: Source, items: Iterable[T]) -> Iterator[T]:
    """The search for a "did you mean" is wasted on problems that will not be listed."""
    return takewhile(lambda item: not (source.is_full and source.failed), items)


@contextmanager
def reporting(source: Source, where: FieldPath | Position) -> Iterator[None]:
    try:
        yield
    except DeadAnchorError as error:
        source.warn(where, error.code, error.cause, error.mend)
    except UnresolvedError as error:
        if error.code:
            source.error(where, error.code, error.cause, error.mend)


def _reporting_own(entry: Entry, field: Marked) -> AbstractContextManager[None]:
    """A fault in what a variant inherits is reported in the file that wrote it."""
    return suppress(UnresolvedError) if field.writer else reporting(entry.source, field.path)


def _attachment(file: Marked, entry: Entry, catalog: Catalog) -> str:
    written = file.text.replace("\\", "/")
    path = posixpath.normpath(posixpath.join(entry.folder, written))
    if syntax.is_external(written) or path.startswith(("/", "../")):
        mend = "Copy the file into the content folder, and write its path from this entry's folder."
        raise UnresolvedError("outside-content", f"{quoted(file.text)} is outside the content folder.", mend)
    if not path.lower().endswith(file.allowed):
        cause = f"{quoted(file.text)} is not a kind of file that can be used here."
        raise UnresolvedError("missing-file", cause, f"Use a file that ends in {either(file.allowed)}.")
    if path not in catalog.files:
        otherwise = "Write its path from this entry's folder."
        mend = catalog.mend_for_file(written, entry.folder, otherwise, file.allowed)
        raise UnresolvedError("missing-file", f"There is no file {quoted(file.text)}.", mend)
    catalog.linked.add(path)
    return path


def check_extra(
    match: re.Match[str], where: FieldPath | Position, origin: Entry | Page, links: Links
) -> None:
    """Raises `UnresolvedError` for a dead link."""
    catalog = links.catalog
    if term := match["term"]:
        if catalog.project.setting_term(term) is None:
            mend = suggest(
                term, catalog.project.terms, "Add it to `terms` under the `foefolio` plugin in mkdocs.yml."
            )
            cause = f"The site does not say what (({term})) is called, so it is shown as {quoted(term)}."
            origin.source.warn(where, "unknown-term", cause, mend)
        return
    link = syntax.WikiLink.parse(match["link"])
    if not link.is_dice:
        links.by_name(link.target, origin)
        return
    try:
        notation.parse(link.target)
    except DiceError as error:
        cause = f"{quoted(link.target)} cannot be rolled: {error}"
        origin.source.error(
            where, "bad-dice", cause, "Correct it, or remove the brackets to leave it as text."
        )
