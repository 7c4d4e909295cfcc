"""The package works when it is installed away from the checkout."""

import json
import subprocess
import sys

import pytest

from support import html, sites


@pytest.mark.slow
def test_a_wheel_built_from_the_source_archive_starts_and_builds_a_site(tmp_path):
    def python(*arguments):
        subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True)

    python("build", "--no-isolation", "--outdir", tmp_path / "dist", sites.ROOT)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    python("pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "lib", wheel)
    installed = {"PYTHONPATH": str(tmp_path / "lib")}
    sites.write(tmp_path, {"where.py": "import foefolio.data as data; print(data.THEME, data.SCHEMAS)"})
    assert sites.run(tmp_path, module="where", env=installed).stdout.count(str(tmp_path / "lib")) == 2

    assert sites.run(tmp_path, "init", "new", env=installed).returncode == 0
    sites.write(tmp_path / "new/content", sites.examples())
    done = sites.run(tmp_path / "new", "build", "--strict", env=installed)
    assert done.returncode == 0, done.stderr
    assert len(json.loads((tmp_path / "new/site/entries.json").read_text("utf-8"))) == 9
    assert html.broken_links(tmp_path / "new/site") == []
