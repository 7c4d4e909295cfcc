"""Reads `fight` and `encounters` in game.yaml, and gives the game its encounters and its two tools."""
