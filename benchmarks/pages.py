"""The pages in Chromium: the first load, and the time from input to repaint.

python -m benchmarks.pages [--every-control]
"""

import random
import shutil
import sys
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from catlab.apps import PAGES
from catlab.ui.address import read_address
from catlab.ui.settings import ADDRESS_ONLY, HEADER, UPLOAD, Choice, Slider, Switch
from tests.browser.driving import PROJECTOR, Server, Tab

from .timing import heading, row

MAIN_SLIDERS = [
    ("one_cat?theta=-0.7", "step"),
    ("one_cat?step=9", "theta"),
    ("stopping", "length"),
    ("stopping", "bank_mean"),
    ("stopping?rule=se", "bank_sd"),
    ("exposure", "top"),
]
PLACES = [
    "one_cat?step=9",
    "one_cat?step=40&length=40&bank=licensing&select=mei&estimator=wle",
    "stopping?rule=se",
    "stopping?rule=sprt",
    "stopping?rule=se&people=1000&bank=licensing",
    "exposure?view=methods",
    "exposure?view=content",
    "exposure?view=price",
    "exposure?people=5000&bank=licensing",
    "lab",
    "lab?view=bank",
    "lab?show=person",
    "lab?tested=5000&data=simulated&bank=depression",
]
# Ends at the last repaint of either plot, or once the text is in place if that is later.
TIME_INPUT = """async ([name, value]) => {
    const inputs = [...document.getElementsByName(name)];
    const input = inputs.find((it) => it.value === value) ?? inputs[0];
    let painted = 0;
    const note = () => (painted = performance.now());
    for (const view of Bokeh.index.roots) view.repainted.connect(note);
    const answered = new Promise((resolve) => new MutationObserver(() =>
        document.body.ariaBusy === "false" && resolve(performance.now())
    ).observe(document.body, { attributes: true }));
    const began = performance.now();
    if (["radio", "checkbox"].includes(input.type)) input.checked = !input.checked; else input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    const shown = await answered;
    await new Promise((resolve) => setTimeout(resolve, 150));
    for (const view of Bokeh.index.roots) view.repainted.disconnect(note);
    return Math.max(shown, painted) - began;
}"""
FIRST_PLOT = """() => window.Bokeh?.index.roots.length === 2
    && Bokeh.index.roots.every((view) => view.is_idle) && performance.now()"""


def other_values(address: str, name: str) -> list[object]:
    """In a random order, so that the server has seen none of them."""
    page, _, query = address.partition("?")
    settings = read_address(PAGES[page].settings, query)[0]
    control = settings.controls()[name]
    if isinstance(control, Slider):
        low, high = control.bounds[0], settings.limits().get(name, control.bounds[1])
        values = [
            control.nearest(low + k * control.step) for k in range(round((high - low) / control.step) + 1)
        ]
    else:
        skipped = (UPLOAD, "compare", "cmsce", "promis", "kmle")
        values = (
            [True] if isinstance(control, Switch) else [it for it in control.options if it not in skipped]
        )
    values = [value for value in values if value != getattr(settings, name)]
    return random.sample(values, len(values))


def milliseconds(tab: Tab, name: str, value: object) -> float:
    return tab.page.evaluate(TIME_INPUT, [name, str(value)])


def first_loads(browser, server: Server) -> None:
    heading("Page", "First load, kB", "First plot, s")
    for name in PAGES:
        page, sizes = browser.new_page(viewport=PROJECTOR), []
        page.on(
            "requestfinished", lambda request, sizes=sizes: sizes.append(request.sizes()["responseBodySize"])
        )
        page.on(
            "websocket",
            lambda ws, sizes=sizes: ws.on("framereceived", lambda frame: sizes.append(len(frame))),
        )
        page.goto(f"{server.url}/{name}", wait_until="commit")
        seconds = page.wait_for_function(FIRST_PLOT).json_value() / 1000
        page.wait_for_load_state("networkidle")
        row(name, round(sum(sizes) / 1000), round(seconds, 2))
        page.close()


def main_sliders(tab: Tab, server: Server) -> None:
    heading("Page", "Slider", "Median, ms", "Slowest, ms")
    for address, name in MAIN_SLIDERS:
        tab.open(f"{server.url}/{address}")
        times = [milliseconds(tab, name, value) for value in other_values(address, name)[:20]]
        row(address, name, round(median(times)), round(max(times)))


def every_control(tab: Tab, server: Server) -> None:
    heading("Page", "Controls", "Median, ms", "Slowest controls, ms")
    for address in PLACES:
        controls, times = PAGES[address.partition("?")[0]].settings.controls(), {}
        for name, control in controls.items():
            if isinstance(control, Slider | Choice | Switch) and control.precedence not in (
                ADDRESS_ONLY,
                HEADER,
            ):
                tab.open(f"{server.url}/{address}")
                if not tab.page.locator(f"[data-control={name}]").evaluate("(it) => it.hidden"):
                    tab.page.wait_for_timeout(300)
                    times[name] = milliseconds(tab, name, other_values(address, name)[0])
        worst = sorted(times, key=times.get, reverse=True)[:3]
        row(
            address,
            len(times),
            round(median(times.values())),
            ", ".join(f"{n} {times[n]:.0f}" for n in worst),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        Tab(chromium.new_page()).open(running.url).page.close()  # the browser's own first start is not timed
        first_loads(chromium, running)
        measure = every_control if "--every-control" in sys.argv else main_sliders
        measure(Tab(chromium.new_page(viewport=PROJECTOR)), running)
