"""Fights that are read, and taps that wait, while the engine is held back."""

import json
import shutil
import threading

import pytest
from playwright.sync_api import expect

from support import sites
from support.fights import BRAZIER, card, in_module, panel, settled, unfold
from support.pages import PATIENCE_MS, PHONE, figure, results, violations
from support.server import Host

pytestmark = pytest.mark.slow

TRACKER = "tools/draw-steel-fight/"
START = f"{TRACKER}?start={BRAZIER}"
WARRIOR = "draw-steel/goblins/goblin-warrior"


@pytest.fixture
def held(shipped_project):
    """A host that sends none of Pyodide until `release` is set, and refuses it while `is_broken`."""
    with Host({"/table/foes/": shipped_project / "site"}) as host:
        host.release, host.is_broken = threading.Event(), False

        def intercept(request):
            if "pyodide" not in request.path:
                return False
            if host.is_broken:
                request.send_error(503)
                return True
            return not host.release.wait(PATIENCE_MS / 1000)

        host.intercept = intercept
        yield host
        host.release.set()


@pytest.fixture
def page(first_visit):
    return first_visit(service_workers="block")


def waiting(page):
    return page.locator(".queued li > span")


def log(page):
    return page.locator("ff-tracker [role=log] > div > b")


def stamina(page, name):
    return figure(card(page, name), "Stamina")


def send_hit(page, name, amount):
    card(page, name).locator("button.face").click()
    page.keyboard.type(f"{amount}\n")


def change_head(page, script):
    in_module(
        page,
        "store",
        f"""async ({{ listFights, writeFight }}) => {{
            const [head] = await listFights();
            ({script})(head);
            await writeFight(head, head.at + 1, []);
        }}""",
    )


def test_a_new_fight_is_read_at_once_and_its_taps_are_each_taken_once(page, held):
    held.is_broken = True
    page.goto(held.url + START)
    expect(figure(page, "Malice")).to_have_text("8")
    hand = unfold(card(page, "Goblin Warrior 5"))
    expect(hand).to_contain_text("Bury the Point")
    hand.get_by_text("Roll from its stat block").click()
    hand.locator(".power [data-roll]").first.click()
    expect(results(page.locator(".dock"))).to_contain_text("Goblin Warrior")

    heroes_start = page.get_by_role("button", name="The heroes start", exact=True)
    heroes_start.dblclick()
    page.get_by_role("button", name="The foes start").click()
    heroes_start.click()
    expect(heroes_start).to_have_attribute("data-waiting", "")
    for amount in (2, 2, 9):
        send_hit(page, "Goblin Warrior 5", amount)
    page.keyboard.press("Control+z")
    taps = ["The heroes start", "The foes start", *["Damage 2 on Goblin Warrior 5"] * 2]
    expect(waiting(page)).to_contain_text(taps)
    expect(stamina(page, "Goblin Warrior 5")).to_have_text("15/15")

    page.reload()
    expect(waiting(page)).to_have_count(4)
    expect(page.get_by_text("The rules engine could not load")).to_be_visible()
    assert violations(page) == []
    held.is_broken = False
    page.get_by_role("button", name="Retry").click()
    card(page, "Goblin Warrior 6").locator("button.face").click()
    page.keyboard.type("1")
    held.release.set()
    settled(page)
    expect(stamina(page, "Goblin Warrior 5")).to_have_text("11/15")
    expect(page.locator(".tray .refusal")).to_have_text(
        "“Roll for who starts: The foes start” was not taken. It is no longer offered."
    )
    page.keyboard.type("0\n")
    expect(stamina(page, "Goblin Warrior 6")).to_have_text("5/15")
    expect(log(page)).to_have_count(5)
    page.reload()
    expect(stamina(page, "Goblin Warrior 6")).to_have_text("5/15")
    settled(page)
    expect(log(page)).to_have_count(5)


def test_a_kept_screen_is_not_trusted_for_a_step_nor_after_another_tab_has_saved(page, held):
    page.goto(held.url + START)
    send_hit(page, "Goblin Warrior 5", 3)
    other = page.context.new_page()
    other.goto(held.url + "encounters/")
    change_head(other, 'head => head.shown.screen.prompts[0].controls[0].label = "Toss a coin"')
    panel(other, "Your fights").get_by_role("link").click()
    other.get_by_role("button", name="Toss a coin").click()
    expect(waiting(other)).to_contain_text(["Toss a coin"])
    held.release.set()
    expect(page.locator(".tray .refusal")).to_contain_text("was not taken. Things have changed since")
    expect(other.locator(".tray .refusal")).to_contain_text("was not taken. It is no longer offered")
    for tab in (page, other):
        expect(log(tab)).to_have_text(["Round 1 begins"])


def test_what_only_the_engine_knows_is_marked_as_waiting(page, held):
    def shows_an_outline(*names):
        expect(page.locator(".lineup .who b")).to_contain_text(list(names))
        assert set(page.locator(".arena [data-figure]").all_text_contents()) == {"…"}

    # Downloads that are held through this many pages could take up all of the browser's connections.
    held.is_broken = True
    page.goto(held.url + START)
    expect(figure(page, "Malice")).to_have_text("8")
    for damage in ("head => head.shown.screen.panels = 7", "head => delete head.shown"):
        change_head(page, damage)
        page.reload()
        shows_an_outline("Hero 1", "Goblin Warrior 6")

    members = [{"creature": WARRIOR, "count_dice": "2d4"}, {"creature": WARRIOR, "level": 3}]
    plan = {"groups": [{"members": members}]}
    page.goto(in_module(page, "links", "(m, args) => m.linkTo(...args)", [TRACKER.rstrip("/"), plan]))
    shows_an_outline("2d4 × Goblin Warrior", "Goblin Warrior")
    expect(page.locator(".hand [data-roll]").first).to_be_visible()
    expect(unfold(card(page, "Goblin Warrior")).locator("h2").first).to_have_text("Goblin Warrior")
    expect(page.locator(".hand [data-roll]")).to_have_count(0)

    hurt = {"creature": "draw-steel/heroes/brannoch", "now": {"stamina": 4}}
    in_module(page, "../heroes/kept", "(m, hero) => m.keepHero(hero)", hurt)
    page.goto(f"{held.url}{START}&party=draw-steel/heroes/the-late-watch")
    shows_an_outline("4 × Goblin Spinecleaver", "4 × Goblin Sniper")
    card(page, "4 × Goblin Sniper").first.locator(".who").click()
    expect(page.get_by_text("The rules engine could not load")).to_be_visible()
    held.is_broken = False
    held.release.set()
    page.get_by_role("button", name="Retry").click()
    expect(stamina(page, "Brannoch")).to_have_text("4/33")
    expect(page.locator(".hand h2").first).to_contain_text("Goblin Sniper squad")


def stored_in(first_visit, host, name):
    stored = json.loads((sites.ROOT / "tests/fixtures/stored" / name).read_text("utf-8"))
    state = {"cookies": [], "origins": [{"origin": host.origin, **stored}]}
    return first_visit(storage_state=state, service_workers="block")


def test_stored_fights_show_their_kept_screen_or_who_is_in_them(first_visit, held):
    page = stored_in(first_visit, held, "table-1.json")
    page.goto(f"{held.url}{TRACKER}?fight=2aaveas8blghm")
    expect(card(page, "Korva")).to_contain_text("waiting")
    expect(page.locator(".hand [data-roll]").first).to_be_visible()

    page = stored_in(first_visit, held, "kept-screen-1.json")
    page.goto(held.url + "encounters/")
    panel(page, "Your fights").get_by_role("link").click()
    expect(figure(page, "HP")).to_have_text("29/35")
    page.get_by_role("button", name="Undo").click()
    expect(waiting(page)).to_have_text(["Undo"])
    held.release.set()
    expect(figure(page, "HP")).to_have_text("35/35")


def test_the_written_party_is_shown_from_the_builder_to_the_fight(page, held, tmp_path):
    sites.make_site(tmp_path, {})
    shutil.copytree(sites.ROOT / "content/cairn", tmp_path / "content/cairn")
    held.mounts["/table/foes/"] = sites.build(tmp_path)
    page.goto(f"{held.url}tools/cairn-builder/")
    expect(page.get_by_text("Add a creature to begin.")).to_be_visible()
    for route in ("tools/cairn-builder/?from=cairn/the-last-hedge", "cairn/the-last-hedge/"):
        page.goto(held.url + route)
        expect(page.get_by_role("list", name="The heroes now")).to_contain_text("Corm")
    page.get_by_role("link", name="Start the fight").click()
    expect(figure(card(page, "Corm"), "HP")).to_have_text("4/4")
    page.get_by_role("link", name="The Last Hedge").click()
    expect(panel(page, "Your fights")).to_contain_text("The Last Hedge")
    page.go_back()
    expect(figure(card(page, "Corm"), "HP")).to_have_text("4/4")


def test_hits_on_a_sheet_wait_in_order(first_visit, held):
    page = first_visit(service_workers="block", viewport=PHONE)
    page.goto(held.url + "draw-steel/heroes/brannoch/")
    amount = page.locator("ff-hero-sheet").get_by_label("Amount")
    for typed in ("5\n", "3\n", "1"):
        amount.press_sequentially(typed)
    expect(waiting(page)).to_have_text(["Damage 5", "Damage 3"])
    # A window that a page opens starts with a copy of its session's storage, as a duplicated tab does.
    with page.expect_popup() as opened:
        page.evaluate("void open(location.href)")
    expect(opened.value.locator(".queued")).to_have_text("Starting the rules engine…")
    held.release.set()
    expect(figure(page.locator(".vitals"), "Stamina")).to_have_text("25/33")
    expect(amount).to_have_value("1")
