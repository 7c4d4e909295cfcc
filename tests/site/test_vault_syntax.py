"""What Obsidian, Hugo, Zola and Jekyll add to Markdown, in pages and in entries' text."""

import json
import re
import textwrap
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import Markdown

from foefolio.content.editions.edition import edition_of
from foefolio.content.prose.parsed import Parsed
from foefolio.content.tables.grids import grids_in
from foefolio.content.tables.markdown import rollables_in
from foefolio.convert.bbcode_export import to_bbcode
from foefolio.convert.csv_export import to_csv
from foefolio.convert.markdown_export import to_markdown
from foefolio.convert.surroundings import Surroundings
from foefolio.render.view import Renderer
from support import html, sites

CASES = {path.name: path.read_text("utf-8") for path in (sites.ROOT / "tests/fixtures/pages").iterdir()}
MARKUP = re.compile(r"\[!|==|\^\[|\[\^|\[[ x/]\]|\{:|\+\+\+|&gt;")
NESTED = """\
>[!FAQ]- Is it *so*?
> > [!read aloud]
> > > [!5e| right]+
> > > Deep

- Rope
\t> [!tip] Coil it
\t> Twice
- [/] Nails

> [!quote]
> One
and two

{: .note }
Mind the step.

A==b==c, `==code== ^[code]`, x == y == z, and [a map][map].^[See [[marks]] or [this](/marks.md).]

[map]: https://example.com/map
"""
ODD_LISTS = "Roll d6:\n\n- **1-4:** Rain^[Cold.]\n- **5-6:** Sun\n\n> [!note] 2d2 Guests\n>\n> 2. A monk\n> 3. 1d4 geese\n> 4. A king\n"
SECRET_NOTES = """\
Open.[^both]

> [!gm]
> Shut.[^both][^first]^[SECRETinline]

[^both]: Known to all.
[^first]: SECRETfirst[^second]
[^second]: SECRETsecond
"""
FENCED = """\
# Fenced

````ad-warning
title: Thin ice
collapse: open
It takes **2d6** cold.

```ad-tip
Crawl. %% The ice is a lie. %%
```

```ad-secret
The ice is a lie.
```

> [!gm]
> The ice is a lie.
````

```ad-gm
The ice is a lie.
```

````text
```ad-note
Code.
```
````
"""


def entry(text):
    return f"system: opposition\nkind: npc\nname: Imp\ndifficulty: 0\nhp: 1\ndescription: |\n{textwrap.indent(text, '  ')}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pages = CASES | {"nested.md": NESTED, "lists.md": ODD_LISTS, "secret.md": SECRET_NOTES}
    pages["fenced.md"] = FENCED
    files = pages | {f"imp-{name[:-3]}.yaml": entry(text) for name, text in pages.items() if text[0] != "+"}
    files["hugo.md"] = '[a]({{< ref "/marks" >}}) [b]({{< relref "marks.md#marks" >}}) [c](@/marks.md)\n'
    files["twice.md"] = "![[marks]]\n\n![[marks]]\n\n![[list-table#1d4 Errands]]\n"
    return sites.build(sites.make_site(tmp_path_factory.mktemp("vault"), files))


def body(site, name):
    page = (site / name / "index.html").read_text("utf-8")
    return " ".join(re.search(r"data-pagefind-body(.*)</article>", page, re.S)[1].split())


def rolls(markup):
    requests = [json.loads(unescape(each)) for each in re.findall("data-roll='(.*?)'", markup)]
    tables = [each["table"] for each in requests if each["op"] == "tables.roll"]
    return [(table["dice"], [row["roll"] for row in table["rows"]]) for table in tables]


in_both = pytest.mark.parametrize("folder", ["", "imp-"], ids=["page", "entry"])


@in_both
def test_a_comment_written_as_a_link_is_not_shown(site, folder):
    assert ">A</h" in (markup := body(site, f"{folder}link-comment")) or "# A" in markup
    assert "a note" not in markup


@in_both
def test_an_admonition_fence_is_a_call_out_unless_it_is_in_code(site, folder):
    markup = body(site, f"{folder}fenced")
    assert re.findall(r'<(\w+) class="admonition ([^"]+)"', markup) == [
        ("details", "warning"),
        ("div", "tip"),
    ]
    assert all(part in markup for part in ("Thin ice", "data-roll", "Crawl.", "```ad-note"))
    assert not re.search("a lie|title:|collapse:", markup)


def test_no_file_of_a_site_has_a_secret_from_within_an_admonition_fence(site):
    files = [
        path.read_bytes() for path in site.rglob("*") if path.suffix in (".html", ".json", ".yaml", ".md")
    ]
    assert any(b"Crawl" in each for each in files)
    assert not any(b"a lie" in each for each in files)


def test_links_within_an_admonition_fence_are_checked_at_their_places(tmp_path):
    page = "# Ice\n\n````ad-note\ntitle: Thin\nSee [[Nowhere]].\n```ad-tip\n%% a %% Or [[Elsewhere]].\n```\n````\n\nOr [[Here]].\n"
    fenced = sites.compile_files(tmp_path / "a", {"ice.md": page}).problems
    plain = sites.compile_files(tmp_path / "b", {"ice.md": re.sub("`.*", "", page)}).problems
    assert [(it.line, it.column) for it in fenced] == [(it.line, it.column) for it in plain]
    assert [it.line for it in fenced] == [5, 7, 11]


def test_a_link_within_an_admonition_fence_does_not_lead_to_a_secret(tmp_path):
    files = {
        "ice.md": "```ad-note\nAsk [[lich|someone]].\n\n![[lich]]\n```\n",
        "lich.md": "---\naudience: gm\n---\nBones.\n",
    }
    edition = edition_of(sites.compile_files(tmp_path, files), "players").catalog
    assert [re.findall(r"\w+", page.markdown) for page in edition.pages] == [["note", "Ask", "someone"]]


def test_a_shortcode_that_is_shown_as_written_is_reported_once(tmp_path):
    page = '# A\n\n{{% hint %}}Hm.{{% /hint %}} {{< hint >}} `{{< code >}}`\n[a]({{< ref "a" >}}) {{ tube(id="b") }}\n'
    problems = sites.compile_files(tmp_path, {"a.md": page}).problems
    assert [(it.line, it.column, it.code) for it in problems] == [
        (3, 1, "unread-shortcode"),
        (4, 22, "unread-shortcode"),
    ]


def test_toml_front_matter_gives_the_title(site):
    assert html.Document(f"<a {body(site, 'toml-front-matter')}").text == "Marsh Lights They drift at dusk."


@in_both
def test_call_outs_highlights_notes_tasks_and_warnings_show_no_markup(site, folder):
    markup = body(site, f"{folder}marks")
    assert re.findall('class="admonition ([^"]+)', markup) == ["read-aloud", "infobox"]
    assert re.findall('<input type="checkbox" aria-label="Done" disabled( checked)?', markup) == [
        " checked",
        "",
    ]
    for part in ("<mark>two coins</mark>", "Three after dark.", '<p class="warning">Fire spreads here.</p>'):
        assert part in markup
    assert not MARKUP.search(markup)


@in_both
def test_call_outs_of_any_kind_fold_and_nest(site, folder):
    markup = body(site, f"{folder}nested")
    found = re.findall(r'<(\w+) class="admonition ([^"]+)"( open)?', markup)
    assert found[:5] == [
        ("details", "faq", ""),
        ("div", "read-aloud", ""),
        ("details", "5e", " open"),
        ("div", "tip", ""),
        ("div", "quote", ""),
    ]
    assert re.search(r"Deep</p> </details> </div> </details> .*One and two</p> </div>", markup)
    assert re.search(r'note">.*Mind the step', markup)
    assert "A<mark>b</mark>c, <code>==code== ^[code]</code>, x == y == z" in markup
    assert re.search(
        r'href="https://example.com/map">a map</a>.*See <a href=".*marks/">marks</a> or <a', markup
    )
    assert not MARKUP.search(re.sub("<code>.*</code>, x == y == z", "", markup))


@in_both
def test_a_list_rolls_and_has_a_row_to_light_for_each_result(site, folder):
    markup = body(site, f"{folder}list-table")
    assert rolls(markup) == [("1d4", ["1", "2", "3", "4"])]
    prefix = re.search('data-table="(.*?)"', markup)[1]
    assert f'<li data-row="{prefix}3" value="3">Wake the miller' in markup
    assert rolls(body(site, f"{folder}lists")) == [("d6", ["1–4", "5–6"]), ("2d2", ["2", "3", "4"])]


def test_a_table_rolls_in_an_entry_as_in_a_page():
    markup = sites.stat_block(entry("| d4 | Omen |\n|-|-|\n| 1-3 | A crow |\n| 4 | Crows |\n"))
    assert (rolls(markup), markup.count("<tr data-row")) == ([("d4", ["1–3", "4"])], 2)


@pytest.mark.parametrize(
    ("above", "is_table"),
    [
        ("## Rumours (d4)", True),
        ("## D4 rumours\n\nThey are heard at the inn.", True),
        ("**Rumours, 1d4:**", True),
        ("The inn is loud. Roll a d4 to see who comes.", True),
        ("Roll `1d4`:", True),
        ("At dusk, the party meets one of these strangers on the road (d4):", True),
        ("## d4 Wounds\n\n**Arm**\n1. a\n2. b\n3. c\n4. d\n\n**Leg**", True),
        ("## Errands", False),
        ("## d6 Errands", False),
        ("## Making camp\n\nA fire burns for d4 hours.", False),
        ("## Dagger, d4 damage", False),
        ("## How to roll a d4", False),
        ("Roll a d4, then follow these steps:", False),
        ("Each side rolls 1d4 for initiative:", False),
        ("## d4 Errands\n\nTo run one, take these steps:", False),
        ("## d4 Errands\n\n1. a\n2. b\n3. c\n\nWhen you return:", False),
        ("Roll a d4 when you rest. To make camp:", False),
    ],
)
def test_a_list_rolls_only_if_it_is_introduced_as_a_table_that_its_dice_fit(above, is_table):
    *_, grid = grids_in(Parsed(f"{above}\n\n1. One\n1. Two\n1. Three\n1. Four\n"))
    assert bool(rollables_in(grid)) == is_table


def test_a_d66_list_keeps_its_numbers():
    numbers = [f"{tens}{units}" for tens in "123456" for units in "123456"]
    markup = sites.stat_block(entry("d66 Finds:\n\n" + "".join(f"{number}. A thing\n" for number in numbers)))
    assert (rolls(markup), re.findall(r'value="(\d+)"', markup)) == ([("d66", numbers)], numbers)


def test_a_footnote_that_only_a_secret_names_is_secret(site):
    assert all("Known to all." in body(site, name) for name in ("secret", "imp-secret"))
    assert [
        path
        for path in site.rglob("*")
        if path.suffix in (".html", ".json") and b"SECRET" in path.read_bytes()
    ] == []


def test_in_the_gms_edition_such_a_footnote_stays_out_of_what_players_are_shown():
    catalog = sites.compile_text(entry(SECRET_NOTES))
    assert catalog.plain(SECRET_NOTES) == "Open.[both]\n[both] Known to all."
    assert len(re.findall('<p class="for-gm">.*SECRET', sites.stat_block(entry(SECRET_NOTES)))) == 2


def test_links_of_hugo_and_zola_lead_to_their_pages(site):
    assert re.findall('href="(.*?)"', body(site, "hugo")) == ["../marks/", "../marks/#marks", "../marks/"]


@pytest.mark.parametrize(
    ("front", "readers", "problem"),
    [
        ('+++\ntitle = "A"\ndate = 2020-01-02T10:00:00Z\n[[menu.main]]\nname = "a"\n+++', "", None),
        ("+++\ndraft = true\n+++", "nobody", None),
        ('+++\naudience = "gm"\n+++', "gm", None),
        ('+++\n[extra]\naudience = "gm"\n+++', "gm", None),
        ('+++\nparams = { audience = ["gm"] }\n+++', "gm", None),
        ('+++\nparams = { audience = "gm" }\noops\n+++', "gm", (3, 5)),
        ("---\nparams: {audience: gm\n---", "gm", (2, 9)),
        ("---\nA rule above, and [one: below\n---", "", None),
    ],
)
def test_marks_work_in_toml_and_front_matter_that_cannot_be_read_publishes_nothing(
    tmp_path, front, readers, problem
):
    catalog = sites.compile_files(tmp_path, {"a.md": f"{front}\nWords.\n"})
    assert catalog.pages[0].source.readers == readers
    assert bool(edition_of(catalog, None).catalog.pages) == (not readers)
    assert [(it.line, it.column) for it in catalog.problems if it.code == "unreadable-mark"] == [
        problem
    ] * bool(problem)


@pytest.mark.parametrize(
    "export",
    [
        to_markdown,
        to_bbcode,
        lambda _, catalog: to_csv(catalog),
        lambda entry, catalog: catalog.plain(entry.data["description"]),
        lambda entry, catalog: Surroundings(None, catalog).markdown(entry.data["description"]),
        lambda entry, catalog: Surroundings(None, catalog).html(entry.data["description"]),
    ],
    ids=["markdown", "bbcode", "csv", "plain", "for-a-game", "html"],
)
def test_an_export_has_the_words_and_none_of_the_markup(export):
    catalog = sites.compile_text(entry(CASES["marks.md"]))
    text = unescape(export(catalog.entries[0], catalog)).replace("\u200b", "")
    for words in (
        "At the gate",
        "two coins",
        "(Three after dark.)",
        "☑ Pay the toll",
        "☐ Find the ferry",
        "Fire spreads",
    ):
        assert words in text
    assert not MARKUP.search(text)


def test_a_note_that_is_shown_twice_has_footnotes_with_anchors_of_their_own(site):
    ids = html.read(site / "twice").ids
    assert (len(ids), len([each for each in ids if each.startswith("fn:")])) == (len(set(ids)), 2)
    assert (rolls(body(site, "twice")), html.broken_links(site)) == ([("1d4", ["1", "2", "3", "4"])], [])


def test_notes_within_notes_are_each_rendered_once(tmp_path, monkeypatch):
    files = {f"n{at}.md": f"Note {at}.\n\n" + f"![[n{at + 1}]]\n\n" * 3 for at in range(4)} | {
        "n4.md": "The end."
    }
    rendered, convert = [], Markdown.convert
    monkeypatch.setattr(Markdown, "convert", lambda md, text: rendered.append(text) or convert(md, text))
    assert sites.foefolio(sites.make_site(tmp_path, files), "build").exit_code == 0
    assert body(tmp_path / "site", "n0").count("The end.") == 81
    # As a page, and at each of four levels of heading.
    assert sum("The end." in text for text in rendered) == 5


PIECES = [
    *"\n\n\n []>*a`|",
    "==",
    "^[",
    "[^a]",
    "[^a]: ",
    "> [!gm]",
    "> [!tip]- ",
    "- [x] ",
    "- ",
    "1. ",
    "{: .note }",
    "[a]: b",
    "d2:\n1. a\n2. ",
    "|d2|a|\n|-|-|\n|1|a|\n|2|",
]


@pytest.fixture(scope="module")
def view():
    catalog = sites.compile_text(entry("a"))
    return Renderer(catalog).view().of(catalog.entries[0])


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_text_of_an_entry_renders_with_every_tag_closed(view, text):
    markup = view.prose(text)
    for tag in ("mark", "small", "div", "details", "li"):
        assert len(re.findall(f"<{tag}[ >]", markup)) == markup.count(f"</{tag}>")
