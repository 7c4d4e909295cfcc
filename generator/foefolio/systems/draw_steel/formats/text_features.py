"""Reads the features of a stat block in text, into the fields of the Compendium's YAML."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from foefolio.game.formats import (
    Drafting,
    Mapping,
    Node,
    Passage,
    Position,
    Scalar,
    Sequence,
    TextLine,
    plain,
)
from foefolio.systems.draw_steel.formats.wording import ICONS

_HEADING = re.compile(
    r"(?P<icon>[^\w\s*|>-]{0,4}) ?\*\*(?P<title>[^*]{1,200})\*\*(?P<cost> \(?\d[\w +-]{0,30}\)?)?"
)
_BRACKETED = re.compile(r"(.+?) \(([^()]+)\)")
_IS_COST = re.compile(r"\d|signature|villain action|encounter", re.IGNORECASE)
_ADVANCEMENT = re.compile(r"level (\d{1,2}) .*advancement", re.IGNORECASE)
_LABELLED = re.compile(
    r"(?:- (?=\*\*\d))?\*\*(?P<label>[^*]{1,100}?)(?::\*\*|\*\*:|(?<=\))\*\*) ?(?P<text>.*)"
)
_COST = r"\d{1,2}(?:\+|[-–]\d{1,2})? (?:Malice|VP)(?: per \w+)?"
_PLAIN_LABEL = re.compile(
    rf"(?P<label>Effect|Trigger|Special|Solo Turns|End Effect|{_COST}|(?:[A-Z][a-z]+ ?){{1,3}}(?=:))"
    r"(?::\s*| (?=[A-Z\d])|$)(?P<text>.*)"
)
_ROLL = re.compile(r"((?:power roll|2d10)(?: ?[-+−–] ?[\w ,−]{1,60})?):?", re.IGNORECASE)
_TIER = re.compile(
    r"(?:[-*+•✦★✸] *){0,2}\**(?:(≤ ?11|<= ?11|11 or (?:lower|less)|Tier 1)|(12 ?[-–] ?16|Tier 2)"
    r"|(17 ?\+|17 or (?:higher|more)|(?<=[✦★✸] )17|Tier 3))(?: \([-–+≤<=\d ]{2,7}\))?"
    r"(?:[:*]{1,3}|\s|$)\s*(.*)"
)
_ACTION = r"(?:(?:main|move|no|(?:free )?triggered) )?action|(?:free )?(?:maneuver|triggered)"
# What may follow a feature's name, or stand on a line of its own below it.
_MARK = re.compile(
    rf"(?i:[ ◆•|,]*(?:\( ?)?\b(?:(?P<ability_type>signature(?: ability)?|villain action(?: ?\d)?)"
    rf"|(?P<cost>{_COST})|(?P<roll>(?:2d10|power roll) ?[-+−–] ?\d+)"
    rf"|(?P<usage>(?<![a-z] )(?:{_ACTION})|main action))\)?)$"
)
_ICON = re.compile(r"(?:[^\w\s*(]{1,3}|[a-z]) (?=[A-Z“\"'‘])")
_KEYWORD = r"(?i:area|charge|magic|melee|psionic|ranged|strike|weapon)"
_KEYWORDS = rf"(?:{_KEYWORD}|[A-Z]\w+(?=, ))(?:, \w+)*?(?:, {_KEYWORD})?"
_REACH = (
    r"(?i:(?:melee|ranged) \d+|self|special|\d+(?: [x×] \d+)? (?:burst|aura|cube|line|wall)(?: within \d+)?)"
)
_HEAD_LINES = [
    re.compile(pattern)
    for pattern in (
        rf"Keywords:? (?P<keywords>.+?)(?: (?:Type:? )?(?P<usage>(?i:{_ACTION})))?",
        r"(?:Distance:?|e|📏) ?(?P<distance>[A-Z\d].*?)"
        r"(?:;? (?:Target:?|x(?= [A-Z]| \d [a-z]{6})|🎯) ?(?P<target>.+))?",
        r"(?:Target:?|x|🎯) (?P<target>[A-Z\d].*)",
        rf"(?P<keywords>{_KEYWORDS}|[-–—])(?: (?P<usage>(?i:{_ACTION}))| [-–—])?",
        rf"(?P<distance>{_REACH}(?:(?: or|;) {_REACH})*)(?: (?:\| )?(?P<target>[A-Z][^.]*?))??"
        rf"(?: (?P<keywords>(?=[A-Z]){_KEYWORDS}))?(?P<roll>Power roll .+)?",
    )
]
_RUN_IN = re.compile(r"((?:[A-Z][a-z]+ ){1,4}?)((?:Its?|The|An?|While|When(?:ever)?|If|As|At) [a-z].*)")
_BOLD_RUN_IN = re.compile(r"\*{2,3}(?!Effect|Trigger|Special|Power)([A-Z][^*]{1,60}?)([.:]\*+|\*+[.:]) (.+)")
_HEAD_ROWS = (("keywords", "usage"), ("distance", "target"))


def put(mapping: Mapping, name: str, value: str | Node, position: Position) -> None:
    node = Scalar(position, value, plain=False) if isinstance(value, str) else value
    mapping.pairs.append((Scalar(position, name), node))


def value_of(mapping: Mapping, name: str) -> Node | None:
    return next((value for key, value in mapping.pairs if key.text == name), None)


def _cells_of(row: TextLine) -> list[str]:
    return [" ".join(cell.replace("\\|", "|").split()) for cell in row.cells]


def bracketed(title: str) -> tuple[str, str]:
    """`Bite (2 Malice)` as its two parts."""
    match = _BRACKETED.fullmatch(title)
    return (match[1], match[2]) if match else (title, "")


def opens_feature(row: TextLine) -> bool:
    """Whether it is plainly a feature's heading, by an icon, a quote mark or what follows the name."""
    if (heading := _HEADING.fullmatch(row.text)) and (heading["icon"] or row.is_quoted):
        return bool(heading["icon"] or (row.opens_quote and not heading["title"].endswith(":")))
    name, marks = _title(row.text) if len(row.text) < 150 and not row.cells else ("", {})
    return bool(name and marks and not _head_fields(row.text) and not _PLAIN_LABEL.match(name))


def _title(text: str) -> tuple[str, dict[str, str]]:
    """`Bite (Action) ◆ 2d10 + 2 ◆ Signature` as a name and fields. It may have no name."""
    text, marks = re.sub("^(?:Trait|Ability): ", "", plain(text).lstrip("# ")), dict[str, str]()
    text = text[icon.end() :] if (icon := _ICON.match(text)) else text
    while (mark := _MARK.search(text)) and mark.lastgroup and mark.lastgroup not in marks:
        text, marks[mark.lastgroup] = text[: mark.start()], mark[mark.lastgroup]
    words = text.split()
    is_name = text[:1].isalpha() and all(not word[0].islower() or len(word) < 5 for word in words)
    is_name = is_name and text[0].isupper() and len(words) < (13 if marks else 9)
    is_name = is_name and not re.search(r"[:;,]$|[.:;] " if marks else r"[.:;,]$|[.:;] ", text)
    return (text, marks) if is_name else ("", {} if text else marks)


def _head_fields(text: str) -> dict[str, str]:
    found = next(filter(None, (line.fullmatch(plain(text[:300])) for line in _HEAD_LINES)), None)
    return {name: value for name, value in found.groupdict().items() if value} if found else {}


def opens(line: TextLine) -> str:
    text = line.text
    is_named = len(text) < 80 and (
        _ADVANCEMENT.match(text.strip("*")) or (_ICON.match(text) and _title(text)[0])
    )
    return "features" if is_named or opens_feature(line) else ""


def put_features(passage: Passage, draft: Drafting) -> None:
    """Some paragraphs of a feature have lost their quote mark, but plain prose after one is the book's."""
    rows, outside, has_quotes = list[TextLine](), list[list[TextLine]](), False
    for row in (line.as_written() for line in passage.lines):
        is_feature = opens_feature(row)
        is_marked = row.is_quoted or is_feature or re.match(r"[-*|#]|level \d+ .*advancement", row.text, re.I)
        has_quotes = row.is_quoted if is_feature else has_quotes
        if has_quotes and not is_marked and outside and outside[-1][-1].position > rows[-1].position:
            outside[-1].append(row)
        elif has_quotes and not is_marked and row.is_after_gap:
            outside.append([row])
        else:
            rows.append(row)
    for lines in outside:
        draft.leave_out(lines, "To keep it in a feature, start its lines with `>`.")
    reader = _Reader(any(row.is_quoted and opens_feature(row) for row in rows))
    for row, below in pairwise([*rows, TextLine(Position(), "")]):
        reader.read(row, below)
    draft.extend("features", reader.features, passage.position)


class _Reader:
    def __init__(self, has_marked_headings: bool) -> None:
        self.has_marked_headings = has_marked_headings
        self.features: list[Node] = []
        self.feature = self.first_of_quote = Mapping(Position())
        self.level = ""
        self.paragraph: Scalar | None = None
        """The text that a wrapped line would go on."""
        self.above = TextLine(Position(), "")

    def read(self, row: TextLine, below: TextLine) -> None:
        text, paragraph, self.paragraph = row.text, None if row.is_after_gap else self.paragraph, None
        above, self.above = self.above, row
        is_open = paragraph and (not paragraph.text or above.is_unfinished or text[0].islower())
        is_cut = is_open and not _ICON.match(text)
        labelled = _LABELLED.fullmatch(text)
        if not self.has_marked_headings and not is_cut:
            labelled = labelled or _PLAIN_LABEL.fullmatch(text)
        if advancement := _ADVANCEMENT.match(text.strip("#* ")):
            self.level = advancement[1]
        elif (cells := _cells_of(row)) and self._take_head(cells, row.position):
            return
        elif tier := _TIER.fullmatch(text):
            self._tier(next(number for number in (1, 2, 3) if tier[number]), tier[4], row.position)
        elif not (is_cut and text.islower()) and (roll := _ROLL.fullmatch(plain(text))):
            self._add(row.position, roll=roll[1])
        elif re.fullmatch(r"[-+−] ?\d+", text) and isinstance(started := self._waiting_roll(row), Scalar):
            started.text += f" {text}"
        elif (text in ("Edge", "Bane") and self._waiting_roll(row)) or (
            not (is_cut or self.has_marked_headings) and self._take_line(row)
        ):
            return
        elif (trait := _BOLD_RUN_IN.fullmatch(text)) and self._is_trait(trait[2]):
            self._open(replace(row, text=f"**{trait[1]}**"))
            self._add(row.position, effect=trait[3])
        elif (
            opens_feature(row)
            or not self.features
            or not (is_cut or labelled or not self._is_name(row, below))
        ):
            self._open(row)
        elif labelled and labelled["label"] == "End Effect" and self._is_in_ability:
            self._open(replace(row, text="**End Effect**"))
            self._add(row.position, effect=labelled["text"])
        elif labelled:
            self._labelled(labelled["label"], labelled["text"], row.position)
        elif (trait := _RUN_IN.fullmatch(text)) and not (self.has_marked_headings or above.is_full):
            self._open(replace(row, text=trait[1]))
            self._add(row.position, effect=trait[2])
        elif paragraph and not self._ends_tier(paragraph, above, row):
            is_break = re.match(r"[-*] |\||\d+\. ", text) or (
                paragraph.text.endswith((".", ":")) and not above.is_full
            )
            paragraph.text = (paragraph.text + ("\n" if is_break else " ") + text).strip()
            self.paragraph = paragraph
        elif paragraph:
            self._add(row.position, effect=text)
        else:
            self._prose(text, row.position)

    def _is_name(self, row: TextLine, below: TextLine) -> bool:
        """A trait's name stands alone, above a sentence."""
        is_above_text = (bool(below.text) and not below.text[0].islower()) or bool(_head_fields(below.text))
        return not self.has_marked_headings and bool(_title(row.text)[0]) and is_above_text

    def _is_trait(self, stop: str) -> bool:
        """Under an ability, bold words with a colon label one of its effects."""
        return not self.has_marked_headings and ("." in stop or not self._is_in_ability)

    @property
    def _is_in_ability(self) -> bool:
        return any(value_of(self.feature, key) for key in ("usage", "distance", "cost", "keywords"))

    def _ends_tier(self, paragraph: Scalar, above: TextLine, row: TextLine) -> bool:
        """A sentence under a target, a tier or a trigger is an effect of its own."""
        last = self._last(above.position) or Mapping(above.position)
        is_end = above.is_full and not (row.ends_sentence or row.is_full)
        if self.has_marked_headings or not paragraph.text or above.is_unfinished or is_end:
            return False
        name = value_of(last, "name")
        is_trigger = isinstance(name, Scalar) and name.text == "Trigger" and above.ends_sentence
        return bool(re.match("[A-Z][a-z ]", row.text)) and (
            is_trigger or paragraph is not value_of(last, "effect")
        )

    def _waiting_roll(self, row: TextLine) -> Node | None:
        last = self._last(row.position)
        return value_of(last, "roll") if last and not value_of(last, "tier1") else None

    def _take_line(self, row: TextLine) -> bool:
        """A line of an ability's head. Below its text, only one with labels is."""
        name, marks = _title(row.text)
        found = _head_fields(row.text) or ({} if name else marks)
        has_text = any(
            isinstance(each, Mapping) and not value_of(each, "roll") for each in self._effects(row.position)
        )
        if not self.features or any(value_of(self.feature, key) for key in found):
            return False
        if has_text and not row.text.startswith(("Distance", "Target", "Keywords")):
            return False
        self._put(found, row.position)
        self.paragraph = (
            target if isinstance(target := found and value_of(self.feature, "target"), Scalar) else None
        )
        return bool(found)

    def _put(self, fields: dict[str, str], position: Position) -> None:
        for key, value in fields.items():
            if key == "roll":
                self._add(position, roll=value)
            elif value:
                put(self.feature, key, value, position)

    def _open(self, row: TextLine) -> None:
        heading = _HEADING.fullmatch(row.text)
        title, marks = (heading["title"].strip(), {}) if heading else _title(row.text)
        name, cost = bracketed(title)
        after = (heading and heading["cost"]) or ""
        self.feature = Mapping(row.position)
        self.features.append(self.feature)
        if row.opens_quote:
            self.first_of_quote = self.feature
        name, cost = (name, cost) if _IS_COST.search(cost) else (title, after.strip(" ()"))
        self._put({"name": name, "cost": cost, "level": self.level} | marks, row.position)
        if not (title or marks):
            self._prose(row.text, row.position)

    def _take_head(self, cells: list[str], position: Position) -> bool:
        names = next((names for names in _HEAD_ROWS if not value_of(self.feature, names[0])), ())
        if len(cells) != len(names) or self._effects(position):
            return False
        for name, cell in zip(names, cells, strict=True):
            put(self.feature, name, ICONS.sub("", cell).replace("**", "").strip(), position)
        return True

    def _effects(self, position: Position) -> list[Node]:
        effects = value_of(self.feature, "effects")
        if not isinstance(effects, Sequence):
            put(self.feature, "effects", effects := Sequence(position), position)
        return effects.items

    def _last(self, position: Position) -> Mapping | None:
        return next((each for each in self._effects(position)[-1:] if isinstance(each, Mapping)), None)

    def _add(self, position: Position, **values: str) -> Mapping:
        effect = Mapping(position)
        self._effects(position).append(effect)
        for name, value in values.items():
            put(effect, name, value, position)
        text = value_of(effect, "effect")
        self.paragraph = text if isinstance(text, Scalar) else None
        return effect

    def _tier(self, number: int, text: str, position: Position) -> None:
        effect = self._last(position)
        waiting = [
            each for each in self._effects(position) if isinstance(each, Mapping) and value_of(each, "roll")
        ]
        if (
            number == 1
            and effect
            and waiting
            and waiting[-1] is not effect
            and not value_of(waiting[-1], "tier1")
        ):
            # A roll that stands beside the name belongs to the tiers, whatever comes between.
            self._effects(position).remove(effect := waiting[-1])
            self._effects(position).append(effect)
        if effect is None or value_of(effect, f"tier{number}"):
            effect = self._add(position)
        self.paragraph = Scalar(position, text, plain=False)
        put(effect, f"tier{number}", self.paragraph, position)

    def _labelled(self, label: str, text: str, position: Position) -> None:
        name, cost = bracketed(label)
        if not _IS_COST.search(cost):
            name, cost = label, ""
        if cost.endswith("EV") and self.first_of_quote.pairs:
            # The list of upgrades goes on after an ability that one of them grants.
            self.feature = self.first_of_quote
        self._add(position, name=name, cost=cost, effect=text)

    def _prose(self, text: str, position: Position) -> None:
        """A further paragraph belongs to the text before it, unless a roll stands between them."""
        effect = self._last(position)
        before = value_of(effect, "effect") if effect and not value_of(effect, "tier1") else None
        if isinstance(before, Scalar):
            before.text = f"{before.text}\n\n{text}".strip()
            self.paragraph = before
        else:
            self._add(position, effect=text)
