"""All that a game's Python may import. The browser has only the modules `rules` and `fights`."""

from foefolio.authoring.games import Authoring, Derived, Start
from foefolio.content.entries.export import to_json
from foefolio.content.interface import Entry, Site
from foefolio.content.problems import FieldPath
from foefolio.content.system import Filled, FormError, Hooks, Kind, Request
from foefolio.content.varying import Variant, Varied, with_values
from foefolio.engine.fields import ALWAYS

__all__ = [
    "ALWAYS",
    "Authoring",
    "Derived",
    "Entry",
    "FieldPath",
    "Filled",
    "FormError",
    "Hooks",
    "Kind",
    "Request",
    "Site",
    "Start",
    "Variant",
    "Varied",
    "to_json",
    "with_values",
]
