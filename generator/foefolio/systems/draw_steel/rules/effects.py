"""The save threshold that Foundry's actors have unless they say otherwise."""

SAVE_FROM = 6
