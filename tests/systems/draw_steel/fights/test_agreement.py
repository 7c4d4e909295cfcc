"""Calculators, pages and the fight take each rule from one place."""

import random

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.game_file.registry import Games
from foefolio.systems.draw_steel.rules.conditions import CONDITIONS
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from support import html, sites
from support.playing import Playing, Shelf, send

IMP = {"route": "imp", "id": "imp", "name": "Imp", "stamina": 15, "scores": {"might": 2}}
AMBUSH = "system: {}\nkind: encounter\nname: Ambush\nparty: {{heroes: 2, level: 1}}\n"
AMBUSH += "groups: [{{members: [{{creature: Goblin Warrior}}]}}]\n"
CHANGES = {
    "save_needs(): 6": "save_needs(): 9",
    "creature.stamina / 2": "creature.stamina / 3",
    "bleeding_sides(): 6": "bleeding_sides(): 12",
    "slowed_speed(): 2": "slowed_speed(): 3",
    "players_need: 6": "players_need: 8",
}


def against(count=1, **own):
    plan = {"party": {"heroes": 2}, "groups": [{"members": [{"creature": "imp", "count": count}]}]}
    return Playing("draw-steel", [IMP | own], plan)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["draw-steel", "mine"])
def test_a_number_changed_in_a_copy_changes_calculators_pages_and_the_fight(tmp_path, game):
    goblin = sites.example("goblin-warrior").replace("system: draw-steel", f"system: {game}")
    sites.make_site(tmp_path, {})
    assert sites.foefolio(tmp_path, "new", "game", game, "--from", "draw-steel").exit_code == 0
    text = (tmp_path / f"games/{game}/game.yaml").read_text("utf-8")
    for was, now in CHANGES.items():
        assert text.count(was) == 1
        text = text.replace(was, now)
    files = {"content/goblin.yaml": goblin, "content/ambush.yaml": AMBUSH.format(game)}
    sites.write(tmp_path, {f"games/{game}/game.yaml": text, **files})
    catalog = compile_content(Project(tmp_path / "content", games=Games(tmp_path)))

    def ask(name, **fields):
        return send({"op": f"{game}.{name}", **fields}, catalog.engine)

    assert [ask("save", dice=[face])["ends"] for face in (8, 9)] == [False, True]
    assert ask("save_odds", turns=1)["rows"][0]["percent"] == "20%"
    assert "1d12 + level" in ask("conditions", conditions=["bleeding"])["reminders"][0]
    assert ask("bleeding", level=2, dice=[11])["total"] == 13
    assert [ask("initiative", dice=[face])["chooser"] for face in (7, 8)] == ["director", "heroes"]
    assert [ask("damage", maximum=15, amount=amount)["winded"] for amount in (9, 10)] == [False, True]

    fight = Shelf(catalog, catalog.engine).against("Goblin Warrior")
    fight.do("add_condition", unit="f1", condition="slowed", duration="save ends")
    assert ask("conditions", conditions=["slowed"], speed=6)["speed"] == 3
    assert "Speed 3" in str(fight.card("f1")["facts"])
    for face, tags in ((8, 1), (9, 0)):
        fight.do("take_turn", actor="g1")
        fight.do("next_round")
        fight.answer("Roll", dice=[face])
        assert len(fight.tags("f1")) == tags
    fight.hit("f1", 9)
    assert fight.tags("f1") == []
    fight.hit("f1", 1)
    assert fight.tags("f1") == ["winded"]

    site = sites.build(tmp_path)
    assert "winded 5" in (site / "data/rosters/ambush.json").read_text("utf-8")
    assert "A 9 or higher" in html.read(site / f"glossary/{game}/save-ends").text
    assert f'"op":"{game}.save_odds"' in (site / "tools/outcomes/index.html").read_text("utf-8")
    assert f'"{game}.save_odds"' in (tmp_path / f"games/{game}/assets/outcomes.js").read_text("utf-8")


def test_the_squad_calculator_and_the_fight_take_the_same_from_a_pool():
    chance = random.Random(1)

    def modifiers(*amounts):
        return [
            {"type": type, "amount": chance.choice(amounts)}
            for type in chance.sample([None, "fire", "cold"], 2)
        ]

    for _ in range(60):
        own = {"weaknesses": modifiers(None, 1, 4), "immunities": modifiers(None, 2, 5, "all"), "stamina": 5}
        amount, minions, type = (
            chance.randint(1, 12),
            chance.randint(1, 3),
            chance.choice(["", "fire", "holy"]),
        )
        area, ignores = chance.random() < 0.5, chance.random() < 0.3
        fight = against(8, organization="minion", **own)
        fight.hit("f1", amount, type=type, area=area, minions=minions, options={"ignores_immunity": ignores})
        hit = {
            "amount": amount,
            "targets": minions,
            "damage_type": type,
            "area": area,
            "ignores_immunity": ignores,
        }
        answer = send({"op": "draw-steel.squad_damage", **own, **hit})
        assert answer["pool"] == fight.state["foes"][0]["now"]["stamina"], (own, hit)


def test_tier_text_is_read_for_the_conditions_and_damage_types_that_the_fight_has():
    fight = Games()["draw-steel"].declared["fight"]
    assert [name for name, rule in fight["conditions"].items() if "text" in rule] == list(CONDITIONS)
    assert fight["damage_types"] == list(DAMAGE_TYPES)


def test_temporary_stamina_does_not_stack_and_goes_first():
    fight = against()
    for amount in (5, 3):
        fight.hit("f1", amount, do="heal", counter="temporary")
    fight.hit("f1", 7)
    assert (fight.state["foes"][0]["now"]["stamina"], fight.state["foes"][0]["now"]["temporary"]) == (13, 0)


@pytest.mark.parametrize(("name", "source"), [("taunted", "h2"), ("frightened", "h2"), ("dazed", "h1")])
def test_a_condition_does_not_stack_and_two_kinds_take_the_new_source(name, source):
    fight = against()
    for each in ("h1", "h2"):
        fight.do("add_condition", unit="f1", condition=name, source=each)
    assert fight.state["foes"][0]["conditions"] == [{"name": name, "source": source}]


def test_malicious_strike_stops_at_three_times_the_score():
    fight = against()
    fight.set_malice(20)
    assert "stops at 6" in fight.refused("buy", unit="f1", name="Malicious Strike", extra=5)
    assert any(step.endswith("= 6 extra damage") for step in fight.buy("f1", "Malicious Strike", extra=4))
    assert fight.figures()["Malice"] == "11"
