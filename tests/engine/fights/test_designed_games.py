"""Two games of other shapes: one with two d12 and a pool for the GM, and one with three actions in a turn."""

import pytest

from support.declared import edited, faults
from support.playing import shelf_of
from support.sites import ROOT, write

DUSKWARD = ROOT / "tests/fixtures/duskward"
DUSK = (DUSKWARD / "games/duskward/game.yaml").read_text("utf-8")
MARCH = """\
name: Ironmarch
kinds:
  monster:
    fields: &fields
      ac: {default: 16}
      hp: {label: HP, default: 40}
      strikes: {each: {name: text, bonus: number, damage: dice, tiring: {default: 1}}}
      combos: {each: {name: text, made: text}}
  hero: {role: hero, fields: *fields}
rolls:
  check:
    inputs: {bonus: 0, dc: 15}
    dice: d20
    total: natural + bonus
    outcomes: {Hit: total >= dc, Miss: otherwise}
fight:
  counters:
    actions: {start: 3, refill: turn}
    swings: {start: 0, refill: turn end}
  actions:
    - from: strikes
      spend: {actions: 1}
      self: {gain: {swings: tiring}}
      attack:
        roll: check
        with: {bonus: "bonus - 5 * min(swings, 2)", dc: target.ac}
        outcomes: {Miss: no damage}
    - {from: combos, makes: made, spend: {actions: 1}}
    - {name: Raise a shield, for: heroes, spend: {actions: 1}, self: shielded}
  conditions:
    shielded: {rolls_against: {check: {dc: 2}}, lasts: a round}
  durations: {a round: turn start}
"""
WYRM = "strikes: [{name: Claw, bonus: 10, damage: d6}]\ncombos: [{name: Frenzy, made: 2 Claw}]"


def dusk(folder, *edits):
    write(folder, {"games/duskward/game.yaml": edited(DUSK, *edits)})
    shelf = shelf_of(folder, {path.name: path.read_text("utf-8") for path in DUSKWARD.glob("content/*")})
    return shelf.start("Sunken Mill")


def march(folder, *edits):
    write(folder, {"games/own/game.yaml": edited(MARCH, *edits)})
    entries = {"wyrm.yaml": f"kind: monster\nname: Wyrm\n{WYRM}", "oda.yaml": "kind: hero\nname: Oda"}
    shelf = shelf_of(folder, {name: f"system: own\n{text}\n" for name, text in entries.items()})
    return shelf.between(["Oda"], "Wyrm")


def totals(steps):
    return [int(step.rpartition(" ")[2]) for step in steps if step.startswith("Total")]


def test_an_action_changes_its_user_after_its_roll_even_when_another_makes_it(tmp_path):
    fight = march(tmp_path)
    fight.do("take_turn", actor="f1")
    assert totals(fight.use("f1", "Frenzy", "h1", dice=[2, 2])) == [12, 7]
    assert totals(fight.use("f1", "Claw", "h1", dice=[2])) == [2]
    assert fight.state["foes"][0]["now"] == {"hp": 40, "actions": 1, "swings": 3}


def test_a_counter_with_no_top_refills_to_its_start(tmp_path):
    fight = march(tmp_path)
    fight.do("take_turn", actor="f1")
    fight.use("f1", "Claw", "h1", dice=[2])
    assert "Wyrm: Swings: 1 − 1 = 0" in fight.do("end_turn")


def test_an_action_that_no_stat_block_lists_gives_its_user_a_condition(tmp_path):
    fight = march(tmp_path)
    fight.use("h1", "Raise a shield")
    assert "Miss, as total 17 < dc 18" in fight.use("f1", "Claw", "h1", dice=[7])
    assert "Oda: shielded ends" in fight.do("take_turn", actor="h1")


def test_an_action_that_another_makes_raises_the_prompts_of_an_action(tmp_path):
    prompt = "  prompts: {Strain: {at: action, when: 'action = \"strikes\"', lose: {hp: 3}}}\n  conditions:"
    fight = march(tmp_path, "  conditions:", prompt)
    fight.use("f1", "Frenzy", "h1", dice=[2, 2])
    assert fight.figures("f1")["HP"] == "34/40"


def test_a_cost_below_0_is_a_fault_that_names_the_way_to_gain(tmp_path):
    [fault] = faults(tmp_path, edited(MARCH, "spend: {actions: 1}", "spend: {swings: -1}"))
    assert fault.cause == "A cost cannot be below 0." and "self: {gain: {swings: 1}}" in fault.mend


@pytest.mark.parametrize(("answer", "hp", "slots"), [("Yes", 4, 2), ("No", 3, 3)])
def test_a_step_that_asks_waits_for_the_damage_and_spends_at_most_1(tmp_path, answer, hp, slots):
    fight = dusk(tmp_path)
    fight.use("f1", "Peat Spade", "h1", dice=[2])
    assert fight.prompts == []
    fight.use("f1", "Peat Spade", "h1", dice=[15, 9])
    assert fight.prompts == ["Isaude: 12 damage"] and fight.figures("h1")["HP"] == "6/6"
    fight.answer(answer)
    now = fight.state["heroes"][0]["now"]
    assert (now["hp"], now["armor_slots"], fight.prompts) == (hp, slots, [])
    assert "spends" in fight.refused("damage", amount=9, targets=[{"id": "h1", "spend": {"armor_slots": 2}}])


def test_a_target_with_nothing_to_spend_is_not_asked(tmp_path):
    fight = dusk(tmp_path)
    fight.do("set_counters", unit="h1", now={"armor_slots": 0})
    for unit in ("h1", "h2", "f1"):
        fight.hit(unit, 1)
    assert [fight.figures(unit)["HP"] for unit in ("h1", "h2", "f1")] == ["5/6", "2/3", "4/5"]


def test_the_gms_prompt_on_a_change_comes_only_when_a_shared_counter_changes(tmp_path):
    fight = dusk(tmp_path, "once: yes, say: The roof comes down.", "gain: {fear: 1}")
    fight.do("set_counters", now={"collapse": 0})
    fight.hit("f1", 1)
    fight.do("next_round")
    assert fight.state["gm"]["now"] == {"fear": 3, "collapse": 0}


def test_a_prompt_with_no_roll_says_so(tmp_path):
    fight = dusk(tmp_path)
    fight.do("set_counters", now={"collapse": 0})
    assert fight.refused("roll_prompt", prompt="p1") == "This prompt has nothing to roll. Answer it instead."


def test_the_log_leaves_out_dice_and_thresholds_that_are_not_there(tmp_path):
    steps = dusk(tmp_path).use("h1", "Boar Spear", "f2", dice=[9, 4, 1])
    assert steps[:3] == [
        "Bright: d12: 9",
        "Dark: d12: 4",
        "Total: bright 9 + dark 4 + bonus 2 + extra 0 = 15",
    ]
    assert "Wisp 1: No thresholds: 4 damage marks 1" in steps


@pytest.mark.parametrize(("rule", "kept"), [("", ["vulnerable"]), ("source: holds, ", [])])
def test_a_hero_keeps_an_inflicted_condition_with_no_end_unless_it_hangs_on_its_source(tmp_path, rule, kept):
    fight = dusk(tmp_path, "vulnerable: {", "vulnerable: {" + rule)
    fight.use("f1", "Drag Under", "h1", dice=[15, 1, 1])
    assert "vulnerable" in fight.tags("h1")[0]
    assert fight.roster[0].get("conditions", []) == kept


def test_a_field_written_as_no_is_pointed_to_its_type(tmp_path):
    [fault] = faults(
        tmp_path, edited(MARCH, "{each: {name: text, made", "{each: {agile: no, name: text, made")
    )[:1]
    assert fault.mend == "Did you mean `yes-no`?"


def test_only_those_on_the_attackers_side_may_join_in(tmp_path):
    edits = "      spend: {hope: hope_cost}\n", "", "one_roll: yes", "keep_highest: yes"
    fight = dusk(tmp_path, *edits)
    spear = {"unit": "h1", "action": 0, "targets": [{"id": "f1"}], "dice": [9, 4, 1, 6]}
    assert fight.refused("use", **spear, allies={"f2-0": 1}) == "There are not so many who could join in."
    assert "Bog Reeve takes 7 damage" in fight.do("use", **spear, allies={"h2-0": 1})
