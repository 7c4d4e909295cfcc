"""Spreads work over the machine's cores."""

from __future__ import annotations

import mmap
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from foefolio.content.problems import SetupError, quoted

Item = TypeVar("Item")
Result = TypeVar("Result")

SETTING = "FOEFOLIO_JOBS"
_MOST_PROCESSES = 4
"""Each comes to hold its own copy of much of the catalog."""
_JOBS_WORTH_A_PROCESS = 50
_BATCH = 10

_work: Callable[[int], Any]
"""In a helper, does one batch. It arrives by forking, so it need not be picklable."""


def wanted() -> int:
    """How many cores to use."""
    setting = os.environ.get(SETTING, "")
    if setting and not (setting.isdecimal() and int(setting)):
        raise SetupError(f"{SETTING} is {quoted(setting)}. Set it to a number of processes, such as 1.")
    present = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return int(setting or min(present, _MOST_PROCESSES))


def _helpers_for(jobs: int) -> int:
    """Forking is safe only on Linux, and only where no other thread could be holding a lock."""
    helpers = min(wanted() - 1, jobs // _JOBS_WORTH_A_PROCESS)
    return helpers if sys.platform == "linux" and threading.active_count() == 1 else 0


@contextmanager
def shared_out(
    work: Callable[[Sequence[Item]], Result],
    items: Sequence[Item],
    on_result: Callable[[Result], object] = lambda result: None,
) -> Iterator[Iterator[tuple[Sequence[Item], Result | None]]]:
    """Other processes start on the items from the end. Gives each batch in order, with their result for it.

    Where that is None, the batch is the caller's to do: either none had started it, or it failed, and the
    fault then comes up where it can be explained. `on_result` hears of each result as soon as it is there, in
    another thread.
    """
    batches = [items[at : at + _BATCH] for at in range(0, len(items), _BATCH)]
    if not (helpers := _helpers_for(len(items))):
        yield ((batch, None) for batch in batches)
        return
    forking = multiprocessing.get_context("fork")
    # The pool cannot cancel the few batches that it has queued, and the caller would wait idly for them.
    started, taken = (mmap.mmap(-1, len(batches)) for _ in range(2))

    def help_with(at: int) -> Result | None:
        started[at] = 1
        return None if taken[at] else work(batches[at])

    def take(at: int, future: Future[Result | None]) -> Result | None:
        taken[at] = 1
        return future.result() if not future.cancel() and started[at] and not future.exception() else None

    def tell(future: Future[Result | None]) -> None:
        if not (future.cancelled() or future.exception()) and (result := future.result()) is not None:
            on_result(result)

    pool = ProcessPoolExecutor(helpers, forking, _start_helper, (help_with,))
    try:
        futures = [pool.submit(_do, at) for at in reversed(range(len(batches)))]
        for future in futures:
            future.add_done_callback(tell)
        yield ((batches[at], take(at, future)) for at, future in enumerate(reversed(futures)))
    finally:
        pool.shutdown(cancel_futures=True)


def _start_helper(work: Callable[[int], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, _give_up)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _give_up(*_: object) -> None:
    """After Ctrl-C, the caller need not wait for the batches that are queued."""
    global _work
    _work = _fail


def _fail(at: int) -> None:
    raise KeyboardInterrupt


def _end_with_parent() -> None:
    """A helper that outlived a killed build would hold that build's lock for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(at: int) -> Any:
    return _work(at)
