"""Fights that were saved in version 1 open whole. The fixture has what their screens showed then."""

import json
import zipfile
from random import Random

import pytest

from support import sites
from support.playing import send

with zipfile.ZipFile(sites.ROOT / "tests/fixtures/stored/fights-1.zip") as archive:
    FIGHTS = json.loads(archive.read("fights.json"))


def names_of(conditions):
    """Without how long they last. Being dying now also says that one bleeds."""
    names = {each.lower().split(" (")[0].split(",")[0] for each in conditions}
    return names - {"bleeding"} if "dying" in names else names


@pytest.mark.parametrize("saved", FIGHTS, ids=lambda saved: saved["cast"][0]["name"])
def test_a_saved_fight_shows_what_it_did_and_plays_on(saved):
    random, game = Random(1), saved["game"]
    for moment in saved["moments"]:
        fight = {"cast": saved["cast"], "state": moment["state"]}
        answer = send({"op": f"{game}.fight", **fight})
        assert answer["ok"], answer
        screen = answer["screen"]
        cards = {card["id"]: card for panel in screen["panels"] for card in panel.get("cards", ())}
        assert cards.keys() == moment["cards"].keys()
        for unit, was in moment["cards"].items():
            now = cards[unit]
            assert dict(now.get("figures", ())) == dict(was.get("figures", ())), unit
            assert [now.get(key) for key in ("name", "out", "memo")] == [
                was.get(key) for key in ("name", "out", "memo")
            ]
            if not was.get("out"):
                had, has = (names_of(each.get("conditions", ())) for each in (was, now))
                # Fifth edition's rules add this one to those that include it.
                assert had <= has <= had | {"incapacitated"}, unit
        assert screen["figures"] == moment["figures"]
        assert len([each for each in screen["prompts"] if each["id"] != "opening"]) == moment["prompts"]
        choices = send({"op": f"{game}.choices", **fight})["choices"]
        plays = [each for each in choices if each["do"] in ("use", "answer", "roll_prompt")]
        for action in random.sample(plays, min(len(plays), 6)):
            after = send({"op": f"{game}.step", **fight, "action": {**action, "seed": 1}})
            assert after["ok"] and after["state"]["version"] == 2, (action, after)


def test_a_state_from_a_later_version_is_refused(brazier):
    brazier.state["version"] = 3
    assert brazier.refused("next_round") == "This fight was saved by another version of this site."
