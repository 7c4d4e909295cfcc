"""The rules that the tracker applies by itself."""


def offers(fight):
    [panel] = [panel for panel in fight.panels if panel["id"] == "gm"]
    return [control["label"] for control in panel["controls"] if not control.get("minor")]


def test_a_high_roll_lets_the_players_pick_who_starts(brazier):
    brazier.do("roll_initiative", dice=[6])
    assert brazier.screen["prompts"][0]["title"] == "The players pick who starts"


def test_sides_alternate_and_the_same_one_starts_each_round(brazier):
    brazier.do("choose_first", side="foes")
    assert brazier.screen["status"] == "The foes are next"
    brazier.do("take_turn", actor="g1")
    brazier.do("end_turn")
    assert brazier.screen["status"] == "The heroes are next"
    assert brazier.do("take_turn", actor="g2") == ["Someone else was due to act"]
    assert brazier.refused("take_turn", actor="g1") == "Group 1 has no turn left in this round."
    brazier.do("next_round")
    assert brazier.screen["status"] == "The foes are next"


def test_only_living_heroes_bring_malice(brazier):
    brazier.do("withdraw", unit="h1")
    assert brazier.do("next_round")[0] == "5 heroes + 2 for the round = 7 Malice"


def test_only_what_the_director_can_afford_is_offered(brazier):
    brazier.set_malice(3)
    assert offers(brazier) == ["Goblin Mode", "Bury the Point", "Brutal Effectiveness"]


def test_one_malice_feature_is_bought_in_a_turn(brazier):
    brazier.do("buy", unit="f9", name="Goblin Mode")
    brazier.do("take_turn", actor="g5")
    assert (brazier.figures()["Malice"], offers(brazier)) == ("5", ["Bury the Point"])
    assert brazier.refused("buy", unit="f9", name="Brutal Effectiveness").startswith(
        "Only one Malice feature"
    )


def test_targets_that_make_a_test_each_get_their_own_tier(brazier):
    brazier.do(
        "buy", unit="f9", name="Swamp Stink", targets=[{"id": f"h{at}", "tier": at} for at in (1, 2, 3)]
    )
    assert brazier.entry["told"][1:] == [
        "Malice is now 1",
        "Hero 1 gets tier 1 on the test",
        "Hero 1 takes 5 poison damage",
        "Hero 1: weakened (this round)",
        "Hero 2 gets tier 2 on the test",
        "Hero 2: weakened (this round)",
        "Hero 3 gets tier 3 on the test",
    ]
    assert brazier.figures()["Malice"] == "1"


def test_malicious_strike_adds_to_one_strike_and_then_waits_a_round(brazier):
    brazier.buy("f9", "Malicious Strike", extra=1)
    brazier.use("f9", "Spear Charge", "h1", dice=[1, 1])
    assert (brazier.entry["told"][1], brazier.tags("f9")) == ("Hero 1 takes 6 damage", [])
    brazier.do("next_round")
    assert "must wait a round" in brazier.refused("buy", unit="f9", name="Malicious Strike")


def test_malicious_strike_goes_to_the_chosen_target_and_each_targets_lines_end_in_its_total(brazier):
    brazier.buy("f9", "Malicious Strike")
    steps = brazier.use("f9", "Spear Charge", "h1", {"id": "h3", "malicious": True}, dice=[1, 1])
    assert [step for step in steps if step.startswith("Hero") and "reads" not in step] == [
        "Hero 3: Malicious Strike adds 2 damage",
        "Hero 3 takes 5 damage",
        "Hero 1 takes 3 damage",
    ]


def test_brutal_effectiveness_raises_the_next_potency(brazier):
    brazier.do("edit_hero", hero="h1", scores={"might": 0})
    brazier.use("f9", "Bury the Point", "h1", dice=[1, 1])
    assert brazier.tags("h1") == []
    brazier.buy("f9", "Brutal Effectiveness")
    brazier.use("f9", "Bury the Point", "h1", dice=[1, 1])
    assert brazier.tags("h1") == ["bleeding (save ends)"]


def test_a_potency_against_an_unknown_score_is_asked_about(brazier):
    brazier.use("f9", "Bury the Point", "h1", dice=[4, 8])
    assert brazier.prompts == ["Hero 1: M<1 bleeding (save ends)"]
    brazier.answer("Yes")
    assert (brazier.prompts, brazier.tags("h1")) == ([], ["bleeding (save ends)"])


def test_the_end_of_a_turn_prompts_each_save_and_expires_eot_effects(brazier):
    for condition, duration in (("slowed", "eot"), ("dazed", "save ends"), ("weakened", "save ends")):
        brazier.do("add_condition", unit="f9", condition=condition, duration=duration)
    brazier.do("take_turn", actor="g5")
    brazier.do("end_turn")
    assert brazier.prompts == [f"Goblin Warrior 5: Save against {name}" for name in ("dazed", "weakened")]
    brazier.answer("Roll", dice=[5])
    brazier.answer("Roll", dice=[6])
    assert brazier.tags("f9") == ["dazed (save ends)"]


def test_conditions_bring_edges_and_banes_unless_the_director_overrides_them(brazier):
    brazier.do("add_condition", unit="h1", condition="prone")
    steps = brazier.use("f9", "Spear Charge", "h1", dice=[4, 4])
    assert steps[:2] == ["Hero 1: The target is prone: 1 edge", "4 + 4 + 2 bonus + 2 edge = 12: tier 2"]
    steps = brazier.use("f9", "Spear Charge", "h1", dice=[4, 4], ignore_conditions=True)
    assert steps[0] == "4 + 4 + 2 bonus = 10: tier 1"


def test_a_taunt_is_a_double_bane_against_anyone_else(brazier):
    brazier.do("add_condition", unit="f9", condition="taunted", source="h1")
    assert brazier.use("f9", "Spear Charge", "h2", dice=[4, 4])[0] == "Hero 2: Taunted: 2 banes"
    assert brazier.use("f9", "Spear Charge", "h1", dice=[4, 4])[0] == "4 + 4 + 2 bonus = 10: tier 1"


def test_a_bleeding_monster_pays_for_its_main_action_past_temporary_stamina(brazier):
    brazier.do("add_condition", unit="f9", condition="bleeding")
    brazier.hit("f9", 5, do="heal", counter="temporary")
    brazier.use("f9", "Spear Charge", "h1", seed=1)
    brazier.answer("Apply", dice=[3])
    assert brazier.figures("f9") == {"Stamina": "11/15", "Temporary": "5"}


def test_healing_ends_being_winded_and_is_refused_to_minions(brazier):
    brazier.hit("f9", 8)
    assert brazier.tags("f9") == ["winded"]
    brazier.hit("f9", 20, do="heal")
    assert (brazier.figures("f9"), brazier.tags("f9")) == ({"Stamina": "15/15"}, [])
    assert brazier.refused("heal", amount=1, targets=[{"id": "f1"}]).startswith("Minions cannot regain")


def test_no_more_than_three_minions_attack_one_target(brazier):
    error = brazier.refused("use", **brazier.ability("f1", "Axe"), targets=[{"id": "h1", "minions": 4}])
    assert error == "No more than 3 minions can attack one target, not 4."


def test_joint_free_strikes_gain_the_captains_bonus_once(brazier):
    steps = brazier.use("f1", "Free strike", {"id": "h1", "minions": 4})
    assert steps == ["Hero 1: 2 free strike × 4 minions + 1 captain = 9 damage", "Hero 1 takes 9 damage"]


def test_a_new_captain_waits_for_the_next_round_and_then_acts_with_the_squad(brazier):
    brazier.do("take_turn", actor="h1")
    brazier.hit("f2", 15)
    assert brazier.prompts == []
    assert brazier.refused("attach", unit="f1", captain="f9").endswith("at the start of a round.")
    brazier.do("next_round")
    offered = [control["label"] for control in brazier.screen["prompts"][0]["controls"]]
    assert offered == ["Goblin Warrior 5", "Goblin Warrior 6", "Go without"]
    assert brazier.refused("attach", unit="f1", captain="f3") == "A minion cannot be a captain."
    brazier.do("attach", unit="f1", captain="f9")
    assert "Group 5" not in dict(brazier.screen["to_act"])["Foes still to act"]


def test_a_squad_may_go_without_a_new_captain(brazier):
    brazier.hit("f2", 15)
    assert brazier.prompts == ["A new captain for Goblin Spinecleaver squad 1?"]
    brazier.do("go_without", unit="f1")
    assert brazier.prompts == []


def test_losing_a_captains_stamina_bonus_can_drop_a_minion(chandlery):
    sheet = chandlery.cast[0]
    each, bonus = sheet["stamina"], sheet["benefit"]["amount"]
    assert chandlery.figures("f1")["Pool"] == str(4 * (each + bonus))
    chandlery.hit("f1", each)
    chandlery.hit("f2", 99)
    assert chandlery.figures("f1") == {"Pool": str(3 * each), "Alive": "3"}


def test_a_solo_takes_two_turns_but_not_in_a_row(shelf):
    fight = shelf.against("old-vigil")
    fight.do("take_turn", actor="g1")
    assert fight.refused("take_turn", actor="g1") == "Someone else must act before Group 1 does."
    for actor in ("h1", "g1", "h2"):
        fight.do("take_turn", actor=actor)
    assert fight.refused("take_turn", actor="g1") == "Group 1 has no turn left in this round."


def test_villain_actions_obey_their_limits(shelf):
    fight = shelf.against("old-vigil")
    first, second, _ = (
        {**fight.ability("f1", feature["name"]), "targets": [{"id": "h1"}]}
        for feature in fight.cast[0]["features"]
        if feature.get("villain_action")
    )
    fight.do("take_turn", actor="g1")
    assert "not its own" in fight.refused("use", **first)
    barred = [each.get("note") for each in fight.card("f1")["controls"] if each.get("disabled")]
    assert barred[-3:] == ["Villain 1", "Villain 2", "Villain 3"]
    fight.do("take_turn", actor="h1")
    fight.do("use", **first)
    assert fight.refused("use", **second) == "This round has already had a villain action."
    fight.do("next_round")
    assert fight.refused("use", **second) == "A villain action follows a turn, and this round has had none."
    fight.do("take_turn", actor="h1")
    assert fight.refused("use", **first).endswith(" has no uses left.")
    fight.do("use", **second)


def test_the_players_are_told_the_damage_dealt_and_not_the_weakness(shelf):
    fight = shelf.against("guttering-hulk")
    [weakness] = fight.cast[0]["weaknesses"]
    steps = fight.hit("f1", 2, type=weakness["type"])
    assert steps[0] == f"Guttering Hulk: 2 + Weakness {weakness['amount']} = {2 + weakness['amount']}"
    assert fight.entry["told"] == [f"2 {weakness['type']} damage to Guttering Hulk"]


def test_reinforcing_minions_form_squads_of_up_to_eight(brazier):
    brazier.do("join", creature=brazier.cast[0]["route"], count=10)
    assert [brazier.figures(unit)["Alive"] for unit in ("f11", "f12")] == ["8", "2"]


def test_a_fight_refuses_to_grow_past_its_limit(brazier):
    error = brazier.refused("join", creature=brazier.cast[1]["route"], count=91)
    assert error == "A fight has 100 foes at most."


def test_a_card_tells_abilities_from_bookkeeping_and_says_what_each_takes(shelf):
    card = shelf.against("old-vigil", heroes=4, level=3).card("f1")
    controls = {control["label"]: control for control in card["controls"]}
    assert [controls[name]["note"] for name in ("Waxfall", "Spatter")] == ["3 Malice", "Triggered · 1 Malice"]
    assert [label for label, control in controls.items() if control.get("minor")] == [
        "Add a condition",
        "Triggered action used",
        "Set counters",
        "Leaves the fight",
        "Add a note",
    ]
    assert card["facts"][1][1].split()[:5] == ["Might", "+3", "·", "Agility", "−1"]
