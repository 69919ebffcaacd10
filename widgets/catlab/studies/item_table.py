"""Items as calibration moves them: a row each of slope, intercepts and guessing, on the group's own scale."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..engine.grid import NODES, Array
from ..engine.models import logistic

SLOPE, INTERCEPTS, GUESSING = 0, slice(1, -1), -1
MAX_SLOPE = 15.0  # steeper than the grid can tell apart; without a limit, a duplicated item never settles
GUESSING_MEAN, GUESSING_SD = -1.4, 0.5  # the prior on logit(c)
HALVINGS = 12


@np.errstate(divide="ignore")
def logit(p: Array) -> Array:
    return np.log(p / (1 - p))


@dataclass(frozen=True)
class ItemTable:
    """Intercepts stand in for thresholds, so that a slope can pass through zero.

    Attributes:
        values: the slope a, each intercept -a b (-inf where an item has no more), and logit(c).
        free: which of those are being estimated.
        partial: which items give partial credit; the others are graded or binary.
    """

    values: Array
    free: Array
    partial: Array

    def __getitem__(self, items: Any) -> "ItemTable":
        return ItemTable(self.values[items], self.free[items], self.partial[items])

    def rescaled(self, mean: float, sd: float) -> "ItemTable":
        """The same curves on the scale of (θ - mean) / sd."""
        values = self.values.copy()
        values[:, INTERCEPTS] += mean * values[:, [SLOPE]]
        values[:, SLOPE] *= sd
        return replace(self, values=values)

    def probabilities(self) -> Array:
        """Shaped (items, answers, nodes)."""
        logits = self.values[:, SLOPE, None, None] * NODES + self.values[:, INTERCEPTS, None]
        c = self._floors()[..., None]
        probabilities = _between(c + (1 - c) * logistic(logits))
        if self.partial.any():
            sums = np.pad(logits[self.partial].cumsum(axis=1), [(0, 0), (1, 0), (0, 0)])
            weights = np.exp(sums - sums.max(axis=1, keepdims=True))
            probabilities[self.partial] = weights / weights.sum(axis=1, keepdims=True)
        return np.maximum(probabilities, 1e-15)

    def derivatives(self, probabilities: Array) -> Array:
        """Of the probabilities by each column of `values`, shaped (items, columns, answers, nodes)."""
        at_least = probabilities[:, :0:-1].cumsum(axis=1)[:, ::-1, None]
        c = self._floors()[..., None, None]
        step, answer = np.ogrid[1 : probabilities.shape[1], : probabilities.shape[1]]
        # A threshold moves probability across one boundary; a step, from all answers below to all above.
        crossing = np.subtract(answer == step, answer == step - 1, dtype=float)[..., None]
        by_intercept = crossing * ((at_least - c) * (1 - at_least) / (1 - c))
        if self.partial.any():
            above = (answer >= step)[..., None] - at_least[self.partial]
            by_intercept[self.partial] = probabilities[self.partial, None] * above
        by_guessing = crossing[0] * (c * (1 - at_least))[:, :1]
        return np.concatenate([by_intercept.sum(axis=1, keepdims=True) * NODES, by_intercept, by_guessing], 1)

    def guessing_z(self) -> Array:
        """How far each estimated logit(c) is from its prior's mean, in SDs."""
        return np.where(self.free[:, GUESSING], (self.values[:, GUESSING] - GUESSING_MEAN) / GUESSING_SD, 0)

    def fit(self, expected: Array) -> Array:
        """Each item's log posterior, given how many people at each node gave each answer."""
        return (expected * np.log(self.probabilities())).sum(axis=(1, 2)) - self.guessing_z() ** 2 / 2

    def improved(self, expected: Array) -> Array:
        """The values after one Fisher-scoring step for every item at once, halved where it does not help."""
        probabilities = self.probabilities()
        gradient, information = scoring_terms(self.derivatives(probabilities), probabilities, expected)
        gradient[:, GUESSING] -= self.guessing_z() / GUESSING_SD
        information[:, GUESSING, GUESSING] += 1 / GUESSING_SD**2
        free, slope = self.free.copy(), self.values[:, SLOPE]
        free[:, SLOPE] &= (abs(slope) < MAX_SLOPE - 0.1) | (gradient[:, SLOPE] * slope < 0)
        step = scoring_step(gradient, information, free)

        values, to_beat, trying = self.values.copy(), self.fit(expected), np.arange(len(step))
        for halvings in range(HALVINGS):
            trial = replace(self[trying], values=self.values[trying] + step[trying] / 2**halvings)
            intercepts = trial.values[:, INTERCEPTS]
            in_order = trial.partial | (intercepts[:, 1:] <= intercepts[:, :-1] - 1e-6).all(axis=1)
            better = in_order & (trial.fit(expected[trying]) >= to_beat[trying] - 1e-9)
            values[trying[better]], trying = trial.values[better], trying[~better]
            if not len(trying):
                break
        values[:, SLOPE] = values[:, SLOPE].clip(-MAX_SLOPE, MAX_SLOPE)
        return values

    def _floors(self) -> Array:
        """c at each boundary that an item has."""
        return logistic(self.values[:, [GUESSING]]) * np.isfinite(self.values[:, INTERCEPTS])


def scoring_terms(derivatives: Array, probabilities: Array, expected: Array) -> tuple[Array, Array]:
    """Each item's gradient and Fisher information, for the parameters that `derivatives` is by."""
    items, parameters = derivatives.shape[:2]
    derivatives = derivatives.reshape(items, parameters, -1)
    weights = (expected.sum(axis=1, keepdims=True) / probabilities).reshape(items, 1, -1)
    gradient = derivatives @ (expected / probabilities).reshape(items, -1, 1)
    return gradient[..., 0], (derivatives * weights) @ derivatives.swapaxes(1, 2)


def scoring_step(gradient: Array, information: Array, free: Array) -> Array:
    """Information⁻¹ × gradient in the free parameters, shortened so that none moves by more than 2."""
    information = information * (free[..., None, :] & free[..., None]) + 1e-6 * np.eye(free.shape[-1])
    step = np.linalg.solve(information, (gradient * free)[..., None])[..., 0]
    return step / np.maximum(abs(step).max(axis=-1, keepdims=True) / 2, 1)


def _between(at_least: Array) -> Array:
    """P(answer = k) from P(answer >= k)."""
    return -np.diff(at_least, axis=1, prepend=1, append=0)
