"""What a hit or a failed save does, as far as it has been read."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from foefolio.engine.fights.sheets import Inflicted, Way
from foefolio.game_file.fight.prose.phrases import UnreadError


@dataclass
class Draft:
    steps: list[Way] = field(default_factory=list)
    """Each follows from the one before it: a hit, a question for the GM, a save."""
    damages: list[Way] = field(default_factory=lambda: [Way()])
    """The first step's damage, and its alternatives."""
    save: int | None = None
    heading: int | None = None
    """The step that a new sentence goes on with, if that is beyond doubt."""
    quoted: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """After any of these, no more effects are taken, since they may hang on it."""

    def copy(self) -> Draft:
        lists = {name: [*getattr(self, name)] for name in ("steps", "damages", "quoted", "unread")}
        return replace(self, **lists)  # type: ignore[arg-type]

    def is_empty(self, index: int) -> bool:
        step = self.steps[index]
        return not (step.damage or step.conditions or (index == 0 and self.damages[0].damage))

    def add_step(self, after: int | None, step: Way) -> int:
        """Only one thing can follow from a step. A question after a save keeps that save's numbers."""
        if after != len(self.steps) - 1 or self.unread:
            raise UnreadError
        if not step.rolls:
            step = replace(step, attack=self.steps[-1].attack, values=self.steps[-1].values)
        self.steps.append(step)
        return len(self.steps) - 1

    def inflict(self, index: int, conditions: list[Inflicted]) -> None:
        self.steps[index] = replace(
            self.steps[index], conditions=(*self.steps[index].conditions, *conditions)
        )

    def ways(self) -> list[Way]:
        """More damage that hangs on words is another way to attack, so that a critical hit doubles it."""
        first, *later = self.steps
        heads = [replace(first, damage=each.damage, label=each.label) for each in self.damages]
        plain: list[Way] = []
        if later and later[0].damage and not later[0].rolls and self.save != 0:
            more, plain = later.pop(0), heads
            heads = [
                replace(
                    each,
                    damage=each.damage + more.damage,
                    conditions=each.conditions + more.conditions,
                    label=", ".join(filter(None, (each.label, more.label))),
                )
                for each in plain
            ]
        start = len(plain) + len(heads)
        heads = [replace(each, then=start if later else None) for each in heads]
        chain = [replace(each, then=start + at, label="") for at, each in enumerate(later, 1)]
        return [*plain, *heads, *chain[:-1], *(replace(each, then=None) for each in chain[-1:])]
