"""Entries' files as their authors saved them, so that a proposed change differs only where it was edited."""

from __future__ import annotations

import base64
import codecs
import json
import re
from collections import Counter
from difflib import SequenceMatcher, unified_diff

from foefolio.content.reading.source import decode

Stored = str | dict[str, str]
"""A file in JSON: its text with its own line ends and mark if it is UTF-8, or else `{"base64": …}`.

If the edition lacks some of it, such as its comments, it is `{"part": …}`.
"""

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def store(raw: bytes, published: str) -> Stored:
    if decode(raw) != published:
        return {"part": published}
    return (
        raw.decode()
        if json.detect_encoding(raw).startswith("utf-8")
        else {"base64": base64.b64encode(raw).decode()}
    )


def restore(stored: Stored) -> bytes:
    if isinstance(stored, str):
        return stored.encode()
    return stored["part"].encode() if "part" in stored else base64.b64decode(stored["base64"])


def changed_lines(before: str, after: str) -> str:
    """Without their numbers, since the file has more lines than its published part."""
    lines = list(unified_diff(before.rstrip().split("\n"), after.rstrip().split("\n"), n=1, lineterm=""))
    return "".join("…\n" if line.startswith("@@") else f"{line}\n" for line in lines[3:])


def saved_like(text: str, original: bytes) -> bytes:
    """The text in the original's encoding. A line that stayed keeps its end, and a new one gets the usual."""
    if text == decode(original):
        return original
    encoding, mark = _exact_encoding(original)
    was = _LINE.findall(original[len(mark) :].decode(encoding))
    ends = Counter(line[len(line.rstrip("\r\n")) :] for line in was[:-1] or was)
    usual = max(ends, key=ends.__getitem__, default="") or "\n"
    lines = [line.replace("\n", usual) for line in _LINE.findall(text)]
    matcher = SequenceMatcher(None, _LINE.findall(decode(original)), _LINE.findall(text), autojunk=False)
    for old, new, size in matcher.get_matching_blocks():
        lines[new : new + size] = was[old : old + size]
    return mark + "".join(lines).encode(encoding, errors="replace")


def _exact_encoding(raw: bytes) -> tuple[str, bytes]:
    """One that names its byte order, and the mark that the file starts with."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8"):
        if raw.startswith(mark := codecs.encode("\ufeff", encoding)):
            return encoding, mark
    return json.detect_encoding(raw), b""
