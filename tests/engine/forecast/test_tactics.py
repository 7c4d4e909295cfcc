"""What the two sides do in a simulated fight, read from its log."""

import pytest

from support import heroes
from support.forecasting import ask, in_round, played, report, titles, uses
from support.playing import shelf_of
from support.sites import ROOT, write

_SCORES = "scores: {str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 10}"
_HIT = "Melee Weapon Attack: +{} to hit, reach 5 ft., one target. Hit: {} slashing damage."


def fifth(kind, name, hp, more):
    own = "level: 3" if kind == "hero" else "size: large\ntype: dragon\ncr: 5"
    return f"system: fifth-edition\nkind: {kind}\nname: {name}\n{own}\nac: 12\nhp: {hp}\n{_SCORES}\n{more}\n"


def steel(name, organization, stamina, *features):
    scores = "characteristics: {might: 2, agility: 0, reason: 0, intuition: 0, presence: 0}"
    numbers = (
        f"level: 1\nev: 3\nsize: 1M\nspeed: 5\nstability: 0\nfree_strike: 1\nstamina: {stamina}\n{scores}"
    )
    head = f"system: draw-steel\nkind: creature\nname: {name}\norganization: {organization}\nrole: brute"
    return f"{head}\n{numbers}\nfeatures:\n" + "".join(f"  - {{{each}}}\n" for each in features)


def ability(name, action, damage, more="target: One creature"):
    tiers = ", ".join([f"{damage} damage"] * 3)
    return f"name: {name}, action: {action}, keywords: [melee, strike], {more}, effects: [{{roll: 2, tiers: [{tiers}]}}]"


def opposition(name, more):
    return f"system: opposition\nkind: monster\nname: {name}\ndifficulty: 0\nhp: 200\n{more}\n"


TEXTS = heroes.TEXTS | {
    "wall.yaml": fifth("hero", "Wall", 300, f'actions: ["Fist. {_HIT.format(5, "1d4")}"]'),
    "tower.yaml": fifth("hero", "Tower", 290, f'actions: ["Fist. {_HIT.format(5, "1d4")}"]'),
    "reed.yaml": fifth("hero", "Reed", 20, f'actions: ["Axe. {_HIT.format(9, "4d8")}"]'),
    "priest.yaml": fifth(
        "hero",
        "Priest",
        300,
        f'actions: ["Mace. {_HIT.format(5, "1d4")}", "Mend (1/Day). One creature regains 2d4 + 2 hit points."]',
    ),
    "wyrm.yaml": fifth(
        "monster",
        "Wyrm",
        400,
        f"""\
actions:
  - "Multiattack. The wyrm makes two Claw attacks."
  - "Claw. {_HIT.format(5, "1d6")}"
  - "Breath (Recharge 5–6). Dexterity Saving Throw: DC 14, everyone before its jaws. Failure: 14 (4d6) fire damage.
    Success: Half damage."
reactions: ["Snap. {_HIT.format(9, "9d6")}"]
legendary_actions: ["Swipe. The wyrm makes one Claw attack."]
lair_actions: ["Cinders. One creature must succeed on a DC 12 Dexterity saving throw or take 3 (1d6) fire damage."]
traits: ["Keen Nose. It smells gold."]""",
    ),
    "imp.yaml": fifth("monster", "Imp", 30, f'actions: ["Claw. {_HIT.format(5, "1d4")}"]'),
    "shade.yaml": fifth(
        "monster", "Shade", 9, f'immunities: [slashing]\nactions: ["Claw. {_HIT.format(5, "9d6")}"]'
    ),
    "mauler.yaml": opposition(
        "Mauler",
        "threat: 3\nattacks: [{name: Nip, damage: 1, cost: 1}, {name: Stare}, {name: Maul, damage: 4, cost: 2}]",
    ),
    "chief.yaml": steel(
        "Chief",
        "elite",
        200,
        ability("Club", "main action", 1),
        ability("Smash", "main action", 3, "cost: 3 Malice, target: One creature"),
        ability("Kick", "maneuver", 1),
        ability("Riposte", "triggered action", 9, "trigger: It is hit, target: The attacker"),
    ),
    "grunt.yaml": steel(
        "Grunt", "minion", 40, ability("Jab", "main action", 1, "target: One creature per minion")
    ),
    "mender.yaml": fifth(
        "monster",
        "Mender",
        400,
        f'actions: ["Claw. {_HIT.format(5, "1d4")}"]\ntraits: ["Regeneration. The mender regains 7 hit points at the start of its turn."]',
    ),
    "shell.yaml": opposition(
        "Shell", "threat: 2\ndefense: 5\nattacks: [{name: Nip, damage: 2, cost: 1}]"
    ).replace("hp: 200", "hp: 6"),
    "dodger.yaml": heroes.TEXTS["ketta.yaml"].replace("name: Ketta", "name: Dodger")
    + "  - {name: Duck, action: triggered action, target: Self, trigger: A hit, text: Dodger takes half the damage.}\n",
    "isaude.yaml": (ROOT / "content/draw-steel/heroes/isaude.yaml").read_text("utf-8"),
    "ogre.yaml": steel(
        "Ogre",
        "elite",
        200,
        ability("Maul", "main action", 9, "target: Two creatures"),
        ability("Kick", "maneuver", 5),
        "name: End Effect, text: As its turn ends it can take 5 damage to end one effect that a save could end.",
    ),
    "corm.yaml": heroes.TEXTS["wren.yaml"].replace("Wren", "Corm").replace("dex: 12", "dex: 18"),
    "mist.yaml": "system: cairn\nkind: monster\nname: Mist\nhp: 1\nstr: 1\ndex: 1\nwil: 18\n",
    "ox.yaml": heroes.TEXTS["boar.yaml"].replace("Boar", "Ox").replace("hp: 3", "hp: 30"),
}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return shelf_of(tmp_path_factory.mktemp("site"), TEXTS)


def first_words(lines):
    return [line.split(" on ")[0] for line in lines]


def test_a_dragon_breathes_when_it_can_and_otherwise_makes_all_its_attacks(shelf):
    lines = titles(shelf.between(["Wall", "Tower"], "Wyrm"))
    own = [each for each in first_words(uses(lines, "Wyrm")) if each not in ("Swipe", "Cinders")]
    assert own[0] == "Breath" and set(own) == {"Breath", "Multiattack"}
    assert own.count("Breath") == 1 + lines.count("Wyrm: Recharge of Breath, recharged")
    assert len(own) == lines.count("Wyrm takes a turn")


def test_legendary_actions_follow_the_turns_of_others_and_a_lair_acts_once_a_round(shelf):
    second = in_round(titles(shelf.between(["Wall", "Tower"], "Wyrm")), 2)
    assert [first_words(uses(second, "Wyrm")).count(each) for each in ("Swipe", "Cinders")] == [2, 1]


def test_what_waits_for_a_moment_or_is_only_words_is_listed(shelf):
    assert report(shelf.between(["Wall"], "Wyrm"), fights=0)["not_played"] == ["Wyrm: Keen Nose; Snap"]


@pytest.mark.parametrize(("area", "caught"), [(1, 1), (2, 2), (20, 3)])
def test_an_area_catches_as_many_as_the_gm_says(shelf, area, caught):
    actions = played(shelf.between(["Wall", "Tower", "Priest"], "Wyrm"), area=area)["actions"]
    assert (
        len(next(each for each in actions if each.get("unit") == "f1" and each["action"] == 2)["targets"])
        == caught
    )


@pytest.mark.parametrize(("tactic", "targets"), [("focus", {"Tower"}), ("spread", {"Wall", "Tower"})])
def test_a_side_can_focus_or_spread_its_attacks(shelf, tactic, targets):
    lines = in_round(titles(shelf.between(["Wall", "Tower"], "Imp", "Imp"), tactics={"foes": tactic}), 1)
    attacks = [*uses(lines, "Imp 1"), *uses(lines, "Imp 2")]
    assert {each.split(" on ")[1].split(":")[0] for each in attacks} == targets


def test_the_hurt_are_finished_first_and_the_immune_are_left_alone(shelf):
    fight = shelf.between(["Reed"], "Shade", "Imp", "Imp")
    fight.hit("f3", 25)
    fight.do("roll_initiative", given={"h1": 30})
    assert uses(titles(fight), "Reed")[0].startswith("Axe on Imp 2")
    assert report(fight, fights=3)["sentence"].endswith("Nothing that the heroes have can harm Shade.")


def test_a_hero_who_is_down_rolls_death_saves_and_is_picked_up(shelf):
    fight = shelf.between(["Reed", "Priest"], "Imp")
    fight.hit("h1", 20)
    fight.do("roll_initiative", given={"h1": 30, "h2": 20, "f1": 1})
    lines = titles(fight)
    assert lines[1].startswith("Reed: Death save")
    assert uses(lines, "Priest")[0] == "Mend on Reed"
    assert uses(in_round(lines, 2), "Reed")
    found = report(fight, fights=4)
    assert found["heroes"][0] == {"name": "Reed", "fell": 4}
    assert "Reed" not in found["sentence"]


def test_healing_in_words_is_rolled_in_the_tracker_too(shelf):
    fight = shelf.between(["Reed", "Priest"], "Imp")
    fight.hit("h1", 15)
    fight.use("h2", "Mend", "h1", dice=[3, 4])
    assert fight.state["heroes"][0]["now"]["hp"] == 5 + 3 + 4 + 2


def test_a_monster_spends_all_its_threat_on_what_does_most_for_each_point(shelf):
    lines = in_round(titles(shelf.between(["George"], "Mauler")), 1)
    assert first_words(uses(lines, "Mauler")) == ["Maul", "Nip"]
    assert len(uses(lines, "George")) == 2


def test_a_turn_has_a_main_action_and_a_maneuver_and_malice_is_spent(shelf):
    fight = shelf.between(["Ketta"], "Chief")
    fight.set_malice(3)
    assert first_words(uses(in_round(titles(fight), 1), "Chief")) == ["Smash", "Kick"]
    assert "Riposte" in report(fight, fights=0)["not_played"][0]


def test_a_critical_hit_gives_another_main_action(shelf):
    lines = [line for number in range(1, 6) for line in titles(shelf.between(["Ketta"], "Chief"), number)]
    after = [
        lines[at + 1]
        for at, line in enumerate(lines[:-1])
        if line.startswith("Ketta uses") and "critical" in line
    ]
    assert after and all(line.startswith(("Ketta uses", "Ketta: ")) for line in after)


def test_a_winded_hero_catches_breath_and_a_dying_one_cannot(shelf):
    fight = shelf.between(["Ketta"], "Chief")
    fight.hit("h1", 18)
    fight.do("choose_first", side="heroes")
    assert "Ketta: Catch Breath" in in_round(titles(fight), 1)
    fight.hit("h1", 9)
    lines = titles(fight)
    assert "Ketta: Bleed" in lines
    assert not any("Breath" in line or "Recovery" in line for line in lines)


def test_no_more_than_three_of_a_squad_attack_one_hero(shelf):
    fight = shelf.between(["Ketta"], "Grunt")
    fight.do("join", creature=fight.state["foes"][0]["creature"], count=5)
    attack = next(each for each in played(fight)["actions"] if each.get("unit") == "f2")
    assert attack["targets"] == [{"id": "h1", "minions": 3}]


def test_the_taunted_attack_their_taunter_though_another_is_nearly_down(shelf):
    fight = shelf.between(["Ketta", "Dodger"], "Chief")
    fight.hit("h1", 25)
    fight.do("choose_first", side="foes")
    assert uses(titles(fight), "Chief")[0].startswith("Smash on Ketta")
    fight.do("add_condition", unit="f1", condition="taunted", source="h2", duration="eot")
    assert uses(titles(fight), "Chief")[0].startswith("Smash on Dodger")


def test_two_minions_count_as_one_enemy_in_an_area(shelf):
    fight = shelf.between(["Isaude"], "Grunt")
    fight.do("join", creature=fight.state["foes"][0]["creature"], count=6)
    fight.do("withdraw", unit="f1")
    assert next(e for e in played(fight)["actions"] if e.get("unit") == "h1")["targets"] == [
        {"id": "f2", "caught": 4}
    ]


def test_a_triggered_action_halves_one_hit_in_a_round(shelf):
    fight = shelf.between(["Dodger"], "Ogre")
    assert report(fight, fights=0)["not_played"] == ["Ogre: Brutal Effectiveness"]
    fight.use("f1", "Maul", {"id": "h1", "spend": {"triggered": 1}})
    fight.use("f1", "Maul", {"id": "h1", "spend": {"triggered": 1}})
    assert fight.state["heroes"][0]["now"]["stamina"] == 27 - 4 - 9
    actions = played(shelf.between(["Dodger"], "Ogre"))["actions"]
    hits = [each["targets"] for each in actions if each.get("unit") == "f1" and "targets" in each]
    assert hits[:2] == [[{"id": "h1", "spend": {"triggered": 1}}], [{"id": "h1"}]]


@pytest.mark.parametrize(("damage", "is_taken"), [(0, True), (176, False)])
def test_end_effect_is_taken_after_a_failed_save_while_stamina_can_be_spared(shelf, damage, is_taken):
    fight = shelf.between(["Ketta"], "Ogre")
    fight.hit("f1", damage)
    fight.do("choose_first", side="foes")
    fight.do("add_condition", unit="f1", condition="dazed", duration="save ends")
    lines = [line for number in range(1, 6) for line in titles(fight, number)]
    assert "Ogre: Save against dazed, it stays" in lines
    assert ("Ogre takes 5 damage to end dazed" in lines) == is_taken


@pytest.mark.parametrize(("monster", "defends"), [("Shell", True), ("Mauler", False)])
def test_threat_goes_to_defense_where_that_buys_more_than_an_attack(shelf, monster, defends):
    attack = next(e for e in played(shelf.between(["George"], monster))["actions"] if e.get("unit") == "h1")
    assert attack["targets"] == [{"id": "f1"} | ({"spend": {"threat": 1}} if defends else {})]


def test_regeneration_comes_once_a_turn_besides_an_attack(shelf):
    fight = shelf.between(["Wall"], "Mender")
    fight.hit("f1", 100)
    assert sorted(first_words(uses(in_round(titles(fight), 2), "Mender"))) == ["Claw", "Regeneration"]


def test_the_trials_can_be_asked_for_one_kind_at_a_time(shelf):
    fight = shelf.between(["Wall", "Reed"], "Imp", "Imp")
    assert [ask(fight, "forecast_trials", area=7)["left"] for _ in range(4)] == [2, 1, 0, 0]
    assert report(fight, fights=3, area=7)["heroes"] == report(fight, fights=3, area=8)["heroes"]


def test_attackers_on_one_target_keep_only_the_highest_die(shelf):
    fight = shelf.between(["Wren", "Corm"], "Ox")
    fight.do("give_outcome", prompt="p1", outcome="Success")
    actions = played(fight)["actions"]
    first = actions[: next(at for at, each in enumerate(actions) if each["do"] == "next_round")]
    assert [(e["unit"], e["allies"]) for e in first if e.get("unit", "").startswith("h")] == [
        ("h1", {"h2-0": 1})
    ]


def test_a_foe_that_can_do_nothing_is_left_for_last(shelf):
    lines = in_round(titles(shelf.between(["Wren", "Corm"], "Mist", "Ox")), 1)
    attacks = [line for line in lines if line.startswith(("Wren", "Corm")) and " on " in line]
    assert attacks and all(line.endswith("on Ox") for line in attacks)


def test_of_several_who_roll_each_is_named_above_their_dice(shelf):
    first = next(
        each
        for each in played(shelf.between(["Wren", "Corm"], "Ox"))["log"]
        if "DEX save to act," in each["title"]
    )
    at = next(at for at, line in enumerate(first["steps"]) if line.startswith("Corm: DEX save"))
    assert [first["steps"][each][:4] for each in (0, at + 1)] == ["d20:", "d20:"]


def test_a_turn_that_is_under_way_is_played_on_with_its_prompts(shelf):
    fight = shelf.between(["Wall"], "Wyrm")
    fight.do("roll_initiative", given={"h1": 30, "f1": 25})
    fight.do("take_turn", actor="h1")
    fight.use("f1", "Breath", "h1")
    lines = titles(fight)
    assert lines[0].startswith("Wall: DC 14 DEX save") and lines[1].startswith("Wall uses Fist")
    assert "Whoever's turn it is has yet to act." in report(fight, fights=0)["assumptions"]


def test_a_game_that_says_nothing_about_forecasts_has_one(tmp_path):
    folder = ROOT / "tests/fixtures/duskward"
    write(tmp_path, {"games/duskward/game.yaml": (folder / "games/duskward/game.yaml").read_text("utf-8")})
    shelf = shelf_of(tmp_path, {path.name: path.read_text("utf-8") for path in folder.glob("content/*")})
    fight = shelf.start("Sunken Mill")
    lines = [line for number in (1, 2, 3) for line in titles(fight, number)]
    turns = [line for line in lines if line.endswith("takes a turn")]
    assert turns[:2] == ["Isaude takes a turn", "Bog Reeve takes a turn"]
    assert "Starfall" in first_words(uses(lines, "Perrick"))
    assert any("Armor: spend 1" in line and line.endswith("Yes") for line in lines)
    assert report(fight, fights=0)["not_played"] == ["The game's rules: The roof falls"]


def test_a_game_may_say_what_a_turn_has_room_for_what_heals_and_what_is_an_area(tmp_path):
    game = """\
name: Own
kinds:
  monster:
    fields: &fields
      hp: number
      blows: {each: {name: text, damage: dice, wide: {default: no}}}
      prayers: {each: {name: text, healing: dice}}
      counters: {each: {name: text, damage: dice}}
  hero: {role: hero, fields: *fields}
fight:
  each_turn: [blows, prayers]
  area: wide
  actions: [{from: "blows, counters"}, {from: prayers, heals: healing}]
"""
    write(tmp_path, {"games/own/game.yaml": game})
    entries = {
        "oda.yaml": "kind: hero\nname: Oda\nhp: 10\nblows: [{name: Sweep, damage: 1, wide: yes}]\n"
        "prayers: [{name: Pray, healing: 2}]\ncounters: [{name: Riposte, damage: 9}]",
        "rat.yaml": "kind: monster\nname: Rat\nhp: 3\nblows: [{name: Bite, damage: 1}]",
    }
    shelf = shelf_of(tmp_path, {name: f"system: own\n{text}\n" for name, text in entries.items()})
    fight = shelf.between(["Oda"], "Rat", "Rat")
    fight.hit("h1", 6)
    assert sorted(uses(in_round(titles(fight), 1), "Oda")) == ["Pray on Oda", "Sweep on Rat 1 and Rat 2"]
    assert report(fight, fights=0)["not_played"] == ["Oda: Riposte"]


@pytest.mark.parametrize(
    "sides", [("Reed", "Wyrm"), ("George", "Mauler"), ("Ketta", "Chief"), ("Wren", "Boar")], ids=str
)
@pytest.mark.parametrize("tactic", ["best", "random"])
def test_each_action_is_one_that_the_tracker_offers_and_none_keeps_the_books(shelf, sides, tactic):
    fight = shelf.between(sides[:1], sides[1])
    actions = played(fight, tactics={"heroes": tactic, "foes": tactic})["actions"][:12]
    for action in actions:
        offered = [
            [each.get(key) for key in ("do", "unit", "action", "rule", "prompt")] for each in fight.choices()
        ]
        assert [action.get(key) for key in ("do", "unit", "action", "rule", "prompt")] in offered
        assert fight.attempt(action)["ok"]
    assert not {each["do"] for each in actions} & {"damage", "heal", "count", "withdraw", "give_outcome"}


def test_a_condition_that_costs_health_is_harm_where_armour_stops_every_hit(tmp_path):
    game = """\
name: Own
kinds:
  monster:
    fields: &fields
      hp: number
      plate: {default: 0}
      blows: {each: {name: text, damage: dice, leaves: {type: word, optional: yes}}}
  hero: {role: hero, fields: *fields}
fight:
  damage: [{reduce_by: plate}, {take_from: hp}]
  conditions: burning
  prompts:
    Burn: {at: turn start, for: everyone, when: '"burning" in conditions', lose: {hp: 2}}
  actions: [{from: blows, inflicts: leaves, lasts: 2 rounds}]
"""
    write(tmp_path, {"games/own/game.yaml": game})
    entries = {
        "oda.yaml": "kind: hero\nname: Oda\nhp: 10\nblows: [{name: Torch, damage: 1, leaves: burning}]",
        "ulf.yaml": "kind: hero\nname: Ulf\nhp: 10\nblows: [{name: Club, damage: d6}]",
        "crab.yaml": "kind: monster\nname: Crab\nhp: 6\nplate: 6\nblows: [{name: Nip, damage: 1}]",
    }
    shelf = shelf_of(tmp_path, {name: f"system: own\n{text}\n" for name, text in entries.items()})
    found = report(shelf.between(["Oda"], "Crab"), fights=2)
    assert (found["caution"], found["wins"], found["rounds"]) == ("", 2, {"3": 2})
    assert (
        "For Ulf, Plate stops all the damage." in report(shelf.between(["Ulf"], "Crab"), fights=0)["caution"]
    )
