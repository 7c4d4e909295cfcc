"""Takes out the comments of Obsidian, HTML, Liquid, kramdown and Markdown, before anything else is read."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from foefolio.content.problems import Position, UnreadableError, quoted
from foefolio.content.prose.admonitions import as_call_outs
from foefolio.content.prose.parsed import Span, parse
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence

# `d%%` is percentile dice.
_PERCENTS = r"%%(?:(?<!\b[dD]%%)(?<!\d[dD]%%)|(?=\w))"
_PAIRS = [
    (_PERCENTS, _PERCENTS),
    (r"<!(?:--|[–—])", r"(?:--!?|[–—])>"),
    (r"\{::comment\}", r"\{:/(?:comment)?\}"),
    (r"\{%-?\s*comment\b[^{}%]*%\}", r"\{%-?\s*endcomment\s*-?%\}"),
    (r"\{%-?\s*#", r"%\}"),
    (r"\[(?<![^\n >]\[)[^\[\]\n]{0,99}\]: *(?:<>|#) *[(\"']", r"[)\"'] *$|(?=\n *\n)|\Z"),
]
_OPENING = re.compile("|".join(f"({opening})" for opening, _ in _PAIRS))
_WITHIN = [re.compile(f"(?P<closing>{closing})|{opening}", re.M) for opening, closing in _PAIRS]
_NOTHING_ELSE = re.compile(r"[ \t]*$", re.M)
_GOES_ON = re.compile(r"\n[ \t]*[|>]")

FOR_A_PLUGIN = r"<!-- *(?:more|nav|material/\w+(?: \{.*\})?) *-->"
"""The few comments that other plugins take as instructions."""
CLOSE_IT = "Close it. To show the sign itself, put it in backticks."


@dataclass
class Uncommented:
    text: str
    cuts: list[tuple[Position, Position]] = field(default_factory=list)
    """Where the text goes on after each comment, and where that is in the original."""
    unclosed: tuple[Position, str] | None = None
    """The place and sign of a comment that never closes. All from there on is left out."""


def may_have_comments(text: str) -> bool:
    return any(sign in text for sign in ("%%", "<!", "{%", "{::", "]:")) and bool(_OPENING.search(text))


def uncommented(text: str, *, kept: str = "") -> Uncommented:
    """A comment that fits the pattern `kept` stays. An `ad-` fence is no code, and becomes a call-out."""
    rows = text.split("\n") if "ad-" in text else []
    quoted_rows = as_call_outs(rows)
    margins = {
        at: len(new) - len(old)
        for at, (old, new) in enumerate(zip(rows, quoted_rows, strict=True), 1)
        if old != new
    }
    if not (margins or may_have_comments(text)):
        return Uncommented(text)
    text = "\n".join(quoted_rows) if margins else text
    spans, unclosed = _comments_in(text)
    spans = [span for span in spans if not re.fullmatch(kept, text[slice(*span)])]
    original, pieces, done, resumes, length = parse(text), [], 0, [], 0
    spans = [_with_blanks(text, *span) for span in original.with_orphans(spans)]
    # Each line of such a call-out is further right than it was written.
    spans += ((start, start) for start, _ in map(original.span, margins, margins))
    for start, end in sorted(spans):
        pieces.append(text[done:start])
        length, done = length + len(pieces[-1]), max(done, end)
        resumes.append((length, done))
    rest = parse("".join([*pieces, text[done:]]))
    places = ((rest.position(now), *original.position(then)) for now, then in resumes)
    cuts = [(now, Position(line, column - margins.get(line, 0))) for now, line, column in places]
    return Uncommented(rest.text, cuts, unclosed and (original.position(unclosed.start()), unclosed[0]))


def _comments_in(text: str) -> tuple[list[Span], re.Match[str] | None]:
    masked, at = parse(text).masked, 0
    spans: list[Span] = []
    while opening := _OPENING.search(masked, at):
        start, at = opening.span()
        if text.endswith("\\", 0, start):
            continue
        depth = 1
        for sign in _WITHIN[(opening.lastindex or 0) - 1].finditer(text, at):
            depth += 1 if sign["closing"] is None else -1
            if not depth:
                break
        else:
            # Any `%%` before it may be the one that lacks its pair, and then the others hide the wrong parts.
            start = masked.find("%%") if opening[0] == "%%" else start
            return [*(span for span in spans if span[0] < start), (start, len(text))], opening
        at = sign.end()
        spans.append((start, at))
        if masked[at - 1] != text[at - 1]:
            # What looked like the start of code was within the comment.
            masked = masked[:at] + parse(text[at:]).masked
    return spans, None


def _with_blanks(text: str, start: int, end: int) -> Span:
    """The spaces around a comment must not become an indent or a line break, nor its line split a table."""
    before = text[text.rfind("\n", 0, start) + 1 : start]
    if rest := _NOTHING_ELSE.match(text, end):
        is_alone = not before.strip() and not re.fullmatch(r"<!-- *-->", text[start:end])
        joins = is_alone and _GOES_ON.match(text, rest.end())
        return start - len(before) + len(before.rstrip()), rest.end() + bool(joins)
    follows_space = not before or before[-1].isspace()
    while follows_space and text[end] in " \t":
        end += 1
    return start, end


def tree_uncommented(node: Node) -> Node:
    """A copy of a YAML tree, whatever its fields are for. Raises `UnreadableError`."""
    if isinstance(node, Sequence):
        return replace(node, items=list(map(tree_uncommented, node.items)))
    if isinstance(node, Mapping):
        pairs, merged = (
            [(_scalar(key), tree_uncommented(value)) for key, value in each]
            for each in (node.pairs, node.merged)
        )
        return replace(node, pairs=pairs, merged=merged)
    return _scalar(node)


def _scalar(node: Scalar) -> Scalar:
    found = uncommented(node.text)
    if found.unclosed:
        cause = f"A comment starts with {quoted(found.unclosed[1])} in this value, and never closes."
        raise UnreadableError("unreadable-mark", node.position, cause, CLOSE_IT)
    return replace(node, text=found.text.strip()) if found.cuts else node
