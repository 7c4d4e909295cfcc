"""One creature of another tool, on its way to having our fields' names and a stat block's words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from foefolio.game.formats import Mapping, Node, Notes, Scalar, Sequence, Translated, as_text, from_data
from foefolio.game.text import fold, leave_out_picture, quoted, whole_number, without_dice_roller

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
COUNTS = ("one", "two", "three", "four", "five", "six")

Feature = dict[str, str]
"""A trait or an action, with its `name` and `text`."""

_WHOLE = re.compile(r"^(-?\d+)\.0+$")
_HTML = re.compile(r"</?(?:(b|strong)|(i|em)|(br|p|div)|span|font|u|sup|small)(?: [^<>]{0,300})?/?>")
_USES = re.compile(
    rf"(?:\bAction Uses\W* |\b(?=\w+ legendary action))(\d{{1,2}}|(?<!only ){'|'.join(COUNTS)})\b"
    r"(?: legendary actions?)?(?: \((?:or )?(\d{1,2}) (?:when )?in (?:its )?lair)?",
    re.IGNORECASE,
)
_USUAL_SENTENCE = re.compile(
    r"[^.]{0,200}(?:can take \w+ legendary action|Action Uses\W+\d|Only one legendary action"
    r"|can expend a use|regains (?:all |its )?(?:spent|expended))[^.]{0,200}\.?[*_]*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Value:
    """A part of the source. It may be asked for any shape, and is empty where it has another."""

    node: Node
    used: set[int] = field(default_factory=set)
    """The nodes of the source that have been read, by identity."""

    def __bool__(self) -> bool:
        if isinstance(self.node, Scalar):
            return bool(as_text(self.node))
        return any(self.cells if isinstance(self.node, Sequence) else (value for _, value in self.pairs))

    def __getitem__(self, key: str) -> Value:
        found = (value for name, value in self.pairs if name == key)
        return next(found, None) or Value(Sequence(self.node.position), self.used)

    def __iter__(self) -> Iterator[Value]:
        return filter(None, self.cells)

    @property
    def cells(self) -> list[Value]:
        """Its items, even those that are empty. One value counts as a list of one."""
        items = self.node.items if isinstance(self.node, Sequence) else [self.node]
        return [Value(item, self.used) for item in items]

    @property
    def pairs(self) -> list[tuple[str, Value]]:
        pairs = self.node.pairs + self.node.merged if isinstance(self.node, Mapping) else []
        return [(key.text, Value(value, self.used)) for key, value in pairs]

    @property
    def is_text(self) -> bool:
        return isinstance(self.node, Scalar)

    def has(self, *keys: str) -> bool:
        return set(keys) <= {key for key, _ in self.pairs}

    def peek(self) -> str:
        """Its words. Some tools write 30 as `30.0`."""
        return _WHOLE.sub(r"\1", as_markdown(as_text(self.node)))

    def take(self) -> str:
        """All of its words, which then count as read."""
        if text := self.peek():
            self.used.add(id(self.node))
        return text

    def drop(self, keys: str) -> None:
        for key in keys.split():
            self[key].take()

    def unread(self, path: str) -> Iterator[tuple[str, Node]]:
        """Each value that has not been read, with the keys that lead to it."""
        if id(self.node) in self.used:
            return
        if self.is_text and self:
            yield path, self.node
        for item in self if isinstance(self.node, Sequence) else ():
            yield from item.unread(path)
        for key, value in self.pairs:
            yield from value.unread(f"{path}.{key}")

    @property
    def is_untouched(self) -> bool:
        inner = list(self) if isinstance(self.node, Sequence) else [value for _, value in self.pairs]
        return id(self.node) not in self.used and all(value.is_untouched for value in inner)


@dataclass
class Creature:
    """What is never read goes on as it is, so a key that has a field's name needs nothing."""

    source: Value
    notes: Notes = field(default_factory=Notes)
    is_left_out: bool = False
    _fields: dict[str, Node] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Value:
        return self.source[key]

    def put(self, name: str, value: object, origin: Value) -> None:
        """Adds to a list, and otherwise replaces. A problem with it is shown at `origin`."""
        held, node = self._fields.get(name), from_data(value, origin.node.position)
        if isinstance(held, Sequence) and isinstance(node, Sequence):
            held.items += node.items
        elif value:
            self._fields[name] = node

    def move(self, **keys: str) -> None:
        """Gives each field the words under a key."""
        for name, key in keys.items():
            self.put(name, self[key].take(), self[key])

    def keep(self, label: str, text: str, origin: Value) -> None:
        if text:
            self.put("notes", [f"{label}: {text}"], origin)
            cause = f"No field takes {quoted(text)}, so it is kept in `notes`."
            mend = "Move it or remove it in the new entry."
            self.notes.warn(origin.node.position, "kept-as-text", cause, mend)

    def leave_out_picture(self, key: str) -> None:
        if picture := self[key].take():
            leave_out_picture(picture, self[key].node.position, self.notes)

    def put_passive_perception(self) -> None:
        if whole_number(self["passive"].peek()) is not None:
            self.move(passive_perception="passive")

    def put_initiative(self, dexterity: Value, bonus: int | None, origin: Value) -> None:
        """`bonus` is what it has beyond its DEX."""
        if bonus and (own := modifier(dexterity)) is not None:
            self.put("initiative", str(own + bonus), origin)

    def put_features(self, name: str, features: Iterable[tuple[Feature, Value]]) -> None:
        """One without a name goes on with the one before, or else it introduces them."""
        named: list[tuple[Feature, Value]] = []
        for feature, origin in features:
            title, text = feature["name"], feature["text"]
            opens_legendary = name == "legendary_actions" and not named
            if opens_legendary and fold(title) in ("", "legendaryactions"):
                self.put_legendary_uses(text, origin)
            elif opens_legendary and _USUAL_SENTENCE.match(title):
                self.put_legendary_uses(f"{title}. {text}", origin)
            elif title:
                named.append((feature, origin))
            elif name == "lair_actions" and not named:
                self.put(name, lair_actions(text), origin)
            elif named:
                named[-1][0]["text"] += f"\n\n{text}"
            else:
                self.keep(name.replace("_", " ").capitalize(), text, origin)
        for feature, origin in named:
            self.put(name, [feature], origin)

    def put_legendary_uses(self, text: str, origin: Value) -> None:
        """From the paragraph above the legendary actions. What that always says is the game's own rule."""
        if found := _USES.search(text):
            word = found[1].lower()
            uses = str(COUNTS.index(word) + 1) if word in COUNTS else word
            self.put("legendary_uses", uses if uses != "3" else "", origin)
            self.put("lair_legendary_uses", found[2] or "", origin)
        self.keep("Legendary actions", _USUAL_SENTENCE.sub("", text).strip(), origin)

    def translated(self) -> Translated:
        pairs = list(self._fields.items())
        for key, value in self.source.pairs:
            pairs += [(key, value.node)] if value.is_untouched else value.unread(key)
        record = Mapping(self.source.node.position, [(Scalar(v.position, key), v) for key, v in pairs])
        return Translated(None if self.is_left_out else record, self.notes)


def as_markdown(text: str) -> str:
    """Several tools show a text's tags and roll its dice, whose marks an entry would print."""
    return without_dice_roller(
        _HTML.sub(lambda tag: ("", "**", "*", "\n\n")[tag.lastindex or 0], text)
    ).strip()


def features_in(items: Value, name: str = "name", text: str = "desc") -> Iterator[tuple[Feature, Value]]:
    for item in items:
        yield {"name": item[name].take(), "text": (item if item.is_text else item[text]).take()}, item


def lair_actions(text: str) -> list[Feature]:
    """Most books give them as one text, with a bullet and no name for each."""
    opening, *bullets = re.split(r"(?m)^[-*•] ", text)
    features = [{"name": "Lair Actions", "text": opening.strip()}] if opening.strip() else []
    for number, bullet in enumerate(bullets, 1):
        named = re.fullmatch(r"\*{2,3}([^*]{1,80})\*{2,3}[.:]?\s*(.+)", bullet.strip(), re.DOTALL)
        name, words = named.groups() if named else (f"Lair Action {number}", bullet.strip())
        features.append({"name": name, "text": words})
    return features


def modifier(score: Value) -> int | None:
    number = whole_number(score.peek())
    return None if number is None else (number - 10) // 2


def noted(text: str, note: str) -> str:
    note = note.strip()
    return f"{text} {note if note.startswith('(') else f'({note})'}" if note else text


def joined(words: Iterable[str], last: str) -> str:
    """`a, b, or c`."""
    *first, final = list(words) or [""]
    return f"{', '.join(first)}{',' * (len(first) > 1)} {last} {final}" if first else final
