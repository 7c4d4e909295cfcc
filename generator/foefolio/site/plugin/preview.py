"""All that Foefolio does to MkDocs's server: it starts rebuilds, shows their failures and supplies files.

A generated file is written when it is first asked for. A save then costs one page, however large the site is,
and no page can be stale.
"""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from mkdocs.exceptions import MkDocsException
from mkdocs.livereload import LiveReloadServer
from watchdog.observers.api import BaseObserver

from foefolio.render.environment import make_environment
from foefolio.site.plugin.faults import explain
from foefolio.site.plugin.watching import Poll
from foefolio.site.writing.ownership import write
from foefolio.site.writing.publisher import Publisher

_FAILURE_PAGE = "_failure.html"

log = logging.getLogger("mkdocs.plugins.foefolio")

Response = tuple[list[Any], Iterable[bytes]]


@dataclass
class Preview:
    """Stands between MkDocs's server and the builds."""

    server: LiveReloadServer
    current: Callable[[], Publisher]
    lock: threading.Lock
    """Keeps a rebuild from replacing the site's folder while a file is being written to it."""
    failure: list[str]
    """Why the last build failed. Every page shows that until one succeeds."""
    _building: threading.Lock = field(default_factory=threading.Lock)
    _observer: BaseObserver | None = None

    def attach(self) -> None:
        self.server.builder = partial(self._rebuild, self.server.builder)
        self.server.set_app(self._application)
        # A poll reports all that it found at once, so there is little need to wait for more.
        self.server.build_delay = 0.02

    def follow(self, content: str, games: Callable[[], Iterable[Path]]) -> None:
        """Takes over the server's watch of the content folder, and adds the games' files to it."""
        poll = partial(Poll, lambda: [Path(content), *games()], self._building)
        self._observer = BaseObserver(poll)  # type: ignore[arg-type]
        self.server.unwatch(content)
        # Only a watch can ask the server for a rebuild, and `watch` gives its callback to `observer`.
        theirs, self.server.observer = self.server.observer, self._observer  # type: ignore[assignment]
        self.server.watch(content)
        self.server.observer = theirs
        self._observer.start()

    def stop(self) -> None:
        if self._observer:
            self._observer.stop()

    def _rebuild(self, build: Callable[[], None]) -> None:
        """MkDocs's server would leave every request unanswered until a failed build is mended."""
        errors = BufferingHandler(capacity=10_000)
        errors.setLevel(logging.ERROR)
        logging.getLogger("mkdocs").addHandler(errors)
        try:
            with self._building:
                build()
            self.failure = []
        except Exception as error:
            log.error("%s", error, exc_info=not isinstance(error, MkDocsException))
            self.failure = [record.getMessage() for record in errors.buffer]
        finally:
            logging.getLogger("mkdocs").removeHandler(errors)

    def _application(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        started, body = self._answer(environ)
        start_response(*started)
        return body

    def _answer(self, environ: dict[str, Any]) -> Response:
        # The server waits out any rebuild before it answers, so it is asked first.
        response = self._ask_server(environ)
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
        if not path.startswith(self.server.mount_path):
            return response
        name = path.removeprefix(self.server.mount_path) + ("index.html" if path.endswith("/") else "")
        failure = self.failure if name.endswith(".html") else []
        if not failure and not response[0][0].startswith("404"):
            return response
        with self.lock:
            try:
                if not failure:
                    self.current().supply(Path(self.server.root), name)
            except Exception as error:
                failure = [explain(error) or repr(error)]
                log.error("%s", *failure)
            if failure:
                # As a file of the site, it gets the script that reloads it once the fault is mended.
                page = make_environment({}).get_template("pages/failure.html").render(messages=failure)
                write(Path(self.server.root), _FAILURE_PAGE, page.encode())
                environ = environ | {"PATH_INFO": self.server.mount_path + _FAILURE_PAGE}
        return self._ask_server(environ)

    def _ask_server(self, environ: dict[str, Any]) -> Response:
        started: list[Any] = []
        return started, self.server.serve_request(environ, lambda *response: started.extend(response))
