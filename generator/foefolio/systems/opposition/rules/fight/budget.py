"""An encounter's only budget: the actions that each side has in a round."""

from collections.abc import Sequence
from dataclasses import dataclass

from foefolio.engine.text import counted


@dataclass(frozen=True)
class Line:
    """Foes of one kind. `pool` is the Threat of each monster, or the AP of each NPC."""

    name: str
    count: int
    pool: int
    monster: bool


@dataclass(frozen=True)
class ActionsInRound:
    party_ap: int
    foe_ap: int
    threat: int
    steps: tuple[str, ...]


def actions_in_round(heroes: int, ap: int, lines: Sequence[Line]) -> ActionsInRound:
    foe_ap = sum(line.count * line.pool for line in lines if not line.monster)
    threat = sum(line.count * line.pool for line in lines if line.monster)
    steps = [f"Party: {counted(heroes, 'hero', 'heroes')} × {ap} AP = {heroes * ap}"]
    for line in lines:
        resource = "Threat" if line.monster else "AP"
        steps.append(f"{line.name}: {line.count} × {line.pool} {resource} = {line.count * line.pool}")
    steps.append(f"Each round, the party has {heroes * ap} actions and the foes {foe_ap + threat}")
    return ActionsInRound(heroes * ap, foe_ap, threat, tuple(steps))
