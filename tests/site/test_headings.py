"""A page, its table of contents and the link check have the same headings and anchors."""

import random
import re

import pytest

from support import html, sites

# The page, the ids of its headings, and the anchors in its outline.
PAGES = {
    "quoted": ("> ## Notes\n> Aloud.\n\n## Notes", ["notes", "notes_1"], ["notes_1"]),
    "call-out": ("> [!note]\n> ### Gold\n\n## Loot &amp; gear", ["gold", "loot-amp-gear"], ["loot-amp-gear"]),
    "in-a-list": ("- ## Rain\n- Fog\n\n## Rain", ["rain", "rain_1"], ["rain_1"]),
    "quoted-code": ("> ```\n> # Rain\n> ```\n\n## Rain", ["rain"], ["rain"]),
    "rule-after-a-paragraph": ("It may\nRain\n---\n\n## Rain", ["rain"], ["rain"]),
    "rule-after-a-heading": ("## Rain\n---\nFog\n---", ["rain", "fog"], ["rain", "fog"]),
    "rule-after-a-table": ("| a | b |\n|---|---|\n| 1 | 2 |\n---\n\n## Fog", ["fog"], ["fog"]),
    "indented": ("  ## Rain\n\n- Fog\n  ### Mist", ["rain", "mist"], ["rain", "mist"]),
    "bare-hash": ("#\n\n## Rain", ["rain"], ["rain"]),
    "one-more-one-fewer": ("It may\nHail\n---\n\n## Rain\n\n> ## Fog", ["rain", "fog"], ["rain"]),
    "closed": ("## Rain ## <!-- wet -->\n\n## _Fog_ {#mist}\n\n## ?", *[["rain", "mist", "_1"]] * 2),
}
LINES = ["", "", "Rain", "---", "===", "## Rain", "# Fog #", " ## Fog", "#", "```", "- Rain", "1. ## Hail"]
LINES += ["> ## Rain", "> Rain", "> ---", "> > # Fog", "> [!note]", "!!! note", "    ## Hail", "<!--", "-->"]
RANDOM = {f"random-{seed}": "\n".join(random.Random(seed).choices(LINES, k=9)) for seed in range(40)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    texts = {name: text for name, (text, _, _) in PAGES.items()} | RANDOM
    files = {f"{name}.md": f"# Title\n\n{text}\n" for name, text in texts.items()}
    files["links.md"] = "# Links\n\n[Aloud](quoted.md#notes) and [[quoted#Notes]]\n"
    folder = tmp_path_factory.mktemp("headings")
    return sites.compile_files(folder, files), sites.build(sites.make_site(folder, files))


def ids(site, name, tags="h[1-6]"):
    markup = (site / name / "index.html").read_text("utf-8")
    assert "heading:" not in markup and "heading #" not in markup
    return re.findall(rf"<(?:{tags}) id=\"?([^\">]*)", markup[markup.index("<main") : markup.index("</main")])


@pytest.mark.parametrize("name", PAGES)
def test_each_heading_has_its_own_anchor_whatever_else_the_page_holds(built, name):
    catalog, site = built
    _, shown, outline = PAGES[name]
    assert ids(site, name) == ["title", *shown]
    assert [heading.anchor for heading in catalog.by_route[name].headings] == ["title", *outline]


def test_a_heading_with_markup_also_answers_to_its_plain_words(built):
    assert ids(built[1], "call-out", "span") == ["loot-gear"]


def test_every_anchor_that_the_compiler_knows_is_in_the_page_once(built):
    catalog, site = built
    for page in catalog.pages:
        shown = ids(site, page.route, "h[1-6]|span")
        assert page.anchors <= set(shown) and len(set(shown)) == len(shown), page.source.text
    assert ({each.code for each in catalog.problems}, html.broken_links(site)) == ({"unreadable-mark"}, [])
