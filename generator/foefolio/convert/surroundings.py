"""What a writer may ask of the site around an entry."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it.token import Token

from foefolio.content.interface import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.prose.syntax import MARKDOWN, expanded, is_external
from foefolio.convert.markdown_text import from_plain, from_prose, in_common_markdown


@dataclass(frozen=True)
class Surroundings:
    family: str | None
    """The name of the entry's family."""
    _catalog: Catalog

    def entry(self, entry_id: str) -> Entry:
        return self._catalog.entry(entry_id)

    def family_of(self, entry_id: str) -> str | None:
        family = self._catalog.family_of(self._catalog.entry(entry_id))
        return family.name if family else None

    def plain(self, prose: str) -> str:
        """Prose as a reader sees it, without formatting."""
        return self._catalog.plain(prose)

    def markdown(self, prose: str) -> str:
        """Prose with each `((term))` and `[[link]]` as the words that a page shows."""
        return in_common_markdown(expanded(prose, self._catalog.project))

    def portable(self, prose: str) -> str:
        """Prose for another Markdown renderer, with entities for what would start HTML or a template."""
        return from_prose(self.markdown(prose))

    def portable_line(self, text: str) -> str:
        """The same for plain text."""
        return from_plain(text)

    def is_for_gm(self, entry: Entry) -> bool:
        return self._catalog.entry(entry.id).path in self._catalog.for_gm

    def notice(self, entry: Entry) -> str:
        """What its game's licence asks a copy to say."""
        return self._catalog.entry(entry.id).system.notice.format(name=self._catalog.project.name)

    def html(self, prose: str) -> str:
        """Prose for use away from the site: pictures and links to its pages leave only their words."""
        tokens = MARKDOWN.parse(expanded(prose, self._catalog.project))
        for token in tokens:
            token.children = token.children and list(_portable(token.children))
        return str(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})).strip()


def _portable(tokens: list[Token]) -> Iterator[Token]:
    is_web_link = False
    for token in tokens:
        if token.type == "link_open":
            is_web_link = is_external(str(token.attrs["href"]))
        if token.type in ("image", "tick_box"):
            yield Token("text", "", 0, content=token.content)
        elif is_web_link or not token.type.startswith("link_"):
            yield token
