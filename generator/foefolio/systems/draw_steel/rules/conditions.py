"""What conditions do to rolls, to speed and to Stamina."""

from collections.abc import Collection
from dataclasses import dataclass

from foefolio.game.rules import counted

CONDITIONS = {
    "bleeding": "Each main action, triggered action, or Might or Agility roll costs it 1d6 + level Stamina, "
    "once an action. Nothing prevents the loss.",
    "dazed": "Its turn is a main action, a maneuver or a move, and just one. It gets no triggered actions "
    "and no free maneuvers.",
    "frightened": "It takes a bane on abilities aimed at what it fears, which has an edge in return. "
    "It will not go closer.",
    "grabbed": "Its speed is 0, and it takes a bane on an ability that leaves the grabber out. Only the "
    "grabber can force move it, and it cannot use Knockback.",
    "prone": "It strikes with a bane, and melee abilities have an edge on it. Each square that it crawls "
    "costs one more.",
    "restrained": "Its speed is 0, and it cannot stand or be force moved. It takes a bane on abilities and "
    "on Might and Agility tests, and abilities have an edge on it.",
    "slowed": "Its speed is no more than 2, and it cannot shift.",
    "taunted": "While it has line of effect to the taunter, an ability that leaves the taunter out takes a "
    "double bane.",
    "weakened": "It takes a bane on every power roll.",
}
SPEED_LIMITS = {"grabbed": 0, "restrained": 0, "slowed": 2}
DOUBLE_BANE = 2
BLEEDING_DIE = 6
BLEEDING_ACTIONS = ("main action", "triggered action")
PHYSICAL_CHARACTERISTICS = ("might", "agility")


@dataclass(frozen=True)
class Circumstances:
    """One power roll against one target: an ability's, unless `test` is set."""

    conditions: Collection[str] = ()
    target_conditions: Collection[str] = ()
    keywords: Collection[str] = ()
    test: bool = False
    characteristic: str | None = None
    fears_target: bool = False
    feared_by_target: bool = False
    targets_grabber: bool = False
    targets_taunter: bool = False
    taunter_in_line: bool = True


@dataclass(frozen=True)
class Modifiers:
    """Edges and banes before the cap, so that others can still be added to them."""

    edges: int
    banes: int
    steps: tuple[str, ...]


def roll_modifiers(roll: Circumstances) -> Modifiers:
    own, theirs, ability = roll.conditions, roll.target_conditions, not roll.test
    physical = roll.characteristic in PHYSICAL_CHARACTERISTICS
    ignores_taunt = roll.taunter_in_line and not roll.targets_taunter
    edges = {
        "The target is frightened of it": ability and "frightened" in theirs and roll.feared_by_target,
        "The target is prone": ability and "prone" in theirs and "melee" in roll.keywords,
        "The target is surprised": ability and "surprised" in theirs,
        "The target is restrained": ability and "restrained" in theirs,
    }
    banes = {
        "Frightened": ability and "frightened" in own and roll.fears_target,
        "Grabbed": ability and "grabbed" in own and not roll.targets_grabber,
        "Prone": ability and "prone" in own and "strike" in roll.keywords,
        "Restrained": "restrained" in own and (ability or physical),
        "Taunted": DOUBLE_BANE if ability and "taunted" in own and ignores_taunt else 0,
        "Weakened": "weakened" in own,
    }
    steps = [
        f"{reason}: {counted(int(count), noun)}"
        for noun, reasons in (("edge", edges), ("bane", banes))
        for reason, count in reasons.items()
        if count
    ]
    return Modifiers(sum(edges.values()), sum(banes.values()), tuple(steps))


def limited_speed(speed: int, conditions: Collection[str]) -> int:
    return min([speed, *(limit for name, limit in SPEED_LIMITS.items() if name in conditions)])


def triggers_bleeding(action: str | None, characteristic: str | None = None) -> bool:
    """Whether a bleeding creature pays for this action, or for this power roll."""
    return action in BLEEDING_ACTIONS or characteristic in PHYSICAL_CHARACTERISTICS


def bleeding_loss(face: int, level: int) -> int:
    return face + level
