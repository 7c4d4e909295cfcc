"""Cuts pasted text into stat blocks, and each of those into its labelled passages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from foefolio.content.problems import Position
from foefolio.systems.opposition.rules.tn import DIFFICULTY_NAMES

HEAD = "head"
ATTACK = "attack"
COST = "cost"
DESCRIPTION = "description"
UNLABELLED = "unlabelled"

_SIGNED = r"[-+−–—]? ?(?:[1-9]\d{0,2},\d{3}\b|\d[\d.]{0,17}(?<!\.))"
STAT = re.compile(
    r"\b(?P<name>difficulty|threat|grit|quick|wits|hp|hit points|armou?r|speed|defen[sc]e|ap|limit)"
    rf" {{0,4}}:? {{0,4}}(?P<value>{_SIGNED})(?: ?(?:m|meters?|metres?)\b)?",
    re.IGNORECASE,
)
ABBREVIATIONS = r"(?<!\b\w\.\w\.)(?<!\b(?:Mr|Ms|Dr|St|Mt|vs)\.)(?<!\bMrs\.)"
"""Holds after a full stop unless that is part of a word such as `Mr.`."""
HAS_NUMBERS = re.compile(r"[^().,]{1,60}\( ?(?:TN\b|TN\d|\d*d\d)", re.IGNORECASE)
"""Matches the start of `Bite (TN 11)`."""
BULLET = re.compile(r"[-•*–] +")

_TITLE = re.compile(
    r"(?P<name>[^\s:][^:]{0,199}?) ?"
    r"\( ?(?P<word>difficulty:? {0,4})?"
    rf"(?:(?:(?:hard|easy),? )?(?P<value>{_SIGNED})(?:,? \w+)?|(?P<named>hard|easy)) ?\)[.,:]?",
    re.IGNORECASE,
)
_BARE_TITLE = re.compile(
    r"(?:(?P<name>[^\s:()][^:().]{0,59}?)(?:[.,:]| [-–—|]) )?"
    rf"difficulty:? ?(?P<value>{_SIGNED}|hard|easy)[.,;]?",
    re.IGNORECASE,
)
_NAME_ALONE = re.compile(r"[^\W\d_][^:().]{0,59}")
_NUMBER_FIRST = re.compile(r"(?<![\w+-])(\d{1,4}) (hp|hit points|armou?r)\b(?!:? ?\d)", re.IGNORECASE)
_NAMED_DIFFICULTIES = {name.lower(): f"{value:+}" for value, name in DIFFICULTY_NAMES.items()}
_LABELS = {
    spelling: label
    for label, *others in (
        ("strengths", "strength"),
        ("weaknesses", "weakness"),
        ("weapons", "weapon"),
        ("spells", "spell"),
        ("abilities", "ability"),
        ("immunities", "immunity", "immune", "immune to"),
        ("vulnerabilities", "vulnerability", "vulnerable", "vulnerable to"),
        ("carrying", "carries", "gear", "equipment", "loot", "treasure"),
        ("attacks", "monster attacks"),
        ("personality",),
        ("notes",),
        (DESCRIPTION,),
    )
    for spelling in (label, *others)
}
KNOWN_LABELS = frozenset(_LABELS.values())

_LABEL_IN_LINE = re.compile(rf"(?<=[.)!] )(?=(?:{'|'.join(_LABELS)}) ?:)", re.IGNORECASE)
_LABEL = re.compile(r"(?P<label>[A-Za-z]+(?: [A-Za-z]+)?)(?: \([dD]\d+\))? ?(?P<colon>:|$) *")
_BULLETED_HEADING = re.compile(
    rf"^{BULLET.pattern}(?=(?:{'|'.join(_LABELS)}) ?:|\d{{1,3}}(?: [-–—] | threats?:?$))", re.IGNORECASE
)
_ITALIC = re.compile(r"([*_])(?=\S)([^*_]+)\1")
_COST = re.compile(r"(\d{1,3})[- ]threats?(?: attacks?| each)?(?: ?: *|\.?$)", re.IGNORECASE)
_ATTACK = re.compile(
    r"(\d{1,3})(?: ?[-–—−] ?(\d{1,2}))?(?: ?[-–—−.):] *(?=[^\d\s])| (?!Threat)(?=[A-Z][a-z]))"
)
_ATTACK_IN_LINE = re.compile(r"(?:^|(?<=[,;.:)] ))(?P<number>\d{1,2})(?: [-–—]|\)) (?=[^\W\d])")
_MARKUP = re.compile(r"^[#>\s]+|\*\*|__")
_SENTENCE_ENDS = (".", "!", "?", ".)", '."', ".”")
_MAX_HEADINGS_IN_LINE = 3
_LISTS = ("attacks", "weapons", "spells", "abilities", "carrying", HEAD)


@dataclass(frozen=True)
class Line:
    position: Position
    text: str


@dataclass(frozen=True)
class Passage:
    label: str
    position: Position
    lines: list[Line] = field(default_factory=list)
    number: int = 0
    """An attack's place in the table, or the Threat that the attacks under it cost."""
    last_number: int = 0
    """The last face of the die that gives an attack, as in `5-6 - Crush`."""

    @property
    def is_stacked(self) -> bool:
        """Whether its label has a line to itself, as over a list with an item on each line."""
        return bool(self.lines) and self.lines[0].position.line > self.position.line

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines if line.text)


@dataclass(frozen=True)
class Block:
    name: str
    difficulty: str
    position: Position
    passages: Sequence[Passage]


def blocks_in(text: str) -> Iterator[Block]:
    """Each stat block, from its `Name (Difficulty -1)` up to the next."""
    lines = _with_bracketed_titles(list(_lines(text)))
    titles = [(index, title) for index, line in enumerate(lines) if (title := _TITLE.match(line.text))]
    # `Rope (10)` is no title: a title has statistics after it.
    starts = [
        (index, title)
        for (index, title), (end, _) in pairwise([*titles, (len(lines), None)])
        if title and _has_stats(title, lines[index:end])
    ]
    for (index, title), (end, _) in pairwise([*starts, (len(lines), None)]):
        if title:
            first = _after(lines[index], title.end())
            passages = _passages([first, *lines[index + 1 : end]])
            difficulty = title["value"] or _NAMED_DIFFICULTIES[title["named"].lower()]
            yield Block(title["name"], difficulty, lines[index].position, passages)


def _with_bracketed_titles(lines: list[Line]) -> list[Line]:
    """`Imp, Difficulty -1`, on one line or two, as `Imp (Difficulty -1)`."""
    filled = [index for index, line in enumerate(lines) if line.text]
    for place, index in enumerate(filled):
        bare = _BARE_TITLE.match(lines[index].text)
        if not bare:
            continue
        home = index if bare["name"] else filled[max(place - 1, 0)]
        name, rest = bare["name"] or lines[home].text, _after(lines[index], bare.end())
        following = rest.text or "".join(lines[each].text for each in filled[place + 1 : place + 2])
        # `Weaknesses: Difficulty +2 when wet` is no title: a title has statistics after it.
        is_name = _NAME_ALONE.fullmatch(name) and name.lower() not in _LABELS and not STAT.match(name)
        if is_name and STAT.match(following):
            position, lines[index] = lines[home].position, rest
            title = f"{name} (Difficulty {bare['value']}) {rest.text if home == index else ''}"
            lines[home] = Line(position, title.strip())
    return lines


def _has_stats(title: re.Match[str], lines: Sequence[Line]) -> bool:
    """Without the word Difficulty, they must follow the title at once."""
    text = " ".join(line.text for line in lines)[title.end() :].lstrip()
    return bool(STAT.search(text) if title["word"] else STAT.match(text))


def _lines(text: str) -> Iterator[Line]:
    """The lines without the marks of Markdown, and with each label at the start of one."""
    for number, raw in enumerate(text.split("\n"), 1):
        if raw.startswith(("```", "~~~", "---")):
            raw = ""
        start = 0
        labelled = _LABEL_IN_LINE.split(" ".join(_MARKUP.sub("", raw).split()))
        for part in (attack for each in labelled for attack in _attacks_in(each)):
            start = max(raw.find(part[:5], start), start)
            yield Line(Position(number, start + 1), _plain(part.strip()))
            start += len(part) - 1


def _attacks_in(text: str) -> Iterator[str]:
    """`1 - Butt, 2 - Kick` as two lines. Only numbers that follow one another part a line."""
    start = 0
    for before, mark in pairwise(_ATTACK_IN_LINE.finditer(text)):
        if int(mark["number"]) == int(before["number"]) + 1:
            yield text[start : mark.start()].rstrip(" ,;")
            start = mark.start()
    yield text[start:]


def _plain(text: str) -> str:
    """A heading without its bullet, and a line of statistics with each name before its number."""
    text = _BULLETED_HEADING.sub("", text)
    turned = _NUMBER_FIRST.sub(r"\2 \1", text)
    title = _TITLE.match(turned) or _BARE_TITLE.match(turned)
    rest = turned[title.end() :] if title else turned
    return text if re.search(r"\w", STAT.sub("", rest)) else turned


def _after(line: Line, offset: int) -> Line:
    rest = line.text[offset:].lstrip()
    return Line(Position(line.position.line, line.position.column + len(line.text) - len(rest)), rest)


def _passages(lines: Sequence[Line]) -> list[Passage]:
    passages = [Passage(HEAD, lines[0].position, [lines[0]])]
    after_gap = False
    for line in lines[1:]:
        if line.text:
            started = _started_by(line, passages[-1])
            continues = BULLET.match(line.text) or not passages[-1].lines
            if not started and after_gap and not continues:
                started = [Passage(DESCRIPTION, line.position, [line])]
            passages += started
            if not started:
                passages[-1].lines.append(line)
        after_gap = not line.text
    return passages + _closing_description(passages)


def _started_by(line: Line, current: Passage) -> list[Passage]:
    """The passages that a line opens. `Attacks: 1 Threat: 1 - Bite` opens three."""
    opened: list[Passage] = []
    rest: Line | None = line
    while rest and len(opened) < _MAX_HEADINGS_IN_LINE and (passage := _opened_by(rest, current)):
        if opened:
            opened[-1].lines.clear()
        opened.append(current := passage)
        rest = passage.lines[0] if passage.lines and passage.label in ("attacks", COST) else None
    return opened


def _opened_by(line: Line, current: Passage) -> Passage | None:
    def opened(label: str, offset: int, number: int = 0, last_number: int = 0) -> Passage:
        rest = _after(line, offset)
        return Passage(label, line.position, [rest] if rest.text else [], number, last_number)

    if STAT.match(line.text) and (current.label == HEAD or not re.search(r"\w", STAT.sub("", line.text))):
        return opened(HEAD, 0)
    if cost := _COST.match(line.text):
        return opened(COST, cost.end(), int(cost[1]))
    if (attack := _ATTACK.match(line.text)) and current.label in (HEAD, "attacks", COST, ATTACK):
        # Text may wrap just before `1 Round`, so a bare number must be the next one.
        is_bare = attack[0].strip().isdecimal()
        if not (is_bare and current.label == ATTACK and int(attack[1]) != current.last_number + 1):
            return opened(ATTACK, attack.end(), int(attack[1]), int(attack[2] or attack[1]))
    if current.label == HEAD and (italic := _ITALIC.fullmatch(line.text)):
        return Passage(DESCRIPTION, line.position, [Line(line.position, italic[2])])
    label = _LABEL.match(line.text)
    if label and label["label"].lower() in _LABELS:
        return opened(_LABELS[label["label"].lower()], label.end())
    if label and label["colon"] and line.text[0].isupper() and current.lines and current.label != ATTACK:
        return opened(label["label"], label.end())
    return None


def _closing_description(passages: Sequence[Passage]) -> list[Passage]:
    """Takes from the last passage the unlabelled lines that start a new thought."""
    last = passages[-1]
    attacks = [passage for passage in passages[:-1] if passage.label == ATTACK]
    if last.label == DESCRIPTION or (last.label == ATTACK and any(len(each.lines) > 1 for each in attacks)):
        return []
    for index, (before, line) in enumerate(pairwise(last.lines), 1):
        finished = before.text.endswith(_SENTENCE_ENDS) or (
            last.label in (*_LISTS, ATTACK) and before.text[-1:] != ","
        )
        is_item = HAS_NUMBERS.match(line.text) or (
            last.label in _LISTS and last.is_stacked and not line.text.endswith(_SENTENCE_ENDS)
        )
        if finished and not is_item and line.text[0].isupper() and not re.match(r"D\d|TN\b", line.text):
            closing = last.lines[index:]
            del last.lines[index:]
            return [Passage(UNLABELLED, line.position, closing)]
    return []
