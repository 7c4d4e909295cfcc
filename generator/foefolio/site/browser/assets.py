"""The site's scripts, styles, fonts and engine.

They are published in a folder named for their contents, so a page can only ever load the ones that it was
built with, whatever a browser has cached.
"""

from __future__ import annotations

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from foefolio.content.system import System
from foefolio.data import THEME
from foefolio.site.browser import vendor
from foefolio.site.browser.accents import accent_rules
from foefolio.site.browser.engine_bundle import engine_files, zipped
from foefolio.site.browser.guest_styles import scoped
from foefolio.site.browser.standard_library import library_for
from foefolio.site.settings import Options

# Later sheets may overrule earlier ones. Any others follow by name, and then each game's.
_FIRST_SHEETS = ("css/fonts.css", "css/tokens.css", "css/base.css")
_LIBRARY = "python_stdlib.zip"
_LOCK = "pyodide-lock.json"
_COMMENT = re.compile(rb"^[ \t]*/\*(?:[^*]|\*(?!/))*\*/[ \t]*\n|/\*\* @type \{[^\n*]*\} \*/ ?", re.MULTILINE)
_SPACING = re.compile(rb"^[ \t]+|(?<=[{;},])\n\s*| (?=\{\n)|;\n\s*(?=\})", re.MULTILINE)
_PROPERTY = re.compile(rb"^( +[a-z][a-z-]*:) ", re.MULTILINE)
_IMPORT = re.compile(rb'^import (?:[^";]+ from )?"(\.[^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Assets:
    folder: str
    runtime_folder: str
    files: Mapping[str, bytes]
    """Every file, by its path from the site's root."""
    preloaded: Sequence[str]
    """The modules that `main.js` needs. A page names them, so that they all load at once."""
    whole_library: bytes
    """Python's standard library as Pyodide has it, which only the workshop needs."""

    def url(self, name: str) -> str:
        return f"{self.folder}/{name}"

    def needed_by(self, script: str) -> list[str]:
        """A module and those that it imports, less the ones that every page has."""
        own = {name.removeprefix(f"{self.folder}/"): data for name, data in self.files.items()}
        return [name for name in (script, *_imported_by(script, own)) if name not in self.preloaded]


def gather_assets(
    systems: Sequence[System], overrides: Sequence[Path], options: Options, *, is_guest: bool = False
) -> Assets:
    named = options.runtime_dir or os.environ.get("FOEFOLIO_RUNTIME_DIR")
    packages = vendor.obtain_all(Path(named) if named else None)
    pyodide, runtime = packages["pyodide"]
    runtime_folder = f"assets/pyodide-{pyodide.version}"

    files = _theme_files(systems, overrides)
    files["site.css"] = accent_rules(systems).encode() + _style_sheet(files) + _palette(options).encode()
    reset = files.pop("css/pages/guest.css")
    if is_guest:
        files["guest.css"] = reset + scoped(files["site.css"].decode()).encode()
    else:
        del files["js/guest.js"]
    for package, contents in packages.values():
        if package is not pyodide:
            files |= {
                f"vendor/{package.published_name(path)}": data
                for path, data in contents.items()
                if path != "LICENSE"
            }
    files["licences.txt"] = vendor.notices(packages).encode()
    files |= _engine(systems, runtime, runtime_folder)

    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    folder = f"assets/{digest.hexdigest()[:10]}"
    published = {f"{folder}/{name}": data for name, data in files.items()}
    return Assets(
        folder,
        runtime_folder,
        published
        | {
            # A module must be served as JavaScript, and many hosts have no type for `.mjs`.
            f"{runtime_folder}/{name.replace('.mjs', '.js')}": data
            for name, data in runtime.items()
            if name not in (_LIBRARY, _LOCK)
        },
        _imported_by("js/main.js", files),
        runtime[_LIBRARY],
    )


def _imported_by(script: str, files: Mapping[str, bytes]) -> list[str]:
    found = [script]
    for name in found:
        for path in _IMPORT.findall(files[name]):
            module = posixpath.normpath(posixpath.join(posixpath.dirname(name), path.decode()))
            if module in files and module not in found:
                found.append(module)
    return found[1:]


def _engine(systems: Sequence[System], runtime: Mapping[str, bytes], runtime_folder: str) -> dict[str, bytes]:
    """What engine-loader.js reads, apart from Pyodide itself."""
    rules = [system.rules for system in systems if system.rules]
    declared = {system.id: system.declared for system in systems if system.declared}
    sources = engine_files(rules)
    archives = {"engine.zip": zipped(sources), _LIBRARY: library_for(sources, runtime[_LIBRARY])}
    settings = {
        "runtime": f"../../{runtime_folder}/",
        "wasmBytes": len(runtime["pyodide.asm.wasm"]),
        "lock": {"info": json.loads(runtime[_LOCK])["info"], "packages": {}},
        "digests": {name: hashlib.sha256(data).hexdigest() for name, data in archives.items()},
        "compile": archives[_LIBRARY] is not runtime[_LIBRARY],
        "rules": rules,
        "declared": json.dumps(declared, separators=(",", ":")),
    }
    return archives | {"engine.json": json.dumps(settings).encode()}


def _theme_files(systems: Sequence[System], overrides: Sequence[Path]) -> dict[str, bytes]:
    files = {name: data for name, data in _under(THEME / "assets") if not name.startswith("systems/")}
    for system in systems:
        if system.assets:
            files |= {f"systems/{system.id}/{name}": data for name, data in _under(system.assets)}
    for folder in reversed(overrides):
        files |= _under(folder / "assets")
    return {
        name: _COMMENT.sub(b"", data) if name.endswith((".js", ".css")) else data
        for name, data in files.items()
    }


def _under(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not path.name.startswith(".") and not path.name.endswith(".d.ts"):
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def _style_sheet(files: dict[str, bytes]) -> bytes:
    """Takes the sheets that every page needs out of `files`, and joins them. One in `pages/` stays apart."""
    shared = [name for name in files if name.endswith(".css") and "pages" not in name.split("/")]
    names = dict.fromkeys(
        [*_FIRST_SHEETS, *sorted(shared, key=lambda name: (not name.startswith("css/"), name))]
    )
    return _SPACING.sub(b"", _PROPERTY.sub(rb"\1", b"".join(files.pop(name) for name in names)))


def _palette(options: Options) -> str:
    light, dark = (
        "".join(f"--{name}:{value};" for name, value in each.items())
        for each in (options.colors.light, options.colors.dark)
    )
    rules = [
        (light, '@media not (prefers-color-scheme:dark){{:root:not([data-theme="dark"]){{{}}}}}'),
        (light, ':root[data-theme="light"],:where(#_cards .face){{{}}}'),
        (light, "@media print{{:root:is(*,[data-theme]){{{}}}}}"),
        (dark, '@media screen and (prefers-color-scheme:dark){{:root:not([data-theme="light"]){{{}}}}}'),
        (dark, '@media screen{{:root[data-theme="dark"]{{{}}}}}'),
    ]
    return "".join(rule.format(values) + "\n" for values, rule in rules if values)
