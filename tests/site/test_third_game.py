"""A game that is only a schema and a template registers through the entry point."""

import json
import os

from support import html, sites

INSTALLED = {
    "PYTHONPATH": os.pathsep.join(
        filter(None, [str(sites.ROOT / "tests/fixtures/third_game"), os.environ.get("PYTHONPATH")])
    )
}
MOUSE = "system: tiny\nkind: critter\nname: Mouse\nHearts: '2'\ntrick: Nibbles for d4.\nfears: owl\n"
OWL = "system: tiny\nkind: critter\nname: Owl\nhearts: 5\n"


def test_its_entries_get_listed_pages_that_roll(tmp_path):
    sites.make_site(tmp_path, {"barn/mouse.yaml": MOUSE, "barn/owl.yaml": OWL})
    done = sites.run(tmp_path, "build", "--strict", env=INSTALLED)
    assert done.returncode == 0, done.stderr
    site = tmp_path / "site"
    assert "Hearts 2" in html.read(site / "barn/mouse").text
    assert '"expression":"d4"' in (site / "barn/mouse/index.html").read_text("utf-8")
    assert "Mouse Critter Owl Critter" in html.read(site / "barn").text
    assert "Tiny Game 2 creatures" in html.read(site).text
    assert json.loads((site / "data/bestiary.json").read_text("utf-8"))["names"] == ["Mouse", "Owl"]
    assert html.broken_links(site) == []


def test_its_entries_are_checked(tmp_path):
    sites.make_site(tmp_path, {"mouse.yaml": MOUSE.replace("'2'", "0") + "badge: mouse\ntrik: x\n"})
    problems = json.loads(sites.run(tmp_path, "check", "--format", "json", env=INSTALLED).stdout)
    assert [(each["line"], each["code"]) for each in problems] == [
        (4, "out-of-range"),
        (6, "unknown-reference"),
        (7, "unknown-value"),
        (8, "unknown-field"),
    ]


def test_without_its_package_the_game_is_unknown(tmp_path):
    assert [each["code"] for each in sites.problems(sites.make_site(tmp_path, {"owl.yaml": OWL}))] == [
        "unknown-system"
    ]
