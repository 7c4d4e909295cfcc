"""The imported Draw Steel book, built."""

import json
import re
from collections import Counter

from ruamel.yaml import YAML

from support import html


def words(text):
    return re.sub(r"[\W_]+", "", text.casefold())


def texts(value, key=""):
    if isinstance(value, dict):
        for name, item in value.items():
            yield from texts(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from texts(item, key)
    elif key in (
        "effect",
        "tier1",
        "tier2",
        "tier3",
        "trigger",
        "flavor",
        "with_captain",
        "target",
        "distance",
    ):
        yield str(value)


def test_every_block_has_a_page_with_every_sentence_of_its_source(corpus, corpus_project):
    site = corpus_project / "site"
    entries = json.loads((site / "entries.json").read_text("utf-8"))
    assert Counter(entry["kind"] == "creature" for entry in entries) == {True: 292, False: 81}
    pages = {}
    for entry in entries:
        pages.setdefault(entry["name"], []).append(words(html.read(site / entry["url"]).text))

    lost = {}
    yaml = YAML(typ="safe")
    for path in (corpus / "steel-compendium").rglob("*.yaml"):
        source = yaml.load(path)
        # Lines of table debris are laid out anew, as abilities.
        lines = [
            line
            for text in texts(source)
            for line in text.split("\n")
            if not re.match(r"\||- \*\*|\W*\*\*", line)
        ]
        sentences = [sentence for line in lines for sentence in re.split(r"(?<=\.) ", line)]
        missing = min(
            ([each for each in sentences if words(each) not in page] for page in pages[source["name"]]),
            key=len,
        )
        if missing:
            lost[path.name] = missing
    assert lost == {}


def test_no_link_is_broken(corpus_project):
    assert html.broken_links(corpus_project / "site") == []


def test_all_but_one_captain_benefit_is_understood(corpus_project):
    entries = json.loads((corpus_project / "site/entries.json").read_text("utf-8"))
    kinds = Counter(entry["captain_benefit"]["kind"] for entry in entries if "with_captain" in entry)
    assert (kinds.total(), kinds["text"]) == (77, 1)


def test_every_mention_of_bleeding_in_a_stat_block_is_linked(corpus_project):
    pages = [
        path.read_text("utf-8")
        for path in (corpus_project / "site").rglob("index.html")
        if "glossary" not in path.parts
    ]
    prose = [
        text
        for page in pages
        for text in re.findall(r'<div class="text">.*?</div>|<li data-row.*?</li>', page, re.DOTALL)
    ]
    assert sum(text.count('data-term="draw-steel/bleeding"') for text in prose) > 100
    assert [text for text in prose if "bleeding" in re.sub(r"<a .*?</a>", "", text)] == []
