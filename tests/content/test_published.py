"""One entry's text, compiled among the entries that a site has published."""

import json
from types import SimpleNamespace

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.problems import SetupError
from foefolio.content.project import Project
from foefolio.content.published import SOURCES_FILE
from foefolio.content.reading.files import Texts
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
from foefolio.site.settings import read_project
from support import sites

WARRIOR = "draw-steel/goblins/goblin-warrior.yaml"


def render_entry(text, games, site, path="entry.yaml"):
    catalog = sites.compile_among(text, path, games, site)
    entry = catalog.by_path.get(path)
    block = Renderer(catalog).view().stat_block(entry) if entry and entry.model is not None else ""
    return SimpleNamespace(stat_block=block, problems=catalog.problems)


def published(project):
    return json.loads((project / "site" / SOURCES_FILE).read_text("utf-8"))


@pytest.fixture(scope="module")
def site(shipped_project):
    return published(shipped_project)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["shipped_project", "corpus_project"])
def test_an_entry_gives_the_stat_block_data_and_problems_that_the_whole_build_gives(request, name):
    folder = request.getfixturevalue(name)
    whole, site, games = compile_content(read_project(folder / "mkdocs.yml")), published(folder), Games()
    renderer = Renderer(whole)
    assert len(whole.entries) > 20
    for entry in whole.entries[:: 1 if name == "shipped_project" else 7]:
        alone = render_entry(entry.source.text, games, site, entry.path)
        assert alone.stat_block == renderer.view().stat_block(entry) != ""
        assert alone.problems == sorted(entry.source.problems)
        among = sites.compile_among(entry.source.text, entry.path, games, site)
        assert among.by_id[entry.id].compiled("") == entry.compiled("")


def test_a_new_entry_links_to_the_sites_entries_pages_and_terms(site):
    text = "system: opposition\nkind: npc\nname: Other\ndifficulty: 0\nhp: 3\n"
    text += "strengths: Tames a [[Gorewolf]] for ((coins)), by the [[Rulings]].\n"
    rendered = render_entry(text, Games(), site, "opposition/npcs/other.yaml")
    assert rendered.problems == []
    assert 'href="opposition/monsters/gorewolf/"' in rendered.stat_block
    assert 'href="rules/rulings/"' in rendered.stat_block


def test_a_new_creature_in_a_family_gets_its_malice(site):
    path = "draw-steel/goblins/goblin-champion.yaml"
    catalog = sites.compile_among(sites.example("goblin-warrior", "Warrior", "Champion"), path, Games(), site)
    assert catalog.by_path[path].model.malice_ids == ("draw-steel/goblins/goblin-malice",)


def test_a_stat_block_comes_with_its_warnings_and_an_invalid_entry_with_its_errors(site):
    doubted = render_entry(sites.example("goblin-warrior", "ev: 3", "ev: 9"), Games(), site, WARRIOR)
    assert "Goblin Warrior" in doubted.stat_block
    assert [(each.file, each.severity) for each in doubted.problems] == [(f"content/{WARRIOR}", "warning")]
    broken = render_entry(sites.example("brazier-chamber", "goblin-warrior", "goblin-warior"), Games(), site)
    assert broken.stat_block == ""
    assert [each.mend for each in broken.problems] == ["Did you mean `goblin-warrior`?"]


def test_an_address_that_a_published_entry_has_is_refused(site):
    rendered = render_entry(
        sites.example("goblin-warrior"), Games(), site, WARRIOR.replace("warrior", "Warrior")
    )
    assert [each.code for each in rendered.problems] == ["url-collision"]


def test_only_the_entries_that_the_text_needs_are_derived(site):
    catalog = sites.compile_among(sites.example("goblin-warrior"), WARRIOR, Games(), site)
    derived = {entry.name for entry in catalog.entries if "model" in vars(entry)}
    assert derived == {"Goblin Warrior", "Goblin Malice"}


def test_sources_from_another_version_are_refused(site):
    with pytest.raises(SetupError, match="another version"):
        render_entry("", Games(), site | {"version": 2})


def test_a_whole_site_compiles_from_texts_with_only_the_games_that_it_is_given(tmp_path):
    games = {"opposition": Games()["opposition"]}
    catalog = compile_content(Project(tmp_path / "nowhere", games=games), Texts(sites.examples()))
    assert [entry.id for entry in catalog.entries] == ["skurling-fire-belcher", "tentacled-quigling"]
    assert {each.code for each in catalog.problems if each.severity == "error"} == {"unknown-system"}
