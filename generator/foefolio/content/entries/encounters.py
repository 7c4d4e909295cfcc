"""What every game's encounters share: their model, their sheet, and the limits of the tracker."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

from foefolio.content.entries.export import to_json
from foefolio.content.entries.parties import HeroParty, heroes_of
from foefolio.content.interface import Entry, Site
from foefolio.content.problems import FieldPath
from foefolio.engine.fields import MAX_ITEMS, MAX_TEXT
from foefolio.engine.fights.counts import dice_count
from foefolio.engine.fights.state import MAX_FOES, too_many_foes

_PARTY = ("party",)


@dataclass(frozen=True)
class Party:
    """A game adds its own numbers. One that is only numbers has no `id` and no `name`."""

    heroes: int = 4
    _: KW_ONLY
    id: str = ""
    name: str = ""

    @property
    def numbers(self) -> dict[str, int]:
        return {name: value for name, value in vars(self).items() if name not in ("id", "name")}


@dataclass(frozen=True)
class Member:
    """A game adds the other fields of its schema. One that names an entry has a `…_id` beside it."""

    creature: str
    creature_id: str
    count: int = 1
    """For dice, their mean."""
    count_dice: str = field(default="", kw_only=True)


M = TypeVar("M", bound=Member)
P = TypeVar("P", bound=Party)
T = TypeVar("T")


@dataclass(frozen=True)
class Group(Generic[M]):
    members: tuple[M, ...]
    name: str = ""
    text: str = ""


@dataclass(frozen=True)
class Encounter(Generic[P, M]):
    """A game adds its derived numbers."""

    name: str
    party: P
    groups: tuple[Group[M], ...]
    _: KW_ONLY
    rules: tuple[str, ...] = ()
    """The names of the rules that its creatures bring into play."""
    block_ids: tuple[str, ...] = ()
    """The stat blocks that running it takes."""


@runtime_checkable
class _NamesBlocks(Protocol):
    """An `Encounter`, or a game's own model that names its stat blocks in the same way."""

    @property
    def block_ids(self) -> tuple[str, ...]: ...


def blocks_to_run(model: object) -> Sequence[str]:
    """The ids of the stat blocks that running an encounter takes, if its model says."""
    if isinstance(model, Mapping):
        return tuple(model.get("block_ids", ()))
    return model.block_ids if isinstance(model, _NamesBlocks) else ()


def cast_of(encounter: Entry) -> list[Entry]:
    """Each entry that the encounter names but its party, once, in the order that it first does."""
    return list(dict.fromkeys(each for path, each in encounter.targets.items() if path != _PARTY))


def named_party(encounter: Entry) -> Entry | None:
    return encounter.targets.get(_PARTY)


def read_party(entry: Entry, party: Callable[..., P]) -> P:
    """The numbers that are written, or those of the party that is named."""
    if named := named_party(entry):
        return party(**named.model_as(HeroParty).numbers, id=named.id, name=named.name)
    return party(**entry.data.get("party", {}))


def read_groups(entry: Entry, member: Callable[..., M]) -> tuple[Group[M], ...]:
    """For an entry whose references are all valid."""
    return tuple(
        Group(read_members(entry, member, *path, "members"), group.get("name", ""), group.get("text", ""))
        for path, group in entry.records("groups")
    )


def read_members(entry: Entry, member: Callable[..., T], *path: str | int) -> tuple[T, ...]:
    def read(at: FieldPath, written: dict[str, Any]) -> T:
        ids = {f"{key}_id": entry.targets[*at, key].id for key in written if (*at, key) in entry.targets}
        fields = _with_mean_count(entry, at, written)
        return member(**{key: tuple(v) if isinstance(v, list) else v for key, v in fields.items()}, **ids)

    return tuple(read(at, written) for at, written in entry.records(*path))


def written_members(entry: Entry) -> Iterator[tuple[FieldPath, dict[str, Any]]]:
    """The members of all groups, with their paths, even if other fields are invalid."""
    for group, _ in entry.records("groups"):
        for path, member in entry.records(*group, "members"):
            yield path, _with_mean_count(entry, path, member)


def _with_mean_count(entry: Entry, path: FieldPath, member: dict[str, Any]) -> dict[str, Any]:
    if isinstance(dice := member.get("count"), str) and entry.is_valid(*path, "count"):
        return member | {"count": dice_count(dice).usual, "count_dice": dice}
    return member


def encounter_sheet(entry: Entry, site: Site, fight_sheet: Callable[[Entry, Site], object]) -> dict[str, Any]:
    """The `plan` and `cast` that start its fight. `fight_sheet` gives a fight's copy of a foe or a hero."""
    encounter: Encounter[Party, Member] = entry.model_as(Encounter)

    def planned(member: object, key: str = "creature") -> dict[str, Any]:
        fields = to_json(member)
        for name in [name for name in fields if f"{name}_id" in fields]:
            fields[name] = site.entry(fields.pop(f"{name}_id")).route
        if fields.get("count") == 1:
            del fields["count"]
        return {"creature": fields.pop(key), **fields}

    groups = [
        _filled(members=[*map(planned, group.members)], name=group.name, text=site.plain(group.text))
        for group in encounter.groups
    ]
    further = {key: [planned(each, key) for each in vars(encounter)[key]] for key in _further_lists(entry)}
    scene = site.posted(entry.data.get("description", ""))
    plan = _filled(
        name=entry.name, description=scene, party=encounter.party.numbers, groups=groups, **further
    )
    cast = cast_of(entry)
    if party := named_party(entry):
        cast += heroes_of(party)
        routes = [hero.route for hero in heroes_of(party)]
        plan |= {"heroes": routes, "party_route": party.route, "party_id": party.id}
    return {"plan": plan, "cast": [fight_sheet(each, site) for each in cast]}


def check_fight_limits(entry: Entry, sizes: Mapping[FieldPath, int] | None = None) -> None:
    """Report what would stop the tracker. A member makes `count` units, unless `sizes` says otherwise."""
    members = [
        *written_members(entry),
        *(each for key in _further_lists(entry) for each in entry.records(key)),
    ]
    total, first_over = 0, None
    for path, member in members:
        # A count that has a problem of its own is taken as 1.
        count = member.get("count", 1) if entry.is_valid(*path, "count") else 1
        count = dice_count(member["count_dice"]).most if "count_dice" in member else count
        total += (sizes or {}).get(path, count)
        if total > MAX_FOES:
            first_over = first_over or path
        for key, value in member.items():
            if isinstance(value, list) and len(value) > MAX_ITEMS and entry.is_valid(*path, key):
                cause = f"A fight takes {MAX_ITEMS} items in a list at most, but this has {len(value):,}."
                entry.error((*path, key), "out-of-range", cause, "Remove some.")
    if first_over:
        mend = "Lower the counts, or split it into several encounters."
        entry.error(first_over, "out-of-range", too_many_foes(total), mend)
    _check_text(entry, ("description",), entry.data.get("description"))
    for path, group in entry.records("groups"):
        for key in ("name", "text"):
            _check_text(entry, (*path, key), group.get(key))


def _further_lists(entry: Entry) -> list[str]:
    """Lists of members that are in no group. Each item names its entry under the list's own name."""
    return list(dict.fromkeys(str(path[0]) for path in entry.targets if path[2:] == path[:1]))


def _filled(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _check_text(entry: Entry, path: FieldPath, text: object) -> None:
    if isinstance(text, str) and len(text) > MAX_TEXT and entry.is_valid(*path):
        cause = f"A fight takes {MAX_TEXT:,} characters of this text at most, but it has {len(text):,}."
        entry.error(path, "out-of-range", cause, "Move some of it to `notes`.")
