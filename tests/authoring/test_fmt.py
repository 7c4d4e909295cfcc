import resource
import subprocess
import sys
from pathlib import Path

import pytest

from foefolio.authoring.respelling import respelled
from foefolio.content.entries.load import load_entry
from foefolio.content.reading.source import Source
from foefolio.game_file.registry import Games
from support.kinds import KINDS, with_keys, with_numbers
from support.sites import example, foefolio, make_site

GOBLIN, NPC = "goblin-spinecleaver", "skurling-fire-belcher"
UNTIDY = example(NPC, "hp: 10", 'HP: "10" # Tough.')
TIDY = example(NPC, "hp: 10", "hp: 10 # Tough.")


def tidied(text):
    source = Source("", text)
    entry = load_entry(source, "a.yaml", Games())
    assert source.problems == []
    return respelled(entry)


@pytest.mark.parametrize("kind", KINDS)
def test_keys_and_numbers_of_any_kind_are_respelt_and_nothing_else_moves(kind):
    untidy = with_numbers(KINDS[kind], lambda number: f'"{number.replace("-", "−")}.0"')
    assert tidied(with_keys(untidy, lambda key: key.replace("_", " ").title())) == KINDS[kind]


@pytest.mark.parametrize(
    ("name", "old", "untidy", "tidy"),
    [
        (GOBLIN, "organization: minion", "organization: Minion  # é", "organization: minion  # é"),
        (GOBLIN, "signature: true", "signature: yes", "signature: true"),
        (GOBLIN, "[climb]", "Climb, swim # Both.", "[climb, swim] # Both."),
        (GOBLIN, "stability: 0", "immunities: {fire: 5}", "immunities: [fire 5]"),
        (
            GOBLIN,
            "stability: 0",
            "immunities:\n  fire: 5\n  cold: 2\n# Next.",
            "immunities: [fire 5, cold 2]\n# Next.",
        ),
        (GOBLIN, "stability: 0", "immunities:\n  fire: 5 # Kept.\n  cold: 2", None),
        (
            GOBLIN,
            "push 4",
            "m < 2 slowed (Save Ends); Might<weak dazed (Eot)",
            "M<2 slowed (save ends); M<WEAK dazed (EoT)",
        ),
        (GOBLIN, "name: Axe", "name: No", 'name: "No"'),
        (GOBLIN, "size: 1S", "size: 2", None),
        (GOBLIN, "speed: 5", "speed: &pace 5\nturns: *pace", None),
        (NPC, "d8 fire", "D8 Fire damage", "d8 fire"),
        (NPC, "Fire cannot hurt it.", "Bite: nasty # Ouch.", '"Bite: nasty" # Ouch.'),
        (
            NPC,
            "strengths:\n  - Fire cannot hurt it.",
            "strengths: Hides. # Well.",
            "strengths:\n  - Hides. # Well.",
        ),
        (
            NPC,
            "strengths:\n  - Fire cannot hurt it.",
            "strengths: >-\n  Hides\n  well.",
            "strengths:\n  - Hides well.",
        ),
        (NPC, "  - when: doused with water\n    d", "  When: wet\n  d", "  - when: wet\n    d"),
    ],
)
def test_an_accepted_spelling_becomes_canonical_and_comments_stay(name, old, untidy, tidy):
    expected = example(name, old, tidy or untidy)
    assert tidied(example(name, old, untidy)) == expected
    assert tidied(expected) == expected


def test_check_changes_nothing_and_fails_until_the_files_are_rewritten(tmp_path):
    file = make_site(tmp_path, {"a.yaml": UNTIDY}) / "content/a.yaml"
    file.chmod(0o640)
    assert (foefolio(tmp_path, "fmt", "--check").exit_code, file.read_text("utf-8")) == (1, UNTIDY)
    assert (foefolio(tmp_path, "fmt").exit_code, file.read_text("utf-8")) == (0, TIDY)
    assert foefolio(tmp_path, "fmt", "--check").exit_code == 0
    assert file.stat().st_mode & 0o777 == 0o640


def test_line_ends_stay_and_the_encoding_becomes_utf_8(tmp_path):
    make_site(tmp_path, {"a.yaml": UNTIDY.replace("\n", "\r\n"), "b.yaml": UNTIDY.encode("utf-16")})
    foefolio(tmp_path, "fmt")
    assert (tmp_path / "content/a.yaml").read_bytes() == TIDY.replace("\n", "\r\n").encode()
    assert (tmp_path / "content/b.yaml").read_bytes() == TIDY.encode()


@pytest.mark.parametrize("fault", ["stamnia: 5\n", "notes: Room #3\n"])
def test_a_file_with_a_mistake_is_left_and_the_rest_are_rewritten(tmp_path, fault):
    make_site(tmp_path, {"a.yaml": UNTIDY + fault, "b.yaml": UNTIDY})
    assert foefolio(tmp_path, "fmt").exit_code == 1
    assert (tmp_path / "content/a.yaml").read_text("utf-8") == UNTIDY + fault
    assert (tmp_path / "content/b.yaml").read_text("utf-8") == TIDY


def test_a_moved_entry_s_pointer_to_the_editors_schema_is_mended(tmp_path):
    foefolio(tmp_path, "init", ".")
    moved = (tmp_path / "content/examples/ditch-robber.yaml").rename(tmp_path / "content/robber.yaml")
    foefolio(tmp_path, "fmt", "content/robber.yaml")
    assert moved.read_text("utf-8").startswith("# yaml-language-server: $schema=../.foefolio/entry.schema")


def test_a_full_disk_leaves_the_source_whole(tmp_path):
    make_site(tmp_path, {"a.yaml": UNTIDY})
    done = subprocess.run(
        [sys.executable, "-B", "-m", "foefolio", "fmt"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 1
    assert "content/a.yaml:1:1 error[unwritable]" in done.stderr
    assert {path.name: path.read_text("utf-8") for path in (tmp_path / "content").iterdir()} == {
        "a.yaml": UNTIDY
    }


def test_an_interruption_leaves_the_source_whole(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    make_site(tmp_path, {"a.yaml": UNTIDY})
    monkeypatch.setattr(Path, "replace", interrupt)
    assert foefolio(tmp_path, "fmt").exit_code == 1
    assert {path.name: path.read_text("utf-8") for path in (tmp_path / "content").iterdir()} == {
        "a.yaml": UNTIDY
    }


def test_a_file_that_is_saved_while_fmt_runs_keeps_what_was_saved(tmp_path, monkeypatch):
    def save_meanwhile(entry):
        (tmp_path / "content/a.yaml").write_text(saved, "utf-8")
        return respelled(entry)

    saved = f"{UNTIDY}notes: Typed just now.\n"
    make_site(tmp_path, {"a.yaml": UNTIDY, "b.yaml": UNTIDY})
    monkeypatch.setattr("foefolio.cli.fmt.respelled", save_meanwhile)
    done = foefolio(tmp_path, "fmt")
    assert done.exit_code == 1
    assert "content/a.yaml:1:1 error[edited] This file was saved while `fmt` ran." in done.stderr
    assert (tmp_path / "content/a.yaml").read_text("utf-8") == saved
    assert (tmp_path / "content/b.yaml").read_text("utf-8") == TIDY


def test_a_control_character_in_a_file_s_name_is_not_printed(tmp_path):
    make_site(tmp_path, {"a.yaml": TIDY})
    assert "There is no \ufffd[2J.yaml" in foefolio(tmp_path, "check", "\x1b[2J.yaml").stderr
