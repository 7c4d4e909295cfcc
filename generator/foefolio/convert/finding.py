"""Finds the files to import."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from foefolio.content.problems import Position, UnreadableError


@dataclass(frozen=True)
class Found:
    label: str
    """The path as problems show it."""
    path: Path
    """Absolute, and the same however the user spelled it."""
    folders: tuple[str, ...] = ()
    """Its folders under the one that was named."""
    named: bool = True
    """Whether the user named this very file, so that it is an error if it holds no entry."""
    error: UnreadableError | None = None
    text: str | None = None
    """What it holds, if that comes from elsewhere than the disk."""


def find_files(arguments: Iterable[Path], suffixes: tuple[str, ...], target: Path) -> list[Found]:
    """Each file once, in an order that does not depend on that of the arguments."""
    found: list[Found] = []
    for argument in arguments:
        root = Path(os.path.realpath(argument))
        if root.is_dir():
            found += _walk(argument, root, (), suffixes, Path(os.path.realpath(target)))
        else:
            found.append(Found(str(argument), root))
    # Of two ways to a file, the one through more folders knows more about its family.
    found.sort(key=lambda item: (item.path, len(item.folders), item.named, item.label))
    return list({item.path: item for item in found}.values())


def _walk(
    argument: Path, root: Path, folders: tuple[str, ...], suffixes: tuple[str, ...], target: Path
) -> Iterator[Found]:
    here = root.joinpath(*folders)

    def found(name: str, error: UnreadableError | None = None) -> Found:
        return Found(str(argument.joinpath(*folders, name)), here / name, folders, named=False, error=error)

    try:
        items = list(os.scandir(here))
    except OSError as error:
        cause = f"The folder cannot be read: {error.strerror}."
        yield found("", UnreadableError("unreadable", Position(), cause, "Check its permissions."))
        return
    for item in items:
        if item.name.startswith(".") or here / item.name == target:
            continue
        wanted = item.name.lower().endswith(suffixes)
        if item.is_symlink():
            # What a link inside the folder leads to is found under its own name.
            real = Path(os.path.realpath(item))
            if not real.is_relative_to(root) and (wanted or os.path.isdir(real)):  # noqa: PTH112 (never raises)
                cause = "This symbolic link leaves the folder that is being imported."
                mend = "To import what it points to, name that on the command line."
                yield found(item.name, UnreadableError("outside-content", Position(), cause, mend))
        elif item.is_dir():
            yield from _walk(argument, root, (*folders, item.name), suffixes, target)
        elif wanted and item.is_file():
            yield found(item.name)
