"""The party as a whole: taking another before play begins, a hero who joins it, and its rests."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import Optional, list_of, text
from foefolio.engine.fights import answers, events, joining, prompts, rosters, turns
from foefolio.engine.fights.actions import NAME, WORD, Actions
from foefolio.engine.fights.forms import Control
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.records import reader_of
from foefolio.engine.fights.rosters import Carried
from foefolio.engine.fights.state import MAX_HEROES, Combatant, ids
from foefolio.engine.text import listed

ACTIONS = Actions()
_ROSTER = Optional(list_of(reader_of(Carried), most=2 * MAX_HEROES), ())


def has_begun(play: Play) -> bool:
    """Until then the GM is only setting up. What befalls a hero who has a sheet is carried anyway."""
    state = play.state
    is_hurt = any(
        hero.out or any(hero.now.get(name, 0) < hero.full.get(name, 0) for name in play.setup.health)
        for hero in state.heroes
        if not hero.creature
    )
    has_fallen = any(foe.out and not foe.got_away for foe in state.foes)
    rules = (play.setup.prompts.get(each.rule) for each in state.prompts)
    is_hit_open = any(rule and {*rule.at} <= {"damage"} for rule in rules)
    has_moved = state.round > 1 or state.acting or state.last or state.ended
    return bool(has_moved or is_hurt or has_fallen or is_hit_open)


@ACTIONS.add(plan=lambda value, path: value, roster=_ROSTER)
def set_party(play: Play, plan: object, roster: Sequence[Carried]) -> None:
    """The first round begins again with the plan's party. The foes and the guests stay."""
    if has_begun(play):
        raise EngineError("The fight has begun, so its party stays. Add a hero, or undo to its start.")
    state, builder = play.state, play.extension.builder
    draft = builder(play.game, play.cast, reader_of(builder.plan_type)(plan, "plan"))
    draft.party_fields()
    former, foes = state.heroes, [foe.copy() for foe in state.foes]
    state.set_sides([], state.foes)
    state.party = {name: draft.plan.party[name] for name in play.setup.weighing.party}
    rosters.enter_heroes(play, draft.plan, roster)
    for guest in (each for each in former if each.is_guest and each.creature not in draft.plan.heroes):
        _enter_guest(play, guest.name, guest.creature, roster)
    before = {each.creature or each.id: each for each in former}
    for hero in state.heroes:
        if same := before.get(hero.creature or hero.id):
            hero.initiative, hero.note = same.initiative, same.note
            hero.conditions += tuple(each for each in same.conditions if each.duration or each.rounds)
    play.events[:] = [
        events.Noted(text=f"The party: {listed(h.name for h in state.heroes)}", is_heading=True)
    ]
    if state.round:
        state.round, state.prompts, state.prompts_made, state.passed = 0, (), 0, {}
        turns.next_round(play)
        state.set_sides(state.heroes, foes)
    known = {"", *ids(state.everyone())}
    for unit in state.everyone():
        unit.conditions = tuple(c if c.source in known else replace(c, source="") for c in unit.conditions)


def _enter_guest(play: Play, name: str, creature: str, roster: Sequence[Carried]) -> Combatant:
    hero = joining.enter_hero(play, name, creature)
    hero.is_guest = True
    if creature:
        rosters.bring(play, hero, next((each for each in roster if each.creature == creature), Carried()))
    return hero


@ACTIONS.add(name=NAME, creature=WORD, roster=_ROSTER)
def add_hero(play: Play, name: str, creature: str, roster: Sequence[Carried]) -> None:
    play.announce(events.HeroJoined(_enter_guest(play, name, creature, roster).id))


def _resting(play: Play, key: str) -> list[Combatant]:
    """A rest that has a roll is for one hero at a time."""
    rule = play.setup.prompts.get(key)
    if not rule or prompts.REST not in rule.at or rule.roll or not answers.is_at_will(play, rule):
        return []
    return [hero for hero in play.state.heroes if prompts.concerns(play, rule, hero)]


@ACTIONS.add(rule=text)
def rest(play: Play, rule: str) -> None:
    """For each hero to whom it is open."""
    if not (heroes := _resting(play, rule)):
        raise EngineError("Nobody can take that rest now.")
    play.announce(events.Noted(text=play.setup.prompts[rule].name, is_heading=True))
    for hero in heroes:
        answers.bring_up(play, rule, hero.id)


def rests(play: Play) -> Iterator[Control]:
    for key, rule in play.setup.prompts.items():
        if _resting(play, key):
            yield Control(rule.name, {"do": "rest", "rule": key})
