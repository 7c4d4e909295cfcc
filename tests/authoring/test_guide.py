"""Follows the author's guide to the letter, in a fresh git repository."""

import re
import shlex
import subprocess

from support.sites import ROOT, foefolio, run

STEP = re.compile(
    r'^```console\n(?P<session>.*?)^```|^```yaml title="(?P<file>[^"]+)"\n(?P<text>.*?)^```'
    r"|^Change `(?P<old>[^`]+)` to `(?P<new>[^`]+)`",
    re.MULTILINE | re.DOTALL,
)


def type_in(folder, words, shown):
    """Runs one command, checks that it prints what the guide shows, and returns the folder it ends in."""
    if words[0] == "cd":
        return folder / words[1]
    if words[0] == "git":
        subprocess.run(words, cwd=folder, check=True, capture_output=True)
    elif words[1] == "build":
        assert run(folder, *words[1:]).returncode == 0
    else:
        done = foefolio(folder, *words[1:])
        assert shown in done.output
        assert done.exit_code == (1 if "error[" in shown else 0)
    return folder


def test_the_guide_leads_from_init_through_a_mistake_to_the_diff_and_the_built_page(tmp_path):
    folder, file, typed = tmp_path, None, []
    for step in STEP.finditer((ROOT / "docs/authors-guide.md").read_text("utf-8")):
        if step["file"]:
            file = folder / step["file"]
            file.write_text(file.read_text("utf-8").splitlines(keepends=True)[0] + step["text"], "utf-8")
        elif step["old"]:
            file.write_text(file.read_text("utf-8").replace(step["old"], step["new"]), "utf-8")
        else:
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", step["session"], re.MULTILINE):
                typed.append(shlex.split(command))
                folder = type_in(folder, typed[-1], shown)
    assert {"init", "new", "check", "show", "build", "diff", "fmt"} <= {words[1] for words in typed}
    assert "Hides in reeds." in (folder / "site/marsh/bog-imp/index.html").read_text("utf-8")

    file.rename(folder / "content/imp.yaml").write_text(
        (folder / "content/imp.yaml").read_text("utf-8") + "former_ids: [marsh/bog-imp]\n", "utf-8"
    )
    assert run(folder, "build", env={"SITE_URL": "https://example.com/marsh-foes"}).returncode == 0
    redirect = (folder / "site/marsh/bog-imp/index.html").read_text("utf-8")
    assert '<meta http-equiv="refresh" content="0; url=../../imp/">' in redirect
    assert "<loc>https://example.com/marsh-foes/imp/</loc>" in (folder / "site/sitemap.xml").read_text()
