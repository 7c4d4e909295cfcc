"""What the builder, the tracker and `check` say of a number that is too large or too small."""

import pytest

from foefolio.content.schemas.loading import schemas_of
from foefolio.engine.fights.counts import MAX_COUNT
from foefolio.engine.fights.state import MAX_HEROES
from foefolio.game_file.registry import Games
from support import sites
from support.playing import Playing, Shelf, send

WARRIOR = "draw-steel/goblins/goblin-warrior"
SQUAD = {"do": "edit", "group": 0, "member": 0, "to": "0"}


def edited(sheet, action):
    return send(
        {"op": f"{sheet['system']}.plan", "cast": sheet["cast"], "plan": sheet["plan"], "action": action}
    )


def test_removing_a_squad_leaves_its_captain_in_its_place(shelf):
    answer = edited(shelf.sheet("brazier-chamber"), {"do": "remove", "group": 0, "member": 0})
    assert answer["plan"]["groups"][0]["members"] == [{"creature": WARRIOR}]
    assert answer["budget"]["figures"][0] == ["EV", "27"]


@pytest.mark.parametrize(
    ("encounter", "action", "error"),
    [
        ("brazier-chamber", SQUAD | {"count": 0}, "Count must be from 1 to 8, not 0."),
        ("brazier-chamber", SQUAD | {"count": 100}, "Count must be from 1 to 8, not 100."),
        ("brazier-chamber", SQUAD | {"count": 2.5}, "Count must be a whole number from 1 to 8, not 2.5."),
        ("brazier-chamber", {"party": {"level": -1}}, "Level must be from 1 to 10, not −1."),
        ("brazier-chamber", {"party": {"heroes": 10**7}}, "Heroes must be from 1 to 20, not 10000000."),
        ("the-drowned-mill", {"party": {"ap": -2}}, "AP each must be from 1 to 20, not −2."),
        ("the-drowned-mill", SQUAD | {"count": 0}, "Count must be from 1 to 99, not 0."),
    ],
)
def test_the_builder_gives_a_fields_own_range(shelf, encounter, action, error):
    assert edited(shelf.sheet(encounter), {"do": "set_party"} | action)["error"] == error


def test_the_tracker_gives_a_fields_own_range(shelf, brazier):
    hit = {"amount": 3, "targets": [{"id": "f1", "minions": 0}]}
    assert brazier.refused("damage", **hit) == "Minions hit must be from 1 to 4, not 0."
    assert brazier.refused("set_counters", unit="", now={"malice": 1.5}).startswith("Malice must be a whole")
    assert brazier.refused("join", creature=WARRIOR, count=0) == "How many must be from 1 to 99, not 0."
    mill = shelf.start("the-drowned-mill")
    mill.do("withdraw", unit="f1")
    assert mill.refused("rejoin", unit="f1", health=-1) == "HP must be from 0 to 35, not −1."


def encounter(system, members, more=""):
    party = "party: {heroes: 4, level: 1}\n" if system == "draw-steel" else ""
    return (
        f"system: {system}\nkind: encounter\nname: Horde\n{party}groups: [{{members: [{members}]}}]\n{more}"
    )


def horde(system, size):
    if system == "opposition":
        foe = "creature: tentacled-quigling"
        return encounter(system, f"{{{foe}, count: 90}}, {{{foe}, count: {size - 90}}}")
    members = (
        "{creature: goblin-warrior, count: 90}, {creature: goblin-sniper, count: 8, captain: goblin-warrior}"
    )
    return encounter(system, members, f"terrain: [{{terrain: rendering-vat, count: {size - 92}}}]")


@pytest.mark.slow
@pytest.mark.parametrize("system", ["draw-steel", "opposition"])
def test_check_and_the_builder_refuse_just_what_the_tracker_cannot_start(tmp_path, system):
    too_many = "A fight has 100 foes at most, but this one would have 101."
    files = {
        "full.yaml": horde(system, 100),
        "over.yaml": horde(system, 101).replace("Horde", "Over"),
        "wordy.yaml": horde(system, 99).replace("Horde", "Wordy") + f"\ndescription: {'a' * 10_001}",
    }
    catalog = sites.compile_files(sites.copy_shipped_site(tmp_path), files)
    assert [(each.code, each.cause) for each in catalog.problems] == [
        ("out-of-range", too_many),
        ("out-of-range", "A fight takes 10,000 characters of this text at most, but it has 10,001."),
    ]
    full = Shelf(catalog).sheet("full")
    assert len(Playing(system, full["cast"], full["plan"]).state["foes"]) == 100
    assert edited(full, {"do": "add", "creature": full["cast"][0]["route"]})["error"] == too_many
    assert edited(full, SQUAD | {"count": 91})["error"] == too_many
    full["plan"]["groups"][0]["members"][0]["count"] = 99
    assert edited(full, SQUAD | {"count": 98})["ok"]


@pytest.mark.parametrize("system", ["draw-steel", "opposition"])
def test_the_schemas_have_the_engines_limits(system):
    fields = schemas_of(Games()[system])["encounter"]["properties"]
    member = fields["groups"]["items"]["properties"]["members"]["items"]["properties"]
    assert (fields["party"]["properties"]["heroes"]["maximum"], member["count"]["maximum"]) == (
        MAX_HEROES,
        MAX_COUNT,
    )


def test_namesakes_are_told_apart_as_captains_and_as_targets(shelf):
    sheet = shelf.sheet("brazier-chamber")
    warrior = next(each for each in sheet["cast"] if each["route"] == WARRIOR)
    sheet["cast"] += [warrior | {"route": "veteran", "summary": "Level 5"}, warrior | {"route": "twin"}]
    captain = edited(sheet, None)["panels"][0]["cards"][0]["inputs"]["fields"][-1]
    assert [label for _, label in captain["choices"][1:]] == [
        f"Goblin Warrior ({WARRIOR})",
        "Goblin Warrior (Level 5)",
        "Goblin Warrior (twin)",
    ]
    plan = {"groups": [{"members": [{"creature": WARRIOR}, {"creature": "veteran"}]}]}
    foes = Playing("draw-steel", sheet["cast"], plan).state["foes"]
    assert [foe["name"] for foe in foes] == ["Goblin Warrior 1", "Goblin Warrior 2"]
