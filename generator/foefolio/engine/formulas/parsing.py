"""Reads a formula. The dice in it are only marked off here: the dice notation reads them.

formula    = either {"otherwise" either}
either     = both {"or" both}
both       = {"not"} comparison {"and" {"not"} comparison}
comparison = sum {(comparator | "in" | "not in") sum}
sum        = product {sign product}
product    = {sign} term {("*" | "/") {sign} term}
term       = [count] dice | number | word | name | name "(" formulas ")" | "(" formulas ")" | "[" formulas "]"
"""

import re
from collections.abc import Callable
from fractions import Fraction

from foefolio.engine.dice.notation import MAX_LENGTH
from foefolio.engine.errors import DiceError, DiceLimitError, EngineError
from foefolio.engine.formulas.functions import FUNCTIONS
from foefolio.engine.formulas.nodes import (
    BRACKETS,
    LIST,
    NEGATIVE,
    NOT,
    OPTIONAL,
    TEXT,
    Call,
    Chain,
    Constant,
    Name,
    Node,
    OpenDice,
)
from foefolio.engine.formulas.texts import STYLES
from foefolio.engine.formulas.values import dice_from, tidy
from foefolio.engine.text import counted, listed

MAX_PARTS = 200
MAX_NESTING = 16

_CONSTANTS = {"yes": True, "true": True, "otherwise": True, "no": False, "false": False, "nothing": None}
KEYWORDS = frozenset({"and", "or", "not", "in", *_CONSTANTS})
# Each spelling is one character for one, so that positions still point into the author's text.
_PLAIN_SPELLING = str.maketrans("−–—×·÷“”„‘’", '---**/"""\'\'')
_SPELLINGS = {"≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "==": "=", "=>": ">=", "=<": "<=", "x": "*"}


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_OTHERWISE, _OR, _AND, _NOT = (_token(rf"{word}\b") for word in ("otherwise", "or", "and", "not"))
_COMPARATOR = _token(r"[<>=!]=|<>|=[<>]|[<>=≥≤≠]|in\b|not\s+in\b")
_SIGN = _token(r"[-+]")
_TIMES = _token(r"[*/]|x(?![^\W\d])")
_NAME = _token(r"[^\W\d]\w*(?:\.\w+)*")
_NUMBER = _token(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+")
_FRACTION = _token(r"([1-9][0-9]{0,5})\s*/\s*([1-9][0-9]{0,5})(?![\w.\[]|\s*d[0-9%(])")
_AFTER_FACTOR = _token(r"\s*(?:[*)]|x(?![^\W\d]))")
_WORD = _token(r"\"[^\"]*\"|'[^']*'")
_DIE = _token(r"d(?:[0-9]+(?![a-z0-9]*_)|%|f(?![a-z_])|(?=\())")
# What follows the sides, such as `kh1` or `cs>=8`. Other comparisons and `x` belong to the formula.
_DICE_RULE = _token(r"(?:cs|ro?)(?:[<>]=?|[=≥≤])|!(?!=)|[a-wyz]+|\s+(?:adv|dis)(?:advantage|antage)?\b")
_DIGITS = _token(r"[0-9]+")
_OPEN, _COMMA, _SQUARE = _token(r"\("), _token(","), _token(r"\[")
_BRACE, _KEPT, _LABEL = _token(r"\{"), _token(r"[a-wyz]+[0-9]*"), _token(r"\[[^\[\]{}]*\]")
_CLOSE, _STYLE, _IN_TEXT = _token(r"\)"), _token(r":\w+"), _token(r"\[(?=[^\]{]*\{)|[{\]]")


def read(text: str, is_text: bool = False) -> Node:
    if len(text) > MAX_LENGTH:
        raise DiceLimitError(f"The limit is {MAX_LENGTH:,} characters in a formula.", MAX_LENGTH)
    parser = _Parser(text)
    if is_text:
        return parser.words(0, len(text))
    node = parser.formula()
    if parser.skip_spaces() < len(text):
        raise parser.expected("+, −, ×, /, a comparison or the end")
    return node


class _Parser:
    def __init__(self, text: str) -> None:
        self.source = text
        self.text = text.translate(_PLAIN_SPELLING)
        self.position = 0
        self.parts = 0
        self.depth = 0

    def formula(self) -> Node:
        return self.chain(_OTHERWISE, lambda: self.chain(_OR, lambda: self.chain(_AND, self.negation)))

    def negation(self) -> Node:
        start = self.skip_spaces()
        if self.take(_NOT):
            return Call(start, NOT, (self.inside(start, self.negation),))
        return self.chain(_COMPARATOR, lambda: self.chain(_SIGN, lambda: self.chain(_TIMES, self.signed)))

    def chain(self, operator: re.Pattern[str], read_part: Callable[[], Node]) -> Node:
        start = self.skip_spaces()
        parts, operators = [(operator is _TIMES and self.fraction()) or read_part()], []
        while symbol := " ".join(self.take_symbol(operator).lower().split()):
            operators.append(_SPELLINGS.get(symbol, symbol))
            parts.append(read_part())
        return Chain(start, tuple(parts), tuple(operators)) if operators else parts[0]

    def fraction(self) -> Node | None:
        """`1/8` is an eighth and `3/2 * hp` is half as much again, however they are spaced. `7/2` is 3."""
        match = _FRACTION.match(self.text, self.position)
        if not match or (int(match[1]) >= int(match[2]) and not _AFTER_FACTOR.match(self.text, match.end())):
            return None
        self.position = match.end()
        return Constant(match.start(), tidy(Fraction(int(match[1]), int(match[2]))))

    def signed(self) -> Node:
        start = self.skip_spaces()
        if sign := self.take(_SIGN):
            inner = self.inside(start, self.signed)
            return Call(start, NEGATIVE, (inner,)) if sign == "-" else inner
        self.parts += 1
        if self.parts > MAX_PARTS:
            raise DiceLimitError(f"The limit is {MAX_PARTS} parts in a formula.", start)
        term = None if _DIE.match(self.text, start) else self.term(start)
        if term is None or _DIE.match(self.text, self.skip_spaces()):
            term = self.dice(start, term)
        if label := self.take_symbol(_LABEL):
            return OpenDice(start, "({})" + label, (term,), takes_dice=True)
        return term

    def term(self, start: int) -> Node:
        if digits := self.take(_NUMBER):
            try:
                return Constant(start, tidy(Fraction(digits)))
            except EngineError as error:
                raise DiceLimitError(str(error), start) from None
        if self.take(_WORD):
            end, word = self.position, self.source[start + 1 : self.position - 1]
            node = (
                self.inside(start, lambda: self.words(start + 1, end - 1))
                if "{" in word
                else Constant(start, word)
            )
            self.position = end
            return node
        if self.take(_OPEN):
            parts = self.formulas(start, ")")
            return Call(start, BRACKETS if len(parts) == 1 else LIST, parts)
        if self.take(_SQUARE):
            return Call(start, LIST, self.formulas(start, "]"))
        if self.take(_BRACE):
            parts = self.formulas(start, "}")
            options = ", ".join("{}" for _ in parts)
            return OpenDice(start, "{{" + options + "}}" + self.take(_KEPT), parts, takes_dice=True)
        if self.text.startswith(("'", '"'), start):
            raise DiceError("This quotation mark is never closed.", start)
        name = self.take(_NAME).lower()
        if name in _CONSTANTS:
            return Constant(start, _CONSTANTS[name])
        if not name or name in KEYWORDS:
            self.position = start
            raise self.expected("a number, a name or dice")
        return self.call(start, name) if self.take_symbol(_OPEN) else Name(start, name)

    def words(self, start: int, end: int) -> Node:
        """A text. Square brackets with no braces between them are only brackets."""
        levels: list[list[Node]] = [[]]
        self.position = start
        while mark := _IN_TEXT.search(self.text, self.position, end):
            levels[-1].append(Constant(self.position, self.source[self.position : mark.start()]))
            self.position = mark.end()
            if mark[0] == "{":
                levels[-1].append(self.slot(mark.start(), end))
            elif mark[0] == "[" and len(levels) == 1:
                levels.append([])
            elif mark[0] == "]" and len(levels) > 1:
                inner = levels.pop()
                levels[0].append(Call(mark.start(), OPTIONAL, tuple(inner)))
            else:
                levels[-1].append(Constant(mark.start(), mark[0]))
        if len(levels) > 1:
            self.position = end
            raise self.expected("a closing ]")
        return Call(start, TEXT, (*levels[0], Constant(self.position, self.source[self.position : end])))

    def slot(self, start: int, end: int) -> Node:
        formula, style = self.formula(), self.take_symbol(_STYLE)[1:].lower()
        if style and style not in STYLES:
            raise DiceError(f"After the colon, write {listed(STYLES, 'or')}.", self.position - len(style))
        if not self.text.startswith("}", self.skip_spaces(), end):
            raise self.expected("a closing }")
        self.position += 1
        return Call(start, f":{style}", (formula,))

    def call(self, start: int, name: str) -> Node:
        parts = () if name not in FUNCTIONS and self.take_symbol(_CLOSE) else self.formulas(start, ")")
        function = FUNCTIONS.get(name)
        if function and function.takes not in (None, len(parts)):
            wanted = counted(function.takes or 0, "value")
            raise DiceError(f"`{name}` takes {wanted}, as in {function.example}.", start)
        return Call(start, name, parts)

    def formulas(self, start: int, closing: str) -> tuple[Node, ...]:
        parts = [self.inside(start, self.formula)]
        while self.take_symbol(_COMMA):
            parts.append(self.inside(start, self.formula))
        if not self.text.startswith(closing, self.position):
            raise self.expected(f"a closing {closing}")
        self.position += 1
        return tuple(parts)

    def inside(self, start: int, read_part: Callable[[], Node]) -> Node:
        if self.depth == MAX_NESTING:
            raise DiceLimitError(f"The limit is {MAX_NESTING} levels of nesting in a formula.", start)
        self.depth += 1
        node = read_part()
        self.depth -= 1
        return node

    def dice(self, start: int, count: Node | None) -> Node:
        is_counted_out = isinstance(count, Constant) and type(count.value) is int
        parts = [] if count is None or is_counted_out else [count]
        text = "{}" if parts else "".join(self.text[start : self.position].split())
        piece = self.take(_DIE)
        while piece:
            text += piece
            at = self.position
            if not piece[-1].isdigit() and self.take(_OPEN):
                parts.append(Call(at, BRACKETS, self.formulas(at, ")")))
                text += "{}"
            elif piece[-1] in "<>=≥≤" and (name := self.take(_NAME)):
                parts.append(Name(at, name.lower()))
                text += "{}"
            else:
                text += self.take(_DIGITS)
            piece = self.take(_DICE_RULE)
        if parts:
            return OpenDice(start, text, tuple(parts))
        try:
            return Constant(start, dice_from(text))
        except EngineError as error:
            within = error.position if isinstance(error, DiceError) else 0
            raise DiceError(str(error), min(start + within, self.position)) from None

    def take(self, token: re.Pattern[str]) -> str:
        match = token.match(self.text, self.position)
        self.position = match.end() if match else self.position
        return match[0] if match else ""

    def take_symbol(self, token: re.Pattern[str]) -> str:
        self.skip_spaces()
        return self.take(token)

    def skip_spaces(self) -> int:
        while self.text[self.position : self.position + 1].isspace():
            self.position += 1
        return self.position

    def expected(self, what: str) -> DiceError:
        word = _NAME.match(self.source, self.position)
        found = word[0][:40] if word else self.source[self.position : self.position + 1]
        instead = f"found `{found}`" if found else "the formula ends"
        return DiceError(f"Expected {what}, but {instead}.", self.position)
