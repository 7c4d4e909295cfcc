"""The compiler's front half, top to bottom: a project's games and files in, a catalog out."""

from __future__ import annotations

import gc
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.families import gather_families
from foefolio.content.entries.glossary import Glossary, Term, built_in_terms, terms_in
from foefolio.content.entries.load import ENTRY_SUFFIXES, NEW_GAME, VariantFile, read_entry
from foefolio.content.linking import references
from foefolio.content.linking.addresses import (
    check_addresses,
    former_routes,
    generated_routes,
    routes_taken_by_host,
)
from foefolio.content.linking.bases import load_variants
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.embeds import Attachment
from foefolio.content.linking.links import Links
from foefolio.content.linking.page_checks import check_page
from foefolio.content.linking.shared_names import share_filters, share_tools
from foefolio.content.linking.tables import Tables, check_page_tables
from foefolio.content.problems import UnreadableError, either, quoted, suggest
from foefolio.content.project import Project
from foefolio.content.prose.pages import Page, load_page
from foefolio.content.reading.files import PAGE_SUFFIXES, Files, Folder
from foefolio.content.reading.source import Source
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.content.system import ANY_GAME, System

Memo = dict[str, tuple[Source, Entry | Page | None]]
"""Files as they were loaded, before linking. An entry depends only on its path, text and game."""
Loaded = tuple[Source, Entry | VariantFile | Page | None]
LoadAll = Callable[[Callable[[str], Loaded], list[str]], Iterable[Loaded]]
"""Does what `map` does."""
_NAMES_A_GAME = re.compile(
    r"""^(?:[ {]*")?(?:(?:system|extends)"? *: *[^\s#]|kind"? *: *"?table\b)""", re.I | re.M
)
"""In someone else's site, any other YAML file is the site's own."""


def compile_content(
    project: Project, files: Files | None = None, memo: Memo | None = None, load_all: LoadAll = map
) -> Catalog:
    """Compiles all that it can. What it cannot is in the catalog's `problems`.

    The files are those of the project's content folder, unless others are given. A `memo` that is passed to
    one call after another spares them the files that have not changed.
    """
    with _no_garbage_collection(is_rebuild=bool(memo)):
        catalog = compile_into(Catalog(project), files or Folder(project), memo, load_all)
        # Rules that clash are refused now, and not at their first request.
        _ = catalog.engine
        return catalog


def compile_into(
    catalog: Catalog, files: Files, memo: Memo | None = None, load_all: LoadAll = map
) -> Catalog:
    """Adds files to a catalog. The entries and pages that it has already are taken to be valid."""
    paths, refused = files.list()
    catalog.files |= frozenset(paths)
    catalog.sources += refused
    entries: list[Entry] = []
    pages: list[Page] = []
    variants: list[VariantFile] = []
    paths = [path for path in paths if path.lower().endswith(ENTRY_SUFFIXES + PAGE_SUFFIXES)]
    loaded = load_all(lambda path: _load(path, files, catalog.project, memo), paths)
    for path, (source, part) in zip(paths, loaded, strict=True):
        catalog.sources.append(source)
        if not isinstance(part, VariantFile):
            catalog.as_loaded[path] = _copies(source, part)
        if isinstance(part, Page):
            pages.append(part)
        elif isinstance(part, VariantFile):
            variants.append(part)
        elif part:
            entries.append(part)
        elif source.problems:
            catalog.unread.append(posixpath.splitext(path)[0])
    if catalog.project.host:
        catalog.project = replace(catalog.project, taken=routes_taken_by_host(catalog, pages))
    entries += load_variants(variants, [*catalog.loaded, *entries], catalog.unread)
    entries.sort(key=_by_id)
    _gather(catalog, entries, pages)
    _link(catalog, entries)
    _check(catalog, entries, pages)
    _measure_pictures(catalog, files)
    for draft in (source for source in catalog.sources if source.readers == "nobody"):
        draft.problems = [problem for problem in draft.problems if problem.code == "unreadable-mark"]
    return catalog


def link_model(entry: Entry, catalog: Catalog) -> None:
    if entry.model is not None and (link := entry.hooks.link):
        entry.model = link(entry, catalog)


def own_terms(game: System, catalog: Catalog) -> list[Term]:
    if game.id in catalog.known_terms:
        return catalog.known_terms[game.id]
    return built_in_terms(game, catalog.glossaries.get(game.id))


def _load(path: str, files: Files, project: Project, memo: Memo | None) -> Loaded:
    source = Source(f"{project.label}/{path}")
    try:
        source.text = files.read(path)
    except UnreadableError as error:
        source.refuse(error)
        return source, None
    if memo and path in memo and _is_current(*memo[path], source, project.games):
        return _copies(*memo[path])
    if path.lower().endswith(PAGE_SUFFIXES):
        return source, _load_page(source, path, project)
    if project.host and not _NAMES_A_GAME.search(source.text):
        return source, None
    read = read_entry(source, path, project.games)
    # A variant depends on its base too, so it is read again each time.
    if memo is not None and not isinstance(read, VariantFile):
        memo[path] = _copies(source, read)
    return source, read


def _copies(source: Source, part: Entry | Page | None) -> tuple[Source, Entry | Page | None]:
    """Linking adds to both."""
    source = source.copy()
    return source, replace(part, source=source) if isinstance(part, Page) else part and part.unlinked(source)


def _is_current(kept: Source, part: Entry | Page | None, source: Source, games: Mapping[str, System]) -> bool:
    """A file that could not be read is always read again, since its game may have been added."""
    has_game = isinstance(part, Entry) and part.system in (games.get(part.system.id), ANY_GAME)
    # A page that quotes a formula follows its game.
    is_plain_page = isinstance(part, Page) and ")}" not in source.text
    return (kept.file, kept.text) == (source.file, source.text) and (has_game or is_plain_page)


def _load_page(source: Source, path: str, project: Project) -> Page:
    page, games = load_page(source, path, project), project.games
    if "system" in page.meta and (name := str(page.meta["system"])) not in games:
        mend = suggest(name, games, f"Write {either(games)}. {NEW_GAME}")
        source.warn(("system",), "unknown-system", f"There is no system {quoted(name)}.", mend)
    return page


def _gather(catalog: Catalog, entries: list[Entry], pages: list[Page]) -> None:
    """Works out the games in use, what they share, their terms and the families."""
    catalog.loaded = sorted([*catalog.loaded, *entries], key=_by_id)
    catalog.entries = sorted([*catalog.entries, *(e for e in entries if e.model is not None)], key=_by_id)
    catalog.pages += pages

    games = catalog.project.games
    used = {entry.system.id for entry in catalog.loaded} | {str(p.meta.get("system")) for p in catalog.pages}
    in_precedence = [games[name] for name in games if name in used]
    catalog.filters, catalog.tools = share_filters(in_precedence), share_tools(in_precedence)
    catalog.systems = sorted(in_precedence, key=lambda system: (not system.is_first, system.id))

    terms = [term for game in catalog.systems for term in own_terms(game, catalog)]
    terms += [term for entry in catalog.entries if entry.kind == GLOSSARY for term in terms_in(entry)]
    catalog.terms = Glossary(terms).terms
    taken = generated_routes(catalog)
    for entry in catalog.loaded:
        taken.update([entry.route, *former_routes(entry)])
    catalog.families = gather_families(
        catalog.entries, taken, {page.route: page.title for page in catalog.pages}
    )


def _link(catalog: Catalog, entries: list[Entry]) -> None:
    for entry in entries:
        references.resolve_references(entry, catalog)
    # An encounter is linked last, and a party just before, so that each sees what it names whole.
    for entry in sorted(entries, key=lambda entry: (entry.role == "encounter", entry.role == "party")):
        link_model(entry, catalog)
    invalid = {entry for entry in entries if entry.model is None}
    catalog.entries = [entry for entry in catalog.entries if entry not in invalid]


def _check(catalog: Catalog, entries: list[Entry], pages: list[Page]) -> None:
    links = Links(catalog)
    tables = Tables(catalog, links)
    check_addresses(catalog)
    for entry in entries:
        if check := entry.hooks.check_linked:
            check(entry)
        references.check_entry_prose(entry, links)
        if entry.is_table and entry.model is not None:
            tables.check_entry(entry)
    for page in pages:
        check_page(page, links)
        if not catalog.project.host:
            check_page_tables(page)


def _measure_pictures(catalog: Catalog, files: Files) -> None:
    for path, source, where in catalog.shown:
        try:
            if Attachment(path, "").kind == "picture" and (picture := files.picture(path)):
                catalog.pictures[path] = picture
        except UnreadableError as error:
            cause = f"The picture {quoted(path)} cannot be read: {error.cause}."
            source.warn(where, error.code, cause, error.mend)


def _by_id(entry: Entry) -> str:
    return entry.id


@contextmanager
def _no_garbage_collection(is_rebuild: bool) -> Iterator[None]:
    """Compiling makes many objects that all stay in use, which the collector would go over and over."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not is_rebuild:
            # Marks them as old, so that they are seldom examined. A rebuild's are left, since the next
            # rebuild replaces them and their memory must be freed.
            gc.freeze()
            gc.unfreeze()
        if enabled:
            gc.enable()
