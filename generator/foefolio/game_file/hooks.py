"""Gives each declared kind what a programmer would write: its schema, its hooks and its filters."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from foefolio.content.problems import either, quoted, suggest
from foefolio.content.reading.source import Source
from foefolio.content.system import System, Tool
from foefolio.game_file import authoring, varying
from foefolio.game_file.derived_values import WARNINGS, Deriver
from foefolio.game_file.facts import add_facets, facts_of, part_names
from foefolio.game_file.fields import Field
from foefolio.game_file.filters import read_filters
from foefolio.game_file.formula_order import read_checks, read_steps
from foefolio.game_file.formulas import key_position
from foefolio.game_file.kinds import DeclaredKind
from foefolio.game_file.layout import check_places, line_in_a_list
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


def with_kinds(system: System, kinds: Mapping[str, DeclaredKind], rules: Rules, source: Source) -> System:
    """A hook that a package has for such a kind is kept, in place of the declared one."""
    if not kinds:
        return system
    writer, lookups = SchemaWriter(), rules.lookups
    schemas, hooks = dict(system.kind_schemas), dict(system.kinds)
    facets = {facet.key: facet for facet in system.facets}
    drawn = read_filters(system.facets, kinds, source)
    unfilled = facets.keys() - drawn.keys()
    inputs = {name: each for own in rules.calculations.values() for name, each in own["inputs"].items()}
    codes = [
        check["code"]
        for kind in kinds.values()
        for check in kind.about.get("checks", ())
        if "code" in check and "warn" in check
    ]
    for name, kind in kinds.items():
        own, label = hooks[name], system.label(name)
        schemas[name] = writer.kind(
            f"{system.name} {label if label.isupper() else label.lower()}",
            kind.about.get("help", ""),
            kind.fields,
        )
        _check_rolls(kind.fields, rules, source)
        check_places(kind, source)
        steps = read_steps(kind.fields, lookups, source)
        deriver = Deriver(kind, steps, read_checks(kind, lookups, source), lookups)
        routes = add_facets(kind, facets, system.facets)
        unfilled -= routes.keys()
        if own.derive is None:
            hooks[name] = replace(
                own,
                derive=deriver.derive,
                check=own.check or deriver.check,
                summary=own.summary or partial(line_in_a_list, label),
                facts=own.facts or partial(facts_of, routes, drawn),
                parts=own.parts or part_names,
                sheet=partial(sheet_of, inputs, own.sheet),
                outline=authoring.outline_of,
                vary=own.vary or partial(varying.vary, deriver),
            )
    has_other_facts = any(system.schemas.glob("*.json")) or any(k.facts for k in system.kinds.values())
    for key in () if has_other_facts or source.failed else unfilled:
        cause = f"No field fills the {facets[key].type} filter {quoted(key)}."
        mend = "Call it after a field, with `type: range` for a number, or name its fields with `from`."
        source.error(key_position(("filters", key), source), "bad-game", cause, mend)
    has_own_checks = any(kind.check or kind.check_linked for kind in system.kinds.values())
    return replace(
        system,
        kinds=hooks,
        kind_schemas=schemas,
        forms={**system.forms, **writer.forms},
        facets=[*facets.values()],
        authoring=system.authoring or authoring.__name__,
        warnings=system.warnings if has_own_checks else (*system.warnings, *WARNINGS, *codes),
        tools=[*system.tools, *[_PLAYER_VIEW] * any("facts" in kind.rows for kind in kinds.values())],
    )


def _check_rolls(fields: Mapping[str, Field], rules: Rules, source: Source) -> None:
    for field in fields.values():
        _check_rolls(field.parts, rules, source)
        if field.roll and field.roll not in rules.rolls:
            others = f", or write {either(rules.rolls)}" if rules.rolls else ""
            mend = suggest(field.roll, rules.rolls, f"Add it under `rolls`{others}.")
            source.error(
                (*field.place, "roll"), "unknown-name", f"There is no roll {quoted(field.roll)}.", mend
            )
        elif not field.parts and (roll := rules.rolls.get(field.roll)) and (main := roll.main_input):
            takes = roll.inputs[main].type
            if takes == "yes-no" or (takes, field.type) == ("number", "dice"):
                cause = f"{roll.label} could not take this field as `{main}`, which is a {takes} input."
                source.error((*field.place, "roll"), "bad-game", cause, "Put an input for it first.")
