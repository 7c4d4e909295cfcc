"""Games that are installed."""

import json
import re
import subprocess
import sys

import pytest

from support import html, sites


@pytest.mark.slow
def test_a_package_made_by_following_the_guide_installs_with_its_data(tmp_path):
    guide = (sites.ROOT / "docs/games.md").read_text("utf-8")
    sites.write(tmp_path / "source", dict(re.findall(r'```\w+ title="(.+?)"\n(.*?)```', guide, re.DOTALL)))
    install = (
        "install",
        "--no-build-isolation",
        "--no-index",
        "--target",
        tmp_path / "lib",
        tmp_path / "source",
    )
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)

    site = sites.make_site(
        tmp_path / "site", {"owl.yaml": "system: tiny\nkind: critter\nname: Owl\nhearts: 12\n"}
    )
    done = sites.run(site, "build", env={"PYTHONPATH": str(tmp_path / "lib")})
    assert done.returncode == 0 and "content/owl.yaml:4:9 warning[many-hearts]" in done.stderr
    assert "Owl 12 hearts Hearts 12" in html.read(site / "site/owl").text
    assert json.loads((site / "site/data/bestiary.json").read_text("utf-8"))["facets"][-1]["cells"] == [12]
