"""What a fight needs of a creature's prose, as data. `prose` fills it in once."""

from dataclasses import field
from typing import Annotated

from foefolio.game.rules import frozen
from foefolio.systems.draw_steel.rules.operations.readers import COMPILED_TIERS, POTENCIES
from foefolio.systems.draw_steel.rules.potency import Potency
from foefolio.systems.draw_steel.rules.tiers import DamageDice, Infliction, Tier


@frozen
class RollNote:
    """A sentence that may change a roll. It is quoted, and applied only when the Director says so."""

    name: str
    words: str
    edges: int = 0
    damage: int = 0

    @property
    def gives(self) -> str:
        extra = f"+{self.damage} damage" if self.damage else ""
        return " and ".join(filter(None, [("", "an edge", "a double edge")[min(self.edges, 2)], extra]))


@frozen
class LeftToTable:
    """What a tier does that the tracker does not hold, such as forced movement."""

    tier: int
    words: str
    potency: int | None = None


@frozen
class OneType:
    """A table as if it named only one of the damage types that it offers."""

    tiers: Annotated[tuple[Tier, ...], COMPILED_TIERS]
    dice: tuple[DamageDice, ...] = ()


@frozen
class TableReading:
    types: dict[str, OneType] = field(default_factory=dict)
    left: tuple[LeftToTable, ...] = ()
    test: str = ""
    """The characteristic that its targets test, if its words name just one."""


@frozen
class Addition:
    """What a paid effect adds to every tier. Its dice and conditions are written as those of tier 1."""

    damage: int = 0
    damage_type: str | None = None
    potencies: Annotated[tuple[Potency, ...], POTENCIES] = ()
    inflicts: tuple[Infliction, ...] = ()
    dice: tuple[DamageDice, ...] = ()
    ask: str = ""
    """The sentence, if only the table can say which targets it holds for."""


@frozen
class Purchase:
    """An effect with a cost of its own. It is quoted, and played as far as it can be."""

    label: str
    words: str
    cost: int
    additions: tuple[Addition, ...] = ()
    potency: int = 0
    """What the ability's potencies rise by."""
    heals_by: int = 0
    """Its user regains the damage that is dealt, divided by this."""
    is_whole: bool = False


@frozen
class FeatureReading:
    tables: tuple[TableReading, ...] = ()
    notes: tuple[RollNote, ...] = ()
    for_players: tuple[str, ...] = ()
    """The sentences that call for a test or move a target."""
    paid: tuple[Purchase, ...] = ()
    least_extra: int = 1
    is_area: bool = False
    targets: int = 1
    """0 for all who are in reach."""
    is_for_self: bool = False
    includes_self: bool = False
    needs_grab: bool = False
    """Whether it is only for a target that is grabbed."""
    grants_recovery: bool = False
    halves: bool = False
    """Whether it is a triggered action, at no further cost, that halves a hit on its user."""
    says_more: bool = False
    """Whether it has further words, which are only quoted."""


@frozen
class CreatureReading:
    features: tuple[FeatureReading, ...] = ()
    notes: tuple[RollNote, ...] = ()
    """From its traits, for its own rolls."""
    notes_for_allies: tuple[RollNote, ...] = ()
    reminders: dict[str, tuple[str, ...]] = field(default_factory=dict)
    end_effect_damage: int = 0
    end_effect_count: int = 0
    """How many effects its End Effect ends, if it has that trait."""
