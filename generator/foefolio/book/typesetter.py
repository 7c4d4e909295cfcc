"""Runs Typst in a folder that holds the templates and the book's pictures, so it can read nothing else."""

from __future__ import annotations

import hashlib
import json
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import typst
from PIL import Image

from foefolio.book.options import BookOptions
from foefolio.book.site import Site
from foefolio.content.problems import SetupError, UnreadableError
from foefolio.content.reading.source import read_text
from foefolio.data import THEME
from foefolio.render.environment import BUILT_IN

FOLDER = "book"
_JPEG = b"\xff\xd8"
_DATA_FOR_AN_EMPTY_RUN = 60_000

as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class TypesettingError(SetupError):
    def __init__(self, error: typst.TypstError | RuntimeError, root: Path) -> None:
        said = str(getattr(error, "diagnostic", error)).partition("help: while")[0]
        said = re.sub(rf"─ .*{root.parent.name}.{root.name}", f"─ {FOLDER}", said)
        super().__init__(f"Typst could not set the book.\n{said.strip()}")


class Typesetter:
    def __init__(self, folder: Path, site: Site, options: BookOptions) -> None:
        self._root, fonts = folder / "root", folder / "fonts"
        for path in (THEME / FOLDER).glob("*.typ"):
            self._write(path.name, path.read_bytes())
            self._write(f"{BUILT_IN}/{path.name}", path.read_bytes())
        for override in reversed(site.overrides):
            self._copy_own(override)
        fonts.mkdir()
        for name, data in site.fonts.items():
            (fonts / name).write_bytes(data)
        paths = [fonts, *([options.fonts] if options.fonts else [])]
        self.own_fonts = sorted(typst.Fonts(False, False, paths[1:]).families())
        self._fonts = typst.Fonts(include_system_fonts=False, font_paths=paths)
        self._cores = site.cores
        self._compilers: dict[tuple[str, str], typst.Compiler] = {}

    def _copy_own(self, override: Path) -> None:
        for path in sorted((override / FOLDER).rglob("*")):
            if not path.resolve().is_relative_to(override.resolve()):
                raise SetupError(
                    f"{path} is a link that leads out of `custom_dir`. Put the file itself there."
                )
            if path.is_file():
                self._write(path.relative_to(override / FOLDER).as_posix(), _own_file(path))

    def _write(self, name: str, data: bytes) -> Path:
        (path := self._root / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def give(self, name: str, value: object) -> None:
        """For the templates to read, as `data/NAME.json`."""
        self._write(f"data/{name}.json", as_json(value).encode(errors="replace"))

    @contextmanager
    def threads(self) -> Iterator[ThreadPoolExecutor]:
        """For measuring and drawing. After a failure or Ctrl-C, nothing more is started."""
        pool = ThreadPoolExecutor(self._cores)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)

    def _compiler(self, template: str, data: bytes) -> typst.Compiler:
        """Each thread keeps its own, with its own file for `data`, so the templates are parsed once."""
        file = f"/data/{threading.get_ident()}"
        self._write(file[1:], data)
        if (template, file) not in self._compilers:
            self._compilers[template, file] = typst.Compiler(
                self._root / template, self._root, self._fonts, True, {"file": file}
            )
        return self._compilers[template, file]

    def _ask(self, template: str, data: str = "") -> Any:
        """What a template puts in its `<answer>`."""
        compiler = self._compiler(template, data.encode(errors="replace"))
        try:
            answer = compiler.query("<answer>", "value", True)
        except RuntimeError as error:
            # Only compiling says where a template is at fault.
            self._compile(compiler)
            raise TypesettingError(error, self._root) from error
        self._forget(len(data))
        return json.loads(answer)

    def _compile(self, compiler: typst.Compiler) -> bytes:
        try:
            made = compiler.compile()
        except typst.TypstError as error:
            raise TypesettingError(error, self._root) from error
        assert isinstance(made, bytes)
        return made

    def _forget(self, length: int) -> None:
        """Typst keeps its work until ten runs have not used it. So much data is followed by empty runs."""
        for _ in range(min(length // _DATA_FOR_AN_EMPTY_RUN, 10)):
            self._compiler(f"{BUILT_IN}/empty.typ", b"").compile()

    def add_picture(self, data: bytes) -> tuple[str, float] | str:
        """The picture's name for the templates, and its width over its height. Else why it cannot be set."""
        name = f"/pictures/{hashlib.sha256(data).hexdigest()[:20]}"
        self._write(name[1:], data)
        try:
            found = self._compiler("check-picture.typ", data)
            found.compile()
        except typst.TypstError as error:
            return error.message
        if data.startswith(_JPEG):
            # Typst copies a JPEG into the PDF unread, so it does not notice one that is damaged.
            try:
                Image.open(BytesIO(data)).load()
            except (OSError, Image.DecompressionBombError) as error:
                return str(error)
        return name, float(json.loads(found.query("<answer>", "value", True)))

    def missing(self, characters: Iterable[str]) -> list[str]:
        """Those that no font has."""
        return list(self._ask("check-characters.typ", as_json(sorted(characters))))

    def style(self) -> Any:
        return self._ask("check-style.typ")

    def measure(self, questions: Sequence[str]) -> list[float]:
        """Each is a width and a node, as JSON."""
        return list(self._ask("measure.typ", f"[{','.join(questions)}]"))

    def draw(self, first: int, pages: object) -> bytes:
        """A PDF of the pages from that number on."""
        data = as_json({"first": first, "pages": pages}).encode(errors="replace")
        made = self._compile(self._compiler("book.typ", data))
        self._forget(len(data))
        return made


def _own_file(path: Path) -> bytes:
    if path.suffix != ".typ":
        return path.read_bytes()
    try:
        source = read_text(path)
    except UnreadableError as error:
        raise SetupError(f"{path}: {error}") from error
    if '"@preview/' in source or '"@local/' in source:
        raise SetupError(f"{path} uses a Typst package, and a book fetches none. Copy its files beside it.")
    return source.encode()
