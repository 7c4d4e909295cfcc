"""`choices` lists what a step accepts, and the screen's controls are those choices."""

import json
from collections import Counter
from random import Random

import pytest

from support.playing import Playing, controls_of, send

ENCOUNTERS = ["brazier-chamber", "the-chandlery", "the-drowned-mill", "The Last Hedge", "The Casting Pit"]
CREATURES = ["old-vigil", "gilded-duelist", "The Unrung Bell"]


def play_at_random(fight, random, steps):
    """Gives how often each kind of action was taken. Each kind is as likely as any other."""
    taken = Counter()
    for hero in ("h1", "h2"):
        fight.do("edit_hero", hero=hero, health=25)
    for _ in range(steps):
        choices = [each for each in fight.choices() if each["do"] != "end_fight" or random.random() < 0.1]
        kind = random.choice(sorted({each["do"] for each in choices}) + ["use"] * 4)
        action = random.choice([each for each in choices if each["do"] == kind] or choices)
        answer = fight.attempt({**action, "seed": random.randrange(1000)})
        assert answer["ok"], (action, answer)
        assert answer["events"] and answer["entry"]["title"], action
        taken[action["do"]] += 1
    return taken


@pytest.mark.parametrize(
    "name", [*ENCOUNTERS, *(pytest.param(each, marks=pytest.mark.slow) for each in CREATURES)]
)
@pytest.mark.slow
def test_no_choice_is_refused(shelf, name):
    fight = shelf.start(name) if name in ENCOUNTERS else shelf.against(name, count=2)
    taken = play_at_random(fight, Random(name), 60)
    assert taken["use"] > 3 and len(taken) > 10


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_each_control_that_is_not_barred_is_among_the_choices(shelf, name):
    fight = shelf.start(name)
    fight.do("take_turn", actor="h1")
    choices = fight.choices()
    controls = [*controls_of(fight.screen), *fight.screen["hits"]]

    def sends(control, choice):
        return all(choice.get(key) == value for key, value in control["action"].items() if key != "creature")

    assert [each for each in choices if not any(sends(control, each) for control in controls)] == []
    missing = [
        c
        for c in controls_of(fight.screen)
        if not c.get("disabled") and not any(sends(c, e) for e in choices)
    ]
    assert missing == []


def test_an_attack_is_a_choice_against_each_hero_and_only_while_it_can_be_paid_for(shelf):
    fight = shelf.against("tentacled-quigling", heroes=2)
    rampage = {"do": "use", "unit": "f1", "action": 5}
    aimed = [each["targets"] for each in fight.choices() if rampage.items() <= each.items()]
    assert aimed == [[{"id": "h1"}], [{"id": "h2"}]]
    fight.use("f1", "Tentacle Rampage", "h1")
    assert [each for each in fight.choices() if rampage.items() <= each.items()] == []


def test_a_step_is_the_same_without_its_screen_and_tells_its_events_in_order(brazier):
    action = {"do": "damage", "amount": 99, "targets": [{"id": "f2"}]}
    bare = send({"op": "draw-steel.step", "cast": brazier.cast, "state": brazier.state, "action": action})
    whole = brazier.attempt(action)
    assert bare == {key: whole[key] for key in ("ok", "state", "events", "steps")}
    assert [{key: each[key] for key in each if key != "working"} for each in bare["events"]] == [
        {"event": "hit", "public": True, "targets": ["f2"], "amount": 99},
        {"event": "health_changed", "unit": "f2", "before": 15, "after": 0, "by_damage": True},
        {"event": "fell", "public": True, "unit": "f2", "fate": "dead"},
        {"event": "captain_changed", "squad": "f1", "captain": "f2", "change": "lost"},
    ]


@pytest.mark.slow
@pytest.mark.parametrize("site", ["corpus_project", "declared_project"])
def test_every_action_of_every_real_creature_can_be_used(request, site):
    used = 0
    for path in sorted((request.getfixturevalue(site) / "site" / "data" / "sheets").rglob("*.json")):
        whole = json.loads(path.read_text(encoding="utf-8"))
        sheet, post = whole["fight"], {"route": "post", "id": "post", "name": "Post", "stamina": 1}
        members = [{"creature": sheet["route"]}]
        plan = {"party": {"heroes": 1}, "groups": [{"members": members}]}
        if sheet.get("terrain"):
            plan |= {"groups": [{"members": [{"creature": "post"}]}], "terrain": members}
        fight = Playing(whole["system"], [sheet, post] if sheet.get("terrain") else [sheet], plan)
        if whole["system"] == "draw-steel":
            fight.set_malice(99)
        fight.do("take_turn", actor="h1")
        for action in (each for each in fight.choices() if each["do"] in ("use", "buy")):
            step = {"cast": fight.cast, "state": fight.state, "action": {**action, "seed": used}}
            answer = send({"op": f"{whole['system']}.step", **step})
            assert answer["ok"], (sheet["name"], action, answer)
            used += 1
    assert used > 800
