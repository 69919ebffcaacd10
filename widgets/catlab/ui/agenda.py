"""What one visit is having made: at once where that is quick, and otherwise as a job."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from ..engine.checks import InputError
from . import scheduler
from .jobs import Dropped, Hurried, Interrupted, Job, NeedsTime

FAULT = "catlab could not compute this, through a fault of its own. The server's log has the details."

Later = Callable[[Callable[[], None]], object]


class Cancelled(InputError):
    """The visitor, or their host, stopped the job."""


class Task(NamedTuple):
    """`then` is given what `make` returns, or the InputError that says why there is nothing."""

    make: Callable[[], Any]
    then: Callable[[Any], None]
    description: str  # for the log, should it fail


class Agenda:
    """Holds one task under each name. `on_progress` and each `then` are called on the visit's thread."""

    def __init__(self, later: Later | None, on_progress: Callable[[Job], None]) -> None:
        self.later, self._on_progress = later, on_progress
        self._jobs: dict[str, tuple[Job, Task]] = {}

    @property
    def job(self) -> Job | None:
        return next((job for job, _ in list(self._jobs.values())), None)

    def put(self, name: str, task: Task) -> None:
        """Do this task, in place of any that has its name."""
        earlier = self._jobs.pop(name, None)
        if self.later:
            hurried = Hurried()
            try:
                task.then(hurried.do(partial(attempt, task)))
            except NeedsTime:
                self._start(name, task, hurried.label, self.later)
        else:
            self._do(name, task)
        if earlier:  # only now, so that it carries on if the new job is waiting for the same result
            earlier[0].drop()

    def pause(self) -> None:
        """Stop the jobs, but keep them on the agenda."""
        for job, _ in self._jobs.values():
            job.drop()

    def resume(self) -> None:
        for name in list(self._jobs):
            if name in self._jobs and self._jobs[name][0].is_dropped:
                self.put(name, self._jobs[name][1])

    def cancel(self) -> None:
        for name, (job, _) in list(self._jobs.items()):
            self._finish(name, job, Cancelled("Cancelled."))

    def _start(self, name: str, task: Task, label: str, later: Later) -> None:
        def show_progress() -> None:
            if not job.is_dropped:
                self._on_progress(job)

        def hand_over(outcome: object) -> None:
            if not job.is_dropped:
                later(partial(self._finish, name, job, outcome))

        job = Job(lambda: later(show_progress), label)
        self._jobs[name] = job, task
        try:
            scheduler.start(job, partial(attempt, task), hand_over)
        except scheduler.Busy as busy:
            self._finish(name, job, busy)

    def _do(self, name: str, task: Task) -> None:
        job: Job = Job(lambda: self._on_progress(job))
        self._jobs[name] = job, task
        try:
            outcome = job.do(partial(attempt, task))
        except Dropped:
            if job.is_dropped:  # paused, and still on the agenda
                return
            outcome = Cancelled("Cancelled.")
        self._finish(name, job, outcome)

    def _finish(self, name: str, job: Job, outcome: object) -> None:
        if name in self._jobs and self._jobs[name][0] is job:
            job.drop()  # so that progress which is still on its way cannot replace the finished scene
            job.scene = None
            self._jobs.pop(name)[1].then(outcome)


def attempt(task: Task) -> Any:
    """What to give the task's `then`, whatever goes wrong."""
    try:
        return task.make()
    except InputError as error:
        return InputError(str(error))  # without the traceback, which holds on to all that was being computed
    except Interrupted:
        raise
    except Exception:
        logging.getLogger(__name__).exception("Could not make %s", task.description)
        return InputError(FAULT)
