"""How a column's numbers stand to the items': a sum of them, a cut on their total, one like them, or none."""

import numpy as np

from ...engine.grid import Array
from .cells import Profile, centred, correlations, directions, item_rest, matrix
from .families import Group

# Logs of odds: a little over 2 to 1, which is enough to ask, and 20 to 1, which is enough to decide.
LIKELY, SURE = 0.8, 3.0


def kinship_of(column: Profile, items: Group) -> float:
    """The log of the odds that it goes with the items as they do with each other, rather than not at all."""
    count = int((~np.isnan(column.scores)).sum())
    if count < 10 or len(items) < 2:
        return 0
    scores = matrix(items[:100])
    signs = directions(scores)
    own_scores, scores = centred(column.scores[:, None]), centred(scores * signs)
    own, theirs = correlations(own_scores, scores.sum(axis=1, keepdims=True))[0], item_rest(scores)
    # Even with no end of people, items differ, and facts go with them a little.
    variance = max(1 / count + 0.07**2, theirs.var())
    if signs.min() < 0 or own**2 > 2 * SURE * variance:
        own = abs(own)
    # An item that nearly everyone answers alike cannot go far with anything.
    usual = theirs.mean() * min(own_scores.std() / max(scores.std(axis=0).mean(), 1e-9), 1.1)
    expected = max(usual, own, 0)
    return float((own - expected / 2) * expected / variance)


def follows(result: Array, source: Array) -> bool:
    """Does each value of the source always come with one result?"""
    both = np.isfinite(result) & np.isfinite(source)
    return len(set(zip(source[both], result[both], strict=True))) == len(set(source[both]))


def _raw(items: Group) -> Array:
    return np.nan_to_num(np.column_stack([p.values for p in items]), posinf=0)


def totals_among(items: Group) -> Group:
    """A total gives itself away by being half of its row's sum."""
    if len(items) < 4:
        return []
    values = _raw(items)
    is_total = np.isclose(2 * values, values.sum(axis=1, keepdims=True)).all(axis=0) & (
        values.max(axis=0) > 2
    )
    return [p for p, total in zip(items, is_total, strict=True) if total]


def sums_among(columns: Group, items: Group) -> Group:
    """Those that are the sum of a run of items or, with people enough to tell, any weighted sum."""
    columns = [p for p in columns[:100] if len(p.tally) > 2]
    if not columns or len(items) < 2:
        return []
    values, targets = _raw(items), _raw(columns)
    # Rows are weighed at random, so that equal columns are found by comparing one number each.
    weights = np.random.default_rng(0).integers(1, 2**20, len(values))
    running = np.append(0, np.rint(100 * values).T @ weights).cumsum()
    found = np.array(
        [np.isin(running + total, running).any() for total in np.rint(100 * targets).T @ weights]
    )
    if len(values) > len(items) + 8 and len(items) <= 300:
        terms = np.column_stack([values, np.ones(len(values))])
        misses = targets - terms @ np.linalg.lstsq(terms, targets)[0]
        found |= misses.std(axis=0) < 0.02 * targets.std(axis=0)
    return [p for p, is_sum in zip(columns, found, strict=True) if is_sum]


def is_cut_of_total(column: Profile, items: Group, least: int) -> bool:
    """A pass, a grade or a rank: it never falls as the total rises, or never rises."""
    filled = np.isfinite(column.values)
    own, totals = column.values[filled], _raw(items).sum(axis=1)[filled]
    if len(own) - max(column.tally.values(), default=0) < least or not follows(own, totals):
        return False
    return is_sorted(own[np.argsort(totals)])


def is_sorted(values: Array) -> bool:
    """Up or down."""
    return bool((values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all())
