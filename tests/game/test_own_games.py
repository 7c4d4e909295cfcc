"""A site's own `games/<id>/`."""

import json
import random
import shutil

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.problems import SetupError
from foefolio.content.project import Project
from foefolio.convert.bbcode_export import to_bbcode
from foefolio.convert.markdown_export import to_markdown
from foefolio.data import SHIPPED_GAMES
from foefolio.game_file.registry import Games
from support import games, html, sites


def site_with(folder, game_files, entries=None):
    sites.write(folder, game_files)
    return sites.make_site(folder, entries or {"mouse.yaml": games.MOUSE})


def found(folder):
    return [(each["file"], each["line"], each["column"], each["code"]) for each in sites.problems(folder)]


def test_a_folder_beside_the_settings_is_a_game_with_pages_filters_and_a_notice(tmp_path):
    site = sites.build(site_with(tmp_path, games.files()))
    page = html.read(site / "mouse").text
    assert "Beastie" in page and "Hearts 2" in page
    assert "Test Site plays Burrows {with friends}." in page
    bestiary = json.loads((site / "data/bestiary.json").read_text("utf-8"))
    assert bestiary["games"][0]["columns"] == ["hearts"]
    assert (bestiary["facets"][-1]["label"], bestiary["facets"][-1]["cells"]) == ("Hearts", [2])
    assert html.broken_links(site) == []


def test_an_export_has_the_notice_as_the_pages_do(tmp_path):
    catalog = compile_content(
        Project(site_with(tmp_path, games.files()) / "content", name="Test Site", games=Games(tmp_path))
    )
    (mouse,) = (entry for entry in catalog.entries if entry.id == "mouse")
    assert to_markdown(mouse, catalog).endswith("Test Site plays Burrows &#123;with friends}.\n")
    assert to_bbcode(mouse, catalog).endswith("[i]Test Site plays Burrows {with friends}.[/i]\n")


def test_two_sites_in_one_process_each_have_their_own_game_of_one_name(tmp_path):
    first = site_with(tmp_path / "first", games.files())
    second = site_with(tmp_path / "second", games.files(game="name: Warrens\n"))
    assert [Games(site)["burrows"].name for site in (first, second)] == ["Burrows", "Warrens"]
    assert "burrows" not in Games()


def test_a_rebuild_sees_a_changed_schema_and_keeps_entries_while_the_game_is_unchanged(tmp_path):
    site_with(tmp_path, games.files())
    memo = {}

    def rebuilt():
        catalog = compile_content(Project(tmp_path / "content", games=Games(tmp_path)), memo=memo)
        return [each.code for each in catalog.problems], memo["mouse.yaml"][1]

    (problems, first), (_, second) = rebuilt(), rebuilt()
    assert problems == [] and first is second
    schema = tmp_path / "games/burrows/schemas/critter.json"
    schema.write_text(schema.read_text().replace('"minimum": 1', '"minimum": 3'))
    assert rebuilt()[0] == ["out-of-range"]


def test_a_rebuild_reads_an_entry_whose_game_has_been_added(tmp_path):
    sites.make_site(tmp_path, {"mouse.yaml": games.MOUSE})
    memo = {}
    before = compile_content(Project(tmp_path / "content", games=Games(tmp_path)), memo=memo)
    sites.write(tmp_path, games.files())
    after = compile_content(Project(tmp_path / "content", games=Games(tmp_path)), memo=memo)
    assert ([each.code for each in before.problems], after.problems) == (["unknown-system"], [])


def test_a_shipped_games_schemas_and_templates_work_when_copied_and_its_python_does_not_run(tmp_path):
    copy = shutil.copytree(SHIPPED_GAMES / "opposition", tmp_path / "games/rivalry")
    for file in (*copy.glob("schemas/*.json"), copy / "glossary.yaml"):
        file.write_text(file.read_text("utf-8").replace("opposition", "rivalry"), "utf-8")
    (copy / "hooks.py").write_text("raise SystemExit('ran')")
    text = sites.example("skurling-fire-belcher", "system: opposition", "system: rivalry")
    sites.make_site(tmp_path, {"good.yaml": text, "bad.yaml": text + "family: [1, 2]\n"})
    assert [(file, code) for file, _, _, code in found(tmp_path)] == [("content/bad.yaml", "wrong-type")]


@pytest.mark.parametrize(
    ("game", "place", "code", "words"),
    [
        ("", (1, 1), "one-entry-per-file", "one game per file"),
        ("summary: x\n", (1, 1), "missing-field", "needs `name`"),
        ("name: B\nfliters: {}\n", (2, 1), "unknown-field", "Did you mean `filters`?"),
        ("name: B\nformat: 2\n", (2, 9), "out-of-range", "Upgrade Foefolio."),
        ("name: B\nkinds:\n  critter: {role: creatur}\n", (3, 19), "unknown-value", "`creature`"),
        ("name: B\nkinds:\n  criter: {label: C}\n", (3, 11), "bad-game", "Did you mean `critter`?"),
        ("name: B\ntools:\n  dig: {name: D, summary: S}\n", (3, 8), "bad-game", "assets/dig.js"),
        ("name: B\nname: C\n", (2, 1), "duplicate-key", "lines 1 and 2"),
    ],
)
def test_a_mistake_in_game_yaml_is_one_problem_at_its_place(tmp_path, game, place, code, words):
    (problem,) = sites.problems(site_with(tmp_path, games.files(game=game)))
    assert (problem["file"], (problem["line"], problem["column"])) == ("games/burrows/game.yaml", place)
    assert problem["code"] == code and words in problem["message"]


def test_text_that_yaml_drops_from_game_yaml_is_a_warning(tmp_path):
    site_with(tmp_path, games.files(game="name: B\nsummary: The #1 game\n"))
    assert [(file, code) for file, _, _, code in found(tmp_path)] == [
        ("games/burrows/game.yaml", "dropped-text")
    ]


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ('{"type": "object",}', "not valid JSON at line 1"),
        ("[]", "is not a schema"),
        ('{"properties": {"a": {"$ref": "#/$defs/b"}}}', "leads to no schema"),
        ('{"properties": {"a": {"$ref": "#/properties/a"}}}', "refers to itself"),
        ('{"properties": {"a": {"type": "strng"}}}', "properties.a.type"),
        ('{"properties": []}', "properties"),
    ],
)
def test_a_schema_that_cannot_be_used_is_named_with_the_cause(tmp_path, schema, words):
    site_with(tmp_path, games.files(**{"schemas/critter.json": schema}))
    done = sites.foefolio(tmp_path, "check")
    assert done.exit_code == 1 and "critter.json" in done.output and words in done.output


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (games.files("games/My Game"), "Rename it `my-game`."),
        ({"games/burrows/game.yml": games.GAME}, "must be called game.yaml"),
    ],
)
def test_a_folder_that_cannot_be_a_game_says_why(tmp_path, files, words):
    (problem,) = sites.problems(site_with(tmp_path, files))
    assert problem["code"] == "bad-game" and words in problem["message"]


def test_new_fmt_and_show_know_the_sites_own_game(tmp_path):
    site_with(tmp_path, games.files(), {"mouse.yaml": games.MOUSE.replace("hearts: 2", 'Hearts: "2"')})
    assert sites.foefolio(tmp_path, "new", "critter", "Vole", "--hearts", "3").exit_code == 0
    assert sites.foefolio(tmp_path, "fmt").exit_code == 0
    assert (tmp_path / "content/mouse.yaml").read_text() == games.MOUSE
    assert "Hearts: 3" in sites.foefolio(tmp_path, "show", "vole").output


def test_a_damaged_game_yaml_gives_a_game_or_a_placed_problem(tmp_path):
    site_with(tmp_path, games.files())
    whole, chance, outcomes = (
        (SHIPPED_GAMES / "opposition/game.yaml").read_text("utf-8"),
        random.Random(12),
        set(),
    )
    whole = games.GAME + whole[whole.index("  difficulty: {label") : whole.index("  damage:\n    label")]
    for _ in range(150):
        at = chance.randrange(len(whole))
        damage = chance.choice(["", ":", "- ", "[", "{", "\n", "  ", "*a", "1", "yes", "\t", "#"])
        (tmp_path / "games/burrows/game.yaml").write_text(
            whole[:at] + damage + whole[at + chance.randrange(9) :]
        )
        try:
            outcomes.add(Games(tmp_path)["burrows"].id)
        except SetupError as error:
            outcomes.add(str(error).partition(":")[0])
    assert outcomes == {"burrows", "games/burrows/game.yaml"}


def test_games_stored_in_format_1_build_and_give_the_same_numbers(tmp_path):
    shutil.unpack_archive(sites.ROOT / "tests/fixtures/stored/games-1.zip", tmp_path)
    assert sites.foefolio(tmp_path, "build", "--strict").exit_code == 0
    stored, built = (json.loads((tmp_path / at / "entries.json").read_bytes()) for at in ("", "site"))
    assert len(stored) == 10
    assert [{key: now[key] for key in was} for was, now in zip(stored, built, strict=True)] == stored
