"""Changes the values in a YAML text, or takes out its comments, and leaves the rest as it was written."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ruamel.yaml import YAML, ScalarToken
from ruamel.yaml.error import YAMLError
from ruamel.yaml.main import CParser  # type: ignore[attr-defined]

from foefolio.engine.yaml_text import inline

_COMMENT = re.compile(r"(?<=\n)[ \t]*#.*\n|[ \t]*#.*")


def reworded(text: str, reword: Callable[[str], str] = str, *, keeps_comments: bool = False) -> str:
    """The text must be valid YAML."""

    def between(values: str) -> str:
        return values if keeps_comments else _COMMENT.sub("", values)

    # With a line end before it, the first line is like any other.
    text, kept, done = "\n" + text.lstrip("\ufeff"), [], 0
    for token in _scalars(text):
        start, end = token.start_mark.index, token.end_mark.index
        written = text[start:end]
        if (words := reword(token.value)) != token.value:
            written = inline(words.strip(), in_brackets=True) + written[len(written.rstrip()) :]
        elif token.style in ("|", ">"):
            header, newline, rest = written.partition("\n")
            written = between(header) + newline + rest
        # A block's last line end starts the next line.
        shared = written.endswith("\n")
        kept += [between(text[done:start]), written[: len(written) - shared]]
        done = end - shared
    return "".join([*kept, between(text[done:])])[1:]


def _scalars(text: str) -> list[Any]:
    try:
        tokens = list(iter(CParser(text).get_token, None) if CParser else YAML(typ="safe").scan(text))
    except YAMLError:
        tokens = list(YAML(typ="safe", pure=True).scan(text))
    return [token for token in tokens if isinstance(token, ScalarToken)]
