import re
from pathlib import Path

import pytest

from support.declared import edited, faults
from support.playing import shelf_of
from support.sites import copy_shipped_site, write

ROOT = Path(__file__).parents[2]
HEARTHFALL = re.search(r'game.yaml"\n(.*?)```', (ROOT / "docs/game-fights.md").read_text("utf-8"), re.S)[1]
BEAR = """\
system: hearthfall
kind: adversary
name: Cave Bear
points: 4
hp: 7
thresholds: 8/15
attacks: [{name: Claws, damage: d8}, {name: Maul, damage: 3d8, fear: 2}]
"""


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    site = copy_shipped_site(tmp_path_factory.mktemp("names-only"))
    files = [*site.glob("content/cairn/*.yaml"), *site.glob("content/fifth-edition/*.yaml")]
    return shelf_of(tmp_path_factory.mktemp("shipped"), {f.name: f.read_text("utf-8") for f in files})


@pytest.fixture
def hearthfall(tmp_path):
    write(tmp_path, {"games/hearthfall/game.yaml": HEARTHFALL})
    return shelf_of(tmp_path, {"bear.yaml": BEAR})


def last_prompt(fight):
    return fight.screen["prompts"][-1]


def action(fight, unit, name):
    return next(each["action"] for each in fight.card(unit)["controls"] if each["label"] == name)


def test_cairn_damage_passes_armor_and_hp_and_the_save_uses_the_new_str(shipped):
    fight = shipped.start("The Last Hedge")
    fight.hit("f1", 10)
    assert fight.figures("f1") == {"HP": "0/6", "STR": "9/12"}
    assert "Success 45%" in last_prompt(fight)["note"]
    fight.do("roll_prompt", prompt=last_prompt(fight)["id"], dice=[10])
    assert fight.card("f1")["out"]
    assert "Morale" in last_prompt(fight)["title"]


def test_a_cairn_foe_that_is_left_with_hp_makes_no_save(shipped):
    fight = shipped.start("The Last Hedge")
    asked = fight.prompts
    fight.hit("f1", 7)
    assert (fight.figures("f1"), fight.prompts) == ({"HP": "0/6", "STR": "12/12"}, asked)


def test_a_lone_cairn_foe_tests_morale_at_0_hp(shipped):
    fight = shipped.against("Peat Stoat")
    fight.hit("f1", 3)
    fight.do("roll_prompt", prompt=last_prompt(fight)["id"], dice=[9])
    assert "Peat Stoat flees" in fight.entry["told"]


def test_two_cairn_dice_keep_the_higher(shipped):
    fight = shipped.against("Peat Stoat")
    fight.do("use", unit="f1", action=0, targets=[{"id": "h1"}], dice=[2, 5])
    assert fight.entry["told"][-1] == "Hero 1 takes 5 damage"


def test_a_detachment_attacks_one_creature_with_a_d12(shipped):
    fight = shipped.against("Turnip Levy")
    fight.do("use", unit="f1", action=0, targets=[{"id": "h1"}], dice=[12])
    assert fight.entry["total"] == 12


@pytest.mark.parametrize(("type", "left"), [("fire", 100), ("thunder", 83), ("poison", 105), ("cold", 94)])
def test_fifth_edition_damage_is_halved_doubled_or_stopped_by_type(shipped, type, left):
    fight = shipped.against("The Unrung Bell")
    fight.hit("f1", 11, type=type)
    assert fight.figures("f1")["HP"] == f"{left}/105"


def test_a_resistance_with_a_condition_is_asked_about(shipped):
    fight = shipped.against("The Unrung Bell")
    fight.hit("f1", 9, type="slashing")
    assert fight.figures("f1")["HP"] == "105/105"
    fight.do("answer", prompt=last_prompt(fight)["id"], yes=True)
    assert fight.figures("f1")["HP"] == "101/105"


def test_a_critical_hit_doubles_the_dice_and_not_the_bonus(shipped):
    fight = shipped.against("Slag Imp")
    fight.do("use", unit="f1", action=0, targets=[{"id": "h1"}], inputs={"ac": 30}, dice=[20, 4, 2])
    assert fight.entry["told"] == [
        "Slag Imp uses Hot Fingers on Hero 1: critical hit",
        "Hero 1 takes 9 fire damage",
    ]


def test_a_creature_cannot_have_a_condition_that_it_is_immune_to(shipped):
    fight = shipped.against("Slag Imp")
    assert fight.refused("add_condition", unit="f1", condition="poisoned") == "Slag Imp cannot be poisoned."


@pytest.mark.parametrize(("damage", "left"), [(7, 6), (8, 5), (14, 5), (15, 4)])
def test_a_threshold_marks_one_two_or_three(hearthfall, damage, left):
    fight = hearthfall.against("Cave Bear")
    fight.hit("f1", damage)
    assert fight.figures("f1") == {"HP": f"{left}/7"}


def test_an_action_spends_from_the_gms_pool(hearthfall):
    fight = hearthfall.against("Cave Bear", heroes=3)
    maul = {key: value for key, value in action(fight, "f1", "Maul").items() if key != "do"}
    fight.do("use", **maul)
    assert fight.figures()["Dread"] == "1/12"
    assert fight.refused("use", **maul) == "Maul costs 2 Dread, with only 1 left."


def test_an_empty_counter_brings_its_condition(hearthfall):
    fight = hearthfall.against("Cave Bear")
    fight.do("count", unit="f1", counter="stress", by=-3)
    assert fight.tags("f1") == ["vulnerable", "Stress 0/3"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("take_from: hp", "take_from: hpp", "hp"),
        ("order: free", "order: fre", "free"),
        ("{dread: fear}", "{dred: fear}", "dread"),
        ("from: attacks", "from: atacks", "attacks"),
        ("cost: points", "cost: pionts", "points"),
    ],
)
def test_a_wrong_name_in_a_fight_is_placed_and_the_right_one_offered(tmp_path, old, new, said):
    text = edited(HEARTHFALL, old, new)
    (problem,) = faults(tmp_path, text)
    assert new in text.splitlines()[problem.line - 1]
    assert f"`{said}`" in f"{problem.cause} {problem.mend}"


def test_a_fifth_edition_hero_has_resistances_and_earns_the_xp_of_the_fallen(shipped):
    fight = shipped.against("Slag Imp", count=3, heroes=4, earned=300)
    fight.do("edit_hero", hero="h1", scores={"hp": 20}, traits={"resistances": "Fire, cold"})
    fight.hit("h1", 9, type="fire")
    assert fight.figures("h1") == {"HP": "16/20"}
    fight.hit("f1", 50)
    fight.do("withdraw", unit="f2")
    fight.do("end_fight")
    assert fight.screen["party"] == {"heroes": 4, "level": 1, "earned": 325}


def test_a_reward_adds_up_fractional_costs_before_it_rounds(tmp_path):
    game = edited(HEARTHFALL, "points: number", "points: fraction")
    game += "  party: {renown: 0}\n  reward: {renown: 10 * cost}\n"
    write(tmp_path, {"games/hearthfall/game.yaml": game})
    shelf = shelf_of(tmp_path, {"bear.yaml": edited(BEAR, "points: 4", "points: 1/2")})
    fight = shelf.against("Cave Bear", count=3)
    for unit in ("f1", "f2", "f3"):
        fight.do("withdraw", unit=unit)
    fight.do("end_fight")
    assert fight.screen["party"]["renown"] == 15


NEWT = "system: g\nkind: foe\nname: Newt\nhp: 5\n"
GUARDED = """\
kinds: {foe: {fields: {hp: number, guard: number, aim: number, moves: {each: {name: text, text: prose}}}}}
rolls:
  attack:
    inputs: {bonus: 0, guard: 10}
    dice: d20
    total: natural + bonus
    outcomes: {Hit: total >= guard, Miss: otherwise}
fight:
  actions: [{from: moves}]
  attack: {roll: attack, with: {bonus: aim, guard: target.guard}, outcomes: {Miss: no damage}, read: "{dice} damage"}
"""


def against_newts(folder, game, newt="", count=1, **party):
    write(folder, {"games/g/game.yaml": f"name: G\n{game}"})
    return shelf_of(folder, {"newt.yaml": NEWT + newt}).against("Newt", count, **party)


def test_an_attack_whose_damage_is_in_its_prose_makes_the_declared_roll(tmp_path):
    moves = "moves: [{name: Spit, text: A hit deals 1d6 damage.}, {name: Hide, text: It hides.}]"
    fight = against_newts(tmp_path, GUARDED, f"guard: 99\naim: 1\n{moves}", count=2)
    fight.use("f1", "Spit", "f2", dice=[19])
    assert (fight.entry["title"], fight.entry["total"]) == ("Newt 1 uses Spit on Newt 2: miss", 20)
    assert fight.figures("f2") == {"Hp": "5/5"}
    fight.use("f1", "Spit", "h1", dice=[19, 4])
    assert fight.screen["prompts"][0]["text"] == "Does 20 hit?"
    assert fight.answer("Yes") == ["Hero 1 takes 4 damage"]
    assert (fight.use("f1", "Hide"), fight.entry["total"]) == (["It hides."], None)


def test_each_side_rolls_initiative_with_its_own_best_number(tmp_path):
    game = "kinds: {foe: {fields: {hp: number, dex: number}}}\nfight: {order: sides, initiative: d20 + max(foes.dex)}"
    fight = against_newts(tmp_path, game, "dex: 50")
    fight.do("edit_hero", hero="h2", scores={"dex": 3})
    fight.do("roll_initiative", dice=[10, 10])
    assert fight.panels[1]["text"] == "Foes (60), Heroes (13)"


def test_the_foes_numbers_are_no_list_anywhere_else_in_a_fight(tmp_path):
    (problem,) = faults(tmp_path, edited(HEARTHFALL, "start: heroes", "start: max(foes.hp)"))
    assert problem.cause == "Here `foes` is a count, with no parts."


def test_an_input_that_comes_out_empty_is_never_0(tmp_path):
    game = """\
kinds: {foe: {fields: {hp: number, attacks: {each: {name: text, damage: dice}}}}}
rolls: {attack: {inputs: {bonus: 0}, dice: d20, total: natural + bonus}}
fight:
  counters: {actions: {start: 3, refill: turn}}
  actions: [{from: attacks, spend: {actions: 1}}]
  attack: {roll: attack, with: {bonus: 'pick([11, 6, 1], 4 - actions)'}}
"""
    fight, totals = against_newts(tmp_path, game, "attacks: [{name: Bite, damage: d4}]"), []
    for _ in range(2):
        fight.use("f1", "Bite", "h1", dice=[10, 1])
        totals.append(fight.entry["total"])
    assert totals == [16, 11]
    assert fight.refused("use", unit="f1", action=0) == (
        "Bite has no Bonus: `pick([11, 6, 1], 4 - actions)` comes out empty. Type one in."
    )
    assert [each for each in fight.choices() if each["do"] == "use"] == []
    fight.use("f1", "Bite", "h1", inputs={"bonus": -4}, dice=[10, 1])
    assert fight.entry["total"] == 6


@pytest.mark.parametrize("more", ["", ", max: none"])
def test_a_counter_counts_down_to_0(tmp_path, more):
    torch = f"{{shared: yes, start: 2, refill: round, refill_by: -1{more}}}"
    fight = against_newts(
        tmp_path, f"kinds: {{foe: {{fields: {{hp: number}}}}}}\nfight: {{counters: {{torch: {torch}}}}}"
    )
    left = []
    for _ in range(3):
        fight.do("next_round")
        left.append(fight.figures()["Torch"].partition("/")[0])
    assert left == ["1", "0", "0"]


def test_a_monster_rolls_on_its_own_attacks_and_takes_a_turn_for_each_ferocity(tmp_path):
    game = """\
kinds:
  foe:
    fields:
      hp: number
      ferocity: number
      attacks: {roll: monster_attack, each: {name: text, damage: {type: dice, optional: yes}, text: prose}}
rolls: {monster_attack: {dice: d6}}
fight: {initiative: {dice: d10, each_round: yes, lowest_first: yes}, turns: ferocity}
"""
    attacks = "attacks: [{name: Roar, text: All flee.}, {name: Bite, damage: d8}]"
    fight = against_newts(tmp_path, game, f"ferocity: 2\n{attacks}", heroes=1)
    fight.do("roll_initiative", dice=[5, 2])
    order = []
    while fight.screen["status"] != "The round is over":
        order.append(fight.screen["advance"]["action"]["actor"])
        fight.do("take_turn", actor=order[-1])
        fight.do("end_turn")
    assert order == ["f1", "h1", "f1"]
    rolling = {"unit": "f1", "table": "attacks", "targets": [{"id": "h1"}]}
    assert fight.do("roll_action", **rolling, dice=[2, 7]) == [
        "Monster attack: 2, Bite",
        "d8: 7",
        "Hero 1 takes 7 damage",
    ]
    assert fight.do("roll_action", **rolling, dice=[1]) == ["Monster attack: 1, Roar", "All flee."]
    fight.do("roll_action", **rolling, dice=[3])
    assert fight.entry["title"] == "Monster attack: 3, which is no row of the list"


def test_heroes_can_have_a_number_that_foes_lack(tmp_path):
    game = edited(GUARDED, "target.guard", "target.evasion") + "  heroes: hp, evasion\n"
    fight = against_newts(tmp_path, game, "guard: 1\naim: 1\nmoves: [{name: Spit, text: 1d6 damage.}]")
    fight.do("edit_hero", hero="h1", health=9, scores={"evasion": 12})
    fight.use("f1", "Spit", "h1", dice=[11, 4])
    assert fight.figures("h1") == {"Hp": "5/9"}


def test_a_hit_on_a_hero_whose_health_is_not_known_tells_what_it_comes_to(shipped):
    fight = shipped.against("Slag Imp")
    fight.do("edit_hero", hero="h1", traits={"resistances": "fire"})
    fight.hit("h1", 71, type="fire", options={"saved_for_half": True})
    assert fight.entry["told"] == ["Hero 1 takes 17 fire damage"]


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("order: free", "order: free\n  first: foes", "first"),
        ("order: free", "order: free\n  turns_apart: yes", "turns_apart"),
        ("max: 12", "max: 12, at_zero: hidden", "at_zero"),
        ("at_zero: vulnerable", "refill_by: 1", "refill_by"),
        ("at_zero: vulnerable", "fate: hp", "fate"),
        ("from: attacks,", "from: attacks, refill: round,", "refill"),
        ("take_from: hp", "{take_from: hp, spend: stress}", "spend"),
    ],
)
def test_a_key_of_a_fight_that_would_do_nothing_is_an_error(tmp_path, old, new, key):
    (problem,) = faults(tmp_path, edited(HEARTHFALL, old, new))
    assert problem.cause.startswith(f"`{key}` does nothing without ")


def test_a_condition_bars_a_list_of_actions_by_its_name_whatever_its_label(tmp_path):
    game = """\
format: 1
name: Duel
kinds:
  foe:
    fields:
      hp: {min: 1}
      quick_moves: {label: Ripostes, each: {name: text, damage: dice}}
fight:
  conditions:
    dazed: {bars: quick moves}
"""
    write(tmp_path, {"games/duel/game.yaml": game})
    foe = "system: duel\nkind: foe\nname: Rake\nhp: 3\nquick_moves: [{name: Jab, damage: d4}]\n"
    fight = shelf_of(tmp_path, {"rake.yaml": foe}).against("Rake")
    fight.do("add_condition", unit="f1", condition="dazed")
    assert fight.control("f1", "Jab")["text"][-1] == ["", "A creature that is dazed gets no quick moves."]
    (problem,) = faults(tmp_path, edited(game, "bars: quick moves", "bars: ripostes"))
    assert problem.cause == "There is no list of actions `ripostes`."
