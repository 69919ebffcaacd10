"""A page as a Python object, whose parameters are its settings. Panel is loaded only to show one."""

import sys
from collections.abc import Callable
from copy import copy
from threading import RLock
from typing import Any, ClassVar

import param

from ..engine.checks import InputError
from .address import write_address
from .options import Options
from .scene import Page
from .screen import Screen
from .settings import UPLOAD, Button, FileInput, Slider
from .visit import Visit


class Source(param.Selector):
    """Chooses data by name, or holds the data itself, such as a `Bank`."""

    __slots__ = ("control",)

    def __init__(self, control: str = "", **details: Any) -> None:
        super().__init__(check_on_set=False, **details)
        self.control = control

    def _validate(self, value: object) -> None:
        """Names depend on the host's options, so the page checks them."""


class App(param.Parameterized):
    """Set, watch or bind any setting; each is named as in the page's address.

    Args:
        address: settings as in a link, such as "rule=se&target=0.25".
        options: the host's choices, such as a folder of files to offer.
    """

    request: Any = param.String(doc='JSON from the browser or a script: {"set": "length", "value": 30}.')
    state: Any = param.String(constant=True, doc="JSON with all that is on the stage.")
    readout: Any = param.String(constant=True, doc="The figures and the sentence, as plain text.")

    page: ClassVar[Page]
    visit_kind: ClassVar[type[Visit]] = Visit
    _settings: ClassVar[list[str]]

    def __init__(self, address: str = "", options: Options | None = None, **settings: Any) -> None:
        super().__init__(**settings)
        self._lock = RLock()  # a job finishes on a thread of its own
        self._given: dict[str, Any] = {}
        self._view: Any = None
        self.is_served = _is_served()
        self.after_later: Callable[[], object] = lambda: None  # for a host that does not watch `state`
        with self._lock:
            self.visit = self.visit_kind(
                self.page, address, options or Options(), self.later if self.is_served else None
            )
            self._screen = Screen(self.visit)
            self._change({name: getattr(self, name) for name in self._settings if name in settings})
            self._publish(self._screen.state())

    @classmethod
    def showing(cls, page: Page) -> Any:
        """A base class with a parameter for each of this page's settings."""
        controls = page.settings.controls()
        members = {name: copy(it) for name, it in controls.items() if not isinstance(it, Button)}
        for name, control in controls.items():
            if isinstance(control, FileInput):
                choice = controls[control.choice]
                members[control.choice] = Source(
                    name, objects=list(choice.options), default=choice.default, label=choice.label
                )
        names = list(members)
        for parameter in members.values():
            parameter.allow_refs = True  # so that a setting can follow a widget

        def follow(self: App) -> None:
            self._follow_parameters()

        # Methods that depend on a parameter run before any watcher, which so sees the new read-out.
        members["_follow"] = param.depends(*names, watch=True)(follow)
        return type(cls.__name__, (cls,), {**members, "page": page, "_settings": names})

    @property
    def address(self) -> str:
        return write_address(self.visit.settings)

    def close(self) -> None:
        """Stop any job, and let go of any files."""
        with self._lock:
            self.visit.close()

    def later(self, action: Callable[[], None]) -> None:
        """Do something to the visit from another thread, such as a job's, and show what follows."""
        with self._lock:
            action()
            self._publish(self._screen.state())
        self.after_later()

    def __panel__(self) -> Any:
        from .panel_host import Component

        if self._view is None:
            self._view = Component(self)
        return self._view

    def servable(self, *arguments: Any, **keywords: Any) -> Any:
        return self.__panel__().servable(*arguments, **keywords)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        return self.__panel__()._repr_mimebundle_(include, exclude)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.address!r})"

    @param.depends("request", watch=True)
    def _answer(self) -> None:
        if not self.request:
            return
        with self._lock:
            request = self.request
            with param.parameterized.discard_events(self):
                self.request = ""  # so that the same request can be made again
            self.visit.agenda.later = self.later if self._view is not None or self.is_served else None
            self._publish(self._screen.answer(request))

    def _follow_parameters(self) -> None:
        with self._lock:
            shown = self._values()
            wanted = {name: getattr(self, name) for name in self._settings}
            if changes := {name: it for name, it in wanted.items() if not _is_same(it, shown[name])}:
                try:
                    self._change(changes)
                finally:
                    self._publish(self._screen.state())

    def _change(self, changes: dict[str, Any]) -> None:
        # A script or a notebook reads the result on its next line. A server must not be kept waiting.
        self.visit.agenda.later = self.later if self.is_served else None
        controls, plain = self.visit.settings.controls(), {}
        for name, value in changes.items():
            parameter, control = self.param.objects(False)[name], controls[name]
            if isinstance(parameter, Source) and not isinstance(value, str):
                self.visit.give(parameter.control, value)
                self._given[name] = value, self.visit.inputs.uploads.get(parameter.control)
            elif isinstance(parameter, Source) and value not in control.options:
                raise InputError(
                    f"{name} must be data or one of {', '.join(control.options)}, not {value!r}."
                )
            else:
                plain[name] = control.nearest(value) if isinstance(control, Slider) else value
        if plain:
            self.visit.change(plain)

    def _values(self) -> dict[str, Any]:
        values = self.visit.settings.values()
        for name, (value, upload) in self._given.items():
            if values[name] == UPLOAD and upload in self.visit.inputs.uploads.values():
                values[name] = value
        return values

    def _publish(self, state: str) -> None:
        visit, values = self.visit, self._values()
        changed = {name: it for name, it in values.items() if not _is_same(it, getattr(self, name))}
        readout = "" if visit.job else visit.problem or visit.scene.said()
        with param.parameterized.edit_constant(self):
            self.param.update(state=state, readout=readout, **changed)


def _is_same(one: object, other: object) -> bool:
    return one is other or (
        isinstance(one, str | float | int) and isinstance(other, str | float | int) and one == other
    )


def _is_served() -> bool:
    if "panel" not in sys.modules:
        return False
    from .panel_host import is_in_session

    return is_in_session()
