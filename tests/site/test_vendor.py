"""Third-party files come from a named folder, the cache, npm or a CDN, and are always verified."""

import hashlib
import shutil

import pytest

from foefolio.content.problems import SetupError
from foefolio.site.browser import vendor
from support import sites
from support.server import Host

FILES = {"LICENSE": b"Free.", "dist/thing.js": b"export default 1;"}
PACKAGE = vendor.Package(
    "@us/thing", "1.0.0", "MIT", "", {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOEFOLIO_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def cdn(tmp_path, monkeypatch, cache):
    """A CDN on loopback, on a machine with no npm."""
    sites.write(tmp_path / "cdn" / PACKAGE.spec, FILES)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with Host({"/npm/": tmp_path / "cdn"}) as host:
        monkeypatch.setenv("FOEFOLIO_CDN", host.url.rstrip("/"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield host


def test_without_npm_files_come_from_the_cdn_and_then_from_the_cache(cdn):
    assert vendor.obtain(PACKAGE) == FILES
    cdn.stop()
    assert vendor.obtain(PACKAGE) == FILES


def test_a_damaged_cache_is_filled_again(cdn, cache):
    vendor.obtain(PACKAGE)
    next(cache.rglob("thing.js")).write_bytes(b"rot")
    assert vendor.obtain(PACKAGE) == FILES
    assert next(cache.rglob("thing.js")).read_bytes() == FILES["dist/thing.js"]


def cut_short(handler):
    handler.send_response(200)
    handler.send_header("Content-Length", "999")
    handler.end_headers()
    return True


@pytest.mark.parametrize("fault", ["corrupt", "cut short", "missing", "unreachable"])
def test_a_bad_download_is_a_clear_error_and_never_enters_the_cache(cdn, cache, tmp_path, fault):
    file = tmp_path / "cdn" / PACKAGE.spec / "dist/thing.js"
    {
        "corrupt": lambda: file.write_bytes(b"other"),
        "cut short": lambda: setattr(cdn, "intercept", cut_short),
        "missing": file.unlink,
        "unreachable": cdn.stop,
    }[fault]()
    with pytest.raises(SetupError, match=r"@us/thing@1\.0\.0.*runtime_dir"):
        vendor.obtain(PACKAGE)
    assert list(cache.rglob("*")) == []


@pytest.mark.parametrize(
    "layout",
    [
        {f"@us/thing/{name}": data for name, data in FILES.items()},
        {"LICENSE": b"Free.", "thing.js": b"export default 1;"},
    ],
)
def test_a_named_folder_comes_first(cdn, tmp_path, layout):
    sites.write(tmp_path / "ours", layout)
    assert vendor.obtain(PACKAGE, tmp_path / "ours") == FILES
    assert cdn.requests == []


def test_a_named_folder_is_verified_too(cdn, tmp_path):
    sites.write(tmp_path / "ours/@us/thing", FILES | {"dist/thing.js": b"other"})
    with pytest.raises(SetupError, match="SHA-256"):
        vendor.obtain(PACKAGE, tmp_path / "ours")


def test_a_pinned_package_downloads_and_matches_its_digests(cache):
    [lit] = (package for package in vendor.pinned() if package.name == "lit-html")
    assert b"Google LLC" in vendor.obtain(lit)["LICENSE"]
    assert [path.name for path in sorted(cache.rglob("*")) if path.is_file()] == ["LICENSE", "lit-html.js"]
