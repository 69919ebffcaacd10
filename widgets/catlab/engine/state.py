"""What is known about a group of respondents part-way through their tests."""

from typing import Any

import numpy as np

from .bank import Bank
from .grid import STANDARD, Array, Prior, relative
from .streams import Stream, generator
from .tables import MISSING


class Tests:
    """Tests in progress, a row a respondent. Estimators, rules and constraints read it; the loop changes it.

    Attributes:
        items, answers: what has been given and answered so far, a column a step.
        theta, se: the current estimates; the prior's mean and SD before the first item.
        nodes: the grid that `likelihood` and `posterior` are on.
        allowed: the items that a rule is choosing among, a row a respondent.
        rows: which of the group's original rows are still being tested; row 0 is respondent `first`.
    """

    __test__ = False  # not a class of tests, whatever pytest makes of its name

    def __init__(
        self, bank: Bank, items: Array, answers: Array, prior: Prior = STANDARD, seed: int = 0, first: int = 0
    ) -> None:
        self.bank, self.items, self.answers, self.prior = bank, items, answers, prior
        self.tables = bank.tables(prior)
        self.nodes, self.rows = self.tables.nodes, np.arange(len(items))
        self.theta, self.se = np.full(len(items), prior.mean, float), np.full(len(items), prior.sd, float)
        self.open_items: Array | None = None  # Sympson-Hetter's lottery, once drawn
        self.allowed = np.ones((1, len(bank)), bool)
        self.drawn: dict[Stream, Array] = {}
        self._seed, self._first = seed, first
        self._totals: dict[str, Array] = {}
        self._joint: Array | None = None

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def step(self) -> int:
        """How many items each has been given."""
        return self.items.shape[1]

    @property
    def log_likelihood(self) -> Array:
        """On the grid, shaped (respondents, nodes)."""
        return self.total("log_probability")

    @property
    def likelihood(self) -> Array:
        """The likelihood as weights on the grid that sum to 1."""
        weights = relative(self.log_likelihood + self.tables.log_weights)
        return weights / weights.sum(axis=1, keepdims=True)

    @property
    def joint(self) -> Array:
        """Proportional to prior x likelihood. It is begun again from logarithms before it could underflow."""
        if self._joint is None or (self._joint @ np.ones(len(self.nodes))).min() < 1e-40:
            log_prior = self.prior.log_density(self.nodes) + self.tables.log_weights
            self._joint = relative(self._sum(self.tables["log_probability"]) + log_prior)
        return self._joint

    @property
    def posterior(self) -> Array:
        """The posterior as weights on the grid that sum to 1."""
        joint = self.joint
        return joint / joint.sum(axis=1, keepdims=True)

    def uniforms(self, stream: Stream, columns: Any = slice(None)) -> Array:
        """Each respondent's own random numbers, of which there is one for each item in the bank."""
        if stream not in self.drawn:
            numbers = generator(self._seed, stream, skip=self._first * len(self.bank))
            self.drawn[stream] = numbers.random((self.rows[-1] + 1, len(self.bank)))
        return self.drawn[stream][:, columns][self.rows]

    def total(self, formula: str) -> Array:
        """A model's formula on the grid, summed over the answers given; kept up to date once asked for."""
        if formula not in self._totals:
            self._totals[formula] = self._sum(self.tables[formula])
        return self._totals[formula]

    def total_at(self, who: Array, theta: Array, formula: str) -> Array:
        """The same sum for some respondents, at θs of their own along the last axis."""
        answers = self.answers[who]
        terms = getattr(self.bank.formulas, formula)(theta[..., None], self.items[who], answers.clip(0))
        return np.vecdot(terms, answers != MISSING)

    def record(self, items: Array, answers: Array) -> None:
        """Add one answer for each respondent. Bayes' rule is the last line."""
        self.items = np.concatenate([self.items, items[:, None]], axis=1)
        self.answers = np.concatenate([self.answers, answers[:, None]], axis=1)
        for formula, total in self._totals.items():
            total += self.tables[formula][items, answers]
        if self._joint is not None:
            self._joint *= self.tables.probability[items, answers]

    def keep(self, going_on: Array) -> None:
        """Drop the respondents who have stopped."""
        for name in ("items", "answers", "theta", "se", "rows", "open_items", "_joint"):
            if (values := getattr(self, name)) is not None:
                setattr(self, name, values[going_on])
        self._totals = {formula: total[going_on] for formula, total in self._totals.items()}

    def _sum(self, table: Array) -> Array:
        if self.step * 5 < len(table):
            steps = (table[given] for given in zip(self.items.T, self.answers.T, strict=True))
            return sum(steps, np.zeros((len(self), len(self.nodes))))
        given = np.zeros((len(self), *table.shape[:2]))  # for long tests, a matrix product is faster
        given[np.arange(len(self))[:, None], self.items, self.answers] = 1
        return np.tensordot(given, table)
