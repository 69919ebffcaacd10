"""Responses at a glance: how high each person and each item scored."""

from dataclasses import dataclass

import numpy as np

from ...engine.grid import Array
from ...ui.pictures import BACKGROUND, Axis, Picture, bars, from_zero
from ...ui.words import percent


@dataclass(frozen=True)
class Overview:
    """Scores are shares of the highest code."""

    highest: int
    item_answers: Array
    item_scores: Array
    person_scores: Array

    @classmethod
    @np.errstate(invalid="ignore")
    def of(cls, responses: Array) -> "Overview":
        answered, highest = ~np.isnan(responses), max(int(np.nanmax(responses)), 1)
        items, people = (np.nansum(responses, axis) / answered.sum(axis) / highest for axis in (0, 1))
        return cls(highest, answered.sum(axis=0), items, people)

    def people(self) -> Picture:
        return self._histogram("People", self.person_scores)

    def items(self) -> Picture:
        return self._histogram("Items", self.item_scores)

    def _histogram(self, title: str, shares: Array) -> Picture:
        shares = shares[~np.isnan(shares)]
        counts, edges = np.histogram(100 * shares, 20, (0, 100))
        low, middle, high = map(percent, np.quantile(shares, [0, 0.5, 1]))
        return Picture(
            title,
            Axis(-2, 102, "Right answers (%)" if self.highest == 1 else "Mean answer (% of the highest)"),
            from_zero(counts, max(int(counts.max()), 5)),
            [bars(edges[:-1] + 2.5, counts, 4.4, BACKGROUND)],
            f"A histogram of {title.lower()}, from {low} to {high}, with a median of {middle}.",
        )
