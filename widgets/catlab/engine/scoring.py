"""Estimators of θ. L is the likelihood, f the prior and I the information of the items given."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from .grid import Array
from .posterior import mean_and_sd
from .state import Tests

TOLERANCE = 1e-8
TINY = 1e-300  # stands in for an information of zero


class Estimate(NamedTuple):
    """`exists` is false where there is no maximum inside the grid; θ is then the end it runs toward."""

    theta: Array
    se: Array
    exists: Array


def eap(tests: Tests) -> Estimate:
    """The posterior mean, with the posterior SD as its error (Bock & Mislevy, 1982)."""
    return Estimate(*mean_and_sd(tests), np.ones(len(tests), bool))


def map_(tests: Tests) -> Estimate:
    """The maximum of L f, with an error of 1 / sqrt(I + 1 / sd^2) (Samejima, 1969)."""
    return _mode(tests, precision=tests.prior.sd**-2)


def ml(tests: Tests) -> Estimate:
    """The maximum of L, with an error of 1 / sqrt(I) (Lord, 1980)."""
    return _mode(tests)


def wle(tests: Tests) -> Estimate:
    """The root of (log L)' + J / 2I, with an error of 1 / sqrt(I) (Warm, 1989)."""
    return _mode(tests, weighted=True)


ESTIMATORS: dict[str, Callable[[Tests], Estimate]] = {"eap": eap, "map": map_, "ml": ml, "wle": wle}


def _mode(tests: Tests, precision: float = 0.0, weighted: bool = False) -> Estimate:
    """Find every peak from the slope on the grid, pin each down exactly, and take the highest."""
    nodes, centre = tests.nodes, tests.prior.mean

    def slope_at(theta: Array, total: Callable[[str], Array]) -> Array:
        correction = total("warm") / (2 * total("information") + TINY) if weighted else 0
        return total("gradient") + (correction - precision * (theta - centre))

    slope = slope_at(nodes, tests.total)
    # An end of the grid counts as a peak where the curve runs off it level or rising.
    edge = np.ones((len(tests), 1), bool)
    rising = np.hstack([edge, slope > 0, ~edge])
    peaks = rising[:, :-1] & ~rising[:, 1:]
    peaks[:, -1] |= slope[:, -1] == 0
    who, after = np.divmod(np.flatnonzero(peaks), len(nodes) + 1)
    low, high = np.maximum(after - 1, 0), np.minimum(after, len(nodes) - 1)

    bracket = nodes[low], nodes[high], slope[who, low], slope[who, high]
    theta = _root(lambda theta: slope_at(theta, partial(tests.total_at, who, theta)), *bracket)
    information, exists = tests.total_at(who, theta, "information") + precision, low != high
    best: Array | slice = slice(None)
    if len(who) > len(tests):
        height = tests.total_at(who, theta, "log_probability") - precision * (theta - centre) ** 2 / 2
        height += weighted * np.log(information + TINY) / 2
        # On a level curve an end wins, as there is no maximum; among equal peaks, the lowest θ.
        ranked = np.lexsort((exists, -height.round(10), who))
        best = ranked[np.searchsorted(who, np.arange(len(tests)))]
    theta = np.where(slope.any(axis=1), theta[best], centre)  # with nothing to go on, stay at the start
    with np.errstate(divide="ignore"):
        return Estimate(theta, 1 / np.sqrt(information[best]), exists[best])


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def _root(f: Callable[[Array], Array], low: Array, high: Array, at_low: Array, at_high: Array) -> Array:
    """Where a falling f crosses zero: secant steps in the bracket, then halving if they are slow."""
    before, at_before, last, at_last = low, at_low, high, at_high
    for attempt in range(40):
        secant = last - at_last * (last - before) / (at_last - at_before)
        usable = (secant >= low) & (secant <= high) & (attempt < 8)
        # Two nearby points and a third nearer still have settled it, as has a bracket with no room.
        converged = usable & (abs(last - before) < 1e-3) & (abs(secant - last) < 1e-6)
        settled = converged | (high - low < 2 * TOLERANCE)
        guess = np.where(usable, secant, (low + high) / 2)
        if settled.all():
            break
        guess = np.where(settled, guess, guess.clip(low + TOLERANCE, high - TOLERANCE))
        before, at_before, last, at_last = last, at_last, guess, f(guess)
        low = np.where(settled | (at_last > 0), guess, low)
        high = np.where(settled | (at_last <= 0), guess, high)
    return guess
