"""`foefolio init`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from foefolio.cli.output import err
from foefolio.content.families import folder_title

STARTER = Path(__file__).parent.parent / "starter"


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", help="The site's name. [default: from the folder's]")
def init(folder: Path, name: str | None) -> None:
    """Start a site in DIR, with a small example."""
    if (folder / "mkdocs.yml").exists():
        raise click.UsageError(f"{folder} already has a mkdocs.yml. Choose another folder.")
    values = {"SITE_NAME": json.dumps(name or folder_title(folder.resolve().name), ensure_ascii=False)}
    for source in sorted(path for path in STARTER.rglob("*") if path.is_file()):
        # Packaging tools drop hidden files, so the starter spells `.name` as `dot-name`.
        target = folder / source.relative_to(STARTER).as_posix().replace("dot-", ".")
        if target.exists():
            err.print(f"Kept your {target}.")
            continue
        text = source.read_text(encoding="utf-8")
        for placeholder, value in values.items():
            text = text.replace(placeholder, value)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")
    err.print(f"Started a site in {folder}. Go there and run `foefolio serve`.")
