"""The numbers for a new monster, from its level, organization and role. Every result rounds up."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from foefolio.game.rules import EngineError, decimal, number, signed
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


@dataclass(frozen=True)
class Blueprint:
    ev: int
    echelon: int
    highest_characteristic: int
    stamina: int
    extra_stamina: int
    potencies: tuple[int, ...]
    damage: tuple[int, ...]
    strike_damage: tuple[int, ...]
    free_strike: int
    steps: tuple[str, ...]


def echelon(level: int) -> int:
    return min(max(ceil(Fraction(level, LEVELS_PER_ECHELON)), 1), MAX_ECHELON)


def ev(level: int, organization: str) -> int:
    return ceil((EV_PER_LEVEL * level + BASE_EV) * EV_FACTORS[organization])


def highest_characteristic(level: int, organization: str) -> int:
    """Also the bonus to the monster's power rolls."""
    return min(_uncapped_characteristic(level, organization), MAX_CHARACTERISTIC)


def stamina(level: int, organization: str, role: str | None = None) -> int:
    base = STAMINA_PER_LEVEL * level + ROLE_STAMINA[_role(organization, role)]
    return ceil(base * STAMINA_FACTORS[organization])


def extra_stamina(level: int, organization: str) -> int:
    """What a tougher monster may add to its Stamina."""
    return 0 if organization == "minion" else EXTRA_STAMINA_PER_LEVEL * level + BASE_EXTRA_STAMINA


def potencies(level: int, organization: str) -> tuple[int, ...]:
    """The potency at each tier."""
    return tuple(named_potency(each, _uncapped_characteristic(level, organization)) for each in STRENGTHS)


def damage(level: int, organization: str, role: str | None = None, strike: bool = False) -> tuple[int, ...]:
    """The damage at each tier: a starting point, which about half of the book's monsters match."""
    base = _damage_base(level, organization, role) * _damage_share(organization)
    extra = highest_characteristic(level, organization) if strike and organization != "minion" else 0
    return tuple(ceil(base * factor) + extra for factor in TIER_DAMAGE_FACTORS)


def free_strike(level: int, organization: str, role: str | None = None) -> int:
    return damage(level, organization, role)[0]


def blueprint(level: int, organization: str, role: str | None = None) -> Blueprint:
    """Every number at once, with the sums."""
    highest = highest_characteristic(level, organization)
    value, health = ev(level, organization), stamina(level, organization, role)
    plain, strike = damage(level, organization, role), damage(level, organization, role, strike=True)
    by_tier = potencies(level, organization)
    halved = ", halved" if _damage_share(organization) == HALF else ""
    steps = (
        f"EV: ({EV_PER_LEVEL} × {level} + {BASE_EV}) × "
        f"{decimal(Fraction(EV_FACTORS[organization]))} gives {value}",
        f"Echelon {echelon(level)}: highest characteristic and roll bonus {signed(highest)}",
        f"Stamina: ({STAMINA_PER_LEVEL} × {level} + {ROLE_STAMINA[_role(organization, role)]}) × "
        f"{decimal(Fraction(STAMINA_FACTORS[organization]), 3)} gives {health}",
        f"Potencies: {_by_tier(by_tier)}",
        f"Damage: {_damage_base(level, organization, role)} × "
        f"{' / '.join(map(decimal, TIER_DAMAGE_FACTORS))}{halved} gives {_by_tier(plain)}",
        *([f"A strike adds {highest}: {_by_tier(strike)}"] if strike != plain else []),
        f"Free strike: {plain[0]}",
    )
    extra = extra_stamina(level, organization)
    return Blueprint(value, echelon(level), highest, health, extra, by_tier, plain, strike, plain[0], steps)


def _uncapped_characteristic(level: int, organization: str) -> int:
    return echelon(level) + (2 if organization in VILLAINS else 1)


def _role(organization: str, role: str | None) -> str:
    if organization in VILLAINS:
        return organization
    if role not in ROLE_STAMINA:
        raise EngineError("Every monster but a leader or a solo needs a role, such as brute.")
    return role


def _damage_base(level: int, organization: str, role: str | None) -> int:
    elite = ELITE_DAMAGE if organization == "elite" else 0
    return BASE_DAMAGE + level + ROLE_DAMAGE.get(_role(organization, role), 0) + elite


def _damage_share(organization: str) -> Fraction:
    return HALF if organization in ("minion", "horde") else Fraction(1)


def _by_tier(values: tuple[int, ...]) -> str:
    return " / ".join(map(number, values))
