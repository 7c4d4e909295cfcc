"""The stat block as the book prints it, for the reader of text, and the way from that to an entry."""

from __future__ import annotations

import re
from itertools import takewhile

from foefolio.game.formats import (
    Document,
    Draft,
    Drafting,
    Fields,
    Mapping,
    Notes,
    Passage,
    Position,
    Record,
    Sequence,
    TextHooks,
    as_text,
    from_data,
    plain,
    rewritten,
    without_book_marks,
)
from foefolio.game.text import fold
from foefolio.systems.draw_steel.formats import compendium, heads, obsidian, text_features
from foefolio.systems.draw_steel.formats.text_features import put
from foefolio.systems.draw_steel.formats.wording import phrase, unlinked
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS

_REQUIRED = ("level", "size", "speed", "stamina", "free_strike")
_NUMBERS = (*_REQUIRED, "ev", "turns", "stability", *CHARACTERISTICS)
_LISTS = ("immunities", "weaknesses", "movement")
_WORDS = (*_LISTS, "roles", "organization", "role", "ancestry", "with_captain", "languages")
_PRINTED = {
    # With `as`, a number keeps the words that follow it.
    "fields": {
        key: {"type": "number", "as": f"{{{key}}}", "optional": key not in _REQUIRED} for key in _NUMBERS
    }
    | dict.fromkeys((*_WORDS, "block_level", "block_type", "block_noun"), "text")
    | {"features": {"each": {"name": {}, "text": "prose"}}},
    "read": [
        "{name} (Level {block_level:number}[+][,] {block_type})",
        "{name} ({block_type} {block_noun:feature|features})",
        "{name}[,][ -] Level[:] {level:number}[,][ {roles}]",
    ],
    "rest": "features",
    "import": {
        "name": ["name", "item_name"],
        "signs": "free_strike, stability, block_type",
        "labels": {
            "immunities": "immunity",
            "weaknesses": "weakness",
            "movement": "movement modifiers",
            "features": "abilities, traits",
            **dict(zip(CHARACTERISTICS, ("MGT", "AGL", "REA", "INU", "PRS"), strict=True)),
        },
        "ignore": [*_NUMBERS, *_WORDS, "source", "name", "keywords", *compendium.BOOKKEEPING],
    },
}
_SIGN = re.compile(
    r"(?i:free.?strike|\bstability|features?\)\W*$)|Malice|MALICE|\(Level \d+\+?,? [A-Z][\w ]+\)\W*$", re.M
)
_STAT_ITEM = re.compile(r"\*\*([^*]{1,60}?)(?::\*\*|\*\*:) *(.+)")

# The book's symbols are letters of a font of its own, and are copied as those letters.
_WRAPPED = r"(.*(?:\n(?![23@#éí] |\n).*){0,3})\n"
_TIER_GLYPHS = re.compile(rf"^[1!á] (?![a-z]{{2}}){_WRAPPED}[2@é] {_WRAPPED}[3#í] ", re.MULTILINE)
_POTENCY_GLYPHS = re.compile(r"\b([marip]) ?< ?(-?\d+|[wvs]\b)\]?")
_POTENCIES = {"w": "WEAK", "v": "AVERAGE", "s": "STRONG"}
_CHANGES = {
    r"^Squad Pool .*\n(?:\d*\n)+": "",
    r"(?<=[A-Za-z])(LEVEL|EV)(?= \d)": r" \1",
    r"(<\d [A-Z]) (?=[a-z]{3})": r"\1",
    r"\bEV (?=[-–—](?!\d))": "EV: ",
    r"^(#+ [^\d\n]+ Malice)$": r"\1 (Malice Features)",
    r"(?i)^(.{1,60} Malice)\s((?:Level \d+\+? )?Malice Features)$": r"\1 (\2)",
    r"^(?!#)(.*under the DRAW STEEL Creator License)": r"# \1",
}
_OF_BOOKS = {
    r"(?<=\d)for four": "",
    r"^(?!Level)(.*) ·\s(.*(?:\n[a-z].*)?) ·\s(.*(?:\n[a-z].*)?)": r"\1 \2 \3",
    r"^(Self|Melee \d+|Ranged \d+) · ": r"\1 ",
    r"^([A-Z][^.\n]*) ((?:Free m|M)aneuver|(?:Free t|T)riggered action|(?:Move|No) action)$": r"\1 (\2)",
    r"^For the GM$": "# For the GM",
}
# A browser copies a table with tabs between its cells, each of which has a value over its label.
_COPIED_ROW = re.compile(r"^[^\t\n]{1,99}\n(?:[A-Za-z ]{4,12}\t.*\n)+[A-Za-z ]{4,12}$", re.MULTILINE)
_COPIED_HEAD = r"^(.+)\n+([^\t\n]+)\t[^\t\n]*\t(Level \d+)\t([^\t\n]*)\t(.*)$"


def read_front_matter(document: Document) -> list[Draft]:
    """Newer feature blocks are whole in their front matter. A creature there lacks its abilities."""
    front = Record(document.front_matter or Mapping(Position()), Notes())
    if obsidian.has_fence(document.text) or not document.body.strip() or _is_data(document.body):
        return []
    if fold(as_text(front.peek("type"))) in ("featureblock", "dynamicterrain") and front.has("features"):
        return [compendium.read_block(front, "featureblock", aggregated=False)]
    if not front.has("free_strike") or re.search("(?i)free strike\\W*(?:\\d|\\|)|stability", document.body):
        return []
    cause = "This note has no table of statistics and no `ds-statblock` fence, so it is not imported."
    mend = "Import the Steel Compendium's YAML or JSON, or its Markdown as it is published."
    front.notes.error(Position(), "unknown-format", cause, mend)
    return [Draft(Fields(Position(), {}), front.notes)]


def _reworded(document: Document) -> str:
    text = document.body
    if not _SIGN.search(text) or _is_data(text) or obsidian.has_fence(text) or read_front_matter(document):
        return ""
    if re.search(r"^Level \d+ [a-z ]*· ", text, re.MULTILINE):
        text = rewritten(without_book_marks(text), _OF_BOOKS)
    # A PDF parts a word in small capitals after its first letter.
    text = re.sub(r"(?m)^.*L EVEL \d.*", lambda line: re.sub(r"\b([A-Z]) (?=[A-Z]{2})", r"\1", line[0]), text)
    text = rewritten(_TIER_GLYPHS.sub(r"≤11 \1\n12-16 \2\n17+ ", unlinked(text)), _CHANGES)
    if "\t" in text:
        text = _COPIED_ROW.sub(_labelled_cells, rewritten(text, {_COPIED_HEAD: r"\1 \3 \4\n\2 \5"}))
    return _POTENCY_GLYPHS.sub(lambda found: f"{found[1].upper()}<{_POTENCIES.get(found[2], found[2])}", text)


def _labelled_cells(row: re.Match[str]) -> str:
    cells = (cell.partition("\n") for cell in row[0].split("\t"))
    return "\n".join(f"{label}: {value}" for value, _, label in cells if label) + "\n"


def _is_data(body: str) -> bool:
    first = next(
        (line for line in body.split("\n") if line.strip() and not line.startswith(("#", "```"))), ""
    )
    return bool(re.match(r"(?:- )?[a-z_]+:|\s*\[?\s*\{(?!\{)|\[$", first))


def _put_loose(passage: Passage, draft: Drafting) -> None:
    """Words above the numbers are its organization and role, its keywords or its cost."""
    numbers = draft.places.get("stamina", passage.position)
    for line in passage.lines:
        text, item = phrase(plain(line.text)), _STAT_ITEM.fullmatch(line.text)
        if labelled := re.fullmatch(r"(?i)keywords:? (.+)", text):
            draft.values["keywords"] = labelled[1]
        elif item:
            draft.extend("stats", [(item[1], item[2])], line.position)
        elif text and line.position > numbers:
            draft.values["description"] = f"{draft.values.get('description', '')}\n\n{text}".strip()
        elif text:
            roles = " ".join(takewhile(heads.is_role, text.split()))
            rest = text[len(roles) :].strip()
            is_role = "keywords" in draft.values and "," not in rest and not rest[:1].isdigit()
            own = {"roles": roles, "cost" if rest[:1].isdigit() else "keywords": rest}
            for name, value in ({"roles": text} if is_role else own).items():
                if value:
                    draft.values[name] = f"{draft.values.get(name, '')} {value}".strip()
                    draft.places.setdefault(name, line.position)


def _finished(draft: Draft) -> Draft:
    """Spells the printed fields as the Compendium's YAML does, and has them read as that is."""
    values, block = dict(draft.fields), Mapping(draft.fields.position)
    own: dict[str, str] = {name: values.pop(name) for name in ("notes", "family", "credit") if name in values}
    words = " ".join(values.pop(name, "") for name in ("block_type", "block_noun")).strip()
    level, _, roles = values.pop("level", values.pop("block_level", "")).partition(" ")
    is_creature = not words or "free_strike" in values
    if is_creature:
        values["roles"] = values.get("roles") or roles or words
    values |= {"level": level.rstrip(","), "featureblock_type": "" if is_creature else words, "kind": ""}
    for name, label in () if is_creature else (("immunities", "Immunity"), ("weaknesses", "Weakness")):
        values.setdefault("stats", []).extend([(label, values.pop(name))] if name in values else [])
    stats, features = Sequence(block.position), Sequence(block.position)
    for each in values.pop("features", ()):
        # One that stood after a label, or in a table's cell, is only a name and its text.
        features.items.append(each if isinstance(each, Mapping) else from_data(each, each.position))
    for name, text in values.pop("stats", ()):
        if fold(name) in ("ev", "stamina", "size"):
            values.setdefault(fold(name), text)
        else:
            stats.items.append(stat := Mapping(block.position))
            put(stat, "name", name, block.position)
            put(stat, "value", text, block.position)
    for name, value in values.items():
        text = value.removesuffix(" for four").removesuffix(" each round")
        if text:
            text = text.replace(";", ",") if name in _LISTS else text
            put(block, name, text, draft.fields.locate((name,)))
    put(block, "stats", stats, block.position)
    put(block, "features", features, block.position)
    read = compendium.read_block(
        Record(block, draft.notes), "statblock" if is_creature else "featureblock", False
    )
    read.fields.update(own)
    return read


HOOKS = TextHooks(
    _reworded,
    text_features.opens,
    {"": _put_loose, "features": text_features.put_features},
    _finished,
    printed=_PRINTED,
    rule_words=("maneuver", "edge", "bane", "terrain", "square"),
)
