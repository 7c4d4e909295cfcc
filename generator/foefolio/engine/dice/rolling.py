"""Rolling: where faces come from, and what an expression makes of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from random import Random

from foefolio.engine.dice.expression import (
    Amount,
    Comparison,
    Expression,
    Labelled,
    Number,
    Quotient,
    evaluate,
    inside,
    notes_on,
    write,
)
from foefolio.engine.dice.groups import FATE_FACES, MAX_EXPLOSIONS, Dice
from foefolio.engine.errors import EngineError
from foefolio.engine.text import MINUS, counted, number

# Room to give back the faces of a thousand dice that are rerolled and explode.
MAX_FACES = 20_000


class Roller:
    """The faces for one request: those of real dice, or ones drawn from a seed or fresh randomness."""

    explains = True
    """Whether anyone will read the working."""

    def __init__(
        self, dice: Sequence[int] | None = None, seed: int | None = None, source: Random | None = None
    ) -> None:
        """Many rollers in a row may share one `source`, in place of a seed each."""
        if dice is not None and seed is not None:
            raise EngineError("Give either the faces of the dice or a seed, not both.")
        self._real, self._seed = None if dice is None else tuple(dice), seed
        self._random = source
        self.faces: list[int] = []

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        faces = self._draw(count, sides, lowest=1)
        for face in faces:
            if not 1 <= face <= sides:
                hint = f" Its 0 counts as {sides}." if face == 0 and sides in (10, 100) else ""
                raise EngineError(f"A d{sides} has no face {number(face)}.{hint}")
        return faces

    def roll_fate(self, count: int) -> tuple[int, ...]:
        faces = self._draw(count, len(FATE_FACES), lowest=FATE_FACES[0])
        for face in faces:
            if face not in FATE_FACES:
                raise EngineError(f"A Fate die has no face {number(face)}. Its faces are −1, 0 and 1.")
        return faces

    def _draw(self, count: int, sides: int, lowest: int) -> tuple[int, ...]:
        if self._real is None:
            # Seeding takes longer than many a step of a fight, so it waits for the first die.
            source = self._random = self._random or Random(self._seed)
            # Of Random's methods, only random() is promised to repeat across versions of Python.
            faces = tuple([int(source.random() * sides) + lowest for _ in range(count)])
        else:
            faces = self._real[len(self.faces) : len(self.faces) + count]
            if len(faces) < count:
                needed = counted(len(self.faces) + count, "face")
                raise EngineError(f"Too few dice: this needs at least {needed}, not {len(self._real)}.")
        self.faces += faces
        return faces

    def die(self, sides: int) -> int:
        return self.roll(1, sides)[0]

    def roll_the_rest(self) -> None:
        """Once the real dice have all been used, any further ones are rolled, as for damage after a hit."""
        if self._real is not None and len(self._real) == len(self.faces):
            self._real = None

    def finish(self) -> tuple[int, ...]:
        """Every face that was used. A real die left over means that the wrong dice were thrown."""
        if self._real is not None and len(self._real) > len(self.faces):
            needed = counted(len(self.faces), "face")
            raise EngineError(f"Too many dice: this needs {needed}, not {len(self._real)}.")
        return tuple(self.faces)


@dataclass(frozen=True)
class Throw:
    """One group of dice as it fell, and which of its faces count."""

    dice: Dice
    faces: tuple[int, ...]
    """In the order thrown, with rerolls and explosions. A d66 is one face, such as 35."""
    kept: tuple[bool, ...]
    rerolled: frozenset[int] = frozenset()
    """The places in `faces` of those that were thrown again."""
    exploded: frozenset[int] = frozenset()
    """The places in `faces` of those that added a die."""
    label: str = ""

    @property
    def kept_faces(self) -> tuple[int, ...]:
        return tuple(compress(self.faces, self.kept))

    @property
    def total(self) -> int:
        return sum(map(self.dice.worth, self.kept_faces) if self.dice.successes else self.kept_faces)

    @property
    def real_faces(self) -> tuple[int, ...]:
        """As they lie on the table, where a d66 is two dice."""
        if not self.dice.by_digits:
            return self.faces
        return tuple(int(digit) for face in self.faces for digit in str(face))

    def __str__(self) -> str:
        kept, rerolled, dropped = list[str](), list[str](), list[str]()
        for place, face in enumerate(self.faces):
            listed = kept if self.kept[place] else rerolled if place in self.rerolled else dropped
            listed.append(number(face) + ("!" if place in self.exploded else ""))
        if self.dice.successes:
            text = f"{', '.join(kept)} = {counted(self.total, 'success', 'successes')}"
        else:
            text = " + ".join(kept).replace(f"+ {MINUS}", f"{MINUS} ")
            text += f" = {number(self.total)}" if len(kept) > 1 else ""
        asides = (("rerolled", rerolled), ("dropped", dropped))
        aside = "; ".join(f"{what} {', '.join(faces)}" for what, faces in asides if faces)
        name = f"{self.dice}[{self.label}]" if self.label else self.dice
        return f"{name}: {text} ({aside})" if aside else f"{name}: {text}"


@dataclass(frozen=True)
class Roll:
    """A rolled expression. For a comparison, `total` is its left side and `success` says whether it held."""

    total: int
    throws: tuple[Throw, ...]
    steps: tuple[str, ...]
    success: bool | None = None

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(face for throw in self.throws for face in throw.real_faces)


def roll(expression: Expression, roller: Roller, explains: bool = True) -> Roll:
    """Unless it `explains`, an amount's roll has no steps."""
    if not isinstance(expression, Comparison):
        if not explains:
            return Roll(*_throw_all(expression, roller), ())
        result = _roll_amount(expression, roller)
        return Roll(result.total, result.throws, (*result.steps, *notes_on(expression)))
    left = _roll_amount(expression.left, roller)
    right = _roll_amount(expression.right, roller)
    success = expression.holds(left.total, right.total)
    verdict = f"{number(left.total)} {expression.comparator} {number(right.total)}"
    steps = (
        *left.steps,
        *(() if isinstance(expression.right, Number) else right.steps),
        f"{verdict}: {'yes' if success else 'no'}",
        *notes_on(expression),
    )
    return Roll(left.total, left.throws + right.throws, steps, success)


def total(amount: Amount, roller: Roller) -> int:
    """That of the same roll, and nothing else."""
    return evaluate(
        amount,
        lambda dice: sum(_faces(dice, dice.count, roller)) if dice.is_plain else throw(dice, roller).total,
    )


def _throw_all(amount: Amount, roller: Roller) -> tuple[int, tuple[Throw, ...]]:
    throws = tuple([throw(dice, roller, label) for dice, label in _labelled_dice(amount)])
    totals = iter([each.total for each in throws])
    return evaluate(amount, lambda _: next(totals)), throws


def _roll_amount(amount: Amount, roller: Roller) -> Roll:
    total, throws = _throw_all(amount, roller)
    steps = [str(each) for each in throws]
    bare = amount.amount if isinstance(amount, Labelled) else amount
    if isinstance(bare, Number):
        steps.append(f"No dice to roll: {total}")
    elif not isinstance(bare, Dice):
        shown = (f"({number(each.total)})" if each.total < 0 else str(each.total) for each in throws)
        rounding = ", rounding down" if _divides(amount) else ""
        steps.append(f"{write(amount, lambda _: next(shown))} = {number(total)}{rounding}")
    return Roll(total, throws, tuple(steps))


def _labelled_dice(amount: Amount, label: str = "") -> Iterator[tuple[Dice, str]]:
    if isinstance(amount, Dice):
        yield amount, label
        return
    for each in inside(amount):
        yield from _labelled_dice(each, amount.label if isinstance(amount, Labelled) else label)


def _divides(amount: Amount) -> bool:
    return isinstance(amount, Quotient) or any(map(_divides, inside(amount)))


def throw(dice: Dice, roller: Roller, label: str = "") -> Throw:
    """Throw the whole group, then again for each die that asks for it, in order, as a player would."""
    if dice.is_plain:
        return Throw(dice, tuple(_faces(dice, dice.count, roller)), (True,) * dice.count, label=label)
    faces: list[int] = []
    rerolled, exploded = set(), set()
    # For each die in hand: how many explosions led to it, and whether it is a reroll.
    hand = [(0, False)] * dice.count
    while hand:
        thrown, hand = zip(_faces(dice, len(hand), roller), hand, strict=True), []
        for face, (explosions, is_reroll) in thrown:
            if dice.reroll and face in dice.reroll and not (is_reroll and dice.reroll_once):
                rerolled.add(len(faces))
                hand.append((explosions, True))
            elif dice.explode and face in dice.explode and explosions < MAX_EXPLOSIONS:
                exploded.add(len(faces))
                hand.append((explosions + 1, False))
            faces.append(face)
    standing = [place for place in range(len(faces)) if place not in rerolled]
    standing.sort(key=faces.__getitem__, reverse=not dice.lowest)
    counting = set(standing[: dice.kept_of(len(standing))])
    kept = tuple(place in counting for place in range(len(faces)))
    return Throw(dice, tuple(faces), kept, frozenset(rerolled), frozenset(exploded), label)


def _faces(dice: Dice, count: int, roller: Roller) -> Sequence[int]:
    if dice.fate:
        return roller.roll_fate(count)
    if dice.by_digits:
        return [int("".join(map(str, roller.roll(len(str(dice.sides)), 6)))) for _ in range(count)]
    return roller.roll(count, dice.sides)
