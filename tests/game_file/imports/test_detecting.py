from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.content.problems import UnreadableError
from foefolio.convert.documents import Document
from foefolio.convert.formats import formats_of
from foefolio.convert.importing import canonical
from foefolio.data import SHIPPED_GAMES
from foefolio.game_file.registry import Games
from support.importing import OLD_SCHOOL, THRESHOLDS
from support.sites import foefolio, make_site, write

ANT = "# Ant\n4 HP, 8 STR, 11 DEX, 14 WIL\n"


def system_of(path):
    return path.read_text(encoding="utf-8").partition("\n")[0]


def test_a_sites_own_game_is_found_from_the_folder_that_is_imported_into(tmp_path):
    write(make_site(tmp_path / "site", {}), {"games/old-ways/game.yaml": OLD_SCHOOL})
    done = foefolio(tmp_path, "import", "-", "--into", "site/content", stdin="Rat\nAC 9, HD 1, ML 5\n")
    assert done.exit_code == 0, done.output
    assert system_of(tmp_path / "site/content/rat.yaml") == "system: old-ways"


def test_a_sites_own_game_wins_a_tie_and_from_names_the_other(tmp_path):
    copy = (SHIPPED_GAMES / "cairn/game.yaml").read_text(encoding="utf-8")
    write(make_site(tmp_path, {}), {"games/barrow/game.yaml": copy, "ant.md": ANT})
    assert "add `--from cairn`" in foefolio(tmp_path, "import", "ant.md", "--into", "a").stderr
    assert foefolio(tmp_path, "import", "ant.md", "--into", "b", "--from", "cairn").stderr == ""
    assert [system_of(tmp_path / each / "ant.yaml") for each in "ab"] == ["system: barrow", "system: cairn"]
    assert (
        "Did you mean `barrow`?"
        in foefolio(tmp_path, "import", "ant.md", "--into", "c", "--from", "barow").stderr
    )


def test_from_explains_a_file_that_fits_too_poorly_to_be_detected(tmp_path):
    write(tmp_path, {"ants.csv": "Name,HP,Might\nAnt,4,8\n"})
    assert "No stat block" in foefolio(tmp_path, "import", "ants.csv", "--into", "a").stderr
    assert "`str`" in foefolio(tmp_path, "import", "ants.csv", "--into", "a", "--from", "cairn").stderr


def test_an_entry_and_a_page_of_rules_are_not_taken_for_stat_blocks(tmp_path):
    entry = "system: cairn\nkind: monster\nname: Bee\nhp: 1\nstr: 1\ndex: 1\nwil: 1\n"
    rules = "# Gear\nArmor: 1\nCost: 5\n\nA hireling has 3 HP, 10 STR, 10 DEX, 10 WIL.\n"
    write(tmp_path / "in", {"bee.yaml": entry, "gear.md": rules, "monsters/ant.md": ANT})
    assert "a Foefolio entry already" in foefolio(tmp_path, "import", "in", "--into", "out").stderr
    assert [path.name for path in tmp_path.glob("out/*.yaml")] == ["ant.yaml"]
    assert len(list(tmp_path.rglob("out/**/*.yaml"))) == 1


WORDS = [
    *(
        "\n",
        "\n",
        "\n\n",
        "# ",
        "## ",
        "- ",
        "> ",
        "**",
        "_",
        " | ",
        "|",
        ", ",
        ": ",
        " or ",
        "(",
        ")",
        "---\n",
        '"',
    ),
    *(
        "Ant",
        "Features",
        "Abilities",
        "Actions",
        "name",
        "AC 5",
        "HD 1-1",
        "ML 6",
        "Att ",
        "Saves ",
        "2 x ",
        "d6",
    ),
    *(
        "4 HP, 8 STR, 11 DEX, 14 WIL",
        "AC 5, HD 2, ML 6",
        "Tier 1 Solo",
        "HP: 1 | Stress: 2 | ATK: 1",
        "Speed ",
    ),
]
VALUES = st.recursive(
    st.sampled_from(["1", "x", "''", "null", "8/15", "a (d6)", "1/0"]),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(
            st.sampled_from(["name", "value", "death", "use", "text", "0"]), inner, max_size=3
        ).map(lambda pairs: "{" + ", ".join(f"{key}: {value}" for key, value in pairs.items()) + "}")
    ),
    max_leaves=5,
)
KEYS = [
    "name",
    "attacks",
    "weapons",
    "saves",
    "stats",
    "side",
    "abilities",
    "notes",
    "hp",
    "armor",
    "attack 1",
]
RECORDS = st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=4).map(
    lambda pairs: "ac: 1\nhd: 1\nml: 1\n" + "".join(f"{key}: {value}\n" for key, value in pairs.items())
)


def test_any_text_gives_drafts_or_a_placed_problem(tmp_path):
    write(tmp_path, {"games/old-ways/game.yaml": OLD_SCHOOL, "games/thresholds/game.yaml": THRESHOLDS})
    games = Games(tmp_path)
    systems = [games[game] for game in ("cairn", "fifth-edition", "old-ways", "thresholds")]
    outcomes = set()

    @settings(derandomize=True, max_examples=120, deadline=None)
    @given(st.lists(st.sampled_from(WORDS), max_size=25).map("".join) | RECORDS)
    def read(text):
        document = Document(text, is_game_named=True)
        for system, reader in [(game, each) for game in systems for each in formats_of(game).readers]:
            try:
                drafts = reader.read(document)
            except UnreadableError:
                continue
            for draft in drafts:
                outcomes.add((canonical(draft, system, None) is None, draft.notes.failed))
                assert all(0 < note.position.line <= text.count("\n") + 1 for note in draft.notes.items)

    read()
    # Some drafts are refused and some are not, and just those that are refused say why.
    assert outcomes == {(True, True), (False, False)}


def test_a_file_that_two_games_fit_alike_is_refused_until_one_is_named(tmp_path):
    copy = (SHIPPED_GAMES / "cairn/game.yaml").read_text(encoding="utf-8")
    files = {"games/barrow/game.yaml": copy, "games/tor/game.yaml": copy, "in/ant.md": ANT}
    write(make_site(tmp_path, {}), files)
    done = foefolio(tmp_path, "import", "in", "--into", "a")
    assert (done.exit_code, list(tmp_path.glob("a/*.yaml"))) == (1, [])
    assert "`--from barrow`, `--from cairn` or `--from tor`" in done.stderr
    assert foefolio(tmp_path, "import", "in", "--into", "a", "--from", "tor").exit_code == 0
    assert system_of(tmp_path / "a/ant.yaml") == "system: tor"
