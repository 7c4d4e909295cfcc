"""The Jinja environment: where templates are found, and the filters that they have."""

from __future__ import annotations

import html
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from foefolio.content.routes import slug
from foefolio.content.system import System
from foefolio.data import THEME
from foefolio.engine import text
from foefolio.render.shortcuts import Environment

_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))

BUILT_IN = "foefolio"
"""`{% extends "foefolio/base.html" %}` reaches the built-in template that an override replaces."""


class _Compiled(jinja2.BytecodeCache):
    """Spares a server's next build from compiling the templates whose text has not changed."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._code:
            bucket.bytecode_from_string(self._code[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def make_environment(systems: Iterable[System], overrides: Sequence[Path] = ()) -> jinja2.Environment:
    games = jinja2.PrefixLoader({system.id: jinja2.FileSystemLoader(system.templates) for system in systems})
    built_in = jinja2.ChoiceLoader([jinja2.FileSystemLoader(THEME), jinja2.PrefixLoader({"systems": games})])
    environment = Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.FileSystemLoader(overrides), built_in, jinja2.PrefixLoader({BUILT_IN: built_in})]
        ),
        autoescape=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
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
    encoded = html.escape(_JSON.encode(value), quote=False).replace("'", "&#39;")
    return Markup(f"'{encoded}'")
