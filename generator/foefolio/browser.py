"""Finds a Chromium for Playwright to drive."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

SETTING = "FOEFOLIO_CHROMIUM"

_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
)
_USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium() -> str | None:
    """The browser in the setting, else one on PATH or in a usual place. None leaves it to Playwright."""
    return os.environ.get(SETTING) or next(
        filter(None, map(shutil.which, (*_COMMANDS, *_USUAL_PLACES))), None
    )


def is_available() -> bool:
    if find_chromium():
        return True
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()
