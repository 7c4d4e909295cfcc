"""Shortens Python's start in the browser, where it runs before nearly all imports.

It relies on private names of Pyodide, but Pyodide is pinned and the browser tests start it.
Only the trimmed standard library holds this file, so rules that import more get Pyodide as it comes.
"""

import sys
import zipimport
from collections import UserString
from types import CodeType, ModuleType

compiled: dict[str, CodeType] = {}
"""By path. engine-bytecode.js saves the same code for return visits."""


class Importer(zipimport.zipimporter):
    """Its base loads each module's code twice: to learn its file name, and again to run it."""

    def get_filename(self, fullname: str) -> str:
        inner = "/__init__" if self.is_package(fullname) else ""
        return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{inner}.py"

    def get_code(self, fullname: str) -> CodeType:
        compiled[self.get_filename(fullname)] = code = super().get_code(fullname)
        return code


def _leave_out(name: str, **used_at_start: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(used_at_start)


sys.path_hooks.insert(0, Importer)
sys.path_importer_cache.clear()

# The engine awaits nothing and installs nothing, and these would import half of all that Pyodide does.
_leave_out("asyncio")
_leave_out("pyodide.webloop", _initialize_event_loop=lambda: None)
# JavaScript calls `__str__` on these folders, and a plain string would reach it without that method.
_folders = {name: UserString("/lib") for name in ("SITE_PACKAGES", "DSO_DIR")}
_leave_out("pyodide._package_loader", init_loaded_packages=lambda: None, **_folders)
