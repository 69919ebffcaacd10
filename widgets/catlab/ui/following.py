"""The settings that follow a file: when it is new, and when its visitor brings it from another page."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from .address import read_value
from .settings import UPLOAD, Changes, FileInput, Settings


def uses_upload(settings: Settings) -> bool:
    return any(getattr(settings, choice) == UPLOAD for choice in _choices(settings))


def on_upload(settings: Settings, control: str) -> Changes:
    """A new file is put to use, and nothing that was said about the last one holds for it."""
    controls = settings.controls()
    file_input = controls[control]
    unread = {name: controls[name].default for name in file_input.reading}
    return {file_input.choice: UPLOAD, **unread, **file_input.change(settings)}


def to_keep(settings: Settings, control: str) -> dict[str, Any]:
    """Whether the file is in use, and if so how it is read."""
    file_input = settings.controls()[control]
    if getattr(settings, file_input.choice) != UPLOAD:
        return {"in_use": False}  # the settings for reading are then about some other file
    return {"in_use": True, **{name: getattr(settings, name) for name in file_input.reading}}


def on_return(
    settings: Settings, control: str, kept: Mapping[str, Any], in_address: Collection[str]
) -> Changes:
    """The file is used as it was on the last page, except where this page's address says otherwise."""
    controls = settings.controls()
    if any(choice in in_address for choice in _choices(settings)):
        if getattr(settings, controls[control].choice) != UPLOAD:
            return {}
        changes = {}
    elif kept.get("in_use"):
        changes = dict(on_upload(settings, control))
    else:
        return {}
    for name in kept.keys() & controls[control].reading:
        with suppress(ValueError):  # kept by a page, or a version, with other options
            changes[name] = read_value(controls[name], str(kept[name]))
    return changes | {name: value for name, value in settings.values().items() if name in in_address}


def _choices(settings: Settings) -> list[str]:
    return [control.choice for control in settings.controls().values() if isinstance(control, FileInput)]
