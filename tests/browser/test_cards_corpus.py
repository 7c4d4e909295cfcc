"""Every stat block of the real book, on the smallest card and the largest."""

import json
import re
from collections import Counter

import pytest

from support.cards import (
    every_entry,
    faces,
    flaws,
    open_cards,
    page_texts,
    pdf_of,
    printed_by_route,
    squeezed,
)

WORDS = {"name", "description", "text", "trigger", "distance", "target", "cost", "with_captain"}
DERIVED = {"clauses", "captain_benefit", "malice_cost", "potencies", "immunity_values", "weakness_values"}


def sentences(value, key=""):
    if isinstance(value, dict):
        return [each for name in value.keys() - DERIVED for each in sentences(value[name], name)]
    if isinstance(value, list):
        return [each for item in value for each in sentences(item, key)]
    return re.split(r"(?<=[.!?])\s+|\n", value) if isinstance(value, str) and key in WORDS else []


@pytest.mark.parametrize("size", ["poker", "half"])
def test_every_sentence_of_the_book_is_in_the_pdf_and_inside_its_card(page, book, corpus_project, size):
    entries = json.loads((corpus_project / "site" / "entries.json").read_text(encoding="utf-8"))
    open_cards(page, book, f"{every_entry(page, book)}&size={size}")
    assert page.evaluate("document.querySelector('ff-print').faults") == []
    page.emulate_media(media="print")
    assert flaws(page) == []

    sides = faces(page)
    printed = printed_by_route(pdf_of(page), sides)
    assert len(printed) == len(entries) > 300
    missing = [
        (entry["id"], sentence)
        for entry in entries
        for sentence in sentences(entry)
        if squeezed(sentence) not in printed[entry["url"].rstrip("/")]
    ]
    assert missing == []

    ranges = Counter(re.match(r"\S*", row)[0] for face in sides for row in face["tiers"])
    tables = json.dumps(entries).count('"tiers": [')
    assert ranges == {"≤11": tables, "12–16": tables, "17+": tables}, "a tier row was broken"


def test_a_solos_signature_ability_is_on_the_front(page, book):
    assert faces(open_cards(page, book, "of=arixx/arixx"))[0]["features"][0] == "Bite"


def test_a_page_with_a_long_malice_block_prints_from_its_first_sheet(page, book):
    page.goto(f"{book}ajax-the-invincible/ajax-the-invincible/")
    assert squeezed("the target loses 1d3 Recoveries") in squeezed(page_texts(page.pdf())[0])
