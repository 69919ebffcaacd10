"""What is known about a group of respondents part-way through their tests."""

import numpy as np
from scipy.sparse import csr_array

from .bank import Bank
from .grid import LOG_PRIOR, LOG_WEIGHTS, NODES, POWERS, Array, normalised, relative
from .streams import Luck, Stream

SAFE_SHRINKING = 150.0  # in log units, well inside the floor that `relative` sets


class Tests:
    """Tests in progress, a row a respondent. Estimators, rules and constraints read it; the loop changes it.

    Attributes:
        bank: the item bank.
        items, answers: what has been given and answered so far, a column a step.
        theta, se: the current estimates; the prior's 0 and 1 before the first item.
        rows: which of the group's original rows are still being tested.
    """

    __test__ = False  # not a class of tests, whatever pytest makes of its name

    def __init__(self, bank: Bank, items: Array, answers: Array, luck: Luck | None = None) -> None:
        people = len(items)
        self.bank, self.items, self.answers = bank, items, answers
        self.theta, self.se = np.zeros(people), np.ones(people)
        self.rows = np.arange(people)
        self._luck = luck or Luck(0, 0, (people, len(bank)))
        self._totals: dict[int, tuple[Array, Array]] = {}
        self._posterior: Array | None = None
        self._shrunk = 0.0

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def step(self) -> int:
        """How many items each has been given."""
        return self.items.shape[1]

    @property
    def log_likelihood(self) -> Array:
        """On the grid, shaped (respondents, nodes)."""
        return self.total(self.bank.log_chance_table)

    @property
    def likelihood(self) -> Array:
        """The likelihood as weights on the grid that sum to 1."""
        return normalised(relative(self.log_likelihood + LOG_WEIGHTS))

    @property
    def posterior(self) -> Array:
        """The posterior as weights on the grid that sum to 1."""
        return normalised(self._unscaled_posterior())

    @property
    def moments(self) -> tuple[Array, Array]:
        """The posterior's mean and variance."""
        area, first, second = (self._unscaled_posterior() @ POWERS).T
        mean = first / area
        return mean, np.maximum(second / area - mean**2, 0)

    def luck(self, stream: Stream) -> Array:
        """Each respondent's own uniforms, one for each item in the bank."""
        return self._luck[stream][self.rows]

    def total(self, table: Array) -> Array:
        """One of the bank's tables summed over the answers given; kept up to date once it is asked for."""
        if id(table) not in self._totals:
            items, answers, nodes = table.shape
            cells = (self.items.astype(np.intp) * answers + self.answers % answers).ravel()
            starts = np.arange(len(self) + 1) * self.step
            given = csr_array((np.ones(len(cells)), cells, starts), shape=(len(self), items * answers))
            self._totals[id(table)] = table, given @ table.reshape(-1, nodes)
        return self._totals[id(table)][1]

    def record(self, items: Array, answers: Array) -> None:
        """Add one answer for each respondent."""
        self.items = np.concatenate([self.items, items[:, None]], axis=1)
        self.answers = np.concatenate([self.answers, answers[:, None]], axis=1)
        for table, total in self._totals.values():
            total += table[items, answers]
        # Bayes' rule is one multiplication. Before that could lose the tails, start again from logarithms.
        # An answer is least likely at one end of the grid.
        self._shrunk -= self.bank.log_chance_table[items, answers, :: len(NODES) - 1].min()
        if self._posterior is not None and self._shrunk < SAFE_SHRINKING:
            self._posterior *= self.bank.chance_table[items, answers]
        else:
            self._posterior, self._shrunk = None, 0.0

    def keep(self, going_on: Array) -> None:
        """Drop the respondents who have stopped."""
        self.items, self.answers = self.items[going_on], self.answers[going_on]
        self.theta, self.se, self.rows = self.theta[going_on], self.se[going_on], self.rows[going_on]
        self._totals = {key: (table, total[going_on]) for key, (table, total) in self._totals.items()}
        self._posterior = None if self._posterior is None else self._posterior[going_on]

    def _unscaled_posterior(self) -> Array:
        if self._posterior is None:
            self._posterior = relative(self.log_likelihood + (LOG_PRIOR + LOG_WEIGHTS))
        return self._posterior
