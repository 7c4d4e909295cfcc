from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from foefolio.content import compiler
from foefolio.content.linking.catalog import Catalog
from foefolio.content.project import Project
from foefolio.content.reading.files import Texts
from foefolio.content.system import System
from foefolio.game_file.registry import Games


def compile_content(
    project: Project, systems: Mapping[str, System] | None = None, memo: compiler.Memo | None = None
) -> Catalog:
    return compiler.compile_content(replace(project, games=systems or project.games or Games()), memo=memo)


def compile_text(text: str, path: str = "entry.yaml") -> Catalog:
    return compiler.compile_content(Project(Path(), games=Games()), Texts({path: text}))
