"""Situations that change a foe while they last."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Situation:
    when: str
    difficulty: int | None = None
    extra_threat: int = 0


def difficulty_in(situations: Sequence[Situation]) -> int | None:
    """The difficulty that the active situations set, if any does."""
    # Ruling: each replaces the difficulty, so among several the last one stands.
    return next((each.difficulty for each in reversed(situations) if each.difficulty is not None), None)
