"""An import of stat blocks in text, against building them, and against a tenth of the text."""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.builds import cold_build
from benchmarks.measure import Ratio, interleaved, run_module
from benchmarks.sets import OURS, write


def measure(work: Path, corpus: Path, runs: int) -> Iterator[Ratio]:
    text = (corpus / "other-layouts/srd-5.2.md").read_text(encoding="utf-8")
    once, tenfold = work / "importing/ours", work / "importing/tenfold"
    write(once / "mkdocs.yml", OURS)
    write(once / "book.md", text)
    write(
        tenfold / "book.md", "".join(re.sub("(?m)^#{2,3} ", rf"\g<0>{each} ", text) for each in "ABCDEFGHIJ")
    )

    def imported(folder: Path) -> float:
        shutil.rmtree(folder / "content", ignore_errors=True)
        return run_module(folder, "foefolio", "import", "book.md", "--into", "content").cpu

    measures: dict[str, Callable[[], float]] = {
        "once": partial(imported, once),
        "build": lambda: cold_build(once).cpu,
        "tenfold": partial(imported, tenfold),
    }
    cpu = interleaved(runs, measures)
    yield Ratio(
        "Importing 164 monsters from Markdown, against building them", cpu["once"], cpu["build"], "s CPU", 1
    )
    yield Ratio("Importing ten times that text, against once", cpu["tenfold"], cpu["once"], "s CPU", 11)
