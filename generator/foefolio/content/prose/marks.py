"""Reads the fields that keep a page or an entry from some readers. One that is in doubt hides it too."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any

from foefolio.content.problems import FieldPath, Position, closest, quoted
from foefolio.content.prose.parsed import Parsed, Span
from foefolio.content.prose.rules import THE_GM, is_for_gm
from foefolio.content.reading.source import Readers, Source
from foefolio.content.reading.yaml_tree import Mapping, Scalar
from foefolio.content.schemas.shapes import fold

_YES, _NO = {"true", "yes", "y", "on", "1"}, {"false", "no", "n", "off", "0"}
_DRAFTS = {"draft": _YES, "publish": _NO, "published": _NO, "dgpublish": _NO}
_FIELD = re.compile(r"^[^\w\n]*(?P<key>\w[\w-]*)[\"'* ]*[:=]+(?P<value>.*)(?:\n *- (?P<item>.*))?", re.M)
_MAY_BE_A_MARK = re.compile(r"(?:au\w{4,9}|draft|publish|published)[\"'* ]*[:=]")
MAY_BE_FOR_GM = re.compile(rf"(?:\[!|!!!|\?\?\?|ad-).{{0,60}}(?i:{THE_GM.pattern})")
_LEAST_READ: list[Readers] = ["", "players", "gm", "nobody"]
_RESULTS = {"gm": "so only the GM's edition has it", "nobody": "so no edition has it"}


def _meaning(key: str, value: Any) -> tuple[Readers, str]:
    """Who may read a file that has this field and, if that is only a guess, what to write instead."""
    name = fold(key)
    words = {fold(str(each)) for each in (value if isinstance(value, list) else [value]) if each is not None}
    if name == "audience":
        known: Readers = "players" if "players" in words else "gm"
        return known, "" if known in words else "Write `audience: gm` or `audience: players`."
    if name in _DRAFTS and words & _DRAFTS[name]:
        return "nobody", ""
    # `published` may be a date.
    if name in ("draft", "publish") and words - _YES - _NO - {""}:
        return "nobody", f"Write `{name}: true` or `{name}: false`."
    names_the_gm = any(map(THE_GM.fullmatch, words)) and closest(name, ["audience", "visibility"])
    if names_the_gm or (words & _YES and THE_GM.fullmatch(name)):
        return "gm", "Write `audience: gm`."
    meant = words & (_YES | _NO) and closest(name, _DRAFTS)
    if meant and words & _DRAFTS[meant] and abs(len(meant) - len(name)) < 3:
        return "nobody", f"Did you mean `{meant}`?"
    return "", ""


def hides(key: str, value: Any) -> bool:
    return _meaning(key, value)[0] in _RESULTS


def least_read(*readers: Readers) -> Readers:
    return max(readers, key=_LEAST_READ.index, default="")


def _mark(source: Source, readers: Readers, where: FieldPath | Position, doubt: str, mend: str) -> None:
    source.is_for_gm |= readers == "gm"
    if least_read(readers, source.readers) != source.readers:
        source.readers = readers
        if mend:
            source.warn(where, "unreadable-mark", f"{doubt}, {_RESULTS[readers]}.", mend)


def mark_page(meta: dict[str, Any], source: Source, above: FieldPath = ()) -> None:
    """Hugo keeps a page's own fields under `params`, so those within others count too."""
    for key, value in meta.items():
        if isinstance(value, dict) and fold(key) != "audience":
            mark_page(value, source, (*above, key))
        else:
            readers, mend = _meaning(key, value)
            written = f"{key}: {'' if value is None else value}"
            _mark(source, readers, (*above, key), f"{quoted(written)} may be meant to hide the page", mend)


def mark_unread(text: Parsed, source: Source, *, is_front_matter: bool) -> None:
    """Looks line by line for a mark that was not read as a field. Prose may have an audience of its own."""
    for field in (
        _FIELD.finditer(text.masked) if is_front_matter or _MAY_BE_A_MARK.search(text.text.lower()) else ()
    ):
        key, value = field["key"], field["value"].strip() or field["item"] or ""
        if not (is_front_matter or _MAY_BE_A_MARK.match(f"{key.lower().removeprefix('dg-')}:")):
            continue
        words = re.findall(r"\w+", value.partition(" #")[0])
        readers, guess = _meaning(key, words)
        is_clear = (
            key == "audience" or THE_GM.fullmatch(fold("".join(words))) or (key.islower() and not guess)
        )
        if readers in _RESULTS and (is_front_matter or (is_clear and 0 < len(words) < 3)):
            cause = f"{quoted(field[0])} is not in front matter that can be read"
            mend = "Put it at the very top of the page, as valid YAML between `---`, or TOML between `+++`."
            _mark(source, readers, text.position(field.start("key")), cause, mend)


def mark_broken(source: Source, where: Position) -> None:
    _mark(source, "gm", where, "Front matter that cannot be read may hide its page", "Correct it.")


def mark_entry(root: Mapping, source: Source, own_fields: Container[str] = ()) -> Mapping:
    """Gives the fields without those that mark a draft, unless the entry's kind has one by that name."""
    taken = []
    for key, node in root.pairs + root.merged:
        name, value = fold(key.text), node.text if isinstance(node, Scalar) and not node.is_null else ""
        is_draft_mark = name in _DRAFTS and name not in own_fields and value.lower() in _YES | _NO
        if is_draft_mark or (name.startswith("au") and closest(name, ["audience"])):
            readers, mend = _meaning(name, value)
            # The schema refuses any other mistake.
            _mark(source, readers, key.position, "This entry's `audience` is empty", "" if value else mend)
        taken += [key] if is_draft_mark else []
    return replace(root, pairs=[pair for pair in root.pairs if pair[0] not in taken]) if taken else root


def is_index(path: str) -> bool:
    """Whether a page stands for its folder, in MkDocs, in Hugo or as a folder note in Obsidian."""
    folder, name = posixpath.split(posixpath.splitext(path)[0].casefold())
    return name in ("index", "readme", "_index", posixpath.basename(folder))


def parts_for_gm(text: Parsed) -> Iterator[Span]:
    """The call-outs that are the GM's, such as `[!gm]`, `[!secret]` and `[!dm-notes]`."""
    call_outs = text.call_outs() if MAY_BE_FOR_GM.search(text.text) else ()
    return (span for kind, span in call_outs if is_for_gm(kind))
