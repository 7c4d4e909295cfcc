"""The Jinja environment: where templates are found, and the filters that they have."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from foefolio.content.routes import slug
from foefolio.content.system import System
from foefolio.data import THEME
from foefolio.engine import text

BUILT_IN = "foefolio"
"""`{% extends "foefolio/base.html" %}` reaches the built-in template that an override replaces."""


def make_environment(systems: Iterable[System], overrides: Sequence[Path] = ()) -> jinja2.Environment:
    games = jinja2.PrefixLoader({system.id: jinja2.FileSystemLoader(system.templates) for system in systems})
    built_in = jinja2.ChoiceLoader([jinja2.FileSystemLoader(THEME), jinja2.PrefixLoader({"systems": games})])
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.FileSystemLoader(overrides), built_in, jinja2.PrefixLoader({BUILT_IN: built_in})]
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
        sentence=lambda words: words[:1].upper() + words[1:],
        json_attribute=json_attribute,
    )
    return environment


def json_attribute(value: object) -> Markup:
    """JSON as a whole attribute value, quotes included."""
    encoded = str(escape(json.dumps(value, ensure_ascii=False, separators=(",", ":"))))
    return Markup("'" + encoded.replace("&#34;", '"') + "'")
