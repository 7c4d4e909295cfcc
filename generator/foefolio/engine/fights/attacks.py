"""An attack's own dice: its roll, and its damage."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from foefolio.engine.dice.expression import Amount, doubled
from foefolio.engine.errors import EngineError
from foefolio.engine.fights import events
from foefolio.engine.fights.game import bounded, thrown
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.rolls import Rolling
from foefolio.engine.fights.scopes import Scope, own_scope, scope_of
from foefolio.engine.fights.setup import DOUBLE_DICE, Attack
from foefolio.engine.fights.sheets import Action, Way
from foefolio.engine.fights.state import Combatant, Part
from foefolio.engine.formulas import parse, written
from foefolio.engine.formulas.values import dice_from
from foefolio.engine.frozen import frozen
from foefolio.engine.rolls.inputs import as_input
from foefolio.engine.text import number


@frozen
class Attacker:
    unit: Combatant
    action: Action
    way: Way
    options: Mapping[str, bool] = field(default_factory=dict)
    """What the GM has ticked or unticked."""
    typed: Mapping[str, object] = field(default_factory=dict)
    """What the GM has given, of all that the attack asks and of its roll's inputs."""
    place: tuple[int, int] = (0, 0)
    """The indexes of the action and the way."""
    _facts: Scope = field(default_factory=dict, init=False, compare=False, repr=False)

    def attack(self, play: Play) -> Attack:
        return play.setup.attack_of(self.action, self.way)

    def facts(self, play: Play) -> Scope:
        """The action's parts, its options, and the answers to what the attack asks. They are kept."""
        if self._facts:
            return self._facts
        facts, attack = {**self.action.values}, self.attack(play)
        for name in (*play.setup.attack_options, *play.setup.hit_options):
            facts[name] = self.options.get(name, name in self.action.options)
        if attack.asks:
            said = {name: as_input(value) for name, value in self.way.values.items() if value is not None}
            facts |= attack.answers({**said, **self.typed})
        self._facts.update(facts)
        return facts

    def scope(self, play: Play, target: Combatant | None) -> Scope:
        scope = scope_of(play, self.unit)
        scope.update(self.facts(play), target=own_scope(play, target) if target else None)
        return scope


def roll_inputs(play: Play, attacker: Attacker, target: Combatant | None) -> tuple[dict[str, object], Scope]:
    """What the attack roll is told, and what its formulas could name.

    A formula that comes to nothing is never taken for 0, or for a default.
    """
    action, attack = attacker.action, attacker.attack(play)
    roll, scope = play.game.rolls[attack.roll], attacker.scope(play, target)
    given = play.game.inputs(attack.inputs, scope)
    given |= {name: as_input(value) for name, value in action.inputs.items() if name in roll.inputs}
    given |= {name: value for name, value in attacker.typed.items() if name not in attack.asked}
    for name in (name for name, value in given.items() if value is None):
        label, formula = roll.inputs[name].label, attack.inputs[name]
        if not ("target" in parse(formula).uses or attacker.unit.is_hero):
            raise EngineError(f"{action.name} has no {label}: `{formula}` comes out empty. Type one in.")
        if name in roll.needed:
            raise EngineError(f"The tracker does not have the {label} that {action.name} needs. Type it in.")
    roll.scope(given := roll.with_unknowns(given))
    return given, scope


def sums_of(play: Play, attacker: Attacker, given: Mapping[str, object], scope: Scope) -> list[str]:
    """How the roll's inputs were reached."""
    attack, sums = attacker.attack(play), []
    for name, formula in attack.inputs.items():
        label = play.game.rolls[attack.roll].inputs[name].label
        if (told := given[name]) is None:
            sums.append(f"{label} is not known")
        elif type(told) is int and name not in {**attacker.typed, **attacker.action.inputs}:
            if attack.working:
                sums.append(play.words(attack.working, scope))
            elif (working := play.game.working(formula, scope)) != number(told):
                sums.append(f"{label}: {working}")
    return list(dict.fromkeys(sums))


def roll(play: Play, attacker: Attacker, target: Combatant | None) -> events.Rolled:
    attack, (given, scope) = attacker.attack(play), roll_inputs(play, attacker, target)
    rolling = Rolling(play, attack.roll, attacker.unit, target, attacker.facts(play))
    sums = sums_of(play, attacker, given, scope) if play.explains else []
    given, reasons = rolling.changed(given, attacker.typed)
    play.roller.roll_the_rest()
    result = play.game.rolls[attack.roll].roll(play.roller, given, play.explains)
    outcome, forced = rolling.outcome(result.outcome)
    against = target.id if target and not attack.one_roll else ""
    rolled = events.Rolled(result.total, outcome, against, working=(*sums, *reasons, *result.steps, *forced))
    play.announce(rolled)
    return rolled


def highest_damage(
    play: Play, attackers: Sequence[Attacker], target: Combatant | None, change: str
) -> tuple[Sequence[Part], Sequence[str]]:
    """That of whoever rolls the most, with the options of a hit that hold for it."""
    scopes = [each.scope(play, target) for each in attackers]
    throws = [
        (_roll_damage(play, each, scope, change, len(attackers) > 1), scope)
        for each, scope in zip(attackers, scopes, strict=True)
    ]
    parts, scope = max(throws, key=lambda pair: sum(part.amount for part in pair[0]))
    return parts, [name for name in play.setup.hit_options if scope[name]]


def damage_dice(play: Play, attacker: Attacker, scope: Scope, change: str) -> list[tuple[Amount | int, str]]:
    """Each with its type. `change` is what the roll's outcome does to them."""
    attack, found = attacker.attack(play), []
    usual = play.game.value(attack.type, scope) if attack.type else None
    for each in attacker.way.damage:
        dice: Amount | int | None = dice_from(each.dice) if each.dice else None
        for formula in filter(None, (attack.dice, change)):
            if formula == DOUBLE_DICE:
                dice = dice if isinstance(dice, int | None) else dice_from(str(doubled(dice)))
            elif (changed := play.game.amount(formula, scope | {"damage": dice})) is not None:
                dice = changed
        if dice is not None:
            found.append((dice, each.type or (written(usual) if usual else "")))
    return found


def _roll_damage(play: Play, attacker: Attacker, scope: Scope, change: str, is_joint: bool) -> list[Part]:
    parts = []
    for dice, type in damage_dice(play, attacker, scope, change):
        total, steps = thrown(dice, play.roller, play.explains)
        if is_joint:
            steps = (f"{attacker.unit.name}: {'; '.join(steps) or total}",)
        if play.explains:
            play.emit(events.Noted(working=steps))
        parts.append(Part(bounded(total), type))
    return parts
