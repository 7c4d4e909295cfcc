"""What the workshop shows of a new entry or one of the site's, before its compiler has started."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from foefolio.authoring.new_entry import DraftError
from foefolio.content.compiler import compile_into
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.prose.comments import may_have_comments, uncommented
from foefolio.content.reading.files import Texts
from foefolio.content.schemas.loading import schemas_of
from foefolio.content.system import System
from foefolio.engine.yaml_text import dump
from foefolio.render.view import Renderer
from foefolio.site.workshop import starts
from foefolio.site.workshop.forms import Form, look_of
from foefolio.site.workshop.nearby import subject_of


def of_entry(entry: Entry, catalog: Catalog) -> dict[str, Any]:
    """Its stat block is on its own page."""
    text, games = catalog.published[entry.path], catalog.project.games
    fields = starts.variant_fields(entry.name, starts.reference_to(entry, entry.folder, catalog), {})
    return {
        "path": entry.path,
        "folder": entry.folder,
        "text": text,
        "look": look_of(text, entry, games),
        "variant": {
            "text": dump(fields),
            "look": {
                "form": asdict(replace(Form.of(entry), is_variant=True)),
                "values": {"pairs": list(fields.items())},
                "inherited": entry.data,
            },
        },
    }


def of_game(system: System, renderer: Renderer) -> Any:
    """For each kind: the schemas of its two forms, a blank text, and the formulas' usual example."""
    games = renderer.catalog.project.games
    kinds = {
        kind: {
            "schema": Form(system.id, kind, False).as_drawn(games),
            "variant_schema": Form(system.id, kind, True).as_drawn(games),
            "blank": starts.blank_text(system, kind, {}),
            "example": _example(system, kind, renderer),
        }
        for kind in schemas_of(system)
    }
    return _without_comments(kinds)


def _without_comments(value: Any) -> Any:
    """A game's descriptions and examples may have some, which the compiler's copy of the game lacks too."""
    if isinstance(value, dict):
        return {key: _without_comments(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without_comments(each) for each in value]
    return uncommented(value).text if isinstance(value, str) and may_have_comments(value) else value


def _example(system: System, kind: str, renderer: Renderer) -> dict[str, Any] | None:
    """It is made among no entries, so it is the same for as long as the game is."""
    site = renderer.catalog
    alone = Catalog(site.project, glossaries=site.glossaries, audience=site.audience)
    with suppress(DraftError):
        text = _without_comments(starts.formula_text(system, kind, {}, alone))
        for entry in compile_into(alone, Texts({"new.yaml": text})).loaded:
            page = subject_of(entry, Renderer(alone, environment=renderer.environment))
            return {"text": text, "look": look_of(text, entry, site.project.games) | {"page": page}}
    return None
