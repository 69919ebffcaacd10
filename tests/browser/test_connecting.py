"""A first load that is slow or fails."""

import re

from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, Server

BOKEH = re.compile("bokeh.min.js")


def test_the_opening_scene_shows_before_bokeh_and_input_is_kept(tab, server):
    page, held = tab(""), []
    page.page.route(BOKEH, lambda route: held.append(route))
    page.page.goto(f"{server.url}/stopping?length=12", wait_until="commit")
    expect(page.page.locator(".poster circle").first).to_be_visible()
    assert page.said() == tab("stopping?length=12").said()
    page.page.fill("[name=length]", "30")
    held[0].continue_()
    assert page.settle().everything() == tab("stopping?length=30").everything()
    assert page.page.locator(".poster").count() == 0


def test_a_script_that_fails_to_load_gets_a_banner_and_another_try(tab, server):
    page = tab("")
    page.page.route(BOKEH, lambda route: route.abort(), times=1)
    page.page.goto(f"{server.url}/one_cat?step=4")
    assert "try again" in page.page.wait_for_selector("#connection").inner_text()
    expect(page.page.locator("#connection")).to_be_hidden(timeout=PATIENCE)
    page.page.wait_for_load_state()
    assert page.settle().press("Next").controls()["step"] == "5"
    page.troubles.clear()


def test_a_token_that_expires_before_the_first_connection(open_tab, tmp_path):
    with Server(tmp_path, "--session-token-expiration=5") as server:
        page, held = open_tab(f"{server.url}/"), []
        page.page.route(BOKEH, lambda route: held.append(route), times=1)
        page.page.goto(f"{server.url}/one_cat?step=4", wait_until="commit")
        page.page.wait_for_timeout(6500)
        held[0].continue_()
        assert "try again" in page.page.wait_for_selector("#connection").inner_text()
        expect(page.page.locator("#connection")).to_be_hidden(timeout=PATIENCE)
        page.page.wait_for_load_state()
        assert page.settle().press("Next").controls()["step"] == "5"
        page.page.close()
        page.troubles.clear()


def test_an_old_browser_is_told_which_ones_work(tab, server):
    page = tab("one_cat").page
    assert not page.is_visible("#old-browser")
    page.add_init_script("CSS.supports = (feature) => !feature.includes(':has')")
    page.reload()
    assert "Firefox from" in page.locator("#old-browser:visible").inner_text()
