"""The pages in a user's own layout, and in JupyterLab."""

import json
import re
import sys

import nbformat
import panel as pn
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from catlab.apps import Stopping
from tests.browser.driving import PATIENCE, Program, free_port

DASHBOARD = """
import panel as pn
from catlab.apps import OneCat, Stopping

stopping, other = Stopping(rule="se"), Stopping()
note = pn.bind(lambda target: pn.pane.Str(f"My target is {target}"), stopping.param.target)
button = pn.widgets.Button(name="Narrow", on_click=lambda _: stopping.param.update(bank_sd=0.5))
own = pn.pane.HTML("<table><caption>Mine</caption></table>")
pn.Column(note, button, own, stopping, other, OneCat(), sizing_mode="stretch_width").servable()
"""
# In a notebook, Panel 1.9 links these to every object of its own, whatever `inline` says.
OLD_PANELS_STYLES = {
    f"https://cdn.holoviz.org/panel/{pn.__version__}/dist/{name}.css"
    for name in ("css/loading", "bundled/theme/default", "bundled/theme/native")
}


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=PATIENCE)


def test_pages_in_a_users_own_column(open_tab, tmp_path):
    (tmp_path / "mine.py").write_text(DASHBOARD)
    port = free_port()
    flags = ["--address=127.0.0.1", f"--port={port}", f"--allow-websocket-origin=127.0.0.1:{port}"]
    with Program(tmp_path, [sys.executable, "-m", "panel", "serve", "mine.py", *flags], port) as server:
        page = open_tab(f"{server.url}/mine").page
        one, other, cat = (page.locator(".stage").nth(place) for place in range(3))
        expect(cat.locator(".plot[data-ready]").first).to_be_visible()
        untouched = other.locator(".said").inner_text()

        one.locator("[name=target]").fill("0.25")
        expect(page.get_by_text("My target is 0.25")).to_be_visible()
        page.get_by_role("button", name="Narrow").click()
        expect(one.locator("[name=bank_sd]")).to_have_value("0.5")
        for figure in Stopping(rule="se", target=0.25, bank_sd=0.5).visit.scene.figures:
            expect(one.locator(".said")).to_contain_text(figure.value)
        assert other.locator(".said").inner_text() == untouched

        cat.get_by_role("button", name="Next").click()
        page.keyboard.press("ArrowRight")
        expect(cat.locator("[name=step]")).to_have_value("3")
        assert page.get_by_text("Mine").evaluate("(it) => getComputedStyle(it).textAlign") != "left"
        found = Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa"]}).response["violations"]
        assert [it["id"] for it in found if "stage" in json.dumps(it["nodes"])] == []
        page.close()


def test_a_page_in_jupyterlab(open_tab, tmp_path, monkeypatch):
    cells = [
        "import panel as pn\npn.extension(inline=True)",
        'from catlab.apps import Stopping\nstopping = Stopping(rule="se")\n'
        'pn.Column(pn.bind(lambda it: pn.pane.Str(f"Python has {it}"), stopping.param.target), stopping)',
        "stopping.bank_sd = 0.5",
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel)
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    port = free_port()
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token=t"]
    offline = [
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LabApp.expose_app_in_browser=True",
    ]
    with Program(tmp_path, [sys.executable, "-m", "jupyterlab", *flags, *offline], port) as server:
        tab, outside = open_tab(f"{server.url}/api", {"width": 1500, "height": 1100}), []

        def refuse(route):
            outside.append(route.request.url.partition("?")[0])
            route.abort()

        tab.page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
        page = tab.open(f"{server.url}/lab/tree/mine.ipynb?token=t").page
        expect(page.get_by_text("| Idle")).to_be_visible()
        run = "() => jupyterapp.commands.execute('notebook:run-cell-and-select-next')"
        page.evaluate(run)
        page.evaluate(run)
        expect(page.locator(".plot[data-ready]").first).to_be_visible()
        page.locator("[name=target]").fill("0.25")
        expect(page.get_by_text("Python has 0.25")).to_be_visible()
        page.locator(".jp-Cell-inputWrapper").nth(2).click()
        page.evaluate(run)
        expect(page.locator("[name=bank_sd]")).to_have_value("0.5")
        for figure in Stopping(rule="se", target=0.25, bank_sd=0.5).visit.scene.figures:
            expect(page.locator(".said")).to_contain_text(figure.value)
        page.close()
        tab.troubles.clear()  # JupyterLab has console warnings of its own
    assert set(outside) <= (OLD_PANELS_STYLES if pn.__version__.startswith("1.9.") else set())
