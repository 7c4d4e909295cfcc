"""Markup and template syntax in every text field and URL parameter stays text."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from foefolio.content.schemas.loading import schemas_of
from foefolio.game_file.registry import Games
from support import sites
from support.pages import results, wait_for_modules
from support.server import Host

pytestmark = pytest.mark.slow

TRAP = "</title></noscript>\"'><img src=x class=trap onerror=alert(1)>{{ 7*7 }}${7*7}[x](javascript:y)"
NOT_TEXT = {"audience", "image", "former_ids", "silence", "format", "malice", "tn", "modifiers"}
TABLE_FIELDS = {"dice": {"const": "d2"}, "rows": {"const": [TRAP, TRAP]}}


def filled(schema, name=""):
    """A valid value for a schema, with the trap in every field that takes free text."""
    if "const" in schema or "enum" in schema:
        return schema.get("const") or schema["enum"][0]
    if schema.get("examples") == ["d6"] or name == "gain":
        return "d6"
    if name == "party":
        return "party"
    if schema["type"] == "object" and "properties" not in schema:
        return {TRAP: filled(schema["additionalProperties"])}
    if schema["type"] == "object":
        return {key: filled(field, key) for key, field in schema["properties"].items() if key not in NOT_TEXT}
    if schema["type"] == "array":
        return [filled(schema["items"], name)] * schema.get("minItems", 1)
    if schema["type"] == "string":
        return "d6 hot <img src=x class=trap>" if name == "damage" else TRAP[: schema.get("maxLength")]
    return True if schema["type"] == "boolean" else max(schema.get("minimum", 1), 1)


@pytest.fixture(scope="module")
def trapped(tmp_path_factory):
    files = {}
    for system in Games().values():
        for kind, schema in schemas_of(system).items():
            if kind == "table":
                schema = schema | {"properties": schema["properties"] | TABLE_FIELDS}
            entry = filled(schema) | {"system": system.id, "kind": kind}
            if kind == "encounter":
                member = {
                    "creature": {"opposition": "npc", "draw-steel": "creature"}.get(system.id, "monster")
                }
                entry |= {"groups": [{"name": TRAP, "text": TRAP, "members": [member]}]}
                entry.pop("terrain", None)
            files[f"{system.id}/{kind}.yaml"] = json.dumps(entry)
    files["notes.md"] = (
        f"---\ntitle: {json.dumps(TRAP)}\ndescription: {json.dumps(TRAP)}\n---\n[[npc]] and ((coins))\n\n<script>a()</script>\n\n{TRAP}\n\n![[opposition/monster]]\n"
    )
    config = sites.CONFIG.replace("Test Site", json.dumps(TRAP)).replace("copper marks", json.dumps(TRAP))
    folder = sites.make_site(tmp_path_factory.mktemp("trapped"), files, config)
    with Host({"/": sites.build(folder)}, unchanging=True) as host:
        host.pages = [
            path.relative_to(folder / "site").as_posix() for path in (folder / "site").rglob("*.html")
        ]
        yield host


def assert_inert(page):
    expect(page.locator(".waiting:visible, [aria-busy]")).to_have_count(0)
    assert page.locator(".trap, a[href^='javascript' i], script:not([src])").count() == 0


def test_every_page_shows_it_as_text_and_has_a_strict_policy(page, trapped):
    built_in_terms = [path for path in trapped.pages if path.startswith("glossary/") and "trap" not in path]
    assert {"notes/index.html", "opposition/monster/index.html"} < set(trapped.pages)
    for path in sorted(set(trapped.pages) - set(built_in_terms[1:])):
        page.goto(trapped.url + path)
        assert_inert(page)
        assert "{{ 7*7 }}" in page.title(), path
        policy = page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
        assert "script-src 'self' 'wasm-unsafe-eval';" in policy


def test_it_stays_text_in_the_log_search_and_player_view(page, trapped):
    page.goto(trapped.url + "opposition/monster/")
    expect(page.locator("h1")).to_have_text(TRAP)
    page.locator(".block .roll").click()
    expect(results(page)).to_contain_text(TRAP)
    page.locator(".attack-choices button").click()
    page.get_by_text("Facts revealed").click()
    page.get_by_label("Strength:").check()
    shared = page.get_by_role("link", name="Open player view").get_attribute("href")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("combobox", name="Search").fill("onerror")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Found")
    expect(page.get_by_role("dialog").get_by_role("option").first).to_contain_text("<img src=x")
    assert_inert(page)
    page.goto(shared)
    expect(page.locator("main li")).to_contain_text("<img src=x")
    assert_inert(page)


@pytest.mark.parametrize(
    "path",
    [
        "bestiary",
        "offline",
        *(
            f"tools/{tool}"
            for tool in ("dice", "squad", "outcomes", "power-roll", "test", "threat", "player-view")
        ),
    ],
)
def test_it_stays_text_in_every_url_parameter(page, shipped, path):
    names = "q sort show level role not-role missing dice versus total creature size pool hp round guard known type ability bonus attribute targets"
    page.goto(f"{shipped}{path}/?{urlencode(dict.fromkeys(names.split(), TRAP))}")
    expect(page.locator("main [data-module]").first).to_be_attached()
    wait_for_modules(page)
    assert_inert(page)
