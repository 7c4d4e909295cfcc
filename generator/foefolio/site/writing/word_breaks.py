"""Prepares a copy of a page for Pagefind, which only parts words at spaces and ASCII punctuation.

`text-search.js` takes these marks out of what it shows.
"""

from __future__ import annotations

import re
import unicodedata

# A soft hyphen shows that what follows it was added. Pagefind indexes a hyphenated word whole and in parts.
_HYPHEN, _SPACE = "\xad-", "\xad "
# Pagefind ignores an accent, so these match `oe`.
_LIGATURES = str.maketrans({"œ": "o\u0361e", "Œ": "O\u0361e"})
# An apostrophe that ends a word, as in `l’araignée`, where that of `spider’s` does not.
_ELISION = re.compile(r"(?:’|&rsquo;)(?!(?:[stdm]|re|ve|ll)\b)(?=[^\W\d])", re.IGNORECASE)
# Thai, Lao, Burmese, Khmer, Japanese and Chinese.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U0003ffff]+"
)
# Such text with the punctuation that ends it, and whether a word follows at once.
_CLAUSE = re.compile(
    rf"{_UNSPACED.pattern}[\u3001-\u303f\uff01-\uff65]*(?=(?P<word>(?:<[^<>]*>)*[A-Za-z0-9])?)"
)
_ASCII = bytes(range(128))
_POSSIBLE_ELISIONS = [
    re.compile(apostrophe + rb"(?!(?:[stdm]|re|ve|ll)\b)[A-Za-z\xc3\xc5]")
    for apostrophe in ("’".encode(), b"&rsquo;")
]


def needs_marks(page: bytes) -> bool:
    """Every build asks this of every page, so it decodes as little as it can."""
    rest = page.translate(None, _ASCII).decode(errors="ignore")
    if "œ" in rest or "Œ" in rest or _UNSPACED.search(rest):
        return True
    return any(pattern.search(page) for pattern in _POSSIBLE_ELISIONS)


def marked(page: bytes) -> bytes:
    text = page.decode(errors="replace")
    filters = _character_filters(text)
    text = _ELISION.sub(rf"\g<0>{_HYPHEN}", text).translate(_LIGATURES)
    # The spaces free any word that stands inside such text, as `HP` does in `HPが10になる`.
    text = _CLAUSE.sub(lambda clause: _SPACE + clause[0] + (_SPACE if clause["word"] else ""), text)
    return text.replace("</body>", f"{filters}</body>").encode()


def _character_filters(page: str) -> str:
    """Text without spaces is searched in the browser, which uses these to fetch only the likely pages."""
    body = page.partition("data-pagefind-body")[2] or page
    characters = set(unicodedata.normalize("NFKC", "".join(_UNSPACED.findall(body))))
    return "".join(f'<i data-pagefind-filter="character:{each}"></i>' for each in sorted(characters))
