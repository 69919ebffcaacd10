"""A picture as lists of numbers, ready to be drawn by the stage, by Bokeh or as SVG."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .pictures import Area, Axis, Dots, Handle, Line, Mark, Picture, Rule, Text
from .words import number

DASHES = {"solid": [], "dashed": [9, 5], "dotted": [2, 4]}

Shape = dict[str, Any]


def outline(picture: Picture) -> dict[str, Any]:
    shapes, seen = [], Counter[str]()
    for place, mark in enumerate(picture.marks):
        shape = _shape(mark, picture) | {"color": mark.color, "mark": place}
        # Labels hold numbers that change, so a shape is followed from scene to scene by its looks.
        looks = f"{type(mark).__name__} {mark.color} {shape.get('dash') or shape.get('marker') or ''}"
        seen[looks] += 1
        shapes.append(shape | {"key": f"{looks} {seen[looks]}"})
    return {
        "x": _axis(picture.x, 6),
        "y": _axis(picture.y, 4),
        "shapes": shapes,
        "handles": [_handle(handle) for handle in picture.handles],
        "tap": picture.tap is not None,
    }


def _shape(mark: Mark, picture: Picture) -> Shape:
    match mark:
        case Area():
            x, low, high = np.broadcast_arrays(mark.x, mark.low, mark.high)
            back = [-1, 0] if np.ndim(mark.low) == 0 and len(x) else slice(None, None, -1)
            return _points("areas", np.append(x, x[back]), np.append(high, low[back]), alpha=mark.alpha)
        case Line():
            return _points("lines", mark.x, mark.y, dash=DASHES[mark.dash], width=mark.width)
        case Rule():
            ends = _across(mark.x, picture.x), _across(mark.y, picture.y)
            return _points("lines", *ends, dash=DASHES[mark.dash], width=mark.width)
        case Dots():
            x, y = np.broadcast_arrays(np.atleast_1d(mark.x), mark.y)
            return _points("dots", x, y, size=_numbers(mark.size), marker=mark.marker, alpha=mark.alpha) | {
                "ids": None if mark.ids is None else np.atleast_1d(mark.ids).tolist(),
                "tip": mark.tip is not None,
                "tap": mark.tap is not None,
            }
        case Text():
            return _points("texts", [mark.x], [mark.y], text=mark.text, anchor=mark.anchor)


def _points(layer: str, x: ArrayLike, y: ArrayLike, **looks: Any) -> Shape:
    return {"layer": layer, "x": _numbers(x), "y": _numbers(y), **looks}


def _across(value: float | None, axis: Axis) -> list[float]:
    return [axis.low, axis.high] if value is None else [value, value]


def _numbers(values: ArrayLike) -> Any:
    """JSON has no NaN, so a gap is None."""
    rounded = np.asarray(values, float).round(4)
    is_finite = np.isfinite(rounded)
    return (rounded if is_finite.all() else np.where(is_finite, rounded, np.array(None))).tolist()


def _axis(axis: Axis, count: int) -> dict[str, Any]:
    ticks = axis.ticks if isinstance(axis.ticks, Mapping) else _round_ticks(axis, count) if axis.ticks else {}
    places = [[float(place), text] for place, text in sorted(ticks.items())]  # or Bokeh drops labels
    return {"low": float(axis.low), "high": float(axis.high), "label": axis.label, "ticks": places}


def _round_ticks(axis: Axis, count: int) -> dict[float, str]:
    """About this many, at steps of 1, 2 or 5 times a power of ten."""
    span = axis.high - axis.low
    power = 10.0 ** math.floor(math.log10(span / count))
    step = min((size * power for size in (1, 2, 5, 10)), key=lambda step: abs(span / step - count))
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    multiples = range(math.ceil(axis.low / step - 1e-9), math.floor(axis.high / step + 1e-9) + 1)
    return {round(k * step, decimals): number(k * step, decimals if k else 0) for k in multiples}


def _handle(handle: Handle) -> dict[str, Any]:
    x, y = (None if value is None else float(value) for value in (handle.x, handle.y))
    return {"name": handle.name, "label": handle.label, "color": handle.color, "x": x, "y": y} | {
        "across": handle.across,
        "up": handle.up,
    }
