"""The controls with which the GM keeps the books: hits, counters, conditions, and who is in the fight."""

from collections.abc import Iterator
from dataclasses import replace

from foefolio.engine.fields import MAX_INTEGER
from foefolio.engine.fights import conditions, counters, hits, joining, using
from foefolio.engine.fights.choices.abilities import defence_fields, options_for, switches
from foefolio.engine.fights.counts import MAX_COUNT
from foefolio.engine.fights.defences import ANY_DAMAGE, numbered_in
from foefolio.engine.fights.forms import FACES, Control, Field
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.scopes import own_scope
from foefolio.engine.fights.state import MAX_CONDITIONS, MAX_FOES, MAX_HEROES, OUTCOMES, Combatant, ids
from foefolio.engine.fights.wording import condition_label
from foefolio.engine.formulas import parse
from foefolio.engine.text import capitalised


def controls(play: Play) -> Iterator[tuple[str, Control]]:
    state = play.state
    for unit in state.everyone():
        own = [*_when_out(play, unit)] if unit.out else [*_conditions(play, unit), *_counters(play, unit)]
        own += _hero(play, unit) if unit.is_hero else []
        own += [Control("Leaves the fight", {"do": "withdraw", "unit": unit.id})] * (not unit.out)
        yield from ((unit.id, replace(each, minor=not each.primary)) for each in (*own, _note(unit)))
        for at, each in enumerate(() if unit.out else play.sheet(unit).situations):
            toggle = {"do": "toggle_situation", "unit": unit.id, "situation": at}
            yield unit.id, Control(capitalised(each.name), toggle, pressed=each.name in unit.situations)
    yield from (("gm", replace(each, minor=True)) for each in _counters(play, state.gm))
    yield from (("hits", each) for each in _hits(play))
    if len(state.foes) < MAX_FOES and play.cast.by_route:
        groups = [("", "A new group"), *((group.id, group.name) for group in state.groups)]
        fields = [
            Field("count", "How many", value=1, low=1, high=MAX_COUNT),
            Field("group", "Joining", "choice", choices=groups),
        ]
        action = {"do": "join", "creature": next(iter(play.cast.by_route))}
        yield "join", Control("Reinforcements", action, fields=fields, minor=True)
    if not state.ended:
        yield "more", _end(play)
    if len(state.heroes) < MAX_HEROES:
        name = Field("name", "Name", "text")
        yield "more", Control("Add a hero", {"do": "add_hero"}, fields=[name], verb="Add", minor=True)


def hit_fields(play: Play) -> list[Field]:
    setup, types = play.setup, list(play.setup.damage_types)
    for unit in play.state.everyone() if setup.any_type else ():
        scope = own_scope(play, unit)
        types += (type for name in setup.hero_lists for type, _ in numbered_in(scope.get(name)))
    kinds = [
        ("", "Untyped" if setup.damage_types else "Any other"),
        *((each, capitalised(each)) for each in dict.fromkeys(types) if each != ANY_DAMAGE),
    ]
    direct = [("", "As usual"), *((name, setup.label_of(name)) for name in setup.direct)]
    fields = [
        Field("type", "Type", "choice", "", choices=kinds),
        Field("to", "Straight to", "choice", "", choices=direct),
    ]
    amount = Field("amount", "Amount", low=0, required=True)
    return [amount, *(field for field in fields if len(field.choices) > 1), *play.extension.hit_fields(play)]


def aim_fields(play: Play, unit: Combatant) -> list[Field]:
    """What a hit asks about one target."""
    return [*switches(options_for(play, unit)), *defence_fields(play, unit)]


def _hits(play: Play) -> Iterator[Control]:
    setup, everyone, fields = play.setup, play.state.everyone(), hit_fields(play)

    def control(label: str, action: dict[str, str], units: list[Combatant]) -> Control:
        return Control(
            label, action, fields=[*fields, Field("targets", "Targets", "targets", only=ids(units))]
        )

    hurt = [each for each in play.state.standing() if counters.has_health(play, each)]
    yield replace(control("Damage", {"do": "damage"}, hurt), primary=True)
    for name in (setup.main_health, *(name for name in setup.health if not setup.counters[name].has_top)):
        able = [each for each in everyone if not hits.healing_objection(play, each, name)]
        if name == setup.main_health:
            yield control("Heal", {"do": "heal"}, able)
        else:
            yield control(setup.label_of(name), {"do": "heal", "counter": name}, able)


def _when_out(play: Play, unit: Combatant) -> Iterator[Control]:
    if joining.has_loot(play, unit):
        yield Control("Roll the loot", {"do": "loot", "unit": unit.id}, primary=True)
    fields, counter = [], play.setup.last_health
    if allowed := joining.health_range(play, unit):
        value = min(max(unit.now.get(counter, 0), 1), allowed[1])
        fields = [Field("health", play.setup.label_of(counter), value=value, low=allowed[0], high=allowed[1])]
    yield Control("Back in the fight", {"do": "rejoin", "unit": unit.id}, fields=fields, verb="Return")


def _conditions(play: Play, unit: Combatant) -> Iterator[Control]:
    setup, state = play.setup, play.state
    offered = [name for name, rule in setup.conditions.items() if rule.is_offered]
    known = [name for name in offered if name != setup.surprise or state.round == 1]
    able = [(name, capitalised(name)) for name in known if not conditions.objection(play, unit, name)]
    durations = [(key, capitalised(rule.name)) for key, rule in setup.prompts.items() if rule.is_duration]
    # One whose roll needs a number from its cause, such as a DC, is no default for the GM's own conditions.
    needs = [parse(each).uses for key, _ in durations[:1] for each in setup.prompts[key].inputs.values()]
    durations.insert(
        0 if set(setup.moment_names) & set().union(*needs) else len(durations), ("", "Until removed")
    )
    others = [each for each in state.standing() if each.side != unit.side]
    sources = [("", "Nobody"), *((each.id, each.name) for each in others)]
    acting = next((each.id for each in others if state.is_acting(each)), "")
    fields = [
        Field("condition", "Condition", "choice", choices=able) if able else None,
        Field("duration", "Lasts", "choice", choices=durations) if len(durations) > 1 else None,
        Field("source", "Caused by", "choice", acting, choices=sources)
        if any(rule.source for rule in setup.conditions.values())
        else None,
        Field("other", "Or another" if able else "Condition", "text", required=not able),
        Field("rounds", "Rounds, if limited", low=1, high=hits.MAX_ROUNDS),
        Field("member", f"On one {play.extension.member_noun}", low=1, high=unit.size, hint="All")
        if unit.size > 1
        else None,
    ]
    action = {"do": "add_condition", "unit": unit.id}
    is_full = len(unit.conditions) >= MAX_CONDITIONS
    yield Control("Add a condition", action, fields=[*filter(None, fields)], verb="Add", disabled=is_full)
    for at, each in enumerate(unit.conditions):
        yield Control(
            f"End {condition_label(play, each)}", {"do": "end_condition", "unit": unit.id, "condition": at}
        )


def _counters(play: Play, unit: Combatant) -> Iterator[Control]:
    """A step either way for each counter that is not health, and a form for them all."""
    setup = play.setup
    held = {name: each for name, each in setup.counters.items() if name in unit.now and each.show != "never"}
    least = {name: counters.least_of(play, unit, name) for name in held}
    for name in (name for name in held if name not in (*setup.health, *setup.direct)):
        count, label, now = (
            {"do": "count", "unit": unit.id, "counter": name},
            held[name].label,
            unit.now[name],
        )
        if counters.is_one_use(play, unit, name):
            yield Control(f"{label} used", {**count, "by": -1 if now else 1}, pressed=not now)
            continue
        for sign, by, end in (("−", -1, least[name]), ("+", 1, unit.full.get(name, MAX_INTEGER))):
            if now != end or held[name].is_always_shown:
                yield Control(f"{label} {sign}1", {**count, "by": by}, disabled=now == end)
    fields = [
        Field(f"now.{name}", each.label, value=unit.now[name], low=least[name], high=unit.full.get(name))
        for name, each in held.items()
        if not counters.is_one_use(play, unit, name)
    ]
    fields += [
        Field(f"uses.{at}", action.name, value=using.uses_left(unit, action, at), low=0, high=action.uses)
        for at, action in enumerate(play.sheet(unit).actions)
        if action.uses is not None
    ]
    if fields:
        yield Control("Set counters", {"do": "set_counters", "unit": unit.id}, fields=fields, verb="Set")
    for name, each in setup.counters.items():
        if each.roll and not unit.is_hero and (name in unit.full or not unit.id):
            label = f"Roll {each.label}" + ("" if unit.id else " for all foes")
            yield Control(
                label, {"do": "roll_counter", "counter": name, "unit": unit.id}, fields=[FACES], verb="Roll"
            )


def _hero(play: Play, hero: Combatant) -> list[Control]:
    if hero.creature:
        return []
    setup, main = play.setup, play.setup.main_health
    fields = [Field("name", "Name", "text", hero.name)]
    for name, label in setup.hero_numbers.items():
        if name == main:
            fields.append(
                Field("health", f"Most {label}", value=hero.scores.get(name), low=0, hint="Not tracked")
            )
        else:
            low = 0 if name in setup.counters else None
            fields.append(Field(f"scores.{name}", label, value=hero.scores.get(name), low=low))
    numbered = {step.add_listed or step.reduce_listed for step in setup.steps}
    for name, label in setup.hero_lists.items():
        hint = "fire 5, cold 2" if name in numbered else ""
        fields.append(Field(f"traits.{name}", label, "text", hero.traits.get(name), hint=hint))
    return [Control("Name and scores", {"do": "edit_hero", "hero": hero.id}, fields=fields, verb="Save")]


def _note(unit: Combatant) -> Control:
    field = Field("note", "Only you see it", "prose", unit.note)
    label = "Change the note" if unit.note else "Add a note"
    return Control(label, {"do": "set_note", "unit": unit.id}, fields=[field], verb="Save")


def _end(play: Play) -> Control:
    fields, weighing = (
        [Field("outcome", "Outcome", "choice", "won", choices=[*OUTCOMES.items()])],
        play.setup.weighing,
    )
    if weighing.reward and (reward := joining.reward_of(play)):
        label = f"{weighing.party[weighing.reward.label].label}, if not the usual"
        fields.append(Field("earned", label, low=0, hint=f"{reward.amount} for a win"))
    return Control("End the fight", {"do": "end_fight"}, fields=fields, verb="End it")
