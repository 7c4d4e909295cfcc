"""`foefolio.game` is a promise. A name may be added here, and never taken away."""

import ast
import dataclasses
import importlib
import pkgutil
import re

import pytest

from foefolio import game
from support import sites

NAMES = {
    "foefolio.game": "ALWAYS Authoring Derived Entry FieldPath Filled FormError Hooks Kind Request Site Start Variant Varied to_json with_values",
    "foefolio.game.encounters": "Encounter Group Member Party cast_of check_fight_limits encounter_sheet read_groups read_members read_party written_members",
    "foefolio.game.text": "as_sentence closest either fold label_of leave_out_picture lines_without_pictures lower_dice quoted slug split_words suggest whole_number without_controls without_dice_roller without_wiki_links",
    "foefolio.game.formats": "Converted Document Draft Drafting Fields Formats LinkedWriter Mapping Node Notes Outline OutlineLine Passage Position Reader Record Scalar Section Sequence Shelf Shelved Surroundings TextHooks TextLine Translated Translator Unread UnreadableError Writer as_data as_text from_data in_words plain rewritten split_items texts_in to_json_text to_yaml without_book_marks",
    "foefolio.game.rules": "ALL ALWAYS ANY_DAMAGE Answer COUNT DiceError EngineError FLAG MAX_ITEMS MAX_TEXT Move Operations Optional Place Reader Roller RuleError SIGNED UNPUBLISHED Unmoved bars boolean capitalised chance_fields counted decimal describe dice_from frozen highest_for integer list_of listed mapping mean_fields number one_of parse_dice parse_formula percent plus record signed text word",
    "foefolio.game.fights": "AMOUNTS Action ActionGained Actions Aim Aimed Blow Budget Builder Card Cast Combatant Condition Control DEFEATED DamageDealt Extension FACES Fact Fell Field Game HEAL_FIELDS HIT_FIELDS HealthChanged LEFT MAX_COUNT MAX_FOES MEMBER_FIELDS Noted PLAN_EDITS Panel Part Plan PlannedGroup PlannedMember Play Prompt Result Reward Rolled Sheet Usage VERSION WAY Way about action_control add_member add_prompt aims_reader announce_hit befall change_counter conditions_of edit_member end_condition enter_fight even_shares filled heal_targets in_pieces keyed known land may_have numbered objection party_of plain reader_of take_out targets_field targets_of thrown using_action yet_to_act",
}
MEMBERS = {
    "Entry": "adjustment build data error folder formula home id is_valid kind mentions model model_as name records references_are_valid route summary targets warn",
    "Site": "adjusted entry find plain posted relatives",
    "Hooks": "fight_fields first_questions forms kinds marks views",
    "Kind": "check check_linked derive facts label link noun outline parts plural role sheet summary vary",
    "Authoring": "derived respell start workings",
}


@pytest.mark.parametrize("module", NAMES)
def test_the_public_names_are_these_and_each_is_documented(module):
    public = importlib.import_module(module)
    assert sorted(public.__all__) == NAMES[module].split()
    pages = "".join(page.read_text("utf-8") for page in sites.ROOT.glob("docs/*.md"))
    documented = set(re.findall(r"`(\w+)`", pages))
    assert [name for name in public.__all__ if name not in documented or not hasattr(public, name)] == []


def test_the_door_has_no_other_module():
    assert {f"foefolio.game.{each.name}" for each in pkgutil.iter_modules(game.__path__)} < NAMES.keys()


def test_the_shipped_games_take_only_public_names():
    taken = {
        (node.module, each.name)
        for path in (sites.ROOT / "generator/foefolio/systems").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and re.match(r"foefolio(?!\.systems)", node.module)
        for each in node.names
    }
    public = {(module, name) for module, names in NAMES.items() for name in names.split()}
    assert taken and {each for each in taken - public if ".".join(each) not in NAMES} == set()


@pytest.mark.parametrize("name", MEMBERS)
def test_what_hooks_are_given_and_may_give_is_this(name):
    kind = getattr(game, name)
    if dataclasses.is_dataclass(kind):
        members = {each.name for each in dataclasses.fields(kind)}
    else:
        members = {each for each in (*vars(kind), *kind.__annotations__) if not each.startswith("_")}
    assert sorted(members) == MEMBERS[name].split()
