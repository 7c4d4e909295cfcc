"""Frozen dataclasses that are quick to define and to make.

`dataclass(frozen=True)` compiles six methods for each class, which is most of an import's time in the
browser. Here five of them need no compiling, and `__init__` waits until it is first called.
"""

import sys
from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")

_IS_GUARDED = sys.platform != "emscripten"
"""The guard triples the time to make one. The browser goes without, as mypy and CPython check its code."""


@overload
def frozen(model: type[T], /) -> type[T]: ...
@overload
def frozen(*, eq: bool = True, kw_only: bool = False) -> Callable[[type[T]], type[T]]: ...


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(model: Any = None, /, *, eq: bool = True, kw_only: bool = False) -> Any:
    """In place of `dataclass(frozen=True)`, for a class that has no `InitVar`. A subclass takes it too."""

    def define(model: Any) -> Any:
        # Without one, `dataclass` would make it from the signature.
        model.__doc__ = model.__doc__ or model.__name__
        dataclass(model, kw_only=kw_only, init=False, repr=False, eq=False)
        methods = {"__init__": _LateInit(model), "__repr__": _repr} | (_comparing(model) if eq else {})
        methods |= {"__setattr__": _refuse, "__delattr__": _refuse} if _IS_GUARDED else {}
        for name, method in methods.items():
            if vars(model).get(name) is None:
                setattr(model, name, method)
        return model

    return define(model) if model else define


def _comparing(model: Any) -> dict[str, Any]:
    own = fields(model)
    compared = attrgetter(*[each.name for each in own if each.compare] or ["__class__"])
    names = [each.name for each in own if (each.compare if each.hash is None else each.hash)]
    hashed = attrgetter(*names or ["__class__"])

    def is_equal(self: object, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    return {"__eq__": is_equal, "__hash__": lambda self: hash(hashed(self))}


def _refuse(self: object, name: str, *value: object) -> None:
    raise FrozenInstanceError(f"cannot change field {name!r}")


@recursive_repr()
def _repr(self: Any) -> str:
    shown = [f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr]
    return f"{type(self).__qualname__}({', '.join(shown)})"


class _LateInit:
    """Stands for a class's `__init__` until that is asked for."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def __get__(self, instance: object, owner: type) -> Any:
        self._model.__init__ = init = _init_of(self._model)
        return init.__get__(instance, owner)


def _init_of(model: Any) -> Any:
    names: dict[str, Any] = {"_set": object.__setattr__, "_MISSING": MISSING}
    by_place, by_name, lines = ["_self"], list[str](), list[str]()
    for each in fields(model):
        parameter = value = name = each.name
        if each.default_factory is not MISSING:
            names[f"_make_{name}"], parameter = each.default_factory, f"{name}=_MISSING"
            value = f"_make_{name}()" + f" if {name} is _MISSING else {name}" * each.init
        elif not each.init:
            continue
        elif each.default is not MISSING:
            names[f"_usual_{name}"], parameter = each.default, f"{name}=_usual_{name}"
        if each.init:
            (by_name if each.kw_only else by_place).append(parameter)
        lines.append(f"_set(_self, {name!r}, {value})" if _IS_GUARDED else f"_self.{name} = {value}")
    if hasattr(model, "__post_init__"):
        lines.append("_self.__post_init__()")
    parameters = [*by_place, "*", *by_name] if by_name else by_place
    exec(f"def __init__({', '.join(parameters)}): {'; '.join(lines) or 'pass'}", names)
    names["__init__"].__qualname__ = f"{model.__qualname__}.__init__"
    return names["__init__"]
