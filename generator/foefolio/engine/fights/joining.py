"""Heroes and foes coming and going, and the end of the fight."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_INTEGER, Optional, integer, one_of, text
from foefolio.engine.fights import counters, defences, events, turns
from foefolio.engine.fights.actions import NAME, WORD, Actions, short_name
from foefolio.engine.fights.game import bounded, thrown
from foefolio.engine.fights.plans import MEMBER_COUNT, PlannedMember
from foefolio.engine.fights.play import Play, Reward
from foefolio.engine.fights.records import keyed, reader_of
from foefolio.engine.fights.scopes import words_in
from foefolio.engine.fights.state import MAX_FOES, MAX_HEROES, OUTCOMES, Combatant, Group, find, ids
from foefolio.engine.formulas.values import dice_from, tidy
from foefolio.engine.text import number

ACTIONS = Actions()
LEFT = "Left the fight"
MAX_SCORES = 12
SCORES = Optional(keyed(integer(-MAX_INTEGER), most=MAX_SCORES), {})
TRAITS = Optional(keyed(short_name, most=MAX_SCORES), {})


def enter_hero(play: Play, name: str = "", creature: str = "") -> Combatant:
    heroes = play.state.heroes
    if creature and not play.cast[creature].is_hero:
        raise EngineError(f"{play.cast[creature].name} is not a hero.")
    if creature and any(each.creature == creature for each in heroes):
        raise EngineError(f"{play.cast[creature].name} is in the fight already.")
    name = name or (play.cast[creature].name if creature else f"Hero {len(heroes) + 1}")
    if len(heroes) >= MAX_HEROES:
        raise EngineError(f"A fight has {MAX_HEROES} heroes at most.")
    heroes.append(Combatant(id=f"h{len(heroes) + 1}", name=name, is_hero=True, creature=creature))
    counters.fill(play, heroes[-1])
    return heroes[-1]


def describe_hero(
    play: Play, hero: Combatant, scores: Mapping[str, int], traits: Mapping[str, str], health: int | None
) -> None:
    """`health` is their most, and 0 leaves it to the player again. Without it, that stays as it is."""
    main = play.setup.main_health
    health = scores.get(main, hero.scores.get(main, 0)) if health is None else health
    hero.scores = {name: each for name, each in {**scores, main: health}.items() if each or name != main}
    hero.traits = {name: words for name, words in traits.items() if words}
    # A defence that cannot be read is refused now, and not when the hero is hit.
    for step in play.setup.steps:
        defences.check_numbered(words_in(hero.traits.get(step.add_listed or step.reduce_listed, "")))
    counters.fill_typed(play, hero)


@ACTIONS.add(hero=text, name=NAME, scores=SCORES, traits=TRAITS, health=Optional(integer()))
def edit_hero(play: Play, hero: str, name: str, **known: Any) -> None:
    edited = find(play.state.heroes, hero)
    if not edited.creature:
        describe_hero(play, edited, **known)
    former_name, edited.name = edited.name, name or edited.name
    play.emit(events.HeroEdited(hero, former_name))


def add_group(play: Play, name: str = "", text: str = "") -> str:
    groups = play.state.groups
    # A side that has rolled its initiative keeps it.
    initiative = groups[0].initiative if groups else None
    place = len(groups) + 1
    groups.append(
        Group(
            id=f"g{place}",
            name=name or f"Group {place}",
            is_named=bool(name),
            text=text,
            initiative=initiative,
        )
    )
    return groups[-1].id


def enter(play: Play, member: PlannedMember, group: str) -> list[Combatant]:
    foes, sheet = play.state.foes, play.cast[member.creature]
    if sheet.is_hero:
        raise EngineError(f"{sheet.name} is a hero, and cannot join the foes.")
    units = play.extension.newcomers(sheet, member)
    for unit in units:
        if len(foes) >= MAX_FOES:
            raise EngineError(f"A fight has {MAX_FOES} foes at most.")
        unit.id, unit.creature, unit.group = f"f{len(foes) + 1}", sheet.route, group
        unit.situations = tuple(member.situations)
        _number(unit, foes)
        foes.append(unit)
        counters.fill(play, unit)
        turns.count_turns(play, unit)
    play.extension.on_entered(play, member, units)
    return units


def _number(unit: Combatant, others: list[Combatant]) -> None:
    """Creatures are numbered once there are two of a name."""

    def is_namesake(name: str) -> bool:
        stem, _, number = name.rpartition(" ")
        return name == unit.name or (stem == unit.name and number.isdecimal())

    same = [each for each in others if each.creature == unit.creature or is_namesake(each.name)]
    if len(same) == 1 and same[0].name == unit.name:
        same[0].name += " 1"
    if same:
        unit.name += f" {len(same) + 1}"


@ACTIONS.add(
    creature=text, count=Optional(MEMBER_COUNT, 1), group=WORD, adjust=Optional(keyed(integer(), 10), {})
)
def join(play: Play, creature: str, count: int, group: str, adjust: dict[str, int]) -> None:
    """`adjust` has the further numbers of a plan's member, such as its level."""
    if play.cast[creature].is_scenery:
        group = ""
    else:
        group = find(play.state.groups, group).id if group else add_group(play)
    member = reader_of(play.extension.builder.member)(
        {**adjust, "creature": creature, "count": count}, "adjust"
    )
    play.announce(events.Joined(creature, count, ids(enter(play, member, group))))


@ACTIONS.add(unit=text)
def withdraw(play: Play, unit: str) -> None:
    counters.leave(play, play.state.in_the_fight(unit), LEFT)


def health_range(play: Play, unit: Combatant) -> tuple[int, int] | None:
    """What it can return with, if its health is known. A trait may keep one creature standing at 0."""
    most = unit.full.get(play.setup.last_health)
    return None if most is None else (min(int(unit.size > 0), most), most)


@ACTIONS.add(unit=text, health=Optional(integer()))
def rejoin(play: Play, unit: str, health: int | None) -> None:
    """Without `health`, it has what it had, or 1 if that was none."""
    back, counter = play.state.anyone(unit), play.setup.last_health
    if not back.out:
        raise EngineError(f"{back.name} is still in the fight.")
    if allowed := health_range(play, back):
        health = min(max(back.now.get(counter, 0), 1), allowed[1]) if health is None else health
        if not allowed[0] <= health <= allowed[1]:
            span = f"{allowed[0]} to {allowed[1]} {play.setup.label_of(counter)}"
            raise EngineError(f"{back.name} can return with {span}, not {health}.")
        back.now[counter] = health
    counters.bring_back(play, back)


def has_loot(play: Play, unit: Combatant) -> bool:
    return unit.out and not (unit.got_away or unit.loot) and bool(play.sheet(unit).loot)


@ACTIONS.add(unit=text)
def loot(play: Play, unit: str) -> None:
    foe, working = play.state.anyone(unit), list[str]()

    def rolled(dice: str) -> str:
        total, steps = thrown(dice_from(dice), play.roller)
        working.extend(steps)
        return number(total)

    foe.loot = tuple(
        "".join(rolled(piece) if at % 2 else piece for at, piece in enumerate(item))
        for item in play.sheet(foe).loot
    )
    play.announce(events.Looted(unit, foe.loot, working=tuple(working)))


def party_of(play: Play) -> dict[str, int]:
    """The party's numbers, as its next encounter should have them.

    Heroes who have a counter of the same name each have their own, and the party has the mean.
    """
    heroes, found = play.state.heroes, {}
    for name, each in play.setup.weighing.party.items():
        usual = play.state.party.get(name, each.default)
        own = [hero.now.get(name, usual) for hero in heroes] or [usual]
        found[name] = min(max(sum(own) // len(own), each.low), each.high)
    return {"heroes": len(heroes), **found}


def reward_of(play: Play) -> Reward | None:
    """What winning now would usually earn, in a game that keeps count."""
    game, weighing, party = play.game, play.setup.weighing, party_of(play)
    if (own := play.extension.reward(play)) or not weighing.reward:
        return own
    total: int | Fraction = 0
    for foe in (foe for foe in play.state.foes if foe.out and weighing.cost):
        scope = {**party, **play.setup.blanks, **play.sheet(foe).values}
        # A fraction stays exact, as it does in the builder.
        cost = game.value(weighing.cost, scope)
        total += (
            cost if isinstance(cost, Fraction) else game.rolled(weighing.cost, scope, play.roller)[0] or 0
        )
    formula, scope = weighing.reward.formula, {**party, "cost": tidy(total)}
    return Reward(bounded(game.rolled(formula, scope, play.roller)[0] or 0), (game.working(formula, scope),))


@ACTIONS.add(outcome=Optional(one_of(OUTCOMES), "won"), earned=Optional(integer()))
def end_fight(play: Play, outcome: str, earned: int | None) -> None:
    """Without `earned`, a win earns the game's usual reward, and anything else nothing."""
    state, weighing = play.state, play.setup.weighing
    if state.ended:
        raise EngineError("The fight has ended. Undo that to end it another way.")
    usual = reward_of(play) if earned is None and outcome == "won" else None
    state.ended, state.acting, state.prompts = outcome, "", ()
    play.announce(events.FightEnded(outcome, working=usual.working if usual else ()))
    play.extension.on_fight_end(play)
    if weighing.reward:
        name, gain = weighing.reward.label, usual.amount if usual else earned or 0
        state.party[name] = min(party_of(play)[name] + gain, weighing.party[name].high)
        play.announce(events.Awarded(weighing.party[name].label, gain, state.party[name]))
        for hero in (hero for hero in state.heroes if name in hero.now):
            hero.now[name] = counters.within_limits(play, hero, name, hero.now[name] + gain)
    for foe in (foe for foe in state.foes if outcome == "won" and has_loot(play, foe)):
        loot(play, foe.id)
