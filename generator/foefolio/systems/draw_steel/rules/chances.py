"""What an ability is likely to do, before it is rolled."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from foefolio.game.rules import frozen, listed
from foefolio.systems.draw_steel.rules.ability import potencies_landed
from foefolio.systems.draw_steel.rules.tiers import Infliction, Tier

_IF_CHOSEN = "if chosen"


@frozen
class PossibleEffect:
    """An effect that one tier or more can bring. Effects that always come together are one."""

    tiers: Sequence[Tier]
    ways: tuple[Infliction, ...]
    """Each place in the tiers that brings it."""
    name: str
    """The effect alone, with its duration where the tiers agree on one."""

    @property
    def is_lasting(self) -> bool:
        return any(way.lasting for way in self.ways)

    @property
    def is_dice(self) -> bool:
        return any(way.dice for way in self.ways)

    @property
    def characteristics(self) -> list[str]:
        """Those whose scores decide it."""
        tested = (
            self.tiers[way.tier - 1].potencies[at].characteristic
            for way in self.ways
            for at in (way.potency, way.unless)
            if at is not None
        )
        return list(dict.fromkeys(tested))

    @property
    def wordings(self) -> list[str]:
        """The whole of what each of its potencies guards."""
        guarded = (self.tiers[w.tier - 1].potencies[w.potency] for w in self.ways if w.potency is not None)
        return list(dict.fromkeys(each.effect for each in guarded))

    @property
    def label(self) -> str:
        """The tiers' own words, where they agree."""
        is_guarded = all(way.potency is not None and way.ask != _IF_CHOSEN for way in self.ways)
        return self.wordings[0] if is_guarded and len(self.wordings) == 1 else self.name

    def chance(self, tier_chances: Sequence[Fraction], scores: Mapping[str, int]) -> Fraction:
        landing = {w.tier for w in self.ways if w.lands(potencies_landed(self.tiers[w.tier - 1], scores))}
        return sum((tier_chances[tier - 1] for tier in landing), Fraction(0))


def expected(values: Sequence[int], chances: Sequence[Fraction]) -> Fraction:
    return sum((value * chance for value, chance in zip(values, chances, strict=True)), Fraction(0))


def possible_effects(tiers: Sequence[Tier]) -> list[PossibleEffect]:
    """Each effect, however the tiers word it, in order of appearance.

    What hangs on an `if` is known by all of its words, and counts towards nothing else. So is a choice,
    unless one of its options is also found elsewhere: each option then counts, as if it were chosen.
    """
    # Its patterns are slow to compile, and the engine's start must not wait for them.
    from foefolio.systems.draw_steel.rules.reading.results import clauses_of, inflictions, plain_name

    by_name: dict[str, list[Infliction]] = {}
    found = [(way, list(_options(way))) for way in inflictions([clauses_of(tier) for tier in tiers])]
    wordings: dict[str, set[str]] = {}
    for way, options in found:
        for option in options or [way.ask or way.name]:
            wordings.setdefault(plain_name(option), set()).add(plain_name(way.ask or way.name))
    for way, options in found:
        if any(len(wordings[plain_name(option)]) > 1 for option in options):
            for name in map(plain_name, options):
                lasting = way.lasting and not re.search("push|pull|slide", name)
                by_name.setdefault(name, []).append(replace(way, name=name, ask=_IF_CHOSEN, lasting=lasting))
        else:
            by_name.setdefault(plain_name(way.ask or way.name), []).append(way)
    together: dict[frozenset[object], list[list[Infliction]]] = {}
    for name, ways in by_name.items():
        places = {(way.tier, way.potency, way.unless, way.ask) for way in ways}
        # With no potency, only the tier ties two effects together.
        is_free = any(way.potency is None or way.ask == _IF_CHOSEN for way in ways)
        together.setdefault(frozenset([*places, name if is_free else ""]), []).append(ways)
    return [PossibleEffect(tiers, tuple(each[0]), listed(map(_name, each))) for each in together.values()]


def _options(way: Infliction) -> Iterator[str]:
    """Those of a choice, such as `weakened or slimed (save ends)`."""
    from foefolio.systems.draw_steel.rules.reading.amounts import DAMAGE
    from foefolio.systems.draw_steel.rules.reading.lasting import IF_WORD, without_durations

    words = without_durations(DAMAGE.sub("", way.ask))
    if " or " in words and not IF_WORD.search(words):
        yield from filter(None, map(str.strip, re.split(r",? (?:or|and) |, ", words)))


def _name(ways: Sequence[Infliction]) -> str:
    first = min(ways, key=lambda way: bool(way.ask))
    if first.ask not in ("", _IF_CHOSEN):
        return " or ".join(dict.fromkeys(way.ask for way in ways))
    name = first.name
    if first.duration and all(way.duration == first.duration for way in ways):
        name += f" ({'EoT' if first.duration == 'eot' else first.duration})"
    chosen = sorted({w.tier for w in ways if w.ask == _IF_CHOSEN} - {w.tier for w in ways if not w.ask})
    return f"{name}, {_IF_CHOSEN} at tier {listed(chosen, 'or')}" if chosen else name
