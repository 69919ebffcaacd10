"""The pages in Chromium: the first load, and the time from input to repaint.

python -m benchmarks.pages [first_loads] [main_sliders] [drags] [motion] [every_control]
"""

import random
import sys
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from catlab.apps import PAGES
from catlab.ui.address import read_address
from catlab.ui.settings import ADDRESS_ONLY, HEADER, UPLOAD, Choice, Slider, Switch
from tests.browser.driving import PHONE, PROJECTOR, Server, Tab, launch_chromium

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
DRAGS = [
    ("one_cat?step=9", "theta"),
    ("one_cat?view=item", "b"),
    ("stopping?rule=se", "target"),
    ("stopping", "bank_mean"),
    ("stopping?rule=sprt", "cut"),
    ("exposure?method=sympson_hetter", "ceiling"),
]
# Ends at the first repaint of the slowest plot, or once the text is in place if that is later.
TIMED = """async (act) => {
    const { stage } = catlab, painted = new Map();
    let isAnswered = false;
    const views = stage.charts.map((chart) => chart.view);
    const note = (view) => isAnswered && !painted.has(view) && painted.set(view, performance.now());
    const notes = views.map((view) => () => note(view));
    views.forEach((view, at) => view.repainted.connect(notes[at]));
    const answered = new Promise((resolve) => stage.on("state", () => {
        if (!isAnswered && (isAnswered = stage.root.ariaBusy === "false")) resolve(performance.now());
    }));
    const began = performance.now();
    act();
    const shown = await answered;
    await new Promise((resolve) => setTimeout(resolve, 300));
    views.forEach((view, at) => view.repainted.disconnect(notes[at]));
    return Math.max(shown, ...painted.values()) - began;
}"""
TIME_INPUT = f"""([name, value]) => ({TIMED})(() => {{
    const inputs = [...document.getElementsByName(name)];
    const input = inputs.find((it) => it.value === value) ?? inputs[0];
    if (["radio", "checkbox"].includes(input.type)) input.checked = !input.checked; else input.value = value;
    input.dispatchEvent(new Event("input", {{ bubbles: true }}));
}})"""
TIME_MOVE = f"""() => {{ window.timed = new Promise((resolve) => addEventListener(
    "pointermove", () => resolve(({TIMED})(() => {{}})), {{ capture: true, once: true }}
)); }}"""
FRAME_RATE = """async (request) => {
    const { stage } = catlab, chart = stage.charts.at(-1), { view } = chart, times = [];
    let last;
    const note = () => last !== chart.drawn && (last = chart.drawn) && times.push(performance.now());
    await stage.ask(request);
    while (stage.state.job) await new Promise(requestAnimationFrame);
    view.repainted.connect(note);
    while (stage.find("[data-moving]")) await new Promise(requestAnimationFrame);
    view.repainted.disconnect(note);
    return (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}"""
FIRST_PLOT = """() => window.catlab?.stage.isConnected
    && !document.querySelector(".plot:not([data-ready])") && performance.now()"""
SLOW_PHONE = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}


def other_values(address: str, name: str) -> list[object]:
    """In a random order, so that the server has seen none of them."""
    page, _, query = address.partition("?")
    settings = read_address(PAGES[page].settings, query)[0]
    control = settings.controls()[name]
    if isinstance(control, Slider):
        values = [stop for stop in control.stops if stop <= settings.limits().get(name, stop)]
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
    heading("Page", "First load, kB", "Live, s", "At 400 kbit/s: picture, s", "Live, s")
    for name in ("one_cat", "stopping", "exposure", "bank"):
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
        page.close()
        row(
            name,
            round(sum(sizes) / 1000),
            round(seconds, 2),
            *on_a_slow_phone(browser, f"{server.url}/{name}"),
        )


def on_a_slow_phone(browser, url: str) -> list[float]:
    page = browser.new_page(viewport=PHONE)
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_PHONE)
    page.goto(url, wait_until="commit")
    picture = "() => document.querySelector('.poster')?.offsetHeight && window.catlab && performance.now()"
    times = [page.wait_for_function(it, timeout=90_000).json_value() / 1000 for it in (picture, FIRST_PLOT)]
    page.close()
    return times


def drags(tab: Tab, server: Server) -> None:
    heading("Page", "Handle", "Median, ms", "Slowest, ms")
    for address, name in DRAGS:
        tab.open(f"{server.url}/{address}").handle(name).hover()
        tab.page.wait_for_timeout(3000)  # the time that a visitor takes to find it
        box, mouse, times = tab.handle(name).bounding_box(), tab.page.mouse, []
        mouse.down()
        for step in range(1, 9):
            tab.page.evaluate(TIME_MOVE)
            mouse.move(box["x"] + box["width"] / 2 - 13 * step, box["y"] + box["height"] / 2 - 16 * step)
            times.append(tab.page.evaluate("timed"))
        mouse.up()
        row(address, name, round(median(times)), round(max(times)))


def motion(tab: Tab, server: Server) -> None:
    heading("Page", "Frames a second, median", "Lowest")
    for address, requests in {
        "one_cat": [{"press": "next"}] * 10,
        "one_cat?bank=licensing": [{"press": "next"}] * 10,
        "stopping": [{"set": "rule", "value": rule} for rule in ("se", "fixed") * 3],
        "exposure": [{"set": "method", "value": it} for it in ("stratified", "randomesque") * 3],
    }.items():
        tab.open(f"{server.url}/{address}")
        rates = [tab.page.evaluate(FRAME_RATE, request) for request in requests]
        row(address, round(median(rates)), round(min(rates)))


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
        chromium = launch_chromium(playwright)
        Tab(chromium.new_page()).open(running.url).page.close()  # the browser's own first start is not timed
        wanted = sys.argv[1:] or ["first_loads", "main_sliders", "drags", "motion"]
        if "first_loads" in wanted:
            first_loads(chromium, running)
        for measure in (main_sliders, drags, motion, every_control):
            if measure.__name__ in wanted:
                measure(Tab(chromium.new_page(viewport=PROJECTOR)), running)
