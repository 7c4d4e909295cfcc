import json

import pytest

from support.sites import foefolio, write


@pytest.fixture
def site(tmp_path):
    assert foefolio(tmp_path, "init", ".").exit_code == 0
    return tmp_path


def exported(site):
    done = foefolio(site, "check", "--strict")
    assert done.exit_code == 0, done.output
    return {entry["id"]: entry for entry in json.loads(foefolio(site, "export", "json").stdout)}


@pytest.mark.parametrize("game", ["opposition", "draw-steel", "cairn", "fifth-edition"])
def test_a_site_starts_with_an_example_in_the_game_that_is_named(tmp_path, game):
    assert foefolio(tmp_path, "init", ".", "--game", game).exit_code == 0
    assert {entry["system"] for entry in exported(tmp_path).values()} == {game}
    assert foefolio(tmp_path, "fmt", "--check").exit_code == 0


def test_a_game_that_has_no_examples_gets_a_new_entry(tmp_path):
    write(
        tmp_path,
        {"games/own/game.yaml": "name: Own\nkinds: {foe: {fields: {grit: {example: 4, type: number}}}}"},
    )
    assert foefolio(tmp_path, "init", ".", "--game", "own").exit_code == 0
    assert exported(tmp_path)["examples/example"]["grit"] == 4


def test_init_in_an_unknown_game_writes_nothing_and_points_to_new_game(tmp_path):
    done = foefolio(tmp_path, "init", "site", "--game", "Moth Ship")
    assert (done.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "`foefolio new game moth-ship`" in done.output


def test_an_unknown_system_points_to_new_game(site):
    write(site, {"content/a.yaml": "system: moth-ship\nkind: foe\nname: A\n"})
    assert "foefolio new game" in " ".join(foefolio(site, "check").output.split())


def test_a_new_game_works_as_it_is_written(site):
    assert foefolio(site, "new", "game", "night-watch").exit_code == 0
    lurker = exported(site)["night-watch/cellar-lurker"]
    assert (lurker["system"], lurker["bonus"]) == ("night-watch", 2)
    assert "name: Night Watch\n" in (site / "games/night-watch/game.yaml").read_text("utf-8")
    assert '"night-watch"' in (site / ".foefolio/entry.schema.json").read_text("utf-8")
    assert (site / ".foefolio/game.schema.json").is_file()


def test_a_copy_has_its_models_rules_and_notice(site):
    assert foefolio(site, "new", "game", "mine", "--from", "fifth-edition").exit_code == 0
    hound = exported(site)["mine/scarecrow-hound"]
    assert (hound["system"], hound["hp"], hound["xp"]) == ("mine", 16, 50)
    assert "Creative Commons" in (site / "games/mine/game.yaml").read_text("utf-8")


def test_a_copy_with_a_shipped_games_id_takes_its_place(site):
    assert foefolio(site, "new", "game", "cairn", "--from", "cairn").exit_code == 0
    game = site / "games/cairn/game.yaml"
    game.write_text(game.read_text("utf-8").replace("max: 3, also: armour", "max: 5"), "utf-8")
    assert foefolio(site, "new", "monster", "Crab", "--system", "cairn", "--armor", "5").exit_code == 0
    assert exported(site)["crab"]["armor"] == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "mend"),
    [
        ([], "Give the game an id"),
        (["../Up Here"], "Try `up-here`"),
        (["cairn"], "--from cairn"),
        (["opposition"], "--from opposition"),
        (["mine", "--from", "carin"], "Did you mean `cairn`?"),
        (["taken"], "exists already"),
    ],
)
def test_a_game_that_cannot_be_started_changes_nothing(site, words, mend):
    write(site, {"games/taken/notes.txt": "Mine."})
    before = sorted(site.rglob("*"))
    done = foefolio(site, "new", "game", *words)
    assert (done.exit_code, sorted(site.rglob("*"))) == (2, before)
    assert mend in done.output
