"""`foefolio.game` is a promise. A name may be added here, and never taken away."""

import dataclasses
import importlib
import re

import pytest

from foefolio import game
from support import sites

NAMES = {
    "foefolio.game": "ALWAYS Authoring Derived Entry FieldPath Filled FormError Hooks Kind Request Site Start Variant Varied to_json with_values",
    "foefolio.game.encounters": "Encounter Group Member Party cast_of check_fight_limits encounter_sheet read_groups read_members written_members",
    "foefolio.game.text": "as_sentence closest either fold label_of lower_dice quoted slug split_words suggest whole_number without_controls without_wiki_links",
    "foefolio.game.formats": "BULLET Converted Document Draft Fields Formats HEADING LinkedWriter Mapping Node Notes Outline OutlineLine Passage PastedLine Position Reader Record Scalar Section Sequence Shelf Shelved Surroundings UnreadableError Writer as_data as_text in_words pasted_lines split_items texts_in to_json_text to_yaml",
}
MEMBERS = {
    "Entry": "adjustment build data error folder home id is_valid kind mentions model model_as name records references_are_valid route summary targets warn",
    "Site": "adjusted entry find plain relatives",
    "Hooks": "fight_fields first_questions forms kinds marks views",
    "Kind": "check check_linked derive facts label link noun outline parts plural role sheet summary vary",
    "Authoring": "derived respell start workings",
}


@pytest.mark.parametrize("module", NAMES)
def test_the_public_names_are_these_and_each_is_documented(module):
    public = importlib.import_module(module)
    assert sorted(public.__all__) == NAMES[module].split()
    pages = "".join(
        (sites.ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("games", "import-export")
    )
    documented = set(re.findall(r"`(\w+)`", pages))
    assert [name for name in public.__all__ if name not in documented or not hasattr(public, name)] == []


@pytest.mark.parametrize("name", MEMBERS)
def test_what_hooks_are_given_and_may_give_is_this(name):
    kind = getattr(game, name)
    if dataclasses.is_dataclass(kind):
        members = {each.name for each in dataclasses.fields(kind)}
    else:
        members = {each for each in (*vars(kind), *kind.__annotations__) if not each.startswith("_")}
    assert sorted(members) == MEMBERS[name].split()
