"""The numbers for a new monster, from its level, organization and role. Every result rounds up."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import ceil

from foefolio.game.rules import EngineError, decimal, frozen, number, signed
from foefolio.systems.draw_steel.rules.potency import MAX_CHARACTERISTIC, STRENGTHS, named_potency

HALF = Fraction(1, 2)
LEVELS_PER_ECHELON = 3
MAX_ECHELON = 4
EV_PER_LEVEL = 2
BASE_EV = 4
STAMINA_PER_LEVEL = 10
EXTRA_STAMINA_PER_LEVEL = 3
BASE_EXTRA_STAMINA = 3
BASE_DAMAGE = 4
EV_FACTORS: dict[str, Fraction | int] = {
    "minion": HALF,
    "horde": HALF,
    "platoon": 1,
    "elite": 2,
    "leader": 2,
    "solo": 6,
}
STAMINA_FACTORS: dict[str, Fraction | int] = {**EV_FACTORS, "minion": Fraction(1, 8), "solo": 5}
ROLE_STAMINA = {
    **dict.fromkeys(("artillery", "controller", "hexer"), 10),
    **dict.fromkeys(("ambusher", "harrier", "mount", "support"), 20),
    **dict.fromkeys(("brute", "defender", "leader", "solo"), 30),
}
ROLE_DAMAGE = {"ambusher": 1, "artillery": 1, "brute": 1, "leader": 1, "solo": 2}
ELITE_DAMAGE = 1
TIER_DAMAGE_FACTORS = (Fraction(6, 10), Fraction(11, 10), Fraction(14, 10))
ORGANIZATIONS = tuple(EV_FACTORS)
ROLES = tuple(ROLE_STAMINA)
VILLAINS = ("leader", "solo")
VILLAIN_ACTIONS = 3
SOLO_TURNS = 2


@frozen
class Blueprint:
    ev: int
    echelon: int
    highest_characteristic: int
    """Also the bonus to the monster's power rolls."""
    stamina: int
    extra_stamina: int
    """What a tougher monster may add."""
    potencies: tuple[int, ...]
    damage: tuple[int, ...]
    strike_damage: tuple[int, ...]
    free_strike: int
    steps: tuple[str, ...]


def echelon(level: int) -> int:
    return min(max(ceil(Fraction(level, LEVELS_PER_ECHELON)), 1), MAX_ECHELON)


@cache
def blueprint(level: int, organization: str, role: str | None = None) -> Blueprint:
    """The damage is a starting point, which about half of the book's monsters match."""
    role, is_minion = _role(organization, role), organization == "minion"
    ev_factor, stamina_factor = Fraction(EV_FACTORS[organization]), Fraction(STAMINA_FACTORS[organization])
    ev = ceil((EV_PER_LEVEL * level + BASE_EV) * ev_factor)
    stamina = ceil((STAMINA_PER_LEVEL * level + ROLE_STAMINA[role]) * stamina_factor)
    extra = 0 if is_minion else EXTRA_STAMINA_PER_LEVEL * level + BASE_EXTRA_STAMINA

    uncapped = echelon(level) + (2 if organization in VILLAINS else 1)
    highest = min(uncapped, MAX_CHARACTERISTIC)
    potencies = tuple(named_potency(each, uncapped) for each in STRENGTHS)

    base = BASE_DAMAGE + level + ROLE_DAMAGE.get(role, 0) + (ELITE_DAMAGE if organization == "elite" else 0)
    is_halved = organization in ("minion", "horde")
    damage = tuple(ceil(base * factor * (HALF if is_halved else 1)) for factor in TIER_DAMAGE_FACTORS)
    strike = damage if is_minion else tuple(each + highest for each in damage)

    steps = (
        f"EV: ({EV_PER_LEVEL} × {level} + {BASE_EV}) × {decimal(ev_factor)} gives {ev}",
        f"Echelon {echelon(level)}: highest characteristic and roll bonus {signed(highest)}",
        f"Stamina: ({STAMINA_PER_LEVEL} × {level} + {ROLE_STAMINA[role]}) × "
        f"{decimal(stamina_factor, 3)} gives {stamina}",
        f"Potencies: {by_tier(potencies)}",
        f"Damage: {base} × {' / '.join(map(decimal, TIER_DAMAGE_FACTORS))}"
        f"{', halved' if is_halved else ''} gives {by_tier(damage)}",
        *([] if is_minion else [f"A strike adds {highest}: {by_tier(strike)}"]),
        f"Free strike: {damage[0]}",
    )
    return Blueprint(ev, echelon(level), highest, stamina, extra, potencies, damage, strike, damage[0], steps)


def _role(organization: str, role: str | None) -> str:
    if organization in VILLAINS:
        return organization
    if role not in ROLE_STAMINA:
        raise EngineError("Every monster but a leader or a solo needs a role, such as brute.")
    return role


def by_tier(values: Iterable[int]) -> str:
    return " / ".join(map(number, values))
