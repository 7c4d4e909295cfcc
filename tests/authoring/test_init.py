import json
import os
import subprocess
import sys
import zipfile

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from foefolio.authoring import requirement
from support.sites import EXAMPLES, ROOT, foefolio, problems

COMMIT = "0123456789abcdef0123456789abcdef01234567"
GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}}
WHEEL = f".foefolio/{requirement.WHEEL_NAME}"


def read_yaml(path):
    return YAML(typ="safe").load(path)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("started")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(requirement, "installed_from", lambda: None)
        assert foefolio(folder, "init", "marsh-foes").exit_code == 0
    return folder / "marsh-foes"


def test_a_new_site_has_no_problems_and_is_canonical(site):
    assert problems(site) == []
    assert 'site_name: "Marsh Foes"' in (site / "mkdocs.yml").read_text()


def test_init_refuses_a_folder_that_is_already_a_site(site):
    assert foefolio(site, "init", ".").exit_code == 2


@pytest.mark.parametrize(
    ("record", "line"),
    [
        ({"url": "https://example.com/f.git", **GIT}, f"foefolio @ git+https://example.com/f.git@{COMMIT}"),
        (
            {"url": "https://example.com/f", "subdirectory": "a/b", **GIT},
            f"foefolio @ git+https://example.com/f@{COMMIT}#subdirectory=a/b",
        ),
        (
            {"url": "https://example.com/f.whl", "archive_info": {"hashes": {"sha256": "ab"}}},
            "foefolio @ https://example.com/f.whl#sha256=ab",
        ),
        ({"url": "file:///home/gm/foefolio", "dir_info": {}}, None),
        ({"url": "file:///home/gm/foefolio", **GIT}, None),
        ({"url": "file:///home/gm/f.whl", "archive_info": {}}, None),
        ({"url": "ssh://git@example.com/f", **GIT}, None),
        ({"url": "https://${TOKEN}@example.com/f", **GIT}, None),
        ({"url": "https://localhost/f", **GIT}, None),
        ({"url": "https://192.168.1.4/f", **GIT}, None),
        (None, None),
    ],
)
def test_only_a_source_that_a_runner_can_reach_is_pinned(record, line):
    assert requirement.public_requirement(json.dumps(record)) == line


@pytest.mark.slow
def test_without_a_public_source_the_site_carries_a_wheel_that_installs_and_runs(site, tmp_path):
    assert (site / "requirements.txt").read_text().splitlines()[1:] == [f"./{WHEEL}"]
    install = ["pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", *install, "-r", "requirements.txt"], cwd=site, check=True)
    script = "import foefolio.data as d, foefolio.cli.main as m; print(d.SCHEMAS, d.THEME); m.main(['check'])"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=site, env=environment, text=True)
    assert printed.splitlines() == [
        f"{tmp_path / 'foefolio' / 'schemas'} {tmp_path / 'foefolio' / 'site_overrides'}",
        "Checked 3 entries and 1 page: no problems.",
    ]
    assert "foefolio/site_overrides/base.html" in zipfile.ZipFile(site / WHEEL).namelist()


@pytest.mark.parametrize("extras", ["", "[book]"])
def test_update_pins_the_new_source_and_keeps_extras_and_other_requirements(tmp_path, monkeypatch, extras):
    monkeypatch.setattr(requirement, "installed_from", lambda: None)
    foefolio(tmp_path, "init", ".")
    (tmp_path / "requirements.txt").write_text(f"./{WHEEL}{extras}\nfoefolio-third-game==1\n")
    record = json.dumps({"url": "https://example.com/f", **GIT})
    monkeypatch.setattr(requirement, "installed_from", lambda: record)
    assert foefolio(tmp_path, "init", "--update").exit_code == 0
    pinned = f"foefolio-third-game==1\nfoefolio{extras} @ git+https://example.com/f@{COMMIT}\n"
    assert (tmp_path / "requirements.txt").read_text() == pinned
    assert not (tmp_path / WHEEL).exists()


def test_init_in_a_sub_folder_says_where_the_workflows_belong(tmp_path):
    (tmp_path / ".git").mkdir()
    assert "write `SITE: books/foes` in both" in foefolio(tmp_path, "init", "books/foes").stderr


def test_workflows_can_write_only_where_they_deploy(site):
    for path in [*(site / ".github/workflows").iterdir(), *(ROOT / ".github/workflows").iterdir()]:
        workflow = read_yaml(path)
        assert "pull_request_target" not in workflow["on"]
        assert "secrets." not in path.read_text()
        for name, job in workflow["jobs"].items():
            granted = job.get("permissions", workflow["permissions"])
            writes = {scope for scope, level in granted.items() if level == "write"}
            assert writes == ({"pages", "id-token"} if name == "deploy" else set())


@pytest.mark.parametrize("name", ["pull-request.yml", "publish.yml"])
def test_this_repository_runs_the_workflows_that_it_hands_out(site, name):
    handed_out = (site / ".github/workflows" / name).read_text()
    own = (ROOT / ".github/workflows" / name).read_text()
    assert own == handed_out.replace("-r requirements.txt", "-c requirements-dev.txt .")


def test_the_editors_schema_stands_alone_accepts_good_entries_and_finds_a_mistake(site):
    named, _ = json.loads((site / ".vscode/settings.json").read_text())["yaml.schemas"]
    text = (site / named).read_text(encoding="utf-8")
    assert "$ref" not in text
    Draft7Validator.check_schema(json.loads(text))
    validator = Draft7Validator(json.loads(text))
    for path in [*EXAMPLES.iterdir(), *(ROOT / "content").rglob("*.yaml")]:
        assert [error.message for error in validator.iter_errors(read_yaml(path))] == [], path
    slip = read_yaml(EXAMPLES / "goblin-sniper.yaml") | {"role": "brut"}
    assert [list(error.path) for error in validator.iter_errors(slip)] == [["role"]]


def test_check_refreshes_an_editors_schema_that_an_upgrade_left_behind(site):
    schema = site / ".foefolio/entry.schema.json"
    current = schema.read_bytes()
    schema.write_text("{}")
    foefolio(site, "check")
    assert schema.read_bytes() == current
