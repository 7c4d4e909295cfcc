"""What a game's importers and exporters are made of. docs/games.md describes it."""

import collections.abc
import json

from foefolio.content.outline import Outline, OutlineLine, Section
from foefolio.content.problems import Position, UnreadableError
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence, from_data
from foefolio.convert.control_characters import data_without_controls
from foefolio.convert.documents import Document
from foefolio.convert.drafts import Converted, Draft, Fields, Notes, Shelf, Shelved
from foefolio.convert.formats import Formats, LinkedWriter, Reader, Translated, Translator, Unread, Writer
from foefolio.convert.plain_outlines import in_words
from foefolio.convert.records import Record, as_data, as_text, texts_in
from foefolio.convert.surroundings import Surroundings
from foefolio.convert.text.drafting import Drafting
from foefolio.convert.text.furniture import without_book_marks
from foefolio.convert.text.hooks import TextHooks
from foefolio.convert.text.items import split_items
from foefolio.convert.text.lines import TextLine, rewritten
from foefolio.convert.text.passages import Passage
from foefolio.convert.text.plain import plain
from foefolio.engine import yaml_text

__all__ = [
    "Converted",
    "Document",
    "Draft",
    "Drafting",
    "Fields",
    "Formats",
    "LinkedWriter",
    "Mapping",
    "Node",
    "Notes",
    "Outline",
    "OutlineLine",
    "Passage",
    "Position",
    "Reader",
    "Record",
    "Scalar",
    "Section",
    "Sequence",
    "Shelf",
    "Shelved",
    "Surroundings",
    "TextHooks",
    "TextLine",
    "Translated",
    "Translator",
    "Unread",
    "UnreadableError",
    "Writer",
    "as_data",
    "as_text",
    "from_data",
    "in_words",
    "plain",
    "rewritten",
    "split_items",
    "texts_in",
    "to_json_text",
    "to_yaml",
    "without_book_marks",
]


def to_yaml(fields: collections.abc.Mapping[str, object]) -> str:
    """The fields in the order given, laid out as an author would, with no control characters."""
    return yaml_text.dump(data_without_controls(fields))


def to_json_text(fields: collections.abc.Mapping[str, object]) -> str:
    """The same, as JSON."""
    return json.dumps(data_without_controls(fields), ensure_ascii=False, indent=2) + "\n"
