"""Neither the number of processes nor the cache changes a byte of the site."""

import os
import shutil
import subprocess
import sys

import pytest

from foefolio.site import cache
from foefolio.site.writing.navigation import MOST_LISTED, Contents
from foefolio.site.writing.page_order import NavItem
from support import sites


def built(folder, **settings):
    shutil.rmtree(folder / "site", ignore_errors=True)
    done = sites.run(folder, "build", env={name: str(value) for name, value in settings.items()})
    files = (path for path in (folder / "site").rglob("*") if path.is_file())
    said = done.stderr.partition("Built ")[0]
    return done.returncode, said, {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.fixture
def large(tmp_path):
    """The shipped site, with enough goblins for three processes."""
    folder = tmp_path / "large"
    sites.copy_shipped_site(folder)
    goblin = (folder / "content/draw-steel/goblins/goblin-warrior.yaml").read_text(encoding="utf-8")
    copies = {f"horde/g{n}.yaml": goblin.replace("Goblin Warrior", f"Goblin {n}") for n in range(110)}
    copies["horde/g99.yaml"] = copies["horde/g99.yaml"].replace("ev: 3", "ev: 4")
    sites.write(folder / "content", copies)
    return folder


def test_a_spread_build_from_a_warm_or_damaged_cache_is_a_serial_one_with_none(
    large, tmp_path, shipped_project
):
    kept = tmp_path / "cache"
    shutil.copytree(cache.cache_folder() / "vendor", kept / "vendor")
    serial = built(large, FOEFOLIO_JOBS=1, FOEFOLIO_CACHE_DIR=kept)
    assert serial[0] == 0 and "g99.yaml" in serial[1]
    files = sorted((kept / "built").iterdir())
    assert len(files) > 20
    for at, path in enumerate(files):
        data = path.read_bytes()
        flipped = data[:-99] + bytes([data[-99] ^ 1]) + data[-98:]
        path.write_bytes([data, b"", data[: len(data) // 2], flipped, files[0].read_bytes()][at % 5])
    assert built(large, FOEFOLIO_JOBS=3, FOEFOLIO_CACHE_DIR=kept) == serial


def test_a_fault_in_another_process_comes_up_in_the_first(tmp_path):
    script = """
import os, time
from foefolio.site.cores import spread
def job():
    open(f"{os.getpid()}", "a").close()
    raise ValueError("a bad job")
def wait_for_another():
    while not os.listdir(): time.sleep(0.01)
spread([wait_for_another], [job] + [lambda: None] * 99)
"""
    settings = os.environ | {"FOEFOLIO_JOBS": "2"}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=settings, capture_output=True, timeout=60
    )
    assert done.stderr.count(b"ValueError: a bad job") == 1
    assert len(list(tmp_path.iterdir())) == 2


def test_the_cache_follows_its_sources_and_need_not_be_writable(tmp_path, monkeypatch):
    monkeypatch.setenv("FOEFOLIO_CACHE_DIR", str(tmp_path))
    asked = [(b"a", b"first"), (b"a", b"second"), (b"b", b"third")]
    assert [cache.kept("x", key, made.__bytes__) for key, made in asked] == [b"first", b"first", b"third"]
    (tmp_path / "file").touch()
    monkeypatch.setenv("FOEFOLIO_CACHE_DIR", str(tmp_path / "file"))
    assert cache.kept("x", b"a", lambda: b"made") == b"made"


def test_a_long_book_lists_only_what_is_near_each_page():
    def part(name, count):
        return NavItem(name, children=tuple(NavItem(f"{name}{n}", f"{name}/{n}") for n in range(count)))

    short = [part("a", MOST_LISTED)]
    assert Contents(short).around("a/3") == short
    contents = Contents([part("a", 200), part("b", 300)])
    closed, opened, rest = contents.around("b/150")
    assert (closed, rest.route) == (NavItem("a", "a/0"), "rules")
    assert [each.route for each in opened.children] == [f"b/{n}" for n in range(140, 161)]
    assert [each and each.route for each in contents.neighbours("b/0")] == ["a/199", "b/1"]
    assert (contents.neighbours("a/0")[0], contents.neighbours("b/299")[1]) == (None, None)
