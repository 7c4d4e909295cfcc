"""Counting the ways for dice whose faces are not equally likely, and for a choice between totals.

Each way of counting has a function beside it that says beforehand about how many steps it takes. Those
stop adding up once they are past `MAX_WORK`.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from math import comb, log10, prod
from typing import TypeVar

from foefolio.engine.dice.groups import MAX_EXPLOSIONS, Dice

MAX_WORK = 3_000_000

Ways = dict[int, int]
Hand = tuple[int, ...]
_Key = TypeVar("_Key", bound=Hashable)

# Sorting a few faces into a tuple takes about as long as this many additions.
_STEPS_FOR_A_HAND = 4


def gathered(pairs: Iterable[tuple[_Key, int]]) -> dict[_Key, int]:
    """Add up the ways of equal outcomes."""
    result: dict[_Key, int] = {}
    for outcome, ways in pairs:
        result[outcome] = result.get(outcome, 0) + ways
    return result


def digits(dice: Dice) -> float:
    """The length of the number of possible rolls."""
    return dice.count * log10(sum(_die(dice).values())) * (MAX_EXPLOSIONS + 1 if dice.explode else 1)


def total_ways(dice: Dice) -> Ways:
    if dice.keep == dice.count and not dice.keep_is_fixed:
        return _repeated(_chain(dice), dice.count)
    halves = _halves(dice)

    @cache
    def kept(half: int, count: int, keep: int) -> Ways:
        return _kept(halves[half], count, keep, dice.worth)

    return gathered(
        (total, weight * ways)
        for weight, first, second in _shares(dice)
        for total, ways in _added(kept(0, *first), kept(1, *second)).items()
    )


def total_work(dice: Dice) -> int:
    if dice.keep == dice.count and not dice.keep_is_fixed:
        return _repeated_work(dice)
    worths = [[*map(dice.worth, half)] for half in _halves(dice)]
    spreads = [max(each, default=0) - min(each, default=0) for each in worths]
    work, counted = 0, set()
    for _, *shares in _shares(dice):
        sizes = (keep * spread + 1 for (_, keep), spread in zip(shares, spreads, strict=True))
        work += 2 * prod(sizes) + 4 * dice.count
        for half, (count, keep) in enumerate(shares):
            if keep and (half, count, keep) not in counted:
                counted.add((half, count, keep))
                work += keep + (len(worths[half]) - 1) * (spreads[half] * (keep**3 - keep) // 8 + 4 * keep**2)
        if work > MAX_WORK:
            break
    return work


def _repeated_work(dice: Dice) -> int:
    low, high = dice.bounds()
    width, exploding = (high - low) // dice.count + 1, len(_split(dice)[0])
    # Each explosion repeats the runs of one die further on, unless it has several ways to start.
    runs = len(_changes(_die(dice))) + 2
    changes = width if dice.successes or exploding > 1 else runs * (1 + exploding * MAX_EXPLOSIONS)
    chain = (exploding + 2) * width * MAX_EXPLOSIONS // 2 if exploding else 0
    return chain + changes * (dice.count + (high - low) * (dice.count - 1) // 2)


def hands(dice: Dice) -> dict[Hand, int]:
    """The ways to keep each set of faces, in rising order."""
    first_half, second_half = _halves(dice)
    return gathered(
        (tuple(sorted(one + other)), weight * one_ways * other_ways)
        for weight, first, second in _shares(dice)
        for seconds in [_best([second_half] * second[0], second[1], dice.lowest)]
        for one, one_ways in _best([first_half] * first[0], first[1], dice.lowest).items()
        for other, other_ways in seconds.items()
    )


def hands_work(dice: Dice) -> int:
    faces = [len(half) for half in _halves(dice)]
    work = 0
    for _, *shares in _shares(dice):
        sizes = [
            comb(each + keep - 1, keep) if keep else 1 for each, (_, keep) in zip(faces, shares, strict=True)
        ]
        work += prod(sizes) + sum(
            each * _hands_on_the_way(each, count, keep)
            for each, (count, keep) in zip(faces, shares, strict=True)
        )
        if work > MAX_WORK:
            break
    return work * _STEPS_FOR_A_HAND


def _hands_on_the_way(faces: int, count: int, keep: int) -> int:
    """How many hands are held in all, before each of `count` dice is added."""
    return comb(faces + keep - 1, faces) + (count - keep) * comb(faces + keep - 1, keep) if keep else count


def choice_ways(options: Sequence[Ways], keep: int, lowest: bool) -> Ways:
    """Ways for the sum of the `keep` highest or lowest of several rolls."""
    if keep > 1:
        return gathered((sum(hand), ways) for hand, ways in _best(options, keep, lowest).items())
    # The best is no better than a total when every option is no better.
    result, so_far, before = {}, [0] * len(options), 0
    for total in sorted({total for option in options for total in option}, reverse=lowest):
        so_far = [ways + option.get(total, 0) for ways, option in zip(so_far, options, strict=True)]
        no_better = prod(so_far)
        result[total], before = no_better - before, no_better
    return result


def choice_work(sizes: Sequence[int], totals: int, keep: int) -> int:
    """For options with so many outcomes each, which lie within a run of `totals`."""
    if keep == 1:
        return 2 * min(totals, sum(sizes)) * len(sizes)
    work, held = 0, 1
    for index, size in enumerate(sizes):
        work += held * size
        length = min(index + 1, keep)
        held = min(held * size, comb(totals + length - 1, length))
    return work * _STEPS_FOR_A_HAND


def _die(dice: Dice) -> Ways:
    """Ways for each face of one die, when its rerolls are over."""
    if dice.reroll is None or not dice.reroll_once:
        return dict.fromkeys(dice.final_faces, 1)
    rerolled = sum(face in dice.reroll for face in dice.faces)
    return {face: rerolled + (0 if face in dice.reroll else dice.sides) for face in dice.faces}


def _split(dice: Dice) -> tuple[Ways, Ways]:
    """The faces that explode, and the others."""
    die = _die(dice)
    exploding = {face: ways for face, ways in die.items() if dice.explode and face in dice.explode}
    return exploding, {face: ways for face, ways in die.items() if face not in exploding}


def _halves(dice: Dice) -> list[Ways]:
    """The split faces, in the order that they are kept. Explosions are on top, so the halves never mix."""
    halves = [dict(sorted(half.items(), reverse=not dice.lowest)) for half in _split(dice)]
    return halves[::-1] if dice.lowest else halves


def _shares(dice: Dice) -> Iterator[tuple[int, tuple[int, int], tuple[int, int]]]:
    """Each way for the dice to fall into the halves: its weight, and each half's dice, thrown and kept."""
    # A die ends on a face that does not explode, or else runs out. Throws that it did not need are free.
    rolls = sum(_die(dice).values())
    longest = MAX_EXPLOSIONS if dice.explode else 0
    ended = {explosions: rolls ** (longest - explosions) for explosions in range(longest + 1)}
    all_ended = {0: 1}
    for others in range(dice.count + 1):
        ran_out = dice.count - others
        if dice.explode or not ran_out:
            for explosions, weight in all_ended.items():
                exploding = explosions + ran_out * (MAX_EXPLOSIONS + 1)
                first, second = (others, exploding) if dice.lowest else (exploding, others)
                keep = dice.kept_of(first + second)
                yield (
                    weight * comb(dice.count, others),
                    (first, min(first, keep)),
                    (second, max(0, keep - first)),
                )
        all_ended = _added(all_ended, ended)


def _chain(dice: Dice) -> Ways:
    """Ways for what one die is worth, with all the dice that it adds."""
    exploding, others = (
        gathered((dice.worth(face), ways) for face, ways in half.items()) for half in _split(dice)
    )
    chain = gathered([*exploding.items(), *others.items()])
    for _ in range(MAX_EXPLOSIONS if exploding else 0):
        rolls = sum(chain.values())
        chain = gathered(
            [*_added(exploding, chain).items(), *((worth, ways * rolls) for worth, ways in others.items())]
        )
    return chain


def _added(first: Ways, second: Ways) -> Ways:
    return gathered(
        (one + other, ways * more) for one, ways in first.items() for other, more in second.items()
    )


def _repeated(die: Ways, count: int) -> Ways:
    """A die's ways come in level runs, so it is quicker to add their few changes and take a running sum."""
    lowest, changes = min(die), _changes(die)
    ways = [1]
    for _ in range(count):
        steps = [0] * (len(ways) + max(changes) - lowest)
        for total, change in changes.items():
            window = slice(total - lowest, total - lowest + len(ways))
            steps[window] = [old + change * way for old, way in zip(steps[window], ways, strict=True)]
        ways = list(accumulate(steps))[:-1]
    return dict(enumerate(ways, count * lowest))


def _changes(die: Ways) -> Ways:
    """Where the ways differ from those of the total before, and by how much."""
    rises = gathered([*die.items(), *((total + 1, -ways) for total, ways in die.items())])
    return {total: change for total, change in rises.items() if change}


def _kept(die: Mapping[int, int], count: int, keep: int, worth: Callable[[int], int]) -> Ways:
    """Ways for what the first `keep` of `count` dice are worth, when they are sorted as `die` is.

    The faces are dealt out in that order. Once `keep` dice have one, the rest may show any later face.
    """
    later = sum(die.values())
    if keep == 0:
        return {0: later**count}
    result: Ways = {}
    by_dealt: list[Ways] = [{0: 1}, *({} for _ in range(keep - 1))]
    for face, weight in die.items():
        value, later = worth(face), later - weight
        for dealt in reversed(range(keep)):
            if not (totals := by_dealt[dealt]):
                continue
            left, needed = count - dealt, keep - dealt
            enough = (weight + later) ** left - later**left
            for showing in range(1, needed):
                ways = comb(left, showing) * weight**showing
                enough -= ways * later ** (left - showing)
                _add_into(by_dealt[dealt + showing], totals, showing * value, ways)
            _add_into(result, totals, needed * value, enough)
    return result


def _add_into(result: Ways, totals: Ways, shift: int, factor: int) -> None:
    for total, ways in totals.items():
        result[total + shift] = result.get(total + shift, 0) + ways * factor


def _best(rolls: Sequence[Ways], keep: int, lowest: bool) -> dict[Hand, int]:
    """Ways for each set of the `keep` highest or lowest outcomes."""
    held: dict[Hand, int] = {(): 1}
    for roll in rolls:
        held = gathered(
            (tuple(sorted((*hand, outcome), reverse=not lowest)[:keep]), ways * more)
            for hand, ways in held.items()
            for outcome, more in roll.items()
        )
    return held
