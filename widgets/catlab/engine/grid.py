"""The one θ grid: 121 nodes on [-6, 6], trapezoid weights and a standard normal prior."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def frozen(array: Array) -> Array:
    """Make an array read-only, so that it can be shared and cached safely."""
    array.flags.writeable = False
    return array


NODES = frozen(np.arange(-60, 61) / 10)
WEIGHTS = frozen(np.where(abs(NODES) == 6, 0.05, 0.1))
LOG_PRIOR = frozen(-(NODES**2 + np.log(2 * np.pi)) / 2)
LOG_WEIGHTS = frozen(np.log(WEIGHTS))
POWERS = frozen(NODES[:, None] ** np.arange(3))


def row_max(values: Array) -> Array:
    """Each row's maximum, as a column. On short rows this is twice as fast as `max`."""
    return values[np.arange(len(values)), values.argmax(axis=1), None]


def relative(log_values: Array) -> Array:
    """exp(log_values) over each row's largest, computed in place."""
    log_values -= row_max(log_values)
    # Nothing this small can move a sum, and arithmetic near underflow is many times slower.
    return np.exp(log_values.clip(-200.0, 0.0, out=log_values), out=log_values)


def normalised(weights: Array) -> Array:
    return weights * (1 / (weights @ POWERS[:, :1]))
