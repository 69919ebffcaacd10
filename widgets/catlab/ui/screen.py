"""Requests in and states out, both as JSON text. Every host carries these two, and nothing else.

docs/architecture.md says what each holds.
"""

import json
import re
from collections.abc import Mapping
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from ..engine.checks import InputError
from .address import write_address
from .agenda import Task
from .markup import macros
from .scene import Scene
from .settings import MORE
from .shapes import outline
from .takeaways import HAND_IN, csv_files, file_name, take_away
from .touches import changes_by_touch, tip_html
from .visit import Visit
from .words import to_text

STILL_WORKING = "These results are still being computed. Download them when they are in."
_ENDS_A_SCRIPT = re.compile("<(?=/?script|!--)", re.IGNORECASE)

# A scene that a whole class sees is written out once.
_written: WeakKeyDictionary[Scene, tuple[str, dict[str, str]]] = WeakKeyDictionary()


class Screen:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._turn = self._scenes = 0
        self._scene: Scene | None = None
        self._asked = self._reply = None
        self._file: dict[str, str] | None = None

    def answer(self, text: str) -> str:
        """Do what a request asks, and return the state."""
        try:
            request = json.loads(text)
        except ValueError:
            request = None
        request = request if isinstance(request, dict) else {}
        self._asked = self._reply = None  # a state sent while this is being done is not its answer
        self._reply, self._asked = self._handle(request), request.get("id")
        return self.state()

    def state(self) -> str:
        visit, scene, settings = self.visit, self.visit.scene, self.visit.settings
        self._turn += 1  # so that even a request that changes nothing gets a new state
        if scene is not self._scene:
            self._scene, self._scenes = scene, self._scenes + 1
        pictures, html = _written.get(scene) or _written.setdefault(scene, _write(visit.page.name, scene))
        changed = settings.described(MORE, hidden=scene.hidden, defaults=False)
        state = {
            "turn": self._turn,
            "scene": self._scenes,
            "asked": self._asked,
            "reply": self._reply,
            "address": write_address(settings),
            "values": settings.values(),
            "hidden": [*settings.unused(), *scene.hidden],
            "disabled": list(scene.disabled),
            "limits": {**settings.limits(), **scene.limits},
            "files": visit.files,
            "job": self._job(),
            "layout": scene.layout + (" short" if scene.tables and scene.layout == "pair" else ""),
            "html": {
                **html,
                "notices": macros("parts").notices(visit.notices, visit.problem, visit.can_retry),
                "changed": macros("parts").changed(changed),
            },
        }
        return f'{_json(state)[:-1]},"pictures":{pictures}}}'

    def _job(self) -> dict[str, Any] | None:
        if not (job := self.visit.job):
            return None
        label, share = job.status
        return {"label": label, "share": share, "hides": self.visit.scene is not job.scene}

    def _handle(self, request: Mapping[str, Any]) -> Any:
        visit, scene = self.visit, self.visit.scene
        match request:
            case {"picture": int(place)}:
                # A dot is known by its place, which means nothing in another scene.
                if 0 <= place < len(scene.pictures) and request.get("scene", self._scenes) == self._scenes:
                    if "point" in request:
                        return tip_html(scene.pictures[place], request)
                    changes = changes_by_touch(scene.pictures[place], visit.settings, request)
                    if not changes.items() <= visit.settings.values().items():
                        visit.handle({"change": dict(changes)})
            case {"download": _} if visit.job:
                visit.notices = [STILL_WORKING]
            case {"download": str(title)}:
                url = str(request.get("page", ""))
                write = partial(take_away, title, visit.page.name, scene, visit.settings, url)
                visit.agenda.put("download", Task(write, self._keep, f"a download of {visit.page.name}"))
                return {"later": True} if visit.job else self._collect()
            case {"collect": True}:
                return self._collect()
            case _:
                return visit.handle(dict(request))
        return None

    def _keep(self, outcome: dict[str, str] | InputError | None) -> None:
        if isinstance(outcome, InputError):
            self.visit.notices, outcome = [str(outcome)], None
        self._file = outcome

    def _collect(self) -> dict[str, str] | None:
        file, self._file = self._file, None
        return file


def _write(page: str, scene: Scene) -> tuple[str, dict[str, str]]:
    """The pictures as JSON, and the HTML of each region."""
    parts = macros("parts")
    pictures = [
        {
            **outline(picture),
            "caption": parts.caption(picture),
            "alt": to_text(picture.alt),
            "share": picture.share,
            "name": file_name(page, scene, picture.title),
        }
        for picture in scene.pictures
    ]
    html = {
        "source": parts.source(scene.source),
        "card": scene.card,
        "actions": parts.actions(scene.actions),
        "figures": parts.figures(scene.figures),
        "readout": parts.readout(scene.readout),
        "tables": parts.tables(scene.tables),
        "notes": parts.notes(scene.notes),
        "downloads": parts.downloads(scene, csv_files(scene), HAND_IN),
        "code": parts.code(scene.code),
    }
    return _json(pictures), {region: str(text).strip() for region, text in html.items()}


def _json(value: object) -> str:
    """Safe inside a script element, which is where a page and a notebook put their first state."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=lambda scalar: scalar.item())
    return _ENDS_A_SCRIPT.sub(r"\\u003c", text)
