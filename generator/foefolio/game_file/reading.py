"""Reads game.yaml by its schema, and sets aside what is at fault so that the rest can be checked too."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

from foefolio.content.problems import FieldPath, Problem, ProblemsError, UnreadableError, quoted
from foefolio.content.reading import yaml_tree
from foefolio.content.reading.source import Source, read_text
from foefolio.content.schemas.loading import Schema, game_schema
from foefolio.content.schemas.normalise import Normaliser
from foefolio.content.schemas.validate import validate

_COLOUR = re.compile(r"#?((?:[0-9a-fA-F]{3}){1,2})")


@dataclass
class GameFile:
    source: Source
    about: dict[str, Any]
    """What it says, in the canonical spelling. All of it fits the schema."""
    _set_aside: set[str] = field(default_factory=set)
    """The names of what is not in `about`, for a fault."""
    _first_problems: int = 0

    @classmethod
    def read(cls, path: Path, label: str) -> GameFile:
        """Raises `ProblemsError` if nothing can be made of it."""
        source = Source(label)
        try:
            source.text = read_text(path)
            root = yaml_tree.only_mapping(
                source.text, "game", "Start the file with `name:` and the game's name."
            )
        except UnreadableError as error:
            source.refuse(error)
            raise ProblemsError(source.problems) from None
        reader = Normaliser(source, whole_file=True)
        file = cls(source, reader.read(root, game_schema()))
        file._check_format()
        validate(file.about, game_schema(), source, reader.reported, "The game")
        if source.is_full and source.failed:
            raise ProblemsError(source.problems)
        for fault in reader.reported:
            file._leave_out(fault)
        file.about.setdefault("name", "This game")
        file._read_accent()
        file._first_problems = len(source.problems)
        return file

    def problems(self) -> list[Problem]:
        """Each once, and none that only follows from what was set aside."""
        first, later = (
            self.source.problems[: self._first_problems],
            self.source.problems[self._first_problems :],
        )
        own = (each for each in later if not self._set_aside & set(re.findall(r"`([^`]+)`", each.cause)))
        return sorted({*first, *own})

    def _check_format(self) -> None:
        """A later format's keys are no mistakes, so nothing is said of them."""
        version, latest = self.about.get("format"), game_schema()["properties"]["format"]
        if isinstance(version, int) and version > latest["maximum"]:
            self.source.problems.clear()
            schema = {"type": "object", "properties": {"format": latest}}
            validate({"format": version}, schema, self.source, set())
            raise ProblemsError(self.source.problems)

    def _leave_out(self, fault: FieldPath) -> None:
        """A field or a kind loses the key that is at fault. Any other part of the game goes whole."""
        keys = [str(key) for key in takewhile(lambda step: isinstance(step, str), fault)]
        if not _is_in_schema(fault):
            return
        depth = 1 if keys[0] != "kinds" else len(keys) if keys[2:3] == ["fields"] else 3
        holder = self.about
        *way, last = keys[:depth]
        for step in way:
            holder = holder.get(step, {}) if isinstance(holder, dict) else {}
        lost = holder.pop(last, None) if isinstance(holder, dict) else None
        self._set_aside |= {last, *(way[1:2] if last == "fields" else ())}
        self._set_aside |= set(lost) if isinstance(lost, dict) else set()

    def _read_accent(self) -> None:
        if "accent" not in self.about:
            return
        if colour := _COLOUR.fullmatch(written := self.about.pop("accent")):
            digits = colour[1].lower()
            self.about["accent"] = "#" + (digits if len(digits) == 6 else "".join(2 * d for d in digits))
        else:
            mend = 'Write its red, green and blue in hexadecimal, in quotes, like `"#8a2b1f"`.'
            self.source.error(("accent",), "bad-game", f"{quoted(written)} is not a colour's code.", mend)


def _is_in_schema(path: FieldPath) -> bool:
    """An unknown key has been left out already, and what holds it may still be whole."""
    schema: Schema = game_schema()
    for step in path:
        inner = schema.get("items") if isinstance(step, int) else schema.get("properties", {}).get(step)
        inner = schema.get("additionalProperties", {}) if inner is None else inner
        if inner is False:
            return False
        schema = inner if isinstance(inner, dict) else {}
    return bool(path)
