"""No edition has, in any byte of any file, what its readers must not find."""

import base64
import csv
import gzip
import io
import json
import re
import zipfile

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from support import html, sites

NPC = "system: opposition\nkind: npc\ndifficulty: 0\nhp: 1\n"
FOR_GM = "---\naudience: gm\n---\n"
SVG = "<svg/>"
# A planted word says where it may be: `zqx…` nowhere, `zqg…` in the GM's edition, `zqn…` in all but the players'.
FILES = {
    # Entries.
    "cult/zqglich.yaml": f"{NPC}name: Zqglich\naudience: GM\nimage: zqgface.svg\nformer_ids: [zqgold]\n"
    "description: Zqgrots beside ![it](../both.svg).\n",
    "cult/zqgface.svg": SVG,
    "art/zqglich.svg": SVG,
    "cult/zqglich.yaml.bak": "name: Zqxbackup",
    "zqgchild.yaml": "extends: zqglich\nname: Zqgchild\n",
    "zqgnull.yaml": "extends: zqglich\nname: Zqgnull\naudience: null\n",
    "zqgblank.yaml": f"{NPC}name: Zqgblank\naudience:\n",
    "zqgbase.yaml": f"{NPC}name: Zqgbase\naudience: gm\nnotes: Zqginherited.\n".replace("hp: 1", "hp: 7"),
    "heir.yaml": "extends: zqgbase\nname: Heir\naudience: players\n",
    "guard.yaml": f"""\
# zqgcomment
{NPC.replace("hp: 1", "hp: 1 %% zqxnumber %%")}name: Guard <!-- zqxname --> # zqgtrailing
draft: false
notes: Zqnbribed, see ![](zqnplan.svg).
description: | # zqgheader
  Serves [[zqglich|the master]] and [a voice](cult/zqglich.yaml), not [[Heir]].

  > [!secret]
  > Zqgturncoat
carrying: "Coins. {{% comment %}}Zqxfake{{% endcomment %}} %%![[zqxcoin.svg]]%%"
""",
    "captain.yaml": "extends: guard\nname: Captain\nimage: zqgden/zqgportrait.svg\n",
    "zqxcoin.svg": SVG,
    "zqnplan.svg": SVG,
    "zqxrough.yaml": f"{NPC}name: Zqxrough\ndraft: true\nimage: zqxsketch.svg\n",
    "zqxsketch.svg": SVG,
    "zqgfight.yaml": "system: opposition\nkind: encounter\nname: Zqgfight\n"
    "groups: [{members: [{creature: zqglich}]}]\n",
    "watch.yaml": "system: opposition\nkind: encounter\nname: Watch\nnotes: Zqnambush.\n"
    "groups: [{text: 'At the gate. %%zqxgate%%', members: [{creature: guard}]}]\n",
    "zqgterms.yaml": "system: opposition\nkind: glossary\nname: Zqgterms\naudience: gm\n"
    "terms: [{name: Zqgdoom, definition: Zqgend. %% zqxterm %%}]\n",
    "rumours.yaml": "kind: table\nname: Rumours\nrows: ['[[zqglich|A shadow]] walks', '[[Guard]] %%zqxrow%%']\n",
    "newt.yaml": "system: pond\nkind: beast\nname: Newt\nhp: 3\n",
    # Marks on pages.
    "zqgplot.md": "---\nAudience: gm\nbanner: '![[zqgbanner.svg]]'\n---\n# Zqgplot\n\n## Zqgtwist\n\n"
    "![[zqgmap.svg]]\n\n```leaflet\nimage: [[zqg lair.svg]]\n```\n",
    "zqgmap.svg": SVG,
    "zqgbanner.svg": SVG,
    "zqg lair.svg": SVG,
    "late.md": "\n---\ndate created: 2024\naudience: gm\n---\nZqglate\n",
    "toml.md": '+++\ntitle = "Zqgtoml"\naudience = "gm"\n+++\n',
    "unclosed.md": "---\naudience: gm\n\nZqgunclosed\n",
    "misplaced.md": "# Top\n\n---\naudience: gm\n---\nZqgmisplaced\n",
    "malformed.md": "---\naudience: gm\ntags: [\n---\nZqgmalformed\n",
    "misspelt.md": "---\naudiance: dm\n---\nZqgmisspelt\n",
    "empty.md": "---\naudience:\n---\nZqgempty\n",
    "zqxdraft.md": "---\ndraft: true\n---\nZqxdraft [[Nowhere]]\n",
    "unpublished.md": "---\npublish: false\n---\nZqxunpublished\n",
    "jekyll.md": "---\npublished: false\n---\nZqxjekyll\n",
    "zqgden/index.md": FOR_GM,
    "zqgden/deep/page.md": "Zqgdeep\n",
    "zqgden/imp.yaml": f"{NPC}name: Zqgimp\n",
    "zqgden/zqgportrait.svg": SVG,
    "zqgden/handout.txt": "Zqghandout",
    "zqgolder.mdown": f"{FOR_GM}Zqgsuffix\n",
    "zqgraw.html": f"{FOR_GM}<p>Zqgraw</p>\n",
    "_drafts/idea.md": "Zqxidea\n",
    "book/_config.yml": "exclude: [lore, '*.pdf']\ndefaults: [{scope: {path: wip/}, values: {published: false}}]\n",
    "book/lore/past.md": "Zqgexcluded\n",
    "book/zqgplan.pdf": "%PDF",
    "book/wip/next.md": "Zqxdefault\n",
    "board.canvas": '{"nodes": [{"text": "Zqxcanvas"}]}',
    # Pages that everyone gets.
    "index.md": "---\nfeatured: zqglich\n---\n# Home\n",
    "open.md": "# Open\n\nSeen. %% zqxforgot\n\nWords %% zqxsecond %%\n",
    "town.md": """\
---
title: Town %% zqxtitle %%
description: By [[zqgplot|the river]] <!-- zqxdescription -->
parent: Zqgplot
---
# Town <!-- zqxheading -->

![](both.svg) [[Zqgtwist|One]], [two
words](zqgplot.md#zqgtwist "zqgtitle"), [three][zqgname], [[Zqgdoom|four]], [[Cult|five]], [[zqxdraft|six]], [[Guard]].

Roll d%% for loot. %% zqxpercentile[^zqxnote] %% `%%code%%`

~~~ The Inn ~~~

%% zqxtilde ![[zqxmap.svg]]
```
%%

{%- comment -%}zqxliquid {% include a %}{%- endcomment -%} {::comment}zqxkramdown{:/}

[//]: # (zqxlink)

> [!gm]- Zqgtitled
> Zqgcallout[^gm]
zqglazy

- An item
  > [!note] Open
  > > [!secret]
  > > Zqgnested

??? secret

    Zqgindented

![[zqglich]]

![[zqgplot#Zqgtwist]]

![[zqgportrait.svg]]

--8<-- "content/zqgden/deep/page.md"

--8<-- "aside.txt"

```example
creature: zqglich
steps: [{say: Zqgsaid.}]
```

[zqgname]: zqgplot.md
[^zqxnote]: zqxfootnote
[^gm]: Zqgfootnote
""",
    "zqxmap.svg": SVG,
    # Other files.
    "both.svg": SVG,
    "zqnunused.svg": SVG,
    "CNAME": "example.com",
    "style.css": "body { background: url(paper.svg) }",
    "paper.svg": SVG,
}
BESIDE = {
    "aside.txt": "Included. %% zqxincluded %%\n\n> [!gm]\n> Zqgincluded\n",
    "games/pond/game.yaml": "# zqggame\nname: Pond\nkinds:\n  beast:\n    fields:\n"
    "      hp: {type: number, help: Health %% zqxhelp %%}\n"
    "      look: {type: prose, example: Damp. %% zqxexample %%}\n",
    "games/pond/glossary.yaml": "system: pond\nkind: glossary\nname: Terms\naudience: gm\nnotes: Zqggamenote\n"
    "terms: [{name: Zqghexed, definition: Cursed. %% zqxhex %%}]\n",
}
CONFIG = """\
site_name: Test Site
docs_dir: content
theme: {theme}
plugins: [search, foefolio: {options}]
repo_url: https://github.com/example/site
extra_css: [style.css]
markdown_extensions: [footnotes, admonition, pymdownx.snippets]
nav: [town.md, Zqgsecrets: [Zqgtitled: zqgplot.md], Zqgroute: cult/zqglich/, Zqxlisted: zqxdraft.md]
"""
MAY_HAVE = {"": "n", "players": "", "gm": "gn"}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    built = {}

    def site(audience="", theme="foefolio"):
        if (audience, theme) not in built:
            config = CONFIG.format(
                theme=theme, options=json.dumps({"audience": audience} if audience else {})
            )
            folder = sites.make_site(tmp_path_factory.mktemp("edition"), FILES, config)
            sites.write(folder, BESIDE)
            done = sites.run(folder, "build")
            assert done.returncode == 0, done.stderr
            built[audience, theme] = folder / "site", " ".join(done.stderr.split())
        return built[audience, theme]

    return site


def bytes_in(path):
    """Archives and the search index are unpacked. The workshop keeps some files in base 64."""
    data = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b" ".join(name.encode() + b" " + archive.read(name) for name in archive.namelist())
    data += b"".join(map(base64.b64decode, re.findall(rb'"base64": ?"([^"]*)"', data)))
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def planted_in(data):
    return set(re.findall(rb"zq[xgn][a-z]*", data.lower()))


PLANTED = planted_in(json.dumps([FILES, BESIDE, CONFIG]).encode())


@pytest.mark.parametrize(
    ("audience", "theme"),
    [("", "foefolio"), ("players", "foefolio"), ("gm", "foefolio"), ("", "material"), ("players", "mkdocs")],
)
def test_an_edition_has_the_words_that_are_for_its_readers_and_no_others(build, audience, theme):
    site, _ = build(audience, theme)
    found = {}
    for path in site.rglob("*"):
        name = path.relative_to(site).as_posix()
        # Three letters turn up by chance in compiled code.
        words = planted_in(name.encode() + b" " + (bytes_in(path) if path.is_file() else b"")) & PLANTED
        found |= {word.decode(): name for word in words if len(word) > 3}
    assert {word: name for word, name in found.items() if word[2] not in MAY_HAVE[audience]} == {}
    allowed = {word.decode() for word in PLANTED if chr(word[2]) in MAY_HAVE[audience]}
    # These are only labels in the source.
    assert allowed - found.keys() <= {"zqg", "zqgname", "zqgroute", "zqgsecrets"}
    assert b"At the gate." in bytes_in(site / "data/first/watch.json")
    assert b"the master" in bytes_in(site / "data/workshop/originals.json")
    assert any(b"the master" in bytes_in(path) for path in site.glob("pagefind/fragment/*"))


def page(site, route):
    return (site / route / "index.html").read_text("utf-8")


@pytest.mark.parametrize("audience", ["", "players"])
def test_a_link_to_what_is_left_out_is_its_plain_words(build, audience):
    site, _ = build(audience)
    assert 'One, two\nwords, three, four, five, six, <a href="../guard/">Guard</a>.' in page(site, "town")
    assert 'Serves the master and a voice, not <a href="../heir/">Heir</a>.' in page(site, "guard")
    assert ("Edit this page" in page(site, "guard")) == (audience != "players")
    assert html.broken_links(site) == []


def test_what_players_may_see_stays_whole(build):
    site, _ = build("players")
    entries = {each["id"]: each for each in json.loads((site / "entries.json").read_text("utf-8"))}
    assert list(entries) == ["captain", "guard", "heir", "newt", "rumours", "watch"]
    assert (entries["heir"]["hp"], entries["captain"]["extends"], entries["guard"]["name"]) == (
        7,
        "guard",
        "Guard",
    )
    words = html.Document(page(site, "town")).text
    assert all(each in words for each in ("for loot. %%code%%", "~~~ The Inn ~~~", "An item", "Included."))
    assert 'name="description" content="By the river"' in page(site, "town")
    assert "Seen." in page(site, "open")
    assert all((site / name).exists() for name in ("both.svg", "paper.svg", "style.css", "CNAME"))


def test_a_build_says_how_much_it_left_out_and_how_to_get_it(build):
    assert "Left out what is for the GM: 12 pages, 9 entries and 4 call-outs." in build()[1]
    assert "`foefolio build --audience gm`" in build()[1]
    assert "Left out" not in build("gm")[1]


def test_the_gms_edition_marks_the_gms_pages(build):
    site, _ = build("gm")
    marked = {
        route
        for route in ("zqgplot", "zqgden/imp", "zqgchild", "town", "heir")
        if "For the GM." in page(site, route)
    }
    assert marked == {"zqgplot", "zqgden/imp", "zqgchild"}


def test_each_doubt_is_pointed_out_once(build):
    found = [
        (each["file"].removeprefix("content/"), each["code"]) for each in sites.problems(build()[0].parent)
    ]
    doubted = ["empty.md", "malformed.md", "misplaced.md", "misspelt.md", "open.md", "unclosed.md"]
    assert [file for file, code in found if code == "unreadable-mark"] == [
        *doubted,
        "zqgblank.yaml",
        "zqgnull.yaml",
    ]
    assert {each for each in found if each[1] != "unreadable-mark"} == {
        ("malformed.md", "yaml-syntax"),
        ("zqgfight.yaml", "needs-gm-entry"),
    }


@pytest.mark.parametrize(("options", "letters"), [([], "gn"), (["--audience", "players"], "")])
def test_an_export_is_the_gms_own_unless_it_is_for_players(build, options, letters):
    done = sites.foefolio(build()[0].parent, "export", "json", *options)
    assert {chr(word[2]) for word in planted_in(done.stdout.encode())} == set(letters)
    assert ("--audience players" in done.stderr, "the master" in done.stdout) == (not options, True)


def test_an_export_keeps_the_mark_of_what_is_the_gms(build, tmp_path):
    folder = build()[0].parent
    rows = csv.DictReader(io.StringIO(sites.foefolio(folder, "export", "csv").stdout))
    assert {row["audience"] for row in rows if row["id"] in ("zqgden/imp", "zqgchild")} == {"gm"}
    sites.foefolio(folder, "export", "markdown", "--out", tmp_path)
    assert (tmp_path / "zqgden/imp.md").read_text("utf-8").startswith(FOR_GM)


def test_a_blog_is_given_its_posts_without_comments_but_those_for_plugins(tmp_path):
    config = "site_name: Ours\ndocs_dir: content\ntheme: material\nplugins: [blog, foefolio]\n"
    post = "---\ndate: 2024-03-01\ntags: [a %% zqxtag %%]\n---\n# Post %% zqxone %%\n\nSeen <!-- zqxtwo -->\n\n<!-- more -->\n\nLater\n"
    site = sites.build(
        sites.make_site(tmp_path, {"index.md": "# Home\n", "blog/posts/post.md": post}, config)
    )
    assert ("Seen" in page(site, "blog"), "Later" in page(site, "blog")) == (True, False)
    assert [path for path in site.rglob("*.html") if "zqx" in f"{path} {path.read_text('utf-8')}"] == []


def test_other_plugins_settings_neither_name_nor_publish_a_page_of_the_gms(tmp_path):
    config = "site_name: Ours\ndocs_dir: content\ntheme: material\nplugins: [meta, awesome-nav, foefolio]\n"
    files = {
        "town/inn.md": "# Inn\n",
        "town/lair.md": FOR_GM,
        "town/.nav.yml": "nav: [Lodging: inn.md, Zqgtitle: lair.md, Zqgpart: [lair.md]]",
        "den/.meta.yml": "audience: gm",
        "den/plot.md": "Zqgplot",
    }
    site = sites.build(sites.make_site(tmp_path, files, config))
    assert "Lodging" in page(site, "town/inn")
    assert [path for path in site.rglob("*.html") if "Zqg" in path.read_text("utf-8")] == []


def test_a_vault_that_is_linked_into_another_theme_keeps_its_secrets(tmp_path):
    config = "site_name: Ours\ndocs_dir: content\ntheme: mkdocs\nplugins: [foefolio]\n"
    sites.write(
        sites.make_site(tmp_path, {}, config), {"vault/town.md": "Seen %% zqx %%", "vault/plot.md": FOR_GM}
    )
    (tmp_path / "content/vault").symlink_to(tmp_path / "vault")
    site = sites.build(tmp_path)
    assert ("<p>Seen</p>" in page(site, "vault/town"), (site / "vault/plot").exists()) == (True, False)


def test_a_page_that_includes_one_of_the_gms_from_elsewhere_stops_the_build(tmp_path):
    config = f"{sites.CONFIG}markdown_extensions: [pymdownx.snippets]\n"
    sites.write(sites.make_site(tmp_path, {"town.md": '--8<-- "plot.md"\n'}, config), {"plot.md": FOR_GM})
    done = sites.run(tmp_path, "build")
    assert (done.returncode, "content/town.md includes" in done.stderr) == (1, True)


def test_every_shipped_entry_is_the_same_for_players_but_for_its_notes():
    whole = compile_content(Project(sites.ROOT / "content", games=Games()))
    expected = [{key: value for key, value in each.items() if key != "notes"} for each in whole.compiled()]
    assert any("notes" in each for each in whole.compiled())
    assert edition_of(whole, "players").catalog.compiled() == expected
