"""Two versions of a site, compared, as Markdown for a pull request."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator

from foefolio.authoring.entry_changes import compare
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.load import ENTRY_SUFFIXES
from foefolio.content.linking.addresses import former_routes, generated_routes
from foefolio.content.linking.catalog import Catalog
from foefolio.content.reading.files import PAGE_SUFFIXES
from foefolio.content.routes import route_of
from foefolio.convert.markdown_text import for_github

MAX_SECTION_CHARACTERS = 100_000
"""GitHub refuses a job summary over 1 MiB."""


def to_markdown(old: Catalog, new: Catalog, revision: str, forecasts: Iterable[str] = ()) -> str:
    successors = successors_of(old, new)
    kept = set(successors.values())
    unread_before, unread_now = _unread(old), _unread(new)
    sections = {
        "Addresses that would stop working": _vanished(old, new, successors),
        "Changed": (text for was, now in successors.items() if (text := _changed(was, now))),
        "Forecasts": forecasts,
        "New": (_named(each) for each in new.loaded if each not in kept and each.id not in unread_before),
        "Removed": (
            _named(each) for each in old.loaded if each not in successors and each.id not in unread_now
        ),
        "Pages": _pages(old, new),
        "Not compared": _not_compared(old, new, successors, revision),
    }
    blocks = [f"### {title}\n\n{body}" for title, items in sections.items() if (body := _list(list(items)))]
    heading = f"## What changed in play since {for_github(revision)}"
    return "\n\n".join([heading, *(blocks or ["Nothing."])]) + "\n"


def successors_of(old: Catalog, new: Catalog) -> dict[Entry, Entry]:
    """What each old entry has become: the one with its id, else its former id, else its name."""
    by_id = {entry.id: entry for entry in new.loaded}
    pairs = {entry: by_id.pop(entry.id) for entry in old.loaded if entry.id in by_id}
    claims: dict[object, list[Entry]] = defaultdict(list)
    for entry in by_id.values():
        for claim in (entry.route, *former_routes(entry), (entry.system, entry.kind, entry.name)):
            claims[claim].append(entry)
    for by_name in (False, True):
        for entry in (entry for entry in old.loaded if entry not in pairs):
            claim = (entry.system, entry.kind, entry.name) if by_name else entry.route
            renamed = [successor for successor in claims[claim] if successor.id in by_id]
            if len(renamed) == 1:
                pairs[entry] = by_id.pop(renamed[0].id)
    return {entry: pairs[entry] for entry in old.loaded if entry in pairs}


def _changed(old: Entry, new: Entry) -> str:
    headline, lines = "", []
    if old.model is not None and new.model is not None:
        differences = compare(old, new)
        headline, lines = differences.headline, differences.lines
    bases = [entry.base.id if entry.base else "" for entry in (old, new)]
    if bases[0] != bases[1]:
        lines = [*lines, f"Now a variant of {bases[1]}" if new.base else f"No longer a variant of {bases[0]}"]
    elif (
        (headline or lines)
        and old.variation
        and new.variation
        and old.variation.written == new.variation.written
    ):
        lines = [f"Follows from a change to its base, {new.variation.base.name}", *lines]
    if old.id != new.id:
        lines = [*lines, f"Moved from {old.id} to {new.id}"]
    if not (headline or lines):
        return ""
    first = f"{new.name}: {headline}" if headline else new.name
    return "\n  - ".join(map(for_github, [first, *lines]))


def _named(entry: Entry) -> str:
    base = f", a variant of {entry.base.name}" if entry.base else ""
    return for_github(f"{entry.name} ({entry.summary}{base})" if entry.model is not None else entry.name)


def _unread(catalog: Catalog) -> set[str]:
    """The ids of files that could not be read as entries at all."""
    paths = (path for path in catalog.files if path.lower().endswith(ENTRY_SUFFIXES))
    return {posixpath.splitext(path)[0] for path in paths if path not in catalog.by_path}


def _not_compared(old: Catalog, new: Catalog, successors: dict[Entry, Entry], revision: str) -> Iterator[str]:
    before = _unread(old) | {now.id for was, now in successors.items() if was.model is None}
    broken = _unread(new) | {entry.id for entry in new.loaded if entry.model is None}
    for entry_id in sorted(before | broken):
        when = "has errors now" if entry_id in broken else f"had errors at {revision}"
        yield for_github(f"{entry_id}, or an entry that it needs, {when}.")


def _pages(old: Catalog, new: Catalog) -> Iterator[str]:
    before = {page.path: page for page in old.pages}
    for page in new.pages:
        was = before.pop(page.path, None)
        if was is None or was.source.text != page.source.text:
            yield for_github(f"{'New' if was is None else 'Edited'}: {page.path}")
    yield from (for_github(f"Removed: {path}") for path in before)


def _vanished(old: Catalog, new: Catalog, successors: dict[Entry, Entry]) -> Iterator[str]:
    if not any(old.sources):
        return
    remaining = {new.project.url(route) for route in _routes(new)}
    if len(new.entries) < len(new.loaded) or _unread(new):
        # An entry with errors takes its family and its terms with it, but only until it is mended.
        remaining |= {new.project.url(route) for route in (*generated_routes(old), *old.family_at)}
    renamed = {route: now for was, now in successors.items() for route in (was.route, *former_routes(was))}
    for route in sorted(_routes(old)):
        if (url := old.project.url(route)) not in remaining:
            successor = renamed.get(route)
            is_mendable = successor and successor.route != route and route not in former_routes(successor)
            mend = (
                f": add `{route}` to `former_ids` in {for_github(successor.path)}"
                if successor and is_mendable
                else ""
            )
            yield f"`/{url}`{mend}"


def _routes(catalog: Catalog) -> set[str]:
    files = (path for path in catalog.files if path.lower().endswith(ENTRY_SUFFIXES + PAGE_SUFFIXES))
    former = (route for entry in catalog.loaded for route in former_routes(entry))
    own = (route_of(posixpath.splitext(path)[0]) for path in files)
    return {*own, *former, *catalog.family_at, *generated_routes(catalog)}


def _list(items: list[str]) -> str:
    lines, size = [], 0
    for count, item in enumerate(items):
        size += len(item)
        if size > MAX_SECTION_CHARACTERS:
            lines.append(f"- and {len(items) - count:,} more")
            break
        lines.append(f"- {item}")
    return "\n".join(lines)
