"""Target numbers, and the d20 test that rolls at or under one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.text import listed, number, plus, signed

ATTRIBUTES = ("grit", "quick", "wits")
BASE_TN = 10
DEFAULT_TN = 7
DEFAULT_AP = 2
MAX_SKILL = 2
TEST_DIE = 20
DIFFICULTY_NAMES = {-2: "Hard", 2: "Easy"}
DICE_BY_MODE = {"normal": 1, "advantage": 2, "disadvantage": 2}


@dataclass(frozen=True)
class TargetNumber:
    tn: int
    explanation: str


@dataclass(frozen=True)
class Attempt:
    """A rolled test. `face` is the die that counts."""

    face: int
    success: bool
    steps: tuple[str, ...]


def ability_tn(
    difficulty: int, attributes: Mapping[str, int], attribute: str | None = None, skill: int = 0
) -> TargetNumber:
    """A foe's own TN: what makes it hard to beat also makes it good at things."""
    if abs(skill) > MAX_SKILL:
        limits = f"{signed(-MAX_SKILL)} to {signed(MAX_SKILL)}"
        raise RuleError(f"A foe's skill runs from {limits}, not {signed(skill)}.", "target numbers")
    name, value = _difficulty_for(difficulty, attributes, attribute)
    tn = BASE_TN - value + skill
    source = f"{name} {signed(value)}, inverted" if value else f"{name} 0"
    return TargetNumber(tn, f"TN {number(tn)} = {BASE_TN} {plus(-value)} ({source}){_skill_term(skill)}")


def character_tn(
    score: int,
    skill: int,
    difficulty: int,
    attributes: Mapping[str, int],
    attribute: str | None = None,
    situation_difficulty: int | None = None,
) -> TargetNumber:
    """A character's TN against a foe."""
    if situation_difficulty is None:
        name, value = _difficulty_for(difficulty, attributes, attribute)
        source = "the foe's difficulty" if name == "difficulty" else f"the foe's {name} difficulty"
    else:
        # Ruling: a situation's difficulty stands for every test against the foe, attributes included.
        source, value = "the situation's difficulty", situation_difficulty
    tn = score + skill + value
    own = f"{number(score)} {attribute.capitalize() if attribute else 'score'}{_skill_term(skill)}"
    return TargetNumber(tn, f"TN {number(tn)} = {own} {plus(value)} ({source})")


def roll_mode(
    advantage: bool = False, disadvantage: bool = False, gambit: bool = False, gambit_waived: bool = False
) -> tuple[str, tuple[str, ...]]:
    """How the d20 is rolled, and the steps that say why."""
    steps = []
    if gambit and gambit_waived:
        steps.append("The weapon waives the gambit's disadvantage")
    elif gambit:
        steps.append("A gambit brings disadvantage")
        disadvantage = True
    if advantage and disadvantage:
        return "normal", (*steps, "Advantage and disadvantage cancel")
    return "advantage" if advantage else "disadvantage" if disadvantage else "normal", tuple(steps)


def success_chance(tn: int, mode: str = "normal") -> Fraction:
    if mode not in DICE_BY_MODE:
        raise EngineError(f"The mode must be {listed(DICE_BY_MODE, 'or')}.")
    # Ruling: no face succeeds or fails by itself.
    single = Fraction(min(max(tn, 0), TEST_DIE), TEST_DIE)
    if mode == "advantage":
        return 1 - (1 - single) ** 2
    return single**2 if mode == "disadvantage" else single


def attempt(tn: int, faces: Sequence[int], mode: str = "normal") -> Attempt:
    face = max(faces) if mode == "disadvantage" else min(faces)
    if mode == "normal":
        rolled = f"d{TEST_DIE}: {face}"
    else:
        kept = "higher" if mode == "disadvantage" else "lower"
        rolled = f"{mode.capitalize()} keeps the {kept} of {listed(faces)}: {face}"
    success = face <= tn
    verdict = f"at or under TN {number(tn)}: success" if success else f"over TN {number(tn)}: failure"
    return Attempt(face, success, (rolled, f"{face} is {verdict}"))


def _difficulty_for(difficulty: int, attributes: Mapping[str, int], attribute: str | None) -> tuple[str, int]:
    # Ruling: a listed attribute's difficulty replaces the general one.
    if attribute is not None and attribute in attributes:
        return attribute.capitalize(), attributes[attribute]
    return "difficulty", difficulty


def _skill_term(skill: int) -> str:
    return f" {plus(skill)} skill" if skill else ""
