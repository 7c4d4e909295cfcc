"""A book reads only the site, keeps its secrets, and replaces only itself."""

from io import BytesIO

import pytest
from PIL import Image

from foefolio.book import options
from support import sites
from support.books import make_book, monster, png

pytestmark = pytest.mark.slow

STOAT = {"stoat.yaml": monster("Stoat")}
OVERRIDDEN = sites.CONFIG.replace("name: foefolio", "name: foefolio\n  custom_dir: overrides")


def refusal(folder, *more):
    done = sites.foefolio(folder, "book", "--out", "book.pdf", *more)
    assert done.exit_code != 0
    return done.output


def test_the_same_input_gives_the_same_bytes_in_another_folder_and_process(tmp_path):
    first, second = (sites.make_site(tmp_path / name, STOAT | {"a.md": "[[stoat]] ★"}) for name in "ab")
    assert sites.run(second, "book", "--out", "book.pdf", env={"PYTHONHASHSEED": "7"}).returncode == 0
    assert make_book(first).data == (second / "book.pdf").read_bytes()


def test_a_failed_run_leaves_the_last_book_and_a_good_one_replaces_it(tmp_path):
    last = make_book(sites.make_site(tmp_path, STOAT)).data
    sites.write(tmp_path / "content", {"bad.yaml": "system: cairn\nkind: monster\n"})
    assert "bad.yaml" in refusal(tmp_path)
    assert (tmp_path / "book.pdf").read_bytes() == last
    sites.write(tmp_path / "content", {"bad.yaml": monster("Mended")})
    assert "Mended" in make_book(tmp_path).text
    assert not (tmp_path / "site").exists()


def test_a_file_that_is_someone_elses_or_was_edited_is_never_replaced(tmp_path):
    out = sites.make_site(tmp_path, STOAT) / "book.pdf"
    out.write_bytes(b"mine")
    assert "is not known as Foefolio's" in refusal(tmp_path)
    assert out.read_bytes() == b"mine"
    out.write_bytes(edited := make_book(tmp_path, "--force").data + b"% a note")
    assert "was edited after" in refusal(tmp_path)
    assert out.read_bytes() == edited


def test_it_follows_the_audience_as_a_build_does(tmp_path):
    files = {
        "lich.yaml": monster("Lich", more="audience: gm\nimage: lich.png\nimage_alt: Bones\n"),
        "lich.png": png(77, 77),
        "stoat.yaml": monster("Stoat", more="notes: It is a spy.\n"),
        "town.md": "# Town\n\nAsk [[Lich|someone]]. %% Unsaid %%\n\n> [!gm]\n> He drowned them.\n",
    }
    sites.make_site(tmp_path, files)
    secrets = ("Lich", "drowned", "a spy", "Unsaid", "Ask someone")
    for audience, shown, pictures in [
        (["--audience", "gm"], ["Lich", "drowned", "a spy", "Ask someone"], 1),
        ([], ["a spy", "Ask someone"], 0),
        (["--audience", "players"], ["Ask someone"], 0),
    ]:
        book = make_book(tmp_path, *audience)
        assert [it for it in secrets if it in book.text] == shown
        assert (len(book.pictures()), b"Lich" in book.source) == (pictures, bool(pictures))
    assert "has no `lich`" in refusal(tmp_path, "lich")


def test_a_character_that_the_type_lacks_is_reported_with_its_place(tmp_path):
    sites.make_site(tmp_path, {"stoat.yaml": monster("Stoat", "Fine: Ж.", "Not fine 龍.")})
    said = make_book(tmp_path).output
    assert "content/stoat.yaml:10:14 warning[book-character] The book's type lacks U+9F8D" in said
    assert "U+0416" not in said
    assert "was not written" in refusal(tmp_path, "--strict")


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_a_picture_that_cannot_be_read_is_reported_and_described(tmp_path, kind):
    Image.radial_gradient("L").save(whole := BytesIO(), kind)
    files = {"a.md": f"# A\n\n![The lost map](map.{kind})\n", f"map.{kind}": whole.getvalue()[:1500]}
    book = make_book(sites.make_site(tmp_path, files))
    assert f"content/a.md:3:17 warning[book-picture] The book cannot show `map.{kind}`" in book.output
    assert "Picture: The lost map" in book.text


@pytest.mark.parametrize("address", ["{outside}", "../../outside.png"])
def test_an_svg_cannot_bring_in_another_file(tmp_path, address):
    (outside := tmp_path / "outside.png").write_bytes(png(61, 61))
    image = f'<image href="{address.format(outside=outside)}" width="9" height="9"/>'
    files = {
        "a.md": "![Drawing](a.svg)",
        "a.svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{image}</svg>',
    }
    book = make_book(sites.make_site(tmp_path / "site", files))
    assert book.pictures() == []
    assert "warning[book-picture]" in book.output


def test_a_path_or_a_link_that_leaves_the_content_is_not_followed(tmp_path):
    (tmp_path / "outside.png").write_bytes(png(61, 61))
    page = '# A\n\n<img src="../../../outside.png" alt="Outside">\n'
    site = sites.make_site(tmp_path / "site", {"a.md": page}, sites.CONFIG + "      allow_html: true\n")
    book = make_book(site)
    assert (book.pictures(), "Picture: Outside" in book.text) == ([], True)
    (site / "content/a.png").symlink_to(tmp_path / "outside.png")
    assert "error[outside-content]" in refusal(site)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('#let it = read("{secret}")', "file not found"),
        ('#let it = read("../../../../../../..{secret}")', "root"),
        ('#import "@preview/any:1.0.0"', "uses a Typst package"),
        ("#let it = unknown", "book/style.typ:2:10"),
    ],
)
def test_a_sites_template_reads_nothing_else_and_its_faults_are_placed(tmp_path, line, said):
    (secret := tmp_path / "secret.txt").write_text("hidden words")
    sites.make_site(tmp_path, STOAT, OVERRIDDEN)
    sites.write(
        tmp_path,
        {"overrides/book/style.typ": f'#import "/foefolio/style.typ": *\n{line.format(secret=secret)}'},
    )
    assert said in refusal(tmp_path)


def test_a_template_may_not_be_a_link_to_another_file(tmp_path):
    sites.write(
        sites.make_site(tmp_path, STOAT, OVERRIDDEN), {"secret.txt": "hidden", "overrides/book/own.typ": ""}
    )
    (tmp_path / "overrides/book/data.txt").symlink_to(tmp_path / "secret.txt")
    assert "leads out of `custom_dir`" in refusal(tmp_path)


def test_without_the_extra_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setattr(options, "find_spec", lambda name: name != "typst")
    assert 'pip install "foefolio[book]"' in refusal(sites.make_site(tmp_path, STOAT))
