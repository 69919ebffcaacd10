"""The web worker's side of the stage, without a browser."""

import json

import pytest

from catlab.apps import PAGES
from catlab.standalone.worker import WorkerHost
from catlab.ui import jobs
from catlab.ui.options import Options
from catlab.ui.scene import Page, Scene
from catlab.ui.screen import STILL_WORKING


def slowly(outcome):
    jobs.working("Counting")(0.5)
    return outcome


def scene(settings, _):
    made = Scene(readout=str(settings.length), downloads={"Slow": lambda: slowly({"x": [7]})})
    return slowly(made) if settings.length == 50 else made


class Stage:
    def __init__(self, query="", is_on_show=False):
        self.states, self.has_more = [], False
        self.host = WorkerHost(lambda text: self.states.append(json.loads(text)), lambda: self.has_more)
        self.host.open(
            Page("slow", "Slow", PAGES["stopping"].settings, scene, is_shared=False),
            query,
            Options(),
            is_on_show,
        )

    def ask(self, has_more=False, **request):
        self.states, self.has_more = [], has_more
        self.host.answer(json.dumps(request | {"id": "it"}))
        assert self.states[0]["asked"] == "it"
        return self.states


@pytest.fixture(autouse=True)
def report_at_once(monkeypatch):
    monkeypatch.setattr(jobs, "REPORT_EVERY", -1)
    monkeypatch.setattr("catlab.standalone.worker.POLL_EVERY", -1)


def test_an_opening_scene_shows_progress_unless_it_is_on_show():
    assert Stage("length=50").states[0]["job"]["label"] == "Counting"
    assert [(it["scene"], it["job"]) for it in Stage("length=50", is_on_show=True).states] == [(1, None)]


def test_an_overtaken_scene_is_finished_after_a_request_that_does_not_replace_it():
    stage = Stage()
    assert all(it["job"] for it in stage.ask(set="length", value=50, has_more=True))
    first, *_, last = stage.ask(download="Slow")
    assert STILL_WORKING in first["html"]["notices"]
    assert (last["job"], last["html"]["readout"]) == (None, "<p>50</p>")


def test_an_overtaken_scene_is_dropped_for_a_newer_one():
    stage = Stage()
    stage.ask(set="length", value=50, has_more=True)
    assert [(it["job"], it["html"]["readout"]) for it in stage.ask(set="length", value=9)] == [
        (None, "<p>9</p>")
    ]


def test_a_slow_download_is_collected_later():
    stage = Stage()
    first, *_, last = stage.ask(download="Slow")
    assert first["reply"] == {"later": True} and last["job"] is None
    assert stage.ask(collect=True)[0]["reply"]["text"].split()[-1] == "7"
