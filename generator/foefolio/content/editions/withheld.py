"""What an edition leaves out, and how a text reads without it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import lru_cache, partial

from foefolio.content.editions.folders import marked_places
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.glossary import built_in_terms
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.directives import creature_named
from foefolio.content.linking.links import Destination, Links, reached
from foefolio.content.problems import UnreadableError, quoted
from foefolio.content.project import Audience
from foefolio.content.prose import syntax
from foefolio.content.prose.comments import uncommented
from foefolio.content.prose.marks import MAY_BE_FOR_GM, least_read, mark_unread, parts_for_gm
from foefolio.content.prose.pages import DIRECTIVES, Page
from foefolio.content.prose.parsed import Parsed, parse, replaced
from foefolio.content.reading.source import Readers, Source, read_text
from foefolio.engine.text import counted, listed

_MAY_HAVE_LINK = re.compile(r"\[\[|\][(:]|href=|src=|```|~~~|8<")
_SNIPPET = re.compile(r"""^[ >]*(?:-+8<-+ +["'])?(?P<path>[^:"'\n]+\.\w+)(?::.*|["'])? *$""", re.M)
_MAY_BE_MARKED = (".html", ".htm", ".txt", ".mdx", ".qmd", ".rmd", ".yaml", ".yml")
_LONGEST_HEAD = 5_000
_MOST_NAMED = 3
TEXTS_REMEMBERED = 10_000
"""Under `serve`, every save asks about every file again."""

Part = Entry | Page
_Change = tuple[int, int, str]


class Withheld:
    def __init__(self, catalog: Catalog, audience: Audience) -> None:
        self._catalog, self._links, self.audience = catalog, Links(catalog), audience
        self.glossaries = [
            terms[0].entry for game in catalog.systems if (terms := built_in_terms(game, None))
        ]
        self._places = list(marked_places(catalog))
        parts: list[Part] = [*catalog.by_path.values(), *self.glossaries]
        readers = {part: self._readers(part) for part in parts}
        drafts = self._with_dependants([part for part in parts if readers[part] == "nobody"])
        self.for_gm = self._with_dependants([part for part in parts if readers[part] == "gm"]) - drafts
        self.parts = drafts if audience == "gm" else drafts | self.for_gm
        hidden = ("nobody",) if audience == "gm" else ("nobody", "gm")
        others = catalog.files - catalog.by_path.keys()
        self.files = {
            path for path in others if least_read(self._by_place(path), self._by_head(path)) in hidden
        }
        self.has_removed = self._hides = bool(self.parts or self.files)
        self._call_outs = 0
        self._names_shown: dict[str, None] = {}
        shown = {part.route for part in catalog.by_path.values() if part not in self.parts}
        emptied = (each for each in catalog.families if self.parts.issuperset(each.entries))
        self._urls = {catalog.project.url(each.route) for each in emptied if each.route not in shown}

    def _readers(self, part: Part) -> Readers:
        """A variant that does not say has the readers of its base."""
        own = least_read(part.source.readers, "" if part in self.glossaries else self._by_place(part.path))
        base = part.base if isinstance(part, Entry) else None
        return self._readers(base) if base and not own else own

    def _by_place(self, path: str) -> Readers:
        """A pattern covers a file, or all that is under a folder."""
        return least_read(*(it for place, it in self._places if fnmatchcase(f"{path}/", f"{place}/*")))

    def _by_head(self, path: str) -> Readers:
        """A text that is published as it is may have front matter too, or be an entry with a mistake."""
        marked = Source(path)
        with suppress(UnreadableError):
            if path.lower().endswith(_MAY_BE_MARKED):
                head = read_text(self._catalog.project.content / path)[:_LONGEST_HEAD]
                mark_unread(Parsed(head), marked, is_front_matter=False)
        return marked.readers

    def _with_dependants(self, parts: list[Part]) -> set[Part]:
        found = set(parts)
        for needed in parts:
            for entry in self._catalog.referrers(needed) if isinstance(needed, Entry) else ():
                if entry not in found:
                    found.add(entry)
                    parts.append(entry)
                    if self._readers(entry) in ("", "players") and isinstance(needed, Entry):
                        self._warn_of_need(entry, needed, is_draft=self._readers(parts[0]) == "nobody")
        return found

    def _warn_of_need(self, entry: Entry, needed: Entry, is_draft: bool) -> None:
        if is_draft or self.audience != "gm":
            path = next(path for path, target in entry.targets.items() if target is needed)
            cause = f"This entry is left out, since it needs {quoted(needed.name)}, which is left out."
            mend = f"Add `{'draft: true' if is_draft else 'audience: gm'}` here too, or name another entry."
            entry.warn(path, "needs-gm-entry", cause, mend)

    def summary(self) -> str:
        """How much is the GM's, such as `2 pages and 1 call-out`."""
        pages = sum(isinstance(part, Page) for part in self.for_gm)
        counts = [(pages, "page", "pages"), (len(self.for_gm) - pages, "entry", "entries")]
        counts.append((self._call_outs, "call-out", "call-outs"))
        return listed(counted(*each) for each in counts if each[0])

    @property
    def names_shown(self) -> list[str]:
        """The first few links that have no label, so that a name of the GM's stays as their words."""
        return list(self._names_shown)[:_MOST_NAMED]

    def may_change(self, text: str) -> bool:
        return _may_be_for_gm(text) or bool(self._hides and _MAY_HAVE_LINK.search(text))

    def without(self, text: str, origin: Part) -> str:
        """A link becomes its plain words. A call-out, embed, example or calculator is left out."""
        if not self.may_change(text):
            return text
        shown = uncommented(text).text if isinstance(origin, Entry) else text
        before, spans = shown, list(parts_for_gm(parse(shown)))
        self._call_outs += len(spans)
        if self.audience != "gm":
            shown = parse(shown).without(spans)
        if self._hides:
            shown = replaced(shown, self._changes(parse(shown), origin))
        self.has_removed |= shown != before
        # Any other field of an entry may be one that cannot be empty.
        may_go = isinstance(origin, Page) or before.strip() in map(origin.data.get, ("description", "notes"))
        return text if shown == before else shown if shown.strip() or may_go else "…"

    def names(self, reference: str, origin: Part) -> bool:
        """Whether `[[reference]]` would lead to something that is left out."""
        return self._holds(lambda: self._links.named(reference, origin))

    def _changes(self, text: Parsed, origin: Part) -> Iterator[_Change]:
        for fence in text.fences:
            if fence.info in DIRECTIVES and self.names(creature_named(fence), origin):
                yield *text.span(fence.first, fence.last), ""
        for match in syntax.extras_in(text.masked):
            link = syntax.WikiLink.parse(match["link"] or "")
            if link.target and not link.is_dice and self.names(link.target, origin):
                if syntax.is_embed(match) and not syntax.exclamation(match):
                    yield *match.span(), ""
                    continue
                yield *match.span(), syntax.exclamation(match) + (link.label or _words_of(link.target))
                if not link.label:
                    self._names_shown[f"{quoted(match[0])} in {origin.source.file}"] = None
        for each in text.links:
            is_ours = not syntax.is_external(each.address)
            if is_ours and self._holds(partial(self._links.by_address, each.address, origin)):
                yield from ((*span, "") for span in each.markup)
        # pymdownx.snippets reads the file itself, from the site's folder or from one that the site names.
        for snippet in _SNIPPET.finditer(text.text) if "8<" in text.text else ():
            named = posixpath.normpath(f"/{snippet['path'].strip()}")
            paths = (f"/{path}" for path in (*self.files, *(part.path for part in self.parts)))
            if any(named.endswith(path) or path.endswith(named) for path in paths):
                yield *snippet.span(), ""

    def _holds(self, find: Callable[[], Destination | None]) -> bool:
        if (found := reached(find)) is None:
            return False
        part = found.term.entry if found.term else found.part
        return part in self.parts or found.url in self._urls or found.file in self.files


@lru_cache(maxsize=TEXTS_REMEMBERED)
def _may_be_for_gm(text: str) -> bool:
    return bool(MAY_BE_FOR_GM.search(text))


def _words_of(target: str) -> str:
    name, _, place = target.partition("#")
    return place.rpartition("#")[2] if place and not place.startswith("^") else name.rpartition("/")[2]
