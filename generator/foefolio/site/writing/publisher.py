"""Writes one build's generated pages and files."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping, Sequence, Set
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation

from foefolio.content import routes
from foefolio.content.linking.addresses import sections_of, workshop_route
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import Problem
from foefolio.content.prose.pages import Page
from foefolio.content.system import System
from foefolio.render.view import Renderer, View
from foefolio.site.browser.assets import gather_assets
from foefolio.site.cache import CompiledTemplates
from foefolio.site.cores import shared_out
from foefolio.site.data import indexes
from foefolio.site.settings import Options
from foefolio.site.workshop.files import PLACEHOLDER, forms_file, look_file, page_settings, workshop_files
from foefolio.site.writing import offline
from foefolio.site.writing.full_text import indexing
from foefolio.site.writing.known import Known
from foefolio.site.writing.memory import Memory
from foefolio.site.writing.navigation import Contents, rules_navigation
from foefolio.site.writing.ownership import Written, write
from foefolio.site.writing.page_order import NavItem
from foefolio.site.writing.pages import PagePlan, plan_pages
from foefolio.site.writing.pictures import picture_files
from foefolio.site.writing.reuse import Batch, Reuse

_DESCRIPTION_LENGTH = 200
_NOT_FOUND = PagePlan("404", "pages/404.html", "Page not found", indexed=False)


class Publisher:
    """Templates know this object as `site`."""

    def __init__(self, catalog: Catalog, config: MkDocsConfig, options: Options, *, preview: bool) -> None:
        self.catalog = catalog
        self.config = config
        self.preview = preview
        self.is_guest = catalog.project.host is not None
        # A host's own templates have the same names as ours.
        own = "foefolio" if self.is_guest else ""
        overrides = (Path(config.theme.custom_dir, own),) if config.theme.custom_dir else ()
        self.overrides = overrides
        self.renderer = Renderer(catalog, overrides)
        self.renderer.environment.bytecode_cache = CompiledTemplates()
        self.assets = gather_assets(catalog.systems, overrides, options, is_guest=self.is_guest)
        self.known = Known(catalog, partial(indexes.shared_sheet, self.renderer))
        self.workshop = workshop_route(catalog)
        self.sections = sections_of(catalog)
        folder = Path(config.config_file_path).parent
        self._workshop_files = workshop_files(self.renderer, folder, overrides, self.assets.whole_library)
        # Only a preview is built from content that has files which cannot be read.
        unread = (
            PagePlan(routes.route_of(name), "pages/broken.html", name, indexed=False)
            for name in catalog.unread
        )
        self.plans = {plan.route: plan for plan in unread} | plan_pages(self.renderer)
        self.moved = " ".join(
            sorted(route for route in self.plans if route and route in catalog.project.taken)
        )
        """The routes of our pages that have made way for a host's."""
        self._has_written_nav = bool(config.nav) or self.is_guest
        self.written: dict[str, Written] = {}
        """What is known of the site's files, which need not be read again."""
        self.rules: Sequence[NavItem] = ()
        self._contents = Contents(())
        self.rendered_pages: dict[str, str] = {}
        """What MkDocs made of each Markdown page, by its path."""
        self.downloads: dict[str, Callable[[], bytes]] = {}
        """What makes the book, by its file's name, if the site offers one."""
        self.problems: Sequence[Problem] = catalog.problems if preview and catalog.audience == "gm" else ()
        """They quote the files, so only the GM's edition shows them."""
        self.notices = [
            system.notice.format(name=config.site_name) for system in catalog.systems if system.notice
        ]

    def use_navigation(self, nav: Navigation) -> None:
        self.rules = rules_navigation(nav, self.catalog, is_written=self._has_written_nav)
        self._contents = Contents(self.rules)

    def chapters(self, route: str) -> Sequence[NavItem]:
        return self._contents.around(route)

    def neighbours(self, route: str) -> tuple[NavItem | None, NavItem | None]:
        """The rules pages before and after one."""
        return self._contents.neighbours(route)

    def first_rules(self, system: System) -> str | None:
        """The route where a game's rules start, or else its glossary's."""
        for item in self._contents.pages:
            page = self.catalog.by_route.get(item.route or "")
            if isinstance(page, Page) and self.catalog.system_of(page) is system:
                return page.route
        return "glossary" if self.catalog.glossary(system).terms else None

    def file_of(self, route: str) -> str:
        return self.catalog.project.file_of(route)

    def view(self, route: str) -> View:
        return View(self.renderer, "../" * self.catalog.project.url(route).count("/"), here=route)

    def context(self, plan: PagePlan, view: View | None = None) -> dict[str, Any]:
        view = view or self.view(plan.route)
        return {
            "site": self,
            "config": self.config,
            "plan": plan,
            "view": view,
            "intro": Markup(),
            **plan.context,
        }

    def render(self, plan: PagePlan, view: View | None = None) -> bytes:
        page = self.renderer.environment.get_template(plan.template).render(self.context(plan, view))
        return self.known.added_to(page).encode()

    def absolute(self, url: str) -> str | None:
        return urljoin(self.config.site_url, url) if self.config.site_url else None

    def describe(self, plan: PagePlan) -> str:
        text = (
            plan.description or self.config.site_description or f"{plan.title}, in {self.config.site_name}."
        )
        if len(text) <= _DESCRIPTION_LENGTH:
            return " ".join(text.split())
        return textwrap.shorten(text[: 2 * _DESCRIPTION_LENGTH], _DESCRIPTION_LENGTH, placeholder="…")

    def edit_url(self, plan: PagePlan) -> str | None:
        repository, template = self.config.repo_url, self.config.edit_uri_template
        if plan.source is None or not (repository or template) or self.catalog.audience == "players":
            return None
        if template:
            address = template.format(path=plan.source, path_noext=plan.source.rpartition(".")[0])
        elif self.config.edit_uri == "":
            return None
        else:
            address = (self.config.edit_uri or f"edit/main/{self.catalog.project.label}/") + quote(
                plan.source
            )
        return urljoin(f"{(repository or '').rstrip('/')}/", address)

    def workshop_settings(self) -> dict[str, Any]:
        return page_settings(self.catalog, self.edit_url(PagePlan("", "", "", source=PLACEHOLDER)))

    def write_all(self, site: Path, memory: Memory | None = None) -> None:
        """Writes all that is not a page of MkDocs's, once those are in `site`."""
        self.write_shell(site)
        written = self._write_pages(site, self._pages | self._data, memory)
        with indexing(site):
            # Pagefind needs much memory, so no helper with its own copy of the catalog runs beside it.
            for name, make in self._data.items():
                if name not in written:
                    self.written[name] = write(site, name, make())
        if not (self.preview or self.is_guest):
            lookups = [f"data/{name}.json" for name in ("glossary", "names")]
            shell = [self.file_of(""), self.file_of("offline"), *lookups]
            offline.write_service_worker(site, self.assets, shell, self.downloads, self.written)

    def supply(self, site: Path, name: str) -> None:
        """Writes the generated file that a request for `name` needs, if there is one."""
        if name.startswith("pagefind/") and not (site / "pagefind").exists():
            self._write_pages(site, self._pages)
            with indexing(site):
                pass
        for candidate in (name, f"{name}/index.html"):
            if (make := self._pages.get(candidate) or self._data.get(candidate)) and not (
                site / candidate
            ).exists():
                write(site, candidate, make())

    @cached_property
    def _pages(self) -> dict[str, Callable[[], bytes]]:
        """The generated pages, less those that MkDocs renders around an author's introduction."""
        introduced = {page.route for page in self.catalog.pages}
        introduced |= {""}.intersection(self.catalog.project.taken)
        plans = (plan for plan in self.plans.values() if plan.route not in introduced)
        return {self.file_of(plan.route): partial(self.render, plan) for plan in plans}

    @cached_property
    def _data(self) -> dict[str, Callable[[], bytes]]:
        names = () if self.is_guest else ("sitemap.xml", "manifest.webmanifest")
        listings: dict[str, Callable[[], bytes]] = {
            name: partial(self._render_listing, name) for name in names
        }
        return (
            listings | indexes.data_files(self.renderer) | self._workshop_files | picture_files(self.catalog)
        ) | self.downloads

    @property
    def data_files(self) -> Set[str]:
        return self._data.keys()

    def _render_listing(self, name: str) -> bytes:
        return self.renderer.environment.get_template(name).render(site=self, config=self.config).encode()

    def _write_pages(
        self, site: Path, makers: Mapping[str, Callable[[], bytes]], memory: Memory | None = None
    ) -> set[str]:
        """Writes the pages, and each entry's and game's data if `makers` has it. Gives those files' names.

        The pages that draw on every entry stay in one process, since they share what they work out.
        """
        catalog = self.catalog
        files = {forms_file(game): [forms_file(game)] for game in catalog.systems}
        files |= {family.route: [self.file_of(family.route)] for family in catalog.families}
        files |= {
            it.route: [
                self.file_of(it.route),
                indexes.sheet_file(it),
                indexes.first_answers_file(it),
                look_file(it),
            ]
            for it in catalog.entries
        }
        batched = {name for names in files.values() for name in names}
        reuse = Reuse(catalog, (self.assets.folder, self.rules), memory)

        def make(some: Sequence[str]) -> dict[str, bytes]:
            self.renderer.forget_entries()
            return {name: makers[name]() for route in some for name in files[route] if name in makers}

        def write_batch(some: Sequence[str]) -> Batch:
            return reuse.write(site, some[0], partial(make, some))

        with reuse, shared_out(write_batch, list(files)) as batches:
            for name in self._pages:
                if name not in batched:
                    self.written[name] = write(site, name, makers[name]())
            for some, batch in batches:
                made = reuse.made[some[0]] = batch or write_batch(some)
                self.written |= made.files
        return batched | self._pages.keys()

    def write_shell(self, site: Path) -> None:
        """Writes what every page needs. A preview leaves the rest to `supply`."""
        for name, data in self.assets.files.items():
            self.written[name] = write(site, name, data)
        if self.is_guest:
            return
        # A server gives the 404 page at any depth, so its links start from the root.
        root = View(self.renderer, urlsplit(self.config.site_url or "/").path)
        write(site, "404.html", self.render(_NOT_FOUND, root))
        if self.preview:
            offline.write_retiring_worker(site)

    def sitemap(self) -> list[str]:
        routes = {plan.route for plan in self.plans.values() if plan.indexed} | {
            page.route for page in self.catalog.pages
        }
        urls = map(self.catalog.project.url, sorted(routes))
        return [self.absolute(url) or f"/{url}" for url in urls]
