"""A build for players has nothing of the GM's, in any file."""

import gzip
import json
import re
import zipfile

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.editions.players import edition_of
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from support import html, sites

NPC = "system: opposition\nkind: npc\ndifficulty: 0\nhp: 1\n"
# Every word that players must not find starts with `zq`.
FILES = {
    "cult/zqlich.yaml": f"{NPC}name: Zqlich\naudience: GM\nimage: zqface.svg\nformer_ids: [zqold]\n"
    "description: Zqrots beside ![it](../both.svg).\n",
    "cult/zqface.svg": "<svg/>",
    "zqchild.yaml": "extends: zqlich\nname: Zqchild\n",
    "zqbase.yaml": f"{NPC}name: Zqbase\naudience: gm\nnotes: Zqinherited.\n".replace("hp: 1", "hp: 7"),
    "heir.yaml": "extends: zqbase\nname: Heir\naudience: players\n",
    "guard.yaml": f"# zqcomment\n{NPC}name: Guard\nnotes: Zqbribed, see ![](zqplan.svg).\n"
    "description: Serves [[zqlich|the master]] and [a voice](cult/zqlich.yaml), not [[Heir]].\n"
    "carrying: Coins. <!-- Zqfake --> %%Zqcursed%%\n",
    "cult/zqlich.yaml.bak": "name: Zqlich",
    "zqlate.md": "\n---\naudience: gm\n---\nZqlate.\n",
    "captain.yaml": "extends: guard\nname: Captain\n",
    "zqplan.svg": "<svg/>",
    "both.svg": "<svg/>",
    "unused.svg": "<svg/>",
    "zqfight.yaml": "system: opposition\nkind: encounter\nname: Zqfight\n"
    "groups: [{members: [{creature: zqlich}]}]\n",
    "zqterms.yaml": "system: opposition\nkind: glossary\nname: Zqterms\naudience: gm\n"
    "terms: [{name: Zqdoom, definition: Zqend.}]\n",
    "rumours.yaml": "kind: table\nname: Rumours\nrows: ['[[zqlich|A shadow]] walks', '[[Guard]]']\n",
    "zqplot.md": "---\nAudience: gm\n---\n# Zqplot\n\n## Zqtwist\n\n![[zqmap.svg]]\n",
    "zqmap.svg": "<svg/>",
    "index.md": "---\nfeatured: zqlich\n---\n# Home\n",
    "town.md": """\
---
parent: Zqplot
---
# Town

![](both.svg) [[Zqtwist|One]], [two
words](zqplot.md#zqtwist "zqtitle"), [three][zqname], [[Zqdoom|four]], [[Cult|five]], [[Guard]].

![[zqlich]]

![[zqplot#Zqtwist]]

```example
creature: zqlich
steps: [{say: Zqsaid.}]
```

[zqname]: zqplot.md
""",
}
CONFIG = f"""\
{sites.CONFIG}      audience: players
repo_url: https://github.com/example/site
nav: [town.md, Zqsecrets: [Zqtitled: zqplot.md]]
"""


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    return sites.build(sites.make_site(tmp_path_factory.mktemp("players"), FILES, CONFIG))


def words_in(path):
    """Search keeps its files compressed."""
    data = path.read_bytes()
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return b"".join(archive.read(name) for name in archive.namelist() if name.startswith("site/"))
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") and "wasm" not in path.name else data


def test_no_file_has_a_word_of_the_gms_in_its_name_or_its_contents(edition):
    files = [path for path in edition.rglob("*") if path.is_file()]
    texts = {path.relative_to(edition).as_posix(): path for path in files}
    texts = {name: words_in(path).lower() for name, path in texts.items() if not name.startswith("assets/")}
    secrets = {word.encode() for text in FILES.values() for word in re.findall(r"zq\w+", text.lower())}
    assert [
        (name, word) for name, text in texts.items() for word in secrets if word in name.encode() + text
    ] == []
    assert b"the master" in texts["entries.json"] and b"the master" in texts["data/workshop/originals.json"]
    assert any(b"the master" in text for name, text in texts.items() if name.startswith("pagefind/"))
    assert html.broken_links(edition) == []


def test_a_link_to_what_is_left_out_is_its_plain_words(edition):
    town, guard = ((edition / name / "index.html").read_text("utf-8") for name in ("town", "guard"))
    assert 'One, two\nwords, three, four, five, <a href="../guard/">Guard</a>.' in town
    assert 'Serves the master and a voice, not <a href="../heir/">Heir</a>.' in guard
    assert "Edit this page" not in guard


def test_what_players_may_see_stays_whole(edition):
    entries = {each["id"]: each for each in json.loads((edition / "entries.json").read_text("utf-8"))}
    assert list(entries) == ["captain", "guard", "heir", "rumours"]
    assert (entries["heir"]["hp"], entries["captain"]["extends"]) == (7, "guard")
    assert sorted(path.name for path in edition.glob("*.svg")) == ["both.svg", "unused.svg"]


def test_an_entry_that_needs_one_of_the_gms_is_left_out_with_a_warning(edition):
    [problem] = sites.problems(edition.parent)
    assert (problem["file"], problem["code"]) == ("content/zqfight.yaml", "needs-gm-entry")


def test_another_theme_is_given_no_comment_but_those_for_its_plugins(tmp_path):
    config = "site_name: Ours\ndocs_dir: content\ntheme: mkdocs\nplugins: [foefolio: {audience: players}]\n"
    text = "Seen <!-- zqone --> %% zqtwo %% `%%code%%`\n\n<!-- more -->\n"
    page = (sites.build(sites.make_site(tmp_path, {"index.md": text}, config)) / "index.html").read_text(
        "utf-8"
    )
    assert "<code>%%code%%</code>" in page and "<!-- more -->" in page and "zq" not in page


def test_the_usual_edition_has_everything(tmp_path):
    catalog = edition_of(sites.compile_files(tmp_path, FILES))
    assert (catalog.problems, len(catalog.entries), len(catalog.pages)) == ([], 9, 4)
    assert catalog.by_id["guard"].data["notes"].startswith("Zqbribed")


@pytest.mark.parametrize(
    ("front", "severity"),
    [("audience: dm", "warning"), ("audiance: gm", "warning"), ("audience: gm\ntags: [", "error")],
)
def test_a_page_whose_audience_is_in_doubt_is_never_published(tmp_path, front, severity):
    sites.write(tmp_path, {"plot.md": f"---\n{front}\n---\n# Plot\n", "town.md": "# Town\n"})
    catalog = edition_of(compile_content(Project(tmp_path, games=Games(), is_for_players=True)))
    assert [problem.severity for problem in catalog.problems] == [severity]
    assert severity == "error" or [page.path for page in catalog.pages] == ["town.md"]


def test_every_shipped_entry_is_the_same_but_for_its_notes():
    whole = compile_content(Project(sites.ROOT / "content", games=Games(), is_for_players=True))
    expected = [{key: value for key, value in each.items() if key != "notes"} for each in whole.compiled()]
    assert any("notes" in each for each in whole.compiled())
    assert edition_of(whole).compiled() == expected
