"""The docs name only options that their commands have."""

import re

import pytest

from foefolio.cli.main import COMMANDS, main
from support.sites import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
CODE = re.compile(r"(?<!`)`([^`]+)`(?!`)|^(?:\$ )?(foefolio .*)", re.MULTILINE)
OPTION = re.compile(r"(?<![^\s\[])--[a-z][a-z-]*")
# These go with several commands, or are a property of CSS.
ANYWHERE = {"--help", "--strict", "--force", "--card-stock"}
# `new` takes any field as an option.
OTHERS = {"new": {"--from", "--dice", "--rows", "--level", "--role", "--organization", "--hp", "--quick"}}


def options_of(name):
    own = (
        each for param in main.get_command(None, name).params for each in param.opts + param.secondary_opts
    )
    return {*own, *OTHERS.get(name, ())}


def wrong_options(text):
    """An option on its own must belong to a command that its page names."""
    named = set(re.findall(r"(?:foefolio |`(?!foefolio))(\w+)(?=[ `])", text)) & set(COMMANDS)
    for code in map("".join, CODE.findall(text)):
        first = code.removeprefix("foefolio ").partition(" ")[0]
        if first in COMMANDS:
            known = options_of(first) | {"--help"}
        else:
            known = ANYWHERE.union(*map(options_of, named))
        if first in COMMANDS or first.startswith("--"):
            yield from (each for each in OPTION.findall(code) if each not in known)


def test_an_option_of_another_command_is_found():
    text = "`foefolio import` reads it, and `--system` or `--from` settles a tie. `export csv --into a`"
    assert list(wrong_options(text)) == ["--system", "--into"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_options_that_its_commands_have(page):
    assert list(wrong_options(page.read_text("utf-8"))) == []
