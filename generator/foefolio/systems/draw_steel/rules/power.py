"""Power rolls: 2d10 and a bonus, edges and banes, and the three tiers."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from foefolio.game.rules import counted, frozen, number, plus

POWER_DICE = 2
POWER_DIE = 10
TIER_2_FROM = 12
TIER_3_FROM = 17
TIER_RANGES = ("≤11", "12–16", "17+")
CRITICAL_FROM = 19
MAX_EDGES = 2
EDGE_BONUS = 2


@frozen
class PowerRoll:
    natural: int
    total: int
    tier: int
    critical: bool
    steps: tuple[str, ...]

    @property
    def outcome(self) -> str:
        return f"Tier {self.tier}, critical hit" if self.critical else f"Tier {self.tier}"


def net_edges(edges: int, banes: int) -> int:
    """From −2, a double bane, to 2, a double edge."""
    return min(edges, MAX_EDGES) - min(banes, MAX_EDGES)


def power_roll(
    faces: Sequence[int], bonus: int, edges: int = 0, banes: int = 0, main_action: bool = True
) -> PowerRoll:
    return _power_roll(tuple(faces), bonus, edges, banes, main_action)


@lru_cache(maxsize=1024)
def _power_roll(faces: tuple[int, ...], bonus: int, edges: int, banes: int, main_action: bool) -> PowerRoll:
    natural, net = sum(faces), net_edges(edges, banes)
    total, tier = _total(natural, bonus, net), _tier(natural, bonus, net)
    terms = " + ".join(map(str, faces)) + (f" {plus(bonus)} bonus" if bonus else "")
    if abs(net) == 1:
        terms += f" {plus(net * EDGE_BONUS)} {'edge' if net > 0 else 'bane'}"
    by_total = _tier_of(total)
    steps = [*edge_steps(edges, banes), f"{terms} = {number(total)}: tier {by_total}"]
    critical = natural >= CRITICAL_FROM and main_action
    if natural >= CRITICAL_FROM:
        steps.append(f"A natural {natural} is always tier 3")
    elif abs(net) == MAX_EDGES:
        change = f"makes it tier {tier}" if tier != by_total else f"cannot go past tier {tier}"
        steps.append(f"A double {'edge' if net > 0 else 'bane'} {change}")
    if critical:
        steps.append("Critical hit: take another main action")
    return PowerRoll(natural, total, tier, critical, tuple(steps))


def tier_odds(bonus: int, edges: int = 0, banes: int = 0) -> tuple[Fraction, Fraction, Fraction]:
    net = net_edges(edges, banes)
    tiers = [_tier(natural, bonus, net) for natural in _naturals()]
    first, second, third = (Fraction(tiers.count(tier), len(tiers)) for tier in (1, 2, 3))
    return first, second, third


def critical_chance() -> Fraction:
    naturals = _naturals()
    return Fraction(sum(natural >= CRITICAL_FROM for natural in naturals), len(naturals))


def edge_steps(edges: int, banes: int) -> tuple[str, ...]:
    """Say what is left of the edges and banes, unless that is plain to see."""
    if not (edges and banes) and max(edges, banes) <= MAX_EDGES:
        return ()
    left = ("a double bane", "one bane", "neither", "one edge", "a double edge")
    capped = f" ({MAX_EDGES} of each count at most)" if max(edges, banes) > MAX_EDGES else ""
    both = f"{counted(edges, 'edge')} and {counted(banes, 'bane')}"
    return (f"{both} leave {left[net_edges(edges, banes) + MAX_EDGES]}{capped}",)


def _naturals() -> list[int]:
    faces = range(1, POWER_DIE + 1)
    return [first + second for first in faces for second in faces]


def _total(natural: int, bonus: int, net: int) -> int:
    return natural + bonus + (net * EDGE_BONUS if abs(net) == 1 else 0)


def _tier_of(total: int) -> int:
    return 3 if total >= TIER_3_FROM else 2 if total >= TIER_2_FROM else 1


def _tier(natural: int, bonus: int, net: int) -> int:
    if natural >= CRITICAL_FROM:
        return 3
    shift = net // MAX_EDGES if abs(net) == MAX_EDGES else 0
    return min(max(_tier_of(_total(natural, bonus, net)) + shift, 1), 3)
