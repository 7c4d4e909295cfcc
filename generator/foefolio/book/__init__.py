"""The site as a typeset PDF. `making.py` reads top to bottom."""
