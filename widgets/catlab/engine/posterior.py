"""The posterior's mean and SD: on the shared grid where that is enough, and else on a person's own."""

import numpy as np

from .grid import Array, relative
from .state import Tests
from .tables import MISSING

FEWEST_NODES, MOST_NODES = 33, 100_000
MOST_CELLS = 200_000  # people x nodes x items at a time


def mean_and_sd(tests: Tests) -> tuple[Array, Array]:
    weights, ends = tests.joint, tests.nodes[[0, -1], None]
    found, trusted = _moments(weights, ends, tests.tables.steep)
    if len(who := np.flatnonzero(~trusted)):
        found[:, who] = _integrate(tests, who, _support(weights[who], ends), FEWEST_NODES)
    if tests.bank.c.any():
        _add_hidden_peaks(tests, found)
    return found[0], found[1]


def _add_hidden_peaks(tests: Tests, found: Array) -> None:
    """Right answers that look like guesses at the nodes can raise a second peak beyond or between them."""
    weights, right, prior = tests.joint, tests.answers == 1, tests.prior
    gain = np.vecdot(tests.tables.guessing_gain[tests.items], right)
    at_ends = np.log((weights[:, 0] + weights[:, -1]) / weights.sum(axis=1) + 1e-150)
    beyond = (gain > 1) & (at_ends + gain > -12)
    slopes = abs(tests.bank.a) * (tests.bank.c > 0)
    between = np.vecdot((slopes * tests.tables.spacing > 3)[tests.items], right)
    if len(who := np.flatnonzero(beyond | between)):
        side = tests.nodes[-1] - prior.mean
        reach = np.hypot(np.maximum(abs(found[0] - prior.mean), side), prior.sd * np.sqrt(2 * gain))
        ends = prior.mean + np.outer([-1, 1], reach[who])
        found[:, who] = _integrate(tests, who, ends, count=513 + 2 * int(slopes.max() * side))


def _integrate(tests: Tests, who: Array, ends: Array, count: int) -> Array:
    """Use `count` nodes between each person's ends; where that is not enough, move them and add nodes."""
    if len(who) > 1 and len(who) * count * tests.step > MOST_CELLS:
        halves = np.array_split(np.arange(len(who)), 2)
        return np.hstack([_integrate(tests, who[half], ends[:, half], count) for half in halves])
    nodes = np.linspace(ends[0], ends[1], count, axis=1)
    items, answers = tests.items[who, None], tests.answers[who, None]
    terms = tests.bank.formulas.log_probability(nodes[..., None], items, answers.clip(0))
    weights = relative(np.vecdot(terms, answers != MISSING) + tests.prior.log_density(nodes))
    found, trusted = _moments(weights, ends, steep=True)
    if (again := ~trusted).any() and count < MOST_NODES:
        more = count // 3 * 4 + 3  # odd, so that every other node still reaches both ends
        found[:, again] = _integrate(tests, who[again], _support(weights, ends)[:, again], more)
    return found


def _moments(weights: Array, ends: Array, steep: bool = False) -> tuple[Array, Array]:
    """The mean and SD from weights spaced evenly between two ends, and whether those can be trusted.

    Not if the posterior is narrower than the spacing or runs off an end; nor, where `steep` items
    could put a cliff between two nodes, if using only every other node changes the answer.
    """
    x = np.arange(float(weights.shape[1]))
    total, first, second = weights @ x**0, weights @ x, weights @ x**2
    mean, sd = first / total, np.sqrt(abs(second / total - (first / total) ** 2))
    spacing = (ends[1] - ends[0]) / x[-1]
    found = np.array([ends[0] + spacing * mean, spacing * sd])
    trusted = (sd > 0.75) & (weights[:, 0] + weights[:, -1] < 0.0024 * total / x[-1])
    if steep:
        rough, _ = _moments(weights[:, ::2] + 1e-300, ends)
        trusted &= abs(rough - found).sum(axis=0) < 0.003 * found[1]
    return found, trusted


def _support(weights: Array, ends: Array) -> Array:
    """New ends: just outside where the weights matter or, if they run off an end, far around the highest."""
    matters, last = weights > 1e-12 * weights.max(axis=1, keepdims=True), weights.shape[1] - 1
    inside = matters.argmax(axis=1) - 1, last - matters[:, ::-1].argmax(axis=1) + 1
    around = weights.argmax(axis=1) + np.array([[-2], [2]]) * last
    return ends[0] + (ends[1] - ends[0]) / last * np.where(matters[:, 0] | matters[:, -1], around, inside)
