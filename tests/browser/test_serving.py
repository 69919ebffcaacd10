import re
import sys

from catlab.folders import LESSONS
from tests.browser.driving import Program, Server, free_port
from tests.browser.proxying import proxy

BANK = "item,a,b\n" + "".join(f"mine{k},1.5,{k / 5 - 2}\n" for k in range(20))


def test_plain_panel_serve(open_tab, tmp_path):
    port = free_port()
    flags = ["--address=127.0.0.1", f"--port={port}", f"--allow-websocket-origin=127.0.0.1:{port}"]
    with Program(
        tmp_path, [sys.executable, "-m", "panel", "serve", *LESSONS.glob("*.py"), *flags], port
    ) as server:
        page = open_tab(f"{server.url}/home")
        for label, figure in [
            ("One CAT", "0.56"),
            ("Stopping", "0.67"),
            ("Exposure", "87%"),
            ("Lab", "5,388"),
        ]:
            page.page.get_by_role("navigation").get_by_text(label).click()
            page.page.wait_for_load_state()
            assert figure in page.settle().said()
        assert "1.06" in page.open(f"{server.url}/one_cat/").press("Next").said()
        page.page.close()


def test_an_instructors_texts_and_files(open_tab, tmp_path):
    (tmp_path / "one_cat.md").write_text("# Week 7\n\nOur own words.\n")
    (tmp_path / "our bank.csv").write_text(BANK)
    with Server(tmp_path, "--lessons=.", "--data=.", "--prefix=/week7") as server:
        page = open_tab(f"{server.url}/week7/one_cat").set("bank", "our bank.csv")
        assert (page.page.inner_text("h1"), "mine10" in page.text()) == ("Week 7", True)
        (tmp_path / "one_cat.md").write_text("# Week 7\n\n## Predict\n\n### Why?\n")
        assert "one_cat.md, line 5" in page.open(page.page.url).page.inner_text(".notice")
        page.page.close()


def test_pages_come_back_after_a_restart(open_tab, tmp_path):
    server = Server(tmp_path)
    with server:
        kept = open_tab(f"{server.url}/one_cat?who=you").press("Right").press("Wrong")
        before = kept.everything()
    assert "connection" in kept.page.wait_for_selector("#connection").inner_text()
    with server:
        kept.page.wait_for_selector("#connection", state="hidden")
        kept.page.wait_for_load_state()
        assert kept.settle().everything() == before
        assert "✓✗✓" in kept.press("Right").said()
        kept.page.close()
        kept.troubles.clear()  # the console rightly told of the outage


def test_a_socket_that_died_in_silence_is_noticed_on_waking(tab, server):
    page, is_dead = tab(""), []

    def relay(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda message: is_dead or upstream.send(message))

    page.page.clock.install()
    page.page.route_web_socket(re.compile("/ws$"), relay)
    before = page.open(f"{server.url}/stopping").set("length", 33).everything()
    is_dead.append(True)
    page.page.evaluate("dispatchEvent(new Event('online'))")
    page.page.clock.fast_forward(4000)
    assert page.page.is_visible("#connection")
    is_dead.clear()
    with page.page.expect_navigation(wait_until="load"):
        page.page.clock.fast_forward(30_000)
    assert page.settle().everything() == before


def test_a_refused_origin_says_what_to_do(open_tab, server, tmp_path, nginx):
    port = free_port()
    with proxy(nginx, tmp_path, port, [server.port] * 2, {"Host $http_host": "Host inner"}):
        page = open_tab(f"{server.url}/")
        page.page.goto(f"http://127.0.0.1:{port}/cat/stopping")
        # The advice comes once a second try has failed too.
        page.page.locator("#connection", has_text=f"--allow-websocket-origin=127.0.0.1:{port}").wait_for()
        page.page.close()
        page.troubles.clear()


def test_the_nginx_recipe_in_front_of_two_servers(open_tab, tmp_path, nginx):
    port = free_port()
    origin = f"--allow-websocket-origin=127.0.0.1:{port}"
    one, other = Server(tmp_path, origin), Server(tmp_path, origin)
    with one, other, proxy(nginx, tmp_path, port, [one.port, other.port]) as front:
        pages, used = [], set()
        while len(used) < 2:  # each new visitor lands on either at random
            assert len(pages) < 25
            pages.append(open_tab(f"{front.url}/cat/one_cat").press("Next"))
            assert "1.06" in pages[-1].said()
            used = {line.split()[0] for line in (tmp_path / "access.log").read_text().splitlines()}
        assert pages[0].press("Share").page.input_value("#share input") == f"{front.url}/cat/one_cat?step=2"
        pages[0].key("Escape")

        # With one server gone, its students land on the other, where they were.
        one.__exit__()
        for page in pages:
            page.page.wait_for_timeout(500)
            page.page.wait_for_selector("#connection", state="hidden")
            page.page.wait_for_load_state()
            assert "1.41" in page.settle().press("Next").said()
        assert "Domingue" in pages[0].open(f"{front.url}/cat").page.inner_text("main")
        for page in pages:
            page.page.close()
            page.troubles.clear()
