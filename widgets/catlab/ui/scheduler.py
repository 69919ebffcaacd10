"""When each job runs. Jobs are threads that take turns on one processor, and the shortest go first.

A job's length is judged from the time that it has used and the progress that it reports. Jobs of about the
same length go in order of arrival, so twenty long ones finish one by one, and not all at the end.
"""

import platform
import sys
import time
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from threading import Condition, Thread
from typing import TypeVar

from ..engine.checks import InputError
from .jobs import Dropped, Interrupted, Job, Turns
from .weight import weight

MAX_JOBS, MAX_RUNNING = 100, 3
MEMORY = 256 * 2**20  # for the work of jobs that are paused, and again for those that run beside another
LEAST, COPIES = 48 * 2**20, 4  # a job's working memory, as measured: this much, plus copies of what it uses
LENGTHS = (0.5, 3, 60)  # seconds of processor time that divide jobs into levels
TURN = 0.03  # seconds between a job's offers to make way
OVERRUN = 0.25  # seconds without an offer, after which shorter jobs run beside it
NAP, LONGEST_PAUSE = 0.01, 0.5  # seconds; the pause is bounded so that jobs finish on a busy server too
M_ARENA_MAX = -8  # from glibc's malloc.h

T = TypeVar("T")

_changed = Condition()
_line: list["Place"] = []
_arrivals = count()


class Busy(InputError):
    """There is no room for another job just now."""


class SetBack(Interrupted):
    """The job must let go of its memory, and begin again when its turn comes. What it cached is kept."""


def start(job: Job, make: Callable[[], T], on_done: Callable[[T], object]) -> None:
    """Do the job on a thread of its own, from which `on_done` is called."""
    with _changed:
        if len(_line) >= MAX_JOBS:
            raise Busy(f"The server is busy with {MAX_JOBS} long jobs. Try again in a minute.")
        job.turns = place = Place(job)
        _line.append(place)
    _tell_allocator("mallopt", M_ARENA_MAX, 1)  # one pool for all threads, so what a job frees is reused
    Thread(target=place.run, args=(make, on_done), name="catlab job", daemon=True).start()


class Place(Turns):
    """A job's place in the line."""

    def __init__(self, job: Job) -> None:
        self.job, self.arrival = job, next(_arrivals)
        self.has_begun = self.is_aside = False
        self.turn_began: float | None = None  # None without a turn
        self.used = self._used_before_step = self._used_in_step = 0.0  # seconds of processor time
        self.size = LEAST
        self._step, self._share, self._others_used = 0, 0.0, 0.0

    def level(self, least_share: float = 0.05) -> int:
        """How long the job seems. An early report says little, so it counts as at least this share."""
        step = self._used_in_step / max(self._share, least_share)
        # A short step that another job is waiting for must not be held up as part of a long job.
        return bisect(LENGTHS, step if self.job.is_awaited else self.used - self._used_in_step + step)

    def rank(self) -> tuple[int, ...]:
        """Of jobs that have yet to show their length the newest goes first, so no crowd holds it up."""
        if not (self.used or self.has_begun):
            return 0, len(LENGTHS) + 1, -self.arrival
        return self.level(), self.level(least_share=1e-6), self.arrival

    def run(self, make: Callable[[], T], on_done: Callable[[T], object]) -> None:
        try:
            with suppress(Dropped):
                on_done(self._finished(make))
        finally:
            with _changed:
                _line.remove(self)
                _changed.notify_all()
            self.job.turns = Turns()
            if not _line:
                _tell_allocator("malloc_trim", 0)

    def offer(self) -> None:
        size = self.size
        if self.job.step != self._step:
            self._step, self._used_before_step = self.job.step, time.thread_time()
            self.size = LEAST + COPIES * weight(self.job.seen)
        if self.turn_began is not None and (time.monotonic() > self.turn_began + TURN or self.size > size):
            self.used, self._share = time.thread_time(), self.job.share
            self._used_in_step = self.used - self._used_before_step
            if self.used > LENGTHS[0]:
                self._let_visitors_be_served()
            self._take_turn()

    @contextmanager
    def aside(self) -> Iterator[None]:
        with _changed:
            self.is_aside, self.turn_began = True, None
            _changed.notify_all()
        try:
            yield
        finally:
            self.is_aside = False
        self._take_turn()

    def _finished(self, make: Callable[[], T]) -> T:
        while True:
            self._take_turn()
            with suppress(SetBack):
                return self.job.do(make)

    def _take_turn(self) -> None:
        asked, told = time.monotonic(), 0
        while not self._gets_turn(is_kept_waiting=time.monotonic() > asked + 1):
            self.job.stop_if_unwanted()
            if self.ahead != told:
                told = self.ahead
                self.job.on_progress()
        self.has_begun, self.ahead, self._others_used = True, 0, _others_time()

    def _gets_turn(self, is_kept_waiting: bool) -> bool:
        """Take the turn, or else wait a moment for something to change."""
        with _changed:
            had_turn, self.turn_began = self.turn_began is not None, None
            running = [it for it in _line if it.turn_began is not None]
            ready = [it for it in _line if it.turn_began is None and not it.is_aside]
            ready.sort(key=Place.rank)
            able = (it for it in ready if all(map(it._may_run_beside, running)))
            if len(running) < MAX_RUNNING and next(able, None) is self:
                self.turn_began = time.monotonic()
                return True
            if had_turn:
                _changed.notify_all()
            self.ahead = (ready.index(self) + len(running)) * is_kept_waiting
            if self.has_begun and not self._may_keep_memory([it for it in ready if it.has_begun]):
                self.has_begun = False
                raise SetBack
            _changed.wait(OVERRUN)
            return False

    def _may_run_beside(self, other: "Place") -> bool:
        """Some steps report no progress. They cannot be paused, so a short, small job runs beside them."""
        assert other.turn_began is not None
        is_small = self.level() <= 1 and self.size <= MEMORY / (MAX_RUNNING - 1)
        return is_small and time.monotonic() > other.turn_began + OVERRUN

    def _may_keep_memory(self, paused: list["Place"]) -> bool:
        """Those with most work to lose keep theirs: the first of them, however large it is."""
        first = [it for it in paused if it.used > self.used]
        return not first or sum(it.size for it in (self, *first)) <= MEMORY

    def _let_visitors_be_served(self) -> None:
        """Nap while other threads keep working, unless a shorter job could use the time."""
        until = time.monotonic() + LONGEST_PAUSE
        while _others_time() > self._others_used + NAP / 2 and time.monotonic() < until:
            if any(it.level() < self.level() and not it.is_aside for it in list(_line)):
                return
            self._others_used = _others_time()
            time.sleep(NAP)


def _others_time() -> float:
    return time.process_time() - time.thread_time()


def _tell_allocator(function: str, *arguments: int) -> None:
    """glibc keeps whatever each thread has freed, unless it is told otherwise."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        import ctypes  # which a browser's Python may lack

        getattr(ctypes.CDLL(None), function)(*arguments)
