"""Squads of minions, whose Stamina is one pool, and their captains."""

from collections.abc import Iterator, Sequence
from dataclasses import field, replace
from typing import Literal

from foefolio.game.fights import (
    HEAL_FIELDS,
    HIT_FIELDS,
    Actions,
    Aim,
    Blow,
    Combatant,
    Control,
    DamageDealt,
    Fell,
    Field,
    HealthChanged,
    Noted,
    Panel,
    Part,
    Play,
    about,
    aims_reader,
    announce_hit,
    heal_targets,
    keyed,
    land,
    take_out,
)
from foefolio.game.rules import (
    COUNT,
    FLAG,
    EngineError,
    Optional,
    RuleError,
    boolean,
    counted,
    frozen,
    integer,
    text,
)
from foefolio.systems.draw_steel.rules.captain import CAPTAIN_RULE, NO_BENEFIT, Benefit
from foefolio.systems.draw_steel.rules.fight.sheets import STAMINA, monster_of
from foefolio.systems.draw_steel.rules.power import TIER_RANGES
from foefolio.systems.draw_steel.rules.squad import Squad

ACTIONS = Actions()
CAPTAIN, LOST_CAPTAIN = "captain", "lost_captain"


@frozen
class CaptainChanged(Noted):
    squad: str
    captain: str
    change: Literal["attached", "detached", "lost"]


@frozen
class MinionsKilled(Noted):
    squad: str
    count: int


@frozen
class SquadAim(Aim):
    minions: int = 1
    """How many of a squad are hit or, when a squad attacks, are on this target."""
    caught: int = 1
    """How many of a target squad's minions are in an ability's area."""
    edges: int = 0
    banes: int = 0
    tier: int = 0
    """That of the test which the target made. Without one, a target that has a sheet rolls now."""
    malicious: bool = False
    """Whether Malicious Strike is for this target."""
    applies: dict[str, bool] = field(default_factory=dict)
    """Whether each note on the roll holds for this target, by its index."""


_ONE = Optional(integer(1), 1)
AIMS = aims_reader(
    SquadAim,
    minions=_ONE,
    caught=_ONE,
    edges=COUNT,
    banes=COUNT,
    tier=Optional(integer(1, len(TIER_RANGES)), 0),
    malicious=FLAG,
    applies=Optional(keyed(boolean), {}),
)


def benefit_of(play: Play, unit: Combatant) -> Benefit:
    return monster_of(play, unit).creature.benefit if CAPTAIN in unit.links else NO_BENEFIT


def squad_of(play: Play, unit: Combatant) -> Squad:
    stamina = monster_of(play, unit).creature.stamina
    return Squad(stamina, unit.now.get(STAMINA, 0), benefit_of(play, unit).to("stamina"))


def headcount(play: Play, unit: Combatant) -> int:
    return squad_of(play, unit).alive if unit.size else 1


def led_first(play: Play, aims: Sequence[SquadAim]) -> list[SquadAim]:
    """A blast that also kills a squad's captain meets the Stamina that the squad had."""
    return sorted(aims, key=lambda aim: CAPTAIN not in play.state.anyone(aim.id).links)


def as_it_reaches(play: Play, blow: Blow, minions: int, is_area: bool) -> Blow:
    """A blow on a squad counts for each minion that it hits. An area's cap counts the whole of it."""
    unit = play.state.anyone(blow.unit)
    if not unit.size or unit.out or not blow.parts:
        return blow
    first, *further = [Part(sum(p.amount for p in blow.parts), blow.parts[0].type)] if is_area else blow.parts
    for part in () if blow.is_told else (first, *further):
        play.announce(DamageDealt(unit.id, part.amount, part.type))
    amount, steps = squad_of(play, unit).reached_by(first.amount, minions, is_area)
    if play.explains:
        play.emit(Noted(working=about(unit.name, steps)))
    return replace(blow, parts=(Part(amount, first.type), *further), is_told=True)


@ACTIONS.add(**HIT_FIELDS | {"targets": AIMS}, area=FLAG)
def damage(play: Play, targets: Sequence[SquadAim], amount: int, type: str, to: str, area: bool) -> None:
    on_its_way = announce_hit(play, targets, amount, type, to, "area" if area else "")
    for aim in led_first(play, targets) if on_its_way else ():
        land(play, as_it_reaches(play, aim.blow([Part(amount, type)], is_told=True), aim.minions, area))


@ACTIONS.add(**HEAL_FIELDS | {"targets": AIMS}, area=FLAG)
def heal(
    play: Play, targets: Sequence[SquadAim], amount: int, type: str, to: str, counter: str, area: bool
) -> None:
    """The form for a hit sends the same fields for both."""
    heal_targets(play, targets, amount, type, to, counter)


def count_the_dead(play: Play, unit: Combatant, before: Squad, after: Squad) -> None:
    killed, working = before.alive - after.alive, (after.head_count(before.alive),)
    if killed <= 0:
        play.emit(Noted(working=working))
        return
    loss = f"{unit.name} loses {counted(killed, 'minion')}"
    play.announce(MinionsKilled(unit.id, killed, text=loss, working=working))
    if after.alive:
        play.remind(unit, "out")


def fill_pool(play: Play, unit: Combatant) -> None:
    if unit.size:
        unit.now[STAMINA] = unit.full[STAMINA] = Squad.fresh(unit.full.get(STAMINA, 0), unit.size).pool


def round_is_starting(play: Play) -> bool:
    return not (play.state.acting or play.state.last)


def candidates(play: Play, squad: Combatant) -> list[Combatant]:
    """Who could become its captain. Those who have a group to themselves come first, as the likeliest."""
    foes = play.state.foes
    if squad.out or not squad.size or CAPTAIN in squad.links:
        return []
    busy, minion = {foe.links.get(CAPTAIN) for foe in foes}, monster_of(play, squad).creature
    free = (foe for foe in foes if not foe.out and foe.id not in busy)
    able = [foe for foe in free if not minion.objection_to(monster_of(play, foe).creature)]
    return sorted(able, key=lambda foe: sum(other.group == foe.group for other in foes))


def lead(play: Play, squad: Combatant, leader: Combatant) -> None:
    before = squad_of(play, squad)
    squad.links[CAPTAIN], leader.group = leader.id, squad.group
    squad.scores.pop(LOST_CAPTAIN, None)
    gain = about(squad.name, [f"With a captain, it has {benefit_of(play, squad)}"])
    text = f"{leader.name} now leads {squad.name}"
    play.announce(CaptainChanged(squad.id, leader.id, "attached", text=text, working=gain))
    _change_bonus(play, squad, before)


def release(play: Play, squad: Combatant, change: Literal["detached", "lost"]) -> None:
    before, loss = (
        squad_of(play, squad),
        about(squad.name, [f"Without a captain, it loses {benefit_of(play, squad)}"]),
    )
    leader, squad.scores[LOST_CAPTAIN] = play.state.anyone(squad.links.pop(CAPTAIN)), 1
    text = f"{leader.name} stops leading {squad.name}" if change == "detached" else ""
    if before.alive:
        play.emit(CaptainChanged(squad.id, leader.id, change, text=text, working=loss, public=bool(text)))
    _change_bonus(play, squad, before)


def _change_bonus(play: Play, squad: Combatant, before: Squad) -> None:
    change = before.with_bonus(benefit_of(play, squad).to("stamina"))
    squad.now[STAMINA], squad.full[STAMINA] = change.squad.pool, change.squad.per_minion * squad.size
    if change.squad.pool != before.pool:
        play.emit(HealthChanged(squad.id, before.pool, change.squad.pool, working=change.steps[:-1]))
        count_the_dead(play, squad, before, change.squad)
    if not change.squad.alive:
        take_out(play, squad, Fell(squad.id, "dead"))


@ACTIONS.add(unit=text, captain=text)
def attach(play: Play, unit: str, captain: str) -> None:
    squad, leader = play.state.anyone(unit), play.state.anyone(captain)
    if not round_is_starting(play):
        raise RuleError("A new captain attaches at the start of a round.", CAPTAIN_RULE)
    if leader not in candidates(play, squad):
        objection = monster_of(play, squad).creature.objection_to(monster_of(play, leader).creature)
        raise RuleError(objection or "A squad has one living captain, and a captain one squad.", CAPTAIN_RULE)
    lead(play, squad, leader)


@ACTIONS.add(unit=text)
def go_without(play: Play, unit: str) -> None:
    squad = play.state.anyone(unit)
    squad.scores.pop(LOST_CAPTAIN, None)
    play.emit(Noted(text=f"{squad.name} goes on without a captain"))


@ACTIONS.add(unit=text)
def detach(play: Play, unit: str) -> None:
    if CAPTAIN not in (squad := play.state.anyone(unit)).links:
        raise EngineError(f"{squad.name} has no captain.")
    release(play, squad, "detached")


def questions(play: Play) -> Iterator[Panel]:
    for squad in play.state.foes if round_is_starting(play) else ():
        if LOST_CAPTAIN in squad.scores and candidates(play, squad):
            yield Panel(f"lead-{squad.id}", f"A new captain for {squad.name}?")


def controls(play: Play) -> Iterator[tuple[str, Control]]:
    for squad in (foe for foe in play.state.foes if foe.size and not foe.out):
        able, attaching = (
            candidates(play, squad) if round_is_starting(play) else [],
            {"do": "attach", "unit": squad.id},
        )
        if CAPTAIN in squad.links:
            yield squad.id, Control("Detach the captain", {"do": "detach", "unit": squad.id}, minor=True)
        elif able and LOST_CAPTAIN in squad.scores:
            yield from (
                (f"lead-{squad.id}", Control(foe.name, {**attaching, "captain": foe.id})) for foe in able
            )
            yield (
                f"lead-{squad.id}",
                Control("Go without", {"do": "go_without", "unit": squad.id}, minor=True),
            )
        elif able:
            choice = Field("captain", "Captain", "choice", choices=[(foe.id, foe.name) for foe in able])
            yield squad.id, Control("New captain", attaching, fields=[choice], verb="Attach", minor=True)
