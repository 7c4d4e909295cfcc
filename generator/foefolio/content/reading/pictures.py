"""A picture's size, and the widths of the copies that a page shows in its place."""

from __future__ import annotations

import warnings
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from foefolio.content.problems import Position, UnreadableError
from foefolio.engine.frozen import frozen

COPIES = "data/pictures"
WIDTHS = (320, 640, 1200, 2000)
MAX_PIXELS = 120_000_000
_TALLEST_COPY = 16_000
"""WebP can hold little more."""
_LIGHT_BYTES = 40_000
_TURNED_ON_ITS_SIDE = (5, 6, 7, 8)


@frozen
class Picture:
    width: int
    """As it is seen, after any turn that the camera asks for. It is 0 for a drawing that states no size."""
    height: int
    is_scaled: bool = False

    def copies(self, path: str) -> dict[int, str]:
        """The place in the site of each copy, by its width. Only the widest has no number in its name."""
        if not self.is_scaled:
            return {}
        widest = min(self.width, WIDTHS[-1], max(1, _TALLEST_COPY * self.width // self.height))
        narrower = {width: f"{COPIES}/{path}.{width}.webp" for width in WIDTHS if width < widest}
        return narrower | {widest: f"{COPIES}/{path}.webp"}

    def height_at(self, width: int) -> int:
        return max(1, round(self.height * width / self.width))


def measure(file: Path) -> Picture:
    """Raises `UnreadableError`."""
    try:
        status = file.stat()
        return _measure(file, status.st_size, status.st_mtime_ns)
    except (OSError, SyntaxError, ValueError, LookupError) as error:
        cause = "it is damaged, or is not the kind of file that its name says"
        raise _unreadable(
            getattr(error, "strerror", "") or cause, "Save it again from its source."
        ) from error


@lru_cache(maxsize=4096)
def _measure(file: Path, size: int, changed: int) -> Picture:
    """With its size and time, so that a preview reads a file again only when it has changed."""
    if file.suffix.lower() == ".svg":
        drawing = ElementTree.parse(file).getroot()
        sides = [drawing.get(side, "").removesuffix("px") for side in ("width", "height")]
        return Picture(int(sides[0]), int(sides[1])) if all(map(str.isdecimal, sides)) else Picture(0, 0)
    # The workshop runs the compiler without Pillow.
    from PIL import ExifTags, Image

    too_large = _unreadable(f"it passes the limit of {MAX_PIXELS:,} pixels", "Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
            width, height = image.size
            if width * height > MAX_PIXELS:
                raise too_large
            if "exif" in image.info and image.getexif().get(ExifTags.Base.Orientation) in _TURNED_ON_ITS_SIDE:
                width, height = height, width
            # A phone's photograph may have a second frame, which is no animation.
            is_photograph = image.format in ("JPEG", "MPO")
            moves = getattr(image, "is_animated", False) and not is_photograph
            # Either finds a file that was cut short, in a fraction of the time that decoding it takes.
            if is_photograph:
                image.draft(None, (1, 1))
                image.load()
            else:
                image.verify()
    except Image.DecompressionBombError as error:
        raise too_large from error
    return Picture(width, height, not moves and (size > _LIGHT_BYTES or width > WIDTHS[-1]))


def _unreadable(cause: str, mend: str) -> UnreadableError:
    return UnreadableError("unreadable-picture", Position(), cause, mend)
