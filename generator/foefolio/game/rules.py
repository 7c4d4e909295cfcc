"""What a game's requests are made of: fields, dice, answers and numbers in words. The browser has it."""

from foefolio.engine.dice.charts import bars, chance_fields, mean_fields
from foefolio.engine.dice.notation import parse as parse_dice
from foefolio.engine.dice.rolling import Roller
from foefolio.engine.errors import DiceError, EngineError, RuleError
from foefolio.engine.fields import (
    ALWAYS,
    COUNT,
    FLAG,
    MAX_ITEMS,
    MAX_TEXT,
    SIGNED,
    UNPUBLISHED,
    Optional,
    Reader,
    boolean,
    describe,
    integer,
    list_of,
    mapping,
    one_of,
    record,
    text,
    word,
)
from foefolio.engine.fights.defences import ALL, ANY_DAMAGE, highest_for
from foefolio.engine.formulas import parse as parse_formula
from foefolio.engine.formulas.values import dice_from
from foefolio.engine.frozen import frozen
from foefolio.engine.moves import Move, Place, Unmoved
from foefolio.engine.operation import Answer, Operations
from foefolio.engine.text import capitalised, counted, decimal, listed, number, percent, plus, signed

__all__ = [
    "ALL",
    "ALWAYS",
    "ANY_DAMAGE",
    "COUNT",
    "FLAG",
    "MAX_ITEMS",
    "MAX_TEXT",
    "SIGNED",
    "UNPUBLISHED",
    "Answer",
    "DiceError",
    "EngineError",
    "Move",
    "Operations",
    "Optional",
    "Place",
    "Reader",
    "Roller",
    "RuleError",
    "Unmoved",
    "bars",
    "boolean",
    "capitalised",
    "chance_fields",
    "counted",
    "decimal",
    "describe",
    "dice_from",
    "frozen",
    "highest_for",
    "integer",
    "list_of",
    "listed",
    "mapping",
    "mean_fields",
    "number",
    "one_of",
    "parse_dice",
    "parse_formula",
    "percent",
    "plus",
    "record",
    "signed",
    "text",
    "word",
]
