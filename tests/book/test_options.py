"""What can be chosen about a book."""

import shutil

import pytest

from support import sites
from support.books import Book, make_book, monster, png

pytestmark = pytest.mark.slow

FILES = {
    "fen/stoat.yaml": monster("Stoat", "Flees from the [[heron]]."),
    "hill/heron.yaml": monster("Heron"),
    "rules.md": "# Rules\n\nBe kind.\n",
}


def with_book(settings, config=sites.CONFIG):
    return f"{config}      book: {settings}\n"


def is_grey(book, page):
    return all(
        max(pixel) == min(pixel)
        for _, pixel in book.pdf[page].render(0.3).to_pil().convert("RGB").getcolors(99999)
    )


def test_mkdocs_yml_sets_the_page_and_the_command_line_overrules_it(tmp_path):
    settings = "{paper: A5, mirror: true, bleed: true, ink_saving: true, title: Pocket Foes}"
    book = make_book(sites.make_site(tmp_path, FILES, with_book(settings)))
    left, bottom, right, top = book.pdf[2].get_trimbox()
    assert (right - left, top - bottom, book.pdf[2].get_width()) == pytest.approx(
        (419.5, 595.3, 437.5), abs=0.1
    )
    assert [round(min(box[0] for box in book.boxes(page)) - left) for page in (3, 4)] == pytest.approx(
        [48, 32], abs=1
    )
    assert is_grey(book, 0) and is_grey(book, 2)
    assert book.pdf.get_metadata_value("Title") == "Pocket Foes"

    (tmp_path / "cover.png").write_bytes(png(600, 500))
    book = make_book(tmp_path, "--paper", "A4", "--no-bleed", "--no-ink-saving", "--cover", "cover.png")
    assert book.pdf[2].get_size() == pytest.approx((595.3, 841.9), abs=0.1)
    assert [size for size, _ in book.pictures()] == [(600, 500)]
    assert not is_grey(book, 2)


@pytest.mark.parametrize(
    ("settings", "said"),
    [("{papre: a4}", "Did you mean `paper`?"), ("{columns: 3}", "columns"), ("{cover: no.png}", "no.png")],
)
def test_a_wrong_setting_is_refused_with_its_place(tmp_path, settings, said):
    done = sites.foefolio(sites.make_site(tmp_path, FILES, with_book(settings)), "book", "--out", "a.pdf")
    assert done.exit_code == 1 and "mkdocs.yml:8:" in done.output and said in done.output


def test_a_folder_is_a_book_whose_other_links_lead_to_the_site(tmp_path):
    book = make_book(
        sites.make_site(tmp_path, FILES, "site_url: https://example.com/x/\n" + sites.CONFIG), "fen"
    )
    titles = [title for title, _, _ in book.bookmarks]
    assert "Stoat" in titles and "Heron" not in titles and "Be kind" not in book.text
    assert "Flees from the heron." in book.text and b"https://example.com/x/hill/heron/" in book.source


def test_an_encounter_comes_with_all_that_it_needs(tmp_path):
    book = make_book(sites.copy_shipped_site(tmp_path), "--only", "brazier-chamber")
    assert book.pages[1].startswith("The Brazier Chamber Foefolio")
    titles = {title for title, _, _ in book.bookmarks}
    assert {"Goblin Warrior", "Goblin Sniper", "Goblin Malice", "The Brazier Chamber"} <= titles
    assert not titles & {"Wickling", "Power rolls", "Cairn"}
    assert "Malice" in book.pages[book.page_of("Glossary")]


def test_a_creature_that_an_encounter_adjusts_is_printed_as_it_is_fought(tmp_path):
    fight = "system: draw-steel\nkind: encounter\nname: Ambush\nparty: {heroes: 4, level: 3}\ngroups:\n  - members: [{creature: goblin-warrior, level: 3}]\n"
    book = make_book(
        sites.make_site(
            tmp_path, {"ambush.yaml": fight, "goblin-warrior.yaml": sites.example("goblin-warrior")}
        )
    )
    assert "Level 1 horde harrier" in book.text and "Level 3 horde harrier" in book.text


def test_a_site_with_nothing_in_it_has_a_book(tmp_path):
    assert [it[0] for it in make_book(sites.make_site(tmp_path, {})).bookmarks] == [
        "Contents",
        "Credits and licences",
    ]


def test_a_sites_own_game_and_templates_need_nothing_more(tmp_path):
    shutil.copytree(sites.ROOT / "tests/fixtures/duskward", tmp_path, dirs_exist_ok=True)
    config = sites.CONFIG.replace(
        "name: foefolio", "name: foefolio\n  custom_dir: overrides\n  locale: pt_BR"
    )
    sites.make_site(tmp_path, FILES, config)
    own = {
        "systems/cairn/monster.html": "<x-beast><h2>{{ entry.name }}</h2><p>Hardy as {{ entry.data.hp }}</p></x-beast>",
        "book/pages.typ": '#import "/foefolio/pages.typ": *\n#let cover() = [A plain cover]',
    }
    sites.write(tmp_path / "overrides", own)
    book = make_book(tmp_path)
    assert book.pages[1] == "A plain cover"
    assert "Stoat Hardy as 3" in book.pages[book.page_of("Stoat")]
    assert "Bog Reeve" in book.pages[book.page_of("Bog Reeve")]
    assert "Sunken Mill" in book.text and "Rules in this fight" not in book.text
    assert b"pt-BR" in book.source


def test_a_site_with_another_theme_has_a_book(tmp_path):
    config = "site_name: Host\ndocs_dir: content\ntheme: material\nplugins: [foefolio]\nmarkdown_extensions:\n  - pymdownx.tabbed: {alternate_style: true}\n  - toc: {permalink: true}\n"
    page = '# Lore\n\n=== "North"\n\n    Cold [[stoat]].\n\n=== "South"\n\n    Warm.\n'
    book = make_book(sites.make_site(tmp_path, FILES | {"lore.md": page}, config))
    assert f"LoreNorthColdstoat(p.{book.page_of('Stoat')}).SouthWarm." in book.text.replace(" ", "")


def test_a_build_can_make_the_book_and_offer_it(tmp_path):
    sites.build(sites.make_site(tmp_path, FILES, with_book("{download: true}")))
    assert 'href="../../test-site.pdf" download' in (tmp_path / "site/fen/stoat/index.html").read_text()
    assert Book(tmp_path / "site/test-site.pdf").data == make_book(tmp_path).data
    assert "test-site.pdf" not in (tmp_path / "site/data/files.json").read_text()
