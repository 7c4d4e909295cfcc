"""A hero's rolls against one foe: each one's sum and exact chance, by the fight's own rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from foefolio.engine.dice.expression import Amount, constant
from foefolio.engine.dice.odds import distribution
from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import attacks, conditions, damage, events, steps, using
from foefolio.engine.fights.attacks import Attacker
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.rolls import Rolling
from foefolio.engine.fights.setup import NO_DAMAGE, Outcome
from foefolio.engine.fights.state import Blow, Combatant, Part
from foefolio.engine.fights.wording import entry_of
from foefolio.engine.frozen import frozen
from foefolio.engine.rolls.named import NamedRoll
from foefolio.engine.rolls.odds import odds_of
from foefolio.engine.text import decimal, number, percent, signed

_MOST_TOTALS = 150
_OF_A_REAL_FIGHT = (
    events.CounterChanged,
    events.HealthChanged,
    events.Fell,
    events.Prompted,
    events.EffectEnded,
)


@frozen
class Row:
    name: str
    action: Mapping[str, object] | None = None
    """What rolls it."""
    sum: str = ""
    """Such as `+5 against AC 14`."""
    chance: str = ""
    """Such as `60% to succeed`."""
    outcomes: Sequence[tuple[str, str]] = ()
    working: Sequence[str] = ()


def rows(play: Play) -> Iterator[Row]:
    hero, foe = play.state.heroes[0], play.state.foes[0]
    for index in using.own_actions(play, hero):
        action = play.actions(hero)[index]
        use = {"do": "use", "unit": hero.id, "action": index, "targets": [{"id": foe.id}]}
        bar = [*filter(None, [conditions.bar_on(play, hero, action)])]
        if own := play.extension.odds_against(play, hero, index, foe):
            if own[0]:
                yield Row(action.name, use, own[0], "", _in_words(own[2]), [*bar, *own[1]])
            continue
        for name, attacker in _attackers(play, hero, index):
            row = Row(name, use | {"way": attacker.place[1], "inputs": attacker.typed}, working=bar)
            try:
                row = _with_damage(play, attacker, foe, _with_roll(play, attacker, foe, row))
                yield replace(row, working=[*row.working, *[action.text] * action.is_quoted])
            except EngineError as error:
                yield Row(name, working=[str(error)])


def _attackers(play: Play, hero: Combatant, index: int) -> Iterator[tuple[str, Attacker]]:
    """A common action has one for each answer to the first choice that it asks, such as an attribute."""
    action, is_common = play.actions(hero)[index], index >= len(play.sheet(hero).actions)
    for at, way in action.offered.items():
        attacker = Attacker(hero, action, way, place=(index, at))
        attack = attacker.attack(play)
        if way.follows or not (way.rolls or way.damage) or (is_common and attack.by_target):
            continue
        asked = next((each for each in attack.asked.values() if each.type == "choice" and is_common), None)
        if asked is None:
            yield action.name, attacker
        for choice in asked.choices if asked else ():
            yield f"{action.name}: {choice}", replace(attacker, typed={asked.name: choice} if asked else {})


def _with_roll(play: Play, attacker: Attacker, foe: Combatant, row: Row) -> Row:
    attack, hero, scope = attacker.attack(play), attacker.unit, attacker.scope(play, foe)
    if not (attacker.way.rolls and attack.roll):
        return row
    roll = play.game.rolls[attack.roll]
    if attack.by_target:
        given, sums = play.game.inputs(attack.inputs, scope), []
    else:
        given = attacks.roll_inputs(play, attacker, foe)[0]
        sums = attacks.sums_of(play, attacker, given, scope)
    roller, other = (foe, hero) if attack.by_target else (hero, foe)
    rolling = Rolling(play, attack.roll, roller, other, attacker.facts(play))
    given, reasons = rolling.changed(given)
    own, against = _numbers_of(roll, given)
    said = " against ".join(filter(None, (own, against))) or roll.label
    if attack.by_target:
        name = play.words(attack.name, scope) if attack.name else f"{roll.label} {against}".strip()
        said = name + (own and f", at {own}")
    row = replace(row, sum=said, working=[*row.working, *sums, *reasons])
    odds = odds_of(roll, roll.scope(given))
    if odds.undecided or (attack.by_target and None in given.values()):
        return row
    chances = dict.fromkeys(odds.outcomes, Fraction())
    for rolled, chance in odds.outcomes.items():
        outcome, forced = rolling.outcome(rolled)
        chances[outcome] += chance
        row = replace(row, working=[*dict.fromkeys([*row.working, *forced])])
    rules = {name: attack.outcomes.get(name, Outcome()) for name in chances}
    lands = sum(
        (chances[n] for n, rule in rules.items() if rule.lands and rule.damage != NO_DAMAGE), Fraction()
    )
    words = f"{percent(lands)} {'that it fails' if attack.by_target else 'to succeed'}"
    return replace(row, chance=words * attack.may_miss, outcomes=_in_words(chances))


def _numbers_of(roll: NamedRoll, given: Mapping[str, object]) -> tuple[str, str]:
    """What is added to the dice, and what they must reach."""
    in_dice = {name for formula in roll.dice.values() for name in formula.uses}
    own, against = list[str](), list[str]()
    for name, value in given.items():
        if type(value) is int and name in roll.needed - in_dice:
            own.append(signed(value))
        elif type(value) is int:
            (own if name in in_dice else against).append(f"{roll.inputs[name].label} {number(value)}")
    return ", ".join(own), ", ".join(against)


def _with_damage(play: Play, attacker: Attacker, foe: Combatant, row: Row) -> Row:
    scope = attacker.scope(play, foe)
    options = tuple(name for name in play.setup.hit_options if scope[name])
    dealt = attacks.damage_dice(play, attacker, scope, "")
    for dice, type in dealt:
        words, chances = _after_defences(play, Blow(foe.id, (), options), dice, type)
        if chances:
            mean = decimal(sum((amount * chance for amount, chance in chances.items()), Fraction()), 1)
            span = " to ".join(map(str, sorted({min(chances), max(chances)})))
            line = f"{words}: {span} damage, {mean} on average"
        if row.sum:
            row = replace(row, working=[*row.working, line if chances else words])
        elif chances and len(dealt) == 1:
            chance = f"{percent(1 - chances.get(0, Fraction()))} to deal damage"
            # Words that are only quoted may well let the foe escape.
            chance *= 0 in chances or not attacker.action.is_quoted
            row = replace(row, sum=words, chance=chance, working=[*row.working, line])
        else:
            row = replace(row, sum=words)
    return row


def _after_defences(play: Play, blow: Blow, dice: Amount | int, type: str) -> tuple[str, dict[int, Fraction]]:
    """`d8 − Armor 1`, and the chance of each amount. That is not known if a defence rolls or asks."""
    rolled = distribution(constant(dice) if isinstance(dice, int) else dice).outcomes
    words, chances = f"{dice} {type}".strip(), dict[int, Fraction]()
    subtracting = [step.label for step in play.setup.steps if step.reduce_by]
    changes: list[events.DamageChanged] = []
    for total, chance in rolled.items() if len(rolled) <= _MOST_TOTALS else ():
        trial = replace(play.copy(), roller=Roller(seed=0))
        damage.land(trial, replace(blow, parts=(Part(max(total, 0), type),)))
        changes = [e for e in trial.events if isinstance(e, events.DamageChanged) and e.unit == blow.unit]
        if trial.roller.faces or any(each.is_question and each.yes.blows for each in trial.state.prompts):
            return words, {}
        left = changes[-1].after if changes else max(total, 0)
        chances[left] = chances.get(left, Fraction()) + chance
    for each in changes:
        is_sum = each.step in subtracting and each.after
        words += f" − {each.step} {each.before - each.after}" if is_sum else f", with {each.step}"
    return words, chances


def _in_words(chances: Mapping[str, Fraction]) -> list[tuple[str, str]]:
    return [(name, percent(chance)) for name, chance in chances.items() if chance]


def tried(play: Play, action: object) -> dict[str, object]:
    """A roll that costs the hero nothing, and leaves the foe as it is."""
    hero = play.state.heroes[0]
    hero.used, hero.fate = {}, ""
    for name, cost in (item for each in play.actions(hero) for item in each.spend.items()):
        if name in hero.now:
            hero.now[name] = max(hero.now[name], cost)
    after = steps.step(play, action)
    after.events[:] = [each for each in after.events if not isinstance(each, _OF_A_REAL_FIGHT)]
    entry = entry_of(after)
    left = [each.after for each in after.events if isinstance(each, events.DamageChanged)]
    roll = next((each for each in after.events if isinstance(each, events.Rolled | events.Tested)), None)
    total, outcome = (roll.total, roll.outcome) if roll else (left[-1] if left else entry.total, "")
    return {"total": total or 0, "outcome": outcome, "steps": [entry.title, *entry.steps]}
