"""`foefolio diff`."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from foefolio.authoring.forecasts import Matchup, touched
from foefolio.authoring.revisions import RevisionError, project_at
from foefolio.authoring.site_changes import to_markdown
from foefolio.cli.output import as_usage_error, err, printable
from foefolio.cli.playing import fights_option, play, seed_option
from foefolio.cli.project import audience_option, config_file, current_project
from foefolio.content.compiler import compile_content
from foefolio.content.editions.edition import edition_of
from foefolio.content.problems import SetupError, has_errors
from foefolio.content.project import Audience
from foefolio.convert.markdown_text import for_github
from foefolio.engine.errors import EngineError
from foefolio.engine.text import listed
from foefolio.game_file.registry import OWN_GAMES, Games

MAX_FORECASTS = 10


@click.command()
@click.argument("revision", metavar="[REF]", default="HEAD")
@audience_option
@click.option("--forecast", is_flag=True, help="Also play the encounters that it touches, before and after.")
@fights_option(default=400)
@seed_option
def diff(revision: str, audience: Audience, forecast: bool, fights: int, seed: int) -> None:
    """Say, as Markdown, what changed in play since a git revision: the last commit, unless REF names one."""
    project = current_project()
    with tempfile.TemporaryDirectory() as scratch:
        with as_usage_error(RevisionError):
            then = project_at(revision, project, config_file(), Path(scratch), OWN_GAMES)
        # If its games had errors then, today's read its entries.
        with suppress(SetupError):
            then = replace(then, games=Games(Path(scratch)))
        old = edition_of(compile_content(then), audience or "gm").catalog
        new = edition_of(compile_content(project), audience or "gm").catalog
        fights_touched = list(touched(old, new)) if forecast else []
    forecasts = _forecasts(fights_touched, fights, seed)
    click.echo(printable(to_markdown(old, new, revision, forecasts)), nl=False)
    if has_errors(new.problems):
        err.print("The content has errors. Run `foefolio check` to see them.")
        sys.exit(1)


def _forecasts(pairs: Sequence[tuple[Matchup | None, Matchup]], fights: int, seed: int) -> Iterator[str]:
    """An item for each encounter. Those that were there before come first."""
    pairs = sorted(pairs, key=lambda pair: pair[0] is None)
    for was, now in pairs[:MAX_FORECASTS]:
        name = now.encounter.name + (", with the sample party" if now.is_sample else "")
        try:
            lines = _compared(was, now, fights, seed)
        except EngineError as error:
            lines = [f"It cannot be played. {error}"]
        yield "\n  - ".join(map(for_github, [name, *filter(None, lines)]))
    if rest := [now.encounter.name for _, now in pairs[MAX_FORECASTS:]]:
        yield for_github(f"Not played, since the limit is {MAX_FORECASTS} encounters: {listed(rest)}")


def _compared(was: Matchup | None, now: Matchup, fights: int, seed: int) -> list[str]:
    before = play(was, fights, seed=seed) if was else None
    report = play(now, fights, before and before["tally"], seed=seed)["report"]
    if before is None:
        return [f"New: {report['sentence']}", report["margin_text"]]
    return [f"Before: {before['report']['sentence']}", f"Now: {report['sentence']}", report["moved"]]
