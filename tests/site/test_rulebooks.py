"""Obsidian vaults, Jekyll sites and converted books, built as they are."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foefolio.content.linking import embeds
from foefolio.content.prose.excerpts import Excerpt
from support import html, sites

IMP = """\
system: opposition
kind: npc
name: Imp
difficulty: 0
hp: 1
notes: |
  ![Its lair|120](art/map.svg) and ![[map.svg]]

  | Mood | Pay |
  |---|--:|
  | [[Travel|Roving]] | 2d4 |

  **「毒」**を受け、2d6＋1点。
"""
TERMS = """\
system: opposition
kind: glossary
name: Terms
terms: [{name: 気絶, definition: Out cold.}, {name: ガード, definition: A guard.}]
"""
BOOK = {
    "imp.yaml": IMP,
    "terms.yaml": TERMS,
    "art/map.svg": "<svg/>",
    "files/sheet.pdf": "%PDF",
    "files/horn.mp3": "ID3",
    "gear/rope.md": "# Rope\n\n![](map.svg)\n",
    "gear/index.md": "# Gear\n",
    "gear/README.md": "# For GitHub\n",
    "travel.md": """\
---
aliases: [Journeys]
tags: [a, b]
---
# Travel

Rain slows the party.[^wet] ^rain

## By sea

Bring [rope](gear/rope.md), and see [rain](#^rain).

### Storms

- Reef the sails ^reef
- Pray

## By land

| Road | Days |
|---|---|
| North | 3 |
^roads

[^wet]: Very wet.
""",
    "notes/embeds.md": """\
# Embeds

## Now

![[travel#By sea]]

> ![[travel#^rain]]

- ![[travel#^reef]]

![[Journeys#^roads]]

A map ![[map.svg|300]]![[horn.mp3]] and ![[sheet.pdf]].

> [!note]
> ![[imp]]
""",
    "notes/links.md": """\
# Links

[[Journeys]] [[travel#^RAIN|wet]] [[Travel#By sea#Storms]] [[#Links]] [[sheet.pdf]]
[a](gear/rope.md) [b](rope) [c](/book/gear/rope.html) [d](/gear/) [e](/old/ties/) [f](travel.md/#by-sea)
""",
    "dice.md": """\
# Dice

Take 1d6 + 2, `1d8`, 1d10 + *level*, 2d4 &times; 10, [1d12](gear/rope.md) or **3d6**.

| d4 | Loot |
|---|---|
| 1-4 | 2d20 coins |

敵は気絶し、2d6点。ボディガードはガードする。レベル+1d4。
""",
    "converted.md": """\
## <span id="page-1-0"></span>Combat

See [Combat](#page-1-0), [[1]](#combat) and [charging](#page-9-9).
""",
    "jekyll/_config.yml": "theme: just-the-docs\n",
    "jekyll/_data/menu.yml": "- a\n",
    "jekyll/knots.md": """\
---
title: Knots
parent: Ties
nav_order: 10
---
# {{ page.title }}
{: .no_toc }

## Contents
{: .no_toc .text-delta }

1. TOC
{:toc}

## Bends
{: #joins }

{: .note }
See [ties]({{ site.baseurl }}{% link jekyll/ties.md %}){: .btn } and [rope]({{ '/gear/rope' | relative_url }}).

| A |
|---|
| b |
{: .wide }

{% comment %}Unsure.{% endcomment %}`{: .code }`
""",
    "jekyll/loops.md": "---\ntitle: Loops\nparent: Ties\nnav_order: 2\n---\nText.\n",
    "jekyll/ties.md": "---\ntitle: Ties\nnav_order: 1\npermalink: /old/ties/\n---\nText.\n",
    "jekyll/lost.md": "---\ntitle: Lost\nparent: Extras\ngrand_parent: Book\n---\nText.\n",
    "odd.md": "---\ncreated: {{date}: [\n---\n# Odd\n",
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return sites.build(sites.make_site(tmp_path_factory.mktemp("book"), BOOK))


def body(book, route):
    page = (book / route / "index.html").read_text("utf-8")
    return " ".join(re.search(r"data-pagefind-body>(.*)</(?:article|section)>", page, re.S)[1].split())


def dice(markup):
    return re.findall(r'"dice.roll","expression":"([^"]+)"', markup)


def found(folder, files, validation=""):
    sites.make_site(folder, files, sites.CONFIG + validation)
    return sites.problems(folder)


def test_the_book_has_only_the_warnings_that_it_should_and_no_dead_link(book):
    assert [(each["file"], each["severity"], each["code"]) for each in sites.problems(book.parent)] == [
        ("content/converted.md", "warning", "broken-link"),
        ("content/odd.md", "warning", "unreadable-mark"),
        ("content/odd.md", "warning", "yaml-syntax"),
    ]
    assert html.broken_links(book) == []
    assert not (book / "odd").exists()


def test_links_lead_where_their_own_tools_would_take_them(book):
    assert re.findall(r'href="\.\./\.\./([^"]*)">([^<]*)', body(book, "notes/links")) == [
        ("travel/", "Journeys"),
        ("travel/#%5Erain", "wet"),
        ("travel/#storms", "Storms"),
        ("notes/links/#links", "Links"),
        ("files/sheet.pdf", "sheet.pdf"),
        *(("gear/rope/", letter) for letter in "abc"),
        ("gear/", "d"),
        ("jekyll/ties/", "e"),
        ("travel/#by-sea", "f"),
    ]


def test_a_blocks_name_becomes_its_anchor(book):
    page = body(book, "travel")
    assert re.findall(r'<(\w+) id="\^(\w+)"', page) == [("p", "rain"), ("li", "reef"), ("table", "roads")]
    assert "^" not in html.Document(page).text


def test_an_embed_shows_a_section_a_block_a_file_or_a_stat_block(book):
    page = body(book, "notes/embeds")
    section, paragraph, item, table = re.findall(r'<figure class="excerpt".*?</figure>', page)
    assert '<a href="../../gear/rope/">rope</a>' in section
    assert ("<h3>Storms</h3>" in section, "North" in section, "Rain slows" in section) == (True, False, False)
    assert "Very wet." in paragraph
    assert ("Reef" in item, "Pray" in item, "<td>North</td>" in table) == (True, False, True)
    assert '<img src="../../art/map.svg" loading="lazy" width="300" alt="Map"' in page
    assert '<audio controls preload="none" src="../../files/horn.mp3"' in page
    assert '<a href="../../files/sheet.pdf">sheet.pdf</a>' in page
    assert re.search(r'class="admonition note">.*<article class="block"', page)


def test_bare_dice_roll_whole_or_not_at_all(book):
    assert dice(body(book, "dice")) == ["1d6 + 2", "3d6", "2d20", "2d6"]


def test_terms_are_found_in_text_without_spaces(book):
    assert re.findall(r'(.)<a class="term"[^>]*>([^<]*)', body(book, "dice")) == [
        ("は", "気絶"),
        ("は", "ガード"),
    ]


def test_an_entrys_text_holds_pictures_tables_and_unspaced_emphasis(book):
    page = body(book, "imp")
    assert '<img src="../art/map.svg" loading="lazy" width="120" alt="Its lair"' in page
    assert '<img src="../art/map.svg" loading="lazy" alt="Map"' in page
    assert '<td><a href="../travel/">Roving</a></td>' in page
    assert "<strong>「毒」</strong>" in page
    assert dice(page)[-2:] == ["2d4", "2d6+1"]


def test_a_converters_page_marks_are_anchors_and_a_dead_link_is_its_words(book):
    page = body(book, "converted")
    assert '<h2 id="combat"><span id="page-1-0"></span>Combat</h2>' in page
    assert '<a href="#combat">[1]</a> and <span>charging</span>' in page


def test_nothing_that_was_meant_for_jekyll_is_printed(book):
    page = body(book, "jekyll/knots")
    assert html.Document(page).text.split() == [
        "Knots",
        "Contents",
        "Bends",
        "Bends",
        "Note",
        "See",
        "ties",
        "and",
        "rope.",
        "A",
        "b",
        "{:",
        ".code",
        "}",
    ]
    assert '<a href="../../jekyll/knots/#joins">Bends</a>' in page
    assert not (book / "jekyll/_config.yml").exists()


def test_front_matter_orders_and_nests_the_pages(book):
    page = (book / "rules/index.html").read_text("utf-8")
    contents = re.search(r'<div class="contents">.*?</div>', page, re.S)[0]
    outline = "".join(re.sub(r"<[^<>]*>", "", contents.replace("<ul>", "(").replace("</ul>", ")")).split())
    assert outline.startswith("(Ties(LoopsKnots)Converted")
    assert outline.endswith("Book(Extras(Lost)))")


DEAD = {"page.md": "# T\n\n[a](gone.md)\n\n[[Gone]]\n\n[b](#gone)\n\n[c](/blog/)\n"}


@pytest.mark.parametrize(
    ("validation", "expected"),
    [
        ("", {3: "error", 5: "error", 7: "warning", 9: "warning"}),
        ("validation: {links: {not_found: warn}}", dict.fromkeys((3, 5, 7, 9), "warning")),
        ("validation: {not_found: ignore}", {7: "warning"}),
        (
            "validation: {links: {anchors: info, absolute_links: relative_to_docs}}",
            dict.fromkeys((3, 5, 9), "error"),
        ),
    ],
)
def test_a_dead_link_follows_the_validation_setting_which_its_error_names(tmp_path, validation, expected):
    problems = found(tmp_path, DEAD, validation)
    assert {each["line"]: each["severity"] for each in problems} == expected
    for each in problems:
        assert ("`validation.links.not_found`" in each["message"]) == (each["severity"] == "error")


def test_hundreds_of_one_kind_are_summed_up_in_a_page_and_across_pages(tmp_path):
    files = {f"p{n}.md": "[a](#gone)\n" for n in range(150)} | {"book.md": "[a](#gone)\n\n" * 400}
    in_book = [each for each in found(tmp_path, files) if each["file"] == "content/book.md"]
    assert (len(in_book), "390 more" in in_book[-1]["message"]) == (11, True)
    printed = sites.foefolio(tmp_path, "check").stdout
    assert printed.count("[broken-link]") == 11
    assert "540 more of this kind, in 151 files" in printed
    assert "0 errors, 550 warnings" in printed


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.md": "![[b]]", "b.md": "![[a]]"}, "would be shown inside itself"),
        (
            {"a.md": "![[1]]"} | {f"{n}.md": f"![[{n + 1}]]" for n in range(1, 6)} | {"6.md": "."},
            "limit of 5",
        ),
        ({"a.md": "![[b]]\n" * (embeds.MAX_EXCERPTS + 1), "b.md": "."}, "limit of 500 embeds"),
        ({"a.md": "See ![[b]] now.", "b.md": "."}, "within a line"),
    ],
)
def test_an_embed_that_cannot_be_shown_is_a_link_with_a_warning(tmp_path, files, words):
    [problem] = [each for each in found(tmp_path, files) if each["file"] == "content/a.md"]
    assert (problem["severity"], words in problem["message"]) == ("warning", True)


def test_a_page_may_hold_a_whole_book_up_to_its_limit(tmp_path):
    words = "A line of a long book, which goes on for a while. " * 20 + "\n\n"
    assert found(tmp_path, {"book.md": words * 2100}) == []
    [problem] = found(tmp_path, {"book.md": words * 10_100})
    assert (problem["code"], "10 MB" in problem["message"]) == ("too-large", True)


@pytest.fixture(scope="module")
def untidy(tmp_path_factory):
    files = {
        "_config.yml": "baseurl: /book\n",
        "docker-compose.yml": "services: {}\n",
        "gear/index.md": "\n---\ntitle: Kit\npermalink: /equipment/\n---\nRope.\n",
        "draft.md": "---\npublished: false\n---\n# Draft\n",
        "Café & Inn (old).md": "[Kit](/book/equipment/) on [[2024-03-01]].\n",
        "2024-03-01.md": "> [!warning] Outer\n> text\n> > [!tip] Inner\n> > - one\n> > - two\n",
        "long.md": "# Top\n"
        + "A line. It has **bold\nwords. And** [a. Link](#top) for 2d6.\n" * 400
        + "{: #end }\n",
    }
    folder = sites.make_site(tmp_path_factory.mktemp("untidy"), files)
    assert sites.problems(folder) == []
    return sites.build(folder)


def test_jekylls_permalinks_are_found_under_its_base_and_its_drafts_stay_out(untidy):
    assert '<a href="../gear/">Kit</a>' in body(untidy, "cafe-inn-old")
    assert "<h1>Kit</h1>" in body(untidy, "gear") and "permalink" not in body(untidy, "gear")
    assert not (untidy / "draft").exists()


def test_a_note_with_no_heading_has_its_files_name_as_its_title(untidy):
    assert "<h1>Café &amp; Inn (old)</h1>" in body(untidy, "cafe-inn-old")
    assert ">2024-03-01</a>" in body(untidy, "cafe-inn-old")


def test_a_call_out_may_hold_another(untidy):
    inner = body(untidy, "2024-03-01").partition('class="admonition warning"')[2]
    assert re.search(r'class="admonition tip">.*Inner.*<li>one</li> <li>two</li>', inner)


def test_a_very_long_paragraph_keeps_all_its_emphasis_links_and_dice(untidy):
    page = body(untidy, "long")
    counts = page.count("<strong>bold words. And</strong>"), page.count(">a. Link</a>"), len(dice(page))
    assert counts == (400, 400, 400) and '<p id="end">' in page


PIECES = [
    "\n",
    "\n\n",
    "# H",
    "---",
    "{:toc}",
    "{: #a}",
    "^a",
    " ^b",
    "![[",
    "[[",
    "]]",
    "entry",
    "#",
    "|",
    "> ",
]
PIECES += [
    "- ",
    "<details>",
    "</details>",
    "{{ site.baseurl }}",
    "{% link a %}",
    "](",
    ")",
    "```",
    "%%",
    "a: b",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_page_has_its_problems_on_its_lines_and_each_anchor_has_an_excerpt(text):
    catalog = sites.compile_text(text, "entry.md")
    [page] = catalog.pages
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in catalog.problems)
    assert all("<!--block" not in Excerpt(page, anchor).markdown for anchor in ["", *page.anchors])


def test_cairns_own_pages_have_no_problem_and_keep_their_parents(tmp_path, corpus):
    rules = corpus / "cairn/rules"
    files = {f"cairn/{path.relative_to(rules)}": path.read_bytes() for path in rules.rglob("*.md")}
    site = sites.build(sites.make_site(tmp_path, files))
    assert (sites.problems(tmp_path), html.broken_links(site)) == ([], [])
    parts = re.findall(r'class="part"><span>([^<]*)', (site / "rules/index.html").read_text("utf-8"))
    assert parts == ["Second Edition", "Backgrounds", "Player&#39;s Guide"]
