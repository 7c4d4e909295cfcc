"""The tracker's screen, for every game."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fights import answers, cards, counters, joining, order, parties, prompts, using, wording
from foefolio.engine.fights.choices import controls_by_place
from foefolio.engine.fights.choices.bookkeeping import hit_fields
from foefolio.engine.fights.forms import Card, Control, FightScreen, Pairs, Panel, Seen, filled
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import OUTCOMES, Combatant, Prompt, ids
from foefolio.engine.rolls.odds import odds_of
from foefolio.engine.text import counted, listed, percent

Controls = Mapping[str, Sequence[Control]]
_MOST_NAMES = 3


def screen_of(play: Play) -> FightScreen:
    state, controls = play.state, controls_by_place(play)
    all_cards = {unit.id: cards.card_of(play, unit, controls) for unit in state.everyone()}
    pools = cards.shown_counters(play, state.gm)
    figures = {name: (label, cards.counter_text(state.gm, name)) for name, label in pools.items()}
    figures |= {
        name: (play.setup.label_of(name), str(left)) for name, left in counters.left_to_spend(play).items()
    }
    public = [figure for name, figure in figures.items() if play.setup.counters[name].public]
    outcome, acting = OUTCOMES.get(state.ended), state.acting and order.actor_called(play, state.acting)
    now = filled(("Round", state.round), ("Acting now", acting and wording.called(play, acting)))
    party, reward = joining.party_of(play), play.setup.weighing.reward
    return FightScreen(
        figures=[("Round", str(state.round)), *figures.values()],
        status=outcome or _status(play),
        advance=next(iter(controls["advance"]), None),
        prompts=[*_prompt_panels(play, controls)],
        panels=[panel for panel in _panels(play, all_cards, controls) if panel.cards or panel.controls],
        hit_fields=hit_fields(play),
        hits=[replace(each, fields=()) for each in controls["hits"]],
        targets=[(each.id, each.name, each.is_hero) for each in state.standing()],
        join=next(iter(controls["join"]), None),
        summary=[("Outcome", outcome)] if outcome else [*now, *public],
        to_act=[] if outcome else _to_act(play),
        everyone=_as_seen(play, all_cards),
        due=[_as_due(play, prompt) for prompt in state.prompts if _is_owed(play, prompt)],
        terms=play.extension.terms(play),
        more=controls["more"],
        party=party,
        ended=bool(outcome),
        has_begun=parties.has_begun(play),
        earned={reward.label: party[reward.label]} if reward else None,
        rests=[*parties.rests(play)],
        order=_in_order(play),
    )


def _panels(play: Play, all_cards: Mapping[str, Card], controls: Controls) -> Iterator[Panel]:
    state, pools = play.state, [*cards.shown_counters(play, play.state.gm).values()]
    yield Panel("heroes", "Heroes", cards=[all_cards[hero.id] for hero in state.heroes])
    title, note = (
        pools[0] if len(pools) == 1 else "For the GM",
        " · ".join(cards.other_counters(play, state.gm)),
    )
    yield Panel("gm", title, note, wording.order_in_words(play), controls=controls["gm"])
    for group in state.groups:
        own = [all_cards[foe.id] for foe in state.foes if foe.group == group.id]
        note = cards.standing(play, group) if play.setup.has_sides else ""
        turn = next(iter(controls[f"turn {group.id}"]), None)
        yield Panel(
            group.id, group.name, note, group.text, any(card.acting for card in own), turn=turn, cards=own
        )
    yield Panel("scenery", "Scenery", cards=[all_cards[foe.id] for foe in state.foes if not foe.group])


def _status(play: Play) -> str:
    state, due = play.state, order.due(play)
    if state.acting:
        return f"{wording.called(play, order.actor_called(play, state.acting))} is acting"
    if all(foe.out for foe in state.foes if foe.group):
        return "No foes are left"
    if order.unplaced(play):
        return "Roll initiative"
    if not order.first_side(play):
        return "Who starts?"
    if not due:
        unspent = [play.setup.label_of(name) for name, left in counters.left_to_spend(play).items() if left]
        return f"Unspent {listed(unspent)} ends with the round" if unspent else "The round is over"
    if play.setup.has_sides and len(sides := {*map(order.side_of, due)}) == 1:
        return f"The {sides.pop()} are next"
    return f"{due[0].name} is next" if play.setup.initiative else "Anyone may act"


def _to_act(play: Play) -> Pairs:
    state, waiting = play.state, order.waiting(play)
    free = [
        each for each in order.actors(play) if any(using.may_act_now(play, u) for u in state.members(each))
    ]
    left = [each for each in order.actors(play) if each in waiting or each in free]
    heroes = [each.name for each in left if each in state.heroes]
    foes = [wording.called(play, each) for each in left if each not in state.heroes]
    return filled(
        ("Heroes still to act", ", ".join(heroes) or "none"),
        ("Foes still to act", ", ".join(foes) or "none"),
        ("Order", wording.order_in_words(play, with_numbers=False)),
    )


def _in_order(play: Play) -> tuple[str, ...]:
    """Those who are out keep their places, so that no line moves when one falls."""
    numbers = {a.id: a.initiative for a in order.actors(play) if a.initiative is not None}
    if not (numbers and play.setup.initiative):
        return ()
    sign = 1 if play.setup.initiative.lowest_first else -1

    def place(unit: Combatant) -> tuple[bool, int]:
        own = numbers.get(unit.id, numbers.get(unit.group))
        return own is None, sign * (own or 0)

    return ids(sorted(play.state.everyone(), key=place))


def _as_seen(play: Play, all_cards: Mapping[str, Card]) -> list[Seen]:
    def seen(card: Card) -> Seen:
        standing = "out" if card.out else "acting" if card.acting else "acted" if card.acted else "waiting"
        count = sum(bool(pip["alive"]) for pip in card.pips) if card.pips else None
        return Seen(card.name, standing, card.is_hero, card.route, card.conditions, count)

    return [seen(all_cards[each]) for each in _in_order(play) or all_cards]


def _is_owed(play: Play, prompt: Prompt) -> bool:
    """Whether the players are told that it is due."""
    if prompt.rule and not prompts.rule_of(play, prompt).roll:
        return False
    return bool(prompt.condition) or set(prompt.units) <= set(ids(play.state.heroes))


def _as_due(play: Play, prompt: Prompt) -> str:
    """Without its question, damage that is in doubt would read as taken."""
    if prompt.is_question:
        return f"{_title(play, prompt)}. {prompt.text}"
    numbers = answers.numbers_for_players(play, prompt, prompt.units)
    return _title(play, prompt) + (numbers and f" ({numbers})")


def _title(play: Play, prompt: Prompt) -> str:
    units, name = [play.state.anyone(unit) for unit in prompt.units if unit], prompts.name_of(play, prompt)
    if len(units) <= _MOST_NAMES:
        return f"{listed(each.name for each in units)}: {name}" if units else name
    heroes = sum(each.is_hero for each in units)
    counts = ((heroes, "hero", "heroes"), (len(units) - heroes, "foe", "foes"))
    return f"{listed(counted(*each) for each in counts if each[0])}: {name}"


def _prompt_panels(play: Play, controls: Controls) -> Iterator[Panel]:
    state, opening = play.state, play.setup.opening
    if controls["opening"]:
        title, text = "Roll for who starts" if opening else "Initiative", ""
        if state.picker:
            title = wording.who_picks(state.picker)
        elif opening:
            text = f"On {opening.players_need} or more, the players pick."
        yield Panel("opening", title, text=text, controls=controls["opening"])
    for prompt in state.prompts:
        rule, own = prompts.rule_of(play, prompt), controls[prompt.id]
        if prompt.is_question:
            yield Panel(prompt.id, _title(play, prompt), text=prompt.text, controls=own)
            continue
        owed = f"Asked again: {prompt.missed + 1} rolls are owed" if prompt.missed else ""
        rolling = _about_roll(play, prompt) if rule.roll and not prompt.rolled else [prompt.rolled]
        note = " · ".join(filter(None, [prompt.text, owed, *rolling]))
        say = prompts.said(play, rule.effect.say, prompt, state.holder(next(iter(prompt.units), "")))
        quotes = (
            each
            for unit in prompt.units
            for each in play.sheet(state.holder(unit)).reminders.get(prompt.rule, ())
        )
        yield Panel(prompt.id, _title(play, prompt), note, " ".join([say, *quotes]).strip(), controls=own)
    for question in () if state.ended else play.extension.questions(play):
        yield replace(question, controls=controls[question.id])


def _about_roll(play: Play, prompt: Prompt) -> list[str]:
    """Whoever rolls real dice needs its numbers, and what conditions do to them."""
    reasons = (reason for unit in prompt.units for reason in answers.inputs_for(play, prompt, unit)[1])
    return [
        answers.shared_numbers(play, prompt, prompt.units),
        *dict.fromkeys(reasons),
        _chances(play, prompt),
    ]


def _chances(play: Play, prompt: Prompt) -> str:
    """Those of its outcomes, if they are the same for all whom it concerns."""
    roll = play.game.rolls[prompts.rule_of(play, prompt).roll]
    every = [answers.inputs_for(play, prompt, unit)[0] for unit in prompt.units]
    with suppress(EngineError):
        if every and every[0] is not None and all(given == every[0] for given in every):
            outcomes = odds_of(roll, roll.scope(every[0])).outcomes
            return ", ".join(f"{name} {percent(chance)}" for name, chance in outcomes.items())
    return ""
