"""A class of scripted students on loopback, sharing this machine's cores with the server.

python -m benchmarks.classroom [STUDENTS ...]
"""

import asyncio
import json
import random
import re
import sys
import tempfile
from time import perf_counter
from urllib.parse import urlsplit

import numpy as np
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from catlab.apps import PAGES
from catlab.ui.settings import Slider
from tests.browser.driving import Server

from .timing import heading, row

SLIDERS = {"one_cat": "theta", "stopping": "bank_mean", "exposure": "top"}
JOINING, STAYING = 10, 10  # seconds


class Student:
    """Speaks Bokeh's protocol as a browser does, but draws nothing."""

    async def join(self, url: str) -> "Student":
        reply, parts = await AsyncHTTPClient(max_clients=500).fetch(url, request_timeout=120), urlsplit(url)
        token = re.search(rb'"token":\s*"(.+?)"', reply.body)[1].decode()
        cookies = {
            "Cookie": "; ".join(line.partition(";")[0] for line in reply.headers.get_list("Set-Cookie"))
        }
        request = HTTPRequest(f"ws://{parts.netloc}{parts.path}/ws", headers=cookies, request_timeout=120)
        self.socket = await websocket_connect(request, subprotocols=["bokeh", token])
        self.socket.protocol.set_nodelay(True)
        await self._next("ACK")
        self._send("PULL-DOC-REQ", {})
        document = json.loads(await self._next("PULL-DOC-REPLY"))["doc"]
        self.channel = document["roots"][0]
        self.state = json.loads(self.channel["attributes"]["state"])
        return self

    def ask(self, request: dict) -> None:
        request = json.dumps(request | {"id": perf_counter()})
        event = {
            "kind": "ModelChanged",
            "model": {"id": self.channel["id"]},
            "attr": "request",
            "new": request,
        }
        self._send("PATCH-DOC", {"events": [event]})

    async def move(self, slider: Slider) -> None:
        turn, value = self.state["turn"], self.state["values"][slider.name]
        while value == self.state["values"][slider.name]:
            value = slider.nearest(random.uniform(*slider.bounds))
        self.ask({"set": slider.name, "value": value})
        await self.until(lambda state: state["turn"] > turn and not state["job"])

    async def until(self, is_ready) -> None:
        while not is_ready(self.state):
            for event in json.loads(await self._next("PATCH-DOC"))["events"]:
                if event.get("attr") == "state":
                    self.state = json.loads(event["new"])

    def _send(self, kind: str, content: dict) -> None:
        for frame in [{"msgtype": kind, "msgid": str(perf_counter())}, {}, content]:
            self.socket.write_message(json.dumps(frame))

    async def _next(self, kind: str) -> str:
        while True:
            frames = [await self.socket.read_message() for _ in range(3)]
            if json.loads(frames[0])["msgtype"] == kind:
                return frames[2]


async def lesson(
    url: str, slider: str, size: int, joining: float = JOINING, staying: float = STAYING
) -> list:
    """95th percentiles, in ms, of joins, updates while others join and updates after; then errors."""
    joins, rush, after = [], [], []
    control = PAGES[url.rpartition("/")[2]].settings.controls()[slider]
    everyone_is_in = asyncio.get_running_loop().create_future()

    async def attend(place: int) -> None:
        await asyncio.sleep(joining * place / size)
        began = perf_counter()
        try:
            student = await Student().join(url)
        finally:
            joins.append(perf_counter() - began)
            if len(joins) == size:
                everyone_is_in.set_result(perf_counter())
        await asyncio.sleep(random.random())
        while not (everyone_is_in.done() and perf_counter() > everyone_is_in.result() + staying):
            began, times = perf_counter(), after if everyone_is_in.done() else rush
            await asyncio.wait_for(student.move(control), 60)
            times.append(perf_counter() - began)
            await asyncio.sleep(1 - times[-1])
        student.socket.close()

    outcomes = await asyncio.gather(*map(attend, range(size)), return_exceptions=True)
    percentiles = [round(1000 * np.percentile(times or [0], 95)) for times in (joins, rush, after)]
    return [*percentiles, sum(outcome is not None for outcome in outcomes)]


async def classes(folder: str, sizes: list[int]) -> None:
    heading("Page", "Students", "Join, p95 ms", "Update while joining", "Update", "Errors")
    for size in sizes:
        for page, slider in SLIDERS.items():
            with Server(folder, "--num-procs=2") as server:
                await asyncio.sleep(3)
                row(page, size, *await lesson(f"{server.url}/{page}", slider, size))


async def beside_a_long_job(server: Server) -> None:
    async def compare() -> float:
        began = perf_counter()
        student = await Student().join(f"{server.url}/lab?view=compare&data=licensing")
        await student.until(lambda state: not state["job"])
        return perf_counter() - began

    heading("One process", "72 cells, s", "20 others' updates, p95 ms", "Errors")
    seconds, (*_, update, errors) = await asyncio.gather(
        compare(), lesson(f"{server.url}/stopping", "length", 20, 2, 15)
    )
    row("", round(seconds, 1), update, errors)


async def waves(server: Server) -> None:
    sizes = []
    for wave in range(10):
        page = list(SLIDERS)[wave % 3]
        await lesson(f"{server.url}/{page}", SLIDERS[page], 60, 5, 2)
        sizes.append(server.process.memory_info().rss // 2**20)
        await asyncio.sleep(15)
    print("\nMB in use after each wave of 60:", *sizes)


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        await classes(folder, [int(size) for size in sys.argv[1:]] or [300, 400, 500])
        for measure in [] if sys.argv[1:] else [beside_a_long_job, waves]:
            with Server(folder) as server:
                await measure(server)


if __name__ == "__main__":
    asyncio.run(main())
