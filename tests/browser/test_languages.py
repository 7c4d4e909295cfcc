"""Search in French, and in languages that are written without spaces."""

import json

import pytest
from playwright.sync_api import expect

from support import sites
from support.server import Host

pytestmark = pytest.mark.slow

FILES = {
    "marais.md": "# Le marais\n\nL’araignée guette l'écrevisse, au cœur des roseaux, avec ses chevaux.\n",
    "cave.md": "# 洞窟の規則\n\n小鬼は毒の**短剣**で攻撃する。XPが増えるとパンを食\nべる。\n",
    "forest.md": "# 森\n\n短い剣とバン。哥布林用匕首。ก็อบลินอยู่ในถ้ำมืด\n",
    "a.yaml": sites.example("skurling-fire-belcher", "Skurling Fire-Belcher", "Reine d’Écume"),
    "b.yaml": sites.example("skurling-fire-belcher", "Skurling Fire-Belcher", "Écume noire"),
    "c.yaml": sites.example("skurling-fire-belcher", "Skurling Fire-Belcher", "森の毒蜘蛛"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    config = sites.CONFIG.replace("name: foefolio", "name: foefolio\n  locale: fr_CA")
    return sites.build(sites.make_site(tmp_path_factory.mktemp("languages"), FILES, config))


@pytest.fixture(scope="module")
def site(built):
    with Host({"/livre/": built}, unchanging=True) as host:
        yield host.url


def retype(page, text):
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def open_search(page, url):
    page.goto(url)
    page.keyboard.press("/")
    expect(page.get_by_role("combobox", name="Search")).to_be_focused()


def test_a_word_is_found_after_either_apostrophe_and_inside_text_without_spaces(page, site):
    open_search(page, site)
    expect(page.locator("html")).to_have_attribute("lang", "fr-CA")
    hits = page.get_by_role("group", name="In the text").get_by_role("option")
    for typed, title, match in [
        ("araignée", "Le marais", "L’araignée"),
        ("短剣", "洞窟の規則", "短剣"),
        ("araignee", "Le marais", "L’araignée"),
        ("パン", "洞窟の規則", "パン"),
        ("l'araignee", "Le marais", "L’araignée"),
        ("食べる", "洞窟の規則", "食 べる"),
        ("l’ecrevisse", "Le marais", "l'écrevisse,"),
        ("xp", "洞窟の規則", "XP"),
        ("coeur", "Le marais", "cœur"),
        ("匕首", "森", "匕首"),
        ("cheval", "Le marais", "chevaux."),
        ("ถ้ำ", "森", "ถ้ำ"),
    ]:
        retype(page, typed)
        expect(hits.locator("mark")).to_have_text([match])
        expect(hits.locator("b")).to_have_text([title])
    expect(hits).to_have_attribute("href", site + "forest/")
    retype(page, "剣短")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Nothing matches “剣短”")


def test_a_name_is_found_by_a_word_that_no_space_comes_before(page, site):
    open_search(page, site)
    for typed, names in [("ecume", ["Écume noire", "Reine d’Écume"]), ("蜘蛛", ["森の毒蜘蛛"])]:
        retype(page, typed)
        expect(page.get_by_role("group", name="Names").locator("b")).to_have_text(names)
    for typed, name in [("d'ecume", "Reine d’Écume"), ("蜘蛛", "森の毒蜘蛛")]:
        page.goto(f"{site}bestiary/?q={typed}")
        expect(page.locator(".foes tbody th a")).to_contain_text([name])
        expect(page.locator(".foes tbody th")).to_have_count(1)


def test_the_pages_are_published_as_written_and_their_index_is_saved_for_offline_use(built):
    assert "L’araignée guette" in (built / "marais/index.html").read_text("utf-8")
    saved = json.loads((built / "data/files.json").read_text("utf-8"))["files"]
    assert [name for name in saved if name.startswith("pagefind/filter/")] != []
