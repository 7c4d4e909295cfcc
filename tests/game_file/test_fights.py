import random
import re
from pathlib import Path

import pytest

from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.content.reading.files import Texts
from foefolio.game_file.registry import Games
from support.declared import edited, faults
from support.playing import Shelf, controls_of, filled_in
from support.sites import write

ROOT = Path(__file__).parents[2]
HEARTHFALL = re.search(r'game.yaml"\n(.*?)```', (ROOT / "docs/game-fights.md").read_text("utf-8"), re.S)[1]
BEAR = """\
system: hearthfall
kind: adversary
name: Cave Bear
points: 4
hp: 7
thresholds: 8/15
attacks: [{name: Claws, damage: d8}, {name: Maul, damage: 3d8, fear: 2}]
"""


def shelf_of(folder, texts):
    games = Games(folder)
    return Shelf(compile_content(Project(folder, games=games), Texts(texts)), games.engine())


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    files = [*ROOT.glob("content/cairn/*.yaml"), *ROOT.glob("content/fifth-edition/*.yaml")]
    return shelf_of(tmp_path_factory.mktemp("shipped"), {f.name: f.read_text("utf-8") for f in files})


@pytest.fixture
def hearthfall(tmp_path):
    write(tmp_path, {"games/hearthfall/game.yaml": HEARTHFALL})
    return shelf_of(tmp_path, {"bear.yaml": BEAR})


def last_prompt(fight):
    return fight.screen["prompts"][-1]


def action(fight, unit, name):
    return next(each["action"] for each in fight.card(unit)["controls"] if each["label"] == name)


def test_cairn_damage_passes_armor_and_hp_and_the_save_uses_the_new_str(shipped):
    fight = shipped.start("The Last Hedge")
    fight.hit("f1", 10)
    assert fight.figures("f1") == {"HP": "0/6", "STR": "9/12"}
    assert "Success 45%" in last_prompt(fight)["note"]
    fight.do("roll_prompt", prompt=last_prompt(fight)["id"], dice=[10])
    assert fight.card("f1")["out"]
    assert "Morale" in last_prompt(fight)["title"]


def test_a_cairn_foe_that_is_left_with_hp_makes_no_save(shipped):
    fight = shipped.start("The Last Hedge")
    asked = fight.prompts
    fight.hit("f1", 7)
    assert (fight.figures("f1"), fight.prompts) == ({"HP": "0/6", "STR": "12/12"}, asked)


def test_a_lone_cairn_foe_tests_morale_at_0_hp(shipped):
    fight = shipped.against("Peat Stoat")
    fight.hit("f1", 3)
    fight.do("roll_prompt", prompt=last_prompt(fight)["id"], dice=[9])
    assert "Peat Stoat flees" in fight.entry["told"]


def test_two_cairn_dice_keep_the_higher(shipped):
    fight = shipped.against("Peat Stoat")
    fight.do("use", unit="f1", action=0, targets=[{"id": "h1"}], dice=[2, 5])
    assert fight.entry["told"][-1] == "5 damage to Hero 1"


def test_a_detachment_attacks_one_creature_with_a_d12(shipped):
    fight = shipped.against("Turnip Levy")
    fight.do("use", unit="f1", action=0, targets=[{"id": "h1"}], dice=[12])
    assert fight.entry["total"] == 12


@pytest.mark.parametrize(("type", "left"), [("fire", 100), ("thunder", 83), ("poison", 105), ("cold", 94)])
def test_fifth_edition_damage_is_halved_doubled_or_stopped_by_type(shipped, type, left):
    fight = shipped.against("The Unrung Bell")
    fight.hit("f1", 11, type=type)
    assert fight.figures("f1")["HP"] == f"{left}/105"


def test_a_resistance_with_a_condition_is_asked_about(shipped):
    fight = shipped.against("The Unrung Bell")
    fight.hit("f1", 9, type="slashing")
    assert fight.figures("f1")["HP"] == "105/105"
    fight.do("answer", prompt=last_prompt(fight)["id"], yes=True)
    assert fight.figures("f1")["HP"] == "101/105"


def test_a_critical_hit_doubles_the_dice_and_not_the_bonus(shipped):
    fight = shipped.against("Slag Imp")
    fight.do("use", unit="f1", action=0, targets=[{"id": "h1"}], inputs={"ac": 30}, dice=[20, 4, 2])
    assert fight.entry["told"][-2:] == ["Against Hero 1: Critical hit", "9 fire damage to Hero 1"]


def test_a_creature_cannot_have_a_condition_that_it_is_immune_to(shipped):
    fight = shipped.against("Slag Imp")
    assert fight.refused("add_condition", unit="f1", condition="poisoned") == "Slag Imp cannot be poisoned."


@pytest.mark.parametrize(("damage", "left"), [(7, 6), (8, 5), (14, 5), (15, 4)])
def test_a_threshold_marks_one_two_or_three(hearthfall, damage, left):
    fight = hearthfall.against("Cave Bear")
    fight.hit("f1", damage)
    assert fight.figures("f1") == {"HP": f"{left}/7"}


def test_an_action_spends_from_the_gms_pool(hearthfall):
    fight = hearthfall.against("Cave Bear", heroes=3)
    maul = {key: value for key, value in action(fight, "f1", "Maul").items() if key != "do"}
    fight.do("use", **maul)
    assert fight.figures()["Dread"] == "1/12"
    assert fight.refused("use", **maul) == "Maul costs 2, and Dread is at 1."


def test_an_empty_counter_brings_its_condition(hearthfall):
    fight = hearthfall.against("Cave Bear")
    fight.do("count", unit="f1", counter="stress", by=-3)
    assert fight.tags("f1") == ["Vulnerable", "Stress 0/3"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("take_from: hp", "take_from: hpp", "hp"),
        ("order: free", "order: fre", "free"),
        ("{dread: fear}", "{dred: fear}", "dread"),
        ("from: attacks", "from: atacks", "attacks"),
        ("cost: points", "cost: pionts", "points"),
    ],
)
def test_a_wrong_name_in_a_fight_is_placed_and_the_right_one_offered(tmp_path, old, new, said):
    text = edited(HEARTHFALL, old, new)
    (problem,) = faults(tmp_path, text)
    assert new in text.splitlines()[problem.line - 1]
    assert f"`{said}`" in f"{problem.cause} {problem.mend}"


@pytest.mark.parametrize("encounter", ["The Last Hedge", "The Casting Pit"])
@pytest.mark.parametrize("seed", range(3))
def test_any_button_gives_a_step_or_a_refusal(shipped, encounter, seed):
    chance, fight, taken = random.Random(seed), shipped.start(encounter), 0
    for _ in range(60):
        screen = fight.screen
        hit = {"do": "damage", "amount": chance.randrange(9), "targets": [{"id": f"f{chance.randint(1, 4)}"}]}
        pressed = filled_in(chance.choice([*controls_of(screen)]), screen, chance)
        answer = fight.attempt(hit if chance.random() < 0.2 else pressed)
        assert answer["ok"] or answer["error"].endswith("."), answer
        taken += answer["ok"]
    assert taken > 20


def test_a_fifth_edition_hero_has_resistances_and_earns_the_xp_of_the_fallen(shipped):
    fight = shipped.against("Slag Imp", count=3, heroes=4, earned=300)
    fight.do("edit_hero", hero="h1", scores={"hp": 20}, traits={"resistances": "Fire, cold"})
    fight.hit("h1", 9, type="fire")
    assert fight.figures("h1") == {"HP": "16/20"}
    fight.hit("f1", 50)
    fight.do("withdraw", unit="f2")
    fight.do("end_fight")
    assert fight.screen["party"] == {"heroes": 4, "earned": 325}


def test_a_reward_adds_up_fractional_costs_before_it_rounds(tmp_path):
    game = edited(HEARTHFALL, "points: number", "points: fraction")
    game += "  party: {renown: 0}\n  reward: {renown: 10 * cost}\n"
    write(tmp_path, {"games/hearthfall/game.yaml": game})
    shelf = shelf_of(tmp_path, {"bear.yaml": edited(BEAR, "points: 4", "points: 1/2")})
    fight = shelf.against("Cave Bear", count=3)
    for unit in ("f1", "f2", "f3"):
        fight.do("withdraw", unit=unit)
    fight.do("end_fight")
    assert fight.screen["party"]["renown"] == 15
