"""Formulas: the dice notation with names, functions and lookups. docs/game-file.md describes the language."""

from foefolio.engine.formulas.evaluating import FormulaError, Scope, UnknownNameError
from foefolio.engine.formulas.formula import Formula, parse, parse_text
from foefolio.engine.formulas.functions import FUNCTIONS
from foefolio.engine.formulas.lookups import Lookup, Lookups
from foefolio.engine.formulas.values import Value, is_true, written

__all__ = [
    "FUNCTIONS",
    "Formula",
    "FormulaError",
    "Lookup",
    "Lookups",
    "Scope",
    "UnknownNameError",
    "Value",
    "is_true",
    "parse",
    "parse_text",
    "written",
]
