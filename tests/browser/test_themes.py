"""Colours in both themes, on paper, and in browsers that lack `light-dark()`."""

import pytest
from playwright.sync_api import expect

from support import sites
from support.server import Host

pytestmark = pytest.mark.slow

COLOURS = '      colors: {light: {ink: "#000011"}, dark: {ink: "#ffffee"}}\n'
# The page's background, its text, and Draw Steel's accent.
LOOKS = {
    "light": ["rgb(245, 239, 227)", "rgb(0, 0, 17)", "rgb(29, 85, 119)"],
    "dark": ["rgb(25, 22, 19)", "rgb(255, 255, 238)", "rgb(140, 195, 230)"],
}
ACCENT = """(element) => {
  element.style.outlineColor = "var(--accent)";
  return getComputedStyle(element).outlineColor;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site whose sheets read as they do to a browser that does not know the function."""
    files = {"goblin.yaml": sites.example("goblin-warrior")}
    built = sites.build(sites.make_site(tmp_path_factory.mktemp("themes"), files, sites.CONFIG + COLOURS))
    for sheet in built.rglob("*.css"):
        sheet.write_bytes(sheet.read_bytes().replace(b"light-dark(", b"unknown("))
    with Host({"/": built}, unchanging=True) as host:
        yield host.url


def look(page):
    body = page.locator("body")
    colours = body.evaluate(
        "(body) => ['backgroundColor', 'color'].map((name) => getComputedStyle(body)[name])"
    )
    return [*colours, body.evaluate(ACCENT)]


@pytest.mark.parametrize(("system", "other"), [("light", "dark"), ("dark", "light")])
def test_colours_follow_the_system_and_then_the_switch_and_paper_is_light(page, site, system, other):
    page.emulate_media(color_scheme=system)
    page.goto(site + "goblin/")
    assert look(page) == LOOKS[system]
    page.get_by_role("button", name="Switch between light and dark").click()
    assert look(page) == LOOKS[other]
    expect(page.locator("html")).to_have_css("color-scheme", other)
    page.emulate_media(media="print")
    assert look(page) == ["rgb(255, 255, 255)", *LOOKS["light"][1:]]


def test_a_card_keeps_its_light_accent_on_a_dark_page(page, site):
    page.emulate_media(color_scheme="dark")
    page.goto(site + "print/?of=goblin")
    face = page.locator("#_cards .piece .face").first
    assert face.evaluate(ACCENT) == LOOKS["light"][2]
    face.evaluate("(face) => face.dataset.system = 'a-game-with-no-accent'")
    assert face.evaluate(ACCENT) == "rgb(140, 47, 27)"
