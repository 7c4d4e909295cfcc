"""Building: what is published, and what a failed build leaves."""

import json
import sys

import pytest

from foefolio.site.writing.ownership import digest
from support import html, sites

WARRIOR = sites.example("goblin-warrior")
BROKEN = WARRIOR.replace("stamina: 15", "stamnia: 15")
PAGE = """\
# Notes & <queries>

Meet [[goblin-warrior]], [[Goblin Warrior|that one]], [a file](Bog%20Imps/goblin-warrior.yaml), [the list](/bestiary/),
[[bleeding]] and [[Deep end]]. Roll [[2d6 + 1]] for ((coins)), but not 3d6. A dazed foe & `[[code]]`.

![[goblin-warrior]]

??? note "More"
    ```example
    steps:
      - {say: Twelve., op: draw-steel.squad_damage, stamina: 5, pool: 40, amount: 12}
      - {op: draw-steel.squad_damage, stamina: 5, pool: $pool, amount: 3}
    ```

## Deep end

## Roll [[d20]] for ((coins))

See [[goblin-warrior#Spear Charge]], or [roll *[[d8]]* now](/tools/dice/).

| Who | Rolls |
|---|---|
| [[goblin-warrior|him]] | [[d4]] |

![Emblem](Bog%20Imps/emblem.svg)
"""
FILES = {
    "Bog Imps/goblin-warrior.yaml": WARRIOR + "image: emblem.svg\nformer_ids: [old/warrior]\n",
    "Bog Imps/emblem.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
    "Bog Imps/index.md": "# Imps of the Bog\n\nThey smell.\n",
    "Notes É.md": PAGE,
    "drafts/half.yaml": "not: finished",
}
CONFIG = (
    sites.CONFIG
    + """\
      colors: {light: {accent: "#123456"}}
site_url: https://example.com/foes/
repo_url: https://github.com/example/foes
exclude_docs: drafts/
"""
)


def snapshot(site):
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = sites.make_site(
        tmp_path_factory.mktemp("site"),
        FILES,
        CONFIG.replace("  name: foefolio", "  name: foefolio\n  custom_dir: overrides"),
    )
    overrides = {
        "parts/footer.html": "<footer>Our own footer</footer>",
        "pages/tools.html": '{% extends "foefolio/pages/tools.html" %}{% block content %}{{ super() }}<p>And more</p>{% endblock %}',
        "systems/draw-steel/creature-aside.html": "<p>Beside {{ entry.name }}</p>",
        "assets/css/ours.css": ".ours { color: teal; }",
    }
    sites.write(folder / "overrides", overrides)
    return sites.build(folder)


def test_no_link_is_broken_under_a_sub_path(site):
    assert html.broken_links(site, "/foes/") == []


def test_no_link_is_broken_in_the_shipped_site_and_ids_are_unique(shipped_project):
    assert html.broken_links(shipped_project / "site") == []
    for page in (shipped_project / "site").rglob("*.html"):
        ids = html.read(page).ids
        assert len(ids) == len(set(ids)), page


def test_the_site_publishes_what_export_prints(site):
    exported = json.loads(sites.foefolio(site.parent, "export", "json").stdout)
    assert json.loads((site / "entries.json").read_text("utf-8")) == exported
    assert [(entry["id"], entry["url"]) for entry in exported] == [
        ("Bog Imps/goblin-warrior", "bog-imps/goblin-warrior/")
    ]


def test_a_markdown_page_links_embeds_rolls_and_works_examples_out(site):
    page = html.read(site / "notes-e")
    markup = (site / "notes-e/index.html").read_text("utf-8")
    assert (
        "Meet Goblin Warrior, that one, a file, the list, bleeding and Deep end. Roll 2d6 + 1 for copper marks"
        in page.text
    )
    assert "A dazed foe & [[code]]." in page.text
    assert "Pool: 28 − 3 = 25" in page.text
    assert "Bury the Point" in page.text
    assert page.links.count("../bog-imps/goblin-warrior/") == 5
    assert set(page.links) >= {"../glossary/draw-steel/dazed/", "../notes-e/#deep-end"}
    assert [markup.count(f'"expression":"{dice}"}}\'') for dice in ("2d6 + 1", "d4", "3d6")] == [1, 1, 1]
    assert '<a href="../tools/dice/">roll <em>d8</em> now</a>' in markup
    assert "<p><div" not in markup
    assert "<p><figure" not in markup


def test_a_folders_index_introduces_its_family(site):
    assert (
        "Imps of the Bog They smell. Goblin Warrior Level 1 horde harrier"
        in html.read(site / "bog-imps").text
    )


def test_a_page_has_a_description_open_graph_tags_and_a_place_in_the_sitemap(site):
    meta = html.read(site / "bog-imps/goblin-warrior").meta
    assert meta["description"] == meta["og:description"] == "Level 1 horde harrier."
    assert meta["og:url"] == "https://example.com/foes/bog-imps/goblin-warrior/"
    assert meta["og:image"] == "https://example.com/foes/Bog%20Imps/emblem.svg"
    sitemap = (site / "sitemap.xml").read_text("utf-8")
    assert f"<loc>{meta['og:url']}</loc>" in sitemap
    assert "old/warrior" not in sitemap


def test_an_owner_can_override_any_template_and_colour(site):
    assert "Our own footer" in html.read(site).text
    assert "Beside Goblin Warrior" in html.read(site / "bog-imps/goblin-warrior").text
    assert "Power roll" in html.read(site / "tools").text
    assert "And more" in html.read(site / "tools").text
    [css] = (path.read_text("utf-8") for path in site.glob("assets/*/site.css"))
    assert "--accent:#123456" in css
    assert ".ours" in css


def test_third_party_files_come_with_their_notices(site):
    [notices] = (path.read_text("utf-8") for path in site.glob("assets/*/licences.txt"))
    assert all(name in notices for name in ("pyodide", "lit-html", "SIL OPEN FONT LICENSE", "pagefind"))


def test_flat_urls_edit_links_and_the_licence_notice_under_plain_mkdocs(tmp_path):
    config = (
        CONFIG.replace("theme:\n  name: foefolio\n", "")
        + "use_directory_urls: false\nnav: [Notes É.md, Imp: Bog Imps/goblin-warrior.yaml]\n"
    )
    done = sites.run(sites.make_site(tmp_path, FILES, config), "build", "--strict", module="mkdocs")
    assert done.returncode == 0, done.stderr
    page = html.read(tmp_path / "site/bog-imps/goblin-warrior.html")
    assert "https://github.com/example/foes/edit/main/content/Bog%20Imps/goblin-warrior.yaml" in page.links
    assert "Test Site is an independent product published under the DRAW STEEL Creator License" in page.text
    assert "Next Imp" in html.read(tmp_path / "site/notes-e.html").text
    assert html.broken_links(tmp_path / "site", "/foes/") == []


def test_lists_say_where_each_namesake_is(tmp_path):
    files = {f"{path}.yaml": WARRIOR for path in ("bog/warrior", "cave/one", "cave/two")}
    files["bog/veteran.yaml"] = WARRIOR.replace("level: 1", "level: 2")
    sites.build(sites.make_site(tmp_path, files))
    index = json.loads((tmp_path / "site/data/bestiary.json").read_text("utf-8"))
    places = [summary.rpartition(" · ")[0] for summary in index["summaries"]]
    assert places == ["", "Bog", "cave/one.yaml", "cave/two.yaml"]
    [bleeding] = (tmp_path / "site").rglob("bleeding/index.html")
    assert "Bog · Level 1 horde harrier" in bleeding.read_text("utf-8")


@pytest.mark.slow
def test_two_builds_of_the_same_content_are_byte_identical(shipped_project, tmp_path):
    done = sites.run(sites.copy_shipped_site(tmp_path), "build", env={"PYTHONHASHSEED": "7"})
    assert done.returncode == 0
    first, second = snapshot(shipped_project / "site"), snapshot(tmp_path / "site")
    assert [path for path in first.keys() | second.keys() if first.get(path) != second.get(path)] == []


LAST_GOOD = {
    "index.html": b"good",
    ".git/HEAD": b"kept",
    "data/files.json": json.dumps({"build": "1", "files": {"index.html": [digest(b"good"), 4]}}).encode(),
}


@pytest.fixture
def built(tmp_path):
    """A project with a last good site."""
    sites.write(tmp_path / "site", LAST_GOOD)
    return sites.make_site(tmp_path, {"warrior.yaml": WARRIOR})


def assert_untouched(folder):
    assert {path.as_posix(): data for path, data in snapshot(folder / "site").items()} == LAST_GOOD
    assert list(folder.glob(".site-*")) == []


@pytest.mark.parametrize("module", ["foefolio", "mkdocs"])
def test_a_build_with_errors_exits_1_and_leaves_the_last_good_site(built, module):
    sites.write(built / "content", {"warrior.yaml": BROKEN})
    done = sites.run(built, "build", module=module)
    assert done.returncode == 1
    assert "content/warrior.yaml:13:1 error[unknown-field]" in done.stderr
    assert_untouched(built)


def test_warnings_fail_only_a_strict_build(built):
    sites.write(built / "content", {"warrior.yaml": WARRIOR.replace("ev: 3", "ev: 9")})
    assert sites.foefolio(built, "build", "--strict").exit_code == 1
    assert_untouched(built)
    assert sites.foefolio(built, "build").exit_code == 0
    assert (built / "site/.git/HEAD").read_text() == "kept"
    assert (built / "site/warrior/index.html").is_file()


@pytest.mark.parametrize("template", ["pages/entry.html", "main.html", "pages/404.html"])
@pytest.mark.parametrize("fault", ["{% if %}", "{{ nothing.at.all }}", "{{ 1 // 0 }}"])
def test_a_broken_override_is_named_and_leaves_the_last_good_site(built, template, fault):
    sites.write(
        built,
        {"mkdocs.yml": sites.CONFIG.replace("  name: foefolio", "  name: foefolio\n  custom_dir: ours")},
    )
    sites.write(built, {f"ours/{template}": f"\n{fault}", "content/page.md": "# Page"})
    result = sites.foefolio(built, "build")
    assert result.exit_code == 1
    assert f"{template}:2 error[template]" in result.stderr
    assert_untouched(built)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
def test_a_full_disk_leaves_the_last_good_site(built, shipped_project):
    sites.write(
        built,
        {
            "limited.py": "import resource, runpy\nresource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))\nrunpy.run_module('foefolio')"
        },
    )
    done = sites.run(built, "build", module="limited")
    assert done.returncode == 1
    assert "could not be written" in done.stderr
    assert "Traceback" not in done.stderr
    assert_untouched(built)


@pytest.mark.slow
def test_an_interrupted_build_leaves_the_last_good_site(built):
    hook = "def on_post_page(output, **rest):\n    raise KeyboardInterrupt\n"
    sites.write(
        built,
        {"mkdocs.yml": sites.CONFIG + "hooks: [stop.py]\n", "stop.py": hook, "content/page.md": "# Page"},
    )
    assert sites.run(built, "build").returncode == 1
    assert_untouched(built)


def test_a_new_site_builds_with_its_example_and_without_it(tmp_path):
    assert sites.foefolio(tmp_path, "init", "my-foes").exit_code == 0
    folder = tmp_path / "my-foes"
    assert sites.foefolio(folder, "build", "--strict").exit_code == 0
    assert "Ditch Robber" in html.read(folder / "site").text
    assert "DRAW STEEL" not in html.read(folder / "site").text
    for path in [path for path in (folder / "content").rglob("*") if path.is_file()]:
        path.unlink()
    assert sites.foefolio(folder, "build", "--strict").exit_code == 0
    assert "There are no entries yet" in html.read(folder / "site").text
    assert html.broken_links(folder / "site") == []


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("site_name: [", "mkdocs.yml:"),
        ("site_name: A\ndocs_dir: content", "Add `plugins: [foefolio]`"),
        # MkDocs repeats this one's warning for the next settings that it loads, so it must not be last.
        (sites.CONFIG + "      trems: {}", "Did you mean `terms`?"),
        (sites.CONFIG + "      colors: {dark: {ink: 'red;}'}}", "`ink` needs a CSS value"),
        (sites.CONFIG + "      colors: {dark: {acent: red}}", "Did you mean `accent`?"),
        (sites.CONFIG + "      colors: {dark: {ink: 5b3a8c}}", 'Write `ink: "#5b3a8c"`'),
    ],
)
def test_bad_settings_are_explained(built, config, words):
    sites.write(built, {"mkdocs.yml": config})
    result = sites.foefolio(built, "build")
    assert result.exit_code == 1
    assert words in result.stderr


def test_outside_a_site_a_command_is_wrong_usage(tmp_path):
    assert [sites.foefolio(tmp_path, command).exit_code for command in ("build", "check", "serve")] == [
        2,
        2,
        2,
    ]


@pytest.mark.parametrize("allowed", [False, True])
def test_html_in_a_markdown_page_is_text_unless_the_site_allows_it(tmp_path, allowed):
    page = "# A\n\n<div>b</div>\n\nc<sup>d</sup><!-- e -->`<!-- f -->`\n\n[g](JavaScript:h) [i](#a){ onclick=j } <me@example.com>\n"
    site = sites.build(
        sites.make_site(tmp_path, {"a.md": page}, sites.CONFIG + f"      allow_html: {allowed}\n")
    )
    markup, document = (site / "a/index.html").read_text("utf-8"), html.read(site / "a")
    assert "cd<!-- f -->" in document.text
    assert "mailto:me@example.com" in document.links
    assert [part in markup for part in ("<div>b", 'href="JavaScript', "onclick")] == [allowed] * 3


def test_settings_stored_in_format_1_build(tmp_path):
    config = (sites.ROOT / "tests/fixtures/stored/mkdocs-1.yml").read_text("utf-8")
    files = {"crest.svg": "<svg/>", "rules.md": "<center>Pay in ((coins))</center>\n\nOr ((coins))."}
    sites.write(sites.make_site(tmp_path, files, config), {"overrides/parts/footer.html": "Our own"})
    assert sites.foefolio(tmp_path, "build", "--strict").exit_code == 0
    page = (tmp_path / "site/rules/index.html").read_text("utf-8")
    assert all(part in page for part in ("<center>", "Or silver pieces.", "../crest.svg", "Our own"))
    assert "--accent:#c3a8f0" in next((tmp_path / "site").glob("assets/*/site.css")).read_text("utf-8")


def test_a_bad_option_is_reported_at_its_line_with_its_cause(tmp_path):
    config = "site_name: Ours\ndocs_dir: content\nplugins:\n  - foefolio:\n      audience: player\n"
    [problem] = sites.problems(sites.make_site(tmp_path, {}, config))
    assert (problem["line"], problem["column"], "'players'" in problem["message"]) == (5, 7, True)
