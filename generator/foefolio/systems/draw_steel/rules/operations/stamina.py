"""One creature's Stamina. Each request is a step in a fight that has only that creature."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from foefolio.game.rules import COUNT, Answer, EngineError, Operations, Optional, Reader, integer, word
from foefolio.systems.draw_steel.rules.operations.readers import DEFENSES, PREFIX, read_defenses

if TYPE_CHECKING:
    from foefolio.game.fights import Game

OPERATIONS = Operations(PREFIX)

_HEALTH: dict[str, Reader] = {
    "maximum": integer(1),
    "stamina": Optional(integer()),
    "temporary": COUNT,
    "amount": integer(),
}


@OPERATIONS.with_game
@OPERATIONS.add(**_HEALTH, damage_type=Optional(word), **DEFENSES)
def damage(
    game: Game,
    maximum: int,
    stamina: int | None,
    temporary: int,
    amount: int,
    damage_type: str | None,
    **own: Any,
) -> Answer:
    hit = read_defenses(**own).adjust(amount, damage_type)
    was, now = _step(game, "", hit.amount, maximum, stamina, temporary, own["object"])
    absorbed, lost, steps = temporary - now["temporary"], was["stamina"] - now["stamina"], [*hit.steps]
    if absorbed:
        steps.append(f"Temporary Stamina: {temporary} − {absorbed} = {now['temporary']}")
    if now["dead"]:
        steps.append(f"Stamina: {was['stamina']} − {hit.amount - absorbed} leaves 0: dead")
    else:
        steps.append(f"Stamina: {was['stamina']} − {lost} = {now['stamina']}")
        steps += [f"Winded, at {now['winded_at']} or less"] if now["winded"] and not was["winded"] else []
    return {**now, "amount": hit.amount, "reminders": list(hit.reminders), "steps": steps}


@OPERATIONS.with_game
@OPERATIONS.add(**_HEALTH)
def heal(game: Game, amount: int, **health: Any) -> Answer:
    was, now = _step(game, "stamina", amount, **health)
    gained = now["stamina"] - was["stamina"]
    result = "=" if gained == amount else "stops at the maximum of"
    step = f"Stamina: {was['stamina']} + {amount} {result} {now['stamina']}"
    return {**now, "amount": gained, "reminders": [], "steps": [step]}


@OPERATIONS.with_game
@OPERATIONS.add(**_HEALTH)
def temporary_stamina(game: Game, amount: int, temporary: int, **health: Any) -> Answer:
    _, now = _step(game, "temporary", amount, temporary=temporary, **health)
    step = f"Temporary Stamina: {now['temporary']}"
    step += f", the larger of {temporary} and {amount}" if temporary else ""
    return {**now, "amount": now["temporary"] - temporary, "reminders": [], "steps": [step]}


def _step(
    game: Game,
    healed: str,
    amount: int,
    maximum: int,
    stamina: int | None,
    temporary: int,
    is_object: bool = False,
) -> tuple[Answer, Answer]:
    """Its health before and after it gains an amount of the counter `healed` or, with none, takes damage."""
    # The engine's start must not wait for the fight.
    from foefolio.game import fights

    if (stamina := maximum if stamina is None else stamina) > maximum:
        raise EngineError(f"Stamina {stamina} is above the maximum of {maximum}.")
    now, full = {"stamina": stamina, "temporary": temporary}, {"stamina": maximum}
    unit = fights.Combatant(id="it", name="It", now=now, full=full, scores={"terrain": is_object})
    play = fights.Play(game, fights.Extension(), fights.Cast([]))
    play.state.foes.append(unit)

    def health() -> Answer:
        return {
            "maximum": maximum,
            **unit.now,
            "fill": unit.now["stamina"] / maximum,
            "winded": "winded" in fights.conditions_of(play, unit),
            "winded_at": game.value("winded_at(full)", {"full": full}),
            "dead": unit.now["stamina"] <= 0,
        }

    before = health()
    if healed:
        fights.heal_targets(play, [fights.Aim(unit.id)], amount, "", "", healed)
    else:
        fights.land(play, fights.Blow(unit.id, (fights.Part(amount),)))
    return before, health()
