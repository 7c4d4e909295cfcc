"""A book, against its site's build and against a book a tenth of its size."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.builds import cold_build, medians, wall_ratio
from benchmarks.measure import Ratio, Usage, run_module
from benchmarks.sets import OURS, foefolio, write

SOURCES = ("steel-compendium", "cairn/monsters", "fifth-edition")


def _book(folder: Path) -> Usage:
    return run_module(folder, "foefolio", "book", "--out", "book.pdf")


def measure(work: Path, corpus: Path, small: Path, large: Path, runs: int) -> Iterator[Ratio]:
    whole = work / "whole-corpus" / "ours"
    shutil.copytree(Path(__file__).parent.parent / "content", whole / "content")
    write(whole / "mkdocs.yml", OURS)
    for source in SOURCES:
        foefolio(whole, "import", corpus / source, "--into", f"content/corpus/{source.partition('/')[0]}")
    # This fills the cache of fonts and templates.
    foefolio(whole, "book", "--out", "book.pdf", "content/rules")
    book, site = medians([[_book(whole), cold_build(whole)] for _ in range(runs)])
    yield wall_ratio("The whole corpus's book, against its site's build", book, site, 2)
    many, few = medians([[_book(large / "ours"), _book(small / "ours")] for _ in range(runs)])
    yield wall_ratio("A book of 4,000, against one of 400", many, few, 11)
