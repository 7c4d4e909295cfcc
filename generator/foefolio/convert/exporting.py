"""The exports that write a file for each entry."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from foefolio.content.catalog import Catalog
from foefolio.content.entry import Entry
from foefolio.content.registry import installed_systems
from foefolio.convert.formats import formats_of
from foefolio.convert.markdown_export import to_markdown
from foefolio.convert.report import Progress, Report, no_progress
from foefolio.convert.target import Target

MARKDOWN = "markdown"


def folder_formats() -> list[str]:
    games = (name for system in installed_systems().values() for name in formats_of(system).writers)
    return list(dict.fromkeys([MARKDOWN, *games]))


def export_files(
    catalog: Catalog, name: str, folder: Path, *, force: bool = False, progress: Progress = no_progress
) -> Report:
    """Writes each entry that the format has a place for, under its id."""
    report = Report(folder)

    def files() -> Iterator[tuple[str, str]]:
        for entry in progress(catalog.entries, "Writing"):
            if file := _file(entry, catalog, name):
                yield file
            else:
                report.skipped += 1

    report.write_all(Target(folder, force, content_files(catalog)), files())
    return report


def content_files(catalog: Catalog) -> set[Path]:
    return {Path(os.path.realpath(catalog.project.content / path)) for path in catalog.files}


def _file(entry: Entry, catalog: Catalog, name: str) -> tuple[str, str] | None:
    if name == MARKDOWN:
        return f"{entry.id}.md", to_markdown(entry, catalog)
    writer, family = formats_of(entry.system).writers.get(name), catalog.family_of(entry)
    text = writer.write(entry, family.name if family else None) if writer else None
    return (entry.id + writer.suffix, text) if writer and text else None
