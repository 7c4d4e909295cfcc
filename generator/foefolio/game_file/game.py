"""Puts together all that game.yaml declares."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from foefolio.content.reading.source import Source
from foefolio.content.system import System
from foefolio.game_file.fight.hooks import with_fights
from foefolio.game_file.hooks import with_kinds
from foefolio.game_file.imports.readers import with_imports
from foefolio.game_file.kinds import read_kinds
from foefolio.game_file.rules import read_rules, with_rules
from foefolio.game_file.sheets import with_first_questions


def declare(system: System, about: Mapping[str, Any], source: Source) -> System:
    """Each step reads its own keys of `about`, reports faults to `source`, and adds to the game."""
    rules = read_rules(system.id, about, source)
    system = with_rules(system, rules, about)
    kinds = read_kinds(about, source, lru_cache(maxsize=512)(rules.dice), rules.lookups)
    system = with_imports(system, kinds, source)
    system = with_kinds(system, kinds, rules, source)
    system = with_first_questions(system, about, kinds, rules.calculations, source)
    return with_fights(system, about, kinds, rules, source)
