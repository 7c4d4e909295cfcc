"""`serve` shows problems and keeps running."""

import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

import pytest

from support import sites
from support.html import Document

WARRIOR = sites.example("goblin-warrior")


@contextmanager
def serving(folder, module):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    log = folder / "log.txt"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def wait_for(path, words):
        for _ in range(600):
            with suppress(OSError), opener.open(f"http://{address}/{path}") as response:
                if words in (text := Document(response.read().decode()).text):
                    return text
            time.sleep(0.1)
        pytest.fail(f"{path} never said {words!r}:\n{log.read_text('utf-8')[:2000]}")

    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", module, "serve", "-a", address], cwd=folder, stdout=output, stderr=output
        )
        try:
            yield wait_for
        finally:
            server.terminate()
            server.wait()


@pytest.mark.parametrize("module", ["foefolio", "mkdocs"])
def test_serve_shows_problems_and_recovers_when_they_are_mended(tmp_path, module):
    sites.make_site(tmp_path, {"warrior.yaml": WARRIOR.replace("stamina: 15", "stamnia: 15")})
    with serving(tmp_path, module) as wait_for:
        assert "Did you mean `stamina`?" in wait_for("warrior/", "content/warrior.yaml:13:1")
        assert "error[unknown-field]" in (tmp_path / "log.txt").read_text("utf-8")
        sites.write(tmp_path / "content", {"warrior.yaml": WARRIOR.replace("stamina: 15", "stamina: 16")})
        assert "error[" not in wait_for("warrior/", "Stamina 16")
        sites.write(tmp_path / "content", {"warrior.yaml": "name: [oops"})
        wait_for("warrior/", "never closed")
        sites.write(tmp_path, {"mkdocs.yml": sites.CONFIG + "nav: ["})
        wait_for("warrior/", "The site cannot be built")
        sites.write(tmp_path, {"mkdocs.yml": sites.CONFIG, "content/warrior.yaml": WARRIOR})
        wait_for("warrior/", "Stamina 15")
        sites.write(tmp_path, {"content/new/folder/sniper.yaml": sites.example("goblin-sniper")})
        wait_for("new/folder/sniper/", "Goblin Sniper")
        (tmp_path / "content/new/folder/sniper.yaml").rename(tmp_path / "content/new/archer.yaml")
        wait_for("new/archer/", "Goblin Sniper")
    assert "Traceback" not in (tmp_path / "log.txt").read_text("utf-8")
    assert not (tmp_path / "site").exists()
