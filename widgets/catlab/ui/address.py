"""Settings to and from the query of an address."""

import math
import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from .settings import Button, Choice, Settings, Slider, Switch
from .words import plain

S = TypeVar("S", bound=Settings)
SWITCH_WORDS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def write_address(settings: Settings, names: Iterable[str] | None = None) -> str:
    """The settings with these names, or else all that differ from their defaults and are no secret."""
    controls, values = settings.controls(), settings.values()
    changed = (name for name, value in values.items() if value != controls[name].default)
    names = names or [name for name in changed if not getattr(controls[name], "is_secret", False)]
    return urlencode({name: int(v) if isinstance(v := values[name], bool) else _short(v) for name in names})


def read_address(kind: type[S], query: str) -> tuple[S, list[str]]:
    """The settings, with the default for anything that is wrong, and a complaint about each such thing."""
    controls = {name: control for name, control in kind.controls().items() if not isinstance(control, Button)}
    given = {name.lower(): text for name, text in parse_qsl(query)[:100]}
    values, complaints = {}, []

    def complain(name: str, problem: str) -> None:
        shown = given[name] if len(given[name]) <= 30 else given[name][:30] + "…"
        complaints.append(f"{name}={shown} {problem}")

    for name, text in given.items():
        if name not in controls:  # other sites add their own tags to links, so only a near miss is a mistake
            for meant in get_close_matches(name[:40], controls, 1, 0.75):
                complain(name, f"is not a setting (but {meant} is)")
            continue
        try:
            values[name] = read_value(controls[name], text)
        except ValueError as legal:
            complain(name, f"must be {legal}")
            continue
        if isinstance(controls[name], Slider) and not math.isclose(values[name], _number(text), abs_tol=1e-9):
            complain(name, f"lies between steps, and is rounded to {plain(values[name])}")
    for name, legal_text in kind(**values).faults().items():
        if values.pop(name, None) is not None:
            complain(name, f"must be {legal_text}")
    return kind().changed(values), complaints


def names_in(query: str) -> set[str]:
    return {name.lower() for name, _ in parse_qsl(query)}


def read_value(control: Any, text: str) -> Any:
    """The control's value for this text. Otherwise a ValueError says what is legal."""
    if isinstance(control, Slider):
        low, high = control.bounds
        if not low <= _number(text) <= high:
            raise ValueError(f"a number from {plain(low)} to {plain(high)}")
        return control.nearest(_number(text))
    if isinstance(control, Choice | Switch):
        words = (
            SWITCH_WORDS if isinstance(control, Switch) else {str(value): value for value in control.options}
        )
        for word in (text, text.strip().lower()):
            if word in words:
                return words[word]
        raise ValueError("0 or 1" if isinstance(control, Switch) else f"one of {', '.join(words)}")
    if not re.match(control.regex, text):
        raise ValueError("as Share wrote it")
    return text


def _number(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return math.nan


def _short(value: object) -> object:
    return f"{value:g}" if isinstance(value, float) else value
