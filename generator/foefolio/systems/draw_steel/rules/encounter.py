"""Encounter value, difficulty, and advice on a fight's make-up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

from foefolio.game.rules import counted, frozen
from foefolio.systems.draw_steel.rules.creature import Block, Creature
from foefolio.systems.draw_steel.rules.malice import Income, malice_gained

MINIONS_PER_EV = 4
HERO_BASE_STRENGTH = 4
HERO_STRENGTH_PER_LEVEL = 2
VICTORIES_PER_HERO = 2
HARD_HEROES = 3
DIFFICULTIES = ("trivial", "easy", "standard", "hard", "extreme")

MAX_LEVELS_ABOVE = 2
MAX_SOLO_LEVELS_ABOVE = 1
VICTORIES_FOR_A_LEVEL = 6
MAX_CREATURES_PER_HERO = 8
CROWD_PER_HERO = 3
MAX_STAT_BLOCKS = 6
GROUP_LEEWAY = 2


@frozen
class CreatureCount:
    """Some number of one creature. Several of these may name the same one."""

    name: str
    count: int
    ev: int
    level: int
    organization: str | None

    @classmethod
    def of(cls, model: Creature | Block, count: int, is_rescaled: bool = False) -> "CreatureCount":
        name = f"{model.name} (level {model.level})" if is_rescaled else model.name
        organization = model.organization if isinstance(model, Creature) else None
        return cls(name, count, model.ev or 0, model.level or 0, organization)


@frozen
class Band:
    """The EVs, both ends included, that make one difficulty. The last band has no upper end."""

    name: str
    low: int
    high: int | None
    end: int
    """Where a ruler's next band would start."""

    @property
    def label(self) -> str:
        return f"{self.low}+" if self.high is None else f"{self.low}–{self.high}"


@frozen
class Rating:
    ev: int
    hero_strength: int
    strength: int
    band: Band
    bands: tuple[Band, ...]
    opening: Income
    advice: tuple[str, ...]
    steps: tuple[str, ...]

    @property
    def ruler(self) -> list[dict[str, object]]:
        whole = self.bands[-1].end
        return [
            {"name": b.name, "low": b.low, "high": b.high, "label": b.label, "width": (b.end - b.low) / whole}
            for b in self.bands
        ]


def total_ev(lines: Iterable[CreatureCount]) -> int:
    return sum(line.ev * _purchases(line) for line in _merged(lines))


def rate(
    heroes: int,
    level: int,
    victories: int,
    ev: int | None = None,
    creatures: Sequence[CreatureCount] = (),
    terrain: Sequence[CreatureCount] = (),
    groups: int | None = None,
) -> Rating:
    """Without an `ev`, it is added up from the creatures and the terrain."""
    lines = _merged([*creatures, *terrain])
    ev = total_ev(lines) if ev is None else ev
    hero = HERO_BASE_STRENGTH + HERO_STRENGTH_PER_LEVEL * level
    extra_heroes = victories // VICTORIES_PER_HERO
    strength = hero * (heroes + extra_heroes)
    lows = (0, strength - hero, strength, strength + hero + 1, strength + HARD_HEROES * hero + 1)
    # The last band has no end, so the ruler gives it the width of two heroes or reaches the EV.
    ends = (*lows[1:], max(lows[-1] + 2 * hero, ev + 1))
    # Nothing is trivial for a lone hero, so that band can be empty.
    bands = tuple(
        Band(name, low, None if end == ends[-1] else end - 1, end)
        for name, low, end in zip(DIFFICULTIES, lows, ends, strict=True)
        if low < end
    )
    band = next(band for band in bands if ev < band.end)
    party = counted(heroes, "hero", "heroes")
    if extra_heroes:
        party = f"({party} + {extra_heroes} for {victories} Victories)"
    steps = (
        *map(_ev_step, lines),
        f"One hero: {HERO_BASE_STRENGTH} + {HERO_STRENGTH_PER_LEVEL} × level {level} = {hero}",
        f"Party strength: {hero} × {party} = {strength}",
        f"EV {ev} is {band.name} ({band.label})",
    )
    warnings = advice(creatures, heroes if groups is None else groups, heroes, level, victories)
    return Rating(ev, hero, strength, band, bands, malice_gained(heroes, 1, victories), warnings, steps)


def advice(
    lines: Iterable[CreatureCount], groups: int, heroes: int, level: int, victories: int
) -> tuple[str, ...]:
    """Warnings where a fight departs from the book's advice. `groups` counts the Director's groups."""
    creatures = _merged(lines)
    party = counted(heroes, "hero", "heroes")
    warnings = []
    for line in creatures:
        allowed = _levels_allowed(line, victories)
        if line.level > level + allowed:
            warnings.append(
                f"{line.name} is {line.level - level} levels above the heroes. Stay within {allowed}."
            )
    count = sum(line.count for line in creatures)
    minions = sum(line.count for line in creatures if line.organization == "minion")
    if count > MAX_CREATURES_PER_HERO * heroes:
        warnings.append(
            f"{count} creatures are too many for {party}. Stay within {MAX_CREATURES_PER_HERO} each."
        )
    if count > CROWD_PER_HERO * heroes and 2 * minions < count:
        warnings.append(
            f"With over {CROWD_PER_HERO} creatures for each hero, make at least half of them minions. "
            f"This fight has {minions} in {count}."
        )
    if len(creatures) > MAX_STAT_BLOCKS:
        warnings.append(f"{len(creatures)} stat blocks are a lot to run. Stay within {MAX_STAT_BLOCKS}.")
    solo = any(line.organization == "solo" for line in creatures)
    if not solo and abs(groups - heroes) > GROUP_LEEWAY:
        warnings.append(
            f"The fight has {counted(groups, 'group')} for {party}. "
            f"Aim for {max(heroes - GROUP_LEEWAY, 1)} to {heroes + GROUP_LEEWAY}."
        )
    return tuple(warnings)


def _levels_allowed(line: CreatureCount, victories: int) -> int:
    # Ruling: Victories do not raise the limit for a solo.
    if line.organization == "solo":
        return MAX_SOLO_LEVELS_ABOVE
    return MAX_LEVELS_ABOVE + 1 if victories >= VICTORIES_FOR_A_LEVEL else MAX_LEVELS_ABOVE


def _merged(lines: Iterable[CreatureCount]) -> list[CreatureCount]:
    counts: dict[CreatureCount, int] = {}
    for line in lines:
        creature = replace(line, count=0)
        counts[creature] = counts.get(creature, 0) + line.count
    return [replace(creature, count=count) for creature, count in counts.items() if count]


def _ev_step(line: CreatureCount) -> str:
    bought = _purchases(line)
    what = f"{counted(bought, 'set')} of four" if line.organization == "minion" else str(bought)
    return f"{line.name} × {line.count}: {what} × EV {line.ev} = {bought * line.ev}"


def _purchases(line: CreatureCount) -> int:
    # Ruling: each minion's count across the whole encounter rounds up to whole fours.
    return ceil(line.count / MINIONS_PER_EV) if line.organization == "minion" else line.count
