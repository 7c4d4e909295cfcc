"""What the build supplies for the time before the compiler, and what the compiler then does and leaves undone."""

import json
import random
import subprocess
import sys

import pytest

from foefolio.site.workshop.editing.joining import SET_ASIDE, joined
from support import sites
from support.workshop import WARRIOR, workshop_of

STORED = json.loads((sites.ROOT / "tests/fixtures/stored/creation-waiting-1.json").read_text("utf-8"))
IMP = "system: opposition\nkind: npc\nname: Imp\ndifficulty: 0\nhp: 1\n"

ONE_CREATURE = """
import json, pathlib, sys
from foefolio.game_file import folders
from foefolio.site.workshop.requests import Workshop
workshop = Workshop(json.loads(pathlib.Path("site/data/sources.json").read_bytes()), pathlib.Path())
made = {"id": "mine", "text": pathlib.Path("content", sys.argv[1]).read_text("utf-8"), "replaces": sys.argv[1]}
assert workshop.show(made)["is_valid"]
imported = list(sys.modules)
assert workshop.finish(made)["playable"]
print(folders._load.cache_info().misses, *imported)
"""


@pytest.fixture(scope="module")
def ask(shipped_project):
    answer = workshop_of(shipped_project)
    return lambda op, **fields: answer(op, **fields)["value"]


def assert_is_as_compiled(ask, look, text, **place):
    shown = ask("show", creation={"id": "abcdef", "text": text, **place})
    assert (look["form"], look["values"]) == (shown["form"], shown["values"])
    return shown


def test_each_entrys_look_and_its_variants_are_what_the_compiler_shows(ask, shipped_project):
    files = sorted((shipped_project / "site/data/workshop/entries").rglob("*.json"))
    assert len(files) > 30
    for file in files[::3]:
        entry = json.loads(file.read_bytes())
        shown = assert_is_as_compiled(ask, entry["look"], entry["text"], replaces=entry["path"])
        assert entry["look"]["inherited"] == shown["inherited"]
        assert entry["variant"]["text"] == ask("find", route=entry["path"].removesuffix(".yaml"))["variant"]
        assert_is_as_compiled(ask, **entry["variant"], folder=entry["folder"])


def test_each_kinds_example_and_forms_are_what_the_compiler_shows(ask, shipped_project):
    for game in ask("games"):
        kinds = json.loads((shipped_project / f"site/data/workshop/forms/{game['id']}.json").read_bytes())
        assert "<article" in kinds[game["kinds"][0]["id"]]["example"]["look"]["page"]
        for each in kinds.values():
            form = assert_is_as_compiled(ask, **each["example"])["form"]
            assert each["schema"] == ask("schema", form=form)
            assert each["variant_schema"] == ask("schema", form=form | {"is_variant": True})


@pytest.mark.slow
@pytest.mark.parametrize("game", ["draw-steel", "opposition", "fifth-edition", "cairn"])
def test_a_creature_is_checked_with_its_own_game_alone_and_no_heavy_import(shipped_project, game):
    entries = json.loads((shipped_project / "site/data/sources.json").read_bytes())["entries"]
    path = next(
        p for p, it in entries.items() if it.get("system") == game and it["kind"] in ("creature", "monster")
    )
    command = [sys.executable, "-c", ONE_CREATURE, path]
    games, *imported = subprocess.check_output(command, cwd=shipped_project, text=True).split()
    assert games == "1"
    assert not {"jsonschema", "foefolio.convert.importing", "foefolio.convert.exporting"} & set(imported)


def caught_up(ask, text, base, edits=(), **waiting):
    made = {"id": "abcdef", "text": text, "waiting": {"base": base, "edits": edits, **waiting}}
    return ask("catch_up", creation=made)["text"]


def test_a_stored_creation_that_waits_is_carried_out(ask):
    text = ask("catch_up", creation=STORED)["text"]
    assert text == "extends: goblin-warrior\nname: Goblin Elder\nlevel: 4\nspeed: 3\n# Old.\n"


def test_the_formulas_start_it_and_the_form_then_changes_it(ask):
    start = {"game": "draw-steel", "kind": "creature", "written": {"level": "5"}, "blank": False}
    text = caught_up(ask, "name:\n", "name:\n", [[["name"], "Ogre"]], start=start)
    assert text == ask("start", **start | {"written": {"level": "5", "name": "Ogre"}})["text"]


def test_what_cannot_be_carried_out_is_kept_as_a_comment(ask):
    assert caught_up(ask, IMP, IMP, [[[3], "Two\nlines"]]) == f"{IMP}{SET_ASIDE}3: Two\n{SET_ASIDE}lines\n"
    start = {"game": "draw-steel", "kind": "creature", "written": {"level": "high"}, "blank": False}
    assert f"{SET_ASIDE}level: high\n" in caught_up(ask, IMP, IMP, start=start)
    assert WARRIOR + "s" in caught_up(ask, IMP, IMP, start={"route": WARRIOR + "s"})


def test_the_text_wins_a_line_that_the_form_changed_too_and_its_neighbour_does_not_clash(ask):
    edits = [[["hp"], "7"], [["difficulty"], "2"]]
    text = caught_up(ask, IMP.replace("hp: 1", "hp: 9"), IMP, edits)
    assert text == IMP.replace("difficulty: 0\nhp: 1", "difficulty: 2\nhp: 9") + f"{SET_ASIDE}hp: 7\n"


def test_joining_loses_no_new_line_and_keeps_the_typed_ones_in_order():
    chance = random.Random(26)

    def changed(lines, mark):
        lines = list(lines)
        for number in range(chance.randrange(4)):
            at = chance.randrange(len(lines) + 1)
            lines[at : at + chance.randrange(3)] = [f"{mark}{number}"] * chance.randrange(2)
        return lines

    for _ in range(300):
        base = [f"base{number}" for number in range(8)]
        form, typed = changed(base, "form"), changed(base, "typed")
        lines = joined(*("\n".join([*each, ""]) for each in (base, form, typed))).split("\n")
        assert [it for it in lines if it.startswith("typed")] == [
            it for it in typed if it.startswith("typed")
        ]
        assert all(it in lines or SET_ASIDE + it in lines for it in form if it.startswith("form"))
        assert all(it in typed for it in lines if it in base)
