"""The base of a game's encounters: their model, their sheet, and the limits of the tracker."""

from foefolio.content.entries.encounters import (
    Encounter,
    Group,
    Member,
    Party,
    cast_of,
    check_fight_limits,
    encounter_sheet,
    read_groups,
    read_members,
    read_party,
    written_members,
)

__all__ = [
    "Encounter",
    "Group",
    "Member",
    "Party",
    "cast_of",
    "check_fight_limits",
    "encounter_sheet",
    "read_groups",
    "read_members",
    "read_party",
    "written_members",
]
