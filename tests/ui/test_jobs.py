"""Long jobs, the shared cache and uploads, through visits to a page made for the purpose."""

import gc
import weakref
from base64 import b64encode
from queue import Queue
from threading import BoundedSemaphore, Event
from types import SimpleNamespace

import numpy as np
import pytest

from catlab.apps.sources import BankSource
from catlab.ui import jobs, memo
from catlab.ui.jobs import current, working
from catlab.ui.memo import remembered
from catlab.ui.options import Options
from catlab.ui.scene import Page, Scene
from catlab.ui.settings import Settings, Slider
from catlab.ui.visit import Visit
from tests.pages import said, upload, visit

BANK = "item,a,b\n" + "".join(f"mine{k},1.5,{k / 5 - 2}\n" for k in range(20))


class Sized(Settings):
    size = Slider("Size", 0, (0, 9))


class Slow:
    """A page whose size 0 is instant, and whose other sizes last until they are let go."""

    def __init__(self):
        self.begun, self.ended, self.go, self.calls = Queue(), Queue(), Event(), Queue()
        self.page = Page("slow", Sized, lambda it, _: Scene(str(self.square(it.size))))
        self.square = remembered(self._square)

    def _square(self, size):
        if size:
            progress = working("Squaring", slow=True)
            self.begun.put(size)
            try:
                while not self.go.wait(0.005):
                    progress(0.5)
            finally:
                self.ended.put(size)
        return size**2

    def visit(self, query=""):
        return Visit(self.page, query, Options(), self.calls.put)

    def finish(self, *visits):
        self.go.set()
        while any(one.job for one in visits):
            self.calls.get(timeout=30)()


@pytest.fixture
def slow():
    page = Slow()
    yield page
    page.go.set()


def test_a_slow_scene_becomes_a_job_and_holds_up_nobody(slow):
    waiting = slow.visit("size=3")
    assert slow.begun.get(timeout=30) == 3
    assert waiting.job.label == "Squaring"
    assert slow.visit().scene.readout == "0"
    slow.finish(waiting)
    assert waiting.scene.readout == "9"


def test_a_job_is_dropped_when_the_settings_move_on(slow):
    visitor = slow.visit("size=3")
    slow.begun.get(timeout=30)
    visitor.handle({"set": "size", "value": 0})
    assert slow.ended.get(timeout=30) == 3
    assert (visitor.job, visitor.scene.readout) == (None, "0")


def test_a_cancelled_job_can_be_run_again(slow):
    visitor = slow.visit("size=3")
    slow.begun.get(timeout=30)
    visitor.handle({"cancel": True})
    assert (slow.ended.get(timeout=30), visitor.problem, visitor.can_retry) == (3, "Cancelled.", True)
    visitor.handle({"retry": True})
    slow.finish(visitor)
    assert visitor.scene.readout == "9"


def test_thirty_visitors_compute_a_thing_once(slow):
    visitors = [slow.visit("size=4") for _ in range(30)]
    slow.finish(*visitors)
    assert {one.scene.readout for one in visitors} == {"16"}
    assert slow.begun.qsize() == 1


def test_a_job_carries_on_for_those_still_waiting(slow, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE", 60)
    first = slow.visit("size=4")
    slow.begun.get(timeout=30)
    second = slow.visit("size=4")
    first.close()
    second.handle({"set": "present", "value": True})
    slow.finish(second)
    assert (second.scene.readout, slow.begun.qsize()) == ("16", 0)


def test_nothing_is_downloaded_from_a_scene_that_is_being_replaced(slow):
    visitor = slow.visit("size=4")
    assert visitor.handle({"download": "Squares"}) is None
    assert "still being computed" in visitor.notices[0]
    slow.finish(visitor)


def test_the_number_of_jobs_is_bounded(slow, monkeypatch):
    monkeypatch.setattr(jobs, "_places", BoundedSemaphore(1))
    first, second = slow.visit("size=1"), slow.visit("size=2")
    while second.job:
        slow.calls.get(timeout=30)()
    assert "busy" in second.problem
    slow.finish(first)


@pytest.mark.parametrize(("busy_for", "pause"), [(0, 0), (0.2, 0.1), (np.inf, jobs.LONGEST_PAUSE)])
def test_a_job_stands_aside_for_visitors_but_not_for_ever(monkeypatch, busy_for, pause):
    slept = []
    clock = SimpleNamespace(
        sleep=slept.append,
        monotonic=lambda: sum(slept),
        process_time=lambda: min(sum(slept), busy_for),
        thread_time=lambda: 0,
    )
    monkeypatch.setattr(jobs, "time", clock)
    monkeypatch.setattr(jobs, "_processor", BoundedSemaphore())
    job, done = jobs.Threaded(lambda: None), Queue()
    job.start(lambda: (clock.sleep(0.1), job.report(0.5)), done.put)
    done.get(timeout=30)
    assert sum(slept) - 0.1 == pytest.approx(pause, abs=2.5 * jobs.NAP)


def test_a_scene_that_proves_slow_moves_to_a_job(monkeypatch):
    monkeypatch.setattr(jobs, "QUICK", -1)
    calls = Queue()

    def scene(*_):
        working("Counting")(0.1)
        return Scene(type(current()).__name__)

    visitor = Visit(Page("late", Sized, scene), "", Options(), calls.put)
    while visitor.job:
        calls.get(timeout=30)()
    assert visitor.scene.readout == "Threaded"


def test_a_fault_shows_no_traceback_and_keeps_the_settings(caplog):
    visitor = Visit(Page("faulty", Sized, lambda it, _: 1 / 0), "size=2", Options())
    assert ("log" in visitor.problem, visitor.settings.size) == (True, 2)
    assert "ZeroDivisionError" in caplog.text


def test_the_cache_is_bounded():
    big = remembered(lambda k: np.empty(memo.CAPACITY // 3, np.uint8))
    first = weakref.ref(big(0))
    assert big(0) is first()
    for k in range(1, 4):
        big(k)
    assert first() is None


def test_an_upload_reaches_no_other_visitor_and_is_freed_on_leaving():
    mine, theirs = visit("one_cat"), visit("one_cat")
    upload(mine, "bank_file", "bank.csv", BANK)
    assert "item mine10" in said(mine.scene)
    theirs.handle({"set": "bank", "value": "upload"})
    assert "No file" in theirs.problem
    upload(theirs, "bank_file", "bank.csv", BANK.replace("mine", "theirs"))
    assert "item theirs10" in said(theirs.scene)

    bank = weakref.ref(BankSource.of(mine.settings, mine.inputs).read().bank)
    mine.close()
    gc.collect()
    assert bank() is None


def test_a_second_upload_replaces_the_first():
    visitor = visit("one_cat")
    for name in ("mine", "newer"):
        upload(visitor, "bank_file", "bank.csv", BANK.replace("mine", name))
    assert "item newer10" in said(visitor.scene)


def test_uploads_are_refused_by_size_before_they_are_sent():
    gc.collect()
    options = Options(upload_budget=150 * 2**20)
    first, second = visit("one_cat", options=options), visit("one_cat?step=3", options=options)
    announce = {"upload": "bank_file", "name": "big.csv", "size": 90 * 2**20}
    assert not second.handle(announce | {"size": 101 * 2**20})
    assert "limit is 100 MB" in second.notices[0]
    assert first.handle(announce)
    first.handle({"upload": "bank_file", "piece": b64encode(bytes(70 * 2**20)).decode()})
    assert not second.handle(announce)
    assert "150 MB" in second.notices[0]
    assert second.settings.step == 3
    first.close()
    assert second.handle(announce)
    second.close()
