"""A tier of a power roll: its damage, its potencies and what else it brings about."""

from collections.abc import Sequence
from dataclasses import field

from foefolio.game.rules import ALWAYS, UNPUBLISHED, frozen
from foefolio.systems.draw_steel.rules.potency import Potency


@frozen
class DamageDice:
    tier: int
    dice: str
    type: str | None = None


@frozen
class Amount:
    amount: int
    type: str | None = None


@frozen
class Rider:
    """Words that add damage. `edges` is how many must be left after banes, and 0 leaves it to the table."""

    text: str = ""
    amount: int = 0
    type: str | None = None
    edges: int = 0
    cost: int = 0
    """The Malice that has yet to be paid for it."""

    @property
    def is_counted(self) -> bool:
        """Whether a roll knows all that it needs to apply it."""
        return self.edges > 0 and not self.cost


@frozen
class Infliction:
    """One thing that a tier brings about, and what stands in its way."""

    tier: int
    name: str
    duration: str | None = None
    potency: int | None = None
    """Which of the tier's potencies it hangs on."""
    ask: str = ""
    """The tier's words, where they hold a choice, an `if` or a potency that is not understood."""
    unless: int | None = None
    """The potency that brings something else in its place."""
    lasting: bool = True
    """Whether it stays on the target, as a condition does and a push does not."""
    dice: bool = False
    """Whether it is damage that has to be rolled."""

    def lands(self, landed: Sequence[bool | None]) -> bool | None:
        """`landed` follows the tier's potencies. None means that it waits on a score that is not known."""
        gate = True if self.potency is None else landed[self.potency]
        rival = False if self.unless is None else landed[self.unless]
        if gate is False or rival:
            return False
        return None if None in (gate, rival) else True


@frozen
class Replacement:
    """For `5 damage or M<2 prone`: the potency's place among the tier's, and the damage once it lands."""

    potency: int
    damage: int | None = None
    damage_type: str | None = None
    further: tuple[Amount, ...] = ()


@frozen
class Tier:
    """`damage` is the fixed amount that no potency gates."""

    text: str = ""
    damage: int | None = field(default=None, metadata=ALWAYS)
    damage_type: str | None = None
    potencies: tuple[Potency, ...] = field(default=(), metadata=ALWAYS)
    further: tuple[Amount, ...] = ()
    """The rest of a tier such as `4 damage, 3 psychic damage`."""
    ignores_immunity: bool = False
    riders: tuple[Rider, ...] = ()
    instead: Replacement | None = field(default=None, metadata=UNPUBLISHED)

    def as_request(self) -> dict[str, object]:
        lists = {"potencies": self.potencies, "further": self.further, "riders": self.riders}
        own = {name: value for name, value in vars(self).items() if name != "instead"}
        return {**own, **{name: [{**vars(each)} for each in items] for name, items in lists.items()}}
