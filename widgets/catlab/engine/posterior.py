"""The posterior's mean and SD: on the shared grid where that is enough, and else on a person's own."""

from functools import cache, lru_cache

import numpy as np

from .grid import Array, relative
from .state import Tests

FEWEST_NODES, MOST_NODES = 33, 100_000
MOST_CELLS = 200_000  # people x nodes x items at a time
NEAR, BETWEEN = np.arange(-11, 12), np.linspace(-8, 8, 81)
ROUGHNESS = np.diff(np.eye(23), 7)  # what a polynomial through seven nodes leaves out, between each two


def mean_and_sd(tests: Tests) -> tuple[Array, Array]:
    weights, ends = tests.joint, tests.nodes[[0, -1], None]
    found, trusted = _moments(weights, ends)
    if len(who := np.flatnonzero(~trusted)):
        found[:, who], trusted[who] = _fill_in(weights[who], tests.nodes)
    if len(who := np.flatnonzero(~trusted)):
        found[:, who] = _integrate(tests, who, _support(weights[who], ends), FEWEST_NODES)
    if tests.bank.c.any():
        _add_hidden_peaks(tests, found, ~trusted)
    return found[0], found[1]


def _moments(weights: Array, ends: Array) -> tuple[Array, Array]:
    """The mean and SD from weights spaced evenly between two ends, and whether those can be trusted.

    Not if the posterior runs off an end, nor if a spike or a cliff makes the odd and even nodes disagree.
    """
    sums, last = (weights @ _summands(weights.shape[1])).T, weights.shape[1] - 1
    mean, square, odd, odd_mean, at_ends = sums[1:] / sums[0]
    sd, spacing = np.sqrt(abs(square - mean**2)), (ends[1] - ends[0]) / last
    trusted = (abs(odd) + abs(odd_mean - odd * mean) / (sd + 0.1) < 0.003) & (at_ends < 0.0024 / last)
    return np.array([ends[0] + spacing * mean, spacing * sd]), trusted


@lru_cache(maxsize=4)
def _summands(count: int) -> Array:
    x = np.arange(float(count))
    return np.column_stack([x**0, x, x**2, (-1) ** x, x * (-1) ** x, x % x[-1] == 0])


def _fill_in(weights: Array, nodes: Array) -> tuple[Array, Array]:
    """Interpolate the logarithms near the peak. That is enough if they are smooth, and it stands alone."""
    top = weights.argmax(axis=1)
    near = weights[np.arange(len(top))[:, None], (top[:, None] + NEAR) % len(nodes)]
    shares = near / (weights @ nodes**0)[:, None]
    logs, peak = np.log(shares + 1e-200), shares[:, 3:-3]
    ends = nodes[top] + (nodes[1] - nodes[0]) * BETWEEN[[0, -1], None]
    found, trusted = _moments(np.exp(logs @ _interpolation()), ends)
    smooth = np.vecdot(abs(logs @ ROUGHNESS), peak[:, :-1] + peak[:, 1:]) < 0.5
    alone = (peak.sum(axis=1) > 1 - 1e-7) & (top >= 11) & (top < len(nodes) - 11)
    return found, trusted & smooth & alone


@cache
def _interpolation() -> Array:
    """From values at NEAR to values at BETWEEN, each by the polynomial through the nearest seven."""
    return np.array([np.polyfit(NEAR - x, np.eye(23), 6, w=abs(NEAR - x) < 3.5)[-1] for x in BETWEEN]).T


def _integrate(tests: Tests, who: Array, ends: Array, count: int) -> Array:
    """Use `count` nodes between each person's ends; where that is not enough, move them and add nodes."""
    if len(who) > 1 and len(who) * count * tests.step > MOST_CELLS:
        halves = np.array_split(np.arange(len(who)), 2)
        return np.hstack([_integrate(tests, who[half], ends[:, half], count) for half in halves])
    nodes = np.linspace(ends[0], ends[1], count)
    weights = relative((tests.total_at(who, nodes, "log_probability") + tests.prior.log_density(nodes)).T)
    found, trusted = _moments(weights, ends)
    if (again := ~trusted).any() and count < MOST_NODES:
        found[:, again] = _integrate(tests, who[again], _support(weights, ends)[:, again], count * 4 // 3)
    return found


def _support(weights: Array, ends: Array) -> Array:
    """New ends: just outside where the weights matter or, if they run off an end, far around the highest."""
    heights, last = weights / weights.max(axis=1, keepdims=True), weights.shape[1] - 1
    matters, off_an_end = heights > 1e-12, heights[:, 0] + heights[:, -1] > 1e-6
    inside = matters.argmax(axis=1) - 1, last - matters[:, ::-1].argmax(axis=1) + 1
    around = weights.argmax(axis=1) + np.array([[-2], [2]]) * last
    return ends[0] + (ends[1] - ends[0]) / last * np.where(off_an_end, around, inside)


def _add_hidden_peaks(tests: Tests, found: Array, rough: Array) -> None:
    """Right answers that look like guesses at the nodes can raise a second peak beyond or between them."""
    weights, right, prior = tests.joint, tests.answers == 1, tests.prior
    right_at_ends = tests.tables["log_probability"][:, 1, [0, -1]].max(axis=1)
    # How much likelier, in logarithms, the right answers that can be guessed may become off the grid.
    gain = np.vecdot(abs(right_at_ends * (tests.bank.c > 0))[tests.items], right)
    at_ends = np.log((weights[:, 0] + weights[:, -1]) / weights.sum(axis=1) + 1e-150)
    beyond = (gain > 1) & (at_ends + gain > -12)
    slopes = abs(tests.bank.a) * (tests.bank.c > 0)
    between = np.vecdot((slopes * (tests.nodes[1] - tests.nodes[0]) > 3)[tests.items], right)
    if len(who := np.flatnonzero(beyond | between | rough)):
        side = tests.nodes[-1] - prior.mean
        reach = np.hypot(np.maximum(abs(found[0] - prior.mean), side), prior.sd * np.sqrt(2 * gain))
        ends = prior.mean + np.outer([-1, 1], reach[who])
        found[:, who] = _integrate(tests, who, ends, 4 * len(tests.nodes) + 2 * int(slopes.max() * side))
