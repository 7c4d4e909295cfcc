"""What can be chosen about a book, and the page that follows from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from foefolio.content.problems import SetupError

POINTS_IN_A_MM = 72 / 25.4
BLEED_MM = 3.175
_LIBRARIES = ("typst", "lxml", "fontTools", "brotli")


class Paper(NamedTuple):
    """In points. `side` is the mean of the two side margins."""

    width: float
    height: float
    top: float
    bottom: float
    side: float
    gutter: float
    type_size: float
    columns: int


PAPERS = {
    "letter": Paper(612, 792, 62, 56, 52, 20, 10, 2),
    "a4": Paper(595.276, 841.89, 66, 60, 48, 20, 10, 2),
    "a5": Paper(419.528, 595.276, 48, 42, 40, 13, 9.5, 1),
}
_NARROWEST_AT_FULL_SIZE = 200
_SIZE_IN_NARROW_COLUMNS = 8.25


@dataclass(frozen=True)
class BookOptions:
    paper: str = "letter"
    columns: int | None = None
    mirror: bool = False
    bleed: bool = False
    ink_saving: bool = False
    cover: Path | None = None
    title: str | None = None
    only: Sequence[str] = ()
    fonts: Path | None = None

    @property
    def column_count(self) -> int:
        return self.columns or PAPERS[self.paper].columns

    @property
    def text_width(self) -> float:
        return PAPERS[self.paper].width - 2 * PAPERS[self.paper].side

    @property
    def column_width(self) -> float:
        gutter = PAPERS[self.paper].gutter
        return (self.text_width + gutter) / self.column_count - gutter

    @property
    def type_size(self) -> float:
        is_narrow = self.column_width < _NARROWEST_AT_FULL_SIZE
        return _SIZE_IN_NARROW_COLUMNS if is_narrow else PAPERS[self.paper].type_size

    def page(self) -> dict[str, object]:
        """What the templates know of the page."""
        return PAPERS[self.paper]._asdict() | {
            "columns": self.column_count,
            "type_size": self.type_size,
            "mirror": self.mirror,
            "bleed": BLEED_MM * POINTS_IN_A_MM * self.bleed,
            "ink_saving": self.ink_saving,
        }


def require_libraries() -> None:
    """Raises `SetupError`. The other modules of this package cannot be imported without them."""
    if not all(map(find_spec, _LIBRARIES)):
        raise SetupError('A book needs Typst. Install it with `pip install "foefolio[book]"`.')
