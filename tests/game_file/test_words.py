"""`fight.words`: what an action's words compile to, and how a fight then plays it."""

import json
import random

import pytest

from support.declared import faults
from support.playing import shelf_of
from support.sites import write

BODY = {
    "system": "fifth-edition",
    "kind": "monster",
    "size": "medium",
    "type": "fey",
    "ac": 13,
    "hp": 80,
    "cr": 2,
}
BODY["scores"] = {"str": 14, "dex": 12, "con": 12, "int": 10, "wis": 10, "cha": 10}
OLD = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
NEW = "*Melee Attack Roll:* +4, reach 5 ft. *Hit:* "
JAB = "6 (1d8 + 2) piercing damage"
HALF = "taking 10 (3d6) {} damage on a failed save, or half as much on a successful one."
AGAIN = "repeat the save at the end of each of its turns, ending the charm with a successful save."
BREATH = f"Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, {HALF.format('fire')}"
STARE = "Each creature near the lancer must succeed on a DC 12 Wisdom saving throw or "
SAVE = "*Wisdom Saving Throw:* DC 12, one creature within 30 feet. "

# Each way is its roll, damage and conditions. `>` leads to one that follows, `?` is asked, and `…` is quoted.
READINGS = {
    "Old Jab": (f"{OLD}{JAB} plus 7 (2d6) fire damage.", "attack, d8 + 2 piercing, 2d6 fire"),
    "Curt Jab": (f"{OLD}6 (1d8 + 2) piercing and 7 (2d6) fire damage.", "attack, d8 + 2 piercing, 2d6 fire"),
    "Hex": (
        "The target must make a Wisdom DC 12 saving throw or take 7 (2d6) fire damage.",
        "WIS 12, 2d6 fire",
    ),
    "Curt Hex": (
        "*Wisdom save DC 12*, one creature. On a failed save, the target takes 7 (2d6) fire damage.",
        "WIS 12, 2d6 fire",
    ),
    "New Jab": (
        "Melee Attack Roll: +4, reach 5 ft. Hit: 6 (1d8 + 2) Piercing damage.",
        "attack, d8 + 2 piercing",
    ),
    "Pole": (
        f"{OLD}5 (1d6 + 2) piercing damage, or {JAB} if used with two hands.",
        "attack, d6 + 2 piercing | attack, d8 + 2 piercing",
    ),
    "Nip": (f"{OLD}1 piercing damage.", "attack, 1 piercing"),
    "Sting": (
        f"{OLD}4 (1d4 + 2) piercing damage. The target must make a DC 11 Constitution saving throw, "
        + HALF.format("poison"),
        "attack, d4 + 2 piercing > CON 11 half, 3d6 poison",
    ),
    "Marsh Breath": (BREATH, "DEX 12 half, 3d6 fire"),
    "New Gust": (
        "Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 10 (3d6) Cold damage. "
        "Success: Half damage.",
        "DEX 12 half, 3d6 cold",
    ),
    "Flurry": (f"{OLD}1d6 + 2 slashing damage.", "attack, d6 + 2 slashing"),
    "Dash Hit": (f"{OLD}2 (1d6 \u2013 1) slashing damage.", "attack, d6 - 1 slashing"),
    "Dart": (
        "Ranged Weapon Attack: +4 to hit, range 20 ft. Hit: 2 (1d4) piercing damage.",
        "attack, d4 piercing",
    ),
    "Trip": (f"{STARE}take 3 (1d6) cold damage and be knocked prone.", "WIS 12, d6 cold, prone"),
    "Dread": (
        f"{STARE}become frightened for 1 minute. A creature can {AGAIN} If the save is "
        "successful or the effect ends for it, it is immune to the lancer's Dread for the next 24 hours.",
        "WIS 12, frightened save ends 10",
    ),
    "Wink": (
        f"{SAVE}*Failure:* The target has the Blinded and Charmed conditions until the start of the lancer's next turn.",
        "WIS 12, blinded until the source's next turn starts, charmed until the source's next turn starts",
    ),
    "Lull": (
        f"{STARE}fall unconscious for 10 minutes. This effect ends for a creature if it takes damage.",
        "WIS 12, unconscious until it takes damage 100",
    ),
    "Fell": (
        f"{STARE}be knocked prone and stunned until the end of its next turn.",
        "WIS 12, prone, stunned until its next turn ends",
    ),
    "Coil": (
        f"{OLD}{JAB}. If the target is Large or smaller, the target is grappled (escape DC 12). Until the grapple ends, "
        "the target is restrained.",
        "attack, d8 + 2 piercing > ?grappled, restrained while grappled…",
    ),
    "Venom": (
        f"{STARE}be poisoned for 1 hour. If the save fails by 5 or more, the target is also unconscious "
        "while poisoned in this way.",
        "WIS 12, poisoned for 1 hour > ?unconscious while poisoned",
    ),
    "Numb": (
        f"{NEW}{JAB}. If the target is a creature other than an elf, a gnome, or an undead, it is subjected to the "
        f"following effect. {SAVE}Failure: The target has the Paralyzed condition for 2 rounds.",
        "attack, d8 + 2 piercing > ?WIS 12, paralyzed 2",
    ),
    "Rush": (
        f"{NEW}{JAB}. If the lancer ran at it, the target takes an extra 3 (1d6) Fire damage and has the Prone condition.",
        "attack, d8 + 2 piercing | attack, d8 + 2 piercing, d6 fire, prone",
    ),
    "Breaths": (
        f"The lancer uses one of the following breath weapons.\n**Hot Breath.** {BREATH}\n"
        f"**Dull Breath.** It sighs. {STARE}be deafened for 1 minute.",
        "DEX 12 half, 3d6 fire | WIS 12, deafened 10",
    ),
    # What is not understood is quoted, and nothing that may hang on it is played.
    "Burn": (
        f"{STARE}be poisoned and take 3 (1d6) fire damage at the start of each of its turns.",
        "WIS 12 > ?poisoned | later, d6 fire…",
    ),
    "Rot": (
        f"{OLD}{JAB}. Whenever the target sleeps, it dreams. {SAVE}Failure: The target has the Stunned condition.",
        "attack, d8 + 2 piercing…",
    ),
    "Slip": (f"{OLD}{JAB}, and the lancer is knocked prone.", "attack, d8 + 2 piercing…"),
    "Either": (f"{STARE}be blinded or deafened for 1 minute.", "WIS 12 > ?blinded…"),
    "Odd Half": (f"{STARE}take 7 (2d6) cold damage. Those who pass suffer half.", " | later, 2d6 cold…"),
    "Kind": (f"{SAVE}Success: The target has the Invisible condition.", "WIS 12…"),
    "Song": (f"{STARE}be charmed until the song ends.", "WIS 12 > ?charmed…"),
    "Stone": (
        f"{SAVE}First Failure: The target has the Restrained condition. Second Failure: It has the Petrified condition.",
        "WIS 12, restrained…",
    ),
}
SERIES = {
    "The lancer makes three attacks: one with its sting and two with its poles.": "Sting Pole Pole",
    "The lancer can use its Dread. It then makes two Nip attacks.": "Dread Nip Nip | Nip Nip",
    "It makes two attacks, using Nip or Dart in any combination.": "Nip Nip | Nip Dart | Dart Dart",
    "It makes two melee attacks or one ranged attack.": "Pole Pole | Pole Nip | Pole Sting | Nip Nip | Nip Sting"
    " | Sting Sting | Dart",
    "It makes two Nip attacks. It can replace one attack with a use of (A) Dread or (B) Dart.": "Nip Nip"
    " | Nip Dread | Nip Dart",
    "It makes one Nip attack and one Pole attack. It can replace the Nip attack with Dread.": "Nip Pole | Pole Dread",
    "It makes two attacks: one with its nip and one with its pole or sting.": "Nip Pole | Nip Sting",
    "It makes two Pole attacks. Alternatively, it can use Dart twice.": "Pole Pole | Dart Dart",
    "It makes two Pole attacks, or it makes three Pole attacks if it is angry.": "Pole Pole…",
    "It makes three attacks: one with its nip and one with its pole.": "…",
    "It makes one Nip attack and one Pole attack or one Dart attack.": "…",
    "It makes two melee attacks, only one of which can be a nip attack.": "Pole Pole | Pole Nip | Pole Sting"
    " | Nip Sting | Sting Sting",
    "It makes two melee attacks, each one with a different weapon.": "Pole Nip | Pole Sting | Nip Sting",
    "It makes as many nip attacks as it has jaws.": "Nip Nip Nip…",
    "It has three jaws.": "…",
    "It can use its Dread. It then makes as many nip attacks as it has heads.": "…",
    "The target makes two Nip attacks.": "…",
}


def lancer(actions, **fields):
    listed = [{"name": name, "text": text} for name, text in actions.items()]
    return json.dumps({**BODY, "name": "Fen Lancer", "actions": listed, **fields})


def texts_of(*names):
    return {name: READINGS[name][0] for name in names or READINGS}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    hero = {key: BODY[key] for key in ("system", "ac", "hp", "scores")} | {"kind": "hero", "name": "Ada"}
    hero["actions"] = [
        f"Flare. {BREATH}",
        f"Axe. {OLD}1d8 + 3 slashing damage.",
        "Twice. You make two Axe attacks.",
    ]
    series = texts_of("Pole", "Nip", "Sting", "Dart", "Dread") | {f"S{at}": t for at, t in enumerate(SERIES)}
    legend = {
        "name": "Old Lancer",
        "initiative": 9,
        "traits": [
            {"name": "Legendary Resistance (1/Day, or 2/Day in Lair)", "text": "It shrugs off damage."}
        ],
        "legendary_actions": [
            "Nip Attack. The lancer makes a nip attack.",
            "Stab (Costs 2 Actions). It uses Sting.",
            "Leap. It uses Dart. The lancer can't take this action again until the start of its next turn.",
        ],
    }
    texts = {
        "fen.yaml": lancer(texts_of()),
        "ada.yaml": json.dumps(hero),
        "old.yaml": lancer(series, **legend),
    }
    shelf = shelf_of(tmp_path_factory.mktemp("words"), texts)
    assert shelf.catalog.problems == []
    return shelf


def compiled(shelf, creature, name):
    actions = shelf.sheet(creature)["fight"]["actions"]
    action = next(each for each in actions if each["name"] == name)
    ways = action.get("ways", [])

    def told(way):
        values = way.get("values", {})
        save = f"{values.get('score')} {values.get('dc')}" + " half" * values.get("half", False)
        parts = [save if way.get("attack") else "attack"] * way.get("rolls", False)
        parts += ["later"] * way.get("follows", False)
        parts += (f"{each['dice']} {each['type']}".replace("\u2212", "-") for each in way.get("damage", ()))
        parts += (" ".join(str(v) for v in each.values() if v) for each in way.get("conditions", ()))
        made = " ".join(actions[at]["name"] for at in way.get("makes", ()))
        then = f" > {told(ways[way['then']])}" if way.get("then") else ""
        return "?" * bool(way.get("ask")) + ", ".join(parts) + made + then

    offered = (way for at, way in enumerate(ways) if all(each.get("then") != at for each in ways))
    return " | ".join(map(told, offered)) + "…" * action.get("is_quoted", False)


@pytest.mark.parametrize("name", READINGS)
def test_words_give_rolls_damage_and_conditions_and_nothing_is_guessed(shelf, name):
    assert compiled(shelf, "Fen Lancer", name) == READINGS[name][1]


@pytest.mark.parametrize(("at", "text"), [*enumerate(SERIES)])
def test_an_action_that_makes_others_offers_each_series_that_it_allows(shelf, at, text):
    assert compiled(shelf, "Old Lancer", f"S{at}") == SERIES[text]


def test_a_heros_actions_are_read_as_a_monsters_are(shelf):
    assert [compiled(shelf, "Ada", name) for name in ("Flare", "Twice")] == [
        "DEX 12 half, 3d6 fire",
        "Axe Axe",
    ]


@pytest.fixture
def fight(shelf):
    return shelf.between(["Ada"], "Fen Lancer")


def test_an_attack_in_the_newer_wording_can_miss(fight):
    fight.use("f1", "New Jab", "h1", dice=[8])
    assert fight.figures("h1")["HP"] == "80/80"
    fight.use("f1", "New Jab", "h1", dice=[9, 5])
    assert fight.figures("h1")["HP"] == "73/80"


def test_a_save_after_a_hit_halves_only_the_poison(fight):
    fight.use("f1", "Sting", "h1", dice=[15, 4, 3, 3, 3])
    assert (fight.figures("h1")["HP"], fight.prompts) == ("74/80", ["Ada: DC 11 CON save"])
    fight.answer("Success")
    assert fight.figures("h1")["HP"] == "70/80"


@pytest.mark.parametrize("name", ["Marsh Breath", "New Gust"])
def test_a_hero_with_no_hp_takes_half_on_a_success(shelf, name):
    fight = shelf.against("Fen Lancer", heroes=2)
    fight.use("f1", name, "h1", "h2", dice=[6, 6, 5])
    prompt = fight.state["prompts"][-1]["id"]
    steps = fight.do("give_outcome", prompt=prompt, outcomes={"h1": "Success", "h2": "Failure"})
    assert [step for step in steps if "becomes" in step] == ["Hero 1: 17 damage becomes 8"]


def test_a_condition_that_lasts_while_another_does_ends_with_it(fight):
    fight.use("f1", "Coil", "h1", dice=[15, 1])
    assert fight.tags("h1") == []
    fight.answer("Yes")
    assert fight.tags("h1") == ["grappled by Fen Lancer", "restrained (while grappled)"]
    fight.do("end_condition", unit="h1", condition=0)
    assert fight.tags("h1") == []


def test_a_save_is_repeated_at_its_own_dc_and_then_never_called_for_again(fight):
    fight.use("f1", "Dread", "h1")
    fight.answer("Failure")
    for face, tags in ((11, ["frightened (save ends, 10 rounds)"]), (12, [])):
        fight.do("take_turn", actor="h1", extra=True)
        fight.do("end_turn")
        fight.answer("Roll", dice=[face])
        assert fight.tags("h1") == tags
    assert "Ada: immune to Dread by now" in fight.use("f1", "Dread", "h1") and fight.prompts == []


def test_damage_wakes_a_sleeper(fight):
    fight.use("f1", "Lull", "h1")
    fight.answer("Failure")
    assert "incapacitated" in fight.tags("h1")
    fight.hit("h1", 1)
    assert fight.tags("h1") == []


def test_a_series_takes_each_actions_first_way_and_quotes_one_that_has_others(shelf):
    fight = shelf.between(["Ada"], "Old Lancer")
    steps = fight.use("f1", "S7", "h1", dice=[15, 6, 2])
    assert fight.figures("h1")["HP"] == "72/80" and sum("two hands" in step for step in steps) == 1


def test_each_option_is_offered_by_its_title(fight):
    way = next(each for each in fight.control("f1", "Breaths")["fields"] if each["name"] == "way")
    assert [label for _, label in way["choices"]] == ["3d6 fire (Hot Breath)", "deafened (Dull Breath)"]


def test_a_legendary_action_makes_the_one_that_it_names_at_its_own_cost(shelf):
    fight = shelf.between(["Ada"], "Old Lancer")
    notes = [fight.control("f1", name)["note"] for name in ("Nip Attack", "Stab", "Leap")]
    assert notes == ["1 Legendary action", "2 Legendary actions", "1 Legendary action · 1 of 1"]
    fight.use("f1", "Stab", "h1", dice=[15, 4, 3, 3, 3])
    assert "Legendary actions 1/3" in fight.tags("f1") and fight.prompts == ["Ada: DC 11 CON save"]


@pytest.mark.parametrize(
    ("name", "uses"),
    [("Legendary Resistance (3/Day)", (3, None)), ("Legendary Resistance (4/Day, or 5/Day in Lair)", (4, 1))],
)
def test_legendary_resistance_is_counted_from_a_line_or_from_a_name(tmp_path, name, uses):
    for trait in (f"{name}. It succeeds.", {"name": name, "text": "It succeeds."}):
        values = (
            shelf_of(tmp_path, {"fen.yaml": lancer(texts_of("Nip"), traits=[trait])})
            .catalog.entries[0]
            .model.scope
        )
        assert (values["legendary_resistances"], values["lair_resistances"]) == uses


def test_legendary_resistance_has_one_more_use_in_the_lair_and_is_no_action(shelf):
    fight = shelf.between(["Ada"], "Old Lancer")
    assert not any("Resistance" in each["name"] for each in shelf.sheet("Old Lancer")["fight"]["actions"])
    for label in ("Legendary Resistance", "Resistance in its lair"):
        fight.use("h1", "Flare", "f1", dice=[2, 2, 2, 1])
        fight.answer(f"Success, for 1 {label}")
    fight.use("h1", "Flare", "f1", dice=[2, 2, 2, 1])
    assert (fight.figures("f1")["HP"], fight.prompts) == ("68/80", [])


@pytest.mark.parametrize(("name", "total"), [("Old Lancer", 19), ("Fen Lancer", 11)])
def test_initiative_is_a_blocks_own_bonus_or_else_its_dex(shelf, name, total):
    fight = shelf.between(["Ada"], name)
    assert any(f"= {total}" in step for step in fight.do("roll_initiative", given={"h1": 3}, dice=[10]))


def test_a_page_may_double_a_hits_dice_and_not_those_of_the_save_after_it(shelf):
    wording = shelf.catalog.find_entry("Fen Lancer", "").system.wording
    found = [each.request.get("others") for each in wording.rolls_in(READINGS["Sting"][0])]
    modes = {mode.capitalize(): {"inputs": {"mode": mode}} for mode in ("advantage", "disadvantage")}
    assert found == [modes, {"Critical hit": {"expression": "2d4 + 2"}}, modes]


FRENCH = """\
name: Brume
kinds:
  bete:
    fields:
      hp: {default: 9}
      actions: {each: {name: text, text: prose}}
rolls:
  jet: {inputs: {dd: 10}, dice: d20, outcomes: {Réussite: total >= dd, Échec: otherwise}}
fight:
  conditions: aveuglé
  damage_types: feu
  actions: [{from: actions}]
  attack: {read: ["{dice} dégâts de {type}"]}
  save:
    roll: jet
    ask: {dd: 10, demi: no}
    with: {dd: dd}
    outcomes: {Réussite: {damage: "if(demi, damage / 2, 0)", lands: no}}
  words:
    save: ["jet DD {dd}"]
    success: ["Réussite:"]
    ticks: {demi: moitié}
    gives: est
    lasts: {1 round: ["pendant {count} tours"]}
    and: et
    or: ou
    skip: subit
    makes: {verbs: fait, counts: {deux: 2}, plurals: s}
"""


def test_the_reader_has_no_language_of_its_own(tmp_path):
    write(tmp_path, {"games/brume/game.yaml": FRENCH})
    actions = {
        "Souffle": "Jet DD 12 ou subit 2d6 dégâts de feu et est aveuglé pendant 2 tours. Réussite: moitié."
    }
    actions["Rage"] = "Ogre fait deux souffles."
    entry = {"system": "brume", "kind": "bete", "name": "Ogre"}
    entry["actions"] = [{"name": name, "text": text} for name, text in actions.items()]
    shelf = shelf_of(tmp_path, {"ogre.yaml": json.dumps(entry)})
    assert shelf.sheet("Ogre")["fight"]["actions"][0]["ways"][0]["values"] == {"dd": 12, "demi": True}
    assert compiled(shelf, "Ogre", "Souffle").endswith("2d6 feu, aveuglé 2")
    assert compiled(shelf, "Ogre", "Rage") == "Souffle Souffle"


@pytest.mark.parametrize(
    ("right", "wrong"), [("DD {dd}", "DD {dc}"), ("{demi: moitié}", "{dd: moitié}"), ("1 round:", "un tour:")]
)
def test_words_that_name_what_the_game_lacks_are_an_error(tmp_path, right, wrong):
    assert len(faults(tmp_path, FRENCH.replace(right, wrong))) == 1


def test_a_text_with_more_effects_than_a_fight_holds_is_quoted(tmp_path):
    shelf = shelf_of(tmp_path, {"fen.yaml": lancer({"Much": f"{OLD}{JAB}." + " It is prone." * 200})})
    assert compiled(shelf, "Fen Lancer", "Much").endswith("prone…")
    assert shelf.against("Fen Lancer").control("f1", "Much")["verb"] == "Roll"


@pytest.mark.parametrize("seed", range(3))
def test_any_jumble_of_words_compiles_to_an_action_that_can_be_played(tmp_path, seed):
    chance = random.Random(seed)
    texts = [text.split(" ") for text in (*texts_of().values(), *SERIES)]
    odd = [
        "",
        ".",
        ",",
        "(",
        "\u2014",
        "0",
        "999999999",
        "1d0",
        "or",
        "if",
        "[",
        "\\",
        "İ",
        "Failure:",
        "Nip.",
    ]

    def jumble():
        words = [*chance.choice(texts)]
        for _ in range(chance.randint(1, 3)):
            at, other = chance.randrange(len(words) + 1), chance.choice([*texts, odd, odd, odd])
            start = chance.randrange(len(other))
            words[at : at + chance.choice([0, 0, 1, 5])] = other[start : start + chance.choice([1, 4, 30])]
        return " ".join(words).strip() or "."

    actions = texts_of("Pole", "Nip", "Sting", "Dart", "Dread") | {f"J{at}": jumble() for at in range(40)}
    shelf = shelf_of(tmp_path, {"fen.yaml": lancer(actions)})
    for index, action in enumerate(shelf.sheet("Fen Lancer")["fight"]["actions"]):
        assert action.get("ways") or action["is_quoted"]
        fight = shelf.against("Fen Lancer", heroes=1)
        fight.do("use", unit="f1", action=index, targets=[{"id": "h1"}], inputs={}, seed=seed)
