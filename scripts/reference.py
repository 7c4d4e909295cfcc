"""Writes the reference pages in docs/ from the schemas and the commands. Run it after changing either."""

import ast
import inspect
import json
from collections.abc import Collection, Iterator
from itertools import pairwise
from pathlib import Path

import click

from foefolio.cli.main import COMMANDS, main
from foefolio.content.problems import either
from foefolio.content.schemas.loading import GLOSSARY, Schema, game_schema, schemas_of
from foefolio.content.system import ANY_GAME, TABLE
from foefolio.data import SCHEMAS
from foefolio.game_file.registry import Games
from foefolio.site.settings import Options

DOCS = Path(__file__).resolve().parent.parent / "docs"
WRITTEN = "`scripts/reference.py` writes this page"
FEWEST_SHARED = 3
"""Fewer repeated keys than this are quicker to read again than to look up."""

FIELDS = f"""\
# Fields of entries

{WRITTEN} from the schemas. Every entry starts with `system`, `kind` and `name`, and a
field in **bold** is needed. [Other spellings](problems.md#what-is-not-a-problem) are accepted too.
[Cairn](../generator/foefolio/systems/cairn/game.yaml) and
[fifth edition](../generator/foefolio/systems/fifth_edition/game.yaml) have theirs in their own files."""

KEYS = f"""\
# Keys of game.yaml

{WRITTEN} from the schema that also gives your editor its help. A key in **bold** is
needed. [Writing a game.yaml](game-file.md) and [its fights](game-fights.md) explain them with examples."""

USAGE = f"""\
# Commands and plugin options

{WRITTEN} from each command's `--help`. Run a command in the site's folder, beside
`mkdocs.yml`. It exits with 0 on success, 1 on errors in the content or the settings, and 2 on wrong usage."""


class Listing:
    """Lists a schema's keys, with their own keys beneath them. Keys that come up again are only named."""

    def __init__(self) -> None:
        self.places: dict[str, dict[str, str]] = {}
        """What has been said of each key, by the place where it stands."""

    def section(self, title: str, lead: str, schema: Schema, without: Collection[str] = ()) -> str:
        return f"## {title}\n\n{lead}\n\n" + "\n".join(self.lines(schema, title, without))

    def lines(self, schema: Schema, place: str, without: Collection[str] = ()) -> Iterator[str]:
        keys = {name: key for name, key in schema["properties"].items() if name not in without}
        said = {name: _all_said_of(key) for name, key in keys.items()}
        alike = {at: [n for n in keys if other.get(n) == said[n]] for at, other in self.places.items()}
        model = max(alike, key=lambda at: len(alike[at]), default="")
        shared = alike[model] if model and len(alike[model]) >= FEWEST_SHARED else []
        self.places[place] = said
        needed = schema.get("required", ())
        labels = {name: f"**`{name}`**" if name in needed else f"`{name}`" for name in keys}
        for name in (name for name in keys if name not in shared):
            holds = _holds(keys[name])
            yield f"- {labels[name]}{holds and f' ({holds})'}: {_meaning(keys[name])}"
            if inner := _inner(keys[name]):
                yield from (f"  {line}" for line in self.lines(inner, f"{place} > {name}"))
        if shared:
            lacking = [name for name in self.places[model] if name not in shared]
            if len(lacking) < len(shared) - FEWEST_SHARED:
                exceptions = f" except {either(lacking, 'and')}" if lacking else ""
                yield f"- All of *{model}*{exceptions}."
            else:
                yield f"- As in *{model}*: {', '.join(labels[name] for name in shared)}."


def _all_said_of(key: Schema) -> str:
    inner = {name: _all_said_of(each) for name, each in _inner(key).get("properties", {}).items()}
    return f"{_holds(key)} {_meaning(key)} {inner}"


def _item(schema: Schema) -> Schema:
    """What each item of a map or a list is, if it is either."""
    items = (schema.get("additionalProperties"), schema.get("items"))
    return next((each for each in items if isinstance(each, dict) and "properties" not in schema), {})


def _inner(schema: Schema) -> Schema:
    return next((each for each in (schema, _item(schema)) if "properties" in each), {})


def _meaning(schema: Schema) -> str:
    """An item's own description is worth adding where it shows how to write one."""
    of_item = _item(schema).get("description", "")
    return str(schema["description"]) + (f" Each: {of_item}" if "`" in of_item else "")


def _holds(schema: Schema) -> str:
    """What a key takes, unless that is plain text or its own keys say it."""
    if "enum" in schema:
        return either(schema["enum"])
    if "x-reference" in schema:
        return f"an entry of kind {either(schema['x-reference'])}"
    if "minimum" in schema and "maximum" in schema:
        return " to ".join(
            dict.fromkeys(f"{schema[end]:,}".replace("-", "−") for end in ("minimum", "maximum"))
        )
    if schema.get("contentMediaType") == "text/markdown":
        return "Markdown"
    most = schema.get("maxItems", schema.get("maxProperties"))
    if schema.get("type") == "array":
        count = "" if not most else f" of {most}" if most == schema.get("minItems") else f" of up to {most}"
        return ": ".join(filter(None, [f"list{count}", _holds(_item(schema))]))
    return (
        f"up to {most}"
        if most
        else {"boolean": "yes or no", "integer": "number"}.get(str(schema.get("type")), "")
    )


def fields() -> Iterator[str]:
    listing, games = Listing(), Games()
    common = json.loads((SCHEMAS / "common.json").read_text("utf-8"))["$defs"]
    kinds = [
        (f"`system: {game}`, `kind: {kind}`", schema)
        for game in ("opposition", "draw-steel")
        for kind, schema in schemas_of(games[game]).items()
        if kind not in (GLOSSARY, TABLE)
    ]
    kinds.append((f"Any `system`, `kind: {GLOSSARY}`", schemas_of(games["opposition"])[GLOSSARY]))
    kinds.append((f"Any `system` or none, `kind: {TABLE}`", schemas_of(ANY_GAME)[TABLE]))
    yield FIELDS
    yield listing.section(
        "Every entry", "All kinds have these.", {"properties": common, "required": ["name"]}
    )
    for head, schema in kinds:
        lead = f"{head}. {schema['description']}"
        yield listing.section(schema["title"], lead, schema, {"system", "kind", *common})


def game_keys() -> Iterator[str]:
    listing, game = Listing(), game_schema()
    large = {name: key for name, key in game["properties"].items() if _inner(key)}
    yield KEYS
    yield listing.section("The game", "The other keys at the top have a section each.", game, large)
    for name, key in large.items():
        yield listing.section(
            name, _meaning(key) + (f" It holds {_holds(key)}." if _holds(key) else ""), _inner(key)
        )


def commands() -> Iterator[str]:
    yield USAGE
    for name in COMMANDS:
        command = main.get_command(click.Context(main), name)
        assert command and command.help
        context = click.Context(command)
        usage = " ".join(piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]")
        yield f"## {name}"
        yield f"`{f'foefolio {name} {usage}'.strip()}`"
        yield inspect.cleandoc(command.help).replace("\b\n", "")
        records = (each.get_help_record(context) for each in command.params if isinstance(each, click.Option))
        if options := [f"- `{flags}`: {' '.join(text.split())}" for flags, text in filter(None, records)]:
            yield "\n".join(options)
    yield "## Plugin options"
    yield "These go under `foefolio` in the `plugins` of [`mkdocs.yml`](sites.md#settings)."
    yield "\n".join(_plugin_options())


def _plugin_options() -> Iterator[str]:
    """Each option's text is the string that follows it in the class."""
    for option, text in pairwise(ast.walk(ast.parse(inspect.getsource(Options)))):
        match option, text:
            case ast.Assign([ast.Name(name)]), ast.Expr(ast.Constant(str(meaning))):
                yield f"- `{name}`: {' '.join(meaning.split())}"


def pages() -> dict[str, str]:
    blocks = {"fields.md": fields(), "game-keys.md": game_keys(), "commands.md": commands()}
    return {name: "\n\n".join(each) + "\n" for name, each in blocks.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8", newline="\n")
