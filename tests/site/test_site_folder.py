"""A build replaces what a build made, and nothing else."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import sites

CONFIG = sites.CONFIG.replace("  name: foefolio", "  name: foefolio\n  custom_dir: overrides")
USUAL = {
    ".DS_Store": "a",
    "warrior/.DS_Store": "b",
    "gone/Thumbs.db": "c",
    "CNAME": "foes.example.com",
    ".nojekyll": "",
    ".git/HEAD": "d",
    ".well-known/security.txt": "e",
    "_redirects": "f",
}


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def start(folder):
    sites.write(folder, {"overrides/parts/footer.html": "Ours", ".git/HEAD": "ref"})
    files = {"warrior.yaml": sites.example("goblin-warrior"), "gone.md": "# Gone", "map.png": "map"}
    return sites.make_site(folder, files, CONFIG)


@pytest.fixture
def project(tmp_path):
    return start(tmp_path / "project")


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    return sites.build(start(tmp_path_factory.mktemp("first")))


@pytest.fixture
def built(project, first_build):
    """A project with a site, one of whose pages has since been deleted."""
    shutil.copytree(first_build, project / "site")
    (project / "content/gone.md").unlink()
    return project


def refusal(project, *options):
    before = snapshot(project.parent)
    result = sites.foefolio(project, "build", *options)
    assert result.exit_code == 1
    assert snapshot(project.parent) == before
    return result.stderr


def rebuild(project):
    result = sites.foefolio(project, "build")
    assert result.exit_code == 0, result.stderr
    assert (project / "site/warrior/index.html").is_file()
    assert not (project / "site/gone/index.html").exists()


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("../Documents", "`taxes/2024.pdf`"),
        (".git", "git keeps its history"),
        (".git/new", "git keeps its history"),
        ("overrides", "`custom_dir`"),
        ("overrides/new", "`custom_dir`"),
        ("../to-content", "part of the content folder"),
        ("../to-content/new", "part of the content folder"),
        ("../to-project", "holds its source"),
        ("../to-documents", "`taxes/2024.pdf`"),
    ],
)
def test_a_folder_of_sources_or_of_someones_files_is_refused_untouched(project, target, words):
    sites.write(project.parent, {"Documents/taxes/2024.pdf": "mine"})
    for link, folder in {
        "content": "project/content",
        "project": "project",
        "documents": "Documents",
    }.items():
        (project.parent / f"to-{link}").symlink_to(project.parent / folder)
    message = refusal(project, "-d", target)
    assert words in message
    assert "--site-dir" in message


def test_mkdocs_build_spares_someones_own_site_too(project):
    sites.write(project, {"site/index.html": "My homepage", "site/sitemap.xml": "<urlset/>"})
    before = snapshot(project)
    done = sites.run(project, "build", "--clean", module="mkdocs")
    assert done.returncode == 1
    assert "did not build: `index.html` and `sitemap.xml`" in done.stderr
    assert snapshot(project) == before


@pytest.mark.parametrize("recorded", [True, False])
def test_a_file_that_was_put_into_a_built_site_stops_the_next_build(built, recorded):
    if not recorded:
        (built / "site/data/.built.json").unlink()
    sites.write(built, {"site/warrior/notes.txt": "mine"})
    assert "did not build: `warrior/notes.txt`." in refusal(built)


def test_a_file_that_arrives_during_the_build_is_not_lost(built):
    hook = "import pathlib\ndef on_env(env, **rest):\n    pathlib.Path('site/late.txt').write_text('mine')\n"
    sites.write(built, {"mkdocs.yml": CONFIG + "hooks: [late.py]\n", "late.py": hook})
    assert "did not build: `late.txt`" in sites.foefolio(built, "build").stderr
    assert (built / "site/late.txt").read_text() == "mine"


@pytest.mark.parametrize("recorded", [True, False])
def test_what_hosts_and_file_managers_leave_in_a_site_stays(built, recorded):
    if not recorded:
        (built / "site/data/.built.json").unlink()
    sites.write(built / "site", USUAL)
    rebuild(built)
    assert {name: (built / "site" / name).read_text() for name in USUAL} == USUAL


def test_a_site_whose_record_is_in_format_1_is_rebuilt(project):
    (project / "content/gone.md").unlink()
    record = (sites.ROOT / "tests/fixtures/stored/built-1.json").read_bytes()
    sites.write(project / "site", dict.fromkeys(json.loads(record)["files"], record))
    rebuild(project)


@pytest.mark.parametrize("name", ["warrior/index.html", "gone/index.html", "map.png", "404.html"])
def test_a_built_file_that_was_edited_stops_the_build_until_it_is_deleted(built, name):
    file = built / "site" / name
    file.write_bytes(file.read_bytes().swapcase())
    assert f"edited after it was built: `{name}`." in refusal(built)
    file.unlink()
    rebuild(built)


def test_an_edit_is_seen_in_a_site_whose_record_is_in_format_1(built):
    record = built / "site/data/.built.json"
    record.write_text(json.dumps({"version": 1, "files": [*json.loads(record.read_bytes())["files"]]}))
    sites.write(built, {"site/warrior/index.html": "mine"})
    assert "edited after it was built: `warrior/index.html`." in refusal(built)


def test_other_line_ends_and_a_change_that_the_content_has_too_are_no_loss(built):
    page = built / "site/gone/index.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    sites.write(built, {"site/map.png": "new", "content/map.png": "new"})
    rebuild(built)


def test_a_site_whose_record_is_in_format_2_is_rebuilt(project):
    (project / "content/gone.md").unlink()
    record = (sites.ROOT / "tests/fixtures/stored/built-2.json").read_bytes()
    sites.write(project / "site", {"data/.built.json": record, "gone/index.html": "Gone"})
    rebuild(project)


def test_a_cname_of_the_content_does_not_replace_another(built):
    sites.write(built, {"site/CNAME": "old.example.com", "content/CNAME": "new.example.com"})
    assert "did not build: `CNAME`" in refusal(built)


@pytest.fixture
def plain(project):
    """A project whose site plain MkDocs built, from content that has changed since."""
    sites.write(project, {"plain.yml": "site_name: Plain\ndocs_dir: content\n"})
    assert sites.run(project, "build", "-f", "plain.yml", module="mkdocs").returncode == 0
    for name in ("gone.md", "map.png"):
        (project / "content" / name).unlink()
    return project


def test_a_site_that_plain_mkdocs_built_is_replaced(plain):
    rebuild(plain)
    assert not any((plain / "site" / name).exists() for name in ("css", "map.png"))


def test_a_file_that_was_put_into_a_plain_mkdocs_site_stops_the_build(plain):
    sites.write(plain, {"site/js/mine.js": "mine", "old.css": "mine"})
    os.utime(plain / "old.css", (0, 0))
    (plain / "old.css").rename(plain / "site/css/old.css")
    assert "did not build: `css/old.css` and `js/mine.js`." in refusal(plain)


def test_a_page_of_a_plain_mkdocs_site_that_was_edited_later_stops_the_build(plain):
    page = plain / "site/gone/index.html"
    os.utime(page, (0, page.stat().st_mtime + 3600))
    assert "`gone/index.html`" in refusal(plain)


def test_folders_that_only_look_like_staging_folders_stay(built):
    theirs = {f".site-{name}/new/notes.txt": "mine" for name in ("building", "replaced", "0123abcd")}
    sites.write(built, theirs)
    rebuild(built)
    assert {name: (built / name).read_text() for name in theirs} == theirs


def hold_open(monkeypatch, *paths):
    """Windows will not rename or delete what is open, nor rename a folder around it."""
    for name in ("rename", "replace", "unlink"):
        real = getattr(os, name)

        def guarded(source, *rest, real=real, **options):
            if any(path.is_relative_to(Path(source)) for path in paths):
                raise PermissionError(13, "Access is denied", str(source))
            return real(source, *rest, **options)

        monkeypatch.setattr(os, name, guarded)


def test_a_site_is_rebuilt_while_a_program_has_its_folders_open(built, monkeypatch):
    hold_open(monkeypatch, built / "site/warrior")
    monkeypatch.setattr(Path, "is_mount", None)  # Windows has none before Python 3.12.
    rebuild(built)
    assert list(built.glob(".site-*")) == []


def test_a_file_that_cannot_be_replaced_leaves_the_last_good_site(built, monkeypatch):
    hold_open(monkeypatch, built / "site/warrior/index.html")
    assert "Close any program" in refusal(built)


def test_a_mounted_folder_is_rebuilt_from_within(built, monkeypatch):
    monkeypatch.setattr(os.path, "ismount", lambda path: True)
    before = (built / "site").stat().st_ino
    rebuild(built)
    assert (built / "site").stat().st_ino == before
    assert list(built.rglob(".site-*")) == []


KILLED = """
import os, runpy
real, count = os.rename, [0]
def rename(source, target):
    count[0] += os.environ["PART"] in os.path.dirname(source).split(os.sep)[-1:]
    if count[0] == 4:
        os._exit(9)
    real(source, target)
os.rename = rename
runpy.run_module("foefolio")
"""


@pytest.mark.slow
@pytest.mark.parametrize("part", ["site", "new"])
def test_the_next_build_recovers_from_one_that_was_killed_while_swapping(built, part):
    sites.write(built, {"killed.py": KILLED, "site/.git/HEAD": "kept"})
    assert sites.run(built, "build", module="killed", env={"PART": part}).returncode == 9
    rebuild(built)
    assert (built / "site/.git/HEAD").read_text() == "kept"
    assert list(built.glob(".site-*")) == []


PAUSE = """
import sys
def on_env(env, **rest):
    print("Paused", file=sys.stderr, flush=True)
    sys.stdin.read()
"""


@pytest.mark.slow
def test_a_build_waits_for_one_that_is_under_way(project):
    sites.write(project, {"mkdocs.yml": CONFIG + "hooks: [pause.py]\n", "pause.py": PAUSE})

    def launch(module):
        command = [sys.executable, "-m", module, "build"]
        return subprocess.Popen(
            command, cwd=project, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    with launch("mkdocs") as first:
        assert "Paused\n" in first.stderr
        with launch("foefolio") as second:
            said = second.stderr.readline()
            sites.write(project, {"content/later.md": "# Later"})
            for each in (first, second):
                each.communicate()
    assert said.startswith("Waiting for another build")
    assert (first.returncode, second.returncode) == (0, 0)
    listed = json.loads((project / "site/data/files.json").read_bytes())["files"]
    assert {"index.html", "later/index.html"} <= listed.keys() <= snapshot(project / "site").keys()
