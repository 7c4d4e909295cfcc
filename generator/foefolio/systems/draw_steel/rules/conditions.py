"""What conditions do to power rolls. game.yaml says the rest."""

from collections.abc import Collection

from foefolio.game.rules import counted, frozen

CONDITIONS = (
    "bleeding",
    "dazed",
    "frightened",
    "grabbed",
    "prone",
    "restrained",
    "slowed",
    "taunted",
    "weakened",
)
SAVE_ENDS, END_OF_TURN = DURATIONS = "save ends", "eot"
THIS_ROUND = "this round"
OF_ROLLS = frozenset({"frightened", "grabbed", "prone", "restrained", "surprised", "taunted", "weakened"})
"""Those that `roll_modifiers` looks for."""
DOUBLE_BANE = 2
PHYSICAL_CHARACTERISTICS = ("might", "agility")


@frozen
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


@frozen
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
