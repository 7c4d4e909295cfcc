"""Ways of typing or saving an entry that change nothing."""

import codecs
import json
import re

import pytest
from ruamel.yaml import YAML

from foefolio.content.schemas.loading import schemas_of
from foefolio.game_file.registry import Games
from support.kinds import KINDS, compiled, read, with_keys, with_numbers
from support.sites import example

every_kind = pytest.mark.parametrize("kind", KINDS)

SAME = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no final newline": str.rstrip,
    "document markers": lambda text: f"---\n{text}...\n",
    "comments and blank lines": lambda text: re.sub(r"(?m)^(?=[a-z])", "\n# A remark.\n", text),
    "comments after values": lambda text: re.sub(r"(?m)(?<=[\d\]}])$", " # remark", text),
    "an anchor and its alias": lambda text: re.sub(
        r"(?m)^name: Subject$", "name: &n Subject\n<<: {name: *n}", text
    ),
    "a merge key": lambda text: text.replace("name: Subject", "<<: {name: Subject}"),
    "upper-case keys": lambda text: with_keys(text, str.upper),
    "keys as words": lambda text: with_keys(text, lambda key: key.replace("_", " ").title()),
    "keys with hyphens": lambda text: with_keys(text, lambda key: key.replace("_", "-")),
    "capitalised choices": lambda text: re.sub(
        r"(?m)\b(system|kind|organization|role|action|attribute|match): (.+)",
        lambda match: f"{match[1]}: {match[2].title()}",
        text,
    ),
    "full-width letters": lambda text: re.sub(
        r"(?<=kind: )\w+", lambda match: "".join(chr(ord(char) + 0xFEE0) for char in match[0]), text
    ),
    "quoted numbers": lambda text: with_numbers(text, '"{}"'.format),
    "numbers with a point": lambda text: with_numbers(text, "{}.0".format),
    "minus signs": lambda text: with_numbers(text, lambda number: number.replace("-", "−")),
    "en dashes": lambda text: with_numbers(text, lambda number: number.replace("-", "–")),
    "yes for true": lambda text: text.replace(": true", ": yes"),
    "lists without brackets": lambda text: re.sub(r"\[(.*)\]", r"\1", text),
    "optional keys with no value": lambda text: f"{text}notes:\nimage: ~\nformer_ids:\nformat: null\n",
    "JSON": lambda text: json.dumps(YAML(typ="safe").load(text), indent="\t"),
}


def test_the_samples_cover_every_kind():
    kinds = {(system.id, kind) for system in Games().values() for kind in schemas_of(system)}
    sampled = {re.search(r"system: (.+)\nkind: (.+)", text).groups() for text in KINDS.values()}
    alike_in_every_game = {"glossary", "table", "encounter", "item", "hero"}
    # A party is nothing without other files.
    assert (
        {kind for _, kind in kinds - sampled} - {"party"}
        <= alike_in_every_game
        <= {kind for _, kind in sampled}
    )


@every_kind
def test_each_way_of_writing_gives_the_same_entry(tmp_path, kind):
    clean = read(tmp_path, KINDS[kind])
    assert clean[0]["name"] == "Subject"
    assert clean[1] == []
    for way, change in SAME.items():
        assert read(tmp_path, change(KINDS[kind])) == clean, way


@every_kind
@pytest.mark.parametrize(
    ("name", "url"),
    [("a.yml", "a/"), ("a.YAML", "a/"), ("Fée Court/Élan Vital.yaml", "fee-court/elan-vital/")],
)
def test_any_file_name_gives_a_clean_url(tmp_path, kind, name, url):
    entry, problems = read(tmp_path, KINDS[kind], name)
    assert (entry["url"], problems) == (url, [])


@every_kind
def test_a_name_is_text_whatever_it_looks_like(tmp_path, kind):
    for name in ("No", "1984", "2026-13-45", "Null", "null", "1:30", "1e3", "0x1F", "007", "1.50", "true"):
        entry, problems = read(tmp_path, KINDS[kind].replace("name: Subject", f"name: {name}"))
        assert (entry["name"], problems) == (name, [])


def goblin(*edits):
    return compiled(example("goblin-spinecleaver", *edits))


def skurling(*edits):
    return compiled(example("skurling-fire-belcher", *edits))


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        ("climb", ["climb"]),
        ("Climb, swim", ["climb", "swim"]),
        ("climb and swim", ["climb", "swim"]),
        ("none", []),
        ("—", []),
        ("[why?]", ["why?"]),
    ],
)
def test_words_are_read_as_the_list(written, read_as):
    assert goblin("[climb]", written)["movement"] == read_as


def test_one_sentence_is_one_item_even_with_a_comma():
    entry = skurling("strengths:\n  - Fire cannot hurt it.", "strengths: Hides, and waits.")
    assert entry["strengths"] == ["Hides, and waits."]


def test_an_item_with_a_colon_stays_that_text():
    assert skurling("Fire cannot hurt it.", "Bite: nasty")["strengths"] == ["Bite: nasty"]


def test_damage_types_joined_by_and_are_separate():
    assert skurling("[fire]", "Fire damage and cold; acid")["immunities"] == ["fire", "cold", "acid"]


def test_languages_joined_by_and_are_separate():
    assert goblin("[Caelian, Szetch]", "Caelian and Szetch") == goblin()


def test_a_size_that_is_a_number_is_text():
    assert goblin("size: 1S", "size: 2")["size"] == "2"


def test_characteristics_may_be_given_by_their_letters():
    assert goblin("might", "M", "agility", "A", "reason", "r", "intuition", "I", "presence", "P") == goblin()


@pytest.mark.parametrize(
    "written", ["D8 fire", "1d8 Fire", "d8 fire damage", "d8 (fire)", "d8[fire]", "d8 fire."]
)
def test_damage_means_the_same_however_it_is_spelt(written):
    weapon = skurling("d8 fire", written)["weapons"][0]
    assert (weapon["damage_dice"].removeprefix("1"), weapon["damage_type"]) == ("d8", "fire")


@pytest.mark.parametrize("written", ["{fire: 5}", "[fire 5]", "Fire 5", "\n  - fire: 5", "\n  Fire: 5"])
def test_an_immunity_has_many_spellings(written):
    entry = goblin("stability: 0", f"immunities: {written}")
    assert entry["immunity_values"] == [{"type": "fire", "amount": 5}]


@pytest.mark.parametrize(
    "written", ["fire 5; cold 3", "fire 5 cold 3", "fire 5 and cold 3", '["fire 5, cold 3"]']
)
def test_each_immunity_with_an_amount_stands_alone(written):
    assert goblin("stability: 0", f"immunities: {written}")["immunities"] == ["fire 5", "cold 3"]


@pytest.mark.parametrize(
    ("written", "duration"),
    [("M < 2 slowed (Save Ends)", "save ends"), ("m<2 slowed (Eot)", "EoT"), ("M<2 Slowed (EOT)", "EoT")],
)
def test_potencies_and_durations_mean_the_same_in_any_case(written, duration):
    effect = goblin("push 4", written)["features"][0]["effects"][0]
    assert effect["tiers"][2]["potencies"] == [{"characteristic": "might", "value": 2}]
    assert effect["clauses"][2][1]["conditions"] == [{"name": "slowed", "duration": duration}]


def test_a_named_potency_follows_the_highest_characteristic():
    edits = "push 1", "M < WEAK prone", "might: 2", "might: 3", "roll: +2", "roll: +3"
    entry = goblin(*edits, "ev: 3", "ev: 3\nsilence: characteristic-formula")
    assert entry["features"][0]["effects"][0]["tiers"][0]["potencies"][0]["value"] == 1


def test_two_effects_without_names_are_both_kept():
    entry = goblin("  - name: Crafty", "      - text: First.\n      - text: Second.\n  - name: Crafty")
    assert [effect.get("text") for effect in entry["features"][0]["effects"]] == [None, "First.", "Second."]


def test_dice_past_the_limits_are_plain_text_in_prose():
    assert skurling("d6 fire-seeds", "9999d9999 seeds")["carrying"][0] == "9999d9999 seeds"


@pytest.mark.parametrize("cost", ["3", "3 malice", "Malice 3", "malice: 3"])
def test_a_malice_cost_is_the_same_whichever_word_comes_first(tmp_path, cost):
    clean = KINDS["malice"]
    assert read(tmp_path, clean.replace("3 Malice", f'"{cost}"')) == read(tmp_path, clean)
