"""Nothing is lost: saving, files, other tabs, bad storage, and hostile or damaged input."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.fights import card, hit, in_module, panel, press, rename, settled, start, turn_to
from support.pages import figure
from support.server import Host

WARRIOR = "Goblin Warrior 1"
FIXTURE = Path(__file__).parents[1] / "fixtures" / "stored" / "fight-1.json"
HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}${7*7}"


@pytest.fixture(autouse=True)
def no_fights(page, shipped):
    page.goto(shipped + "offline/")
    in_module(
        page, "store", "async (m) => { for (const { id } of await m.listFights()) await m.deleteFight(id); }"
    )


def stamina(page):
    return figure(card(page, WARRIOR), "Stamina")


def upload(page, text):
    page.get_by_label("Import a fight").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
    )
    settled(page)


def test_undo_and_redo_survive_a_reload_and_a_new_step_drops_what_was_undone(page, shipped):
    start(page, shipped)
    hit(page, WARRIOR, 1)
    hit(page, WARRIOR, 2)
    press(page, "Undo")
    page.reload()
    press(page, "Redo")
    expect(stamina(page)).to_have_text("12/15")
    press(page, "Undo")
    press(page, "Undo")
    hit(page, WARRIOR, 5)
    page.reload()
    expect(stamina(page)).to_have_text("10/15")
    expect(page.get_by_role("button", name="Redo")).to_be_disabled()


@pytest.mark.slow
def test_a_fight_outlives_its_creatures(page, shipped_project, tmp_path):
    site = shutil.copytree(shipped_project / "site", tmp_path / "site")
    with Host({"/": site}) as host:
        start(page, host.url)
        for gone in ("data/sheets", "draw-steel", "encounters/brazier-chamber"):
            shutil.rmtree(site / gone)
        page.goto(host.url + "encounters/")
        panel(page, "Your fights").get_by_role("link", name="The Brazier Chamber").click()
        hit(page, WARRIOR, 4)
        expect(stamina(page)).to_have_text("11/15")


def test_fights_are_exported_imported_deleted_and_brought_back(page, shipped):
    start(page, shipped)
    hit(page, WARRIOR, 3)
    with page.expect_download() as download:
        press(turn_to(page, "More"), "Export this fight")
    assert download.value.suggested_filename == "the-brazier-chamber.fight.json"
    page.get_by_role("link", name="All your fights").click()
    fights = panel(page, "Your fights").get_by_role("listitem")
    expect(fights).to_have_count(1)
    upload(page, Path(download.value.path()).read_text(encoding="utf-8"))
    expect(fights).to_have_count(2)
    press(fights.first, "Delete")
    expect(fights).to_have_count(1)
    press(page, "Undo")
    fights.first.get_by_role("link").click()
    press(page, "Undo")
    expect(stamina(page)).to_have_text("15/15")


def test_a_version_1_file_opens_and_damaged_ones_are_refused(page, shipped):
    text = FIXTURE.read_text(encoding="utf-8")
    page.goto(shipped + "encounters/")
    upload(page, text)
    for damaged, reason in (
        (text[:-9], "It is not JSON, or it has been cut short."),
        ("[]", "It is not a fight that this tracker exported."),
        (json.dumps(json.loads(text) | {"version": 3}), "It was saved by a newer version of this site."),
        (json.dumps(json.loads(text) | {"at": 7}), "It is damaged: its log cannot be read."),
        (text.replace('"imp"', '"//elsewhere"'), "It is damaged: its creatures cannot be read."),
        (json.dumps(json.loads(text) | {"cast": []}), 'There is no copy of the creature "imp".'),
        (json.dumps(json.loads(text) | {"entries": [0] * 5001}), "The limit is 5,000 steps in a fight."),
    ):
        upload(page, damaged)
        expect(page.get_by_role("alert")).to_have_text(f"a.json was not imported. {reason}")
    panel(page, "Your fights").get_by_role("link").click()
    expect(figure(card(page, "Imp"), "Stamina")).to_have_text("6/10")


def test_a_second_tab_cannot_overwrite_the_first(page, shipped):
    start(page, shipped)
    other = page.context.new_page()
    other.goto(page.url)
    expect(stamina(other)).to_have_text("15/15")
    hit(page, WARRIOR, 1)
    hit(other, WARRIOR, 9)
    expect(other.get_by_role("alert")).to_contain_text("Another tab has changed this fight")
    press(other, "Keep this as a copy")
    for tab, left in ((page, "14/15"), (other, "6/15")):
        tab.reload()
        expect(stamina(tab)).to_have_text(left)
    other.close()


def test_full_storage_is_reported_and_the_next_save_catches_up(page, shipped):
    start(page, shipped)
    page.evaluate(
        """() => {
            window.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
        }"""
    )
    hit(page, WARRIOR, 1)
    expect(page.get_by_role("alert")).to_contain_text("Storage is full or blocked")
    saved = "async (m) => (await m.readFight(new URL(location).searchParams.get('fight')))[1].length"
    assert in_module(page, "store", saved) == 1
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    hit(page, WARRIOR, 1)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert in_module(page, "store", saved) == 3


@pytest.mark.slow
def test_a_fight_is_played_with_storage_blocked_and_outlives_its_worker(page, shipped):
    page.add_init_script(
        """IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };
        const Shared = SharedWorker;
        window.SharedWorker = function (...given) { return (window.worker = new Shared(...given)); };"""
    )
    start(page, shipped)
    expect(page.get_by_role("alert")).to_contain_text("Storage is full or blocked")
    hit(page, WARRIOR, 1)
    page.evaluate("worker.port.close(); worker.onerror()")
    hit(page, WARRIOR, 2)
    expect(stamina(page)).to_have_text("12/15")


@pytest.mark.slow
def test_a_step_does_the_same_work_after_500_steps(page, shipped):
    start(page, shipped)
    first, last = page.evaluate(
        """async () => {
            const tracker = document.querySelector("ff-tracker");
            const work = { sent: 0, saved: 0 };
            const spy = (owner, name, key) => {
                const real = owner.prototype[name];
                owner.prototype[name] = function (value, ...rest) {
                    work[key] += (value.text ?? JSON.stringify(value.state ?? value.cast)).length;
                    return real.call(this, value, ...rest);
                };
            };
            const step = async () => {
                work.sent = work.saved = 0;
                await tracker.run("top", () => tracker.perform({ do: "set_counters", now: { malice: 8 } }));
                return { ...work, drawn: tracker.querySelectorAll("*").length };
            };
            const { fight } = tracker;
            const padTo = async (length) => {
                while (fight.entries.length < length) fight.at = fight.entries.push(fight.entries[1]) - 1;
                await fight.save();
            };
            await step();
            spy(MessagePort, "postMessage", "sent");
            spy(IDBObjectStore, "put", "saved");
            await padTo(20);
            const first = await step();
            await padTo(500);
            return [first, await step()];
        }"""
    )
    assert first == last
    assert all(first.values())


def test_markup_stays_text_in_names_parameters_and_imported_fights(page, shipped):
    def stayed_text():
        expect(page.locator("main")).to_contain_text(HOSTILE[:30])
        expect(page.locator("main img")).to_have_count(0)

    start(page, shipped)
    rename(page, "Hero 1", HOSTILE)
    press(card(page, HOSTILE), "Take turn")
    stayed_text()
    for query in ("fight", "start"):
        page.goto(f"{shipped}tools/draw-steel-fight/?{query}={HOSTILE}")
        expect(page.get_by_role("alert")).to_contain_text("This fight could not be opened.")
        expect(page.locator("main img")).to_have_count(0)
    text = FIXTURE.read_text(encoding="utf-8").replace('"imp"', '"javascript:alert(1)"')
    for words in ("Imp", "Hero 1", "Group 1", "A small fight", "Bite", "Stamina"):
        text = text.replace(words, HOSTILE)
    upload(page, text)
    panel(page, "Your fights").get_by_role("link", name=HOSTILE).click()
    page.locator(".who").last.click()
    stayed_text()
    assert panel(page, "In hand").locator("header a").get_attribute("href").startswith(shipped)


@pytest.mark.slow
def test_any_damage_to_a_file_or_a_link_is_opened_or_explained(page, shipped):
    start(page, shipped)
    outcomes = in_module(
        page,
        "files",
        """async ({ readFile }, text) => {
            const main = document.querySelector('script[src$="main.js"]').src;
            const { Fight } = await import(new URL("fights/fight.js", main));
            const { linkTo, planIn, withCast } = await import(new URL("fights/links.js", main));
            let seed = 1;
            const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
            const ODD = ["null", "-1", "1e99", '""', "[]", "{}", "[null]", '"__proto__"', "true"];
            const damage = (json) => {
                const values = [...json.matchAll(/(?<=:)("[^"]*"|\\d+|\\[[^[\\]]*\\])/g)];
                const { index, 0: found } = values[below(values.length)];
                return json.slice(0, index) + ODD[below(ODD.length)] + json.slice(index + found.length);
            };
            const creature = "draw-steel/goblins/goblin-sniper";
            const plan = JSON.stringify({ party: { heroes: 2 }, groups: [{ members: [{ creature, count: 4 }] }] });
            const linked = async (json, cut) => {
                const { hash } = new URL(linkTo("", JSON.parse(json)));
                return Fight.start("draw-steel", await withCast("draw-steel", await planIn(hash.slice(0, cut))), null);
            };
            const tries = [
                async () => Fight.from(await readFile(new Blob([damage(text)]))),
                () => linked(damage(plan)),
                () => linked(plan, 6 + below(200)),
            ];
            const seen = new Set();
            for (let turn = 0; turn < 240; turn++) {
                seen.add(await tries[turn % 3]().then(() => "opened", (error) => error.name));
            }
            const huge = await readFile({ size: 100e6 + 1 }).catch((error) => error.message);
            return [[...seen].sort(), huge];
        }""",
        json.dumps(json.loads(FIXTURE.read_text(encoding="utf-8")), separators=(",", ":")),
    )
    assert outcomes == [["Error", "opened"], "The limit is 100 MB in a fight's file."]
