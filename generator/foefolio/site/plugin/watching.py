"""Notices changed files under `serve`.

Like MkDocs, it polls, since that also works on shared and mounted drives. With thousands of files, MkDocs's
own poll takes a third of the processor and slows the very rebuild that it starts. Nor can it follow a folder
that is not there yet.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any

from watchdog.events import FileModifiedEvent
from watchdog.observers.api import EventEmitter

_PLUGIN_SETTINGS = (".yml", ".yaml", ".pages")
_SHORTEST_PAUSE = 0.1
_PAUSE_PER_POLL = 5
"""How many times longer it rests than a poll took."""

Stamp = tuple[str, int, int, int]
"""A file's path, times and size."""


class Poll(EventEmitter):
    """Reports any change in the files and folders that `sources` lists, and rests during a build."""

    def __init__(
        self, sources: Callable[[], Iterable[Path]], building: threading.Lock, *arguments: Any, **options: Any
    ) -> None:
        super().__init__(*arguments, **options)
        self._sources = sources
        self._building = building
        self._pause = _SHORTEST_PAUSE
        self._seen = stamps(sources())

    def queue_events(self, timeout: float) -> None:
        if self.stopped_event.wait(self._pause):
            return
        with self._building:
            started = perf_counter()
            seen, self._seen = self._seen, stamps(self._sources())
        self._pause = max(_SHORTEST_PAUSE, min(timeout, _PAUSE_PER_POLL * (perf_counter() - started)))
        if seen != self._seen:
            self.queue_event(FileModifiedEvent(self.watch.path))


def stamps(sources: Iterable[Path]) -> set[Stamp]:
    found: set[Stamp] = set()
    for path in sources:
        with suppress(OSError):
            found.update(_stamps_in(str(path)) if path.is_dir() else [_stamp(str(path), path.stat())])
    return found


def _stamps_in(folder: str) -> Iterator[Stamp]:
    """Most hidden files are not content, and a link leads to another file of the folder or is refused."""
    with suppress(OSError), os.scandir(folder) as items:
        for item in items:
            if item.name.startswith(".") and not item.name.endswith(_PLUGIN_SETTINGS):
                continue
            if item.is_dir(follow_symlinks=False):
                yield from _stamps_in(item.path)
                continue
            try:
                about = item.stat(follow_symlinks=False)
            except OSError:
                continue
            yield _stamp(item.path, about)


def _stamp(path: str, about: os.stat_result) -> Stamp:
    return path, about.st_mtime_ns, about.st_ctime_ns, about.st_size
