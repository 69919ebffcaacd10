"""Finding the allowed item that a rule likes best, or one of the best few."""

import numpy as np

from .checks import InputError
from .grid import Array
from .selection import SelectionRule, mfi
from .state import Tests
from .streams import Stream
from .tables import SLICES

TIE = 1e-12


def pick(tests: Tests, rule: SelectionRule, top: int) -> Array:
    """Each respondent's best item, after passing over a random number of them below `top`."""
    everyone = np.arange(len(tests))
    candidates, merit = _shortlist(tests, rule, top)
    if top > 1:
        rank = tests.uniforms(Stream.PICKS, tests.step) * np.minimum((merit > -np.inf).sum(axis=1), top)
        for better in range(int(rank.max())):
            passing_over = np.flatnonzero(rank >= better + 1)
            merit[passing_over, _best(merit[passing_over])] = -np.inf
    items = candidates[everyone, _best(merit)]
    if not (tests.allowed[everyone, items].all() and np.isfinite(merit.max())):
        raise InputError("The selection rule must give a finite merit to the items that can be chosen.")
    return items


def _best(merit: Array) -> Array:
    """Each row's highest column. Values equal but for rounding are ties, and go to the lower index."""
    top = merit[np.arange(len(merit)), merit.argmax(axis=1), None]  # twice as fast as max on short rows
    return (merit >= top - TIE * abs(top)).argmax(axis=1)


def _shortlist(tests: Tests, rule: SelectionRule, top: int) -> tuple[Array, Array]:
    """A row a respondent of the items that could be among the `top` best allowed, and their merits.

    Under `mfi`, any `top` items set a bar, and an item whose ceiling near θ is below that bar is out.
    """
    allowed = tests.allowed
    if rule is not mfi or allowed.size < 5000:  # fewer are not worth sifting
        return np.broadcast_to(tests.bank.items, allowed.shape), np.where(allowed, rule(tests), -np.inf)
    information, everyone = tests.bank.formulas.information, np.arange(len(tests))
    slice_of = (tests.theta - tests.nodes[0]) * (SLICES / (tests.nodes[-1] - tests.nodes[0])) + 1
    ceiling = tests.tables.information_ceiling.take(slice_of.astype(int), axis=0, mode="clip")
    ceiling *= allowed
    favourites = np.empty((min(top, len(tests.bank)), len(tests)), int)
    for favourite in favourites:
        favourite[:] = ceiling.argmax(axis=1)
        ceiling[everyone, favourite] = 0
    bar = information(tests.theta, favourites).min(axis=0)
    contenders = ceiling >= np.maximum(bar, 1e-35).astype("f4")[:, None]
    contenders[everyone, favourites] = allowed[everyone, favourites]

    who, items = np.divmod(np.flatnonzero(contenders), len(tests.bank))
    counts = np.bincount(who)
    used = np.arange(counts.max()) < counts[:, None]
    candidates, merit = np.zeros(used.shape, int), np.full(used.shape, -np.inf)
    candidates[used], merit[used] = items, information(tests.theta[who], items)
    return candidates, merit
