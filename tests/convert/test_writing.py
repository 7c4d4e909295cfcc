import errno
from pathlib import Path

import pytest

from convert.samples import BOG_IMP, HAZARD, SLINGER, SLINGER_ENTRY
from foefolio.convert.importing import import_files
from foefolio.convert.target import LEDGER
from foefolio.game_file.registry import Games

FASTER = SLINGER.replace("speed: 5", "speed: 6")
PATH = "marsh-slinger.yaml"


def test_an_identical_file_is_left_alone(desk):
    desk.run({"a.yaml": SLINGER})
    before = (desk.content / PATH).stat().st_ino
    assert desk.run().paths == {"unchanged": [PATH]}
    assert (desk.content / PATH).stat().st_ino == before


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_unedited_import_is_refreshed_whatever_git_did_to_its_line_ends(desk, line_end):
    desk.run({"a.yaml": SLINGER})
    desk.put({PATH: SLINGER_ENTRY.replace("\n", line_end)}, desk.content)
    assert desk.run({"a.yaml": FASTER}).paths == {"refreshed": [PATH]}
    assert desk.entry(PATH)["speed"] == 6


def test_an_edited_file_is_replaced_only_by_force(desk):
    desk.run({"a.yaml": SLINGER})
    desk.put({PATH: SLINGER_ENTRY + "# Mine\n"}, desk.content)
    desk.run()
    assert desk.problems == [("error", "edited", 1, 1)]
    assert desk.texts() == {PATH: SLINGER_ENTRY + "# Mine\n"}
    desk.run(force=True)
    assert desk.texts() == {PATH: SLINGER_ENTRY}


def test_a_damaged_ledger_makes_files_count_as_edited(desk):
    desk.run({"a.yaml": SLINGER})
    desk.put({LEDGER: b"\xff\x00junk"}, desk.content)
    desk.run({"a.yaml": FASTER})
    assert desk.problems == [("error", "edited", 1, 1)]


def test_not_even_force_replaces_a_source(desk):
    desk.put({PATH: SLINGER})
    report = import_files([desk.source], desk.source, Games(), force=True)
    assert [problem.code for problem in report.problems] == ["overwrites-source"]
    assert desk.texts(desk.source) == {PATH: SLINGER}


def test_a_target_inside_the_source_is_not_read_back(desk):
    desk.put({"a.yaml": SLINGER})
    reports = [import_files([desk.source], desk.source / "new", Games()) for _ in range(2)]
    assert (reports[1].paths, reports[1].problems) == ({"unchanged": [PATH]}, [])


@pytest.mark.parametrize(("link", "to"), [("eels", "elsewhere"), (f"eels/{PATH}", "elsewhere/mine.yaml")])
def test_nothing_is_written_through_a_link_out_of_the_target(desk, link, to):
    desk.put({"mine.yaml": "Mine"}, Path("elsewhere"))
    (desk.content / link).parent.mkdir(parents=True)
    (desk.content / link).symlink_to(Path(to).resolve())
    desk.run({"Eels/a.yaml": SLINGER}, force=True)
    assert desk.problems == [("error", "outside-target", 1, 1)]
    assert desk.texts("elsewhere") == {"mine.yaml": "Mine"}


def test_a_link_out_of_an_imported_folder_is_not_followed(desk):
    desk.put({"a.yaml": SLINGER}, Path("elsewhere"))
    desk.source.mkdir()
    (desk.source / "a.yaml").symlink_to(Path("elsewhere/a.yaml").resolve())
    (desk.source / "circle").symlink_to(desk.source.resolve())
    desk.run()
    assert (desk.problems, desk.texts()) == ([("error", "outside-content", 1, 1)], {})


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_or_interrupted_write_leaves_everything_whole(desk, monkeypatch, failure):
    def fail(*arguments):
        raise failure

    desk.run({"a.yaml": SLINGER})
    desk.put({"a.yaml": FASTER})
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail)
        assert desk.command("import", "source", "--into", "content").exit_code == 1
    assert sorted(path.name for path in desk.content.iterdir()) == [LEDGER, PATH]
    assert (desk.texts(), desk.texts(desk.source)) == ({PATH: SLINGER_ENTRY}, {"a.yaml": FASTER})
    assert desk.run().paths == {"refreshed": [PATH]}


def test_one_bad_file_is_reported_and_the_rest_go_through(desk):
    desk.put(
        {"a.yaml": SLINGER, "b.yaml": "name: Café".encode("cp1252"), "c.yaml": HAZARD, "README.md": "Hi"}
    )
    result = desk.command("import", "source", "--into", "content")
    assert (result.exit_code, result.stdout) == (1, "Imported 2 entries to content: 2 new.\n")
    assert result.stderr.startswith(f"{Path('source/b.yaml')}:1:10 error[encoding]")


@pytest.mark.parametrize(
    ("text", "named", "severity", "words"),
    [
        ("colour: red", "", "warning", "No stat block"),
        ("colour: red", "a.yaml", "error", "No stat block"),
        (SLINGER_ENTRY, "a.yaml", "error", "a Foefolio entry already"),
        ("", "", "error", "empty"),
    ],
)
def test_a_file_without_a_stat_block_is_explained(desk, text, named, severity, words):
    desk.run({"a.yaml": text}, named)
    assert desk.problems == [(severity, "unknown-format", 1, 1)]
    assert words in desk.report.problems[0].cause


def test_a_stat_block_can_be_pasted_on_standard_input(desk):
    result = desk.command("import", "-", "--into", "content", input=BOG_IMP)
    assert (result.exit_code, result.stdout) == (0, "Imported 1 entry to content: 1 new.\n")


@pytest.mark.parametrize(("path", "status"), [("missing", 2), ("source", 1)])
def test_importing_nothing_fails(desk, path, status):
    desk.source.mkdir()
    assert desk.command("import", path, "--into", "content").exit_code == status
    assert not desk.content.exists()


def test_pasted_yaml_whose_aliases_explode_is_refused_by_name(desk):
    layers = "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
    result = desk.command("import", "-", "--into", "content", input=f"{SLINGER}a0: &a0 x\n{layers}")
    assert result.exit_code == 1
    assert "limit of 500,000 values" in result.stderr
