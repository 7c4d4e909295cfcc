"""Drops what a terminal would obey and no page can show."""

from __future__ import annotations

import re
from typing import Any

_CONTROLS = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,4}[@-~]"  # Colours and cursor moves.
    r"|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]{0,2000}(?:\x07|\x1b\\|\x9c)"  # Titles and links.
    r"|\x1b[()][0-~]|\x1b[78c]"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202d\u202e]"
)
_OTHER_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85]")


def without_controls(text: str) -> str:
    """Tabs and line breaks stay."""
    return _OTHER_BREAKS.sub("\n", _CONTROLS.sub("", text))


def data_without_controls(value: Any) -> Any:
    if isinstance(value, dict):
        return {data_without_controls(key): data_without_controls(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [data_without_controls(item) for item in value]
    return without_controls(value) if isinstance(value, str) else value
