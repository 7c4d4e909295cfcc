"""Reading a built site without a browser."""

from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit


class Document(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.links, self.ids, self.meta, self._words = [], [], {}, []
        self.feed(markup)

    @property
    def text(self):
        return " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.links += [attributes[name] for name in ("href", "src") if name in attributes]
        self.ids += [attributes["id"]] if "id" in attributes else []
        if tag == "meta":
            self.meta[attributes.get("name") or attributes.get("property")] = attributes.get("content")

    def handle_data(self, data):
        self._words.append(data)


def read(path):
    return Document((path / "index.html" if path.is_dir() else path).read_text(encoding="utf-8"))


def broken_links(site, mount="/"):
    """Each link in the site that leads to no file or no anchor, when the site is served at `mount`."""
    document = cache(read)
    broken = []
    for page in site.rglob("*.html"):
        for link in document(page).links:
            url = urlsplit(urljoin(mount + page.relative_to(site).as_posix(), link))
            if url.scheme:
                continue
            target = site / unquote(url.path).removeprefix(mount)
            target = target / "index.html" if url.path.endswith("/") else target
            found = url.path.startswith(mount) and target.is_file()
            if not found or (url.fragment and unquote(url.fragment) not in document(target).ids):
                broken.append(f"{page.relative_to(site)}: {link}")
    return broken
