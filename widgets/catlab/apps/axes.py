"""The θ scale, as several pages draw it."""

import numpy as np

from ..engine.grid import STANDARD, Array, Prior
from ..ui.pictures import Axis

FARTHEST = 6.0  # SDs of the prior


def scale_axis(values: Array, label: str, prior: Prior = STANDARD) -> Axis:
    """The θ scale, wide enough for these values. Draw them with `on_scale`."""
    far = abs(values - prior.mean).max() / prior.sd
    edge = prior.sd * (4.0 if far <= 4 else FARTHEST + 0.2)
    return Axis(
        prior.mean - edge, prior.mean + edge, label + " (the farthest at the edge)" * bool(far > FARTHEST)
    )


def on_scale(values: Array, prior: Prior = STANDARD) -> Array:
    return np.clip(values, prior.mean - FARTHEST * prior.sd, prior.mean + FARTHEST * prior.sd)
