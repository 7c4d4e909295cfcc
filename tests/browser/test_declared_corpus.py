"""The real monsters of the two games that are only a game.yaml: checked, rolled and printed."""

import html
import json
import re
from fractions import Fraction

import pytest

from foefolio.game_file.registry import Games
from support import sites
from support.cards import faces, flaws, open_cards, pdf_of, printed_by_route, squeezed
from support.server import Host

LISTS = ("attacks", "traits", "actions", "reactions", "legendary_actions")


@pytest.fixture(scope="module")
def entries(declared_project):
    return json.loads((declared_project / "site/entries.json").read_text("utf-8"))


def test_check_finds_the_one_wrong_xp(declared_project):
    problems = json.loads(sites.foefolio(declared_project, "check", "--format", "json").stdout)
    wrong = [each for each in problems if each["file"].endswith("/brass-dragon-wyrmling.yaml")]
    assert [(each["severity"], each["code"]) for each in wrong] == [("warning", "derived-mismatch")]
    assert re.match(r"XP is 100, .* = 200\.", wrong[0]["message"])


def test_every_button_rolls_and_every_attack_has_one(declared_project, entries):
    engine, answers = Games().engine(), {}
    for entry in entries:
        page = (declared_project / "site" / entry["url"] / "index.html").read_text("utf-8")
        buttons = re.findall(
            r"""<button[^>]* data-roll=(?:'([^']*)'|"([^"]*)")[^>]*>(.*?)</button>""", page, re.S
        )
        labels = [label for _, _, label in buttons]
        for attack in entry.get("attacks", ()):
            assert attack["damage"] in labels, entry["id"]
        said = " ".join(item["text"] for key in LISTS[1:] for item in entry.get(key, ()))
        assert len(re.findall(r"[+-]\d+ to hit", said)) == sum("to hit" in label for label in labels)
        for single, double, label in buttons:
            if (request := html.unescape(single or double)) not in answers:
                sent = json.loads(request) | {"seed": 1}
                for asked in sent.pop("ask", ()):
                    sent["inputs"][asked["name"]] = 2
                for way, change in sent.pop("others", {}).items():
                    inputs = {"inputs": sent["inputs"] | change["inputs"]} if "inputs" in change else {}
                    answers[request, way] = label, engine.answer(sent | change | inputs)
                answers[request] = label, engine.answer(sent)
    assert [label for label, answer in answers.values() if not answer["ok"]] == []

    [pair] = {json.loads(request)["expression"] for request in answers if answers[request][0] == "d8+d8"}
    assert Fraction(engine.answer({"op": "dice.odds", "expression": pair})["mean"]) == Fraction(93, 16)


@pytest.mark.parametrize("size", ["poker", "half"])
def test_every_sentence_is_in_the_pdf_and_inside_its_card(page, declared_project, entries, size):
    with Host({"/": declared_project / "site"}, unchanging=True) as host:
        open_cards(page, host.url, f"filter=&size={size}")
        assert page.evaluate("document.querySelector('ff-print').faults") == []
        page.emulate_media(media="print")
        assert flaws(page) == []
        printed = printed_by_route(pdf_of(page), faces(page))
    assert len(printed) == len(entries) > 300
    missing = []
    for entry in entries:
        items = [item for key in LISTS for item in entry.get(key, ())]
        texts = [
            *entry.get("abilities", ()),
            *(item.get(key, "") for item in items for key in ("name", "text")),
        ]
        sentences = [each for text in texts for each in re.split(r"(?<=[.!?:])\s+|\n", text)]
        card = printed[entry["url"].rstrip("/")]
        missing += [(entry["id"], each) for each in sentences if squeezed(each) not in card]
    assert missing == []
