"""The formats of other tools for fifth edition."""

from foefolio.game.formats import Formats, LinkedWriter, Translator, Unread
from foefolio.systems.fifth_edition.formats import exports, fantasy_statblocks, finishing, json_files

_PASTE = "Copy its stat block as text, and import that."
_OTHER_GAME = "Give that game a game.yaml of its own. To read the file all the same, add `--from`."

FORMATS = Formats(
    translators=(
        Translator(
            "5etools, Open5e, Improved Initiative or 5e-database JSON", (".json",), "monster", json_files.read
        ),
        Translator("Fantasy Statblocks notes", (".md", ".markdown"), "monster", fantasy_statblocks.read),
    ),
    unread=(
        Unread(
            "an actor of Foundry's dnd5e system",
            r'"systemId":\s*"dnd5e"|"abilities":\s*\{\s*"str":\s*\{\s*"value"',
            f"Of Foundry's actors, only Draw Steel's are read. {_PASTE}",
        ),
        Unread(
            "an actor of a Foundry system for Pathfinder",
            r'"systemId":\s*"pf[12]e?"|"saves":\s*\{\s*"fortitude":\s*\{',
            "Of Foundry's actors, only Draw Steel's are read.",
        ),
        Unread("a character from Roll20", r'"attribs":\s*\[|"name":\s*"npc_(?:ac|challenge|type)"', _PASTE),
        Unread(
            "a table of Open5e's second database",
            r'"model":\s*"api_v2\.creature',
            "Its creatures' actions are in other files. Save what its API answers for them, and import that.",
        ),
        Unread("Fight Club's XML", r"<compendium[\s>]|<monster>\s*<name>", _PASTE),
        Unread("Fantasy Grounds' XML", r'<(?:ac|hp|cr) type="(?:number|string)">', _PASTE),
        Unread("a file from Tetra-cube", r'"strPoints":', "Import its Markdown view instead."),
        Unread("a file from CritterDB", r'"numHitDie":', "Import its Homebrewery export instead."),
        Unread("a file from D&D Beyond", r'"challengeRatingId":|"baseHitPoints":', _PASTE),
        Unread(
            "a stat block for Pathfinder or third edition",
            r"\btouch \d+, flat-footed \d|\bFort\W{1,6}\d+.{0,40}\bRef\W{1,6}\d+.{0,40}\bWill\W{1,6}\d",
            _OTHER_GAME,
        ),
        Unread(
            "a stat block for fourth edition",
            r"\bFortitude\W{1,4}\d+\W{1,6}Reflex\W{1,4}\d+\W{1,6}Will\W{1,4}\d",
            _OTHER_GAME,
        ),
        Unread(
            "a Fantasy Statblocks note that only names a creature of the plugin's bestiary",
            r"(?:```|~~~) ?statblock\n[> ]*(?:monster|creature):",
            "Import the note that holds its numbers.",
            is_certain=False,
        ),
        Unread(
            "a Fantasy Statblocks note in a layout for another game",
            r"(?:```|~~~) ?statblock\n(?![> ]*(?:monster|creature):)",
            "Only the layout for fifth edition, with `stats` and `cr`, is read.",
        ),
    ),
    writers={
        "homebrewery": LinkedWriter(".md", ("monster",), exports.homebrewery),
        "fantasy-statblocks": LinkedWriter(".md", ("monster",), exports.fantasy_statblocks),
    },
    gather=finishing.gather,
)
