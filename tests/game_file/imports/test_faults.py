import pytest

from foefolio.content.problems import ProblemsError
from foefolio.game_file.registry import Games
from support.sites import write

GAME = """\
name: Mine
kinds:
  foe:
    fields:
      grit: number
      saves: {keys: any, type: number}
      attacks: {each: {name: text, damage: dice}}
    """


@pytest.mark.parametrize(
    ("line", "at", "words"),
    [
        ('read: "{grit} Grit[, {attacks}"', "[,", "is not closed"),
        ('read: ["{grit} G", "Grit {girt}"]', "girt", "Did you mean `grit`?"),
        ('read: "{grit:numbr} Grit"', "numbr", "Did you mean `number`?"),
        ('read: "{grit} of {grit}!"', "grit}!", "twice"),
        ('read: "{attacks}"', '"', "fits every line"),
        ("rest: atacks", "atacks", "Did you mean `attacks`?"),
        ("rest: grit", "grit", "cannot hold lines"),
        ("import: {girt: a}", "girt", "Did you mean `grit`?"),
        ("import: {attacks: {damge: a}}", "damge", "Did you mean `damage`?"),
        ('import: {grit: "a[0].b"}', '"', "not a path"),
        ('import: {grit: "{a} {b"}', "{b", "is not closed"),
        ("import: {grit: {a}}", "{a", "in quotes"),
        ("import: {grit: {key: a}}", "a}", "has no keys"),
        ("import: {saves: {value: b}}", "b}", "goes with `key`"),
        ("import: {attacks: {where: melee}}", "melee", "must hold pairs"),
        ("import: {labels: {girt: pluck}}", "girt", "Did you mean `grit`?"),
        ("import: {labels: pluck}", "pluck", "must hold pairs"),
        ("import: {attacks: {same_as: moves}}", "moves", "no import of `moves`"),
    ],
)
def test_a_fault_has_its_line_column_cause_and_mend(tmp_path, line, at, words):
    write(tmp_path, {"games/mine/game.yaml": GAME + line})
    with pytest.raises(ProblemsError) as caught:
        Games(tmp_path)
    [problem] = caught.value.problems
    assert (problem.line, problem.column) == (8, 5 + line.index(at))
    assert words in f"{problem.cause} {problem.mend}"


def test_a_slot_that_names_no_field_is_only_a_warning(tmp_path):
    write(tmp_path, {"games/mine/game.yaml": GAME + 'read: "{grit} Grit, {luck} Luck"'})
    assert [(p.line, p.column, p.code) for p in Games(tmp_path).warnings] == [(8, 26, "unknown-field")]
