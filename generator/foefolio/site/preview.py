"""Under `serve`, a generated file is written when it is first asked for.

A save then costs one page, however large the site is, and no page can be stale.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from mkdocs.livereload import LiveReloadServer

from foefolio.site.faults import explain
from foefolio.site.publisher import Publisher


def serve_on_demand(server: LiveReloadServer, current: Callable[[], Publisher], lock: threading.Lock) -> None:
    """`lock` keeps a rebuild from replacing the site's folder while a file is being written to it."""

    def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        # The server waits out any rebuild before it answers, so it is asked first.
        started: list[Any] = []
        body = server.serve_request(environ, lambda *response: started.extend(response))
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
        if not started[0].startswith("404") or not path.startswith(server.mount_path):
            start_response(*started)
            return body
        name = path.removeprefix(server.mount_path)
        try:
            with lock:
                current().supply(Path(server.root), name + "index.html" if path.endswith("/") else name)
        except Exception as error:
            start_response("500 Internal Server Error", [("Content-Type", "text/plain; charset=utf-8")])
            return [(explain(error) or repr(error)).encode()]
        return server.serve_request(environ, start_response)

    server.set_app(application)
