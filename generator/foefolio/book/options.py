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
_LIBRARIES = ("typst", "lxml", "fontTools", "brotli", "pikepdf")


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
    "a5": Paper(419.528, 595.276, 46, 40, 40, 13, 9, 1),
}
_WIDEST_COLUMN = 420
_SIZE_IN_WIDE_COLUMNS = 11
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
    def sheet(self) -> Paper:
        """Its paper, with margins and type that give its columns lines of a readable length."""
        paper = PAPERS[self.paper]
        if self.columns in (None, paper.columns):
            return paper
        if self.columns == 1:
            return paper._replace(
                columns=1, side=(paper.width - _WIDEST_COLUMN) / 2, type_size=_SIZE_IN_WIDE_COLUMNS
            )
        return paper._replace(columns=2, type_size=_SIZE_IN_NARROW_COLUMNS)

    @property
    def text_width(self) -> float:
        return self.sheet.width - 2 * self.sheet.side

    @property
    def column_width(self) -> float:
        return (self.text_width + self.sheet.gutter) / self.sheet.columns - self.sheet.gutter

    @property
    def bleed_width(self) -> float:
        return BLEED_MM * POINTS_IN_A_MM * self.bleed

    def page(self) -> dict[str, object]:
        """What the templates know of the page."""
        return self.sheet._asdict() | {
            "mirror": self.mirror,
            "bleed": self.bleed_width,
            "ink_saving": self.ink_saving,
        }


def require_libraries() -> None:
    """Raises `SetupError`. The other modules of this package cannot be imported without them."""
    if not all(map(find_spec, _LIBRARIES)):
        raise SetupError('A book needs Typst. Install it with `pip install "foefolio[book]"`.')
