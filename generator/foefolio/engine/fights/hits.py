"""What the GM enters for a combatant: damage, healing, counters, conditions, situations and notes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field

from foefolio.engine.errors import EngineError, RuleError
from foefolio.engine.fields import (
    COUNT,
    MAX_INTEGER,
    Optional,
    Reader,
    boolean,
    integer,
    list_of,
    record,
    text,
    word,
)
from foefolio.engine.fights import conditions, counters, events
from foefolio.engine.fights.actions import NAME, WORD, Actions, known
from foefolio.engine.fights.damage import land
from foefolio.engine.fights.game import bounded
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.records import keyed
from foefolio.engine.fights.scopes import conditions_of, scope_of, start_scope
from foefolio.engine.fights.setup import DEFEATED
from foefolio.engine.fights.state import MAX_FOES, MAX_HEROES, Blow, Combatant, Condition, Part, ids, numbered
from foefolio.engine.frozen import frozen

ACTIONS = Actions()
MAX_NOTE = 500
MAX_ROUNDS = 1_000
SWITCHES = Optional(keyed(boolean), {})
AMOUNTS = Optional(keyed(integer()), {})


@frozen
class Aim:
    """A target, with what the GM has said of it."""

    id: str = ""
    options: Mapping[str, bool] = field(default_factory=dict)
    spend: Mapping[str, int] = field(default_factory=dict)

    def blow(
        self, parts: Iterable[Part], options: Iterable[str] = (), is_told: bool = False, outcome: str = ""
    ) -> Blow:
        ticked = [name for name, is_on in self.options.items() if is_on] if self.options else ()
        return Blow(self.id, (*parts,), (*ticked, *options), {**self.spend}, is_told=is_told, outcome=outcome)


def aims_reader(aim: type[Aim] = Aim, **further: Reader) -> Reader:
    """For a game whose targets have further fields, `aim` is a class that has them."""
    one = record(aim, id=text, options=SWITCHES, spend=AMOUNTS, **further)
    return Optional(list_of(one, most=MAX_FOES + MAX_HEROES), ())


HIT_FIELDS: dict[str, Reader] = {
    "targets": aims_reader(),
    "amount": integer(),
    "type": Optional(word, ""),
    "to": WORD,
}
HEAL_FIELDS = HIT_FIELDS | {"counter": WORD}


def targets_of(play: Play, aims: Sequence[Aim], needs_one: bool = True) -> list[Combatant]:
    if needs_one and not aims:
        raise EngineError("Choose at least one target.")
    if len({aim.id for aim in aims}) < len(aims):
        raise EngineError("Choose each target once.")
    for aim in aims:
        for name in aim.options:
            known(name, play.setup.hit_options, "option")
        for name in aim.spend:
            known(name, [step.spend for step in play.setup.bought], "defence that spends")
    return [play.state.anyone(aim.id) for aim in aims]


@ACTIONS.add(**HIT_FIELDS)
def damage(play: Play, targets: Sequence[Aim], amount: int, type: str, to: str) -> None:
    """Damage that goes straight `to` a counter takes none of the steps."""
    for aim in announce_hit(play, targets, amount, type, to):
        land(play, aim.blow([Part(amount, type)], is_told=True))


def announce_hit(
    play: Play, aims: Sequence[Aim], amount: int, type: str, to: str, manner: str = ""
) -> Sequence[Aim]:
    """Gives the targets that the damage has yet to reach. `manner` is a word for the log, such as `area`."""
    setup, units = play.setup, targets_of(play, aims)
    if not setup.any_type:
        known(type, setup.damage_types, "damage type")
    if not known(to, setup.direct, "direct damage to"):
        play.announce(events.Hit(ids(units), amount, type, manner))
        return aims
    play.announce(events.Hit(ids(units), amount, setup.label_of(to)))
    for unit in units:
        counters.change(play, unit, to, -amount, by_damage=True)
    return ()


def healing_objection(play: Play, unit: Combatant, counter: str) -> str:
    if counter not in unit.now:
        return f"The tracker does not have the {play.setup.label_of(counter)} of {unit.name}."
    if unit.out and not (unit.is_hero and unit.fate == DEFEATED):
        return f"{unit.name} is out of the fight. Bring it back first."
    return play.extension.healing_objection(play, unit)


@ACTIONS.add(**HEAL_FIELDS)
def heal(play: Play, targets: Sequence[Aim], amount: int, type: str, to: str, counter: str) -> None:
    """With a `counter`, it gives health that has no top. That does not add up: the higher amount is kept."""
    setup, units = play.setup, targets_of(play, targets)
    other = known(counter, setup.health, "health called") or known(to, setup.direct, "healing of")
    name = other or setup.main_health
    for unit in units:
        if reason := healing_objection(play, unit, name):
            raise RuleError(reason, "healing")
    play.announce(events.Healed(ids(units), amount, other))
    for unit in units:
        counters.change(play, unit, name, amount if name in unit.full else max(amount - unit.now[name], 0))


@ACTIONS.add(unit=WORD, counter=text, by=integer(-MAX_INTEGER))
def count(play: Play, unit: str, counter: str, by: int) -> None:
    holder = play.state.holder(unit)
    counters.change(play, holder, known(counter or " ", holder.now, "counter"), by)


@ACTIONS.add(unit=WORD, now=Optional(keyed(integer(-MAX_INTEGER)), {}), uses=AMOUNTS)
def set_counters(play: Play, unit: str, now: dict[str, int], uses: dict[str, int]) -> None:
    holder = play.state.holder(unit)
    play.emit(events.Noted(text=f"{holder.name}'s counters are set", is_heading=True))
    for counter, value in now.items():
        if value != holder.now[known(counter or " ", holder.now, "counter")]:
            counters.change(play, holder, counter, value - holder.now[counter])
    for index, action in enumerate(play.actions(holder)):
        if action.uses is not None and str(index) in uses:
            holder.used[str(index)] = max(action.uses - uses[str(index)], 0)


@ACTIONS.add(counter=text, unit=WORD)
def roll_counter(play: Play, counter: str, unit: str) -> None:
    """Rolls its top afresh, for one foe or for all. What has been lost stays lost, but 1 is left."""
    state, rolled = play.state, {name: each for name, each in play.setup.counters.items() if each.roll}
    rule = rolled[known(counter or " ", rolled, "rolled counter")]
    play.emit(events.Noted(text=f"{rule.label} is rolled", is_heading=True))
    for foe in [state.in_the_fight(unit)] if unit else [foe for foe in state.foes if not foe.out]:
        total, steps = play.game.rolled(rule.roll, scope_of(play, foe), play.roller)
        if total is not None and counter in foe.full and counter in foe.now:
            before, lost = foe.now[counter], max(foe.full[counter] - foe.now[counter], 0)
            foe.full[counter] = bounded(total, 1)
            counters.change(play, foe, counter, max(foe.full[counter] - lost, min(before, 1)) - before, steps)


@ACTIONS.add(
    unit=text,
    condition=NAME,
    other=NAME,
    duration=Optional(word, ""),
    source=WORD,
    rounds=Optional(integer(1, MAX_ROUNDS), 0),
    member=COUNT,
)
def add_condition(
    play: Play, unit: str, condition: str, other: str, duration: str, source: str, rounds: int, member: int
) -> None:
    holder, name = play.state.in_the_fight(unit), other or condition
    if not name:
        raise EngineError("Choose a condition, or name another.")
    if member > holder.size:
        raise EngineError(f"{holder.name} has no {play.extension.member_noun} {member}.")
    if reason := conditions.objection(play, holder, name):
        raise EngineError(reason)
    conditions.check_duration(play.setup, duration)
    if name == play.setup.surprise:
        duration, rounds = "", 1
    conditions.begin(play, holder, Condition(name, duration, play.state.holder(source).id, rounds, member))


@ACTIONS.add(unit=text, condition=integer())
def end_condition(play: Play, unit: str, condition: int) -> None:
    holder = play.state.anyone(unit)
    conditions.end(play, holder, [numbered(holder.conditions, condition, "condition")], "gm")


@ACTIONS.add(unit=text, situation=integer())
def toggle_situation(play: Play, unit: str, situation: int) -> None:
    holder = play.state.anyone(unit)
    name = numbered(play.sheet(holder).situations, situation, "situation").name
    before, had, holds = start_scope(play, holder), conditions_of(play, holder), name not in holder.situations
    holder.situations = (*(each for each in holder.situations if each != name), *[name] * holds)
    play.announce(events.SituationChanged(unit, name, holds))
    counters.move_tops(play, holder, before)
    conditions.tell_changes(play, holder, had)


@ACTIONS.add(unit=text, note=WORD)
def set_note(play: Play, unit: str, note: str) -> None:
    holder = play.state.anyone(unit)
    if len(note := note.strip()) > MAX_NOTE:
        raise EngineError(f"A note has {MAX_NOTE} characters at most, not {len(note):,}.")
    holder.note = note
    play.emit(
        events.Noted(text=f"A note on {holder.name}", is_heading=True, working=(note or "It is removed",))
    )
