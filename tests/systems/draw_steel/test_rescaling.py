"""A creature at another level, organization or role: in a variant, an encounter and a fight."""

from pathlib import Path

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.content.reading.files import Texts
from foefolio.game_file.registry import Games
from foefolio.render.view import Renderer
from foefolio.site.data.cards import card_files
from foefolio.site.data.indexes import sheet_of
from foefolio.site.settings import read_project
from foefolio.systems.draw_steel.rules import formulas
from foefolio.systems.draw_steel.rules.fight.sheets import read_monster, write_monster
from foefolio.systems.draw_steel.rules.levels import at_level
from foefolio.systems.draw_steel.rules.reading.renumbering import damage_edit, edited, potency_edits
from foefolio.systems.draw_steel.rules.rescaling import Rank, Rescaled, rescale_to
from support.playing import Shelf, send
from support.sites import ROOT, example

FILES = {
    f"{path.parent.name}/{path.name}": path.read_text("utf-8")
    for path in (ROOT / "content/draw-steel").glob("*/*.*")
    if path.suffix != ".md"
}
RAID = """\
system: draw-steel
kind: encounter
name: Raid
party: {heroes: 2, level: 4}
groups:
  - members: [{creature: goblin-warrior, level: 4, count: 2}, {creature: goblin-warrior}]
  - members: [{creature: goblin-sniper, count: 4, level: 5, captain: goblin-warrior, captain_level: 7}]
"""
LATER = "system: draw-steel\nkind: malice\nname: More\nlevel: 4\nfeatures: [{name: Howl, cost: 3, text: Aa.}]"


def site(files):
    return compile_content(Project(Path(), games=Games()), Texts(FILES | files))


def variant(base, fields, codes=()):
    catalog = site({"x.yaml": f"extends: {base}\nname: X\n{fields}"})
    assert [each.code for each in catalog.problems] == list(codes)
    return catalog.by_path["x.yaml"]


def tiers(creature, name):
    feature = next(each for each in creature.features if each.name == name)
    return [feature.effects[0].roll, *(tier.text for tier in feature.effects[0].tiers)]


def test_each_number_moves_by_its_formulas_difference():
    entry = variant("goblin-warrior", "level: 4")
    goblin = entry.model
    assert (goblin.ev, goblin.stamina, goblin.free_strike) == (6, 30, 2)
    assert list(goblin.characteristics.values()) == [-2, 3, 0, 0, -1]
    assert tiers(goblin, "Spear Charge") == [3, "5 damage", "7 damage", "8 damage"]
    assert tiers(goblin, "Bury the Point")[1] == "7 damage; M<1 bleeding (save ends)"
    assert (
        str(entry.variation.moves[1]) == "Stamina 15 → 30: The formula goes from 15 to 30, so it moves by +15"
    )


def test_what_a_variant_writes_is_not_moved():
    entry = variant("goblin-warrior", "level: 4\nstamina: 33\nfeatures: [{name: Spear Charge, rename: Poke}]")
    assert (entry.model.stamina, tiers(entry.model, "Poke")[1]) == (33, "5 damage")
    assert "Stamina" not in [move.label for move in entry.variation.moves]


def test_a_tests_damage_moves_from_high_to_low_and_numbers_in_prose_stay():
    entry = variant("old-vigil", "level: 10")
    assert list(entry.model.characteristics.values()) == [5, -1, 0, 2, 5]
    assert tiers(entry.model, "Vespers") == [
        None,
        "20 psychic damage; frightened (save ends)",
        "14 psychic damage; frightened (EoT)",
        "No effect",
    ]
    assert tiers(entry.model, "Moth to the Flame") == [5, "Pull 2", "Pull 4", "Pull 6"]
    assert tiers(entry.model, "Waxfall")[3] == "23 fire damage; A<6 restrained (save ends)"
    assert ("Spatter", "The target takes 4 fire damage.") in [
        (e.label, e.text) for e in entry.variation.unmoved
    ]


def test_a_leader_becomes_a_solo():
    solo = variant("mother-chandler", "organization: solo").model
    assert (solo.ev, solo.stamina, solo.turns) == (60, 300, 2)
    ending, action = solo.features[-2:]
    assert (ending.name, "10 damage" in ending.text, action.price) == ("End Effect", True, 5)
    assert variant("mother-chandler", "organization: solo\nlevel: 5").model.stamina == 400


def test_another_organization_drops_what_no_longer_fits_and_may_need_a_role():
    platoon = variant("goblin-sniper", "organization: platoon").model
    assert (platoon.stamina, platoon.with_captain, tiers(platoon, "Bow")[1]) == (20, "", "6 damage")
    assert variant("mother-chandler", "organization: elite", ["missing-field"]).model is None
    assert variant("goblin-warrior", "organization: null\nlevel: 4", ["not-rescaled"]).model.stamina == 15


@pytest.mark.parametrize(
    ("text", "by", "now"),
    [
        ("3 fire damage, 2 cold damage; M<0 prone", 2, "5 fire damage, 2 cold damage; M<2 prone"),
        ("3 damage; A < 1 slowed", -4, "1 damage; A < −3 slowed"),
        ("Push 2; **4** [[fire]] damage; M<WEAK prone", 1, "Push 2; **5** [[fire]] damage; M<WEAK prone"),
        ("2d6 + 3 damage", 2, "2d6 + 5 damage"),
        ("1d6 damage", 2, "1d6 + 2 damage"),
        ("2d6+1 damage", -9, "2d6 − 1 damage"),
        ("0 damage; damage weakness 3", 2, "0 damage; damage weakness 3"),
    ],
)
def test_only_a_tiers_first_damage_and_its_potencies_move(text, by, now):
    assert edited(text, [damage_edit(text, by), *potency_edits(text, by)]) == now


def test_a_copy_that_keeps_a_lower_levels_damage_is_warned_of():
    edits = "level: 1", "level: 4", "ev: 3", "ev: 6", "stamina: 15", "stamina: 30", "agility: 2", "agility: 3"
    copy = example("goblin-warrior", *edits).replace("roll: +2", "roll: +3").replace("roll: 2", "roll: 3")
    [problem] = site({"copy.yaml": copy}).problems
    assert (problem.code, problem.cause) == (
        "damage-formula",
        "Spear Charge deals 3 / 4 / 5, but for a level 4 horde harrier the formula gives 6 / 8 / 9.",
    )


def test_a_members_level_reaches_the_ev_the_cards_and_the_fight():
    catalog = site({"raid.yaml": RAID, "goblins/more.yaml": LATER})
    assert (catalog.problems, catalog.by_id["raid"].model.ev) == ([], 2 * 6 + 3 + 7 + 9)
    files = card_files(Renderer(catalog))
    assert files["data/cards.json"]()["decks"]["raid"][1:] == [
        "goblins/goblin-warrior",
        "goblins/goblin-warrior?level=4",
        "goblins/goblin-sniper?level=5",
        "goblins/goblin-warrior?level=7",
        "goblins/goblin-malice",
        "goblins/more",
    ]
    assert "Goblin Warrior 1 (level 4)" in files["data/rosters/raid.json"]()
    fight = Shelf(catalog).start("raid")
    assert [foe["now"]["stamina"] for foe in fight.state["foes"]] == [30, 30, 15, 4 * 8, 45]
    assert "Howl" in str(fight.panels)
    assert "Howl" not in str(Shelf(catalog).against("goblin-warrior").panels)


def test_the_builder_keeps_levels_through_its_edits():
    sheet = Shelf(site({"raid.yaml": RAID})).sheet("raid")

    def built(action):
        answer = send(
            {"op": "draw-steel.plan", "cast": sheet["cast"], "plan": sheet["plan"], "action": action}
        )
        return dict(answer["budget"]["figures"])["EV"], answer["yaml"]

    assert str(built({"do": "arrange"})[0]) == "31"
    assert str(built({"do": "remove", "group": 1, "member": 0})[0]) == "24"
    ev, yaml = built({"do": "edit", "group": 0, "member": 1, "to": "0", "level": 10})
    assert site({"raid.yaml": yaml}).by_id["raid"].model.ev == int(ev) == 40


@pytest.fixture(scope="module")
def book(corpus_project):
    return compile_content(read_project(corpus_project / "mkdocs.yml"))


def ranked(book):
    found = [entry for entry in book.entries if entry.kind == "creature" and entry.model.organization]
    assert len(found) > 250
    return found


def test_at_most_one_of_the_books_files_in_fifty_is_warned_of_its_damage(book):
    warned = [each for each in book.problems if each.code == "damage-formula"]
    assert 0 < len(warned) <= len(ranked(book)) / 50


def test_the_books_creatures_are_themselves_at_their_own_rank_and_valid_at_others(book):
    for at, entry in enumerate(ranked(book)):
        creature = entry.model
        assert (
            rescale_to(creature, Rank.of(creature.level, creature.organization, creature.role)) == Rescaled()
        )
        # Each level, organization and role comes round many times.
        fields = {"level": at % 11 + 1, "organization": formulas.ORGANIZATIONS[at % 6]}
        role = {} if fields["organization"] in formulas.VILLAINS else {"role": formulas.ROLES[at // 6 % 9]}
        assert book.adjusted(entry, **fields, **role).model.level == fields["level"]


def test_a_fight_rescales_the_books_creatures_as_a_variant_does(book):
    def by_name(sheet):
        return sheet | {"id": "", "later_features": [], "features": sorted(map(str, sheet["features"]))}

    for at, entry in enumerate(ranked(book)):
        level = at % 9 + 1
        fought = at_level(read_monster(sheet_of(entry, book)["fight"], "").creature, level)
        written = read_monster(sheet_of(book.adjusted(entry, level=level), book)["fight"], "").creature
        assert by_name(write_monster(fought)) == by_name(write_monster(written)), entry.id


def test_the_level_2_rivals_rescale_to_the_books_higher_ones(book):
    rivals = [entry.model for entry in ranked(book) if entry.name.startswith("Rival")]
    first = {entry.name: entry for entry in ranked(book) if entry.model in rivals and entry.model.level == 2}
    pairs = [
        (each, book.adjusted(first[each.name], level=each.level).model) for each in rivals if each.level > 2
    ]
    assert len(pairs) == 21
    for printed, rescaled in pairs:
        assert (rescaled.ev, rescaled.stamina, rescaled.highest) == (
            printed.ev,
            printed.stamina,
            printed.highest,
        )
        assert abs(rescaled.free_strike - printed.free_strike) <= 1
