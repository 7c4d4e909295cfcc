"""`foefolio show`."""

from __future__ import annotations

from collections.abc import Iterable

import click
from rich.text import Text

from foefolio.authoring.games import authoring_of
from foefolio.cli.output import err, out, print_problems, print_wrapped
from foefolio.cli.project import current_project, valid_entry
from foefolio.content.compiler import compile_content
from foefolio.content.linking.catalog import Catalog
from foefolio.content.outline import OutlineLine, Section
from foefolio.content.prose.syntax import plain_text
from foefolio.convert.control_characters import without_controls
from foefolio.convert.formats import outline_of


@click.command()
@click.argument("reference", metavar="ID")
def show(reference: str) -> None:
    """Print an entry's stat block, and how its numbers are derived. ID may also be its name or file."""
    catalog = compile_content(current_project())
    entry = valid_entry(catalog, reference)
    outline, workings = outline_of(entry), authoring_of(entry.system, entry.kind).workings(entry)
    moved, unmoved = (entry.variation.moves, entry.variation.unmoved) if entry.variation else ((), ())
    out.print(Text(without_controls(entry.name), "bold"))
    out.print(Text(without_controls(f"{entry.system.name} · {entry.summary}"), "dim"))
    if entry.base:
        out.print(Text(without_controls(f"A variant of {entry.base.name} ({entry.base.id})"), "dim"))
    _print([OutlineLine("", entry.data.get("description", ""), prose=True), *outline.head], catalog)
    closing = {
        "Notes": [OutlineLine("", entry.data["notes"], prose=True)] if "notes" in entry.data else [],
        "Numbers that moved": [OutlineLine("", str(move)) for move in moved],
        "Numbers in its text, which stay": [OutlineLine(e.label, e.text, prose=True) for e in unmoved],
        "Derivations": [OutlineLine("", step) for step in workings],
    }
    for section in (*outline.sections, *(Section(title, lines) for title, lines in closing.items() if lines)):
        out.print()
        out.print(Text(without_controls(section.title), "bold"))
        _print(section.lines, catalog)
    if entry.source.problems:
        err.print()
        print_problems(sorted(entry.source.problems))


def _print(lines: Iterable[OutlineLine], catalog: Catalog) -> None:
    for line in (line for line in lines if line.text):
        words = (
            plain_text(without_controls(line.text), catalog.project, for_gm=True) if line.prose else line.text
        )
        text = Text.assemble(
            (without_controls(f"{line.label}: ") if line.label else "", "cyan"), without_controls(words)
        )
        print_wrapped(text, indent=1)
