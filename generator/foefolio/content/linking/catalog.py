"""Everything that a site's content holds, and how its parts find each other."""

from __future__ import annotations

import os
import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from foefolio.content import interface
from foefolio.content.entries import encounters, variants
from foefolio.content.entries.encounters import blocks_to_run
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.families import Family
from foefolio.content.entries.glossary import Glossary, Term
from foefolio.content.linking.names import Named, NameIndex, UnresolvedError
from foefolio.content.linking.shared_names import Filter, share_engine
from foefolio.content.linking.spellings import Spellings
from foefolio.content.problems import FieldPath, Position, Problem, quoted, suggest
from foefolio.content.project import Audience, Project
from foefolio.content.prose.pages import Page
from foefolio.content.prose.syntax import plain_text, posted_text
from foefolio.content.reading.pictures import Picture
from foefolio.content.reading.source import Source
from foefolio.content.routes import route_of
from foefolio.content.system import System, Tool
from foefolio.engine.requests.dispatch import Dispatcher


@dataclass(eq=False)
class Catalog:
    project: Project
    files: frozenset[str] = frozenset()
    """The path of every file under the content folder."""
    sources: list[Source] = field(default_factory=list)
    loaded: list[Entry] = field(default_factory=list)
    """Every entry that could be read at all, valid or not."""
    unread: list[str] = field(default_factory=list)
    """The ids of the files that could not."""
    entries: list[Entry] = field(default_factory=list)
    """The entries that have a model, in the order of their ids."""
    pages: list[Page] = field(default_factory=list)
    systems: list[System] = field(default_factory=list)
    """The games that the content uses."""
    filters: Mapping[str, Filter] = field(default_factory=dict)
    tools: Mapping[str, tuple[System | None, Tool]] = field(default_factory=dict)
    families: list[Family] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    linked: set[str] = field(default_factory=set)
    """The files that a link or a picture leads to."""
    shown: list[tuple[str, Source, FieldPath | Position]] = field(default_factory=list)
    """Each file that is shown as a picture, and where."""
    pictures: dict[str, Picture] = field(default_factory=dict)
    """Those of them that can be read."""
    adjustments: dict[str, Entry] = field(default_factory=dict)
    """What `adjusted` has made, by id."""
    as_loaded: dict[str, tuple[Source, Entry | Page | None]] = field(default_factory=dict)
    """Each file before it was linked, so that an edition need not read it again."""
    audience: Audience = "gm"
    for_gm: Set[str] = frozenset()
    """The paths of the pages and entries that only the GM's edition has."""
    glossaries: Mapping[str, str] = field(default_factory=dict)
    """An edition's text for each game's own glossary, by the game's id."""
    known_terms: Mapping[str, list[Term]] = field(default_factory=dict)
    """The terms of each game's own glossary, where they have been read already."""
    published: Mapping[str, str] = field(default_factory=dict)
    """An edition's text for each entry, by its path."""
    _names: dict[tuple[System | None, tuple[str, ...]], NameIndex[Entry]] = field(default_factory=dict)
    _glossaries: dict[System | None, Glossary] = field(default_factory=dict)

    @property
    def problems(self) -> list[Problem]:
        return sorted(
            {*self.project.warnings, *(each for source in self.sources for each in source.problems)}
        )

    def picture_file(self, path: str) -> str:
        """Where the site has a picture's widest copy or, if it needs none, the picture."""
        copies = self.pictures[path].copies(path) if path in self.pictures else {}
        return copies[max(copies)] if copies else path

    def compiled(self) -> list[dict[str, Any]]:
        return [entry.compiled(self.project.url(entry.route)) for entry in self.entries]

    def make_indexes(self) -> None:
        """Each is otherwise made when it is first needed."""
        for index in ("by_id", "by_route", "tables", "entry_names", "_loaded_by_id", "_relatives"):
            getattr(self, index)

    @cached_property
    def engine(self) -> Dispatcher:
        """Raises `SetupError` if two games' rules clash."""
        return share_engine(self.systems)

    @cached_property
    def by_id(self) -> Mapping[str, Entry]:
        return {entry.id: entry for entry in self.entries}

    @cached_property
    def tables(self) -> Sequence[Entry]:
        """The random tables."""
        return [entry for entry in self.entries if entry.is_table]

    @cached_property
    def by_path(self) -> Mapping[str, Entry | Page]:
        parts: list[Entry | Page] = [*self.loaded, *self.pages]
        return {part.path: part for part in parts}

    @cached_property
    def by_route(self) -> Mapping[str, Entry | Page]:
        return {part.route: part for part in self.by_path.values()}

    @cached_property
    def family_at(self) -> Mapping[str, Family]:
        return {family.route: family for family in self.families}

    def tool_route(self, system: System | None, tool_id: str) -> str:
        """Where a game's tool is, which depends on whether an earlier game has one of that name."""
        own = (key for key, (game, tool) in self.tools.items() if game is system and tool.id == tool_id)
        return f"tools/{next(own, tool_id)}"

    def entry(self, entry_id: str) -> Entry:
        return self.adjustments.get(entry_id) or self._loaded_by_id[entry_id]

    def adjusted(self, entry: interface.Entry, **fields: object) -> Entry | None:
        key = f"{entry.id}?{urlencode(fields)}"
        if key not in self.adjustments and (made := variants.adjusted(self.entry(entry.id), fields)):
            self.adjustments[key] = made
            if link := made.hooks.link:
                made.model = link(made, self)
        return self.adjustments.get(key)

    def find(self, name: str, kind: str, near: interface.Entry) -> Entry | None:
        with suppress(UnresolvedError):
            found = self.find_entry(name, near.folder, self.entry(near.id).system, [kind])
            return found if found.model is not None else None
        return None

    def relatives(self, entry: interface.Entry, kind: str) -> Sequence[Entry]:
        known = self.entry(entry.id)
        return self._relatives.get((self.family_of(known), known.system, kind), ())

    def plain(self, text: str) -> str:
        return plain_text(text, self.project)

    def posted(self, text: str) -> str:
        return posted_text(text, self.project)

    def family_of(self, entry: Entry) -> Family | None:
        return self._families.get(self.entry(entry.base.id) if entry.base and entry.adjustment else entry)

    def distinct_summary(self, entry: Entry) -> str:
        """For a list that mixes families. Where two lines would read alike, each also says where it is."""
        line = entry.name.casefold(), entry.summary
        place = next((place for place in self._places(entry) if self._lines[*line, place] == 1), entry.path)
        return f"{place} · {entry.summary}" if place else entry.summary

    def _places(self, entry: Entry) -> list[str]:
        """Ever longer ways to say where an entry is, short of its path."""
        family = self.family_of(entry)
        return list(dict.fromkeys(["", family.name if family else "", entry.folder]))

    def blocks_to_run(self, encounter: Entry) -> list[Entry]:
        return [self.entry(block) for block in blocks_to_run(encounter.model)]

    def rolled_members(self, encounter: Entry) -> list[encounters.Member]:
        """Those whose count is dice."""
        groups = encounter.model.groups if isinstance(encounter.model, encounters.Encounter) else ()
        return [member for group in groups for member in group.members if member.count_dice]

    def referrers(self, entry: Entry) -> Sequence[Entry]:
        """The entries whose references name this one."""
        return self._referrers.get(entry, ())

    def glossary(self, system: System | None) -> Glossary:
        """One game's terms, or with None every game's."""
        if system not in self._glossaries:
            self._glossaries[system] = Glossary(term for term in self.terms if system in (None, term.system))
        return self._glossaries[system]

    def system_of(self, part: Entry | Page) -> System | None:
        """The game whose dice and terms a file has: the one that it names, or else the site's only one."""
        if isinstance(part, Entry):
            return part.system
        return self.system_named_by(part) or (self.systems[0] if len(self.systems) == 1 else None)

    def system_named_by(self, page: Page) -> System | None:
        """The game in a page's front matter or its path."""
        for name in (page.meta.get("system"), *route_of(page.id).split("/")):
            for system in self.systems:
                if system.id == name:
                    return system
        return None

    def find_entry(
        self, reference: str, folder: str, system: System | None = None, kinds: Sequence[str] = ()
    ) -> Entry:
        """The entry that a reference written in `folder` means. Raises `UnresolvedError`."""
        names = self._names_of(system, tuple(kinds))
        if found := names.find(reference, folder):
            return found
        wanted = " or ".join(kinds) or "entry"
        if other := self.entry_names.find(reference, folder):
            what = f"{'an' if other.system.name[0] in 'AEIO' else 'a'} {other.system.name} {other.kind}"
            cause = f"{quoted(reference)} is {what}, which cannot be used here."
            mend = f"Name a {system.name} {wanted}." if system else f"Name an entry whose kind is {wanted}."
            raise UnresolvedError("wrong-reference", cause, mend)
        if self._unread_names.find(reference, folder):
            # Its own file has the error, and one mistake gives one problem.
            raise UnresolvedError("", "", "")
        match = names.closest(reference)
        mend = (
            f"Did you mean `{match}`?"
            if match
            else "Write an entry's file name, id or name, or add the entry."
        )
        raise UnresolvedError("unknown-reference", f"There is no {wanted} {quoted(reference)}.", mend)

    @property
    def entry_names(self) -> NameIndex[Entry]:
        return self._names_of(None, ())

    @property
    def asked_for(self) -> set[str]:
        """Each reference by which an entry has been looked for."""
        return {reference for names in self._names.values() for reference in names.asked}

    def _names_of(self, system: System | None, kinds: tuple[str, ...]) -> NameIndex[Entry]:
        if (system, kinds) not in self._names:
            self._names[system, kinds] = NameIndex(
                Named(entry.id, entry.name, entry)
                for entry in self.loaded
                if system in (None, entry.system) and (not kinds or entry.kind in kinds)
            )
        return self._names[system, kinds]

    @cached_property
    def file_names(self) -> Spellings:
        return Spellings(self.files)

    def mend_for_file(
        self, written: str, folder: str, otherwise: str, suffixes: str | tuple[str, ...] = ""
    ) -> str:
        """What to do about a path, written in `folder`, that leads to no file of the content."""
        path = posixpath.normpath(posixpath.join("/", folder, written)).lstrip("/")
        hidden = any(part.startswith(".") for part in path.split("/"))
        if (hidden or self.project.excludes(path)) and os.path.lexists(self.project.content / path):
            why = (
                "a name in its path starts with a dot"
                if hidden
                else "`exclude_docs` or `draft_docs` lists it"
            )
            return f"The site leaves that file out, because {why}. Move it, or do not refer to it."
        files = (file for file in self.file_names.like(path) if file.lower().endswith(suffixes))
        return suggest(written, (posixpath.relpath(f"/{file}", f"/{folder}") for file in files), otherwise)

    @cached_property
    def _unread_names(self) -> NameIndex[str]:
        return NameIndex(Named(name, "", name) for name in self.unread)

    @cached_property
    def _loaded_by_id(self) -> Mapping[str, Entry]:
        """Of two files with one id, which is an error, the valid one."""
        return {entry.id: entry for entry in (*self.loaded, *self.entries)}

    @cached_property
    def _relatives(self) -> Mapping[tuple[Family | None, System, str], list[Entry]]:
        relatives = defaultdict(list)
        for entry in self.entries:
            relatives[self.family_of(entry), entry.system, entry.kind].append(entry)
        return relatives

    @cached_property
    def _families(self) -> Mapping[Entry, Family]:
        return {entry: family for family in self.families for entry in family.entries}

    @cached_property
    def _referrers(self) -> Mapping[Entry, list[Entry]]:
        referrers = defaultdict(list)
        for entry in self.entries:
            for target in dict.fromkeys(entry.targets.values()):
                referrers[target].append(entry)
        return referrers

    @cached_property
    def _lines(self) -> Counter[tuple[str, ...]]:
        return Counter(
            (entry.name.casefold(), entry.summary, place)
            for entry in self.entries
            for place in self._places(entry)
        )
