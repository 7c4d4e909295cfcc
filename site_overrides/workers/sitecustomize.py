"""Runs in the browser as Python starts, before nearly all of its imports.

`zipimport` compiles each source twice: to learn its file name, and again to run it. Keeping the first result
shortens a first start by about a quarter, and engine-bytecode.js then saves the same code for return visits.
The function is private, but Pyodide is pinned and the browser tests start it.
"""

import zipimport
from types import CodeType

compiled: dict[str, CodeType] = {}

_compile_source = vars(zipimport)["_compile_source"]


def compile_once(path: str, source: bytes) -> CodeType:
    if path not in compiled:
        compiled[path] = _compile_source(path, source)
    return compiled[path]


vars(zipimport)["_compile_source"] = compile_once
