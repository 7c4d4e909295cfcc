import pytest

from foefolio.site.data.indexes import sheet_of
from support import sites

ENCOUNTER = (
    "system: {}\nkind: encounter\nname: Fight\nparty: {{heroes: 4}}\ngroups:\n- members:\n  - {{{}}}\n"
)
QUIGLINGS = "opposition", "creature: tentacled-quigling, count: "
MINIONS = "draw-steel", "creature: goblin-spinecleaver, count: "


def compiled(folder, kind, count):
    text = ENCOUNTER.format(kind[0], kind[1] + count)
    text = text.replace("heroes: 4", "heroes: 4, level: 1") if kind is MINIONS else text
    names = "tentacled-quigling", "goblin-spinecleaver"
    return sites.compile_files(folder, {"fight.yaml": text} | {f"{n}.yaml": sites.example(n) for n in names})


def request_for(folder, kind, count):
    catalog = compiled(folder, kind, count)
    sheet = sheet_of(catalog.by_id["fight"], catalog)
    return {"plan": sheet["plan"], "cast": sheet["cast"]}


def test_the_budget_takes_the_mean_and_the_yaml_keeps_the_dice(tmp_path, ask):
    rolled = ask("opposition.plan", **request_for(tmp_path, QUIGLINGS, "1d4"))
    assert rolled["budget"] == ask("opposition.plan", **request_for(tmp_path, QUIGLINGS, "3"))["budget"]
    assert "count: 1d4" in rolled["yaml"]


def test_a_count_that_is_edited_is_no_longer_rolled(tmp_path, ask):
    action = {"do": "edit", "group": 0, "member": 0, "to": "0", "count": 2}
    answer = ask("opposition.plan", **request_for(tmp_path, QUIGLINGS, "1d4"), action=action)
    assert answer["plan"]["groups"][0]["members"] == [{"creature": "tentacled-quigling", "count": 2}]


def test_starting_the_fight_rolls_the_count_and_logs_it(tmp_path, ask):
    request, seen = request_for(tmp_path, QUIGLINGS, "1d2"), set()
    for _ in range(40):
        answer = ask("opposition.step", **request)
        seen.add(count := len(answer["state"]["foes"]))
        assert f"Tentacled Quigling: d2: {count}" in " ".join(answer["steps"]).replace("1d2", "d2")
    assert seen == {1, 2}


def test_a_roll_that_is_too_many_for_one_squad_makes_several(tmp_path, ask):
    request = request_for(tmp_path, MINIONS, "4")
    request["plan"]["groups"][0]["members"][0]["count_dice"] = "d1 + 10"
    rolled = ask("draw-steel.step", **request)["state"]["foes"]
    request["plan"]["groups"][0]["members"] = [
        {"creature": "goblin-spinecleaver", "count": n} for n in (6, 5)
    ]
    assert rolled == ask("draw-steel.step", **request)["state"]["foes"]


@pytest.mark.parametrize(
    ("count", "code", "words"),
    [
        ("2d100", "bad-dice", "runs from 2 to 200"),
        ("d4 - 2", "bad-dice", "from −1"),
        ("many", "wrong-type", "`2d4`"),
    ],
)
def test_what_cannot_be_a_count_is_one_problem(tmp_path, count, code, words):
    (problem,) = (each for each in compiled(tmp_path, QUIGLINGS, count).problems if each.severity == "error")
    assert (problem.line, problem.code, words in problem.message) == (7, code, True)
