"""A build that reuses the last one's work gives the same bytes and problems as one from scratch."""

import io
import os
import shutil
import stat
import sys

import pytest
from PIL import Image

from foefolio.content import compiler
from foefolio.site import cache, cores
from foefolio.site.writing import memory
from foefolio.site.writing.publisher import Publisher
from support import sites

STARTER = sites.ROOT / "generator/foefolio/starter_game"
WARRIOR = "content/goblins/goblin-warrior.yaml"
MALICE = "content/goblins/goblin-malice.yaml"
LURKER = "content/cellar/cellar-lurker.yaml"
# An entry's page may show anything of any other.
FOOTER = """\
{% extends "foefolio/base.html" %}
{% block footer %}Thursdays {% if plan.title == "Maud" %}
{{ site.catalog.by_id["odd/trinkets"].data }} {{ site.catalog.by_path["lore.md"].text }}
{% endif %}{% endblock %}
"""


def picture(width):
    Image.new("RGB", (width, 10)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def small_site(folder):
    goblins = {f"goblins/{name}": text for name, text in sites.examples().items() if "goblin" in name}
    files = {f"cellar/{path.name}": path.read_bytes() for path in STARTER.glob("examples/*")} | goblins
    files |= {
        "goblins/goblin-malice.yaml": (
            sites.ROOT / "content/draw-steel/goblins/goblin-malice.yaml"
        ).read_bytes(),
        "goblins/goblin-warrior.yaml": sites.example("goblin-warrior")
        + "notes: Fears [[Lore#Bells]] and a ((coins)) tithe.\nimage: face.png\nimage_alt: A face\n",
        "goblins/face.png": picture(20),
        "brazier-chamber.yaml": sites.example("brazier-chamber"),
        "odd/elder.yaml": "extends: cellar-lurker\nname: Elder Lurker\narmor: 3\n",
        "odd/finds.yaml": "kind: table\nname: Finds\nrows: [Dust, 'A box of [[Trinkets]]']\n",
        "odd/loot.yaml": "kind: table\nname: Loot\nrows: [Ash, 'A bag of [[Finds]]']\n",
        "odd/trinkets.yaml": "kind: table\nname: Trinkets\nrows: [A thimble, A key]\n",
        "odd/terms.yaml": "system: my-game\nkind: glossary\nname: Terms\n"
        "terms: [{name: Turnips, definition: Roots.}]\n",
        "lore.md": "# Lore\n\nOld tales.\n\n## Bells\n\nThey ring.\n",
    }
    sites.make_site(folder, files, sites.CONFIG.replace("foefolio\n", "foefolio\n  custom_dir: own\n", 1))
    sites.write(folder, {"own/base.html": FOOTER})
    shutil.copytree(STARTER, folder / "games/my-game", ignore=shutil.ignore_patterns("examples"))
    return folder


class Builder:
    def __init__(self, folder):
        self.folder, self.read, self.rendered = folder, [], []

    def edit(self, name, old, new):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        sites.write(self.folder, {name: text.replace(old, new, 1)})

    def build(self, *options, into="site"):
        """What it says and writes. `read` and `rendered` then have the entries that it did not reuse."""
        self.read.clear()
        self.rendered.clear()
        done = sites.foefolio(self.folder, "build", "-d", into, *options)
        assert done.exit_code == 0, done.output
        site = self.folder / into
        files = {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}
        return done.output.partition("Built ")[0], files

    def build_and_compare(self, *options):
        shutil.rmtree(self.folder / "cold", ignore_errors=True)
        said, files = self.build(*options, into="cold")
        assert "Goblin Warrior" in self.rendered
        said_again, again = self.build(*options)
        assert [name for name in files | again if files.get(name) != again.get(name)] == []
        assert said_again == said
        return files


@pytest.fixture
def site(tmp_path, monkeypatch, shipped_project):
    """It has been built once. Each entry is a batch, so that no other's edit hides what it depends on."""
    (kept := tmp_path / "cache").mkdir()
    for name in ("vendor", "built"):
        (kept / name).symlink_to(cache.cache_folder() / name)
    monkeypatch.setenv("FOEFOLIO_CACHE_DIR", str(kept))
    monkeypatch.setattr(cores, "_BATCH", 1)
    builder = Builder(small_site(tmp_path / "project"))
    read, render = compiler.read_entry, Publisher.render

    def noted_read(source, path, games):
        builder.read.append(path)
        return read(source, path, games)

    def noted_render(self, plan, view=None):
        builder.rendered += [plan.title] * (plan.template == "pages/entry.html")
        return render(self, plan, view)

    monkeypatch.setattr(compiler, "read_entry", noted_read)
    monkeypatch.setattr(Publisher, "render", noted_render)
    builder.first = builder.build()[1]
    builder.all = list(builder.rendered)
    return builder


def test_an_edit_remakes_only_what_looked_at_the_entry(site):
    site.edit(LURKER, "hp: 9", "hp: 8")
    assert site.build_and_compare() != site.first
    assert {"Cellar Lurker", "Elder Lurker", "Under the Stairs"} <= set(site.rendered)
    assert not {"Goblin Sniper", "The Brazier Chamber", "Loot"} & set(site.rendered)
    assert "cellar/cellar-lurker.yaml" in site.read
    assert not {"goblins/goblin-sniper.yaml", "cellar/maud.yaml", "odd/loot.yaml"} & set(site.read)


def test_a_reused_file_is_not_written_again_unless_the_disk_cannot_link_it(site, monkeypatch):
    page = site.folder / "site/odd/loot/index.html"
    before = page.stat()
    assert site.build()[1] == site.first
    assert (page.stat().st_ino, page.stat().st_nlink) == (before.st_ino, 1)

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    assert site.build()[1] == site.first and site.rendered == []
    assert page.stat().st_mtime_ns > before.st_mtime_ns


EDITS = {
    "a creature of an encounter": (WARRIOR, "stamina: 15", "stamina: 16"),
    "a family's block": (MALICE, "+2 speed", "+3 speed"),
    "a hero of an encounter's party": ("content/cellar/maud.yaml", "hp: 12", "hp: 10"),
    "a table that others lead to": ("content/odd/trinkets.yaml", "thimble", "spoon"),
    "a page's words": ("content/lore.md", "Old tales", "New tales"),
    "a page's heading": ("content/lore.md", "## Bells", "## Bells {#chimes}"),
    "an encounter's members": ("content/cellar/under-the-stairs.yaml", "cellar-lurker", "elder"),
    "a name": ("content/odd/elder.yaml", "Elder Lurker", "Eldest Lurker"),
    "a glossary term": ("content/odd/terms.yaml", "Turnips", "Eyes"),
    "a game": ("games/my-game/game.yaml", "1-2: 2", "1-2: 5"),
    "a game's glossary": ("games/my-game/glossary.yaml", "Stunned", "Dazed"),
    "a template": ("own/base.html", "Thursdays", "Fridays"),
    "a setting": ("mkdocs.yml", "copper marks", "shells"),
    "a Markdown extension": (
        "mkdocs.yml",
        "plugins:",
        "markdown_extensions: [toc: {title: In}, nl2br]\nplugins:",
    ),
    "what is for the GM": (MALICE, "kind: malice", "kind: malice\naudience: gm"),
}


@pytest.mark.slow
def test_any_edit_gives_the_bytes_of_a_cold_build(site):
    content = site.folder / "content"
    site.edit("content/lore.md", "They ring.", "They\nring.")
    changes = {name: lambda edit=edit: site.edit(*edit) for name, edit in EDITS.items()} | {
        "a picture": lambda: (content / "goblins/face.png").write_bytes(picture(40)),
        "a renamed file": lambda: (content / "odd/finds.yaml").rename(content / "cellar/found.yaml"),
        "a deleted file": (content / "cellar/under-the-stairs.yaml").unlink,
    }
    last = site.build()[1]
    for name, change in changes.items():
        change()
        assert last != (last := site.build_and_compare()), name
    for audience, shown in (("gm", [True, True]), ("players", [False, False])):
        everything = b"".join(site.build_and_compare("--audience", audience).values())
        assert [b"Tiny Stabs" in everything, b"tithe" in everything] == shown


@pytest.mark.slow
def test_other_software_starts_afresh(site, tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "SCHEMAS", tmp_path / "ours")
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    site.build()
    for name in ("ours/changed.py", "library-2.dist-info/METADATA"):
        site.build()
        assert site.rendered == []
        sites.write(tmp_path, {name: "new"})
        site.build()
        assert site.rendered == site.all


@pytest.mark.slow
def test_a_site_with_its_own_python_reuses_nothing(site):
    hook = (
        "from pathlib import Path\ndef on_env(env, **_):\n    env.globals['day'] = Path('day').read_text()\n"
    )
    site.edit("mkdocs.yml", "plugins:", "hooks: [hook.py]\nplugins:")
    site.edit("own/base.html", "Thursdays", "{{ day }}")
    for day in ("Monday", "Sunday"):
        sites.write(site.folder, {"hook.py": hook, "day": day})
        site.build()
        assert day in (site.folder / "site/odd/loot/index.html").read_text("utf-8")


@pytest.mark.slow
def test_what_is_damaged_is_ignored_and_an_edited_site_is_still_refused(site):
    for damage in (lambda data: data[:-9], lambda data: data.replace(b"thimble", b"thumble")[::-1]):
        for path in (cache.cache_folder() / memory.FOLDER).iterdir():
            path.write_bytes(damage(path.read_bytes()))
        assert site.build()[1] == site.first and site.rendered == site.all
    page = site.folder / "site/odd/loot/index.html"
    page.unlink()
    assert site.build()[1] == site.first and site.rendered == ["Loot"]
    page.write_text("Mine")
    done = sites.foefolio(site.folder, "build")
    assert (done.exit_code, page.read_text()) == (1, "Mine")
    assert "edited after it was built" in done.output


@pytest.mark.slow
def test_the_content_is_kept_only_where_nobody_else_gets_it(site, tmp_path, monkeypatch):
    kept = cache.cache_folder()
    assert stat.S_IMODE((kept / memory.FOLDER).stat().st_mode) == 0o700
    (tmp_path / "repository/.git").mkdir(parents=True)
    for shared in (site.folder / ".cache", tmp_path / "repository/cache"):
        shutil.copytree(kept, shared, symlinks=True)
        monkeypatch.setenv("FOEFOLIO_CACHE_DIR", str(shared))
        site.edit(WARRIOR, "Fears", "Fears Dreads")
        site.build()
        assert "odd/loot.yaml" in site.read and site.rendered == site.all
        assert [b"Dreads" in path.read_bytes() for path in (shared / memory.FOLDER).iterdir()] == [False] * 2


def test_the_oldest_sites_are_forgotten(site, monkeypatch):
    monkeypatch.setattr(memory, "MOST_FILES", 2)
    before = set((cache.cache_folder() / memory.FOLDER).iterdir())
    site.build(into="other")
    after = set((cache.cache_folder() / memory.FOLDER).iterdir())
    assert (len(before), len(after), before & after) == (2, 2, set())
