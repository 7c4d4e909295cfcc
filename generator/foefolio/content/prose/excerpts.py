"""The part of a page that another page shows: all of it, a section, or one block."""

from __future__ import annotations

from functools import cached_property

from foefolio.content.prose.dialects import ITEM
from foefolio.content.prose.headings import MARK
from foefolio.content.prose.pages import Page
from foefolio.engine.frozen import frozen


@frozen
class Excerpt:
    page: Page
    anchor: str = ""

    @cached_property
    def title(self) -> str:
        named = (heading.title for heading in self.page.headings if heading.anchor == self.anchor)
        return next(named, self.page.title)

    @cached_property
    def numbers(self) -> range:
        """Its lines. A heading that the caption repeats is not one of them."""
        page, end = self.page, len(self.page.body) + 1
        if not self.anchor:
            titles = [page.places[each.anchor] for each in page.headings[:1] if each.level == 1]
            opens = titles and min(page.parsed.lines) == titles[0] and page.headings[0].title == page.title
            return range(self._after_heading(titles[0]) if opens else 1, end)
        line = page.places.get(self.anchor, 1)
        levels = [heading.level for heading in page.headings if heading.anchor == self.anchor]
        if not levels:
            return self._block(line)
        later = (page.places[heading.anchor] for heading in page.headings if heading.level <= levels[0])
        return range(self._after_heading(line), next((at for at in later if at > line), end))

    @cached_property
    def markdown(self) -> str:
        """With the footnotes and addresses that it names, wherever the page defines them."""
        text = "\n".join(self.page.body[self.numbers.start - 1 : self.numbers.stop - 1])
        whole = self.page.parsed
        defined = [
            whole.text[start:end]
            for label, (start, end) in whole.definitions.items()
            if label in text.casefold() and whole.position(start).line not in self.numbers
        ]
        return MARK.sub("", "\n\n".join([text.lstrip(" ") if self.anchor[:1] == "^" else text, *defined]))

    def _after_heading(self, line: int) -> int:
        return line + (1 if self._text(line).lstrip().startswith("#") else 2)

    def _block(self, last: int) -> range:
        """An anchor on a line of its own is that of the block above."""
        if ITEM.match(self._text(last)):
            return range(last, last + 1)
        while last > 1 and not self._text(last):
            last -= 1
        first = last
        while first > 1 and self._text(first - 1) and not self._text(first - 1).startswith("#"):
            first -= 1
        return range(first, last + 1)

    def _text(self, number: int) -> str:
        return MARK.sub("", self.page.body[number - 1]).rstrip()
