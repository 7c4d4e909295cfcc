"""The fenced blocks of a Markdown page that the compiler fills in: worked examples and calculators."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from foefolio.content.entries.entry import Entry
from foefolio.content.linking.catalog import Catalog
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.problems import FieldPath, Position, Problem, UnreadableError, either, quoted, suggest
from foefolio.content.prose.pages import Page
from foefolio.content.prose.parsed import Fence
from foefolio.content.reading import yaml_tree
from foefolio.content.reading.source import Source
from foefolio.content.schemas.normalise import Normaliser
from foefolio.content.system import System, Tool
from foefolio.engine.frozen import frozen

_TEXT = {"type": "string"}
_EXAMPLE = {
    "additionalProperties": False,
    "properties": {
        "title": _TEXT,
        "creature": _TEXT,
        "steps": {"type": "array", "items": {"properties": {"say": _TEXT, "op": _TEXT}}},
    },
}
_CALCULATOR = {"properties": {"tool": _TEXT, "creature": _TEXT}, "additionalProperties": _TEXT}
_PLACEHOLDER = re.compile(r"\$\w+(?:\.\w+)*")


@frozen
class Step:
    say: str
    working: tuple[str, ...]


@frozen
class Example:
    title: str
    steps: tuple[Step, ...]


@frozen
class Calculator:
    system: System | None
    tool: Tool
    creature: Entry | None
    inputs: dict[str, str]
    """Starting values, named as in the URL of the tool's own page."""


def read_directive(
    fence: Fence, page: Page, catalog: Catalog
) -> tuple[Example | Calculator | None, list[Problem]]:
    """The directive worked out, or None and its problems."""
    # Blank lines in front give each value its line in the page.
    source = Source(page.source.file, page.source.text, {(): Position(fence.first, len(fence.indent) + 1)})
    source.cuts = page.source.cuts
    result = None
    try:
        roots = yaml_tree.parse_documents("\n" * fence.first + fence.body)
        is_example = fence.info == "example"
        fields = Normaliser(source).read(roots[0], _EXAMPLE if is_example else _CALCULATOR) if roots else {}
        reader = _Reader(source, catalog, page, fields if isinstance(fields, dict) else {})
        result = reader.example() if is_example else reader.calculator()
    except UnreadableError as error:
        source.refuse(error)
    except UnresolvedError as error:
        if error.code:
            source.error(("creature",), error.code, error.cause, error.mend)
    return None if source.failed else result, source.problems


def creature_named(fence: Fence) -> str:
    """The reference in a directive's `creature`, if it has one."""
    with suppress(UnreadableError):
        for root in yaml_tree.parse_documents(fence.body):
            fields = Normaliser(Source("")).read(root, {"properties": {"creature": _TEXT}})
            return str(fields.get("creature", "")) if isinstance(fields, dict) else ""
    return ""


@dataclass
class _Reader:
    source: Source
    catalog: Catalog
    page: Page
    fields: dict[str, Any]

    def calculator(self) -> Calculator:
        name, tools = str(self.fields.get("tool", "")), self.catalog.tools
        if name not in tools:
            fitting = [key for key, (_, tool) in tools.items() if tool.inputs]
            mend = suggest(name, fitting, f"Write `tool:` and then {either(fitting)}.")
            raise self._error(("tool",), f"There is no calculator {quoted(name)}.", mend)
        own = self.catalog.tool_route(self.catalog.system_of(self.page), name)
        system, tool = tools[own.removeprefix("tools/")]
        inputs = {key: str(value) for key, value in self.fields.items() if key not in ("tool", "creature")}
        known = tool.inputs.split()
        if not known:
            raise self._error(
                ("tool",), f"{tool.name} cannot be put in a page.", f"Link to it with `[[{tool.name}]]`."
            )
        for key in inputs:
            if not any(fnmatchcase(key, pattern) for pattern in known):
                mend = suggest(key, known, f"Its inputs are {either(known, 'and')}.")
                raise self._error((key,), f"{tool.name} has no input {quoted(key)}.", mend)
        return Calculator(system, tool, self._creature(system), inputs)

    def example(self) -> Example:
        creature = self._creature(None)
        known: dict[str, Any] = {}
        if creature:
            sheet = creature.hooks.sheet
            known["creature"] = {**creature.compiled(""), **(sheet(creature, self.catalog) if sheet else {})}
        steps = []
        for index, step in enumerate(self.fields.get("steps") or [None]):
            path: FieldPath = ("steps", index)
            if not isinstance(step, dict):
                raise self._error(
                    path, "An example needs `steps`.", "Give each step a `say`, or an `op` and inputs."
                )
            request = {
                key: self._fill(value, known, (*path, key)) for key, value in step.items() if key != "say"
            }
            answer: dict[str, Any] = (
                self.catalog.engine.answer(request) if request else {"ok": True, "steps": []}
            )
            if not answer["ok"]:
                raise self._error(
                    path, f"The engine refuses this step: {answer['error']}", "Correct its inputs."
                )
            if answer.get("dice") and not request.keys() & {"dice", "seed"}:
                cause = "This step rolls, so it would change with every build."
                raise self._error(path, cause, "State the faces, such as `dice: [4, 7]`.")
            known |= answer
            steps.append(Step(str(step.get("say", "")), tuple(answer["steps"])))
        return Example(str(self.fields.get("title", "")), tuple(steps))

    def _creature(self, system: System | None) -> Entry | None:
        if "creature" not in self.fields:
            return None
        entry = self.catalog.find_entry(str(self.fields["creature"]), self.page.folder, system)
        if entry.model is None:
            raise UnresolvedError("", "", "")
        return entry

    def _fill(self, value: Any, known: dict[str, Any], path: FieldPath) -> Any:
        """Replaces `$pool` with an earlier result, and `$creature.speed` with the creature's field."""
        if isinstance(value, list):
            return [self._fill(item, known, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, dict):
            return {key: self._fill(item, known, (*path, key)) for key, item in value.items()}
        if not (isinstance(value, str) and _PLACEHOLDER.fullmatch(value)):
            return value
        found: Any = known
        for step in value[1:].split("."):
            options = {str(at): item for at, item in enumerate(found)} if isinstance(found, list) else found
            if not isinstance(options, dict) or step not in options:
                otherwise = "Name a result of an earlier step, or a field of `$creature`."
                mend = suggest(step, options if isinstance(options, dict) else (), otherwise)
                raise self._error(path, f"There is no `{step}` for {quoted(value)}.", mend)
            found = options[step]
        return found

    def _error(self, path: FieldPath, cause: str, mend: str) -> UnreadableError:
        return UnreadableError("bad-directive", self.source.locate(path), cause, mend)
