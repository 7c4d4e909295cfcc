"""Saving the whole site ends, on any host and any connection, and says how it went."""

import json
import threading

import pytest
from playwright.sync_api import expect

from support import sites
from support.pages import cached, wait_until_cached
from support.server import Host

pytestmark = pytest.mark.slow

NOTES = [f"notes/{number:02}.txt" for number in range(30)]
MIDDLE = "/notes/10.txt"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = dict.fromkeys([*NOTES, "_headers", "_redirects", "CNAME", "map.svg"], "/*\n")
    files["imp.yaml"] = sites.example("skurling-fire-belcher")
    return sites.build(sites.make_site(tmp_path_factory.mktemp("saving"), files))


@pytest.fixture
def host(site):
    with Host({"/": site}) as host:
        yield host


@pytest.fixture
def page(first_visit):
    """A page that starts no engine, and whose clock skips the wait for one."""
    page = first_visit()
    page.add_init_script("navigator.connection.__defineGetter__('saveData', () => true)")
    page.clock.install()
    return page


def save(page):
    page.get_by_role("button", name="Save the whole site").click()


def answer(handler, status, body=b"", **headers):
    handler.send_response(status)
    for name, value in ({"Content_Length": len(body)} | headers).items():
        handler.send_header(name.replace("_", "-"), str(value))
    handler.end_headers()
    handler.wfile.write(body)
    return True


def install_worker(page, host):
    page.goto(host.url + "offline/")
    page.clock.fast_forward(7_000)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return page.context.service_workers[0]


def assert_a_retry_resumes(page, host, reason):
    expect(page.get_by_role("alert")).to_contain_text(f"The site was not fully saved. {reason}")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    had = {url.removeprefix(host.origin) for url in cached(page)}
    assert f"/{NOTES[-1]}" in had
    assert MIDDLE not in had
    host.intercept = lambda handler: False
    host.requests.clear()
    save(page)
    expect(page.get_by_text("The whole site is saved")).to_be_visible()
    assert MIDDLE in host.requests
    assert had.isdisjoint(host.requests)
    assert {host.url + name for name in NOTES} <= set(cached(page))


def test_the_settings_of_a_host_are_not_among_the_files_to_save(site):
    listed = json.loads((site / "data/files.json").read_text())["files"]
    published = {path.name for path in site.iterdir()}
    assert {"_headers", "_redirects", "CNAME"} <= published - listed.keys()
    assert "map.svg" in listed


def test_files_that_the_host_does_not_serve_are_named_and_the_rest_is_saved(page, host, site):
    with Host({"/": site}) as elsewhere:
        faults = {
            "/manifest.webmanifest": lambda handler: answer(handler, 404),
            "/notes/01.txt": lambda handler: answer(handler, 403),
            "/notes/02.txt": lambda handler: answer(handler, 200, b"<h1>Home</h1>", Content_Type="text/html"),
            "/notes/03.txt": lambda handler: answer(handler, 302, Location=elsewhere.url),
            "licences.txt": lambda handler: answer(handler, 404),
            "/map.svg": lambda handler: answer(handler, 200, b"<svg/>", Content_Type="image/svg+xml"),
        }
        host.intercept = lambda handler: any(
            handler.path.endswith(ending) and fault(handler) for ending, fault in faults.items()
        )
        page.goto(host.url + "offline/")
        save(page)
        expect(page.get_by_text("The whole site is saved")).to_be_visible()
    page.reload()
    expect(page.get_by_text("what the host does not serve")).to_contain_text(
        "licences.txt, manifest.webmanifest, notes/01.txt, notes/02.txt, notes/03.txt."
    )
    assert {host.url + "imp/index.html", host.url + "map.svg"} <= set(cached(page))

    faults.clear()
    page.get_by_role("button", name="Check again").click()
    expect(page.get_by_text("The whole site is saved")).to_be_visible()
    expect(page.get_by_text("what the host does not serve")).to_have_count(0)


@pytest.mark.parametrize(
    ("ending", "reason"),
    [(".wasm", "pyodide.asm.wasm is not on the server"), ("engine.zip", "not fully saved")],
)
def test_a_site_without_its_engine_is_not_called_saved(page, host, ending, reason):
    host.intercept = lambda handler: handler.path.endswith(ending) and answer(handler, 404)
    page.goto(host.url + "offline/")
    save(page)
    expect(page.get_by_role("alert")).to_contain_text(reason)
    host.intercept = lambda handler: False
    save(page)
    expect(page.get_by_text("The whole site is saved")).to_be_visible()


def test_a_dropped_connection_is_reported_though_other_files_arrive_after_it(page, host):
    host.intercept = lambda handler: handler.path == MIDDLE and answer(handler, 200, b"/", Content_Length=3)
    page.goto(host.url + "offline/")
    save(page)
    assert_a_retry_resumes(page, host, "The connection was lost.")


def test_a_stalled_connection_is_reported(page, host):
    worker = install_worker(page, host)
    worker.evaluate("() => { const wait = setTimeout; setTimeout = (work, ms) => wait(work, ms / 8); }")
    ended = threading.Event()
    host.intercept = lambda handler: handler.path == MIDDLE and ended.wait(60)
    save(page)
    assert_a_retry_resumes(page, host, "The connection has stalled.")
    ended.set()


def test_a_full_device_is_reported(page, host):
    worker = install_worker(page, host)
    worker.evaluate(
        """(path) => {
          const { put } = Cache.prototype;
          Cache.prototype.put = function (url, response) {
            if (!url.endsWith(path)) return put.call(this, url, response);
            Cache.prototype.put = put;
            return Promise.reject(new DOMException("", "QuotaExceededError"));
          };
        }""",
        MIDDLE,
    )
    save(page)
    assert_a_retry_resumes(page, host, "This device has no room for it.")


def test_a_worker_that_the_browser_stops_is_reported(page, host):
    ended = threading.Event()
    host.intercept = lambda handler: handler.path == MIDDLE and ended.wait(60)
    page.goto(host.url + "offline/")
    save(page)
    wait_until_cached(page, NOTES[0], ".wasm", "data/names.json", "imp/index.html")
    session = page.context.new_cdp_session(page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    page.clock.fast_forward(26_000)
    ended.set()
    assert_a_retry_resumes(page, host, "The browser stopped the download.")


def test_a_link_that_could_not_be_opened_keeps_its_query_and_fragment(page, host):
    install_worker(page, host)
    host.stop()
    page.goto(f"{host.url}offline?a=1#b")
    expect(page).to_have_url(f"{host.url}offline/?a=1#b")
    link = f"{host.url}imp/?dice=2d6%2B1&name=a+%26+b#plan=x%20y"
    page.goto(link)
    page.get_by_role("link", name="Try it again").click()
    expect(page.get_by_role("link", name="Try it again")).to_have_attribute("href", link)
    host.start()
    page.get_by_role("link", name="Try it again").click()
    expect(page).to_have_url(link)
