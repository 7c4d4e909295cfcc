"""Exports a site's entries, as one text or as a file for each."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from foefolio.content.entries.entry import Entry
from foefolio.content.file_names import portable_path
from foefolio.content.linking.catalog import Catalog
from foefolio.content.system import System
from foefolio.convert.control_characters import data_without_controls, without_controls
from foefolio.convert.csv_export import to_csv
from foefolio.convert.formats import LinkedWriter, formats_of
from foefolio.convert.markdown_export import to_markdown
from foefolio.convert.report import Progress, Report, no_progress
from foefolio.convert.surroundings import Surroundings
from foefolio.convert.target import Target

MARKDOWN = "markdown"
SINGLE_FILE_FORMATS = ("json", "csv")


def exported_text(catalog: Catalog, name: str) -> str:
    """All entries, in one of the formats that take a single file."""
    if name == "csv":
        return to_csv(catalog)
    return json.dumps(data_without_controls(catalog.compiled()), ensure_ascii=False, indent=2) + "\n"


def folder_formats(games: Iterable[System]) -> list[str]:
    own = (name for system in games for name in formats_of(system).writers)
    return list(dict.fromkeys([MARKDOWN, *own]))


def export_files(
    catalog: Catalog, name: str, folder: Path, *, force: bool = False, progress: Progress = no_progress
) -> Report:
    """Writes each entry that the format has a place for, under its id."""
    report, target = Report(folder), Target(folder, force, content_files(catalog))

    def files() -> Iterator[tuple[str, str]]:
        for entry in progress(catalog.entries, "Writing"):
            if file := exported_file(entry, catalog, name):
                path, text = file
                # An earlier export may have used a name that Windows does not allow.
                yield path if target.has_written(path) else portable_path(path), text
            else:
                report.skipped += 1

    report.write_all(target, files())
    return report


def content_files(catalog: Catalog) -> set[Path]:
    return {Path(os.path.realpath(catalog.project.content / path)) for path in catalog.files}


def exported_file(entry: Entry, catalog: Catalog, name: str) -> tuple[str, str] | None:
    """Its path and text in the format of that name, if the format has a place for it."""
    if name == MARKDOWN:
        return f"{entry.id}.md", to_markdown(entry, catalog)
    if entry.is_table:
        return None
    writer, family = formats_of(entry.system).writers.get(name), catalog.family_of(entry)
    family_name = family.name if family else None
    if isinstance(writer, LinkedWriter):
        text = writer.write(entry, Surroundings(family_name, catalog)) if entry.kind in writer.kinds else None
    else:
        text = writer.write(entry, family_name) if writer else None
    return (entry.id + writer.suffix, without_controls(text)) if writer and text else None
