"""Potencies: effects that land only on a target whose characteristic is low enough."""

from foefolio.game.rules import frozen, number

CHARACTERISTICS = ("might", "agility", "reason", "intuition", "presence")
MAX_CHARACTERISTIC = 5
STRENGTHS = {"weak": -2, "average": -1, "strong": 0}


@frozen
class Potency:
    """`M<2 dazed`. `damage` is dealt only if the potency lands."""

    characteristic: str
    value: int
    effect: str = ""
    damage: int | None = None
    damage_type: str | None = None

    def __str__(self) -> str:
        return f"{self.characteristic[0].upper()}<{number(self.value)} {self.effect}".rstrip()


def named_potency(strength: str, highest: int) -> int:
    """The value of a weak, average or strong potency, from the creature's highest characteristic."""
    return highest + STRENGTHS[strength]


def applies(value: int, score: int) -> bool:
    return score < value


def verdict(value: int, score: int, name: str = "score") -> str:
    """One step that compares a score with a potency's value."""
    if applies(value, score):
        return f"{name.capitalize()} {number(score)} is below {number(value)}, so it lands"
    return f"{name.capitalize()} {number(score)} is not below {number(value)}, so it is resisted"
