"""What Foundry's importer needs of the order of play."""

from foefolio.systems.draw_steel.rules.formulas import SOLO_TURNS

__all__ = ["SOLO_TURNS"]
