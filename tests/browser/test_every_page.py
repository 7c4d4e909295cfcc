"""What holds for every kind of page: accessible, narrow, light to load, and readable without scripts."""

import gzip
import json
import statistics
from contextlib import nullcontext
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.pages import DESKTOP, SMALL_PHONE, results, sideways_overflow, violations, wait_for_modules
from support.server import Host

SPINECLEAVER = "draw-steel/goblins/goblin-spinecleaver/"
KINDS_OF_PAGE = [
    "",
    "404.html",
    "bestiary/?game=Draw+Steel&level=1..3&not-role=brute",
    "compare/",
    "encounters/",
    "glossary/",
    "glossary/draw-steel/bleeding/",
    "offline/",
    "rules/",
    "rules/draw-steel/minions/",
    "tools/",
    "tools/dice/?versus=d12&total=7",
    "tools/outcomes/?creature=draw-steel/goblins/goblin-warrior&ability=1",
    "tools/player-view/?creature=opposition/npcs/skurling-fire-belcher",
    "tools/power-roll/",
    "tools/squad/?pool=22&captain=1&targets=2",
    "tools/test/?gambit=1",
    "draw-steel/goblins/",
    SPINECLEAVER,
    "opposition/npcs/skurling-fire-belcher/",
    "opposition/monsters/tentacled-quigling/",
]


def open_everything(page):
    wait_for_modules(page)
    expect(page.locator(".waiting:visible, [aria-busy]")).to_have_count(0)
    page.evaluate(
        "for (const each of document.querySelectorAll('details:not([data-facet])')) each.open = true"
    )
    if page.locator("[data-roll]").count():
        page.locator("[data-roll]").last.click()
        if page.locator(".roll-question").count():
            page.keyboard.type("2\n")
        expect(results(page)).to_have_count(1)
    if page.locator("a.term:visible").count():
        page.locator("a.term:visible").first.click()
        expect(page.locator(".definition")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("path", KINDS_OF_PAGE)
def test_axe_finds_nothing_in_either_theme_and_nothing_scrolls_sideways(page, shipped_project, shipped, path):
    page.emulate_media(reduced_motion="reduce")
    # With no `site_url`, the 404 page expects to be at the root.
    with Host({"/": shipped_project / "site"}) if path == "404.html" else nullcontext() as root:
        page.goto((root.url if root else shipped) + path)
        open_everything(page)
        assert violations(page) == []
        page.keyboard.press("Escape")
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size(SMALL_PHONE)
        expect(page.locator(".preview")).to_have_count(0)
        if page.locator("a.term:visible").count():
            page.locator("a.term:visible").first.click()
        assert violations(page) == []
        assert sideways_overflow(page) == 0


@pytest.mark.slow
def test_axe_finds_nothing_in_the_open_search_box(page, shipped):
    page.goto(shipped + "tools/")
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("goblin")
    expect(page.get_by_role("group", name="In the text")).to_be_visible()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert violations(page) == [], scheme


def test_no_corpus_page_scrolls_sideways_at_360_px(page, book, corpus_project):
    site = corpus_project / "site"
    paths = [path.relative_to(site).as_posix() for path in site.rglob("index.html")]
    page.set_viewport_size(SMALL_PHONE)
    page.goto(book + "dragons/meteor-dragon/")
    # Each page's content is laid out in this one, whose styles and fonts are loaded, which is far quicker.
    too_wide = page.evaluate(
        """async ([root, paths]) => {
            await document.fonts.ready;
            const wide = [];
            const pages = paths.map(async (path) => (await fetch(root + path)).text());
            for (const [index, path] of paths.entries()) {
                const other = new DOMParser().parseFromString(await pages[index], "text/html");
                for (const each of other.querySelectorAll("noscript, [data-module]")) each.remove();
                document.querySelector("main").replaceWith(other.querySelector("main"));
                if (document.documentElement.scrollWidth > innerWidth) wide.push(path);
            }
            return wide;
        }""",
        [book, paths],
    )
    assert len(paths) > 400
    assert too_wide == []


def test_the_median_creature_page_is_at_most_6_kb(corpus_project):
    site = corpus_project / "site"
    creatures = [
        entry
        for entry in json.loads((site / "entries.json").read_text("utf-8"))
        if entry["kind"] == "creature"
    ]
    sizes = [len(gzip.compress((site / entry["url"] / "index.html").read_bytes())) for entry in creatures]
    assert statistics.median(sizes) <= 6000


@pytest.mark.parametrize("path", [SPINECLEAVER, "opposition/monsters/tentacled-quigling/"])
def test_a_creature_page_loads_at_most_40_kb_of_css_and_javascript(page, shipped, shipped_project, path):
    page.goto(shipped + path)
    wait_for_modules(page)
    expect(page.locator(".strip [data-figure]").first).to_be_visible()
    urls = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    files = [
        shipped_project / "site" / url.removeprefix(shipped) for url in urls if url.endswith((".js", ".css"))
    ]
    assert {urlsplit(url).hostname for url in urls} == {"127.0.0.1"}
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) <= 40_000


def test_without_javascript_a_reader_reaches_a_whole_stat_block(browser, shipped):
    context = browser.new_context(java_script_enabled=False, viewport=DESKTOP)
    page = context.new_page()
    page.goto(shipped + "bestiary/")
    page.get_by_role("link", name="Goblins", exact=True).click()
    page.get_by_role("link", name="Goblin Warrior").first.click()
    expect(page.locator("#bury-the-point .tiers li").nth(1)).to_have_text(
        "12–16 6 damage; M<1 bleeding (save ends) 43%"
    )
    expect(page.get_by_role("button", name="Search")).to_be_hidden()
    page.get_by_role("link", name="bleeding").first.click()
    expect(page.locator("h1")).to_have_text("Bleeding")
    context.close()


def test_the_theme_switch_is_remembered(page, shipped):
    page.goto(shipped)
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 239, 227)")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.goto(shipped + "rules/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 22, 19)")


def test_the_home_page_opens_on_its_name_the_search_box_and_a_stat_block(page, shipped):
    page.goto(shipped)
    for part in ("h1", ".seek.large", ".games", ".showcase .strip"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
