"""The Steel Compendium's Markdown gives the same entries as its YAML."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from convert.test_fuzz import TEXT, assert_handled, quick

FRONT = "---\nlevel: 1\nfree_strike: 2\nitem_name: Bog Warden\ntype: monster\n---\n\n"
WARDEN = """\
###### Bog Warden

| Plant, Fey | - | Level 1 | Minion Brute | EV 3 for four minions |
|:-:|:-:|:-:|:-:|:-:|
| **1M**<br/> Size | **5**<br/> Speed | **15**<br/> Stamina | **1**<br/> Stability | **2**<br/> Free Strike |
| **Acid 2, cold 1**<br/> Immunity | **Swim**<br/> Movement | - | **-**<br/> With Captain | **Fire 3**<br/> Weakness |
| **+2**<br/> Might | **-1**<br/> Agility | **0**<br/> Reason | **+0**<br/> Intuition | **+1**<br/> Presence |

<!-- -->
> 🗡 **Root Lash (Signature Ability)**
>
> | **Melee, Strike** | **Main action** |
> | ----------------- | --------------: |
> | **📏 Melee 2** | **🎯 One creature** |
>
> **Power Roll + 2:**
>
> - **≤11:** 2 damage
> - **12-16:** 4 damage
> - **17+:** 5 damage; M < 2 prone
>
> **2 Malice:** Lash a second foe.

<!-- -->
> ❗️ **Duck (1 Malice)**
>
> | **-** | **Triggered action** |
> | ----- | -------------------: |
> | **📏 Self** | **🎯 Self** |
>
> **Trigger:** A strike hits the warden.
>
> **Effect:** The warden sinks.

<!-- -->
> ⭐️ **Sodden**
>
> The warden never dries.
"""
MALICE = """\
###### Bog Malice (Level 4+ Malice Features)

The bog has moods.

<!-- -->
> 🌀 **Fog (3 Malice)**
>
> Each hero makes a **Might test**.
>
> - **≤11:** Slowed
> - **12-16:** Damp
> - **17+:** No effect.
"""
TERRAIN = """\
###### Turnip Lobber (Level 2 Siege Engine Artillery)

It lobs.

- **EV:** 8
- **Stamina:** 3 per square
- **Size:** 2
- **Direction:** Forward

> ⭐️ **Upgrades**
>
> **Swedes (+2 EV)** It gains **Heave**.
>
> 🏹 **Heave**
>
> | **Ranged** | **Main action (Adjacent creature)** |
> | ---------- | ---: |
> | **📏 Ranged 20** | **🎯 -** |

**Effect:** A swede lands.
"""


def test_a_creature_has_every_row_of_its_table_and_every_feature(desk):
    entry = desk.one(FRONT + WARDEN, "warden.md")
    assert entry.pop("features") == [
        {
            "name": "Root Lash",
            "action": "main action",
            "signature": True,
            "keywords": ["melee", "strike"],
            "distance": "Melee 2",
            "target": "One creature",
            "effects": [
                {"roll": 2, "tiers": ["2 damage", "4 damage", "5 damage; M<2 prone"]},
                {"cost": "2 Malice", "text": "Lash a second foe."},
            ],
        },
        {
            "name": "Duck",
            "action": "triggered action",
            "cost": "1 Malice",
            "distance": "Self",
            "target": "Self",
            "trigger": "A strike hits the warden.",
            "effects": [{"text": "The warden sinks."}],
        },
        {"name": "Sodden", "text": "The warden never dries."},
    ]
    assert entry == {
        "system": "draw-steel",
        "kind": "creature",
        "name": "Bog Warden",
        "level": 1,
        "ev": 3,
        "organization": "minion",
        "role": "brute",
        "keywords": ["plant", "fey"],
        "movement": ["swim"],
        "size": "1M",
        "speed": 5,
        "stamina": 15,
        "stability": 1,
        "free_strike": 2,
        "immunities": ["acid 2", "cold 1"],
        "weaknesses": ["fire 3"],
        "characteristics": {"might": 2, "agility": -1, "reason": 0, "intuition": 0, "presence": 1},
    }
    assert desk.problems == []


@pytest.mark.parametrize(
    "text",
    [
        WARDEN,
        FRONT + WARDEN.replace("###### Bog Warden\n", "").replace("<br/> ", "<br>").replace("<!-- -->\n", ""),
        WARDEN.replace("Signature Ability", "[Signature Ability](scc:rule/signature)"),
        WARDEN.replace("**Main action**", "**[Main action](../turn.md)**"),
        WARDEN.replace("never dries", "never\n> dries").replace("Immunity", "Immunities"),
        WARDEN.replace("Duck (1 Malice)**", "Duck** 1 Malice"),
        WARDEN.replace("\n", "\r\n").replace("**-1**", "**−1**"),
        f"# Bogs\n\nThey are wet.\n\n{WARDEN}\n## Languages\n\nNone.\n",
    ],
)
def test_a_creature_is_the_same_in_each_edition_of_the_layout(desk, text):
    assert desk.one(text, "warden.md") == desk.one(FRONT + WARDEN, "warden.md")
    assert desk.problems == []


def test_a_page_may_hold_malice_and_terrain_blocks_as_well(desk):
    desk.run({"bog.md": f"{WARDEN}\n{MALICE}\n{TERRAIN}"})
    assert (list(desk.texts()), desk.problems) == (
        ["bog-malice-level-4.yaml", "bog-warden.yaml", "turnip-lobber.yaml"],
        [],
    )
    fog = {"text": "Each hero makes a **Might test**.", "tiers": ["Slowed", "Damp", "No effect."]}
    assert desk.entry("bog-malice-level-4.yaml")["features"] == [
        {"name": "Fog", "cost": "3 Malice", "effects": [fog]}
    ]
    lobber = desk.entry("turnip-lobber.yaml")
    assert [lobber[key] for key in ("category", "role", "level", "ev", "stamina_per", "description")] == [
        "siege engine",
        "artillery",
        2,
        8,
        "square",
        "It lobs.",
    ]
    assert lobber["stats"] == [{"name": "Direction", "text": "Forward"}]
    assert [(each["name"], each["effects"]) for each in lobber["features"]] == [
        ("Upgrades", [{"name": "Swedes", "cost": "+2 EV", "text": "It gains **Heave**."}]),
        ("Heave", [{"text": "A swede lands."}]),
    ]


def test_a_retainers_later_abilities_have_their_level(desk):
    later = "\n######## Level 4 Retainer Advancement Ability\n\n> ⭐️ **Bloom**\n>\n> It flowers.\n"
    assert desk.one(WARDEN + later, "a.md")["features"][-1] == {
        "name": "Bloom (Level 4)",
        "text": "It flowers.",
    }


def test_prose_after_the_features_is_reported_and_left_out(desk):
    assert desk.one(f"{WARDEN}\nBogs are old.\n", "a.md")["features"][-1]["text"] == "The warden never dries."
    assert desk.problems == [("warning", "left-out", 40, 1)]


def test_a_wrapped_paragraph_after_the_features_is_reported_to_its_last_line(desk):
    desk.one(f"{WARDEN}\nBogs are old, and\nolder than the\nhills.\n", "a.md")
    assert [each.cause[:15] for each in desk.report.problems] == ["Lines 40 to 42:"]


def test_a_mistake_in_the_table_is_reported_on_its_line(desk):
    desk.run({"a.md": FRONT + WARDEN.replace("**15**", "**lots**")})
    assert desk.problems == [("error", "wrong-type", 12, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("text", [FRONT + WARDEN, MALICE + TERRAIN], ids=["creature", "blocks"])
@quick
@given(edits=st.lists(st.tuples(st.integers(0, 1200), st.integers(0, 30), TEXT), min_size=1, max_size=4))
def test_any_damage_to_a_page_is_handled(text, edits):
    for place, length, insert in edits:
        place %= len(text) + 1
        text = text[:place] + insert + text[place + length :]
    assert_handled(text)


def test_an_unlabelled_cell_is_kept_as_text_and_colour_codes_are_dropped(desk):
    text = WARDEN.replace("Presence |", "Presence | Damp").replace("| **1M**", "\x1b[31m| **1M**")
    assert desk.one(text, "a.md") == {**desk.one(WARDEN, "a.md"), "description": "Damp"}
