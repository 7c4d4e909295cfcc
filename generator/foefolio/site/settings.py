"""The plugin's options, and reading mkdocs.yml into what the compiler needs."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from markdown.extensions import toc
from mkdocs.config import base, load_config
from mkdocs.config import config_options as option
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.theme import Theme
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from foefolio.book.options import PAPERS
from foefolio.content.problems import (
    Position,
    Problem,
    ProblemsError,
    Severity,
    closest,
    either,
    suggest,
)
from foefolio.content.project import Audience, DeadLinks, Host, Project
from foefolio.data import THEME
from foefolio.game_file.registry import OWN_GAMES, Games

PLUGIN = "foefolio"

_NAMES_WITHOUT_USING = ("exclude_docs", "draft_docs", "not_in_nav")
_SEVERITIES: dict[str, Severity] = {"warn": "warning"}
_COLOUR_NAME = re.compile(r"[a-z][a-z0-9-]*")
_CSS_VALUE = re.compile(r"[\w\s#(),.%/+'\"-]+")


class SettingsError(ProblemsError):
    """mkdocs.yml cannot be used."""

    def __init__(self, problem: Problem) -> None:
        super().__init__([problem])


@cache
def _theme_properties() -> list[str]:
    return re.findall(r"--([a-z-]+):", (THEME / "assets/css/tokens.css").read_text(encoding="utf-8"))


class _Palette(option.DictOfItems[str]):
    def __init__(self) -> None:
        super().__init__(option.Type(str), default={})

    def run_validation(self, value: object) -> dict[str, str]:
        for name, colour in value.items() if isinstance(value, dict) else ():
            if not (
                _COLOUR_NAME.fullmatch(str(name)) and isinstance(colour, str) and _CSS_VALUE.fullmatch(colour)
            ):
                raise base.ValidationError(
                    f'`{name}` needs a CSS value in quotes, as in `accent: "#7a2e1d"`.'
                )
            if re.fullmatch("(?i)[0-9a-f]{6}", colour):
                raise base.ValidationError(f'A colour starts with `#`. Write `{name}: "#{colour}"`.')
            # A site may have properties of its own, so only a near miss is doubted.
            known = _theme_properties()
            if "-" not in name and name not in known and (meant := closest(name, known)):
                raise base.ValidationError(f"The theme has no `{name}`. Did you mean `{meant}`?")
        return super().run_validation(value)


class _Colours(base.Config):  # type: ignore[no-untyped-call]
    light = _Palette()
    dark = _Palette()


class _Checked(base.Config):  # type: ignore[no-untyped-call]
    def validate(self) -> tuple[base.ConfigErrors, base.ConfigWarnings]:
        """MkDocs only warns of an option that it does not know, and the build would go on without it."""
        errors, warnings = super().validate()
        known = [name for name, it in vars(type(self)).items() if isinstance(it, base.BaseConfigOption)]
        for name in self.keys() - known:
            mend = suggest(str(name), known, f"The options are {either(known, 'and')}.")
            errors.append((name, base.ValidationError(f"There is no such option. {mend}")))
        return errors, warnings


class _Paper(option.Choice[str]):
    def run_validation(self, value: object) -> str:
        return super().run_validation(str(value).lower())


class _Names(option.ListOfItems[str]):
    def run_validation(self, value: object) -> list[str]:
        return super().run_validation([value] if isinstance(value, str) else value)


class _Book(_Checked):  # type: ignore[no-untyped-call]
    download = option.Type(bool, default=False)
    paper = _Paper(PAPERS, default="letter")
    columns = option.Optional(option.Choice((1, 2)))
    mirror = option.Type(bool, default=False)
    bleed = option.Type(bool, default=False)
    ink_saving = option.Type(bool, default=False)
    cover = option.Optional(option.File(exists=True))
    title = option.Optional(option.Type(str))
    only = _Names(option.Type(str), default=[])
    fonts = option.Optional(option.Dir(exists=True))


class Options(_Checked):  # type: ignore[no-untyped-call]
    terms = option.DictOfItems(option.Type(str), default={})
    """What the setting calls each `((term))`."""
    colors = option.SubConfig(_Colours)
    """Values for the theme's custom properties, under `light` and `dark`."""
    allow_html = option.Type(bool, default=False)
    """Whether Markdown pages may hold any HTML. Entries never may."""
    audience = option.Optional(option.Choice[Audience](("gm", "players")))
    """Unless it is `gm`, a build lacks what is marked for the GM. For `players` it has no notes either."""
    runtime_dir = option.Optional(option.Dir(exists=True))
    """A folder with Pyodide, lit-html and the fonts, for a build with no network."""
    book = option.SubConfig(_Book)
    """The [book's options](book.md#options). With `download: true` among them, a build makes the book too."""


def has_own_theme(config: MkDocsConfig) -> bool:
    """A site that names no theme has Foefolio's."""
    is_unnamed = config.theme.name == "mkdocs" and not _written(config).get("theme")
    return config.theme.name not in (PLUGIN, None) and not is_unnamed


def adopt_defaults(config: MkDocsConfig) -> None:
    """Sets what Foefolio's theme needs of MkDocs, where the site has no reason to choose otherwise."""
    if config.theme.name == "mkdocs":
        config.theme = Theme(name=PLUGIN, custom_dir=config.theme.custom_dir)
    config.theme.static_templates.clear()
    # The compiler has checked every link, and has said where each broken one is.
    links = config.validation.links
    links.not_found = links.absolute_links = links.unrecognized_links = links.anchors = logging.DEBUG
    if config.edit_uri == "edit/master/docs/":
        # That is MkDocs's guess for GitHub and GitLab, and names the wrong folder and branch.
        config.edit_uri = None


def root_of(config: MkDocsConfig) -> Path:
    """The folder that holds mkdocs.yml."""
    return Path(config.config_file_path or ".").absolute().parent


def project_of(config: MkDocsConfig, options: Options, *, drafts: bool = False) -> Project:
    content = Path(config.docs_dir)
    root = root_of(config)
    left_out = [spec for spec in (config.exclude_docs, None if drafts else config.draft_docs) if spec]
    # No relative path leads from one of Windows's drives to another.
    label = Path(os.path.relpath(content, root)) if content.drive == root.drive else content
    games = Games(None if content == root / OWN_GAMES else root)
    return Project(
        content=content,
        label=label.as_posix(),
        name=config.site_name,
        terms=dict(options.terms),
        directory_urls=config.use_directory_urls,
        excludes=lambda path: any(spec.match_file(path) for spec in left_out),
        games=games,
        warnings=games.warnings,
        dead_links=_dead_links(config),
        host=_host(config) if has_own_theme(config) else None,
    )


def _written(config: MkDocsConfig) -> dict[str, Any]:
    """mkdocs.yml without MkDocs's defaults, from which a setting that was left out cannot be told."""
    if not os.path.isfile(config.config_file_path or ""):  # noqa: PTH113
        return {}
    with Path(config.config_file_path).open("rb") as file:
        return yaml_load(file, get_yaml_loader(config=config))


def _host(config: MkDocsConfig) -> Host:
    settings = config.mdx_configs.get("toc", {})
    slugify = settings.get("slugify", toc.slugify)
    return Host(lambda words: slugify(words, settings.get("separator", "-")))


def _dead_links(config: MkDocsConfig) -> DeadLinks:
    validation = _written(config).get("validation") or {}
    written = validation | (validation.get("links") or {})
    written = {"not_found": "warn"} | written if has_own_theme(config) else written
    levels = {name: _SEVERITIES.get(written[name]) for name in vars(DeadLinks()) if written.get(name)}
    if written.get("absolute_links") == "relative_to_docs":
        levels["absolute_links"] = levels.get("not_found", "error")
    elif "not_found" in levels:
        levels.setdefault("absolute_links", levels["not_found"])
    return DeadLinks(**levels)


def source_folders(config: MkDocsConfig) -> dict[str, Path]:
    """The folders whose files a build publishes, by what they are called."""
    folders = {"content folder": config.docs_dir, "theme's `custom_dir`": config.theme.custom_dir}
    return {role: Path(folder) for role, folder in folders.items() if folder}


def source_files(config: MkDocsConfig, options: Options) -> list[Path]:
    """What else a build reads."""
    return [Path(path) for path in (config.config_file_path, options.runtime_dir) if path]


def texts_that_name_files(config: MkDocsConfig) -> Iterator[str]:
    """The settings, with any that are inherited, and the site's own templates, styles and scripts."""
    yield str({key: value for key, value in _written(config).items() if key not in _NAMES_WITHOUT_USING})
    for path in Path(config.theme.custom_dir).rglob("*") if config.theme.custom_dir else ():
        if path.suffix in (".html", ".css", ".js") and path.is_file():
            yield path.read_text("utf-8", "replace")


def read_config(file: Path, **overrides: Any) -> MkDocsConfig:
    """Raises `SettingsError`."""
    refusals: list[str] = []

    def hold_errors(record: logging.LogRecord) -> bool:
        """MkDocs logs what is wrong with a setting, and then raises an error that does not say."""
        refusals.extend([record.getMessage()] if record.levelno >= logging.ERROR else [])
        return record.levelno < logging.ERROR

    (log := logging.getLogger("mkdocs.config")).addFilter(hold_errors)
    try:
        config = load_config(str(file), **overrides)
    except (MkDocsException, ValueError) as error:
        raise SettingsError(_problem(file, " ".join(refusals) or str(error))) from error
    finally:
        log.removeFilter(hold_errors)
    if PLUGIN not in config.plugins:
        cause = "The `foefolio` plugin is not switched on."
        raise SettingsError(Problem(file.name, 1, 1, "error", "config", cause, "Add `plugins: [foefolio]`."))
    return config


def read_project(file: Path) -> Project:
    config = read_config(file)
    return project_of(config, config.plugins[PLUGIN].config)


def _problem(file: Path, message: str) -> Problem:
    """A YAML error gives its place. Any other names its setting, and perhaps some within that."""
    message = " ".join(message.split())
    if place := re.findall(r"line (\d+), column (\d+)", message):
        position = Position(*map(int, place[-1]))
    else:
        text, at = file.read_text("utf-8-sig", "replace") if file.is_file() else "", 0
        for name in re.findall(r"(?:value|option) '([\w-]+)'", message):
            at = max(at, text.find(f"{name}:", at))
        position = Position.at(text, at)
    cause = re.sub(r' in "[^"]*", line \d+, column \d+', "", message).rstrip(".") + "."
    return Problem(file.name, *position, "error", "config", cause, "Correct that setting.")
