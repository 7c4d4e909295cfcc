"""The forms with which a declared game's actions are used."""

from collections.abc import Collection, Mapping

from foefolio.engine.declared.fight import attacks
from foefolio.engine.declared.fight.scopes import Play, game_of
from foefolio.engine.declared.fight.state import Action, Foe, Way
from foefolio.engine.fights.screen import FACES, Control, Field, filled
from foefolio.engine.fights.state import Hero
from foefolio.engine.formulas import parse, written
from foefolio.engine.rolls.inputs import Input
from foefolio.engine.text import capitalised

_MORE_WEAPONS = 3


def switches(labels: Mapping[str, str], ticked: Collection[str] = ()) -> list[Field]:
    return [
        Field(f"options.{name}", label, "switch", name in ticked or None) for name, label in labels.items()
    ]


def action_controls(play: Play, foe: Foe) -> list[Control]:
    joins = game_of(play).setup.attack.keep_highest
    allies = [
        Field(f"allies.{key}", f"Joined by {_ally_name(play, same[0])}", low=0, high=len(same))
        for key, same in (attacks.allies_of(play, foe) if joins else {}).items()
    ]
    return [_action_control(play, foe, index, allies) for index in range(len(play.sheet(foe).actions))]


def uses_fields(play: Play, foe: Foe) -> list[Field]:
    return [
        Field(
            f"uses.{index}", action.name, value=attacks.uses_left(play, foe, index), low=0, high=action.uses
        )
        for index, action in enumerate(play.sheet(foe).actions)
        if action.uses is not None
    ]


def hero_attack(play: Play, hero: Hero) -> list[Control]:
    setup = game_of(play).setup
    if hero.out or not (dice := [(each, each) for each in setup.attack.hero_dice]):
        return []
    more = range(1, 1 + _MORE_WEAPONS * setup.attack.keep_highest)
    fields = [
        Field("weapons.0", "Weapon", "choice", choices=dice),
        *(
            Field(f"weapons.{at}", f"Weapon or ally {at + 1}", "choice", choices=[("", "None"), *dice])
            for at in more
        ),
        *switches(setup.attack_options),
        Field("targets", "Targets", "targets", "foes", fields=switches(setup.hit_options)),
        FACES,
    ]
    return [Control("Attack", {"do": "attack", "unit": hero.id}, fields=fields, verb="Roll")]


def _action_control(play: Play, foe: Foe, index: int, allies: list[Field]) -> Control:
    setup, action = game_of(play).setup, play.sheet(foe).actions[index]
    reason, left = attacks.objection(play, foe, index), attacks.uses_left(play, foe, index)
    notes = [
        f"{cost} {setup.counters[name].label}"
        for name, cost in action.spend.items()
        if name in setup.counters
    ]
    if left is not None:
        notes.append(("Ready" if left else "Spent") if action.recharge else f"{left} of {action.uses}")
    fields: list[Field] = []
    if action.ways:
        ways = [(str(at), _way_name(way)) for at, way in enumerate(action.ways)]
        fields += [Field("way", "Which", "choice", choices=ways)] if len(ways) > 1 else []
        fields += _roll_fields(play, action) if action.ways[0].rolls else allies
        fields += switches(setup.attack_options, action.options)
        fields += [
            Field("targets", "Targets", "targets", fields=switches(setup.hit_options, action.options)),
            FACES,
        ]
    return Control(
        action.name,
        {"do": "use", "unit": foe.id, "action": index},
        note=" · ".join(notes) or (_dice_of(action.ways[0]) if action.ways else ""),
        text=filled((action.section, action.text), ("", reason)),
        fields=fields,
        verb="Roll" if action.ways else "Use",
        disabled=bool(reason),
    )


def _roll_fields(play: Play, action: Action) -> list[Field]:
    """The inputs that nothing fills, and those from the target, which the tracker may not know."""
    game = game_of(play)
    roll, formulas = game.rolls.get(game.setup.attack.roll), game.setup.attack.inputs
    return [
        _input_field(each, name in formulas)
        for name, each in (roll.inputs if roll else {}).items()
        if name not in action.inputs
        and (name not in formulas or each.type == "choice" or "target" in parse(formulas[name]).uses)
    ]


def _input_field(each: Input, has_formula: bool) -> Field:
    name = f"inputs.{each.name}"
    if each.type in ("choice", "yes-no"):
        words = [(word, capitalised(word)) for word in each.choices or ("no", "yes")]
        if has_formula:
            return Field(name, each.label, "choice", "", choices=[("", "By the rules"), *words])
        return Field(name, each.label, "choice", written(each.default), choices=words)
    label = f"{each.label}, if not tracked" if has_formula else each.label
    return Field(name, label, "number" if each.type == "number" else "text")


def _dice_of(way: Way) -> str:
    return " and ".join(f"{each.dice} {each.type}".strip() for each in way.damage)


def _way_name(way: Way) -> str:
    return f"Afterwards: {_dice_of(way)}" if way.follows else _dice_of(way) or "The attack roll"


def _ally_name(play: Play, ally: attacks.Attacker) -> str:
    return f"{play.sheet(play.state.foe(ally.unit)).name}: {ally.action.name}"
