"""Real keys and clicks: half-typed numbers, and presses that come twice."""

import time

import pytest
from playwright.sync_api import expect

from support.fights import BRAZIER, back, card, press, settled, start, turn_to, unfold
from support.pages import figure, results, wait_for_engine

pytestmark = pytest.mark.slow

BUILDER = f"tools/draw-steel-builder/?from={BRAZIER}"
THREAT = "tools/threat/?creature=opposition/monsters/tentacled-quigling"
# Holds requests to the real engine until `release()`.
SLOW = """() => {
    const post = MessagePort.prototype.postMessage, held = [];
    MessagePort.prototype.postMessage = function (message) { held.push(() => post.call(this, message)); };
    window.release = () => { MessagePort.prototype.postMessage = post; for (const send of held) send(); };
}"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def retype(field, keys):
    field.click()
    field.page.keyboard.press("ControlOrMeta+A")
    field.page.keyboard.type(keys, delay=20)


def enter_at(page, moment):
    """The key carries its own time, so two can be close together however long the step between them takes."""
    session = page.context.new_cdp_session(page)
    key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "timestamp": moment}
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **key})
    session.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})
    session.detach()


@pytest.fixture
def twice(request, page):
    """Presses twice: with time for the step in between, or while the engine has yet to answer."""

    def press_twice(control):
        slow = request.param.startswith("slow")
        control.scroll_into_view_if_needed()
        control.hover() if "click" in request.param else control.focus()
        settled(page)
        if slow:
            page.evaluate(SLOW)
        began = time.time()
        for count in (1, 2):
            if "click" in request.param:
                page.mouse.down(click_count=1 if slow else count)
                page.mouse.up(click_count=1 if slow else count)
            elif slow:
                page.keyboard.press("Enter")
            else:
                enter_at(page, began + (count - 1) / 10)
            if count == 1:
                page.wait_for_timeout(450) if slow else settled(page)
        if slow:
            page.evaluate("release()")
        settled(page)

    return press_twice


def steps(page):
    return page.locator("ff-tracker [role=log] > div > b").all_text_contents()


def test_a_number_field_takes_a_sign_typed_or_pasted(page, shipped):
    page.goto(shipped + "tools/test/")
    test = page.get_by_role("form", name="A character's test")
    difficulty = test.get_by_label("Difficulty", exact=True)
    for keys, tn in (("-2", "10"), ("+3", "15"), ("−1", "11")):
        retype(difficulty, keys)
        expect(figure(test, "TN")).to_have_text(tn)
    page.evaluate("navigator.clipboard.writeText('−4')")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("ControlOrMeta+V")
    expect(figure(test, "TN")).to_have_text("8")
    page.keyboard.press("Backspace")
    page.keyboard.type("5")
    expect(figure(test, "TN")).to_have_text("7")

    retype(difficulty, "2-")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("Difficulty must be a whole number")
    expect(results(page)).to_have_count(0)


def test_the_builders_numbers_wait_until_they_are_typed(page, shipped):
    page.goto(shipped + BUILDER)
    count = card(page, "Goblin Spinecleaver").first.get_by_label("Count")
    for keys, shown in (("+6", "6"), ("08", "8"), ("-2", "8")):
        retype(count, keys + "\n")
        settled(page)
        expect(count).to_have_value(shown)
    expect(page.get_by_role("alert")).to_have_text("Count must be from 1 to 8, not −2.")
    retype(count, "")
    page.keyboard.press("Backspace")
    page.keyboard.press("Tab")
    settled(page)
    expect(count).to_have_value("8")


def test_a_heros_score_takes_a_true_minus(page, shipped):
    start(page, shipped)
    hero = unfold(card(page, "Hero 1"))
    press(hero, "Name and scores")
    retype(hero.get_by_label("Might"), "−1\n")
    expect(hero).to_contain_text("Might −1")


@pytest.mark.parametrize(
    "twice", ["double click", "Enter twice", "slow clicks", "slow Enters"], indirect=True
)
def test_a_double_press_in_the_tracker_is_one_step_and_leaves_the_next_prompt(page, shipped, twice):
    start(page, shipped)
    press(page, "The heroes start")
    squad = card(page, "Goblin Spinecleaver squad 1")
    squad.locator("button.face").click()
    page.keyboard.type("3")
    twice(button(page.get_by_role("form", name="Hit"), "Damage"))
    expect(figure(squad, "Pool")).to_have_text("17")

    hero = unfold(card(page, "Hero 1"))
    for condition in ("Bleeding", "Dazed"):
        press(hero, "Add a condition")
        hero.get_by_label("Condition", exact=True).select_option(label=condition)
        button(hero, "Add").click()
        settled(page)
    back(page)
    press(card(page, "Hero 1"), "Take turn")
    before = len(steps(page))
    twice(button(page, "End turn"))
    assert len(steps(page)) == before + 1
    expect(button(page, "It ends")).to_have_count(2)
    twice(button(page, "It ends").first)
    assert len(steps(page)) == before + 2
    expect(button(page, "It ends")).to_have_count(1)


@pytest.mark.parametrize("twice", ["double click", "slow Enters"], indirect=True)
def test_a_double_press_in_the_builder_removes_one_member(page, shipped, twice):
    page.goto(shipped + BUILDER)
    twice(button(page, "Remove").first)
    expect(figure(page, "EV")).to_have_text("27")


@pytest.mark.parametrize("twice", ["Enter twice", "slow clicks"], indirect=True)
def test_a_double_press_in_a_calculator_is_one_step(page, shipped, twice):
    page.goto(shipped + THREAT)
    expect(figure(page, "Round")).to_have_text("1")
    twice(button(page, "Next round"))
    twice(button(page, "Move"))
    retype(page.get_by_label("Damage"), "8")
    twice(button(page, "Apply"))
    expect(page.locator("opposition-threat [data-figure]")).to_have_text(["2", "3 of 4", "30 of 35"])


def test_adding_undoing_and_rolling_can_be_repeated_quickly(page, shipped):
    page.goto(shipped + "tools/draw-steel-builder/")
    page.get_by_label("Find by name").fill("goblin")
    button(page, "Add Goblin Warrior").click(click_count=3)
    expect(page.locator(".tally")).to_have_text("3 added")
    button(page, "Undo").dblclick()
    expect(page.locator(".tally")).to_have_text("1 added")

    start(page, shipped)
    turn_to(page, "More").get_by_text("Reinforcements").click()
    button(page, "Add Guttering Hulk").click(click_count=3, delay=100)
    expect(page.locator(".who b", has_text="Guttering Hulk")).to_have_count(3)

    page.goto(shipped + "tools/dice/")
    wait_for_engine(page)
    button(page, "Roll").dblclick()
    expect(results(page)).to_have_count(2)
