"""The numbers that a test's pictures and words are made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...engine.bank import Bank
from ...engine.design import Design
from ...engine.grid import Array
from ...studies.trace import Trace
from .criteria import CRITERIA, Criterion


@dataclass(frozen=True)
class Steps:
    """A test, and the θ to mark beside it, if there is one to show."""

    test: Trace
    design: Design
    truth: float | None = None
    truth_label: str = "True θ"

    @property
    def bank(self) -> Bank:
        return self.test.bank

    @property
    def rule(self) -> str:
        """A test that is not chosen throughout by one criterion worth plotting is shown by information."""
        select = self.design.select
        return str(select) if select in CRITERIA and self.design.start == "rule" else "mfi"

    @property
    def criterion(self) -> Criterion:
        return CRITERIA[self.rule]

    @property
    def uses_prior(self) -> bool:
        return self.design.estimator in ("eap", "map")

    def merit(self, step: int) -> Array:
        """Each item's criterion just before this step. The highest is the best."""
        if self.rule == "mfi":
            return self.bank.information(self.test.estimate.theta[step - 1])
        # The engine's MEPV is minus the variance that would be left; adding today's gives the drop.
        return self.test.merit[step - 1] + (self.posterior_sd[step - 1] ** 2 if self.rule == "mepv" else 0)

    def left(self, given: int) -> Array:
        """The items that are still in the bank after this many."""
        return np.delete(np.arange(len(self.bank)), self.test.items[:given])

    def ranked(self, step: int) -> Array:
        """The item given at this step, then the others left, best first."""
        others = self.left(step)
        return np.append(
            self.test.items[step - 1], others[np.argsort(-self.merit(step)[others], kind="stable")]
        )

    def nearest(self, step: int) -> int:
        """The item left whose difficulty is nearest the estimate. The item given wins a tie."""
        left = np.append(self.test.items[step - 1], self.left(step))
        return int(left[abs(self.bank.location[left] - self.test.estimate.theta[step - 1]).argmin()])

    def was_best(self, step: int) -> bool:
        merit = self.merit(step)
        return bool(merit[self.test.items[step - 1]] >= merit[self.left(step - 1)].max() - 1e-9)

    @cached_property
    def posterior_sd(self) -> Array:
        if self.design.estimator == "eap":
            return self.test.estimate.se
        nodes = self.test.nodes
        mean, square = (np.trapezoid(self.test.posterior * nodes**power, nodes) for power in (1, 2))
        return np.sqrt(np.maximum(square - mean**2, 0))

    @np.errstate(divide="ignore")
    def information_se(self, answered: int) -> Array:
        """1 / sqrt(the information of the items given) at each step's estimate, from step 1."""
        theta = self.test.estimate.theta[1 : answered + 1]
        return 1 / np.sqrt(np.tril(self.bank.information(theta)[:, self.test.items[:answered]]).sum(axis=1))

    def log_likelihood(self, theta: Array, answered: int) -> Array:
        if not answered:
            return np.zeros_like(theta)
        chances = self._given.probabilities(theta)[:, np.arange(answered), self.test.answers[:answered]]
        return np.log(np.maximum(chances, 1e-300)).sum(axis=1)

    def posterior_curve(self, answered: int) -> tuple[Array, Array]:
        """Where it is high enough to see, and finer than the grid, on which it would look angular."""
        on_grid = self.test.posterior[answered]
        seen = np.flatnonzero(on_grid > 5e-4 * on_grid.max())
        low, high = self.test.nodes.take([seen[0] - 1, seen[-1] + 1], mode="clip")
        theta = np.linspace(low, high, 61)
        log_density = self.design.prior.log_density(theta) + self.log_likelihood(theta, answered)
        density = np.exp(log_density - log_density.max())
        return theta, density / np.trapezoid(density, theta)

    def columns(self, answered: int) -> dict[str, Any]:
        items, after = self.test.items[:answered], slice(1, answered + 1)
        estimate, mle = self.test.estimate, self.test.mle
        return {
            "step": range(1, answered + 1),
            "item": [self.bank.names[item] for item in items],
            "a": self.bank.a[items],
            "b": self.bank.location[items],
            "answer": self.test.answers[:answered],
            "estimate": np.where(estimate.exists, estimate.theta, np.nan)[after],
            "posterior_sd": self.posterior_sd[after],
            "mle": np.where(mle.exists, mle.theta, np.nan)[after],
            "se": np.where(estimate.exists, estimate.se, np.nan)[after],
        }

    @cached_property
    def _given(self) -> Bank:
        return self.bank.subset(self.test.items)
