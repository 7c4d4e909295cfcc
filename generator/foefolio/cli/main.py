"""The `foefolio` command, which loads a subcommand's module only when it is run."""

from __future__ import annotations

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from foefolio import __version__

COMMANDS = {
    "init": "init:init",
    "new": "new:new",
    "check": "check:check",
    "fmt": "fmt:fmt",
    "show": "show:show",
    "diff": "diff:diff",
    "forecast": "forecast:forecast",
    "build": "build:build",
    "serve": "build:serve",
    "cards": "cards:cards",
    "book": "book:book",
    "import": "convert:import_command",
    "export": "convert:export_command",
    "roll": "dice:roll",
    "odds": "dice:odds",
    "resolve": "dice:resolve",
}
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"foefolio.cli.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from foefolio.content.problems import SetupError

        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="foefolio")
def main() -> None:
    """Compile YAML creatures and Markdown rules into a reference site that rolls."""
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a pipe a code page that has no minus sign.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def run() -> None:
    """The command as a process of its own, which need not collect garbage often, nor at all as it ends."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    main(prog_name="foefolio")
