"""Says what a forecast took for granted, and what it did not play."""

from collections.abc import Iterator, Mapping

from foefolio.engine.fights import using
from foefolio.engine.fights.forms import Field
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.prompts import REST
from foefolio.engine.fights.scopes import scope_of
from foefolio.engine.fights.setup import Effect
from foefolio.engine.fights.state import FOES, HEROES, SIDES, Combatant
from foefolio.engine.forecast.playing import MAX_ROUNDS
from foefolio.engine.forecast.profiles import Profile, Profiles
from foefolio.engine.forecast.tactics import BEST, FOCUS, RANDOM, SPREAD
from foefolio.engine.text import counted, listed

MAX_AREA = 20
_TACTICS = {
    BEST: (
        "Best effect",
        "take the action with the best expected effect, and finish the hurt and the dangerous first",
    ),
    FOCUS: ("Focus on one", "all attack the enemy who has the least health left"),
    SPREAD: ("Spread attacks", "attack whoever has been attacked least"),
    RANDOM: ("At random", "choose their actions and targets at random"),
}


def settings(tactics: Mapping[str, str], area: int) -> list[Field]:
    choices, labels = (
        [(key, each[0]) for key, each in _TACTICS.items()],
        {HEROES: "Heroes' tactics", FOES: "Foes' tactics"},
    )
    return [
        *(Field(f"tactics.{side}", labels[side], "choice", tactics[side], choices=choices) for side in SIDES),
        Field("area", "Targets in an area", value=area, low=1, high=MAX_AREA),
    ]


def assumptions(
    profiles: Profiles, tactics: Mapping[str, str], is_sample: bool, is_mid_turn: bool
) -> Iterator[str]:
    play, setup = profiles.rested, profiles.rested.setup
    options = [option for each in profiles.all for option in each.options]
    if is_sample and profiles.has_heroes:
        own = play.sheet(play.state.heroes[0]).values
        numbers = (
            f"{each.label} {play.state.party[name]}"
            for name, each in setup.weighing.party.items()
            if name in own and name in play.state.party
        )
        names = listed(hero.name for hero in play.state.heroes)
        yield f"The heroes are the game's sample party{''.join(f' ({each})' for each in numbers)}: {names}."
    sides = SIDES if profiles.has_heroes else (FOES,)
    if len(sides) > 1 and tactics[HEROES] == tactics[FOES]:
        yield f"Both sides {_TACTICS[tactics[FOES]][1].removeprefix('all ')}."
    else:
        yield from (f"The {side} {_TACTICS[tactics[side]][1]}." for side in sides)
    if any(option.heals for option in options):
        yield "Whoever needs all of a healing, or is at half health, gets it unless an attack does more good."
    if any(each.guards for each in profiles.all):
        yield "Whoever can pay to lessen a hit does so, once for each hit, unless an attack would buy more."
    if any(
        option.costs or play.actions(each.unit)[option.index].uses
        for each in profiles.all
        for option in each.options
        if option.index is not None
    ):
        yield "Nothing is kept for a later fight. What builds up is saved only for a better use in this one."
    yield (
        "There is no map. Everyone can reach everyone, and has the position that an action needs. "
        f"An area catches {counted(profiles.area, 'enemy', 'enemies')} and no allies."
    )
    yield from play.extension.assumptions(play)
    if setup.order == "free":
        yield "Everyone takes one turn in a round, and the sides take turns about, starting with the heroes."
    if is_mid_turn:
        yield "Whoever's turn it is has yet to act."
    yield "An effect that hangs on an “if” in its words applies half the time, and a defence always does."
    if setup.conditions:
        yield "A condition with no stated end goes on its holder's turn, unless it holds or stops them."
    if not profiles.has_heroes:
        yield "With no heroes' numbers, a roll against them hits, they fail every save, and no foe is hurt."
        return
    health = setup.label_of(setup.last_health)
    yield (
        f"A hero falls at 0 {health}, or on being taken out of the fight, even if they get up again. "
        "The party wins when every foe is out or has fled, and loses when no hero can fight on. "
        "It never retreats, and nobody follows the encounter's notes."
    )
    yield f"A fight that is not over after {MAX_ROUNDS} rounds counts as unfinished."


def not_played(profiles: Profiles) -> list[str]:
    """A line for each kind of creature, and one for the game's own rules."""
    play, of_each = profiles.rested, profiles.of_each(profiles.rested)
    lines, rules = list[str](), list[str]()
    for unit in play.state.standing():
        if (profile := of_each.get(unit.id)) is None:
            lines.append(f"{play.sheet(unit).name or unit.name}: takes no part")
        elif unit.creature and profile.unit is unit:
            lines += _of_creature(play, profile)
            rules += _of_rules(play, profile.unit, {each.index for each in profile.options})
    return [*dict.fromkeys(lines), *[f"The game's rules: {'; '.join(dict.fromkeys(rules))}"] * bool(rules)]


def _of_creature(play: Play, profile: Profile) -> Iterator[str]:
    sheet, unit = play.sheet(profile.unit), profile.unit
    used = {each.index for each in profile.options}
    made = {at for each in profile.options for at in each.makes}
    partly = {each.index for each in profile.options if not each.usage.is_whole}
    partly |= {at for at in made - used if sheet.actions[at].is_quoted}
    names = [
        *sheet.traits,
        *(each.name for at, each in enumerate(sheet.actions) if at not in used | made),
        *(f"when {each.name}" for each in sheet.situations if each.name not in unit.situations),
        *(f"part of {each.name}" for at, each in enumerate(sheet.actions) if at in partly),
    ]
    if names:
        yield f"{sheet.name}: {'; '.join(dict.fromkeys(name.rstrip('.') for name in names))}"


def _of_rules(play: Play, unit: Combatant, used: set[int | None]) -> Iterator[str]:
    """The common actions that cost it something, and what prompts and steps of damage leave to the table."""
    setup, first = play.setup, len(play.sheet(unit).actions)
    for index in using.own_actions(play, unit)[first:]:
        if index not in used and ((action := play.actions(unit)[index]).spend or action.after):
            yield action.name
    for rule in setup.prompts.values():
        is_only_words = rule.effect.say and rule.effect == Effect(say=rule.effect.say)
        if (
            is_only_words
            and rule.who in (unit.side, "everyone", "gm")
            and not {"initiative", REST} & {*rule.at}
        ):
            yield rule.name
    hit = dict.fromkeys(setup.hit_options, False) | scope_of(play, unit) | {"damage": 1, "damage_type": None}
    for step in setup.steps:
        if (
            step.say
            and play.game.holds(step.when, hit)
            and (not step.if_type_in or play.game.value(step.if_type_in, hit))
        ):
            yield f"“{step.say}”"
