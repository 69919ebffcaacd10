"""The posterior's mean and SD: on the shared grid where that is enough, and else on a person's own."""

from functools import cache

import numpy as np

from .grid import Array, relative, trapezoid_weights
from .state import Tests
from .tables import MISSING

NODE_COUNTS = [2 * round(16 * 2 ** (attempt / 2)) + 1 for attempt in range(20)]  # 33, 47, 65, 91, ...
MOST_CELLS = 200_000  # people x nodes x items at a time


def mean_and_sd(tests: Tests) -> tuple[Array, Array]:
    tables, weights, (low, high) = tests.tables, tests.joint, tests.nodes[[0, -1]]
    mean, sd, trusted = _moments(weights, low, high, tables.steep)
    if len(who := np.flatnonzero(~trusted)):
        counts = NODE_COUNTS[8:] if tables.steep and tables.model.c.any() else NODE_COUNTS  # for two peaks
        mean[who], sd[who] = _refine(tests, who, _support(weights[who], low, high), counts)
    if tables.gain_beyond.sum() > 1:
        # Right answers that look like guesses all over the grid can raise a second peak beyond it.
        gain = np.vecdot(tables.gain_beyond[tests.items], tests.answers == 1)
        at_ends = np.log((weights[:, 0] + weights[:, -1]) / weights.sum(axis=1) + 1e-150)
        who, centre = np.flatnonzero((gain > 1) & (at_ends + gain > -12)), tests.prior.mean
        reach = np.hypot(np.maximum(abs(mean - centre), high - centre), tests.prior.sd * np.sqrt(2 * gain))[
            who
        ]
        mean[who], sd[who] = _refine(tests, who, centre + np.outer([-1, 1], reach), NODE_COUNTS[8:])
    return mean, sd


def _refine(tests: Tests, who: Array, ends: Array, counts: list[int]) -> Array:
    """Integrate between each person's two ends; where that is not enough, move them and add nodes."""
    found, size = np.empty((2, len(who))), max(MOST_CELLS // (counts[0] * (tests.step + 1)), 1)
    low, high = ends
    for start in range(0, len(who), size):
        part = np.arange(start, min(start + size, len(who)))
        nodes = np.linspace(low[part], high[part], counts[0], axis=1)
        items, answers = tests.items[who[part], None], tests.answers[who[part], None]
        terms = tests.bank.formulas.log_probability(nodes[..., None], items, answers.clip(0))
        weights = relative(np.vecdot(terms, answers != MISSING) + tests.prior.log_density(nodes))
        weights *= trapezoid_weights(np.arange(counts[0]))
        found[0, part], found[1, part], trusted = _moments(weights, low[part], high[part], steep=True)
        if len(again := part[~trusted]) and counts[1:]:
            moved = _support(weights[~trusted], low[again], high[again])
            found[:, again] = _refine(tests, who[again], moved, counts[1:])
    return found


@np.errstate(invalid="ignore", divide="ignore")
def _moments(weights: Array, low: Array, high: Array, steep: bool) -> tuple[Array, Array, Array]:
    """The mean and SD from evenly spaced weights, and whether those can be trusted.

    Not if the posterior is narrower than the spacing or runs off an end; nor, where steep items
    could put a cliff between two nodes, if using only every other node changes the answer.
    """
    count = weights.shape[1]
    sums = np.reshape(
        [weights @ power for power in _powers(count)[: 6 if steep else 3]], (-1, 3, len(weights))
    )
    mean = sums[:, 1] / sums[:, 0]
    sd = np.sqrt(np.maximum(sums[:, 2] / sums[:, 0] - mean**2, 0))
    trusted = (sd[0] > 0.75) & (weights[:, 0] + weights[:, -1] < 2e-5 * sums[0, 0])
    trusted &= abs(mean[-1] - mean[0]) + abs(sd[-1] - sd[0]) < 0.003 * sd[0]
    spacing = (high - low) / (count - 1)
    return (low + high) / 2 + spacing * mean[0], spacing * sd[0], trusted


@cache
def _powers(count: int) -> Array:
    """1, x and x^2 for x counted in nodes from the middle; then the same on every other node."""
    powers = (np.arange(count) - count // 2.0) ** np.arange(3)[:, None]
    return np.vstack([powers, powers * (np.arange(count) % 2)])


def _support(weights: Array, low: Array, high: Array) -> Array:
    """New ends: just outside where the weights matter or, if they run off an end, far around the highest."""
    matters, last = weights > 1e-12 * weights.max(axis=1, keepdims=True), weights.shape[1] - 1
    inside = matters.argmax(axis=1) - 1, last - matters[:, ::-1].argmax(axis=1) + 1
    around = weights.argmax(axis=1) + np.array([[-2], [2]]) * last
    return low + (high - low) / last * np.where(matters[:, 0] | matters[:, -1], around, inside)
