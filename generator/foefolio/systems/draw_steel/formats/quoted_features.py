"""Reads features that Markdown lays out as block quotes, into the fields of the Compendium's YAML."""

from __future__ import annotations

import re
from collections.abc import Iterable

from foefolio.game.formats import Mapping, Node, Position, Scalar, Sequence, TextLine
from foefolio.systems.draw_steel.formats.wording import ICONS, unlinked

_HEADING = re.compile(
    r"(?P<icon>[^\w\s*|>-]{0,4}) ?\*\*(?P<title>[^*]{1,200})\*\*(?P<cost> \(?\d[\w +-]{0,30}\)?)?"
)
_BRACKETED = re.compile(r"(.+?) \(([^()]+)\)")
_IS_COST = re.compile(r"\d|signature|villain action|encounter", re.IGNORECASE)
_ADVANCEMENT = re.compile(r"level (\d{1,2}) .*advancement", re.IGNORECASE)
_LABELLED = re.compile(r"\*\*(?P<label>[^*]{1,100}?)(?::\*\*|\*\*:|(?<=\))\*\*) ?(?P<text>.*)")
_ROLL = re.compile(r"\*\*((?:power roll|2d10)[^*]{0,80}?):?\*\*:?", re.IGNORECASE)
_TIER = re.compile(
    r"(?:[-*+] +)?\**(?:(≤ ?11|<= ?11|11 or (?:lower|less))|(12 ?[-–] ?16)|(17\+|17 or (?:higher|more)))"
    r"[:*]{1,3} *(.*)"
)
_HEAD_ROWS = (("keywords", "usage"), ("distance", "target"))


def put(mapping: Mapping, name: str, value: str | Node, position: Position) -> None:
    node = Scalar(position, value, plain=False) if isinstance(value, str) else value
    mapping.pairs.append((Scalar(position, name), node))


def value_of(mapping: Mapping, name: str) -> Node | None:
    return next((value for key, value in mapping.pairs if key.text == name), None)


def cells_of(row: TextLine) -> list[str]:
    return [" ".join(unlinked(cell).replace("\\|", "|").split()) for cell in row.cells]


def bracketed(title: str) -> tuple[str, str]:
    """`Bite (2 Malice)` as its two parts."""
    match = _BRACKETED.fullmatch(title)
    return (match[1], match[2]) if match else (title, "")


def opens_feature(row: TextLine) -> bool:
    heading = _HEADING.fullmatch(unlinked(row.text))
    return bool(heading and (heading["icon"] or (row.opens_quote and not heading["title"].endswith(":"))))


def read_features(rows: Iterable[TextLine]) -> list[Node]:
    """The rows start with a feature's heading."""
    reader = _Reader()
    for row in rows:
        reader.read(row)
    return reader.features


class _Reader:
    def __init__(self) -> None:
        self.features: list[Node] = []
        self.feature = self.first_of_quote = Mapping(Position())
        self.level = ""
        self.paragraph: Scalar | None = None
        """The text that a wrapped line would go on."""

    def read(self, row: TextLine) -> None:
        text, paragraph, self.paragraph = row.text, None if row.is_after_gap else self.paragraph, None
        labelled = _LABELLED.fullmatch(unlinked(text))
        if advancement := _ADVANCEMENT.match(text.strip("#* ")):
            self.level = advancement[1]
        elif opens_feature(row):
            self._open(row)
        elif (cells := cells_of(row)) and self._take_head(cells, row.position):
            return
        elif roll := _ROLL.fullmatch(unlinked(text)):
            self._add(row.position, roll=roll[1])
        elif tier := _TIER.fullmatch(text):
            self._tier(next(number for number in (1, 2, 3) if tier[number]), tier[4], row.position)
        elif labelled:
            self._labelled(labelled["label"], labelled["text"], row.position)
        elif paragraph:
            is_break = re.match(r"[-*] |\||\d+\. ", text) or paragraph.text.endswith((".", ":"))
            paragraph.text += ("\n" if is_break else " ") + text
            self.paragraph = paragraph
        else:
            self._prose(text, row.position)

    def _open(self, row: TextLine) -> None:
        heading = _HEADING.fullmatch(unlinked(row.text))
        title, after = (heading["title"].strip(), heading["cost"] or "") if heading else ("", "")
        name, cost = bracketed(title)
        self.feature = Mapping(row.position)
        self.features.append(self.feature)
        if row.opens_quote:
            self.first_of_quote = self.feature
        name, cost = (name, cost) if _IS_COST.search(cost) else (title, after.strip(" ()"))
        for key, value in (("name", name), ("cost", cost), ("level", self.level)):
            put(self.feature, key, value, row.position)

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
