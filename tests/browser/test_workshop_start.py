"""The workshop while Python's files are held back, and what it ships and keeps so that they start quickly."""

import base64
import json
import shutil
import threading
import zlib

import pytest
from playwright.sync_api import expect

from support import sites
from support.pages import PHONE, copied, sideways_overflow, until, violations
from support.server import Host
from support.workshop import WARRIOR, button, compiled, field, workshop_of, yaml_of

OPTIONS = {"permissions": ["clipboard-read", "clipboard-write"], "service_workers": "block"}
KEPT = "async () => (await (await caches.open('foefolio-workshop:/assets/')).keys())[0]?.url"

# Each module that is shipped, and each that one of ours or a game's names anywhere.
IMPORT_ALL = """
import ast, importlib, importlib.util, json, pathlib
root, faults = pathlib.Path("/workshop/python"), []
for path in sorted(root.rglob("*.py")):
    parts = path.relative_to(root).with_suffix("").parts
    if parts[0] not in ("foefolio", "tiny_game", "jsonschema", "jinja2", "markdown_it"):
        continue
    names = [".".join(parts).removesuffix(".__init__")]
    for node in ast.walk(ast.parse(path.read_bytes())) if parts[0] in ("foefolio", "tiny_game") else ():
        if isinstance(node, ast.Import | ast.ImportFrom):
            names.append(node)
    for name in names:
        line = f"import {name}" if isinstance(name, str) else ast.unparse(name)
        try:
            exec(line, {"__package__": ".".join(parts[:-1])})
        except ImportError as error:
            # Pictures are measured by the build, never in the browser.
            faults += [f"{path}: {line}: {error}"] if error.name != "PIL" else []
json.dumps(faults)
"""

LOAD = """async (url) => {
  window.compiler = await (await import(url)).loadCompiler(() => {});
}"""


@pytest.fixture
def held(shipped_project):
    """A host that answers for Python's files only while its `gate` is set."""
    with Host({"/": shipped_project / "site"}) as host:
        host.gate = threading.Event()
        host.intercept = lambda request: request.path.endswith((".wasm", ".zip")) and not host.gate.wait(120)
        yield host
        host.gate.set()


def type_in(page, path, text):
    field(page, *path).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def is_waiting(page):
    expect(page.locator(".tally")).to_have_text("Not checked yet")
    expect(page.locator(".starting")).to_contain_text("Checking waits")


@pytest.mark.slow
def test_what_is_typed_before_python_outlasts_a_reload_and_is_checked_under_the_caret(first_visit, held):
    page = first_visit(**OPTIONS)
    page.goto(f"{held.url}workshop/?from={WARRIOR}")
    expect(page.locator(".live-block [data-stat=stamina], .live-block .strip")).to_contain_text("15")
    is_waiting(page)
    type_in(page, ["stamina"], "18")
    page.get_by_label("YAML").click()
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.type("# Mine\n")

    page.reload()
    expect(field(page, "stamina")).to_have_value("18")
    expect(page.locator(".live-block .name")).to_have_text("Goblin Warrior")
    assert yaml_of(page).startswith("# Mine\n")
    type_in(page, ["name"], "Goblin Chef")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    is_waiting(page)
    held.gate.set()
    expect(page.locator(".live-block .name")).to_have_text("Goblin Chef")
    page.keyboard.type("i")
    expect(page.locator(".live-block .name")).to_have_text("Goblin Chief")
    assert yaml_of(page).startswith("# Mine\n") and "\nstamina: 18\n" in yaml_of(page)
    expect(button(page, "Fight it")).to_be_visible()
    link = copied(page, "Copy link")
    key = until(page, lambda: page.evaluate(KEPT), "the compiled code")

    # A return visit has the last one's form and stat block, and needs no source but the compiler's digest.
    held.gate.clear()
    held.requests.clear()
    page.reload()
    expect(page.locator(".live-block .name")).to_have_text("Goblin Chief")
    is_waiting(page)
    type_in(page, ["speed"], "12")
    page.get_by_label("YAML").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type("turn: 2")
    for _ in ": 2":
        page.keyboard.press("ArrowLeft")
    held.gate.set()
    compiled(page)
    page.keyboard.type("s")
    compiled(page)
    assert "\nspeed: 12\n" in yaml_of(page) and yaml_of(page).endswith("\nturns: 2")
    assert not [path for path in held.requests if path.endswith(("stdlib.zip", "engine.zip"))]

    own = page.url
    page.goto(f"{held.url}offline/")
    page.evaluate(
        "async (url) => (await caches.open('foefolio-workshop:/assets/')).put(url, new Response('rot'))", key
    )
    page.goto(own)
    compiled(page)
    assert [path for path in held.requests if path.endswith("stdlib.zip")]

    held.gate.clear()
    friend = first_visit(**OPTIONS)
    friend.goto(link)
    assert len(link) <= 2000
    expect(field(friend, "stamina")).to_have_value("18")
    is_waiting(friend)


@pytest.mark.slow
def test_new_creatures_variants_and_pastes_wait_side_by_side(first_visit, held):
    page = first_visit(viewport=PHONE, **OPTIONS)
    page.goto(f"{held.url}workshop/?from={WARRIOR}&as=variant&level=4")
    expect(field(page, "level")).to_have_value("4")
    type_in(page, ["name"], "Goblin Veteran")
    assert sideways_overflow(page) == 0 and violations(page) == []

    page.locator(".title-row a").click()
    page.get_by_label("Game").select_option("draw-steel")
    page.get_by_label("Name", exact=True).press_sequentially("Ogre")
    page.keyboard.press("Enter")
    expect(page.locator(".live-block .rank")).to_contain_text("Level 1")
    type_in(page, ["speed"], "9")
    is_waiting(page)

    page.locator(".title-row a").click()
    page.get_by_label("A stat block from").press_sequentially("# Rat\n\n2 HP, 4 STR, 12 DEX, 3 WIL")
    button(page, "Read it").click()
    expect(page.get_by_text("It is read once the compiler has started.")).to_be_visible()
    page.get_by_label("A stat block from").focus()
    page.keyboard.type(", bite (d4)")
    held.gate.set()
    expect(button(page, "Open Rat")).to_be_visible()
    expect(page.get_by_label("A stat block from")).to_be_focused()
    expect(page.locator(".shelf li", has_text="Goblin Veteran")).to_contain_text("Level 4")
    page.locator(".shelf a", has_text="Ogre").click()
    compiled(page)
    assert "name: Ogre" in yaml_of(page) and "\nspeed: 9" in yaml_of(page)


def test_a_links_markup_is_shown_with_nothing_in_it_that_acts(first_visit, held):
    markup = """<div class=subject><h1 class=name onclick="x()" style="position:fixed">Imp</h1><script>x()</script>
    <img src=/picture onerror=x()><a href="javascript:x()">a</a><iframe srcdoc=x></iframe><form action=/></form>
    <button data-roll={} data-module=/module.js>b</button><ff-hero-sheet></ff-hero-sheet>
    <svg><a href=/><style><img src=/picture></style><set attributeName=href /></a></svg></div>"""
    form = {"game": "opposition", "kind": "npc", "is_variant": False}
    page = first_visit(**OPTIONS)

    def open_link(values):
        made = [{"text": "name: Imp\n", "look": {"form": form, "values": values, "page": markup}}]
        page.goto("about:blank")
        page.goto(
            f"{held.url}workshop/#creation=1.{base64.urlsafe_b64encode(zlib.compress(json.dumps(made).encode())).decode()}"
        )
        is_waiting(page)

    open_link({"pairs": [["name", "Imp"]]})
    found = page.locator(".live-block *").evaluate_all(
        "(all) => all.flatMap((it) => [it.localName, ...it.getAttributeNames()])"
    )
    assert set(found) == {"div", "h2", "a", "button", "svg", "class", "disabled"}
    assert not [path for path in held.requests if path[1:] == "picture" or path[1:] == "module.js"]
    open_link({"pairs": [["name", 5]]})
    assert yaml_of(page) == "name: Imp\n"
    # Chromium reports a handler as soon as it is parsed, even in a document that is never shown.
    page.faults = [fault for fault in page.faults if "inline event handler" not in fault]


def loaded(page, host, site):
    """Loads the compiler as its worker does. Gives what asks it, and the imports that fail there."""
    folder = next(site.glob("assets/*/engine.json")).parent.name
    page.goto(f"{host.url}assets/{folder}/licences.txt")
    page.evaluate(LOAD, f"{host.url}assets/{folder}/js/workshop/compiler-loader.js")

    def ask(op, **fields):
        return json.loads(page.evaluate("(text) => compiler.answer(text)", json.dumps({"op": op, **fields})))

    return ask, json.loads(page.evaluate("(code) => compiler.pyodide.runPython(code)", IMPORT_ALL))


@pytest.mark.slow
def test_every_game_importer_and_exporter_has_all_that_it_imports(first_visit, shipped_project):
    here = workshop_of(shipped_project)
    with Host({"/": shipped_project / "site"}) as host:
        there, faults = loaded(first_visit(**OPTIONS), host, shipped_project / "site")
        assert faults == []

        def both(op, **fields):
            answer = there(op, **fields)
            assert answer == here(op, **fields)
            return answer["value"]

        read = 0
        for game in both("games"):
            made = both("start", game=game["id"], kind=game["kinds"][0]["id"], written={}, blank=False) | {
                "id": "mine"
            }
            assert both("show", creation=made | {"text": made["text"] + "\nimage: []\nnmae: x"})["problems"]
            for format in [*both("finish", creation=made)["formats"], "markdown", "bbcode"]:
                file = both("export", creation=made, format=format)
                for encoding in ("utf-8-sig", "utf-32"):
                    raw = base64.b64encode(file["text"].encode(encoding)).decode()
                    read += len(both("read", files={file["name"] or "post.txt": raw})["drafts"])
        assert read >= 8


@pytest.mark.slow
def test_an_installed_game_may_import_any_of_the_standard_library(first_visit, tmp_path):
    package = shutil.copytree(sites.ROOT / "tests/fixtures/third_game", tmp_path / "installed")
    with (package / "tiny_game/__init__.py").open("a") as module:
        module.write("\nimport shlex\nimport xml.dom.minidom\nassert b'\\x80'.decode('mac_roman')\n")
    text = "system: tiny\nkind: critter\nname: Newt\nhearts: 2\n"
    folder = sites.make_site(tmp_path / "book", {"newt.yaml": text})
    assert sites.run(folder, "build", env={"PYTHONPATH": str(package)}).returncode == 0
    with Host({"/": folder / "site"}) as host:
        ask, faults = loaded(first_visit(**OPTIONS), host, folder / "site")
        assert faults == []
        assert ask("show", creation={"id": "mine", "text": text})["value"]["is_valid"]
