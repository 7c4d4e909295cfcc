"""Improved Initiative's stat blocks."""

from __future__ import annotations

import re

from foefolio.game.text import whole_number
from foefolio.systems.fifth_edition.formats.creatures import Creature, features_in, noted

_LISTS = {
    "traits": "Traits",
    "actions": "Actions",
    "bonus_actions": "BonusActions",
    "reactions": "Reactions",
    "legendary_actions": "LegendaryActions",
    "mythic_actions": "MythicActions",
}
_SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
_TYPE_LINE = re.compile(
    rf"(?P<size>{_SIZE}(?:(?:,? or|,) {_SIZE})*),? (?P<type>[^(,]+?)(?: ?\((?P<subtype>[^()]*)\))?"
    r"(?:, ?(?P<alignment>.*))?",
    re.IGNORECASE,
)
_DICE = re.compile(r"\(?(\d+d\d+(?: ?[-+−–] ?\d+)?)\)?")


def translate(creature: Creature) -> None:
    source = creature.source
    source.drop("Id Path Version LastUpdateMs")
    if source["Player"].take() == "player":
        cause = "This is a player's character, and only monsters are imported."
        creature.notes.warn(source.node.position, "left-out", cause, "Write it as `kind: hero`.")
        creature.is_left_out = True
    creature.leave_out_picture("ImageURL")
    # It cuts each of these at its commas, even within `bludgeoning, piercing, and slashing`.
    creature.move(
        credit="Source",
        description="Description",
        speed="Speed",
        senses="Senses",
        vulnerabilities="DamageVulnerabilities",
        resistances="DamageResistances",
        immunities="DamageImmunities",
        condition_immunities="ConditionImmunities",
    )
    if line := _TYPE_LINE.fullmatch(source["Type"].peek()):
        source.drop("Type")
        for name, words in line.groupdict("").items():
            creature.put(name, words, source["Type"])
    armor, health = source["AC"], source["HP"]
    creature.put("ac", noted(armor["Value"].take(), armor["Notes"].take()), armor)
    creature.put("hp", health["Value"].take(), health)
    if dice := _DICE.fullmatch(health["Notes"].peek()):
        health.drop("Notes")
        creature.put("hit_dice", dice[1], health)
    bonus = source["InitiativeModifier"]
    if (number := whole_number(bonus.peek())) is not None:
        source.drop("InitiativeModifier")
        creature.put_initiative(source["Abilities"]["Dex"], number, bonus)
    if source["InitiativeAdvantage"].peek() == "false":
        source.drop("InitiativeAdvantage")
    for name, key in (("saves", "Saves"), ("skills", "Skills")):
        creature.put(
            name, {each["Name"].take(): each["Modifier"].take() for each in source[key]}, source[key]
        )
    for name, key in _LISTS.items():
        features = features_in(source[key], "Name", "Content")
        creature.put_features(
            name, ((own | {"name": noted(own["name"], at["Usage"].take())}, at) for own, at in features)
        )
