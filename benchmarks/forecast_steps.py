"""Answers the forecast request on its standard input, and prints what the fights cost in this new process."""

import json
import re
import sys
from pathlib import Path
from time import process_time
from typing import Any
from unittest.mock import patch

import foefolio
from foefolio.engine.fights import steps


def main(request: dict[str, Any]) -> None:
    advance, count, spent = steps.advance, 0, 0.0

    def timed(*arguments: Any) -> None:
        nonlocal count, spent
        started = process_time()
        advance(*arguments)
        count, spent = count + 1, spent + process_time() - started

    # The imports and the tactics' trials come once, however many fights follow.
    foefolio.resolve(request | {"fights": 0})
    with patch.object(steps, "advance", timed):
        started = process_time()
        if not (answer := foefolio.resolve(request))["ok"]:
            sys.exit(answer["error"])
        seconds = process_time() - started
    [kilobytes] = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
    print(json.dumps({"step": spent / count, "seconds": seconds, "megabytes": int(kilobytes) * 1024 / 1e6}))


main(json.load(sys.stdin))
