"""An entry as a Markdown page that any renderer can show."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.outline import OutlineLine, Section
from foefolio.content.project import Project
from foefolio.content.prose.syntax import expanded
from foefolio.convert.formats import outline_of
from foefolio.convert.markdown_text import from_plain, from_prose


def to_markdown(entry: Entry, catalog: Catalog) -> str:
    project, blocks = catalog.project, list[str]()
    for at, section in enumerate(sections_of(entry, catalog)):
        blocks += [f"{'##' if at else '#'} {from_plain(section.title)}", *_blocks(section.lines, project)]
    if entry.system.notice:
        blocks += ["---", from_plain(entry.system.notice.format(name=project.name))]
    mark = "---\naudience: gm\n---\n" if entry.path in catalog.for_gm else ""
    return mark + "\n\n".join(blocks) + "\n"


def sections_of(entry: Entry, catalog: Catalog) -> list[Section]:
    """The whole entry. The first section has its name for a title."""
    outline, family = outline_of(entry), catalog.family_of(entry)
    opening = [
        OutlineLine("", entry.summary, listed=False),
        OutlineLine("", entry.data.get("description", ""), prose=True, listed=False),
        OutlineLine("Family", family.name if family else ""),
    ]
    closing = [
        Section(title, [OutlineLine("", entry.data[key], prose=True, listed=False)])
        for key, title in (("notes", "Notes"), ("credit", "Credit"), ("image_credit", "Picture credit"))
        if key in entry.data
    ]
    return [Section(entry.name, [*opening, *outline.head]), *outline.sections, *closing]


def _blocks(lines: Iterable[OutlineLine], project: Project) -> Iterator[str]:
    for listed, group in groupby((line for line in lines if line.text), lambda line: line.listed):
        texts = [_line(line, project) for line in group]
        if listed:
            # Python-Markdown wants four spaces before an item's further paragraphs.
            yield "\n".join(f"- {textwrap.indent(text, '    ').lstrip()}" for text in texts)
        else:
            yield from texts


def _line(line: OutlineLine, project: Project) -> str:
    text = from_prose(expanded(line.text, project)) if line.prose else from_plain(line.text)
    if not line.label:
        return text
    starts_with_list = line.prose and text.startswith(("- ", "* ", "1. "))
    return f"**{from_plain(line.label)}:**" + ("\n\n" if starts_with_list else " ") + text
