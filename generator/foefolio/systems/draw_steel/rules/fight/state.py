"""What a fight knows about its creatures, and all that changes while it is played."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from foefolio.engine.errors import RuleError
from foefolio.engine.fields import integer, one_of
from foefolio.engine.fights import planning, rules
from foefolio.engine.fights.state import Hero, State, Unit
from foefolio.systems.draw_steel.rules import heroes, rounds
from foefolio.systems.draw_steel.rules.captain import NO_BENEFIT, Benefit
from foefolio.systems.draw_steel.rules.creature import Creature, Feature
from foefolio.systems.draw_steel.rules.damage import Health
from foefolio.systems.draw_steel.rules.effects import SURPRISED, LastingEffect
from foefolio.systems.draw_steel.rules.fight.levelled import MAX_LEVEL
from foefolio.systems.draw_steel.rules.rounds import use_villain_action
from foefolio.systems.draw_steel.rules.squad import MAX_SQUAD_SIZE, Squad
from foefolio.systems.draw_steel.rules.tiers import Amount

Level = Annotated[int, integer(0, MAX_LEVEL)]
"""What a creature is rescaled to. 0 leaves it at its own."""


@dataclass(kw_only=True)
class Foe(Unit):
    """A creature, a piece of terrain, or a squad, whose `stamina` is its pool."""

    stamina: int
    level: Level = 0
    size: Annotated[int, integer(1, MAX_SQUAD_SIZE)] = 1
    temporary: int = 0
    out: bool = False
    captain: str = ""
    lost_captain: bool = False
    villain_actions: list[int] = field(default_factory=list)
    potency_bonus: int = 0
    strike_bonus: int = 0
    feature_bought: bool = False
    """Whether it has had the Malice feature of its present or coming turn."""


@dataclass(frozen=True)
class Question:
    """What the table must settle before it can be applied."""

    kind: Annotated[str, one_of(("save", "potency", "bleeding"))]
    unit: str
    text: str = ""
    effects: tuple[LastingEffect, ...] = ()
    otherwise: tuple[LastingEffect, ...] = ()
    """What a target that resists the potency suffers."""
    damage: int = 0
    damage_type: str | None = None
    ignores_immunity: bool = False
    if_lands: tuple[Amount, ...] = ()
    if_resisted: tuple[Amount, ...] = ()
    """Where the potency would take the place of the tier's damage, all damage waits for the answer."""
    missed: int = 0
    """For a save: how many further turns have ended since it was first due. Each gives one more roll."""


@dataclass(kw_only=True)
class Fight(State[Foe]):
    level: int = 1
    victories: int = 0
    malice: int = 0
    first: Annotated[str, one_of(rounds.SIDES)] = ""
    chooser: Annotated[str, one_of(rounds.SIDES)] = ""
    closer: str = ""
    """Who took the last turn of the round before."""
    feature_bought: bool = False
    """Set only in older saved fights, which name no buyer. It holds for all until the turn ends."""
    villain_round: int = 0
    malicious_rounds: list[int] = field(default_factory=list)
    """The last two rounds in which Malicious Strike was bought."""
    effects: dict[str, tuple[LastingEffect, ...]] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    triggered: list[str] = field(default_factory=list)
    """Who has used their triggered action in this round."""


@dataclass
class Member(planning.Member):
    captain: str = ""
    level: Level = 0
    captain_level: Level = 0

    def another(self, count: int) -> Self:
        return type(self)(self.creature, count, level=self.level)

    def left_behind(self) -> list[Self]:
        return [type(self)(self.captain, level=self.captain_level)] if self.captain else []


@dataclass
class Plan(planning.Plan[Member]):
    terrain: list[Member] = field(default_factory=list)


Play = rules.Play[Fight, Creature]


def is_acting(play: Play, foe: Foe) -> bool:
    """A solo's extra turns are its own, and not those of the rest of its group."""
    if not foe.group or foe.group != play.state.acting:
        return False
    return play.actor(foe.group).turns_taken <= play.sheet(foe).turns


def may_buy_feature(play: Play, foe: Foe) -> bool:
    """During a monster's turn, the feature is that monster's."""
    return is_acting(play, foe) or all(group.id != play.state.acting for group in play.state.groups)


def has_bought_feature(play: Play, foe: Foe) -> bool:
    # Ruling: each member of a group, counting a squad as one, has a turn of its own for this.
    return foe.feature_bought or play.state.feature_bought


def round_is_starting(play: Play) -> bool:
    return not (play.state.acting or play.state.last)


def villain_actions_after(play: Play, foe: Foe, action: int) -> list[int]:
    """Those that a foe would have used. Raises `RuleError` if this is not the time for one."""
    state = play.state
    own_turn = foe.group == (state.acting or state.last)
    used = use_villain_action(action, foe.villain_actions, state.villain_round == state.round, own_turn)
    if round_is_starting(play):
        raise RuleError("A villain action follows a turn, and this round has had none.", "villain actions")
    return list(used)


def triggered_objection(play: Play, foe: Foe, feature: Feature) -> str:
    if "triggered" in feature.action and SURPRISED in conditions_of(play, foe):
        return "A surprised creature has no triggered actions"
    is_second = feature.action == "triggered action" and foe.id in play.state.triggered
    # Each of a squad's minions has its own.
    return "A creature has one triggered action a round" if is_second and headcount(play, foe) == 1 else ""


def benefit_of(play: Play, foe: Foe) -> Benefit:
    return play.sheet(foe).benefit if foe.captain else NO_BENEFIT


def squad_of(play: Play, foe: Foe) -> Squad:
    return Squad(play.sheet(foe).stamina, foe.stamina, benefit_of(play, foe).to("stamina"))


def headcount(play: Play, foe: Foe) -> int:
    return squad_of(play, foe).alive if play.sheet(foe).is_minion else 1


def health_of(play: Play, foe: Foe) -> Health:
    sheet = play.sheet(foe)
    return Health(sheet.stamina, foe.stamina, foe.temporary, is_creature=not sheet.terrain)


def conditions_of(play: Play, unit: Hero | Foe) -> list[str]:
    """Those of a squad are the ones that all its minions have. A dying hero bleeds."""
    held = [effect.name for effect in play.state.effects.get(unit.id, ()) if not effect.minion]
    return held + ["bleeding"] * (hero_state(unit) == "dying")


def hero_state(unit: Hero | Foe) -> str:
    return heroes.state_of(unit.health) if isinstance(unit, Hero) and unit.health else ""
