"""One visit in a web worker, which has no threads and hears nothing while it computes."""

import gc
import json
import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from jinja2 import ModuleLoader

from ..data.bank_columns import BankTable
from ..studies import lesson
from ..ui.jobs import POLL_EVERY, Dropped, Turns
from ..ui.markup import TEMPLATES
from ..ui.options import Offered, Options
from ..ui.scene import Page
from ..ui.screen import Screen
from ..ui.uploads import Upload
from ..ui.visit import Visit

# The build puts these beside this file.
PREPARED, COMPILED = (Path(__file__).with_name(name) for name in ("prepared.pickle", "templates"))


@dataclass(frozen=True)
class Prepared:
    """What the build did for the browser, as it needs pandas or is slow."""

    banks: dict[str, BankTable]
    replayed: dict[float, list[int]]


class WorkerHost(Turns):
    """A long scene gives way to the next request, and begins again if that did not replace it.

    Args:
        post: sends a state to the stage.
        is_overtaken: says whether the stage has sent a newer request.
    """

    def __init__(self, post: Callable[[str], object], is_overtaken: Callable[[], bool]) -> None:
        self._post, self._is_overtaken = post, is_overtaken
        self._screen: Screen | None = None
        self._asked, self._owes_reply, self._next_look = None, False, 0.0

    def open(self, page: Page, query: str, options: Options, is_on_show: bool) -> None:
        """A scene that is on show already, from the HTML, is not hidden behind its own progress."""
        visit = Visit(
            page, query, options, on_progress=(lambda _: None) if is_on_show else self._show_progress
        )
        visit.on_progress = self._show_progress
        self._finish(self._screen_of(visit).state())

    def answer(self, text: str) -> None:
        assert self._screen
        request = json.loads(text)
        self._asked, self._owes_reply = request.get("id"), "download" in request
        state = self._screen.answer(text)
        self._owes_reply = False
        self._finish(state)

    def offer(self) -> None:
        if time.monotonic() > self._next_look:
            self._next_look = time.monotonic() + POLL_EVERY
            if self._is_overtaken():
                self._pause()

    def _pause(self) -> NoReturn:
        assert self._screen
        self._screen.visit.agenda.pause()
        raise Dropped

    def _screen_of(self, visit: Visit) -> Screen:
        """A long opening scene shows its progress before the visit's constructor has returned."""
        self._screen = self._screen or Screen(visit)
        return self._screen

    def _show_progress(self, visit: Visit) -> None:
        assert visit.job
        if self._owes_reply:  # which will say to collect the file later
            self._pause()
        visit.job.turns = self
        # This counts as the answer, which frees the stage to send its next request.
        self._post(json.dumps(json.loads(self._screen_of(visit).state()) | {"asked": self._asked}))
        self.offer()

    def _finish(self, state: str) -> None:
        assert self._screen
        self._post(state)
        if self._screen.visit.job and not self._is_overtaken():
            self._screen.visit.agenda.resume()
            self._post(self._screen.state())


def start(
    name: str, query: str, is_on_show: bool, post: Callable[[str], object], is_overtaken: Callable[[], bool]
) -> WorkerHost:
    prepared: Prepared = pickle.loads(PREPARED.read_bytes())
    TEMPLATES.loader = ModuleLoader(COMPILED)
    lesson.REPLAYED.update(prepared.replayed)
    offered = Offered({"bank_file": {file: Upload(file, table) for file, table in prepared.banks.items()}})
    page = import_module(f"..apps.{name}", __package__).PAGE
    gc.freeze()  # what is loaded by now stays for good, so collections need not walk it
    gc.enable()
    host = WorkerHost(post, is_overtaken)
    host.open(page, query, Options(data=offered, takes_uploads=False), is_on_show)
    return host
