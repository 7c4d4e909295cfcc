"""A game's sample party, which a forecast plays where an encounter has no heroes of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.problems import Position, Problem, has_errors, quoted, suggest
from foefolio.content.project import Project
from foefolio.content.reading.files import Texts
from foefolio.content.reading.source import read_text
from foefolio.content.system import PARTY, System
from foefolio.data import sample_folders


def sample_party(catalog: Catalog, game: System) -> dict[str, Any] | None:
    """The sheet of the party that game.yaml names: the site's own, or else the one that comes with the game.

    One that is not the site's has no `route`, and its heroes have no pages.
    """
    if not game.sample_party:
        return None
    if party := _named(catalog, game):
        return party_sheet(party, catalog)
    for folder in (game.schemas.parent / "examples", *sample_folders()):
        files = {file.stem: file for file in folder.glob("*.yaml")}
        if game.sample_party in files:
            # A copy of a game has another id, and the same heroes for as long as they fit it.
            texts = {
                f"sample-party/{file.name}": re.sub("(?m)^system:.*", f"system: {game.id}", read_text(file))
                for file in files.values()
            }
            whole = compile_content(Project(Path(), games={game.id: game}), Texts(texts))
            own = edition_of(whole, "players").catalog
            if party := _named(own, game):
                return party_sheet(party, own) | {"route": ""}
    return None


def missing_samples(catalog: Catalog, site: Path) -> Iterator[Problem]:
    """For the site's own games. A build does not look, since that may compile a second set of files."""
    # A mistake in one of its heroes has a message of its own.
    for game in () if has_errors(catalog.problems) else catalog.project.games.values():
        file = game.schemas.parent / "game.yaml"
        if game.sample_party and file.is_relative_to(site / "games") and not sample_party(catalog, game):
            text = read_text(file)
            line, column = Position.at(text, max(0, text.find(game.sample_party, text.find("sample_party"))))
            cause = (
                f"`sample_party` names {quoted(game.sample_party)}, which is no party that fits this game."
            )
            parties = [
                each.id for each in catalog.entries if each.role == "party" and each.system.id == game.id
            ]
            mend = suggest(game.sample_party, parties, "Name one of the site's parties, or remove the line.")
            label, source = file.relative_to(site).as_posix(), text.split("\n")[line - 1]
            yield Problem(label, line, column, "warning", "no-sample-party", cause, mend, source)


def party_sheet(party: Entry, catalog: Catalog) -> dict[str, Any]:
    """Its `name` and `route`, and the `heroes`, `cast` and `party` that a plan and its request take."""
    assert party.hooks.sheet
    return {"name": party.name, "route": party.route, **party.hooks.sheet(party, catalog)}


def _named(catalog: Catalog, game: System) -> Entry | None:
    with suppress(UnresolvedError):
        party = catalog.find_entry(game.sample_party, "", game, [PARTY])
        return party if party.model is not None and party.role == "party" else None
    return None
