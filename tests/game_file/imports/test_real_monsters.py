"""Every number and sentence of the real monsters, against their sources."""

import json
import re
from fractions import Fraction

from support.importing import imported_from

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
LISTS = {"special_abilities": "traits"} | {key: key for key in ("actions", "reactions", "legendary_actions")}


def stat_line(entry):
    line = f"{entry['hp']} HP, " + (f"{entry['armor']} Armor, " if "armor" in entry else "")
    line += f"{entry['str']} STR, {entry['dex']} DEX, {entry['wil']} WIL"
    for attack in entry.get("attacks", ()):
        details = ", ".join([attack["damage"], *attack.get("tags", ())])
        line += f"{' or' if attack.get('alternative') else ','} {attack['name']} ({details})"
    return line + (", detachment" if entry.get("detachment") else "")


def test_every_cairn_monster_imports_whole_and_no_page_of_rules_does(corpus, tmp_path):
    done = imported_from([corpus / "cairn"], tmp_path)
    files = list(corpus.glob("cairn/monsters/*.md"))
    assert (done.problems, len(done.entries)) == ([], len(files))
    for file in files:
        body = file.read_text(encoding="utf-8").partition("\n# ")[2]
        name, stats, *lines = filter(None, map(str.strip, body.split("\n")))
        entry = done.entries[name.replace("\u00a0", " ")]
        assert stat_line(entry) == stats.replace("_", "")
        assert " ".join(f"- {line}" for line in entry["abilities"]).split() == " ".join(lines).split()


def feet(distances):
    return {key: re.sub(r"^(\d+)", r"\1 ft.", str(value)) for key, value in distances.items()}


def ability(item):
    usage = {}
    if "recharge" in item:
        usage = {"type": "recharge on roll", "dice": "1d6", "min_value": item["recharge"]}
    if "per_day" in item:
        usage = {"type": "per day", "times": item["per_day"]}
    if "rest" in item:
        usage |= {"type": usage.get("type", "recharge after rest"), "rest_types": item["rest"].split()[1::2]}
    name = item["name"] + (f" (Costs {item['cost']} Actions)" if "cost" in item else "")
    return name, usage, item["text"].split()


def test_every_fifth_edition_monster_imports_whole(corpus, tmp_path):
    done = imported_from([corpus / "fifth-edition"], tmp_path)
    monsters = json.loads((corpus / "fifth-edition/monsters.json").read_text(encoding="utf-8"))
    assert (done.problems, len(done.entries)) == ([], len(monsters))
    for monster in monsters:
        entry = done.entries[monster["name"]]
        for key in ("size", "type", "subtype", "alignment", "languages"):
            assert entry.get(key, "").lower() == monster.get(key, "").lower()
        assert (entry["hp"], entry["hit_dice"]) == (monster["hit_points"], monster["hit_points_roll"])
        assert (Fraction(entry["cr"]), entry["xp"]) == (monster["challenge_rating"], monster["xp"])
        assert entry["proficiency"] == monster["proficiency_bonus"]
        assert entry["scores"] == {score[:3]: monster[score] for score in SCORES}
        assert re.findall(r"\d+", str(entry["ac"])) == [str(ac["value"]) for ac in monster["armor_class"]]
        for ac in monster["armor_class"]:
            reasons = [*ac.get("armor", ()), *(ac[key] for key in ("spell", "condition") if key in ac)]
            assert all(reason["name"] in entry["ac"] for reason in reasons)
        assert feet(entry["speed"]) | ({"hover": True} if entry.get("hover") else {}) == monster["speed"]
        senses = feet(entry.get("senses", {})) | {"passive_perception": entry["passive_perception"]}
        assert senses == monster["senses"]
        bonuses = {f"saving throw: {key}": bonus for key, bonus in entry.get("saves", {}).items()}
        bonuses |= {f"skill: {key}": bonus for key, bonus in entry.get("skills", {}).items()}
        assert bonuses == {p["proficiency"]["name"].lower(): p["value"] for p in monster["proficiencies"]}
        for key in ("vulnerabilities", "resistances", "immunities"):
            assert entry.get(key, []) == monster[f"damage_{key}"]
        assert entry.get("condition_immunities", []) == [c["index"] for c in monster["condition_immunities"]]
        assert all(form["name"] in entry["forms"] for form in monster.get("forms", ()))
        assert entry.get("description", "").split() == monster.get("desc", "").split()
        for theirs, ours in LISTS.items():
            assert list(map(ability, entry.get(ours, ()))) == [
                (
                    item["name"],
                    item.get("usage", {}),
                    item["desc"].replace("\n* The arch", "\n\\* The arch").split(),
                )
                for item in monster.get(theirs, ())
            ]
