"""The prior, and the grid of θs on which it is integrated."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .checks import FARTHEST, check_between

Array = NDArray[Any]


def frozen(array: Array) -> Array:
    """Make an array read-only, so that it can be shared and cached safely."""
    array.flags.writeable = False
    return array


@dataclass(frozen=True)
class Prior:
    """What is believed of θ before any answer: a normal distribution."""

    mean: float = 0.0
    sd: float = 1.0

    def __post_init__(self) -> None:
        check_between(f"The {type(self).__name__.lower()}'s mean", self.mean, -FARTHEST, FARTHEST)
        check_between(f"The {type(self).__name__.lower()}'s SD", self.sd, 1 / FARTHEST, FARTHEST)

    def log_density(self, theta: Array) -> Array:
        return -(((theta - self.mean) / self.sd) ** 2 + np.log(2 * np.pi * self.sd**2)) / 2

    @property
    def nodes(self) -> Array:
        """Six SDs either side of the mean, and never less than 6. Under N(0, 1) they are 0.1 apart."""
        side = round(60 * min(max(self.sd, 1 / self.sd), 4))
        return frozen(self.mean + np.arange(-side, side + 1) * 6 * max(self.sd, 1) / side)


class Population(Prior):
    """The normal distribution that simulated people come from, whatever the prior believes."""


def trapezoid_weights(nodes: Array) -> Array:
    return np.convolve(np.diff(nodes), [0.5, 0.5])


def relative(log_values: Array) -> Array:
    """exp(log_values) over each row's largest, computed in place."""
    log_values -= log_values.max(axis=1, keepdims=True)
    # Nothing this small can move a sum, and arithmetic near underflow is many times slower.
    return np.exp(log_values.clip(-300.0, 0.0, out=log_values), out=log_values)


STANDARD = Prior()
NODES, WEIGHTS = STANDARD.nodes, frozen(trapezoid_weights(STANDARD.nodes))
