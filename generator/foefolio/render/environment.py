"""The Jinja environment: where templates are found, and the filters that they have."""

from __future__ import annotations

import html
import json
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from pathlib import Path
from types import MethodType
from typing import Any

import jinja2
from jinja2.runtime import Context
from markupsafe import Markup

from foefolio.content.routes import slug
from foefolio.content.system import System
from foefolio.data import THEME
from foefolio.engine import text

_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))

BUILT_IN = "foefolio"
"""`{% extends "foefolio/base.html" %}` reaches the built-in template that an override replaces."""


class _GameLoader(jinja2.BaseLoader):
    """Finds `<game>/<name>` in that game's folder, and reads no game that no template asks for."""

    def __init__(self, games: Mapping[str, System]) -> None:
        self._games = games

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str | None, Callable[[], bool] | None]:
        game, _, name = template.partition("/")
        if game not in self._games:
            raise jinja2.TemplateNotFound(template)
        return jinja2.FileSystemLoader(self._games[game].templates).get_source(environment, name)


class _OverrideLoader(jinja2.FileSystemLoader):
    """Reads a site's own templates, and migrates those that were copied from an earlier theme."""

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        return source.replace("catalog.telling_summary(", "catalog.distinct_summary("), path, is_current


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja asks at length whether each function wants the context. None of our own methods does."""
        if type(function) is MethodType and function.__module__.startswith("foefolio."):
            kwargs.pop("_block_vars", None)
            kwargs.pop("_loop_vars", None)
            return function(*args, **kwargs)
        return super().call(function, *args, **kwargs)


class _Environment(jinja2.Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every include and import copies these, and the usual `ChainMap` is slow to copy."""
        return super().make_globals(d) if d else self.globals


def make_environment(games: Mapping[str, System], overrides: Sequence[Path] = ()) -> jinja2.Environment:
    built_in = jinja2.ChoiceLoader(
        [jinja2.FileSystemLoader(THEME), jinja2.PrefixLoader({"systems": _GameLoader(games)})]
    )
    environment = _Environment(
        loader=jinja2.ChoiceLoader(
            [_OverrideLoader(overrides), built_in, jinja2.PrefixLoader({BUILT_IN: built_in})]
        ),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        signed=text.signed,
        number=text.number,
        plus=text.plus,
        counted=text.counted,
        slug=slug,
        sentence=text.capitalised,
        json_attribute=json_attribute,
    )
    return environment


def json_attribute(value: object) -> Markup:
    """JSON as a whole attribute value, quotes included."""
    encoded = html.escape(_JSON.encode(value), quote=False).replace("'", "&#39;")
    return Markup(f"'{encoded}'")
