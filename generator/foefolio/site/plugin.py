"""The MkDocs plugin. It uses public hooks only, in the order that they appear here."""

from __future__ import annotations

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import jinja2
from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler
from mkdocs.utils.templates import TemplateContext

from foefolio.content import pages
from foefolio.content.compile import compile_content
from foefolio.content.load import ENTRY_SUFFIXES
from foefolio.content.problems import Problem, SetupError, has_errors, tally
from foefolio.site import markdown
from foefolio.site.pages import PagePlan
from foefolio.site.publisher import Publisher, write
from foefolio.site.settings import Options, adopt_defaults, project_of
from foefolio.site.staging import Staging

log = logging.getLogger("mkdocs.plugins.foefolio")


def log_problems(problems: list[Problem]) -> None:
    for problem in problems:
        log.log(logging.ERROR if problem.severity == "error" else logging.WARNING, "%s", problem)


class _GeneratedPage(File):
    """A page that MkDocs knows only as a file, so that `nav` and Markdown links can name it."""

    def __init__(self, source: str, plan: PagePlan, publisher: Publisher, config: MkDocsConfig) -> None:
        destination = publisher.file_of(plan.route)
        super().__init__(
            source, config.docs_dir, config.site_dir, config.use_directory_urls, dest_uri=destination
        )
        self.inclusion = InclusionLevel.NOT_IN_NAV
        self._render = lambda: publisher.render(plan)

    def copy_file(self, dirty: bool = False) -> None:
        with _as_plugin_error():
            write(Path(self.abs_dest_path), self._render().encode())


class FoefolioPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self.report: Callable[[list[Problem]], None] = log_problems
        self.publisher: Publisher
        self._preview = False
        self._staging: Staging | None = None
        self._site_dir = ""
        self._markdown = markdown.FoefolioMarkdown()
        self._warnings = CountHandler(level=logging.WARNING)  # type: ignore[no-untyped-call]

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._preview = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        with _as_plugin_error():
            adopt_defaults(config)
        extensions: list[Any] = config.markdown_extensions
        extensions += [name for name in (*markdown.EXTENSIONS, self._markdown) if name not in extensions]
        config.mdx_configs["toc"] = config.mdx_configs.get("toc", {}) | markdown.TOC

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        with _as_plugin_error():
            catalog = compile_content(project_of(config, self.config))
            problems = catalog.problems
            self.report(problems)
            if not self._preview and (has_errors(problems) or (config.strict and problems)):
                raise PluginError(f"The site was not built: {tally(problems)}.")
            self.publisher = Publisher(catalog, config, self.config, preview=self._preview)
            self._staging = Staging(Path(config.site_dir))
            self._staging.begin()
        self._site_dir, config.site_dir = config.site_dir, str(self._staging.folder)
        self._warnings.counts.clear()
        logging.getLogger("mkdocs").addHandler(self._warnings)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        publisher, catalog = self.publisher, self.publisher.catalog
        written = {page.path: page for page in catalog.pages if catalog.by_route[page.route] is page}
        kept = []
        for file in files:
            in_content = file.src_dir == config.docs_dir
            if page := written.get(file.src_uri):
                file.dest_uri = publisher.file_of(page.route)
                file.content_string = page.source.text
                file.inclusion = (
                    InclusionLevel.NOT_IN_NAV if page.route in publisher.plans else file.inclusion
                )
            elif in_content and (
                file.src_uri.lower().endswith(ENTRY_SUFFIXES) or file.is_documentation_page()
            ):
                continue
            elif in_content and file.src_uri not in catalog.files and not file.src_uri.startswith("."):
                # Left out by the configuration, or a link that leaves the content folder.
                continue
            kept.append(file)
        introduced = {page.route for page in written.values()}
        for plan in publisher.plans.values():
            if plan.route not in introduced:
                entry = plan.context.get("entry")
                source = entry.path if entry and entry.route == plan.route else publisher.file_of(plan.route)
                kept.append(_GeneratedPage(source, plan, publisher, config))
        return Files(kept)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.publisher.use_navigation(nav)

    def on_page_markdown(self, text: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        ours = self._markdown.page = self._page(page)
        if ours:
            self._markdown.view = self.publisher.view(ours.route).of(ours)
            if plan := self.publisher.plans.get(ours.route):
                page.meta.setdefault("template", plan.template)

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> jinja2.Environment:
        """MkDocs's own environment does not escape."""
        ours = self.publisher.renderer.environment
        ours.filters.update({name: env.filters[name] for name in ("url", "script_tag")})
        return ours

    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> Any:
        ours = self._page(page)
        route = ours.route if ours else page.file.dest_uri.removesuffix(".html").removesuffix("/index")
        plan = self.publisher.plans.get(route) or PagePlan(
            route, "main.html", ours.title if ours else "", section="rules"
        )
        if ours:
            description = str(ours.meta.get("description") or plan.description or ours.opening)
            system = plan.system or (self.publisher.catalog.system_of(ours) if route else None)
            plan = replace(plan, description=description, source=ours.path, system=system)
        return {**context, **self.publisher.context(plan), "intro": Markup(page.content), "written": ours}

    @event_priority(-1000)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Runs last, so that other plugins have written their files."""
        if config.strict and self._warnings.get_counts():
            raise PluginError("The site was not built, because of the warnings above.")
        with _as_plugin_error():
            self.publisher.finish(Path(config.site_dir))
            if self._staging:
                self._staging.publish()
        self._end_build()

    def on_build_error(self, *, error: Exception) -> None:
        self._end_build()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        if config.theme.custom_dir:
            server.watch(config.theme.custom_dir)

    def on_shutdown(self) -> None:
        self._end_build()

    def _end_build(self) -> None:
        logging.getLogger("mkdocs").removeHandler(self._warnings)
        if self._staging:
            self._staging.discard()
            self._staging = None
            self.publisher.config.site_dir = self._site_dir

    def _page(self, page: Page) -> pages.Page | None:
        """The scanned page, unless another plugin made this one."""
        found = self.publisher.catalog.by_path.get(page.file.src_uri)
        return found if isinstance(found, pages.Page) else None


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """MkDocs prints a `PluginError` plainly, and anything else as a traceback."""
    try:
        yield
    except SetupError as error:
        raise PluginError(str(error)) from error
    except jinja2.TemplateError as error:
        raise PluginError(template_fault(error)) from error
    except OSError as error:
        raise PluginError(
            f"The site could not be written: {error}. Check the disk and the permissions."
        ) from error


def template_fault(error: jinja2.TemplateError) -> str:
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.endswith(".py")
    ]
    place = f"{frames[-1].filename}:{frames[-1].lineno} " if frames else ""
    return f"{place}error[template] {error}. Correct the template, or remove the override."
