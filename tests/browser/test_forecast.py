"""The forecast's wiring in each place where it stands. Its numbers and words are tested in Python."""

import json
import re

import pytest
from playwright.sync_api import expect

import foefolio
from support import sites
from support.fights import BRAZIER, card, hit, panel, press, start, turn_to
from support.pages import (
    SMALL_PHONE,
    ask,
    copied,
    figure,
    sideways_overflow,
    until,
    violations,
    wait_for_engine,
)
from support.server import Host
from support.workshop import button, compiled, retype

pytestmark = pytest.mark.slow

HEDGE = "cairn/the-last-hedge"
ENCOUNTERS = [BRAZIER, "encounters/the-drowned-mill", "fifth-edition/the-casting-pit", HEDGE]


def request_for(project, route, **fields):
    """These encounters name no party here, so the sample one plays."""
    sheet = json.loads((project / f"site/data/sheets/{route}.json").read_text("utf-8"))
    sample = json.loads((project / f"site/data/sample-parties/{sheet['system']}.json").read_text("utf-8"))
    plan = sheet["plan"] | {"heroes": sample["heroes"], "party": sample["party"]}
    return {
        "op": f"{sheet['system']}.forecast",
        "plan": plan,
        "cast": sheet["cast"] + sample["cast"],
        **fields,
    }


def has_played(forecast, pattern=r"[1-9]\d*"):
    expect(forecast.locator("ff-forecast:not([data-stale]) .running")).to_contain_text(
        re.compile(rf"(?<!\d)({pattern}) of 400|400 more")
    )


def enough_to_compare(forecast):
    has_played(forecast, r"[3-9]\d|\d{3}")


@pytest.mark.parametrize("route", ENCOUNTERS)
def test_a_seed_gives_the_same_forecast_in_pyodide_as_in_cpython(page, shipped, shipped_project, route):
    request = request_for(shipped_project, route, seed=7, fights=5)
    page.goto(shipped + "tools/")
    [in_browser] = json.loads(ask(page, [request]))
    assert in_browser["report"]["fights"] == 5
    assert in_browser == json.loads(json.dumps(foefolio.resolve(request)))


def test_an_encounters_page_forecasts_when_asked_and_its_batches_change_no_count(
    page, shipped, shipped_project
):
    page.goto(f"{shipped}{HEDGE}/")
    expect(page.get_by_label("Party", exact=True)).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [name for name in loaded if "forecast" in name] == []

    button(page, "Forecast").press("Enter")
    forecast = panel(page, "Forecast")
    expect(forecast.get_by_role("heading", name="Forecast")).to_be_focused()
    has_played(forecast)
    button(page, "Stop").press("Enter")
    expect(button(page, "Go on")).to_be_focused()
    fights = int(re.search(r"Stopped at (\d+)", forecast.inner_text())[1])
    report = foefolio.resolve(request_for(shipped_project, HEDGE, fights=fights))["report"]
    expect(forecast.locator(".sentence")).to_have_text(report["sentence"])
    expect(figure(page, "won")).to_have_text(str(report["wins"]))
    for chart in report["charts"]:
        cells = forecast.get_by_role("table", name=chart["title"]).locator("td:last-child")
        expect(cells).to_have_text([bar["text"] for bar in chart["bars"]])

    worst = report["examples"][-1]
    button(page, worst["label"]).click()
    one = request_for(shipped_project, HEDGE, op="cairn.forecast_fight", number=worst["number"])
    titles = [entry["title"] for entry in foefolio.resolve(one)["log"]]
    expect(forecast.locator(".annals > ol > li > b")).to_have_text(titles)

    page.set_viewport_size(SMALL_PHONE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert (violations(page), sideways_overflow(page)) == ([], 0)

    forecast.get_by_label("Played by").select_option(label="Nobody: only the foes' damage")
    expect(forecast.locator("figure")).to_have_count(1)
    expect(forecast.locator(".endings")).to_have_count(0)


NOTE_REQUESTS = """window.asked = [];
const send = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (message) {
  if (message?.text) asked.push(JSON.parse(message.text).op);
  send.call(this, message);
};"""


def test_the_trials_that_are_made_while_the_gm_reads_serve_the_forecast(page, shipped):
    def trials():
        return page.evaluate("asked.splice(0)").count("cairn.forecast_trials")

    page.add_init_script(NOTE_REQUESTS)
    page.goto(f"{shipped}{HEDGE}/")
    page.get_by_label("Party", exact=True).select_option("cairn/heroes/the-gleaners")
    expect(button(page, "Use the written party")).to_be_visible()
    page.reload()
    until(page, lambda: "cairn.forecast_trials" in page.evaluate("asked"), "the first trial")
    while trials():
        ask(page, [{"op": "dice.roll", "expression": "d6"}])

    button(page, "Forecast").click()
    has_played(panel(page, "Forecast"))
    assert trials() == 1


def test_a_change_in_the_builder_says_how_far_it_moved_the_result(page, shipped):
    page.goto(f"{shipped}tools/cairn-builder/?from={HEDGE}")
    forecast = panel(page, "Forecast")
    press(forecast, "Forecast the fight")
    enough_to_compare(forecast)
    expect(forecast.get_by_role("group", name="What was assumed")).to_contain_text("sample party")
    expect(forecast.locator(".moved")).to_have_count(0)

    count = page.locator(".card").first.get_by_label("Count")
    count.fill("9")
    count.press("Enter")
    expect(forecast.locator(".moved")).to_be_visible()
    expect(page.locator(".helm .glance")).to_be_visible()

    button(page, "Stop").click()
    press(page, "Undo")
    expect(forecast).to_contain_text("This is from before the last change.")
    expect(page.locator(".helm .glance")).to_be_hidden()


def test_the_tracker_forecasts_the_fight_as_it_stands_for_the_gm_alone(page, shipped):
    start(page, shipped, HEDGE, "cairn", "cairn/heroes/the-gleaners")
    link = copied(turn_to(page, "More").page, "Copy a link to this fight")
    page.keyboard.press("f")
    forecast = panel(page, "Forecast")
    has_played(forecast)
    assert copied(turn_to(page, "More").page, "Copy a link to this fight") == link

    has_played(turn_to(page, "Forecast"))
    players = page.context.new_page()
    players.goto(page.url.replace("?fight=", "?players="))
    foe = page.locator(".card:has(button.face)").last.get_attribute("aria-label")
    hit(page, foe, 99)
    expect(forecast).to_contain_text("This is from before the last change.")
    expect(players.locator("ff-tracker")).to_contain_text(foe)
    expect(players.locator("ff-forecast")).to_have_count(0)
    players.close()
    expect(card(page, foe)).to_be_visible()
    button(page, "Forecast again").click()
    has_played(forecast)


def test_the_workshop_forecasts_a_creature_as_it_is_edited(page, shipped):
    page.goto(f"{shipped}workshop/?from=draw-steel/goblins/goblin-warrior")
    compiled(page)
    forecast = panel(page, "Forecast")
    button(page, "Forecast the fight").click()
    expect(forecast.get_by_label("How many")).to_have_value("1")
    enough_to_compare(forecast)
    retype(page, ["stamina"], "150")
    expect(forecast.locator(".moved")).to_be_visible()
    forecast.get_by_label("How many").fill("999")
    page.keyboard.press("Enter")
    expect(forecast.get_by_role("alert")).to_contain_text("999")


def test_a_site_with_no_party_plays_the_sample_once_it_can_be_loaded(first_visit, tmp_path):
    entries = {"frog.yaml": sites.example("tentacled-quigling")}
    sites.build(sites.make_site(tmp_path, entries))
    page = first_visit(service_workers="block")
    with Host({"/": tmp_path / "site"}) as host:
        page.goto(host.url + "tools/opposition-builder/")
        wait_for_engine(page)
        press(page, "Add Tentacled Quigling")
        host.stop()
        button(page, "Forecast the fight").click()
        forecast = panel(page, "Forecast")
        expect(forecast.get_by_role("alert")).to_contain_text("There is no connection")
        host.start()
        button(page, "Try again").click()
        expect(forecast.get_by_role("group", name="What was assumed")).to_contain_text("sample party")
