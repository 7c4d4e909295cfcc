"""What foes do and what is done to them."""

from collections.abc import Sequence
from typing import Any

from foefolio.engine.dice import notation, rolling
from foefolio.engine.dice.prose import dice_in
from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.fields import (
    COUNT,
    FLAG,
    SIGNED,
    Optional,
    Reader,
    integer,
    list_of,
    one_of,
    record,
    text,
    word,
)
from foefolio.engine.fights.actions import Actions
from foefolio.engine.fights.events import Fell, Healed, HealthChanged, Hit, Spent, Used
from foefolio.engine.fights.state import Health, Hero, find, ids, numbered
from foefolio.engine.text import number
from foefolio.systems.opposition.rules.fight import events, threat, tn
from foefolio.systems.opposition.rules.fight.damage import Protection, healed, take_hit
from foefolio.systems.opposition.rules.fight.situations import difficulty_in
from foefolio.systems.opposition.rules.fight.state import Action, Foe, Play, left_of

ACTIONS = Actions()

_HIT: dict[str, Reader] = {
    "targets": list_of(record(dict, id=text, defend=COUNT), least=1),
    "amount": integer(),
    "type": Optional(word),
}
_TARGETS = Optional(list_of(record(dict, id=text)), ())
_MANNER = {"advantage": FLAG, "disadvantage": FLAG}


@ACTIONS.add(**_HIT)
def damage(play: Play, targets: Sequence[dict[str, Any]], amount: int, type: str | None) -> None:
    victims = [_tracked(play, target["id"]) for target in targets]
    play.emit(Hit(ids(victims), amount, type))
    for victim, target in zip(victims, targets, strict=True):
        if target["defend"]:
            if isinstance(victim, Hero) or not play.sheet(victim).monster:
                raise RuleError("Only a monster has Threat to spend on Defense.", "threat")
            _pay(play, victim, target["defend"], threat.BASIC_ACTIONS["defend"])
        _hurt(play, victim, amount, type, target["defend"])


@ACTIONS.add(**_HIT)
def heal(play: Play, targets: Sequence[dict[str, Any]], amount: int, **_: Any) -> None:
    patients = [_tracked(play, target["id"]) for target in targets]
    play.emit(Healed(ids(patients), amount))
    for patient in patients:
        before, most = _hp_of(play, patient)
        _set_hp(play, patient, *healed(before, amount, most))


@ACTIONS.add(unit=text, choice=Optional(integer(1)), targets=_TARGETS)
def attack(play: Play, unit: str, choice: int | None, targets: Sequence[dict[str, str]]) -> None:
    """A monster's attack: the one chosen, or else one rolled on its table."""
    foe = play.state.standing_foe(unit)
    sheet, left = play.sheet(foe), left_of(play, foe)
    table = [threat.Attack(action.name, action.cost) for action in sheet.actions]
    if not (sheet.monster and table):
        raise EngineError(f"{foe.name} has no attack table.")
    if choice is None:
        made = threat.rolled_attack(table, play.roller.die(len(table)), left)
    else:
        made = threat.chosen_attack(table, choice, left)
    if not made.affordable:
        play.emit(events.AttackTooCostly(unit, made.attack.name, made.cost, working=made.steps))
        return
    foe.spent += made.cost
    play.emit(Spent(sheet.resource, made.cost, left - made.cost, unit, working=made.steps))
    play.emit(Used(unit, made.attack.name, tuple(target["id"] for target in targets)))
    _land(play, foe, sheet.actions[made.position - 1], targets)


@ACTIONS.add(unit=text, ability=Optional(integer()), targets=_TARGETS, ap=COUNT, gambit=FLAG, **_MANNER)
def test(
    play: Play, unit: str, ability: int | None, targets: Sequence[dict[str, str]], ap: int, **manner: bool
) -> None:
    """An NPC's test: for one of its abilities, or else at its default TN."""
    foe = play.state.standing_foe(unit)
    sheet = play.sheet(foe)
    if sheet.monster:
        raise RuleError("A monster makes no tests.", "monsters")
    unlisted = Action("a test", tn=sheet.default_tn)
    action: Action = unlisted if ability is None else numbered(sheet.actions, ability, "ability")
    if ap:
        _pay(play, foe, ap, action.name.capitalize())
    face, success, working = _attempt(play, action.tn, gambit_waived=action.free_gambit, **manner)
    play.emit(events.Tested(unit, action.name, face, success, working=working))
    if success:
        _land(play, foe, action, targets)


@ACTIONS.add(
    unit=text,
    hero=text,
    attribute=one_of(tn.ATTRIBUTES),
    score=Optional(SIGNED),
    skill=Optional(SIGNED, 0),
    **_MANNER,
)
def test_against(
    play: Play, unit: str, hero: str, attribute: str, score: int | None, skill: int, **manner: bool
) -> None:
    foe, tester = play.state.foe(unit), find(play.state.heroes, hero)
    sheet, score = play.sheet(foe), tester.scores.get(attribute) if score is None else score
    if score is None:
        raise EngineError(f"{tester.name} has no {attribute.capitalize()} score yet. Type one in.")
    situation = difficulty_in(sheet.active(foe.situations))
    target = tn.character_tn(score, skill, sheet.difficulty, sheet.attributes, attribute, situation)
    face, success, working = _attempt(play, target.tn, **manner)
    play.emit(events.HeroTested(hero, unit, attribute, face, success, working=(target.explanation, *working)))


@ACTIONS.add(unit=text, on=Optional(one_of(threat.BASIC_ACTIONS)))
def spend(play: Play, unit: str, on: str | None) -> None:
    foe = play.state.standing_foe(unit)
    purpose = threat.BASIC_ACTIONS[on] if on else "Another action"
    play.emit(events.Acted(unit, purpose))
    _pay(play, foe, threat.BASIC_ACTION_COST, purpose)


@ACTIONS.add(unit=text, situation=integer())
def toggle_situation(play: Play, unit: str, situation: int) -> None:
    foe = play.state.foe(unit)
    sheet = play.sheet(foe)
    when = numbered(sheet.situations, situation, "situation").when
    ending = when in foe.situations
    foe.situations = [each for each in foe.situations if each != when] + ([] if ending else [when])
    working = sheet.refill(foe.situations).steps if sheet.monster else ()
    play.emit(events.SituationChanged(unit, when, not ending, working=working))


@ACTIONS.add(unit=text, drawn=COUNT)
def set_drawn(play: Play, unit: str, drawn: int) -> None:
    foe = play.state.foe(unit)
    if play.sheet(foe).limit is None:
        raise RuleError("Only a foe that has a limit may draw.", "limit")
    play.emit(events.Drew(unit, foe.drawn, drawn))
    foe.drawn = drawn


@ACTIONS.add(unit=text)
def loot(play: Play, unit: str) -> None:
    working: list[str] = []

    def rolled(item: str) -> str:
        parts, done = [], 0
        for found in dice_in(item):
            roll = rolling.roll(notation.parse(found.expression), play.roller)
            working.extend(roll.steps)
            parts += [item[done : found.start], number(roll.total)]
            done = found.end
        return "".join([*parts, item[done:]])

    foe = play.state.foe(unit)
    foe.loot = [rolled(item) for item in play.sheet(foe).carrying]
    play.emit(events.Looted(unit, tuple(foe.loot), working=tuple(working)))


def _pay(play: Play, foe: Foe, cost: int, purpose: str) -> None:
    sheet = play.sheet(foe)
    pool = (threat.spend if sheet.monster else threat.spend_ap)(left_of(play, foe), cost, purpose)
    foe.spent += cost
    play.emit(Spent(sheet.resource, cost, pool.left, foe.id, working=pool.steps))


def _attempt(play: Play, target: int, **manner: bool) -> tuple[int, bool, tuple[str, ...]]:
    """The face that counts, whether it succeeds, and the working."""
    mode, reasons = tn.roll_mode(**manner)
    result = tn.attempt(target, play.roller.roll(tn.DICE_BY_MODE[mode], tn.TEST_DIE), mode)
    return result.face, result.success, (*reasons, *result.steps)


def _land(play: Play, foe: Foe, action: Action, targets: Sequence[dict[str, str]]) -> None:
    victims = [play.state.anyone(target["id"]) for target in targets]
    if action.dice:
        play.roller.roll_the_rest()
        roll = rolling.roll(notation.parse(action.dice), play.roller)
        amount = max(roll.total, 0)
        play.emit(events.DamageRolled(ids(victims), amount, action.damage_type, working=roll.steps))
        for victim in victims:
            if isinstance(victim, Foe) or victim.health:
                _hurt(play, victim, amount, action.damage_type)
    play.emit(events.Landed(foe.id, action, ids(victims)))


def _hurt(play: Play, victim: Hero | Foe, amount: int, type: str | None, defend: int = 0) -> None:
    if isinstance(victim, Hero):
        lists = tuple(victim.listed("immunities")), tuple(victim.listed("vulnerabilities"))
        protection = Protection(max(victim.scores.get("armor", 0), 0), None, *lists)
    else:
        sheet = play.sheet(victim)
        protection = Protection(sheet.armor, sheet.defense, sheet.immunities, sheet.vulnerabilities)
    hit = take_hit(_hp_of(play, victim)[0], amount, protection, type, defend)
    _set_hp(play, victim, hit.hp, hit.steps, by_damage=True)
    if hit.defeated:
        play.emit(Fell(victim.id))


def _tracked(play: Play, unit: str) -> Hero | Foe:
    found = play.state.anyone(unit)
    if isinstance(found, Hero) and not found.health:
        raise EngineError(f"The tracker does not have the HP of {found.name}.")
    return found


def _hp_of(play: Play, unit: Hero | Foe) -> tuple[int, int]:
    """What it has, and its most."""
    if isinstance(unit, Foe):
        return unit.hp, play.sheet(unit).hp
    return (max(unit.health.current, 0), unit.health.maximum) if unit.health else (0, 0)


def _set_hp(play: Play, unit: Hero | Foe, hp: int, working: tuple[str, ...], by_damage: bool = False) -> None:
    before, most = _hp_of(play, unit)
    play.emit(HealthChanged(unit.id, before, hp, by_damage, working=working))
    if isinstance(unit, Foe):
        unit.hp = hp
    else:
        unit.health, unit.out = Health(hp, most), not hp
