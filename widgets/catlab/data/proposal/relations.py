"""How a column's numbers stand to the items': a sum of them, a cut on their total, one like them, or none."""

import numpy as np

from ...engine.grid import Array
from .cells import Profile, centred, correlations, intercorrelations, item_rest, matrix
from .families import Group


def kinship_of(column: Profile, items: Group, margin: float = 2) -> int:
    """1 if it clearly goes with the items as they do with each other, -1 if it does not, and else 0.

    For -1, it must be nearer to no correlation than to theirs, and `margin` standard errors below that.
    """
    scores = matrix(items[:300])
    count = int((~np.isnan(column.scores)).sum())
    if count < 10 or len(items) < 2:
        return 0
    own = correlations(centred(column.scores[:, None]), centred(scores).sum(axis=1, keepdims=True))[0]
    theirs, error = item_rest(scores), count**-0.5
    usual = np.median(abs(theirs))
    if abs(own) > 2.5 * error:
        return int(abs(own) > usual / 2)
    own = abs(own) if np.mean(theirs < 0) > 0.2 else own  # some items are worded in reverse
    return -int(usual > margin * error and own < min(usual / 2, usual - margin * error))


def are_options(codes: Array) -> bool:
    """Ratings agree best as numbers, whichever way each is worded. Options agree once they are scored.

    The commonest option stands in for the key. `codes` is people x items, NaN where missing.
    """
    legal = np.unique(codes[codes == codes])
    counts = np.array([(codes == code).sum(axis=0) for code in legal])
    key, (people, items) = legal[counts.argmax(axis=0)], codes.shape
    scored, rated = (intercorrelations(it) for it in (np.where(codes == codes, codes == key, np.nan), codes))
    gain = np.linalg.eigvalsh(scored)[-1] / max(np.linalg.eigvalsh(rated)[-1], 1e-9)
    chance = np.sqrt(2 * items * (items - 1) / people)  # the SD of the sum, for unrelated items
    if len(set(key)) < 2:
        return False
    if scored.sum() > 4 * chance and gain > 1.2:
        return True
    # In a small class, go by shape: ratings tail off from their peak, and wrong options do not.
    away, even = abs(legal[:, None] - key), counts.mean()
    if gain < 0.7 or not (away > 1).any() or set(key) <= {legal[0], legal[-1]}:
        return False
    has_peaks = counts[away == 0].mean() > even + 2 * np.sqrt(even)
    return bool(has_peaks and counts[away == 1].mean() < 1.4 * counts[away > 1].mean())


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
