"""Rounds, turns, and foes coming and going. The game gives no turn order, so none is enforced."""

from collections.abc import Sequence

from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.fields import Optional, integer, text
from foefolio.engine.fights import heroes
from foefolio.engine.fights.plans import MEMBER_COUNT, Plan
from foefolio.engine.fights.table import Actions, Group, find, identify
from foefolio.systems.opposition.rules.fight.state import Foe, Play, left_of

ACTIONS = Actions()


def start(play: Play, plan: Plan) -> None:
    for planned in plan.groups:
        group = play.add_group(planned.name, planned.text)
        for member in planned.members:
            _enter(play, member.creature, member.count, group, member.situations)
    next_round(play)


def has_turn(play: Play, group: Group) -> bool:
    """Only NPCs take turns. A monster spends its Threat between any."""
    npcs = (foe for foe in play.state.foes if foe.group == group.id and not play.sheet(foe).monster)
    return not group.turns_taken and any(not foe.out for foe in npcs)


def waiting_groups(play: Play) -> list[Group]:
    threats = {foe.group for foe in play.state.foes if play.sheet(foe).monster and left_of(play, foe)}
    return [group for group in play.state.groups if group.id in threats or has_turn(play, group)]


@ACTIONS.add(actor=text)
def take_turn(play: Play, actor: str) -> None:
    state, taker = play.state, play.actor(actor)
    if not (has_turn(play, taker) if isinstance(taker, Group) else taker in heroes.waiting(state)):
        raise RuleError(f"{taker.name} has no turn left in this round.", "rounds")
    taker.turns_taken += 1
    state.last, state.acting = state.acting or state.last, actor
    play.announce(f"{heroes.called(play, taker)} takes a turn")


@ACTIONS.add()
def end_turn(play: Play) -> None:
    state = play.state
    if not state.acting:
        raise EngineError("Nobody is taking a turn.")
    play.title = f"{play.actor(state.acting).name}'s turn ends"
    state.last, state.acting = state.acting, ""


@ACTIONS.add()
def next_round(play: Play) -> None:
    heroes.start_round(play)
    for foe in play.state.foes:
        foe.spent, sheet = 0, play.sheet(foe)
        if sheet.monster and not foe.out:
            play.say(*sheet.refill(foe.situations).steps, about=foe)


@ACTIONS.add(creature=text, count=Optional(MEMBER_COUNT, 1), group=Optional(text, ""))
def join(play: Play, creature: str, count: int, group: str) -> None:
    _enter(play, creature, count, find(play.state.groups, group) if group else play.add_group())
    play.announce(f"Joining the fight: {play.cast[creature].name} × {count}")


@ACTIONS.add(unit=text)
def withdraw(play: Play, unit: str) -> None:
    foe = find(play.state.foes, unit)
    foe.fled = True
    play.announce(f"{foe.name} leaves the fight")


@ACTIONS.add(unit=text, hp=integer())
def rejoin(play: Play, unit: str, hp: int) -> None:
    foe = find(play.state.foes, unit)
    if not foe.out:
        raise EngineError(f"{foe.name} is still in the fight.")
    if not 1 <= hp <= play.sheet(foe).hp:
        raise EngineError(f"{foe.name} can return with 1 to {play.sheet(foe).hp} HP, not {hp}.")
    foe.fled, foe.hp = False, hp
    play.announce(f"{foe.name} is back in the fight")


def _enter(play: Play, route: str, count: int, group: Group, situations: Sequence[str] = ()) -> None:
    sheet, foes = play.cast[route], play.state.foes
    for _ in range(count):
        foes.append(
            Foe(**identify(foes, sheet, sheet.name), group=group.id, hp=sheet.hp, situations=[*situations])
        )
