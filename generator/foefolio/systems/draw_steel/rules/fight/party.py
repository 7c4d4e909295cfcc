"""The heroes' side: their Stamina, for those whose players leave it to the Director, and their Victories."""

from collections import Counter

from foefolio.engine.fights import events as shared
from foefolio.engine.fights.rules import Reward
from foefolio.engine.fights.state import Hero
from foefolio.systems.draw_steel.rules import encounter, heroes
from foefolio.systems.draw_steel.rules.damage import Defenses
from foefolio.systems.draw_steel.rules.fight import events
from foefolio.systems.draw_steel.rules.fight.state import Play, hero_state

MAX_VICTORIES = 50
VICTORIES = {"trivial": 0, "easy": 1, "standard": 1, "hard": 2, "extreme": 2}


def defenses_of(hero: Hero) -> Defenses:
    return Defenses(heroes.modifiers(hero.listed("weaknesses")), heroes.modifiers(hero.listed("immunities")))


def hurt(play: Play, hero: Hero, amount: int, type: str | None, ignores_immunity: bool) -> None:
    adjusted = defenses_of(hero).ignoring_immunity(ignores_immunity).adjust(amount, type)
    change_stamina(play, hero, -adjusted.amount, working=adjusted.steps)


def change_stamina(
    play: Play, hero: Hero, by: int, absorbed: bool = True, working: tuple[str, ...] = ()
) -> None:
    if not hero.health:
        return
    before, was = hero.health.current, hero_state(hero)
    hero.health, steps = heroes.changed(hero.health, by, absorbed)
    play.emit(shared.HealthChanged(hero.id, before, hero.health.current, working=(*working, *steps)))
    if (now := hero_state(hero)) != was:
        play.emit(events.HeroStateChanged(hero.id, now or f"no longer {was}"))
    if now == "dead":
        hero.out = True
        play.state.questions = [each for each in play.state.questions if each.unit != hero.id]


def give_temporary(play: Play, hero: Hero, amount: int) -> None:
    if health := hero.health:
        health.temporary = max(health.temporary, amount)
        working = (f"Temporary Stamina: {health.temporary}",)
        play.emit(shared.HealthChanged(hero.id, health.current, health.current, working=working))


def reward(play: Play) -> Reward:
    """By the difficulty of all who have been in the fight."""
    state, counts = play.state, Counter[tuple[str, int]]()
    sheets = {(foe.creature, foe.level): play.sheet(foe) for foe in state.foes}
    for foe in state.foes:
        counts[foe.creature, foe.level] += foe.size
    ev = encounter.total_ev(
        [
            encounter.CreatureCount(each.id, counts[key], each.ev or 0, each.level, each.organization)
            for key, each in sheets.items()
        ]
    )
    difficulty = encounter.rate(len(state.heroes), state.level, state.victories, ev).difficulty
    return Reward("Victories", VICTORIES[difficulty], (f"EV {ev} is {difficulty} for this party",))


def award(play: Play, earned: int) -> None:
    play.state.victories = min(play.state.victories + earned, MAX_VICTORIES)
    play.emit(shared.Awarded("Victories", earned, play.state.victories))
