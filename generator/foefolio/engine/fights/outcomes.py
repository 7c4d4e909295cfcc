"""Takes an action to its targets: its roll or theirs, its damage, and all that follows from the outcome."""

from collections.abc import Sequence
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_ITEMS
from foefolio.engine.fights import attacks, damage, events, prompts
from foefolio.engine.fights.attacks import Attacker
from foefolio.engine.fights.hits import Aim
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.rolls import Rolling
from foefolio.engine.fights.scopes import Scope, storable
from foefolio.engine.fights.setup import NO_DAMAGE, NO_EFFECT, Effect
from foefolio.engine.fights.sheets import Way
from foefolio.engine.fights.state import Blow, Combatant, Condition, Part, Prompt, Result, Underway, numbered
from foefolio.engine.text import listed


def strike(play: Play, attackers: Sequence[Attacker], aims: Sequence[Aim]) -> bool:
    """The first attacker makes any attack roll. Of several, the one who rolls the most damage deals it.

    Gives whether it may have landed on anyone.
    """
    leader, attack = attackers[0], attackers[0].attack(play)
    for aim in aims if len(aims) > 1 else ():
        if not play.game.holds(attack.several_targets, leader.scope(play, play.state.anyone(aim.id))):
            raise EngineError(f"{leader.action.name} can have only one target.")
    if leader.way.rolls and attack.by_target:
        _call_for_rolls(play, leader, aims)
        return True
    rolled, shared, has_landed = None, None, False
    for aim in aims or [Aim()]:
        target = play.state.anyone(aim.id) if aim.id else None
        if leader.way.rolls and attack.roll and not (rolled and attack.one_roll):
            rolled, shared = attacks.roll(play, leader, target), None
            _apply(play, leader, attack.outcome(rolled.outcome).own, leader.unit)
        doubt = rolled.total if rolled and not rolled.outcome and attack.may_miss else None
        outcome = _if_it_hits(play, leader, target) if doubt is not None else rolled.outcome if rolled else ""
        rule = attack.outcome(outcome)
        has_landed |= rule.lands
        if rule.damage != NO_DAMAGE and (shared is None or attack.each_target):
            shared = attacks.highest_damage(play, attackers, target, rule.damage)
        parts, always = shared if shared and rule.damage != NO_DAMAGE else ((), ())
        blow = aim.blow(parts, [name for name in always if name not in aim.options], outcome=outcome)
        if target and doubt is None:
            take_outcome(play, leader, blow)
            continue
        for part in parts:
            play.announce(events.DamageRolled(part.amount, part.type, aim.id))
        if target and (parts or leader.way.conditions or leader.way.then is not None):
            title = damage.in_words(parts) or leader.action.name
            _ask(
                play,
                leader,
                Prompt((aim.id,), title=title, text=f"Does {doubt} hit?"),
                [blow],
                is_rolled=True,
            )
    return has_landed


def _if_it_hits(play: Play, attacker: Attacker, target: Combatant | None) -> str:
    """The plain outcome, for a roll against a number that the tracker lacks."""
    attack = attacker.attack(play)
    rules = {name: attack.outcome(name) for name, _ in play.game.rolls[attack.roll].outcomes}
    plain = next((name for name, rule in rules.items() if rule.lands and not rule.damage), "")
    outcome, reasons = Rolling(play, attack.roll, attacker.unit, target, attacker.facts(play)).outcome(plain)
    play.emit(events.Noted(working=tuple(f"If it hits: {each}" for each in reasons)))
    return outcome


def _call_for_rolls(play: Play, attacker: Attacker, aims: Sequence[Aim]) -> None:
    """Its damage is rolled once for all."""
    attack, immune = attacker.attack(play), play.state.passed.get(_immunity(attacker), "").split()
    if spared := [play.state.name_of(aim.id) for aim in aims if aim.id in immune]:
        play.announce(events.Noted(text=f"{listed(spared)}: immune to {attacker.action.name} by now"))
        if not (aims := [aim for aim in aims if aim.id not in immune]):
            return
    parts, always = attacks.highest_damage(play, [attacker], None, "")
    name = (
        play.words(attack.name, attacker.scope(play, None))
        if attack.name
        else play.game.rolls[attack.roll].label
    )
    names = listed(play.state.name_of(aim.id) for aim in aims)
    if parts:
        play.emit(events.DamageRolled(sum(part.amount for part in parts), parts[0].type * (len(parts) == 1)))
    play.announce(events.Noted(text=f"{names}: {name}" if aims else name))
    if aims:
        text = f"Against {attacker.action.name if attacker.action.section else attacker.unit.name}"
        text += f": {damage.in_words(parts)}" if parts else ""
        prompt = Prompt(tuple(aim.id for aim in aims), roll=attack.roll, title=name, text=text)
        _ask(play, attacker, prompt, [aim.blow(parts, always) for aim in aims], is_rolled=True)


def _immunity(attacker: Attacker) -> str:
    """The key in `passed` for those whom this way can no longer affect."""
    return f"immune {attacker.unit.id} {attacker.place[0]} {attacker.place[1]}"


def _ask(play: Play, attacker: Attacker, prompt: Prompt, blows: Sequence[Blow], is_rolled: bool) -> None:
    typed, options = {**attacker.typed}, {**attacker.options}
    underway = Underway(attacker.unit.id, *attacker.place, tuple(blows), typed, options, is_rolled)
    prompts.add(play, replace(prompt, underway=underway))


def attacker_of(play: Play, underway: Underway) -> Attacker:
    user = play.state.anyone(underway.user)
    action = numbered(play.actions(user), underway.action, "action")
    way = numbered(action.ways, underway.way, "way")
    return Attacker(user, action, way, underway.options, underway.typed, (underway.action, underway.way))


def resume(play: Play, underway: Underway, unit: str, outcome: str = "") -> None:
    """Goes on with one target, once the GM has answered. `outcome` is that of the target's own roll."""
    attacker = attacker_of(play, underway)
    blow = next((each for each in underway.blows if each.unit == unit), Blow(unit, ()))
    if not underway.is_rolled:
        strike(play, [attacker], [Aim(unit)])
        return
    if outcome:
        rule = attacker.attack(play).outcome(outcome)
        blow = replace(blow, parts=_changed(play, attacker, blow, rule.damage), outcome=outcome)
        _apply(play, attacker, rule.own, attacker.unit)
        is_immune = attacker.way.once == "always" or (attacker.way.once and not rule.lands)
        if is_immune and len(play.state.passed) < MAX_ITEMS:
            play.state.is_first_time(_immunity(attacker), unit)
    take_outcome(play, attacker, blow)


def _changed(play: Play, attacker: Attacker, blow: Blow, change: str) -> tuple[Part, ...]:
    """The formula is for all of the damage together, and each type keeps its share."""
    whole = sum(part.amount for part in blow.parts)
    if change == NO_DAMAGE or not (change and whole):
        return () if change else blow.parts
    target = play.state.anyone(blow.unit)
    after, steps = play.game.rolled(change, attacker.scope(play, target) | {"damage": whole}, play.roller)
    if after is None or after == whole:
        return blow.parts
    play.emit(events.Noted(working=(*steps, f"{target.name}: {whole} damage becomes {max(after, 0)}")))
    shares = [part.amount * after // whole for part in blow.parts]
    shares[0] += after - sum(shares)
    return tuple(Part(share, part.type) for share, part in zip(shares, blow.parts, strict=True) if share > 0)


def take_outcome(play: Play, attacker: Attacker, blow: Blow) -> None:
    target, way = play.state.anyone(blow.unit), attacker.way
    rule = attacker.attack(play).outcome(blow.outcome)
    if blow.parts:
        damage.land(play, blow)
    _apply(play, attacker, rule.effect, target)
    if target.out or not rule.lands:
        return
    for each in way.conditions:
        values = storable(attacker.facts(play)) if prompts.is_rolled_for(play, each.duration) else {}
        result = Result(
            conditions=(Condition(each.name, each.duration, attacker.unit.id, each.rounds, values=values),)
        )
        if each.ask:
            text = f"{each.ask} Does that apply?"
            prompts.add(play, Prompt((target.id,), title=each.name.capitalize(), text=text, yes=result))
        else:
            damage.befall(play, target, result)
    if way.then is not None:
        _follow(play, attacker, numbered(attacker.action.ways, way.then, "way"), way.then, target)


def _follow(play: Play, attacker: Attacker, way: Way, index: int, target: Combatant) -> None:
    if index <= attacker.place[1]:
        raise EngineError(f"The parts of {attacker.action.name} go round in a circle.")
    follower = replace(attacker, way=way, place=(attacker.place[0], index))
    follower = replace(follower, typed=follower.attack(play).only_asked(attacker.typed))
    if way.ask:
        prompt = Prompt((target.id,), title=attacker.action.name, text=f"{way.ask} Does that apply?")
        _ask(play, follower, prompt, (), is_rolled=False)
    else:
        strike(play, [follower], [Aim(target.id)])


def _apply(play: Play, attacker: Attacker, effect: Effect, unit: Combatant) -> None:
    if effect != NO_EFFECT:
        facts: Scope = attacker.facts(play)
        prompts.apply(play, effect, unit, Prompt((unit.id,), values=storable(facts)), attacker.unit.id)
