"""The request of the button that rolls on a monster's attack table."""

from types import SimpleNamespace
from typing import Any

from foefolio.game import Hooks, Kind
from foefolio.systems.opposition.fight_sheets import fight_sheet


def attack_request(monster: Any, game: str = "opposition") -> dict[str, object]:
    attacks = [{"name": attack["name"], "cost": attack["cost"]} for attack in monster["attacks"]]
    return {"op": f"{game}.monster_attack", "attacks": attacks}


_FOE: Kind[Any] = Kind(sheet=lambda entry, site: {"fight": fight_sheet(entry, site)})
HOOKS = Hooks(kinds={"npc": _FOE, "monster": _FOE}, views=SimpleNamespace(attack_request=attack_request))
