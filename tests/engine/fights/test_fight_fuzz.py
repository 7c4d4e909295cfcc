"""However a saved fight or a plan is damaged, the engine refuses it in a sentence, or gives one that opens."""

import copy
from collections import Counter
from random import Random

import pytest

from support.playing import send

ODD = [None, True, -1, 0, 1, 9, 10**6, 1.5, "", "f1", "h1", "g1", "minion", "\ud800", [], [[]], [{}], {}]
ENCOUNTERS = ["brazier-chamber", "the-chandlery", "the-drowned-mill", "The Casting Pit"]


def damaged(value, random):
    """A copy with one part, at any depth, dropped or swapped for an odd value."""
    value = inner = copy.deepcopy(value)
    while True:
        key = random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        if not (isinstance(inner[key], dict | list) and inner[key] and random.random() < 0.9):
            break
        inner = inner[key]
    if random.random() < 0.2:
        del inner[key]
    else:
        inner[key] = random.choice(ODD)
    return value


def is_accepted(request, kept):
    """What is accepted must open again, since the page saves it."""
    answer = send(request)
    if answer["ok"]:
        again = send({"op": request["op"], "cast": request["cast"], kept: answer[kept]})
        assert again["ok"], (request, again)
    else:
        assert answer["error"].endswith((".", "?")), answer
    return answer["ok"]


@pytest.mark.slow
@pytest.mark.parametrize("encounter", ENCOUNTERS)
def test_a_damaged_fight_is_refused_or_can_be_opened_again(shelf, encounter):
    random, fight, results = Random(encounter), shelf.start(encounter), Counter()
    for _ in range(30):
        action = {**random.choice(fight.choices()), "seed": 1}
        request = {"cast": fight.cast, "state": fight.state, "action": action}
        results.update(is_accepted({"op": fight.op, **damaged(request, random)}, "state") for _ in range(4))
        fight.attempt(action)
    assert min(results[True], results[False]) > 10


@pytest.mark.slow
@pytest.mark.parametrize("encounter", ENCOUNTERS)
def test_a_damaged_plan_is_refused_or_can_be_opened_again(shelf, encounter):
    random, sheet, results = Random(encounter), shelf.sheet(encounter), Counter()
    for _ in range(50):
        request = damaged({"cast": sheet["cast"], "plan": sheet["plan"]}, random)
        for op, kept in (("fight", "state"), ("plan", "plan")):
            results[is_accepted({"op": f"{sheet['system']}.{op}", **request}, kept)] += 1
    assert min(results[True], results[False]) > 5
