"""Reads one group of dice with its modifiers, for the dice notation.

dice  = [number] "d" (number | "%" | "f") [("r" | "ro") [faces]] ["!" [faces]] [keep] ["cs" faces]
keep  = ("k" | "kh" | "kl" | "dh" | "dl") [number] | "adv" | "dis"
faces = [">=" | "<=" | ">" | "<" | "="] number
"""

import re
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

from foefolio.engine.dice import dialects
from foefolio.engine.dice.groups import Dice, Faces
from foefolio.engine.errors import DiceError, DiceLimitError

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000

ADVANTAGE = re.compile(r"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![a-wyz_])")
# Each spelling is one character for one, so that positions still point into the author's text.
_PLAIN_SPELLING = str.maketrans(ascii_uppercase + "−–×÷", ascii_lowercase + "--*/")
_DIGITS = re.compile(r"[0-9]+")
# A name such as `dex` or `dfx` is not dice.
_START = re.compile(r"[0-9]+d|d[0-9%]|df(?:k[hl]?|d[hl]|cs|adv|dis)?(?![a-z_])")
_MODIFIER = re.compile(r"[a-z!]")
_REROLL = re.compile(r"ro?(?![abf-jl-z])")
# `d6!=3` is a comparison.
_EXPLODE = re.compile(r"!(?![!p]|=(?!=))")
_KEEP = re.compile(r"k[hl]?|d[hl]")
_FACES = re.compile(r"(>=|<=|[<>=≥≤]?)([0-9]+)")


class Cursor:
    """A place in a text, which is read without regard to capitals."""

    def __init__(self, text: str, position: int = 0) -> None:
        self.source = text
        self.text = text.translate(_PLAIN_SPELLING)
        self.position = position

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def digits(self) -> int | None:
        found = self.match(_DIGITS)
        return int(found[0]) if found else None

    def take(self, *choices: str) -> str:
        if not self.text.startswith(choices, self.position):
            return ""
        choice = next(choice for choice in choices if self.text.startswith(choice, self.position))
        self.position += len(choice)
        return choice

    def take_symbol(self, *choices: str) -> str:
        self.skip_spaces()
        return self.take(*choices)

    def skip_spaces(self) -> int:
        while self.text[self.position : self.position + 1].isspace():
            self.position += 1
        return self.position

    def expected(self, what: str) -> DiceError:
        found = self.source[self.position : self.position + 1]
        instead = f"found {found!r}" if found else "the expression ends"
        return DiceError(f"Expected {what}, but {instead}.", self.position)


class DiceReader(Cursor):
    def at_dice(self) -> bool:
        return bool(_START.match(self.text, self.position))

    def dice(self) -> Dice:
        start = self.position
        count = self.digits()
        count = 1 if count is None else count
        if count < 1:
            raise DiceError("Roll at least one die.", start)
        if count > MAX_DICE:
            raise too_many_dice(start)
        self.take("d")
        fate = bool(self.take("f"))
        dice = Dice(count, 3 if fate else self._sides(), count, position=start, fate=fate)
        if not (dice.by_digits or _MODIFIER.match(self.text, self.position)):
            return dice
        dice = self._successes(self._keep(self._explode(self._reroll(dice))))
        if refusal := dialects.refused_modifier(dice, self.text[self.position :]):
            raise DiceError(refusal, self.position)
        notes = dialects.notes(dice, self.text[self.position :])
        return replace(dice, notes=notes) if notes else dice

    def kept(self, count: int) -> tuple[int, bool, bool] | None:
        """How many of `count` are kept, whether the lowest, and whether it was written as a drop."""
        if not (selector := self.match(_KEEP)):
            return None
        start = self.position
        written = self.digits()
        if written is None and self.text.startswith(("<", ">"), self.position) and selector[0] == "k":
            raise DiceError(
                "Keeping by face (k>3) is not supported. kh3 keeps three dice, and cs>3 counts.", start
            )
        number = 1 if written is None else written
        if selector[0].startswith("d"):
            if number >= count:
                raise DiceError(f"Drop fewer dice than the {count} rolled.", start)
            return count - number, selector[0] == "dh", True
        if not 1 <= number <= count:
            raise DiceError(f"Keep at least 1 die, and no more than the {count} rolled.", start)
        return number, selector[0] == "kl", False

    def _sides(self) -> int:
        start = self.position
        sides = 100 if self.take("%") else self.digits()
        if sides is None:
            raise self.expected("the number of sides")
        if sides == 0:
            raise DiceError("A die needs at least one side.", start)
        if sides > MAX_SIDES:
            raise DiceLimitError(f"The limit is {MAX_SIDES:,} sides on a die.", start)
        return sides

    def _reroll(self, dice: Dice) -> Dice:
        start = self.position
        if not (found := self.match(_REROLL)):
            return dice
        faces = self._faces() or Faces("=", 1)
        _check_some_faces(dice, faces, "is rerolled", start)
        return replace(dice, reroll=faces, reroll_once=found[0] == "ro")

    def _explode(self, dice: Dice) -> Dice:
        start = self.position
        if not self.match(_EXPLODE):
            return dice
        faces = self._faces() or Faces("=", dice.sides)
        _check_some_faces(dice, faces, "explodes", start)
        if dice.sides not in faces:
            raise DiceError(f"Only the top faces can explode, as in d{dice.sides}! or d10!>=9.", start)
        return replace(dice, explode=faces)

    def _keep(self, dice: Dice) -> Dice:
        start = self.position
        if word := self.match(ADVANTAGE):
            return twice(dice, word[0], start)
        if not (kept := self.kept(dice.count)):
            return dice
        keep, lowest, dropping = kept
        fixed = bool(dice.explode) and not dropping
        return replace(dice, keep=keep, lowest=lowest and (fixed or keep < dice.count), keep_is_fixed=fixed)

    def _successes(self, dice: Dice) -> Dice:
        if not self.take("cs"):
            return dice
        if not (faces := self._faces()):
            raise self.expected("the faces that succeed, as in cs>=8")
        return replace(dice, successes=faces)

    def _faces(self) -> Faces | None:
        if not (found := self.match(_FACES)):
            return None
        comparator = {"": "=", "≥": ">=", "≤": "<="}.get(found[1], found[1])
        return Faces(comparator, within_number(int(found[2]), found.start(2)))


def twice(dice: Dice, word: str, position: int) -> Dice:
    """One die with advantage or disadvantage."""
    lowest = word.startswith("dis")
    if dice.count > 1 or dice.explode or dice.successes:
        both = f"{'min' if lowest else 'max'}({dice}, {dice})"
        raise DiceError(f"{word} is for one plain die. To roll all of it twice, write {both}.", position)
    return replace(dice, count=2, lowest=lowest)


def within_number(value: int, position: int) -> int:
    if value > MAX_NUMBER:
        raise DiceLimitError(f"The limit for a number is {MAX_NUMBER:,}.", position)
    return value


def too_many_dice(position: int, aside: str = "") -> DiceLimitError:
    return DiceLimitError(f"The limit is {MAX_DICE:,} dice in an expression{aside}.", position)


def _check_some_faces(dice: Dice, faces: Faces, happens: str, position: int) -> None:
    if dice.fate or dice.by_digits:
        raise DiceError("Fate dice, d66 and d666 cannot be rerolled or explode.", position)
    matches = {face in faces for face in dice.final_faces}
    if True not in matches:
        raise DiceError(f"No face of {dice} {happens} here. {dialects.strictness(faces)}".strip(), position)
    if False not in matches:
        raise DiceError(f"Every face of {dice} {happens} here. Leave at least one out.", position)
