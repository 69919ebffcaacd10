"""A visitor's files follow them and nobody else, on plain http as in a classroom."""

import sys
import time

import pytest

from tests.browser.driving import CLASSROOM, Program, Server, Tab, free_port

BANK = "item,a,b\n" + "".join(f"mine{k},1.5,{k / 10 - 2}\n" for k in range(40))
STORED = """async () => {
    const ask = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await ask(indexedDB.open("catlab files"));
    const records = await ask(database.transaction("sealed").objectStore("sealed").getAll());
    database.close();
    return records.map((pieces) => new TextDecoder("latin1").decode(pieces[0]));
}"""
AGE_SHELF = """() => {
    const shelf = JSON.parse(sessionStorage["catlab files"]);
    sessionStorage["catlab files"] = JSON.stringify({ ...shelf, seenAt: shelf.seenAt - 60000 });
}"""


def file(content=BANK, name="bank.csv"):
    return {"name": name, "mimeType": "text/csv", "buffer": content.encode()}


def go(tab, label):
    with tab.page.expect_navigation():
        tab.page.get_by_role("navigation").get_by_text(label).click()
    return tab.settle()


def classroom_server(folder):
    server = Server(folder)
    server.command.append(f"--allow-websocket-origin={CLASSROOM}:{server.port}")
    server.url = f"http://{CLASSROOM}:{server.port}"
    return server


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    with classroom_server(tmp_path_factory.mktemp("classroom")) as server:
        yield server.url
    assert "Traceback" not in server.log


@pytest.fixture
def mine(open_tab, site):
    tab = open_tab(f"{site}/stopping").set("bank_file", file())
    assert not tab.page.evaluate("isSecureContext")
    return tab


def test_a_bank_follows_from_page_to_page_until_it_is_removed(mine, site):
    assert "on bank.csv" in go(mine, "Exposure").text("source")
    mine.open(f"{site}/").page.evaluate(AGE_SHELF)  # as after a long stay on the page that has no stage
    assert "on bank.csv" in go(mine, "Stopping").text("source")
    assert "on bank.csv" in mine.open(f"{site}/lab?view=data").text("source")
    assert "on bank.csv" in go(mine, "One CAT").text("source")
    mine.page.click(".more summary")
    assert "lesson" in mine.press("Remove bank.csv").text("source")
    assert mine.page.evaluate(STORED) == []
    assert "lesson" in go(mine, "Stopping").text("source")


def test_a_refused_file_does_not_take_the_place_of_the_good_one(mine):
    before = mine.everything()
    assert "notes.pdf" in mine.set("bank_file", file("%PDF-1.7\n\0\1", "notes.pdf")).text("notices")
    assert mine.everything() == before
    assert "on bank.csv" in go(mine, "Exposure").text("source")


def test_responses_too_large_for_session_storage_come_back_as_they_were_read(open_tab, site):
    rows = "".join(
        f"{'someone ' * 250}{k},{1 + k % 2},{1 + k // 2 % 2},{1 + k // 4 % 2}\n" for k in range(3000)
    )
    tab = open_tab(f"{site}/lab?view=data").set("responses_file", file(f"id,q1,q2,q3\n{rows}", "quiz.csv"))
    before = tab.set("coded_from", "0").everything()
    go(tab, "Stopping")
    assert tab.open(f"{site}/lab?view=data").everything() == before
    assert tab.text("source") == "From quiz.csv"


def test_nobody_else_gets_a_file(mine, site):
    address, context = f"{site}/stopping?bank=upload", mine.page.context
    other = Tab(context.new_page()).open(address)
    assert "No file is here" in other.text("notices")
    (stored,) = other.page.evaluate(STORED)
    assert len(stored) >= len(BANK)
    assert "mine" not in stored

    # A browser that reopens a closed tab gives it its sessionStorage back. Here it was closed a minute ago.
    storage = mine.page.evaluate("sessionStorage.getItem('catlab files')")
    mine.page.close()
    reopened = Tab(context.new_page())
    reopened.page.add_init_script(f"sessionStorage['catlab files'] = {storage!r}; ({AGE_SHELF})()")
    assert "No file is here" in reopened.open(address).text("notices")
    assert reopened.page.evaluate(STORED) == []


def test_a_file_that_the_browser_could_not_keep_is_named(mine):
    mine.page.evaluate("new Promise((done) => (indexedDB.deleteDatabase('catlab files').onsuccess = done))")
    assert "could not keep bank.csv" in go(mine, "Exposure").text("notices")


def test_a_file_outlasts_a_restart_of_the_server(open_tab, tmp_path):
    server = classroom_server(tmp_path)
    with server:
        tab = open_tab(f"{server.url}/stopping?length=9").set("bank_file", file())
        before = tab.everything()
    tab.page.wait_for_selector("#connection")
    with server:
        tab.page.wait_for_selector("#connection", state="hidden")
        tab.page.wait_for_load_state()
        assert (tab.settle().everything(), tab.text("notices")) == (before, "")
        tab.page.close()
        tab.troubles.clear()  # the console rightly told of the outage


def test_a_tab_that_falls_silent_frees_its_room_and_gets_its_file_back(open_tab, tmp_path, monkeypatch):
    port = free_port()
    impatient = "from catlab.ui import presence; presence.SILENCE = 3; import catlab.__main__"
    large = file(BANK + "\n" * 700_000)
    monkeypatch.setenv("CATLAB_UPLOAD_MB", "2")
    with Program(
        tmp_path, [sys.executable, "-c", impatient, "--no-browser", f"--port={port}"], port
    ) as server:
        asleep, awake = open_tab(f"{server.url}/stopping"), open_tab(f"{server.url}/stopping")
        before = asleep.set("bank_file", large).everything()
        debugger = asleep.page.context.new_cdp_session(asleep.page)
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")  # its scripts stop, and its socket stays open
        larger = file(BANK + "\n" * 1_400_000)
        assert "no room" in awake.set("bank_file", larger).text("notices")
        awake.page.wait_for_timeout(4000)
        assert "on bank.csv" in awake.set("bank_file", larger).text("source")
        awake.page.close()
        time.sleep(1)  # for the server to notice
        debugger.send("Debugger.resume")
        assert asleep.set("length", 21).set("length", 20).everything() == before
        asleep.page.close()
