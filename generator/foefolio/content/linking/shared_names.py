"""How the games of one site share the bestiary's filters, the tools' addresses and the engine.

The first game to use a name keeps it, and a later one that means something else gets `<game>-<name>`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from foefolio.content.problems import SetupError
from foefolio.content.system import Facet, System, Tool
from foefolio.engine.errors import EngineError
from foefolio.engine.requests.dispatch import Dispatcher

DICE_TOOL = Tool(
    "dice",
    "Dice",
    "Roll any dice, see their exact odds, and compare two expressions.",
    inputs="dice versus total faces",
)
_CORE_FACETS = (Facet("game", "Game"), Facet("kind", "Kind"), Facet("family", "Family"))
_BESTIARY_WORDS = frozenset({"name", "q", "show", "sort", *(facet.key for facet in _CORE_FACETS)})


@dataclass
class Filter:
    """A filter of the bestiary, which one or more games fill."""

    facet: Facet
    keys: dict[System, str] = field(default_factory=dict)
    """What each of those games calls it."""


def share_filters(systems: Iterable[System]) -> dict[str, Filter]:
    """The filters by their keys in the bestiary's URL. Games that declare one alike have it in common."""
    filters = {facet.key: Filter(facet) for facet in _CORE_FACETS}
    for system in systems:
        for facet in system.facets:
            held = filters.get(facet.key)
            if facet.key in _BESTIARY_WORDS or (held and not _is_alike(held.facet, facet)):
                key = f"{system.id}-{facet.key}"
                is_confusing = any(each.facet.label == facet.label for each in filters.values())
                label = f"{facet.label} ({system.name})" if is_confusing else facet.label
                if key in filters:
                    raise _clash("filter", key, next(iter(filters[key].keys)), system)
                filters[key] = Filter(replace(facet, key=key, label=label), {system: facet.key})
            elif held:
                held.facet = replace(held.facet, order=(*dict.fromkeys([*held.facet.order, *facet.order]),))
                held.keys[system] = facet.key
            else:
                filters[facet.key] = Filter(facet, {system: facet.key})
    return filters


def share_tools(systems: Iterable[System]) -> dict[str, tuple[System | None, Tool]]:
    """The tools by the last part of their routes."""
    tools: dict[str, tuple[System | None, Tool]] = {DICE_TOOL.id: (None, DICE_TOOL)}
    for system in systems:
        for tool in system.tools:
            prefix = f"{system.id}-"
            key = prefix + tool.id.removeprefix(prefix) if tool.id in tools else tool.id
            if key in tools:
                raise _clash("tool", key, tools[key][0] or system, system)
            tools[key] = system, tool
    return tools


def share_engine(systems: Sequence[System]) -> Dispatcher:
    try:
        dispatcher = Dispatcher.for_rules([system.rules for system in systems if system.rules])
    except EngineError as error:
        raise SetupError(str(error)) from error
    return dispatcher.with_games(lambda game: next((it.declared for it in systems if it.id == game), None))


def _is_alike(first: Facet, second: Facet) -> bool:
    return (first.label, first.type, first.signed) == (second.label, second.type, second.signed)


def _clash(what: str, key: str, first: System, second: System) -> SetupError:
    return SetupError(f"{first.name} and {second.name} both have a {what} `{key}`. Rename one of the two.")
