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


def node_shares(log_density: Array) -> Array:
    """Each node's share of the area under exp(log_density), a row a respondent."""
    shares = log_density - log_density.max(axis=-1, keepdims=True)
    # Nothing this small can move a sum, and arithmetic near underflow is many times slower.
    np.exp(np.maximum(shares, -200.0, out=shares), out=shares)
    shares *= WEIGHTS
    shares *= 1 / (shares @ np.ones(len(NODES)))[..., None]
    return shares
