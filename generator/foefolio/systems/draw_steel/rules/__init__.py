"""The rules of Draw Steel. Standard library only: the browser runs these files."""

from foefolio.systems.draw_steel.rules.operations import (
    circumstances,
    director,
    odds,
    ranks,
    rolls,
    squads,
    stamina,
)

OPERATIONS = {
    **rolls.OPERATIONS,
    **odds.OPERATIONS,
    **squads.OPERATIONS,
    **circumstances.OPERATIONS,
    **stamina.OPERATIONS,
    **ranks.OPERATIONS,
    **director.OPERATIONS,
}

__all__ = ["OPERATIONS"]
