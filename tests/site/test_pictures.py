"""Pictures: their scaled copies, their credit, and those that cannot be read."""

import io
import json
import random
import re

import pytest
from PIL import ExifTags, Image

from foefolio.content.reading import pictures
from foefolio.content.reading.pictures import Picture, measure
from foefolio.site.writing.pictures import picture_files
from support import html, sites

IMP = "system: opposition\nkind: npc\nname: {}\ndifficulty: 0\nhp: 1\nimage: {}\n"
CREDIT = "image_alt: A red sky.\nimage_credit: Art by *Fen & Co*\n"


def saved(image, kind, **options):
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def noise(width, height):
    return Image.frombytes("L", (width, height), random.Random(1).randbytes(width * height))


def photograph():
    """It is stored on its side, 900 by 700, with the red band that belongs at the top on its left."""
    image, exif = noise(900, 700).convert("RGB"), Image.Exif()
    image.paste("red", (0, 0, 200, 700))
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Zqcamera"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Zqhome"}
    return saved(image, "JPEG", exif=exif, comment="Zqcomment", xmp=b"<x>Zqxmp</x>")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "imp.yaml": IMP.format("Imp", "art/red, sky.jpg") + CREDIT + "notes: '![[red, sky.jpg|100]]'\n",
        "newt.yaml": IMP.format("Newt", "dot.png"),
        "boss.yaml": IMP.format("Boss", "zqboss.jpg") + "audience: gm\n",
        "maps.md": "![Sky](<art/red, sky.jpg>)\n\n> [!gm]\n> ![[zqlair.jpg]]\n\n![[imp]]\n",
        "dot.png": saved(Image.new("RGB", (24, 16)), "PNG"),
    } | dict.fromkeys(["art/red, sky.jpg", "zqboss.jpg", "zqlair.jpg"], photograph())
    return sites.build(sites.make_site(tmp_path_factory.mktemp("pictures"), files))


def tags(page):
    return [
        dict(re.findall(r'(\w+)="(.*?)"', tag)) for tag in re.findall("<img.*?>", page.read_text("utf-8"))
    ]


def test_an_entry_shows_its_art_with_its_credit_and_offers_copies_no_wider_than_it(site):
    portrait, in_notes, art = tags(site / "imp/index.html")
    copy = "../data/pictures/art/red%2C%20sky.jpg"
    assert art == {
        "src": "../art/red%2C%20sky.jpg",
        "srcset": f"{copy}.320.webp 320w, {copy}.640.webp 640w, {copy}.webp 700w",
        "sizes": "(max-width: 31rem) 100vw, 31rem",
        "width": "700",
        "height": "900",
        "loading": "lazy",
        "alt": "A red sky.",
    }
    assert (portrait["sizes"], "loading" in portrait) == ("(max-width: 6rem) 100vw, 6rem", False)
    assert (in_notes["width"], in_notes["height"], in_notes["srcset"]) == ("100", "129", art["srcset"])
    assert "Art by <em>Fen &amp; Co</em></figcaption>" in (site / "imp/index.html").read_text("utf-8")
    assert html.broken_links(site) == []


def test_a_page_shows_copies_too(site):
    shown = [
        (each["srcset"].count("w,"), each["height"], each["loading"])
        for each in tags(site / "maps/index.html")
    ]
    assert shown == [(2, "900", "lazy")] * 2


def test_a_copy_is_upright_and_says_nothing_of_its_camera(site):
    copy = site / "data/pictures/art/red, sky.jpg.320.webp"
    with Image.open(copy) as image:
        red, green, _ = image.getpixel((300, 20))
        assert (image.size, red > 240, green < 20) == ((320, 411), True, True)
    for secret in (b"Zqcamera", b"Zqhome", b"Zqcomment", b"Zqxmp"):
        assert (secret in photograph(), secret in copy.read_bytes()) == (True, False)


def test_only_what_an_edition_shows_and_is_heavy_has_copies(site):
    assert {path.name.partition(".")[0] for path in (site / "data/pictures").rglob("*.webp")} == {"red, sky"}
    assert list(json.loads((site / "data/sources.json").read_text("utf-8"))["pictures"]) == [
        "art/red, sky.jpg",
        "dot.png",
    ]
    assert tags(site / "newt/index.html")[1] == {
        "src": "../dot.png",
        "loading": "lazy",
        "width": "24",
        "height": "16",
        "alt": "Newt",
    }


def test_saving_the_site_takes_the_copies_and_not_the_original(site):
    listed = json.loads((site / "data/files.json").read_text("utf-8"))["files"]
    assert [name for name in listed if name.endswith(("sky.jpg", "sky.jpg.webp", "dot.png"))] == [
        "data/pictures/art/red, sky.jpg.webp",
        "dot.png",
    ]


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("a.svg", b'<svg width="40px" height="30"/>', Picture(40, 30)),
        ("a.svg", b'<svg viewBox="0 0 4 3" width="100%"/>', Picture(0, 0)),
        (
            "a.gif",
            saved(noise(300, 200), "GIF", save_all=True, append_images=[noise(300, 200).rotate(180)]),
            Picture(300, 200),
        ),
        (
            "a.jpg",
            saved(noise(400, 300), "MPO", save_all=True, append_images=[noise(40, 30)]),
            Picture(400, 300, True),
        ),
        ("a.png", saved(Image.new("1", (3000, 10)), "PNG"), Picture(3000, 10, True)),
    ],
    ids=["drawing", "sizeless", "animation", "two-frames", "light-but-wide"],
)
def test_what_is_scaled(tmp_path, name, data, expected):
    (tmp_path / name).write_bytes(data)
    assert measure(tmp_path / name) == expected


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (0, 0, 0, 0)),
        ("I;16", 0x8000, "PNG", (128, 128, 128)),
        ("CMYK", (0, 0, 0, 255), "JPEG", (0, 0, 0)),
    ],
)
def test_a_copy_keeps_its_colours_and_is_the_same_each_time(
    tmp_path, monkeypatch, mode, colour, kind, expected
):
    copies = []
    for folder in (tmp_path / "first", tmp_path / "second"):
        monkeypatch.setenv("FOEFOLIO_CACHE_DIR", str(folder / "cache"))
        files = {"a.md": "![](a.png)", "a.png": saved(Image.new(mode, (2100, 21), colour), kind)}
        copies.append(picture_files(sites.compile_files(folder, files))["data/pictures/a.png.webp"]())
    image = Image.open(io.BytesIO(copies[0]))
    assert (image.size, image.getpixel((9, 9)), copies[0]) == ((2000, 20), expected, copies[1])


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.png", b"<html>Not found</html>", "damaged"),
        ("a.png", saved(noise(90, 90), "PNG")[:-900], "damaged"),
        ("a.jpg", saved(noise(90, 90), "JPEG")[:-900], "damaged"),
        ("a.svg", b"<svg><g></svg>", "damaged"),
        ("a.png", saved(noise(101, 100), "PNG"), "limit of 10,000 pixels"),
    ],
    ids=["a-page", "cut-png", "cut-jpeg", "drawing", "too-large"],
)
def test_a_picture_that_cannot_be_read_is_reported_wherever_it_is_shown(
    tmp_path, monkeypatch, name, data, words
):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 10_000)
    files = {
        "imp.yaml": IMP.format("Imp", name) + f"notes: '![]({name})'\ndescription: '![[{name}]]'\n",
        "p.md": f"[Only a link]({name})\n\n![]({name})\n\n![[{name}]]\n",
        name: data,
    }
    problems = sites.compile_files(tmp_path, files).problems
    assert [(it.file[8:], it.line) for it in problems] == [
        ("imp.yaml", 6),
        ("imp.yaml", 7),
        ("imp.yaml", 8),
        ("p.md", 3),
        ("p.md", 5),
    ]
    assert all(it.code == "unreadable-picture" and words in it.cause for it in problems)


def test_a_variant_with_a_picture_of_its_own_does_not_inherit_the_credit(tmp_path):
    files = {
        "imp.yaml": IMP.format("Imp", "a.svg") + CREDIT,
        "jo.yaml": "extends: imp\nname: Jo\n",
        "kit.yaml": "extends: imp\nname: Kit\nimage: a.svg\n",
        "a.svg": "<svg/>",
    }
    assert ["image_credit" in it.data for it in sites.compile_files(tmp_path, files).entries] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("style", ["json", "csv", "markdown"])
def test_exports_keep_the_artists_credit(tmp_path, style):
    sites.make_site(tmp_path, {"imp.yaml": IMP.format("Imp", "a.svg") + CREDIT, "a.svg": "<svg/>"})
    assert sites.foefolio(tmp_path, "export", style, "--out", "out").exit_code == 0
    written = [path for path in [tmp_path / "out", *tmp_path.glob("out/*")] if path.is_file()]
    assert any("Fen & Co" in path.read_text("utf-8") for path in written)
