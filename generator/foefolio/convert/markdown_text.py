"""Makes users' text safe to hand to a Markdown renderer that allows HTML, or to a template engine."""

from __future__ import annotations

import re

from foefolio.content.prose.rules import TIMES
from foefolio.convert.control_characters import without_controls

_WEB_LINK = re.compile(r"(?<![!\\])\[([^\[\]\\\n]{1,300})\]\(((?:https?://|mailto:)[^\s()<>{}\\]{1,2000})\)")
# Entities, not backslashes: Python-Markdown does not know `\<`, and a template engine knows no escapes.
_ACTIVE = re.compile(
    r"<(?=[A-Za-z/!?%])|&(?=#?\w+;)|[{\[|]|~(?=~)|`(?=``)|^ {0,3}[#=]|^ {0,3}-(?=-+$)|" + TIMES, re.M
)
_GITHUB_LINK = re.compile(r"@(?=\w)|(?:#|\bGH-)(?=\d)|:(?=//)|\bwww(?=\.)", re.IGNORECASE)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_INLINE_MARKS = re.compile(r"[\\*_`]|^>|^(?:[-+]|\d+[.)])(?= |$)")


def from_prose(text: str) -> str:
    """An entry's Markdown. Emphasis, lists and web links still work, and all else is text."""
    parts = _WEB_LINK.split(without_controls(text))
    links = (f"[{_escaped(label)}]({url})" for label, url in zip(parts[1::3], parts[2::3], strict=True))
    return "".join(_escaped(part) + next(links, "") for part in parts[::3])


def from_plain(text: str) -> str:
    """Text in which no character means anything, on one line."""
    return _INLINE_MARKS.sub(_entity, _ACTIVE.sub(_entity, " ".join(without_controls(text).split())))


def for_github(text: str) -> str:
    """Plain text that mentions nobody and links to nothing.

    GitHub looks for both after it has undone escapes and entities, so only a zero-width space stops it.
    """
    return from_plain(_GITHUB_LINK.sub("\\g<0>\u200b", without_controls(text))).replace("\u200b", "&#8203;")


def _escaped(text: str) -> str:
    # What its author escaped is set aside first, so that the backslash cannot end up before an entity.
    parts = _ESCAPED.split(text)
    return "".join(
        f"&#{ord(part)};" if index % 2 else _ACTIVE.sub(_entity, part) for index, part in enumerate(parts)
    )


def _entity(match: re.Match[str]) -> str:
    mark = match[0][-1]
    return match[0][:-1] + {"<": "&lt;", "&": "&amp;"}.get(mark, f"&#{ord(mark)};")
