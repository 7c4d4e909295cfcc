"""A file that is offered to the readers."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from foefolio.content.problems import UnreadableError
from foefolio.content.yaml_tree import Node, parse_documents

# Larger than an entry's limits, because one file may hold a whole book.
MAX_IMPORT_BYTES = 8_000_000
MAX_IMPORT_NODES = 500_000


@dataclass(frozen=True)
class Document:
    text: str

    @property
    def trees(self) -> list[Node]:
        """The text as YAML or JSON, parsed once however many readers ask. Raises `UnreadableError`."""
        if isinstance(self._parsed, UnreadableError):
            raise self._parsed
        return self._parsed

    @cached_property
    def _parsed(self) -> list[Node] | UnreadableError:
        try:
            return parse_documents(self.text, MAX_IMPORT_NODES)
        except UnreadableError as error:
            return error
