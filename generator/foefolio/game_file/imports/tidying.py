"""One value from another tool, spelled as an entry would spell it."""

from __future__ import annotations

import re
from decimal import Decimal

from foefolio.content.problems import Position, quoted
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.content.schemas.shapes import fold
from foefolio.convert.drafts import Notes
from foefolio.convert.text.items import cut, part_of
from foefolio.convert.text.lines import MARKER
from foefolio.convert.text.pictures import LINK, without_pictures
from foefolio.convert.text.plain import plain
from foefolio.game_file.fields import AMOUNTS, Field
from foefolio.game_file.imports.names import names_of
from foefolio.game_file.imports.sheets import SemicolonCell

_DASHES = frozenset({"", "-", "--", "\u2013", "\u2014", "\u23e4"})
_TRUTHS = {"1": "yes", "x": "yes", "\u2713": "yes", "0": "no"}
_LINK = re.compile(LINK)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,300}\|)?([^\[\]|\n]{1,300})\]\]")
# Data has a paragraph to a line, which Markdown would run together.
_PARAGRAPH_END = re.compile(r"(?<=[.:!?)])[ \t]*\n(?=[A-Z]|\*\*)|(?<=\S)[ \t]*\n(?=\d[^\n.:]{1,30}: )")
_LIST_START = re.compile(r"^(?![-*] |\s)(.+)\n(?=[-*] )", re.MULTILINE)
# Markdown would take the star of a footnote for a bullet.
_STARRED, _FOOTNOTE = re.compile(r"^[^*\n]*\w\*(?![\w*])", re.MULTILINE), re.compile(r"\n+\* (?=.*\Z)")
_THOUSANDS_OR_DECIMAL = re.compile(r"([-+]?[1-9]\d{0,2})([.,])(\d{3})")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．＋－", "0123456789.+-")
# A full stop alone is a decimal point, unless there are several or a comma follows.
_GROUPED = re.compile(
    r"[-+]?[1-9]\d{0,2}(?!\.\d{3}$)(?P<mark>[ ,.'’])\d{3}(?:(?P=mark)\d{3})*(?:(?!(?P=mark))[.,]\d+)?"
)
_DECIMAL = re.compile(r"[-+]?[0-9]{1,18}(?:\.[0-9]{1,18}|,[0-9]{1,2})?(?:[eE][-+]?[0-9]{1,2})?")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?[-. ]{_MONTH}(?:-\d+)?|{_MONTH}[- ]\d+|\d{{4}}-\d\d-\d\d.*|\d\d?/\d\d?/\d{{4}}", re.IGNORECASE
)


def is_blank(own: Field, text: str) -> bool:
    """Whether it is what a stat block prints in place of nothing."""
    words = text.strip().lower().removesuffix(".")
    is_text = own.type in ("text", "prose", "word") and not (own.is_list or own.is_map)
    return words in _DASHES or (words in ("none", "n/a", "null", "~") and not is_text)


def paragraphs_of(whole: Scalar) -> list[Scalar]:
    """The lines of a cell, without their bullets."""
    lines = (
        line[bullet.end() :] if (bullet := MARKER.match(line)) else line for line in whole.text.split("\n")
    )
    return [part_of(whole, line.strip(), 0) for line in lines if line.strip()]


def single_value(own: Field, node: Scalar, notes: Notes) -> str | list[str]:
    text = without_local_links(node, notes)
    if own.type == "prose":
        text = _FOOTNOTE.sub(r"\n\n\\* ", text) if _STARRED.search(text) and text.count("\n* ") == 1 else text
        return _LIST_START.sub("\\1\n\n", _PARAGRAPH_END.sub("\n\n", text)).strip()
    text = " ".join(plain(text).split())
    if own.type == "words":
        return [word for part in text.split(";") for word in _words(part.strip()) if word]
    if own.type == "yes-no":
        return "yes" if fold(text) in map(fold, names_of(own)) else _TRUTHS.get(text.lower(), text)
    if own.type not in AMOUNTS:
        return text
    if _DATE.fullmatch(text):
        cause = f"`{own.name}` is {quoted(text)}, which a spreadsheet has made into a date."
        notes.error(node.position, "wrong-type", cause, "Format the column as text, and type it again.")
    if isinstance(node, SemicolonCell) and (found := _THOUSANDS_OR_DECIMAL.fullmatch(text)):
        whole, mark, rest = found.groups()
        if own.type == "fraction" or mark + rest == ".000":
            named = "comma" if mark == "," else "full stop"
            cause = f"The {named} in {quoted(text)} may mark thousands or decimals."
            small = Decimal(f"{whole}.{rest}").normalize()
            decimal = f"{small:f}0" if small.as_tuple().exponent == -3 else f"{small:f}"
            notes.error(node.position, "wrong-type", cause, f"Write `{whole}{rest}` or `{decimal}`.")
        return whole + rest
    return _plain_number(text)


def _words(text: str) -> list[str]:
    """`cold, fire, and acid` is three, but what ends in a proviso stays whole, being about them all."""
    words = [re.sub("^(?:and|or) ", "", piece.text) for piece in cut(Scalar(Position(), text))]
    has_proviso = bool(words) and len(words[-1].partition("(")[0].split()) > 3
    return [text] if has_proviso else words


def _plain_number(text: str) -> str:
    """`1234.5`, however a spreadsheet has formatted it. Other text stays as it is."""
    number = text.translate(_FULL_WIDTH)
    if found := _GROUPED.fullmatch(number):
        number = number.replace(found["mark"], "").replace(",", ".")
    if not _DECIMAL.fullmatch(number):
        return text
    return f"{Decimal(number.replace(',', '.')).normalize():{'+' if number[0] == '+' else ''}f}"


def without_local_links(node: Scalar, notes: Notes) -> str:
    """A link within the source leads nowhere in the site, so its words stay. Pictures are left out."""

    def words(link: re.Match[str]) -> str:
        return link[0] if link[2].lower().startswith(("http://", "https://", "mailto:")) else link[1]

    text = without_pictures(node.text, node.position, notes)
    return _WIKI_LINK.sub(r"\1", _LINK.sub(words, text)).strip()
