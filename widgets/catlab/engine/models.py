"""Response models, with s(z) = 1 / (1 + exp(-z)) and z_k = a (θ - b_k).

Every formula takes θ, an item's index in the bank and perhaps an answer, as arrays that broadcast together.
Those that sum over the answers ignore the one that they are given.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partialmethod
from itertools import pairwise
from typing import Any

import numpy as np

from .grid import Array


@np.errstate(over="ignore")
def logistic(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def log_logistic(z: Array) -> Array:
    return np.minimum(z, 0) - np.log1p(np.exp(-abs(z)))


@np.errstate(over="ignore")
def logistic_slope(z: Array) -> Array:
    """s'(z) = s(z) (1 - s(z)), accurate in both tails."""
    return 0.5 / (1 + np.cosh(z))


class ResponseModel(ABC):
    """A model gives the four abstract formulas, and everything else follows from them."""

    def __init__(self, a: Array, b: Array, c: Array) -> None:
        """`b` has a row an item, which ends in NaN where the item has fewer categories than others."""
        self.a, self.b, self.c = a, b, c

    @abstractmethod
    def probabilities(self, theta: Array, item: Array) -> Array:
        """P_k for k = 0, 1, ..., along a new first axis."""

    @abstractmethod
    def log_probability(self, theta: Array, item: Array, answer: Array) -> Array:
        """log P_k for one answer k, in a form that cannot underflow."""

    @abstractmethod
    def gradient(self, theta: Array, item: Array, answer: Array) -> Array:
        """(log P_k)', which is P_k' / P_k."""

    @abstractmethod
    def observed_information(self, theta: Array, item: Array, answer: Array) -> Array:
        """-(log P_k)''."""

    def information(self, theta: Array, item: Array, answer: Any = None) -> Array:
        """Fisher information: the sum over answers of P'^2 / P."""
        p = self.probabilities(theta, item)
        return (p * self.gradient(theta, item, _every_answer(p)) ** 2).sum(axis=0)

    def warm(self, theta: Array, item: Array, answer: Any = None) -> Array:
        """Warm's (1989) J: the sum over answers of P' P'' / P."""
        p = self.probabilities(theta, item)
        slope = self.gradient(theta, item, _every_answer(p))
        return (p * slope * (slope**2 - self.observed_information(theta, item, _every_answer(p)))).sum(axis=0)


class Binary(ResponseModel):
    """Rasch, 2PL and 3PL: P(right) = c + (1 - c) s(z) (Birnbaum, 1968)."""

    def probabilities(self, theta: Array, item: Array) -> Array:
        right = self.c[item] + (1 - self.c[item]) * logistic(self._z(theta, item))
        return np.array([1 - right, right])

    @np.errstate(divide="ignore")
    def log_probability(self, theta: Array, item: Array, answer: Array) -> Array:
        unguessed = np.log1p(-self.c[item]) + log_logistic((2 * answer - 1) * self._z(theta, item))
        return np.logaddexp(unguessed, np.log(self.c[item] * answer)) if self.c.any() else unguessed

    def gradient(self, theta: Array, item: Array, answer: Array) -> Array:
        z, sign = self._z(theta, item), 2.0 * answer - 1
        return sign * self.a[item] * logistic(-sign * z) * self._known(z, item, answer)

    def observed_information(self, theta: Array, item: Array, answer: Array) -> Array:
        z = self._z(theta, item)
        known = self._known(z, item, answer)
        guessing = known * (1 - known) * logistic(-z) ** 2 if self.c.any() else 0
        return self.a[item] ** 2 * (known * logistic_slope(z) - guessing)

    def information(self, theta: Array, item: Array, answer: Any = None) -> Array:
        """The general sum in its familiar form, which is a^2 P (1 - P) without guessing."""
        z = self._z(theta, item)
        return self.a[item] ** 2 * logistic_slope(z) * self._known(z, item, 1)

    def _z(self, theta: Array, item: Array) -> Array:
        return self.a[item] * (theta - self.b[:, 0][item])

    def _known(self, z: Array, item: Array, answer: Array | int) -> Array | float:
        """The share of such answers that are not guesses: (1 - c) s(z) / P if right, and all if wrong."""
        if not self.c.any():
            return 1.0
        return 1 / (1 + (self.c / (1 - self.c))[item] * answer * (1 + np.exp(np.minimum(-z, 700))))


class Graded(ResponseModel):
    """P(k or more) = s(z_k), so P_k = s(z_k) - s(z_k+1) (Samejima, 1969)."""

    def __init__(self, a: Array, b: Array, c: Array) -> None:
        super().__init__(a, b, c)
        # Everyone reaches category 0, and nobody one beyond the item's last.
        ends = np.pad(-a * b.T, [(1, 1), (0, 0)], constant_values=(np.inf, np.nan))
        self.intercepts = np.where(np.isnan(ends), -np.inf, ends)

    def probabilities(self, theta: Array, item: Array) -> Array:
        at_least: list[Any] = [1, *map(logistic, self._every_z(theta, item)), 0]
        return np.array([this - above for this, above in pairwise(at_least)])

    @np.errstate(divide="ignore", invalid="ignore")
    def log_probability(self, theta: Array, item: Array, answer: Array) -> Array:
        """Uses s(x) - s(y) = s(x) s(-y) (1 - exp(y - x))."""
        width = np.log(-np.expm1(self.intercepts[answer + 1, item] - self.intercepts[answer, item]))
        lower, upper = self._z(theta, item, answer), self._z(theta, item, answer + 1)
        return log_logistic(lower) + log_logistic(-upper) + width

    def gradient(self, theta: Array, item: Array, answer: Array) -> Array:
        lower, upper = self._z(theta, item, answer), self._z(theta, item, answer + 1)
        return self.a[item] * (logistic(-lower) - logistic(upper))

    def observed_information(self, theta: Array, item: Array, answer: Array) -> Array:
        lower, upper = self._z(theta, item, answer), self._z(theta, item, answer + 1)
        return self.a[item] ** 2 * (logistic_slope(lower) + logistic_slope(upper))

    def information(self, theta: Array, item: Array, answer: Any = None) -> Array:
        return self.a[item] ** 2 * sum(part for part, _ in self._by_threshold(theta, item))

    def warm(self, theta: Array, item: Array, answer: Any = None) -> Array:
        return self.a[item] ** 3 * sum(part * (1 - 2 * s) for part, s in self._by_threshold(theta, item))

    def _by_threshold(self, theta: Array, item: Array) -> Iterator[tuple[Array, Array]]:
        """Each threshold's part of the information, and its s(z_k): several times faster than the sums."""
        z = self._every_z(theta, item)
        s: list[Any] = [1, *map(logistic, z), 0]
        return ((logistic_slope(z_k) * (s[k - 1] - s[k + 1]), s[k]) for k, z_k in enumerate(z, 1))

    def _every_z(self, theta: Array, item: Array) -> list[Array]:
        line = self.a[item] * theta
        return [line + intercept[item] for intercept in self.intercepts[1:-1]]

    def _z(self, theta: Array, item: Array, k: Array) -> Array:
        return self.a[item] * theta + self.intercepts[k, item]


class PartialCredit(ResponseModel):
    """Generalized partial credit: P_k is proportional to exp(z_1 + ... + z_k) (Muraki, 1992)."""

    def __init__(self, a: Array, b: Array, c: Array) -> None:
        super().__init__(a, b, c)
        sums = np.pad(-a * b.T.cumsum(axis=0), [(1, 0), (0, 0)])
        self.intercepts = np.where(np.isnan(sums), -np.inf, sums)

    def probabilities(self, theta: Array, item: Array) -> Array:
        terms, _ = self._terms(theta, item)
        return terms / terms.sum(axis=0)

    def log_probability(self, theta: Array, item: Array, answer: Array) -> Array:
        terms, largest = self._terms(theta, item)
        own = answer * (self.a[item] * theta) + self.intercepts[answer, item]
        return own - largest - np.log(terms.sum(axis=0))

    def gradient(self, theta: Array, item: Array, answer: Array) -> Array:
        """a (k - the expected answer)."""
        return self.a[item] * (answer - self._moments(theta, item)[0])

    def observed_information(self, theta: Array, item: Array, answer: Any = None) -> Array:
        """a^2 times the variance of the answer, whichever is given. So it is Fisher's information too."""
        mean, square = self._moments(theta, item)
        return self.a[item] ** 2 * abs(square - mean**2)

    information = observed_information

    def _moments(self, theta: Array, item: Array) -> Array:
        terms, _ = self._terms(theta, item)
        sums = np.tensordot(np.arange(len(terms)) ** np.arange(3)[:, None], terms, 1)
        return sums[1:] / sums[0]

    def _terms(self, theta: Array, item: Array) -> tuple[Array, Array | float]:
        """Each exp(z_1 + ... + z_k), scaled down if any could overflow, and the logarithm of that scale."""
        sums = np.multiply.outer(np.arange(len(self.intercepts), dtype=float), self.a[item] * theta)
        for k in range(1, len(sums)):
            sums[k] += self.intercepts[k][item]
        if sums.max(initial=0) < 600:
            return np.exp(sums, out=sums), 0
        sums -= (largest := sums.max(axis=0))
        return np.exp(sums, out=sums), largest


class Mixed(ResponseModel):
    """Items of several models in one bank: each question goes to the item's own."""

    def __init__(self, a: Array, b: Array, c: Array, kinds: list[type[ResponseModel]]) -> None:
        super().__init__(a, b, c)
        self.parts = [(kind(a, b, c), np.array(kinds) == kind) for kind in dict.fromkeys(kinds)]

    def _ask(self, formula: str, theta: Array, item: Array, *answer: Array) -> Array:
        arguments = np.broadcast_arrays(theta, item, *answer)
        values = np.zeros((self.b.shape[1] + 1 if formula == "probabilities" else 1, *arguments[0].shape))
        for model, members in self.parts:
            own = members[arguments[1]]
            rows = np.atleast_2d(getattr(model, formula)(*(argument[own] for argument in arguments)))
            for value, row in zip(values, rows, strict=False):
                value[own] = row
        return values if formula == "probabilities" else values[0]

    probabilities = partialmethod(_ask, "probabilities")
    log_probability = partialmethod(_ask, "log_probability")
    gradient = partialmethod(_ask, "gradient")
    observed_information = partialmethod(_ask, "observed_information")
    information = partialmethod(_ask, "information")
    warm = partialmethod(_ask, "warm")


MODELS: dict[str, type[ResponseModel]] = {
    "2pl": Binary,
    "3pl": Binary,
    "graded": Graded,
    "gpcm": PartialCredit,
}


def _every_answer(probabilities: Array) -> Array:
    return np.arange(len(probabilities)).reshape(-1, *[1] * (probabilities.ndim - 1))
