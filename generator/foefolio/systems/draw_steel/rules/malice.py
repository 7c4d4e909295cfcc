"""Malice: what the Director gains each round, and the basic features that any monster can buy."""

from foefolio.game.rules import RuleError, counted, frozen

MALICE_RULE = "malice"
ONE_FEATURE = "Only one Malice feature can be bought as a monster's turn starts."
MUST_WAIT = "Malicious Strike was used last round, so it must wait a round."
BRUTAL_POTENCY_BONUS = 1
MAX_MALICIOUS_MULTIPLE = 3


@frozen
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


@frozen
class Income:
    gained: int
    steps: tuple[str, ...]


def malice_gained(heroes: int, round_number: int, victories: int = 0) -> Income:
    """`heroes` counts the living. `victories` is their average, which counts in round 1 only."""
    opening = victories if round_number == 1 else 0
    gained = heroes + round_number + opening
    terms = f"{counted(heroes, 'hero', 'heroes')} + {round_number} for the round"
    if opening:
        terms += f" + {counted(opening, 'Victory', 'Victories')}"
    return Income(gained, (f"{terms} = {gained} Malice",))


def malicious_strike(highest: int, extra: int) -> tuple[int, str]:
    """Its damage with `extra` Malice on top of its cost, and the sum."""
    damage, most = highest + extra, MAX_MALICIOUS_MULTIPLE * highest
    if damage > most:
        message = f"The extra damage stops at {most}, so spend no more than {most - highest} further Malice."
        raise RuleError(message, MALICE_RULE)
    return damage, f"{highest} highest characteristic + {extra} further Malice = {damage} extra damage"
