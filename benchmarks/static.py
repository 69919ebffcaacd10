"""The site of `catlab build`, in Chromium against `python -m http.server`, which compresses nothing.

CATLAB_TEST_RUNTIME=DIR python -m benchmarks.static
"""

import gzip
import random
import re
import sys
import tempfile
from statistics import median
from urllib.parse import unquote

from playwright.sync_api import Browser, sync_playwright

from catlab.apps import PAGES
from catlab.standalone.site import BUILT
from tests.browser.driving import PROJECTOR, Tab, launch_chromium
from tests.browser.standalone import NEEDS_RUNTIME, RUNTIME, FileServer

from .timing import heading, row

SLIDERS = [
    ("one_cat/?theta=-0.7", "step"),
    ("one_cat/?step=9", "theta"),
    ("stopping/", "length"),
    ("stopping/", "bank_mean"),
    ("stopping/?rule=se", "bank_sd"),
    ("exposure/", "top"),
    ("bank/?view=calibration", "calibrators"),
]
LIVE = "() => catlab.stage.isConnected && performance.now()"
# The opening scene is SVG in the HTML, so it is on screen once that is parsed and first painted.
FIRST_PICTURE = """() => Math.max(
    performance.getEntriesByName("first-contentful-paint")[0].startTime,
    performance.getEntriesByType("navigation")[0].domInteractive)"""
# Until the stage is at rest and a frame has been drawn with the new scene.
TIME_SLIDER = """async ([name, value]) => {
    const { stage } = catlab;
    const input = document.getElementsByName(name)[0];
    let painted = 0;
    const note = () => (painted = performance.now());
    for (const { view } of stage.charts) view.repainted.connect(note);
    const answered = new Promise((resolve) =>
        stage.on("state", () => stage.root.ariaBusy === "false" && resolve(performance.now())));
    const began = performance.now();
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    const shown = await answered;
    await new Promise((resolve) => setTimeout(resolve, 150));
    for (const { view } of stage.charts) view.repainted.disconnect(note);
    return Math.max(shown, painted) - began;
}"""


def load(tab: Tab, server: FileServer, name: str) -> tuple[float, float, float, float]:
    """Seconds to the first picture and until live; megabytes sent, and what a host that gzips would send."""
    seen = len(server.log)
    tab.page.goto(f"{server.url}/{name}/", wait_until="domcontentloaded")
    live = tab.page.wait_for_function(LIVE, polling=20).json_value()
    tab.settle()
    paths = [server.folder / unquote(it) for it in re.findall(r'"GET /(\S*) \S+" 200', server.log[seen:])]
    sent = [(path / "index.html" if path.is_dir() else path).read_bytes() for path in paths]
    packed = sum(min(len(it), len(gzip.compress(it, 6))) for it in sent)
    return tab.page.evaluate(FIRST_PICTURE) / 1000, live / 1000, sum(map(len, sent)) / 1e6, packed / 1e6


def loads(browser: Browser, server: FileServer) -> None:
    heading("Page", "Cache", "First picture, s", "Live, s", "Sent, MB", "If gzipped, MB")
    for name, following in zip(BUILT, (*BUILT[1:], BUILT[0]), strict=True):
        tab = Tab(browser.new_page(viewport=PROJECTOR))
        row(name, "empty", *load(tab, server, name))
        row(following, f"after {name}", *load(tab, server, following))
        tab.page.close()


def sliders(tab: Tab, server: FileServer) -> None:
    heading("Page", "Slider", "Median, ms", "Slowest, ms")
    every = []
    for address, name in SLIDERS:
        tab.open(f"{server.url}/{address}")
        state = tab.page.evaluate("catlab.stage.state")
        slider = PAGES[address.partition("/")[0]].settings.controls()[name]
        low, high = slider.bounds[0], state["limits"].get(name, slider.bounds[1])
        # Each value once, so that none is answered from the cache.
        values = {slider.nearest(random.uniform(low, high)) for _ in range(15)} - {state["values"][name]}
        times = [tab.page.evaluate(TIME_SLIDER, [name, value]) for value in values]
        row(address, name, round(median(times)), round(max(times)))
        every += times
    row("all", "", round(median(every)), round(max(every)))


def giving_way(tab: Tab, server: FileServer) -> None:
    heading("While 23,000 people are being tested", "Median, ms", "Slowest, ms")
    tab.open(f"{server.url}/stopping/")
    times = []
    for seed in range(1, 8):
        tab.page.evaluate("(open) => catlab.stage.ask({ open })", f"people=1000&length=60&seed={seed}")
        times.append(tab.page.evaluate(TIME_SLIDER, ["people", 25]))
    row("back to 25 people at each θ", round(median(times)), round(max(times)))


if __name__ == "__main__":
    if not RUNTIME:
        sys.exit(f"This needs {NEEDS_RUNTIME}")
    with tempfile.TemporaryDirectory() as folder, FileServer(folder) as host, sync_playwright() as playwright:
        host.build()
        chromium = launch_chromium(playwright)
        Tab(chromium.new_page()).open(f"{host.url}/").page.close()  # the browser's own start is not timed
        loads(chromium, host)
        visitor = Tab(chromium.new_page(viewport=PROJECTOR))
        sliders(visitor, host)
        giving_way(visitor, host)
