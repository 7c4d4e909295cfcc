"""The rules of Opposition. Standard library only: the browser runs these files."""

from foefolio.systems.opposition.rules.operations import OPERATIONS

__all__ = ["OPERATIONS"]
