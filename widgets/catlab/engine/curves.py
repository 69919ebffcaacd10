"""The response model, at any θ: Rasch, 2PL, 3PL and graded items through the same formulas.

With s(z) = 1 / (1 + exp(-z)), an item's chance of an answer of k or more is c + (1 - c) s(a (θ - b_k)).
A binary item has one boundary (Birnbaum, 1968); a graded item has several, and c = 0 (Samejima, 1969).
Every method broadcasts θ against the parameters.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.special import factorial, log_expit

from .grid import Array

MISSING = -1

TERMS = 19  # of exp's series, enough for full precision between -1 and 1
_FACTORIALS = factorial(np.arange(TERMS))[:, None]
MANY = 64  # θs, beyond which that series pays


@np.errstate(over="ignore")
def logistic(z: Array) -> Array:
    """s(z). Faster than SciPy's expit wherever NumPy's exp is vectorised."""
    return chance(np.exp(-z))


def chance(odds: Array) -> Array:
    """s(z), from the odds against, exp(-z)."""
    value = odds + 1
    return np.reciprocal(value, out=value)


@np.errstate(over="ignore", divide="ignore")
def bell(odds: Array, height: Array) -> Array:
    """height x s(z) (1 - s(z)), accurate in both tails."""
    value = np.reciprocal(odds)
    value += odds
    value += 2
    return np.divide(height, value, out=value)


def line(theta: Array, slope: Array, intercept: Array) -> Array:
    value = slope * theta
    value += intercept
    return value


def powers(x: Array) -> Array:
    """x^0, x^1, ..., a row for each of the TERMS. Doubling the rows is several times faster than `vander`."""
    rows, done = np.ones((TERMS, len(x))), 1
    while done < TERMS:
        np.multiply(rows[: min(done, TERMS - done)], x, out=rows[done : 2 * done])
        x, done = x * x, 2 * done
    return rows


@dataclass(frozen=True)
class ItemCurves:
    """What items do before they are answered."""

    a: Array
    intercepts: Array  # -a b_k, boundaries first; -inf where an item has no such boundary
    c: Array

    def __getitem__(self, items: Any) -> "ItemCurves":
        return ItemCurves(self.a[items], self.intercepts[:, *np.index_exp[items]], self.c[items])

    @np.errstate(over="ignore")
    def odds(self, theta: Array) -> list[Array]:
        """The odds against reaching each boundary: exp(-(a θ + intercept)).

        For many θs against every item, exp is most of a test's time. So it is taken only at a few marks on
        the scale, and the short way from there to each θ is a power series, which is one matrix product.
        """
        if self.a.ndim == 1 and theta.shape[1:] == (1,) and len(theta) > MANY:
            spacing, series = self._series
            nearest = np.rint(theta[:, 0] / spacing)
            lowest, highest = nearest.min(), nearest.max()
            if highest - lowest < MANY:
                rest_of_way = powers(theta[:, 0] - nearest * spacing).T @ series
                marks = spacing * (lowest + np.arange(highest - lowest + 1))
                mark_of = (nearest - lowest).astype(int)
                odds = [part[mark_of] for part in self.odds(marks[:, None])]
                return [np.multiply(part, rest_of_way, out=part) for part in odds]
        return [np.exp(line(-theta, self.a, -intercept)) for intercept in self.intercepts]

    @cached_property
    def _series(self) -> tuple[float, Array]:
        """How far apart marks can be, and the coefficients of exp(-a x), a column an item."""
        return 2 / max(abs(self.a).max(), 1), powers(-self.a) / _FACTORIALS

    def at_least(self, theta: Array) -> list[Array]:
        """P(answer >= k) for k = 1, 2, ..."""
        chances = [chance(odds) for odds in self.odds(theta)]
        if self.c.any():
            chances[0] = line(chances[0], 1 - self.c, self.c)
        return chances

    def chances(self, theta: Array) -> list[Array]:
        """P(answer = k) for k = 0, 1, ..."""
        at_least = self.at_least(theta)
        return [1 - at_least[0], *(this - above for this, above in pairwise(at_least)), at_least[-1]]

    def information(self, theta: Array) -> Array:
        """Fisher information, the sum over answers of P'^2 / P."""
        total, *others = self._information_by_boundary(self.odds(theta))
        for part in others:
            total += part
        return total

    def information_and_skew(self, theta: Array) -> tuple[Array, Array]:
        """Information, and Warm's (1989) J: the sum over answers of P' P'' / P."""
        odds = self.odds(theta)
        parts = self._information_by_boundary(odds)
        skew = sum(part * (2 * chance(each) - 1) for part, each in zip(parts, odds, strict=True))
        return np.sum(parts, axis=0), -self.a * skew

    def _information_by_boundary(self, odds: list[Array]) -> list[Array]:
        # The 2PL's a^2 s (1 - s), times the chance of an answer beside the boundary (graded)
        # or the share of right answers that are not guesses (3PL).
        parts = [bell(each, self.a**2 * (1 - self.c)) for each in odds]
        if len(odds) > 1:
            at_least: list[Any] = [1.0, *map(chance, odds), 0.0]
            for k, part in enumerate(parts):
                part *= at_least[k] - at_least[k + 2]
        if self.c.any():
            parts[0] *= chance(np.minimum(odds[0], 1e300) * self.c)
        return parts


class Factor(NamedTuple):
    """s(slope θ + intercept) ** power. An infinite intercept makes it 1."""

    power: int
    slope: Array
    intercept: Array


@dataclass(frozen=True)
class AnswerCurves:
    """The likelihood of given answers, as a constant times logistic factors.

    In that form neither it nor its derivatives underflow, however steep the item. Index it with
    [item, answer]; a MISSING answer has a likelihood of 1.
    """

    log_constant: Array
    factors: tuple[Factor, ...]

    @classmethod
    @np.errstate(divide="ignore", invalid="ignore")
    def of(cls, items: ItemCurves) -> "AnswerCurves":
        """Uses s(x) - s(y) = s(x) s(-y) (1 - exp(y - x)) and c + (1 - c) s(x) = s(x) / s(x - log c)."""
        none = np.full((len(items.a), 1), np.inf)
        below = np.hstack([none, items.intercepts.T, none])
        above = np.hstack([items.intercepts.T, -none, -none])
        below[np.isinf(below)] = np.inf
        log_constant = np.log(-np.expm1(above - below))
        log_constant[:, 0] = np.log1p(-items.c)
        slope = np.broadcast_to(items.a[:, None], below.shape)
        answer = np.arange(below.shape[1])
        lowest = answer == 0
        factors = (
            Factor(1, np.where(lowest, -slope, slope), np.where(lowest, -above, below)),
            Factor(1, -slope, np.where(lowest, np.inf, -above)),
            Factor(-1, slope, np.where(answer == 1, below - np.log(items.c)[:, None], np.inf)),
        )
        return cls(log_constant, factors)[:]

    def __getitem__(self, index: Any) -> "AnswerCurves":
        first, *others = (Factor(power, a[index], d[index]) for power, a, d in self.factors)
        needed = (factor for factor in others if np.isfinite(factor.intercept).any())
        return AnswerCurves(self.log_constant[index], (first, *needed))

    def log_chance(self, theta: Array) -> Array:
        return sum((power * log_expit(line(theta, a, d)) for power, a, d in self.factors), self.log_constant)

    def score(self, theta: Array) -> Array:
        """The derivative of `log_chance`."""
        first, *others = (power * a * logistic(line(-theta, a, -d)) for power, a, d in self.factors)
        return sum(others, first)

    @np.errstate(over="ignore")
    def observed_information(self, theta: Array) -> Array:
        """Minus the second derivative of `log_chance`. Guessing can make it negative."""
        first, *others = (bell(np.exp(line(theta, a, d)), power * a**2) for power, a, d in self.factors)
        return sum(others, first)
