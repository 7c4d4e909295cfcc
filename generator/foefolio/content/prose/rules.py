"""What Foefolio's Markdown has beyond CommonMark, as rules for markdown-it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

CODE_SPAN = r"(?<![`\\])(?P<ticks>`+)(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
TIMES = r"(?<=[\d%])\*(?=\d)"
"""The star of `2d6*10`, which Markdown would pair with the next one as emphasis."""
CALL_OUT = re.compile(r"\[! ?(?P<kind>\w[\w -]{0,29})(?:\|[^\]\n]*)?\](?!\()(?P<fold>[-+]?)(?P<title>.*)")
HIGHLIGHT = re.compile(r"==(?![\s=])((?:[^=\n]|=(?!=)|\n(?!\n)){1,2000}?)(?<!\s)==")
FOOTNOTE = re.compile(r"\[\^(?P<label>[^\[\]\s]{1,100})\](?!\()")
# It may hold a link, or a `[[name]]`.
INLINE_NOTE = re.compile(
    r"(?<![\\\[])\^\[(?P<note>(?:[^\[\]\n]|\n(?![ >]*\n)|\[\[?[^\[\]\n]{0,300}\]\]?){1,2000})\](?!\()"
)
TASK = re.compile(r"\[(?P<state>[- xX/<>!?])\] +")
"""Obsidian's themes give a task more states. None of those is done."""
BOXES = ("☐ ", "☑ ")
ATTRIBUTES = re.compile(r"^ *\{:[^{}\n]*\} *$\n?", re.M)
BOXED = re.compile(
    r"\.(?P<kind>note|info|tip|new|important|highlight|warning|caution|danger)\b(?!-(?!title))"
)
"""The classes with which a Jekyll theme makes a paragraph a call-out."""
THE_GM = re.compile(r"(?:[gd]m|gamemaster|dungeonmaster|secret|private)s?(?:only)?")
FOR_GM = "for-gm"
"""The class of a call-out that is the GM's."""

_FENCE = re.compile(r"(?P<mark>`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))(?P<info>.*)")
_INDENTED_CALL_OUT = re.compile(r'(?P<mark>!!!|\?\?\?\+?) ?(?P<kind>[\w-]+)[\w -]*(?:"(?P<title>.*)" *)?$')
_OTHER_INDENTED = re.compile(r'===[+!]* +".*|\?\?\?\+? +".*|: +|\[\^[^\]]+\]: *')
_FOLDS = {"!!!": "", "???": "-", "???+": "+"}
_WHOLE_IN_A_CELL = re.compile(rf"{CODE_SPAN}|\[\[[^\[\]\n]{{1,300}}\]\]")
_BAR = "\ufdd0"


def add_rules(parser: MarkdownIt, *, for_pages: bool) -> None:
    """Pages are rendered by Python-Markdown, so only their blocks are read here."""
    blocks = parser.block.ruler
    parser.enable(["table", "strikethrough"]).disable(["fence", "reference"])
    interrupts = ["paragraph", "blockquote", "list"]
    blocks.before("table", "closed_fence", _closed_fence, {"alt": interrupts})
    blocks.after("code", "indented_call_out", _indented_call_out, {"alt": interrupts})
    parser.core.ruler.before("block", "hide_bars", _hide_bars)
    parser.core.ruler.after("block", "show_bars", _show_bars)
    if for_pages:
        blocks.after("code", "other_indented", _other_indented, {"alt": interrupts})
        blocks.at("table", _table_of_lines, {"alt": ["paragraph"]})
        parser.disable(["inline", "text_join"])


def line_at(state: StateBlock, at: int) -> str:
    return state.src[state.bMarks[at] + state.tShift[at] : state.eMarks[at]]


def _closed_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """As in MkDocs, a fence may be indented, and one that never closes is text."""
    opening, unclosed = _FENCE.match(line_at(state, start)), state.env.setdefault("unclosed", set())
    if not opening or (opening["mark"], end) in unclosed:
        return False
    mark, least = opening["mark"], min(state.blkIndent, state.sCount[start])
    for at in range(start + 1, end):
        if (line := line_at(state, at)) and state.sCount[at] < least:
            return False
        if line.startswith(mark) and not line.rstrip().strip(mark[0]):
            if not silent:
                token, state.line = state.push("fence", "code", 0), at + 1
                token.info, token.markup, token.map = opening["info"].strip(), mark, [start, at + 1]
                token.content = state.getLines(start + 1, at, state.sCount[start], True)
            return True
    unclosed.add((mark, end))
    return False


def _table_of_lines(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One token for a whole table. Three for each cell would double the time that a rulebook takes."""
    is_table = table(state, start, end, silent=True)
    if is_table and not silent:
        at, enders = start + 2, state.md.block.ruler.getRules("blockquote")
        while at < end and (line := line_at(state, at)) and state.sCount[at] >= state.blkIndent:
            if line[0] != "|" and any(ends(state, at, end, True) for ends in enders):
                break
            at += 1
        token, state.line = state.push("table", "table", 0), at
        token.map = [start, at]
        token.meta["rows"] = [_cells(line_at(state, row)) for row in (start, *range(start + 2, at))]
    return is_table


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    return [cell.strip().replace(_BAR, "|") for cell in cells]


def _indented_call_out(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`!!! note "Title"` is read as the quotation that opens with `[!note] Title`."""
    opening = _INDENTED_CALL_OUT.match(line_at(state, start))
    if opening and not silent:
        quote = state.push("blockquote_open", "blockquote", 1)
        state.push("paragraph_open", "p", 1).map = [start, start + 1]
        title = state.push("inline", "", 0)
        title.content = f"[!{opening['kind']}]{_FOLDS[opening['mark']]} {opening['title'] or ''}"
        state.push("paragraph_close", "p", -1)
        quote.map = _read_indented(state, start, end, opening.end())
        state.push("blockquote_close", "blockquote", -1)
    return bool(opening)


def _other_indented(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Python-Markdown's tabs, definitions and footnotes, whose indented lines are not code."""
    opening = _OTHER_INDENTED.match(line_at(state, start))
    if opening and not silent:
        token = state.push("indented_open", "", 1)
        token.markup, token.map = opening[0], _read_indented(state, start, end, opening.end())
        state.push("indented_close", "", -1)
    return bool(opening)


def _read_indented(state: StateBlock, start: int, end: int, mark_length: int) -> list[int]:
    """Reads what follows a mark and what is indented under it, and gives the range of those lines."""
    before = state.tShift[start], state.sCount[start], state.blkIndent
    state.tShift[start] += mark_length
    state.sCount[start] = state.blkIndent = state.sCount[start] + 4
    state.md.block.tokenize(state, start, end)
    state.tShift[start], state.sCount[start], state.blkIndent = before
    state.line = min(state.line, end)
    return [start, state.line]


def _hide_bars(state: StateCore) -> None:
    """A table would split its cell at the bar of `[[name|label]]`, or at one in code."""
    if "|" in state.src:
        state.src = _WHOLE_IN_A_CELL.sub(lambda whole: re.sub(r"(?<!\\)\|", _BAR, whole[0]), state.src)


def _show_bars(state: StateCore) -> None:
    for token in state.tokens if _BAR in state.src else ():
        token.content = token.content.replace(_BAR, "|")


def is_for_gm(kind: str) -> bool:
    return any(map(THE_GM.fullmatch, re.split(r"[ _-]", kind.lower())))


def classes_of(call_out: re.Match[str]) -> str:
    kind = "-".join(call_out["kind"].lower().split())
    return f"admonition {kind}" + f" {FOR_GM}" * is_for_gm(kind)


def title_of(call_out: re.Match[str]) -> str:
    kind = call_out["kind"].replace("-", " ").strip()
    return call_out["title"].strip() or (kind.upper() if len(kind) < 3 else kind.capitalize())


def for_everyone(tokens: list[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        if depth or FOR_GM in str(token.attrs.get("class")):
            depth += token.nesting
        else:
            yield token
