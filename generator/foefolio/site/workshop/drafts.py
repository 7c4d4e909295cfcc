"""An entry that a reader is working on, and its place in the content folder."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from foefolio.content.problems import UnreadableError
from foefolio.content.reading.yaml_tree import Mapping as Fields
from foefolio.content.reading.yaml_tree import Scalar
from foefolio.content.schemas.shapes import fold
from foefolio.engine.frozen import frozen
from foefolio.site.workshop.editing.edits import tree_of

OWN = "~"
"""Stands for a folder in the route of a reader's own entry. No file's route can have it."""


@frozen
class Draft:
    id: str
    text: str
    folder: str = ""
    replaces: str = ""
    """The path of the site's entry that it is a change to, if it is one."""
    uses: tuple[tuple[str, str], ...] = ()
    """The file name by which it knows each of the reader's others, and that one's id."""
    known_as: str = ""
    """The file name by which the draft that is being compiled knows this one."""

    @classmethod
    def of(cls, creation: Mapping[str, Any]) -> Draft:
        own_id, text, folder, replaces = (
            creation.get(key, "") for key in ("id", "text", "folder", "replaces")
        )
        return cls(own_id, text, folder, replaces, tuple(creation.get("uses", {}).items()))

    @property
    def route(self) -> str:
        return posixpath.join(OWN, self.id)

    @cached_property
    def root(self) -> Fields | None:
        with suppress(UnreadableError):
            return tree_of(self.text)
        return None

    def field(self, name: str) -> str:
        """A word that is needed before the entry can be compiled."""
        pairs = self.root.pairs + self.root.merged if self.root else ()
        node = next((value for key, value in pairs if fold(key.text) == name), None)
        return node.text.strip() if isinstance(node, Scalar) and not node.is_null else ""
