"""A browser is asked to keep saved fights, and the reader is told what to do when it will not."""

import pytest
from playwright.sync_api import expect

from support.fights import press, start, turn_to

pytestmark = pytest.mark.slow

BROWSER = """
navigator.storage.persisted = async () => GRANTS && Boolean(sessionStorage.asked);
navigator.storage.persist = async () => {
  sessionStorage.asked = Number(sessionStorage.asked ?? 0) + 1;
  return GRANTS;
};
"""


@pytest.mark.parametrize("grants", [True, False])
def test_persistence_is_asked_for_once_in_a_fight_and_only_a_refusal_brings_advice(page, shipped, grants):
    page.add_init_script(BROWSER.replace("GRANTS", str(grants).lower()))
    advice = page.get_by_text("This browser may clear saved fights")
    page.goto(shipped + "encounters/")
    expect(page.get_by_role("region", name="Your fights")).to_be_visible()
    assert page.evaluate("sessionStorage.asked") is None

    start(page, shipped)
    page.reload()
    press(page, "The heroes start")
    assert page.evaluate("sessionStorage.asked") == "1"
    turn_to(page, "More")
    expect(advice).to_have_count(0 if grants else 1)
    expect(page.get_by_role("alert")).to_have_count(0)

    page.get_by_role("link", name="All your fights").click()
    expect(page.get_by_role("button", name="Export").first).to_be_visible()
    expect(page.get_by_role("region", name="Your fights")).to_be_visible()
    expect(advice).to_have_count(0 if grants else 1)
