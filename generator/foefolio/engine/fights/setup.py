"""What `fight` and `encounters` of a game.yaml declare, once checked. Each formula is kept as its text."""

from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cache, cached_property

from foefolio.engine.fights.records import Signed
from foefolio.engine.fights.sheets import Action, Values, Way
from foefolio.engine.fights.weighing import Weighing
from foefolio.engine.formulas import Value, parse
from foefolio.engine.frozen import frozen
from foefolio.engine.rolls.inputs import Input

OUT, DEFEATED = "out", "Defeated"
DOUBLE_DICE, NO_DAMAGE = "double dice", "no damage"
OUTCOME = "outcome"
HIT_NAMES = ("damage", "left_over", "before", OUTCOME)
"""What a prompt that comes up on damage may use."""
FIGHT_NAMES = ("round", "heroes", "foes", "standing", "fallen")
"""What any formula in a fight may use."""
OWN_NAMES = ("full", "conditions", "acting", "hero")
"""What a formula about one creature may use, besides its fields and counters."""


@frozen
class Counter:
    label: str
    start: str
    singular: str = ""
    """What one of it is called, if not its label."""
    when: str = ""
    """A condition for those who have it."""
    most: str = ""
    """Without this, its start."""
    has_top: bool = True
    least: str = ""
    """Without this, 0."""
    roll: str = ""
    """Dice that the GM may roll in place of its start."""
    refill: str = ""
    refill_by: str = ""
    takes_out: bool = False
    """Whether its holder is out when it is at its least."""
    fate: str = ""
    """What the holder then is. Without this, it is defeated, and healing brings a hero back."""
    shared: bool = False
    public: bool = False
    out_if: str = ""
    """A condition for those whom it takes out."""
    who: str = ""
    """`foes`, `heroes` or `everyone`. Without this, all who have a stat block, or a number typed for it."""
    is_kept: bool = False
    """Whether a hero takes it as it is to the next fight."""
    show: str = "always"
    """Or `large`, which is beside health, `changed`, or `never`."""
    adjustable: bool = False
    """Whether the GM may change what an action costs of it."""
    working: str = ""
    """A text formula that explains its top."""

    @property
    def is_for_any_hero(self) -> bool:
        return self.who in ("heroes", "everyone")

    @property
    def is_always_shown(self) -> bool:
        return self.show in ("always", "large")


@frozen
class ConditionRule:
    text: str = ""
    holds: str = ""
    """A formula under which a creature has it, whatever is added or ended."""
    bars: tuple[str, ...] = ()
    """Kinds of action."""
    source: str = ""
    """`one` if a new source replaces the last, or `holds` if it ends when its source is out."""
    is_offered: bool = True
    lasts: str = ""
    """Its duration, where it is given none."""
    rolls: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each of its holder's rolls, a formula by the name of an input, or for the `outcome`."""
    rolls_against: dict[str, dict[str, str]] = field(default_factory=dict)


@frozen
class Effect:
    out: str = ""
    """What its card then says."""
    flees: bool = False
    loses_turn: bool = False
    refill: bool = False
    ends: bool = False
    condition: str = ""
    duration: str = ""
    rounds: int = 0
    end: tuple[str, ...] = ()
    """Conditions that it ends."""
    restore: tuple[str, ...] = ()
    """Counters that go back to their starts."""
    restores_uses: bool = False
    overruled_by: str = ""
    """Words that, in a creature's own text, make `out` a question."""
    gain: dict[str, str] = field(default_factory=dict)
    lose: dict[str, str] = field(default_factory=dict)
    say: str = ""


NO_EFFECT = Effect()


@frozen
class PromptRule:
    name: str
    at: tuple[str, ...] = ()
    """Empty for one that a step of damage or a spent action raises."""
    when: str = ""
    who: str = "foes"
    once: bool = False
    together: bool = False
    asks: bool = False
    """Whether an effect that has no roll waits for the GM."""
    roll: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    outcomes: dict[str, Effect] = field(default_factory=dict)
    effect: Effect = field(default_factory=Effect)
    """What happens without a roll."""
    is_duration: bool = False
    """Whether it comes up for each condition that lasts this long."""
    of_source: bool = False
    """Whether a duration goes by the turns of whoever caused the condition."""
    is_next: bool = False
    """Whether a duration passes over the turn in which the condition began."""
    count: Signed = 0
    """For the moment `initiative`. It loses ties."""


@frozen
class Overturn:
    """A way to pay for a better outcome, once a prompt has been rolled."""

    roll: str
    outcome: str
    becomes: str
    spend: str


@frozen
class DamageStep:
    """It does one thing, so one of the fields from `reduce_by` to `say` is set, apart from paying."""

    label: str
    when: str = ""
    if_type_in: str = ""
    reduce_by: str = ""
    spend: str = ""
    """The counter that the target pays from, for each time that `reduce_by` counts."""
    asks: bool = False
    """Whether the target is asked to spend 1 once the damage is known, and can spend no more."""
    add_listed: str = ""
    reduce_listed: str = ""
    becomes: str = ""
    thresholds: tuple[str, ...] = ()
    take_from: str = ""
    pass_on: str = ""
    """How much then hits the next of its kind."""
    say: str = ""
    then: str = ""
    """The key of a prompt."""
    is_by_type: bool = False

    @cached_property
    def listing(self) -> str:
        """The formula for the list in which it looks for the damage's type."""
        return self.if_type_in or self.add_listed or self.reduce_listed

    @property
    def formulas(self) -> list[str]:
        return [
            *filter(
                None, (self.when, self.listing, self.reduce_by, self.becomes, self.pass_on, *self.thresholds)
            )
        ]


@frozen
class Outcome:
    damage: str = ""
    """`no damage`, `double dice` or a formula."""
    lands: bool = True
    """Whether the action's conditions, and all else that follows, reach the target."""
    effect: Effect = field(default_factory=Effect)
    own: Effect = field(default_factory=Effect)
    """What happens to its user, once for each roll."""


_PLAIN_OUTCOME = Outcome()


@frozen
class Attack:
    roll: str = ""
    by_target: bool = False
    """Whether it is a save, which each target rolls."""
    name: str = ""
    """A text formula for what the players are asked to roll."""
    type: str = ""
    """A formula for the type of damage that has none."""
    inputs: dict[str, str] = field(default_factory=dict)
    asks: Values = field(default_factory=dict)
    """Inputs by name, which the GM gives and the formulas of `inputs` use."""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    one_roll: bool = False
    dice: str = ""
    several_targets: str = ""
    each_target: bool = False
    keep_highest: bool = False
    hero_dice: tuple[str, ...] = ()
    working: str = ""
    """A text formula that explains what the roll is told."""

    @cached_property
    def asked(self) -> dict[str, Input]:
        return {name: Input(**each) for name, each in self.asks.items()}

    @cached_property
    def may_miss(self) -> bool:
        return any(each.damage == NO_DAMAGE or not each.lands for each in self.outcomes.values())

    def outcome(self, name: str) -> Outcome:
        return self.outcomes.get(name, _PLAIN_OUTCOME)

    def only_asked(self, typed: Mapping[str, object]) -> dict[str, object]:
        return {name: each for name, each in typed.items() if name in self.asks}

    def answers(self, typed: Mapping[str, object]) -> dict[str, Value]:
        """What the GM has given for those, or else their defaults."""
        given = {name: typed.get(name, each.default) for name, each in self.asked.items()}
        return {name: None if each is None else self.asked[name].read(each) for name, each in given.items()}


_NO_ATTACK = Attack()


@frozen
class CommonAction:
    """An action that no stat block lists."""

    action: Action
    who: str = "foes"
    when: str = ""


@frozen
class Initiative:
    dice: str
    each_round: bool = False
    shared: bool = False
    lowest_first: bool = False


@frozen
class Opening:
    """A roll for who picks the side that starts."""

    dice: str
    players_need: int


@frozen
class Setup:
    order: str = "free"
    first: str = "heroes"
    opening: Opening | None = None
    surprise: str = ""
    """The condition that a surprised side has for the first round."""
    initiative: Initiative | None = None
    turns: str = ""
    turns_apart: bool = False
    each_turn: tuple[tuple[str, ...], ...] = ()
    """For each thing that a turn has room for, the kinds of action and the prompts that can be it."""
    counters: dict[str, Counter] = field(default_factory=dict)
    steps: tuple[DamageStep, ...] = ()
    direct: tuple[str, ...] = ()
    damage_types: tuple[str, ...] = ()
    any_type: bool = False
    """Whether whatever a creature lists is a type of damage too."""
    hit_options: dict[str, str] = field(default_factory=dict)
    """Labels by name, for the switches that each target of a hit has."""
    attack_options: dict[str, str] = field(default_factory=dict)
    conditions: dict[str, ConditionRule] = field(default_factory=dict)
    condition_immunities: str = ""
    attacks: dict[str, Attack] = field(default_factory=dict)
    """The game's usual one has the empty key."""
    actions: tuple[CommonAction, ...] = ()
    prompts: dict[str, PromptRule] = field(default_factory=dict)
    """The durations of conditions are here too."""
    moment_names: tuple[str, ...] = ()
    """What a prompt's formulas may name, though not every moment has it."""
    overturns: tuple[Overturn, ...] = ()
    hero_numbers: dict[str, str] = field(default_factory=dict)
    """Labels by name. `thresholds.major` is `thresholds-major`, since a form nests a name with a dot."""
    shown: dict[str, str] = field(default_factory=dict)
    """Formulas by label, for a card."""
    fields: dict[str, str] = field(default_factory=dict)
    """The creatures' fields that formulas use, with their labels."""
    switched: tuple[str, ...] = ()
    """The fields whose items are situations."""
    weighing: Weighing = field(default_factory=Weighing)

    @cached_property
    def has_sides(self) -> bool:
        """Whether foes take their turns by the group."""
        return self.order in ("sides", "alternate")

    @cached_property
    def common_actions(self) -> tuple[Action, ...]:
        return tuple(each.action for each in self.actions)

    @cached_property
    def shared(self) -> list[str]:
        """The counters that are the GM's."""
        return [name for name, each in self.counters.items() if each.shared]

    @cached_property
    def fight_names(self) -> frozenset[str]:
        """What a formula may name of the whole fight."""
        return frozenset([*FIGHT_NAMES, *self.weighing.party, *self.shared])

    @cached_property
    def refilled(self) -> dict[str, dict[str, Counter]]:
        """The counters, by the moment at which they come back."""
        found: dict[str, dict[str, Counter]] = {}
        for name, each in self.counters.items():
            found.setdefault(each.refill, {})[name] = each
        return found

    @cached_property
    def blanks(self) -> Mapping[str, Value]:
        """A creature's fields and counters, all left out."""
        return dict.fromkeys([*self.fields, *(name for name in self.counters if name not in self.shared)])

    @cached_property
    def derived(self) -> dict[str, str]:
        """By name, the formulas of the conditions that hold by themselves."""
        return {name: rule.holds for name, rule in self.conditions.items() if rule.holds}

    @cached_property
    def barred(self) -> frozenset[str]:
        """The kinds of action that some condition forbids."""
        return frozenset(kind for rule in self.conditions.values() for kind in rule.bars)

    @cached_property
    def prompts_at(self) -> Callable[[tuple[str, ...]], list[tuple[str, PromptRule, tuple[str, ...]]]]:
        """The key and the rule of each prompt that comes up at some moments, with those of them."""

        @cache
        def find(moments: tuple[str, ...]) -> list[tuple[str, PromptRule, tuple[str, ...]]]:
            rules = self.prompts.items()
            return [
                (key, rule, at) for key, rule in rules if (at := tuple(m for m in moments if m in rule.at))
            ]

        return find

    @cached_property
    def watched(self) -> frozenset[str]:
        """The counters whose change can set anything off."""
        if self.prompts_at(("change",)):
            return frozenset(self.counters)
        return frozenset([*self.health, *(name for name, each in self.counters.items() if each.takes_out)])

    @cached_property
    def no_moment(self) -> dict[str, None]:
        return dict.fromkeys(self.moment_names)

    @cached_property
    def steps_ask(self) -> frozenset[str]:
        """The names that the steps of damage go by."""
        return frozenset(name for step in self.steps for each in step.formulas for name in parse(each).uses)

    @cached_property
    def prompts_ask(self) -> frozenset[str]:
        """The names that decide whom the prompts concern."""
        return frozenset(
            name for rule in self.prompts.values() if rule.when for name in parse(rule.when).uses
        )

    @cached_property
    def hero_lists(self) -> dict[str, str]:
        """Labels by name, for the lists of words that a hero may be given, such as resistances."""
        named = [*(step.listing for step in self.steps), self.condition_immunities]
        return {name: self.fields[name] for name in named if name in self.fields}

    @cached_property
    def health(self) -> list[str]:
        """The counters that damage comes off, in order."""
        return list(dict.fromkeys(step.take_from for step in self.steps if step.take_from))

    @cached_property
    def defences(self) -> int:
        """How many steps come before the first that takes from health."""
        return next((at for at, step in enumerate(self.steps) if step.take_from), len(self.steps))

    @cached_property
    def may_ask(self) -> bool:
        """Whether any step of damage can hold a hit up with a question."""
        return any(step.if_type_in or step.asks for step in self.steps)

    @cached_property
    def bought(self) -> list[DamageStep]:
        """The steps for which a target says, with the hit, how much it spends."""
        return [step for step in self.steps if step.spend and not step.asks]

    @cached_property
    def main_health(self) -> str:
        """The counter that healing restores."""
        return next((name for name in self.health if self.counters[name].has_top), "")

    @cached_property
    def last_health(self) -> str:
        return next((name for name in self.health if self.counters[name].takes_out), self.main_health)

    @cached_property
    def option_lists(self) -> dict[str, list[str]]:
        """The options that only bear on lists, such as immunities, each with the fields of those lists."""
        users = {
            name: [step for step in self.steps if any(name in parse(each).uses for each in step.formulas)]
            for name in self.hit_options
        }
        lists = {name: [step.listing for step in steps] for name, steps in users.items()}
        return {name: own for name, own in lists.items() if own and set(own) <= self.hero_lists.keys()}

    def attack_of(self, action: Action, way: Way | None = None) -> Attack:
        """A saved fight may name one that its game has since dropped."""
        return (
            self.attacks.get(action.attack if way is None or way.attack is None else way.attack) or _NO_ATTACK
        )

    def amount_of(self, counter: str, amount: int) -> str:
        """`1 Legendary action`."""
        singular = self.counters[counter].singular if amount == 1 and counter in self.counters else ""
        return f"{amount} {singular or self.label_of(counter)}"

    def label_of(self, counter: str) -> str:
        return self.counters[counter].label if counter in self.counters else "Health"
