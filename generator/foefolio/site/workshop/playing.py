"""What the rest of the site needs of a reader's own entry: all that a build would publish about it."""

from __future__ import annotations

from typing import Any

from foefolio.authoring.entry_changes import compare
from foefolio.content.entries.entry import Entry
from foefolio.content.entries.families import is_in_bestiary
from foefolio.content.schemas.loading import GLOSSARY
from foefolio.convert.formats import Writer, formats_of
from foefolio.site.data import cards, indexes
from foefolio.site.workshop.nearby import Compiled, Site


def playable(compiled: Compiled, entry: Entry, site: Site) -> dict[str, Any]:
    """As creations/store.js describes it."""
    renderer, catalog, system = compiled.renderer, compiled.renderer.catalog, entry.system
    is_used = system in site.whole.systems or not system.id
    facts = indexes.facts_of(entry, catalog)
    sheet = indexes.sheet_of(entry, catalog) if system.kind(entry.kind).sheet else None
    tool = f"{system.id}-fight"
    has_tracker = any(game is system and each.id == tool for game, each in site.whole.tools.values())
    can_fight = has_tracker and entry.role != "hero" and bool((sheet or {}).keys() & {"fight", "plan"})
    return {
        "route": entry.route,
        "name": entry.name,
        "summary": entry.summary,
        "role": entry.role,
        "game": {"id": system.id, "name": system.name, "is_used": is_used},
        "page": compiled.page,
        "sheet": sheet,
        "tracker": site.whole.tool_route(system, tool) if can_fight else None,
        # The filters of a game that the site does not use have no keys in its bestiary.
        "facts": (facts if is_used else {key: facts[key] for key in ("game", "kind", "family")})
        if is_in_bestiary(entry)
        else None,
        "search": indexes.name_row(entry, indexes.detail_of(entry, catalog)),
        "card": None if entry.kind == GLOSSARY else cards.card_of(renderer, entry),
        "deck": cards.pack_of(entry, catalog),
        "roster": cards.roster_of(renderer, entry) if entry.role == "encounter" else None,
        "party": indexes.party_row(entry) if entry.role == "party" else None,
        "notice": system.notice.format(name=catalog.project.name),
    }


def changes_in_play(compiled: Compiled, entry: Entry, site: Site) -> dict[str, Any] | None:
    """Against the entry that it replaces, or else against its base."""
    # `entry.base` itself may not be linked, and would seem to lack all that it finds in other entries.
    base = entry.base and compiled.renderer.catalog.by_path.get(entry.base.path)
    old = site.published_entry(compiled.draft.replaces) or base
    if (
        not isinstance(old, Entry)
        or old.model is None
        or (old.system, old.kind) != (entry.system, entry.kind)
    ):
        return None
    differences = compare(old, entry)
    return {"against": old.name, "headline": differences.headline, "lines": differences.lines}


def export_formats(entry: Entry) -> list[str]:
    writers = {} if entry.is_table else formats_of(entry.system).writers
    return [name for name, each in writers.items() if isinstance(each, Writer) or entry.kind in each.kinds]
