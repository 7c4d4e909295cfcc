"""The theme's web fonts, as files that Typst can read."""

from __future__ import annotations

from io import BytesIO
from unicodedata import combining

from fontTools.ttLib import TTFont

_FAMILIES = {"alegreya": "Alegreya", "source-sans-3": "Source Sans 3", "signs": "Signs"}
_NAME_RECORDS = (1, 2, 4, 6, 16, 17)


def is_for_the_book(path: str) -> bool:
    return path.endswith(".woff2") and path.rpartition("/")[2].startswith(tuple(_FAMILIES))


def as_true_type(name: str, woff2: bytes) -> bytes:
    """Typst takes one file for each family and style, so a file of further letters is a family of its own."""
    family = next(family for start, family in _FAMILIES.items() if name.startswith(start))
    family += " Accents" * ("-ext-" in name)
    font = TTFont(BytesIO(woff2), recalcTimestamp=False)
    font.flavor = None
    if "-ext-" not in name:
        # Else ź would be put together from this font's z, and every z would be copied from the PDF as ź.
        for table in font["cmap"].tables:
            table.cmap = {code: glyph for code, glyph in table.cmap.items() if not combining(chr(code))}
    weight = {600: "Semibold", 700: "Bold"}.get(font["OS/2"].usWeightClass, "Regular")
    style = "Italic" if "italic" in name else weight
    names = family, style, f"{family} {style}", f"{family.replace(' ', '')}-{style}", family, style
    for record, value in zip(_NAME_RECORDS, names, strict=True):
        font["name"].removeNames(record)
        font["name"].setName(value, record, 3, 1, 0x409)
    font.save(converted := BytesIO())
    return converted.getvalue()
