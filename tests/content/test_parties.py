"""Parties, and the encounters that name them."""

import json

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.project import Project
from foefolio.content.published import published_by
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
from foefolio.site.data.indexes import data_files
from foefolio.site.workshop.requests import Workshop
from support import declared
from support.playing import Shelf, send, shelf_of
from support.sites import ROOT, foefolio, make_site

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
    assert shelf.catalog.by_id["ambush"].model.figures["Low up to"] == "400"  # 100 + 150 + 150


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


@pytest.mark.parametrize(("mark", "audience"), [("audience: gm", "players"), ("draft: true", "gm")])
def test_a_hidden_hero_takes_the_party_and_its_encounter_along(tmp_path, mark, audience):
    whole = shelf_of(tmp_path, ENTRIES | {"cole.yaml": f"{ENTRIES['cole.yaml']}{mark}"}).catalog
    edition = edition_of(whole, audience).catalog
    assert [entry.id for entry in edition.entries] == ["ada", "bram", "moss", "mossy", "rat"]
    assert [problem.code for problem in edition.problems] == ["needs-gm-entry"] * 2
    files = [make().decode() for make in data_files(Renderer(edition)).values()]
    assert "cole" not in "".join([*files, json.dumps(published_by(edition))]).lower()


def test_pages_rosters_cards_and_search_name_the_party(shelf):
    view, by_id = Renderer(shelf.catalog).view(), shelf.catalog.by_id
    for entry in ("ambush", "Our Party/The Band"):
        assert all(
            f'href="{link}/"' in view.stat_block(by_id[entry]) for link in ["our-party/the-band", *HEROES]
        )
    assert "data-enlist" not in view.stat_block(by_id["ada"])
    assert "Bram" in published(shelf, "data/rosters/ambush.json")
    decks = published(shelf, "data/cards.json")["decks"]
    assert (decks["ambush"], decks["our-party/the-band"][1:]) == (["ambush", "rat"], HEROES)
    assert {"Ada", "The Band"} <= {row[0] for row in published(shelf, "data/names.json")}


def test_show_and_the_exports_name_the_party(tmp_path):
    site = make_site(tmp_path, ENTRIES)
    assert "Party: The Band" in foefolio(site, "show", "ambush").stdout
    assert "Bram: Level 3" in foefolio(site, "show", "the-band").stdout
    assert foefolio(site, "export", "markdown", "--out", "out").exit_code == 0
    assert "The Band" in (site / "out/ambush.md").read_text("utf-8")


def test_a_party_from_the_workshop_has_its_own_heroes_and_the_sites(shelf, tmp_path):
    workshop = Workshop(json.loads(json.dumps(published_by(shelf.catalog))), tmp_path)
    workshop.know([{"id": "dee", "text": f"{HERO}name: Dee\nlevel: 4"}])
    party = workshop.finish({"id": "duo", "text": f"{PARTY}heroes: [ada, dee]"})["playable"]
    assert party["party"]["heroes"] == [{"route": "ada", "name": "Ada"}, {"route": "~/dee", "name": "Dee"}]
    assert [sheet["route"] for sheet in party["sheet"]["cast"]] == party["deck"][1:] == ["ada", "~/dee"]
    assert (party["sheet"]["party"]["level"], party["facts"]) == (3, None)


def test_an_encounters_formulas_may_take_each_heros_own_number(tmp_path):
    game = """name: G
lookups: {worth: {1: 10, 2: 20, 3+: 100}}
kinds:
  foe: {fields: {hp: {default: 1}}}
  player: {role: hero, fields: {hp: {default: 1}, rank: {default: 1}}}
encounters: {party: {rank: 1-9, luck: 0}, budget: sum(worth(party.rank)) + luck}
"""
    fight = "encounter\ngroups: [{members: [{creature: Rat}]}]\nparty:"
    entries = {
        "Rat": "foe",
        "Ann": "player",
        "Bo": "player\nrank: 3",
        "Both": "party\nheroes: [Ann, Bo]\nluck: 5",
        "Named": f"{fight} Both",
        "Counted": f"{fight} {{heroes: 2, rank: 2}}",
    }
    catalog = declared.compiled(
        tmp_path, game, *(f"system: own\nname: {n}\nkind: {k}" for n, k in entries.items())
    )
    assert [entry.model.figures["Budget"] for entry in catalog.entries[-2:]] == ["115", "40"]
    sheet = Shelf(catalog).sheet("Named")
    request = {"op": "own.plan", "cast": sheet["cast"], "plan": sheet["plan"]}
    assert ["Budget", "115"] in send(request, catalog.project.games.engine())["budget"]["figures"]


@pytest.mark.parametrize("encounter", ["The Drowned Mill", "The Last Hedge", "The Casting Pit"])
def test_each_shipped_hero_can_attack_in_their_tutorial_fight(tutorials, encounter):
    fight = tutorials.start(encounter)
    heroes = [sheet for sheet in fight.cast if sheet.get("is_hero")]
    assert len(heroes) == len(fight.state["heroes"]) >= 3
    for unit, hero in zip(fight.state["heroes"], heroes, strict=True):
        attack = next(
            each for each in hero["actions"] if any("damage" in way for way in each.get("ways", ()))
        )
        assert fight.use(unit["id"], attack["name"], "f1", dice=[2])


@pytest.fixture(scope="module")
def tutorials():
    return Shelf(compile_content(Project(ROOT / "content", games=Games())))
