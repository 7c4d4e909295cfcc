"""Offline use, tested by stopping the server and by deploying over a site."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from foefolio.browser import find_chromium
from support import sites
from support.pages import (
    CHROMIUM_FLAGS,
    PATIENCE_MS,
    ask,
    cached,
    results,
    wait_for_engine,
    wait_until_cached,
)
from support.server import Host

pytestmark = pytest.mark.slow

SKURLING = "opposition/npcs/skurling-fire-belcher/"


def own_engine_page(first_visit):
    """A page that starts its own engine, so that a running one cannot stand in for the cache."""
    page = first_visit()
    page.add_init_script("delete window.SharedWorker")
    return page


def test_visited_pages_and_the_engine_work_offline_and_one_button_saves_the_rest(
    first_visit, shipped_project
):
    page = own_engine_page(first_visit)
    with Host({"/a/b/": shipped_project / "site"}) as host:
        page.goto(host.url + SKURLING)
        page.get_by_role("button", name="TN 13").click()
        wait_until_cached(
            page, SKURLING + "index.html", ".wasm", "stdlib.zip", "engine.zip", "asm.js", "pyodide.js"
        )
        host.stop()
        page.reload()
        page.get_by_role("button", name="TN 13").click()
        wait_for_engine(page)
        page.goto(host.url + "opposition/monsters/gorewolf/")
        expect(page.get_by_text("that page has not been saved")).to_be_visible()

        host.start()
        page.goto(host.url + "offline/")
        size = json.loads((shipped_project / "site/data/build.json").read_text())["bytes"]
        page.get_by_role("button", name=f"Save the whole site ({size / 1e6:.1f} MB)").click()
        expect(page.get_by_text("The whole site is saved")).to_be_visible()
        host.stop()
        page.reload()
        expect(page.get_by_text("The whole site is saved")).to_be_visible()
        page.keyboard.press("/")
        page.get_by_role("combobox", name="Search").fill("barrel adhesive")
        page.get_by_role("option", name="Tentacled Quigling").click()
        expect(page.locator("opposition-threat")).to_contain_text("4 of 4")


def test_python_comes_from_the_browser_s_own_cache_and_else_from_the_saved_copy(
    browser, shipped_project, tmp_path
):
    # Only a profile on disk caches so large a file.
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=find_chromium(), args=CHROMIUM_FLAGS
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, came = context.new_page(), []
        page.add_init_script("delete window.SharedWorker")
        with Host({"/": shipped_project / "site"}) as host:
            page.goto(host.url + "tools/dice/")
            wait_until_cached(
                page, "dice/index.html", ".wasm", "stdlib.zip", "engine.zip", "asm.js", "pyodide.js"
            )
        page.on("response", lambda each: each.url.endswith(".wasm") and came.append(each.from_service_worker))
        page.reload()
        wait_for_engine(page)
        assert came == [False]
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        wait_for_engine(page)
        assert came == [False, True]


def test_a_new_deployment_is_offered_and_never_mixes_with_the_old_engine(first_visit, tmp_path):
    entries = {
        "imp.yaml": sites.example("skurling-fire-belcher"),
        "frog.yaml": sites.example("tentacled-quigling"),
    }
    sites.build(sites.make_site(tmp_path, entries))
    page = first_visit()
    squad = {"op": "draw-steel.save", "dice": [6]}
    with Host({"/": tmp_path / "site"}) as host:
        page.goto(host.url + "imp/")
        page.get_by_role("button", name="TN 13").click()
        wait_until_cached(page, "imp/index.html", ".wasm")

        # The second build has another game, and so another engine.
        changed = sites.example("skurling-fire-belcher", "quick: -2", "quick: -3")
        sites.write(
            tmp_path / "content", {"imp.yaml": changed, "goblin.yaml": sites.example("goblin-warrior")}
        )
        sites.build(tmp_path)
        page.reload()
        expect(page.get_by_role("button", name="TN 13")).to_be_visible()
        expect(page.get_by_role("button", name="Update")).to_be_visible()
        assert json.loads(ask(page, [squad]))[0]["ok"] is False

        newer = page.context.new_page()
        newer.goto(host.url + "goblin/")
        assert json.loads(ask(newer, [squad]))[0]["ends"] is True
        newer.close()

        host.stop()
        with page.expect_event("load"):
            page.get_by_role("button", name="Update").click()
        page.get_by_role("button", name="TN 14").click()
        expect(results(page)).to_have_count(1)
        assert json.loads(ask(page, [squad]))[0]["ends"] is True
        assert len([name for name in page.evaluate("caches.keys()") if name.startswith("foefolio:")]) == 1


def test_two_sites_on_one_origin_keep_their_caches_and_pins_apart(first_visit, shipped_project, tmp_path):
    inner = sites.build(sites.make_site(tmp_path, {"goblin.yaml": sites.example("goblin-warrior")}))
    page = first_visit()
    with Host({"/one/two/": inner, "/one/": shipped_project / "site"}) as host:
        page.goto(f"{host.origin}/one/bestiary/")
        page.get_by_role("button", name="Pin Goblin Sniper").click()
        wait_until_cached(page, "/one/bestiary/index.html", "/one/data/bestiary.json")
        page.goto(f"{host.origin}/one/two/compare/")
        expect(page.get_by_text("Nothing is pinned")).to_be_visible()
        wait_until_cached(page, "/one/two/compare/index.html")
        page.wait_for_function("() => navigator.serviceWorker.controller?.scriptURL.endsWith('/two/sw.js')")
        host.stop()
        page.goto(f"{host.origin}/one/two/")
        expect(page.locator("h1")).to_have_text("Test Site")
        page.goto(f"{host.origin}/one/bestiary/")
        expect(page.get_by_role("link", name="Compare 1 pinned")).to_be_visible()


def test_a_damaged_runtime_is_never_cached(first_visit, shipped_project, tmp_path):
    site = shutil.copytree(shipped_project / "site", tmp_path / "site")
    [wasm] = site.rglob("*.wasm")
    whole = wasm.read_bytes()
    page = first_visit()
    with Host({"/": site}) as host:
        wasm.write_bytes(whole[:500_000])
        page.goto(host.url + "tools/dice/")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        page.reload()
        expect(page.get_by_role("button", name="Retry")).to_be_visible()
        assert [url for url in cached(page) if url.endswith(".wasm")] == []
        wasm.write_bytes(whole)
        page.get_by_role("button", name="Retry").click()
        wait_for_engine(page)
        wait_until_cached(page, ".wasm")


def test_the_site_is_installable(browser, shipped):
    # Only the whole browser can install anything.
    path = find_chromium()
    whole = browser.browser_type.launch(
        executable_path=path, channel=None if path else "chromium", args=CHROMIUM_FLAGS
    )
    page = whole.new_page()
    session = page.context.new_cdp_session(page)

    def obstacles(url):
        page.goto(url)
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        return {error["errorId"] for error in errors} - {"in-incognito"}

    assert obstacles(shipped + "data/build.json") != set()
    assert obstacles(shipped) == set()
    assert session.send("Page.getAppManifest")["manifest"]["startUrl"] == shipped
    whole.close()
