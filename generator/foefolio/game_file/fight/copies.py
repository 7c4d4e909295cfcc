"""Compiles a creature into the sheet that a fight has, with its actions as data."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from foefolio.content.interface import Entry, Site
from foefolio.content.problems import FieldPath
from foefolio.content.schemas.shapes import fold
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_ITEMS, MAX_TEXT, describe
from foefolio.engine.fights.actions import known
from foefolio.engine.fights.game import Game
from foefolio.engine.fights.records import plain
from foefolio.engine.fights.setup import FIGHT_NAMES, Setup
from foefolio.engine.fights.sheets import (
    VERSION,
    Action,
    Damage,
    Fact,
    Inflicted,
    Sheet,
    Situation,
    Way,
    in_pieces,
    packed,
)
from foefolio.engine.formulas import Value, written
from foefolio.engine.formulas.values import items_of
from foefolio.engine.frozen import frozen
from foefolio.game_file import spans
from foefolio.game_file.authoring import outline_of
from foefolio.game_file.field_reading import name_for
from foefolio.game_file.fields import NOTE, Field
from foefolio.game_file.fight.actions import ActionRule, whole_number
from foefolio.game_file.fight.context import rounds_in
from foefolio.game_file.fight.prose.mentions import type_named
from foefolio.game_file.fight.prose.reader import Reader
from foefolio.game_file.fight.reading import Fighting
from foefolio.game_file.records import Record
from foefolio.game_file.rules import Rules

_LEADING_NAME = re.compile(r"(.{1,60}?)[.:](?:\s+|\Z)(.*)", re.DOTALL)
_NAME_LENGTH = 60


@frozen
class _Item:
    """One item of a field that holds actions."""

    rule: ActionRule
    field: Field
    path: tuple[str | int, ...]
    written: Any
    own: dict[str, Value]
    scope: dict[str, Value]


@frozen
class Copier:
    fighting: Fighting
    game: Game
    rules: Rules
    blank: Mapping[str, Value]
    """The fields of every kind that fights, since one kind may lack another's."""

    @cached_property
    def _sheets(self) -> WeakKeyDictionary[Site, dict[str, Sheet]]:
        return WeakKeyDictionary()

    def values(self, record: Record) -> dict[str, Value]:
        """No situation is on yet."""
        setup = self.game.setup
        known = (name for name in setup.fields if record.scope.get(name) is not None)
        return {name: [] if name in setup.switched else record.scope[name] for name in known}

    @cached_property
    def _any_fight(self) -> dict[str, Value]:
        """What a fight adds to a creature's own values, for working formulas out before there is one."""
        setup = self.game.setup
        own: dict[str, Value] = {"action": None, "full": {}, "conditions": [], "acting": False, "hero": False}
        switches = dict.fromkeys([*setup.hit_options, *setup.attack_options], False)
        return {
            **dict.fromkeys(setup.moment_names),
            **dict.fromkeys([*FIGHT_NAMES, *setup.weighing.party], 1),
            **own,
            **switches,
        }

    def starting_counters(self, record: Record, heroes: int) -> dict[str, str]:
        """By label, for a printed roster."""
        scope = {**self._any_fight, "heroes": heroes, **self.game.setup.blanks, **self.values(record)}
        own = (counter for counter in self.game.setup.counters.values() if not counter.shared)
        return {each.label: str(start) for each in own if (start := self.game.amount(each.start, scope))}

    def check(self, entry: Entry) -> None:
        """Tries the fight's formulas on a creature, so that the build finds what would stop a fight."""
        if not isinstance(record := entry.model, Record):
            return
        try:
            _try_rules(self.game, {**self._any_fight, **self.game.setup.blanks, **self.values(record)})
            items = [*self._items(record)]
            named = [
                self._action(it, _words_of(it.field, it.path, it.written, entry, str)[0]) for it in items
            ]
            for action, item in zip(named, items, strict=True):
                self._with_made(action, item, named)
        except EngineError as error:
            mend = "Correct this entry's value, or the formula in game.yaml."
            entry.error(("name",), "bad-formula", f"{entry.name} could not fight. {error}", mend)

    def sheet(self, entry: Entry, site: Site) -> dict[str, object]:
        """It is compiled once, however many encounters have it."""
        compiled = self._sheets.setdefault(site, {})
        if entry.route not in compiled:
            compiled[entry.route] = self._compiled(entry, site)
        return dict(plain(compiled[entry.route]))

    def _compiled(self, entry: Entry, site: Site) -> Sheet:
        record = entry.model_as(Record)
        items = [*self._items(record)]
        actions = self._actions(items[:MAX_ITEMS], entry, site)
        situations = [
            Situation(str(item[field.switched_by]), name, _short_parts(item))
            for name, field in record.declared.fields.items()
            for item in items_of(record.scope[name]) or ()
            if field.switched_by and isinstance(item, Mapping)
        ]
        loot = items_of(record.scope.get(self.fighting.loot)) or ()
        return Sheet(
            version=VERSION,
            route=entry.route,
            id=entry.id,
            name=entry.name,
            summary=entry.summary,
            values=_packed(self.values(record)),
            actions=tuple(actions),
            facts=tuple(_facts(record, actions, site))[:MAX_ITEMS],
            traits=tuple(self._traits({each.path for each in items}, entry, site))[:MAX_ITEMS],
            situations=tuple(situations[:MAX_ITEMS]),
            reminders=_overruling(self.game.setup, record, site),
            is_hero=record.declared.at.get("role") == "hero",
            loot=tuple(in_pieces(site.plain(written(each))[:MAX_TEXT]) for each in loot[:MAX_ITEMS]),
        )

    def _traits(self, taken: Container[FieldPath], entry: Entry, site: Site) -> Iterator[str]:
        """The items in words that are no actions. One that is named after a counter is played as that."""
        record, counted = entry.model_as(Record), {each.label for each in self.game.setup.counters.values()}
        for name, field in record.declared.fields.items():
            is_prose = any(each.type == "prose" for each in (field, *field.parts.values()))
            if not (is_prose and field.is_list and name in record.written):
                continue
            for path, item in (
                ()
                if field.switched_by or name == self.fighting.loot
                else field.each(record.written[name], (name,))
            ):
                if path not in taken:
                    title = _words_of(field, path, item, entry, site.plain)[0]
                    yield from [title] * (title.partition(" (")[0] not in counted)

    def _items(self, record: Record) -> Iterator[_Item]:
        """An item belongs to the first rule that takes it."""
        taken, fields = set(), record.declared.fields
        for rule, name in ((each, name) for each in self.fighting.actions for name in each.fields):
            if (field := fields.get(name)) is None or name not in record.written:
                continue
            every = [part for each in rule.fields if each in fields for part in fields[each].part_names]
            pairs = zip(
                field.each(record.written[name], (name,)), field.each(record.scope[name]), strict=True
            )
            for (path, item), (_, value) in pairs:
                own = {**dict.fromkeys(field.part_names), **value} if field.parts else {"value": value}
                own = dict.fromkeys(part for part in every if part not in record.scope) | own
                scope = {**self.blank, **record.scope, **own}
                if path not in taken and self.game.holds(rule.when, scope):
                    taken.add(path)
                    yield _Item(rule, field, path, item, own, scope)

    def _action(self, item: _Item, name: str, details: str = "", text: str = "") -> Action:
        game, rule, scope = self.game, item.rule, item.scope
        formula = rule.damage or (
            "damage" if "damage" in item.own else "value" if item.field.type == "dice" else ""
        )
        dice = (
            game.amount(formula, scope)
            if rule.damage or not isinstance(scope.get(formula, ""), str)
            else None
        )
        word = game.value(rule.type, scope) if rule.type else scope.get(formula + NOTE)
        type = type_named(written(word), game.setup) if word else ""
        in_a_fight = {**self._any_fight, **dict.fromkeys(game.setup.counters, 1), "acting": True, **scope}
        recharges = bool(rule.recharge) and game.holds(rule.recharges_if, in_a_fight)
        uses = whole_number(game, rule.uses, scope)
        costs = {name: whole_number(game, cost, scope) for name, cost in rule.spend.items()}
        said = {
            name_for(each)
            for value in item.own.values()
            if isinstance(value, list)
            for each in map(str, value)
        }
        said |= {name for name, value in item.own.items() if value is True}
        scope = dict.fromkeys(self.fighting.parts) | scope
        said |= {name for name, formula in self.fighting.ticked.items() if game.holds(formula, scope)}
        return Action(
            name,
            details=details,
            text=text,
            kind=item.field.name.replace("_", " "),
            section=item.field.label,
            values=_packed({name: value for name, value in item.own.items() if name in self.fighting.used}),
            attack=rule.attack,
            ways=self._ways(item, scope, () if dice is None else (Damage(str(dice), type),)),
            options=tuple(
                name for name in (*game.setup.attack_options, *game.setup.hit_options) if name in said
            ),
            uses=1 if uses is None and recharges else uses,
            recharge=rule.recharge if recharges else "",
            spend={name: cost for name, cost in costs.items() if cost},
            table=item.field.name if rule.is_table or (item.field.roll and item.field.parts) else "",
            is_area=bool(self.fighting.area) and game.holds(self.fighting.area, scope),
            table_roll=item.field.roll if item.field.parts else "",
            **rule.timing,
        )

    def _ways(self, item: _Item, scope: Mapping[str, Value], damage: tuple[Damage, ...]) -> tuple[Way, ...]:
        """Those that its parts give: an attack, a save, or an attack and then a save."""
        game, rule = self.game, item.rule
        if healing := game.amount(rule.heals, scope):
            return (Way(heals=str(healing)),)
        inflicted, rolls = self._inflicted(rule, scope), bool(game.setup.attacks[rule.attack].roll)
        if not (rule.save and game.holds(rule.save.when, scope)):
            return (Way(damage, rolls, conditions=inflicted),) * bool(damage or inflicted)
        asked = {name: item.own.get(name) for name in game.setup.attacks[rule.save.attack].asks}
        values = _packed({name: value for name, value in asked.items() if value is not None})
        own = game.amount(rule.save.damage, scope)
        save = Way(rolls=True, attack=rule.save.attack, values=values, conditions=inflicted)
        if own is not None:
            note = scope.get(rule.save.damage + NOTE)
            save = replace(
                save, damage=(Damage(str(own), type_named(written(note), game.setup) if note else ""),)
            )
        if game.holds(rule.save.after_hit, scope):
            return Way(damage, rolls, then=1), save
        return (replace(save, damage=save.damage or damage),)

    def _inflicted(self, rule: ActionRule, scope: Mapping[str, Value]) -> tuple[Inflicted, ...]:
        setup, lasts = self.game.setup, "".join(_listed(self.game, rule.lasts, scope)).lower()
        durations = [name for name, each in setup.prompts.items() if each.is_duration]
        rounds = rounds_in(lasts)
        duration = "" if rounds else known(lasts, durations, "duration")
        names = (
            known(each.lower(), setup.conditions, "condition")
            for each in _listed(self.game, rule.inflicts, scope)
        )
        return tuple(Inflicted(name, duration, rounds) for name in names)

    def _with_made(self, action: Action, item: _Item, actions: Sequence[Action]) -> Action:
        """With the others that it consists of. One may have a count before its name."""
        indexes, made = (
            {fold(each.name): at for at, each in reversed([*enumerate(actions)]) if each.name != action.name},
            [],
        )
        for words in _listed(self.game, item.rule.makes, item.scope):
            counted = None if fold(words) in indexes else re.fullmatch(r"(\d\d?) ?[x×]? (.+)", words)
            count, name = (int(counted[1]), counted[2]) if counted else (1, words)
            if fold(name) not in indexes:
                raise EngineError(
                    f"{action.name} makes {describe(name)}, which is not one of its other actions."
                )
            made += [indexes[fold(name)]] * count
        return (
            replace(action, ways=(Way(makes=tuple(made[:MAX_ITEMS])),), is_quoted=False) if made else action
        )

    def _actions(self, items: Sequence[_Item], entry: Entry, site: Site) -> list[Action]:
        """Its actions, with what their words add to their parts."""
        actions = []
        for item in items:
            name, details, text = (
                each[:MAX_TEXT] for each in _words_of(item.field, item.path, item.written, entry, site.plain)
            )
            actions.append(self._action(item, name, details, text))
        record, own = entry.model_as(Record), f"{entry.name} {entry.summary}".lower()
        numbers = {
            label.lower(): number
            for name, each in record.declared.fields.items()
            if isinstance(number := record.get(name), int)
            for label in (name, each.label, *each.also)
        }
        reader, read = Reader(self.fighting.wording, self.rules, own, numbers), []
        for item, each in zip(items, reader.read(actions), strict=True):
            action = replace(each.action, ways=each.action.ways or (Way(),) * ("damage" in item.own))
            read.append(self._with_made(action, item, actions))
        return read


def _listed(game: Game, formula: str, scope: Mapping[str, Value]) -> list[str]:
    value = game.value(formula, scope) if formula else None
    return [written(each) for each in items_of(value) or [value] if each]


def _overruling(setup: Setup, record: Record, site: Site) -> dict[str, tuple[str, ...]]:
    """The lines that mention what would take it out. With a colon after them, those words are a label."""
    effects = (each for rule in setup.prompts.values() for each in (rule.effect, *rule.outcomes.values()))
    if not (phrases := {each.overruled_by for each in effects if each.overruled_by}):
        return {}
    outline = outline_of(record)
    lines = (line for lines in (outline.head, *(each.lines for each in outline.sections)) for line in lines)
    texts = [site.plain(line.text)[:MAX_TEXT] for line in lines if line.prose]
    found = {
        each: [text for text in texts if re.search(rf"{re.escape(each)}(?!\s*:)", text.lower())]
        for each in phrases
    }
    return {phrase: tuple(own[:MAX_ITEMS]) for phrase, own in found.items() if own}


def _try_rules(game: Game, scope: dict[str, Value]) -> None:
    starts = {name: game.amount(counter.start, scope) for name, counter in game.setup.counters.items()}
    for counter in game.setup.counters.values():
        game.amount(counter.most, scope)
        game.amount(counter.roll, scope)
    full: dict[str, Value] = {n: start if isinstance(start, int | None) else 1 for n, start in starts.items()}
    scope = {**scope, **full, "full": full}
    hit = scope | {"damage": 1, "damage_type": None}
    for step in game.setup.steps:
        for formula in filter(None, (step.reduce_by, step.becomes, *step.thresholds)):
            if game.holds(step.when, hit):
                game.amount(formula, hit)
    for rule in game.setup.prompts.values():
        if rule.roll and rule.at and rule.who != "heroes" and game.holds(rule.when, scope):
            given = game.inputs(rule.inputs, scope)
            if None not in given.values():
                game.rolls[rule.roll].scope(given)
    game.amount(game.setup.turns, scope)
    if game.setup.initiative and not game.setup.has_sides:
        game.amount(game.setup.initiative.dice, scope)


def _facts(record: Record, actions: Sequence[Action], site: Site) -> Iterator[Fact]:
    """The rest of its stat block."""
    outline = outline_of(record)
    for title, lines in (("", outline.head), *((each.title, each.lines) for each in outline.sections)):
        names = tuple(action.name for action in actions if action.section == title)
        for line in (each for each in lines if each.text and not each.label.endswith(names)):
            yield Fact(line.label or title, (site.plain(line.text) if line.prose else line.text)[:MAX_TEXT])


def _short_parts(item: Mapping[str, Value]) -> dict[str, Any]:
    return _packed({k: v for k, v in item.items() if v is not None and len(str(v)) <= _NAME_LENGTH})


def _packed(values: Mapping[str, Value]) -> dict[str, Any]:
    return {name: packed(value) for name, value in values.items()}


def _words_of(
    field: Field, place: tuple[str | int, ...], item: Any, entry: Entry, as_read: Callable[[str], str]
) -> tuple[str, str, str]:
    """An action's name, its other parts, and its prose."""

    def shown(field: Field, value: Any, path: tuple[str | int, ...]) -> str:
        if path in entry.targets:
            return entry.targets[path].name
        if field.type == "prose" and isinstance(value, str):
            return as_read(value)
        text = spans.text_of(spans.part_of(field, value, path))
        return (
            f"{field.label} {text}" if field.type in ("number", "fraction") and not field.shown_as else text
        )

    key = field.key_label(str(place[-1])) if field.is_map else field.label
    if not field.parts:
        text = shown(field.for_one, item, place)
        if not field.is_list:
            return key, "", text
        if named := _LEADING_NAME.fullmatch(text):
            return named[1], "", named[2]
        start = text[:_NAME_LENGTH].rsplit(" ", 1)[0].rstrip(",;:")
        return (text, "", "") if len(text) <= _NAME_LENGTH else (f"{start}…", "", text)
    texts = {
        name: shown(part, item[name], (*place, name))
        for name, part in field.parts.items()
        if item.get(name) and part.show != "no" and name != field.alternative
    }
    title = (
        "name" if "name" in texts else next((name for name in texts if field.parts[name].type == "entry"), "")
    )
    name, prose = texts.pop(title, key), [each for each in texts if field.parts[each].type == "prose"]
    details = (text for each, text in texts.items() if text and each not in prose)
    return name, " · ".join(details), " ".join(texts[each] for each in prose)
