"""A short pass in Firefox. Playwright cannot drive Debian's build, so this speaks WebDriver BiDi itself."""

import json
import shutil
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from websocket import create_connection

from catlab.ui.words import to_text
from tests.browser.conftest import missing
from tests.browser.driving import BUSY, PROJECTOR, Program, free_port
from tests.pages import visit

RIGHT_ARROW = "\ue014"


class Firefox:
    def __init__(self, socket):
        self.socket, self.troubles, self.loads = socket, [], []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded", "browsingContext.load"])
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]
        self.call("browsingContext.setViewport", context=self.tab, viewport=PROJECTOR)

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := self.receive())["type"] == "event":
            pass
        assert message["type"] == "success", message
        return message["result"]

    def receive(self):
        message = json.loads(self.socket.recv())
        if message.get("method") == "browsingContext.load":
            self.loads.append(message["params"]["url"].partition("?")[0])
        elif message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
            self.troubles.append(message["params"]["text"])
        return message

    def value(self, expression):
        target = {"context": self.tab}
        code = f"JSON.stringify({expression})"
        return json.loads(
            self.call("script.evaluate", expression=code, target=target, awaitPromise=False)["result"][
                "value"
            ]
        )

    def until(self, expression):
        for _ in range(600):
            if self.value(f"Boolean({expression})"):
                return self
            time.sleep(0.1)
        raise TimeoutError(expression)

    def settle(self):
        return self.until(f"!document.querySelector({BUSY!r})")

    def open(self, url):
        # `navigate` returns early if the old page rewrites its address, so the load is waited for itself.
        self.loads.clear()
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="none")
        while url.partition("?")[0] not in self.loads:
            self.receive()
        return self.settle()

    def box(self, selector):
        return self.value(f"document.querySelector({selector!r}).getBoundingClientRect()")

    def act(self, kind, *actions):
        self.call(
            "input.performActions", context=self.tab, actions=[{"type": kind, "id": kind, "actions": actions}]
        )
        return self.settle()

    def drag(self, selector, right=0):
        box = self.box(selector)
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        moves = [{"type": "pointerMove", "x": at, "y": y} for at in (x, x + right)]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        return self.act("pointer", moves[0], down, moves[1], up)

    def shows(self, address):
        shown = self.value("[...document.querySelectorAll('.said dd')].map((it) => it.textContent)")
        assert shown == [to_text(figure.value) for figure in visit(address).scene.figures]
        return True


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox")
    port, profile = free_port(), tmp_path_factory.mktemp("firefox")
    command = [path, "--headless", f"--remote-debugging-port={port}", "--profile", profile]
    with Program(profile, command, port):
        yield Firefox(create_connection(f"ws://127.0.0.1:{port}/session", timeout=60, suppress_origin=True))


@pytest.mark.parametrize("address", ["one_cat", "stopping", "exposure", "bank", "lab?view=data"])
def test_a_page_opens_and_fits(firefox, server, address):
    assert firefox.open(f"{server.url}/{address}").shows(address)
    assert firefox.value("document.querySelector('#old-browser').hidden")
    assert firefox.box(".frame")["height"] > 80
    assert firefox.box(".said")["bottom"] <= PROJECTOR["height"]
    assert firefox.troubles == []


def test_stepping_dragging_and_a_term(firefox, server):
    firefox.open(f"{server.url}/one_cat").drag("[data-press=next]")
    assert firefox.shows("one_cat?step=2")
    firefox.act("key", *({"type": kind, "value": RIGHT_ARROW} for kind in ("keyDown", "keyUp")))
    assert firefox.shows("one_cat?step=3")
    one_unit = firefox.box(".frame")["width"] / 8
    assert firefox.drag("[data-drags=theta]", -round(2 * one_unit)).shows("one_cat?step=3&theta=-0.5")
    assert firefox.drag(".said .term").until("!document.querySelector('.tip').hidden").troubles == []


def test_a_page_that_is_slow_to_come_is_still_reached(firefox, server):
    class Slow(BaseHTTPRequestHandler):
        def do_GET(self):
            time.sleep(4 if self.path == "/" else 0)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<!DOCTYPE html><title>There</title>")

    with ThreadingHTTPServer(("127.0.0.1", 0), Slow) as slow:
        Thread(target=slow.serve_forever, daemon=True).start()
        firefox.open(f"{server.url}/one_cat").open(f"http://127.0.0.1:{slow.server_port}/")
        slow.shutdown()
    assert firefox.value("document.title") == "There"
