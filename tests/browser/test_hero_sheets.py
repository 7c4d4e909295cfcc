import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.heroes import TEXTS
from support.pages import ask, copied, figure, results, sideways_overflow, violations
from support.server import Host
from support.sites import build, make_site

STORED = Path(__file__).parents[1] / "fixtures/stored/hero-1.json"
KEY = "foefolio:/table/:"


@pytest.fixture(scope="module")
def site(tmp_path_factory, warm_context):
    with Host(
        {"/table/": build(make_site(tmp_path_factory.mktemp("heroes"), TEXTS))}, unchanging=True
    ) as host:
        holder = warm_context.new_page()
        holder.goto(host.url)
        ask(holder, [{"op": "dice.roll", "expression": "d6"}])
        yield host.url
        holder.close()


def button(page, name):
    return page.locator("ff-hero-sheet").get_by_role("button", name=name, exact=True)


def opened(page, url):
    page.goto(url)
    expect(button(page, "Add a condition")).to_be_visible()
    return page


def hit(page, amount, label="Damage"):
    page.get_by_label("Amount").fill(str(amount))
    button(page, label).click()


def has_hp(page, text):
    expect(figure(page, "HP")).to_have_text(text)


def store(page, site, texts):
    page.goto(site)
    page.evaluate(
        "(all) => all.forEach(([key, text]) => localStorage.setItem(key, text))",
        [[KEY + k, v] for k, v in texts.items()],
    )


def stored(page, name):
    return page.evaluate("(key) => localStorage.getItem(key)", KEY + name)


def test_a_sheet_is_kept_with_its_undo_and_a_foes_page_has_the_heros_rolls(page, site):
    page.set_viewport_size({"width": 390, "height": 844})
    opened(page, site + "ada/")
    hit(page, 7)
    has_hp(page, "13/20")
    button(page, "Add a condition").click()
    page.get_by_label("Condition", exact=True).select_option("poisoned")
    button(page, "Add").click()
    button(page, "Long rest").click()
    has_hp(page, "20/20")
    page.reload()
    button(page, "Undo").click()
    has_hp(page, "13/20")
    button(page, "I am playing Ada").click()
    assert (sideways_overflow(page), violations(page)) == (0, [])

    page.goto(site + "drake/")
    sword = page.locator('.against [data-name="Sword"]')
    expect(sword.locator("summary")).to_have_text("36% to succeed")
    sword.get_by_role("button", name="+5 against AC 14").click()
    expect(results(page)).to_contain_text("Disadvantage, as Ada is poisoned")
    assert (sideways_overflow(page), violations(page)) == (0, [])
    page.get_by_role("button", name="Stop playing").click()
    expect(sword).to_be_hidden()
    page.reload()
    assert not page.evaluate(
        "performance.getEntriesByType('resource').some((each) => each.name.includes('hero'))"
    )


@pytest.mark.slow
def test_two_tabs_keep_each_others_changes(page, site):
    opened(page, site + "ada/")
    with opened(page.context.new_page(), site + "ada/") as other:
        hit(page, 2)
        hit(other, 3)
        has_hp(page, "15/20")
        has_hp(other, "15/20")


@pytest.mark.slow
def test_a_link_replaces_the_kept_sheet_only_when_the_reader_says_so(page, site):
    opened(page, site + "ada/")
    hit(page, 7)
    has_hp(page, "13/20")
    link = copied(page, "Copy a link to this sheet")
    hit(page, 4)
    has_hp(page, "9/20")
    mine = stored(page, "hero:ada")
    page.goto(link)
    has_hp(page, "13/20")
    hit(page, 1)
    has_hp(page, "12/20")
    assert stored(page, "hero:ada") == mine
    button(page, "Keep this sheet").click()
    expect(page.get_by_text("Taken from a link")).to_be_visible()
    page.reload()
    has_hp(page, "12/20")
    button(page, "Undo").click()
    has_hp(page, "9/20")
    page.goto(link[:-9])
    expect(page.get_by_role("alert")).to_contain_text("The link is damaged or cut short")
    has_hp(page, "9/20")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hero:ada", '{"version":1,"value":{"crea'),
        ("hero:ada", '{"version":2,"value":{"creature":"ada"}}'),
        ("hero:ada", '{"version":1,"value":{"creature":"ada","luck":3}}'),
        (
            "hero:ada:steps",
            '{"version":1,"value":{"at":0,"all":[{"title":"","steps":[],"saved":{"state":3}}]}}',
        ),
    ],
)
def test_a_damaged_hero_is_reported_and_kept(page, site, name, text):
    store(page, site, {name: text})
    opened(page, site + "ada/")
    hit(page, 2)
    has_hp(page, "18/20")
    expect(page.get_by_role("alert")).to_contain_text("What this browser kept for Ada is damaged")
    assert stored(page, name) == text
    with page.expect_download() as download:
        page.get_by_role("button", name="Save it as a file").click()
    assert download.value.path().read_text() == text
    page.get_by_role("button", name="Start afresh").click()
    hit(page, 3)
    has_hp(page, "15/20")
    page.reload()
    has_hp(page, "15/20")


@pytest.mark.slow
def test_a_full_storage_is_reported_and_the_sheet_goes_on(page, site):
    opened(page, site + "ada/")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    hit(page, 2)
    has_hp(page, "18/20")
    hit(page, 3)
    has_hp(page, "15/20")
    expect(page.get_by_role("alert")).to_contain_text("storage is full or blocked")


@pytest.mark.slow
def test_what_version_1_stored_opens(page, site):
    old = json.loads(STORED.read_text("utf-8"))
    opened(page, site + "ada/" + old["link"])
    has_hp(page, "13/20")
    store(page, site, {name: json.dumps(each) for name, each in old["storage"].items()})
    opened(page, site + "ada/")
    expect(page.locator(".vitals")).to_contain_text("prone (save ends, 2 rounds)")
    expect(button(page, "I am playing Ada")).to_have_attribute("aria-pressed", "true")
    has_hp(page, "13/20")


@pytest.mark.slow
def test_health_shows_without_the_engine_and_without_javascript(first_visit, site):
    plain = first_visit(java_script_enabled=False)
    plain.goto(site + "ada/")
    expect(plain.locator(".vitals dd")).to_have_text("20/20")
    page = first_visit(service_workers="block")
    page.add_init_script("delete window.SharedWorker; window.Worker = class { terminate() {} };")
    store(page, site, {"hero:ada": '{"version":1,"value":{"creature":"ada","now":{"hp":6}}}'})
    page.goto(site + "ada/")
    has_hp(page, "6/20")
