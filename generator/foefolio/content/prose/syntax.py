"""The syntax of prose: Markdown without HTML, plus `((setting terms))`, `[[links]]` and `[[dice]]`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from foefolio.content.project import Project
from foefolio.content.prose import rules
from foefolio.content.prose.entry_rules import add_entry_rules
from foefolio.engine.dice import notation
from foefolio.engine.errors import DiceError
from foefolio.engine.frozen import frozen

SETTING_TERM = r"\(\((?P<term>[^()\n]{1,80})\)\)"
WIKI_LINK = r"\[\[(?!\d+\]\]\()(?P<link>[^\[\]\n]{1,300})\]\]"
"""`[[1]](#note)` is none, but a Markdown link to a footnote."""
EXTRA = f"{SETTING_TERM}|!?{WIKI_LINK}"
"""Either, or an embed."""

_EXTRAS = re.compile(EXTRA)
_MARKDOWN_SIGNS = re.compile(r"\*|_|`|\\|\n|\]\(|\[\^|\^\[|==|<[a-z]|&#?\w+;|~~")
"""Each starts with a plain character, which makes the search several times quicker."""
_MARKDOWN_START = re.compile(r"[-+>] |\d+[.)] ")
_CODE = re.compile(rules.CODE_SPAN)
# Modifiers that the engine refuses are here too, so that the author hears why.
_LOOKS_LIKE_DICE = re.compile(
    r"[-+−(\s\d*×]*d[\d%](?:[-+−()\s\d*×%dkhl<>=≤≥]|!p?|(?<=[\d!])(?:r[ro]?|c[sf]|m[ia]|e)(?=[<>=\d]))*",
    re.IGNORECASE,
)
_NAMES_A_DIE = re.compile(r"[dD][\d%]|dF|\ddf")
_WEB_LINK = re.compile(r"(?:https?://|mailto:)", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def is_external(url: str) -> bool:
    return bool(_SCHEME.match(url))


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Any other scheme, such as `javascript:`, stays text."""
        return bool(_WEB_LINK.match(url)) or not is_external(url.strip())


MARKDOWN = _Markdown("commonmark", {"html": False})
"""Reads and renders an entry's text, where an indent makes no code, and a line of `---` no heading."""
MARKDOWN.disable(["lheading", "code"])
rules.add_rules(MARKDOWN, for_pages=False)
add_entry_rules(MARKDOWN)


@frozen
class WikiLink:
    """What stands between `[[` and `]]`."""

    target: str
    label: str

    @classmethod
    def parse(cls, inside: str) -> WikiLink:
        # In a Markdown table the bar has to be escaped.
        target, _, label = inside.replace("\\|", "|").partition("|")
        return cls(target.strip(), label.strip())

    @property
    def is_dice(self) -> bool:
        if _LOOKS_LIKE_DICE.fullmatch(self.target):
            return True
        return bool(_NAMES_A_DIE.search(self.target)) and rollable(self.target)


def rollable(expression: str) -> bool:
    try:
        notation.parse(expression)
    except DiceError:
        return False
    return True


def mask_code(text: str) -> str:
    """The text with its code spans blanked, at the same length."""
    return _CODE.sub(lambda match: " " * len(match[0]), text) if "`" in text else text


def is_embed(extra: re.Match[str]) -> bool:
    return extra[0].startswith("!") and not WikiLink.parse(extra["link"]).is_dice


def exclamation(extra: re.Match[str]) -> str:
    """The `!` of `Run![[Wolves]]`, which ends a sentence."""
    follows_word = extra.string[: extra.start()][-1:].isalnum()
    return "!" if extra[0].startswith("!") and (follows_word or not is_embed(extra)) else ""


def extras_in(text: str) -> Iterator[re.Match[str]]:
    """Each `((term))` and `[[link]]` outside code."""
    if "((" in text or "[[" in text:
        yield from _EXTRAS.finditer(mask_code(text))


def expanded(text: str, project: Project) -> str:
    """Prose with each `((term))` and `[[link]]` as the words that a page shows."""

    def spell(match: re.Match[str]) -> str:
        if match["term"]:
            return project.setting_term(match["term"]) or match["term"]
        link = WikiLink.parse(match["link"])
        return exclamation(match) + (link.label or link.target)

    return _EXTRAS.sub(spell, text) if "((" in text or "[[" in text else text


def plain_text(text: str, project: Project, *, for_gm: bool = False) -> str:
    """Prose without formatting. That cannot mark a call-out as the GM's, and may be read out or posted."""
    return expanded(text if is_simple(text) else _words_in(text, for_gm), project)


def posted_text(text: str, project: Project) -> str:
    """The same as Markdown for a forum, with its paragraphs, its emphasis and its links to the web."""

    def written(runs: list[Token]) -> Iterator[str]:
        address = ""
        for run in runs:
            if run.type == "link_open":
                address = str(run.attrs["href"]).replace("(", "%28").replace(")", "%29")
                yield "[" * bool(_WEB_LINK.match(address))
            elif run.type == "link_close":
                yield f"]({address})" * bool(_WEB_LINK.match(address))
            elif run.tag in ("em", "strong"):
                yield "*" if run.tag == "em" else "**"
            else:
                yield (
                    " "
                    if "break" in run.type
                    else re.sub(r"[\\*_[\]]", r"\\\g<0>", expanded(run.content, project))
                )

    blocks = (it.children or [it] for it in rules.for_everyone(MARKDOWN.parse(text)) if it.content)
    return "\n\n".join("".join(written(runs)) for runs in blocks)


@lru_cache(maxsize=4096)
def _words_in(text: str, for_gm: bool) -> str:
    tokens = MARKDOWN.parse(text)
    blocks = (it.children or [it] for it in (tokens if for_gm else rules.for_everyone(tokens)) if it.content)
    return "\n".join("".join(" " if "break" in run.type else run.content for run in runs) for runs in blocks)


def without_wiki_links(text: str) -> str:
    """Another tool's text, whose links and embeds lead nowhere here, with only their words. Dice stay."""

    def words(match: re.Match[str]) -> str:
        link = WikiLink.parse(match["link"])
        return match[0] if link.is_dice else link.label or link.target

    return re.sub(f"!?{WIKI_LINK}", words, text)


def is_simple(text: str) -> bool:
    """Whether Markdown would leave the text as it is. Most text is so, and skips the parser."""
    return not (_MARKDOWN_SIGNS.search(text) or _MARKDOWN_START.match(text))


def addresses_in(text: str) -> Iterator[tuple[str, bool]]:
    """The address of each Markdown link and picture, and whether it is a picture's."""
    for block in MARKDOWN.parse(text) if "](" in text or "]:" in text else ():
        for token in block.children or ():
            if token.type in ("link_open", "image"):
                yield str(token.attrs.get("href", token.attrs.get("src"))), token.type == "image"
