"""The site of `catlab build`, in a subfolder of `python -m http.server`."""

import gzip
import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from catlab.folders import LESSONS
from catlab.standalone.bundles import LIBRARIES, read_tree
from catlab.standalone.site import BUILT
from catlab.ui.options import Options
from catlab.ui.screen import Screen
from catlab.ui.takeaways import HAND_IN
from tests.browser.driving import PROJECTOR, Tab
from tests.browser.standalone import FileServer
from tests.pages import ask, visit

FILES = Path(__file__).parent.parent / "data"
LINKS = "\n## Elsewhere\n\n[Exposure](exposure?top=3), [home](/home), [our lab](/lab?view=bank).\n"
LONG = "view=price&people=5000&length=50"
STATE = "catlab.stage.state"


@pytest.fixture(scope="module")
def site(chromium, runtime_folder, tmp_path_factory):
    """With an instructor's own text, bank and responses."""
    own = tmp_path_factory.mktemp("instructor")
    (own / "bank.md").write_text((LESSONS / "bank.md").read_text("utf-8") + LINKS, "utf-8")
    shutil.copy(FILES / "banks/true_25.csv", own / "our bank.csv")
    people = (f"student-{at},{at % 2},{at // 2 % 2},{at // 4 % 2}" for at in range(40))
    (own / "marks.csv").write_text("\n".join(["id,q1,q2,q3", *people]))
    with FileServer(tmp_path_factory.mktemp("host")) as server:
        server.own = own
        yield server.build("--lessons", own, "--data", own)


@pytest.fixture
def raw_tab(chromium):
    """For what makes the browser complain, such as a file that does not arrive."""
    context = chromium.new_context(viewport=PROJECTOR)
    yield Tab(context.new_page())
    context.close()


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text().split())


def on_the_server(site, address):
    return ask(Screen(visit(address, options=Options(data=site.own))))


def assert_as_on_the_server(tab, site, address):
    here, there = tab.page.evaluate(STATE), on_the_server(site, address)
    assert there["html"]["readout"], address
    assert (here["address"], here["html"]) == (there["address"], there["html"]), address
    assert " ".join(tab.text().split()) == words(there["html"]["readout"])


@pytest.mark.parametrize("name", BUILT)
def test_every_scenario_gives_the_servers_read_out(site, open_tab, name):
    tab = open_tab(f"{site.url}/{name}", reduced_motion="reduce")
    assert_as_on_the_server(tab, site, name)
    assert tab.page.locator("[type=file], option[value=upload]").count() == 0
    scenarios = tab.page.locator(".scenarios a").all()
    assert len(scenarios) >= 3
    for link in scenarios:
        link.click()
        assert_as_on_the_server(tab.settle(), site, name + link.get_attribute("href"))
    plan = [it.get_attribute("data-address") for it in tab.page.locator(f".plan [data-page={name}]").all()]
    for query in (*plan, "bank=our+bank.csv"):
        tab.page.evaluate("(open) => catlab.stage.ask({ open })", query)
        assert_as_on_the_server(tab.settle(), site, f"{name}?{query}")


def test_no_link_is_dead(site):
    pages = read_tree(site.site, "*.html")
    assert set(pages) == {"index.html", *(f"{name}/index.html" for name in ("home", *BUILT))}
    for name, html in pages.items():
        page = BeautifulSoup(html, "html.parser")
        assert "need a server" in page.select_one(".serverless").get_text()
        targets = [it[at] for at in ("href", "src", "data-href") for it in page.select(f"[{at}]")]
        for target in [*targets, *re.findall(r'url\("(.+?)"\)', html.decode())]:
            url = urljoin(f"{site.url}/{name}", target)
            if urlsplit(url).hostname == "127.0.0.1":
                path = site.site / unquote(re.split("[?#]", url.removeprefix(f"{site.url}/"))[0])
                assert (path / "index.html" if path.is_dir() else path).is_file(), (name, target)
    own = BeautifulSoup(pages["bank/index.html"], "html.parser").select("article section")[-1]
    assert [it["href"] for it in own.select("a")] == ["../exposure/?top=3", "../"]
    assert "our lab (needs a server)" in own.get_text()


def test_banks_and_licences_are_published_and_responses_are_not(site):
    files = read_tree(site.site)
    everything = b"".join(gzip.decompress(it) if n.endswith(".bin") else it for n, it in files.items())
    assert b"our bank.csv" in everything
    assert [it for it in (b"marks.csv", b"student-17", bytes(site.own)) if it in everything] == []
    covered = re.findall(r"^==== (\w+)", files["licences.txt"].decode(), re.MULTILINE)
    assert {"pyodide", "python", "numpy", "bokeh", "catlab", "fonts", *LIBRARIES} <= set(
        map(str.lower, covered)
    )


def test_before_python_starts_and_if_it_cannot(site, raw_tab):
    page = raw_tab.page
    page.context.route("**/wasm.bin", lambda route: route.fulfill(status=503))
    page.goto(f"{site.url}/stopping/?utm_source=mail&embed=1")
    assert " ".join(raw_tab.text().split()) == words(on_the_server(site, "stopping")["html"]["readout"])
    assert page.locator(".plot").first.is_visible() and not page.is_visible(".masthead")

    page.goto(f"{site.url}/stopping/?Length=30")
    page.wait_for_selector("#failed")
    assert not page.locator(".plot").count() and raw_tab.said() == ""
    assert raw_tab.controls()["length"] == "30" and raw_tab.address() == {"Length": "30"}

    page.fill("[name=bank_sd]", "0.5")
    page.context.unroute("**/wasm.bin")
    page.get_by_role("button", name="Try again").click()
    assert page.is_visible("#starting") and not page.is_visible("#failed")
    assert_as_on_the_server(raw_tab.settle(), site, "stopping?length=30&bank_sd=0.5")
    assert raw_tab.plotted() and not page.is_visible("#starting")


def test_a_long_scene_shows_progress_and_gives_way(site, raw_tab):
    page = raw_tab.page
    page.goto(f"{site.url}/exposure/?{LONG}")
    page.wait_for_function(f"{STATE}.job?.share > 0")
    assert page.is_visible(".job progress")

    raw_tab.page.click(".header-tools .share")
    page.wait_for_selector("#share[open]")
    assert page.input_value("#share input").startswith(f"{site.url}/exposure/?view=price")
    page.keyboard.press("Escape")
    turn = page.evaluate(f"{STATE}.turn")
    page.wait_for_function(f"{STATE}.turn > {turn} && {STATE}.job")  # it carries on

    assert "Cancelled" in raw_tab.press("Cancel").text("notices")
    page.get_by_role("button", name="Run again").click()
    page.wait_for_function(f"{STATE}.job")
    page.evaluate("""() => {
        window.finished = [];
        catlab.stage.on("state", () => catlab.stage.state.job || finished.push(catlab.stage.state.address));
    }""")
    assert_as_on_the_server(raw_tab.press("Reset"), site, "exposure")
    assert set(page.evaluate("finished")) == {""}
    assert [it for it in raw_tab.troubles if "ERR_FILE_NOT_FOUND" not in it] == []  # a revoked ticket


def test_the_plan_leads_on_to_the_next_page_without_a_second_download(site, open_tab):
    tab, before = open_tab(f"{site.url}/one_cat/"), len(site.log)
    assert tab.text() in words(tab.download(HAND_IN).path().read_text("utf-8"))
    tab.page.locator(".question .right summary").first.click()
    assert tab.page.locator(".question .right p").first.is_visible()
    tab.set("present", True).press("Class plan")
    while "/one_cat/" in tab.page.url:
        tab.page.keyboard.press(".")
        tab.page.wait_for_timeout(50)
    tab.page.wait_for_load_state()
    assert "/stopping/" in tab.settle().page.url and tab.page.is_visible(".plan")
    assert tab.page.evaluate(f"{STATE}.values.present")
    assert not re.search(r'\.(bin|js) \S+" 200', site.log[before:])


def test_a_returning_visitor_gets_the_new_site_whole(site, raw_tab, tmp_path):
    with FileServer(tmp_path) as host:
        shutil.copytree(site.site, host.site)
        old_page = (host.site / "one_cat/index.html").read_bytes()
        old = read_tree(host.site / "files")
        new = read_tree(host.build().site / "files")
        assert old.keys() != new.keys() and all(old[name] == new[name] for name in old.keys() & new.keys())
        # As from the browser's cache.
        stale = {"body": old_page, "content_type": "text/html"}
        raw_tab.page.route("**/one_cat/?step=3", lambda route: route.fulfill(**stale), times=1)
        raw_tab.page.goto(f"{host.url}/one_cat/?step=3", wait_until="commit")
        raw_tab.page.wait_for_function("window.catlab?.stage.isConnected")
        assert "our bank.csv" not in raw_tab.page.content()
        assert_as_on_the_server(raw_tab.settle(), site, "one_cat?step=3")
