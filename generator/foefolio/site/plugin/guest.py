"""What the plugin does in a site with a theme of its own: it adds, and leaves the site's pages to MkDocs."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Set
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Link, Section

from foefolio.content.linking.addresses import generated_routes
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import SetupError, quoted
from foefolio.content.prose.pages import Page
from foefolio.content.reading.files import MAX_PAGE_BYTES
from foefolio.content.reading.source import read_text
from foefolio.render.view import WRAPPER
from foefolio.site.plugin.content_files import generated_page
from foefolio.site.writing.ownership import write
from foefolio.site.writing.publisher import Publisher


def add_assets(config: MkDocsConfig, publisher: Publisher) -> None:
    """To every page, since a theme that swaps pages in place runs only the first one's scripts."""
    settings = {"guest": "", "workshop": publisher.workshop, "moved": publisher.moved}
    settings |= {} if config.use_directory_urls else {"flatUrls": ""}
    config.extra_css = [*config.extra_css, publisher.assets.url("guest.css")]
    config.extra_javascript = [
        *config.extra_javascript,
        f"{publisher.assets.url('js/guest.js')}?{urlencode(settings)}",
    ]


def files_with_ours(files: Files, left_out: Set[str], publisher: Publisher, copies: Path) -> Iterator[File]:
    """The site's files, with each generated page as one that `nav` and links can name.

    A page that has secrets is read from a copy without them, since other plugins open its file themselves.
    """
    catalog, config = publisher.catalog, publisher.config
    if clashes := sorted(publisher.data_files & {file.dest_uri for file in files}):
        raise SetupError(
            f"Foefolio writes {quoted(clashes[0])}, which the site has too. Rename the site's own."
        )
    for file in files:
        is_content = file.src_dir == config.docs_dir
        part = catalog.by_path.get(file.src_uri) if is_content else None
        if part and not isinstance(part, Page):
            yield generated_page(file.src_uri, part.route, publisher)
        elif not (is_content and file.src_uri in left_out):
            if isinstance(part, Page) and read_text(str(file.abs_src_path), MAX_PAGE_BYTES) != part.text:
                write(copies, part.path, part.text.encode())
                file.abs_src_path = str(copies / part.path)
            yield file
    for route in sorted({*generated_routes(catalog), *catalog.family_at} - {"", *files.src_uris}):
        yield generated_page(route, route, publisher)


def without_dead_items(items: list[Any], left_out: Set[str]) -> list[Any]:
    """A plugin that makes the navigation from files of its own keeps a missing page's title, as a link."""
    kept = []
    for item in items:
        if isinstance(item, Section):
            item.children = without_dead_items(item.children, left_out)
        end = f"/{posixpath.normpath(item.url).lstrip('./')}" if isinstance(item, Link) else None
        if item.children != [] and not (end and any(f"/{path}".endswith(end) for path in left_out)):
            kept.append(item)
    return kept


def follow_moved_pages(files: Files, publisher: Publisher) -> None:
    """Another plugin, such as a blog, may have given a page another address."""
    for page in publisher.catalog.pages:
        if file := files.get_file_from_path(page.path):
            page.host_url = file.url.removeprefix("./")


def with_notices(content: str, page: Page | None, catalog: Catalog) -> str:
    """Another theme has no place for the licence notices of the games that a page names or shows."""
    own = catalog.system_named_by(page) if page else None
    shown = (game for game in catalog.systems if game is own or f'data-system="{game.id}"' in content)
    notices = (game.notice.format(name=catalog.project.name) for game in shown if game.notice)
    return content + "".join(f"\n<p><small>{escape(notice)}</small></p>" for notice in notices)


def with_known(output: str, content: str, publisher: Publisher) -> str:
    """It goes in the content, which is all that a theme may swap in, once search has read that."""
    before, wrapper, after = output.rpartition(f"{WRAPPER}>")
    return before + wrapper + publisher.known.template_for(content) + after if wrapper else output
