"""A class mostly looks at the same few scenes, so one that somebody is looking at is not made again."""

from typing import Any
from weakref import WeakValueDictionary

from .inputs import Inputs
from .scene import Page, Scene
from .settings import Settings

# Held weakly, so that they take no memory that a visitor is not using already.
_on_show: WeakValueDictionary[Any, Scene] = WeakValueDictionary()


def shared_scene(page: Page, settings: Settings, inputs: Inputs) -> Scene:
    if not page.is_shared or settings.pressed or inputs.uploads or inputs.room is not None:
        return page.scene(settings, inputs)
    key = (page, type(settings), *settings.values().values())
    return _on_show.get(key) or _on_show.setdefault(key, page.scene(settings, inputs))
