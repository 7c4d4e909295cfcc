"""Reading Foundry's actors."""

import pytest

from support.foundry import STATS, ability, actor, damage, malice, part, saved, trait

SLOWED = {"slowed": {"condition": "failure", "end": "save"}}
OTTERS = "Otters_a1B2c3D4e5F6g7H8"


def feature_of(desk, item):
    return desk.one(saved(actor("Weir Keeper", item)), "actor.json")["features"][0]


def codes(desk):
    return [code for _, code, _, _ in desk.problems]


def test_an_actor_gives_its_numbers_and_not_its_wounds(desk):
    keeper = actor(
        damage={"immunities": {"all": 2, "cold": 0, "poison": 1000}, "weaknesses": {"fire": 5}},
        biography={
            "value": '<p>Minds the sluice.</p><section class="secret"><p>Takes bribes.</p></section>',
            "director": "<p>Flees at <em>once</em>.</p>",
            "languages": ["highKuric"],
        },
        movement={"value": 6, "types": ["walk", "fly"], "hover": True, "disengage": 2},
        source={"book": "River Foes", "page": "12", "license": ""},
    )
    assert desk.one(saved(keeper), "fvtt-Actor-keeper.json") == {
        "system": "draw-steel",
        "kind": "creature",
        "name": "Weir Keeper",
        "level": 2,
        "ev": 8,
        "organization": "platoon",
        "role": "harrier",
        "keywords": ["humanoid"],
        "size": "1L",
        "speed": 6,
        "movement": ["fly", "hover"],
        "stamina": 40,
        "stability": 1,
        "free_strike": 3,
        "description": "Minds the sluice.",
        "languages": ["High Kuric"],
        "immunities": ["damage 2", "poison all"],
        "weaknesses": ["fire 5"],
        "characteristics": {"might": 1, "agility": 3, "reason": 0, "intuition": 0, "presence": -1},
        "stats": [{"name": "Disengage", "text": "2"}],
        "credit": "River Foes, page 12",
        "notes": "Flees at *once*.\n\n> [!gm]\n> Takes bribes.",
    }
    assert desk.problems == []


@pytest.mark.parametrize(
    ("parts", "tiers", "warnings"),
    [
        (
            [
                damage("2 + @chr", "1d6 + @M", ""),
                part(
                    "applied",
                    {},
                    {"display": "{{potency}} Slowed", "potency": "might", "effects": SLOWED},
                    {},
                ),
            ],
            ["5 damage", "1d6 + 1 damage; M<2 slowed (save ends)", "5 damage; M<3 slowed"],
            [],
        ),
        (
            [
                part(
                    "forced",
                    {"display": "{{forced}}", "movement": ["push"], "distance": "0", "potency": "might"},
                    {"movement": ["push", "slide"], "distance": "2", "display": ""},
                    {"movement": ["pull"], "distance": "@A", "properties": ["vertical"], "display": ""},
                    sort=9,
                ),
                damage("0", "0", "4", types=["cold", "fire"], ignoredImmunities=["all"]),
            ],
            [
                "No effect.",
                "Push or slide 2",
                "4 cold or fire damage; this damage ignores immunity; vertical pull 3",
            ],
            [],
        ),
        (
            [damage("1", "2", "3", potency={"value": "-1", "characteristic": "reason"})],
            ["R<-1 1 damage", "R<-1 2 damage", "R<-1 3 damage"],
            [],
        ),
        (
            [part("applied", *[{"display": "slowwed (save ends)", "effects": SLOWED}] * 3)],
            ["Slowed (save ends)"] * 3,
            ["repaired"] * 3,
        ),
        (
            [damage("1", "2", "3"), part("applied", {}, {}, {"effects": SLOWED, "potency": "agility"})],
            ["1 damage", "2 damage", "3 damage; A<3 slowed (save ends)"],
            ["repaired"],
        ),
        ([damage("@mood", "2", "3")], ["@mood damage", "2 damage", "3 damage"], ["kept-as-text"]),
    ],
    ids=["inherited", "forced", "gated", "misspelt", "unworded", "unknown"],
)
def test_a_power_roll_is_worded_from_its_parts(desk, parts, tiers, warnings):
    assert feature_of(desk, ability("Gaff", *parts))["effects"] == [{"roll": 3, "tiers": tiers}]
    assert codes(desk) == warnings


def test_a_test_by_the_target_has_no_roll_and_inherits_nothing(desk):
    parts = damage("6", "3", ""), part("other", {"display": "soaked"}, {}, {})
    told = {"before": "<p>Each target makes a [[/test might]].</p>"}
    assert feature_of(desk, ability("Flood", *parts, roll={"reactive": True}, effect=told))["effects"] == [
        {"text": "Each target makes a Might test.", "tiers": ["6 damage; soaked", "3 damage", "No effect."]}
    ]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Takes [[/damage 1d6 cold]].", "Takes 1d6 cold damage."),
        ("An extra <b>[[/damage 3]]</b> damage", "An extra **3** damage"),
        ("[[/damage 2*@scaling type=acid|fire scaling]] each", "2 acid or fire damage each"),
        ("A [[/damage @monster.freeStrike]]{free strike}", "A free strike"),
        ("[[potency A average]] or M &lt; 2", "A<2 or M<2"),
        ("[[/apply dazed save]], [[/apply slowed turn]] until dawn", "dazed (save ends), slowed until dawn"),
        (
            "[[/heal 5 temp]] for [[lookup @name]], [[/r 2d6 # luck]]",
            "5 temporary Stamina for Weir Keeper, 2d6",
        ),
        ("Two @UUID[Actor.a1B2c3D4e5F6g7H8]{otters} come", "Two otters come"),
        ('<a href="javascript:x()">a</a> <script>b</script>*c* ((d))', r"a \*c\* (\(d))"),
        ("Pick:</p><ol><li><p>Mud</p></li><li>Eels</li></ol><p>", "Pick:\n\n1. Mud\n2. Eels"),
        (
            "</p><table><tr><td>Tide</td></tr><tr><td>Low</td><td>a|b</td></tr></table><p>",
            "| Tide | |\n|---|---|\n| Low | a\\|b |",
        ),
    ],
)
def test_html_and_enrichers_become_their_words(desk, markup, text):
    assert feature_of(desk, trait("Wet", f"<p>{markup}</p>")) == {"name": "Wet", "text": text}
    assert desk.problems == []


def test_an_enricher_that_is_not_understood_is_kept_and_reported(desk):
    assert feature_of(desk, trait("Wet", "<p>[[/summon eels]]</p>"))["text"] == "eels"
    assert codes(desk) == ["kept-as-text"]


@pytest.mark.parametrize(
    "table",
    [
        "<table><tr><td><p>11 or less</p></td><td><p>A</p></td></tr><tr><td>12-16</td><td>B</td></tr>"
        "<tr><td>17+</td><td>C</td></tr></table>",
        '<dl><dt class="tier1">!</dt><dd>A</dd><dt class="tier2">@</dt><dd>B</dd><dt class="tier3">#</dt>'
        "<dd>C</dd></dl>",
        "<p><strong>≤11:</strong> A<br>12–16: B<br>17+ C</p>",
    ],
    ids=["table", "list", "lines"],
)
def test_tiers_in_text_are_tiers(desk, table):
    text = f"<p><strong>Special: </strong>Test.</p>{table}<p>After.</p>"
    assert feature_of(desk, trait("Wet", text))["effects"] == [
        {"name": "Special", "text": "Test.", "tiers": ["A", "B", "C"]},
        {"text": "After."},
    ]


def test_a_later_versions_text_and_ev_are_read(desk):
    texts = {
        "c": {
            "type": "spend",
            "sort": 2,
            "description": "<p>More.</p>",
            "resource": {"value": 2, "multiple": True},
        },
        "b": {"type": "base", "sort": 1, "description": "<p>After.</p>"},
        "a": {"type": "base", "before": True, "description": "<p>Special: Before.</p>"},
    }
    gaff = ability(
        "Gaff",
        damage("1", "2", "3"),
        effects=texts,
        distance={"type": "cube", "primary": "1 + @M", "secondary": "10"},
        target={"type": "enemyObject", "value": None},
    )
    entry = desk.one(saved(actor("Weir Keeper", gaff, ev=12)), "actor.json")
    assert (entry["ev"], entry["features"]) == (
        12,
        [
            {
                "name": "Gaff",
                "action": "main action",
                "signature": True,
                "distance": "2 cube within 10",
                "target": "Each enemy and object in the area",
                "effects": [
                    {"name": "Special", "text": "Before."},
                    {"roll": 3, "tiers": ["1 damage", "2 damage", "3 damage"]},
                    {"text": "After."},
                    {"cost": "2+ Malice", "text": "More."},
                ],
            }
        ],
    )


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"name": "With Captain", "description": "<p>+2 bonus to speed.</p>"}, "+2 bonus to speed"),
        (
            {
                "name": "Led",
                "_id": "led",
                "changes": [{"key": f"damage.tier{n}.value", "value": "2"} for n in "123"],
            },
            "+2 damage bonus to strikes",
        ),
    ],
)
def test_with_captain_comes_from_an_effects_words_or_else_its_changes(desk, effect, words):
    minion = {"organization": "minion", "role": "minion", "withCaptainEffect": "led"}
    pup = actor("Pup", ability("Nip", damage("1", "2", "3")), monster=minion, document={"effects": [effect]})
    entry = desk.one(saved(pup), "actor.json")
    assert (entry["with_captain"], entry["features"][0]["target"]) == (
        words,
        "One creature or object per minion",
    )
    assert desk.problems == []


def test_one_ability_is_the_signature_and_villain_actions_are_numbered(desk):
    hit = damage("1", "2", "3")
    villains = [
        ability(name, type="villain", category="signature", item={"sort": -ord(name)}) for name in "XY"
    ]
    listed = ability("Trip", hit, type="maneuver"), *villains, ability("Gaff", hit), ability("Oar", hit)
    features = desk.one(saved(actor("Weir Keeper", *listed)), "actor.json")["features"]
    assert [(each["name"], each.get("signature") or each.get("villain_action")) for each in features] == [
        *(("Gaff", True), ("Oar", None), ("Trip", None), ("Y", 1), ("X", 2))
    ]
    assert codes(desk) == ["assumed"]


def test_a_translation_key_gives_a_name_and_one_warning(desk):
    keyed = actor("FEN.Actors.WeirKeeper.Name", trait("FEN.Traits.slick.name", "FEN.Traits.slick.text"))
    entry = desk.one(saved(keyed), "actor.json")
    assert (entry["name"], entry["features"]) == (
        "Weir Keeper",
        [{"name": "Slick", "text": "FEN.Traits.slick.text"}],
    )
    assert codes(desk) == ["kept-as-text"]


def test_a_familys_malice_features_become_one_block_in_the_usual_wording(desk):
    tide, eels = malice("Tide", 3), malice("Eels", 5, "Eels bite.")
    desk.run(
        {
            f"{OTTERS}/a.json": saved(actor("Diver", malice("Tide", 3, "The water falls."))),
            f"{OTTERS}/b.json": saved(actor("Digger", eels, tide)),
            f"{OTTERS}/c.json": saved(actor("Pike", tide, eels)),
        }
    )
    assert list(desk.texts()) == [
        f"otters/{name}.yaml" for name in ("digger", "diver", "otter-malice", "pike")
    ]
    assert desk.entry("otters/otter-malice.yaml")["features"] == [
        {"name": "Tide", "cost": "3 Malice", "text": "The water rises."},
        {"name": "Eels", "cost": "5 Malice", "text": "Eels bite."},
    ]
    assert desk.entry("otters/pike.yaml").keys().isdisjoint({"features", "malice"})
    assert [(each.code, each.file[-6:]) for each in desk.report.problems] == [("skipped-duplicate", "a.json")]


def test_actors_imported_one_at_a_time_share_their_block(desk):
    tide = malice("Tide", 3, trigger="A otter starts its turn.")
    for name in ("Diver", "Pike"):
        desk.run({f"{name}.json": saved(actor(name, tide))}, f"{name}.json")
    assert list(desk.texts()) == ["diver.yaml", "otter-malice.yaml", "pike.yaml"]
    assert desk.entry("pike.yaml")["malice"] == ["otter-malice"]


def test_solos_keep_their_own_blocks_and_echelons_get_levels(desk):
    def solo(name):
        return saved(
            actor(name, malice("Again", 5), malice(f"{name} Rage", 7), monster={"organization": "solo"})
        )

    def otter(level):
        return saved(
            actor("Diver", malice("Tide", 3), *[malice("Flood", 7)] * (level > 3), monster={"level": level})
        )

    desk.run(
        {
            **{f"Wyrms/{name}.json": solo(f"{name} Wyrm") for name in ("Mud", "Ice")},
            f"{OTTERS}/Otters___1st_Echelon_b1B2c3D4e5F6g7H8/a.json": otter(2),
            f"{OTTERS}/Otters___2nd_Echelon_c1B2c3D4e5F6g7H8/a.json": otter(5),
        }
    )
    assert desk.entry("wyrms/ice-wyrm.yaml")["malice"] == ["ice-wyrm-malice"]
    later = desk.entry("otters/otter-malice-level-4.yaml")
    assert (later["level"], [each["name"] for each in later["features"]]) == (4, ["Flood"])
    assert desk.entry("otters/2nd-echelon/diver.yaml")["family"] == "Otters"
    assert desk.export("json").exit_code == 0


def test_a_packs_other_documents_are_read_or_passed_over(desk):
    sluice = {"level": 2, "category": "siegeEngine", "role": "defender", "area": "", "squareStamina": True}
    documents = {
        "folder": {"type": "Actor", "name": "Otters", "sorting": "m", "_id": "x", "_stats": STATS},
        "hero": actor("Ana", document={"type": "hero"}),
        "item": trait("Wet", "<p>Drips.</p>") | {"_stats": STATS},
        "object": actor("Sluice", document={"type": "object"}, object=sluice, ev=2),
        "retainer": actor(
            "Guide", document={"type": "retainer"}, retainer={"freeStrike": 2, "role": "support"}
        ),
    }
    desk.run({f"{name}.json": saved(document) for name, document in documents.items()})
    assert [(each.severity, each.code, each.file[7:]) for each in desk.report.problems] == [
        *(("warning", "left-out", "hero.json"), ("warning", "left-out", "item.json"))
    ]
    assert desk.entry("guide.yaml")["stats"] == [{"name": "Role", "text": "Retainer"}]
    assert desk.entry("sluice.yaml") == {
        "system": "draw-steel",
        "kind": "terrain",
        "name": "Sluice",
        "level": 2,
        "category": "siege engine",
        "role": "defender",
        "ev": 2,
        "stamina": 40,
        "stamina_per": "square",
        "size": "1L",
    }


def test_a_packed_pack_is_refused_with_the_way_to_unpack_it(desk):
    desk.run({"CURRENT": "MANIFEST-000002\n", "000005.ldb": b"\x00\xff"})
    assert [(each.code, "fvtt package unpack" in each.mend) for each in desk.report.problems] == [
        ("unknown-format", True)
    ]


def test_a_bad_number_is_reported_at_its_line_and_stops_only_that_actor(desk):
    text = saved(actor("Husk", stamina={"max": "lots"}))
    desk.run({"a.json": text, "b.json": saved(actor())})
    assert [problem[:3] for problem in desk.problems] == [("error", "wrong-type", 6)]
    assert text.split("\n")[5].strip() == '"max": "lots"'
    assert list(desk.texts()) == ["weir-keeper.yaml"]


def test_a_size_that_another_program_wrote_with_a_point_keeps_its_letter(desk):
    keeper = actor(combat={"size": {"value": 1.0, "letter": "S"}, "stability": 0.0})
    assert desk.one(saved(keeper), "fvtt-Actor-keeper.json")["size"] == "1S"


def test_text_in_place_of_fields_is_reported_once(desk):
    desk.run({"a.json": saved(actor(movement="fast"))})
    assert [each.cause for each in desk.report.problems] == [
        "`movement` must hold fields, but here it has `fast`."
    ]
