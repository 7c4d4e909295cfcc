"""Leads a page's links and pictures to where the compiler found them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from markdown import Markdown, util

from foefolio.content.linking.embeds import Attachment
from foefolio.content.linking.links import DeadAnchorError
from foefolio.content.linking.names import UnresolvedError
from foefolio.content.prose import syntax
from foefolio.content.prose.pages import Page
from foefolio.render.view import View

_CLICKABLE = re.compile(r"</?(?:a|button)\b[^<>]*>")
_ADDRESSES = {"a": "href", "img": "src"}


@dataclass
class Addresses:
    md: Markdown
    view: View
    page: Page
    is_excerpt: bool
    _found: dict[Element, str] = field(default_factory=dict)

    def find(self, root: Element) -> None:
        for element in root.iter():
            if element.tag == "a":
                self._unnest(element)
            elif element.tag == "img" and not self.view.catalog.project.host:
                _take_width(element)
            is_footnote = "footnote-" in element.get("class", "")
            if (attribute := _ADDRESSES.get(element.tag)) and not is_footnote:
                self._resolve(element, attribute)

    def _resolve(self, element: Element, attribute: str) -> None:
        written = _unescaped(element.get(attribute, ""))
        if syntax.is_external(written) or written.startswith(util.AMP_SUBSTITUTE):
            return
        stays = self.view.catalog.project.host and not self.is_excerpt
        try:
            found = self.view.renderer.links.by_address(written, self.page)
        except DeadAnchorError as error:
            if stays:
                return
            if written.startswith("#") and not self.is_excerpt:
                _to_words(element)
                return
            found = error.page
        except UnresolvedError:
            if not stays and not written.startswith("/"):
                _to_words(element)
            return
        if element.tag == "img" and found.file and not self.view.catalog.project.host:
            self._scale(element, found.file)
        # A host's own links are MkDocs's business, unless they lead to a page that only Foefolio knows.
        is_hosts = stays and (isinstance(found.part, Page) or found.file or not found.url)
        if not is_hosts and (self.is_excerpt or not found.is_file):
            self._found[element] = self.view.path(found.url)
            element.set(attribute, "#")

    def _scale(self, picture: Element, path: str) -> None:
        """What its author has set stays. A height alone leaves the width to the browser."""
        attributes = self.view.picture(path, width=picture.get("width", ""))
        if "height" in picture.attrib:
            attributes.pop("width", None)
        picture.attrib = attributes | picture.attrib

    def _unnest(self, link: Element) -> None:
        """A link cannot hold a button or another link, so `[[dice]]` and `[[names]]` in one are text."""
        stash = self.md.htmlStash.rawHtmlBlocks
        for index in map(int, util.HTML_PLACEHOLDER_RE.findall("".join(link.itertext()))):
            stash[index] = _CLICKABLE.sub("", str(stash[index]))

    def write(self, root: Element) -> None:
        for element, address in self._found.items():
            if element.tag in _ADDRESSES:
                element.set(_ADDRESSES[element.tag], address)


def _unescaped(address: str) -> str:
    return re.sub(f"{util.STX}(\\d+){util.ETX}", lambda match: chr(int(match[1])), address)


def _to_words(element: Element) -> None:
    element.text = element.get("alt") or element.text
    element.tag, element.attrib = "span", {}


def _take_width(picture: Element) -> None:
    if "|" in picture.get("alt", "") and (sized := Attachment.labelled("", picture.get("alt", ""))).width:
        picture.attrib |= {"alt": sized.label, "width": sized.width}
