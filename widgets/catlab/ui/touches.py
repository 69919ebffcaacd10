"""What dragging, tapping or pointing at a picture means."""

import math
from collections.abc import Mapping
from typing import Any

from .markup import macros
from .pictures import Dots, Picture
from .poster import poster
from .settings import Changes, Settings, Slider

Request = Mapping[str, Any]


def changes_by_touch(picture: Picture, settings: Settings, request: Request) -> Changes:
    """Sliders are brought to their nearest stops. A touch on something that has gone changes nothing."""
    controls = settings.controls()
    return {
        name: controls[name].nearest(float(value)) if isinstance(controls[name], Slider) else value
        for name, value in _changes(picture, request).items()
    }


def _changes(picture: Picture, request: Request) -> Changes:
    if (dots := _dots(picture, request)) and dots.tap:
        return dots.tap(request["dot"])
    match request:
        case {"x": int() | float() as x, "y": int() | float() as y} if math.isfinite(x + y):
            if "tap" in request and picture.tap:
                return picture.tap(x, y)
            for handle in picture.handles:
                if handle.name == request.get("drag"):
                    return handle.changes(x, y)
    return {}


def tip_html(picture: Picture, request: Request) -> str:
    if not ((dots := _dots(picture, request)) and dots.tip):
        return ""
    tip = dots.tip(request["dot"])
    return str(macros("parts").tip(tip, tip.picture and poster(tip.picture)))


def _dots(picture: Picture, request: Request) -> Dots | None:
    match request:
        case {"mark": int(place), "dot": int(dot)} if 0 <= place < len(picture.marks):
            mark = picture.marks[place]
            if isinstance(mark, Dots) and 0 <= dot < len(mark):
                return mark
    return None
