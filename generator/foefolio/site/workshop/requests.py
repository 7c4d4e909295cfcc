"""Answers the workshop page's requests. Each method is one `op`, and takes the request's other fields.

Importers, exporters and what play needs are imported when first asked for, since the page waits for the rest.
"""

from __future__ import annotations

import base64
import json
import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache

from foefolio.authoring.new_entry import DraftError
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import SetupError
from foefolio.content.published import Published
from foefolio.content.reading.source import decode
from foefolio.content.schemas.loading import schemas_of, shared_fields
from foefolio.content.schemas.shapes import ANYTHING
from foefolio.site.workshop import originals, starts
from foefolio.site.workshop.drafts import Draft
from foefolio.site.workshop.editing.edits import EditError, Editor
from foefolio.site.workshop.editing.joining import joined, with_set_aside
from foefolio.site.workshop.forms import Form, described, form_of, look_of, naming
from foefolio.site.workshop.games import OutlinedGames
from foefolio.site.workshop.nearby import Compiled, Site

Json = dict[str, Any]

_EDITS: Mapping[str, Callable[..., str]] = {
    "set": Editor.set,
    "put": Editor.put,
    "add": Editor.add,
    "remove": Editor.remove,
    "move-down": Editor.move_down,
    "rename": Editor.rename,
}


class RefusalError(Exception):
    """The message is for the reader."""


class Workshop:
    def __init__(self, published: Published, folder: Path, templates: BytecodeCache | None = None) -> None:
        """`folder` has the site's own games/ and its templates, in overrides/."""
        self._games = OutlinedGames(folder, published)
        self._site = Site(published, self._games, [folder / "overrides"], templates)
        self._last: Compiled | None = None

    def answer_json(self, text: str) -> str:
        request = json.loads(text)
        try:
            answer = {"ok": True, "value": getattr(self, request.pop("op"))(**request)}
        except (RefusalError, EditError, DraftError, SetupError) as error:
            answer = {"ok": False, "error": str(error)}
        return json.dumps(answer)

    def games(self, known: Sequence[str] = ()) -> list[Json]:
        """What each offers, apart from the `known` ones, which need not be read."""
        used = [game.id for game in self._site.whole.systems]
        wanted = (game for game in dict.fromkeys([*used, *self._games]) if game not in known)
        return [starts.offer_of(self._games[game], game in used) for game in wanted]

    def know(self, creations: list[Json]) -> None:
        self._last = None
        self._site.know((each.get("name", ""), Draft.of(each)) for each in creations)

    def start(self, game: str, kind: str, written: dict[str, str], blank: bool) -> Json:
        system, site = self._games[game], self._site.whole
        if blank:
            text = starts.blank_text(system, kind, written)
        else:
            text = starts.formula_text(system, kind, written, site)
        return {"text": text, "folder": starts.usual_folder(system, kind, site)}

    def find(self, route: str, query: dict[str, str] | None = None) -> Json:
        """One of the site's entries, and a variant of it. That has the fields which `query` adjusts."""
        whole, entry = self._site.whole, self._published(route)
        known = schemas_of(entry.system)[entry.kind]["properties"].keys() - shared_fields()
        fields = {name: value for name, value in (query or {}).items() if name in known}
        variant = starts.variant_text(entry.name, starts.reference_to(entry, entry.folder, whole), fields)
        return {"path": entry.path, "folder": entry.folder, "variant": variant}

    def vary(self, creation: Json) -> Json:
        """A variant of one of the reader's own."""
        base = Draft.of(creation)
        name = self._site.file_name_for(base)
        text = starts.variant_text(base.field("name") or creation.get("name", ""), name, {})
        return {"text": text, "folder": base.folder, "uses": {name: base.id}}

    def original(self, stored: originals.Stored) -> str:
        return decode(originals.restore(stored))

    def read(self, files: dict[str, str], game: str | None = None) -> Json:
        """Files are in base 64."""
        from foefolio.site.workshop.importing import import_texts

        found = import_texts({name: base64.b64decode(raw) for name, raw in files.items()}, self._games, game)
        return {
            "drafts": [self._placed(draft) for draft in found.drafts],
            "problems": [described(problem) for problem in found.problems],
            "rivals": [{"id": rival, "name": self._games[rival].name} for rival in found.rivals],
            "candidates": [{"id": each, "name": self._games[each].name} for each in found.candidates],
            "marks": found.marks,
            "text": found.text,
        }

    def schema(self, form: Json) -> Json:
        return Form(**form).as_drawn(self._games)

    def choices(self, game: str) -> Json:
        """What a reference may name, by kind, and the folders that the game has."""
        entries = [entry for entry in self._site.whole.entries if entry.system.id == game]
        named: dict[str, list[tuple[str, str]]] = {}
        for entry in entries:
            named.setdefault(entry.kind, []).append((self._site.shortest_reference(entry), entry.name))
        return {"entries": named, "folders": sorted({entry.folder for entry in entries} - {""})}

    def show(self, creation: Json, form: Json | None = None, edit: list[Any] | None = None) -> Json:
        """Makes the form's edit, if there is one, and compiles the result."""
        draft, known = Draft.of(creation), Form(**form) if form else None
        if edit:
            draft = self._edited(draft, known, edit)
        compiled = self._compiled(draft)
        entry = compiled.entry
        known = Form.of(entry) if entry else known
        return {
            "text": draft.text,
            "path": compiled.path,
            "name": draft.field("name"),
            "summary": entry.summary if entry and compiled.page else "",
            "page": compiled.page,
            "is_valid": compiled.is_valid,
            "form": known and asdict(known),
            **form_of(compiled, known.shape(self._games) if known else ANYTHING),
        }

    def catch_up(self, creation: Json) -> Json:
        """Carries out what was asked of a creation before the compiler had started: its `waiting`."""
        waiting, made = creation["waiting"], {"text": creation["waiting"]["base"]}
        refused = []
        if start := waiting.get("start"):
            try:
                made = {"text": self.find(**start)["variant"]} if "route" in start else self.start(**start)
            except (RefusalError, DraftError, KeyError, TypeError) as error:
                written = start.get("written") or start.get("query") or {}
                refused += [f"{key}: {value}" for key, value in written.items() if value] + [str(error)]
        draft = Draft.of(creation | made)
        entry = self._compiled(draft).entry if waiting["edits"] else None
        form = Form.of(entry) if entry else None
        for path, typed in waiting["edits"]:
            try:
                draft = self._edited(draft, form, ["set", path, typed])
            except (RefusalError, EditError):
                refused.append(f"{'.'.join(map(str, path))}: {typed}")
        text = joined(waiting["base"], draft.text, creation["text"])
        return {"text": with_set_aside(text, "\n".join(refused).splitlines()), "folder": draft.folder}

    def finish(self, creation: Json) -> Json:
        """What can wait until the stat block has been shown."""
        from foefolio.site.workshop import playing

        compiled = self._compiled(Draft.of(creation))
        entry = compiled.entry if compiled.is_valid else None
        return {
            "name": compiled.draft.field("name"),
            "uses": {name: draft.id for name, draft in compiled.needs.items()},
            "look": compiled.entry and look_of(compiled.draft.text, compiled.entry, self._games),
            "playable": entry and playing.playable(compiled, entry, self._site),
            "changes": entry and playing.changes_in_play(compiled, entry, self._site),
            "formats": playing.export_formats(entry) if entry else [],
        }

    def export(self, creation: Json, format: str) -> Json:
        compiled = self._site.compile(Draft.of(creation), as_own=False)
        entry, catalog = compiled.entry, compiled.renderer.catalog
        if not (entry and compiled.is_valid):
            raise RefusalError("Mend its errors first.")
        return _exported(entry, catalog, format)

    def export_published(self, route: str, format: str, fields: Json) -> Json:
        """One of the site's entries. `fields` adjust it, as its page's address does."""
        whole = self._site.whole
        entry = self._published(route)
        if entry.model is None or not (shown := whole.adjusted(entry, **fields) if fields else entry):
            raise RefusalError("It cannot be compiled as the page shows it.")
        return _exported(shown, whole, format)

    def file(self, text: str, stored: originals.Stored | None = None) -> str:
        """The bytes to propose, in base 64."""
        raw = (
            originals.saved_like(text, originals.restore(stored)) if stored else text.encode(errors="replace")
        )
        return base64.b64encode(raw).decode()

    def changed_lines(self, text: str, stored: originals.Stored) -> str:
        """What to propose where the whole text would erase what the site leaves out of the file."""
        return originals.changed_lines(self.original(stored), text)

    def roll(self, request: Json) -> Json:
        """For a game that the site's own engine does not have."""
        answer: Json = json.loads(self._games.engine().answer_json(json.dumps(request)))
        return answer

    def _published(self, route: str) -> Entry:
        whole = self._site.whole
        entry = whole.by_route.get(route) or self._site.moved.get(route) or whole.by_id.get(route)
        if not isinstance(entry, Entry):
            raise RefusalError(f"“{route[:80]}” is not an entry of this site. It may have been renamed.")
        return entry

    def _edited(self, draft: Draft, form: Form | None, edit: list[Any]) -> Draft:
        if not (form and draft.root):
            raise RefusalError("Mend the YAML first.")
        action, path, *arguments = edit
        if action == "set" and form.is_variant and path[2:] == ["name"]:
            path, *arguments = naming(self._compiled(draft), path, *arguments)
        editor = Editor(draft.text, draft.root, form.shape(self._games))
        return replace(draft, text=_EDITS[action](editor, tuple(path), *arguments))

    def _compiled(self, draft: Draft) -> Compiled:
        if self._last is None or self._last.draft != draft:
            self._last = self._site.compile(draft)
        return self._last

    def _placed(self, draft: Draft) -> Json:
        game, kind = draft.field("system"), draft.field("kind")
        usual = starts.usual_folder(self._games[game], kind, self._site.whole) if game in self._games else ""
        folder = posixpath.join(usual, draft.folder).rstrip("/")
        return {"text": draft.text, "name": draft.field("name"), "folder": folder, "file": draft.known_as}


def _exported(entry: Entry, catalog: Catalog, format: str) -> Json:
    from foefolio.convert.bbcode_export import to_bbcode
    from foefolio.convert.exporting import exported_file

    file = ("", to_bbcode(entry, catalog)) if format == "bbcode" else exported_file(entry, catalog, format)
    if file is None:
        raise RefusalError(f"That format has no place for a {entry.system.label(entry.kind).lower()}.")
    return {"name": re.sub("[?&=]", "-", posixpath.basename(file[0])), "text": file[1]}
