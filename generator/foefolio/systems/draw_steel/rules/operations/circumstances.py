"""What conditions do to one roll."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from foefolio.game.rules import FLAG, Answer, Operations, Optional, boolean, integer, list_of, one_of, word
from foefolio.systems.draw_steel.rules.conditions import (
    CONDITIONS,
    PHYSICAL_CHARACTERISTICS,
    Circumstances,
    roll_modifiers,
)
from foefolio.systems.draw_steel.rules.operations.readers import CHARACTERISTIC, PREFIX, WORDS

if TYPE_CHECKING:
    from foefolio.game.fights import Game

OPERATIONS = Operations(PREFIX)

_CONDITIONS = Optional(list_of(one_of(CONDITIONS)), ())


@OPERATIONS.with_game
@OPERATIONS.add(
    conditions=_CONDITIONS,
    target_conditions=_CONDITIONS,
    keywords=WORDS,
    test=FLAG,
    characteristic=Optional(CHARACTERISTIC),
    fears_target=FLAG,
    feared_by_target=FLAG,
    targets_grabber=FLAG,
    targets_taunter=FLAG,
    taunter_in_line=Optional(boolean, True),
    action=Optional(word),
    speed=Optional(integer()),
)
def conditions(game: Game, action: str | None, speed: int | None, **fields: Any) -> Answer:
    roll = Circumstances(**fields)
    modifiers = roll_modifiers(roll)
    steps = list(modifiers.steps) or ["No condition changes this roll"]
    scope: dict[str, Any] = {"action": action, "speed": speed, "conditions": roll.conditions}
    limited = None if speed is None else game.value("speed_with(speed, conditions)", scope)
    if limited != speed:
        steps.append(f"Speed {speed} becomes {limited}")
    bleeds = "bleeding" in roll.conditions and (
        roll.characteristic in PHYSICAL_CHARACTERISTICS or game.holds("bleeds_after(action)", scope)
    )
    if bleeds:
        steps.append("Bleeding costs it Stamina afterward")
    rules = game.setup.conditions
    held = (name for name in dict.fromkeys(roll.conditions) if name in rules)
    return {
        "edges": modifiers.edges,
        "banes": modifiers.banes,
        "speed": limited,
        "bleeds": bleeds,
        "reminders": [f"{name.capitalize()}: {rules[name].text}" for name in held],
        "steps": steps,
    }
