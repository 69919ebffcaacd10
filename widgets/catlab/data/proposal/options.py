"""Whether numbers are the options that people chose, which need a key, rather than ratings or scores."""

import numpy as np

from ...engine.grid import Array
from .cells import directions, intercorrelations


def are_options(codes: Array) -> bool:
    """`codes` is people x items, NaN where missing. The commonest option stands in for the key.

    No one sign is enough in a small class, so six are weighed. The weights are a logistic regression's,
    on classes of 10 to 140 drawn from real and simulated tests and questionnaires.
    """
    codes = codes[:, (codes == codes).any(axis=0)]
    legal, items = np.unique(codes[codes == codes]), codes.shape[1]
    if items < 3:
        return False
    if len(legal) < 3:  # items with one key run against those with the other
        return legal.tolist() == [1, 2] and bool(directions(codes).min() < 0)
    counts = np.array([(codes == code).sum(axis=0) for code in legal])
    scored = np.where(codes == codes, codes == legal[counts.argmax(axis=0)], np.nan)
    as_scored, as_numbers = (intercorrelations(it) / (items - 1) for it in (scored, codes))
    # The roots of shares all have about the same sampling error.
    shapes = np.sqrt(counts / counts.sum(axis=0))
    by_chance = (len(legal) - 1) * items / (4 * counts.sum())

    gain_by_scoring = np.linalg.eigvalsh(as_scored)[-1] - np.linalg.eigvalsh(as_numbers)[-1]
    unlike_shapes = np.sqrt(max(shapes.var(axis=1, ddof=1).sum() - by_chance, 0))
    jaggedness = (np.diff(shapes, axis=0) ** 2).mean() / (shapes.var(axis=0).mean() + 0.001)
    for_options = 17 * gain_by_scoring + 31 * unlike_shapes + 2.2 * jaggedness

    agreement = max(as_numbers.sum() / items, 0)
    uneven_lesser_codes = np.sqrt(np.sort(shapes, axis=0)[:-1].var(axis=0).mean())
    right_or_wrong = np.mean(~(codes > 1).any(axis=0)) if legal[0] == 0 else 0
    for_ratings = 21 * agreement + 40 * uneven_lesser_codes + 25 * right_or_wrong
    # Among a handful of people, any shape is jagged and unlike the next.
    return bool(for_options - for_ratings > 8.2 + 250 / len(codes) ** 2)
