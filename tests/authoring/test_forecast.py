import json
import os
import pty
import signal
import subprocess
import sys

import pytest

from foefolio.engine.forecast.playing import Fight
from support import duels
from support.heroes import TEXTS
from support.sites import ROOT, example, foefolio, make_site, run, write

DUEL = duels.files_of("cairn")
UNNAMED = DUEL["duel.yaml"].replace("party: alone", "party: {heroes: 5}")


@pytest.fixture
def site(tmp_path):
    return make_site(tmp_path, {f"wood/{name}": text for name, text in DUEL.items()})


def forecast(site, *words, fights=20):
    done = foefolio(site, "forecast", *words, "--fights", fights, "--format", "json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def said(done):
    return " ".join(done.output.split())


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_json_counts_fights(site):
    counts = forecast(site, "duel")
    assert list(counts) == ["fights", "wins", "losses", "unfinished", "rounds", "heroes", "not_played"]
    assert counts["fights"] == counts["wins"] + counts["losses"] == sum(counts["rounds"].values()) == 20
    assert counts["heroes"] == [{"name": "Hero", "fell": counts["losses"]}]


def test_an_encounter_is_named_by_its_id_route_or_file(site):
    names = ["wood/duel", "/wood/duel/", "Duel", "./content/wood/duel.yaml", site / "content/wood/duel.yaml"]
    assert [forecast(site, name, fights=1) for name in names] == [forecast(site, "duel", fights=1)] * 5


def test_the_text_starts_with_the_sentence_and_a_pipe_gets_no_progress_bar(site):
    done = foefolio(site, "forecast", "duel", "--fights", 20)
    assert (done.stdout.startswith("The party wins about "), done.stderr) == (True, "")
    assert f"The party won {forecast(site, 'duel')['wins']} of 20 fights." in said(done)


def test_the_seed_the_tactics_and_the_area_reach_the_fights(site):
    assert forecast(site, "duel", "--seed", 1) != forecast(site, "duel")
    options = "--hero-tactics", "focus", "--foe-tactics", "spread", "--area", 4
    text = said(foefolio(site, "forecast", "duel", "--fights", 1, *options))
    assert "The heroes all attack the enemy who has the least health left." in text
    assert "The foes attack whoever has been attacked least." in text
    assert "An area catches 4 enemies" in text


def test_one_fight_can_be_read(site):
    worst = foefolio(site, "forecast", "duel", "--fights", 20, "--log", "worst")
    assert "The party loses" in worst.stdout.splitlines()[0]
    assert "Foe uses claws on Hero" in worst.stdout
    number = worst.stdout.split()[1].rstrip(":")
    assert foefolio(site, "forecast", "duel", "--log", number).stdout == worst.stdout


def test_the_party_is_the_one_named_or_else_the_sample_and_says_so(site):
    write(site / "content", {"open.yaml": UNNAMED})
    sample = ["Bettany Sloe", "Corm", "Wick Tansy"]
    for words, names in {
        "open": sample,
        "wood/duel --party sample": sample,
        "open --party alone": ["Hero"],
    }.items():
        assert [hero["name"] for hero in forecast(site, *words.split(), fights=1)["heroes"]] == names
        assert ("sample party" in said(foefolio(site, "forecast", *words.split(), "--fights", 1))) == (
            names == sample
        )


def test_a_new_game_can_be_forecast_at_once_and_without_heroes_gives_the_foes_damage(tmp_path):
    assert foefolio(make_site(tmp_path, {}), "new", "game", "mine").exit_code == 0
    assert forecast(tmp_path, "under-the-stairs")["heroes"][0]["name"] == "Maud"
    change(tmp_path / "content/mine/under-the-stairs.yaml", "party: the-lodgers\n", "")
    (tmp_path / "content/mine/the-lodgers.yaml").unlink()
    assert "`the-lodgers`, is missing" in said(foefolio(tmp_path, "forecast", "under-the-stairs"))
    change(tmp_path / "games/mine/game.yaml", "sample_party: the-lodgers\n", "")
    assert forecast(tmp_path, "under-the-stairs", fights=40)["mean_damage"] == pytest.approx(3.5, abs=0.5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            "duel --party others",
            "`others` is an Opposition party, which cannot be used here. Name a Cairn party.",
        ),
        ("duel --party alon", "There is no party `alon`. Did you mean `alone`?"),
        (
            "foe",
            "`foe` is a Cairn monster, which cannot be used here. Name an entry whose kind is encounter.",
        ),
        ("dule", "There is no encounter `dule`. Did you mean `duel`?"),
        ("duel --fights 100001", "A forecast plays from 1 to 100,000 fights, not 100,001."),
        ("duel --fights 0", "A forecast plays from 1 to 100,000 fights, not 0."),
        ("duel --log best", "Write `typical`, `worst` or a fight's number, not `best`."),
        ("duel --party idlers --fights 100000", "The heroes can do no harm"),
        ("lost", "There is no party `nobody`."),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_mend(site, words, message):
    files = {
        "george.yaml": TEXTS["george.yaml"],
        "others.yaml": "system: opposition\nkind: party\nname: Others\nheroes: [george]\n",
        "idler.yaml": DUEL["hero.yaml"].replace("[axe (d8)]", "[twig (d2)]").replace("Hero", "Idler"),
        "idlers.yaml": "system: cairn\nkind: party\nname: Idlers\nheroes: [idler]\n",
        "lost.yaml": DUEL["duel.yaml"].replace("alone", "nobody").replace("Duel", "Lost"),
    }
    write(site / "content", files)
    done = foefolio(site, "forecast", *words.split())
    assert (done.exit_code > 0, done.stdout) == (True, "")
    assert message in said(done)


def test_harmless_foes_are_named_at_once_and_are_no_error(site):
    change(site / "content/wood/foe.yaml", "attacks: [claws (d6+d6)]", "")
    done = foefolio(site, "forecast", "duel", "--fights", 100_000)
    assert (done.exit_code, done.stdout[:23]) == (0, "The foes can do no harm")
    assert forecast(site, "duel", fights=5)["wins"] == 5


@pytest.mark.slow
def test_one_core_and_two_give_the_same_forecast(site):
    one, two = (run(site, "forecast", "duel", "--fights", 80, env={"FOEFOLIO_JOBS": n}) for n in "12")
    assert "of 80 fights" in one.stdout
    assert one.stdout == two.stdout


@pytest.mark.slow
def test_a_terminal_shows_progress_and_ctrl_c_stops_every_process_cleanly(site):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "foefolio", "forecast", "duel", "--fights", "100000"]
    env = os.environ | {"FOEFOLIO_JOBS": "2", "TERM": "xterm"}
    with subprocess.Popen(
        command,
        cwd=site,
        env=env,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        os.close(terminal)
        shown = b""
        while shown.count(b"/100000") < 5:
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        # Reading fails once every process has closed the terminal.
        with pytest.raises(OSError, match="Input/output"):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert (process.returncode, shown.split()[-1], b"Traceback" in shown) == (1, b"Aborted!", False)


def test_a_build_and_a_plain_diff_play_no_fight(site, monkeypatch):
    monkeypatch.setattr(Fight, "finish", lambda fight: pytest.fail("A fight was played"))
    monkeypatch.setenv("FOEFOLIO_JOBS", "1")
    commit(site)
    change(site / "content/wood/foe.yaml", "hp: 5", "hp: 9")
    assert [foefolio(site, command).exit_code for command in ("build", "diff")] == [0, 0]
    with pytest.raises(pytest.fail.Exception):
        foefolio(site, "diff", "--forecast")


def commit(site):
    for words in ("init", "add -A", "commit -m Start"):
        subprocess.run(["git", *words.split()], cwd=site, check=True, capture_output=True)


def forecasts_in_diff(site, fights=30):
    done = foefolio(site, "diff", "--forecast", "--fights", fights)
    assert done.exit_code == 0, done.output
    return done.stdout.partition("### Forecasts\n\n")[2].partition("\n\n")[0].splitlines()


def test_diff_gives_the_chance_before_and_after_on_the_same_seeds(site):
    commit(site)
    before = forecast(site, "duel", fights=50)["wins"]
    change(site / "content/wood/foe.yaml", "armor: 2", "armor: 0")
    after = forecast(site, "duel", fights=50)["wins"]
    name, was, now, moved = forecasts_in_diff(site, 50)
    assert (name, was[:21], now[:18]) == ("- Duel", "  - Before: The party", "  - Now: The party")
    assert f"up {2 * (after - before)} points, from {2 * before}% to {2 * after}%" in moved


@pytest.mark.parametrize(
    ("file", "old", "new", "touched"),
    [
        ("content/base.yaml", "hp: 5", "hp: 6", ["- Duel"]),
        ("content/wood/hero.yaml", "hp: 4", "hp: 6", ["- Duel"]),
        ("content/wood/alone.yaml", "[hero]", "[hero, wren]", ["- Duel"]),
        ("games/cairn/game.yaml", "reduce_by: armor", "reduce_by: armor + 1", ["- Duel"]),
        ("content/wren.yaml", "hp: 4", "hp: 6", []),
        ("content/wood/duel.yaml", "groups:", "description: At dusk.\ngroups:", []),
    ],
)
def test_diff_plays_only_the_encounters_that_a_change_reaches(site, file, old, new, touched):
    variant = "system: cairn\nkind: monster\nname: Foe\nextends: base\n"
    base = DUEL["foe.yaml"].replace("Foe", "Base")
    write(site / "content", {"base.yaml": base, "wood/foe.yaml": variant, "wren.yaml": TEXTS["wren.yaml"]})
    write(site, {"games/cairn/game.yaml": (ROOT / "generator/foefolio/systems/cairn/game.yaml").read_bytes()})
    commit(site)
    change(site / file, old, new)
    assert forecasts_in_diff(site, 1)[:1] == touched


def test_diff_follows_a_change_to_a_familys_malice(tmp_path):
    encounter = "system: draw-steel\nkind: encounter\nname: Raid\nparty: {heroes: 4, level: 1}\ngroups: [{members: [{creature: goblin-warrior}]}]\n"
    malice = "system: draw-steel\nkind: malice\nname: Goblin Malice\nfeatures: [{name: Howl, cost: 3 Malice, text: They howl.}]\n"
    files = {"goblins/goblin-warrior.yaml": example("goblin-warrior"), "goblins/malice.yaml": malice}
    commit(make_site(tmp_path, files | {"raid.yaml": encounter}))
    change(tmp_path / "content/goblins/malice.yaml", "3 Malice", "5 Malice")
    assert forecasts_in_diff(tmp_path, 1)[0] == "- Raid, with the sample party"


def test_diff_names_the_encounters_past_its_limit(site):
    commit(site)
    write(
        site / "content", {f"{n:02}.yaml": DUEL["duel.yaml"].replace("Duel", f"Day {n}") for n in range(11)}
    )
    lines = forecasts_in_diff(site, 1)
    assert sum(line.startswith("  - New: The party") for line in lines) == 10
    assert lines[-1] == "- Not played, since the limit is 10 encounters: Day 10"
