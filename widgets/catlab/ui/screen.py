"""The live link between a visit and its browser.

Controls are plain HTML. The browser sends a request, or a slider's new value, and waits until the state
comes back with the next `turn`. The plots travel as Bokeh data, and everything else as one JSON text.
"""

import json
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from threading import Event
from typing import Any

import panel as pn
from bokeh.core.properties import Dict, Float, Instance, String
from bokeh.document import Document
from bokeh.model import DataModel

from .address import write_address
from .charts import make_charts
from .lesson_text import LessonText
from .markup import PARTS
from .options import Options
from .scene import Page
from .settings import MAIN, Slider
from .visit import Visit
from .words import to_text

CHARTS = 2


class SliderState(DataModel):
    """A main slider as any Bokeh client sees one, so that a script can drive a page."""

    label = String()
    start = Float()
    end = Float()
    step = Float()
    value = Float()


class Channel(DataModel):
    request = String()
    state = String()
    sliders = Dict(String, Instance(SliderState))


class Screen:
    def __init__(self, page: Page, text: LessonText, query: str, document: Document | None) -> None:
        """Without a live document, slow scenes are made at once instead of as jobs."""
        self.text, self.document, self.turn = text, document, 0
        self._has_session = Event()  # a job's thread must leave the document alone while it is being built
        self.visit = Visit(page, query, Options.from_environment(), self._later if document else None)
        if document and self.visit.job:
            document.add_next_tick_callback(self._has_session.set)
        else:
            self._has_session.set()
        self.charts = make_charts(CHARTS)
        self.sliders: dict[str, Any] = {}
        for name, control in page.settings.controls().items():
            if isinstance(control, Slider) and control.precedence == MAIN:
                (start, end), value = control.bounds, getattr(self.visit.settings, name)
                model = SliderState(label=control.label, start=start, end=end, step=control.step, value=value)
                model.on_change("value", partial(self._on_slide, name))
                self.sliders[name] = model
        self.channel: Any = Channel(name="channel", sliders=self.sliders)
        self.channel.on_change("request", self._on_request)
        self.charts[0].plot.tags = [self.channel]  # which brings it into the document
        self._drawn: object = None
        self.draw()

    def draw(self, reply: Any = None) -> None:
        scene, settings = self.visit.scene, self.visit.settings
        if scene is not self._drawn:
            self._drawn = scene
            for chart, picture in zip(self.charts, scene.pictures, strict=False):
                chart.show(picture)
        for name, slider in self.sliders.items():
            if slider.value != getattr(settings, name):
                slider.value = getattr(settings, name)
        self.channel.state = json.dumps(self._state() | {"reply": reply})

    def close(self, session_context: object) -> None:
        self.visit.close()
        self._drawn = None

    def _state(self) -> dict[str, Any]:
        visit, scene, settings = self.visit, self.visit.scene, self.visit.settings
        unframed = write_address(settings.changed({"present": False, "embed": False}))
        scenario = next((one for one in self.text.scenarios if one.address == unframed), None)
        return {
            "turn": self.turn,
            "address": write_address(settings),
            "values": settings.values(),
            "hidden": [*settings.unused(), *scene.hidden],
            "disabled": list(scene.disabled),
            "limits": {**settings.limits(), **scene.limits},
            "files": {name: upload.name for name, upload in visit.inputs.uploads.items()},
            "job": visit.job and visit.job.status,
            "layout": scene.layout + (" short" if scene.tables and scene.layout == "pair" else ""),
            "pictures": [
                {"alt": to_text(picture.alt), "name": visit.file_name(picture.title)}
                for picture in scene.pictures
            ],
            "html": {
                "notices": PARTS.notices(visit.notices, visit.problem, visit.can_retry),
                "source": PARTS.source(scene.source),
                **{f"caption{place}": PARTS.caption(picture) for place, picture in enumerate(scene.pictures)},
                "readout": PARTS.readout(scene.readout),
                "tables": PARTS.tables(scene.tables),
                "notes": PARTS.notes(scene.notes),
                "scenario": PARTS.scenario(scenario if unframed else None),
                "downloads": PARTS.downloads(scene),
                "code": PARTS.code(scene.code),
            },
        }

    def _on_slide(self, name: str, attr: str, old: float, new: float) -> None:
        if new != getattr(self.visit.settings, name):  # not the echo of our own change
            self._answer({"set": name, "value": new})

    def _on_request(self, attr: str, old: str, new: str) -> None:
        self._answer(json.loads(new))

    def _answer(self, request: dict[str, Any]) -> None:
        self.turn += 1
        self._draw_at_once(self.visit.handle(request))

    def _later(self, action: Callable[[], None]) -> None:
        def act_and_draw() -> None:
            action()
            self._draw_at_once()

        self._has_session.wait(timeout=60)
        if self.document:
            self.document.add_next_tick_callback(act_and_draw)

    def _draw_at_once(self, reply: Any = None) -> None:
        # Until the browser says that it is ready, Panel's hold throws away what it held.
        with pn.io.hold(self.document) if pn.state.loaded else nullcontext():
            self.draw(reply)
