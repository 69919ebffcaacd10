"""One visitor on one page: their settings, their files, and the scene that follows from them."""

import logging
import re
from base64 import b64decode
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from ..data.writing import to_csv
from ..engine.checks import InputError, Question
from . import scheduler
from .address import read_address, read_value, write_address
from .inputs import Inputs
from .jobs import Dropped, Hurried, Interrupted, Job, NeedsTime
from .memo import forget
from .options import Options
from .scene import Page, Scene
from .settings import UPLOAD, Button, Changes, FileInput, Settings
from .uploads import Arrival, Upload

LOST_UPLOAD = (
    "This page was using an uploaded file. A link cannot carry one, and the server forgets it when the "
    "connection ends. Choose the file again: your other settings are kept."
)
FAULT = "catlab could not compute this, through a fault of its own. The server's log has the details."

T = TypeVar("T")
Later = Callable[[Callable[[], None]], object]
Then = Callable[[Any], None]


class Visit:
    """Knows nothing of Bokeh, or of what carries its requests.

    Args:
        later: hands a function from a job's thread to the visit's, then redraws. Without it there are no
            threads, and every call returns with its scene made.
        on_progress: without threads, is given the visit a few times a second while a slow scene is made,
            to show its `job` and its `scene` so far. It may raise `Dropped` to cancel the job.
    """

    def __init__(
        self,
        page: Page,
        query: str,
        options: Options,
        later: Later | None = None,
        on_progress: Callable[["Visit"], object] = lambda _: None,
    ) -> None:
        self.page, self.options, self.later, self.on_progress = page, options, later, on_progress
        self.settings = options.settings(page.settings)()
        self.inputs = Inputs(offered=options.offered)
        self.scene, self.problem, self.can_retry = Scene(), "", False
        self.notices: list[str] = []
        self._jobs: dict[str, Job] = {}  # the scene's under "", and a new file's check under its control
        self._arriving: Arrival | None = None
        self._open(query, keep=())

    @property
    def job(self) -> Job | None:
        """What the visitor is waiting for."""
        return next(iter(self._jobs.values()), None)

    @property
    def uses_upload(self) -> bool:
        return UPLOAD in self.settings.values().values()

    def handle(self, request: dict[str, Any]) -> Any:
        """Do what the browser asks, and return any reply."""
        controls = self.settings.controls()
        try:
            match request:
                case {"set": str(name), "value": value}:
                    self.handle({"change": {name: value}})
                case {"change": dict(values)} if values.keys() <= self.settings.values().keys():
                    self.change({name: read_value(controls[name], str(it)) for name, it in values.items()})
                case {"press": str(name)} if type(controls.get(name)) is not FileInput:
                    self._press(name, request)
                case {"open": str(query)}:
                    self._open(query, keep=("present", "embed"))
                case {"upload": str(name)} if isinstance(controls.get(name), FileInput):
                    return self._receive(name, request)
                case {"remove": str(name)} if name in self.inputs.uploads:
                    self.give(name, None)
                case {"download": _} if self.job:
                    raise InputError(
                        "These results are still being computed. Download them when they are in."
                    )
                case {"download": str(title)} if title in self.scene.downloads:
                    return {"name": self.file_name(title), "text": to_csv(self.scene.downloads[title]())}
                case {"share": str(url)}:
                    from .share import share  # which loads segno

                    query = write_address(self.settings.changed({"present": False}))
                    return share(url, query, self.uses_upload, self.options.class_host)
                case {"cancel": True}:
                    self._cancel()
                case {"retry": True}:
                    self.change({}, self.settings.pressed)
        except InputError as error:
            self._arriving, self.notices = None, [str(error)]
        except ValueError as legal:
            self.notices = [f"That value must be {legal}."]
        return None

    def change(self, changes: Changes, pressed: str = "") -> None:
        """Change these settings to these legal values, and make the scene."""
        self.settings, self.notices = self.settings.changed(changes), []
        self.settings.pressed = pressed
        self.problem, self.can_retry = "", False
        self._run("", partial(self.page.scene, self.settings, self.inputs), self._show)

    def give(self, control: str, value: Any, name: str = "") -> None:
        """Use a value from Python, such as a `Bank`, as if it were uploaded here. None removes the file."""
        choice = self.settings.controls()[control].choice
        if value is not None:
            self._adopt(control, Upload(name or f"your {control.removesuffix('_file')}", value))
        elif control in self.inputs.uploads:
            self._replace_upload(control, None)
            in_use = getattr(self.settings, choice) == UPLOAD
            self.change({choice: self.settings.controls()[choice].default} if in_use else {})

    def hear(self, room: Hashable) -> None:
        """Take a live class's answers as they now stand."""
        self.inputs = replace(self.inputs, room=room)
        self.change({})

    def close(self) -> None:
        self._cancel()
        for control in list(self.inputs.uploads):
            self._replace_upload(control, None)
        self.scene, self._arriving = Scene(), None

    def file_name(self, title: str) -> str:
        simulated = "simulated " if self.scene.source.startswith("Simulated") else ""
        return re.sub(r"[^a-z0-9]+", "-", f"{self.page.name} {simulated}{title}".lower()).strip("-")

    def _press(self, name: str, request: Mapping[str, Any]) -> None:
        button = self.settings.controls().get(name)
        if isinstance(button, Button):
            # A step back starts from the step in view, which a short test may have cut.
            limits = self.scene.limits.items()
            in_view = self.settings.changed({it: min(getattr(self.settings, it), top) for it, top in limits})
            in_view.pressed_value = request.get("value")
            self.change(button.change(in_view), pressed=name)

    def _open(self, query: str, keep: tuple[str, ...]) -> None:
        kept = {name: getattr(self.settings, name) for name in keep}
        self.settings, complaints = read_address(type(self.settings), query)
        self.change(kept)
        if complaints:
            self.notices = [
                f"In the address, {'; '.join(complaints[:10])}. Defaults stand in for bad values."
            ]
        if self.uses_upload and not self.inputs.uploads:
            self.notices.append(LOST_UPLOAD)

    def _receive(self, control: str, request: Mapping[str, Any]) -> bool:
        """Take the next piece of a file, and say whether more are wanted."""
        if "size" in request:
            size = max(int(request["size"]), 0)
            self._arriving = Arrival(str(request["name"]), size, self.options.upload_budget)
        elif self._arriving:
            self._arriving.add(b64decode(request.get("piece") or ""))
        if self._arriving and self._arriving.is_whole:
            upload, self._arriving = self._arriving.upload(), None
            self._try(control, upload)
        return self._arriving is not None

    def _try(self, control: str, upload: Upload) -> None:
        """Check a new file on the side, so that a refusal leaves everything as it was."""
        check = self.settings.controls()[control].check
        settings = self.settings.changed(self._changes_after_upload(control))
        inputs = replace(self.inputs, uploads={**self.inputs.uploads, control: upload})

        def judge() -> None:
            with suppress(Question):  # the scene will ask it, beside the settings that answer it
                check(settings, inputs)

        def decide(refusal: InputError | None) -> None:
            if refusal:
                forget(upload)
                self.notices = [str(refusal)]
            else:
                self._adopt(control, upload)

        self._run(control, judge, decide)

    def _changes_after_upload(self, control: str) -> Changes:
        controls = self.settings.controls()
        file_input = controls[control]
        unread = {name: controls[name].default for name in file_input.reading}
        return {file_input.choice: UPLOAD, **unread, **file_input.change(self.settings)}

    def _adopt(self, control: str, upload: Upload) -> None:
        self._replace_upload(control, upload)
        self.change(self._changes_after_upload(control))

    def _replace_upload(self, control: str, upload: Upload | None) -> None:
        uploads = dict(self.inputs.uploads)
        if earlier := uploads.pop(control, None):
            forget(earlier)
        self.inputs = replace(self.inputs, uploads=uploads | ({control: upload} if upload else {}))

    def _run(self, slot: str, make: Callable[[], T], then: Callable[[T | InputError], None]) -> None:
        """Make something, at once or as a job, in place of what this slot was making."""
        earlier = self._jobs.pop(slot, None)
        attempt = partial(_attempt, make, self.page.name, self.settings)
        if self.later:
            hurried = Hurried()
            try:
                then(hurried.do(attempt))
            except NeedsTime:
                self._start_job(slot, attempt, then, hurried.label, self.later)
        else:
            self._do_job(slot, attempt, then)
        if earlier:  # only now, so that it carries on if the new scene is waiting for the same result
            earlier.drop()

    def _start_job(self, slot: str, make: Callable[[], Any], then: Then, label: str, later: Later) -> None:
        def finish(outcome: object) -> None:
            if self._jobs.get(slot) is job:
                del self._jobs[slot]
                then(outcome)

        job = self._jobs[slot] = Job(lambda: later(self._show_so_far), label)
        try:
            scheduler.start(job, make, lambda outcome: job.is_dropped or later(partial(finish, outcome)))
        except scheduler.Busy as busy:
            finish(busy)

    def _do_job(self, slot: str, make: Callable[[], Any], then: Then) -> None:
        def show_progress() -> None:
            self._show_so_far()
            self.on_progress(self)

        job = self._jobs[slot] = Job(show_progress)
        try:
            outcome = job.do(make)
        except Dropped:
            self._cancel()
        else:
            del self._jobs[slot]
            then(outcome)

    def _show_so_far(self) -> None:
        if (job := self._jobs.get("")) and job.scene:
            self.scene = job.scene

    def _cancel(self) -> None:
        if "" in self._jobs:
            self.scene, self.problem, self.can_retry = Scene(), "Cancelled.", True
        while self._jobs:
            self._jobs.popitem()[1].drop()

    def _show(self, outcome: Scene | InputError) -> None:
        self.scene, self.problem = (outcome, "") if isinstance(outcome, Scene) else (Scene(), str(outcome))
        self.can_retry = isinstance(outcome, scheduler.Busy)


def _attempt(make: Callable[[], T], page: str, settings: Settings) -> T | InputError:
    """What is made, or why it cannot be."""
    try:
        return make()
    except InputError as error:
        return InputError(str(error))  # without the traceback, which holds on to all that was being computed
    except Interrupted:
        raise
    except Exception:
        logging.getLogger(__name__).exception("No scene for %s?%s", page, write_address(settings))
        return InputError(FAULT)
