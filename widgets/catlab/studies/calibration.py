"""Item calibration by marginal maximum likelihood, with the EM algorithm (Bock & Aitkin, 1981)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError, check_choice, listed
from ..engine.curves import MISSING, ItemCurves, logistic
from ..engine.grid import LOG_PRIOR, LOG_WEIGHTS, NODES, POWERS, Array, relative, row_max
from ..engine.running import Progress

MODELS = {"rasch": "Rasch", "2pl": "2PL", "3pl": "3PL", "graded": "graded"}
MAX_CATEGORIES = 21
FEW_PEOPLE = 100
MAX_SLOPE = 15.0  # steeper than the grid can tell apart; without a limit, a duplicated item never settles
GUESSING_MEAN, GUESSING_SD = -1.4, 0.5  # the prior on logit(c)
TOLERANCE = 2e-3  # on the gain in log-likelihood in a cycle
PRIOR = np.exp(LOG_PRIOR + LOG_WEIGHTS)
SLOPE, INTERCEPTS, GUESSING = 0, slice(1, -1), -1  # the columns of the parameter table


@dataclass(frozen=True, eq=False)
class Calibration:
    """A fitted bank on the N(0, 1) scale.

    Attributes:
        columns: the column of the responses that each of the bank's items came from.
        left_out: why each of the other items could not be fitted, by name.
        notes: what a careful user should know, in plain sentences.
    """

    bank: Bank
    model: str
    columns: Array
    left_out: dict[str, str]
    log_likelihood: float
    cycles: int
    converged: bool
    notes: tuple[str, ...]


def calibrate(
    responses: ArrayLike,
    model: str = "2pl",
    *,
    names: Iterable[object] | None = None,
    content: Iterable[object] | None = None,
    among: Array | None = None,
    max_cycles: int = 200,
    progress: Progress | None = None,
) -> Calibration:
    """Fit "rasch", "2pl", "3pl" or "graded" to people x items responses, from 0 and NaN where missing.

    `among` picks the rows to fit on; the bank still allows every answer that the other rows give.

    >>> import catlab
    >>> truth = catlab.Bank(a=1.5, b=np.linspace(-2, 2, 15))
    >>> fit = calibrate(catlab.simulate_responses(truth, catlab.simulate_people(4000)), "rasch")
    >>> round(float(fit.bank.a[0]), 1), fit.converged
    (1.5, True)
    """
    check_choice("model", model, MODELS)
    if np.ndim(responses) != 2:
        raise InputError("responses need a row a person and a column an item.")
    if model != "graded" and usual_model(np.asarray(responses)) == "graded":
        top = np.nanmax(np.asarray(responses))
        raise InputError(
            f"The {MODELS[model]} model is for right-or-wrong items, but these responses have {top + 1:g} "
            "categories. Use the graded model."
        )
    boundaries = MAX_CATEGORIES - 1 if model == "graded" else 1
    labels = Bank(b=np.tile(np.arange(boundaries), (np.shape(responses)[1], 1)), content=content, names=names)
    codes = labels.encode(responses)
    highest = codes.max(axis=0)
    codes = codes if among is None else codes[among]
    counts = np.array([(codes == answer).sum(axis=0) for answer in range(max(highest.max(), 0) + 1)]).T
    varies = (counts > 0).sum(axis=1) > 1
    left_out = {
        labels.names[item]: "everyone gave the same answer" if counts[item].any() else "nobody answered it"
        for item in np.flatnonzero(~varies)
    }
    columns = np.flatnonzero(varies)
    if len(columns) < 3:
        raise InputError(f"Calibration needs at least 3 items whose answers vary, but found {len(columns)}.")

    counts, highest = counts[columns], highest[columns]
    table, log_likelihood, cycles, converged = _fit(codes, columns, counts, model, max_cycles, progress)
    a = np.where(abs(table[:, SLOPE]) < 1e-3, 1e-3, table[:, SLOPE])  # b is -intercept / a
    b = [
        -_with_empty_categories(slope, row[INTERCEPTS], count[: top + 1]) / slope
        for slope, row, count, top in zip(a, table, counts, highest, strict=True)
    ]
    kept = labels.subset(columns)
    bank = Bank(a, b, logistic(table[:, GUESSING]), kept.content, kept.names)

    name = np.array(bank.names)
    findings: dict[str, Any] = {
        "Left out, as the answers do not vary": list(left_out),
        "Negative slope (check the key, or whether the item is reversed)": name[a < 0],
        f"Slope held at {MAX_SLOPE:g} (too few people, or a duplicated item)": name[abs(a) > MAX_SLOPE - 0.1],
        "A category that nobody chose, given a very small chance": name[(counts > 0).sum(axis=1) <= highest],
    }
    notes = [f"{finding}: {listed(items)}." for finding, items in findings.items() if len(items)]
    if len(codes) < FEW_PEOPLE:
        notes.insert(
            0,
            f"Only {len(codes)} people were fitted, so the parameters are rough, and look better than they "
            "are.",
        )
    if not converged:
        notes.insert(0, f"The fit did not converge in {cycles} cycles. Try a simpler model, or more people.")
    return Calibration(bank, model, columns, left_out, log_likelihood, cycles, converged, tuple(notes))


def usual_model(responses: Array) -> str:
    return "graded" if (responses > 1).any() else "2pl"


def _fit(
    codes: Array, columns: Array, counts: Array, model: str, max_cycles: int, progress: Progress | None
) -> tuple[Array, float, int, bool]:
    """A row an item of slope, intercepts and logit(c), with empty categories closed up."""
    item, answer = np.nonzero(counts)
    rank = (np.cumsum(counts > 0, axis=1) - 1)[item, answer]
    groups = [
        _indicators(codes[start : start + 2000], columns[item], answer)
        for start in range(0, len(codes), 2000)
    ]
    observed = np.zeros((len(columns), rank.max() + 1))
    observed[item, rank] = counts[item, answer]

    at_least = 1 - observed.cumsum(axis=1)[:, :-1] / observed.sum(axis=1, keepdims=True)
    guessing = GUESSING_MEAN if model == "3pl" else -np.inf
    with np.errstate(divide="ignore"):
        logits = np.log(at_least / (1 - at_least))
    table = np.column_stack([np.ones(len(columns)), 1.2 * logits, np.full(len(columns), guessing)])
    free = np.isfinite(table)
    free[:, SLOPE] = model != "rasch"  # the one Rasch slope moves with the scale, below

    expected = np.zeros((*observed.shape, len(NODES)))
    before, cycle = -np.inf, 0
    while True:
        log_chances = np.log(_chances(table))[item, rank]
        expected[item, rank], people, log_likelihood = _expect(
            groups, log_chances, progress, cycle / max_cycles
        )
        reached = log_likelihood - (_guessing_z(table) ** 2).sum() / 2
        converged = bool(abs(reached - before) < TOLERANCE)
        if converged or cycle == max_cycles:
            return table, log_likelihood, cycle, converged
        table, before, cycle = _improve(table, free, expected), reached, cycle + 1
        # Putting the people back at mean 0 and SD 1 every cycle saves hundreds of cycles.
        _, mean, square = people @ POWERS / people.sum()
        table[:, INTERCEPTS] += mean * table[:, [SLOPE]]
        table[:, SLOPE] = np.clip(table[:, SLOPE] * np.sqrt(square - mean**2), -MAX_SLOPE, MAX_SLOPE)


def _indicators(codes: Array, column: Array, answer: Array) -> Any:
    """A 0/1 column for each answer to each item, for those who answered anything."""
    given = codes[(codes != MISSING).any(axis=1)][:, column] == answer.astype(np.int8)
    if (codes != MISSING).mean() > 0.2:
        return given
    from scipy.sparse import csr_array

    return csr_array(given, dtype=float)


def _expect(
    groups: list[Any], log_chances: Array, progress: Progress | None, share: float
) -> tuple[Array, Array, float]:
    """The E step: how many people at each node gave each answer, how many are there, and the likelihood."""
    answers, people, log_likelihood = np.zeros_like(log_chances), np.zeros(len(NODES)), 0.0
    for group in groups:
        given = group.astype(float, copy=False)
        joint = given @ log_chances + (LOG_PRIOR + LOG_WEIGHTS)
        log_likelihood += row_max(joint).sum()
        posterior = relative(joint)
        area = posterior @ POWERS[:, :1]
        posterior *= 1 / area
        log_likelihood += np.log(area).sum()
        answers += given.T @ posterior
        people += posterior.sum(axis=0)
        if progress:
            progress(share**0.25)  # most fits need a small part of the cycles allowed
    return answers, people, float(log_likelihood)


def _chances(table: Array) -> Array:
    """Shaped (items, answers, nodes)."""
    curves = ItemCurves(table[:, SLOPE], table[:, INTERCEPTS].T, logistic(table[:, GUESSING]))
    return np.maximum(np.stack(curves[:, None].chances(NODES), axis=1), 1e-15)


def _improve(table: Array, free: Array, expected: Array) -> Array:
    """The M step: one Fisher-scoring step for every item at once, halved where it does not help."""
    chances, c = _chances(table), logistic(table[:, GUESSING])[:, None, None]
    s = logistic(table[:, SLOPE, None, None] * NODES + table[:, INTERCEPTS, None])
    bell = (1 - c) * s * (1 - s)
    # Each parameter moves P(answer >= k), and through that the chances on either side of the boundary.
    moves = [bell * NODES, *(bell * only[:, None] for only in np.eye(s.shape[1])), c * (1 - c) * (1 - s)]
    slopes = -np.diff(np.stack(moves, axis=1), axis=2, prepend=0, append=0).reshape(*table.shape, -1)
    weights = (expected.sum(axis=1, keepdims=True) / chances).reshape(len(table), 1, -1)
    gradient = slopes @ (expected / chances).reshape(len(table), -1, 1)
    information = (slopes * weights) @ slopes.swapaxes(1, 2)
    gradient[:, GUESSING, 0] -= _guessing_z(table) / GUESSING_SD
    information[:, GUESSING, GUESSING] += 1 / GUESSING_SD**2

    free = free.copy()
    free[:, SLOPE] &= (abs(table[:, SLOPE]) < MAX_SLOPE - 0.1) | (gradient[:, SLOPE, 0] * table[:, SLOPE] < 0)
    information = information * (free[:, None] & free[:, :, None]) + 1e-6 * np.eye(table.shape[1])
    step = np.linalg.solve(information, gradient * free[..., None])[..., 0]
    step /= np.maximum(abs(step).max(axis=1, keepdims=True) / 2, 1)

    def fit(rows: Array, counts: Array) -> Array:
        return (counts * np.log(_chances(rows))).sum(axis=(1, 2)) - _guessing_z(rows) ** 2 / 2

    improved, to_beat, trying = table.copy(), fit(table, expected), np.arange(len(table))
    for halvings in range(12):
        trial = table[trying] + step[trying] / 2**halvings
        in_order = (trial[:, INTERCEPTS][:, 1:] <= trial[:, INTERCEPTS][:, :-1] - 1e-6).all(axis=1)
        better = in_order & (fit(trial, expected[trying]) >= to_beat[trying] - 1e-9)
        improved[trying[better]], trying = trial[better], trying[~better]
        if not len(trying):
            break
    return improved


def _guessing_z(table: Array) -> Array:
    return np.nan_to_num((table[:, GUESSING] - GUESSING_MEAN) / GUESSING_SD, neginf=0)


def _with_empty_categories(slope: float, fitted: Array, counts: Array) -> Array:
    """Intercepts for all of an item's categories, so that the bank keeps the coding of the responses."""
    fitted = fitted[np.isfinite(fitted)]
    if counts.all():
        return fitted
    # An empty category at either end gets about half a person; one in the middle, a sliver.
    trials = np.linspace(-60, 60, 241)
    share_above = logistic(slope * NODES + trials[:, None]) @ PRIOR
    far = float(np.interp(-np.log(2 * counts.sum()), np.log(share_above), trials))
    edges = np.array([max(-far, fitted[0] + 1), *fitted, min(far, fitted[-1] - 1)])
    intercepts = edges[np.cumsum(counts > 0)[:-1]]
    return intercepts - 1e-3 * np.cumsum(np.diff(intercepts, prepend=np.inf) == 0)
