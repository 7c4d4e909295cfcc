"""A site's `custom_dir` may hold a copy of any template that was released."""

import zipfile

import pytest

from support import html, sites


@pytest.mark.slow
def test_every_released_template_still_builds_a_site(tmp_path):
    config = sites.CONFIG.replace("  name: foefolio", "  name: foefolio\n  custom_dir: overrides")
    sites.make_site(tmp_path, sites.examples(), config)
    with zipfile.ZipFile(sites.ROOT / "tests/fixtures/stored/overrides-1.zip") as released:
        released.extractall(tmp_path / "overrides")
    site = sites.build(tmp_path)
    assert "Stamina 15" in html.read(site / "goblin-warrior").text
    assert html.broken_links(site) == []
