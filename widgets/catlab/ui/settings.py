"""A page's settings, as parameters that say how they appear as controls."""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from secrets import randbelow
from typing import Any, Self

import param

from .words import number

# A parameter's precedence is its place on the page.
ADDRESS_ONLY, HEADER, TABS, MAIN, BUTTONS, TOOLS, MORE = range(-1, 6)
UPLOAD = "upload"  # the option that stands for a visitor's own file
MAX_SEED = 999_999

Changes = Mapping[str, Any]


class Slider(param.Number):
    __slots__ = ("write",)
    bounds: tuple[float, float]
    step: float

    def __init__(
        self,
        label: str,
        default: float,
        bounds: tuple[float, float],
        step: float = 1,
        place: int = MAIN,
        write: Callable[[float], str] | None = None,
    ) -> None:
        super().__init__(default=default, label=label, bounds=bounds, step=step, precedence=place)
        decimals = len(f"{step:g}".partition(".")[2])
        self.write = write or ((lambda value: number(value, decimals)) if decimals else None)

    def nearest(self, value: float) -> float:
        low, high = self.bounds
        stop = low + round((min(max(value, low), high) - low) / self.step) * self.step
        return round(stop, 6) + 0  # adding 0 turns -0.0 into 0.0

    @property
    def stops(self) -> list[float]:
        low, high = self.bounds
        return [self.nearest(low + k * self.step) for k in range(round((high - low) / self.step) + 1)]

    def stops_around(self, value: float) -> list[float]:
        """In the order in which a drag from `value` could reach them."""
        return sorted(self.stops, key=lambda stop: abs(stop - value))

    @property
    def texts(self) -> list[str] | None:
        """What to show at each stop, unless that is just a whole number."""
        return self.write and [self.write(stop) for stop in self.stops]


class Choice(param.Selector):
    """One of `options`, which maps values to labels. The first is the default."""

    __slots__ = ("options",)

    def __init__(
        self, label: str, options: Mapping[Any, str], place: int = MAIN, default: Any = None
    ) -> None:
        default = next(iter(options)) if default is None else default
        super().__init__(objects=list(options), default=default, label=label, precedence=place)
        self.options = options


class Switch(param.Boolean):
    def __init__(self, label: str, place: int = MORE) -> None:
        super().__init__(default=False, label=label, precedence=place)


class Button(param.Parameter):
    """`change` says what pressing it does to the settings. The scene also learns of it, as `pressed`."""

    __slots__ = ("change", "is_main", "keys")

    def __init__(
        self,
        label: str,
        change: Callable[[Any], Changes] = lambda _: {},
        place: int = BUTTONS,
        keys: str = "",
        is_main: bool = False,
    ) -> None:
        super().__init__(label=label, precedence=place)
        self.change, self.keys, self.is_main = change, keys, is_main


class FileInput(Button):
    """Takes a visitor's file, which the setting named `choice` then selects.

    `check(settings, inputs)` reads a new file, and refuses it with an InputError. `reading` names the
    settings that say how it is read, which a new file resets. `change` is whatever else follows one.
    """

    __slots__ = ("check", "choice", "reading")

    def __init__(
        self,
        label: str,
        choice: str,
        check: Callable[[Any, Any], object],
        reading: tuple[str, ...] = (),
        change: Callable[[Any], Changes] = lambda _: {},
        place: int = MAIN,
    ) -> None:
        super().__init__(label, change, place)
        self.choice, self.check, self.reading = choice, check, reading


class Entry(param.String):
    """Typed text, which is sent on Enter or on leaving the box. `hint` shows while it is empty.

    A secret, such as an answer key, is never written into an address: those are projected and handed round.
    """

    __slots__ = ("hint", "is_secret")

    def __init__(
        self, label: str, pattern: str, hint: str = "", place: int = MAIN, is_secret: bool = False
    ) -> None:
        super().__init__(default="", label=label, regex=rf"(?:{pattern})\Z", precedence=place)
        self.hint, self.is_secret = hint, is_secret


def text(pattern: str) -> Any:
    return param.String(default="", regex=rf"(?:{pattern})\Z", precedence=ADDRESS_ONLY)


class Settings(param.Parameterized):
    """Treated as a value: a change makes a new one, so a long job can keep the one it began with."""

    seed: Any = Slider("Sample", 0, (0, MAX_SEED), place=ADDRESS_ONLY)
    present: Any = Switch("Presenter mode", HEADER)
    embed: Any = Switch("Embedded", ADDRESS_ONLY)
    new_sample: Any = Button("New sample", lambda _: {"seed": 1 + randbelow(MAX_SEED)}, TOOLS)

    pressed = ""
    pressed_value: Any = None  # what the browser sent with a press, unchecked, for that button's `change`

    @classmethod
    @cache
    def controls(cls) -> dict[str, Any]:
        return {name: control for name, control in cls.param.objects(False).items() if name != "name"}

    def values(self) -> dict[str, Any]:
        return {
            name: getattr(self, name)
            for name, kind in self.controls().items()
            if not isinstance(kind, Button)
        }

    def changed(self, changes: Changes) -> Self:
        """With these changes, and anything that they push past its limit brought back to it."""
        controls = self.controls()
        # Checking values is most of what a request costs, and defaults need none.
        kept = {name: value for name, value in self.values().items() if value != controls[name].default}
        settings = type(self)(**{**kept, **changes})
        for name, limit in settings.limits().items():
            setattr(settings, name, min(getattr(settings, name), limit))
        return settings

    def unframed(self) -> Self:
        """Without what only changes how the stage is framed."""
        return self.changed({"present": False, "embed": False})

    def described(
        self, *places: int, hidden: Collection[str], defaults: bool = True
    ) -> list[tuple[str, str]]:
        """The label and the value, in words, of each setting that is in use at these places."""
        controls, unused = self.controls(), {*self.unused(), *hidden}
        return [
            (control.label, _in_words(control, value))
            for name, value in self.values().items()
            if (control := controls[name]).precedence in places and name not in unused
            if defaults or value != control.default
        ]

    def limits(self) -> dict[str, float]:
        """Sliders whose top end depends on other settings."""
        return {}

    def faults(self) -> dict[str, str]:
        """Settings from an address that are each legal, but not together, and what they must be."""
        return {name: f"at most {top}" for name, top in self.limits().items() if getattr(self, name) > top}

    def unused(self) -> set[str]:
        """Controls that do nothing under these settings, and so are hidden."""
        return set()


def _in_words(control: Any, value: Any) -> str:
    if isinstance(control, Slider) and control.write:
        return control.write(value)
    if isinstance(control, Switch):
        return "on" if value else "off"
    return control.options[value] if isinstance(control, Choice) else str(value)


def unless(**needed: object) -> set[str]:
    """The names whose condition is false."""
    return {name for name, condition in needed.items() if not condition}
