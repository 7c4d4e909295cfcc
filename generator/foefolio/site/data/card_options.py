"""The choices for printing cards, which the print page and `foefolio cards` share. Lengths are in mm."""

from __future__ import annotations

from dataclasses import dataclass

MAX_COPIES = 99
BLEED = 3
EVERY_CREATURE = "*"
"""Stands for all creatures where the print page takes a route."""


@dataclass(frozen=True)
class Paper:
    label: str
    width: float
    height: float


@dataclass(frozen=True)
class Size:
    label: str
    width: float | None
    """None, with no height either, is half of the paper."""
    height: float | None
    inset: float
    """From the cut to the text."""
    type_sizes: tuple[float, ...]
    """In points, largest first. A smaller one is used only where the card is the better for it."""


PAPERS = {"letter": Paper("Letter", 215.9, 279.4), "a4": Paper("A4", 210, 297)}
SIZES = {
    "poker": Size("Poker, 2½ × 3½ in", 63.5, 88.9, 3, (8, 7.05)),
    "tarot": Size("Tarot, 2¾ × 4¾ in", 69.85, 120.65, 3.5, (8.75, 7.5)),
    "3x5": Size("3 × 5 in", 76.2, 127, 4, (9.25, 7.75)),
    "4x6": Size("4 × 6 in", 101.6, 152.4, 6, (10.5, 8.5)),
    "a6": Size("A6", 105, 148, 6, (10.5, 8.5)),
    "half": Size("Half page", None, None, 9, (12, 9.5)),
}

CHOICES = {
    "size": {name: size.label for name, size in SIZES.items()},
    "paper": {name: paper.label for name, paper in PAPERS.items()},
    "layout": {"one-sided": "One-sided", "folded": "Folded", "duplex": "Duplex"},
    "flip": {"long": "Long edge", "short": "Short edge"},
}
"""Each setting's values with their labels. The first is the default."""

SWITCHES = {"marks": True, "bleed": False, "ink-saving": False, "player": False}
"""Settings that are on or off, with their defaults."""
