"""`foefolio forecast`."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

import click
from rich.text import Text

from foefolio.authoring.forecasts import Matchup, can_be_fought, matchup, names_heroes
from foefolio.cli.output import err, out, print_wrapped, printable
from foefolio.cli.playing import fights_option, play, seed_option
from foefolio.cli.project import current_project, valid_entry
from foefolio.content.compiler import compile_content
from foefolio.content.linking.catalog import Catalog
from foefolio.content.problems import quoted
from foefolio.content.samples import party_sheet, sample_party
from foefolio.content.system import PARTY
from foefolio.engine.errors import EngineError
from foefolio.engine.forecast.assumptions import MAX_AREA
from foefolio.engine.forecast.requests import USUAL_AREA
from foefolio.engine.forecast.tactics import BEST, TACTICS
from foefolio.engine.forecast.tallies import MAX_FIGHTS

Report = Mapping[str, Any]

_SAMPLE = "sample"
_EXAMPLES = ("typical", "worst")
_COUNTS = ("fights", "wins", "losses", "unfinished", "rounds", "heroes", "not_played")
_BAR = 24


def _fight_named(context: click.Context, option: click.Parameter, value: str | None) -> int | str | None:
    if value is None or value in _EXAMPLES:
        return value
    if value.isdecimal() and len(value) < 10 and 1 <= int(value) <= MAX_FIGHTS:
        return int(value)
    raise click.BadParameter(printable(f"Write `typical`, `worst` or a fight's number, not {quoted(value)}."))


@click.command()
@click.argument("reference", metavar="ENCOUNTER")
@click.option(
    "--party", metavar="ID", help="Who fights, in place of the encounter's party. `sample` is the game's."
)
@fights_option(default=1000)
@seed_option
@click.option(
    "--hero-tactics",
    type=click.Choice(TACTICS),
    default=BEST,
    show_default=True,
    help="How the heroes choose.",
)
@click.option(
    "--foe-tactics", type=click.Choice(TACTICS), default=BEST, show_default=True, help="How the foes choose."
)
@click.option(
    "--area",
    type=click.IntRange(1, MAX_AREA),
    default=USUAL_AREA,
    show_default=True,
    help="How many targets an area catches.",
)
@click.option(
    "--log", metavar="FIGHT", callback=_fight_named, help="Print one fight: `typical`, `worst` or its number."
)
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
def forecast(
    reference: str,
    party: str | None,
    fights: int,
    seed: int,
    hero_tactics: str,
    foe_tactics: str,
    area: int,
    log: int | str | None,
    style: str,
) -> None:
    """Play an encounter many times, and say how it is likely to go. ENCOUNTER is its id, name or file."""
    fight = _matchup(compile_content(current_project()), reference, party)
    settings = {"seed": seed, "tactics": {"heroes": hero_tactics, "foes": foe_tactics}, "area": area}
    try:
        if log is None:
            report = _report(fight, fights, settings)
            if style == "text":
                _print_report(report, fight)
                return
            if report["caution"]:
                err.print(report["caution"])
                report = play(fight, fights, heeds_caution=False, **settings)["report"]
            _print_counts(report, fight)
            return
        if not fight.plan.get("heroes"):
            raise EngineError("With no heroes there is no fight to read. Name a party with `--party`.")
        if isinstance(log, str):
            log = _report(fight, fights, settings)["examples"][0 if log == "typical" else -1]["number"]
        played = fight.ask("forecast_fight", **settings, number=log)
    except EngineError as error:
        raise click.ClickException(printable(str(error))) from error
    click.echo(json.dumps(played)) if style == "json" else _print_log(played)


def _matchup(catalog: Catalog, reference: str, party: str | None) -> Matchup:
    roles = {name: kind.role for game in catalog.systems for name, kind in game.kinds.items()}
    kinds = [name for name, role in roles.items() if role == "encounter"] or ["encounter"]
    encounter = valid_entry(catalog, reference, kinds)
    game = encounter.system
    if not can_be_fought(encounter):
        raise click.UsageError(printable(f"{game.name} has no fights to play. Add `fight` to its game.yaml."))
    if party is None and names_heroes(encounter):
        return matchup(encounter, catalog)
    if party is not None and not game.hero_kinds:
        mend = "Give a kind `role: hero` in its game.yaml, or leave `--party` out."
        raise click.UsageError(printable(f"{game.name} has no heroes, and so no parties. {mend}"))
    if party is not None and (party != _SAMPLE or any(each.id == _SAMPLE for each in catalog.loaded)):
        return matchup(encounter, catalog, party_sheet(valid_entry(catalog, party, [PARTY], game), catalog))
    sample = sample_party(catalog, game)
    if sample is None and game.sample_party:
        raise click.UsageError(
            printable(
                f"The sample party of {game.name}, {quoted(game.sample_party)}, is missing or does not fit "
                "the game. Name a party with `--party`, or change or remove `sample_party` in game.yaml."
            )
        )
    if sample is None and party:
        raise click.UsageError(
            printable(f"{game.name} has no sample party. Add `sample_party` to its game.yaml.")
        )
    return matchup(encounter, catalog, sample, is_sample=True)


def _report(fight: Matchup, fights: int, settings: Mapping[str, Any]) -> Report:
    """Foes who can do no harm are no fault, so long as the heroes can beat them."""
    report: Report = play(fight, fights, **settings)["report"]
    if report["caution"] and not report["wins"]:
        raise EngineError("\n  ".join([report["caution"], *report["not_played"]]))
    return report


def _print_counts(report: Report, fight: Matchup) -> None:
    if note := _about_the_heroes(fight):
        err.print(note)
    alone = {} if report["mean_damage"] is None else {"mean_damage": report["mean_damage"]}
    click.echo(json.dumps({name: report[name] for name in _COUNTS} | alone, indent=2))


def _about_the_heroes(fight: Matchup) -> str:
    if not fight.plan.get("heroes"):
        return "There are no heroes. For the chance of winning, name a party with `--party`."
    if fight.is_sample:
        return "The heroes are the sample party. To play your own, name it with `--party`."
    return ""


def _print_report(report: Report, fight: Matchup) -> None:
    print_wrapped(Text(printable(report["sentence"]), "bold"))
    if report["caution"]:
        _print_list("Not played", report["not_played"])
        return
    for line in filter(None, (report["margin_text"], _about_the_heroes(fight))):
        print_wrapped(Text(printable(line)))
    for chart in (each for each in report["charts"] if each["bars"]):
        _print_heading(chart["title"])
        labels = [Text(printable(bar["label"])) for bar in chart["bars"]]
        width = min(max(label.cell_len for label in labels), 36)
        for label, bar in zip(labels, chart["bars"], strict=True):
            label.truncate(width, overflow="ellipsis", pad=True)
            blocks = ("█" * round(bar["share"] * _BAR)).ljust(_BAR)
            out.print(Text.assemble("  ", label, "  ", (blocks, "cyan"), "  ", printable(bar["text"])))
    _print_list("Assumed", report["assumptions"])
    _print_list("Not played", report["not_played"])
    _print_list("To read one", [f"{each['label']}: --log {each['number']}" for each in report["examples"]])


def _print_list(title: str, lines: Sequence[str]) -> None:
    if lines:
        _print_heading(title)
    for line in lines:
        print_wrapped(Text(printable(line)), indent=1)


def _print_log(played: Report) -> None:
    print_wrapped(Text(printable(played["title"]), "bold"))
    for entry in played["log"]:
        print_wrapped(Text(printable(entry["title"]), "cyan"))
        for step in entry["steps"]:
            print_wrapped(Text(printable(step)), indent=1)


def _print_heading(title: str) -> None:
    out.print()
    out.print(Text(printable(title), "bold"))
