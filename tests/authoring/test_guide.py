"""The guides, each followed to the letter in a fresh folder."""

import json

import pytest

from support.guides import follow
from support.sites import run


@pytest.mark.slow
def test_the_guide_leads_from_init_through_a_mistake_to_the_diff_and_the_built_page(tmp_path):
    folder, typed = follow("authors-guide.md", tmp_path)
    assert {"init", "new", "check", "show", "build", "diff", "fmt"} <= typed
    assert "Hides in reeds." in (folder / "site/marsh/bog-imp/index.html").read_text("utf-8")

    (folder / "content/marsh/bog-imp.yaml").rename(folder / "content/imp.yaml").write_text(
        (folder / "content/imp.yaml").read_text("utf-8") + "former_ids: [marsh/bog-imp]\n", "utf-8"
    )
    assert run(folder, "build", env={"SITE_URL": "https://example.com/marsh-foes"}).returncode == 0
    redirect = (folder / "site/marsh/bog-imp/index.html").read_text("utf-8")
    assert '<meta http-equiv="refresh" content="0; url=../../imp/">' in redirect
    assert "<loc>https://example.com/marsh-foes/imp/</loc>" in (folder / "site/sitemap.xml").read_text()


@pytest.mark.slow
def test_the_designers_guide_leads_from_nothing_to_a_built_game_with_a_fight(tmp_path):
    folder, typed = follow("game-guide.md", tmp_path)
    assert {"init", "new", "check", "show", "import", "build"} <= typed
    site = folder / "site"
    entries = {entry["name"]: entry for entry in json.loads((site / "entries.json").read_text("utf-8"))}
    assert entries["Cellar Lurker"]["attacks"][0]["tn"] == 13
    assert (entries["Wick Rat"]["hp"], entries["Wick Rat"]["habits"]) == (3, "Eats candles, lit or not.")
    assert (site / "lantern/cellar-lurker/index.html").read_text("utf-8").count(
        'data-roll=\'{"op":"lantern.roll"'
    ) == 2
    assert "Start the fight" in (site / "lantern/the-cellar/index.html").read_text("utf-8")
    assert {tool.name for tool in (site / "tools").iterdir() if tool.is_dir()} >= {"test", "lantern-fight"}
    assert not (site / "tools/opposition-fight").exists()
