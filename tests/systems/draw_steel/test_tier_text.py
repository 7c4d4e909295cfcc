import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.content.entries.entry import to_json
from foefolio.systems.draw_steel.deriving import read_tier
from foefolio.systems.draw_steel.phrases import read_benefit
from foefolio.systems.draw_steel.rules.captain import Benefit
from foefolio.systems.draw_steel.rules.reading.amounts import Damage
from foefolio.systems.draw_steel.rules.reading.clauses import Movement, sure_damage
from support import sites
from support.sites import compile_text


def clauses(text):
    return read_tier(text, 3)[1]


def conditions(text):
    return [
        (each.name, each.duration, clause.gated) for clause in clauses(text) for each in clause.conditions
    ]


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("5 damage", 5),
        ("Push 2; 7 fire damage", 7),
        ("4 damage, 3 cold damage", 4),
        ("6 cold, fire, or lightning damage", 6),
        ("The creature takes 9 holy damage.", 9),
        ("**8 damage**", 8),
        ("5 fire and cold damage", 5),
        ("1,000 damage", 1000),
        ("A<2 5 poison damage", None),
        ("M<1 3 damage; 2 damage", 2),
        ("slowed (EoT) or M<2 4 damage and slowed (EoT)", None),
        ("4 damage if the target has M<2", None),
        ("< 1 4 damage", None),
        ("2d6 damage", None),
        ("1d6 + 2 damage", None),
        ("The target has damage weakness 5", None),
        ("No effect.", None),
    ],
)
def test_damage_is_the_first_fixed_amount_that_no_potency_gates(text, damage):
    assert read_tier(text, 3)[0].damage == damage


@pytest.mark.parametrize(
    ("text", "potencies"),
    [
        ("M<2 prone", [("might", 2)]),
        ("m < 2 prone", [("might", 2)]),
        ("P<−1 frightened", [("presence", -1)]),
        ("Agility < 0 prone", [("agility", 0)]),
        (
            "M < WEAK prone; R<average dazed; I < [strong] slowed",
            [("might", 1), ("reason", 2), ("intuition", 3)],
        ),
        ("A<1 prone, M<3 grabbed", [("agility", 1), ("might", 3)]),
        ("< 1 prone", []),
        ("if its stamina < 10, prone", []),
    ],
)
def test_potencies_are_read_in_order(text, potencies):
    assert [(each.characteristic, each.value) for each in read_tier(text, 3)[0].potencies] == potencies


def test_a_compiled_tier_has_exactly_its_text_damage_and_potencies():
    assert to_json(read_tier("Push 1")[0]) == {"text": "Push 1", "damage": None, "potencies": []}
    assert to_json(read_tier("M<0 prone")[0])["potencies"] == [{"characteristic": "might", "value": 0}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("M<1 bleeding (Save Ends)", [("bleeding", "save ends", True)]),
        ("Taunted (Eot).", [("taunted", "EoT", False)]),
        (
            "slowed and weakened (save ends)",
            [("slowed", "save ends", False), ("weakened", "save ends", False)],
        ),
        (
            "dazed, slowed, and weakened (EoT)",
            [(name, "EoT", False) for name in ("dazed", "slowed", "weakened")],
        ),
        ("A<2 dazed (save ends) and prone", [("dazed", "save ends", True), ("prone", None, True)]),
        ("prone and can't stand (EoT)", [("prone", None, False), ("can't stand", "EoT", False)]),
        (
            "grabbed and the target is marked (save ends)",
            [("grabbed", None, False), ("marked", "save ends", False)],
        ),
        ("the target is weakened until dawn", [("weakened", "until dawn", False)]),
        ("the target can't be grabbed", []),
        (
            "the target can't be slowed or weakened (EoT)",
            [("the target can't be slowed or weakened", "EoT", False)],
        ),
        ("the target is no longer dazed, slowed, or weakened", []),
        ("if the target is prone or grabbed, push 2", []),
        ("anyone who is pushed this way is dazed (save ends)", [("dazed", "save ends", False)]),
        ("taunted by the nearest creature or object (save ends)", [("taunted", "save ends", False)]),
        ("the target takes 2 damage and is burning (save ends)", [("burning", "save ends", False)]),
        ("slowed, save ends", [("slowed", "save ends", False)]),
        ("dazed (save ends both)", [("dazed", "save ends", False)]),
        ("2 damage to each prone creature", []),
        ("slowed and it is marked (EoT)", [("slowed", "EoT", False), ("marked", "EoT", False)]),
        ("soaked until the end of the encounter", [("soaked", "until the end of the encounter", False)]),
        ("the lever is jammed until the end of the encounter", []),
        ("their speed is halved (EoT)", [("their speed is halved", "EoT", False)]),
        ("dazed (end of turn)", [("dazed", "EoT", False)]),
        ("dazed (EoE)", [("dazed", "until the end of the encounter", False)]),
        ("bleeding [save ends]", [("bleeding", "save ends", False)]),
        ("M<2 grabbed, otherwise slowed (EoT)", [("grabbed", None, True), ("slowed", "EoT", False)]),
    ],
)
def test_conditions_keep_their_own_durations(text, expected):
    assert conditions(text) == expected


@pytest.mark.parametrize(
    ("text", "conditional"),
    [
        ("the target falls into the pit and is knocked prone", False),
        ("the lid shuts but the creature is restrained", False),
        ("the drake falls prone", True),
        ("one target is pushed 2 and knocked prone", True),
        ("a prone target is also restrained (save ends)", True),
        ("each enemy adjacent to the target is slowed", True),
        ("if the target has Might less than 2, they are prone", True),
        ("otherwise slowed (EoT)", True),
    ],
)
def test_a_condition_is_sure_only_when_it_is_plainly_the_targets(text, conditional):
    assert [each.conditional for each in clauses(text)[0].conditions] == [conditional]


@pytest.mark.parametrize(
    ("text", "dealt"),
    [
        ("4 damage, 3 psychic damage", [(4, None), (3, "psychic")]),
        ("5 cold damage and 3 lightning damage; 1 damage", [(5, "cold"), (3, "lightning"), (1, None)]),
        ("The keg bursts, and the creature takes 3 fire damage and is burning", [(3, "fire")]),
        ("Deals 8 points of damage (fire) to each target", [(8, "fire")]),
        ("The ogre takes 3 damage and 1 fire damage, and the target takes 8 damage", [(8, None)]),
        ("6 damage, or 9 damage if the target is winded", [(6, None)]),
        ("6 damage; if the target is prone, they take an extra 3 damage", [(6, None)]),
        ("8 damage; each enemy adjacent to the target takes 2 damage", [(8, None)]),
        ("The target takes 4 damage at the start of each of their turns", []),
        ("The target's next strike deals 5 extra damage", []),
    ],
)
def test_the_target_takes_every_amount_that_is_theirs_now(text, dealt):
    assert [(each.amount, each.type) for each in sure_damage(clauses(text))] == dealt


def test_damage_types_dice_and_forced_movement_are_read():
    first, second, third = clauses("3 cold or fire damage; vertical slide 2; M<1 1d6 acid damage, push 4")
    assert first.damage == (Damage(3, None, ("cold", "fire")),)
    assert second.movement == (Movement("slide", 2, vertical=True),)
    assert (third.damage, third.movement) == ((Damage(None, "1d6", ("acid",)),), (Movement("push", 4),))


def test_movement_with_no_distance_is_an_alternative_too():
    assert clauses("push special or prone")[0].choice


def test_alternatives_are_marked_as_a_choice():
    assert [clause.choice for clause in clauses("3 cold or fire damage; push 2 or prone; prone")] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("text", "kind", "amount"),
    [
        ("+2 bonus to speed", "speed", 2),
        ("Speed +3", "speed", 3),
        ("+1 damage bonus to strikes", "strike_damage", 1),
        ("Strike damage +1", "strike_damage", 1),
        ("+1 bonus to strikes", "strike_bonus", 1),
        ("Gain an edge on strikes", "strike_edge", 1),
        ("Have a double edge on strikes", "strike_edge", 2),
        ("+2 bonus to melee distance", "melee_distance", 2),
        ("+5 bonus to ranged distance", "ranged_distance", 5),
        ("+2 bonus to forced movement distance", "forced_movement", 2),
        ("+3 bonus to Stamina", "stamina", 3),
        ("Strikes deal an extra 2 damage", "strike_damage", 2),
        ("Speed increases by 2", "speed", 2),
        ("Have an edge on attacks", "strike_edge", 1),
        ("Speed 7", "text", 0),
        ("2 temporary Stamina", "text", 0),
        ("+2 bonus to speed while flying", "text", 0),
        ("−1 to speed", "text", 0),
    ],
)
def test_with_captain_is_read_whole_or_left_as_text(text, kind, amount):
    assert read_benefit(text) == Benefit(kind, amount)


WORDS = [
    "M<2",
    "a < WEAK",
    "<",
    "5",
    "٣",
    "ı<1",
    "1d6",
    "damage",
    "fire",
    "or",
    "if",
    "and",
    ",",
    ";",
    "(EoT)",
    "prone",
    "push",
    "until",
]


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4)).map(" ".join))
def test_any_text_is_a_tier_that_keeps_its_words(text):
    tier, parts = read_tier(text, 2)
    assert tier.text == text
    assert tier.potencies == tuple(clause.potency for clause in parts if clause.potency)
    assert read_benefit(f"+2 bonus to speed, but {text}") == read_benefit("")


@pytest.mark.parametrize(
    ("text", "conditions", "damage"),
    [
        ("It can't be restrained, slowed, or knocked prone.", [], []),
        ("Whenever they are grabbed, prone, or weakened, they can shed their tail.", [], []),
        (
            "Any creature who touches it is knocked prone and takes fire damage equal to its level.",
            ["prone"],
            ["fire"],
        ),
        ("A creature swallowed by the warrior is restrained.", ["restrained"], []),
        ("The warrior runs. The warrior's movement ends and they are dazed (EoT).", [], []),
        ("Afterwards the warrior is dazed (EoT).", [], []),
        ("If it takes 5 fire damage, its next strike deals cold or acid damage.", [], ["acid", "cold"]),
        ("Each enemy takes 5 ongoing damage.", [], []),
    ],
)
def test_the_bestiary_lists_only_what_a_trait_inflicts_on_others(text, conditions, damage):
    plain = sites.example("goblin-warrior", "Its movement draws no opportunity attacks.", text).replace(
        "bleeding", "pale"
    )
    [entry] = compile_text(plain).entries
    assert (entry.facts["condition"], entry.facts["damage"]) == (conditions, damage)
