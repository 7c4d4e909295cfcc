"""The named rolls of a game.yaml: their inputs, outcomes, odds and requests."""
