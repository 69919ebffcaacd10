"""Summaries of more tests than fit in memory, gathered a batch at a time."""

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.grid import Array
from ..engine.result import Result
from .summaries import Bands, Exposure, Summary, band_of, summarize, summarize_by_theta


class Tally:
    """Keeps each person's estimate and decision, but of their items only a count for each band of θ."""

    result: Result

    def __init__(self, bank: Bank, reference: Array, edges: ArrayLike) -> None:
        self.bank, self.reference, self.edges = bank, reference, edges
        self.band = band_of(reference, edges)
        self.counts = np.zeros((np.size(edges) + 1, len(bank)), int)

    def add(self, batch: Result) -> None:
        """Batches come in order, each run with its `first`."""
        if batch.first == 0:
            one_item = batch.bank.subset([0])  # so that no room is made for everyone's items
            self.result = Result(one_item, batch.design, len(self.reference))
            self.result.bank = batch.bank
            self.result.items, self.result.answers = batch.items[:0], batch.answers[:0]
        rows = slice(batch.first, batch.first + len(batch))
        for name in ("theta", "se", "exists", "length", "reason", "passed"):
            if getattr(batch, name) is not None:
                getattr(self.result, name)[rows] = getattr(batch, name)
        cells = (self.band[rows, None] * len(self.bank) + batch.items)[batch.items >= 0]
        self.counts += np.bincount(cells, minlength=self.counts.size).reshape(self.counts.shape)

    def summary(self, cut: float | None) -> Summary:
        return summarize(self.result, self.reference, cut)

    def summary_by_theta(self, cut: float | None) -> Bands[Summary]:
        return summarize_by_theta(self.result, self.reference, self.edges, cut)

    def exposure(self) -> Exposure:
        return Exposure.of_counts(self.bank, self.counts.sum(axis=0), int(self.result.tested.sum()))

    def exposure_by_theta(self) -> Bands[Exposure]:
        people = np.bincount(self.band[self.result.tested], minlength=len(self.counts)).tolist()
        return Bands(
            self.edges,
            [Exposure.of_counts(self.bank, *each) for each in zip(self.counts, people, strict=True)],
        )
