"""The commands that talk to the engine: `roll`, `odds` and `resolve`."""

import json
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from foefolio.cli.project import current_games
from foefolio.engine.requests.dispatch import MAX_REQUEST_LENGTH, Dispatcher

USAGE_ERROR = 2
BAR_WIDTH = 30
CARET_CONTEXT = 35
EIGHTHS = " ▏▎▍▌▋▊▉"
MAX_BYTES_PER_CHARACTER = 4

# Lets an expression start with a minus sign, or hold one between spaces.
_EXPRESSION_SETTINGS = {"ignore_unknown_options": True}
_expression_argument = click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print the engine's whole answer.")


def _faces(context: click.Context, option: click.Parameter, value: str | None) -> list[int] | None:
    try:
        return None if value is None else [int(face) for face in value.replace(",", " ").split()]
    except ValueError:
        raise click.BadParameter("Write the faces as whole numbers, such as 6,1,4,3.") from None


@click.command(context_settings=_EXPRESSION_SETTINGS)
@_expression_argument
@click.option("--dice", metavar="FACES", callback=_faces, help="Use the faces of real dice, such as 6,1,4,3.")
@click.option("--seed", type=int, help="Roll the same faces every time.")
@_json_option
def roll(words: tuple[str, ...], dice: list[int] | None, seed: int | None, as_json: bool) -> None:
    """Roll dice, such as 4d6kh3+2."""
    answer = _ask("dice.roll", " ".join(words), dice=dice, seed=seed)
    if as_json:
        click.echo(json.dumps(answer))
        return
    for step in answer["steps"]:
        click.secho(step, dim=True)
    click.secho(f"{answer['total']} {answer['outcome']}".rstrip(), bold=True)


@click.command(context_settings=_EXPRESSION_SETTINGS)
@_expression_argument
@click.option(
    "--rows",
    type=click.IntRange(1, 1_000),
    default=40,
    show_default=True,
    help="Group the totals into ranges when there are more than this.",
)
@_json_option
def odds(words: tuple[str, ...], rows: int, as_json: bool) -> None:
    """Chart the exact odds of dice, such as 4d6kh3 or "2d10+2 >= 17"."""
    answer = _ask("dice.odds", " ".join(words), max_rows=rows)
    if as_json:
        click.echo(json.dumps(answer))
        return
    console = Console(highlight=False, markup=False)
    table = Table(box=None, pad_edge=False)
    for heading in ("Total", "Exactly", "At least", "At most"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column(no_wrap=True, overflow="crop")
    for row in answer["rows"]:
        bar = Text(_bar(row["height"], console.options.ascii_only), style="cyan")
        table.add_row(
            row["label"], row["percent"], row["at_least"]["percent"], row["at_most"]["percent"], bar
        )
    console.print(table)
    for step in answer["steps"]:
        console.print(step, soft_wrap=True)


@click.command()
def resolve() -> None:
    """Answer engine requests from standard input, one JSON object a line."""
    dispatcher = current_games().engine()
    for line in _lines(sys.stdin.buffer):
        if line.strip():
            click.echo(dispatcher.answer_json(line))


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Each line, cut to a length that the dispatcher refuses, so that a huge one never fills the memory."""
    limit = MAX_BYTES_PER_CHARACTER * (MAX_REQUEST_LENGTH + 2)
    while line := stream.readline(limit):
        rest = line
        while len(rest) == limit and not rest.endswith(b"\n"):
            rest = stream.readline(limit)
        yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")


def _ask(operation: str, expression: str, **fields: object) -> dict[str, Any]:
    answer = Dispatcher({}).answer({"op": operation, "expression": expression, **fields})
    if answer["ok"]:
        return answer
    click.echo(f"{click.style('error:', fg='red', bold=True)} {answer['error']}", err=True)
    if "position" in answer:
        click.echo(_caret(expression, answer["position"]), err=True)
    raise click.exceptions.Exit(USAGE_ERROR)


def _caret(expression: str, position: int) -> str:
    start = max(position - CARET_CONTEXT, 0)
    excerpt = expression[start : position + CARET_CONTEXT]
    shown = "".join(letter if letter.isprintable() else " " for letter in excerpt)
    return f"  {shown}\n  {' ' * (position - start)}^"


def _bar(height: float, ascii_only: bool) -> str:
    whole, part = divmod(round(height * BAR_WIDTH * len(EIGHTHS)), len(EIGHTHS))
    return "#" * whole if ascii_only else ("█" * whole + EIGHTHS[part]).rstrip()
