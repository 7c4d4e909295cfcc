"""Which pictures and other files an edition leaves out."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Set
from urllib.parse import unquote

from foefolio.content.linking.catalog import Catalog
from foefolio.content.prose.pages import Page
from foefolio.content.routes import slug

_NAME_END = re.compile(r"\b\w*\.\w+\b(?!\.\w)")
_PRIVATE = re.compile(r"(?:\.(?:ya?ml|md|markdown)[.~#_ -][^/]*|\.(?:bak|orig|canvas|base))$", re.IGNORECASE)
"""An editor's backups, and Obsidian's views of its notes."""
_FOR_A_HOST = re.compile(
    r"CNAME|_headers|_redirects|(?:robots|ads|humans)\.txt|favicon\.\w+|apple-touch-icon[\w-]*\.png|404\.html"
    r"|google\w+\.html|BingSiteAuth\.xml|web\.config|(?:vercel|staticwebapp\.config)\.json|netlify\.toml"
)
_TAG = re.compile(r"<\w[^<>]*>")
_NAME_OTHERS = (".css", ".js", ".mjs", ".html", ".svg", ".json", ".webmanifest")


def files_left_out(whole: Catalog, edition: Catalog, settings: Iterable[str]) -> set[str]:
    """Those that only its missing parts name or, for players, all that nothing is known to use."""
    others = edition.files - edition.by_path.keys()
    names = _Names(others)
    hidden = set(map(_name, whole.by_path.keys() - edition.by_path.keys())) - {"index", "readme"}
    unwanted = whole.linked | {path for path in others if _PRIVATE.search(path) or _name(path) in hidden}
    for path, part in whole.by_path.items():
        shown = edition.by_path.get(path)
        text = shown.text if isinstance(shown, Page) else edition.published.get(path, "")
        if text != part.source.text:
            unwanted |= names.within(part.source.text) - names.within(text)

    if edition.audience != "players" and not (others & unwanted) - edition.linked:
        return set()

    used = edition.linked | {path for path in others if _FOR_A_HOST.fullmatch(path)}
    # Another theme may show what a page's front matter names.
    metas = [str(page.meta) for page in edition.pages] if edition.project.host else []
    tags = (" ".join(_TAG.findall(page.parsed.masked)) for page in edition.pages if "<" in page.text)
    waiting = [*used, *names.named_by([*settings, *metas, *tags], unwanted)]
    for path in waiting:
        used.add(path)
        if path.lower().endswith(_NAME_OTHERS) and path in others:
            text = (edition.project.content / path).read_text("utf-8", "replace")
            waiting += names.named_by([text], unwanted) - {*waiting}
    return set(others if edition.audience == "players" else others & unwanted) - used


def _name(path: str) -> str:
    return slug(posixpath.splitext(posixpath.basename(path))[0])


class _Names:
    """Finds files by their names in any text, since other tools have their own ways to show one."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_end: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            for end in _NAME_END.findall(path.casefold())[-1:]:
                self._by_end[end].append(path)

    def within(self, text: str) -> set[str]:
        text = unquote(text).casefold() if self._by_end else ""
        likely = (path for end in set(_NAME_END.findall(text)) for path in self._by_end.get(end, ()))
        return {path for path in likely if posixpath.basename(path).casefold() in text}

    def named_by(self, texts: Iterable[str], doubted: Set[str]) -> set[str]:
        """A file that may be secret must be named by its whole path, since another may share its name."""
        return {
            path
            for text in texts
            for path in self.within(text)
            if path not in doubted or path in unquote(text)
        }
