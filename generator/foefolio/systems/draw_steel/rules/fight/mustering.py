"""Creatures entering the fight, and squads gaining captains."""

from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.fields import Optional, integer, text
from foefolio.engine.fights.plans import MEMBER_COUNT, Plan
from foefolio.engine.fights.table import Actions, find, identify
from foefolio.systems.draw_steel.rules.captain import CAPTAIN_RULE
from foefolio.systems.draw_steel.rules.fight import harm, turns
from foefolio.systems.draw_steel.rules.fight.state import Foe, Play, round_is_starting, squad_of
from foefolio.systems.draw_steel.rules.squad import MAX_SQUAD_SIZE, Squad

ACTIONS = Actions()


def start(play: Play, plan: Plan) -> None:
    play.state.level, play.state.victories = plan.party["level"], plan.party["victories"]
    for planned in plan.groups:
        group = play.add_group(planned.name, planned.text).id
        for member in planned.members:
            foes = _enter(play, member.creature, member.count, group)
            if member.captain:
                _lead(play, foes[0], _enter(play, member.captain, 1, group)[0])
    for placed in plan.terrain:
        _enter(play, placed.creature, placed.count, "")
    play.steps.clear()
    turns.next_round(play)


@ACTIONS.add(creature=text, count=Optional(MEMBER_COUNT, 1), group=Optional(text, ""))
def join(play: Play, creature: str, count: int, group: str) -> None:
    sheet = play.cast[creature]
    if sheet.terrain:
        _enter(play, creature, count, "")
    else:
        _enter(play, creature, count, (find(play.state.groups, group) if group else play.add_group()).id)
    play.announce(f"Joining the fight: {sheet.name} × {count}")


@ACTIONS.add(unit=text, captain=text)
def attach(play: Play, unit: str, captain: str) -> None:
    squad, leader = find(play.state.foes, unit), find(play.state.foes, captain)
    if not round_is_starting(play):
        raise RuleError("A new captain attaches at the start of a round.", CAPTAIN_RULE)
    if leader not in candidates(play, squad):
        objection = play.sheet(squad).objection_to(play.sheet(leader))
        raise RuleError(objection or "A squad has one living captain, and a captain one squad.", CAPTAIN_RULE)
    play.announce(f"{leader.name} now leads {squad.name}")
    _lead(play, squad, leader)


@ACTIONS.add(unit=text)
def go_without(play: Play, unit: str) -> None:
    squad = find(play.state.foes, unit)
    play.title = f"{squad.name} goes on without a captain"
    squad.lost_captain = False


@ACTIONS.add(unit=text)
def detach(play: Play, unit: str) -> None:
    squad = find(play.state.foes, unit)
    play.announce(f"{find(play.state.foes, squad.captain).name} stops leading {squad.name}")
    harm.release_captain(play, squad)


@ACTIONS.add(unit=text, stamina=integer())
def rejoin(play: Play, unit: str, stamina: int) -> None:
    """For one that comes back, or that a trait keeps standing at 0 Stamina."""
    foe = find(play.state.foes, unit)
    if not foe.out:
        raise EngineError(f"{foe.name} is still in the fight.")
    least, most = stamina_range(play, foe)
    if not least <= stamina <= most:
        raise EngineError(f"{foe.name} can return with {least} to {most} Stamina, not {stamina}.")
    foe.out, foe.stamina = False, stamina
    play.announce(f"{foe.name} is back in the fight")


def stamina_range(play: Play, foe: Foe) -> tuple[int, int]:
    sheet = play.sheet(foe)
    return int(sheet.is_minion), sheet.stamina * foe.size


def candidates(play: Play, squad: Foe) -> list[Foe]:
    """Who could become this squad's captain."""
    if squad.out or squad.captain:
        return []
    busy = {foe.captain for foe in play.state.foes}
    free = (foe for foe in play.state.foes if not foe.out and foe.id not in busy)
    return [foe for foe in free if not play.sheet(squad).objection_to(play.sheet(foe))]


def _enter(play: Play, route: str, count: int, group: str) -> list[Foe]:
    sheet, foes = play.cast[route], play.state.foes
    before, most = len(foes), MAX_SQUAD_SIZE if sheet.is_minion else 1
    for placed in range(0, count, most):
        size = min(count - placed, most)
        name = f"{sheet.name} squad" if sheet.is_minion else sheet.name
        stamina = Squad.fresh(sheet.stamina, size).pool if sheet.is_minion else sheet.stamina
        foes.append(Foe(**identify(foes, sheet, name), group=group, stamina=stamina, size=size))
    return foes[before:]


def _lead(play: Play, squad: Foe, leader: Foe) -> None:
    benefit, before = play.sheet(squad).benefit, squad_of(play, squad)
    squad.captain, squad.lost_captain, leader.group = leader.id, False, squad.group
    play.say(f"With a captain, it has {benefit}", about=squad)
    if benefit.to("stamina"):
        harm.change_squad(play, squad, before.with_bonus(benefit.to("stamina")))
