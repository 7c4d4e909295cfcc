"""Markdown as people type it for GitHub or Obsidian."""

import re
from html import unescape

import markdown
import pytest
from markdown_it import MarkdownIt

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
