"""Plays a forecast's fights on the machine's cores, and shows a terminal how far it has got."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import click
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from foefolio.authoring.forecasts import Matchup
from foefolio.cli.output import err, printable
from foefolio.engine.forecast.tallies import MAX_FIGHTS
from foefolio.engine.operation import Answer
from foefolio.site.cores import shared_out

_AT_ONCE = 2000
"""So many fights are shared out at a time, so that waiting results take no more memory in a long run."""


def _within_limit(context: click.Context, option: click.Parameter, fights: int) -> int:
    if not 1 <= fights <= MAX_FIGHTS:
        raise click.BadParameter(f"A forecast plays from 1 to {MAX_FIGHTS:,} fights, not {fights:,}.")
    return fights


fights_option = partial(
    click.option,
    "--fights",
    metavar="N",
    show_default=True,
    callback=_within_limit,
    help="How many fights to play.",
)
seed_option = click.option(
    "--seed", metavar="N", default=0, show_default=True, help="The same seed gives the same fights."
)


def play(
    fight: Matchup, fights: int, before: object = None, heeds_caution: bool = True, **settings: Any
) -> Answer:
    """The engine's answer for those fights, or at once its caution. `before` is a tally to compare with."""

    def play_batch(numbers: Sequence[int]) -> tuple[int, Any]:
        return len(numbers), fight.forecast(**settings, first=numbers[0], fights=len(numbers))["tally"]

    # What the tactics work out in the first fight, the other processes need not work out again.
    answer = fight.forecast(**settings, fights=1)
    if heeds_caution and answer["report"]["caution"]:
        return answer
    tally = answer["tally"]
    with _progress(fight.encounter.name, fights) as (count, draw):
        count(1)
        for start in range(1, fights, _AT_ONCE):
            numbers = range(start, min(start + _AT_ONCE, fights))
            with shared_out(play_batch, numbers, lambda result: count(result[0])) as batches:
                for batch, result in batches:
                    if result is None:
                        result = play_batch(batch)
                        count(len(batch))
                    tally = fight.forecast(**settings, tally=[tally, result[1]], fights=0)["tally"]
                    draw()
    return fight.forecast(**settings, tally=tally, before=before, fights=0)


@contextmanager
def _progress(name: str, fights: int) -> Iterator[tuple[Callable[[int], None], Callable[[], None]]]:
    """Counts fights, and draws the bar. It has no thread to draw it, since that would rule out forking."""
    if not sys.stderr.isatty():
        yield lambda played: None, lambda: None
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, TimeRemainingColumn(), console=err, auto_refresh=False, transient=True) as bar:
        task = bar.add_task(printable(name), total=fights)
        yield lambda played: bar.advance(task, played), bar.refresh
