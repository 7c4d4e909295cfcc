import json
import random
import shutil
import struct
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from support import sites
from support.cards import faces, flaws, laid_out
from support.declared import BEAR, THRESHOLDS
from support.fights import card, hit
from support.pages import PHONE, copied, results, sideways_overflow, violations, wait_until_cached
from support.server import Host
from support.workshop import (
    WARRIOR,
    button,
    compiled,
    downloaded,
    field,
    go,
    retype,
    workshop_of,
    yaml_of,
)

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"], "service_workers": "block"}
REPOSITORY = "https://github.com/example/foes"
STORED = json.loads((sites.ROOT / "tests/fixtures/stored/creations-1.json").read_text("utf-8"))
MISTAKES = [
    ("stamina: 15", "stamnia: 15"),
    ("role: harrier", "role: brut"),
    ("stamina: 15", 'Stamina: "15"'),
    ("stamina: 15", "stamina: 2.5"),
    ("stamina: 15", "stamina: 15\nstamina: 16"),
    ("stamina: 15", "stamina: “15”"),
    ("stamina: 15", "stamina: 15\nimmunities: {fire: 5}"),
    ("speed: 6", "speed: !!python/object:os.system 6"),
    ("ev: 3", "ev: 9"),
    ("agility: 2", "agility: −2"),
    ("M<1", "< 1"),
    ("M<1", "M < WEAK"),
    ("name: Goblin Warrior", "name: 2026-13-45"),
    ("name: Goblin Warrior", "name: <script>{{ 7*7 }}</title>"),
    ("name: Crafty", "name: Crafty: very"),
    ("  - name: Crafty", "\t- name: Crafty"),
    ("kind: creature", "kind: creature\n---\nkind: creature"),
    ("level: 1", "level: 1\nimage: ../../../../secret.png\nnotes: ((shells)) and [x](javascript:y)"),
]


IMP = "system: opposition\nkind: npc\nname: Imp # A spy.\ndifficulty: 0\nhp: 1\n"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The goblins and a game of the site's own, in a site that is on GitHub."""
    config = f"{sites.CONFIG}repo_url: {REPOSITORY}\nedit_uri: edit/main/content/\n"
    folder = sites.make_site(
        tmp_path_factory.mktemp("repository"), {"bear.yaml": BEAR, "imp.yaml": IMP}, config
    )
    sites.write(folder, {"games/own/game.yaml": THRESHOLDS})
    goblins = "content/draw-steel/goblins"
    shutil.copytree(sites.ROOT / goblins, folder / goblins, ignore=shutil.ignore_patterns("*.md"))
    with Host({"/foes/": sites.build(folder)}, unchanging=True) as host:
        yield folder, host.url


@pytest.fixture(scope="module")
def started(context, repository):
    page = context.new_page()
    page.goto(f"{repository[1]}workshop/")
    return page


@pytest.mark.slow
def test_a_variant_is_made_mended_fought_printed_shared_and_proposed_on_a_phone(
    first_visit, repository, tmp_path
):
    folder, site = repository
    page = first_visit(viewport=PHONE, **CLIPBOARD)
    page.goto(f"{site}{WARRIOR}/")
    page.get_by_role("link", name="Make a variant").click()
    retype(page, ["name"], "Goblin Veteran")
    retype(page, ["level"], "4o")
    expect(field(page, "level")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".form .message")).to_contain_text("number")
    page.keyboard.press("Backspace")
    expect(page.locator(".tally")).to_have_text("No problems")
    assert sideways_overflow(page) == 0 and violations(page) == []

    button(page, "Result").click()
    expect(page.locator(".live-block .rank")).to_contain_text("Level 4")
    expect(page.locator(".changes")).to_contain_text("15 → 30")
    page.locator(".live-block [data-roll]", has_text="Power roll").first.click()
    expect(results(page)).to_have_count(1)
    assert violations(page) == []
    link = copied(page, "Copy link")
    proposal = urlsplit(page.get_by_role("link", name="Propose on GitHub").get_attribute("href"))

    button(page, "Fight it").click()
    hit(page, "Goblin Veteran", 7)
    expect(card(page, "Goblin Veteran").locator("[data-figure=Stamina]")).to_have_text("23/30")
    page.go_back()
    button(page, "Result").click()
    button(page, "Print its card").click()
    page.wait_for_url("**/print/**")
    assert "Goblin Veteran" in faces(laid_out(page))[0]["text"] and flaws(page) == []

    friend = first_visit(viewport=PHONE, **CLIPBOARD)
    friend.goto(link)
    expect(friend.locator(".live-block .rank")).to_contain_text("Level 4")
    assert friend.evaluate("Object.keys(localStorage).filter((key) => key.includes('creation'))") == []
    button(friend, "Keep it").click()
    expect(button(friend, "Fight it")).to_be_visible()
    friend.wait_for_url("**/?own=*")

    assert proposal[:3] == ("https", "github.com", "/example/foes/new/main")
    given = {name: value for name, (value,) in parse_qs(proposal.query).items()}
    assert given["filename"] == "content/draw-steel/goblins/goblin-veteran.yaml"
    clone = shutil.copytree(folder, tmp_path / "clone", ignore=shutil.ignore_patterns("site"))
    sites.write(clone, {given["filename"]: given["value"]})
    assert sites.foefolio(clone, "check", "--strict").exit_code == 0


@pytest.mark.slow
def test_a_change_to_a_file_with_comments_is_offered_as_its_changed_lines(shop):
    go(shop, "?from=imp")
    compiled(shop)
    retype(shop, ["hp"], "12")
    lines = " difficulty: 0\n-hp: 1\n+hp: 12\n"
    expect(shop.get_by_label("The changed lines")).to_have_text(lines)
    assert downloaded(shop, "Download the changed lines") == ("imp.yaml.changes.txt", lines.encode())
    expect(shop.get_by_role("link", name="Copy it and open GitHub")).to_be_visible()
    assert "paste over" not in shop.content() and "A spy" not in yaml_of(shop)


@pytest.mark.slow
def test_the_form_and_the_yaml_follow_each_other_and_a_change_goes_by_the_clipboard(shop, repository):
    folder, _ = repository
    original = (folder / f"content/{WARRIOR}.yaml").read_text("utf-8")
    go(shop, f"?from={WARRIOR}")
    compiled(shop)
    assert downloaded(shop, "Download the file") == ("goblin-warrior.yaml", original.encode())

    shop.get_by_label("YAML").click()
    shop.keyboard.press("ControlOrMeta+End")
    shop.keyboard.type("# Mine\nturns: 2\n")
    expect(field(shop, "turns")).to_have_value("2")
    retype(shop, ["stamina"], "18")
    assert yaml_of(shop) == original.replace("stamina: 15", "stamina: 18") + "# Mine\nturns: 2\n"
    shop.get_by_label("Add a field", exact=True).select_option("notes")
    shop.keyboard.type("<b>Shy</b>: really")
    expect(shop.locator(".live-block .notes p")).to_have_text("<b>Shy</b>: really")
    button(shop, "Remove Crafty").click()
    expect(shop.locator(".live-block")).not_to_contain_text("Crafty")
    button(shop, "Undo").click()
    expect(shop.locator(".live-block")).to_contain_text("Crafty")

    link = shop.get_by_role("link", name="Copy it and open GitHub")
    expect(link).to_have_attribute("href", f"{REPOSITORY}/edit/main/content/{WARRIOR}.yaml")
    assert "Goblin Warrior" in copied(shop, "Copy as Markdown")
    assert "[b]" in copied(shop, "Copy as BBCode")
    name, picture = downloaded(shop, "Save as PNG")
    width, height = struct.unpack(">II", picture[16:24])
    assert (name, width) == ("goblin-warrior.png", 1240) and 900 < height < 2400

    shop.get_by_role("link", name="Workshop").first.click()
    shop.get_by_label("Game").select_option("own")
    button(shop, "Start blank").click()
    field(shop, "thresholds", "major").fill("8")
    compiled(shop)
    assert "major: 8" in yaml_of(shop)
    shop.reload()
    expect(field(shop, "thresholds", "major")).to_have_value("8")


@pytest.mark.slow
def test_a_text_too_long_for_githubs_login_address_is_copied_instead(shop):
    """It takes 6,400 bytes in our address, and 10,600 when that is encoded again."""
    shop.get_by_label("A stat block from").fill(
        f"extends: goblin-warrior\nname: Bore\nnotes: {'é ' * 700}z\n"
    )
    button(shop, "Read it").click()
    link = shop.get_by_role("link", name="Copy it and open GitHub")
    expect(link).to_have_attribute("href", f"{REPOSITORY}/new/main?filename=content/bore.yaml")
    expect(shop.get_by_text("paste it into the empty file")).to_be_visible()


@pytest.mark.slow
def test_stored_creations_open_and_appear_as_the_readers_own(page, shipped):
    page.goto(f"{shipped}workshop/")
    file = {
        "name": "mine.json",
        "mimeType": "application/json",
        "buffer": json.dumps(STORED["file"]).encode(),
    }
    page.get_by_label("Import files").set_input_files(file)
    button(page, "Keep them all").click()
    expect(page.locator(".shelf li")).to_contain_text(["Level 4", "Has errors to mend"])
    assert json.loads(downloaded(page, "Export all")[1]) == STORED["file"]
    assert page.evaluate("localStorage['foefolio:/table/foes/:creation:veteran001']") == STORED["browser"]
    page.goto(f"{shipped}workshop/{STORED['link']}")
    expect(page.locator(".live-block")).to_contain_text("Goblin Veteran")

    page.goto(f"{shipped}bestiary/?q=veteran")
    expect(page.get_by_role("row", name="Goblin Veteran")).to_contain_text("Your own")
    page.keyboard.press("Control+k")
    page.keyboard.type("goblin vet")
    expect(page.get_by_role("option", name="Goblin Veteran")).to_contain_text("Your own")
    page.goto(f"{shipped}tools/draw-steel-builder/")
    page.get_by_role("searchbox").fill("veteran")
    page.get_by_role("button", name="Goblin Veteran").click()
    expect(card(page, "Goblin Veteran")).to_be_visible()


@pytest.mark.slow
def test_the_workshop_works_offline_once_visited_and_no_other_page_fetches_it(first_visit, shipped_project):
    page = first_visit()
    with Host({"/": shipped_project / "site"}) as host:
        page.goto(f"{host.url}{WARRIOR}/")
        page.locator("[data-roll]").first.click()
        expect(results(page)).to_have_count(1)
        assert not [path for path in host.requests if "workshop" in path or "sources" in path]
        page.goto(f"{host.url}workshop/")
        wait_until_cached(
            page, "compiler.zip", "python_stdlib.zip", "engine.zip", "cards.json", ".wasm", "asm.js"
        )
        host.stop()
        page.reload()
        page.get_by_label("A stat block from").fill("# Rat\n\n2 HP, 4 STR, 12 DEX, 3 WIL, bite (d4)\n")
        button(page, "Read it").click()
        expect(page.locator(".live-block .name")).to_have_text("Rat")


def assert_both_pythons_agree(page, project, creations):
    expect(page.locator("[data-compiler=ready]")).to_be_attached()
    here, ask = (
        workshop_of(project),
        "(creation) => document.querySelector('ff-workshop').compiler.ask('show', { creation })",
    )
    for made in creations:
        shown = page.evaluate(ask, made)
        assert shown == here("show", creation=made)["value"]
        yield shown


def test_pyodide_cpython_and_check_agree_on_files_as_people_type_them(shop, repository, tmp_path):
    folder, _ = repository
    path, clone = (
        f"{WARRIOR}.yaml",
        shutil.copytree(folder, tmp_path / "clone", ignore=shutil.ignore_patterns("site")),
    )
    clean = (folder / "content" / path).read_text("utf-8")
    assert all(old in clean for old, _ in MISTAKES)
    made = [{"id": "typed", "text": clean.replace(old, new, 1), "replaces": path} for old, new in MISTAKES]
    found = []
    for shown in assert_both_pythons_agree(shop, folder, made):
        sites.write(clone / "content", {path: shown["text"]})
        checked = [each for each in sites.compile_files(clone, {}).problems if each.file.endswith(path)]
        found += [(each["line"], each["cause"], each["mend"]) for each in shown["problems"]]
        assert found[len(found) - len(shown["problems"]) :] == [(p.line, p.cause, p.mend) for p in checked]
    assert len(found) >= 12


def test_pyodide_and_cpython_agree_on_a_sample_of_the_corpus(page, book, corpus_project):
    page.goto(f"{book}workshop/")
    content = corpus_project / "content"
    made = [
        {"id": "sampled", "text": file.read_text("utf-8"), "replaces": file.relative_to(content).as_posix()}
        for file in random.Random(14).sample(sorted(content.rglob("*.yaml")), 40)
    ]
    assert sum(shown["is_valid"] for shown in assert_both_pythons_agree(page, corpus_project, made)) == 40


def test_the_workshop_is_headed_and_titled_as_other_pages_are_after_a_creation_closes(shop):
    face = shop.evaluate("getComputedStyle(document.body).fontFamily")
    shop.get_by_role("button", name="Start blank").click()
    shop.locator(".title-row").get_by_role("link", name="Workshop").click()
    expect(shop.get_by_role("heading", name="Workshop")).to_have_css("font-family", face)
    expect(shop).to_have_title("Workshop · Test Site")


def test_the_button_that_imports_files_shows_when_it_has_the_focus(shop):
    shop.get_by_role("button", name="Read it").press("Tab")
    expect(shop.get_by_text("Import files")).to_have_css("outline-style", "solid")
