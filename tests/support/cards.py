"""Reading the print page's sheets, in the browser and in a PDF. Lengths are in millimetres."""

import re
from collections import defaultdict
from urllib.parse import urlencode

import pypdfium2
from playwright.sync_api import expect

POINTS_PER_MM = 72 / 25.4

_FACES = """() => [...document.querySelectorAll(".sheet")].flatMap((sheet, page) => {
    const paper = sheet.getBoundingClientRect();
    const mm = (pixels) => pixels * sheet.offsetWidth / paper.width * 25.4 / 96;
    return [...sheet.querySelectorAll(".face")].map((face) => {
        const { left, top, width, height } = face.getBoundingClientRect();
        const texts = (selector) => [...face.querySelectorAll(selector)].map((each) => each.textContent.trim());
        return {
            page, route: face.dataset.route, box: [left - paper.left, top - paper.top, width, height].map(mm),
            text: face.textContent.replace(/\\s+/g, " ").trim(),
            upside_down: getComputedStyle(face.parentElement).rotate === "180deg",
            name: texts(".name")[0], number: texts(".number")[0], onward: texts(".onward")[0],
            resumed: texts(".resumed")[0], boxes: texts(".aid .boxes > *"), hints: texts(".hint b"),
            tiers: texts(".tiers > li"), features: [...face.querySelectorAll(".feature")].map((each) => each.dataset.name),
        };
    });
})"""

_FLAWS = """() => [...document.querySelectorAll(".sheet .face")].flatMap((face) => {
    const card = face.getBoundingClientRect();
    const outside = (box) => box.width + box.height > 0
        && (box.left < card.left || box.top < card.top || box.right > card.right + 0.1 || box.bottom > card.bottom + 0.1);
    const flaws = [...face.querySelectorAll("*")].flatMap((each) => [
        outside(each.getBoundingClientRect()) && `${each.localName} is outside`,
        parseFloat(getComputedStyle(each).fontSize) < 7 * 96 / 72 && `${each.localName} is under 7 pt`,
    ]);
    const words = new Range();
    words.selectNodeContents(face);
    flaws.push(outside(words.getBoundingClientRect()) && "text is outside");
    const flow = face.querySelector(".flow");
    flaws.push(flow && flow.scrollHeight > flow.clientHeight && "text runs into the margin");
    return flaws.filter(Boolean).map((flaw) => `${face.dataset.route}: ${flaw}`);
})"""


def every_entry(page, site):
    """The query for entries of every kind. A filter that names no kind finds only creatures."""
    facets = page.request.get(f"{site}data/bestiary.json").json()["facets"]
    [kinds] = (facet["values"] for facet in facets if facet["key"] == "kind")
    return urlencode({"filter": urlencode({"kind": kinds}, doseq=True)})


def laid_out(page):
    expect(page.locator("ff-print")).to_have_attribute("data-state", "ready", timeout=180_000)
    return page


def open_cards(page, site, query):
    """Shows a query's sheets, without loading the page again if it is open."""
    if page.url.startswith(f"{site}print/"):
        page.locator("ff-print").evaluate("(widget, query) => widget.open(query)", query)
    else:
        page.goto(f"{site}print/?{query}")
    return laid_out(page)


def _on_paper(page, script):
    if page.evaluate("matchMedia('print').matches"):
        return page.evaluate(script)
    page.emulate_media(media="print")
    try:
        return page.evaluate(script)
    finally:
        page.emulate_media(media="null")


def faces(page):
    return _on_paper(page, _FACES)


def flaws(page):
    """Whatever leaves its card, or is too small to read."""
    return _on_paper(page, _FLAWS)


def pdf_of(page):
    return page.pdf(prefer_css_page_size=True)


def squeezed(text):
    """Only letters and digits. PDFium takes an italic `ff`, whose letters overlap, for one letter."""
    return re.sub("f+", "f", re.sub(r"[\W_]+", "", text).casefold())


def page_texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def printed_by_route(pdf, sides):
    """The PDF's text within each entry's own cards, squeezed."""
    pages = [(page.get_height(), page.get_textpage()) for page in pypdfium2.PdfDocument(pdf)]
    assert len(pages) == sides[-1]["page"] + 1
    found = defaultdict(str)
    for face in sides:
        top, text = pages[face["page"]]
        x, y, width, height = (length * POINTS_PER_MM for length in face["box"])
        found[face["route"]] += squeezed(text.get_text_bounded(x, top - y - height, x + width, top - y))
    return found
