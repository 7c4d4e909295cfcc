"""Builds Pagefind's index of the finished site."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pagefind_bin import get_executable

from foefolio.content.problems import SetupError
from foefolio.site.writing.ownership import files_in
from foefolio.site.writing.word_breaks import marked, needs_marks

# In a larger site, pages share the files that excerpts come from, so saving it offline takes fewer requests.
_MAX_FRAGMENTS = 512


@contextmanager
def indexing(site: Path) -> Iterator[None]:
    """Pagefind reads the pages while the block runs, so that may write anything but a page."""
    index = site / "pagefind"
    # Most sites need no marks, so Pagefind starts at once, and starts again if this one does.
    with _started(site, index) as pagefind:
        if not any(needs_marks(page) for _, page in files_in(site, ".html")):
            yield
            _finish(pagefind, index)
            return
    shutil.rmtree(index, ignore_errors=True)
    with _marked_copy(site) as copy, _started(copy, index) as pagefind:
        yield
        _finish(pagefind, index)


@contextmanager
def _started(pages: Path, index: Path) -> Iterator[subprocess.Popen[str]]:
    options = [f"--site={pages}", f"--output-path={index}", f"--max-fragments={_MAX_FRAGMENTS}", "--silent"]
    with subprocess.Popen(
        [str(get_executable()), *options],
        cwd=pages,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pagefind:
        try:
            yield pagefind
        finally:
            pagefind.kill()


def _finish(pagefind: subprocess.Popen[str], index: Path) -> None:
    said, _ = pagefind.communicate()
    if pagefind.returncode:
        raise SetupError(f"Pagefind could not index the site: {said.strip()}")
    # The theme has its own search box.
    for pattern in ("pagefind-*ui.*", "pagefind-highlight.js"):
        for unused in index.glob(pattern):
            unused.unlink()


@contextmanager
def _marked_copy(site: Path) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        for path, page in files_in(site, ".html"):
            copy = Path(folder, path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(marked(page) if needs_marks(page) else page)
        yield Path(folder)
