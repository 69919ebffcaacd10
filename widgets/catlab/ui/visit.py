"""One visitor on one page: their settings, their files, and the scene that follows from them."""

import time
from base64 import b64decode
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ..engine.checks import InputError, Question
from . import following
from .address import names_in, read_address, read_value, write_address
from .agenda import Agenda, Cancelled, Later, Task
from .inputs import Inputs
from .jobs import Job
from .memo import forget
from .options import Options
from .scene import Page, Scene
from .scheduler import Busy
from .settings import UPLOAD, Button, Changes, FileInput
from .shared import shared_scene
from .uploads import Arrival, Upload

LOST_UPLOAD = (
    "This page was using an uploaded file. A link cannot carry one, and it is forgotten when its tab is "
    "closed. Choose the file again: your other settings are kept."
)


class Visit:
    """Knows nothing of Bokeh, or of what carries its requests.

    Args:
        later: hands a function from a job's thread to the visit's, then redraws. Without it there are no
            threads, and every call returns with its scene made.
        on_progress: is given the visit a few times a second while a slow scene is made, to show its `job`
            and its `scene` so far. Without threads, it may raise `Dropped` to cancel the job.
    """

    def __init__(
        self,
        page: Page,
        query: str,
        options: Options,
        later: Later | None = None,
        on_progress: Callable[["Visit"], object] = lambda _: None,
    ) -> None:
        self.page, self.options, self.on_progress = page, options, on_progress
        self.settings = options.settings(page.settings)()
        self.inputs = Inputs(offered=options.offered)
        self.scene, self.problem, self.can_retry = Scene(), "", False
        self.notices: list[str] = []
        self.agenda = Agenda(later, self._show_so_far)
        self.heard_at = time.monotonic()
        self._arriving: Arrival | None = None
        self._open(query, keep=())

    @property
    def job(self) -> Job | None:
        """What the visitor is waiting for."""
        return self.agenda.job

    @property
    def uses_upload(self) -> bool:
        return following.uses_upload(self.settings)

    @property
    def holds_files(self) -> bool:
        return bool(self.inputs.uploads or self._arriving)

    @property
    def files(self) -> dict[str, dict[str, Any]]:
        """What the browser shows of each file, and keeps with it for the next page."""
        return {
            control: {"name": it.name, "tag": it.tag, "kept": following.to_keep(self.settings, control)}
            for control, it in self.inputs.uploads.items()
        }

    def handle(self, request: dict[str, Any]) -> Any:
        """Do what the browser asks, and return any reply."""
        controls, self.heard_at = self.settings.controls(), time.monotonic()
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
                case {"lost": _, "name": str(name)}:
                    self.notices = [f"This browser could not keep {name[:100]}. Choose it again."]
                case {"share": str(url)}:
                    from .share import share  # which loads segno

                    query = write_address(self.settings.changed({"present": False}))
                    return share(url, query, self.uses_upload, self.options.class_host)
                case {"cancel": True}:
                    self.agenda.cancel()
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
        scene = partial(shared_scene, self.page, self.settings, self.inputs)
        self.agenda.put("scene", Task(scene, self._show, f"{self.page.name}?{write_address(self.settings)}"))

    def give(self, control: str, value: Any) -> None:
        """Use a value from Python, such as a `Bank` or a path, as an upload. None removes the file."""
        choice = self.settings.controls()[control].choice
        if value is not None:
            name = f"your {control.removesuffix('_file')}"
            self._adopt(control, Upload.of(value, name, self.options.upload_budget))
        elif control in self.inputs.uploads:
            self._replace_upload(control, None)
            in_use = getattr(self.settings, choice) == UPLOAD
            self.change({choice: self.settings.controls()[choice].default} if in_use else {})

    def hear(self, room: Hashable) -> None:
        """Take a live class's answers as they now stand."""
        self.inputs = replace(self.inputs, room=room)
        self.change({})

    def close(self) -> None:
        """Stop the visitor's jobs and free their files. The settings stay, should they come back."""
        self.agenda.cancel()
        self._arriving, self._in_address = None, set(self.settings.values())
        for control in list(self.inputs.uploads):
            self._replace_upload(control, None)
        self.scene = Scene()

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
        self._in_address = names_in(query)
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
            self._arriving = Arrival(request, self.options.upload_budget)
        elif self._arriving:
            self._arriving.add(b64decode(request.get("piece") or ""))
        if (arrival := self._arriving) and arrival.is_whole:
            self._arriving = None
            if arrival.kept is None:
                self._try(control, arrival.upload())
            else:
                self._replace_upload(control, arrival.upload())
                self.change(following.on_return(self.settings, control, arrival.kept, self._in_address))
        return self._arriving is not None

    def _try(self, control: str, upload: Upload) -> None:
        """Check a new file on the side, so that a refusal leaves everything as it was."""
        check = self.settings.controls()[control].check
        settings = self.settings.changed(following.on_upload(self.settings, control))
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

        self.agenda.put(control, Task(judge, decide, f"the check of a {control}"))

    def _adopt(self, control: str, upload: Upload) -> None:
        self._replace_upload(control, upload)
        self.change(following.on_upload(self.settings, control))

    def _replace_upload(self, control: str, upload: Upload | None) -> None:
        uploads = dict(self.inputs.uploads)
        if earlier := uploads.pop(control, None):
            forget(earlier)
        self.inputs = replace(self.inputs, uploads=uploads | ({control: upload} if upload else {}))

    def _show_so_far(self, job: Job) -> None:
        self.scene = job.scene or self.scene
        self.on_progress(self)

    def _show(self, outcome: Scene | InputError) -> None:
        self.scene, self.problem = (outcome, "") if isinstance(outcome, Scene) else (Scene(), str(outcome))
        self.can_retry = isinstance(outcome, Busy | Cancelled)
