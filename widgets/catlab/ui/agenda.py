"""What one visit is having made: at once where that is quick, and otherwise as a job."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ..engine.checks import InputError
from . import scheduler
from .jobs import Dropped, Hurried, Interrupted, Job, NeedsTime

FAULT = "catlab could not compute this, through a fault of its own. The server's log has the details."

T = TypeVar("T")
Later = Callable[[Callable[[], None]], object]
Then = Callable[[Any], None]


class Cancelled(InputError):
    """The visitor, or their host, stopped the job."""


class Agenda:
    """Holds one job under each name. `on_progress` and each `then` are called on the visit's thread."""

    def __init__(self, later: Later | None, on_progress: Callable[[Job], None]) -> None:
        self.later, self._on_progress = later, on_progress
        self._jobs: dict[str, tuple[Job, Then]] = {}

    @property
    def job(self) -> Job | None:
        return next((job for job, _ in self._jobs.values()), None)

    def make(
        self, name: str, what: Callable[[], T], then: Callable[[T | InputError], None], log: str
    ) -> None:
        """Make this in place of whatever had its name. `log` describes it, should it fail."""
        earlier = self._jobs.pop(name, None)
        attempt = partial(_attempt, what, log)
        if self.later:
            hurried = Hurried()
            try:
                then(hurried.do(attempt))
            except NeedsTime:
                self._start(name, attempt, then, hurried.label, self.later)
        else:
            self._do(name, attempt, then)
        if earlier:  # only now, so that it carries on if the new job is waiting for the same result
            earlier[0].drop()

    def cancel(self) -> None:
        for name, (job, _) in list(self._jobs.items()):
            job.drop()
            self._finish(name, job, Cancelled("Cancelled."))

    def _start(self, name: str, attempt: Callable[[], Any], then: Then, label: str, later: Later) -> None:
        def show_progress() -> None:
            if not job.is_dropped:
                self._on_progress(job)

        def hand_over(outcome: object) -> None:
            if not job.is_dropped:
                later(partial(self._finish, name, job, outcome))

        job = Job(lambda: later(show_progress), label)
        self._jobs[name] = job, then
        try:
            scheduler.start(job, attempt, hand_over)
        except scheduler.Busy as busy:
            self._finish(name, job, busy)

    def _do(self, name: str, attempt: Callable[[], Any], then: Then) -> None:
        job: Job = Job(lambda: self._on_progress(job))
        self._jobs[name] = job, then
        try:
            outcome = job.do(attempt)
        except Dropped:
            outcome = Cancelled("Cancelled.")
        self._finish(name, job, outcome)

    def _finish(self, name: str, job: Job, outcome: object) -> None:
        if name in self._jobs and self._jobs[name][0] is job:
            job.drop()  # so that progress which is still on its way cannot replace the finished scene
            self._jobs.pop(name)[1](outcome)


def _attempt(make: Callable[[], T], log: str) -> T | InputError:
    """What is made, or why it cannot be."""
    try:
        return make()
    except InputError as error:
        return InputError(str(error))  # without the traceback, which holds on to all that was being computed
    except Interrupted:
        raise
    except Exception:
        logging.getLogger(__name__).exception("Could not make %s", log)
        return InputError(FAULT)
