"""Marginal maximum likelihood by the EM algorithm (Bock & Aitkin, 1981), beside fixed anchors if any.

The people are always N(0, 1) here. It is the anchors that move, all together, and where they end up
tells the group's mean and SD on the anchors' own scale.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..engine.bank import MISSING, Bank
from ..engine.grid import NODES, STANDARD, WEIGHTS, Array, relative
from ..engine.running import Progress
from .item_table import HALVINGS, ItemTable, logit, scoring_step, scoring_terms

TOLERANCE = 2e-3  # on the gain in log-likelihood in a cycle
NORMAL = WEIGHTS * np.exp(STANDARD.log_density(NODES))
PEOPLE_AT_ONCE = 2000
PSEUDO_PEOPLE = 0.1  # give an answer that nobody gave, so that its step stays finite


@dataclass(frozen=True)
class Fit:
    """`table` is on the scale where the people are N(0, 1); on the anchors' they are N(`mean`, `sd`)."""

    table: ItemTable
    mean: float = 0.0
    sd: float = 1.0
    log_likelihood: float = -np.inf
    cycles: int = 0
    converged: bool = False

    def rescaled(self, mean: float, sd: float, items: Array | slice = slice(None)) -> "Fit":
        """With these items moved to the scale of (θ - mean) / sd, and the group with them."""
        values = self.table.values.copy()
        values[items] = self.table[items].rescaled(mean, sd).values
        table = replace(self.table, values=values)
        return replace(self, table=table, mean=float(self.mean + self.sd * mean), sd=float(self.sd * sd))


class Answers:
    """Who gave which answer to which item, as 0/1 matrices with a column for each answer that was given."""

    def __init__(self, codes: Array, counts: Array, category: Array | None = None) -> None:
        """`counts` is items x answers. `category` renumbers those answers, to close up the empty ones."""
        self.item, answer = np.nonzero(counts)
        self.category = answer if category is None else category[self.item, answer]
        codes = codes[(codes != MISSING).any(axis=1)]
        # Where everyone answered an item, its first answer follows from the others, and needs no column.
        self.is_implied = (np.diff(self.item, prepend=-1) > 0) & (counts.sum(axis=1) == len(codes))[self.item]
        item, answer = self.item[~self.is_implied], answer[~self.is_implied].astype(np.int8)
        self.blocks: list[Any] = [
            codes[start : start + PEOPLE_AT_ONCE, item] == answer
            for start in range(0, len(codes), PEOPLE_AT_ONCE)
        ]
        if counts.sum() < 0.2 * codes.size:
            from scipy.sparse import csr_array

            self.blocks = [csr_array(block, dtype=float) for block in self.blocks]

    def expect(
        self, table: ItemTable, progress: Progress | None = None, share: float = 0
    ) -> tuple[Array, Array, float]:
        """The E step: how many at each node gave each answer, how many are there, and the likelihood."""
        probabilities = table.probabilities()
        implied, written = ((self.item[it], self.category[it]) for it in (self.is_implied, ~self.is_implied))
        base = np.zeros((len(probabilities), len(NODES)))
        base[implied[0]] = np.log(probabilities[implied])
        log_probabilities = np.log(probabilities[written]) - base[written[0]]
        start = np.log(NORMAL) + base.sum(axis=0)
        answers, people, log_likelihood = np.zeros_like(log_probabilities), np.zeros(len(NODES)), 0.0
        for block in self.blocks:
            given = block.astype(float, copy=False)
            joint = given @ log_probabilities + start
            log_likelihood += joint.max(axis=1).sum()
            posterior = relative(joint)
            area = posterior.sum(axis=1, keepdims=True)
            posterior *= 1 / area
            log_likelihood += np.log(area).sum()
            answers += given.T @ posterior
            people += posterior.sum(axis=0)
            if progress:
                progress(share)
        expected = np.zeros_like(probabilities)
        expected[written] = answers
        expected[implied] = np.maximum(people - expected[implied[0]].sum(axis=1), 0)
        return expected, people, float(log_likelihood)


def count_answers(codes: Array, answers: int) -> Array:
    """How many people gave each answer, shaped (items, answers)."""
    return np.array([(codes == answer).sum(axis=0) for answer in range(answers)]).T


def fixed_table(bank: Bank, answers: int) -> ItemTable:
    """A bank's items with nothing left to estimate, with room for this many answers."""
    intercepts = np.full((len(bank), answers - 1), -np.inf)
    intercepts[:, : bank.thresholds.shape[1]] = np.nan_to_num(-bank.a[:, None] * bank.thresholds, nan=-np.inf)
    values = np.column_stack([bank.a, intercepts, logit(bank.c)])
    return ItemTable(values, np.zeros(values.shape, bool), np.array(bank.model) == "gpcm")


def first_guess(anchors: Bank) -> tuple[float, float]:
    """A mean and SD at which these items tell something, whatever their scale."""
    return float(np.median(anchors.location)), 1 / max(float(np.quantile(abs(anchors.a), 0.75)), 1e-6)


def maximise(
    answers: Answers, start: Fit, max_cycles: int, progress: Progress | None = None, rasch: bool = False
) -> Fit:
    """Cycle until the likelihood stops rising. With `rasch`, the other items keep the anchors' slope."""
    fit, before, cycle = start, -np.inf, 0
    fitted = np.asarray(start.table.free.any(axis=1))
    while True:
        # Most fits need a small part of the cycles allowed.
        expected, people, log_likelihood = answers.expect(fit.table, progress, (cycle / max_cycles) ** 0.25)
        reached = log_likelihood - (fit.table.guessing_z() ** 2).sum() / 2
        converged = bool(abs(reached - before) < TOLERANCE)
        if converged or cycle == max_cycles:
            return replace(fit, log_likelihood=log_likelihood, cycles=cycle, converged=converged)
        before, cycle = reached, cycle + 1
        if fitted.any():
            items, values = fit.table[fitted], fit.table.values.copy()
            values[fitted] = items.improved(_with_no_answer_empty(items, expected[fitted]))
            fit = replace(fit, table=replace(fit.table, values=values))
        if not fitted.all():
            fit = fit.rescaled(*_link(fit.table[~fitted], expected[~fitted], not rasch), ~fitted)
        # Putting the people back at mean 0 and SD 1 every cycle saves hundreds of cycles.
        mean = np.average(NODES, weights=people)
        fit = fit.rescaled(mean, np.sqrt(np.average((NODES - mean) ** 2, weights=people)))


def _with_no_answer_empty(items: ItemTable, expected: Array) -> Array:
    possible = np.column_stack([np.ones(len(expected), bool), np.isfinite(items.values[:, 1:-1])])
    empty = possible & ~expected.any(axis=2)
    people = expected.sum(axis=1, keepdims=True)
    return expected + PSEUDO_PEOPLE * empty[..., None] * people / people.sum(axis=2, keepdims=True)


def _link(anchors: ItemTable, expected: Array, stretch: bool) -> tuple[float, float]:
    """One scoring step for the shift and stretch of all the anchors together."""
    probabilities = anchors.probabilities()
    by_shift = (anchors.rescaled(1e-5, 1).probabilities() - anchors.rescaled(-1e-5, 1).probabilities()) / 2e-5
    terms = scoring_terms(np.stack([by_shift, by_shift * NODES], axis=1), probabilities, expected)
    step = scoring_step(terms[0].sum(axis=0), terms[1].sum(axis=0), np.array([True, stretch]))
    to_beat = anchors.fit(expected).sum()
    for halvings in range(HALVINGS):
        shift, log_stretch = step / 2**halvings
        if anchors.rescaled(shift, np.exp(log_stretch)).fit(expected).sum() >= to_beat:
            return shift, np.exp(log_stretch)
    return 0.0, 1.0
