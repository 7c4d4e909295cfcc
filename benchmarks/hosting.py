"""A static host on loopback that lets browsers cache, and a browser to visit it with."""

from __future__ import annotations

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Playwright

from foefolio.browser import find_chromium


@contextmanager
def hosted(site: Path, served: set[Path] | None = None) -> Iterator[str]:
    """The site's URL. Each file that is asked for is added to `served`."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments, directory=str(site))

        def end_headers(self) -> None:
            if served is not None:
                path = Path(self.translate_path(self.path))
                served.add(path / "index.html" if path.is_dir() else path)
            self.send_header("Cache-Control", "max-age=600")
            super().end_headers()

        def log_message(self, *arguments: Any) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}/"
        server.shutdown()


@contextmanager
def chromium(playwright: Playwright, profile: str | None = None) -> Iterator[BrowserContext]:
    """A browser with a profile on disk, as a reader's has. Without `profile`, it is a new one."""
    with tempfile.TemporaryDirectory() as fresh:
        context = playwright.chromium.launch_persistent_context(
            profile or fresh, executable_path=find_chromium(), viewport={"width": 1366, "height": 900}
        )
        try:
            yield context
        finally:
            context.close()
