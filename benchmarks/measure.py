"""Takes measurements side by side, and compares them with a target."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class Ratio:
    name: str
    ours: float
    baseline: float
    unit: str
    target: float

    def __str__(self) -> str:
        ratio = self.ours / self.baseline
        figures = " | ".join(f"{value:.4g} {self.unit}" for value in (self.ours, self.baseline))
        verdict = "met" if ratio <= self.target else "**missed**"
        return f"| {self.name} | {figures} | {ratio:.2g}× | ≤ {self.target:g}× | {verdict} |"


@dataclass(frozen=True)
class Usage:
    cpu: float
    """Seconds, with those of child processes."""
    wall: float
    megabytes: float
    """The peak of the largest process."""


def interleaved(runs: int, measures: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """Each measure's median. They take turns, so that a busy moment slows them all alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(runs)]
    return {name: median(each[name] for each in rounds) for name in measures}


def run_module(folder: Path, *arguments: str) -> Usage:
    started = time.perf_counter()
    command = [sys.executable, "-m", *arguments]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"`{' '.join(arguments)}` failed in {folder}")
    bytes_each = 1 if sys.platform == "darwin" else 1024
    return Usage(
        usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss * bytes_each / 1e6
    )
