"""Dice, exact odds and request dispatch, for any game. Standard library only: the browser runs it too."""
