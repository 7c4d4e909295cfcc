"""The tracker's screen for a declared game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from foefolio.engine.declared.fight import cards, initiative, prompts, words
from foefolio.engine.declared.fight.scopes import Play, game_of
from foefolio.engine.declared.fight.state import Prompt
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_SIGNED
from foefolio.engine.fights import board
from foefolio.engine.fights.screen import FACES, Control, Field, FightScreen, Panel, filled
from foefolio.engine.fights.state import Actor, Hero, ids
from foefolio.engine.fights.wording import damage, names
from foefolio.engine.rolls.odds import odds_of
from foefolio.engine.text import counted, listed, percent

_MOST_NAMES = 3


def screen(play: Play) -> FightScreen:
    state, setup = play.state, game_of(play).setup
    unplaced = [place for place in initiative.places(play) if place.initiative is None]
    due = [] if unplaced else board.due_now(play)
    panels = [
        board.heroes_panel(state, [cards.hero_card(play, hero, due) for hero in state.heroes]),
        _gm_panel(play),
    ]
    for group in state.groups:
        own = [cards.foe_card(play, foe, due) for foe in state.foes if foe.group == group.id]
        plain = Panel(
            group.id, group.name, text=group.text, acting=any(card.acting for card in own), cards=own
        )
        panels.append(board.group_panel(play, group, due, own) if setup.order == "sides" else plain)
    asked = (
        [Panel("initiative", "Initiative", controls=_initiative_controls(play, unplaced))] if unplaced else []
    )
    pools = {name: each for name, each in setup.counters.items() if name in state.track("").now}
    base = board.fight_screen(
        play,
        status=board.status(play, "Roll initiative" if unplaced else _next_up(play, due)),
        panels=panels,
        figures=[
            (each.label, cards.counter_text(play, "", name)) for name, each in pools.items() if each.public
        ],
        prompts=[*asked, *(_prompt_panel(play, prompt) for prompt in state.prompts)],
        hit_fields=_hit_fields(play),
        hits=_hits(play),
        due=[f"{names(state, units)}: {prompts.name_of(play, each)}" for each, units in _for_heroes(play)],
        order=[
            actor.id
            for place in initiative.places(play)
            if place.initiative is not None
            for actor in place.actors
        ],
    )
    has_one_next = due and not state.ended and (len(due) == 1 or setup.order == "initiative")
    return replace(
        base,
        figures=[
            *base.figures,
            *((c.label, cards.counter_text(play, "", n)) for n, c in pools.items() if not c.public),
        ],
        advance=replace(board.turn_button(due[0], True), label=f"Next: {due[0].name}")
        if has_one_next
        else base.advance,
        summary=[*base.summary, *filled(("Order", words.order(play, False)))],
    )


def _for_heroes(play: Play) -> list[tuple[Prompt, list[str]]]:
    """The rolls that heroes owe, and which heroes."""
    rolled = (each for each in play.state.prompts if not each.blow and prompts.rule_of(play, each).roll)
    found = ((each, [unit for unit in each.units if unit in ids(play.state.heroes)]) for each in rolled)
    return [pair for pair in found if pair[1]]


def _next_up(play: Play, due: Sequence[Actor]) -> str:
    order, sides = game_of(play).setup.order, {isinstance(actor, Hero) for actor in due}
    if order == "sides" and len(sides) == 1:
        return f"The {'heroes' if True in sides else 'foes'} are next"
    if order == "initiative" and due:
        return f"{due[0].name} is next"
    return "Anyone may act"


def _hit_fields(play: Play) -> list[Field]:
    setup = game_of(play).setup
    types = [("", "None"), *((each, each.capitalize()) for each in setup.damage_types)]
    direct = [("", "As usual"), *((name, setup.counters[name].label) for name in setup.direct)]
    fields = [
        Field("type", "Type", "choice", choices=types),
        Field("to", "Straight to", "choice", choices=direct),
    ]
    return [field for field in fields if len(field.choices) > 1]


def _hits(play: Play) -> list[Control]:
    setup = game_of(play).setup
    unlimited = [name for name in setup.health if not setup.counters[name].has_top]
    return [
        *board.HITS,
        *(Control(setup.counters[name].label, {"do": "grant", "counter": name}) for name in unlimited),
    ]


def _gm_panel(play: Play) -> Panel:
    placed = [place for place in initiative.places(play) if place.initiative is not None]
    fields = [_initiative_field(place) for place in placed]
    change = Control("Change initiative", {"do": "roll_initiative"}, fields=fields, verb="Set", minor=True)
    controls = [*cards.counter_controls(play, ""), *cards.roll_controls(play, ""), *[change] * bool(placed)]
    return Panel("gm", "For the GM", text=words.order(play), controls=controls)


def _initiative_field(place: initiative.Place) -> Field:
    return Field(f"given.{place.id}", place.name, value=place.initiative, high=MAX_SIGNED)


def _initiative_controls(play: Play, places: Sequence[initiative.Place]) -> list[Control]:
    setup = game_of(play).setup
    shared = bool(setup.initiative and setup.initiative.shared)
    sharing = [Field("shared", "Like foes share a roll", "switch", shared)] * (setup.order != "sides")
    return [
        Control("Roll for everyone", {"do": "roll_initiative", "shared": shared}, primary=True),
        Control(
            "Enter rolls",
            {"do": "roll_initiative"},
            text=[("", "Whoever is left blank is rolled for.")],
            fields=[*map(_initiative_field, places), *sharing, FACES],
            verb="Set the order",
        ),
    ]


def _prompt_panel(play: Play, prompt: Prompt) -> Panel:
    units, about = [*filter(None, prompt.units)], {"prompt": prompt.id}
    who = names(play.state, units) if len(units) <= _MOST_NAMES else _count_by_side(play, units)
    if prompt.blow:
        title = f"{who}: {listed(damage(part.amount, part.type) for part in prompt.blow.parts)}"
        answers = [Control(word, {"do": "answer", **about, "yes": word == "Yes"}) for word in ("Yes", "No")]
        return Panel(prompt.id, title, text=prompt.text, controls=answers)
    rule, name = prompts.rule_of(play, prompt), prompts.name_of(play, prompt)
    skip = Control("Skip" if rule.roll else "Done", {"do": "answer", **about}, minor=bool(rule.roll))
    controls = [*(_roll_controls(play, prompt) if rule.roll else ()), skip]
    note = " · ".join(filter(None, [prompt.text, rule.roll and _chances(play, prompt)]))
    return Panel(prompt.id, f"{who}: {name}" if who else name, note, rule.effect.say, controls=controls)


def _count_by_side(play: Play, units: Sequence[str]) -> str:
    heroes = sum(isinstance(play.state.anyone(unit), Hero) for unit in units)
    counts = ((heroes, "hero", "heroes"), (len(units) - heroes, "foe", "foes"))
    return listed(counted(*each) for each in counts if each[0])


def _roll_controls(play: Play, prompt: Prompt) -> list[Control]:
    rule = prompts.rule_of(play, prompt)
    roll, rolling, giving = (
        game_of(play).rolls[rule.roll],
        {"do": "roll_prompt", "prompt": prompt.id},
        {"do": "give_outcome", "prompt": prompt.id},
    )
    main, controls = roll.inputs.get(roll.main_input or ""), []
    if any(prompts.inputs_for(play, prompt, unit) is not None for unit in prompt.units):
        other = [Field("value", f"{main.label}, if another")] if main and main.type == "number" else []
        controls = [
            Control("Roll", rolling, primary=True),
            Control("Real dice", rolling, fields=[FACES, *other], verb="Use these"),
        ]
    outcomes = [name for name, _ in roll.outcomes]
    if len(prompt.units) == 1 or rule.together:
        return [
            *controls,
            *(Control(name, {**giving, "outcome": name}, minor=bool(controls)) for name in outcomes),
        ]
    choices = [*((name, name) for name in outcomes), ("", "Not yet")]
    fields = [
        Field(f"outcomes.{unit}", play.state.name_of(unit), "choice", choices=choices)
        for unit in prompt.units
    ]
    return [*controls, *[Control("Enter results", giving, fields=fields, verb="Apply")] * bool(outcomes)]


def _chances(play: Play, prompt: Prompt) -> str:
    """Those of its outcomes, if they are the same for all whom it concerns."""
    roll = game_of(play).rolls[prompts.rule_of(play, prompt).roll]
    every = [prompts.inputs_for(play, prompt, unit) for unit in prompt.units]
    with suppress(EngineError):
        if every and every[0] is not None and all(given == every[0] for given in every):
            outcomes = odds_of(roll, roll.scope(every[0])).outcomes
            return ", ".join(f"{name} {percent(chance)}" for name, chance in outcomes.items())
    return ""
