"""The odds, the bestiary, a stat block's roll and the tracker all read an ability's words in one way."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.systems.draw_steel.rules.reading.clauses import read_clauses
from foefolio.systems.draw_steel.rules.reading.results import inflictions, rolled_tier
from foefolio.systems.draw_steel.rules.reading.subjects import with_subjects
from foefolio.systems.draw_steel.views import roll_request
from support.playing import send
from support.sites import compile_text
from support.strikers import striker_entry, striker_shelf, striker_text

PLAIN = ["3 damage", "4 damage", "5 damage"]
TOP = [9, 9]


def odds(shelf, **fields):
    ability = shelf.sheet("striker")["abilities"][0]
    return send(
        {"op": "draw-steel.ability_odds", "bonus": ability["bonus"], "tiers": ability["tiers"], **fields}
    )


def stamina_lost(shelf, dice=TOP, aim=(), **fields):
    """One striker hits another."""
    fight = shelf.against("striker", 2)
    fight.use("f1", "Jab", {"id": "f2", **dict(aim)}, dice=dice, **fields)
    return 30 - fight.state["foes"][1]["now"]["stamina"]


@pytest.mark.parametrize(
    ("roll", "tiers", "scores", "chances"),
    [
        (
            5,
            ["M<4 the target drops a coin", "M<5 the target drops a coin", "M<6 prone and they drop a coin"],
            {"might": 2},
            {"the target drops a coin": "55%", "prone and they drop a coin": "45%"},
        ),
        (
            5,
            ["M<4 it loses 1d4 surges", "M<5 it loses 1d4 surges", "M<6 prone and it loses 1d4 surges"],
            {"might": 2},
            {"it loses 1d4 surges": "100%", "prone": "45%"},
        ),
        (
            5,
            ["A<4 pull 2", "A<5 pull 2", "The target is pulled 2 squares."],
            {"agility": 5},
            {"pull 2": "45%"},
        ),
        (
            4,
            [
                "Slowed (EoT)",
                "Slowed (EoT)",
                "Slowed (EoT); if the target has I<4 they are instead dazed (EoT)",
            ],
            {"intuition": 0},
            {"slowed (EoT)": "64%", "dazed (EoT)": "36%"},
        ),
        (2, ["M<1 grabbed, otherwise prone"] * 3, {"might": 1}, {"grabbed": "0%", "prone": "100%"}),
        (2, ["A<1 prone", "M<1 prone", "M<1 prone"], {"agility": 0, "might": 3}, {"prone": "36%"}),
        (
            2,
            ["M<1 prone", "push 1 or prone", "the striker falls prone"],
            {"might": 0},
            {"prone, if chosen at tier 2": "79%"},
        ),
        *(
            (
                2,
                [f"M<1 {either}{end}", f"M<2 {either}{end}", f"M<3 {both}{end}"],
                {"might": 1},
                {f"{name}{end}, if chosen at tier 1 or 2": "64%" for name in ("weakened", "slimed")},
            )
            for either, both, end in (
                ("weakened or slimed", "weakened and slimed", " (save ends)"),
                ("slimed or weakened", "slimed and weakened", ""),
                ("weakened or slimed", "weakened and slimed", ""),
                ("weakened, or the target is slimed", "weakened and the target is slimed", " (save ends)"),
            )
        ),
        (2, ["M<1 dazed or slowed (EoT)"] * 3, {"might": 0}, {"dazed or slowed (EoT)": "100%"}),
        (
            2,
            ["M<1 wet (EoT)", "the target is wet and slowed (EoT)", "1 damage"],
            {"might": 3},
            {"wet (EoT)": "43%"},
        ),
    ],
)
def test_each_effect_has_one_chance_over_all_that_brings_or_replaces_it(
    tmp_path, roll, tiers, scores, chances
):
    answer = odds(striker_shelf(tmp_path, tiers, roll=roll), scores=scores)
    assert {each["name"]: each["percent"] for each in answer["potencies"]} == chances


def test_odds_list_what_no_potency_touches_and_own_up_to_dice(tmp_path):
    answer = odds(striker_shelf(tmp_path, ["1d6 damage", "4 damage; prone", "5 damage; push 2, prone"]))
    assert [(e["name"], e["percent"]) for e in answer["other_effects"]] == [
        ("1d6 damage", "36%"),
        ("prone", "64%"),
    ]
    assert answer["reminders"] == ["Not counted in the expected damage: 1d6 damage"]


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("While it rains, Marsh is bleeding, and he can't hide.", []),
        ("If the striker stops in midair, they fall prone.", []),
        ("The striker leaps. If they miss the ledge, they are prone.", []),
        ("The striker is then dazed (EoT).", []),
        ("The striker shifts 2 and is slowed (EoT).", []),
        ("The target must be grabbed by the striker.", []),
        ("Each creature slowed by the web is pulled 2.", []),
        ("If the striker hits a creature, they are knocked prone.", ["prone"]),
        ("The striker makes the target taunted by an ally (EoT).", ["taunted"]),
        ("The striker knocks them prone.", ["prone"]),
        ("The striker is slowed (EoT), and the target is dazed (EoT).", ["dazed"]),
        ("The striker picks a pair: holy damage and dazed, or cold damage and slowed.", ["dazed", "slowed"]),
    ],
)
def test_a_creature_inflicts_only_what_falls_on_others(text, conditions):
    assert striker_entry(PLAIN, text).facts["condition"] == conditions


@pytest.mark.parametrize(
    "text",
    [
        "The striker falls prone.",
        "It falls prone.",
        "When reduced to 0 Stamina, they regain 5 and fall prone.",
        "This creature falls prone.",
        "You fall prone.",
        "The undead falls prone.",
        "The striker knocks itself prone.",
        "The striker jumps, and knocks themself prone.",
        "The striker can choose to fall prone.",
        "The striker falls to the ground prone.",
        "The striker is prone, slowed, and dazed (EoT).",
        "The striker shifts 2, takes 3 damage, and falls prone.",
        "The striker makes a free strike against an enemy, then falls prone.",
        "At the end of the round the striker falls prone.",
        "Whenever the striker is force moved by an enemy, they fall prone.",
        "The striker leaps. They take 3 damage. They land prone.",
    ],
)
def test_what_a_creature_suffers_itself_is_not_inflicted(text):
    entry = striker_entry(PLAIN, text, "Each enemy is taunted (EoT).", keywords=["undead"])
    assert entry.facts["condition"] == ["taunted"]


@pytest.mark.parametrize(
    "text",
    [
        "The striker spins. Those nearby are knocked prone.",
        "The striker spins. Everything in the area is knocked prone.",
        "Anything hit by the striker falls prone.",
        "Whoever hits the striker falls prone.",
        "The striker's target takes 2 damage and falls prone.",
        "Each enemy next to the striker takes 2 damage, slides 1, and falls prone.",
        "The striker grabs at a hero. They fall prone.",
        "The striker falls, and each enemy below is knocked prone.",
    ],
)
def test_naming_the_creature_does_not_hide_what_it_inflicts(text):
    assert striker_entry(PLAIN, text).facts["condition"] == ["prone"]


def test_a_creature_deals_only_the_damage_that_falls_on_others():
    text = "Whoever is near and who uses an ability that deals cold damage takes 2 fire damage."
    assert striker_entry(PLAIN, text).facts["damage"] == ["fire"]


def test_the_tracker_does_not_offer_the_target_a_condition_of_the_attackers(tmp_path):
    fight = striker_shelf(tmp_path, "3 damage; the striker falls prone; slowed (EoT)").against("striker")
    fight.use("f1", "Jab", "h1", dice=TOP)
    assert (fight.tags("h1"), fight.prompts) == (["slowed (EoT)"], [])


@pytest.mark.parametrize(
    ("tier", "effects", "damage"),
    [
        ("8 fire damage; this damage ignores immunity", [], 8),
        ("8 fire damage, ignoring fire immunity", [], 8),
        ("8 fire damage that can't be reduced in any way", [], 8),
        ("8 fire damage", ["This ability ignores the target's damage immunities."], 8),
        ("8 fire damage", ["This damage can't be reduced."], 8),
        ("8 fire damage; this damage ignores cold immunity", [], 5),
        ("8 fire damage; this damage doesn't ignore immunity", [], 5),
        ("8 fire damage", ["If the target is prone, this damage ignores immunity."], 5),
        ("8 fire damage", ["The striker takes 2 damage. This damage can't be reduced."], 5),
        ("8 fire damage", [{"cost": "2 Malice", "text": "This damage ignores immunity."}], 5),
        ("4 damage; M<1 4 fire damage", [], 5),
        ("M<1 8 fire damage", [], 5),
    ],
)
def test_immunity_counts_unless_the_damage_ignores_it(tmp_path, tier, effects, damage):
    shelf = striker_shelf(tmp_path, tier, *effects, immunities=["fire 3"])
    immunities = shelf.sheet("striker")["immunities"]
    assert odds(shelf, immunities=immunities, score=0)["expected_damage"] == str(damage)
    assert stamina_lost(shelf) == damage


@pytest.mark.parametrize(
    ("rider", "by_edges"),
    [
        ("With an edge or a double edge, this strike deals an extra 2 damage.", [5, 7, 7]),
        ("The strike deals 2 additional damage when it has an edge.", [5, 7, 7]),
        ("If the striker has an edge on the power roll, the target takes an extra 2 fire damage.", [5, 7, 7]),
        ("If this ability has a double edge, it deals an extra 2 damage.", [5, 5, 7]),
        ("+2 damage with an edge", [5, 7, 7]),
        ("With an edge, it deals an extra 2 damage to objects.", [5, 5, 5]),
        ("The next strike gains an edge and deals an extra 2 damage.", [5, 5, 5]),
    ],
)
@pytest.mark.parametrize("in_tier", [False, True])
def test_a_rider_adds_its_damage_when_the_roll_has_the_edge(tmp_path, rider, by_edges, in_tier):
    parts = [f"5 damage; {rider}"] if in_tier else [PLAIN, rider]
    shelf, [jab] = striker_shelf(tmp_path, *parts), striker_entry(*parts).model.features
    button = roll_request(jab, jab.effects[0])
    for edges, damage in enumerate(by_edges):
        assert odds(shelf, edges=edges)["rows"][2]["damage"] == damage
        assert send({**button, "edges": edges, "dice": TOP}).get("damage", 5) == damage
        assert stamina_lost(shelf, aim={"edges": edges}) == damage
    assert stamina_lost(shelf, aim={"edges": 1, "banes": 1}) == 5


@pytest.mark.parametrize(
    "tier",
    [
        "5 damage (7 damage with an edge)",
        "5 damage, +2 damage with an edge",
        "5 damage, or 7 damage with an edge",
    ],
)
def test_a_rider_may_share_a_clause_with_the_tiers_damage(tmp_path, tier):
    shelf = striker_shelf(tmp_path, tier)
    assert [odds(shelf, edges=edges)["expected_damage"] for edges in (0, 1)] == ["5", "7"]


def test_the_tracker_asks_about_any_lasting_effect_behind_an_if(tmp_path):
    fight = striker_shelf(tmp_path, "if already prone, restrained (EoT)").against("striker")
    fight.use("f1", "Jab", "h1", dice=TOP)
    assert (fight.tags("h1"), len(fight.prompts)) == ([], 1)


def test_a_rider_that_costs_malice_counts_once_it_is_paid(tmp_path):
    shelf = striker_shelf(
        tmp_path, PLAIN, {"cost": "2 Malice", "text": "With an edge, it deals 3 extra damage."}
    )
    assert [stamina_lost(shelf, aim={"edges": 1}, extra=extra) for extra in (0, 2)] == [5, 8]
    assert odds(shelf)["reminders"] == ["Not counted without 2 Malice: With an edge, it deals 3 extra damage"]


def test_a_rider_that_only_the_table_can_settle_is_quoted(tmp_path):
    fight = striker_shelf(tmp_path, PLAIN, "A wet target takes an extra 2 damage.").against("striker")
    assert "Hero 1: Not counted: A wet target takes an extra 2 damage" in fight.use(
        "f1", "Jab", "h1", dice=TOP
    )


@pytest.mark.parametrize(
    ("tier", "warns"),
    [
        ("3 piercing", True),
        ("3 dégâts de feu; push 1", True),
        ("**3** Schaden", True),
        ("2d6 slashing", True),
        ("3 piercing and 2 fire damage", True),
        ("٣", True),
        ("push 1; 3 piercing", True),
        ("M<1 3 piercing", True),
        ("3 piercing damage", False),
        ("2d6 + 1 damage", False),
        ("3 damage; 2 allies can shift", False),
    ],
)
def test_a_tier_that_opens_with_an_unread_number_warns(tier, warns):
    problems = compile_text(striker_text([tier, "8 damage", "9 damage"])).problems
    assert [each.code for each in problems] == ["unread-modifier"] * warns


WORDS = (
    "M<2|a < WEAK|<|5|+2|٣|1d6|damage|fire|or|if|and|,|;|.|(EoT)|prone|slowed|push|until|instead|otherwise|"
    "the striker|the target|they|is|with an edge|an extra|ignores immunity|İ|then"
)
TEXTS = st.lists(st.sampled_from(WORDS.split("|")) | st.text(max_size=3), max_size=14).map(" ".join)


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(TEXTS, TEXTS)
def test_any_words_give_tiers_that_the_engine_can_roll_and_forecast(text, paragraph):
    clauses = with_subjects(read_clauses(text), "Marsh Striker")
    tier = rolled_tier(text, clauses, [(0, read_clauses(paragraph))])
    for each in inflictions([clauses]):
        assert {each.potency, each.unless} <= {None, *range(len(tier.potencies))}
    tiers = [tier.as_request()] * 3
    answer = send({"op": "draw-steel.ability_odds", "tiers": tiers, "score": 0, "edges": 1})
    target = {"scores": dict.fromkeys(["might", "agility", "reason", "intuition", "presence"], 0)}
    rolled = send(
        {"op": "draw-steel.ability_roll", "tiers": tiers, "edges": 1, "targets": [target], "dice": TOP}
    )
    assert answer["expected_damage"] == str(rolled["targets"][0]["damage"])
    assert {each["percent"] for each in answer["potencies"]} <= {"0%", "100%"}
