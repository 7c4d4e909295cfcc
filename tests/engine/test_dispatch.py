import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

FIXTURE = Path(__file__).parents[1] / "fixtures" / "engine.jsonl"
CASES = [json.loads(line) for line in FIXTURE.read_text(encoding="utf-8").splitlines()]

TIER = {
    "text": "2 fire damage; M<1 push 1",
    "damage": 2,
    "damage_type": "fire",
    "potencies": [{"characteristic": "might", "value": 1, "effect": "push 1", "damage": 1}],
}
TIERS = [TIER] * 3
BENEFIT = {"kind": "strike_damage", "amount": 1}
SQUAD = {"stamina": 5, "size": 4, "pool": 18, "benefit": BENEFIT}
HEALTH = {"maximum": 15, "stamina": 9, "temporary": 2, "amount": 3}
TARGET = {"name": "Ash", "scores": {"might": 0}, "edges": 1, "immunities": [{"type": "fire", "amount": 1}]}
ATTACKS = [{"name": "Bite", "cost": 1}, {"name": "Claw"}]
IMP = {"route": "imp", "id": "imp", "name": "Imp"}
PLAN = {"party": {"heroes": 2}, "groups": [{"members": [{"creature": "imp", "count": 2}]}]}
HIT = {"do": "damage", "amount": 3, "targets": [{"id": "f1"}]}
CASTS = {"draw-steel": [{**IMP, "stamina": 5}], "opposition": [{**IMP, "hp": 5, "pool": 2}]}
HERO = {"route": "ash", "id": "ash", "name": "Ash", "version": 2, "is_hero": True, "values": {"hp": 9}}
HEROES = {"draw-steel": {**IMP, "route": "ash", "hero": True, "stamina": 9}, "opposition": HERO}
KEPT = {"now": {"hp": 4}, "used": {"Axe": 1}, "conditions": ["prone"]}
SAMPLES = [case["request"] for case in CASES if case["expect"]["ok"]] + [
    {"op": "dice.compare", "first": "2d6", "second": "d12", "max_rows": 5},
    {"op": "opposition.threat_pool", "threat": 4, "situations": [{"when": "wet", "extra_threat": 1}]},
    {"op": "opposition.spend_threat", "threat": 4, "action": "move"},
    {"op": "opposition.spend_ap"},
    {"op": "opposition.basics"},
    {"op": "tables.roll", "table": {"dice": "d4", "rows": [{"roll": "1+", "result": ["a", {"dice": "d6"}]}]}},
    {"op": "opposition.monster_attack", "attacks": ATTACKS, "threat": 2, "seed": 1},
    {"op": "opposition.roll", "roll": "test", "inputs": {"tn": 12}},
    {"op": "opposition.odds", "roll": "test", "inputs": {"tn": 12}},
    {"op": "draw-steel.ability_roll", "tiers": TIERS, "targets": [TARGET, {}], "seed": 1},
    {
        "op": "draw-steel.squad_roll",
        "tiers": TIERS,
        "free_strike": 2,
        "targets": [TARGET],
        "benefit": BENEFIT,
    },
    {"op": "draw-steel.ability_odds", "tiers": TIERS, "score": 0},
    {"op": "draw-steel.kill_odds", "damages": [3, 6, 9], **SQUAD},
    {"op": "draw-steel.save_odds"},
    {"op": "draw-steel.squad_status", **SQUAD},
    {"op": "draw-steel.free_strikes", "free_strike": 2, "attackers": 2},
    {"op": "draw-steel.captain_check", "languages": ["Caelian"], "squad_languages": ["Szetch"]},
    {
        "op": "draw-steel.with_captain",
        "benefit": BENEFIT,
        "speed": 5,
        "stamina": 5,
        "free_strike": 2,
        "abilities": [{"keywords": ["strike"], "distance": "Melee 1", "bonus": 2, "tiers": TIERS}],
    },
    *({"op": f"draw-steel.{op}", **HEALTH} for op in ("damage", "heal", "temporary_stamina")),
    {"op": "draw-steel.bleeding", "level": 1},
    {"op": "draw-steel.spend_malice", "malice": 5, "cost": 2},
    {"op": "draw-steel.malicious_strike", "malice": 9, "highest": 2},
    {"op": "draw-steel.initiative"},
    {"op": "draw-steel.conditions", "conditions": ["slowed", "bleeding"], "speed": 5},
    {
        "op": "draw-steel.rescale",
        "level": 1,
        "organization": "horde",
        "stamina": 15,
        "abilities": [{"bonus": 2, "tiers": [{"text": "3 damage; M<1 prone"}, {}, {}]}],
        "to": {"level": 4},
    },
    {"op": "draw-steel.monster_numbers", "level": 1, "organization": "horde", "role": "brute"},
    *({"op": f"{game}.fight", "cast": cast, "plan": PLAN, "action": HIT} for game, cast in CASTS.items()),
    *({"op": f"{game}.step", "cast": cast, "plan": PLAN, "action": HIT} for game, cast in CASTS.items()),
    *({"op": f"{game}.choices", "cast": cast, "plan": PLAN} for game, cast in CASTS.items()),
    *({"op": f"{game}.forecast_trials", "cast": cast, "plan": PLAN} for game, cast in CASTS.items()),
    *({"op": f"{game}.forecast", "cast": cast, "plan": PLAN, "fights": 1} for game, cast in CASTS.items()),
    *(
        {"op": f"{game}.forecast_fight", "cast": cast, "plan": PLAN, "number": 1}
        for game, cast in CASTS.items()
    ),
    *({"op": f"draw-steel.{op}", "roll": "save"} for op in ("roll", "odds")),
    *({"op": f"{game}.quick_creature", "route": "quick:1", "name": "Dog", "health": 5} for game in CASTS),
    *({"op": f"{game}.hero_sheet", "hero": hero, "kept": KEPT} for game, hero in HEROES.items()),
    *({"op": f"{game}.hero_rolls", "hero": hero, "foe": CASTS[game][0]} for game, hero in HEROES.items()),
    *({"op": f"{game}.plan", "cast": cast, "plan": PLAN} for game, cast in CASTS.items()),
]
ODD_VALUES = [None, True, -1, 0, 1, 3, 1_000, 1_000_000, 10**30, 1.5, "", "all", "\ud800", [], [0], [{}], {}]


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_the_published_cases_hold(dispatcher, case):
    answer = dispatcher.answer(case["request"])
    assert {key: answer.get(key) for key in case["expect"]} == case["expect"]


def test_every_operation_has_a_sample(dispatcher):
    always_refused = {"draw-steel.squad_heal"}
    assert {request["op"] for request in SAMPLES} == set(dispatcher.operations) - always_refused


def assert_well_formed(dispatcher, request):
    answer = dispatcher.answer(request)
    assert json.loads(json.dumps(answer, allow_nan=False)) == answer
    if not answer["ok"]:
        assert answer["error"]
        return answer
    assert answer["steps"]
    assert all(isinstance(step, str) for step in answer["steps"])
    if dispatcher.operations[request["op"]].rolls:
        assert [type(answer[name]) for name in ("total", "dice", "outcome")] == [int, list, str]
    return answer


def variations(value):
    """The value with one part, at any depth, swapped for an odd one."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from ({**value, key: each} for each in variations(inner))
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in variations(value[0]))


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES, ids=[request["op"] for request in SAMPLES])
def test_any_odd_value_in_any_field_is_answered_or_refused(dispatcher, sample):
    assert assert_well_formed(dispatcher, sample)["ok"]
    for request in variations({**dict.fromkeys(dispatcher.operations[sample["op"]].fields), **sample}):
        assert_well_formed(dispatcher, request)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.just("op") | st.text(), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | JSON.map(json.dumps))
def test_any_line_gets_an_answer(dispatcher, line):
    assert json.loads(dispatcher.answer_json(line))["ok"] is False


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("{", "The request is not valid JSON at character 2."),
        ("[]", "A request must be an object, not a list of 0."),
        ("[" * 100_000, "The limit is 32 levels of nesting in a request."),
        ('["\\\\",' + "[" * 32, "The limit is 32 levels of nesting in a request."),
        (" " * 1_000_001, "The limit is 1,000,000 characters in a request."),
        ('"' + '\\"' * 400_000, "The request is not valid JSON at character 1."),
        ("9" * 5_000, "The request holds a number with too many digits."),
    ],
    ids=["broken", "list", "deep", "deep after a backslash", "long", "unclosed", "huge number"],
)
def test_a_malformed_line_is_refused(dispatcher, line, error):
    assert json.loads(dispatcher.answer_json(line)) == {"ok": False, "error": error}


def test_brackets_in_text_are_not_nesting(ask):
    assert ask("opposition.monster_attack", attacks=[{"name": '"' + "[" * 99}])["row"] == 1


@pytest.mark.parametrize(
    ("op", "fields", "error"),
    [
        ("dice.rol", {}, 'Unknown operation "dice.rol". Did you mean "dice.roll"?'),
        ("dice.roll", {}, "`expression` is missing."),
        ("draw-steel.power_roll", {"edge": 1}, 'Unknown field "edge". Did you mean "edges"?'),
        ("draw-steel.save", {"x": 1}, 'Unknown field "x". The fields are dice and seed.'),
        ("draw-steel.save_odds", {"turns": True}, "`turns` must be a whole number from 1 to 50, not true."),
        ("opposition.monster_attack", {"attacks": [{}]}, "`attacks[0].name` is missing."),
    ],
)
def test_a_wrong_field_is_named(refusal, op, fields, error):
    assert refusal(op, **fields)["error"] == error
