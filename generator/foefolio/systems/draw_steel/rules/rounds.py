"""The order of play: who starts, who is next, solo turns and villain actions."""

from collections.abc import Collection

from foefolio.game.rules import RuleError

HEROES = "heroes"
DIRECTOR = "director"
SIDES = (HEROES, DIRECTOR)
INITIATIVE_DIE = 10
PLAYERS_CHOOSE_FROM = 6
SOLO_TURNS = 2
VILLAIN_ACTIONS = 3


def other_side(side: str) -> str:
    return DIRECTOR if side == HEROES else HEROES


def initiative_winner(face: int) -> str:
    """The side that picks who starts."""
    return HEROES if face >= PLAYERS_CHOOSE_FROM else DIRECTOR


def next_side(first: str, last: str | None, heroes_left: int, groups_left: int) -> str | None:
    """The side to act after `last`, which is None as a round starts. None means that the round is over."""
    waiting = {HEROES: heroes_left, DIRECTOR: groups_left}
    due = first if last is None else other_side(last)
    return next((side for side in (due, other_side(due)) if waiting[side]), None)


def take_solo_turn(taken: int, acted_last: bool, turns: int = SOLO_TURNS) -> int:
    """Take one of a solo's turns, and return how many it has left this round."""
    if taken >= turns:
        raise RuleError("The solo has taken all its turns this round.", "solo turns")
    if acted_last:
        raise RuleError("Another creature must act before the solo's next turn.", "solo turns")
    return turns - taken - 1


def use_villain_action(
    action: int, used: Collection[int], used_this_round: bool, own_turn: bool = False
) -> tuple[int, ...]:
    """Use a villain action as a turn ends, and return those that the creature has now used.

    `used_this_round` covers every monster in the fight.
    """
    if action in used:
        raise RuleError(f"Villain action {action} has had its one use in this fight.", "villain actions")
    if used_this_round:
        raise RuleError("This round has already had a villain action.", "villain actions")
    if own_turn:
        raise RuleError("A villain action follows another creature's turn, not its own.", "villain actions")
    return tuple(sorted({*used, action}))
