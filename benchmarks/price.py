"""How soon The price shows its first point and its last, and what a scene of Stopping or Exposure costs.

    python -m benchmarks.price

Each bank is timed in a fresh process, so that nothing is cached.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from catlab.apps import PAGES
from catlab.data.builtin import BANKS
from catlab.ui.options import Options
from catlab.ui.visit import Visit

from .timing import heading, row

DRAGS = {
    "stopping": ("bank_mean", [step / 10 for step in range(1, 13)]),
    "stopping?rule=se": ("bank_sd", [step / 10 for step in range(6, 18) if step != 10]),
    "stopping?rule=sprt": ("cut", [step / 10 for step in range(1, 13)]),
    "stopping?rule=se&view=limits": ("target", [step / 100 for step in range(31, 43)]),
    "exposure": ("top", [2, 3, 4, 6, 7, 8, 9, 10]),
    "exposure?method=stratified": ("strata", [2, 3, 5, 6, 7, 8, 9, 10]),
    "exposure?view=content": ("clustering", [step / 20 for step in range(5, 16)]),
}


def price(bank: str) -> tuple[float, float, float]:
    """Seconds until the first point and the last, and the processor's share of the latter."""
    drawn: list[float] = []

    def note(visit: Visit) -> None:
        if visit.scene.pictures:
            drawn.append(time.perf_counter())

    began, used = time.perf_counter(), time.process_time()
    Visit(PAGES["exposure"], f"view=price&bank={bank}", Options(), on_progress=note)
    done = time.perf_counter()
    return min(drawn, default=done) - began, done - began, time.process_time() - used


def scene_cost(address: str, name: str, values: list[float]) -> list[float]:
    """The median processor time of a move, in ms: the first time, and again."""
    page, _, query = address.partition("?")
    visit = Visit(PAGES[page], query, Options())

    def move(value: float) -> float:
        began = time.process_time()
        visit.change({name: value})
        return 1000 * (time.process_time() - began)

    return [median(map(move, values)) for _ in ("new", "cached")]


def main() -> None:
    heading("The price, on the bank", "First point (s)", "All points (s)", "Processor time (s)")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for bank in ("lesson", *BANKS):
            row(bank, *fresh.submit(price, bank).result())
    heading("Page", "Setting", "A new scene (ms)", "Its results cached (ms)")
    for address, (name, values) in DRAGS.items():
        row(f"/{address}", name, *scene_cost(address, name, values))


if __name__ == "__main__":
    main()
