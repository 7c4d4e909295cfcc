"""Follows a guide in docs/ to the letter."""

import re
import shlex
import shutil
import subprocess

from support.sites import ROOT, foefolio, run

STEP = re.compile(
    r"^```console\n(?P<commands>.*?)^```"
    r'|^```\w+ (?P<how>title|add|after)="(?P<where>[^"]+)"\n(?P<text>.*?)^```'
    r"|\b[Cc]hange `(?P<old>[^`]+)` to `(?P<new>[^`]+)`|\bDelete (?P<gone>`[^`]+`(?:(?:,| and)\s`[^`]+`)*)",
    re.MULTILINE | re.DOTALL,
)


def follow(guide, folder):
    """Gives the folder that it ends in, and the second word of each command."""
    file, typed = None, set()
    for step in STEP.finditer((ROOT / "docs" / guide).read_text("utf-8")):
        if step["how"] == "after":
            change(file, step["where"] + "\n", f"{step['where']}\n{step['text']}")
        elif step["how"]:
            file = folder / step["where"]
            lines = file.read_text("utf-8").splitlines(keepends=True) if file.exists() else []
            file.write_text("".join(lines[: None if step["how"] == "add" else 1]) + step["text"], "utf-8")
        elif step["old"]:
            change(file, step["old"], step["new"])
        elif step["gone"]:
            for path in (folder / name for name in step["gone"].split("`")[1::2]):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        else:
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", step["commands"], re.MULTILINE):
                words = shlex.split(command)
                typed.add(words[1])
                folder = type_in(folder, words, shown)
    return folder, typed


def change(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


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
