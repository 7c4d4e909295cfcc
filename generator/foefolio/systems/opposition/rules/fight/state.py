"""What a fight knows about its foes, and all that changes while it is played."""

from collections.abc import Collection
from dataclasses import dataclass, field

from foefolio.engine.fights import planning, rules
from foefolio.engine.fights.records import Signed
from foefolio.engine.fights.state import Sheet, State, Unit
from foefolio.systems.opposition.rules.fight import threat
from foefolio.systems.opposition.rules.fight.situations import Situation
from foefolio.systems.opposition.rules.fight.tn import DEFAULT_TN


@dataclass(frozen=True)
class Action:
    """A monster's attack, which has a cost, or an NPC's ability, which has a TN."""

    name: str
    cost: int = 1
    tn: Signed = 0
    free_gambit: bool = False
    dice: str = ""
    damage_type: str = ""
    reach: str = ""
    text: str = ""


@dataclass(frozen=True)
class Circumstance:
    when: str
    difficulty: Signed | None = None
    extra_threat: int = 0
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Creature(Sheet):
    monster: bool = False
    pool: int
    """Its Threat or its AP, as printed."""
    hp: int
    difficulty: Signed = 0
    attributes: dict[str, Signed] = field(default_factory=dict)
    armor: int = 0
    defense: int | None = None
    speed: int | None = None
    default_tn: Signed = DEFAULT_TN
    limit: int | None = None
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    situations: tuple[Circumstance, ...] = ()
    actions: tuple[Action, ...] = ()
    carrying: tuple[str, ...] = ()
    notes: tuple[tuple[str, ...], ...] = ()
    """Pairs of a label and a text."""

    @property
    def resource(self) -> str:
        return "Threat" if self.monster else "AP"

    def active(self, names: Collection[str]) -> list[Situation]:
        return [Situation(s.when, s.difficulty, s.extra_threat) for s in self.situations if s.when in names]

    def refill(self, situations: Collection[str]) -> threat.Pool:
        return threat.refill(self.pool, self.active(situations))

    def full_pool(self, situations: Collection[str]) -> int:
        return self.refill(situations).left if self.monster else self.pool


@dataclass(kw_only=True)
class Foe(Unit):
    hp: int
    spent: int = 0
    """Threat or AP, in this round."""
    situations: list[str] = field(default_factory=list)
    drawn: int = 0
    fled: bool = False
    loot: list[str] = field(default_factory=list)

    @property
    def out(self) -> bool:
        return self.fled or not self.hp


@dataclass
class Member(planning.Member):
    situations: list[str] = field(default_factory=list)


Fight = State[Foe]
Play = rules.Play[Fight, Creature]


def left_of(play: Play, foe: Foe) -> int:
    # A situation that ends mid-round can leave more spent than the pool now holds.
    return 0 if foe.out else max(play.sheet(foe).full_pool(foe.situations) - foe.spent, 0)
