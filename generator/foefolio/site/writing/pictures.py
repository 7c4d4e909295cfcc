"""Makes the scaled copies of the pictures that a site shows."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from foefolio import __version__
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import SetupError
from foefolio.content.reading.pictures import WIDTHS
from foefolio.site.cache import kept

if TYPE_CHECKING:
    from PIL.Image import Image

_QUALITY = 80


def picture_files(catalog: Catalog) -> dict[str, Callable[[], bytes]]:
    """What makes each copy, by its path in the site."""
    return {
        name: partial(_copy, catalog.project.content / path, (width, picture.height_at(width)))
        for path, picture in catalog.pictures.items()
        for width, name in picture.copies(path).items()
    }


def _copy(file: Path, size: tuple[int, int]) -> bytes:
    from PIL import __version__ as pillow_version

    original = file.read_bytes()
    sources = f"{__version__} {pillow_version}".encode() + original
    try:
        return kept(f"{file.absolute()} {size}", sources, partial(_scaled, original, size))
    except OSError as error:
        raise SetupError(
            f"The picture {file} is damaged ({error}). Save it again from its source."
        ) from error


def _scaled(original: bytes, size: tuple[int, int]) -> bytes:
    """Of all that the file says about itself, only its colour profile is kept."""
    image, stream = _upright(original), io.BytesIO()
    profile = image.info.get("icc_profile")
    image.resize(size, reducing_gap=3).save(stream, "WEBP", quality=_QUALITY, icc_profile=profile)
    return stream.getvalue()


@lru_cache(maxsize=1)
def _upright(original: bytes) -> Image:
    # Most sites have no picture to scale, and need not wait for Pillow.
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore"):
        opened = Image.open(io.BytesIO(original))
        opened.draft(None, (WIDTHS[-1], WIDTHS[-1]))
        # As in a browser, a turn that only XMP asks for is not made.
        image = ImageOps.exif_transpose(opened) if "exif" in opened.info else opened
    if image.mode not in ("RGB", "RGBA", "P"):
        # A profile for inks or for greys does not describe the copy.
        image.info.pop("icc_profile", None)
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
