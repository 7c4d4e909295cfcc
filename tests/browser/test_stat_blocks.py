"""Stat blocks roll in the browser, on the package's own engine."""

import json
import re

import pytest
from playwright.sync_api import expect

import foefolio
from support.pages import DESKTOP, PHONE, ask, covered_by_dice, results
from support.server import Host
from support.sites import CASES, ROOT, build, make_site

SKURLING = "opposition/npcs/skurling-fire-belcher/"
QUIGLING = "opposition/monsters/tentacled-quigling/"
WARRIOR = "draw-steel/goblins/goblin-warrior/"


def roll(page, button):
    """Clicks, and returns the total that the log gains."""
    before = results(page).count()
    button.click()
    expect(results(page)).to_have_count(before + 1)
    return int(results(page).last.get_attribute("data-total"))


def test_the_seed_pod_shows_tn_13_with_its_derivation_and_rolls(page, shipped):
    page.goto(shipped + SKURLING)
    pod = page.locator("#fiery-seed-pod")
    expect(pod).to_contain_text("TN 13 = 10 + 2 (Quick −2, inverted) + 1 skill")
    expect(pod).to_contain_text("65%")
    total = roll(page, pod.get_by_role("button", name="TN 13"))
    outcome = "Success" if total <= 13 else "Failure"
    assert 1 <= total <= 20
    expect(pod.locator(".rolled")).to_have_text(f"{total} · {outcome}")
    expect(results(page).last).to_contain_text(f"{outcome} · Skurling Fire-Belcher: Fiery seed-pod")


def test_the_quigling_rolls_on_its_table_and_lights_that_attack(page, shipped):
    page.goto(shipped + QUIGLING)
    total = roll(page, page.locator(".block").get_by_role("button", name="Roll an attack d6"))
    lit = page.locator(".attacks [aria-current]")
    expect(lit).to_have_attribute("data-row", str(total))
    expect(results(page).last).to_contain_text(lit.locator("strong").inner_text())


def test_an_imported_dragons_power_roll_lights_its_tier(page, book):
    page.goto(book + "dragons/thorn-dragon/")
    swing = page.locator("#spinous-tail-swing")
    expect(swing.locator(".tiers small")).to_have_text(["28%", "44%", "28%"])
    total = roll(page, swing.locator(".roll"))
    tier = 1 if total <= 11 else 2 if total <= 16 else 3
    expect(swing.locator("[aria-current]")).to_have_attribute("data-row", str(tier))


def test_a_loot_die_rolls_by_keyboard(page, shipped):
    page.goto(shipped + QUIGLING)
    page.get_by_role("button", name="d100").press("Enter")
    total = results(page).last.get_attribute("data-total")
    expect(results(page).last).to_contain_text(f"d100: {total}")


@pytest.mark.parametrize(
    "path", [SKURLING, QUIGLING, "draw-steel/tallowkin/old-vigil/", "rules/opposition/running-monsters/"]
)
def test_the_engine_answers_every_button_on_a_page(page, shipped, path):
    page.goto(shipped + path)
    requests = [json.loads(each.get_attribute("data-roll")) for each in page.locator("[data-roll]").all()]
    assert {answer["ok"] for answer in json.loads(ask(page, requests))} == {True}


def test_edges_and_banes_change_a_stat_blocks_chances_and_its_roll(page, shipped):
    page.goto(shipped + WARRIOR)
    spear = page.locator("#spear-charge")
    spear.get_by_role("button", name="Bane").click()
    expect(spear.locator(".tiers small")).to_have_text(["55%", "35%", "10%"])
    spear.get_by_role("button", name="Bane").click()
    expect(spear.locator(".tiers small")).to_have_text(["79%", "18%", "3%"])
    roll(page, spear.locator(".roll"))
    expect(results(page).last).to_contain_text(re.compile("double bane|natural", re.IGNORECASE))


def test_every_engine_case_passes_in_pyodide(page, shipped):
    page.goto(shipped)
    answers = json.loads(ask(page, [case["request"] for case in CASES]))
    assert len(answers) > 20
    for case, answer in zip(CASES, answers, strict=True):
        assert {key: answer.get(key) for key in case["expect"]} == case["expect"], case["why"]


def test_seeded_requests_get_identical_answers_from_pyodide_and_cpython(page, shipped):
    tiers = [{"damage": 2}, {"damage": 4}, {"damage": 5}]
    rolls = [
        {"op": "dice.roll", "expression": "4d6kh3 + 2"},
        {"op": "dice.roll", "expression": "100d100 − (d% × 3)"},
        {"op": "opposition.test", "tn": 13, "mode": "disadvantage"},
        {"op": "opposition.monster_attack", "attacks": [{"name": name} for name in "ABCDEF"], "threat": 2},
        {"op": "draw-steel.power_roll", "bonus": 2, "edges": 1},
        {"op": "draw-steel.save"},
        {
            "op": "draw-steel.squad_roll",
            "tiers": tiers,
            "free_strike": 2,
            "targets": [{"attackers": 3}, {"banes": 1}],
        },
    ]
    requests = [request | {"seed": seed} for request in rolls for seed in (0, 1, 42, 2**31, 2**53 - 1)]
    requests += [
        {"op": "dice.odds", "expression": each} for each in ("20d20kh10", "50d20", "2d10 + 2 >= 17", "2d")
    ]
    page.goto(shipped)
    answers = json.loads(ask(page, requests))
    assert answers == [json.loads(json.dumps(foefolio.resolve(request))) for request in requests]
    assert [answer["ok"] for answer in answers].count(False) == 1


@pytest.mark.slow
def test_a_die_takes_touches_from_further_out_but_never_from_its_neighbours(page, tmp_path):
    crowded = " ".join(["[[2d6]] [north](bell.yaml) or [[d8]]"] * 30)
    bell = (ROOT / "content/fifth-edition/the-unrung-bell.yaml").read_text("utf-8")
    bell = bell.replace("saves:", "skills: {perception: +5, history: +4, insight: +5}\nsaves:")
    files = {"bell.yaml": bell, "crowded.md": f"# Crowded\n\n{crowded}\n\nAlone\n\n[[d4]]\n\nAlone\n"}
    with Host({"/": build(make_site(tmp_path, files))}, unchanging=True) as host:
        for viewport in (PHONE, DESKTOP):
            page.set_viewport_size(viewport)
            for route in ("bell/", "crowded/"):
                page.goto(host.url + route)
                assert page.locator(".die").count() > 5
                assert covered_by_dice(page) == []
            alone = page.get_by_role("button", name="d4")
            alone.scroll_into_view_if_needed()
            box = alone.bounding_box()
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 20)
            expect(results(page)).to_have_count(1)
