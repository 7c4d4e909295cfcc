"""A fight's own copy of a declared creature."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from foefolio.content.interface import Entry, Site
from foefolio.engine.declared.fight.scopes import Game, blank_scope, bounded
from foefolio.engine.declared.fight.setup import FIGHT_NAMES
from foefolio.engine.declared.fight.state import Action, Creature, Damage, Fact, Way, packed
from foefolio.engine.errors import EngineError
from foefolio.engine.fields import MAX_ITEMS, MAX_TEXT
from foefolio.engine.fights.records import plain
from foefolio.engine.formulas import Value, written
from foefolio.game_file import spans
from foefolio.game_file.authoring import outline_of
from foefolio.game_file.field_reading import name_for
from foefolio.game_file.fields import NOTE, Field
from foefolio.game_file.fight.actions import ActionRule, part_names
from foefolio.game_file.fight.damage_words import type_named, ways_in
from foefolio.game_file.fight.reading import Fighting
from foefolio.game_file.records import Record
from foefolio.game_file.rules import Rules

_LEADING_NAME = re.compile(r"(.{1,60}?)[.:](?:\s+|\Z)(.*)", re.DOTALL)
_NAME_LENGTH = 60


@dataclass(frozen=True)
class _Item:
    """One item of a field that holds actions."""

    rule: ActionRule
    field: Field
    path: tuple[str | int, ...]
    written: Any
    own: dict[str, Value]
    scope: dict[str, Value]


@dataclass(frozen=True)
class Copier:
    fighting: Fighting
    game: Game
    rules: Rules
    blank: Mapping[str, Value]
    """The fields of every kind that fights, since one kind may lack another's."""

    def values(self, record: Record) -> dict[str, Value]:
        return {
            name: record.scope[name] for name in self.game.setup.fields if record.scope.get(name) is not None
        }

    def starting_counters(self, values: Mapping[str, Value], heroes: int) -> dict[str, str]:
        """By label, for a printed roster."""
        scope = {**dict.fromkeys(FIGHT_NAMES, 1), "heroes": heroes, **blank_scope(self.game.setup), **values}
        own = (counter for counter in self.game.setup.counters.values() if not counter.shared)
        return {each.label: str(start) for each in own if (start := self.game.amount(each.start, scope))}

    def sheet(self, entry: Entry, site: Site) -> dict[str, object]:
        record = entry.model_as(Record)
        actions = [self._worded(item, entry, site) for item in self._items(record)][:MAX_ITEMS]
        outline, names = outline_of(record), {action.name for action in actions}
        lines = [*outline.head, *(line for section in outline.sections for line in section.lines)]
        facts = [
            Fact(line.label, (site.plain(line.text) if line.prose else line.text)[:MAX_TEXT])
            for line in lines
            if line.text and line.label not in names
        ]
        copy = Creature(
            route=entry.route,
            id=entry.id,
            name=entry.name,
            summary=entry.summary,
            values=_packed(self.values(record)),
            actions=tuple(actions),
            facts=tuple(facts[:MAX_ITEMS]),
        )
        return dict(plain(copy))

    def actions(self, record: Record) -> list[Action]:
        """All that their formulas give, without their words."""
        return [self._action(item) for item in self._items(record)]

    def _items(self, record: Record) -> Iterator[_Item]:
        """An item belongs to the first rule that takes it."""
        taken = set()
        for rule, name in ((each, name) for each in self.fighting.actions for name in each.fields):
            if (field := record.declared.fields.get(name)) is None or name not in record.written:
                continue
            pairs = zip(
                field.each(record.written[name], (name,)), field.each(record.scope[name]), strict=True
            )
            for (path, item), (_, value) in pairs:
                own = {**dict.fromkeys(part_names(field)), **value} if field.parts else {"value": value}
                every = (
                    part
                    for each in rule.fields
                    if each in record.declared.fields
                    for part in part_names(record.declared.fields[each])
                )
                own = dict.fromkeys(part for part in every if part not in record.scope) | own
                scope = {**self.blank, **record.scope, **own}
                if path not in taken and self.game.holds(rule.when, scope):
                    taken.add(path)
                    yield _Item(rule, field, path, item, own, scope)

    def _action(self, item: _Item) -> Action:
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
        damage = Damage(str(dice), type_named(written(word), game.setup.damage_types) if word else "")
        recharges = bool(rule.recharge) and game.holds(rule.recharges_if, _in_a_fight(scope, game))
        uses = self._whole(rule.uses, scope) if rule.uses else None
        costs = {name: self._whole(cost, scope) for name, cost in rule.spend.items()}
        said = {
            name_for(each)
            for value in item.own.values()
            if isinstance(value, list)
            for each in map(str, value)
        }
        said |= {name for name, value in item.own.items() if value is True}
        return Action(
            item.field.label,
            item.field.label,
            values=_packed({name: value for name, value in item.own.items() if name in self.fighting.used}),
            ways=() if dice is None else (Way((damage,), bool(game.setup.attack.roll)),),
            options=tuple(
                name for name in (*game.setup.attack_options, *game.setup.hit_options) if name in said
            ),
            uses=1 if uses is None and recharges else uses,
            refill=rule.refill,
            recharge=rule.recharge if recharges else "",
            spend={name: cost for name, cost in costs.items() if cost},
            off_turn=rule.off_turn,
        )

    def _whole(self, formula: str, scope: Mapping[str, Value]) -> int | None:
        amount = self.game.amount(formula, scope)
        if not isinstance(amount, int | None):
            raise EngineError(f"Uses and costs are numbers, but `{formula}` comes to the dice {amount}.")
        return None if amount is None else bounded(amount)

    def _worded(self, item: _Item, entry: Entry, site: Site) -> Action:
        action = self._action(item)
        name, text = _words_of(item, entry, site.plain)
        wanted = self.game.setup.attack.roll
        found = (each.request for each in self.rules.rolls_in(text)) if wanted else ()
        request: Any = next((each for each in found if each.get("roll") == wanted), None)
        inputs = {key: each for key, each in (request or {}).get("inputs", {}).items() if each is not None}
        ways = action.ways or ways_in(text, self.fighting, self.rules.dice, request is not None)
        return replace(action, name=name[:MAX_TEXT], text=text[:MAX_TEXT], inputs=inputs, ways=ways)


def _packed(values: Mapping[str, Value]) -> dict[str, Any]:
    return {name: packed(value) for name, value in values.items()}


def _in_a_fight(scope: Mapping[str, Value], game: Game) -> dict[str, Value]:
    own: dict[str, Value] = {"full": {}, "conditions": [], "acting": True, "hero": False}
    return {**dict.fromkeys([*FIGHT_NAMES, *game.setup.counters], 1), **own, **scope}


def _words_of(item: _Item, entry: Entry, as_read: Callable[[str], str]) -> tuple[str, str]:
    """An action's name, and the rest of what the stat block says of it."""

    def shown(field: Field, value: Any, path: tuple[str | int, ...]) -> str:
        if path in entry.targets:
            return entry.targets[path].name
        if field.type == "prose" and isinstance(value, str):
            return as_read(value)
        text = spans.text_of(spans.part_of(field, value, path))
        return (
            f"{field.label} {text}" if field.type in ("number", "fraction") and not field.shown_as else text
        )

    field = item.field
    key = field.key_label(str(item.path[-1])) if field.is_map else field.label
    if not field.parts:
        text = shown(replace(field, is_list=False, is_map=False), item.written, item.path)
        if not field.is_list:
            return key, text
        if named := _LEADING_NAME.fullmatch(text):
            return named[1], named[2]
        return (text, "") if len(text) <= _NAME_LENGTH else (f"{text[:_NAME_LENGTH]}…", text)
    texts = {
        name: shown(part, item.written[name], (*item.path, name))
        for name, part in field.parts.items()
        if item.written.get(name) and part.show != "no" and name != field.alternative
    }
    title = (
        "name" if "name" in texts else next((name for name in texts if field.parts[name].type == "entry"), "")
    )
    return texts.pop(title, key), " · ".join(filter(None, texts.values()))
