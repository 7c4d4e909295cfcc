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


@pytest.mark.slow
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


def shared_out(folder, rest):
    """Starts a process that shares 100 items with one helper, and waits until that has begun."""
    script = f"""
import os, time
from foefolio.site.cores import shared_out
def work(batch):
    open(f"{{os.getpid()}}", "a").close()
    return sum(1 // item for item in batch)
with shared_out(work, range(99, -1, -1)) as batches:
    while not os.listdir(): time.sleep(0.01)
    {rest}
"""
    settings = os.environ | {"FOEFOLIO_JOBS": "2"}
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True, timeout=60)


def test_a_fault_in_another_process_comes_up_in_the_first(tmp_path):
    done = shared_out(tmp_path, "[work(batch) for batch, result in batches if result is None]")
    assert done.stderr.count(b"ZeroDivisionError") == 1
    assert len(list(tmp_path.iterdir())) == 2


def test_a_helper_ends_with_a_build_that_is_killed(tmp_path):
    # The helper holds the output open, so `run` returns only when it has ended.
    done = shared_out(tmp_path, "os.kill(os.getpid(), 9)")
    assert (done.returncode, done.stderr, len(list(tmp_path.iterdir()))) == (-9, b"", 1)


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
