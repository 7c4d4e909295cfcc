"""Gives the book what one build knows of its site."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import tinycss2

from foefolio.book.options import BookOptions, require_libraries
from foefolio.book.site import Site
from foefolio.content.problems import SetupError, quoted
from foefolio.content.reading.source import Source
from foefolio.content.routes import slug
from foefolio.site import cores
from foefolio.site.cache import kept
from foefolio.site.settings import Options
from foefolio.site.writing.publisher import Publisher

if TYPE_CHECKING:
    from foefolio.book.making import Book

_SCOPE = re.compile(r""":root|\[data-system=["']?(?P<game>[\w-]+)["']?\]""")
_CODE = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}\b")
_PLAIN_COLOURS = {"ink": "#000", "faint": "#555", "rule": "#ccc", "accent": "#000"}


def book_options(options: Options, **given: object) -> BookOptions:
    """Those in mkdocs.yml, apart from any that are `given` and are not None."""
    chosen = {field.name: options.book[field.name] for field in fields(BookOptions)}
    chosen |= {name: value for name, value in given.items() if value is not None}
    chosen |= {name: Path(chosen[name]).absolute() for name in ("cover", "fonts") if chosen[name]}
    return BookOptions(**chosen)


def download_name(publisher: Publisher) -> str:
    """Where the site offers its book. Raises `SetupError` if it cannot."""
    require_libraries()
    name = f"{slug(publisher.config.site_name)[:60] or 'book'}.pdf"
    if name in map(str.casefold, publisher.catalog.files):
        raise SetupError(f"The book would be {quoted(name)}, which the site has too. Rename the site's own.")
    return name


def book_of(
    publisher: Publisher,
    options: Options,
    chosen: BookOptions,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Book:
    """Once MkDocs has rendered the pages. Raises `SetupError`."""
    # These need the `book` extra.
    from foefolio.book.fonts import as_true_type, is_for_the_book
    from foefolio.book.making import make_book

    config, settings = publisher.config, Path(publisher.config.config_file_path or "mkdocs.yml")
    web_fonts = {
        Path(name).stem: data for name, data in publisher.assets.files.items() if is_for_the_book(name)
    }
    site = Site(
        renderer=publisher.renderer,
        navigation=publisher.rules,
        pages=publisher.rendered_pages,
        workings=publisher.known.first_steps,
        fonts={
            f"{name}.ttf": kept(f"{name} for a book", data, partial(as_true_type, name, data))
            for name, data in web_fonts.items()
        },
        colours=_colours(publisher.assets.files[publisher.assets.url("site.css")], options),
        overrides=publisher.overrides,
        settings=Source(
            settings.name, settings.read_text("utf-8-sig", "replace") if settings.is_file() else ""
        ),
        description=config.site_description or "",
        author=config.site_author or "",
        copyright=config.copyright or "",
        language=str(config.theme.get("language") or config.theme.locale),
        url=config.site_url or "",
        shared_out=cores.shared_out,
        cores=cores.wanted(),
    )
    return make_book(site, chosen, progress)


def _colours(style_sheet: bytes, options: Options) -> dict[str, str]:
    """The light theme's, which come first in each pair. Only a colour that is given by its code is read."""
    values = {}
    for rule in tinycss2.parse_stylesheet(style_sheet.decode(errors="replace")):
        if rule.type == "qualified-rule" and (
            own := _SCOPE.fullmatch(tinycss2.serialize(rule.prelude).strip())
        ):
            for each in tinycss2.parse_blocks_contents(rule.content):
                if each.type == "declaration" and each.name.startswith("--"):
                    name = each.name[2:] + (f"-{own['game']}" if own["game"] else "")
                    values[name] = tinycss2.serialize(each.value)
    written = [*values.items(), *options.colors.light.items()]
    return _PLAIN_COLOURS | {name: code[0] for name, value in written if (code := _CODE.search(value))}
