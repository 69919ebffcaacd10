"""The bank page: each scene's CPU time, and in Chromium the time from input to repaint.

python -m benchmarks.bank
"""

import shutil
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

import catlab
from catlab.apps import PAGES
from catlab.data.builtin import BANKS
from catlab.ui.options import Options
from catlab.ui.visit import Visit
from tests.browser.driving import PROJECTOR, Server, Tab

from .timing import cpu_seconds, heading, row

PLACES = (-2.6, 1.9, -0.4, 2.4, -1.7, 0.8, -2.1)
SIZES = (130, 1870, 640, 1410, 310)
# From a tap or a slider's input until the stage has drawn a new scene and has no job left.
WATCH = """() => {
    const { stage } = catlab, scene = stage.state.scene;
    let began;
    for (const kind of ["click", "input"])
        addEventListener(kind, () => (began ??= performance.now()), { capture: true, once: true });
    window.taken = new Promise((resolve) => {
        const look = () => stage.state.scene > scene && !stage.state.job
            ? requestAnimationFrame(() => resolve(performance.now() - began)) : setTimeout(look, 1);
        look();
    });
}"""


def scenes() -> None:
    heading("Bank", "Placing an item, CPU ms", "A new calibration size, CPU ms", "The suggestion, CPU ms")
    for bank in ("lesson", *BANKS):
        writing, calibrating = (
            Visit(PAGES["bank"], f"bank={bank}&view={view}", Options()) for view in ("write", "calibration")
        )

        def taken(visit: Visit, **changes: object) -> float:
            return 1000 * cpu_seconds(lambda: visit.change(changes), repeats=1)

        placing = [taken(writing, **writing.settings.adding(place)) for place in PLACES]
        sizes = [taken(calibrating, calibrators=size) for size in SIZES]
        row(bank, round(median(placing)), round(median(sizes)), round(taken(writing, best=True)))


def api() -> None:
    heading("Call, on the licensing bank's 360 items", "CPU, s")
    bank = BANKS["licensing"]()
    row("`writing_order`, 20 items, 1,000 people", cpu_seconds(lambda: catlab.writing_order(bank)))
    row("`writing_order`, 500 items", cpu_seconds(lambda: catlab.writing_order(bank, 500), repeats=1))
    row("`calibration_error`, 2,000 calibrators", cpu_seconds(lambda: catlab.calibration_error(bank, 2000)))
    row("`wear`", cpu_seconds(lambda: catlab.wear(bank)))


def in_browser(tab: Tab, url: str) -> None:
    def taken(act, *arguments: object) -> int:
        tab.page.evaluate(WATCH)
        act(*arguments)
        return round(tab.page.evaluate("taken"))

    heading("Input to repaint", "Median, ms", "Slowest, ms", "Target, ms")
    tab.open(f"{url}/bank")
    placing = [taken(tab.tap, 0, place, 1.3) for place in PLACES]
    tab.open(f"{url}/bank?view=calibration")
    sizes = [taken(tab.set, "calibrators", size) for size in SIZES]
    tab.open(f"{url}/bank?bank=licensing")
    suggestion = taken(tab.set, "best", True)
    row("Placing an item", median(placing), max(placing), 100)
    row("A new calibration size", median(sizes), max(sizes), 500)
    row("The suggestion for 360 items", suggestion, suggestion, 2000)


if __name__ == "__main__":
    with threadpool_limits(1):
        scenes()
        api()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        in_browser(Tab(browser.new_page(viewport=PROJECTOR)), server.url)
