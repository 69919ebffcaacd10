"""A bank's formulas at the nodes of a prior's grid, each worked out when it is first needed."""

from functools import cached_property

import numpy as np

from .grid import Array, Prior, frozen, trapezoid_weights
from .models import ResponseModel

MISSING = -1
SLICES = 360


class Tables:
    """By a formula's name, shaped (items, answers, nodes). The last answer is MISSING, and adds nothing."""

    def __init__(self, model: ResponseModel, prior: Prior) -> None:
        self.model, self.nodes = model, prior.nodes
        self.log_weights = np.log(trapezoid_weights(self.nodes))
        self._kept: dict[str, Array] = {}
        self._items = np.arange(len(model.a))[:, None, None]
        self._answers = np.minimum(np.arange(model.b.shape[1] + 1), np.isfinite(model.b).sum(axis=1)[:, None])

    def __getitem__(self, formula: str) -> Array:
        if formula not in self._kept:
            self._kept[formula] = self.at(self.nodes, formula)
        return self._kept[formula]

    def at(self, theta: Array, formula: str) -> Array:
        table = np.zeros((len(self._items), self._answers.shape[1] + 1, len(theta)))
        table[:, :MISSING] = getattr(self.model, formula)(theta, self._items, self._answers[..., None])
        return frozen(table)

    @cached_property
    def probability(self) -> Array:
        return frozen(np.exp(self["log_probability"]))

    @cached_property
    @np.errstate(over="ignore")
    def information_ceiling(self) -> Array:
        """The most that each item can tell below the grid, in each of its SLICES, and above it.

        It rests on (log information)'' >= -steepness^2. The small margins are for rounding.
        """
        edges, width = np.linspace(self.nodes[0], self.nodes[-1], SLICES + 1, retstep=True)
        at_edges = self.model.information(edges[:, None], self._items.ravel())
        steepness = abs(self.model.a) * self._answers[:, -1]  # at worst, all of an item's steps act as one
        at_ends = np.maximum(at_edges[:-1], at_edges[1:]) + (1e-14 * steepness**2 + 1e-30)
        between = np.minimum(at_ends * np.exp((steepness * width) ** 2 / 8 + 1e-6), 1e30)
        return frozen(np.pad(between, [(1, 1), (0, 0)], constant_values=1e30).astype("f4"))
