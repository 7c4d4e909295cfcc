"""Gives an entry's text, through markdown-it, what Python-Markdown's extensions give a page."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, heading, reference
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

from foefolio.content.prose import rules
from foefolio.content.prose.admonitions import as_call_outs
from foefolio.engine.text import HANGUL, UNSPACED

_TIMES = re.compile(rules.TIMES)
_STARS = re.compile(r"\*+")
_UNSPACED = re.compile(f"[{UNSPACED}{HANGUL}]")
_NOTE_STARTS = re.compile(rules.FOOTNOTE.pattern + ":")
_TAG = re.compile(r"<br ?/?>|<(?P<tag>su[bp])>(?P<words>[^<>]*)</(?P=tag)>")
_BOX = '<input type="checkbox" aria-label="Done" disabled{}>'


def _admonitions(state: StateCore) -> None:
    if "ad-" in state.src:
        state.src = "\n".join(as_call_outs(state.src.split("\n")))


def add_entry_rules(parser: MarkdownIt) -> None:
    parser.core.ruler.before("block", "admonitions", _admonitions)
    blocks = parser.block.ruler
    blocks.at("heading", _heading, {"alt": ["paragraph", "blockquote"]})
    blocks.before("paragraph", "named_address", _named_address)
    blocks.before("paragraph", "note_starts", _note_starts, {"alt": ["paragraph"]})
    for step in (_call_outs, _secret_notes, _attributes):
        parser.core.ruler.before("inline", step.__name__, step)
    parser.core.ruler.after("inline", "tasks", _tasks)
    for rule in (_times, _unspaced_emphasis, _tag, _footnote, _highlight, _inline_note):
        parser.inline.ruler.before("emphasis", rule.__name__, rule)
    parser.add_render_rule("tick_box", lambda _, tokens, at, *rest: _BOX.format(tokens[at].info))


def _heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A field of one line, such as `# of attacks: 2`, has nothing under it to head."""
    return "\n" in state.src.strip() and heading(state, start, end, silent)


def _named_address(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unless a link names it, a line such as `[Melee]: Bite` is text."""
    label, colon, _ = rules.line_at(state, start).casefold().partition("]:")
    if not colon or label[:2] == "[^":
        return False
    is_named = re.search(rf"{re.escape(label)}\](?!:)", state.src.casefold())
    return bool(is_named) and reference(state, start, end, silent)


def _note_starts(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It only ends the paragraph above, so that each footnote has one of its own."""
    return silent and bool(_NOTE_STARTS.match(rules.line_at(state, start)))


def _secret_notes(state: StateCore) -> None:
    """A footnote that only the GM's passages name is the GM's too."""
    tokens = state.tokens
    notes = [at for at, it in enumerate(tokens) if it.type == "inline" and _NOTE_STARTS.match(it.content)]
    while notes:
        public = " ".join(it.content for it in rules.for_everyone(tokens))
        labels = {at: tokens[at].content.partition(":")[0] for at in notes}
        secret = {at for at, label in labels.items() if public.count(label) == 1 < state.src.count(label)}
        for at in secret:
            tokens[at - 1].attrs["class"] = rules.FOR_GM
        notes = [at for at in notes if secret and at not in secret]


def _attributes(state: StateCore) -> None:
    """Of kramdown's attributes above or below a paragraph, only a kind of call-out means anything."""
    for opening, words in zip(state.tokens, state.tokens[1:], strict=False) if "{:" in state.src else ():
        if opening.type == "paragraph_open" and (found := rules.ATTRIBUTES.search(words.content)):
            words.content = rules.ATTRIBUTES.sub("", words.content).strip()
            if kind := rules.BOXED.search(found[0]):
                opening.attrJoin("class", kind["kind"])


def _tasks(state: StateCore) -> None:
    """The box is a token of its own, whose words are for where there is no formatting."""
    for item, words in zip(state.tokens, state.tokens[2:], strict=False):
        is_task = item.type == "list_item_open" and (task := rules.TASK.match(words.content))
        if is_task and task and words.children and words.children[0].content.startswith(task[0]):
            item.attrs["class"], is_done = "task-list-item", task["state"] in "xX"
            words.children[0].content = words.children[0].content.removeprefix(task[0])
            box = Token("tick_box", "", 0, content=rules.BOXES[is_done], info=" checked" * is_done)
            words.children.insert(0, box)


def _highlight(state: StateInline, silent: bool) -> bool:
    if found := rules.HIGHLIGHT.match(state.src, state.pos, state.posMax):
        _push_around(state, "mark", found, silent)
    return bool(found)


def _inline_note(state: StateInline, silent: bool) -> bool:
    if found := rules.INLINE_NOTE.match(state.src, state.pos, state.posMax):
        _push_around(state, "small", found, silent, "(" if state.pending[-1:] == " " else " (", ")")
    return bool(found)


def _push_around(
    state: StateInline, tag: str, found: re.Match[str], silent: bool, before: str = "", after: str = ""
) -> None:
    """The pattern's group is Markdown too."""
    if not silent:
        end = state.posMax
        state.push(f"{tag}_open", tag, 1)
        state.pending = before
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.pending, state.posMax = after, end
        state.push(f"{tag}_close", tag, -1)
    state.pos = found.end()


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
            if mark := is_paragraph and rules.CALL_OUT.match(tokens[at + 2].content):
                tokens[at + 1 : at + 4] = _titled(token, mark)


def _titled(quote: Token, mark: re.Match[str]) -> list[Token]:
    def paragraph(tag: str, words: str) -> list[Token]:
        opening, closing = (
            Token("paragraph_open", tag, 1, block=True),
            Token("paragraph_close", tag, -1, block=True),
        )
        return [opening, Token("inline", "", 0, content=words), closing]

    kind, rest = rules.classes_of(mark), mark.string[mark.end() :].strip()
    title = paragraph("summary" if mark["fold"] else "p", rules.title_of(mark))
    if mark["fold"]:
        quote.tag, quote.attrs = "details", {"class": kind, **({"open": ""} if mark["fold"] == "+" else {})}
    else:
        quote.tag, quote.attrs = "div", {"class": kind}
        title[0].attrs = {"class": "admonition-title"}
    return title + (paragraph("p", rest) if rest else [])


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
    if not (found := rules.FOOTNOTE.match(state.src, state.pos, state.posMax)):
        return False
    starts_note = not state.pos and state.src.startswith(":", found.end())
    if not silent:
        # The brackets keep it apart from a number before it, where there is no formatting.
        _push_within(state, "sup", f"[{found['label']}]")
    state.pos = found.end() + starts_note
    return True


def _push_within(state: StateInline, tag: str, words: str) -> None:
    state.push("tag_open", tag, 1)
    state.push("text", "", 0).content = words
    state.push("tag_close", tag, -1)
