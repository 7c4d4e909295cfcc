"""Each mistake gives one problem, which has its place, its cause and its mend."""

import re

import pytest

from support.kinds import KINDS, only_problem, read
from support.sites import compile_files, example, examples, foefolio, make_site

every_kind = pytest.mark.parametrize("kind", KINDS)

JARGON = re.compile(r"(?i)schema|instance|propert|scalar|mapping|token|\bobject\b|array|integer|string|enum")

# Lines added at the end: the code, which of them and which column is blamed, and words of the message.
ADDED = [
    ("credit: Melee Attack: +4 to hit", "yaml-syntax", 1, 21, 'credit: "Melee Attack: +4 to hit"'),
    ("former_ids:\n\t- old", "yaml-syntax", 2, 1, "indented with a tab"),
    ("former_ids:\n  - old\n - older", "yaml-syntax", 3, 2, "list item is not aligned"),
    ("former_ids:\n  - old\n    - older", "yaml-syntax", 3, 5, "list item is not aligned"),
    ("former_ids:\n  • old", "yaml-syntax", 2, 3, "plain hyphen and a space"),
    ("former_ids:\n  - old\n  -older", "yaml-syntax", 3, 3, "plain hyphen and a space"),
    ("former_ids:\n  old\n  Older", "joined-lines", 3, 3, "read as one item"),
    ("format: “1”", "curly-quotes", 1, 9, "Write 1 without quotes"),
    ("format:1\nnotes: a", "yaml-syntax", 1, 7, "Write `format: 1`"),
    ("format:\u00a01\nnotes: a", "yaml-syntax", 1, 8, "non-breaking"),
    ("format: 1.000", "wrong-type", 1, 9, "whole number"),
    ("format: true", "wrong-type", 1, 9, "whole number"),
    ("ntoes: a", "unknown-field", 1, 1, "Did you mean `notes`?"),
    ("notes: a\nNotes: b", "duplicate-key", 2, 1, "is given twice, on lines"),
    ("notes: Lairs in room #3 of the inn.", "dropped-text", 1, 22, 'notes: "Lairs in room #3 of the inn."'),
    ("notes: #1 in the guild", "dropped-text", 1, 8, "`#1 in the guild` is left out"),
    ("notes: &c and so on", "dropped-text", 1, 8, "`&c` is left out"),
    ("notes: Do this\n  - then that", "joined-lines", 2, 3, "joined to the text above"),
    ("notes: ! Look out", "yaml-tag", 1, 8, "put the whole value in quotes"),
    ("notes: !!python/object/apply:os.getcwd []", "yaml-tag", 1, 8, "is not allowed"),
    ("notes: *Very* nasty", "yaml-syntax", 1, 8, "put the whole value in quotes"),
    ("notes: [[d6]] coins", "yaml-syntax", 1, 8, 'notes: "[[d6]] coins"'),
    ("notes: 'Tis hot", "yaml-syntax", 1, 8, "never closed"),
    ("// A remark\nnotes: a", "yaml-syntax", 1, 1, "start it with `#`"),
    ("former_ids: [\n  // A remark\n  old]", "yaml-syntax", 2, 3, "start it with `#`"),
    ("<<<<<<< HEAD\nnotes: a\n=======\nnotes: b\n>>>>>>> b", "yaml-syntax", 1, 1, "merge conflict"),
    ("@notes: a", "yaml-syntax", 1, 1, "cannot make sense of the @"),
    ("```", "yaml-syntax", 1, 1, "fence"),
    ("---\nname: Another", "one-entry-per-file", 2, 1, "one entry per file"),
    ("silence: [unknown-trem]", "unknown-warning", 1, 11, "Did you mean `unknown-term`?"),
    ("silence: [tn-mismatch]", "unknown-warning", 1, 11, "Errors cannot be silenced"),
    ("notes: Pays in ((shells))", "unknown-term", 1, 8, "shown as `shells`"),
    ("image: ../../secret.png", "outside-content", 1, 8, "outside the content folder"),
    ("image: /etc/secret.png", "outside-content", 1, 8, "outside the content folder"),
]


@every_kind
def test_a_mistake_in_any_kind_gives_one_problem_in_plain_words(tmp_path, kind):
    end = KINDS[kind].count("\n")
    for added, code, line, column, words in ADDED:
        _, problems = read(tmp_path, f"{KINDS[kind]}{added}\n")
        assert [(each.code, each.line - end, each.column) for each in problems] == [(code, line, column)], (
            added
        )
        assert words in problems[0].message, added
        assert not JARGON.search(re.sub("`.*?`", "", problems[0].message)), added


@every_kind
def test_a_misspelt_field_is_one_problem_wherever_it_is(tmp_path, kind):
    text = KINDS[kind]
    places = {
        match[1]: match.end() for match in re.finditer(r"(?m)(?:^ *(?:- )?|[{,] ?)([a-z_]{3,})(?=:\s)", text)
    }
    assert "name" in places
    for key, end in places.items():
        _, problems = read(tmp_path, f"{text[:end]}x{text[end:]}")
        assert [(each.code, each.mend) for each in problems] == [("unknown-field", f"Did you mean `{key}`?")]


@every_kind
def test_windows_1252_is_named(tmp_path, kind):
    _, (problem,) = read(tmp_path, f"{KINDS[kind]}notes: Fée\n".replace("\n", "\r").encode("cp1252"))
    assert (problem.code, problem.line, problem.column) == ("encoding", KINDS[kind].count("\n") + 1, 9)
    assert "Windows-1252" in problem.cause


@every_kind
def test_a_warning_can_be_silenced(tmp_path, kind):
    text = f"{KINDS[kind]}notes: ((shells)) in room #3\nsilence: Unknown-Term, dropped-text\n"
    assert read(tmp_path, text)[1] == []


@every_kind
def test_files_whose_urls_collide_are_both_named(tmp_path, kind):
    (problem,) = compile_files(
        tmp_path, examples() | {"A b.yml": KINDS[kind], "a-B.yaml": KINDS[kind]}
    ).problems
    assert problem.cause == "content/A b.yml and content/a-B.yaml would both be at `/a-b/`."


@pytest.mark.parametrize("text", ["", "# Nothing yet\n", "- name: a\n- name: b\n", "Just words"])
def test_a_file_holds_exactly_one_entry(text):
    assert "one entry per file" in only_problem(text).cause


GOBLIN, NPC, MONSTER = "goblin-spinecleaver", "skurling-fire-belcher", "tentacled-quigling"
TIERS = "tiers:" + "".join(f"\n          - {a} damage; push {b}" for a, b in ((2, 1), (4, 3), (5, 4)))


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "words"),
    [
        (GOBLIN, "role: brute", "role: brut", "unknown-value", "Did you mean `brute`?"),
        (GOBLIN, "main action", "main", "unknown-value", "Did you mean `main action`?"),
        (GOBLIN, "stamina: 5", "hp: 5", "unknown-field", "Did you mean `stamina`?"),
        (GOBLIN, "stamina: 5", "life: 5", "unknown-field", "Did you mean `stamina`, which is missing?"),
        (GOBLIN, "stamina: 5", "stamina: 5\nstamina: 6", "duplicate-key", "on lines 13 and 14"),
        (GOBLIN, "          - 4 damage; push 3\n", "", "wrong-count", "lists 2, but needs exactly 3"),
        (GOBLIN, "  - 4 damage", "    - 4 damage", "yaml-syntax", "not aligned"),
        (
            GOBLIN,
            "effects:\n      - roll: +2\n        t",
            "roll: +2\n    t",
            "unknown-field",
            "under `effects`",
        ),
        (GOBLIN, "main action", "action", "unknown-value", "Write `main action`, `maneuver`"),
        (GOBLIN, "role: brute", "role: Solo", "unknown-value", "Write `organization: solo`."),
        (GOBLIN, "features:", "abilities:", "unknown-field", "Did you mean `features`?"),
        (GOBLIN, "roll: +2", "roll: Power Roll + 2", "wrong-type", "Write only the number, `+2`."),
        (GOBLIN, "speed: 5", "speed: 5 (climb)", "wrong-type", "Write only the number, `5`."),
        (
            GOBLIN,
            TIERS,
            "tier1: a\n        tier2: b\n        tier3: c",
            "unknown-field",
            "in order under `tiers:`",
        ),
        (GOBLIN, TIERS, "tiers: {≤11: a, 12-16: b, 17+: c}", "wrong-type", "like `- a`"),
        (GOBLIN, TIERS, "tiers: [a, b, c, push 1]", "wrong-count", "a comma starts another"),
        (NPC, "hp: 10", "Hit Points: 10", "unknown-field", "Did you mean `hp`?"),
        (NPC, "hp: 10", "hp: 2d6 + 1", "wrong-type", "Write a whole number from 1"),
        (NPC, "difficulty: 0", "difficulty: Hard", "wrong-type", "−2 is Hard"),
        (
            MONSTER,
            "- name: Sticky Tongue",
            "- Sticky Tongue",
            "wrong-type",
            "starting with `name: Sticky Tongue`",
        ),
        (GOBLIN, "{might", "{strength", "unknown-field", "The fields here are `might`"),
        (GOBLIN, "humanoid]", "humanoid]]", "yaml-syntax", "closes nothing"),
        (GOBLIN, "name: Goblin Spinecleaver", "name: #1 Goblin", "dropped-text", 'name: "#1 Goblin"'),
        (NPC, "hp: 10", "hp: -3", "out-of-range", "at least 1"),
        (NPC, "hp: 10", "hp: 2.5", "wrong-type", "a whole number"),
        (NPC, "skill: +1", "skill: +3", "out-of-range", "at most 2"),
        (NPC, "skill: +1", "tn: 16", "tn-mismatch", "TN 12 = 10 + 2 (Quick −2, inverted)"),
        (NPC, "d8 fire", "9999d6 fire", "bad-dice", "The limit is 1,000 dice"),
        (NPC, "d8 fire", "d8 fire + d6 cold", "bad-dice", "would not be rolled"),
        (NPC, "Fire cannot hurt it.", "Bite: bad: very", "yaml-syntax", '- "Bite: bad: very"'),
        (NPC, "Fire cannot hurt it.", "? Nobody knows", "wrong-type", '- "? Nobody knows"'),
        (NPC, "  - name: Sharp", "    name: Sharp", "duplicate-key", "put `- ` before it"),
        (NPC, "{quick: -2, grit: +2}", "\nquick: -2\ngrit: +2", "unknown-field", "under `attributes`"),
        (NPC, "quick: -2", "quick:-2", "unknown-field", "Write `quick: -2`"),
        (NPC, "kind: npc", "kind: monster", "wrong-kind", "Did you mean `npc`?"),
        (NPC, "kind: npc", "kind: npc.", "unknown-kind", "Did you mean `npc`?"),
    ],
)
def test_a_mistake_in_a_game_s_field_gives_one_error(name, old, new, code, words):
    problem = only_problem(example(name, old, new))
    assert (problem.severity, problem.code) == ("error", code)
    assert words in problem.message


@pytest.mark.parametrize(("attacks", "code"), [("", "missing-field"), ("attacks: []\n", "wrong-count")])
def test_a_monster_needs_an_attack(attacks, code):
    assert only_problem(re.sub(r"(?s)attacks:.*(?=personality)", attacks, example(MONSTER))).code == code


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (
            "brazier-chamber",
            "captain: goblin-warrior",
            "captain: goblin-warior",
            "Did you mean `goblin-warrior`?",
        ),
        ("brazier-chamber", "count: 4", "count: 9", "at most eight minions"),
        ("brazier-chamber", "captain: goblin-warrior", "captain: goblin-sniper", "minion"),
        ("brazier-chamber", "captain: goblin-warrior", "captain: steed", "mount"),
        ("brazier-chamber", "captain: goblin-warrior", "captain: stranger", "language"),
    ],
)
def test_an_encounter_that_breaks_a_rule_is_told_the_rule(tmp_path, file, old, new, words):
    others = {
        "steed.yaml": example("goblin-warrior", "Goblin Warrior", "Steed", "harrier", "mount"),
        "stranger.yaml": example("goblin-warrior", "Goblin Warrior", "Stranger", "Caelian, Szetch", "Zaliac"),
    }
    (problem,) = compile_files(
        tmp_path, examples() | others | {f"{file}.yaml": example(file, old, new)}
    ).problems
    assert problem.severity == "error"
    assert words in problem.message


def test_a_link_that_leaves_the_content_folder_is_refused(tmp_path):
    make_site(tmp_path, {})
    (tmp_path / "outside.yaml").write_text(KINDS["npc"], encoding="utf-8")
    (tmp_path / "content/inside.yaml").symlink_to(tmp_path / "outside.yaml")
    assert [each.code for each in compile_files(tmp_path, {}).problems] == ["outside-content"]


def test_check_shows_the_line_with_a_caret_and_annotates_it_for_github(tmp_path, monkeypatch):
    site = make_site(tmp_path / "book", {"a.yaml": example(GOBLIN, "role: brute", "role: brut")})
    assert foefolio(site, "check").stdout.splitlines()[:4] == [
        "content/a.yaml:6:7 error[unknown-value] `role` cannot be `brut`.",
        "    6 | role: brut",
        "      |       ^",
        "  Did you mean `brute`?",
    ]
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    annotated = foefolio(site, "check", "--format", "github")
    place = "file=book/content/a.yaml,line=6,col=7,title=unknown-value"
    assert annotated.stdout == f"::error {place}::`role` cannot be `brut`. Did you mean `brute`?\n"
    assert annotated.exit_code == 1


@pytest.mark.parametrize(
    ("name", "old", "new", "mend"),
    [
        ("tentacled-quigling", "Breathes water.", "Cold, wet: harm: none", '- "Cold, wet: harm: none"'),
        ("tentacled-quigling", "name: Sticky Tongue", "Sticky Tongue: Pulls.", "`name: Sticky Tongue`"),
        ("goblin-spinecleaver", "text: Its", "effect: Its", "Did you mean `text`?"),
    ],
)
def test_a_mend_does_not_lead_to_another_mistake(name, old, new, mend):
    assert mend in only_problem(example(name, old, new)).mend


def test_part_of_a_name_suggests_the_only_entry_that_has_it(tmp_path):
    _, (problem,) = read(tmp_path, KINDS["opposition-encounter"].replace("tentacled-quigling", "Quigling"))
    assert problem.mend == "Did you mean `Tentacled Quigling`?"


@pytest.mark.parametrize(
    ("items", "alone"), [("[1,000 shells, a knife]", "000 shells"), ("[Fears eels, and frogs]", "and frogs")]
)
def test_a_comma_that_cuts_text_in_brackets_is_pointed_out(items, alone):
    problem = only_problem(
        f"system: opposition\nkind: npc\nname: Imp\ndifficulty: 0\nhp: 1\ncarrying: {items}"
    )
    assert (problem.severity, problem.code, problem.line) == ("warning", "split-text", 6)
    assert f"`{alone}` stands alone" in problem.message
