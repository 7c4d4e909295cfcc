"""Follows a page's links and embeds. How much a dead one matters is the site's choice."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from foefolio.content.linking import references
from foefolio.content.linking.directives import read_directive
from foefolio.content.linking.embeds import Allowance, Attachment, find_embedded
from foefolio.content.linking.links import DeadAnchorError, Links
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.problems import LISTED_OF_MANY, Position, Severity
from foefolio.content.prose import syntax
from foefolio.content.prose.excerpts import Excerpt
from foefolio.content.prose.pages import Page

_MOST_IN_A_PAGE = 30
_TO_ALLOW = "To build with dead links, set `validation.links.not_found` to `warn` in mkdocs.yml."


def check_page(page: Page, links: Links) -> None:
    catalog, checks = links.catalog, _Checks(page, links)
    text, is_guest = page.parsed, catalog.project.host is not None
    for match in syntax.extras_in(text.masked):
        if (position := text.position(match.start())).line in text.lines:
            checks.extra(match, position)
    for link in text.links:
        position = text.position(link.at)
        # In someone else's site MkDocs checks these. They are followed to learn which files are in use.
        is_checked = not is_guest and link.kind not in ("html", "reference") and position.line in text.lines
        if not syntax.is_external(link.address):
            with (
                checks.following(position, link.address[:1] == "/")
                if is_checked
                else suppress(UnresolvedError)
            ):
                found = links.by_address(link.address, page)
                if text.text[link.markup[0][0]] == "!" and not is_guest:
                    catalog.shown.append((found.file, page.source, position))
        elif is_checked and link.kind == "picture" and references.is_on_another_host(link.address):
            checks.note(position, "warning", references.OTHER_HOST)
    checks.report()
    for fence in page.directives:
        problems = read_directive(fence, page, catalog)[1]
        # A host may have had such a block of code before, and it stays one.
        page.source.problems += (
            replace(it, severity="warning") if catalog.project.host else it for it in problems
        )
    if "featured" in page.meta and not page.route:
        with references.reporting(page.source, ("featured",)):
            catalog.find_entry(str(page.meta["featured"]), page.folder)


class _Checks:
    def __init__(self, page: Page, links: Links) -> None:
        self._page, self._links = page, links
        self._allowance = Allowance()
        self._found: dict[tuple[Severity, str], list[tuple[Position, UnresolvedError]]] = defaultdict(list)

    def extra(self, match: re.Match[str], position: Position) -> None:
        page, catalog = self._page, self._links.catalog
        if syntax.is_embed(match):
            self._embed(match["link"], position)
        elif not (match["term"] and catalog.project.host and not catalog.project.terms):
            with self.following(position):
                references.check_extra(match, position, page, self._links)

    def _embed(self, link: str, position: Position) -> None:
        with self.following(Position(position.line, position.column + len("![["))):
            shown = find_embedded(link, self._page, self._links)
            within = (Excerpt(self._page),)
            if isinstance(shown, Attachment):
                self._links.catalog.shown.append((shown.path, self._page.source, position))
                return
            if position.line not in self._page.parsed.embeds:
                cause, mend = "it is within a line", "Give it a line of its own, or remove the `!`."
            elif isinstance(shown, Excerpt) and (
                refusals := list(self._allowance.refusals(shown, within, self._links))
            ):
                cause, mend = refusals[0], "Remove the `!` from an embed, to make it a link."
            else:
                return
            problem = UnresolvedError("bad-directive", f"An embed is shown as a link, since {cause}.", mend)
            self.note(position, "warning", problem)

    @contextmanager
    def following(self, position: Position, is_absolute: bool = False) -> Iterator[None]:
        try:
            yield
        except UnresolvedError as error:
            levels = self._links.catalog.project.dead_links
            level = levels.absolute_links if is_absolute else levels.not_found
            level = levels.anchors if isinstance(error, DeadAnchorError) else level
            if level and error.code:
                self.note(position, level, error.with_traceback(None))

    def note(self, position: Position, severity: Severity, problem: UnresolvedError) -> None:
        self._found[severity, problem.code].append((position, problem))

    def report(self) -> None:
        source = self._page.source
        for (severity, code), found in sorted(self._found.items()):
            report = source.error if severity == "error" else source.warn
            found.sort(key=lambda each: each[0])
            listed = found if len(found) <= _MOST_IN_A_PAGE else found[:LISTED_OF_MANY]
            # Only a dead link can be an error here.
            to_allow = f" {_TO_ALLOW}" if severity == "error" else ""
            for position, problem in listed:
                report(position, code, problem.cause, problem.mend + to_allow)
            if rest := found[len(listed) :]:
                last = source.in_file(rest[-1][0]).line
                cause = f"The file has {len(rest):,} more of this kind, from here to line {last}."
                before = len(source.problems)
                report(rest[0][0], code, cause, f"Mend those that are listed, and check again.{to_allow}")
                source.problems[before:] = [replace(it, count=len(rest)) for it in source.problems[before:]]
