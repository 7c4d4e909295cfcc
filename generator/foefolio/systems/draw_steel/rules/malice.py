"""Malice: what the Director gains each round, and the basic features that any monster can buy."""

from dataclasses import dataclass

from foefolio.game.rules import RuleError, counted

MALICE_RULE = "malice"
ONE_FEATURE = "Only one Malice feature can be bought as a monster's turn starts."
MUST_WAIT = "Malicious Strike was used last round, so it must wait a round."
BRUTAL_POTENCY_BONUS = 1
MAX_MALICIOUS_MULTIPLE = 3


@dataclass(frozen=True)
class BasicFeature:
    name: str
    cost: int
    text: str


BRUTAL_EFFECTIVENESS = BasicFeature("Brutal Effectiveness", 3, "The monster's next potency is 1 higher.")
MALICIOUS_STRIKE = BasicFeature(
    "Malicious Strike",
    5,
    "One target of the monster's next strike takes extra damage equal to the monster's highest "
    "characteristic. Each further Malice adds 1, until the extra is three times that score. "
    "No monster can use this in the round after it was used.",
)
BASIC_FEATURES = (BRUTAL_EFFECTIVENESS, MALICIOUS_STRIKE)


@dataclass(frozen=True)
class Income:
    gained: int
    steps: tuple[str, ...]


@dataclass(frozen=True)
class Purchase:
    left: int
    cost: int
    steps: tuple[str, ...]
    damage: int = 0


def malice_gained(heroes: int, round_number: int, victories: int = 0) -> Income:
    """`heroes` counts the living. `victories` is their average, which counts in round 1 only."""
    opening = victories if round_number == 1 else 0
    gained = heroes + round_number + opening
    terms = f"{counted(heroes, 'hero', 'heroes')} + {round_number} for the round"
    if opening:
        terms += f" + {counted(opening, 'Victory', 'Victories')}"
    return Income(gained, (f"{terms} = {gained} Malice",))


def spend(malice: int, cost: int, purpose: str, feature_bought: bool = False) -> Purchase:
    """Pay for something. For a feature, `feature_bought` says that this turn has already had one."""
    if feature_bought:
        raise RuleError(ONE_FEATURE, MALICE_RULE)
    if cost > malice:
        raise RuleError(f"{purpose} costs {cost} Malice, with only {malice} left.", MALICE_RULE)
    return Purchase(malice - cost, cost, (f"{purpose}: {malice} − {cost} = {malice - cost} Malice left",))


def malicious_strike(
    malice: int, highest: int, extra: int = 0, used_last_round: bool = False, feature_bought: bool = False
) -> Purchase:
    """Buy Malicious Strike, with `extra` Malice on top of its cost."""
    if used_last_round:
        raise RuleError(MUST_WAIT, MALICE_RULE)
    most = MAX_MALICIOUS_MULTIPLE * highest
    if highest + extra > most:
        message = f"The extra damage stops at {most}, so spend no more than {most - highest} further Malice."
        raise RuleError(message, MALICE_RULE)
    paid = spend(malice, MALICIOUS_STRIKE.cost + extra, MALICIOUS_STRIKE.name, feature_bought)
    step = f"{highest} highest characteristic + {extra} further Malice = {highest + extra} extra damage"
    return Purchase(paid.left, paid.cost, (*paid.steps, step), highest + extra)
