"""Rolling: where faces come from, and what an expression makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from foefolio.engine.errors import EngineError
from foefolio.engine.expression import Amount, Comparison, Dice, Expression, Number, flatten, write
from foefolio.engine.text import counted, number


class Roller:
    """The faces for one request: those of real dice, or ones drawn from a seed or fresh randomness."""

    def __init__(self, dice: Sequence[int] | None = None, seed: int | None = None) -> None:
        if dice is not None and seed is not None:
            raise EngineError("Give either the faces of the dice or a seed, not both.")
        self._source = Random(seed) if dice is None else tuple(dice)
        self.faces: list[int] = []

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        if isinstance(self._source, Random):
            # Of Random's methods, only random() is promised to repeat across versions of Python.
            faces = tuple(int(self._source.random() * sides) + 1 for _ in range(count))
        else:
            faces = self._source[len(self.faces) : len(self.faces) + count]
            if len(faces) < count:
                needed = counted(len(self.faces) + count, "face")
                raise EngineError(f"Too few dice: this needs at least {needed}, not {len(self._source)}.")
            for face in faces:
                if not 1 <= face <= sides:
                    hint = f" Its 0 counts as {sides}." if face == 0 and sides in (10, 100) else ""
                    raise EngineError(f"A d{sides} has no face {number(face)}.{hint}")
        self.faces += faces
        return faces

    def die(self, sides: int) -> int:
        return self.roll(1, sides)[0]

    def roll_the_rest(self) -> None:
        """Once the real dice have all been used, any further ones are rolled, as for damage after a hit."""
        if not isinstance(self._source, Random) and len(self._source) == len(self.faces):
            self._source = Random()

    def finish(self) -> tuple[int, ...]:
        """Every face that was used. A real die left over means that the wrong dice were thrown."""
        if not isinstance(self._source, Random) and len(self._source) > len(self.faces):
            needed = counted(len(self.faces), "face")
            raise EngineError(f"Too many dice: this needs {needed}, not {len(self._source)}.")
        return tuple(self.faces)


@dataclass(frozen=True)
class Throw:
    """One group of dice as it fell, and which of its faces count."""

    dice: Dice
    faces: tuple[int, ...]
    kept: tuple[bool, ...]

    @property
    def total(self) -> int:
        return sum(face for face, kept in zip(self.faces, self.kept, strict=True) if kept)

    def __str__(self) -> str:
        pairs = list(zip(self.faces, self.kept, strict=True))
        added = " + ".join(str(face) for face, kept in pairs if kept)
        dropped = ", ".join(str(face) for face, kept in pairs if not kept)
        text = f"{self.dice}: {added}" + (f" = {self.total}" if self.dice.keep > 1 else "")
        return f"{text} (dropped {dropped})" if dropped else text


@dataclass(frozen=True)
class Roll:
    """A rolled expression. For a comparison, `total` is its left side and `success` says whether it held."""

    total: int
    throws: tuple[Throw, ...]
    steps: tuple[str, ...]
    success: bool | None = None

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(face for throw in self.throws for face in throw.faces)


def roll(expression: Expression, roller: Roller) -> Roll:
    if not isinstance(expression, Comparison):
        return _roll_amount(expression, roller)
    left = _roll_amount(expression.left, roller)
    right = _roll_amount(expression.right, roller)
    success = expression.holds(left.total, right.total)
    verdict = f"{number(left.total)} {expression.comparator} {number(right.total)}"
    steps = (
        *left.steps,
        *(() if isinstance(expression.right, Number) else right.steps),
        f"{verdict}: {'yes' if success else 'no'}",
    )
    return Roll(left.total, left.throws + right.throws, steps, success)


def _roll_amount(amount: Amount, roller: Roller) -> Roll:
    total, groups = flatten(amount)
    throws = []
    for multiplier, dice in groups:
        throws.append(_throw(dice, roller))
        total += multiplier * throws[-1].total
    steps = [str(throw) for throw in throws]
    if isinstance(amount, Number):
        steps.append(f"No dice to roll: {total}")
    elif not isinstance(amount, Dice):
        totals = (str(throw.total) for throw in throws)
        steps.append(f"{write(amount, lambda _: next(totals))} = {number(total)}")
    return Roll(total, tuple(throws), tuple(steps))


def _throw(dice: Dice, roller: Roller) -> Throw:
    faces = roller.roll(dice.count, dice.sides)
    ranked = sorted(range(dice.count), key=faces.__getitem__, reverse=not dice.lowest)
    kept = set(ranked[: dice.keep])
    return Throw(dice, faces, tuple(index in kept for index in range(dice.count)))
