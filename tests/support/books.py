"""Making a book, and reading its PDF as a reader's program would."""

import ctypes
import re
from functools import cached_property
from io import BytesIO

import pikepdf
import pypdfium2
from PIL import Image
from pypdfium2 import raw

from support import sites


def make_book(folder, *options, name="book.pdf"):
    done = sites.foefolio(folder, "book", "--out", name, *options)
    assert done.exit_code == 0, done.output
    return Book(folder / name, done.output)


def words_in(text):
    return set(re.findall(r"[^\W\d_]+|\d+", text.casefold()))


def monster(name, *abilities, more=""):
    lines = "".join(f"  - {each}\n" for each in abilities)
    head = f"system: cairn\nkind: monster\nname: {name}\nhp: 3\nstr: 7\ndex: 14\nwil: 8\n"
    return head + (f"abilities:\n{lines}" if lines else "") + more


def png(width, height, colour="teal"):
    Image.new("RGB", (width, height), colour).save(data := BytesIO(), "PNG")
    return data.getvalue()


class Book:
    """Its pages count from 1."""

    def __init__(self, path, output=""):
        self.data, self.output = path.read_bytes(), output
        self.pdf = pypdfium2.PdfDocument(self.data)

    @cached_property
    def source(self):
        """Its objects, which the file has compressed."""
        with pikepdf.open(BytesIO(self.data)) as pdf:
            pdf.save(plain := BytesIO(), object_stream_mode=pikepdf.ObjectStreamMode.disable)
        return plain.getvalue()

    @cached_property
    def pages(self):
        texts = (page.get_textpage().get_text_range().replace("\ufffe", "- ") for page in self.pdf)
        return {number: " ".join(text.split()) for number, text in enumerate(texts, 1)}

    @cached_property
    def text(self):
        return " ".join(self.pages.values())

    @cached_property
    def bookmarks(self):
        """`(title, page, level)`"""
        return [(it.get_title(), it.get_dest().get_index() + 1, it.level) for it in self.pdf.get_toc()]

    def page_of(self, title):
        return next(page for name, page, _ in self.bookmarks if name == title)

    def pages_with(self, words):
        return [number for number, text in self.pages.items() if words in text]

    def links(self, number):
        """The words of each link within the book, and the page that it leads to."""
        page = self.pdf[number - 1]
        text, at, link, box = page.get_textpage(), ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
        while raw.FPDFLink_Enumerate(page, at, link):
            if destination := raw.FPDFLink_GetDest(self.pdf, link):
                raw.FPDFLink_GetAnnotRect(link, box)
                middle = (box.bottom + box.top) / 2
                words = text.get_text_bounded(box.left + 0.3, middle - 2, box.right - 0.3, middle + 3)
                yield " ".join(words.split()), raw.FPDFDest_GetDestPageIndex(self.pdf, destination) + 1

    def boxes(self, number):
        """`(left, bottom, right, top)` of each run of text."""
        text = self.pdf[number - 1].get_textpage()
        return [text.get_rect(at) for at in range(text.count_rects())]

    def place_of(self, words):
        """The page, and the left and bottom of the first letter."""
        number = self.pages_with(words)[0]
        text = self.pdf[number - 1].get_textpage()
        return number, *text.get_charbox(text.search(words, match_case=True).get_next()[0])[:2]

    def pictures(self):
        """`(pixels, points)`, each a width and a height."""
        found = (it for page in self.pdf for it in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        bounds = ((it.get_px_size(), it.get_bounds()) for it in found)
        return [(size, (round(box[2] - box[0]), round(box[3] - box[1]))) for size, box in bounds]
