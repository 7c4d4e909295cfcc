"""Gives each declared kind what a programmer would write: its schema, its hooks and its filters."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from foefolio.content.problems import either, quoted
from foefolio.content.system import System, Tool
from foefolio.game_file import authoring, varying
from foefolio.game_file.derived_values import WARNINGS, Deriver
from foefolio.game_file.fields import Field
from foefolio.game_file.filters import add_facets, facts_of, read_filters
from foefolio.game_file.formula_order import read_steps
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.layout import check_places, line_in_a_list
from foefolio.game_file.places import Place
from foefolio.game_file.records import Record
from foefolio.game_file.rules import Rules
from foefolio.game_file.schema import SchemaWriter
from foefolio.game_file.sheets import sheet_of

_PLAYER_VIEW = Tool(
    "player-view",
    "Player view",
    "What the characters know about a foe.",
    listed=False,
    template="pages/player-view.html",
)


def with_kinds(system: System, kinds: Mapping[str, DeclaredKind], rules: Rules, game: Place) -> System:
    """A hook that a package has for such a kind is kept, in place of the declared one."""
    if not kinds:
        return system
    writer = SchemaWriter()
    schemas, hooks = dict(system.kind_schemas), dict(system.kinds)
    facets = {facet.key: facet for facet in system.facets}
    drawn = read_filters(game["filters"], kinds)
    unfilled = facets.keys() - drawn.keys()
    inputs = {name: each for own in rules.calculations.values() for name, each in own["inputs"].items()}
    checks = (check for kind in kinds.values() for check in kind.at["checks"])
    codes = [check.get("code") for check in checks if "code" in check and "warn" in check]
    for name, kind in kinds.items():
        own, label = hooks[name], system.label(name)
        title = f"{system.name} {label if label.isupper() else label.lower()}"
        schemas[name] = writer.kind(title, kind.at.get("help", ""), kind.fields)
        _check_rolls(kind.fields, rules)
        check_places(kind)
        deriver = Deriver(kind, read_steps(kind.fields))
        routes = add_facets(kind, facets, system.facets)
        unfilled -= routes.keys()
        if own.derive is None:
            hooks[name] = replace(
                own,
                derive=deriver.derive,
                check=own.check or deriver.check,
                summary=own.summary or partial(line_in_a_list, label),
                facts=own.facts or partial(facts_of, routes, drawn),
                parts=own.parts or _part_names,
                sheet=partial(sheet_of, inputs, own.sheet),
                outline=authoring.outline_of,
                vary=own.vary or partial(varying.vary, deriver),
            )
    has_other_facts = any(system.schemas.glob("*.json")) or any(k.facts for k in system.kinds.values())
    for key in () if has_other_facts or game.source.failed else unfilled:
        cause = f"No field fills the {facets[key].type} filter {quoted(key)}."
        mend = "Call it after a field, with `type: range` for a number, or name its fields with `from`."
        game["filters"][key].key.error(cause, mend)
    has_own_checks = any(kind.check or kind.check_linked for kind in system.kinds.values())
    return replace(
        system,
        kinds=hooks,
        kind_schemas=schemas,
        declared_kinds=kinds,
        forms={**system.forms, **writer.forms},
        facets=[*facets.values()],
        authoring=system.authoring or authoring.__name__,
        warnings=system.warnings if has_own_checks else (*system.warnings, *WARNINGS, *codes),
        tools=[*system.tools, *[_PLAYER_VIEW] * any("facts" in kind.rows for kind in kinds.values())],
    )


def _check_rolls(fields: Mapping[str, Field], rules: Rules) -> None:
    others = f", or write {either(rules.rolls)}" if rules.rolls else ""
    for field in fields.values():
        _check_rolls(field.parts, rules)
        if field.roll:
            field.at["roll"].is_among(rules.rolls, "roll", f"Add it under `rolls`{others}.")
        if not field.parts and (roll := rules.rolls.get(field.roll)) and (main := roll.main_input):
            takes = roll.inputs[main].type
            if takes == "yes-no" or (takes, field.type) == ("number", "dice"):
                cause = f"{roll.label} could not take this field as `{main}`, which is a {takes} input."
                field.at["roll"].error(cause, "Put an input for it first.")


def _part_names(record: Record) -> list[str]:
    """The names of the items in its lists, which search finds."""
    lists = (field for field in record.declared.fields.values() if field.parts and field.show != "no")
    items = (item for field in lists if field.name in record for _, item in field.each(record[field.name]))
    return [item["name"] for item in items if isinstance(item.get("name"), str)]
