"""A game's licence notice, under someone else's theme."""

import pytest

from support import sites

RAT = "system: cairn\nkind: monster\nname: Rat\nhp: 2\nstr: 6\ndex: 12\nwil: 3\n"
CAIRN, DRAW_STEEL = (
    "https://creativecommons.org/licenses/by-sa/4.0/",
    "Fen &amp; Co is an independent product",
)


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["mkdocs", "material"])
def test_a_page_has_the_notices_of_the_games_that_it_shows_or_is_about(tmp_path, theme):
    files = {
        "rat.yaml": RAT,
        "warrior.yaml": sites.example("goblin-warrior"),
        "index.md": "# Home",
        "night.md": "# Night\n\n![[rat]]\n\n![[warrior]]",
        "cairn/rules.md": "# Saves",
    }
    config = f"site_name: Fen & Co\ndocs_dir: content\ntheme: {theme}\nplugins: [foefolio, search]\n"
    site = sites.build(sites.make_site(tmp_path, files, config))
    pages = {
        name: (site / name / "index.html").read_text("utf-8") for name in ("", "night", "cairn/rules", "rat")
    }
    assert {name: (text.count(CAIRN), text.count(DRAW_STEEL)) for name, text in pages.items()} == {
        "": (0, 0),
        "night": (1, 1),
        "cairn/rules": (1, 0),
        "rat": (1, 1),
    }
    index = (site / "search/search_index.json").read_text("utf-8")
    assert ("Saves" in index, "Yochai" in index) == (True, False)


def test_a_hosts_own_page_has_no_notice_even_if_the_site_has_only_one_game(tmp_path):
    files = {"rat.yaml": RAT, "index.md": "# Home", "saves.md": "---\nsystem: cairn\n---\n# Saves"}
    config = "site_name: Fen\ndocs_dir: content\ntheme: mkdocs\nplugins: [foefolio]\n"
    site = sites.build(sites.make_site(tmp_path, files, config))
    pages = [(site / name / "index.html").read_text("utf-8") for name in ("", "saves", "rat")]
    assert [text.count(CAIRN) for text in pages] == [0, 1, 1]
