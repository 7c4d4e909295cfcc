"""Compiles a draft among only the entries that bear on it, so that a large site is as quick as a small one.

A draft is compiled among its family. If that looks for a name which further entries have, they are added
and it is compiled again. A reference that leads nowhere is left to the whole site, for its "did you mean".
"""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from jinja2 import BytecodeCache
from markupsafe import Markup

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.load import ENTRY_SUFFIXES
from foefolio.content.linking.addresses import former_routes, generated_routes
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import Problem
from foefolio.content.published import Loaded, Published, published_with
from foefolio.content.routes import folder_route, route_of, slug
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.content.system import System
from foefolio.convert.placing import file_name
from foefolio.engine.frozen import frozen
from foefolio.render.environment import make_environment
from foefolio.render.view import Renderer, View
from foefolio.site.workshop.drafts import Draft

_NEED_WHOLE_SITE = frozenset({"unknown-reference", "wrong-reference", "missing-file", "broken-link"})


@frozen
class Compiled:
    draft: Draft
    path: str
    entry: Entry | None
    """None if not even its game and kind could be read."""
    problems: list[Problem]
    renderer: Renderer
    page: Markup
    """The stat block and what goes under it, with links from the site's root. Empty if it is invalid."""
    needs: Mapping[str, Draft]
    """The reader's other entries that it names, by the file names that it uses for them."""

    @property
    def is_valid(self) -> bool:
        return bool(self.page) and not any(problem.severity == "error" for problem in self.problems)


class Site:
    def __init__(
        self,
        published: Published,
        games: Mapping[str, System],
        overrides: Sequence[Path] = (),
        templates: BytecodeCache | None = None,
    ) -> None:
        self.games = games
        self._loaded: Loaded = {}
        self.whole = published_with({}, games, published, self._loaded)
        self._published = published
        self._environment = make_environment(games, overrides)
        self._environment.bytecode_cache = templates
        self._own: dict[str, Draft] = {}
        self._own_by_id: dict[str, Draft] = {}
        self._used: tuple[str, set[Entry], dict[str, Draft]] = "", set(), {}
        self._other_files = [path for path in published["files"] if not path.lower().endswith(ENTRY_SUFFIXES)]
        self.moved = {former: entry for entry in self.whole.entries for former in former_routes(entry)}
        self._taken = {
            *generated_routes(self.whole),
            *self.whole.by_route,
            *self.whole.family_at,
            *self.moved,
        }

        self._called: dict[str, list[Entry]] = defaultdict(list)
        self._folders: dict[str, dict[str, Entry]] = defaultdict(dict)
        self._always: dict[object, Entry] = {}
        for entry in self.whole.entries:
            for key in {*_keys(entry.name), *_keys(entry.id)}:
                self._called[key].append(entry)
            if self.whole.family_of(entry) and entry.home is entry:
                self._folders[entry.folder].setdefault(slug(entry.data.get("family", "")), entry)
            self._always.setdefault(
                entry if entry.kind == GLOSSARY else (entry.system, entry.is_table), entry
            )
        self._families: dict[str, list[Entry]] = defaultdict(list)
        for family in self.whole.families:
            self._families[slug(family.name)].append(family.entries[0])

    def know(self, own: Iterable[tuple[str, Draft]]) -> None:
        """The reader's other entries and their names. Of two with one name, a reference means the first."""
        self._own, self._own_by_id, self._used = {}, {}, ("", set(), {})
        for name, draft in own:
            self._own_by_id[draft.id] = draft
            if not draft.replaces:
                self._own.setdefault(slug(name or draft.field("name")), draft)

    def path_of(self, draft: Draft, avoided: Container[str] = ()) -> str:
        """A draft that another names keeps its file name when it is renamed, as a file would."""
        if draft.replaces:
            return draft.replaces
        if draft.known_as:
            return posixpath.join(draft.folder, f"{file_name(draft.known_as, 'new-entry')}.yaml")
        uses = [use for each in (draft, *self._own_by_id.values()) for use in each.uses]
        name = next((name for name, used in uses if used == draft.id), draft.field("name"))
        others = {name for name, used in uses if used != draft.id and used in self._own_by_id}
        stem = file_name(name, "new-entry")
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        free = (
            posixpath.join(draft.folder, each) for each in stems if not (each in others or each in avoided)
        )
        return next(f"{each}.yaml" for each in free if route_of(each) not in self._taken)

    def file_name_for(self, draft: Draft) -> str:
        """What a new reference to a draft says. No entry of the site has it, but one that it replaces."""
        return posixpath.splitext(posixpath.basename(self.path_of(draft, self._called)))[0]

    def compile(self, draft: Draft, *, as_own: bool = True) -> Compiled:
        """With `as_own`, the reader's entries have routes of their own. Without, it is as in a build."""
        path = self.path_of(draft)
        last_id, entries, own = self._used
        if last_id != draft.id:
            entries, own = set(), {}
        entries |= self._around(self._sample_of_folder(posixpath.dirname(path)))
        entries |= self._around(self._families.get(slug(draft.field("family")), ()))
        asked = {draft.field("extends")}
        compiled = None
        while True:
            keys = {key for reference in asked for key in _keys(reference)}
            named = self._around(
                e for key in keys for e in (*self._called.get(key, ()), *self._families.get(key, ()))
            )
            needed = {key: self._own[key] for key in keys - self._called.keys() if key in self._own}
            needed |= {
                name: replace(self._own_by_id[used], known_as=name)
                for each in (*own.values(), draft)
                for name, used in each.uses
                if used in self._own_by_id and not keys.isdisjoint(_keys(name))
            }
            needed = {key: other for key, other in needed.items() if other.id != draft.id}
            if compiled and named <= entries and needed.keys() <= own.keys():
                break
            entries, own = entries | named, own | needed
            compiled = self._among(draft, path, self._narrowed(entries), own.values(), as_own)
            asked |= compiled.renderer.catalog.asked_for | {other.field("extends") for other in own.values()}
        self._used = draft.id, entries, needed
        has_former_ids = compiled.entry is not None and "former_ids" in compiled.entry.data
        if has_former_ids or any(problem.code in _NEED_WHOLE_SITE for problem in compiled.problems):
            compiled = self._among(draft, path, self._published, own.values(), as_own)
        return replace(compiled, needs=needed)

    def shortest_reference(self, entry: Entry) -> str:
        """What means the entry from any folder."""
        stem = posixpath.basename(entry.id)
        return stem if self._called.get(slug(stem)) == [entry] else entry.id

    def published_entry(self, path: str) -> Entry | None:
        """The site's own entry, whose model is derived when it is first needed."""
        found = self.whole.by_path.get(path)
        return found if isinstance(found, Entry) else None

    def _among(
        self, draft: Draft, path: str, site: Published, own: Iterable[Draft], as_own: bool
    ) -> Compiled:
        # One that is named in two ways is found by its present name wherever it is, so the former name wins.
        ordered = sorted(own, key=lambda other: other.known_as not in ("", slug(other.field("name"))))
        once = {other.id: other for other in ordered}
        drafts = {self.path_of(other): other for other in once.values()} | {path: draft}
        texts = {at: each.text for at, each in drafts.items()}
        catalog = published_with(texts, self.games, site, self._loaded)
        problems = _own_problems(catalog, [at for at in drafts if at != path])
        if as_own:
            for entry in (entry for entry in catalog.loaded if entry.path in drafts):
                entry.route = drafts[entry.path].route
            catalog = replace(catalog)
        renderer = Renderer(catalog, environment=self._environment)
        found = next((entry for entry in catalog.loaded if entry.path == path), None)
        page = subject_of(found, renderer) if found else Markup()
        if not (page or any(problem.severity == "error" for problem in problems)):
            problems += (_held_up_by(problem) for problem in catalog.problems if problem.severity == "error")
        return Compiled(draft, path, found, problems, renderer, page, {})

    def _sample_of_folder(self, folder: str) -> list[Entry]:
        """Enough of a folder's entries to tell whether it states no family, one, or several."""
        return list(self._folders.get(folder, {}).values())[:3]

    def _around(self, entries: Iterable[Entry]) -> set[Entry]:
        """With all that decides their families."""
        homes = {each for entry in entries for each in entry.lineage}
        homes |= {
            each for folder in {entry.folder for entry in homes} for each in self._sample_of_folder(folder)
        }
        families = {self.whole.family_of(entry) for entry in homes}
        return homes | {entry for family in families if family for entry in family.entries}

    def _narrowed(self, entries: set[Entry]) -> Published:
        site = self._published
        paths = sorted({each.path for entry in (*entries, *self._always.values()) for each in entry.lineage})
        return {
            **site,
            "files": [*self._other_files, *paths],
            "entries": {path: site["entries"][path] for path in paths},
            "variants": {path: site["variants"][path] for path in paths if path in site["variants"]},
        }


def subject_of(entry: Entry, renderer: Renderer) -> Markup:
    """As `Compiled.page`."""
    if entry.model is None:
        return Markup()
    view = View(renderer, "", here=entry.route)
    return Markup(renderer.environment.get_template("parts/subject.html").render(entry=entry, view=view))


def _keys(reference: str) -> Iterator[str]:
    """What an entry's name or file name must come to, if a reference is to mean it."""
    stem = reference.strip()
    stem = posixpath.splitext(stem)[0] if stem.lower().endswith(ENTRY_SUFFIXES) else stem
    yield from filter(None, (slug(stem), posixpath.basename(folder_route(stem))))


def _held_up_by(problem: Problem) -> Problem:
    """Another of the reader's entries is at fault, and nothing else would say why this one is not shown."""
    cause = f"It needs your `{posixpath.basename(problem.file)}`, which has an error. {problem.cause}"
    return replace(problem, line=1, column=0, path=(), cause=cause, mend="Open that creation, and mend it.")


def _own_problems(catalog: Catalog, other_paths: list[str]) -> list[Problem]:
    """The reader's other entries answer for their own problems."""
    others = {f"{catalog.project.label}/{path}" for path in other_paths}
    return [problem for problem in catalog.problems if problem.file not in others]
