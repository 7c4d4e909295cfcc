"""Each game's accent, as a colour that can be read in the light theme and another for the dark one."""

from __future__ import annotations

from collections.abc import Iterable
from colorsys import hls_to_rgb, rgb_to_hls

from foefolio.content.system import System

Colour = tuple[float, float, float]

# Against the theme's paper and its tinted strips, these give text a contrast of over 4.5 to 1.
_LIGHTEST_ON_PAPER = 0.125
_DARKEST_IN_THE_DARK = 0.42
_MOST_VIVID_IN_THE_DARK = 0.7


def accent_rules(systems: Iterable[System]) -> str:
    return "".join(_rule(system) for system in systems if system.accent)


def _rule(system: System) -> str:
    hue, lightness, saturation = rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(system.accent[1:])))
    steps = range(101)
    darker = (hls_to_rgb(hue, lightness * (1 - step / 100), saturation) for step in steps)
    lighter = (hls_to_rgb(hue, step / 100, min(saturation, _MOST_VIVID_IN_THE_DARK)) for step in steps)
    light = _code(next(colour for colour in darker if _luminance(colour) <= _LIGHTEST_ON_PAPER))
    dark = _code(next(colour for colour in lighter if _luminance(colour) >= _DARKEST_IN_THE_DARK))
    pair = f"var(--if-light,{light}) var(--if-dark,{dark})"
    return f'[data-system="{system.id}"]{{--accent:var(--accent-{system.id},{pair})}}\n'


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _code(colour: Colour) -> str:
    return "#" + bytes(round(part * 255) for part in colour).hex()
