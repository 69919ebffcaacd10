"""Pass/fail stopping rules. Each says which side of the cut a respondent is on, and whether it is sure."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from .checks import FARTHEST, InputError, check_between
from .grid import Array
from .state import Tests


@dataclass(frozen=True)
class Interval:
    """Stop once the interval θ ± z SE is clear of the cut (Weiss & Kingsbury, 1984)."""

    cut: float
    level: float = 0.95

    def __post_init__(self) -> None:
        check_between("cut", self.cut, -FARTHEST, FARTHEST)
        check_between("level", self.level, 0, 1)

    def decide(self, tests: Tests) -> tuple[Array, Array]:
        distance = tests.theta - self.cut
        return distance >= 0, abs(distance) >= -NormalDist().inv_cdf((1 - self.level) / 2) * tests.se


@dataclass(frozen=True)
class SPRT:
    """Wald's (1945) sequential probability ratio test on L(cut + delta) / L(cut - delta).

    Pass at (1 - false_fail) / false_pass; fail at false_fail / (1 - false_pass).

    >>> [round(bound, 3) for bound in SPRT(cut=0, false_pass=0.01, false_fail=0.10).bounds]
    [0.101, 90.0]
    """

    cut: float
    delta: float = 0.2
    false_pass: float = 0.05
    false_fail: float = 0.05

    def __post_init__(self) -> None:
        check_between("cut", self.cut, -FARTHEST, FARTHEST)
        check_between("delta", self.delta, 0, FARTHEST)
        check_between("false_pass", self.false_pass, 0, 1)
        check_between("false_fail", self.false_fail, 0, 1)
        if self.false_pass + self.false_fail >= 1:
            raise InputError("false_pass and false_fail must sum to less than 1.")

    @property
    def bounds(self) -> tuple[float, float]:
        return self.false_fail / (1 - self.false_pass), (1 - self.false_fail) / self.false_pass

    def log_ratio(self, tests: Tests) -> Array:
        sides = np.array([self.cut - self.delta, self.cut + self.delta])
        by_answer = tests.tables.at(sides, "log_probability") @ [-1, 1]
        return by_answer[tests.items, tests.answers].sum(axis=1)

    def decide(self, tests: Tests) -> tuple[Array, Array]:
        log_ratio = self.log_ratio(tests)
        fail_at, pass_at = np.log(self.bounds)
        return log_ratio >= 0, (log_ratio <= fail_at) | (log_ratio >= pass_at)
