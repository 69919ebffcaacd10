"""A live class of scripted students on loopback, sharing this machine's cores with two server processes.

python -m benchmarks.live [STUDENTS]
"""

import asyncio
import random
import re
import secrets
import sys
import tempfile
from time import perf_counter

import numpy as np

from catlab.studies.digit_span import LENGTH
from tests.browser.driving import Server
from tests.live import digits_in, rows_of

from .classroom import Student
from .timing import heading, row

JOINING, ANSWER_EVERY = 8, 2  # seconds


class Member(Student):
    async def enter(self, url: str) -> "Member":
        await self.join(url)
        await self.do(hello=secrets.token_hex(16), page=url)
        return self

    async def do(self, **request) -> dict:
        asked = self.state["asked"]
        self.ask(request)
        await self.until(lambda state: state["asked"] not in (asked, None))
        return self.state


def answers_on_show(state: dict) -> int:
    """Each student's dot stands at the number of strings that they have answered."""
    shapes = state["pictures"][0]["shapes"]
    return round(sum(sum(shape["x"]) for shape in shapes if shape["layer"] == "dots"))


async def lesson(servers: list[Server], size: int) -> None:
    leader = await Member().enter(f"{servers[0].url}/live")
    code = (await leader.do(start=True))["values"]["room"]
    waits, answered, given, drawn = [], [], {}, []

    async def arrive(place: int) -> Member:
        await asyncio.sleep(JOINING * place / size)
        return await Member().enter(f"{servers[place % 2].url}/live?room={code}")

    async def take_the_test(student: Member, place: int) -> None:
        await student.until(lambda state: "show_digits" in state["html"]["card"])
        due = perf_counter() + ANSWER_EVERY * random.random()
        for _ in range(LENGTH):
            await asyncio.sleep(due - perf_counter())
            digits, is_right = (
                digits_in((await student.do(press="show_digits"))["html"]["card"]),
                random.random() < 0.5,
            )
            await asyncio.sleep(ANSWER_EVERY / 2)
            began, due = perf_counter(), due + ANSWER_EVERY
            await student.do(press="give_digits", value=digits if is_right else "0")
            answered.append(perf_counter())
            waits.append(answered[-1] - began)
            given.setdefault(place, []).append((len(digits), is_right))

    def has_every_answer(state: dict) -> bool:
        drawn.append((perf_counter(), answers_on_show(state)))
        return drawn[-1][1] == size * LENGTH

    began = perf_counter()
    students = await asyncio.gather(*map(arrive, range(size)))
    await leader.until(lambda state: f"{size} students" in state["html"]["readout"])
    joined = perf_counter() - began

    await leader.do(set="view", value="first")
    await leader.do(press="begin")
    working = cpu_seconds(servers)
    await asyncio.gather(leader.until(has_every_answer), *map(take_the_test, students, range(size)))
    working = cpu_seconds(servers) - working
    times, counts = np.array(drawn).T
    behind = times[np.searchsorted(counts, np.arange(len(answered)) + 1)] - answered

    kept: dict[str, list] = {}
    for it in rows_of((await leader.do(download="The answers"))["reply"]["text"]):
        kept.setdefault(it["id"], []).append((int(re.match(r"\d+", it["item"])[0]), it["resp"] == "1"))
    is_whole = sorted(kept.values()) == sorted(given.values())
    heading(
        "Students",
        "All in, s",
        "Next item, p95 ms",
        "Projector behind, most s",
        "CPU an answer, ms",
        "Every answer kept",
    )
    row(
        size,
        round(joined, 1),
        round(1000 * np.percentile(waits, 95)),
        round(behind.max(), 2),
        round(1000 * working / len(waits), 1),
        is_whole,
    )


def cpu_seconds(servers: list[Server]) -> float:
    return sum(sum(server.process.cpu_times()[:2]) for server in servers)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as one, Server(folder) as other:
        asyncio.run(asyncio.wait_for(lesson([one, other], int(sys.argv[1]) if sys.argv[1:] else 200), 300))
