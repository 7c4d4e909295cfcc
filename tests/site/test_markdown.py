"""Markdown as people type it for GitHub or Obsidian."""

import json
import re
from html import unescape

import markdown
import pytest
from markdown_it import MarkdownIt

from foefolio.convert.bbcode_export import to_bbcode
from foefolio.convert.markdown_export import to_markdown
from foefolio.site.markdown.spacing import respaced
from support import html, sites


def outline(markup):
    return " ".join(
        re.sub(r"</?p>| style=\"[^\"]*\"", " ", markup).replace("<", " <").replace(">", "> ").split()
    )


@pytest.mark.parametrize(
    "text",
    [
        "Things:\n- a\n- b",
        "Steps:\n1) a\n2) b",
        "1. a\n2. b\n   - c\n   - d\n3. e",
        "- a\n  - b\n    - c\n  - d\n- e\n\nAfter.",
        "- a\n    - b\n        - c\n- d",
        "1. a\n\n   More of a.\n2. b",
        "- a long line\n  that wraps\n- b\n\n  More of b.\n\nAfter.",
        "Costs:\n| a | b |\n|---|--:|\n| 1 | 2 |",
        "1. Rain\n\nA note.\n\n2. Fog\n\n- a bullet",
        "> Aloud:\n> - a\n>   - b\n\nAfter.",
        "It came to\n12. That is all.",
        "Code:\n\n    - a\n      - b\n\nAfter.",
        "Before.\n\n* * *\n\nAfter.",
    ],
)
def test_lists_and_tables_are_read_as_commonmark_reads_them(text):
    ours = markdown.markdown(
        "\n".join(respaced(text.split("\n"))), extensions=["tables", "sane_lists"], output_format="html"
    )
    assert outline(ours) == outline(
        MarkdownIt("commonmark", {"xhtmlOut": False}).enable("table").render(text)
    )


def test_signs_keep_their_everyday_meaning(tmp_path):
    dice = "Pay 2d6*10 or 1d4*50."
    page = f"# Rules\n\n{dice}\n\n#3 is ~~old~~.\n\n??? note\n    Mind:\n    - this\n      - that\n"
    imp = f"system: opposition\nkind: npc\nname: Imp\ndifficulty: 0\nhp: 1\nnotes: {dice} *Now*.\n"
    sites.build(sites.make_site(tmp_path, {"house.md": page, "imp.yaml": imp}))
    house, entry = ((tmp_path / "site" / name / "index.html").read_text("utf-8") for name in ("house", "imp"))
    assert dice in html.Document(house).text
    assert "<p>#3 is <del>old</del>.</p>" in house
    assert "<li> this <ul> <li> that </li> </ul> </li> </ul> </details>" in outline(house)
    assert ">2d6*10</button>" in entry
    assert "<em>Now</em>" in entry


def described(text):
    fields = {"system": "opposition", "kind": "npc", "name": "Imp", "difficulty": 0, "hp": 1}
    return json.dumps(fields | {"description": text})


@pytest.mark.parametrize(
    ("text", "markup", "plain"),
    [
        ("Fire &mdash; ice&#33; R&D", "<p>Fire — ice! R&amp;D</p>", "Fire — ice! R&D"),
        ("&lt;script&gt; `&lt;`", "<p>&lt;script&gt; <code>&amp;lt;</code></p>", "<script> &lt;"),
        ("[a](java&#115;cript:x)", "<p>[a](javascript:x)</p>", "[a](javascript:x)"),
        (
            "## Lair\nDamp.\n#### Door\nShut.",
            '<h3 class="subhead">Lair</h3>\n<p>Damp.</p>\n<h4 class="subhead">Door</h4>',
            "Lair\nDamp.\nDoor\nShut.",
        ),
        ("# of *eyes*: 2", "<p># of <em>eyes</em>: 2</p>", "# of eyes: 2"),
        (
            "Has 5[^1] eyes[^b].\n\n[^1]: Or six.\n[^b]: Red.",
            "5<sup>[1]</sup> eyes<sup>[b]</sup>.</p>\n<p><sup>[1]</sup> Or six.</p>\n<p><sup>[b]</sup> Red.",
            "Has 5[1] eyes[b].\n[1] Or six.\n[b] Red.",
        ),
        ("Spits 2d6[^1].", ">2d6</button><sup>[1]</sup>.", "Spits 2d6[1]."),
        ("Spits 2d6[^hot].", ">2d6</button><sup>[hot]</sup>.", "Spits 2d6[hot]."),
    ],
)
def test_an_entrys_text_has_entities_headings_and_footnotes(text, markup, plain):
    assert markup in sites.stat_block(described(text))
    assert sites.compile_text(described(text)).plain(text) == plain


def test_exports_show_an_entrys_headings_and_entities():
    catalog = sites.compile_text(described("## Lair\nDamp &mdash; cold."))
    [entry] = catalog.entries
    assert "**Lair**\n\nDamp &mdash; cold." in to_markdown(entry, catalog)
    assert "[b]Lair[/b]\nDamp — cold." in to_bbcode(entry, catalog)


def test_obsidians_comments_are_left_out_and_its_call_outs_are_shown(tmp_path):
    page = """\
# Rules

%%
The duke is the [[traitor]].
%%

Public <!-- hidden --> words[^1], `%%code%%` and [a link](#über-nacht).

> [!warning]- Mind the "gap"
> - one

## Über Nacht

[^1]: A footnote.
"""
    sites.build(sites.make_site(tmp_path, {"house.md": page}))
    markup = (tmp_path / "site/house/index.html").read_text("utf-8")
    assert ("duke" in markup, "hidden -" in markup, "%%code%%" in markup) == (False, False, True)
    assert '<summary> Mind the "gap" </summary> <ul> <li> one' in outline(markup)
    assert 'class="footnote"' in markup
    assert html.broken_links(tmp_path / "site") == []


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("![x](https://example.com/map.png)", "other-host", "Copy it into the content folder"),
        ("![[old mop.svg|300]]", "missing-file", "`old map.svg`"),
    ],
)
def test_a_picture_that_would_not_show_is_pointed_out(tmp_path, line, code, words):
    [problem] = sites.compile_files(
        tmp_path, {"page.md": f"# T\n\n{line}\n", "art/old map.svg": "<svg/>"}
    ).problems
    assert (problem.code, problem.line) == (code, 3)
    assert words in problem.message


def test_a_page_that_names_a_missing_template_is_named(tmp_path):
    done = sites.run(sites.make_site(tmp_path, {"page.md": "---\ntemplate: daily\n---\n# T\n"}), "build")
    assert done.returncode == 0
    assert "content/page.md:2:11 warning[template] There is no template `daily`" in done.stderr


def test_a_page_cannot_name_a_script_in_an_address_or_an_attribute(tmp_path):
    links = [
        "javascript:x",
        "JaVa&#115;cript:x",
        "javascript\\:x",
        "data:text/html,x",
        "https://example.com/",
    ]
    page = " ".join(f"[a]({each}){{: onclick=x data-module=x.js }}" for each in links)
    page += " <a@example.com> ![b](data:image/png;base64,AA){: onerror=x width=9 }\n"
    sites.make_site(tmp_path, {"a.md": page}, f"{sites.CONFIG}validation: {{not_found: ignore}}\n")
    markup = (sites.build(tmp_path) / "a/index.html").read_text("utf-8")
    [paragraph] = re.findall(r"</h1>\s*<p>(.*?)</p>", markup)
    assert [unescape(each) for each in re.findall(r'(?<= )[\w-]+="[^"]*"', paragraph)] == [
        'href="https://example.com/"',
        'href="mailto:a@example.com"',
        'alt="b"',
        'src="data:image/png;base64,AA"',
        'width="9"',
    ]
