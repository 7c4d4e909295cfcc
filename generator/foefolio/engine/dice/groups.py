"""One group of dice and its modifiers, which apply in this order: reroll, explode, keep or drop, count."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product

# Rolls and odds both stop here, so the odds are exactly those of the roll.
MAX_EXPLOSIONS = 9

COMPARATORS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}
FATE_FACES = (-1, 0, 1)
_DIGIT_FACES = {
    int("6" * length): tuple(int("".join(digits)) for digits in product("123456", repeat=length))
    for length in (2, 3)
}


@dataclass(frozen=True)
class Faces:
    """The faces that a modifier applies to, such as `>=8`."""

    comparator: str
    value: int

    def __contains__(self, face: int) -> bool:
        return COMPARATORS[self.comparator](face, self.value)

    def __str__(self) -> str:
        return f"{self.comparator}{self.value}".removeprefix("=")


@dataclass(frozen=True)
class Dice:
    """`count` dice, of which the `keep` highest (or lowest) are added up."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    position: int = field(default=0, compare=False)
    fate: bool = False
    reroll: Faces | None = None
    reroll_once: bool = False
    explode: Faces | None = None
    """Always the top faces. Each adds a die to the group."""
    keep_is_fixed: bool = False
    """Whether `keep` stays as it is when explosions add dice. If not, the number dropped does."""
    successes: Faces | None = None
    """The total is then the number of kept dice that show these."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What the spelling would mean to another dice roller."""

    @property
    def by_digits(self) -> bool:
        """d66 and d666 are a d6 for each digit."""
        return self.sides in _DIGIT_FACES

    @property
    def uniform(self) -> bool:
        """Whether each die adds one of a run of equally likely numbers."""
        return not (self.reroll or self.explode or self.successes or self.sides in _DIGIT_FACES)

    @property
    def is_plain(self) -> bool:
        """Whether it has no modifier."""
        return self.keep == self.count and not (self.reroll or self.explode or self.successes)

    @property
    def faces(self) -> Sequence[int]:
        """What one die can show, in rising order."""
        return FATE_FACES if self.fate else _DIGIT_FACES.get(self.sides, range(1, self.sides + 1))

    @property
    def final_faces(self) -> Sequence[int]:
        """What one die can show when its rerolls are over."""
        if self.reroll is None or self.reroll_once:
            return self.faces
        return [face for face in self.faces if face not in self.reroll]

    def kept_of(self, thrown: int) -> int:
        """How many dice count, when explosions have made the group this large."""
        return self.keep if self.keep_is_fixed else thrown - (self.count - self.keep)

    def worth(self, face: int) -> int:
        """What a kept die adds to the total."""
        return face if self.successes is None else int(face in self.successes)

    def bounds(self) -> tuple[int, int]:
        if self.uniform and not self.fate:
            return self.keep, self.keep * self.sides
        most = self.kept_of(self.count * (MAX_EXPLOSIONS + 1)) if self.explode else self.keep
        if self.successes:
            return 0, most
        faces = self.final_faces
        return self.keep * faces[0], most * faces[-1]

    def __str__(self) -> str:
        text = f"{self.count if self.count > 1 else ''}d{'F' if self.fate else self.sides}"
        if self.reroll:
            text += f"{'ro' if self.reroll_once else 'r'}{self.reroll}"
        if self.explode:
            text += "!" if self.explode == Faces("=", self.sides) else f"!{self.explode}"
        dropped = self.count - self.keep
        if self.keep_is_fixed or (dropped and not self.explode):
            text += f"{'kl' if self.lowest else 'kh'}{self.keep}"
        elif dropped:
            text += f"{'dh' if self.lowest else 'dl'}{dropped}"
        return f"{text}cs{self.successes.comparator}{self.successes.value}" if self.successes else text
