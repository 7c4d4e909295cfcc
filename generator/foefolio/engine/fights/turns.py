"""Turns and rounds: settling the order, and what happens as they pass."""

from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.fields import FLAG, MAX_SIGNED, SIGNED, Optional, one_of, text
from foefolio.engine.fights import conditions, counters, events, order, prompts
from foefolio.engine.fights.actions import Actions
from foefolio.engine.fights.game import bounded
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.records import keyed
from foefolio.engine.fights.scopes import conditions_of, scope_of, scope_with, side_scope
from foefolio.engine.fights.state import BETWEEN_TURNS, FOES, HEROES, SIDES, Combatant, Condition, ids
from foefolio.engine.formulas import parse

ACTIONS = Actions()


@ACTIONS.add(actor=text, extra=FLAG)
def take_turn(play: Play, actor: str, extra: bool) -> None:
    """An `extra` turn is one that an ability grants, and does not count against the round's."""
    state, taker = play.state, order.actor_called(play, actor)
    if reason := order.turn_objection(play, taker, extra):
        raise RuleError(reason, "rounds")
    # Some abilities break the order, so acting out of it is noted and not refused.
    out_of_order = play.explains and not extra and taker.id not in ids(order.due(play))
    _finish_turn(play)
    taker.turns_taken += not extra
    state.passed.pop(BETWEEN_TURNS, None)
    state.acting, state.first = actor, state.first or (order.side_of(taker) if play.setup.opening else "")
    if play.explains:
        rules = (_rules_for(play, each) for each in state.heroes if each is taker)
        play.announce(events.TurnStarted(actor, extra, out_of_order, working=next(rules, ())))
    for unit in state.takers(taker):
        counters.refill(play, unit, "turn")
        prompts.offer_recharges(play, unit)
    if order.side_of(taker) == FOES:
        counters.refill(play, state.gm, "turn")
    if play.setup.prompts_at(("turn start",)):
        prompts.raise_at(play, ["turn start"], state.takers(taker))


@ACTIONS.add()
def end_turn(play: Play) -> None:
    if not play.state.acting:
        raise EngineError("Nobody is taking a turn.")
    _finish_turn(play)


@ACTIONS.add()
def next_round(play: Play) -> None:
    state, initiative = play.state, play.setup.initiative
    _finish_turn(play)
    if state.round:
        play.extension.on_round_end(play)
        for unit in (each for each in state.everyone() if each.conditions):
            conditions.count_down(play, unit)
        prompts.raise_at(play, ["round end"], state.everyone())
    state.passed.pop(BETWEEN_TURNS, None)
    state.round, state.closer, state.last = state.round + 1, state.last, ""
    for actor in (*state.everyone(), *state.groups):
        actor.turns_taken = 0
        if initiative and initiative.each_round:
            actor.initiative = None
    play.announce(events.RoundStarted(state.round))
    if state.round == 1:
        counters.fill(play, state.gm)
    for unit in (state.gm, *state.standing()) if state.round > 1 else ():
        counters.refill(play, unit, "round")
    for unit in state.standing():
        count_turns(play, unit)
    play.extension.on_round_start(play)
    prompts.raise_at(play, ["fight start"] * (state.round == 1) + ["round start"], state.everyone())


def count_turns(play: Play, unit: Combatant) -> None:
    """One for whom the game's formula comes to nothing has one turn."""
    if play.setup.turns:
        scope = scope_with(play, unit, parse(play.setup.turns).uses)
        turns, _ = play.game.rolled(play.setup.turns, scope, play.roller)
        unit.turns = 1 if turns is None else bounded(turns)


def _rules_for(play: Play, unit: Combatant) -> tuple[str, ...]:
    texts = ((name, conditions.rule_of(play.setup, name).text) for name in conditions_of(play, unit))
    return tuple(f"{name.capitalize()}: {text}" for name, text in texts if text)


def _finish_turn(play: Play) -> None:
    state = play.state
    if not state.acting:
        return
    if play.explains:
        play.emit(events.TurnEnded(state.acting))
    actor = order.actor_called(play, state.acting)
    prompts.raise_at(play, ["turn end"], takers := state.takers(actor))
    for unit in (*takers, state.gm) if order.side_of(actor) == FOES else takers:
        counters.refill(play, unit, "turn end")
    state.last, state.acting = state.acting, ""


@ACTIONS.add(given=Optional(keyed(SIGNED), {}), shared=FLAG)
def roll_initiative(play: Play, given: dict[str, int], shared: bool) -> None:
    """Takes the numbers that are given, and rolls for whoever still has none."""
    if opening := play.setup.opening:
        total, steps = play.game.rolled(opening.dice, scope_of(play, play.state.gm), play.roller)
        play.state.picker = HEROES if (total or 0) >= opening.players_need else FOES
        working = (f"{'; '.join(steps) or total}, and the players need {opening.players_need} or more",)
        play.announce(events.OpeningRolled(total or 0, play.state.picker, working=working))
        return
    if play.setup.initiative is None:
        raise EngineError("This game has no initiative.")
    alike, lines = {f.creature: f.initiative for f in play.state.foes if f.initiative is not None}, []
    for place in order.places(play):
        creature = next((each.creature for each in play.state.foes if shared and each.id == place.id), "")
        total = given.get(place.id, place.initiative)
        if total is None and (total := alike.get(creature)) is None:
            total, steps = _roll_for(play, place, play.setup.initiative.dice)
            lines.append(
                f"{play.cast[creature].name if creature else place.name}: {'; '.join(steps) or total}"
            )
        if creature:
            alike.setdefault(creature, total)
        for actor in place.actors:
            actor.initiative = total
    in_order = ids(actor for place in order.places(play) for actor in place.actors)
    play.announce(events.InitiativeSet(in_order, working=tuple(lines)))


def _roll_for(play: Play, place: order.Place, formula: str) -> tuple[int, tuple[str, ...]]:
    game, state = play.game, play.state
    if play.setup.has_sides:
        scope = side_scope(play, state.heroes if place.id == HEROES else state.foes, formula)
    else:
        scope = scope_of(play, state.anyone(place.id))
    # A hero's bonus may not have been typed. The roll goes ahead without it, and says so.
    is_empty = game.amount(formula, scope) is None
    lacking = {name: 0 for name, _ in parse(formula).names if is_empty and game.value(name, scope) is None}
    total, steps = game.rolled(formula, scope | lacking, play.roller)
    return max(-MAX_SIGNED, min(total or 0, MAX_SIGNED)), (*steps, *["no bonus is known"] * bool(lacking))


@ACTIONS.add(side=one_of(SIDES))
def choose_first(play: Play, side: str) -> None:
    if not play.setup.has_sides or play.setup.initiative:
        raise EngineError("In this game, no side is picked to start.")
    play.state.first = side
    play.announce(events.FirstChosen(side))


@ACTIONS.add(side=one_of(SIDES))
def surprise(play: Play, side: str) -> None:
    """All of a side are surprised, so the other starts. For only some, add the condition to each."""
    if not play.setup.surprise or play.state.round > 1:
        raise RuleError("Nobody can be surprised now.", "rounds")
    caught = Condition(play.setup.surprise, rounds=1)
    for unit in play.state.standing():
        if unit.side == side and not play.sheet(unit).is_scenery:
            unit.conditions = conditions.with_added(play.setup, unit.conditions, caught)[0]
    play.announce(events.SideSurprised(side))
    choose_first(play, order.other_side(side))
