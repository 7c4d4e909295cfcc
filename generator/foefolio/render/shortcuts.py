"""Jinja with short cuts for the usual call and the usual value, on which it spends a third of a page's time.

The output is the same as Jinja's own, which a test compares on every page of the site that ships.
"""

from __future__ import annotations

import re
from types import FunctionType, MethodType
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_SPECIAL = re.compile("[&<>\"']")


def escaped(value: Any) -> str:
    """Like `escape`, for text that is only going to be joined and so need not be `Markup`."""
    kind = type(value)
    if kind is Markup or (kind is str and not _SPECIAL.search(value)):
        return value  # type: ignore[no-any-return]
    return str(value) if kind is int else escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


class _Context(Context):
    def call(
        self, target: Any, /, *args: Any, _loop_vars: Any = None, _block_vars: Any = None, **kwargs: Any
    ) -> Any:
        kind = type(target)
        if kind is Macro:
            return target(self.eval_ctx, *args, **kwargs)
        if (kind is MethodType or kind is FunctionType) and "jinja_pass_arg" not in target.__dict__:
            return target(*args, **kwargs)
        return super().call(target, *args, _loop_vars=_loop_vars, _block_vars=_block_vars, **kwargs)


class Environment(jinja2.Environment):
    code_generator_class = _Generator
    context_class = _Context

    def make_globals(self, d: Any) -> Any:
        """Jinja's chain of maps is slow to search, and only serves globals that are added later."""
        return {**self.globals, **d} if d else self.globals
