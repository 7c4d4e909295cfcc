"""What content and settings refer to is published, or else reported."""

import json

import pytest

from foefolio.content import routes
from foefolio.site.plugin import watching
from support import html, sites

NAMING = sites.CONFIG.replace("  name: foefolio", "  name: foefolio\n  logo: crest.svg\n  favicon: icon.png")
NAMING += "extra_css: ['templates/ours.css?v=2', 'https://example.com/a.css']\nextra_javascript: [{path: ours.js}]\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = dict.fromkeys(["crest.svg", "icon.png", "ours.js", "lore/.htaccess"], "x")
    files |= {f"templates/{name}": "x" for name in ("ours.css", "sheet.pdf", "private.txt")}
    files["templates/imp.png"] = sites.PNG
    files |= {
        "warrior.yaml": sites.example("goblin-warrior") + "image: templates/imp.png\n",
        "lore/ants.md": "# Ants\n\n[Sheet](../templates/sheet.pdf)",
        "lore/zebras.md": "# Zebras",
        "lore/.nav.yml": "title: Old Tales\nnav: [zebras.md, ants.md]\n",
    }
    config = (
        NAMING.replace("plugins:\n", "plugins:\n  - awesome-nav\n")
        + "strict: true\nexclude_docs: '!.htaccess'\n"
    )
    return sites.build(sites.make_site(tmp_path_factory.mktemp("files"), files, config))


def test_the_installed_app_has_the_sites_logo(site):
    assert json.loads((site / "manifest.webmanifest").read_text())["icons"] == [
        {"src": "crest.svg", "sizes": "any"}
    ]


def test_a_file_under_templates_is_published_if_something_refers_to_it(site):
    assert {path.name for path in (site / "templates").iterdir()} == {"ours.css", "sheet.pdf", "imp.png"}
    assert '<link rel="icon" href="../icon.png">' in (site / "warrior/index.html").read_text("utf-8")
    assert sites.problems(site.parent) == []


def test_awesome_nav_reads_its_settings_in_a_sub_folder(site):
    assert "Old Tales Zebras Ants" in html.read(site / "rules").text
    assert list(site.rglob(".nav.yml")) == []


def test_a_hidden_file_that_the_settings_let_in_is_published(site):
    assert (site / "lore/.htaccess").read_text() == "x"


def test_serve_watches_the_hidden_settings_of_plugins(tmp_path):
    sites.write(tmp_path, {"lore/.nav.yml": "", "lore/.a.md.swp": ""})
    assert [stamp[0] for stamp in watching.stamps([tmp_path])] == [str(tmp_path / "lore/.nav.yml")]


def test_a_file_that_the_settings_name_must_exist(tmp_path):
    sites.make_site(tmp_path, {"crests.svg": "x"}, NAMING)
    found = sites.problems(tmp_path)
    assert [(each["file"], each["line"], each["code"]) for each in found] == [
        ("mkdocs.yml", line, "missing-file") for line in (5, 6, 10, 11)
    ]
    assert "Did you mean `crests.svg`?" in found[0]["message"]
    result = sites.foefolio(tmp_path, "build", "--strict")
    assert (result.exit_code, result.stderr.count("warning[missing-file]")) == (1, 4)


def test_a_link_to_a_file_that_is_left_out_says_why(tmp_path):
    files = {"a.md": "[a](.maps/a.png)\n\n[b](old/b.png)", ".maps/a.png": "", "old/b.png": ""}
    hidden, excluded = sites.problems(sites.make_site(tmp_path, files, sites.CONFIG + "exclude_docs: old/\n"))
    assert "starts with a dot" in hidden["message"]
    assert "`exclude_docs`" in excluded["message"]


@pytest.mark.parametrize(("devices", "name"), [((), "aux"), (("aux",), "aux_")])
def test_an_address_changes_only_on_a_system_that_reserves_its_name(tmp_path, monkeypatch, devices, name):
    monkeypatch.setattr(routes, "_DEVICES", devices)
    terms = "system: draw-steel\nkind: glossary\nname: Ours\nterms: [{name: Aux, definition: A helper.}]\n"
    catalog = sites.compile_files(tmp_path, {"Aux!.md": "# A\n\n[a](/aux/)", "terms.yaml": terms})
    assert catalog.problems == []
    assert catalog.pages[0].route == name
    assert catalog.glossary(None).get("Aux").route == f"glossary/draw-steel/{name}"
