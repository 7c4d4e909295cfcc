"""What Open5e's API answers for a monster, in its first version and its second."""

from __future__ import annotations

from foefolio.game.text import whole_number
from foefolio.systems.fifth_edition.formats.creatures import (
    SCORES,
    Creature,
    Feature,
    Value,
    features_in,
    modifier,
    noted,
)

_LISTS = {
    "ACTION": "actions",
    "BONUS_ACTION": "bonus_actions",
    "REACTION": "reactions",
    "LEGENDARY_ACTION": "legendary_actions",
    "LAIR_ACTION": "lair_actions",
}
_LIMITS = {
    "PER_DAY": "{}/Day",
    "RECHARGE": "Recharge {}",
    "RECHARGE_ON_ROLL": "Recharge {}",
    "RECHARGE_AFTER_REST": "Recharges after a Short or Long Rest",
}
_DEFENCES = ("damage_vulnerabilities", "damage_resistances", "damage_immunities", "condition_immunities")
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")


def translate_first(creature: Creature) -> None:
    source = creature.source
    # The spells are links to those that a trait names.
    source.drop(
        "slug page_no spell_list v2_converted_path document__slug document__url document__license_url"
    )
    creature.leave_out_picture("img_main")
    creature.move(credit="document__title", family="group", habitat="environments")
    creature.move(cr="cr")
    creature.move(cr="challenge_rating")
    if source["armor_desc"]:
        armor = noted(source["armor_class"].take(), source["armor_desc"].take())
        creature.put("ac", armor, source["armor_class"])
    saves = {score: bonus for score in SCORES if (bonus := source[f"{score}_save"].take())}
    creature.put("saves", saves, source)
    if source["skills"]["perception"]:
        source.drop("perception")
    elif source["perception"] and not source["skills"].is_text:
        skills = {name: bonus.take() for name, bonus in source["skills"].pairs}
        creature.put("skills", skills | {"perception": source["perception"].take()}, source["perception"])
    creature.put_legendary_uses(source["legendary_desc"].take(), source["legendary_desc"])
    for name, key in {"traits": "special_abilities", **{name: name for name in _LISTS.values()}}.items():
        creature.put_features(name, features_in(source[key]))
        for item in source[key]:
            # These repeat the text.
            item.drop("attack_bonus damage_dice damage_bonus")


def translate_second(creature: Creature) -> None:
    source = creature.source
    # What ends in `_all` adds the numbers that follow from the rules.
    source.drop("url key category creaturesets crossreferences modifiers normal_sight_range")
    source.drop("saving_throws_all skill_bonuses_all illustration")
    for name, key in (("size", "size"), ("type", "type"), ("credit", "document")):
        creature.put(name, _names(source[key]), source[key])
    creature.put("habitat", _names(source["environments"]), source["environments"])
    languages = source["languages"]
    creature.put(
        "languages", languages["as_string"].peek() or _names(languages["data"] or languages), languages
    )
    source.drop("languages")
    creature.move(xp="experience_points", family="subcategory")
    for key in ("challenge_rating", "challenge_rating_decimal", "challenge_rating_text"):
        creature.move(cr=key)
    creature.put(
        "ac", noted(source["armor_class"].take(), source["armor_detail"].take()), source["armor_class"]
    )
    bonus, dexterity = source["initiative_bonus"], source["ability_scores"]["dexterity"]
    if (total := whole_number(bonus.take())) is not None:
        creature.put_initiative(dexterity, total - (modifier(dexterity) or 0), bonus)
    for name, key in (("scores", "ability_scores"), ("skills", "skill_bonuses")):
        creature.put(name, {own: value.take() for own, value in source[key].pairs if value}, source[key])
    speed = source["speed"] or source["speed_all"]
    creature.put("hover", "yes" * (speed["hover"].take() == "true"), speed)
    if speed["unit"].peek() == "feet":
        speed.drop("unit")
    creature.put(
        "speed", _distances({key: speed[key] for key in ("walk", "burrow", "climb", "fly", "swim")}), speed
    )
    source.drop("speed_all")
    creature.put("senses", _distances({sense: source[f"{sense}_range"] for sense in _SENSES}), source)
    defences = source["resistances_and_immunities"] or source
    for key in _DEFENCES:
        names = _names(defences[key])
        creature.put(key, defences[f"{key}_display"].take() or names, defences)
    creature.put_features("traits", features_in(source["traits"]))
    for item in (*source["traits"], *source["actions"]):
        item.drop("key url parent crossreferences attacks")
    for item in sorted(
        source["actions"], key=lambda item: whole_number(item["order_in_statblock"].take()) or 0
    ):
        name = _LISTS.get(item["action_type"].peek().upper(), "")
        item.drop("action_type" if name else "")
        creature.put_features(name or "actions", [(_action(item, name), item)])


def _action(item: Value, list_name: str) -> Feature:
    limits, usage = [item["limited_to_form"].take()], item["usage_limits"]
    kind, number = (usage["type"], usage["param"]) if usage else (item["uses_type"], item["uses_param"])
    if kind.peek() in _LIMITS:
        limits.append(_LIMITS[kind.take()].format(number.take()))
    # Every action has a cost, legendary or not.
    cost = item["legendary_action_cost"].take() or item["legendary_cost"].take()
    if list_name == "legendary_actions" and cost not in ("", "0", "1"):
        limits.append(f"Costs {cost} Actions")
    return {"name": noted(item["name"].take(), "; ".join(filter(None, limits))), "text": item["desc"].take()}


def _names(value: Value) -> str:
    """What it refers to, without the rest of what is said of each."""
    names = ", ".join((each["name"] or each).peek() for each in value)
    value.take()
    return names


def _distances(values: dict[str, Value]) -> dict[str, str]:
    feet = {key: value.take() for key, value in values.items()}
    return {key: each for key, each in feet.items() if each and (each != "0" or key == "walk")}
