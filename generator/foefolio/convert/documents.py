"""A file that is offered to the readers."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from foefolio.content.problems import UnreadableError
from foefolio.content.prose.front_matter import FRONT_MATTER
from foefolio.content.prose.parsed import Fence, parse
from foefolio.content.reading import yaml_mistakes
from foefolio.content.reading.yaml_tree import Mapping, Node, parse_documents
from foefolio.content.schemas.shapes import fold
from foefolio.convert.drafts import Notes

# Larger than an entry's limits, because one file may hold a whole book.
MAX_IMPORT_BYTES = 8_000_000
MAX_IMPORT_NODES = 500_000

# Copying from a web page or a chat brings no-break spaces, and a fence around the whole.
_STRUCTURAL_SPACE = re.compile("^[ \u00a0-]+|:\u00a0+", re.MULTILINE)
_COMMENTS_ABOVE_JSON = re.compile(r"(?://.*\n)+(?=\s*[\[{])")
_FENCED = re.compile(r"```(?:ya?ml|json)?(\n.*\n)```\s*", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Document:
    text: str
    name: str = ""
    """Its file's name. Pasted text has none."""
    is_game_named: bool = False
    """Whether the user has said which game it is for, so that a poor fit is worth explaining."""
    is_named: bool = True
    """Whether the user named this very file, and not only its folder."""

    @property
    def trees(self) -> list[Node]:
        """The text as YAML or JSON, parsed once however many readers ask. Raises `UnreadableError`."""
        if isinstance(self._parsed, UnreadableError):
            raise self._parsed
        return self._parsed

    @cached_property
    def front_matter(self) -> Mapping | None:
        """A note's fields, if it has any that can be read."""
        with suppress(UnreadableError):
            found = FRONT_MATTER.match(self.text)
            trees = Document(self.text[: found.end("fields")]).trees if found else []
            return next((tree for tree in trees if isinstance(tree, Mapping)), None)
        return None

    @cached_property
    def body(self) -> str:
        """A note with blank lines for its front matter."""
        found = FRONT_MATTER.match(self.text)
        # A stat block may stand between two rules.
        has_fields = found and re.match(r"[\w\"'#-]", found["fields"])
        return "\n" * found[0].count("\n") + self.text[found.end() :] if found and has_fields else self.text

    @property
    def fences(self) -> list[Fence]:
        return parse(self.text).fences

    def note_mistakes(self, node: Node, notes: Notes) -> None:
        """Notes where YAML has dropped or joined some of the text in a part of `trees`."""
        for mistake in yaml_mistakes.in_tree(node, self._lines):
            note = notes.error if mistake.severity == "error" else notes.warn
            note(mistake.position, mistake.code, mistake.cause, mistake.mend)

    @cached_property
    def _lines(self) -> list[str]:
        return _as_meant(self.text).split("\n")

    @cached_property
    def _parsed(self) -> list[Node] | UnreadableError:
        try:
            return parse_documents(_as_meant(self.text), MAX_IMPORT_NODES, max_retry=MAX_IMPORT_BYTES)
        except UnreadableError as error:
            return error


def is_native(node: Node) -> bool:
    """Whether it is a Foefolio entry already."""
    pairs = node.pairs + node.merged if isinstance(node, Mapping) else []
    return {"system", "kind"} <= {fold(key.text) for key, _ in pairs}


def _as_meant(text: str) -> str:
    """Every value stays on its line and in its column."""
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if (start := _COMMENTS_ABOVE_JSON.match(text)) is not None:
        text = "\n" * start[0].count("\n") + text[start.end() :]
    return _STRUCTURAL_SPACE.sub(lambda match: match[0].replace("\u00a0", " "), text)
