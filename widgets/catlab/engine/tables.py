"""A bank's curves at the nodes of a prior's grid, each worked out when it is first needed."""

from functools import cached_property

import numpy as np

from .grid import Array, Prior, frozen, trapezoid_weights
from .models import ResponseModel

MISSING = -1
SLICES = 360


class Tables:
    """Shaped (items, answers, nodes). The last answer is MISSING, which tells nothing."""

    def __init__(self, model: ResponseModel, prior: Prior) -> None:
        self.model, self.nodes = model, prior.nodes
        self.spacing = self.nodes[1] - self.nodes[0]
        self.log_weights = np.log(trapezoid_weights(self.nodes))
        self.log_prior = prior.log_density(self.nodes) + self.log_weights
        self._items = np.arange(len(model.a))[:, None, None]
        self._answers = np.minimum(np.arange(model.b.shape[1] + 1), np.isfinite(model.b).sum(axis=1)[:, None])

    def log_probability_at(self, theta: Array) -> Array:
        return self._table(self.model.log_probability(theta, self._items, self._answers[..., None]))

    @cached_property
    def log_probability(self) -> Array:
        return self.log_probability_at(self.nodes)

    @cached_property
    def probability(self) -> Array:
        return frozen(np.exp(self.log_probability))

    @cached_property
    def gradient(self) -> Array:
        return self._table(self.model.gradient(self.nodes, self._items, self._answers[..., None]))

    @cached_property
    def information(self) -> Array:
        return self._table(self.model.information(self.nodes, self._items))

    @cached_property
    def warm(self) -> Array:
        return self._table(self.model.warm(self.nodes, self._items))

    @cached_property
    def steep(self) -> bool:
        """Whether an item could put a cliff between two nodes. `steepness` is a bound, and often loose."""
        slope, bound = abs(self.model.a).max() * self.spacing, self.model.steepness.max() * self.spacing
        return bound > 1 and (slope > 1 or bound > 8 or 2 * self.information.max() ** 0.5 * self.spacing > 1)

    @cached_property
    def guessing_gain(self) -> Array:
        """How much likelier, in logarithms, a right answer that can be guessed may become off the grid."""
        return abs(self.log_probability[:, 1, [0, -1]].max(axis=1)) * (self.model.c > 0)

    @cached_property
    @np.errstate(over="ignore")
    def information_ceiling(self) -> Array:
        """The most that each item can tell below the grid, in each of its SLICES, and above it.

        It rests on (log information)'' >= -steepness^2. The small margins are for rounding.
        """
        edges, width = np.linspace(self.nodes[0], self.nodes[-1], SLICES + 1, retstep=True)
        at_edges = self.model.information(edges[:, None], self._items.ravel())
        steepness = self.model.steepness
        at_ends = np.maximum(at_edges[:-1], at_edges[1:]) + (1e-14 * steepness**2 + 1e-30)
        between = np.minimum(at_ends * np.exp((steepness * width) ** 2 / 8 + 1e-6), 1e30)
        return frozen(np.pad(between, [(1, 1), (0, 0)], constant_values=1e30).astype("f4"))

    def _table(self, values: Array) -> Array:
        table = np.zeros((len(values), self._answers.shape[1] + 1, values.shape[-1]))
        table[:, :MISSING] = values
        return frozen(table)
