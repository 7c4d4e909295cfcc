"""Exact odds against icepool. Each is the first call in a new process, so nothing is cached."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Ratio, interleaved

EXPRESSIONS = {
    "4d6kh3": "icepool.d(6).highest(4, 3)",
    "20d10": "20 @ icepool.d(10)",
    "10d10kh5": "icepool.d(10).highest(10, 5)",
    "50d20": "50 @ icepool.d(20)",
}


def measure(runs: int) -> Iterator[Ratio]:
    for ours, theirs in EXPRESSIONS.items():
        calls = {"foefolio": f"foefolio.odds({ours!r}).mean", "icepool": f"({theirs}).mean()"}
        times = interleaved(
            runs, {module: partial(_milliseconds, module, call) for module, call in calls.items()}
        )
        yield Ratio(f"Exact odds for {ours}, against icepool", times["foefolio"], times["icepool"], "ms", 1)


def _milliseconds(module: str, call: str) -> float:
    program = f"import time, {module}; t = time.perf_counter(); {call}; print(time.perf_counter() - t)"
    return 1000 * float(subprocess.check_output([sys.executable, "-c", program]))
