"""The MkDocs plugin, and the commands that run MkDocs."""
