import base64
import json
import re

import pytest
from ruamel.yaml import YAML

from foefolio.game_file.registry import Games
from foefolio.site.workshop.importing import PASTED, import_texts
from support.workshop import WARRIOR, workshop_of


@pytest.fixture(scope="module")
def ask(shipped_project):
    answer = workshop_of(shipped_project)
    return lambda op, **fields: answer(op, **fields)["value"]


def creation(text, **fields):
    return {"id": "abcdef", "text": text, **fields}


def test_every_kind_of_every_game_starts_without_a_problem_and_has_a_form(ask):
    kinds = [(game["id"], kind["id"]) for game in ask("games") for kind in game["kinds"]]
    assert {("cairn", "item"), ("draw-steel", "malice"), ("opposition", "encounter")} <= set(kinds)
    for game, kind in kinds:
        shown = ask("show", creation=creation(**ask("start", game=game, kind=kind, written={}, blank=False)))
        assert (shown["problems"], shown["is_valid"]) == ([], True), (game, kind)
        assert "name" in ask("schema", form=shown["form"])["properties"]


def test_every_shipped_entry_opens_valid_and_comes_back_byte_for_byte(ask, shipped_project):
    originals = json.loads((shipped_project / "site/data/workshop/originals.json").read_text("utf-8"))
    assert len(originals) > 30
    for path, stored in originals.items():
        text = ask("original", stored=stored)
        assert ask("show", creation=creation(text, replaces=path))["problems"] == [], path
        raw = base64.b64decode(ask("file", text=text, stored=stored))
        assert raw == (shipped_project / "content" / path).read_bytes()


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_changed_number_changes_one_line_of_the_file_as_it_was_saved(ask, shipped_project, encoding, end):
    clean = (shipped_project / f"content/{WARRIOR}.yaml").read_text("utf-8") + "# Café"
    stored = {"base64": base64.b64encode(clean.replace("\n", end).encode(encoding)).decode()}
    made = creation(ask("original", stored=stored), replaces=f"{WARRIOR}.yaml")
    shown = ask(
        "show", creation=made, form=ask("show", creation=made)["form"], edit=["set", ["stamina"], "18"]
    )
    wanted = clean.replace("stamina: 15", "stamina: 18").replace("\n", end).encode(encoding)
    assert base64.b64decode(ask("file", text=shown["text"], stored=stored)) == wanted
    assert "15 → 18" in " ".join(ask("finish", creation=made | {"text": shown["text"]})["changes"]["lines"])


def test_a_reference_is_resolved_against_the_site_and_a_wrong_one_is_placed_at_its_field(ask):
    text = "system: draw-steel\nkind: encounter\nname: Patrol\nparty: {heroes: 4, level: 1}\n"
    text += "groups:\n  - members:\n      - creature: goblin-warrior\n"
    assert ask("show", creation=creation(text))["is_valid"]
    (problem,) = ask("show", creation=creation(text.replace("warrior", "warior")))["problems"]
    assert (problem["line"], problem["path"]) == (7, ["groups", 0, "members", 0, "creature"])
    assert "goblin-warrior" in problem["mend"]


def test_bbcode_keeps_an_authors_brackets_from_being_tags(ask):
    made = creation("extends: goblin-warrior\nname: '[url=x]Boss[/url]'\n")
    text = ask("export", creation=made, format="bbcode")["text"]
    assert "Boss" in text and "[b]" in text and "[url" not in text


def own(own_id, text, **fields):
    return {"id": own_id, "text": text, "folder": "draw-steel/goblins", **fields}


def variant_of(ask, base, *others):
    ask("know", creations=[base, *others])
    return ask("vary", creation=base) | {"id": "variant"}


def stamina(ask, made, *others):
    ask("know", creations=list(others))
    shown = ask("show", creation=made)
    assert shown["problems"] == []
    return shown["inherited"]["stamina"]


@pytest.mark.parametrize("name", ["Goblin Warrior", "Wickling", "Ogre", "Дракон", "Index", "???"])
def test_a_variant_of_a_creation_extends_it_and_no_namesake_whatever_it_is_later_called(ask, name):
    base = own("mine", f"extends: goblin-sniper\nname: {name}\nstamina: 77\n")
    namesake = own("other", f"extends: goblin-sniper\nname: {name}\nstamina: 55\n")
    variant = variant_of(ask, base, namesake)
    assert stamina(ask, variant, namesake, base) == 77
    renamed = base | {"text": base["text"].replace(name, "Brute"), "folder": "elsewhere"}
    assert stamina(ask, variant, namesake, renamed) == 77
    second = variant_of(ask, variant, renamed) | {"id": "second"}
    assert stamina(ask, second, variant, namesake, renamed) == 77
    assert set(ask("finish", creation=second)["uses"].values()) == {"variant", "mine"}


def test_a_variant_may_have_the_name_of_its_own_base(ask):
    base = own("mine", "extends: goblin-sniper\nname: Ogre\nstamina: 77\n")
    variant = variant_of(ask, base) | {"text": "extends: ogre\nname: Ogre\n"}
    assert stamina(ask, variant, base) == 77


def test_only_a_variant_of_a_change_has_the_change(ask, shipped_project):
    text = (shipped_project / f"content/{WARRIOR}.yaml").read_text("utf-8")
    change = own("change", text.replace("stamina: 15", "stamina: 18"), replaces=f"{WARRIOR}.yaml")
    assert stamina(ask, variant_of(ask, change), change) == 18
    assert stamina(ask, own("plain", ask("find", route=WARRIOR)["variant"]), change) == 15


def test_a_renamed_base_keeps_the_file_name_that_others_use_so_that_both_can_be_proposed(ask):
    base = own("mine", "extends: goblin-sniper\nname: Ogre\nstamina: 77\n")
    typed = own("typed", "extends: Ogre\nname: Old Ogre\n")
    ask("know", creations=[base])
    typed["uses"] = ask("finish", creation=typed)["uses"]
    renamed = base | {"text": base["text"].replace("Ogre", "Troll")}
    assert stamina(ask, typed, renamed) == 77
    assert stamina(ask, typed | {"text": "extends: Troll\nname: Old Ogre\n"}, renamed) == 77
    ask("know", creations=[typed])
    assert ask("show", creation=renamed)["path"] == "draw-steel/goblins/ogre.yaml"
    ask("know", creations=[])
    assert ask("show", creation=renamed)["path"] == "draw-steel/goblins/troll.yaml"


def test_a_variant_starts_at_the_level_that_the_page_showed(ask):
    found = ask("find", route=WARRIOR, query={"from": WARRIOR, "as": "variant", "level": "4", "notes": "x"})
    assert found["variant"] == "extends: goblin-warrior\nname: Goblin Warrior Variant\nlevel: 4\n"


@pytest.mark.slow
def test_an_untouched_variant_or_change_changes_nothing_in_play(ask, shipped_project):
    ask("know", creations=[])
    paths = json.loads((shipped_project / "site/data/sources.json").read_text("utf-8"))["entries"]
    assert len(paths) > 20
    for path in paths:
        found = ask("find", route=path.removesuffix(".yaml"))
        changes = ask("finish", creation=own(path, found["variant"], folder=found["folder"]))["changes"]
        assert [line.split()[0] for line in changes["lines"]] == ["Name"], path
        text = (shipped_project / "content" / path).read_text("utf-8")
        assert ask("finish", creation=creation(text, replaces=path))["changes"]["lines"] == [], path


def test_naming_an_inherited_item_renames_it_and_naming_a_new_one_does_not(ask):
    text = (
        "extends: goblin-warrior\nname: Boss\nfeatures:\n  - name: Crafty\n  - {name: Scars, text: Ugly.}\n"
    )
    form = ask("show", creation=creation(text))["form"]

    def named(text, index, name):
        return ask(
            "show", creation=creation(text), form=form, edit=["set", ["features", index, "name"], name]
        )

    shown = named(named(named(text, 0, "Wily")["text"], 0, "Sly")["text"], 1, "Tattoos")
    names = [each["name"] for each in shown["inherited"]["features"]]
    assert (names, shown["problems"]) == (["Spear Charge", "Bury the Point", "Sly", "Tattoos"], [])
    assert dict(shown["values"]["pairs"])["features"][0] == {"pairs": [["name", "Sly"]]}
    assert "rename" not in named(shown["text"], 0, "Crafty")["text"]


def test_a_blank_start_has_what_was_written_in_the_start_form(ask):
    written = {"level": "3", "name": "1984", "role": "", "organization": "solo"}
    text = ask("start", game="draw-steel", kind="creature", written=written, blank=True)["text"]
    fields = {"system": "draw-steel", "kind": "creature", "name": "1984", "level": 3, "organization": "solo"}
    assert YAML(typ="safe").load(text) == fields


def test_a_new_encounter_has_one_creature_which_may_be_a_solo(ask):
    text = ask("start", game="draw-steel", kind="encounter", written={}, blank=False)["text"]
    assert [each["count"] for each in YAML(typ="safe").load(text)["groups"][0]["members"]] == [1]


def test_a_game_with_no_formulas_to_start_from_asks_for_its_examples_main_numbers(ask):
    [game] = (each for each in ask("games") if each["id"] == "opposition")
    [inputs] = (kind["inputs"] for kind in game["kinds"] if kind["id"] == "monster")
    defaults = {name: field["default"] for name, field in inputs.items()}
    assert defaults == {"difficulty": 0, "threat": 3, "hp": 25, "armor": 0}


def test_every_form_asks_for_the_name_first(ask):
    forms = [
        {"game": game["id"], "kind": kind["id"], "is_variant": False}
        for game in ask("games")
        for kind in game["kinds"]
    ]
    assert {next(iter(ask("schema", form=form)["properties"])) for form in forms} == {"name"}


def test_a_new_fifth_edition_monster_has_an_attack_that_rolls(ask):
    made = ask("start", game="fifth-edition", kind="monster", written={}, blank=False)
    assert "+2 to hit, reach" in made["text"]
    page = ask("show", creation=creation(**made))["page"]
    assert [
        label for label in ("+2 to hit", "1d6") if re.search(rf"data-roll[^<]*>{re.escape(label)}<", page)
    ] == ["+2 to hit", "1d6"]


def test_a_pasted_note_is_no_entry_although_it_has_an_entrys_fields():
    note = "```statblock\nname: Big Imp\nextends: Imp\n```\n"
    assert note not in [draft.text for draft in import_texts({PASTED: note.encode()}, Games()).drafts]
    assert (
        import_texts({PASTED: b"name: Big Imp\nextends: Imp\n"}, Games()).drafts[0].field("name") == "Big Imp"
    )


def test_each_line_that_a_paste_leaves_out_is_marked():
    text = "Hello there.\n\nAnd good day\n\n# Eft\n\n3 HP, 10 STR, 10 DEX, 10 WIL, bite (d6)\n"
    found = import_texts({PASTED: text.encode()}, Games())
    assert ([draft.field("name") for draft in found.drafts], found.marks) == (
        ["Eft"],
        {1: "warning", 2: "warning", 3: "warning"},
    )


def test_a_creation_that_another_holds_up_names_that_ones_error(ask):
    ask("know", creations=[own("mine", "extends: goblin-sniper\nname: Ogre\nstamina: lots\n")])
    text = "system: draw-steel\nkind: encounter\nname: Patrol\nparty: {heroes: 4, level: 1}\n"
    shown = ask("show", creation=creation(f"{text}groups:\n  - members:\n      - creature: ogre\n"))
    ask("know", creations=[])
    [problem] = shown["problems"]
    assert "`ogre.yaml`" in problem["cause"] and "lots" in problem["cause"]
