"""Inside someone's own MkDocs site: with Material and its instant navigation, and with MkDocs's own theme."""

import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from support import sites
from support.pages import PHONE, figure, results, sideways_overflow
from support.server import Host

pytestmark = pytest.mark.slow

PLAIN = """\
---
tags: [a]
---
# Über 1.5

"Quotes" -- 2d6 <b class="roll">raw</b> <span onclick="x()">HTML</span>, f((x)), [[Not ours]] and 5%.
^kept

<div class="block card"><button>Mine</button></div>

| a | b |
|---|---|
| [Fight](Fight%20Night.md) | 2 |

```example
not: ours
```
"""
FIGHT = """\
# Fight night

A "hit" leaves you bleeding for [[2d6]]. See [[Goblin Warrior]], [[plain#Über 1.5]] and [the list](bestiary/).

![[goblin-warrior]]

```calculator
tool: squad
creature: goblin-sniper
size: 4
```
"""
PAGES = {
    "index.md": "# Home\n\n[Tonight](Fight%20Night.md)\n",
    "plain.md": PLAIN,
    "Fight Night.md": FIGHT,
    "second.md": "# Second\n\n[[3d4]]\n\n```calculator\ntool: dice\ndice: 3d4\n```\n",
    "tools.md": "# Our own tools\n",
    "api.yaml": "openapi: 3.0.0\n",
}
ENTRIES = {f"{name}.yaml": sites.example(name) for name in ("goblin-warrior", "goblin-sniper")}
THEMES = {
    "material": """\
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - {scheme: default, toggle: {icon: material/brightness-7, name: Go dark}}
    - {scheme: slate, toggle: {icon: material/brightness-4, name: Go light}}
""",
    "mkdocs": "theme: {name: mkdocs, color_mode: auto, user_color_mode_toggle: true}\n",
}
CONFIG = """\
site_name: Campaign
docs_dir: content
site_url: {url}
markdown_extensions: [smarty, toc: {{permalink: true}}]
"""
NAV = "nav: [index.md, plain.md, Fight Night.md, second.md, tools.md{more}]\n"
LOOK = """(element) => [element, ...element.querySelectorAll("*")].map((each) => {
    const style = getComputedStyle(each);
    return [each.localName, ...["fontSize", "fontFamily", "color", "backgroundColor", "display", "paddingLeft",
        "marginTop", "borderTopWidth"].map((name) => style[name])].join();
})"""


@pytest.fixture(scope="module", params=THEMES)
def hosted(request, tmp_path_factory):
    """The site with the plugin, and beside it the same pages without."""
    ours, bare = tmp_path_factory.mktemp("with"), tmp_path_factory.mktemp("without")
    with Host({"/campaign/": ours / "site", "/bare/": bare / "site"}) as host:
        config = CONFIG.format(url=host.url) + THEMES[request.param]
        with_ours = f"{config}plugins: [search, foefolio]\n" + NAV.format(more=", Foes: bestiary/")
        sites.make_site(ours, PAGES | ENTRIES, with_ours)
        sites.make_site(bare, PAGES, config + NAV.format(more=""))
        built = [sites.run(folder, "build", module="mkdocs") for folder in (ours, bare)]
        assert [each.returncode for each in built] == [0, 0], built[0].stderr
        yield SimpleNamespace(
            url=host.url, site=ours / "site", bare=bare / "site", theme=request.param, log=built[0].stderr
        )


@pytest.fixture
def page(page):
    """MkDocs's theme takes its highlighter from another host, which tests cannot reach."""
    page.add_init_script("window.hljs = { highlightAll() {} }")
    return page


def content(site, page):
    markup = (site / page / "index.html").read_text("utf-8")
    return re.search(r"<h1.*</pre>", markup, re.S)[0]


def test_the_sites_own_pages_files_and_search_stay_as_they_were(hosted):
    assert content(hosted.site, "plain") == content(hosted.bare, "plain")
    assert "&ldquo;hit&rdquo;" in (hosted.site / "Fight Night/index.html").read_text("utf-8")
    theirs = {path.relative_to(hosted.bare) for path in hosted.bare.rglob("*")}
    assert [path for path in theirs if not (hosted.site / path).exists()] == []
    assert (hosted.site / "404.html").read_text("utf-8").count("masthead") == 0
    assert not (hosted.site / "sw.js").exists()
    found = json.loads((hosted.site / "search/search_index.json").read_text("utf-8"))["docs"]
    words = " ".join(each["text"] for each in found)
    assert ("Spear Charge" in words, '"totals"' in words) == (True, False)
    warned = re.findall(r"WARNING +- +(\S+?):\S+ warning\[(\S+)\]", hosted.log)
    assert hosted.log.count("WARNING -") == len(warned)
    assert {file for file, _ in warned} == {"content/plain.md"}
    assert [code for _, code in warned][:2] == ["unknown-reference", "bad-directive"]


def test_our_styles_neither_leak_nor_are_broken(page, hosted):
    def look(url, selector):
        page.goto(url)
        expect(page.locator(selector).first).to_be_visible()
        return page.locator(selector).first.evaluate(LOOK)

    main = "article, [role=main]"
    assert look(f"{hosted.url}plain/", main) == look(hosted.url.replace("campaign", "bare") + "plain/", main)
    for part in (".block .tiers", ".block .scores"):
        assert look(f"{hosted.url}Fight%20Night/", part) == look(f"{hosted.url}goblin-warrior/", part)


def test_a_die_in_the_sites_prose_takes_no_touch_outside_itself(page, hosted):
    page.goto(f"{hosted.url}Fight%20Night/")
    hits = """(die) => {
        const { x, y, width, height } = die.getBoundingClientRect();
        return [y + height / 2, y - 4].map((at) => document.elementFromPoint(x + width / 2, at) === die);
    }"""
    assert page.get_by_role("button", name="2d6").first.evaluate(hits) == [True, False]


def test_a_page_rolls_defines_and_calculates_after_each_move_within_the_site(page, hosted):
    page.goto(hosted.url)
    page.evaluate("window.isSameDocument = true")
    page.get_by_role("link", name="Tonight").click()
    expect(figure(page, "Pool")).to_have_text("12")
    page.get_by_role("button", name="2d6", exact=True).click()
    expect(results(page)).to_have_count(1)
    page.get_by_role("link", name="bleeding").first.click()
    expect(page.get_by_label("Definition")).to_contain_text("Stamina")
    page.get_by_role("link", name="Second").first.click()
    expect(figure(page, "Average")).to_have_text("7.5")
    page.get_by_role("button", name="3d4", exact=True).click()
    expect(page.locator(".dock [data-total]").last).to_contain_text("3d4")
    assert page.evaluate("Boolean(window.isSameDocument)") == (hosted.theme == "material")
    page.go_back()
    expect(figure(page, "Pool")).to_have_text("12")
    page.get_by_role("link", name="Über 1.5").last.click()
    expect(page.locator("h1")).to_have_attribute("id", "uber-15")
    expect(page).to_have_url(f"{hosted.url}plain/#uber-15")


def test_a_stat_block_is_dark_when_the_site_is_and_fits_a_phone(page, hosted):
    page.set_viewport_size(PHONE)
    page.goto(f"{hosted.url}Fight%20Night/")
    block = page.locator("article.block")
    expect(block).to_have_css("background-color", "rgb(255, 252, 245)")
    page.emulate_media(color_scheme="dark")
    if hosted.theme == "material":
        expect(block).to_have_css("background-color", "rgb(255, 252, 245)")
        page.get_by_title("Go dark").click()
    expect(block).to_have_css("background-color", "rgb(35, 31, 26)")
    assert sideways_overflow(page) == 0


def test_our_pages_make_way_for_the_sites_and_lead_back_to_it(page, hosted):
    page.goto(hosted.url)
    page.get_by_role("link", name="Foes").click()
    expect(page.locator("ff-bestiary").get_by_role("link", name="Goblin Sniper", exact=True)).to_be_visible()
    page.get_by_role("link", name="Tools").click()
    expect(page).to_have_url(f"{hosted.url}foefolio-tools/")
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("fight night")
    page.get_by_role("option", name="Fight night").first.click()
    expect(page).to_have_url(f"{hosted.url}Fight%20Night/")
    page.get_by_role("link", name="Goblin Warrior").first.click()
    page.get_by_role("link", name="Back to Campaign").click()
    expect(page).to_have_url(hosted.url)
    assert "Our own tools" in (hosted.site / "tools/index.html").read_text("utf-8")
