"""The formats of other Draw Steel tools."""

from foefolio.game.formats import Formats, LinkedWriter, Reader, Writer
from foefolio.systems.draw_steel.formats import (
    compendium,
    compendium_export,
    folders,
    forge_steel,
    malice,
    obsidian,
    outline,
    text_blocks,
)
from foefolio.systems.draw_steel.formats.foundry import actor_export, actors, families

FORMATS = Formats(
    readers=(
        Reader("Steel Compendium YAML or JSON", (".yaml", ".yml", ".json"), compendium.read),
        Reader("Forge Steel", forge_steel.SUFFIXES, forge_steel.read),
        Reader("Foundry VTT actors", actors.SUFFIXES, actors.read, is_conclusive=True),
        Reader("Obsidian notes with `ds-statblock` fences", (".md", ".markdown"), obsidian.read),
        Reader("Steel Compendium notes", (".md", ".markdown"), text_blocks.read_front_matter),
    ),
    writers={
        "steel-compendium": Writer(".yaml", compendium_export.write),
        "obsidian": Writer(".md", obsidian.write),
        "foundry": LinkedWriter(".json", ("creature",), actor_export.write),
    },
    text=text_blocks.HOOKS,
    outline=outline.outline,
    shelve=folders.shelve,
    gather=families.gather,
    link=malice.link,
    signed=frozenset({"roll"}),
)
