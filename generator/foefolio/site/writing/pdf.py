"""Prints a built site's print page to a PDF, with Playwright."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from foefolio import browser
from foefolio.content.problems import SetupError

if TYPE_CHECKING:
    from playwright.sync_api import Page

Progress = Callable[[int, int], None]
"""Told how many stat blocks have been laid out, and of how many."""

_GET_A_BROWSER = (
    "Install Chromium or Chrome, or run `playwright install chromium`. "
    f"To use a browser that is not on PATH, give its path in {browser.SETTING} or `--browser`."
)
_POLL_MS = 100
# Cards need no dice, and the site leaves its engine unloaded for a reader who is saving data.
_SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    summary: str


def require_browser(chromium: str | None) -> None:
    if find_spec("playwright") is None:
        raise SetupError(
            "Making a PDF needs Playwright. Install it with `pip install playwright`, "
            "or print from the site's print page."
        )
    if chromium is None and not browser.is_available():
        raise SetupError(f"Making a PDF needs a browser, and none was found. {_GET_A_BROWSER}")
    if chromium and not Path(chromium).is_file():
        raise SetupError(f"There is no browser at {chromium}. {_GET_A_BROWSER}")


def print_cards(site: Path, page_file: str, query: str, chromium: str | None, progress: Progress) -> Printed:
    """`page_file` is the print page's path under `site`, and `query` what its URL would hold."""
    from playwright.sync_api import Error, sync_playwright

    with _serving(site) as origin, sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=chromium)
        except Error as error:
            raise SetupError(f"The browser did not start: {_cause(error)} {_GET_A_BROWSER}") from error
        try:
            page = launched.new_page(service_workers="block")
            page.add_init_script(_SAVE_DATA)
            page.goto(f"{origin}/{page_file}")
            summary = _lay_out(page, query, progress)
            return Printed(page.pdf(prefer_css_page_size=True, print_background=True), summary)
        except Error as error:
            raise SetupError(f"The browser stopped: {_cause(error)} Try fewer cards at a time.") from error
        finally:
            launched.close()


def _lay_out(page: Page, query: str, progress: Progress) -> str:
    widget = page.locator("ff-print[data-state]")
    # The query is handed over, since a long list of ids would not fit in a request.
    widget.evaluate("(widget, query) => { widget.open(query); }", query)
    while True:
        now = widget.evaluate(
            "({dataset, done, total, status, faults}) => ({...dataset, done, total, status, faults})",
            timeout=0,
        )
        progress(now["done"], now["total"])
        if now["faults"]:
            raise SetupError(" ".join(now["faults"]))
        if now["state"] == "ready":
            return str(now["status"])
        page.wait_for_timeout(_POLL_MS)


def _cause(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".") + "."


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def guess_type(self, path: Any) -> str:
        # Windows may have registered scripts as plain text, which a browser will not run as modules.
        return "text/javascript" if str(path).endswith((".js", ".mjs")) else super().guess_type(path)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser drops its connections as it closes. The page reports any file that it missed."""


@contextmanager
def _serving(folder: Path) -> Iterator[str]:
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
