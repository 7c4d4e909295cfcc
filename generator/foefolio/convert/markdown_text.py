"""Makes users' text safe to hand to a Markdown renderer that allows HTML, or to a template engine."""

from __future__ import annotations

import re
from collections.abc import Callable

from foefolio.content.prose import rules
from foefolio.content.prose.parsed import parse, replaced
from foefolio.content.prose.rules import TIMES
from foefolio.convert.control_characters import without_controls

_WEB_LINK = re.compile(r"(?<![!\\])\[([^\[\]\\\n]{1,300})\]\(((?:https?://|mailto:)[^\s()<>{}\\]{1,2000})\)")
# Entities, not backslashes: Python-Markdown does not know `\<`, and a template engine knows no escapes.
_ACTIVE = re.compile(r"<(?=[A-Za-z/!?%])|[{\[|]|~(?=~)|`(?=``)|^ {0,3}[#=]|^ {0,3}-(?=-+$)|" + TIMES, re.M)
_GITHUB_LINK = re.compile(r"@(?=\w)|(?:#|\bGH-)(?=\d)|:(?=//)|\bwww(?=\.)", re.IGNORECASE)
_ENTITY = re.compile(r"&(?=#?\w+;)")
_HEADING = re.compile(r"^ {0,3}#{1,6} ([^\n*#]+)#*(?=\n)", re.M)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_INLINE_MARKS = re.compile(r"[\\*_`]|^>|^(?:[-+]|\d+[.)])(?= |$)")


def in_common_markdown(text: str) -> str:
    """Call-outs, highlights, tasks and notes as any renderer shows them. What is the GM's keeps its mark."""
    for pattern, respell in _EXTRAS:
        if pattern.search(text):
            found = (pattern.match(text, it.start()) for it in pattern.finditer(parse(text).masked))
            text = replaced(text, ((*it.span(), respell(it)) for it in found if it))
    return text


def _call_out_title(found: re.Match[str]) -> str:
    title = rules.title_of(found).strip("*")
    return (
        found[0]
        if rules.is_for_gm(found["kind"])
        else f"{found['margin']}**{title}**\n{found['margin'].rstrip()}"
    )


_EXTRAS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
    (re.compile(rf"^(?P<margin>[ >]*> *){rules.CALL_OUT.pattern}", re.M), _call_out_title),
    (re.compile(rf"(?<=[-*+.)] ){rules.TASK.pattern}"), lambda it: rules.BOXES[it["state"] in "xX"]),
    (rules.HIGHLIGHT, lambda it: f"**{it[1]}**"),
    (re.compile(f" ?{rules.INLINE_NOTE.pattern}"), lambda it: f" ({it['note']})"),
    (rules.ATTRIBUTES, lambda it: ""),
]


def from_prose(text: str) -> str:
    """An entry's Markdown. Emphasis, lists, entities and web links still work, and a heading is bold."""
    text = rules.FOOTNOTE.sub(r"[\g<label>]", in_common_markdown(text))
    parts = _WEB_LINK.split(_HEADING.sub(lambda it: f"\n**{it[1].strip()}**\n", without_controls(text)))
    links = (f"[{_escaped(label)}]({url})" for label, url in zip(parts[1::3], parts[2::3], strict=True))
    return "".join(_escaped(part) + next(links, "") for part in parts[::3])


def from_plain(text: str) -> str:
    """Text in which no character means anything, on one line."""
    line = _ENTITY.sub("&amp;", " ".join(without_controls(text).split()))
    return _INLINE_MARKS.sub(_entity, _ACTIVE.sub(_entity, line))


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
    return match[0][:-1] + ("&lt;" if mark == "<" else f"&#{ord(mark)};")
