"""The making of a scene that may be slow. A page says what it is doing with the functions at the end.

A scene is first made while its visitor waits. If it proves slow, or says that it will be, it is begun again
as a job, which shows its progress and can be dropped. When each job runs is up to scheduler.py.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, TypeVar

from ..engine.running import Progress
from .scene import Scene

QUICK = 0.12  # seconds of processor time for which a visitor may hold up the others
REPORT_EVERY, DRAW_EVERY, POLL_EVERY = 0.25, 0.1, 0.05  # seconds
PATIENCE = 1.0  # seconds for which a dropped job carries on after someone last waited for its result

T = TypeVar("T")


class Interrupted(Exception):
    """Unwinds a scene from inside its progress callback. Nothing is wrong with the scene."""


class NeedsTime(Interrupted):
    """The scene should be made as a job."""


class Dropped(Interrupted):
    """Nobody wants this job's scene any more."""


class Turns:
    """How work shares the processor. Alone on its thread, it need not."""

    ahead = 0  # jobs that it is waiting behind

    def offer(self) -> None:
        """Let others run, if it is their turn."""

    def aside(self) -> AbstractContextManager[None]:
        """Do without a turn for a while."""
        return nullcontext()


class Work:
    """The making of one scene. This plain kind takes as long as it takes, as in a script or at start-up."""

    label, share, step = "Working", 0.0, 0  # `step` counts the labels so far
    whole: tuple[str, float] | None = None  # what to show instead, during a job of many parts
    seen: dict[Any, Any] | None = None  # the cached results that this scene has used
    turns = Turns()

    def do(self, make: Callable[[], T]) -> T:
        token, self.seen, self.whole = _current.set(self), {}, None
        try:
            return make()
        finally:
            _current.reset(token)
            self.seen = None

    def begin(self, label: str, slow: bool) -> None:
        self.label, self.step = label, self.step + 1
        self.report(0)

    def report(self, share: float) -> None:
        self.share = share

    def show(self, draw: Callable[[], Scene]) -> None:
        """Only a job shows a scene before it is finished."""

    def wait_for(self, other: "Job") -> None:
        """Pause while another job computes something that this work needs."""
        other.keep_going()
        time.sleep(POLL_EVERY)


class Hurried(Work):
    """While the visitor waits, and so does everyone else."""

    def __init__(self) -> None:
        self._deadline = time.thread_time() + QUICK

    def begin(self, label: str, slow: bool) -> None:
        super().begin(label, slow)
        if slow:
            raise NeedsTime

    def report(self, share: float) -> None:
        if share < 0.8 and time.thread_time() > self._deadline:
            raise NeedsTime

    def wait_for(self, other: "Job") -> None:
        self.label = other.label
        other.keep_going()
        raise NeedsTime


class Job(Work):
    """Work that can be watched and dropped. `on_progress` is called from the thread that does it."""

    def __init__(self, on_progress: Callable[[], object], label: str = Work.label) -> None:
        self.on_progress, self.label, self.is_dropped = on_progress, label, False
        self.scene: Scene | None = None  # so far
        self._reported = self._drawn = self._awaited_until = time.monotonic()

    @property
    def status(self) -> tuple[str, float]:
        """What to tell the visitor, and the share that is done."""
        label, share = self.whole or (self.label, self.share)
        ahead = self.turns.ahead
        return (f"{label} (waiting behind {ahead} other{'s' * (ahead > 1)})" if ahead else label), share

    @property
    def is_awaited(self) -> bool:
        return time.monotonic() < self._awaited_until

    def keep_going(self) -> None:
        """Someone else needs what this job is computing."""
        self._awaited_until = time.monotonic() + PATIENCE

    def drop(self) -> None:
        self.is_dropped = True

    def stop_if_unwanted(self) -> None:
        if self.is_dropped and not self.is_awaited:
            raise Dropped

    def report(self, share: float) -> None:
        self.share = share
        self.stop_if_unwanted()
        if not self.is_dropped and time.monotonic() > self._reported + REPORT_EVERY:
            self._reported = time.monotonic()
            self.on_progress()
        self.turns.offer()

    def show(self, draw: Callable[[], Scene]) -> None:
        if not self.is_dropped and time.monotonic() > self._drawn + DRAW_EVERY:
            self.scene = draw()
            self._reported = self._drawn = time.monotonic()
            self.on_progress()

    def wait_for(self, other: "Job") -> None:
        self.label = other.label
        self.report(other.share)
        super().wait_for(other)


_current = ContextVar("work", default=Work())  # noqa: B039  (it keeps nothing between scenes)


def current() -> Work:
    return _current.get()


def working(label: str, slow: bool = False) -> Progress:
    """Say what is about to be computed, and get the callback for its progress."""
    work = current()
    work.begin(label, slow)
    return work.report


def in_parts(label: str, parts: Sequence[T]) -> Iterator[T]:
    """Show one bar for all the parts, and not one for each."""
    work = current()
    for done, part in enumerate(parts):
        work.whole = label, done / len(parts)
        yield part
    work.whole = None


def so_far(draw: Callable[[], Scene]) -> None:
    """Offer the scene as it stands. `draw` is called only if the visitor is being kept waiting."""
    current().show(draw)


def waiting() -> AbstractContextManager[None]:
    """Leave the processor to others meanwhile, as during a download."""
    return current().turns.aside()
