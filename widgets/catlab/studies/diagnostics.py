"""Checks on a calibrated bank: screening, item fit, and whether its content areas are one dimension."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import MISSING, Bank
from ..engine.checks import InputError
from ..engine.grid import STANDARD, Array, Prior
from ..engine.running import Progress, score
from ..engine.simulation import blocks
from ..engine.state import Tests

DETECT_LEAST_PEOPLE, DETECT_MOST_ANSWERS = 100, 2000


def screen(bank: Bank, min_slope: float | None = None, max_difficulty: float | None = None) -> list[str]:
    """Why each item is out, or "" if it stays in.

    >>> screen(Bank(a=[0.2, 1, 1], b=[0, 0, 7]), min_slope=0.3, max_difficulty=5)
    ['slope below 0.3', '', 'difficulty beyond ±5']
    """
    reasons = np.full(len(bank), "", object)
    if max_difficulty is not None:
        reasons[abs(bank.location) > max_difficulty] = f"difficulty beyond ±{max_difficulty:g}"
    if min_slope is not None:
        reasons[bank.a < min_slope] = f"slope below {min_slope:g}"
        reasons[bank.a < min(min_slope, 0)] = "negative slope"
    return reasons.tolist()


@np.errstate(invalid="ignore")
def item_fit(
    bank: Bank, responses: ArrayLike, progress: Progress | None = None, prior: Prior = STANDARD
) -> tuple[Array, Array]:
    """Each item's infit and outfit at the full-test EAP (Wright & Masters, 1982); near 1 when it fits.

    Outfit is the mean squared standardised residual; infit is summed squared residuals over summed variances.
    """
    responses = np.atleast_2d(responses)
    sums = np.zeros((4, len(bank)))
    for rows in blocks(len(responses), bank):
        codes = bank.encode(responses[rows])
        probabilities = bank.probabilities(score(bank, responses[rows], prior=prior).theta)
        mean, square = (probabilities @ np.arange(bank.categories.max()) ** power for power in (1, 2))
        variance = np.maximum(square - mean**2, 1e-12)
        answered = codes != MISSING
        squared = (codes - mean) ** 2 * answered
        sums += [part.sum(axis=0) for part in (squared, variance * answered, squared / variance, answered)]
        if progress:
            progress(rows.stop / len(responses))
    return sums[0] / sums[1], sums[2] / sums[3]


class Observed(NamedTuple):
    """Shaped (items, bands of θ): where each band's people are, their mean answer, and how many they are."""

    theta: Array
    answer: Array
    people: Array


@np.errstate(invalid="ignore")
def observed_curves(
    bank: Bank, responses: ArrayLike, progress: Progress | None = None, prior: Prior = STANDARD
) -> Observed:
    """The answers that people really gave, in bands half a prior SD wide, to set beside each item's curve.

    Each person is spread over the bands by their posterior. Placing them at their estimate would make
    every item look steeper than it is, as the estimate contains that item's answer.
    """
    responses, nodes = np.atleast_2d(responses), prior.nodes
    band = np.unique(np.floor(2 * (nodes - prior.mean) / prior.sd + 1e-9), return_inverse=True)[1]
    in_band = np.eye(band.max() + 1)[band]
    sums = np.zeros((3, len(bank), band.max() + 1))
    for rows in blocks(len(responses), bank):
        codes = bank.encode(responses[rows])
        posterior = Tests(bank, np.broadcast_to(bank.items, codes.shape), codes, prior=prior).posterior
        answered, weights = (codes != MISSING).T, posterior @ in_band
        sums += [answered @ (posterior * nodes @ in_band), codes.clip(0).T @ weights, answered @ weights]
        if progress:
            progress(rows.stop / len(responses))
    return Observed(sums[0] / sums[2], sums[1] / sums[2], sums[2])


def detect(bank: Bank, responses: ArrayLike, progress: Progress | None = None) -> float:
    """Confirmatory DETECT (Zhang & Stout, 1999), on complete responses. Below 0.2 is one dimension.

    100 times the mean, over pairs of items, of their covariance given the score on the other items,
    counted positive within a content area and negative between.
    """
    codes = bank.encode(responses)
    codes = codes[(codes != MISSING).all(axis=1)]
    if len(bank.areas) < 2:
        raise InputError("DETECT needs at least two content areas.")
    if len(codes) < DETECT_LEAST_PEOPLE:
        raise InputError(
            f"DETECT needs {DETECT_LEAST_PEOPLE} people who answered every item, not {len(codes)}."
        )
    answers = range(bank.categories.max())
    if len(bank) * len(answers) > DETECT_MOST_ANSWERS:
        raise InputError(f"DETECT takes at most {DETECT_MOST_ANSWERS // len(answers):,} items of this kind.")
    totals = codes.sum(axis=1)

    @cache
    def gave(total: int, answer: int) -> Array:
        return codes[totals == total] == answer

    covariance = np.zeros((len(bank), len(bank)))
    rest_scores = range(max(totals.min() - 2 * answers[-1], 0), totals.max() + 1)
    for done, rest in enumerate(rest_scores, 1):
        # Someone who answers x and y to a pair has this rest score when their total is rest + x + y.
        n, sum_x, sum_xy = np.zeros((3, len(bank), len(bank)), np.float32)
        for x, y in np.ndindex(len(answers), len(answers)):
            if len(gave(rest + x + y, x)):
                pairs = gave(rest + x + y, x).T.astype(np.float32) @ gave(rest + x + y, y).astype(np.float32)
                n += pairs
                sum_x += x * pairs
                sum_xy += x * y * pairs
        covariance += sum_xy - sum_x * sum_x.T / np.maximum(n, 1)
        if progress:
            progress(done / len(rest_scores))
    signed = np.where(bank.area_of[:, None] == bank.area_of, covariance, -covariance) / len(codes)
    return float(100 * signed[np.triu_indices(len(bank), 1)].mean())
