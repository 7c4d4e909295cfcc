"""What an import or export may replace."""

import hashlib
import shutil
from pathlib import Path

import pytest

from convert.samples import SLINGER_ENTRY
from foefolio.convert.importing import import_files
from foefolio.convert.target import LEDGER
from foefolio.game_file.registry import Games
from support import sites

HILLS = "Bandit (-1). HP 6, Armor 0, Speed 10.\nStrengths: From the hills.\n"
SEA = "Bandit (-3). HP 30, Armor 2, Speed 10.\nStrengths: From the sea.\n"
TOUGHER = HILLS.replace("HP 6", "HP 7")


def hit_points(desk):
    return {path: desk.entry(path)["hp"] for path in desk.texts()}


def forget_sources(desk):
    """Leaves the ledger as it was written before it named sources."""
    lines = (f"{hashlib.sha256(text.encode()).hexdigest()}  {path}\n" for path, text in desk.texts().items())
    desk.put({LEDGER: "".join(lines)}, desk.content)


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("knows_sources", [True, False])
def test_a_namesake_is_kept_beside_an_earlier_import_and_each_is_refreshed_by_its_source(
    desk, knows_sources, force
):
    for name, text in [
        ("hills.txt", HILLS),
        ("sea.txt", SEA),
        ("sea.txt", SEA.replace("30", "31")),
        ("hills.txt", TOUGHER),
    ]:
        desk.run({name: text}, name, force=force)
        if not knows_sources:
            forget_sources(desk)
    assert hit_points(desk) == {"bandit.yaml": 7, "bandit-2.yaml": 31}
    assert desk.run().paths == {"unchanged": ["bandit-2.yaml", "bandit.yaml"]}


def test_namesakes_from_two_files_are_both_kept_however_alike_they_are(desk):
    desk.run({"a/bandit.txt": HILLS}, "a/bandit.txt")
    desk.run({"b/bandit.txt": TOUGHER}, "b/bandit.txt")
    assert hit_points(desk) == {"bandit.yaml": 6, "bandit-2.yaml": 7}
    assert desk.problems == [("warning", "namesake-kept", 1, 1)]


def test_a_source_that_has_moved_still_refreshes_its_entry(desk):
    desk.run({"a/hills.txt": HILLS}, "a/hills.txt")
    (desk.source / "a").rename(desk.source / "b")
    assert desk.run({"b/hills.txt": TOUGHER}, "b/hills.txt").paths == {"refreshed": ["bandit.yaml"]}


def test_pasted_text_refreshes_only_an_entry_that_is_much_like_it(desk):
    for text in (HILLS, SEA, TOUGHER):
        import_files([], desk.content, Games(), pasted=text)
    assert hit_points(desk) == {"bandit.yaml": 7, "bandit-2.yaml": 30}


def test_edits_outlast_a_namesake_and_a_correction(desk):
    desk.run({"hills.txt": HILLS})
    edited = desk.texts()["bandit.yaml"] + "notes: Mine\n"
    desk.put({"bandit.yaml": edited}, desk.content)
    desk.run({"hills.txt": TOUGHER, "sea.txt": SEA})
    assert [code for severity, code, _, _ in desk.problems if severity == "error"] == ["edited"]
    assert (desk.texts()["bandit.yaml"], sorted(hit_points(desk).values())) == (edited, [6, 30])


@pytest.mark.parametrize("name", ["json", "csv"])
@pytest.mark.parametrize("out", ["mine.json", "link", "mine.csv"])
def test_an_export_leaves_a_file_that_it_did_not_write(desk, name, out):
    desk.put({"a.yaml": SLINGER_ENTRY}, desk.content)
    mine = {"mine.json": '[{"name": "Eel"}]\n', "mine.csv": "id,name\n1,Eel\n"}
    desk.put(mine, Path())
    Path("link").symlink_to("mine.json")
    result = desk.export(name, "--out", out)
    assert (result.exit_code, "is not known as Foefolio's" in result.stderr) == (1, True)
    assert {path: Path(path).read_text() for path in mine} == mine
    assert Path("link").is_symlink()


def test_not_even_force_exports_over_the_settings(desk):
    desk.put({"a.yaml": SLINGER_ENTRY}, desk.content)
    assert desk.export("json", "--out", "mkdocs.yml", "--force").exit_code == 2
    assert Path("mkdocs.yml").read_text().startswith("site_name: Fen")


@pytest.mark.parametrize("name", ["json", "csv"])
def test_an_earlier_export_is_replaced_unasked(desk, name):
    for creature in ("Marsh", "Fen"):
        desk.put({"a.yaml": SLINGER_ENTRY.replace("Marsh", creature)}, desk.content)
        assert desk.export(name, "--out", "foes").exit_code == 0
    assert "Fen Slinger" in Path("foes").read_text(encoding="utf-8")


def test_an_export_uses_no_name_that_windows_reserves(desk):
    desk.put({"aux.yaml": SLINGER_ENTRY}, desk.content)
    desk.export("markdown", "--out", "out")
    assert list(desk.texts("out")) == ["aux_.md"]


@pytest.mark.parametrize(
    ("name", "out"),
    [("json", "a.json"), ("csv", "a.csv"), *((name, "out") for name in ("markdown", "obsidian", "foundry"))],
)
def test_an_export_that_was_edited_is_replaced_only_by_force(desk, name, out):
    desk.put({"a.yaml": SLINGER_ENTRY}, desk.content)
    desk.export(name, "--out", out)
    (file,) = Path(out).glob("a.*") if out == "out" else [Path(out)]
    edited = file.read_bytes().replace(b"Marsh Slinger", b"Mud Slinger")
    file.write_bytes(edited)
    result = desk.export(name, "--out", out)
    assert (result.exit_code, "was edited" in result.stderr, file.read_bytes()) == (1, True, edited)
    assert desk.export(name, "--out", out, "--force").exit_code == 0
    assert b"Mud Slinger" not in file.read_bytes()


def test_exports_share_a_folder_and_may_fill_an_empty_file(desk):
    Path("a.csv").touch()
    for creature in ("Marsh", "Fen"):
        desk.put({"a.yaml": SLINGER_ENTRY.replace("Marsh", creature)}, desk.content)
        assert [desk.export(name, "--out", f"a.{name}").exit_code for name in ("csv", "json")] == [0, 0]
    assert len(Path(LEDGER).read_text().splitlines()) == 2


@pytest.mark.parametrize("is_first", [True, False])
def test_an_import_that_was_killed_at_any_step_knows_its_own_files(desk, monkeypatch, is_first):
    def sources(hp):
        return {f"{name}.txt": HILLS.replace("Bandit", name).replace("6", str(hp)) for name in ("Ash", "Elm")}

    def keeping_the_disk(path, target):
        for step in (lambda: None, lambda: replace(path, target)):
            step()
            states.append(shutil.copytree(desk.content, f"state-{len(states)}"))

    if not is_first:
        desk.run(sources(7))
    states, replace = [], Path.replace
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", keeping_the_disk)
        desk.run(sources(8))
    assert len(states) == 8
    for state in states:
        shutil.rmtree(desk.content)
        shutil.copytree(state, desk.content)
        desk.run(sources(9))
        assert (desk.problems, hit_points(desk)) == ([], {"ash.yaml": 9, "elm.yaml": 9})


def test_an_editors_schema_is_refreshed_unless_it_was_edited(tmp_path):
    sites.foefolio(tmp_path, "init", ".")
    schema = tmp_path / ".foefolio/entry.schema.json"
    edited = schema.read_text("utf-8").replace("Foefolio entry", "My entry")
    schema.write_text(edited, "utf-8")
    assert sites.foefolio(tmp_path, "new", "game", "moss").exit_code == 0
    assert schema.read_text("utf-8") == edited
    schema.unlink()
    sites.foefolio(tmp_path, "init", "--update")
    sites.foefolio(tmp_path, "new", "game", "fern")
    assert '"fern"' in schema.read_text("utf-8")
