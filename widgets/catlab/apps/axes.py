"""The θ scale, as several pages draw it."""

import numpy as np

from ..engine.grid import Array
from ..ui.pictures import Axis

FARTHEST = 6.0


def scale_axis(values: Array, label: str) -> Axis:
    """The θ scale, wide enough for these values. Draw them with `on_scale`."""
    far = abs(values).max()
    edge = 4.0 if far <= 4 else FARTHEST + 0.2
    return Axis(-edge, edge, label + (f" (beyond ±{FARTHEST:g} at the edge)" if far > FARTHEST else ""))


def on_scale(values: Array) -> Array:
    return np.clip(values, -FARTHEST, FARTHEST)
