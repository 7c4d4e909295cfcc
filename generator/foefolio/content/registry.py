"""The games that are installed."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points

from foefolio.content.problems import SetupError
from foefolio.content.system import System

ENTRY_POINT = "foefolio.systems"


class BrokenSystemError(SetupError):
    """An installed package registers a game that cannot be used."""


@cache
def installed_systems() -> Mapping[str, System]:
    """Every registered game, by id."""
    systems = {}
    for point in entry_points(group=ENTRY_POINT):
        mend = "Update or uninstall the package that registers it."
        try:
            system = point.load()
        except Exception as error:
            raise BrokenSystemError(f"The game `{point.name}` failed to load: {error!r}. {mend}") from error
        if not isinstance(system, System):
            raise BrokenSystemError(f"The game `{point.name}` ({point.value}) is not a System. {mend}")
        systems[system.id] = system
    return dict(sorted(systems.items()))


def rules_modules() -> list[str]:
    """The packages whose operations the engine's dispatcher serves."""
    return [system.rules for system in installed_systems().values() if system.rules]
