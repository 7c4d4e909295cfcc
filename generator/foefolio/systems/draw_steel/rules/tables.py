"""A table of tiers as a fight has it, first from its stat block and again when its words change."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from foefolio.systems.draw_steel.rules.creature import Effect
from foefolio.systems.draw_steel.rules.reading.clauses import Clause, read_clauses
from foefolio.systems.draw_steel.rules.reading.results import damage_dice, inflictions, rolled_tier
from foefolio.systems.draw_steel.rules.reading.subjects import with_subjects
from foefolio.systems.draw_steel.rules.tiers import Tier


def with_tiers(table: Effect, tiers: Iterable[Tier], clauses: Sequence[Sequence[Clause]]) -> Effect:
    lasting = tuple(each for each in inflictions(clauses) if each.lasting)
    return replace(table, tiers=tuple(tiers), inflicts=lasting, dice=tuple(damage_dice(clauses)))


def reworded(table: Effect, texts: Sequence[str], user: str = "") -> Effect:
    """A fight's table with other words in its tiers. What the ability's paragraphs added to them stays."""
    if list(texts) == [tier.text for tier in table.tiers]:
        return table
    tiers, clauses = [], [with_subjects(read_clauses(text), user) for text in texts]
    for was, now in zip(table.tiers, map(rolled_tier, texts, clauses), strict=True):
        added = was.riders[len(rolled_tier("", read_clauses(was.text)).riders) :]
        tiers.append(replace(now, ignores_immunity=was.ignores_immunity, riders=now.riders + added))
    return with_tiers(table, tiers, clauses)
