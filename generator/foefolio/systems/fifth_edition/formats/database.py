"""The 5e-database project's monsters. `import` in game.yaml reads them, but for their lists of spells."""

from __future__ import annotations

from collections import defaultdict

from foefolio.game.formats import Scalar
from foefolio.systems.fifth_edition.formats.creatures import Creature, Value, noted

_LISTS = ("special_abilities", "actions", "bonus_actions", "reactions", "legendary_actions")


def translate(creature: Creature) -> None:
    for item in (item for key in _LISTS for item in creature[key]):
        text = item["desc"].node
        # In the files of 2024, the text may stop where its list would start.
        if isinstance(text, Scalar) and text.text.rstrip().endswith(":"):
            text.text += _spell_list(item["spellcasting"]["spells"])
    if creature["proficiencies"].peek().count("Skill: "):
        creature.source.drop("skills")


def _spell_list(spells: Value) -> str:
    by_usage = defaultdict(list)
    for spell in spells:
        times = spell["usage"]["times"].peek()
        usage = f"{times}/day each" if times else spell["usage"]["type"].peek().capitalize() or "Spells"
        by_usage[usage].append(noted(spell["name"].peek(), spell["notes"].peek()))
    return "\n" + "".join(f"\n- {usage}: {', '.join(names)}" for usage, names in by_usage.items())
