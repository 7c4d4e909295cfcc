"""The content's files as MkDocs knows them."""

from __future__ import annotations

import os
from pathlib import Path

from mkdocs.structure.files import File, InclusionLevel

from foefolio.content.entries.load import ENTRY_SUFFIXES
from foefolio.content.prose.pages import Page
from foefolio.content.reading.files import PAGE_SUFFIXES
from foefolio.site.writing.publisher import Publisher


class _GeneratedPage(File):
    """A file that `nav` and Markdown links can name. The publisher writes it."""

    def copy_file(self, dirty: bool = False) -> None:
        pass


class _MarkdownPage(File):
    def is_documentation_page(self) -> bool:
        """MkDocs would take `.MD` for some other kind of file."""
        return True


def generated_page(name: str, route: str, publisher: Publisher) -> File:
    config = publisher.config
    place = name, config.docs_dir, config.site_dir, config.use_directory_urls
    return _GeneratedPage(*place, dest_uri=publisher.file_of(route), inclusion=InclusionLevel.NOT_IN_NAV)


def adopted(file: File, publisher: Publisher) -> File | None:
    """Gives a file of the content its clean URL, or leaves it out of the site."""
    config, catalog = publisher.config, publisher.catalog
    if file.src_dir != config.docs_dir or file.src_uri.startswith("."):
        return file
    part = catalog.by_path.get(file.src_uri)
    if part is None and file.inclusion is InclusionLevel.EXCLUDED and not file.is_documentation_page():
        # MkDocs leaves out all of `templates/`. What stays out is still there for other plugins to read.
        if file.src_uri in catalog.linked and file.src_uri in catalog.files:
            file.inclusion = InclusionLevel.INCLUDED
        return file
    if part is None:
        # The compiler has not listed what is excluded, nor a link that leaves the content folder.
        is_source = file.src_uri.lower().endswith(ENTRY_SUFFIXES + PAGE_SUFFIXES)
        # Nor has it listed a hidden file that `exclude_docs` lets in, such as `maps/.htaccess`.
        is_hidden_but_included = "/." in file.src_uri and _is_inside(file, config.docs_dir)
        return file if (file.src_uri in catalog.files or is_hidden_but_included) and not is_source else None
    if not isinstance(part, Page):
        return generated_page(file.src_uri, part.route, publisher)
    place = file.src_uri, config.docs_dir, config.site_dir, config.use_directory_urls
    page = _MarkdownPage(*place, dest_uri=publisher.file_of(part.route), inclusion=file.inclusion)
    page.content_string = part.markdown
    if part.route in publisher.plans or page.inclusion.value < InclusionLevel.NOT_IN_NAV.value:
        page.inclusion = InclusionLevel.NOT_IN_NAV
    return page


def _is_inside(file: File, folder: str) -> bool:
    return Path(os.path.realpath(str(file.abs_src_path))).is_relative_to(os.path.realpath(folder))
