"""What a game's rules did to an entry's numbers, when another of its fields changed."""

from foefolio.engine.frozen import frozen

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a field."""


@frozen
class Move:
    path: Place
    label: str
    was: str
    now: str
    working: str
    """The sum that leads from one to the other."""

    def __str__(self) -> str:
        return f"{self.label} {self.was} → {self.now}: {self.working}"


@frozen
class Unmoved:
    """Words with a number in them that no rule moves, and that a reader may want to."""

    path: Place
    label: str
    text: str
    """Prose, as its author wrote it."""
