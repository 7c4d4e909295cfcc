import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.systems.draw_steel.rules.captain import captain_objection
from foefolio.systems.draw_steel.rules.damage import Defenses, Modifier
from foefolio.systems.draw_steel.rules.squad import MAX_SQUAD_SIZE, Squad

AXE = [
    {"text": f"{damage} damage; push {push}", "damage": damage} for damage, push in ((2, 1), (4, 3), (5, 4))
]
DAMAGE_BONUS = {"kind": "strike_damage", "amount": 1}
AMOUNTS = st.integers(0, 40)
SEEDED = settings(derandomize=True, max_examples=200, deadline=None)


@st.composite
def squads(draw):
    stamina, bonus = draw(st.integers(1, 15)), draw(st.integers(0, 4))
    return Squad(stamina, draw(st.integers(1, (stamina + bonus) * MAX_SQUAD_SIZE)), bonus)


@SEEDED
@given(squads(), AMOUNTS, AMOUNTS, AMOUNTS, st.booleans(), st.data())
def test_damage_never_raises_the_pool(squad, amount, weakness, immunity, area, data):
    defenses = Defenses((Modifier(None, weakness),), (Modifier(None, immunity),))
    change = squad.take_damage(amount, data.draw(st.integers(1, squad.alive)), area, None, defenses)
    assert 0 <= change.squad.pool <= squad.pool
    assert change.killed == sum(change.squad.pool <= threshold for threshold in squad.thresholds)


@SEEDED
@given(squads(), AMOUNTS, AMOUNTS, st.data())
def test_an_area_without_weakness_kills_no_more_than_it_catches(squad, amount, immunity, data):
    caught = data.draw(st.integers(1, squad.alive))
    defenses = Defenses(immunities=(Modifier(None, immunity),))
    assert squad.take_damage(amount, caught, True, None, defenses).killed <= caught


@SEEDED
@given(squads(), st.integers(0, 6))
def test_a_captain_raises_the_pool_by_the_bonus_alone_and_revives_nobody(squad, bonus):
    after = squad.with_bonus(bonus).squad
    assert after.pool == max(squad.pool + (bonus - squad.bonus) * squad.alive, 0)
    assert after.alive <= squad.alive
    if bonus >= squad.bonus:
        assert after.with_bonus(squad.bonus).squad == squad


def test_status_gives_pips_and_the_next_threshold(ask):
    answer = ask("draw-steel.squad_status", stamina=5, size=4, pool=12)
    assert (answer["alive"], answer["thresholds"], answer["to_next_kill"]) == (3, [10, 5, 0], 2)
    assert [pip["stamina"] for pip in answer["pips"]] == [5, 5, 2, 0]


def test_a_squad_has_eight_minions_at_most(refusal):
    assert refusal("draw-steel.squad_status", stamina=5, size=9)["rule"] == "minion squads"
    assert refusal("draw-steel.squad_status", stamina=5, pool=41)["rule"] == "minion squads"


def test_minions_cannot_heal(refusal):
    assert refusal("draw-steel.squad_heal", stamina=5, pool=12, amount=3)["rule"] == "minion squads"


@pytest.mark.parametrize(("damage_type", "pool"), [("fire", 33), ("cold", 37), ("poison", 40), ("holy", 37)])
def test_only_the_highest_weakness_and_immunity_of_the_type_apply(ask, damage_type, pool):
    weaknesses = [
        {"type": "fire", "amount": 5},
        {"type": None, "amount": 1},
        {"type": "holy", "amount": None},
    ]
    immunities = [
        {"type": None, "amount": 2},
        {"type": "fire", "amount": 1},
        {"type": "poison", "amount": "all"},
    ]
    answer = ask(
        "draw-steel.squad_damage",
        stamina=5,
        amount=4,
        damage_type=damage_type,
        weaknesses=weaknesses,
        immunities=immunities,
    )
    assert (answer["pool"], len(answer["reminders"])) == (pool, damage_type == "holy")


def test_no_damage_does_not_set_off_a_weakness(ask):
    assert ask("draw-steel.squad_damage", stamina=5, amount=0, weakness=5)["pool"] == 40


def test_the_area_cap_includes_a_captains_stamina(ask):
    benefit = {"kind": "stamina", "amount": 2}
    answer = ask(
        "draw-steel.squad_damage", stamina=5, size=4, benefit=benefit, amount=9, targets=2, area=True
    )
    assert answer["steps"] == [
        "An area deals a minion no more than its Stamina: 9 becomes 7",
        "7 damage × 2 minions in the area = 14",
        "Pool: 28 − 14 = 14",
        "14 ÷ 7 leaves 2 minions: 2 die",
    ]


def test_a_squad_rolls_once_and_each_target_has_its_own_edges(ask):
    targets = [{"name": "Ash", "attackers": 3, "edges": 1}, {"name": "Bo"}]
    answer = ask(
        "draw-steel.squad_roll",
        bonus=2,
        tiers=AXE,
        free_strike=2,
        benefit=DAMAGE_BONUS,
        targets=targets,
        dice=[4, 5],
    )
    assert (answer["total"], answer["outcome"], answer["row"]) == (11, "Tiers 1 and 2", None)
    assert [(each["damage"], each["text"]) for each in answer["targets"]] == [
        (9, "5 damage; push 3"),
        (3, "3 damage; push 1"),
    ]
    assert answer["steps"] == [
        "With captain: +1 damage on strikes",
        "Ash: 4 + 5 + 2 bonus + 2 edge = 13: tier 2",
        "Ash: 4 + 2 free strike × 2 more minions + 1 captain = 9 damage",
        "Bo: 4 + 5 + 2 bonus = 11: tier 1",
        "Bo: 2 + 1 captain = 3 damage",
    ]


def test_a_captains_edge_counts_toward_the_cap_before_banes_cancel(ask):
    benefit = {"kind": "strike_edge", "amount": 2}
    targets = [{"edges": 1, "banes": 1}]
    answer = ask(
        "draw-steel.squad_roll", tiers=AXE, free_strike=2, benefit=benefit, targets=targets, dice=[5, 5]
    )
    assert (answer["total"], answer["tier"]) == (12, 2)


@pytest.mark.parametrize(("attackers", "alive"), [([4], 8), ([3, 2], 4)])
def test_a_squad_attack_needs_the_minions_and_allows_three_on_a_target(refusal, attackers, alive):
    targets = [{"attackers": count} for count in attackers]
    answer = refusal("draw-steel.squad_roll", tiers=AXE, free_strike=2, targets=targets, alive=alive)
    assert answer["rule"] == "squad attacks"


def test_joint_free_strikes_are_one_strike(ask):
    answer = ask("draw-steel.free_strikes", free_strike=2, attackers=4, benefit=DAMAGE_BONUS, immunity=3)
    assert answer["steps"] == ["2 free strike × 4 minions + 1 captain = 9 damage", "9 − 3 immunity = 6"]
    assert answer["damage"] == 6


def with_captain(ask, kind, **ability):
    printed = {
        "keywords": ["Strike"],
        "distance": "Melee 1 or ranged 10",
        "bonus": 2,
        "tiers": AXE,
        **ability,
    }
    benefit = {"kind": kind, "amount": 2}
    return ask(
        "draw-steel.with_captain", benefit=benefit, speed=5, stamina=4, free_strike=1, abilities=[printed]
    )


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [("speed", "speed", 7), ("stamina", "stamina", 6), ("strike_damage", "free_strike", 3)],
)
def test_a_benefit_changes_its_own_number(ask, kind, name, value):
    answer = with_captain(ask, kind)
    assert (answer["changed"], answer[name]) == ([name], value)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        ("strike_bonus", "bonus", 4),
        ("strike_edge", "edges", 2),
        ("melee_distance", "distance", "Melee 3 or ranged 10"),
        ("ranged_distance", "distance", "Melee 1 or ranged 12"),
    ],
)
def test_a_benefit_changes_its_own_part_of_an_ability(ask, kind, name, value):
    (ability,) = with_captain(ask, kind)["abilities"]
    assert (ability["changed"], ability[name]) == ([name], value)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("strike_damage", "Slide 2; 4 fire damage; M<2 2 damage"),
        ("forced_movement", "Slide 4; 2 fire damage; M<2 2 damage"),
    ],
)
def test_a_benefit_rewrites_only_its_number_in_tier_text(ask, kind, text):
    tiers = [{"text": "Slide 2; 2 fire damage; M<2 2 damage", "damage": 2}] * 3
    assert with_captain(ask, kind, tiers=tiers)["abilities"][0]["tiers"][0]["text"] == text


@pytest.mark.parametrize("kind", ["strike_damage", "strike_bonus", "strike_edge", "text"])
def test_strike_benefits_leave_other_abilities_alone(ask, kind):
    assert with_captain(ask, kind, keywords=["area"])["abilities"][0]["changed"] == []


def test_a_ranged_bonus_moves_an_area_without_enlarging_it(ask):
    answer = with_captain(ask, "ranged_distance", keywords=["area", "ranged"], distance="3 cube within 10")
    assert answer["abilities"][0]["distance"] == "3 cube within 12"


def test_a_captain_is_no_minion_or_mount_and_shares_a_language():
    assert captain_objection("minion", "brute", [], [], []) == "A minion cannot be a captain."
    assert captain_objection("elite", "mount", [], [], []) == "A mount cannot be a captain."
    assert "share a language" in captain_objection("horde", "brute", [], ["Caelian"], ["Szetch"])
    assert captain_objection("horde", "brute", [], ["szetch"], ["Szetch"]) is None
    assert captain_objection("leader", None, [], [], ["Szetch"]) is None
