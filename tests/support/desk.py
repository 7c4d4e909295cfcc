from pathlib import Path

import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

from foefolio.cli.main import main
from foefolio.convert.importing import import_files
from foefolio.game_file.registry import Games


class Desk:
    """A working folder with `source/` to import from and `content/` to import into."""

    source = Path("source")
    content = Path("content")

    def put(self, files, folder=source):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def run(self, files=None, *paths, force=False):
        self.put(files or {})
        self.report = import_files(
            [self.source / path for path in paths or [""]], self.content, Games(), force=force
        )
        return self.report

    def one(self, text, name="block.yaml"):
        """The only entry that a file gives."""
        self.run({name: text}, name)
        assert len(self.texts()) == 1, self.report.problems
        return self.entry(*self.texts())

    def texts(self, folder=content):
        files = sorted(path for path in Path(folder).rglob("[!.]*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}

    def entry(self, path):
        return YAML(typ="safe", pure=True).load(self.content / path)

    @property
    def problems(self):
        return [
            (problem.severity, problem.code, problem.line, problem.column) for problem in self.report.problems
        ]

    def command(self, *arguments, **options):
        return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)

    def export(self, *arguments):
        config = "site_name: Fen\ndocs_dir: content\ntheme: {name: foefolio}\nplugins: [foefolio]\n"
        Path("mkdocs.yml").write_text(config, encoding="utf-8")
        return self.command("export", *arguments)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk()
