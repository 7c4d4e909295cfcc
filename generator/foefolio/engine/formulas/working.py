"""Writes a formula out with its numbers filled in, so that a reader can follow the sum."""

from collections.abc import Mapping

from foefolio.engine.dice.expression import Sum
from foefolio.engine.errors import EngineError
from foefolio.engine.formulas.evaluating import Evaluator
from foefolio.engine.formulas.nodes import (
    BRACKETS,
    FORMS,
    NEGATIVE,
    NOT,
    TEXT,
    Call,
    Chain,
    Constant,
    Name,
    Node,
)
from foefolio.engine.formulas.values import Value, is_true, items_of, written
from foefolio.engine.frozen import frozen
from foefolio.engine.text import MINUS

Labels = Mapping[str, str]
"""What to call a name before its number, if not the name itself. With None, numbers stand alone."""

_SYMBOLS = {"-": MINUS, "*": "×", ">=": "≥", "<=": "≤", "!=": "≠"}
_OPPOSITES = {">=": "<", "<=": ">", "=": "!=", "in": "not in"}
_OPPOSITES |= {opposite: symbol for symbol, opposite in _OPPOSITES.items()}


def working(node: Node, evaluator: Evaluator, labels: Labels | None) -> str:
    """The sum with its numbers, then with its functions and lookups worked out, then the result."""
    stages = [
        filled_in(node, evaluator, labels),
        _Writer(evaluator, labels=None, with_calls=False).write(node),
        written(evaluator.value(node)),
    ]
    if stages[1] == filled_in(node, evaluator, labels=None) or stages[1] == stages[2]:
        del stages[1]
    return " = ".join(dict.fromkeys(stages))


def reason(node: Node, evaluator: Evaluator, labels: Labels) -> str:
    holds = _truth(node, evaluator)
    if isinstance(node, Call) and node.name in (BRACKETS, NOT):
        return reason(node.parts[0], evaluator, labels)
    if isinstance(node, Chain) and node.operators[0] in ("and", "or"):
        agreeing = [
            reason(part, evaluator, labels) for part in node.parts if _truth(part, evaluator) == holds
        ]
        # Where every part had to agree, all are given. Otherwise one is enough.
        return " and ".join(
            dict.fromkeys(agreeing if (node.operators[0] == "and") == holds else agreeing[:1])
        )
    if isinstance(node, Chain) and node.operators[0] in _OPPOSITES and not holds:
        for left, symbol, right in zip(node.parts, node.operators, node.parts[1:], strict=False):
            if not _truth(Chain(node.position, (left, right), (symbol,)), evaluator):
                return filled_in(
                    Chain(node.position, (left, right), (_OPPOSITES[symbol],)), evaluator, labels
                )
    return filled_in(node, evaluator, labels)


def _truth(node: Node, evaluator: Evaluator) -> bool | None:
    try:
        return is_true(evaluator.value(node))
    except EngineError:
        return None


def filled_in(node: Node, evaluator: Evaluator, labels: Labels | None) -> str:
    return _Writer(evaluator, labels, with_calls=True).write(node)


@frozen
class _Writer:
    evaluator: Evaluator
    labels: Labels | None
    with_calls: bool

    def write(self, node: Node, is_operand: bool = False) -> str:
        try:
            return self._write(node, is_operand)
        except EngineError:
            # A part that the result did not need may have no value.
            return node.name.replace("_", " ") if isinstance(node, Name) else "…"

    def _write(self, node: Node, is_operand: bool) -> str:
        if isinstance(node, Chain):
            return self._chain(node, is_operand)
        if isinstance(node, Call) and node.name == "if":
            chosen = self.evaluator.chosen(node)
            text = self.write(chosen, is_operand)
            return f"({text})" if is_operand and isinstance(chosen, Chain) else text
        # A named formula that takes nothing is written as its value.
        shows_call = self.with_calls and isinstance(node, Call) and bool(node.parts)
        if isinstance(node, Call) and node.name != TEXT and (shows_call or node.name in FORMS):
            inner = ", ".join(self.write(part, node.name == NEGATIVE) for part in node.parts)
            if node.name in (NOT, NEGATIVE):
                return f"not {inner}" if node.name == NOT else MINUS + inner
            is_plain = node.name == BRACKETS and isinstance(node.parts[0], Constant)
            return inner if is_plain else f"{'' if node.name in FORMS else node.name}({inner})"
        value = self.evaluator.value(node)
        if not isinstance(node, Name):
            return _operand(value, is_operand)
        is_list = items_of(value) is not None
        text = f"[{written(value)}]" if is_list else _operand(value, is_operand)
        if self.labels is None:
            return text
        name = node.name.replace(".", " ") if is_list else node.name.rpartition(".")[2]
        return f"{self.labels.get(node.name) or name.replace('_', ' ')} {text}"

    def _chain(self, node: Chain, is_operand: bool) -> str:
        if node.operators[0] == "otherwise":
            given = next(
                (part for part in node.parts if self.evaluator.value(part) is not None), node.parts[-1]
            )
            return self.write(given, is_operand)
        text = self.write(node.parts[0], node.operators[0] in "*/")
        for symbol, part in zip(node.operators, node.parts[1:], strict=True):
            text += f" {_SYMBOLS.get(symbol, symbol)} {self.write(part, symbol in '+-*/')}"
        return text


def _operand(value: Value, is_operand: bool) -> str:
    text = written(value)
    is_several = isinstance(value, Sum) or items_of(value) is not None
    return f"({text})" if is_operand and (is_several or text.startswith(MINUS)) else text
