"""The page never waits for the engine, and says why when it cannot have it."""

import json
import random
import threading

import pytest
from playwright.sync_api import expect

from foefolio.site.browser.standard_library import COVERED
from support.pages import ask, results, until, wait_for_engine
from support.server import Host
from support.sites import CASES

pytestmark = pytest.mark.slow

SKURLING = "opposition/npcs/skurling-fire-belcher/"
NO_SHARED_WORKER = "delete window.SharedWorker"
SPY_ON_WORKERS = "window.workers = []; window.Worker = class extends Worker { constructor(...a) { super(...a); workers.push(this); } }"


@pytest.fixture
def host(shipped_project):
    with Host({"/": shipped_project / "site"}) as host:
        yield host


def answer(handler, body, *, length=None, kind="application/wasm"):
    handler.send_response(200)
    handler.send_header("Content-Type", kind)
    handler.send_header("Content-Length", str(length or len(body)))
    handler.end_headers()
    handler.wfile.write(body)
    return True


def without_a_table(button):
    """Gives it a roll that the build has not worked out."""
    button.evaluate("""(button) => { button.dataset.roll = '{"op": "dice.roll", "expression": "d6!"}'; }""")
    return button


def test_a_roll_with_no_table_shows_progress_and_is_then_answered(first_visit, host):
    release = threading.Event()
    host.intercept = lambda handler: handler.path.endswith(".wasm") and not release.wait(60)
    page = first_visit(service_workers="block")
    page.goto(host.url + SKURLING)
    button = without_a_table(page.get_by_role("button", name="TN 13"))
    button.click()
    expect(page.get_by_role("progressbar", name="Starting the rules engine")).to_be_visible()
    expect(button).to_have_attribute("aria-busy", "true")
    expect(results(page)).to_have_count(0)
    release.set()
    expect(results(page)).to_have_count(1)
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_each_failed_download_says_why_and_a_retry_answers_the_waiting_click(
    first_visit, host, shipped_project
):
    [wasm] = (path.read_bytes() for path in (shipped_project / "site").rglob("*.wasm"))
    faults = [
        ("engine.zip", lambda handler: handler.send_error(404) or True, "answered 404 for engine.zip"),
        (".wasm", lambda handler: handler.send_error(503) or True, "answered 503 for pyodide.asm.wasm"),
        (".wasm", lambda handler: answer(handler, b"not a module"), "damaged"),
        (".wasm", lambda handler: answer(handler, wasm[:100_000], length=len(wasm)), "cut short"),
        ("stdlib.zip", lambda handler: answer(handler, b"not an archive"), "damaged"),
    ]
    page = first_visit(service_workers="block")
    for index, (ending, fault, reason) in enumerate(faults):
        host.intercept = lambda handler, ending=ending, fault=fault: (
            handler.path.endswith(ending) and fault(handler)
        )
        if index:
            page.get_by_role("button", name="Retry").click()
        else:
            page.goto(host.url + SKURLING)
            without_a_table(page.get_by_role("button", name="TN 13")).click()
        expect(page.get_by_role("alert")).to_contain_text(reason)

    # A wrong MIME type, on which Pyodide alone would hang, is no fault at all.
    host.intercept = lambda handler: (
        handler.path.endswith(".wasm") and answer(handler, wasm, kind="text/plain")
    )
    page.get_by_role("button", name="Retry").click()
    expect(results(page)).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_without_a_shared_worker_rolls_work_and_a_dead_worker_is_restarted(first_visit, host):
    page = first_visit(service_workers="block")
    page.add_init_script(f"{NO_SHARED_WORKER}; {SPY_ON_WORKERS}")
    page.clock.install()
    page.goto(host.url + SKURLING)
    page.get_by_role("button", name="TN 13").click()
    wait_for_engine(page)

    page.evaluate("workers[0].terminate()")
    page.get_by_role("button", name="TN 11").click()
    page.clock.fast_forward(21_000)
    expect(results(page)).to_have_count(2)
    assert page.evaluate("workers.length") == 2


def test_the_next_page_uses_the_engine_that_is_already_running(first_visit, host):
    page = first_visit(service_workers="block")
    page.goto(host.url + "tools/dice/")
    wait_for_engine(page)
    host.requests.clear()
    page.goto(host.url + SKURLING)
    page.get_by_role("button", name="TN 13").click()
    wait_for_engine(page)
    assert [path for path in host.requests if "pyodide" in path] == []


def test_a_page_names_every_module_that_it_starts_with(first_visit, host):
    page = first_visit(service_workers="block")
    page.add_init_script("addEventListener('load', (event) => event.stopImmediatePropagation(), true)")
    page.goto(host.url + "404.html")
    named = page.locator("link[rel=modulepreload], script[src]").evaluate_all(
        "(tags) => tags.map((tag) => new URL(tag.href ?? tag.src).pathname)"
    )
    assert sorted(named) == sorted({path for path in host.requests if path.endswith(".js")})


def test_the_trimmed_library_holds_every_module_that_rules_may_import(first_visit, host, shipped_project):
    [settings] = (shipped_project / "site").glob("assets/*/engine.json")
    page = first_visit(service_workers="block")
    page.goto(f"{host.url}assets/{settings.parent.name}/licences.txt")
    run = """async ([{runtime, lock}, code]) => {
      const indexURL = new URL(runtime, location).href;
      const { loadPyodide } = await import(`${indexURL}pyodide.js`);
      const { default: createPyodideModule } = await import(`${indexURL}pyodide.asm.js`);
      const stdLibURL = new URL("python_stdlib.zip", location).href;
      return (await loadPyodide({ indexURL, stdLibURL, createPyodideModule, lockFileContents: lock })).runPython(code);
    }"""
    code = f"import {', '.join(COVERED)}; random.Random('a seed in words').randrange(10**9)"
    rolled = page.evaluate(run, [json.loads(settings.read_text()), code])
    assert rolled == random.Random("a seed in words").randrange(10**9)


def test_from_a_file_a_page_is_readable_and_says_why_it_does_not_roll(browser, shipped_project):
    page = browser.new_page()
    page.goto((shipped_project / "site" / SKURLING / "index.html").as_uri())
    expect(page.get_by_text("browsers do not run them from a file")).to_be_visible()
    expect(page.locator(".strip").first).to_have_css("display", "grid")
    page.goto((shipped_project / "site/bestiary/index.html").as_uri())
    expect(page.get_by_role("link", name="Goblin Sniper")).to_be_visible()
    page.close()


def test_a_return_visit_runs_compiled_code_and_survives_its_damage(first_visit, host):
    page = first_visit(service_workers="block")
    page.add_init_script(NO_SHARED_WORKER)
    kept = "async () => (await (await caches.open('foefolio-bytecode:/assets/')).keys())[0]?.url"

    def revisit():
        host.requests.clear()
        page.goto(host.url + "tools/")
        answers = json.loads(ask(page, [case["request"] for case in CASES]))
        assert [answer["ok"] for answer in answers] == [case["expect"]["ok"] for case in CASES]
        return any(path.endswith(".zip") for path in host.requests)

    assert revisit()
    url = until(page, lambda: page.evaluate(kept), "the compiled code")
    assert not revisit()
    page.evaluate(
        "async (url) => (await caches.open('foefolio-bytecode:/assets/')).put(url, new Response('rot'))", url
    )
    assert revisit()
