"""The forms of a monster's abilities, and the Malice that is on offer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from foefolio.game.fights import (
    FACES,
    Combatant,
    Control,
    Field,
    Play,
    action_control,
    filled,
    objection,
    targets_field,
)
from foefolio.game.rules import plus
from foefolio.systems.draw_steel.rules import captain
from foefolio.systems.draw_steel.rules.ability import Ability
from foefolio.systems.draw_steel.rules.conditions import SAVE_ENDS
from foefolio.systems.draw_steel.rules.creature import Effect, Feature
from foefolio.systems.draw_steel.rules.fight import power_rolls, squads
from foefolio.systems.draw_steel.rules.fight.sheets import END_EFFECT, TRIGGERED, monster_of
from foefolio.systems.draw_steel.rules.power import TIER_RANGES

_EDGES = (Field("edges", "Edges", low=0), Field("banes", "Banes", low=0))
_ON_IT = Field("minions", "Minions on it", value=1, low=1)
_TIER = Field("tier", "Tier of their test", value=1, low=1, high=len(TIER_RANGES))


def ability_controls(play: Play, unit: Combatant, index: int, usual: Control) -> Iterator[Control]:
    """One for each of its rolls."""
    creature, move = monster_of(play, unit).creature, monster_of(play, unit).moves[index]
    if move.kind == "free strike":
        damage = captain.free_strike_with(creature.free_strike, squads.benefit_of(play, unit))
        fields = [
            targets_field(play, unit, *[_ON_IT] * bool(unit.size)),
            *_type_field(creature.free_strike_types),
        ]
        yield replace(usual, note=f"{damage} damage", text=(), fields=fields, verb="Strike")
        return
    for way in range(len(move.feature.rolls) or 1):
        yield _control(play, unit, index, way, usual)


def _control(play: Play, unit: Combatant, index: int, way: int, usual: Control) -> Control:
    move = monster_of(play, unit).moves[index]
    feature, text, fields = move.feature, [*move.feature.lines], list[Field]()
    table = feature.rolls[way] if feature.rolls else Effect()
    ability = Ability(feature.name, feature.keywords, feature.distance, table.roll, tiers=table.tiers)
    currency, paid = monster_of(play, unit).creature.currency, move.reading.paid
    if len(paid) > 1 and not way:
        fields += (Field(f"buys.{at}", f"{e.label}: {e.words}", "switch") for at, e in enumerate(paid))
    if (feature.extras or move.kind == "malicious") and not way:
        label = f"Further {currency}" + (feature.extras and f" to spend ({feature.extras})")
        fields.append(Field("extra", label, low=0))
    fields += (each for each in usual.fields if each.name == f"costs.{TRIGGERED}" and not way)
    if feature.rolls:
        fields = [*_type_field([*move.reading.tables[way].types]), *fields]
    in_area = [each.id for each in play.state.foes if move.reading.is_area and each.size]
    caught = [Field("caught", "Minions hit", value=1, low=1, only=in_area)] * bool(in_area)
    if ability.bonus is not None:
        notes = power_rolls.roll_notes(play, unit, move)
        text += ((each.name, each.words) for each in notes if each.name != feature.name)
        text += (("", f"Minion {each.member} is {each.name}") for each in unit.conditions if each.member)
        is_malicious = power_rolls.STRIKE_BONUS in unit.scores and "strike" in feature.keywords
        for_each = [
            *[_ON_IT] * power_rolls.is_squad_attack(unit, move),
            *caught,
            *_EDGES,
            *[Field("malicious", "Malicious Strike", "switch")] * is_malicious,
            *(
                Field(f"applies.{at}", f"{e.name}: {e.gives}", "switch")
                for at, e in enumerate(notes)
                if e.gives
            ),
        ]
        ignoring = Field("ignore_conditions", "Ignore edges and banes from conditions", "switch")
        fields = [targets_field(play, unit, *for_each), *fields, FACES, ignoring]
        fields[1:1] = () if play.state.foes else _EDGES
    elif ability.tiers:
        tier = _tier_fields(play, move.reading.tables[way].test)
        fields.insert(0, replace(targets_field(play, unit, *tier, *caught), label="Who makes the test"))
    shown = captain.ability_with(ability, squads.benefit_of(play, unit))
    kind = " · ".join(filter(None, [feature.action.capitalize(), shown.distance]))
    dice = None if shown.bonus is None else f"2d10 {plus(shown.bonus)}"
    tiers = [(label, tier.text) for label, tier in zip(TIER_RANGES, shown.tiers, strict=False)]
    return Control(
        feature.name + (f", roll {way + 1}" if way else ""),
        {**usual.action, "way": way} if way else usual.action,
        note="" if way else _price(feature, currency),
        text=[*filled(("", kind)), *text, *filled(("Roll", dice)), *tiers, *(() if way else usual.text)],
        fields=fields,
        verb="Roll" if dice else "Use",
        disabled=usual.disabled and not way,
    )


def _tier_fields(play: Play, test: str) -> list[Field]:
    """The fight rolls for one whose sheet it has, unless a tier is typed."""
    everyone = play.state.standing()
    able = [u.id for u in everyone if u.creature and test in monster_of(play, u).creature.characteristics]
    others = [each.id for each in everyone if each.id not in able]
    fields = replace(_TIER, only=others), replace(_TIER, value=None, hint="Roll", only=able)
    return [each for each in fields if each.only]


def _price(feature: Feature, currency: str) -> str:
    """What using it takes. A main action is the usual case, and goes unmarked."""
    kind = next((word.capitalize() for word in ("triggered", "maneuver") if word in feature.action), "")
    if feature.villain_action:
        kind = f"Villain {feature.villain_action}"
    return " · ".join(filter(None, [kind, f"{feature.price} {currency}" if feature.price else ""]))


def _type_field(types: Sequence[str]) -> list[Field]:
    choices = [(type, type.capitalize() or "Untyped") for type in types]
    return [Field("type", "Damage type", "choice", choices=choices)] if types else []


def malice_controls(play: Play) -> Iterator[Control]:
    """Each option once, with a choice among those who could use it. The acting group comes first."""
    state, users = play.state, dict[tuple[object, ...], tuple[int, list[Combatant]]]()
    groups = sorted(state.groups, key=lambda group: (group.id != state.acting, group.turns_taken))
    foes = [foe for group in groups for foe in state.members(group)]
    for foe in foes:
        for index, move in enumerate(monster_of(play, foe).moves):
            feature = move.feature
            if (feature.price or feature.villain_action) and not objection(play, foe, index):
                own = foe.creature, foe.scores.get("level"), index
                key = (move.kind, feature.name, feature.lines) if feature.family else ("feature", *own)
                users.setdefault(key, (index, []))[1].append(foe)
    for _, (index, able) in sorted(users.items(), key=lambda pair: pair[0][0] != "feature"):
        control, creature = action_control(play, able[0], index), monster_of(play, able[0])
        control = _control(play, able[0], index, 0, control)
        if (feature := creature.moves[index].feature).family:
            control = replace(control, action={"do": "buy", "name": feature.name})
        if len({foe.creature for foe in able}) == 1 < len({foe.creature for foe in foes}):
            control = replace(control, note=f"{control.note} · {creature.name}")
        user = Field("unit", "Used by", "choice", choices=[(foe.id, foe.name) for foe in able])
        yield replace(control, fields=[user, *control.fields])


def end_effect_controls(play: Play) -> Iterator[tuple[str, Control]]:
    """For each condition that End Effect could end: on the monster's card, and with the save that is due."""
    for foe in play.state.foes:
        held = [(at, each) for at, each in enumerate(foe.conditions) if each.duration == SAVE_ENDS]
        reading = monster_of(play, foe).reading
        for index, condition in held if reading.end_effect_count and foe.now.get(END_EFFECT) != 0 else ():
            others = [(str(at), each.name.capitalize()) for at, each in held if at != index]
            also = Field("also", "And", "choice", choices=[*others, ("", "Nothing else")])
            control = Control(
                f"End Effect: {condition.name}",
                {"do": "shake_off", "unit": foe.id, "condition": index},
                f"{reading.end_effect_damage} damage",
                fields=[also] * (bool(others) and reading.end_effect_count > 1),
                verb="End",
            )
            due = (p.id for p in play.state.prompts if (p.units, p.condition) == ((foe.id,), condition))
            yield from ((place, control) for place in (foe.id, *due))
