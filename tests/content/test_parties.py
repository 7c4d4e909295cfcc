"""Parties, and the encounters that name them."""

import json

import pytest

from foefolio.render.view import Renderer
from foefolio.site.data.indexes import data_files
from support.playing import send, shelf_of

HERO = "system: fifth-edition\nkind: hero\nac: 15\nhp: 12\nscores: {str: 16, dex: 12, con: 14, int: 8, wis: 10, cha: 10}\n"
PARTY = "system: fifth-edition\nkind: party\nname: The Band\n"
FIGHT = (
    "system: fifth-edition\nkind: encounter\nname: Ambush\ngroups: [{members: [{creature: rat, count: 2}]}]\n"
)
ENTRIES = {
    "ada.yaml": f"{HERO}name: Ada\nlevel: 2\n",
    "bram.yaml": f"{HERO}name: Bram\nlevel: 3\n",
    "cole.yaml": f"{HERO}name: Cole\nlevel: 3\n",
    "moss.yaml": "system: cairn\nkind: hero\nname: Moss\nhp: 4\nstr: 10\ndex: 10\nwil: 10\n",
    "mossy.yaml": "system: cairn\nkind: party\nname: Mossy\nheroes: [moss]\n",
    "rat.yaml": HERO.replace("hero", "monster") + "name: Rat\nsize: tiny\ntype: beast\ncr: 1\n",
    "Our Party/The Band.yaml": f"{PARTY}heroes: [ada, bram, cole]\n",
    "ambush.yaml": f"{FIGHT}party: the-band\n",
}
HEROES = ["ada", "bram", "cole"]


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return shelf_of(tmp_path_factory.mktemp("parties"), ENTRIES)


def published(shelf, name):
    return json.loads(data_files(Renderer(shelf.catalog))[name]())


def planned(sheet, action=None, **changes):
    return send(
        {"op": "fifth-edition.plan", "cast": sheet["cast"], "plan": sheet["plan"] | changes, "action": action}
    )


def test_a_party_publishes_its_heroes_their_sheets_and_its_numbers(shelf):
    assert not shelf.catalog.problems
    party = published(shelf, "data/sheets/our-party/the-band.json")
    assert (party["heroes"], party["party"]) == (HEROES, {"heroes": 3, "level": 3, "earned": 0})
    assert party["cast"] == [shelf.sheet(name)["fight"] for name in HEROES]
    assert all(sheet["is_hero"] for sheet in party["cast"])
    assert published(shelf, "data/parties.json")["cairn"] == [
        {"route": "mossy", "name": "Mossy", "heroes": [{"route": "moss", "name": "Moss"}]}
    ]


def test_heroes_are_not_among_the_foes(shelf):
    assert published(shelf, "data/bestiary.json")["names"] == ["Rat"]
    assert published(shelf, "data/foes.json") == {"cairn": [], "fifth-edition": ["rat"]}


def test_an_encounter_that_names_a_party_starts_with_its_heroes(shelf):
    plan = shelf.sheet("ambush")["plan"]
    assert (plan["heroes"], plan["party_route"], plan["party"]["level"]) == (HEROES, "our-party/the-band", 3)
    assert [hero["name"] for hero in shelf.start("ambush").state["heroes"]] == ["Ada", "Bram", "Cole"]
    assert shelf.catalog.by_id["ambush"].model.figures["Low up to"] == "450"


def test_the_builder_takes_size_and_level_from_the_heroes_and_writes_the_party_back(shelf):
    sheet = shelf.sheet("ambush")
    answer = planned(sheet, {"do": "set_party", "party": {"level": 9, "earned": 5}}, heroes=["ada"])
    assert answer["plan"]["party"] == {"heroes": 1, "level": 2, "earned": 5}
    assert "party: Our Party/The Band\n" in planned(sheet)["yaml"]
    assert "level: 3" in planned(sheet, heroes=[])["yaml"]


def test_the_builder_keeps_heroes_and_foes_apart(shelf):
    sheet = shelf.sheet("ambush")
    assert planned(sheet, heroes=["rat"])["error"] == "Rat is not a hero."
    assert (
        planned(sheet, {"do": "add", "creature": "ada"})["error"]
        == "Ada is a hero, and cannot join the foes."
    )


@pytest.mark.parametrize(
    ("text", "column", "code", "words"),
    [
        (f"{PARTY}heroes: [ada, bran]", 15, "unknown-reference", "Did you mean `bram`?"),
        (f"{PARTY}heroes: [ada, moss]", 15, "wrong-reference", "Name a Fifth Edition hero."),
        (f"{PARTY}heroes: [ada, rat]", 15, "wrong-reference", "Name a Fifth Edition hero."),
        (f"{PARTY}heroes: [ada, Ada]", 15, "repeated-hero", "Ada is in this party already."),
        (f"{PARTY}heroes: []", 9, "wrong-count", "Add 1 more."),
        (f"{FIGHT}party: mossy", 8, "wrong-reference", "Name a Fifth Edition party."),
        (f"{FIGHT}party: 4", 8, "wrong-type", "Write `party: {heroes: 4}`"),
        (f"{FIGHT}party: ada", 8, "wrong-reference", "Name a Fifth Edition party."),
        (f"{FIGHT}party: the-bend", 8, "unknown-reference", "Did you mean"),
        (FIGHT.replace("rat", "ada").strip(), 32, "wrong-reference", "Name a Fifth Edition monster."),
    ],
)
def test_a_wrong_name_is_one_error_with_its_place_and_mend(tmp_path, text, column, code, words):
    [problem] = shelf_of(tmp_path, ENTRIES | {"bad.yaml": text}).catalog.problems
    assert (problem.line, problem.column, problem.code) == (text.count("\n") + 1, column, code)
    assert words in f"{problem.cause} {problem.mend}"


@pytest.mark.parametrize(("size", "causes"), [(20, []), (21, ["`heroes` lists 21, but needs at most 20."])])
def test_a_party_has_20_heroes_at_most(tmp_path, size, causes):
    heroes = {f"h{number}.yaml": f"{HERO}name: H{number}" for number in range(size)}
    party = {"Our Party/The Band.yaml": f"{PARTY}heroes: {', '.join(heroes)}"}
    shelf = shelf_of(tmp_path, ENTRIES | heroes | party)
    assert [problem.cause for problem in shelf.catalog.problems] == causes
    assert causes or len(shelf.start("ambush").state["heroes"]) == 20
