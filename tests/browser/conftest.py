import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.driving import PROJECTOR, Server, Tab, launch_chromium


def missing(what):
    """Skip, except where the browser tests must run."""
    (pytest.fail if os.environ.get("CATLAB_REQUIRE_BROWSER") else pytest.skip)(f"browser tests need {what}")


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        try:
            browser = launch_chromium(playwright)
        except Error:
            missing("Chromium or Chrome, on the PATH or named in CATLAB_BROWSER")
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def nginx():
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or missing("nginx")


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def open_tab(chromium):
    """Opens a whole address in a browser of its own. Any console error or outside request fails the test."""
    tabs = []

    def open_at(url, size=PROJECTOR, **options):
        tabs.append(Tab(chromium.new_context(viewport=size, **options).new_page()))
        return tabs[-1].open(url)

    yield open_at
    troubles = [trouble for tab in tabs for trouble in tab.troubles]
    for tab in tabs:
        tab.page.context.close()
    assert troubles == []


@pytest.fixture
def tab(open_tab, server):
    return lambda address, *args, **options: open_tab(f"{server.url}/{address}", *args, **options)
