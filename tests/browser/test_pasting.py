"""The workshop's paste box, with the browser's own paste and drop."""

import pytest
from playwright.sync_api import expect

from support import sites
from support.cards import laid_out
from support.pages import PHONE, sideways_overflow, violations, wait_for_modules
from support.server import Host
from support.workshop import button

TWO_IMPS = """\
Bog Imp (Difficulty -1). HP 6, Armor 0, Speed 10.
Smells: of eggs

Fen Imp (Difficulty 0). HP 7, Armor 1.
"""
GAME = "name: {}\nkinds:\n  beast:\n    fields:\n      vigour: number\n      guile: number\n"
MARKS = "==Two coins==.^[Three at night.]\n\n- [x] Pay\n\nRoll a d2:\n\n1. Geese\n2. Ducks\n"
TOLL = f"system: opposition\nkind: npc\nname: Toll\ndifficulty: 0\nhp: 1\ndescription: {MARKS!r}\n".replace(
    "'", '"'
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = sites.make_site(tmp_path_factory.mktemp("pasting"), {"toll.yaml": TOLL, "errands.md": MARKS})
    sites.write(folder, {f"games/{name.lower()}/game.yaml": GAME.format(name) for name in ("Moor", "Marsh")})
    with Host({"/": sites.build(folder)}, unchanging=True) as host:
        yield host.url


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def drop(page, path):
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 100, "y": 300, "data": data})


@pytest.mark.slow
def test_the_box_reads_what_is_pasted_or_dropped_marks_what_it_cannot_place_and_loses_nothing(
    first_visit, site, tmp_path
):
    page = first_visit(
        viewport=PHONE, permissions=["clipboard-read", "clipboard-write"], service_workers="block"
    )
    page.goto(f"{site}workshop/")
    box, found, marks = (
        page.get_by_label("A stat block from"),
        page.locator(".found b"),
        page.locator(".pasted mark"),
    )
    expect(page.locator("[data-compiler=ready]")).to_be_visible(timeout=120_000)

    sheet = tmp_path / "beasts.csv"
    sheet.write_text("name,vigour,guile\nNewt,3,4\nEft,1,2\n", "utf-16")
    drop(page, sheet)
    expect(page.get_by_text("Which game is it for?")).to_be_visible()
    expect(box).to_have_value("name,vigour,guile\nNewt,3,4\nEft,1,2\n")
    button(page, "Read it as Moor").click()
    expect(found).to_have_text(["Eft", "Newt"])

    box.click()
    page.keyboard.press("ControlOrMeta+a")
    paste(page, TWO_IMPS)
    expect(found).to_have_text(["Bog Imp", "Fen Imp"])
    expect(marks).to_have_text(["Smells: of eggs"])
    assert (violations(page), sideways_overflow(page)) == ([], 0)
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.press("Enter")
    expect(marks).to_have_text(["Smells: of eggs"])

    page.get_by_role("heading", name="Paste or drop").click()
    paste(page, "Mire Imp (Difficulty 1). HP 8, Armor 1.")
    expect(found).to_have_text(["Bog Imp", "Fen Imp", "Mire Imp"])
    typed = f"\n{TWO_IMPS}\nMire Imp (Difficulty 1). HP 8, Armor 1."
    drop(page, sheet)
    expect(page.get_by_text("Which game is it for?")).to_be_visible()
    expect(box).to_have_value(typed)

    (entry := tmp_path / "mine.yaml").write_text(TOLL.replace("Toll", "Ferry"), "utf-8")
    drop(page, entry)
    expect(page.locator(".live-block mark")).to_have_text("Two coins")
    button(page.locator(".live-block"), "Roll d2").click()
    expect(page.locator(".live-block li[aria-current]")).to_have_count(1)
    page.goto(f"{site}workshop/")
    expect(box).to_have_value(typed)


def test_a_list_lights_the_item_that_it_rolls_and_a_card_shows_no_markup(first_visit, site):
    page = first_visit(service_workers="block")
    page.goto(f"{site}errands/")
    wait_for_modules(page)
    button(page, "Roll d2").click()
    expect(page.locator("li[aria-current]")).to_have_text(page.locator(".drawn span").inner_text())
    assert violations(page) == []
    page.goto(f"{site}print/?of=toll")
    laid_out(page)
    assert "Two coins. (Three at night.) ×Pay Roll a d2: Geese Ducks" in " ".join(
        page.locator(".face").first.inner_text().split()
    )
