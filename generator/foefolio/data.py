"""Finds the schemas, the theme, and the games and parties that ship, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _folder(name: str, in_checkout: str = "") -> Path:
    # An editable install does not see the folders that a wheel force-includes.
    packaged = _PACKAGE / name
    return packaged if packaged.is_dir() else _PACKAGE.parent.parent / (in_checkout or name)


SCHEMAS = _folder("schemas")
THEME = _folder("site_overrides")
SHIPPED_GAMES = _PACKAGE / "systems"


def sample_folders() -> list[Path]:
    """Each holds a party and its heroes. They are those of the shipped site, which a wheel carries too."""
    return sorted(_folder("samples", "content").glob("*/heroes"))
