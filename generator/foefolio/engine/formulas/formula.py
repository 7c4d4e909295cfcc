"""A parsed formula."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import cached_property, lru_cache, reduce
from itertools import repeat

from foefolio.engine.formulas import parsing, working
from foefolio.engine.formulas.evaluating import Evaluator, Scope
from foefolio.engine.formulas.functions import FUNCTIONS
from foefolio.engine.formulas.lookups import Lookups
from foefolio.engine.formulas.nodes import Call, Name, Node, walk
from foefolio.engine.formulas.values import Value, is_true, part_of
from foefolio.engine.formulas.working import Labels
from foefolio.engine.frozen import frozen

Paths = Mapping[str, Sequence[str]]
"""Names, each with its parts if it has dots."""
_UNKNOWN = repeat(...)


@frozen
class Formula:
    """Its methods raise `DiceError`, with a position in `text`, for a fault such as dividing by 0."""

    text: str
    root: Node = field(compare=False, repr=False)

    @cached_property
    def names(self) -> tuple[tuple[str, int], ...]:
        """Each name that it uses, in lower case and with its dots, and its position."""
        return tuple((node.name, node.position) for node in walk(self.root) if isinstance(node, Name))

    @cached_property
    def uses(self) -> frozenset[str]:
        """What it needs in its scope: `scores` for `scores.dex`."""
        return frozenset(name.partition(".")[0] for name, _ in self.names)

    @cached_property
    def lookups(self) -> tuple[tuple[str, int], ...]:
        """Each name that it calls which is no function, and its position."""
        calls = (node for node in walk(self.root) if isinstance(node, Call))
        named = (call for call in calls if call.name.isidentifier())
        return tuple((call.name, call.position) for call in named if call.name not in (*FUNCTIONS, "not"))

    @cached_property
    def paths(self) -> Paths:
        return {name: name.split(".") if "." in name else () for name, _ in self.names}

    def value(self, scope: Scope, lookups: Lookups | None = None) -> Value:
        return Evaluator(scope, lookups or {}).value(self.root)

    def arguments(self, scope: Scope, lookups: Lookups) -> list[Value]:
        """What it gives to the call that it consists of."""
        parts = self.root.parts if isinstance(self.root, Call) else ()
        return [Evaluator(scope, lookups).value(part) for part in parts]

    def holds(self, scope: Scope, lookups: Lookups | None = None) -> bool:
        return is_true(self.value(scope, lookups))

    def working(self, scope: Scope, lookups: Lookups | None = None, named: bool | Labels = False) -> str:
        """`(18 − 10) / 2 = 4` or, if `named` is true or gives labels, `10 − difficulty 3 + skill 2 = 9`."""
        labels = ({} if named else None) if isinstance(named, bool) else named
        return working.working(self.root, Evaluator(scope, lookups or {}), labels)

    def reason(self, scope: Scope, lookups: Lookups, labels: Labels) -> str:
        """What decides a condition, put so that it is true: `total 12 < AC 15` for `total >= ac`."""
        return working.reason(self.root, Evaluator(scope, lookups), labels)

    def __str__(self) -> str:
        return self.text


def given(paths: Paths, scope: Scope) -> list[object]:
    """The value of each name, or `...` if it is not known. A formula's own depends on nothing else."""
    if not any(paths.values()):
        return [*map(scope.get, paths, _UNKNOWN)]
    return [
        reduce(part_of, path[1:], scope[path[0]])
        if path and name not in scope and path[0] in scope
        else scope.get(name, ...)
        for name, path in paths.items()
    ]


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Raises `DiceError` with the position of the fault."""
    return Formula(text, parsing.read(text))


@lru_cache(maxsize=1024)
def parse_text(text: str) -> Formula:
    """Words with formulas in braces, and no quotation marks around them."""
    return Formula(text, parsing.read(text, is_text=True))
