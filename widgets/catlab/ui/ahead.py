"""Slow results that a visitor will probably want next, computed before they ask."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock

from cachetools import LRUCache

from . import scheduler
from .agenda import Task, attempt
from .jobs import Hurried, Job, current

_busy = Lock()  # one at a time, so that a crowd cannot fill the line with guesses
_begun: LRUCache[Hashable, bool] = LRUCache(64)


def work_ahead(key: Hashable, compute: Callable[[], object]) -> None:
    """Begin `compute`, which fills the cache, once for this key. Only a host that runs jobs does so."""
    if not isinstance(current(), Hurried) or key in _begun or not _busy.acquire(blocking=False):
        return
    # A refusal is dropped: whoever asks for that result will be told.
    task = Task(compute, lambda _: _busy.release(), "results ahead of time")
    try:
        scheduler.start(Job(lambda: None), partial(attempt, task), task.then)
        _begun[key] = True
    except scheduler.Busy:
        _busy.release()
