"""Joins the Malice features that each actor of a family carries into one block."""

from __future__ import annotations

import json
import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from foefolio.game.formats import Converted, Draft, Fields, Notes, Shelf, Shelved, in_words
from foefolio.game.text import fold, quoted, slug, whole_number
from foefolio.systems.draw_steel.formats import folders, heads, malice
from foefolio.systems.draw_steel.formats.foundry.actors import ActorDraft
from foefolio.systems.draw_steel.formats.foundry.features import Shared
from foefolio.systems.draw_steel.formats.foundry.vocabulary import words_in
from foefolio.systems.draw_steel.phrases import read_malice_cost
from foefolio.systems.draw_steel.rules import formulas


class _Carrier:
    """An actor, and its copies of one block's features."""

    def __init__(self, actor: Shelved, copies: Sequence[Shared]) -> None:
        self.actor, self.copies, self.fields = actor, copies, actor.draft.fields
        self.names = {_name_of(copy) for copy in copies}
        self.echelon = formulas.echelon(_level_of(self.fields))
        # A family's blocks are above its echelons.
        self.shelf = replace(actor.shelf, folders=folders.without_echelons(actor.shelf.folders))


@dataclass(eq=False)
class _Block:
    carriers: list[_Carrier]
    """The first is the one that it is shelved with."""
    head: dict[str, object] = field(default_factory=dict)

    @property
    def shelf(self) -> Shelf:
        return self.carriers[0].shelf


def gather(drafts: Sequence[Shelved]) -> Iterator[Shelved]:
    yield from drafts
    exported: dict[str, _Block] = {}
    others: dict[Shelf, list[_Block]] = defaultdict(list)
    for carrier in (carrier for each in drafts for carrier in _carriers(each)):
        if stated := carrier.copies[0].block:
            exported.setdefault(json.dumps(stated), _Block([], dict(stated))).carriers.append(carrier)
        elif alike := next((each for each in others[carrier.shelf] if _shares(carrier, each)), None):
            alike.carriers.append(carrier)
        else:
            others[carrier.shelf].append(_Block([carrier]))
    for block in exported.values():
        block.carriers.sort(key=lambda each: each.fields.get("family") != block.head.get("family"))
    for neighbours in others.values():
        _give_heads(neighbours)
    blocks = [*exported.values(), *(block for neighbours in others.values() for block in neighbours)]
    made = {block: _draft(block, blocks) for block in blocks}
    _tie(made)
    for block, draft in made.items():
        yield Shelved(draft, block.shelf, block.carriers[0].actor.file)


def _carriers(actor: Shelved) -> Iterator[_Carrier]:
    by_block: dict[str, list[Shared]] = defaultdict(list)
    for copy in actor.draft.shared if isinstance(actor.draft, ActorDraft) else ():
        by_block[json.dumps(copy.block)].append(copy)
    return (_Carrier(actor, copies) for copies in by_block.values())


def _shares(carrier: _Carrier, block: _Block) -> bool:
    """An actor may lack a feature or two, but dragons have only Solo Action in common."""
    first = block.carriers[0]
    if carrier.names == first.names:
        return True
    is_mostly_same = 2 * len(carrier.names & first.names) > min(len(carrier.names), len(first.names))
    return is_mostly_same and carrier.echelon == first.echelon


def _give_heads(blocks: list[_Block]) -> None:
    """Foundry names no block. Namesakes are told apart by level, or else by their first creatures."""
    names = {block: f"{_subject(block)} Malice" for block in blocks}
    echelons = {block: min(carrier.echelon for carrier in block.carriers) for block in blocks}
    for block, name in names.items():
        namesakes = [other for other in blocks if other is not block and names[other] == name]
        if any(echelons[other] == echelons[block] for other in namesakes):
            block.head = {"name": f"{block.carriers[0].fields.get('name', '')} Malice"}
        elif namesakes or any(each.shelf != each.actor.shelf for each in block.carriers):
            block.head = {"name": name, "level": heads.first_level(echelons[block])}
        else:
            block.head = {"name": name}


def _subject(block: _Block) -> str:
    names = [str(carrier.fields.get("name", "")) for carrier in block.carriers]
    if all(carrier.fields.get("organization") == "solo" for carrier in block.carriers):
        return min(names, key=len)
    named = Counter(copy.subject.lower() for each in block.carriers for copy in each.copies if copy.subject)
    if named:
        return string.capwords(named.most_common(1)[0][0])
    if block.shelf.family:
        return re.sub(r"(?<![su])s$", "", re.sub("ves$", "f", block.shelf.family))
    shared = [word for word in names[0].split() if all(word in name.split() for name in names)]
    return " ".join(shared) or names[0]


def _draft(block: _Block, blocks: list[_Block]) -> Draft:
    home = block.carriers[0]
    earlier = [copy for other in _earlier(block, blocks) for copy in other.carriers[0].copies]
    inherited = set() if home.copies[0].block else {_wording(copy) for copy in earlier}
    versions: dict[tuple[str, int], list[tuple[_Carrier, Shared]]] = defaultdict(list)
    for carrier in block.carriers:
        repeats: Counter[str] = Counter()
        for copy in (copy for copy in carrier.copies if _wording(copy) not in inherited):
            repeats[_name_of(copy)] += 1
            versions[_name_of(copy), repeats[_name_of(copy)]].append((carrier, copy))
    notes, features = Notes(), []
    for carrier, copy in map(_usual, versions.values()):
        if carrier is home:
            notes.items += copy.notes.items
            features.append(copy.feature)
        else:
            # Its positions are in another file.
            carrier.actor.draft.notes.items += copy.notes.items
            features.append(json.loads(json.dumps(copy.feature)))
    if not features:
        return Draft.left_out(notes)
    if not home.copies[0].block:
        features.sort(
            key=lambda feature: cost.amount if (cost := read_malice_cost(feature.get("cost", ""))) else 0
        )
    return heads.draft(
        Fields(home.fields.position, {}, kind="malice", **block.head, features=features), notes
    )


def _earlier(block: _Block, blocks: list[_Block]) -> list[_Block]:
    """The same family's blocks for lower levels."""
    name = block.head.get("name")
    namesakes = (each for each in blocks if each.shelf == block.shelf and each.head.get("name") == name)
    return [each for each in namesakes if _level_of(each.head) < _level_of(block.head)]


def _usual(versions: list[tuple[_Carrier, Shared]]) -> tuple[_Carrier, Shared]:
    """The wording that most actors have. Any other is reported."""
    readable = [pair for pair in versions if not pair[1].notes.failed] or versions
    ((usual, _),) = Counter(_wording(copy) for _, copy in readable).most_common(1)
    chosen = next(pair for pair in readable if _wording(pair[1]) == usual)
    for carrier, copy in versions:
        if _wording(copy) != usual:
            name, owner = copy.feature.get("name", ""), chosen[0].fields.get("name", "")
            cause = (
                f"This copy of {quoted(name)} differs from that of {quoted(owner)}, which the family gets."
            )
            mend = "If the difference is meant, add this version to the creature's own features."
            carrier.actor.draft.notes.warn(copy.feature.position, "skipped-duplicate", cause, mend)
    return chosen


def _tie(made: dict[_Block, Draft]) -> None:
    """Gives a creature a `malice` list where it would otherwise get other blocks than it carries."""
    known = {
        block: Converted(slug(draft.stem), draft.fields) for block, draft in made.items() if draft.is_entry
    }
    carried: dict[int, list[_Block]] = defaultdict(list)
    carriers = {}
    for block in made:
        for carrier in block.carriers:
            carriers[id(carrier.actor)] = carrier
            carried[id(carrier.actor)] += [*_earlier(block, list(made)), block]
    for key, carrier in carriers.items():
        own = list(dict.fromkeys(known[block].path for block in carried[key] if block in known))
        family = carrier.fields.get("family") or carrier.shelf.family
        nearby = [each for block, each in known.items() if block.shelf == carrier.shelf]
        usable = [each for each in nearby if _level_of(each.data) <= max(_level_of(carrier.fields), 1)]
        creature = Converted("", {"name": "", **carrier.fields, "family": family})
        meant = malice.own_blocks(creature, usable)
        if not (family and set(own) == {each.path for each in usable} == set(meant)):
            carrier.fields["malice"] = own


def _level_of(fields: Mapping[str, object]) -> int:
    return whole_number(str(fields.get("level", ""))) or 0


def _name_of(copy: Shared) -> str:
    return fold(copy.feature.get("name", ""))


def _wording(copy: Shared) -> tuple[str, ...]:
    return tuple(words_in(in_words(copy.feature)))
