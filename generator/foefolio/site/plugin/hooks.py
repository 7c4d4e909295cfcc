"""The MkDocs plugin. It uses public hooks only, in the order that they appear here."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal

import jinja2
from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler
from mkdocs.utils.templates import TemplateContext

from foefolio.content.compiler import Memo, compile_content
from foefolio.content.editions.edition import Edition, edition_of
from foefolio.content.problems import Problem, SetupError, has_errors, quoted, summed_up, tally
from foefolio.content.project import Project
from foefolio.content.prose import pages
from foefolio.game_file.registry import OWN_GAMES, Games
from foefolio.render.view import WRAPPER
from foefolio.site.markdown import extension as markdown
from foefolio.site.plugin import guest
from foefolio.site.plugin.content_files import adopted
from foefolio.site.plugin.faults import explain
from foefolio.site.plugin.named_files import missing_from_site, named_files
from foefolio.site.plugin.parallel_loading import compile_on_all_cores
from foefolio.site.settings import (
    Options,
    adopt_defaults,
    has_own_theme,
    project_of,
    root_of,
    source_files,
    source_folders,
    texts_that_name_files,
)
from foefolio.site.writing.book import book_of, book_options, download_name
from foefolio.site.writing.memory import Memory, memory_for
from foefolio.site.writing.navigation import without_pages
from foefolio.site.writing.pages import PagePlan
from foefolio.site.writing.publisher import Publisher
from foefolio.site.writing.staging import Staging

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from foefolio.site.plugin.preview import Preview

log = logging.getLogger("mkdocs.plugins.foefolio")


def log_problems(problems: list[Problem]) -> None:
    for problem in summed_up(problems):
        log.log(logging.ERROR if problem.severity == "error" else logging.WARNING, "%s", problem)


class FoefolioPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self.report: Callable[[list[Problem]], None] = log_problems
        self.on_demand = False
        """Whether a server will ask for generated files, so that a build need not write them."""
        self.temporary = False
        """Whether the site will be thrown away, so that no build can reuse it."""
        self.publisher: Publisher
        self._published: Publisher
        self._writing = threading.Lock()
        self._preview = self._is_guest = False
        self._left_out: frozenset[str] = frozenset()
        self._memo: Memo = {}
        self._memory: Memory | None = None
        self._contents: dict[str, str] = {}
        self._staging: Staging | None = None
        self._copies: TemporaryDirectory[str] | None = None
        self._server: Preview | None = None
        self._first_failure: list[str] = []
        self._config: MkDocsConfig
        self._site_dir = ""
        self._markdown = markdown.FoefolioMarkdown()
        self._warnings = CountHandler(level=logging.WARNING)

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._preview = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        self._is_guest = has_own_theme(config)
        self._markdown.allow_html = self.config.allow_html
        wanted = [self._markdown] if self._is_guest else [*markdown.EXTENSIONS, self._markdown]
        extensions: list[Any] = config.markdown_extensions
        extensions += [name for name in wanted if name not in extensions]
        if not self._is_guest:
            adopt_defaults(config)
            config.mdx_configs["toc"] = config.mdx_configs.get("toc", {}) | markdown.TOC
            for name, settings in markdown.SETTINGS.items():
                config.mdx_configs[name] = settings | config.mdx_configs.get(name, {})

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._site_dir, self._config = config.site_dir, config
        served = self._preview or self.on_demand
        self._staging = Staging(Path(config.site_dir), source_folders(config), temporary=served)
        # Content is read under the lock, so the build that finishes last has the latest.
        self._staging.lock()
        self._memory = None if served or self.temporary else memory_for(config)
        project = self._project(config)
        catalog = (
            compile_content(project, memo=self._memo)
            if self._preview
            else compile_on_all_cores(project, self._memory)
        )
        audience = self.config.audience or ("gm" if self._preview else None)
        edition = edition_of(catalog, audience, texts_that_name_files(config))
        catalog, self._left_out = edition.catalog, edition.files_left_out
        if config.nav and self._left_out:
            site_url = config.site_url or ""
            config.nav = (
                without_pages(config.nav, lambda it: edition.lacks(it.removeprefix(site_url))) or None
            )
        problems = catalog.problems
        self.report(problems)
        has_failed = has_errors(problems) or (config.strict and problems)
        if has_failed and not self._preview:
            raise PluginError(f"The site was not built: {tally(problems)}.")
        self._say_what_is_secret(edition)
        self._staging.begin(source_files(config, self.config))
        self.publisher = Publisher(catalog, config, self.config, preview=self._preview)
        if self.config.book.download:
            self.publisher.downloads[download_name(self.publisher)] = partial(self._book, self.publisher)
        if self._is_guest:
            guest.add_assets(config, self.publisher)
        config.site_dir = str(self._staging.folder)
        self._warnings.counts.clear()
        logging.getLogger("mkdocs").addHandler(self._warnings)

    def _book(self, publisher: Publisher) -> bytes:
        book = book_of(publisher, self.config, book_options(self.config))
        self.report(problems := list(book.problems))
        if problems and publisher.config.strict:
            raise PluginError(f"The site was not built: {tally(problems)}.")
        return book.pdf

    def _say_what_is_secret(self, edition: Edition) -> None:
        if not (summary := edition.withheld.summary()):
            return
        if edition.catalog.audience != "gm":
            how = "run `foefolio build --audience gm`, or set `audience: gm` under the plugin in mkdocs.yml"
            log.info("Left out what is for the GM: %s. For the GM's edition, %s.", summary, how)
            if shown := edition.withheld.names_shown:
                log.info("A link with no label keeps the name as its words, as in %s.", ", ".join(shown))
        elif self._preview and not self._server:
            log.info("This preview shows what is for the GM, to anyone who can reach it: %s.", summary)

    def _project(self, config: MkDocsConfig) -> Project:
        try:
            return project_of(config, self.config, drafts=self._preview)
        except SetupError as error:
            if self._server or not self._preview:
                raise
            # A server stops if its first build fails, so it is given an empty site, and shows why.
            log.error("%s", error)
            self._first_failure = [str(error)]
            return Project(Path(config.docs_dir), excludes=lambda path: True)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        if self._is_guest:
            self._copies = TemporaryDirectory(prefix="foefolio-")
            return Files(
                guest.files_with_ours(files, self._left_out, self.publisher, Path(self._copies.name))
            )
        self.publisher.catalog.linked.update(path for _, _, path in named_files(config))
        return Files(kept for file in files if (kept := adopted(file, self.publisher)))

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._is_guest:
            nav.items = guest.without_dead_items(nav.items, self._left_out)
            guest.follow_moved_pages(files, self.publisher)
        self.publisher.use_navigation(nav)

    @event_priority(-100)
    def on_page_markdown(self, text: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """Runs last, since other plugins may render Markdown of their own here."""
        self._markdown.end()
        if ours := self._page(page):
            view = self.publisher.view(ours.route)
            self._markdown.begin(ours, view, config.markdown_extensions, config.mdx_configs)
            if not self._is_guest:
                self._choose_template(page, ours)

    def _choose_template(self, page: Page, ours: pages.Page) -> None:
        plan = self.publisher.plans.get(ours.route)
        usual = plan.template if plan else "main.html"
        name = str(page.meta.setdefault("template", usual))
        if self.publisher.renderer.template(name) is None:
            # A vault may use the field for its own templates.
            cause, mend = f"There is no template {quoted(name)}.", "Remove `template` from the front matter."
            ours.source.warn(("template",), "template", cause, mend)
            log.warning("%s", ours.source.problems[-1])
            page.meta["template"] = usual

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Runs first, since another plugin may respell the attributes that name rolls."""
        self._markdown.end()
        self._contents[page.file.src_uri] = html
        if self._is_guest and page.file.src_uri in self.publisher.catalog.for_gm:
            mark = self.publisher.renderer.environment.get_template("parts/for-gm.html").render()
            return f"<div{WRAPPER}>{mark}</div>{html}"
        return html

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> jinja2.Environment:
        """MkDocs's own environment does not escape."""
        if self._is_guest:
            return env
        ours = self.publisher.renderer.environment
        ours.filters.update({name: env.filters[name] for name in ("url", "script_tag")})
        return ours

    @event_priority(-50)
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> Any:
        """Runs after search has read the page, so that a licence notice is not found on every one."""
        ours = self._page(page)
        self.publisher.rendered_pages[page.file.src_uri] = page.content or ""
        if self._is_guest:
            page.content = guest.with_notices(page.content or "", ours, self.publisher.catalog)
            return context
        route = ours.route if ours else page.file.dest_uri.removesuffix(".html").removesuffix("/index")
        plan = self.publisher.plans.get(route) or PagePlan(
            route, "main.html", ours.title if ours else "", section="rules"
        )
        if ours:
            description = str(
                ours.meta.get("description") or plan.description or self.publisher.catalog.plain(ours.opening)
            )
            system = plan.system or (self.publisher.catalog.system_of(ours) if route else None)
            plan = replace(plan, description=description, source=ours.path, system=system)
        return {**context, **self.publisher.context(plan), "intro": Markup(page.content), "written": ours}

    @event_priority(100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Runs first, for the same reason."""
        content = self._contents.pop(page.file.src_uri, "")
        if self._is_guest:
            return guest.with_known(output, content, self.publisher)
        return self.publisher.known.added_to(output, content)

    @event_priority(-1000)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Runs last, so that other plugins have written their files."""
        if config.strict and self._warnings.get_counts():
            raise PluginError("The site was not built, because of the warnings above.")
        if self.on_demand:
            self.publisher.write_shell(Path(config.site_dir))
        else:
            self.publisher.write_all(Path(config.site_dir), self._memory)
        if missing := missing_from_site(config, self.publisher.catalog):
            self.report(missing)
            if config.strict:
                raise PluginError(f"The site was not built: {tally(missing)}.")
        with self._writing:
            if self._staging:
                self._staging.publish(self.publisher.written)
            self._published = self.publisher
        self._end_build()

    def on_build_error(self, *, error: Exception) -> None:
        self._end_build()
        if message := explain(error):
            log.error("%s", message)
            raise Abort("The site was not built.") from error

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        # A build has no use for a server, which is slow to import.
        from foefolio.site.plugin.preview import Preview

        self.on_demand = True
        self._server = Preview(server, lambda: self._published, self._writing, self._first_failure)
        self._server.attach()
        root, packaged = root_of(config), Games().watched()
        # A plugin that has dropped the server's watch has asked for no rebuilds.
        with suppress(KeyError):
            self._server.follow(config.docs_dir, lambda: [*root.glob(f"{OWN_GAMES}/*"), *packaged])
        if config.theme.custom_dir:
            server.watch(config.theme.custom_dir)

    def on_shutdown(self) -> None:
        if self._server:
            self._server.stop()
        self._server, self._first_failure = None, []
        self._end_build()

    def _end_build(self) -> None:
        logging.getLogger("mkdocs").removeHandler(self._warnings)
        if self._copies:
            self._copies.cleanup()
        if self._staging:
            self._staging.end()
            self._staging = None
            self._config.site_dir = self._site_dir

    def _page(self, page: Page) -> pages.Page | None:
        """The scanned page, unless another plugin made this one."""
        found = self.publisher.catalog.by_path.get(page.file.src_uri)
        return found if isinstance(found, pages.Page) else None
