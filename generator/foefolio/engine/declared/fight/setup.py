"""What `fight` and `encounters` declare, once checked. Each formula is kept as its text."""

from dataclasses import dataclass, field

from foefolio.engine.weighing import Weighing

OUT = "out"
DOUBLE_DICE, NO_DAMAGE = "double dice", "no damage"
FIGHT_NAMES = ("round", "heroes", "foes", "standing", "fallen")
"""What any formula in a fight may use."""
OWN_NAMES = ("full", "conditions", "acting", "hero")
"""What a formula about one creature may use, besides its fields and counters."""


@dataclass(frozen=True)
class Counter:
    label: str
    start: str
    most: str = ""
    """Without this, its start. One that starts at a plain 0 has no top."""
    roll: str = ""
    """Dice that the GM may roll in place of its start."""
    refill: str = ""
    refill_by: str = ""
    at_zero: str = ""
    """`OUT`, or a condition."""
    shared: bool = False
    public: bool = False

    @property
    def has_top(self) -> bool:
        return bool(self.most) or self.start != "0"


@dataclass(frozen=True)
class Effect:
    out: str = ""
    """What its card then says."""
    flees: bool = False
    loses_turn: bool = False
    refill: bool = False
    condition: str = ""
    gain: dict[str, str] = field(default_factory=dict)
    lose: dict[str, str] = field(default_factory=dict)
    say: str = ""


@dataclass(frozen=True)
class PromptRule:
    name: str
    at: tuple[str, ...] = ()
    """Empty for one that a step of damage or a spent action raises."""
    when: str = ""
    who: str = "foes"
    once: bool = False
    together: bool = False
    roll: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    outcomes: dict[str, Effect] = field(default_factory=dict)
    effect: Effect = field(default_factory=Effect)
    """What happens without a roll."""


@dataclass(frozen=True)
class Step:
    """One of `reduce_by`, `becomes`, `thresholds` and `take_from` is set."""

    label: str
    when: str = ""
    if_type_in: str = ""
    reduce_by: str = ""
    becomes: str = ""
    thresholds: tuple[str, ...] = ()
    take_from: str = ""
    then: str = ""
    """The key of a prompt."""
    is_by_type: bool = False


@dataclass(frozen=True)
class Attack:
    roll: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    outcomes: dict[str, str] = field(default_factory=dict)
    dice: str = ""
    several_targets: str = ""
    each_target: bool = False
    keep_highest: bool = False
    hero_dice: tuple[str, ...] = ()


@dataclass(frozen=True)
class Initiative:
    dice: str
    each_round: bool = False
    shared: bool = False
    lowest_first: bool = False


@dataclass(frozen=True)
class Setup:
    order: str = "free"
    first: str = "heroes"
    initiative: Initiative | None = None
    counters: dict[str, Counter] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    direct: tuple[str, ...] = ()
    damage_types: tuple[str, ...] = ()
    hit_options: dict[str, str] = field(default_factory=dict)
    """Labels by name, for the switches that each target of a hit has."""
    attack_options: dict[str, str] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    condition_immunities: str = ""
    attack: Attack = field(default_factory=Attack)
    prompts: dict[str, PromptRule] = field(default_factory=dict)
    hero_numbers: dict[str, str] = field(default_factory=dict)
    """Labels by name. `thresholds.major` is `thresholds-major`, since a form nests a name with a dot."""
    shown: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    """The creatures' fields that formulas use, with their labels."""
    weighing: Weighing = field(default_factory=Weighing)

    @property
    def hero_lists(self) -> dict[str, str]:
        """Labels by name, for the lists of words that a hero may be given, such as resistances."""
        named = [*(step.if_type_in for step in self.steps), self.condition_immunities]
        return {name: self.fields[name] for name in named if name in self.fields}

    @property
    def health(self) -> list[str]:
        """The counters that damage comes off, in order."""
        return list(dict.fromkeys(step.take_from for step in self.steps if step.take_from))

    @property
    def main_health(self) -> str:
        """The counter that healing restores."""
        return next((name for name in self.health if self.counters[name].has_top), "")

    @property
    def last_health(self) -> str:
        return next((name for name in self.health if self.counters[name].at_zero == OUT), self.main_health)
