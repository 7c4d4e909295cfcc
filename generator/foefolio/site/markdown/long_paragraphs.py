"""Keeps a converted book that has no blank lines quick to render.

Python-Markdown reads the rest of a paragraph again for each link in it, so a very long one is given to it in
pieces. A reader sees no difference.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from markdown import util

_LONG = 10_000
_USUAL_PIECE = 500
_LONGEST_PIECE = 5_000
_AFTER_LINE_OR_SENTENCE = re.compile(r"(?<=[\n。])|(?<=[.!?] )(?! )")
_PAIRED_MARK = re.compile(r"\*+|`+|~~|\b_+|_+\b|[\[\]()]")


def split_long_paragraphs(root: Element) -> None:
    for element in list(root.iter()):
        if len(text := element.text or "") > _LONG and not isinstance(text, util.AtomicString):
            _split(element, list(_pieces(text)))


def _split(element: Element, pieces: list[str]) -> None:
    """The last piece stays outside a span, where a list of attributes is looked for."""
    spans = [Element("span") for _ in pieces[:-1]]
    for span, piece in zip(spans, pieces, strict=False):
        span.text = piece
    if spans:
        element.text, spans[-1].tail = None, pieces[-1]
        element[:0] = spans


def _pieces(text: str) -> Iterator[str]:
    """Where it can, a piece ends outside any emphasis, code or link."""
    piece, marks = "", 0
    for sentence in _AFTER_LINE_OR_SENTENCE.split(text):
        if len(piece) > (_LONGEST_PIECE if marks % 2 else _USUAL_PIECE) and sentence:
            yield piece
            piece, marks = "", 0
        piece += sentence
        marks += len(_PAIRED_MARK.findall(sentence))
    yield piece
