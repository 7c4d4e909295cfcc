"""Opposition's rules are in its game.yaml. This package only opens fights that were saved in version 1."""

OPERATIONS: dict[str, object] = {}
