"""Words for the failures of a build that are not bugs, which would otherwise be tracebacks."""

from __future__ import annotations

import traceback

from jinja2 import TemplateNotFound

from foefolio.content.problems import SetupError

_TEMPLATE_SUFFIXES = (".html", ".xml", ".webmanifest")


def explain(error: BaseException) -> str | None:
    if isinstance(error, SetupError):
        return str(error)
    # Jinja puts a template's own lines into the traceback.
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename.endswith(_TEMPLATE_SUFFIXES)
    ]
    if frames:
        place = f"{frames[-1].filename}:{frames[-1].lineno}"
        cause = f"There is no template `{error.name}`" if isinstance(error, TemplateNotFound) else error
        return f"{place} error[template] {cause}.\n  Correct the template, or remove the override."
    if isinstance(error, OSError):
        mend = "Close any program that has its files open, and check the disk and the permissions."
        return f"The site could not be written: {error}. {mend}"
    return None
