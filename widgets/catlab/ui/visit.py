"""One visitor on one page: their settings, their files, and the scene that follows from them."""

import logging
import re
from base64 import b64decode
from collections.abc import Callable
from functools import partial
from typing import Any

from ..data.writing import to_csv
from ..engine.checks import InputError
from .address import read_address, read_value, write_address
from .jobs import Dropped, Hurried, Job, NeedsTime, Work
from .memo import forget
from .scene import Page, Scene
from .settings import UPLOAD, Button, Changes, FileInput
from .share import share
from .uploads import Upload, Uploads

LOST_UPLOAD = (
    "This page was using an uploaded file. A link cannot carry one, and the server forgets it when the "
    "connection ends. Choose the file again: your other settings are kept."
)

Later = Callable[[Callable[[], None]], object]


class Visit:
    """Knows nothing of Bokeh.

    Args:
        later: hands a function from a job's thread to the visit's, then redraws. Without it, no jobs.
    """

    def __init__(self, page: Page, query: str, later: Later | None = None) -> None:
        self.page, self.later = page, later
        self.settings = page.settings()
        self.scene, self.problem = Scene(), ""
        self.notices: list[str] = []
        self.uploads = Uploads()
        self.job: Job | None = None
        self.arriving: Upload | None = None
        self.can_retry = False
        self._open(query, keep=())

    @property
    def uses_upload(self) -> bool:
        return UPLOAD in self.settings.values().values()

    def handle(self, request: dict[str, Any]) -> Any:
        """Do what the browser asks, and return any reply."""
        controls = self.settings.controls()
        try:
            match request:
                case {"set": str(name), "value": value} if name in self.settings.values():
                    self._change({name: read_value(controls[name], str(value))})
                case {"press": str(name)} if isinstance(controls.get(name), Button):
                    # A step back starts from the step in view, which a short test may have cut.
                    in_view = {
                        it: min(getattr(self.settings, it), top) for it, top in self.scene.limits.items()
                    }
                    self._change(controls[name].change(self.settings.changed(in_view)), pressed=name)
                case {"open": str(query)}:
                    self._open(query, keep=("present", "embed"))
                case {"upload": str(name)} if isinstance(controls.get(name), FileInput):
                    return self._receive(name, controls[name], request)
                case {"download": _} if self.job:
                    raise InputError(
                        "These results are still being computed. Download them when they are in."
                    )
                case {"download": str(title)} if title in self.scene.downloads:
                    return {"name": self.file_name(title), "text": to_csv(self.scene.downloads[title]())}
                case {"share": str(url)}:
                    return share(
                        url, write_address(self.settings.changed({"present": False})), self.uses_upload
                    )
                case {"cancel": True} if self.job:
                    self._drop_job()
                    self._finish("Cancelled.", can_retry=True)
                case {"retry": True}:
                    self._change({}, self.settings.pressed)
        except InputError as error:
            self.arriving, self.notices = None, [str(error)]
        except ValueError as legal:
            self.notices = [f"That value must be {legal}."]
        return None

    def close(self) -> None:
        self._drop_job()
        self._replace_uploads({})
        self.scene, self.arriving = Scene(), None

    def file_name(self, title: str) -> str:
        simulated = "simulated " if self.scene.source.startswith("Simulated") else ""
        return re.sub(r"[^a-z0-9]+", "-", f"{self.page.name} {simulated}{title}".lower()).strip("-")

    def _open(self, query: str, keep: tuple[str, ...]) -> None:
        settings, complaints = read_address(self.page.settings, query)
        kept = {name: getattr(self.settings, name) for name in keep}
        self.settings = settings
        self._change(kept)
        if complaints:
            self.notices = [
                f"In the address, {'; '.join(complaints[:10])}. Defaults stand in for bad values."
            ]
        if self.uses_upload and not self.uploads.files:
            self.notices.append(LOST_UPLOAD)

    def _receive(self, name: str, control: FileInput, request: dict[str, Any]) -> bool:
        """Take the next piece of a file, and say whether more are wanted."""
        if "size" in request:
            self.arriving = Upload(str(request["name"]), max(int(request["size"]), 0), control.read)
        elif self.arriving:
            if not request.get("piece"):
                raise InputError(f"{self.arriving.name} could not be read to its end. Choose it again.")
            self.arriving.add(b64decode(request["piece"]))
        if self.arriving and self.arriving.is_whole:
            self._drop_job()
            self._replace_uploads({**self.uploads.files, name: self.arriving})
            self.arriving = None
            self._change(control.change(self.settings))
        return self.arriving is not None

    def _replace_uploads(self, files: dict[str, Upload]) -> None:
        self.uploads.wanted = False
        forget(self.uploads.owner)
        self.uploads = Uploads(files)

    def _change(self, changes: Changes, pressed: str = "") -> None:
        self.settings, self.notices = self.settings.changed(changes), []
        self.settings.pressed = pressed
        earlier, self.job = self.job, None
        make = partial(_attempt, self.page, self.settings)
        work = (Hurried if self.later else Work)(self.uploads, self.uses_upload)
        try:
            with work.doing():
                self._finish(make())
        except NeedsTime:
            self._start_job(make, work.label)
        if earlier:  # only now, so that it carries on if the new scene is waiting for the same result
            earlier.dropped = True

    def _start_job(self, make: Callable[[], Scene | str], label: str) -> None:
        later = self.later
        assert later

        def finish(outcome: Scene | str) -> None:
            if self.job is job:
                self.job = None
                self._finish(outcome)

        job = Job(self.uploads, self.uses_upload, on_progress=lambda: later(lambda: None))
        self.job, job.label = job, label
        self.problem, self.can_retry = "", False
        try:
            job.start(make, lambda outcome: later(partial(finish, outcome)))
        except InputError as busy:
            self.job = None
            self._finish(str(busy), can_retry=True)

    def _drop_job(self) -> None:
        if self.job:
            self.job.dropped, self.job = True, None

    def _finish(self, outcome: Scene | str, can_retry: bool = False) -> None:
        self.scene, self.problem = (Scene(), outcome) if isinstance(outcome, str) else (outcome, "")
        self.can_retry = can_retry


def _attempt(page: Page, settings: Any) -> Scene | str:
    """The scene, or why there is none."""
    try:
        return page.scene(settings)
    except InputError as error:
        return str(error)
    except (NeedsTime, Dropped):
        raise
    except Exception:
        logging.getLogger(__name__).exception("No scene for %s?%s", page.name, write_address(settings))
        return "catlab could not compute this, through a fault of its own. The server's log has the details."
