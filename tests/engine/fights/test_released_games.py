"""A game that was written on the release's `Game` and `Table`. The expected answers are the release's."""

import json
import subprocess
import sys

from foefolio.engine.dispatch import Dispatcher
from foefolio.site.browser.engine_bundle import engine_files, zipped

RULES = ["fixtures.fight_games.brawl"]
CAST = [{"route": "thug", "id": "thug", "name": "Thug"}]
PLAN = {"groups": [{"members": [{"creature": "thug", "count": 2}]}]}
PUNCH = {
    "op": "brawl.fight",
    "cast": CAST,
    "plan": PLAN,
    "action": {"do": "punch", "unit": "f1", "dice": [5]},
}
ENTRY = {
    "title": "Thug 1 is down",
    "steps": ["Thug 1: d6: 5"],
    "told": ["Round 1 begins", "Thug 1 is down"],
    "total": 5,
}


def test_its_rules_still_write_the_log_and_share_the_heroes_actions():
    engine = Dispatcher.for_rules(RULES)
    answer = engine.answer(PUNCH)
    assert answer["entry"] == ENTRY
    action = {"do": "add_hero", "name": "Ash"}
    answer = engine.answer({"op": "brawl.fight", "cast": CAST, "state": answer["state"], "action": action})
    assert answer["entry"]["told"] == ["Ash joins the heroes"]
    assert answer["screen"]["summary"] == [
        ["Round", "1"],
        ["Heroes still to act", "Hero 1, Ash"],
        ["Monster groups still to act", "Group 1 (Thug 2)"],
    ]


def test_its_builder_still_edits_a_plan():
    request = {"op": "brawl.plan", "cast": CAST, "plan": PLAN, "action": {"do": "add", "creature": "thug"}}
    answer = Dispatcher.for_rules(RULES).answer(request)
    assert answer["plan"] == {"party": {"heroes": 1}, "groups": PLAN["groups"] * 2}
    assert (answer["steps"], [panel["title"] for panel in answer["panels"]]) == (
        ["4 foes"],
        ["Group 1", "Group 2"],
    )


def test_the_browsers_archive_has_the_released_classes_only_for_a_game_that_needs_them(tmp_path):
    archive = tmp_path / "engine.zip"
    archive.write_bytes(zipped(engine_files(RULES)))
    script = f"import sys; sys.path.insert(0, {str(archive)!r}); from foefolio.engine.dispatch import Dispatcher; print(Dispatcher.for_rules({RULES}).answer_json(input()))"
    command = [sys.executable, "-I", "-S", "-c", script]
    done = subprocess.run(command, input=json.dumps(PUNCH), capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["entry"] == ENTRY
    shipped = engine_files([f"foefolio.systems.{game}.rules" for game in ("opposition", "draw_steel")])
    assert [path for path in shipped if "released" in path] == []
