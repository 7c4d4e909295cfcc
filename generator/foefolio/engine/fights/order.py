"""The order of play: who takes turns, how many, and who is due."""

from collections.abc import Sequence

from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import FOES, HEROES, Actor, Combatant, find
from foefolio.engine.frozen import frozen


@frozen
class Place:
    """Those who have one initiative: a side, or one creature."""

    id: str
    name: str
    actors: Sequence[Actor]

    @property
    def initiative(self) -> int | None:
        return next((each.initiative for each in self.actors if each.initiative is not None), None)


def actors(play: Play) -> list[Actor]:
    state = play.state
    return [*state.heroes, *(state.groups if play.setup.has_sides else [f for f in state.foes if f.group])]


def actor_called(play: Play, actor: str) -> Actor:
    return find(actors(play), actor)


def side_of(actor: Actor) -> str:
    return HEROES if isinstance(actor, Combatant) and actor.is_hero else FOES


def other_side(side: str) -> str:
    return FOES if side == HEROES else HEROES


def turns_of(play: Play, actor: Actor) -> int:
    """How many turns it has in a round."""
    if isinstance(actor, Combatant):
        return 0 if actor.fate else actor.turns
    return max([0] + [foe.turns for foe in play.state.members(actor)])


def turns_left(play: Play, actor: Actor) -> int:
    return max(turns_of(play, actor) - actor.turns_taken, 0)


def waiting(play: Play) -> list[Actor]:
    """Those who have a turn left in this round."""
    state = play.state
    heroes = [hero for hero in state.heroes if hero.turns > hero.turns_taken and not hero.fate]
    if not play.setup.has_sides:
        return [*heroes, *[f for f in state.foes if f.turns > f.turns_taken and f.group and not f.fate]]
    taken = {group.id: group.turns_taken for group in state.groups}
    left = {foe.group for foe in state.foes if not foe.fate and foe.turns > taken.get(foe.group, 0)}
    return [*heroes, *[group for group in state.groups if group.id in left]]


def must_wait(play: Play, actor: Actor) -> bool:
    """Where turns are apart, they are never in a row, even when a round ends between them."""
    state = play.state
    is_latest = actor.id == (state.acting or state.last or state.closer)
    return play.setup.turns_apart and is_latest and turns_of(play, actor) > 1


def turn_objection(play: Play, actor: Actor, extra: bool = False) -> str:
    if not (turns_of(play, actor) if extra else turns_left(play, actor)):
        return f"{actor.name} has no turn left in this round."
    return f"Someone else must act before {actor.name} does." if not extra and must_wait(play, actor) else ""


def first_side(play: Play) -> str:
    """Empty while it has yet to be picked."""
    return play.state.first or ("" if play.setup.opening else play.setup.first)


def due(play: Play) -> list[Actor]:
    """Who should act next. If that is nobody, the round is over."""
    setup, state, first = play.setup, play.state, first_side(play)
    latest = state.acting or state.last
    before = latest or state.closer
    ready = [each for each in waiting(play) if each.id != before or not must_wait(play, each)]
    if setup.initiative:
        # One that has several turns takes each further one after all have had as many.
        sign, numbers = -1 if setup.initiative.lowest_first else 1, _initiatives(play)
        ranks = [(-a.turns_taken, numbers[a.id] is not None, sign * (numbers[a.id] or 0)) for a in ready]
        earliest = max(ranks, default=None)
        return [actor for actor, rank in zip(ready, ranks, strict=True) if rank == earliest]
    if not (setup.has_sides and first):
        return ready
    last = side_of(actor_called(play, latest)) if latest and setup.order == "alternate" else ""
    side = other_side(last) if last else first
    # If nobody on that side is ready, the other goes on.
    return [actor for actor in ready if side_of(actor) == side] or ready


def _initiatives(play: Play) -> dict[str, int | None]:
    """By actor. Where there are sides, each has its side's."""
    if play.setup.has_sides:
        return {actor.id: place.initiative for place in places(play) for actor in place.actors}
    return {actor.id: actor.initiative for actor in actors(play)}


def places(play: Play) -> list[Place]:
    """In the order of initiative, with those who have none yet at the end."""
    setup, state = play.setup, play.state
    if setup.initiative is None:
        return []
    if setup.has_sides:
        found = [Place(HEROES, "Heroes", state.heroes), Place(FOES, "Foes", state.groups)]
    else:
        found = [Place(each.id, each.name, [each]) for each in actors(play) if state.members(each)]
    sign = 1 if setup.initiative.lowest_first else -1
    return sorted(found, key=lambda place: (place.initiative is None, sign * (place.initiative or 0)))


def unplaced(play: Play) -> list[Place]:
    if all(actor.initiative is not None for actor in actors(play)) and not play.setup.has_sides:
        return []
    return [place for place in places(play) if place.initiative is None]
