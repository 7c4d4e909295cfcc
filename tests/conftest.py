import os
import time
from pathlib import Path

import pytest

from support import sites

# Fixtures that the tests of a core package and of the games both use.
pytest_plugins = ["support.asking", "support.desk", "support.shelves"]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Also run the slow tests and those on real data.")


def pytest_collection_modifyitems(config, items):
    """Keeps the everyday set, unless the command asks for all tests or chooses its own."""
    names_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    if names_paths or any(config.getoption(name, None) for name in ("all", "keyword", "markexpr", "lf")):
        return
    slow = {item for item in items if item.get_closest_marker("slow") or "corpus" in item.fixturenames}
    config.hook.pytest_deselected(items=list(slow))
    items[:] = [item for item in items if item not in slow]


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("FOEFOLIO_CORPUS")
    if not folder:
        pytest.skip("FOEFOLIO_CORPUS does not name a folder of real Draw Steel data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Makes a folder once for all of a run's processes. Tests must not change it."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared

    def made(name, make):
        folder, finished = shared / name, shared / f"{name}.finished"
        try:
            folder.mkdir()
        except FileExistsError:
            while not finished.exists():
                time.sleep(0.1)
        else:
            try:
                make(folder)
            finally:
                finished.touch()
        assert (folder / "site" / "index.html").exists(), f"the {name} site did not build"
        return folder

    return made


@pytest.fixture(scope="session")
def shipped_project(made_once):
    """The site in content/, built."""
    return made_once("shipped", lambda folder: sites.build(sites.copy_shipped_site(folder)))


@pytest.fixture(scope="session")
def corpus_project(made_once, corpus):
    """The real Draw Steel book, imported and built."""

    def make(folder):
        sites.make_site(folder, {})
        assert sites.run(folder, "import", corpus / "steel-compendium", "--into", "content").returncode == 0
        sites.build(folder)

    return made_once("corpus", make)


@pytest.fixture(scope="session")
def declared_project(made_once, corpus):
    """The real monsters of the two games that are only a game.yaml, imported and built."""

    def make(folder):
        sites.make_site(folder, {})
        for source in ("cairn/monsters", "fifth-edition"):
            into = f"content/{source.partition('/')[0]}"
            assert sites.run(folder, "import", corpus / source, "--into", into).returncode == 0
        sites.build(folder)

    return made_once("declared", make)
