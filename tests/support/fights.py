"""Playing a fight in the browser."""

from playwright.sync_api import expect

BRAZIER = "encounters/brazier-chamber"


def start(page, site, route=BRAZIER, game="draw-steel", party=""):
    """Without a party's route, the heroes are only names."""
    page.goto(f"{site}tools/{game}-fight/?start={route}&party={party}")
    expect(page.locator(".helm")).to_be_visible()
    settled(page)


def card(page, name):
    return page.locator(".card").and_(page.get_by_role("group", name=name, exact=True))


def panel(page, name):
    return page.get_by_role("region", name=name, exact=True)


def press(within, label, exact=False):
    """Clicks a button, and waits until its step has been taken, saved and drawn."""
    within.get_by_role("button", name=label, exact=exact).first.click()
    settled(getattr(within, "page", within))


def settled(page):
    """Playwright's own waiting backs off to half a second, which is many times a step."""
    assert page.evaluate(
        """async () => {
            for (let tries = 0; tries < 24000; tries++) {
                if (!document.querySelector("[aria-busy]")) return true;
                await new Promise((resolve) => setTimeout(resolve, 5));
            }
        }"""
    )


def unfold(unit):
    """Takes a creature in hand, and gives its details."""
    back(unit.page)
    unit.locator(".who").click()
    return panel(unit.page, "In hand")


def back(page):
    """Closes whatever lies over the roster."""
    if page.locator(".arena:not([data-over=''])").count():
        page.keyboard.press("Escape")


def turn_to(page, name):
    """Opens one of the pages beside the roster."""
    if not panel(page, name).is_visible():
        page.get_by_role("navigation", name="Parts of this page").get_by_role("button", name=name).click()
    return panel(page, name)


def use(page, name, ability, *targets, verb="Roll", **values):
    hand = unfold(card(page, name))
    press(hand, ability)
    for target in targets:
        aim(hand, target)
    fill(hand, **values)
    press(hand.locator("form"), verb, exact=True)


def fill(within, **values):
    for name, value in values.items():
        within.locator(f'form [name="{name}"]').fill(str(value))


def aim(unit, target, **values):
    row = unit.get_by_role("group", name=target, exact=True)
    row.get_by_role("checkbox").first.check()
    for name, value in values.items():
        row.locator(f'[name="{name}"]').fill(str(value))


def hit(page, name, amount):
    """Two clicks and a typed number."""
    back(page)
    card(page, name).locator("button.face").click()
    page.keyboard.type(str(amount))
    press(page.get_by_role("form", name="Hit"), "Damage")


def rename(page, hero, name, health=None, **scores):
    unit = unfold(card(page, hero))
    press(unit, "Name and scores")
    fill(unit, name=name, **{f"scores.{key}": value for key, value in scores.items()})
    if health:
        fill(unit, health=health)
    press(unit, "Save", exact=True)


def latest(page):
    """The title and steps of the newest entry in the log."""
    return page.locator("ff-tracker [role=log] > div").first.locator("b, li").all_text_contents()


def in_module(page, name, script, argument=None):
    """Runs `script(module, argument)` with one of the fight modules."""
    return page.evaluate(
        f"""async (argument) => {{
            const main = document.querySelector('script[src$="main.js"]').src;
            return ({script})(await import(new URL("fights/{name}.js", main)), argument);
        }}""",
        argument,
    )
