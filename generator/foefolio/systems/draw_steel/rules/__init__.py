"""The rules of Draw Steel. Standard library only: the browser runs these files."""

OPERATIONS: dict[str, object] = {}
