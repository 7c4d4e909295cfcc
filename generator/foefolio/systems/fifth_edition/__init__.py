"""Fifth edition. Its rules are all in game.yaml, and its Python only reads and writes other tools' files."""
