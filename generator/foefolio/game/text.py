"""Reading words as people type them, and wording a problem as the compiler does."""

from foefolio.content.problems import closest, either, quoted, suggest
from foefolio.content.prose.syntax import without_wiki_links
from foefolio.content.routes import slug
from foefolio.content.schemas.shapes import fold
from foefolio.content.schemas.written import split_words, whole_number
from foefolio.convert.control_characters import without_controls
from foefolio.convert.records import label_of
from foefolio.convert.text.dice_roller import without_dice_roller
from foefolio.convert.text.items import as_sentence, lower_dice
from foefolio.convert.text.pictures import leave_out_picture, lines_without_pictures

__all__ = [
    "as_sentence",
    "closest",
    "either",
    "fold",
    "label_of",
    "leave_out_picture",
    "lines_without_pictures",
    "lower_dice",
    "quoted",
    "slug",
    "split_words",
    "suggest",
    "whole_number",
    "without_controls",
    "without_dice_roller",
    "without_wiki_links",
]
