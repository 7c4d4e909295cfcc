"""Writing actors for Foundry, and reading them back."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from support import sites

KEEPER = """
system: draw-steel
kind: creature
name: Weir Keeper
family: Otters
description: Minds the **sluice**.
level: 2
organization: minion
role: harrier
keywords: [animal, river folk]
languages: [High Kuric]
size: 1S-2
speed: 6
movement: [fly, hover]
stamina: 5
stability: 1
free_strike: 2
immunities: [cold 3, poison all, "acid, fire, or holy"]
with_captain: +1 damage bonus to strikes
characteristics: {might: 1, agility: 2, reason: 0, intuition: 0, presence: -1}
stats: [{name: Lair, text: The old mill}]
features:
  - name: Gaff
    action: main action
    signature: true
    keywords: [melee, strike]
    distance: Melee 2 or ranged 5
    target: Two enemies or objects
    effects:
      - roll: +2
        tiers:
          - 2 cold damage
          - 4 cold damage, push 2; M<1 *slowed* (save ends)
          - 5 cold damage; A<2 3 fire damage; vertical push 3; M<STRONG prone and dazed (EoT)
      - text: The keeper shifts 1.
      - {cost: 2 Malice, text: The potency is M<3.}
  - name: Flood
    action: villain action
    action_note: Once a day
    villain_action: 2
    cost: 2+ Malice
    distance: Two 3 cubes within 10
    trigger: The bell rings.
    effects:
      - {name: Special, text: Each target makes a **Might test**., tiers: [6 damage; prone, 3 damage, No effect.]}
      - text: "Then:\\n\\n- mud\\n- eels"
      - {name: Undertow, tiers: [Pull 3, Pull 2, Pull 1]}
  - name: Dive
    action: maneuver
    text: It goes under.
    effects:
      - {roll: +5, tiers: [Push 1; soaked, Slowed (EoT), 3 damage]}
      - {text: It comes up., roll: -1, tiers: [A, B, C]}
  - {name: Slick, cost: 1 Malice, text: It can't be grabbed.}
  - {name: Oily, text: Water runs off it.}
credit: By [Ana](https://example.org/ana)
notes: It takes bribes.
"""
MALICE = """
system: draw-steel
kind: malice
name: River Malice
family: Otters
description: For any otter.
features:
  - {name: Tide, cost: 7 Malice, text: The water rises.}
  - {name: Eels, cost: 3 Malice, text: Eels bite.}
"""
HOSTILE = "<img src=x onerror=a()> &amp;z @UUID[Actor.x]{y} {{potency}} `[[/r 1d6]]`"


def exported(desk, keeper=KEEPER):
    desk.put({"otters/weir-keeper.yaml": keeper, "otters/river-malice.yaml": MALICE}, desk.content)
    result = desk.export("foundry", "--out", "source")
    assert result.exit_code == 0, result.output
    assert list(desk.texts("source")) == ["otters/weir-keeper.json"]
    return json.loads(Path("source/otters/weir-keeper.json").read_text("utf-8"))


def item_called(actor, name):
    return next(item for item in actor["items"] if item["name"] == name)


def imported(desk, actor):
    desk.content = Path("back")
    desk.run({"otters/weir-keeper.json": json.dumps(actor)})
    assert desk.problems == []
    return desk.entry("otters/weir-keeper.yaml")


def test_tiers_are_parts_with_potencies_and_conditions(desk):
    system = item_called(exported(desk), "Gaff")["system"]
    assert system["power"]["roll"] == {"formula": "@chr", "characteristics": ["agility"], "reactive": False}
    assert system["distance"] == {"type": "meleeRanged", "primary": 2, "secondary": 5}
    assert system["target"] == {"type": "enemyObject", "value": 2, "custom": "Two enemies or objects"}
    assert system["spend"] == {"text": "The potency is M<3.", "value": 2}
    cold, fire, forced, applied = (part[part["type"]] for part in system["power"]["effects"].values())
    assert [(tier["value"], tier["types"]) for tier in cold.values()] == [(n, ["cold"]) for n in "245"]
    assert [tier["value"] for tier in fire.values()] == ["0", "0", "3"]
    assert fire["tier3"]["potency"] == {"value": "2", "characteristic": "agility"}
    assert [(tier["display"], tier["distance"], tier["properties"]) for tier in forced.values()] == [
        *(("", "0", []), ("{{forced}}", "2", []), ("{{forced}}", "3", ["vertical"]))
    ]
    assert applied["tier3"] == {
        "display": "{{potency}} prone and dazed (EoT)",
        "effects": {
            "prone": {"condition": "failure", "end": "", "properties": []},
            "dazed": {"condition": "failure", "end": "turn", "properties": []},
        },
        "potency": {"value": "@potency.strong", "characteristic": "might"},
    }


def test_the_actor_has_its_captain_its_malice_and_its_notes_only_for_the_director(desk):
    actor = exported(desk)
    (captain,) = actor["effects"]
    assert (captain["disabled"], captain["system"], captain["changes"]) == (
        True,
        {"filters": {"keywords": ["strike"]}},
        [{"key": "damage.bonuses.value", "mode": 2, "value": "1", "priority": None}],
    )
    assert item_called(actor, "Tide")["system"]["resource"] == 7
    ids = [each["_id"] for each in (*actor["items"], captain)]
    assert len(set(ids)) == len(ids) and all(re.fullmatch("[A-Za-z0-9]{16}", each) for each in ids)
    assert actor["system"]["biography"].pop("director") == "<p>It takes bribes.</p>"
    assert "bribes" not in json.dumps(actor)


def test_a_round_trip_gives_the_same_entries(desk):
    actor = exported(desk)
    written = [desk.entry(f"otters/{name}.yaml") for name in ("weir-keeper", "river-malice")]
    assert [imported(desk, actor), desk.entry("otters/river-malice.yaml")] == [
        written[0],
        written[1],
    ]


def test_a_tier_that_was_changed_in_foundry_comes_back_changed(desk):
    actor = exported(desk)
    cold = next(iter(item_called(actor, "Gaff")["system"]["power"]["effects"].values()))
    cold["damage"]["tier2"]["value"] = "9"
    tiers = imported(desk, actor)["features"][0]["effects"][0]["tiers"]
    assert tiers[1] == "9 cold damage; push 2; M<1 slowed (save ends)"


class Shown(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def shown_texts(value):
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key != "flags"]
    if isinstance(value, list):
        return [text for each in value for text in shown_texts(each)]
    return [value] if isinstance(value, str) else []


@pytest.mark.parametrize("action", ["main action", "triggered action"])
def test_users_text_is_neither_markup_nor_an_enricher_in_any_field(desk, action):
    effects = [{"name": HOSTILE, "text": HOSTILE, "tiers": [HOSTILE] * 3}] * 2 + [
        {"cost": "2 Malice", "text": HOSTILE}
    ]
    feature = dict.fromkeys(("name", "action_note", "cost", "distance", "target", "trigger", "text"), HOSTILE)
    keeper = {
        "system": "draw-steel",
        "kind": "creature",
        "level": 1,
        "speed": 5,
        "stamina": 5,
        "free_strike": 1,
        **dict.fromkeys(("name", "description", "size", "with_captain", "credit", "notes"), HOSTILE),
        **dict.fromkeys(("keywords", "languages", "movement", "immunities"), (HOSTILE,)),
        "family": "Otters",
        "stats": [{"name": HOSTILE, "text": HOSTILE}],
        "features": [{**feature, "action": action, "keywords": [HOSTILE], "effects": effects}],
    }
    actor = exported(desk, json.dumps(keeper))
    shown = [Shown(text) for text in shown_texts(actor) if "onerror=" in text]
    assert len(shown) > 20
    assert set().union(*(each.tags for each in shown)) <= {
        "p",
        "strong",
        "code",
        "table",
        "tbody",
        "tr",
        "td",
    }
    assert [each.text for each in shown if re.search(r"\[\[|\{\{|@\w+\[", each.text)] == []
    texts = [each.text.replace("\u2060", "") for each in shown]
    # In prose, an entity stands for its character.
    assert [text for text in texts if not re.search(r"<img src=x onerror=a\(\)> &(amp|z)", text)] == []


def test_an_actor_stored_with_flags_of_version_1_comes_back_whole(desk):
    exported(desk)
    written = desk.entry("otters/weir-keeper.yaml")
    stored = json.loads((sites.ROOT / "tests/fixtures/stored/foundry-actor-1.json").read_bytes())
    assert imported(desk, stored) == written


def test_a_keyword_that_the_sheet_would_hide_is_a_trait_and_comes_back(desk):
    actor = exported(desk)
    assert item_called(actor, "Keywords")["system"]["description"]["value"] == "<p>river folk</p>"
    actor["system"]["monster"]["keywords"] = ["animal"]
    assert imported(desk, actor)["keywords"] == ["animal", "river folk"]


@pytest.mark.parametrize(
    ("head", "picture"),
    [
        ("leader", "leader"),
        ("solo", "solo"),
        ("minion\nrole: brute", "minion"),
        ("elite\nrole: brute", "brute"),
    ],
)
def test_an_actor_has_the_picture_and_licence_that_the_systems_own_would(desk, head, picture):
    keeper = re.sub("with_captain.*\n", "", KEEPER.replace("minion\nrole: harrier", head))
    actor = exported(desk, keeper)
    path = f"systems/draw-steel/assets/roles/{picture}.webp"
    assert (actor["img"], actor["prototypeToken"]["texture"]["src"]) == (path, path)
    assert {each["system"]["source"]["license"] for each in (actor, *actor["items"])} == {
        "Draw Steel Creator License"
    }


def test_a_condition_that_lasts_until_a_respite_has_that_end(desk):
    actor = exported(desk, KEEPER.replace("dazed (EoT)", "dazed until their next respite"))
    *_, applied = item_called(actor, "Gaff")["system"]["power"]["effects"].values()
    assert applied["applied"]["tier3"]["effects"]["dazed"]["end"] == "respite"
