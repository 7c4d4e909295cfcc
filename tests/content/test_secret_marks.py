"""Comments, call-outs and marks, as people really write them."""

import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.project import Project
from foefolio.content.prose.comments import uncommented
from foefolio.content.reading.files import Texts
from foefolio.content.reading.yaml_rewording import reworded
from foefolio.game_file.registry import Games
from support import sites

SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)
IMP = "system: opposition\nkind: npc\nname: Imp\ndifficulty: 0\nhp: 1\n"


def edition(files, audience=None):
    return edition_of(compile_content(Project(Path(), games=Games()), Texts(files)), audience)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a %% b %% c", "a c"),
        ("%% b %%    c", "c"),
        ("a  <!-- b -->\nc", "a\nc"),
        ("| a |\n%% | b | %%\n| c |", "| a |\n| c |"),
        ("Roll d%% or 1d%%. %% roll d%% twice %%", "Roll d%% or 1d%%."),
        ("5%%b%% and a d%%b%%", "5 and a d"),
        ("`%%` a ``<!--`` \\%% b", "`%%` a ``<!--`` \\%% b"),
        ("> ```mermaid\n> %% a\n> ```", "> ```mermaid\n> %% a\n> ```"),
        ("```\n%% b %%", "```\n"),
        ("a\n\n\t%% b %%", "a\n\n"),
        ("%%\n```\n%%\na %% b %%\n```\n%% c %%\n```", "\na\n```\n%% c %%\n```"),
        ("<!-- a <!-- b --> c --> d", "d"),
        ("a {% # b %}{%comment%}c{%endcomment%}", "a "),
        ("[comment]: <> (a (b) c)\n[top]: #\n", "\n[top]: #\n"),
        ("a[^1] %% b[^1][^2] %%\n\n[^1]: c\n[^2]: d\n    e", "a[^1]\n\n[^1]: c\n"),
        ("a <!-- b --> c <!-- d\n\ne", "a c"),
        ("a %% b\n\nc %% d %% e", "a"),
    ],
)
def test_a_comment_is_taken_out_and_the_text_around_it_keeps_its_meaning(text, shown):
    assert uncommented(text).text == shown


BITS = [
    "\n",
    "\n\n",
    " ",
    "a",
    "> ",
    "- ",
    "    ",
    "# ",
    "|",
    "[^1]",
    "[^1]: ",
    "!!! note",
    "{:toc}",
    "d",
    "[",
    "](",
]
HIDDEN = [
    "%% zq %%",
    "%%\nzq\n\nzq\n%%",
    "<!--zq-->",
    "{% comment %}\n\nzq{% endcomment %}",
    "\n> [!gm] zq\n> zq\n\n",
]


def test_wherever_a_secret_stands_outside_code_no_page_has_it():
    published = []

    @SEEDED
    @given(st.lists(st.sampled_from(BITS + HIDDEN), max_size=14).map("".join))
    def check(text):
        for page in edition({"a.md": text}).catalog.pages:
            assert "zq" not in page.markdown + page.text
            published.append("zq" in text)

    check()
    assert published.count(True) > 100


def test_a_problem_after_a_comment_is_at_its_place_in_the_file():
    [problem] = sites.compile_text(
        "---\na: b\n---\n%%\none\n%%\n\n<!-- two\n --> [[Gone]]\n", "a.md"
    ).problems
    assert (problem.line, problem.column, problem.source_line) == (9, 6, " --> [[Gone]]")


@pytest.mark.parametrize(
    ("text", "readers"),
    [
        ("---\naudience: [GM]\n---\n", "gm"),
        ("---\naudience: players\naudience: gm\n---\n", "gm"),
        ("---\naudience:gm\n---\n", "gm"),
        ("---\ntitle: a: b\nAudiance: gm\n---\n", "gm"),
        ("---\ntitle: a\naudience:\n  - gn\n\n# A\n", "gm"),
        ("---\nextra: {audience: gm}\n---\n", "gm"),
        ("---\nprivate: true\n---\n", "gm"),
        ("--- \n# A comment\naudience: gm\n...\n", "gm"),
        ("\n\n---\n# A comment\naudience: gm\n---\n", "gm"),
        ("  ---\n  audience: gm\n  ---\n", "gm"),
        ("—\naudience: gm\n—\n", "gm"),
        ("audience: gm\n\n# A\n", "gm"),
        ("# A\n\naudience:: gm\n", "gm"),
        ("<!-- audience: gm -->\n", "gm"),
        ("---\ntitle: A\n---\n---\naudience: gm\n---\n", "gm"),
        ('{\n"audience": "gm"\n}\n', "gm"),
        ('+++\n[params]\naudience = "gm"\n+++\n', "gm"),
        ("+++\naudience = gm\n+++\n", "gm"),
        ("+++\ndraft = true\n+++\n", "nobody"),
        ('---\nDraft: "Yes"\n---\n', "nobody"),
        ("---\ndraft: ture\n---\n", "nobody"),
        ("---\ndarft: true\n---\n", "nobody"),
        ("---\ndg-publish: false\n---\n", "nobody"),
        ("---\naudience: gm\npublish: false\n---\n", "nobody"),
        ("# A\n\n---\ndraft: true\n---\n", "nobody"),
        ("---\naudience: players\n---\n", "players"),
        ("---\n# audience: gm\nauthor: GM\ndraft:\npublished: 2024-03-01\npublish: true\n---\n", ""),
        ("+++\ndraft = false\n+++\n", ""),
        ("Audience: the king's court\n\nDraft: 2 fathoms\n\nAuthor: GM\n", ""),
        ("Write `audience: gm`, as in:\n\n```\naudience: gm\n```\n", ""),
    ],
)
def test_a_mark_hides_its_page_even_where_it_is_in_doubt(text, readers):
    assert sites.compile_text(text, "a.md").pages[0].source.readers == readers


def test_a_comment_that_never_closes_in_an_entry_is_an_error():
    [problem] = sites.compile_text(f"{IMP}description: Kind %% the # 1 traitor %%\n").problems
    assert (problem.severity, problem.code, problem.line) == ("error", "unreadable-mark", 6)


def test_a_field_that_was_all_the_gms_is_gone():
    [imp] = edition({"imp.yaml": f"{IMP}notes: '> [!gm] zq'\ndescription: '%% zq %%'\n"}).catalog.entries
    assert not {"notes", "description"} & imp.data.keys()


def test_an_exclamation_is_no_call_out():
    [page] = edition({"a.md": "Run!!! Secret doors ahead\n"}).catalog.pages
    assert page.text == "Run!!! Secret doors ahead\n"


def test_plain_text_which_may_be_read_out_has_no_call_out_of_the_gms():
    text = "Fog.\n\n> [!gm]\n> > zq\n>\n> zq\n\n> [!note] Rain."
    assert sites.compile_text(IMP).plain(text) == "Fog.\nRain."


def test_a_link_with_no_label_is_pointed_out_since_its_words_are_a_name():
    files = {"lich.md": "---\naudience: gm\n---\n", "town.md": "[[Lich]] and [[Lich|someone]]"}
    assert edition(files).withheld.names_shown == ["`[[Lich]]` in content/town.md"]


VALUES = st.sampled_from(["a", "é # b", "'#'", "c\n#d\n\n", "🎲#e", "[f]", " g"])


@SEEDED
@given(st.lists(VALUES, min_size=1, max_size=4), st.sampled_from([None, "|", ">", '"']), st.booleans())
def test_yaml_without_its_comments_has_the_same_values(values, style, shouts):
    yaml = YAML(typ="safe", pure=True)
    yaml.default_style, yaml.default_flow_style = style, False
    yaml.dump({"a": values}, stream := io.StringIO())
    text = "# zq\n" + stream.getvalue().removesuffix("...\n") + "# zq\nb: &c [1, # zq\n  2] # zq\nd: *c\n# zq"
    values = yaml.load(text)["a"]
    result = reworded(text, (lambda it: it if len(it) < 2 else f"{it}!") if shouts else str)
    expected = [f"{it}!".strip() if shouts and len(it) > 1 else it for it in values]
    assert ("zq" in result, yaml.load(result)) == (False, {"a": expected, "b": [1, 2], "d": [1, 2]})


def test_fmt_keeps_comments_and_the_mark_of_a_draft(tmp_path):
    files = {
        "a.yaml": IMP.replace("hp: 1", "HP: 1 %% 30 %%"),
        "b.yaml": IMP.replace("hp", "HP") + "draft: true\n",
    }
    assert sites.foefolio(sites.make_site(tmp_path, files), "fmt").exit_code == 0
    a, b = ((tmp_path / "content" / name).read_text("utf-8") for name in files)
    assert ("1 %% 30 %%" in a, "hp: 1\ndraft: true" in b) == (True, True)


STATS = "\n\n6 HP, 12 STR, 14 DEX, 8 WIL, bite (d8)\n\n- Howls.\n"


def test_import_keeps_an_audience_and_skips_what_is_commented_out(tmp_path):
    notes = {
        "wolf.md": f"# Wolf <!-- zq -->{STATS}\n%%\n- zq\n\n# Zq{STATS}%%\n",
        "lich.md": f"---\naudience: gm\n---\n# Lich{STATS}",
        "hag.md": f'+++\naudience = "gm"\n+++\n# Hag{STATS}',
        "mayor.md": f"# Mayor{STATS}\n> [!secret]\n> A wolf.\n",
        "rough.md": f"---\ndraft: true\n---\n# Zq{STATS}",
        "den/index.md": "---\naudience: gm\n---\n",
        "den/deep/rat.md": f"# Rat{STATS}",
        "sheet.csv": "name,hp,str,dex,wil,Audience\nAsp,1,2,3,4,GM\nBee %% zq %%,1,2,3,4,\n",
    }
    sites.write(tmp_path / "vault", notes)
    assert sites.foefolio(tmp_path, "import", "vault", "--into", "out").exit_code == 0
    texts = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out").rglob("*.yaml")}
    assert {name: "audience: gm" in text for name, text in texts.items()} == {
        **dict.fromkeys(("lich", "hag", "mayor", "rat", "asp"), True),
        **dict.fromkeys(("wolf", "bee"), False),
    }
    assert "zq" not in str(texts).lower() and "notes" not in texts["lich"]


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("~~old~~", "<s>old</s>"),
        ("2<sup>nd</sup> × a<br>b <i>", "2<sup>nd</sup> × a<br />\nb &lt;i&gt;"),
        (
            "> [!note] Mind\n> it",
            '<div class="admonition note">\n<p class="admonition-title">Mind</p>\n<p>it</p>\n</div>',
        ),
        (
            '??? tip "Mind"\n    it',
            '<details class="admonition tip">\n<summary>Mind</summary>\n<p>it</p>\n</details>',
        ),
    ],
)
def test_what_works_in_a_page_works_in_an_entrys_text(text, markup):
    assert markup in sites.stat_block(f"{IMP}description: {json.dumps(text)}\n")
