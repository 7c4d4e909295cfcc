"""The request of the button that rolls on a monster's attack table."""

from types import SimpleNamespace
from typing import Any

from foefolio.game import Hooks


def attack_request(monster: Any, game: str = "opposition") -> dict[str, object]:
    attacks = [{"name": attack["name"], "cost": attack["cost"]} for attack in monster["attacks"]]
    return {"op": f"{game}.monster_attack", "attacks": attacks}


HOOKS = Hooks(views=SimpleNamespace(attack_request=attack_request))
