"""The formats of other Draw Steel tools."""

from foefolio.convert.formats import Formats, Reader
from foefolio.systems.draw_steel.formats import compendium, folders, forge_steel, malice, obsidian

FORMATS = Formats(
    readers=(
        Reader("Steel Compendium YAML or JSON", (".yaml", ".yml", ".json"), compendium.read),
        Reader("Forge Steel", (".ds-monster", ".ds-monster-group", ".json"), forge_steel.read),
        Reader("Obsidian notes with `ds-statblock` fences", (".md", ".markdown"), obsidian.read),
    ),
    shelve=folders.shelve,
    link=malice.link,
    signed=frozenset({"roll"}),
)
