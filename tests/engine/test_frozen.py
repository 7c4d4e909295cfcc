"""`frozen` gives what `dataclass(frozen=True)` does."""

import pickle
from dataclasses import KW_ONLY, FrozenInstanceError, dataclass, field, replace

import pytest

from foefolio.engine import frozen as module
from foefolio.engine.frozen import frozen


@frozen
class Coin:
    worth: int


def purses(decorate):
    @decorate
    class Bag:
        name: str
        size: int = 1
        _: KW_ONLY
        items: list = field(default_factory=list, hash=False)

    @decorate
    class Purse(Bag):
        coins: int = 0
        note: str = field(default="", compare=False, repr=False)
        seen: dict = field(default_factory=dict, init=False, compare=False)

        def __post_init__(self):
            self.seen["size"] = self.size

    return Bag, Purse


@pytest.mark.parametrize("is_guarded", [True, False])
def test_it_makes_compares_and_shows_as_a_dataclass_does(monkeypatch, is_guarded):
    monkeypatch.setattr(module, "_IS_GUARDED", is_guarded)

    def seen(bag, purse):
        made = [purse("a"), purse("a", 1, 0, "x"), purse("a", items=[1]), purse("b", 2, 3), bag("a")]
        made.append(replace(made[3], size=5))
        assert made[0].items is not made[1].items
        with pytest.raises(TypeError, match=r"Bag.__init__\(\) takes from 2 to 3 positional"):
            bag("a", 1, [])
        alike = [(one == other, hash(one) == hash(other)) for one in made for other in made]
        return alike, [(repr(each), vars(each)) for each in made]

    assert seen(*purses(frozen)) == seen(*purses(dataclass(frozen=True)))


def test_a_field_cannot_be_changed():
    coin = pickle.loads(pickle.dumps(Coin(5)))
    with pytest.raises(FrozenInstanceError):
        coin.worth = 6
    with pytest.raises(FrozenInstanceError):
        del coin.worth
    assert coin == Coin(5)


def test_without_eq_each_is_itself():
    @frozen(eq=False, kw_only=True)
    class Mark:
        name: str = ""

    assert len({Mark(name="a"), Mark(name="a")}) == 2
