"""The controls for the order of play: who starts, initiative, turns and rounds."""

from collections.abc import Iterator
from dataclasses import replace

from foefolio.engine.fields import MAX_SIGNED
from foefolio.engine.fights import order
from foefolio.engine.fights.forms import FACES, Control, Field
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import SIDES, Actor


def due_now(play: Play) -> list[Actor]:
    """Those whose turn buttons stand out."""
    is_settled = order.first_side(play) and not order.unplaced(play)
    return order.due(play) if is_settled and not (play.state.acting or play.state.ended) else []


def controls(play: Play) -> Iterator[tuple[str, Control]]:
    state, due = play.state, due_now(play)
    if state.ended:
        return
    yield from (("opening", each) for each in opening(play))
    next_round = Control(f"Start round {state.round + 1}", {"do": "next_round"}, primary=True)
    if state.acting:
        yield "advance", Control("End turn", {"do": "end_turn"}, primary=True)
    elif not order.due(play):
        yield "advance", next_round
    elif len(due) == 1 or (due and play.setup.order == "initiative"):
        yield (
            "advance",
            Control(f"Next: {due[0].name}", {"do": "take_turn", "actor": due[0].id}, primary=True),
        )
    yield "more", replace(next_round, label="End the round early", primary=False, minor=True)
    for actor in (each for each in order.actors(play) if each.id != state.acting):
        turn = {"do": "take_turn", "actor": actor.id}
        if not order.turn_objection(play, actor):
            yield f"turn {actor.id}", Control("Take turn", turn, primary=actor in due)
        elif not order.turns_left(play, actor):
            again = Control("Take an extra turn", {**turn, "extra": True}, minor=True)
            yield from ((each.id, again) for each in state.members(actor) if each.turns)
    if fields := [_initiative_field(place) for place in order.places(play) if place.initiative is not None]:
        yield (
            "gm",
            Control("Change initiative", {"do": "roll_initiative"}, fields=fields, verb="Set", minor=True),
        )


def opening(play: Play) -> Iterator[Control]:
    setup, picker, roll = play.setup, play.state.picker, {"do": "roll_initiative"}
    if setup.opening and not play.state.first:
        if not picker:
            yield Control(f"Roll the {setup.opening.dice}", roll, primary=True)
        yield from (Control(f"The {side} start", {"do": "choose_first", "side": side}) for side in SIDES)
        for side in SIDES if setup.surprise and not picker and play.state.round == 1 else ():
            yield Control(f"The {side} are surprised", {"do": "surprise", "side": side}, minor=True)
    if setup.initiative and (places := order.unplaced(play)):
        shared = setup.initiative.shared
        sharing = [Field("shared", "Like foes share a roll", "switch", shared)] * (not setup.has_sides)
        yield Control("Roll for everyone", {**roll, "shared": shared}, primary=True)
        yield Control(
            "Enter rolls",
            roll,
            text=[("", "Whoever is left blank is rolled for.")],
            fields=[*map(_initiative_field, places), *sharing, FACES],
            verb="Set the order",
        )


def _initiative_field(place: order.Place) -> Field:
    return Field(f"given.{place.id}", place.name, value=place.initiative, high=MAX_SIGNED)
