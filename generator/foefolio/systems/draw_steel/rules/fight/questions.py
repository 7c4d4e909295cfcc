"""Answering what the tracker asks the table: a save, a potency, or a loss from bleeding."""

from dataclasses import replace

from foefolio.engine.fields import (
    Optional,
    boolean,
    integer,
)
from foefolio.engine.fights.actions import Actions
from foefolio.engine.fights.state import numbered
from foefolio.systems.draw_steel.rules import effects
from foefolio.systems.draw_steel.rules.fight import events, harm, lasting_effects
from foefolio.systems.draw_steel.rules.fight.state import Play
from foefolio.systems.draw_steel.rules.tiers import Amount

ACTIONS = Actions()


@ACTIONS.add(question=integer(), result=Optional(boolean))
def settle(play: Play, question: int, result: bool | None) -> None:
    """Answer a question. Without a `result`, its die is rolled."""
    asked = numbered(play.state.questions, question, "question")
    del play.state.questions[question]
    target = play.state.anyone(asked.unit)
    if asked.kind == "bleeding" and result is None:
        harm.bleed(play, asked.unit)
    elif asked.kind == "bleeding":
        play.emit(events.BleedingSkipped(asked.unit))
    elif asked.kind == "potency":
        is_told = bool(asked.effects or asked.damage or asked.if_lands)
        play.emit(events.PotencySettled(asked.unit, asked.text, bool(result), is_told))
        own = Amount(asked.damage, asked.damage_type)
        for each in (own, *asked.if_lands) if result else asked.if_resisted:
            harm.deal(play, target, each.amount, each.type, ignores_immunity=asked.ignores_immunity)
        for effect in asked.effects if result else asked.otherwise:
            lasting_effects.inflict(play, target, effect)
    else:
        face = play.roller.die(effects.SAVE_DIE) if result is None else None
        success = effects.save_succeeds(face) if face else bool(result)
        play.emit(events.SaveMade(asked.unit, lasting_effects.full_names(asked.effects), success, face))
        if asked.missed:
            play.state.questions.insert(question, replace(asked, missed=asked.missed - 1))
        lasting_effects.remove_effects(play, target, asked.effects if success else (), "save")
