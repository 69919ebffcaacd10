"""Cross-fitting: everyone is tested, each on a bank that was calibrated without their own answers.

A bank fitted to the very answers that are replayed flatters the test, most of all in a small class.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError
from ..engine.design import Design
from ..engine.grid import STANDARD, Array, Prior
from ..engine.result import Result
from ..engine.running import Progress, portion, ready, run, score
from ..engine.streams import Stream, generator
from .calibration import Calibration, calibrate
from .trace import Trace, replay

FOLD_SHARE = 1 / 8  # of all the people, at most, are missing from any one calibration
MOST_LINKED = 2000


@dataclass(frozen=True, eq=False)
class Folds:
    """The same items, calibrated once for each group of the people to be tested.

    Attributes:
        bank: the items as fitted to everyone, on whose scale the others are.
        banks: one for each fold.
        fold: each tested person's index into `banks`.
    """

    bank: Bank
    banks: tuple[Bank, ...]
    fold: Array

    @classmethod
    def given(cls, bank: Bank, people: int) -> "Folds":
        """For parameters that came from elsewhere, and so serve everyone."""
        return cls(bank, (bank,), np.zeros(people, int))

    def subset(self, items: ArrayLike, people: Array | slice = slice(None)) -> "Folds":
        """With only these items, and these of the people."""
        used, fold = np.unique(self.fold[people], return_inverse=True)
        return Folds(self.bank.subset(items), tuple(self.banks[k].subset(items) for k in used), fold)

    def __iter__(self) -> Iterator[tuple[Bank, Array]]:
        """Each bank, and a mask of those who are tested with it."""
        return ((bank, self.fold == k) for k, bank in enumerate(self.banks))

    def run(
        self, design: Design, responses: Array, seed: int = 0, progress: Progress | None = None
    ) -> Result:
        """As `catlab.run`, on the tested people's responses."""
        design, parts, first = ready(self.bank, design), list[Result](), 0
        for bank, rows in self:
            report = portion(progress, len(parts), len(self.banks))
            parts.append(run(bank, design, responses[rows], seed=seed, first=first, progress=report))
            first += len(parts[-1])
        result = interleave(parts, self.fold)
        result.bank = self.bank
        return result

    def score(self, responses: Array, prior: Prior = STANDARD) -> Array:
        """Each tested person's EAP from all the items that they answered."""
        theta = np.empty(len(self.fold))
        for bank, rows in self:
            theta[rows] = score(bank, responses[rows], prior=prior).theta
        return theta

    def trace(self, result: Result, person: int) -> Trace:
        """One person's test from `run`, step by step."""
        given, own = np.s_[person, : result.length[person]], self.fold[person]
        place = int((self.fold < own).sum() + (self.fold[:person] == own).sum())
        return replay(
            self.banks[own], result.design, result.items[given], result.answers[given], result.seed, place
        )


def cross_fit(
    fit: Calibration,
    responses: ArrayLike,
    tested: Array | None = None,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> Folds:
    """Repeat a calibration of `responses`, each time without one fold of the `tested` (or of everyone).

    >>> import catlab
    >>> responses = catlab.simulate_responses(Bank(b=np.linspace(-1, 1, 12)), catlab.simulate_people(28))
    >>> folds = cross_fit(calibrate(responses, "rasch"), responses)
    >>> len(folds.banks), len(folds.run(Design(max_items=5), responses))
    (10, 28)
    """
    responses = np.asarray(responses)
    if len(fit.columns) < responses.shape[1]:
        responses = responses[:, fit.columns]
    rows = np.arange(len(responses)) if tested is None else np.flatnonzero(tested)
    answering = int((~np.isnan(responses)).any(axis=1).sum())
    count = -(-len(rows) // max(int(FOLD_SHARE * answering), 1))
    fold = generator(seed + 1, Stream.PEOPLE).permutation(len(rows)) % count
    model = fit.bank.model if fit.model == "mixed" else fit.model
    banks = []
    for k in range(count):
        others = ~np.isin(np.arange(len(responses)), rows[fold == k])
        try:
            without = calibrate(
                responses,
                model,
                names=fit.bank.names,
                anchors=fit.anchors,
                among=others,
                progress=portion(progress, k, count),
            )
        except InputError:  # the others are too few to fit anything to
            banks.append(fit.bank)
        else:
            banks.append(_on_one_scale(without, fit.bank, responses[np.flatnonzero(others)[:MOST_LINKED]]))
    return Folds(fit.bank, tuple(banks), fold)


def interleave(results: Sequence[Result], part: Array) -> Result:
    """One result, whose row i is the next row of `results[part[i]]`."""
    order = np.argsort(np.argsort(part, kind="stable"))
    steps = max(result.items.shape[1] for result in results)

    def joined(name: str) -> Array:
        arrays = [getattr(result, name) for result in results]
        if arrays[0].ndim == 2:
            arrays = [np.pad(it, [(0, 0), (0, steps - it.shape[1])], constant_values=-1) for it in arrays]
        return np.concatenate(arrays)[order]

    whole = copy(results[0])
    for name, value in vars(results[0]).items():
        if isinstance(value, np.ndarray):
            setattr(whole, name, joined(name))
    return whole


def _on_one_scale(fit: Calibration, whole: Bank, responses: Array) -> Bank:
    """The fold's items, on the scale that gives its people the mean and SD they have on the whole bank.

    An item that varies only among those left out keeps the whole bank's parameters.
    """
    shift, stretch = 0.0, 1.0
    if fit.anchors is None:  # or else they have set the scale
        here, there = score(fit.bank, responses[:, fit.columns]).theta, score(whole, responses).theta
        stretch = there.std() / here.std() if min(here.std(), there.std()) > 0.1 else 1.0
        shift = there.mean() - stretch * here.mean()
    a, b, c = whole.a.copy(), whole.thresholds.copy(), whole.c.copy()
    a[fit.columns], c[fit.columns] = fit.bank.a / stretch, fit.bank.c
    b[fit.columns, : fit.bank.thresholds.shape[1]] = shift + stretch * fit.bank.thresholds
    return Bank(a, b, c, whole.content, whole.names, whole.model)
