"""Counting the ways to roll each total.

A list of ways holds a polynomial's coefficients: index 0 is the lowest total. One die of `s` sides is
(1 − xˢ) / (1 − x), and dividing by 1 − x is a running sum, so plain dice never need a full convolution.
"""

from itertools import accumulate
from math import comb
from operator import sub


def plain_ways(count: int, sides: int) -> list[int]:
    """Ways for the sum of `count` dice, in one step a total.

    Differentiating P = ((1 − xˢ) / (1 − x))ⁿ gives P′(1 − x)(1 − xˢ) = nP(1 − sxˢ⁻¹ + (s − 1)xˢ), which
    ties each coefficient to three earlier ones. The upper half mirrors the lower.
    """
    span = count * (sides - 1)
    ways = [0] * sides + [1]
    for k in range(span // 2):
        weighted = (
            (k + count) * ways[-1]
            + (k + 1 - sides - count * sides) * ways[k + 1]
            + (span + sides - k) * ways[k]
        )
        ways.append(weighted // (k + 1))
    half = ways[sides:]
    return half + half[: (span + 1) // 2][::-1]


def highest_ways(count: int, sides: int, keep: int) -> list[int]:
    """Ways for the sum of the `keep` highest dice, in about sides × keep² steps.

    Sort the rolls by the lowest kept face and by how many dice lie above it. Those `above` dice are plain
    dice of m = sides − face sides, worth xᵃ(1 − xᵐ)ᵃ / (1 − x)ᵃ. The numerators are sparse, and Horner's
    rule shares the divisions among them.
    """
    dropped = count - keep
    faces = range(1, sides + 1)
    # Ways for the other dice to show this face or less, with no more than `dropped` of them less.
    others = [face**dropped for face in faces]
    one_too_many = [(face - 1) ** (dropped + 1) for face in faces]
    ways = [0] * (keep * sides)
    for above in reversed(range(keep)):
        ways = list(accumulate(ways))
        placings = comb(count - above - 1, dropped)
        numerator = [comb(count, above)]
        for power in range(above):
            numerator.append(numerator[-1] * (power - above) // (power + 1))
        for index, face in enumerate(faces):
            weight = others[index] = face * others[index] - placings * one_too_many[index]
            total = keep * index + above
            for coefficient in numerator:
                ways[total] += coefficient * weight
                total += sides - face
    return ways[: keep * (sides - 1) + 1]


def add_die(ways: list[int], sides: int, stride: int) -> list[int]:
    """Add one die whose faces lie `stride` apart, as a sliding window."""
    padded = ways + [0] * (stride * (sides - 1))
    window = list(map(sub, padded, [0] * (stride * sides) + ways))
    for offset in range(stride):
        window[offset::stride] = accumulate(window[offset::stride])
    return window


def add_ways(ways: list[int], other: list[int], stride: int) -> list[int]:
    """Add any other roll whose totals lie `stride` apart."""
    result = [0] * (len(ways) + stride * (len(other) - 1))
    for index, weight in enumerate(other):
        window = slice(index * stride, index * stride + len(ways))
        result[window] = [old + weight * way for old, way in zip(result[window], ways, strict=True)]
    return result
