"""Cards for content that is too long, looks like markup, or belongs to a game that brings only a template."""

import json
import os

import pytest

from support import sites
from support.cards import faces, flaws, open_cards, pdf_of, printed_by_route, squeezed
from support.server import Host

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)> & <b>Co"
SAGA = [f"Sentence number {number} tells of one more thing that it does." for number in range(60)]
ONI = "大江山に住む鬼の頭領である。"
ROW = " ".join(f"word{number}" for number in range(40))
GAME = """\
from pathlib import Path
from foefolio.content.system import System

HERE = Path(__file__).parent
GAME = System("tiny", "Tiny", HERE / "schemas", HERE / "templates", notice="{name} thanks Tiny.")
"""
SCHEMA = {
    "type": "object",
    "required": ["name"],
    "properties": {"name": {"type": "string"}, "description": {"type": "string"}, "moves": {"type": "array"}},
}
TEMPLATE = """\
<div><h1>{{ entry.name }}</h1>Loose words. <small style="font-size:4px">Fine print.</small>
<ol>{% for move in model.moves %}<li>{{ move }}</li>{% endfor %}</ol></div>
<p>An afterword.</p>
"""


def creature(name, *features, **fields):
    numbers = {"level": 1, "size": "1M", "speed": 5, "stamina": 4, "free_strike": 1, "ev": 3}
    head = {
        "system": "draw-steel",
        "kind": "creature",
        "name": name,
        "organization": "minion",
        "role": "brute",
    }
    return json.dumps(head | numbers | {"features": features} | fields)


def rolled(name, *tiers):
    return {"name": name, "action": "main action", "effects": [{"roll": 2, "tiers": tiers}]}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    game = {
        "tiny_game/__init__.py": GAME,
        "tiny_game/schemas/beast.json": json.dumps(SCHEMA),
        "tiny_game/templates/beast.html": TEMPLATE,
        "tiny_game-1.dist-info/METADATA": "Name: tiny-game\nVersion: 1\n",
        "tiny_game-1.dist-info/entry_points.txt": "[foefolio.systems]\ntiny = tiny_game:GAME\n",
    }
    sites.write(folder / "packages", game)
    groups = [{"name": f"Wave {n}", "members": [{"creature": "markup", "count": 3}]} for n in range(60)]
    horde = {"system": "draw-steel", "kind": "encounter", "name": MARKUP, "party": {"heroes": 4, "level": 1}}
    files = {
        "markup.yaml": creature(MARKUP, {"name": MARKUP, "text": MARKUP}, with_captain="+2 bonus to Stamina"),
        "saga.yaml": creature("Saga", {"name": "Long Tale", "text": " ".join(SAGA)}),
        "oni.yaml": creature("鬼", {"name": "王", "text": ONI * 60}),
        "spy.yaml": creature("Spy", description="A baker.\n\n> [!gm]\n> A traitor."),
        "rows.yaml": creature("Rows", rolled("Wordy", *[f"{ROW} {ROW} end"] * 3)),
        "unbroken.yaml": creature("W" * 200, rolled("Endless", "1 damage", ROW * 12, "x" * 4000)),
        "horde.yaml": json.dumps(horde | {"groups": groups}),
        "newt.yaml": json.dumps(
            {
                "system": "tiny",
                "kind": "beast",
                "name": "Newt",
                "description": "Small and damp.",
                "moves": SAGA,
            }
        ),
    }
    sites.make_site(folder, files)
    path = os.pathsep.join(filter(None, [str(folder / "packages"), os.environ.get("PYTHONPATH")]))
    done = sites.run(folder, "build", "--audience", "gm", env={"PYTHONPATH": path})
    assert done.returncode == 0, done.stderr
    with Host({"/": folder / "site"}, unchanging=True) as host:
        yield host.url


def sound_faces(page, site, query):
    open_cards(page, site, query)
    assert page.get_by_role("alert").all_inner_texts() == []
    assert flaws(page) == []
    return faces(page)


def test_a_feature_that_overfills_a_card_is_broken_between_sentences(page, awkward):
    sides = sound_faces(page, awkward, "of=saga")
    assert "Long Tale" in sides[0]["features"]
    assert {face["resumed"] for face in sides[1:] if face["features"]} == {"Long Tale, continued"}
    assert [sentence for sentence in SAGA if sum(sentence in face["text"] for face in sides) != 1] == []


def test_a_script_without_spaces_is_broken_between_sentences_too(page, awkward):
    sides = sound_faces(page, awkward, "of=oni")
    assert len(sides) > 1
    assert sum(face["text"].count(ONI) for face in sides) == 60


def test_a_players_card_with_only_a_name_has_it_in_the_middle(page, awkward):
    sound_faces(page, awkward, "of=saga&player=1")
    card, name = (page.locator(f".sheet {part}").bounding_box() for part in (".face", ".name"))
    assert 0.3 < (name["y"] - card["y"]) / card["height"] < 0.5


def test_a_table_that_overfills_a_card_is_broken_between_its_rows(page, awkward):
    sides = sound_faces(page, awkward, "of=rows")
    assert len([face for face in sides if face["tiers"]]) > 1
    assert [row.count(f"{ROW} {ROW} end") for face in sides for row in face["tiers"]] == [1, 1, 1]


def test_even_a_row_or_a_word_that_is_larger_than_a_card_loses_nothing(page, awkward):
    sides = sound_faces(page, awkward, "of=unbroken&layout=duplex")
    rows = "".join(row for face in sides for row in face["tiers"])
    assert rows.count("word") == 12 * 40
    assert rows.count("x") == 4000
    assert sides[0]["name"] == "W" * 200


def test_a_captains_stamina_bonus_has_thresholds_of_its_own(page, awkward):
    [face] = sound_faces(page, awkward, "of=markup&size=tarot")
    assert " ".join(face["boxes"]) == "28 24 20 16 12 8 4 0 42 36 30 24 18 12 6 0"


def test_what_authors_write_stays_text(page, awkward):
    sides = sound_faces(page, awkward, "of=horde&layout=folded")
    assert {face["name"] for face in sides} == {MARKUP}
    assert page.locator("ff-print img").count() == 0


def test_a_roster_holds_any_number_of_groups(page, awkward):
    sides = [face for face in sound_faces(page, awkward, "of=horde") if face["route"] == "horde"]
    assert [name for face in sides for name in face["features"]] == [
        "Malice",
        *(f"Wave {n}" for n in range(60)),
    ]
    assert sides[-1]["number"] == f"{len(sides)} of {len(sides)}"


def test_a_game_with_only_a_template_gets_cards(page, awkward):
    sides = sound_faces(page, awkward, "of=newt")
    assert {face["name"] for face in sides} == {"Newt"}
    printed = printed_by_route(pdf_of(page), sides)["newt"]
    expected = ["Loose words. Fine print.", *SAGA, "An afterword.", "Test Site thanks Tiny."]
    assert [sentence for sentence in expected if squeezed(sentence) not in printed] == []
    assert page.locator(".sheet li").last.get_attribute("value") == "60"

    [face] = sound_faces(page, awkward, "of=newt&player=1")
    assert squeezed(face["text"]) == squeezed("Newt Small and damp. Test Site thanks Tiny.")


def test_a_card_that_faces_the_players_has_no_call_out_of_the_gms(page, awkward):
    assert "A traitor." in faces(open_cards(page, awkward, "of=spy"))[0]["text"]
    [face] = faces(open_cards(page, awkward, "of=spy&player=1"))
    assert ("A baker." in face["text"], "traitor" in face["text"]) == (True, False)
