"""Imports for a game that game.yaml declares: by `read` patterns from text, and by `import` from data."""
