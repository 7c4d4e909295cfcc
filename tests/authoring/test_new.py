import json
from pathlib import Path

import pytest

from foefolio.authoring.new_entry import draft
from foefolio.authoring.respelling import respelled
from foefolio.content.entries.load import load_entry
from foefolio.content.reading.source import Source
from foefolio.content.schemas.loading import schemas_of
from foefolio.content.system import System
from foefolio.game_file.registry import Games
from foefolio.systems.draw_steel.rules import formulas
from support.sites import compile_text, foefolio, make_site, problems, write

EVERY_KIND = [(system.id, kind) for system in Games().values() for kind in schemas_of(system)]


@pytest.mark.parametrize(("system", "kind"), EVERY_KIND)
def test_a_new_entry_of_any_kind_is_valid_canonical_and_can_be_shown(tmp_path, system, kind):
    make_site(tmp_path, {})
    assert foefolio(tmp_path, "new", kind, "No: #1", "--system", system, "--in", "marsh").exit_code == 0
    assert problems(tmp_path) == []
    assert foefolio(tmp_path, "fmt", "--check").exit_code == 0
    assert foefolio(tmp_path, "show", "content/marsh/no-1.yaml").stdout.startswith("No: #1\n")
    assert "\n#   notes: Advice for the GM" in (tmp_path / "content/marsh/no-1.yaml").read_text("utf-8")


def test_a_new_creature_takes_its_numbers_from_the_formulas(tmp_path):
    options = "--level", "3", "--organization=Elite", "--role", "brute", "--size", "2"
    foefolio(make_site(tmp_path, {}), "new", "creature", "Bog Lurker", *options)
    (entry,) = json.loads(foefolio(tmp_path, "export", "json").stdout)
    assert [entry[key] for key in ("ev", "stamina", "free_strike", "size")] == [20, 120, 6, "2"]
    assert [tier["damage"] for tier in entry["features"][0]["effects"][0]["tiers"]] == [8, 12, 15]


@pytest.mark.parametrize(
    ("arguments", "field", "value"),
    [
        (["npc", "A", "--wits", "-2", "--Grit=+1"], "attributes", {"grit": 1, "wits": -2}),
        (["monster", "A", "--difficulty", "-2"], "attributes", None),
        (["encounter", "A", "--system", "draw-steel", "--level", "3"], "party", {"heroes": 4, "level": 3}),
    ],
)
def test_an_option_goes_under_its_field_and_no_sample_overrides_it(tmp_path, arguments, field, value):
    assert foefolio(make_site(tmp_path, {}), "new", *arguments).exit_code == 0
    text = (tmp_path / "content/a.yaml").read_text("utf-8")
    assert load_entry(Source("", text), "a.yaml", Games()).data.get(field) == value


@pytest.mark.parametrize("organization", formulas.ORGANIZATIONS)
def test_no_new_creature_is_warned_about(organization):
    for level, role in [(0, "hexer"), (1, "artillery"), (4, "brute"), (7, "support"), (10, "mount")]:
        written = {"name": "A", "level": str(level), "organization": organization, "role": role}
        assert compile_text(draft(Games()["draw-steel"], "creature", written, str)).problems == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["npc", "Kept"], "exists already"),
        (["npc", "Bestiary"], "already has a page"),
        (["npc", "A", "--in", "../.."], "is outside content"),
        (["creature", "A", "--role", "brut"], "Did you mean `brute`?"),
        (["creature", "A", "--levle", "2"], "Did you mean `level`?"),
        (["creature", "A", "--level", "99"], "at most 20"),
        (["creatrue", "A"], "Did you mean `creature`?"),
        (["encounter", "A"], "`--system draw-steel` or `--system opposition`"),
        (["npc"], "Give a kind and a name"),
    ],
)
def test_new_refuses_with_a_reason_and_writes_nothing(tmp_path, arguments, words):
    done = foefolio(make_site(tmp_path, {"kept.yaml": "Mine"}), "new", *arguments)
    assert done.exit_code == 2
    assert words in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.rglob("*.yaml")} == {"kept.yaml": "Mine"}


def test_a_game_with_only_a_schema_can_start_and_tidy_entries(tmp_path):
    moves = {"type": "array", "minItems": 2, "items": {"type": "string"}}
    fields = {"rank": {"type": "integer", "minimum": 3}, "mood": {"enum": ["calm", "cross"]}, "moves": moves}
    write(tmp_path, {"beast.json": json.dumps({"required": [*fields], "properties": fields})})
    game = System("third", "Third", tmp_path, Path())
    text = draft(game, "beast", {"name": "Yak", "mood": "Cross"}, str)
    entry = load_entry(Source("", text.replace("rank: 3", 'Rank: "3"')), "yak.yaml", {"third": game})
    assert [entry.data[name] for name in fields] == [3, "cross", ["To be written"] * 2]
    assert respelled(entry) == text
