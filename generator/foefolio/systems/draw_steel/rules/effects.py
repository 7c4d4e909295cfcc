"""Lasting effects on a creature, and the two ways in which they run out: a save, or the end of a turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

SAVE_DIE = 10
SAVE_FROM = 6
SAVE_CHANCE = Fraction(SAVE_DIE - SAVE_FROM + 1, SAVE_DIE)
SAVE_ENDS = "save ends"
END_OF_TURN = "eot"
DURATIONS = (SAVE_ENDS, END_OF_TURN)
ONE_SOURCE_CONDITIONS = ("frightened", "taunted")


@dataclass(frozen=True)
class LastingEffect:
    """A condition or any other effect. Without a duration, it lasts until something removes it."""

    name: str
    duration: str | None = None
    source: str | None = None


@dataclass(frozen=True)
class EffectsChange:
    effects: tuple[LastingEffect, ...]
    steps: tuple[str, ...]

    @property
    def saves(self) -> tuple[LastingEffect, ...]:
        """The effects that each call for a save at the end of the creature's turn."""
        return tuple(effect for effect in self.effects if effect.duration == SAVE_ENDS)


def save_succeeds(face: int) -> bool:
    return face >= SAVE_FROM


def ended_by(turn: int) -> Fraction:
    """The chance that one of the first `turn` saves has succeeded."""
    return 1 - (1 - SAVE_CHANCE) ** turn


def add_effect(effects: Sequence[LastingEffect], new: LastingEffect) -> EffectsChange:
    name = new.name.capitalize()
    same = [effect for effect in effects if effect.name == new.name]
    if not same:
        return EffectsChange((*effects, new), (f"{name} begins",))
    if new.name in ONE_SOURCE_CONDITIONS and any(effect.source != new.source for effect in same):
        others = (effect for effect in effects if effect not in same)
        return EffectsChange((*others, new), (f"{name}: the new source replaces the old one",))
    if any(effect.duration == new.duration for effect in same):
        return EffectsChange(tuple(effects), (f"{name} does not stack",))
    # Ruling: a condition with two durations counts once, and lasts until both have run out.
    return EffectsChange((*effects, new), (f"{name} does not stack, but now lasts until both durations end",))


def end_turn(effects: Sequence[LastingEffect]) -> EffectsChange:
    steps = [
        f"{effect.name.capitalize()} (EoT) ends"
        if effect.duration == END_OF_TURN
        else f"Roll a save against {effect.name}"
        for effect in effects
        if effect.duration in DURATIONS
    ]
    remaining = tuple(effect for effect in effects if effect.duration != END_OF_TURN)
    return EffectsChange(remaining, tuple(steps) or ("Nothing ends, and no save is due",))
