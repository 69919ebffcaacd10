"""Work that may be slow.

A scene is first made while its visitor waits. If it proves slow, or says that it will be, it is begun again
as a job on a thread, which shows progress and can be dropped. Jobs take turns on one processor, and
stand aside while the server is busy with other visitors.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from threading import BoundedSemaphore, Semaphore, Thread
from typing import Any, TypeVar

from ..engine.checks import InputError
from ..engine.running import Progress
from .scene import Scene

QUICK, TURN, REPORT_EVERY, PATIENCE = 0.12, 0.05, 0.25, 1.0  # seconds
NAP, LONGEST_PAUSE = 0.01, 0.5  # seconds; the pause is bounded so that jobs finish on a busy server too
MAX_JOBS = 100

T = TypeVar("T")

_places, _processor = BoundedSemaphore(MAX_JOBS), Semaphore()


class NeedsTime(Exception):
    """The scene should be made as a job."""


class Dropped(Exception):
    """Nobody wants this job's scene any more."""


class Busy(InputError):
    """There is no room for another job just now."""


class Work:
    """The making of one scene. This plain kind takes as long as it takes, as in a script or at start-up."""

    label, share = "Working", 0.0
    awaited_until = 0.0  # others say so for as long as they wait for something that this is computing
    whole: tuple[str, float] | None = None  # what to show instead, during a job of many parts

    seen: dict[Any, Any] | None = None

    def do(self, make: Callable[[], T]) -> T:
        token, self.seen = _current.set(self), {}
        try:
            return make()
        finally:
            _current.reset(token)
            self.seen = None

    def begin(self, label: str, slow: bool) -> None:
        self.label, self.share = label, 0.0

    def report(self, share: float) -> None:
        self.share = share

    def show(self, draw: Callable[[], Scene]) -> None:
        """Only a job shows a scene before it is finished."""

    def wait_for(self, other: "Work") -> None:
        """Pause while another job computes something that this one needs."""
        other.awaited_until = time.monotonic() + PATIENCE
        time.sleep(TURN)

    @contextmanager
    def idle(self) -> Iterator[None]:
        """Leave the processor to others while waiting, as on a download."""
        yield


class Hurried(Work):
    """While the visitor waits."""

    def __init__(self) -> None:
        self.deadline = time.thread_time() + QUICK

    def begin(self, label: str, slow: bool) -> None:
        super().begin(label, slow)
        if slow:
            raise NeedsTime

    def report(self, share: float) -> None:
        if share < 0.8 and time.thread_time() > self.deadline:
            raise NeedsTime

    def wait_for(self, other: Work) -> None:
        self.label, other.awaited_until = other.label, time.monotonic() + PATIENCE
        raise NeedsTime


class Job(Work):
    """Work that shows its progress, and can be dropped."""

    def __init__(self, on_progress: Callable[[], object], label: str = Work.label) -> None:
        self.on_progress, self.label, self.dropped = on_progress, label, False
        self.scene: Scene | None = None
        self._reported = self._drawn = time.monotonic()

    def drop(self) -> None:
        self.dropped = True

    def report(self, share: float) -> None:
        self.share = share
        if not self.dropped and time.monotonic() > self._reported + REPORT_EVERY:
            self._reported = time.monotonic()
            self.on_progress()

    def show(self, draw: Callable[[], Scene]) -> None:
        if not self.dropped and time.monotonic() > self._drawn + TURN:
            self.scene = draw()
            self._reported = self._drawn = time.monotonic()
            self.on_progress()


class Threaded(Job):
    """On a thread. `on_progress` and `on_done` are called from it."""

    def __init__(self, on_progress: Callable[[], object], label: str = Work.label) -> None:
        super().__init__(on_progress, label)
        self._has_turn = self._idle = False
        self._turn_began, self._others_used = time.monotonic(), 0.0

    def start(self, make: Callable[[], Any], on_done: Callable[[Any], object]) -> None:
        def run() -> None:
            try:
                self._take_turn()
                result = self.do(make)
                if not self.dropped:
                    on_done(result)
            except Dropped:
                pass
            finally:
                self._give_turn()
                _places.release()

        if not _places.acquire(blocking=False):
            on_done(Busy(f"The server is busy with {MAX_JOBS} long jobs. Try again in a minute."))
        else:
            Thread(target=run, daemon=True).start()

    def begin(self, label: str, slow: bool) -> None:
        super().begin(label, slow)
        self.report(0)

    def report(self, share: float) -> None:
        self._stop_if_unwanted()
        super().report(share)
        if time.monotonic() > self._turn_began + TURN:
            self._stand_aside()
            self._give_turn()
            time.sleep(0.001)  # long enough for another job to wake
        self._take_turn()

    def wait_for(self, other: Work) -> None:
        with self.idle():
            super().wait_for(other)
            self.label = other.label
            self.report(other.share)

    @contextmanager
    def idle(self) -> Iterator[None]:
        self._give_turn()
        self._idle = True
        try:
            yield
        finally:
            self._idle = False
        self._take_turn()

    def _stop_if_unwanted(self) -> None:
        if self.dropped and time.monotonic() > self.awaited_until:
            raise Dropped

    def _stand_aside(self) -> None:
        """Nap while other threads keep working. No other job has the turn, so they are serving visitors."""
        until = time.monotonic() + LONGEST_PAUSE
        while self._has_turn and _others_time() > self._others_used + NAP / 2 and time.monotonic() < until:
            self._others_used = _others_time()
            time.sleep(NAP)

    def _take_turn(self) -> None:
        while not (self._has_turn or self._idle):
            self._stop_if_unwanted()
            self._has_turn = _processor.acquire(timeout=0.5)
            self._turn_began, self._others_used = time.monotonic(), _others_time()

    def _give_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _processor.release()


def _others_time() -> float:
    return time.process_time() - time.thread_time()


_current = ContextVar("work", default=Work())  # noqa: B039  (it keeps nothing between scenes)


def current() -> Work:
    return _current.get()


def working(label: str, slow: bool = False) -> Progress:
    """Say what is about to be computed, and get the callback for its progress."""
    work = current()
    work.begin(label, slow)
    return work.report


def waiting() -> AbstractContextManager[None]:
    """Leave the processor to others meanwhile, as during a download."""
    return current().idle()


def so_far(draw: Callable[[], Scene]) -> None:
    """Offer the scene as it stands. `draw` is called only if the visitor has been kept waiting."""
    current().show(draw)


def in_parts(label: str, parts: Sequence[T]) -> Iterator[T]:
    """Show one bar for all the parts, and not one for each."""
    work = current()
    for done, part in enumerate(parts):
        work.whole = label, done / len(parts)
        yield part
    work.whole = None
