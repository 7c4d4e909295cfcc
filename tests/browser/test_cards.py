"""The print page, with the content that ships."""

import io
from urllib.parse import parse_qs, urlsplit

import pdfplumber
import pypdfium2
import pytest
from playwright.sync_api import expect

from support.cards import POINTS_PER_MM, every_entry, faces, flaws, laid_out, open_cards, page_texts, pdf_of
from support.pages import SMALL_PHONE, sideways_overflow, violations

GOBLINS = "draw-steel/goblins"
CLEAVER = f"{GOBLINS}/goblin-spinecleaver"
WARRIOR = f"{GOBLINS}/goblin-warrior"
SKURLING = "opposition/npcs/skurling-fire-belcher"
QUIGLING = "opposition/monsters/tentacled-quigling"
VIGIL = "draw-steel/tallowkin/old-vigil"
FIGHT = "encounters/brazier-chamber"
NOTICE = "Foefolio is an independent product published under the DRAW STEEL Creator License"
PAPERS = {"letter": (215.9, 279.4), "a4": (210, 297)}
SIZES = {
    "poker": (63.5, 88.9),
    "tarot": (69.85, 120.65),
    "3x5": (76.2, 127),
    "4x6": (101.6, 152.4),
    "a6": (105, 148),
}


def routes(page):
    return list(dict.fromkeys(face["route"] for face in faces(page)))


def stocks(pdf_page):
    """The width and height of each card's coloured ground."""
    cream = pytest.approx((1, 0.98, 0.94), abs=0.01)
    grounds = [rect for rect in pdf_page.rects if rect["fill"] and rect["non_stroking_color"] == cream]
    return [(rect["width"] / POINTS_PER_MM, rect["height"] / POINTS_PER_MM) for rect in grounds]


def first_page(page):
    return pdfplumber.open(io.BytesIO(pdf_of(page))).pages[0]


def test_the_skurling_and_the_spinecleaver_each_fit_one_side_of_a_poker_card(page, shipped):
    skurling, cleaver = faces(open_cards(page, shipped, f"of={SKURLING}&of={CLEAVER}"))
    assert "TN 13 = 10 + 2 (Quick −2, inverted) + 1 skill" in skurling["text"]
    assert NOTICE not in skurling["text"]
    assert cleaver["boxes"] == ["35", "30", "25", "20", "15", "10", "5", "0"]
    assert cleaver["tiers"][1] == "12–16 4 damage; push 3 43%"
    assert "With Captain +1 damage bonus to strikes" in cleaver["text"]
    assert NOTICE in cleaver["text"]


def test_a_monster_has_its_threat_track_and_then_its_attacks_on_the_front(page, shipped):
    front, back = faces(open_cards(page, shipped, f"of={QUIGLING}"))
    assert front["boxes"] == ["1", "2", "3", "4", "5"]
    assert page.locator(".sheet .spare").all_text_contents() == ["5"]
    assert front["features"] == ["Attack table"]
    assert back["resumed"] == "Attack table, continued"
    assert "6 Tentacle Rampage" in back["text"]


def test_no_monsters_card_has_anything_before_its_attacks(page, shipped):
    sides = faces(open_cards(page, shipped, "filter=kind%3DMonster%26game%3DOpposition"))
    assert len(routes(page)) == 9
    for route in routes(page):
        features = [name for face in sides if face["route"] == route for name in face["features"]]
        assert list(dict.fromkeys(features)) == [
            "Attack table",
            "Strengths",
            "Weaknesses",
            "Personality",
            "Carrying",
        ]


def test_the_goblin_warrior_fits_one_side_of_a_poker_card_with_nothing_left_out(page, shipped):
    [face] = faces(open_cards(page, shipped, f"of={WARRIOR}"))
    assert face["features"] == ["Spear Charge", "Bury the Point", "Crafty"]
    assert face["text"].index("Crafty") < face["text"].index("A scarred raider") < face["text"].index(NOTICE)
    assert flaws(page) == []


def test_the_smaller_type_keeps_a_first_ability_on_the_front(page, shipped):
    front, *_ = faces(open_cards(page, shipped, "of=draw-steel/tallowkin/wickling"))
    assert front["features"][0] == "Scalding Hug"


def test_a_card_with_room_explains_the_conditions_that_it_inflicts(page, shipped):
    [face] = faces(open_cards(page, shipped, f"of={WARRIOR}&size=4x6"))
    assert face["hints"] == ["Bleeding"]


@pytest.mark.slow
@pytest.mark.parametrize("size", ["poker", "a6"])
def test_nothing_leaves_its_card_when_folded(page, shipped, size):
    open_cards(
        page,
        shipped,
        f"{every_entry(page, shipped)}&of=glossary/draw-steel/bleeding&of={FIGHT}&size={size}&layout=folded",
    )
    assert page.get_by_role("alert").count() == 0
    assert {WARRIOR, QUIGLING, FIGHT, f"{GOBLINS}/goblin-malice"} < set(routes(page))
    assert flaws(page) == []


@pytest.mark.slow
def test_cards_in_the_pdf_are_within_half_a_millimetre_of_their_size(page, shipped):
    for paper, (width, height) in PAPERS.items():
        for size, expected in (SIZES | {"half": (height / 2, width)}).items():
            sheet = first_page(open_cards(page, shipped, f"of={CLEAVER}&size={size}&paper={paper}"))
            sides = sorted(length / POINTS_PER_MM for length in (sheet.width, sheet.height))
            assert sides == pytest.approx([width, height], abs=0.5), (size, paper)
            assert stocks(sheet) == [pytest.approx(expected, abs=0.5)], (size, paper)


def test_bleed_adds_three_millimetres_around_a_folded_card(page, shipped):
    open_cards(page, shipped, f"of={WARRIOR}&layout=folded&bleed=1")
    assert stocks(first_page(page)) == [pytest.approx((133, 94.9), abs=0.5)]
    front, back = (face["box"] for face in faces(page))
    assert back == pytest.approx([front[0] + 63.5, *front[1:]], abs=0.05)


def test_crop_marks_point_along_the_cuts_and_can_be_left_off(page, shipped):
    [face] = faces(open_cards(page, shipped, f"of={CLEAVER}&bleed=1"))
    x, y, width, height = face["box"]
    lines = first_page(page).lines
    upright = sorted(line["x0"] / POINTS_PER_MM for line in lines if line["height"] > 10)
    level = sorted(line["top"] / POINTS_PER_MM for line in lines if line["width"] > 10)
    assert upright == pytest.approx([x, x, x + width, x + width], abs=0.2)
    assert level == pytest.approx([y, y, y + height, y + height], abs=0.2)
    assert open_cards(page, shipped, f"of={CLEAVER}&marks=0").locator(".marks").count() == 0


@pytest.mark.parametrize(
    ("size", "flip", "paper", "about_the_upright_edge"),
    [
        ("poker", "long", (215.9, 279.4), True),
        ("poker", "short", (215.9, 279.4), False),
        ("half", "long", (279.4, 215.9), False),
        ("half", "short", (279.4, 215.9), True),
    ],
)
def test_each_back_lies_behind_its_front(page, shipped, size, flip, paper, about_the_upright_edge):
    sides = faces(open_cards(page, shipped, f"of={GOBLINS}&layout=duplex&size={size}&flip={flip}"))
    fronts, backs = ([face for face in sides if face["page"] % 2 == side] for side in (0, 1))
    assert len(fronts) == 4
    for front, back in zip(fronts, backs, strict=True):
        x, y, width, height = front["box"]
        behind = (paper[0] - x - width, y) if about_the_upright_edge else (x, paper[1] - y - height)
        assert (back["route"], back["page"]) == (front["route"], front["page"] + 1)
        assert back["box"][:2] == pytest.approx(behind, abs=0.2)
        assert back["upside_down"] is not about_the_upright_edge


def test_a_long_stat_block_goes_on_to_the_back_and_then_to_numbered_cards(page, shipped):
    sides = faces(open_cards(page, shipped, f"of={VIGIL}&layout=folded"))
    assert [(face["name"], face["number"], face["onward"]) for face in sides] == [
        ("Old Vigil", None, "Continued on the back ›"),
        ("Old Vigil", "1 of 2, back", "Continued on card 2 ›"),
        ("Old Vigil", "2 of 2", None),
        ("Old Vigil", None, None),
    ]
    features = [name for face in sides for name in face["features"]]
    assert len(features) == len(set(features))


def test_the_pdf_has_real_text_of_at_least_seven_points_in_embedded_fonts(page, shipped):
    pdf = pdf_of(open_cards(page, shipped, f"of={CLEAVER}"))
    characters = pdfplumber.open(io.BytesIO(pdf)).pages[0].chars
    assert min(character["size"] for character in characters) >= 7
    # Only an embedded subset has a prefix to its name.
    assert all(character["fontname"][6] == "+" for character in characters)
    own = ("Alegreya", "SourceSans", "FoefolioSigns")
    assert [c["text"] for c in characters if not c["fontname"][7:].startswith(own)] == []
    assert "≤11 2 damage; push 1" in page_texts(pdf)[0]


def test_saving_ink_prints_only_greys_even_from_the_dark_theme(page, shipped):
    page.emulate_media(color_scheme="dark")
    pdf = pdf_of(open_cards(page, shipped, f"of={CLEAVER}&ink-saving=1&marks=0"))
    pixels = bytes(pypdfium2.PdfDocument(pdf)[0].render(prefer_bgrx=True).buffer)
    assert pixels[0::4] == pixels[1::4] == pixels[2::4]
    assert sum(pixels[0::4]) / len(pixels[0::4]) > 250


def test_a_player_facing_card_has_only_the_name_image_and_description(page, shipped):
    [face] = faces(open_cards(page, shipped, f"of={SKURLING}&player=1"))
    expect(page.locator(".sheet .face")).to_have_text(
        "Skurling Fire-Belcher A knot of living vine with embers for seeds, "
        "found where fire has leaked out of the Lower World.",
        use_inner_text=True,
    )
    expect(page.locator(".sheet img")).not_to_have_js_property("naturalWidth", 0)
    assert face["hints"] == []
    assert FIGHT not in routes(open_cards(page, shipped, f"of={FIGHT}&player=1"))


def test_the_tutorial_fights_pack_is_a_roster_and_one_page_of_cards(page, shipped):
    page.goto(f"{shipped}{FIGHT}/")
    page.get_by_role("link", name="Print pack").click()
    sniper, malice = f"{GOBLINS}/goblin-sniper", f"{GOBLINS}/goblin-malice"
    assert routes(laid_out(page)) == [FIGHT, CLEAVER, WARRIOR, sniper, malice]
    roster, _ = page_texts(pdf_of(page))
    assert "Malice gained +8 +8 +9 +10 +11 +12" in roster
    assert roster.count("Pool 20 one falls at 15 10 5 0") == roster.count("Pool 12 one falls at 9 6 3 0") == 2
    assert roster.count("Stamina 15 winded 7") == 6
    assert NOTICE in roster


def test_a_roster_provides_for_a_lost_captain_and_for_each_piece_of_terrain(page, shipped):
    roster = faces(open_cards(page, shipped, "of=encounters/the-chandlery"))[0]["text"]
    assert roster.count("Pool 36 one falls at 27 18 9 0 With no captain, at 21 14 7 0") == 2
    assert [f"Rendering Vat {number}" in roster for number in (1, 2)] == [True, True]


def test_in_duplex_the_cards_start_on_a_sheet_after_the_roster(page, shipped):
    open_cards(page, shipped, "of=encounters/the-drowned-mill&layout=duplex")
    roster, blank, front, back = page_texts(pdf_of(page))
    assert "HP 35 Threat 1 2 3 4 5" in roster
    assert (blank, "Sticky Tongue" in front, "Tentacle Rampage" in back) == ("", True, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "link", "count"),
    [
        (CLEAVER, "Print", 1),
        (GOBLINS, "Print cards", 4),
        ("glossary/draw-steel/dazed", "Print", 1),
        ("glossary", "Print condition cards", 4),
    ],
)
def test_a_page_links_to_its_cards(page, shipped, route, link, count):
    page.goto(f"{shipped}{route}/")
    page.get_by_role("link", name=link, exact=True).first.click()
    assert len(routes(laid_out(page))) == count


def test_the_bestiary_passes_its_filter_and_the_comparison_its_pins(page, shipped):
    page.goto(f"{shipped}bestiary/?q=goblin&organization=minion")
    page.get_by_role("link", name="Print these").click()
    assert routes(laid_out(page)) == [f"{GOBLINS}/goblin-sniper", CLEAVER]
    assert parse_qs(urlsplit(page.url).query) == {"filter": ["q=goblin&organization=minion"]}

    page.goto(f"{shipped}bestiary/?q=skurling")
    expect(page.locator(".preview .block")).to_be_visible()
    page.keyboard.press("p")
    page.goto(f"{shipped}compare/")
    page.get_by_role("link", name="Print these").click()
    assert routes(laid_out(page)) == [SKURLING]


def test_settings_and_counts_are_kept_in_the_url(page, shipped):
    open_cards(page, shipped, f"of={CLEAVER}&of={SKURLING}")
    page.get_by_label("Card size").select_option("tarot")
    page.get_by_label("Crop marks").uncheck()
    page.get_by_label("Goblin Spinecleaver").fill("3")
    page.get_by_label("Skurling Fire-Belcher").fill("0")
    page.reload()
    assert [face["route"] for face in faces(laid_out(page))] == [CLEAVER] * 3
    expect(page.get_by_label("Card size")).to_have_value("tarot")
    expect(page.get_by_label("Crop marks")).not_to_be_checked()
    expect(page.locator("ff-print [role=status]")).to_have_text("3 cards on 1 page.")


def test_a_count_takes_real_keys_and_refuses_what_is_out_of_range(page, shipped):
    field = open_cards(page, shipped, f"of={CLEAVER}").get_by_label("Goblin Spinecleaver")
    status = page.locator("ff-print [role=status]")
    for keys, refused in (("12", False), ("-2", True), ("120", True)):
        field.select_text()
        page.keyboard.type(keys)
        expect(laid_out(page).get_by_text("a whole number from 0 to 99")).to_have_count(int(refused))
        expect(field).to_have_value(keys)
        expect(status).to_have_text("12 cards on 2 pages.")
    field.select_text()
    page.keyboard.press("Backspace")
    expect(field).to_have_value("")
    page.keyboard.press("Tab")
    expect(field).to_have_value("12")


def test_an_unknown_card_is_reported_and_the_rest_still_print(page, shipped):
    open_cards(page, shipped, f"of=<b>gone&of=constructor&of={CLEAVER}&size=vast&count={CLEAVER}:-1")
    assert [text.split()[0] for text in page.get_by_role("alert").all_inner_texts()] == [
        "“<b>gone”",
        "“constructor”",
    ]
    [face] = faces(page)
    assert face["box"][2:] == pytest.approx([63.5, 88.9], abs=0.1)


@pytest.mark.slow
def test_the_print_page_is_accessible_and_fits_a_phone(page, shipped):
    page.set_viewport_size(SMALL_PHONE)
    expect(open_cards(page, shipped, "").get_by_role("link", name="Print every creature")).to_be_visible()
    expect(page.get_by_role("button", name="Print")).to_be_disabled()
    open_cards(page, shipped, f"of={CLEAVER}&of={QUIGLING}&of={FIGHT}&layout=duplex")
    assert sideways_overflow(page) == 0
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert violations(page) == [], scheme


def test_an_ordinary_page_prints_its_stat_block_without_the_controls(page, shipped):
    page.goto(f"{shipped}{WARRIOR}/")
    [text] = page_texts(page.pdf())
    assert "Bury the Point" in text
    assert "Swamp Stink" in text
    assert NOTICE in text
    page.emulate_media(media="print")
    expect(page.locator(".tag.cost").first).to_have_css("color", "rgb(37, 30, 23)")
    assert [word for word in ("Search", "Print", "Pin", "Loading", "Use offline") if word in text] == []
