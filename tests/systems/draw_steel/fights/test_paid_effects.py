"""Effects that further Malice buys, and how long effects last."""

import random

import pytest

from foefolio.systems.draw_steel.rules.fight.purchases import read_purchase
from support.strikers import striker_shelf


def paying(folder, *texts, tier="5 damage"):
    fight = striker_shelf(folder, tier, *({"cost": "2 Malice", "text": each} for each in texts)).against(
        "striker"
    )
    fight.do("edit_hero", hero="h1", health=40, scores={"might": 1, "agility": 2})
    fight.set_malice(9)
    return fight


@pytest.mark.parametrize(
    ("text", "stamina", "conditions"),
    [
        ("Each target takes 7 poison damage.", 28, []),
        ("The strike deals an extra 2d1 cold damage.", 33, []),
        ("Each target who has M < 2 is bleeding and slowed (save ends).", 35, ["bleeding", "slowed"]),
        ("For any tier outcome, if the target has A < 2, they are slowed (save ends).", 35, []),
        ("Each target takes an extra 3 damage, and if they have A < 3, they are dazed (EoT).", 32, ["dazed"]),
        ("The potency increases by 1.", 35, ["prone"]),
        ("While slowed this way, a target takes 1d6 damage at the start of each of their turns.", 35, []),
        ("One enemy adjacent to the target is also restrained (save ends).", 35, []),
    ],
)
def test_a_paid_effect_is_played_and_quoted_only_when_it_is_paid_for(tmp_path, text, stamina, conditions):
    fight = paying(tmp_path, text, tier="5 damage; M<1 prone")
    assert f"2 Malice: {text}" in fight.use("f1", "Jab", "h1", extra=2)
    held = [each["name"] for each in fight.state["heroes"][0].get("conditions", ())]
    assert (fight.figures("h1")["Stamina"], held, fight.prompts) == (f"{stamina}/40", conditions, [])
    assert f"2 Malice: {text}" not in fight.use("f1", "Jab", "h1")
    assert (fight.figures("h1")["Stamina"], fight.figures()["Malice"]) == (f"{stamina - 5}/40", "7")


def test_of_several_paid_effects_the_ticked_ones_are_played(tmp_path):
    fight = paying(
        tmp_path, "Each target takes 7 damage.", "It regains Stamina equal to half the damage dealt."
    )
    fight.hit("f1", 10)
    assert "Tick" in fight.refused("use", **fight.ability("f1", "Jab"), targets=[{"id": "h1"}], extra=2)
    fight.use("f1", "Jab", "h1", buys={"1": True})
    assert (fight.figures("f1")["Stamina"], fight.figures("h1")["Stamina"]) == ("22/30", "35/40")
    fight.use("f1", "Jab", "h1", buys={"0": True, "1": True})
    assert (fight.figures("f1")["Stamina"], fight.figures()["Malice"]) == ("28/30", "3")


def test_a_paid_effect_for_only_some_targets_is_a_question(tmp_path):
    fight = paying(tmp_path, "One target hidden from the striker takes an extra 6 acid damage.")
    fight.use("f1", "Jab", "h1", extra=2)
    fight.answer("Yes")
    assert fight.figures("h1")["Stamina"] == "29/40"


def test_any_words_can_be_read_as_a_paid_effect():
    words = "each target who has M < 2 is takes an extra 1d6 0d0 d 3 fire damage , and if they . slowed (EoT) ; The"
    dice = random.Random(1)
    for _ in range(1500):
        text = " ".join(dice.choices(words.split(), k=dice.randint(1, 8)))
        assert read_purchase("2 Malice", text, 2, "Imp").words == text


@pytest.mark.parametrize(
    ("tier", "text", "stays"),
    [
        (
            "weakened until the mist disappears",
            "It breathes a mist that lasts until the end of the round.",
            False,
        ),
        ("weakened", "A mist hangs over the fight for this round.", False),
        ("weakened until the end of the round", "It hums.", False),
        ("weakened until the mist disappears", "The mist lasts until the end of the encounter.", True),
        ("weakened", "It has +2 speed until the end of the round.", True),
    ],
)
def test_a_condition_ends_with_the_round_if_its_cause_does(tmp_path, tier, text, stays):
    fight = striker_shelf(tmp_path, tier, text).against("striker")
    assert text in fight.use("f1", "Jab", "h1")
    assert fight.tags("h1")
    fight.do("next_round")
    assert bool(fight.tags("h1")) == stays
