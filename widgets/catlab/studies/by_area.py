"""A selection rule for balanced tests that looks only at the content area whose turn it is.

It chooses the same items as the rule itself. With eight areas it does a quarter of the arithmetic.
"""

import numpy as np

from ..engine.bank import Bank
from ..engine.grid import Array
from ..engine.selection import SelectionRule
from ..engine.state import Tests

COSTLY_RULES = ("mlwi", "mpwi", "mei", "mepv", "kl", "klp")


class ByArea:
    def __init__(self, rule: SelectionRule, bank: Bank) -> None:
        self.rule = rule
        self.items = [np.flatnonzero(bank.area_of == area) for area in range(len(bank.areas))]
        self.banks = [bank.subset(items) for items in self.items]

    def __call__(self, tests: Tests) -> Array:
        merit = np.zeros((len(tests), len(tests.bank)))
        area_of = tests.bank.area_of[tests.allowed.argmax(axis=1)]
        for area in np.unique(area_of):
            who = np.flatnonzero(area_of == area)
            merit[np.ix_(who, self.items[area])] = self.rule(_Within(tests, who, self.banks[area]))
        return merit


class _Within(Tests):
    """Some of the people, with all that is known of them, before a part of the bank."""

    def __init__(self, whole: Tests, who: Array, bank: Bank) -> None:
        self.whole, self.rows, self.bank = whole, who, bank
        self.tables, self.nodes, self.theta = bank.tables(whole.prior), whole.nodes, whole.theta[who]

    @property
    def log_likelihood(self) -> Array:
        return self.whole.log_likelihood[self.rows]

    @property
    def joint(self) -> Array:
        return self.whole.joint[self.rows]
