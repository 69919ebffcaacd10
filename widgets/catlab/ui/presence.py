"""Notices visitors who have gone, long before their sessions expire, and frees what they were using."""

import logging
import time
from collections.abc import Callable
from functools import cache
from threading import Thread

from .agenda import Later
from .visit import Visit

CHECK_EVERY = 0.4  # seconds
ARRIVING = 2.0  # seconds for which a job runs for a browser that has yet to connect
SILENCE = 180.0  # seconds; a browser with files speaks twice a minute, or once in a hidden tab

_watched: set["Presence"] = set()


class Presence:
    """Watches one visit from the start of its session until `end`.

    Args:
        later: runs a function on the visit's behalf, then redraws.
        brings_files: whether the browser keeps its files and can send them again.
    """

    def __init__(
        self, visit: Visit, is_connected: Callable[[], bool], later: Later, brings_files: bool
    ) -> None:
        self.visit, self.is_connected, self.later, self.brings_files = (
            visit,
            is_connected,
            later,
            brings_files,
        )
        self._stop_after = time.monotonic() + ARRIVING
        _watched.add(self)
        _start_watching()

    def end(self) -> None:
        _watched.discard(self)

    def check(self) -> None:
        visit, now = self.visit, time.monotonic()
        if is_here := self.is_connected():
            self._stop_after = now
        is_gone = not is_here and now > self._stop_after
        if self.brings_files and visit.holds_files and (is_gone or now > visit.heard_at + SILENCE):
            self.later(visit.close)
        elif (job := visit.job) and job.is_dropped != is_gone:
            self.later(visit.agenda.pause if is_gone else visit.agenda.resume)


@cache
def _start_watching() -> None:
    Thread(target=_watch, name="catlab presence", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(CHECK_EVERY)
        for presence in list(_watched):
            try:
                presence.check()
            except Exception:  # one visit's fault must not end the watch on all
                presence.end()
                logging.getLogger(__name__).exception("Could not check on a visit")
