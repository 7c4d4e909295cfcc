"""Shortens Python's start in the browser, where it runs before nearly all imports.

It relies on private names of Python and Pyodide, but Pyodide is pinned and the browser tests start it.
Only the trimmed standard library holds this file, so rules that import more get Pyodide as it comes.
"""

import sys
import zipimport
from collections import UserString
from types import CodeType, ModuleType

compiled: dict[str, CodeType] = {}

_compile_source = vars(zipimport)["_compile_source"]


def compile_once(path: str, source: bytes) -> CodeType:
    """`zipimport` compiles each source twice: to learn its file name, and again to run it.

    engine-bytecode.js then saves the same code for return visits.
    """
    if path not in compiled:
        compiled[path] = _compile_source(path, source)
    return compiled[path]


def _leave_out(name: str, **used_at_start: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(used_at_start)


vars(zipimport)["_compile_source"] = compile_once

# The engine awaits nothing and installs nothing, and these would import half of all that Pyodide does.
_leave_out("asyncio")
_leave_out("pyodide.webloop", _initialize_event_loop=lambda: None)
# JavaScript calls `__str__` on these folders, and a plain string would reach it without that method.
_folders = {name: UserString("/lib") for name in ("SITE_PACKAGES", "DSO_DIR")}
_leave_out("pyodide._package_loader", init_loaded_packages=lambda: None, **_folders)
