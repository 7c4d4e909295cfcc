"""Compiled entries to HTML, with no dependence on MkDocs."""
