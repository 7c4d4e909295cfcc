"""What Foefolio's Markdown has beyond CommonMark, as rules for markdown-it."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, heading, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

from foefolio.engine.text import HANGUL, UNSPACED

CODE_SPAN = r"(?<![`\\])(?P<ticks>`+)(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
TIMES = r"(?<=[\d%])\*(?=\d)"
"""The star of `2d6*10`, which Markdown would pair with the next one as emphasis."""
CALL_OUT = re.compile(r"\[!(?P<kind>[A-Za-z][\w-]{0,30})(?:\|[^\]\n]*)?\](?P<fold>[-+]?)(?P<title>.*)")
THE_GM = re.compile(r"(?:[gd]m|gamemaster|dungeonmaster|secret|private)s?(?:only)?")
FOR_GM = "for-gm"
"""The class of a call-out that is the GM's."""

_FENCE = re.compile(r"(?P<mark>`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))(?P<info>.*)")
_INDENTED_CALL_OUT = re.compile(r'(?P<mark>!!!|\?\?\?\+?) ?(?P<kind>[\w-]+)[\w -]*(?:"(?P<title>.*)" *)?$')
_OTHER_INDENTED = re.compile(r'===[+!]* +".*|\?\?\?\+? +".*|: +|\[\^[^\]]+\]: *')
_FOLDS = {"!!!": "", "???": "-", "???+": "+"}
_WHOLE_IN_A_CELL = re.compile(rf"{CODE_SPAN}|\[\[[^\[\]\n]{{1,300}}\]\]")
_BAR = "\ufdd0"
_TIMES = re.compile(TIMES)
_STARS = re.compile(r"\*+")
_UNSPACED = re.compile(f"[{UNSPACED}{HANGUL}]")
_FOOTNOTE = re.compile(r"\[\^(?P<label>[^\[\]\s]{1,100})\](?!\()")
_TAG = re.compile(r"<br ?/?>|<(?P<tag>su[bp])>(?P<words>[^<>]*)</(?P=tag)>")


def add_rules(parser: MarkdownIt, *, for_pages: bool) -> None:
    """Pages are rendered by Python-Markdown, so only their blocks are read here."""
    blocks, inline = parser.block.ruler, parser.inline.ruler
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
    else:
        parser.core.ruler.after("show_bars", "call_outs", _call_outs)
        blocks.at("heading", _heading, {"alt": ["paragraph", "blockquote"]})
        for rule in (_times, _unspaced_emphasis, _tag, _footnote):
            inline.before("emphasis", rule.__name__, rule)


def _line(state: StateBlock, at: int) -> str:
    return state.src[state.bMarks[at] + state.tShift[at] : state.eMarks[at]]


def _closed_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """As in MkDocs, a fence may be indented, and one that never closes is text."""
    opening, unclosed = _FENCE.match(_line(state, start)), state.env.setdefault("unclosed", set())
    if not opening or (opening["mark"], end) in unclosed:
        return False
    mark, least = opening["mark"], min(state.blkIndent, state.sCount[start])
    for at in range(start + 1, end):
        if (line := _line(state, at)) and state.sCount[at] < least:
            return False
        if line.startswith(mark) and not line.rstrip().strip(mark[0]):
            if not silent:
                token, state.line = state.push("fence", "code", 0), at + 1
                token.info, token.markup, token.map = opening["info"].strip(), mark, [start, at + 1]
                token.content = state.getLines(start + 1, at, state.sCount[start], True)
            return True
    unclosed.add((mark, end))
    return False


def _heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A field of one line, such as `# of attacks: 2`, has nothing under it to head."""
    return "\n" in state.src.strip() and heading(state, start, end, silent)


def _table_of_lines(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One token for a whole table. Three for each cell would double the time that a rulebook takes."""
    is_table = table(state, start, end, silent=True)
    if is_table and not silent:
        at, enders = start + 2, state.md.block.ruler.getRules("blockquote")
        while at < end and (line := _line(state, at)) and state.sCount[at] >= state.blkIndent:
            if line[0] != "|" and any(ends(state, at, end, True) for ends in enders):
                break
            at += 1
        token, state.line = state.push("table", "table", 0), at
        token.map = [start, at]
        token.meta["rows"] = [_cells(_line(state, row)) for row in (start, *range(start + 2, at))]
    return is_table


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    return [cell.strip().replace(_BAR, "|") for cell in cells]


def _indented_call_out(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`!!! note "Title"` is read as the quotation that opens with `[!note] Title`."""
    opening = _INDENTED_CALL_OUT.match(_line(state, start))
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
    opening = _OTHER_INDENTED.match(_line(state, start))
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


def _call_outs(state: StateCore) -> None:
    """Gives a quotation that opens with `[!note] Title` the markup that it has in a page."""
    tokens = state.tokens
    quotes: list[Token] = []
    for at, token in enumerate(tokens):
        if token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        elif token.type == "blockquote_open":
            quotes.append(token)
            is_paragraph = tokens[at + 1].type == "paragraph_open"
            if mark := is_paragraph and CALL_OUT.match(tokens[at + 2].content):
                tokens[at + 1 : at + 4] = _titled(token, mark)


def _titled(quote: Token, mark: re.Match[str]) -> list[Token]:
    def paragraph(tag: str, words: str) -> list[Token]:
        opening, closing = (
            Token("paragraph_open", tag, 1, block=True),
            Token("paragraph_close", tag, -1, block=True),
        )
        return [opening, Token("inline", "", 0, content=words), closing]

    kind, rest = classes_of(mark), mark.string[mark.end() :].strip()
    title = paragraph("summary" if mark["fold"] else "p", title_of(mark))
    if mark["fold"]:
        quote.tag, quote.attrs = "details", {"class": kind, **({"open": ""} if mark["fold"] == "+" else {})}
    else:
        quote.tag, quote.attrs = "div", {"class": f"admonition {kind}"}
        title[0].attrs = {"class": "admonition-title"}
    return title + (paragraph("p", rest) if rest else [])


def is_for_gm(kind: str) -> bool:
    return any(map(THE_GM.fullmatch, re.split(r"[ _-]", kind.lower())))


def classes_of(call_out: re.Match[str]) -> str:
    return call_out["kind"].lower() + f" {FOR_GM}" * is_for_gm(call_out["kind"])


def title_of(call_out: re.Match[str]) -> str:
    kind = call_out["kind"].replace("-", " ")
    return call_out["title"].strip() or (kind.upper() if len(kind) < 3 else kind.capitalize())


def _times(state: StateInline, silent: bool) -> bool:
    if not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _unspaced_emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space outside stars that have punctuation inside, as in `**「毒」**を`."""
    stars = None if silent else _STARS.match(state.src, state.pos, state.posMax)
    if stars is None:
        return False
    before, after = state.src[: stars.start()][-1:], state.src[stars.end() : state.posMax][:1]
    if not _UNSPACED.search(before + after):
        return False
    for star in stars[0]:
        state.push("text", "", 0).content = star
        opens, closes = bool(after.strip()), bool(before.strip())
        state.delimiters.append(Delimiter(ord(star), len(stars[0]), len(state.tokens) - 1, -1, opens, closes))
    state.pos = stars.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    """The three tags for which Markdown has no signs. Any other HTML is text."""
    if not (found := _TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent and found["tag"]:
        _push_within(state, found["tag"], found["words"])
    elif not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _footnote(state: StateInline, silent: bool) -> bool:
    """A stat block is short and may be on a card, so a note stays where it is written, behind its mark."""
    if not (found := _FOOTNOTE.match(state.src, state.pos, state.posMax)):
        return False
    starts_note = state.src[: state.pos][-1:] in ("", "\n") and state.src.startswith(":", found.end())
    if not silent:
        if starts_note and state.pos:
            state.tokens[-1].type = "hardbreak"
        # The brackets keep it apart from a number before it, where there is no formatting.
        _push_within(state, "sup", f"[{found['label']}]")
    state.pos = found.end() + starts_note
    return True


def _push_within(state: StateInline, tag: str, words: str) -> None:
    state.push("tag_open", tag, 1)
    state.push("text", "", 0).content = words
    state.push("tag_close", tag, -1)
