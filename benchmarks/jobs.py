"""Twenty 72-cell jobs on one server process: a short job beside them, and what happens when they are left.

python -m benchmarks.jobs [JOBS]
"""

import asyncio
import sys
import tempfile
from itertools import count
from time import perf_counter

import psutil

from tests.browser.driving import Server

from .classroom import Student
from .timing import heading, row

LONG, SHORT = "lab?view=compare&data=licensing&seed={}", "stopping?people=1000&seed={}"
SHORT_JOBS = 8

seeds = count(1)  # so that nothing comes from the cache


async def short_job(url: str) -> float:
    """Seconds from asking for the page to having its result."""
    began = perf_counter()
    student = await Student().join(f"{url}/{SHORT.format(next(seeds))}")
    await student.until(lambda state: not state["job"])
    student.socket.close()
    return perf_counter() - began


async def seconds_until_idle(process: psutil.Process) -> float:
    """Until the start of the first half second in which the server uses under a tenth of a core."""
    began, samples = perf_counter(), []
    while len(samples) < 6 or samples[-1][1] - samples[-6][1] >= 0.05:
        samples.append((perf_counter() - began, sum(process.cpu_times()[:2])))
        await asyncio.sleep(0.1)
    return samples[-6][0]


async def measure(server: Server, jobs: int) -> None:
    def megabytes() -> int:
        return server.process.memory_info().rss // 2**20

    warm = await Student().join(f"{server.url}/lab?view=data&data=licensing")
    await warm.until(lambda state: not state["job"])
    heading("What", "Measured")
    row("A short job alone (s)", min([await short_job(server.url) for _ in range(3)]))
    before = peak = megabytes()

    joining = (Student().join(f"{server.url}/{LONG.format(next(seeds))}") for _ in range(jobs))
    students, beside = await asyncio.gather(*joining), []
    for _ in range(SHORT_JOBS):
        beside.append(await short_job(server.url))
        peak = max(peak, megabytes())
        await asyncio.sleep(0.5)
    row(f"Beside {jobs} long jobs that have just arrived (s)", beside[0])
    row(f"The slowest of {SHORT_JOBS - 1} more (s)", max(beside[1:]))

    for student in students:
        student.socket.close()
    row("From closing them until work stops (s)", await seconds_until_idle(server.process))
    row("Memory before, at most and after (MB)", f"{before}, {peak}, {megabytes()}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running:
        asyncio.run(asyncio.wait_for(measure(running, int(sys.argv[1]) if sys.argv[1:] else 20), 300))
