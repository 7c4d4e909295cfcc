"""An import from start to finish: find, read, gather, check, place, link and write."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from foefolio.content.entries.load import load_entry
from foefolio.content.problems import Position, quoted
from foefolio.content.reading.source import MAX_FILE_BYTES, Source
from foefolio.content.routes import slug
from foefolio.content.system import System
from foefolio.convert.control_characters import data_without_controls
from foefolio.convert.detecting import read_drafts
from foefolio.convert.drafts import Draft, Shelf, Shelved
from foefolio.convert.earlier_imports import beside_earlier, origin_of
from foefolio.convert.finding import Found, find_files
from foefolio.convert.formats import formats_of
from foefolio.convert.neighbours import link_neighbours
from foefolio.convert.placing import Candidate, assign_paths, without_duplicates
from foefolio.convert.report import Progress, Report, no_progress
from foefolio.convert.target import Target
from foefolio.engine import yaml_text

PASTED = "(standard input)"


def import_files(
    paths: Iterable[Path],
    into: Path,
    games: Mapping[str, System],
    *,
    pasted: str | None = None,
    force: bool = False,
    game: str | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Converts files, folders and pasted text to entries under `into`. `game` narrows the formats."""
    systems = [games[game]] if game else games.values()
    readers = [(system, reader) for system in systems for reader in formats_of(system).readers]
    files = find_files(paths, tuple(suffix for _, reader in readers for suffix in reader.suffixes), into)
    if pasted is not None:
        files.append(Found(PASTED, Path(), text=pasted))

    report = Report(into)
    drafts: dict[System, list[Shelved]] = defaultdict(list)
    for index, found in enumerate(progress(files, "Reading")):
        report.sources.append(source := Source(found.label))
        reading = read_drafts(found, source, readers, game is not None)
        system = reading.system
        report.rivals.update((system.id if system else "", rival.id) for rival in reading.rivals)
        if system:
            drafts[system] += (
                Shelved(each, _shelf_of(each, system, found), index) for each in reading.drafts
            )

    candidates = list(_convert(drafts, files, report.sources))
    protected = {candidate.found.path for candidate in candidates}
    protected |= {found.path for found, source in zip(files, report.sources, strict=True) if source.failed}
    target = Target(into, force, protected)
    placed = beside_earlier(assign_paths(without_duplicates(candidates)), target)
    report.skipped = len(candidates) - len(placed)
    origins = {path: origin_of(candidate, target) for path, candidate in placed.items()}
    linked = link_neighbours(placed, target)
    report.write_all(target, _texts(progress(list(placed), "Writing"), placed, linked), origins)
    report.refused = sum(
        each.draft.is_entry and each.draft.notes.failed for own in drafts.values() for each in own
    )
    return report


def _shelf_of(draft: Draft, system: System, found: Found) -> Shelf:
    shelf = formats_of(system).shelve(found.path, found.folders)
    if draft.group and slug(draft.group) != slug(shelf.family or ""):
        return Shelf((*shelf.folders, draft.group), draft.group)
    return shelf


def _convert(
    drafts: Mapping[System, Sequence[Shelved]], files: Sequence[Found], sources: Sequence[Source]
) -> Iterator[Candidate]:
    gathered = [(system, each) for system, own in drafts.items() for each in formats_of(system).gather(own)]
    for system, each in sorted(gathered, key=lambda pair: pair[1].file):
        draft, source = each.draft, sources[each.file]
        if draft.is_entry and (data := canonical(draft, system, each.shelf.family)):
            yield Candidate(system, data, each.shelf.folders, draft, files[each.file], source)
        else:
            draft.notes.report_to(source)


def canonical(draft: Draft, system: System, family: str | None) -> dict[str, Any] | None:
    """The draft's fields as the compiler's own loader spells them. None if its notes then hold errors."""
    if draft.notes.failed:
        return None
    given = {"system": system.id, **({"family": family} if family else {}), **draft.fields}
    source = Source("", json.dumps(data_without_controls(given), indent=0))
    entry = load_entry(source, "draft.yaml", {system.id: system})

    # Warnings are doubts about the game's numbers, which `foefolio check` raises where they can be mended.
    paths = {position: path for path, position in source.positions.items()}
    for problem in (problem for problem in source.problems if problem.severity == "error"):
        path = paths.get(Position(problem.line, problem.column), ())
        draft.notes.error(draft.fields.locate(path), problem.code, problem.cause, problem.mend)
    return entry.data if entry and not source.failed else None


def _texts(
    paths: Iterable[str], placed: Mapping[str, Candidate], linked: Mapping[str, Mapping[str, Any]]
) -> Iterator[tuple[str, str]]:
    for path in paths:
        draft = placed[path].draft
        text = yaml_text.dump(linked[path], formats_of(placed[path].system).signed)
        if len(text.encode(errors="replace")) > MAX_FILE_BYTES:
            cause = f"{quoted(linked[path]['name'])} is over an entry's limit of {MAX_FILE_BYTES / 1e6:g} MB."
            draft.notes.error(draft.fields.position, "too-large", cause, "Shorten it, or split it.")
        draft.notes.report_to(placed[path].source)
        if not draft.notes.failed:
            yield path, text
