from contextlib import ExitStack

from axe_playwright_python.sync_playwright import Axe

from tests.browser.driving import CLASSROOM, PHONE, Server, free_port
from tests.browser.proxying import proxy
from tests.live import assert_the_engine_agrees, digits_in, rows_of

# A string takes a second a digit, which would make this test ten minutes long.
HURRY = """const usual = setTimeout;
window.setTimeout = (call, ms, ...more) =>
    usual(call, document.querySelector(".digit") && ms <= 1000 ? 0 : ms, ...more);"""
SAYS = r"""(text) => document.querySelector(".stage:not([inert], [aria-busy=true])")
    ?.innerText.replace(/\s+/g, " ").includes(text)"""


def wait_for(tab, text):
    tab.page.wait_for_function(SAYS, arg=text)
    return tab


def code_on(tab):
    return "".join(tab.page.inner_text(".room-code").split())


def show(phone):
    phone.page.get_by_role("button", name="Show the digits").dblclick()
    phone.settle()
    return phone.shown.pop()


def give(phone, typed):
    phone.page.fill(".digit-span input", typed)
    phone.page.evaluate("""() => {
        const form = document.querySelector(".digit-span form");
        form.requestSubmit();
        form.requestSubmit();
    }""")
    phone.settle()


def test_a_class_on_two_processes_with_a_restart(open_tab, tmp_path):
    servers = [Server(tmp_path), Server(tmp_path)]
    with ExitStack() as running:
        for server in servers:
            server.command.append(f"--allow-websocket-origin={CLASSROOM}:{server.port}")
            running.enter_context(server)
        here, there = (f"http://{CLASSROOM}:{server.port}/live" for server in servers)
        leader = open_tab(here)
        code = code_on(leader.press("Start a room"))
        phones = [open_tab(f"{url}?room={code}", PHONE) for url in (here, there)] + [open_tab(there, PHONE)]
        assert phones[2].page.evaluate(
            "(it => it.scrollWidth <= it.clientWidth)(document.querySelector('nav'))"
        )
        phones[2].page.fill("#live-code", code.lower())
        phones[2].press("Join")
        wait_for(leader, "3 students have joined")

        leader.key("PageDown")
        for phone, answer in zip(phones, (0, 3, 3), strict=True):
            phone.page.locator(".choices button").nth(answer).click()
        wait_for(leader, "Voted 3 of 3")
        assert [tab.page.locator(".ballot b").count() for tab in (leader, *phones)] == [0] * 4
        assert Axe().run(phones[0].page).generate_snapshot() == ""
        leader.key("PageDown")
        for tab in (leader, *phones):
            assert wait_for(tab, "The true θ is").page.locator(".ballot b").all_inner_texts() == list("10020")

        given = {}
        for phone in phones:
            phone.page.add_init_script(HURRY)
            phone.shown = []
            phone.page.on("websocket", lambda socket, phone=phone: listen(phone, socket))
            phone.open(phone.page.url)

        def take(round_, steps):
            for step in steps:
                for student, phone in enumerate(phones, 1):
                    digits, is_right = show(phone), (step + round_) % (student + 1) > 0
                    if (round_, step, student) == (1, 5, 2):
                        restart()
                        assert phone.page.locator(".digit").count() == 0
                    give(phone, digits if is_right else "0")
                    given[student, round_, step] = len(digits), is_right

        def restart():
            for server in servers:
                server.__exit__()
            for tab in (leader, *phones):
                tab.page.wait_for_selector(".stage[inert]")
            for server in servers:
                server.__enter__()
            for tab in (leader, *phones):
                wait_for(tab, "Round").troubles.clear()  # of the sockets that were cut

        for round_ in (1, 2):
            leader.key("PageDown").key("PageDown")
            take(round_, range(1, 11))
            wait_for(leader, "Finished 3 of 3")
        assert "too few" in leader.said()
        assert Axe().run(leader.page).generate_snapshot() == ""
        assert "Span, round 2" in phones[0].said()
        assert phones[0].page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

        with leader.press("End the room").page.expect_download() as saved:
            leader.press("Download the answers")
        saved.value.save_as(file := tmp_path / "answers.csv")
        rows = rows_of(file.read_text())
        assert len(rows) == len(given)
        assert given == {
            (int(row["id"][-1]), int(row["round"]), int(row["step"])): (
                int(row["item"].removesuffix("_r")[:-1]),
                row["resp"] == "1",
            )
            for row in rows
        }
        assert_the_engine_agrees(rows, "spread")
        with leader.page.expect_download() as saved:
            leader.press("Download the assumed bank")
        saved.value.save_as(bank := tmp_path / "bank.csv")
        leader.press("Delete the room")
        for phone in phones:
            wait_for(phone, "This room has ended")

        leader.open(here.replace("live", "lab?view=data")).set("responses_file", file).set("bank_file", bank)
        assert "answers.csv" in leader.text("source")
        assert (leader.text("notices"), leader.text()[:8]) == ("", "3 people")
    assert not any("Traceback" in server.log for server in servers)


def listen(phone, socket):
    """The digits are on screen too briefly to be read, so they are taken from the socket."""
    socket.on(
        "framereceived",
        lambda text: (digits := digits_in(str(text).replace("\\", ""))) and phone.shown.append(digits),
    )


def test_a_rehearsal_behind_nginx_fits_the_projector(open_tab, server, nginx, tmp_path):
    port = free_port()
    with proxy(nginx, tmp_path, port, [server.port] * 2):
        leader = open_tab(f"http://127.0.0.1:{port}/cat/live?present=1")
        code = code_on(leader.key("PageDown"))
        assert f"127.0.0.1:{port}/cat/live" in leader.text("card")
        phone = open_tab(f"http://127.0.0.1:{port}/cat/live?room={code}", PHONE)
        wait_for(leader.press("Rehearse"), "31 students")
        for text in (
            "Voted 30",
            "The true θ",
            "Finished 0",
            "Finished 30",
            "Finished 0",
            "Finished 30",
            "Expected",
        ):
            wait_for(leader.key("PageDown"), text)
            assert leader.text("source").startswith("Simulated")
            assert (
                leader.page.evaluate("document.querySelector('.said').getBoundingClientRect().bottom") <= 720
            ), text
        wait_for(phone, "You are in")
