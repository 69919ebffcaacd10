"""Estimators of θ. L is the likelihood, f the N(0, 1) prior and I the information of the items given."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .curves import MISSING
from .grid import NODES, Array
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
    mean, variance = tests.moments
    return Estimate(mean, np.sqrt(variance), np.ones(len(tests), bool))


def map_(tests: Tests) -> Estimate:
    """The maximum of L f, with an error of 1 / sqrt(I + 1) (Samejima, 1969)."""
    return _mode(tests, prior_precision=1.0)


def ml(tests: Tests) -> Estimate:
    """The maximum of L, with an error of 1 / sqrt(I) (Lord, 1980)."""
    return _mode(tests)


def wle(tests: Tests) -> Estimate:
    """The root of (log L)' + J / 2I, with an error of 1 / sqrt(I) (Warm, 1989).

    Of several roots it takes the one where L sqrt(I) is highest.
    """
    return _mode(tests, weighted=True)


ESTIMATORS: dict[str, Callable[[Tests], Estimate]] = {"eap": eap, "map": map_, "ml": ml, "wle": wle}


def _mode(tests: Tests, prior_precision: float = 0.0, weighted: bool = False) -> Estimate:
    """Find every peak from the slope on the grid, pin each down exactly, and take the highest."""
    bank = tests.bank
    slope = tests.total(bank.score_table) - prior_precision * NODES
    if weighted:
        slope += tests.total(bank.skew_table) / (2 * tests.total(bank.information_table) + TINY)
    # An end of the grid counts as a peak where the curve runs off it level or rising.
    edge = np.ones((len(tests), 1), bool)
    rising = np.hstack([edge, slope > 0, ~edge])
    peaks = rising[:, :-1] & ~rising[:, 1:]
    peaks[:, -1] |= slope[:, -1] == 0
    who, after = np.divmod(np.flatnonzero(peaks), len(NODES) + 1)
    low, high = np.maximum(after - 1, 0), np.minimum(after, len(NODES) - 1)

    given, answers = tests.items[who], tests.answers[who]
    likelihood, items, answered = bank.answer_curves[given, answers], bank.curves[given], answers != MISSING

    def exact_slope(theta: Array) -> Array:
        value = likelihood.score(theta[:, None]).sum(axis=1) - prior_precision * theta
        if weighted:
            information, skew = (np.vecdot(x, answered) for x in items.information_and_skew(theta[:, None]))
            value += skew / (2 * information + TINY)
        return value

    theta = _root(exact_slope, NODES[low], NODES[high], slope[who, low], slope[who, high])
    information = np.vecdot(items.information(theta[:, None]), answered) + prior_precision
    exists = low != high
    best: Array | slice = slice(None)
    if len(who) > len(tests):
        height = likelihood.log_chance(theta[:, None]).sum(axis=1) - prior_precision * theta**2 / 2
        height += weighted * np.log(information + TINY) / 2
        # On a level curve an end wins, as there is no maximum; among equal peaks, the lowest θ.
        ranked = np.lexsort((exists, -height.round(10), who))
        best = ranked[np.searchsorted(who, np.arange(len(tests)))]
    theta = np.where(slope.any(axis=1), theta[best], 0.0)  # with nothing to go on, stay at the start
    with np.errstate(divide="ignore"):
        return Estimate(theta, 1 / np.sqrt(information[best]), exists[best])


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def _root(
    function: Callable[[Array], Array], low: Array, high: Array, at_low: Array, at_high: Array
) -> Array:
    """Where a falling function crosses zero: secant steps inside the bracket, then halving if they are slow.

    SciPy's elementwise root finder costs more to start than this does to finish.
    """
    before, at_before, last, at_last = low, at_low, high, at_high
    for attempt in range(40):
        unsettled = high - low > 2 * TOLERANCE
        if not unsettled.any():
            break
        secant = last - at_last * (last - before) / (at_last - at_before)
        usable = (secant >= low) & (secant <= high) & (attempt < 8)
        guess = np.where(usable, np.clip(secant, low + TOLERANCE, high - TOLERANCE), (low + high) / 2)
        before, at_before, last, at_last = last, at_last, guess, function(guess)
        low = np.where(unsettled & (at_last > 0), guess, low)
        high = np.where(unsettled & (at_last <= 0), guess, high)
    return (low + high) / 2
