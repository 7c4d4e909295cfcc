"""Reads `fight.words`, with `attack.read`: the phrases that a game's actions are written in."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from foefolio.engine.fights.setup import Setup
from foefolio.engine.frozen import frozen
from foefolio.game_file.field_reading import read_pattern
from foefolio.game_file.fight.actions import SAVE
from foefolio.game_file.fight.context import Context, known
from foefolio.game_file.fight.prose.phrases import SELF, Phrase, Phrases
from foefolio.game_file.places import Place

AS_WRITTEN = "as written"
_PLAIN = "failure worse success gives immune immune_if_saved and or plus if skip quote doubt matters"
_JOINTS = {"plus": ["plus", "+"], "and": ["and"], "or": ["or"]}
"""What joins damage in a game that has `attack.read` and does not say."""
_SEARCHED = ("doubt", "matters")
_TYPES = {"dice": "amount", "type": "word", "mean": "number", "count": "number", "condition": "word"}


@frozen
class Wording:
    setup: Setup
    notation: Callable[[str], str]
    is_full: bool
    """Whether the game has `words`. Without them, only damage is read."""
    hit: str
    noun: str
    """The last word of the first pattern for damage."""
    effects: Phrases
    signs: Phrases
    """Those that are looked for in words that have not been read."""
    series: Phrases
    healing: Phrases
    open_ended: Collection[str]
    plurals: Sequence[str]


def read_words(fight: Place, context: Context, setup: Setup) -> Wording:
    at, series = fight["words"], fight["words"]["makes"]
    asks = setup.attacks[SAVE].asked if SAVE in setup.attacks else {}
    at.needs(
        "save failure worse success ticks immune immune_if_saved", "save" in fight, "`save` under `fight`"
    )
    types = {name: each.type if each.type in ("number", "dice") else "word" for name, each in asks.items()}
    plain = [
        phrase for key in _PLAIN.split() for phrase in _phrases(key, at[key].by_default(_JOINTS.get(key)))
    ]
    switches = [name for name, each in asks.items() if each.type == "yes-no"]
    effects = [
        *_phrases("damage", fight["attack"]["read"], "dice type mean", needs="dice"),
        *_phrases("save", at["save"], " ".join(asks), types=types),
        *(
            p
            for each in at["ticks"]
            for p in _phrases("tick", each, value=known(each.key, switches, "switch"))
        ),
        *(p for each in at["lasts"] for p in _phrases("lasts", each, "count", _duration(each.key, context))),
        *_phrases("while", at["while"], "condition"),
        *(each for each in plain if each.meaning not in _SEARCHED),
        *_words("condition", at, {name: name for name in setup.conditions}),
    ]
    made = [
        *(p for key in ("verbs", "may", "mixed", "skip") for p in _phrases(key, series[key])),
        *_phrases("replaces", series["replaces"], "count old new", types={"count": "word"}),
        *_phrases("once", series["once"], "new"),
        *_phrases("as many", series["as_many"], "new old"),
        *_words("count", series["counts"], series.get("counts", {})),
        *_words("sort", series["sorts"], _with_plurals(series)),
        *(each for each in plain if each.meaning in ("and", "or", "quote")),
    ]
    return Wording(
        setup,
        context.rules.dice,
        bool(at.value),
        fight["attack"].get("read_after", ""),
        next((each.value.rpartition("]")[2].split(" ")[-1] for each in fight["attack"]["read"]), ""),
        Phrases(effects),
        Phrases(each for each in plain if each.meaning in _SEARCHED),
        Phrases(made),
        Phrases(p for key in ("heals", "regains") for p in _phrases(key, at[key], "dice mean", needs="dice")),
        [context.condition(each) for each in at["open_ended"]],
        series.get("plurals", ()),
    )


def _phrases(
    meaning: str,
    at: Place,
    slots: str = "",
    value: object = None,
    types: Mapping[str, str] | None = None,
    needs: str = "",
) -> Iterator[Phrase]:
    for each in at:
        pattern = read_pattern(each, [*slots.split(), SELF, "_"], {**_TYPES, **(types or {})})
        if pattern and needs and all(slot.name != needs for slot in pattern.slots):
            each.error("The pattern has no `{dice}`.", "Write it like `{dice} {type} damage`.", "bad-pattern")
        elif pattern:
            yield Phrase(meaning, pattern, value)


def _words(meaning: str, at: Place, values: Mapping[str, object]) -> Iterator[Phrase]:
    for word, value in values.items():
        literal = "".join(f"\\{letter}" if letter in "[]{}\\" else letter for letter in str(word))
        yield from _phrases(meaning, at.holding([literal]), value=value)


def _with_plurals(series: Place) -> dict[str, str]:
    endings = ["", *series.get("plurals", ())]
    return {word + ending: word.lower() for word in series.get("sorts", ()) for ending in endings}


def _duration(at: Place, context: Context) -> tuple[str, int]:
    return (AS_WRITTEN, 0) if at.value == AS_WRITTEN else context.duration(at)


def named(word: str, among: Collection[str]) -> str:
    """The one that the word starts, or starts with: `Dexterity` is `DEX`, and `poison` is `poisoned`."""
    word = word.lower()
    alike = [each for each in among if each.lower().startswith(word) or word.startswith(each.lower())]
    same = [each for each in alike if each.lower() == word] or alike * (len(word) > 2)
    return same[0] if len(same) == 1 else ""
