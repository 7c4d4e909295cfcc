"""Notes for Obsidian's Fantasy Statblocks plugin, with a creature in a fence or in the front matter."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

from foefolio.game.formats import Document, Mapping, Notes, Position, Translated, UnreadableError
from foefolio.game.text import fold, lines_without_pictures, quoted, without_wiki_links
from foefolio.systems.fifth_edition.formats.creatures import Creature, Feature, Value, as_markdown, noted

LISTS = (
    *("traits", "actions", "bonus_actions", "reactions"),
    *("legendary_actions", "mythic_actions", "lair_actions"),
)
_SETTINGS = (
    "statblock statblock-link layout bestiary dice render export columns columnWidth columnHeight "
    "forceColumns obsidianUIMode cssclass cssclasses tags aliases title"
)
_OTHER_LAYOUT = re.compile(
    r"pathfinder|starfinder|pf ?[12]|fate|13th|daggerheart|3\.5|\b[34]e", re.IGNORECASE
)
_LOCAL_LINK = re.compile(r"!?\[([^\[\]]{1,300})\]\((?!https?:)(?:[^()\n]|\([^()\n]*\)){1,500}\)")
_HEADING = re.compile(r"#{1,6} +(.*)")
_FRONT_MATTER = re.compile(r"\s*--- *\n(.*?\n)---", re.DOTALL)
_BLOCK_ID = re.compile(r"\^[\w-]+\s*")


def read(document: Document) -> list[Translated]:
    if "statblock" not in document.text:
        return []
    lines = document.body.split("\n")
    fences = [fence for fence in document.fences if fence.info.lower() == "statblock"]
    for fence in fences:
        lines[fence.first - 1 : fence.last] = [""] * (fence.last - fence.first + 1)
    blocks = [(fence.first, _parsed(fence.body, fence.first)) for fence in fences]
    head = _FRONT_MATTER.match(document.text)
    front = _parsed(head[1], head.string.count("\n", 0, head.start(1))) if head else None
    if head and front and all(re.search(rf"(?m)^\W?{key}\W?:", head[1]) for key in ("statblock", "stats")):
        # A fence then only shows what the front matter holds.
        blocks, front = [(1, front), *(each for each in blocks if not _recalled(each[1]))], None
    if not any(isinstance(block, UnreadableError) or _is_monster(Value(block)) for _, block in blocks):
        return []
    starts = [
        0,
        *(_start(lines, above, own) for (above, _), (own, _) in pairwise(blocks)),
    ]
    ends = [*starts[1:], len(lines)]
    shared = front if len(blocks) == 1 and isinstance(front, Mapping) else None
    return [
        _translated(block, shared, lines[start:end], start + 1, PurePath(document.name).stem)
        for (_, block), start, end in zip(blocks, starts, ends, strict=True)
    ]


def _parsed(body: str, line: int) -> Mapping | UnreadableError:
    """The plugin takes links out before it reads YAML, so they need no quotes."""
    text = _LOCAL_LINK.sub(r"\1", without_wiki_links(body))
    try:
        trees = Document("\n" * line + text).trees
    except UnreadableError as error:
        return error
    return next((tree for tree in trees if isinstance(tree, Mapping)), Mapping(Position(line)))


def _recalled(block: Mapping | UnreadableError) -> str:
    """The creature in the plugin's bestiary that it takes its numbers from."""
    if isinstance(block, UnreadableError) or (own := Value(block))["stats"]:
        return ""
    return (own["monster"] or own["creature"] or own["extends"]).peek()


def _is_monster(block: Value) -> bool:
    layout = block["layout"].peek()
    has_numbers = len(block["stats"].cells) == 6 and (block.has("cr") or block.has("ac", "hp", "size"))
    return (has_numbers and not _OTHER_LAYOUT.search(layout)) or ("5e" in layout.lower() and block.has("hp"))


def _start(lines: list[str], above: int, own: int) -> int:
    """Where the text about a block starts: at the highest heading since the block above."""
    headings = [at for at in range(above, own) if _HEADING.match(lines[at])]
    return min(headings, key=lambda at: (lines[at].index(" "), -at), default=above)


def _translated(
    block: Mapping | UnreadableError, front: Mapping | None, lines: list[str], first: int, stem: str
) -> Translated:
    """`lines` are those about it, from the line with the number `first`."""
    notes = Notes()
    if isinstance(block, UnreadableError):
        notes.refuse(block)
        return Translated(Mapping(block.position), notes)
    if name := _recalled(block):
        cause = (
            f"This block takes its numbers from {quoted(name)} in the plugin's bestiary, so it is left out."
        )
        notes.warn(block.position, "left-out", cause, "Write it as a variant, with `extends`.")
        return Translated(None, notes)
    if not _is_monster(Value(block)):
        cause = "This block is not in the layout for fifth edition, which has `stats` and `cr`."
        notes.error(block.position, "unknown-format", cause, "Add them, or remove the block.")
        return Translated(Mapping(block.position), notes)
    own = {fold(key.text) for key, _ in block.pairs}
    # A note's own `type` and `subtype` sort it in its vault.
    own |= {"subtype"} if "type" in own else set()
    more = [(key, value) for key, value in (front.pairs if front else ()) if fold(key.text) not in own]
    creature = Creature(Value(replace(block, pairs=block.pairs + more)), notes)
    name = creature["name"].take() or creature["title"].peek() or stem
    creature.put("name", name, creature.source)
    lore = _lore(lines_without_pictures(lines, first, notes), name)
    creature.put("description", [creature["description"].take(), lore], creature.source)
    _translate(creature)
    return creature.translated()


def _lore(lines: list[str], name: str) -> str:
    """Without the headings that only name the creature or have nothing under them."""
    kept: list[str] = []
    below = 0
    for line in reversed(lines):
        heading = _HEADING.match(line)
        level = line.index(" ") if heading else 7
        title = fold(_LOCAL_LINK.sub(r"\1", html.unescape(heading[1]))) if heading else ""
        if not (_BLOCK_ID.fullmatch(line) or (heading and (below <= level or fold(name).startswith(title)))):
            kept.append(line)
            below = level if line.strip() else below
    return re.sub(r"\n{3,}", "\n\n", as_markdown("\n".join(reversed(kept))))


def _translate(creature: Creature) -> None:
    source = creature.source
    source.drop(_SETTINGS)
    creature.leave_out_picture("image")
    creature.move(credit="source", initiative="modifier")
    creature.put_passive_perception()
    creature.put("ac", noted(source["ac"].take(), source["ac_class"].take()), source["ac"])
    if len(source["stats"].cells) == 6:
        creature.put("scores", list(map(Value.take, source["stats"].cells)), source["stats"])
    for name, key in (("saves", "saves"), ("skills", "skillsaves")):
        creature.put(name, ", ".join(_bonuses(source[key])), source[key])
    creature.put_legendary_uses(source["legendary_description"].take(), source["legendary_description"])
    creature.keep("Mythic actions", source["mythic_description"].take(), source["mythic_description"])
    for name in LISTS:
        creature.put_features(name, [(_feature(item), item) for item in source[name]])
    if spells := _spells(source["spells"], source["spellsNotes"].take()):
        creature.put("traits", [{"name": "Spellcasting", "text": spells}], source["spells"])
    effects = [_paragraph(_feature(item)) for item in source["regional_effects"]]
    creature.put("regional_effects", effects, source["regional_effects"])


def _bonuses(value: Value) -> Iterator[str]:
    for item in value:
        if item.has("name", "desc"):
            yield f"{item['name'].take()} {item['desc'].take()}"
        else:
            yield from (
                [f"{key} {bonus.take()}" for key, bonus in item.pairs if bonus]
                if item.pairs
                else [item.take()]
            )


def _feature(item: Value) -> Feature:
    """`{name, desc}`, or `[name, desc]` in older notes."""
    if not item.pairs:
        first, *rest = map(Value.take, item.cells)
        return {"name": first, "text": ", ".join(rest)} if rest else {"name": "", "text": first}
    # These repeat the text.
    item.drop("attack_bonus damage_dice damage_bonus")
    paragraphs = [item["desc"].take(), *(_paragraph(_feature(each)) for each in item["traits"])]
    return {"name": item["name"].take(), "text": "\n\n".join(paragraphs)}


def _paragraph(feature: Feature) -> str:
    return f"**{feature['name'].rstrip('.')}.** {feature['text']}" if feature["name"] else feature["text"]


def _spells(spells: Value, note: str) -> str:
    """A line that ends in a colon introduces those after it."""
    lines = filter(None, map(Value.take, spells.cells))
    blocks = [
        f"\n{line}\n" if line.endswith((":", ".")) or ":" not in line else f"- {line}" for line in lines
    ]
    return re.sub(r"\n{3,}", "\n\n", "\n".join([*blocks, f"\n{note}"])).strip()
