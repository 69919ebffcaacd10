"""A server on loopback, and a page as a visitor works it. The benchmarks use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import psutil

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
CLASSROOM = "classroom.test"  # loopback too, but to the browser a plain-http host like any on a network
PATIENCE = 60_000  # ms
PLOTTED = """(stage) => stage.charts.filter((chart) => !chart.figure.hidden).map((chart) => {
    const layers = chart.view.model.renderers.filter((it) => it.data_source.get_length());
    return JSON.parse(JSON.stringify(Object.fromEntries(layers.map((it) => [it.name, it.data_source.data]))));
})"""
BUSY = ".stage[aria-busy=true], figure:not([hidden]) > .plot:is(:not([data-ready]), [data-moving])"


def launch_chromium(playwright):
    # The headless shell opens a tab in a seventh of the time.
    names = (os.environ.get("CATLAB_BROWSER", ""), "chromium-headless-shell", "chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, (*names, "google-chrome"))), None)
    flags = ["--disable-background-networking", f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1"]
    return playwright.chromium.launch(executable_path=path, args=flags)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Program:
    """Runs from `folder`, away from the checkout, and is ready once its port answers."""

    def __init__(self, folder, command, port):
        self.folder, self.command, self.port = Path(folder), command, port
        self.url, self._log = f"http://127.0.0.1:{port}", self.folder / f"{port}.log"

    def __enter__(self):
        environment = os.environ | {"CATLAB_CACHE": str(self.folder / "cache")}
        with self._log.open("a") as log:
            self.process = psutil.Popen(
                self.command, cwd=self.folder, env=environment, stdout=log, stderr=subprocess.STDOUT
            )
        for _ in range(1200):
            assert self.process.poll() is None, self.log
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.1)
        self.__exit__()
        raise TimeoutError(self.log)

    def __exit__(self, *_):
        if self.process.poll() is None:
            family = [self.process, *self.process.children(recursive=True)]
            for process in family:
                process.kill()
            self.process.wait()

    @property
    def log(self):
        return self._log.read_text()


class Server(Program):
    def __init__(self, folder, *flags):
        port = free_port()
        super().__init__(
            folder, [sys.executable, "-m", "catlab", "--no-browser", f"--port={port}", *flags], port
        )


class Tab:
    def __init__(self, page):
        self.page, self.troubles = page, []
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda line: line.type in ("error", "warning") and self.troubles.append(line.text))
        page.on("pageerror", lambda error: self.troubles.append(str(error)))
        page.on("request", self._check_host)

    def _check_host(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname not in ("127.0.0.1", CLASSROOM):
            self.troubles.append(f"a request left for {request.url}")

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        """Until every request is answered, and the plots are drawn and at rest."""
        self.page.wait_for_function("(busy) => !document.querySelector(busy)", arg=BUSY)
        return self

    def set(self, name, value):
        control = self.page.locator(f"[name={name}]")
        if control.count() > 1:
            self.page.check(f"[name={name}][value={value}]")
            return self.settle()
        self._reveal(control)
        kind = control.get_attribute("type")
        if kind == "range":
            control.fill(f"{value:g}")
        elif kind == "checkbox":
            control.set_checked(value)
        elif kind == "file":
            control.set_input_files(value)
        elif kind == "text":
            control.fill(value)
            control.press("Enter")
        else:
            control.select_option(str(value))
        return self.settle()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()
        return self.settle()

    def key(self, key):
        self.page.keyboard.press(key)
        return self.settle()

    def download(self, title):
        self.press("Download")
        with self.page.expect_download() as saved:
            self.page.locator("dialog.download").get_by_role("button", name=title).first.click()
        self.page.keyboard.press("Escape")
        return saved.value

    def text(self, region="readout"):
        return self.page.inner_text(f"[data-region={region}]")

    def said(self):
        """The figures and the sentence."""
        return " ".join(f"{self.text('figures')} {self.text()}".split())

    def spot(self, chart, x, y):
        """Where on the screen these values are plotted."""
        frame = self.page.locator("figure:visible .frame").nth(chart)
        frame.scroll_into_view_if_needed()
        box, picture = frame.bounding_box(), self.page.evaluate("catlab.stage.state.pictures")[chart]
        across, up = (
            (at - axis["low"]) / (axis["high"] - axis["low"])
            for at, axis in ((x, picture["x"]), (y, picture["y"]))
        )
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def tap(self, chart, x, y, by="mouse"):
        (self.page.mouse.click if by == "mouse" else self.page.touchscreen.tap)(*self.spot(chart, x, y))
        return self.settle()

    def handle(self, name):
        """The grip that drags this setting, or these two: "b a"."""
        return self.page.locator(f"figure:visible [data-drags='{name}']").first

    def drag(self, name, chart, x, y, by="mouse"):
        """Drag a handle to these values. Touch needs a tab opened with has_touch."""
        end, box = self.spot(chart, x, y), self.handle(name).bounding_box()
        start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if by == "mouse":
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=6)
            self.page.mouse.up()
        else:
            self.swipe(start, end)
        return self.settle()

    def swipe(self, start, end):
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(7):
            x, y = (a + (b - a) * step / 6 for a, b in zip(start, end, strict=True))
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def plotted(self, chart=None, layer=None):
        """A layer's columns, or every layer of the charts in view."""
        shown = self.page.evaluate(f"({PLOTTED})(catlab.stage)")
        return shown if chart is None else shown[chart][layer]

    def controls(self):
        return self.page.evaluate("""() => Object.fromEntries(
            [...document.querySelectorAll("[data-control] :is(select, input:not([type=file]))")]
                .filter((it) => it.type !== "radio" || it.checked)
                .map((it) => [it.name, it.type === "checkbox" ? it.checked : it.value]))""")

    def everything(self):
        return self.controls(), self.said(), self.text("tables"), self.plotted()

    def address(self):
        self.page.wait_for_timeout(200)  # it is written a moment after the last change
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def _reveal(self, control):
        if not control.is_visible():
            self.page.click(".more summary")
