"""Opposition's fight. Standard library only: the browser runs these files."""

from foefolio.engine.fights.operations import tracker_operations

OPERATIONS = tracker_operations("opposition", f"{__name__}.fight")
