"""A game of another shape, whose saves, conditions and outcomes are all said in its file."""

import json
import random

import pytest

from support.declared import faults
from support.playing import shelf_of
from support.sites import write

GAME = """\
format: 1
name: Embers
kinds:
  beast:
    fields:
      hp: {label: HP, type: number}
      guard: {default: 12}
      nerve: {default: 2}
      swarm: {type: number, optional: yes}
      luck: {default: 0}
      moves: &moves
        each:
          name: text
          aim: {type: number, optional: yes}
          damage: {type: dice, optional: yes}
          dc: {type: number, optional: yes}
          venom: {type: dice, optional: yes}
          inflicts: words
          lasts: text
          combo: words
  hero:
    role: hero
    fields: {hp: {label: HP, type: number}, guard: {default: 12}, nerve: {default: 2}, moves: *moves}
rolls:
  strike:
    inputs: {aim: 0, guard: 10}
    dice: d20
    total: natural + aim
    outcomes: {Triumph: total >= guard + 10, Hit: total >= guard, Blunder: natural = 1, Miss: otherwise}
  resist:
    inputs: {nerve: 0, dc: 10}
    dice: d20
    total: natural + nerve
    outcomes: {Shrugs: total >= dc + 10, Holds: total >= dc, Breaks: total <= dc - 10, Fails: otherwise}
fight:
  counters:
    dread: {shared: yes, public: yes}
    luck: {}
    spark: {for: heroes, start: 0, max: 6}
    breath: {for: heroes, start: 2, kept: no}
  damage:
    - {when: swarm, pass_on: damage - swarm}
    - take_from: hp
  conditions:
    shaken: {rolls: {strike: {aim: -2}, resist: {nerve: -2}}}
    pinned: {rolls_against: {strike: {guard: -3}}, lasts: a moment}
    sick: {}
  durations:
    a moment: {at: turn end, of: source, next: yes}
    until shaken off: {at: turn end, roll: resist, with: {nerve: nerve, dc: dc}, Holds: ends, Shrugs: ends}
  actions:
    - from: moves
      inflicts: inflicts
      lasts: lasts
      makes: combo
      save:
        when: dc
        after_hit: given(aim)
        damage: venom
        roll: resist
        name: Nerve against {dc}
        with: {nerve: target.nerve, dc: dc}
        outcomes:
          Shrugs: no damage
          Holds: {damage: damage / 2, lands: no}
          Breaks: {damage: damage * 2, condition: shaken, lasts: 2 rounds}
  attack:
    roll: strike
    with: {aim: aim, guard: target.guard}
    outcomes:
      Triumph: {damage: double dice, self: {gain: {spark: 1}}}
      Blunder: {damage: no damage, gain: {dread: 1}}
      Miss: no damage
  overturn:
    - {roll: resist, outcome: Fails, becomes: Holds, spend: luck}
"""
ENTRIES = {
    "Wyrm": """hp: 60\nluck: 1\nmoves:
  - {name: Bite, aim: 5, damage: d8}
  - {name: Claw, aim: 5, damage: d4, inflicts: pinned}
  - {name: Sting, aim: 5, damage: d4, dc: 14, venom: 2d6, inflicts: sick, lasts: until shaken off}
  - {name: Breath, damage: 3d6, dc: 14}
  - {name: Fury, combo: "Bite, 2 Claw"}""",
    "Rat": "hp: 1\nswarm: 3",
    "Ada": "hp: 30\nmoves: [{name: Sword, aim: 4, damage: d10}, {name: Flare, damage: 2d6, dc: 12}]",
    "Bo": "hp: 20\nnerve: 5\nguard: 15",
}


def entry(name, text):
    return f"system: embers\nkind: {'hero' if name in ('Ada', 'Bo') else 'beast'}\nname: {name}\n{text}\n"


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("embers")
    write(folder, {"games/embers/game.yaml": GAME})
    shelf = shelf_of(folder, {f"{name.lower()}.yaml": entry(name, text) for name, text in ENTRIES.items()})
    assert shelf.catalog.problems == []
    return shelf


@pytest.fixture
def fight(shelf):
    return shelf.between(["Ada", "Bo"], "Wyrm")


def health(fight, *units):
    return [fight.figures(unit)["HP"] for unit in units]


def test_a_hero_has_the_numbers_and_the_actions_of_their_sheet(fight):
    assert [fight.card(unit)["name"] for unit in ("h1", "h2")] == ["Ada", "Bo"]
    fight.use("h1", "Sword", {"id": "f1"}, dice=[8, 7])
    assert health(fight, "h1", "h2", "f1") == ["30/30", "20/20", "53/60"]
    fight.use("h1", "Sword", {"id": "f1"}, dice=[7])
    assert health(fight, "f1") == ["53/60"]


def test_an_outcome_changes_the_users_counters_and_the_gms(fight):
    fight.use("h1", "Sword", {"id": "f1"}, dice=[18, 3, 4])
    assert (health(fight, "f1"), "Spark 1/6" in fight.tags("h1")) == (["53/60"], True)
    fight.use("h1", "Sword", {"id": "f1"}, dice=[1])
    assert fight.figures()["Dread"] == "1"


@pytest.mark.parametrize(("face", "left"), [(20, 20), (9, 15), (8, 9)])
def test_each_target_of_a_save_rolls_and_the_damage_is_rolled_once(fight, face, left):
    fight.use("f1", "Breath", {"id": "h1"}, {"id": "h2"}, dice=[4, 4, 3])
    assert fight.prompts == ["Ada and Bo: Nerve against 14"] and health(fight, "h1") == ["30/30"]
    fight.answer("Roll", dice=[2, face])
    assert health(fight, "h1", "h2") == ["8/30", f"{left}/20"]
    assert "shaken (2 rounds)" in fight.tags("h1") and fight.prompts == []


def test_a_hero_who_is_only_a_name_is_told_what_they_really_take(shelf):
    fight = shelf.against("Wyrm", heroes=1)
    fight.use("f1", "Breath", {"id": "h1"}, dice=[4, 4, 3])
    assert fight.entry["told"] == ["Wyrm uses Breath on Hero 1", "Hero 1: Nerve against 14"]
    fight.answer("Holds")
    assert fight.entry["told"] == ["Hero 1: Nerve against 14, holds", "Hero 1 takes 5 damage"]


def test_a_save_follows_only_a_hit_and_changes_only_its_own_damage(fight):
    fight.use("f1", "Sting", {"id": "h2"}, dice=[9])
    assert (fight.prompts, health(fight, "h2")) == ([], ["20/20"])
    fight.use("f1", "Sting", {"id": "h2"}, dice=[10, 3, 4, 5])
    assert health(fight, "h2") == ["17/20"]
    fight.answer("Holds")
    assert health(fight, "h2") == ["13/20"] and "sick" not in " ".join(fight.tags("h2"))


def test_a_save_waits_for_a_hit_that_is_in_doubt(shelf):
    fight = shelf.against("Wyrm", heroes=1)
    fight.use("f1", "Sting", {"id": "h1"}, dice=[10, 3])
    fight.answer("Yes", dice=[4, 5])
    assert fight.entry["told"] == ["Hero 1 takes 3 damage", "Hero 1: Nerve against 14"]


def test_a_condition_remembers_the_number_that_ends_it(fight):
    fight.use("f1", "Sting", {"id": "h2"}, dice=[10, 1, 1, 1])
    fight.answer("Fails")
    for face, is_sick in ((8, True), (9, False)):
        fight.do("take_turn", actor="h2", extra=True)
        fight.do("end_turn")
        fight.answer("Roll", dice=[face])
        assert ("sick (until shaken off)" in fight.tags("h2")) == is_sick


def test_conditions_change_rolls_and_the_log_says_why(fight):
    fight.do("add_condition", unit="f1", condition="shaken")
    fight.do("add_condition", unit="h2", condition="pinned")
    steps = fight.use("f1", "Bite", {"id": "h2"}, dice=[9, 6])
    assert steps[:2] == ["Aim −2, as Wyrm is shaken", "Guard −3, as Bo is pinned"]
    assert "Hit, as total 12 ≥ guard 12" in steps and health(fight, "h2") == ["14/20"]


def test_a_duration_can_go_by_the_next_turn_of_its_source(fight):
    fight.do("take_turn", actor="f1")
    fight.use("f1", "Claw", {"id": "h1"}, dice=[10, 1])
    for actor in ("h1", "f1"):
        fight.do("take_turn", actor=actor, extra=True)
        assert "pinned (a moment)" in fight.tags("h1")
    fight.do("end_turn")
    assert "pinned (a moment)" not in fight.tags("h1")


def test_an_action_makes_others_and_shares_them_among_its_targets(fight):
    assert fight.control("f1", "Fury")["note"] == "Bite, Claw × 2"
    fight.use("f1", "Fury", {"id": "h1"}, {"id": "h2"}, dice=[10, 8, 10, 2, 10, 4])
    assert health(fight, "h1", "h2") == ["18/30", "18/20"]


def test_attacks_that_are_left_pass_over_one_who_has_fallen(fight):
    fight.hit("h1", 29)
    fight.use("f1", "Fury", {"id": "h1"}, {"id": "h2"}, dice=[10, 8, 10, 2, 10, 4])
    assert health(fight, "h1", "h2") == ["0/30", "14/20"]


def test_they_also_stop_at_one_who_drops_without_being_out(tmp_path):
    write(
        tmp_path,
        {"games/embers/game.yaml": GAME.replace("    luck: {}", "    luck: {}\n    hp: {out_if: not hero}")},
    )
    shelf = shelf_of(tmp_path, {f"{name}.yaml": entry(name, ENTRIES[name]) for name in ("Wyrm", "Ada")})
    fight = shelf.between(["Ada"], "Wyrm")
    fight.hit("h1", 29)
    assert fight.use("f1", "Fury", "h1", dice=[10, 8]).count("Claw is not used") == 2
    assert "Claw is not used" not in fight.use("f1", "Fury", "h1", seed=1)


def test_a_damaged_state_with_actions_underway_is_refused_or_played(fight):
    fight.use("f1", "Breath", "h1", "h2", seed=1)
    fight.use("h1", "Flare", "f1", dice=[4, 4, 5])
    chance, saved, errors = random.Random(1), json.dumps(fight.state), 0
    actions = [each for each in fight.choices() if "prompt" in each]
    for _ in range(300):
        fight.state = json.loads(saved)
        prompt = chance.choice(fight.state["prompts"])
        part = chance.choice([prompt, prompt["underway"], prompt["underway"]["blows"][0]])
        part[chance.choice([*part])] = chance.choice([0, 7, "", "f1", "h2", "strike", [], {}, True, None])
        answer = fight.attempt({**chance.choice(actions), "seed": 1})
        errors += not answer["ok"]
    assert 50 < errors < 250


def test_a_foe_saves_at_once_and_may_pay_to_overturn_a_failure(fight):
    fight.use("h1", "Flare", {"id": "f1"}, dice=[4, 4, 5])
    assert health(fight, "f1") == ["60/60"] and "fails" not in " ".join(fight.entry["told"])
    fight.answer("Holds, for 1 Luck")
    assert (health(fight, "f1"), "Luck 0/1" in fight.tags("f1")) == (["56/60"], True)
    fight.use("h1", "Flare", {"id": "f1"}, dice=[4, 4, 5])
    assert (health(fight, "f1"), fight.prompts) == (["48/60"], [])


def test_damage_spills_over_to_others_of_its_kind(shelf):
    fight = shelf.between(["Ada"], "Rat", "Wyrm", "Rat", "Rat", "Rat")
    fight.hit("f3", 7)
    assert [foe.get("fate", "") for foe in fight.state["foes"]] == [
        "Defeated",
        "",
        "Defeated",
        "Defeated",
        "",
    ]


def test_a_hero_takes_what_is_kept_to_the_next_fight_until_they_rest(shelf, fight):
    fight.hit("h2", 7)
    fight.do("set_counters", unit="h2", now={"spark": 2, "breath": 0})
    fight.do("add_condition", unit="h2", condition="sick")
    second = shelf.between(["Bo"], "Rat", roster=fight.roster)
    assert (health(second, "h1"), second.tags("h1")) == (["13/20"], ["sick", "Spark 2/6", "Breath 2/2"])
    assert "not open" in second.refused("bring_up", rule="Rest", unit="h1")
    second.hit("f1", 1)
    second.do("bring_up", rule="Rest", unit="h1")
    assert health(second, "h1") == ["20/20"]


@pytest.mark.parametrize("seed", range(3))
def test_no_choice_is_refused(shelf, seed):
    fight, chance, done = shelf.between(["Ada", "Bo"], "Wyrm", "Rat", "Rat"), random.Random(seed), set()
    for step in range(80):
        choices = [each for each in fight.choices() if each["do"] not in ("end_fight", "withdraw", "join")]
        uses = [each for each in choices if "prompt" in each] or [
            each for each in choices if each["do"] == "use"
        ]
        action = chance.choice(uses if uses and step % 3 else choices)
        assert fight.attempt({**action, "seed": step}).get("error") is None, action
        done.add(action["do"])
    assert {"use", "give_outcome"} <= done or {"use", "roll_prompt"} <= done


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("moves: [{name: Fury, combo: Bite}]", 'Fury makes "bite", which is not one of its other actions.'),
        ("moves: [{name: Hex, inflicts: dizzy}]", 'This game has no condition "dizzy".'),
        ("moves: [{name: Hex, inflicts: sick, lasts: ages}]", 'This game has no duration "ages".'),
    ],
)
def test_an_entry_that_names_what_the_game_lacks_is_an_error(tmp_path, text, words):
    write(tmp_path, {"games/embers/game.yaml": GAME})
    (problem,) = shelf_of(tmp_path, {"imp.yaml": entry("Imp", f"hp: 1\n{text}")}).catalog.problems
    assert words in problem.message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Shrugs: no damage", "Shrugs: double dice", "There is no effect `double dice`."),
        ("strike: {aim: -2}", "strike: {am: -2}", "There is no input of Strike called `am`."),
        ("lasts: 2 rounds", "lasts: ages", "There is no duration `ages`."),
        ("becomes: Holds", "becomes: Wins", "There is no outcome `Wins`."),
        ("{at: turn end, of: source, next", "{at: turn start, of: source, next", "`next` does nothing"),
    ],
)
def test_a_fault_in_these_keys_is_named(tmp_path, old, new, words):
    assert words in " ".join(map(str, faults(tmp_path, GAME.replace(old, new))))
