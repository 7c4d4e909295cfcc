"""Using the workshop, in a browser and without one."""

import json

from playwright.sync_api import expect

from foefolio.site.workshop.requests import Workshop

WARRIOR = "draw-steel/goblins/goblin-warrior"


def workshop_of(project):
    """Answers requests in this Python, from what the project's built site publishes."""
    answer = Workshop(
        json.loads((project / "site/data/sources.json").read_text("utf-8")), project
    ).answer_json
    return lambda op, **fields: json.loads(answer(json.dumps({"op": op, **fields})))


def go(page, query):
    """As Back and Forward do, which does not start the compiler again."""
    page.evaluate(
        "(query) => { history.pushState(null, '', location.pathname + query); dispatchEvent(new Event('popstate')) }",
        query,
    )


def field(page, *path):
    return page.locator(f"[data-path='{json.dumps(path, separators=(',', ':'))}']")


def compiled(page):
    """Waits until all that was typed has been compiled and drawn."""
    expect(page.locator(".bench:not([aria-busy])")).to_be_visible()


def retype(page, path, text):
    field(page, *path).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)
    compiled(page)


def yaml_of(page):
    return page.get_by_label("YAML").input_value()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, label):
    with page.expect_download() as download:
        button(page, label).click()
    return download.value.suggested_filename, download.value.path().read_bytes()
