"""Long jobs, and the shared cache, through visits to a page made for the purpose."""

import time
import weakref
from contextlib import suppress
from queue import Empty, Queue
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest

from catlab.ui import jobs, memo, presence, scheduler
from catlab.ui.jobs import current, in_parts, so_far, working
from catlab.ui.memo import remembered
from catlab.ui.options import Options
from catlab.ui.pictures import Dots
from catlab.ui.scene import Page, Scene
from catlab.ui.screen import Screen
from catlab.ui.settings import Settings, Slider
from catlab.ui.visit import Visit
from tests.pages import ask, download, visit


class Sized(Settings):
    size = Slider("Size", 0, (0, 9))


class Slow:
    """A page whose size 0 is instant, and whose other sizes last until they are let go."""

    def __init__(self):
        self.begun, self.ended, self.go, self.calls = Queue(), Queue(), Event(), Queue()
        self.page = Page("slow", "", Sized, lambda it, _: Scene(str(self.square(it.size))))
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
    while scheduler._line:
        time.sleep(0.01)


def test_a_slow_scene_becomes_a_job_and_holds_up_nobody(slow):
    waiting = slow.visit("size=3")
    assert slow.begun.get(timeout=30) == 3
    assert waiting.job.label == "Squaring"
    assert slow.visit().scene.readout == "0"
    slow.finish(waiting)
    assert waiting.scene.readout == "9"


def test_a_slow_download_is_a_job_whose_file_is_collected_once(slow):
    visitor = slow.visit()
    visitor.scene, screen = Scene(downloads={"Squares": lambda: {"area": [slow.square(3)]}}), Screen(visitor)
    state = ask(screen, download="Squares")
    assert (state["reply"], state["job"]["label"]) == ({"later": True}, "Squaring")
    slow.finish(visitor)
    assert ask(screen, collect=True)["reply"]["text"].endswith(("9\n", "9\r\n"))
    assert ask(screen, collect=True)["reply"] is None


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


def test_a_job_stops_while_its_browser_is_away_and_is_done_if_it_comes(slow, monkeypatch):
    monkeypatch.setattr(presence, "ARRIVING", 0)
    monkeypatch.setattr(presence, "_start_watching", lambda: None)
    visitor, connected = slow.visit("size=3"), Event()
    watch = presence.Presence(visitor, connected.is_set, lambda act: act(), brings_files=True)
    slow.begun.get(timeout=30)
    watch.check()
    assert (slow.ended.get(timeout=30), visitor.job.label, visitor.problem) == (3, "Squaring", "")
    connected.set()
    watch.check()
    watch.end()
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
    assert download(visitor, "Squares") is None
    assert "still being computed" in visitor.notices[0]
    slow.finish(visitor)


def test_the_number_of_jobs_is_bounded(slow, monkeypatch):
    monkeypatch.setattr(scheduler, "MAX_JOBS", 1)
    first, second = slow.visit("size=1"), slow.visit("size=2")
    assert ("busy" in second.problem, second.can_retry) == (True, True)
    slow.finish(first)


class Busywork:
    """A page whose size 1 is short. Larger sizes keep the processor busy, and never end."""

    def __init__(self, reports=True):
        self.page, self.calls, self.reports = Page("busy", "", Sized, self.scene), Queue(), reports
        self.visits, self.begun, self.is_over = [], set(), False
        self.holding = set()  # the sizes that are under way, and so hold working memory

    def scene(self, settings, _):
        progress = working("Working", slow=True)
        self.begun.add(settings.size)
        self.holding.add(settings.size)
        try:
            while settings.size > 1 and not self.is_over:
                sum(range(10_000))
                if self.reports:
                    progress(0.01)
        finally:
            self.holding.remove(settings.size)
        return Scene("Done")

    def visit(self, size):
        self.visits.append(Visit(self.page, f"size={size}", Options(), self.calls.put))
        return self.visits[-1]

    def until(self, is_so):
        deadline = time.monotonic() + 30
        while not is_so():
            assert time.monotonic() < deadline
            with suppress(Empty):
                self.calls.get(timeout=0.01)()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.is_over = True
        self.until(lambda: not scheduler._line)


@pytest.mark.parametrize("reports", [True, False])
def test_a_short_job_is_done_while_long_ones_go_on(reports):
    with Busywork(reports) as work:
        long = [work.visit(size) for size in range(2, 10 if reports else 4)]
        short = work.visit(1)
        work.until(lambda: not short.job)
        assert short.scene.readout == "Done"
        assert all(one.job for one in long)


def test_a_job_that_began_slowly_still_goes_before_long_ones_that_came_first():
    def place(used, share):
        it = scheduler.Place(jobs.Job(lambda: None))
        it.used, it._used_in_step, it._share = used, used, share
        return it

    long, slow_starter, new, newer = place(0.04, 0.002), place(0.06, 0.1), place(0, 0), place(0, 0)
    quick = place(0.04, 0.5)
    line = [long, slow_starter, new, newer, quick]
    assert sorted(line, key=scheduler.Place.rank) == [quick, newer, new, slow_starter, long]


def test_few_jobs_hold_memory_at_once_and_none_after_their_visitors_leave(monkeypatch):
    monkeypatch.setattr(scheduler, "LENGTHS", (0.01,))
    monkeypatch.setattr(scheduler, "MEMORY", 2 * scheduler.LEAST)
    with Busywork() as work:
        visits = [work.visit(size) for size in range(2, 10)]
        work.until(lambda: len(work.begun) == 8 and len(work.holding) <= 3)
        work.until(lambda: "waiting behind 7 others" in visits[-1].job.status[0])
        for one in visits:
            one.close()
        work.until(lambda: not work.holding)


def test_jobs_on_large_data_do_not_run_side_by_side():
    class Heavy(Busywork):
        def scene(self, settings, inputs):
            if settings.size > 1:
                large()
            return super().scene(settings, inputs)

    large = remembered(lambda: np.empty(scheduler.MEMORY // scheduler.COPIES, np.uint8))
    with Heavy(reports=False) as work:
        for size in (2, 3, 4):
            work.visit(size)
        short = work.visit(1)
        work.until(lambda: not short.job)
        assert len(work.holding) == 1


def test_jobs_that_were_set_back_finish_with_their_own_results(monkeypatch):
    monkeypatch.setattr(scheduler, "MEMORY", 0)
    monkeypatch.setattr(scheduler, "LENGTHS", (0.1,))
    beginnings = []

    def scene(settings, _):
        progress, began = working("Counting", slow=True), time.thread_time()
        beginnings.append(settings.size)
        while (share := (time.thread_time() - began) / 0.15) < 1:
            progress(share)
        return Scene(str(settings.size))

    with Busywork() as work:
        work.page = Page("counting", "", Sized, scene)
        visits = [work.visit(size) for size in range(3)]
        work.until(lambda: not any(one.job for one in visits))
    assert [one.scene.readout for one in visits] == ["0", "1", "2"]
    assert len(beginnings) > 3


@pytest.mark.parametrize(("busy_for", "pause"), [(0, 0), (0.2, 0.1), (np.inf, scheduler.LONGEST_PAUSE)])
def test_a_long_job_stands_aside_for_visitors_but_not_for_ever(monkeypatch, busy_for, pause):
    slept = []
    clock = SimpleNamespace(
        sleep=slept.append,
        monotonic=lambda: sum(slept),
        process_time=lambda: 1 + min(sum(slept), busy_for),
        thread_time=lambda: 1,
    )
    monkeypatch.setattr(scheduler, "time", clock)
    job, done = jobs.Job(lambda: None), Queue()
    scheduler.start(job, lambda: (clock.sleep(0.1), job.report(0.5)), done.put)
    done.get(timeout=30)
    assert sum(slept) - 0.1 == pytest.approx(pause, abs=2.5 * scheduler.NAP)


def counting(settings, _):
    working("Counting", slow=True)
    for number in in_parts("Counting to three", [1, 2, 3]):
        so_far(lambda number=number: Scene(f"{number} so far"))
    return Scene("All three")


def test_a_scene_shows_its_results_as_they_come_with_or_without_threads(monkeypatch):
    monkeypatch.setattr(jobs, "DRAW_EVERY", -1)
    page, seen, calls, shown = Page("counting", "", Sized, counting), [], Queue(), Queue()
    alone = Visit(page, "", Options(), on_progress=lambda it: seen.append((it.scene.readout, it.job.status)))
    assert seen[-3:] == [(f"{k + 1} so far", ("Counting to three", k / 3)) for k in range(3)]
    assert (alone.job, alone.scene.readout) == (None, "All three")

    served, readouts = (
        Visit(page, "size=1", Options(), lambda call: (calls.put(call), shown.get(timeout=30))),
        [],
    )
    while served.job:
        calls.get(timeout=30)()
        readouts.append(served.scene.readout)
        shown.put(True)
    assert readouts[-4:] == ["1 so far", "2 so far", "3 so far", "All three"]


def test_the_price_of_security_draws_its_points_as_they_come(monkeypatch):
    monkeypatch.setattr(jobs, "DRAW_EVERY", -1)
    drafts = {}

    def note(it):
        if it.job.scene:
            drafts[it.scene] = sum(
                np.size(mark.x) for mark in it.scene.pictures[0].marks if isinstance(mark, Dots)
            )
        if len(drafts) == 3:
            raise jobs.Dropped

    visitor = visit("exposure")
    visitor.on_progress = note
    visitor.change({"view": "price", "seed": 7})
    first, second, third = drafts.values()
    assert first < second < third
    assert all(draft.source.startswith("Simulated") for draft in drafts)


def test_a_host_without_threads_can_drop_a_scene(monkeypatch):
    def drop(_):
        raise jobs.Dropped

    monkeypatch.setattr(jobs, "REPORT_EVERY", -1)
    visitor = Visit(Page("counting", "", Sized, counting), "size=2", Options(), on_progress=drop)
    assert (visitor.job, visitor.problem, visitor.settings.size) == (None, "Cancelled.", 2)
    visitor.on_progress = lambda _: None
    visitor.handle({"retry": True})
    assert visitor.scene.readout == "All three"


def test_a_scene_that_proves_slow_moves_to_a_job(monkeypatch):
    monkeypatch.setattr(jobs, "QUICK", -1)
    calls = Queue()

    def scene(*_):
        working("Counting")(0.1)
        return Scene(type(current()).__name__)

    visitor = Visit(Page("late", "", Sized, scene), "", Options(), calls.put)
    while visitor.job:
        calls.get(timeout=30)()
    assert visitor.scene.readout == "Job"


def test_a_fault_shows_no_traceback_and_keeps_the_settings(caplog):
    visitor = Visit(Page("faulty", "", Sized, lambda it, _: 1 / 0), "size=2", Options())
    assert ("log" in visitor.problem, visitor.settings.size) == (True, 2)
    assert "ZeroDivisionError" in caplog.text


def test_the_cache_is_bounded():
    big = remembered(lambda k: np.empty(memo.CAPACITY // 3, np.uint8))
    first = weakref.ref(big(0))
    assert big(0) is first()
    for k in range(1, 4):
        big(k)
    assert first() is None
