"""What a design does at each θ, as arrays to plot, quote or download."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ...engine.bank import Bank
from ...engine.checks import InputError
from ...engine.design import Design
from ...engine.grid import STANDARD, Array, Prior
from ...engine.result import Result
from ...engine.running import Progress, score
from ...studies.summaries import Z95, Summary, summarize
from ..columns import measures

MOST_PLACES = 30  # with more different θs than this, people are grouped into bands
BAND = 0.5  # of the prior's SD
MEANS = ("length", "rmse", "se", "bias", "coverage", "agreement", "forced")


@dataclass(frozen=True, eq=False)
class Profile:
    """`figures` has a value for each θ, and `errors` its Monte Carlo error."""

    design: Design
    bank_size: int
    theta: Array
    people: Array
    figures: dict[str, Array]
    errors: dict[str, Array]

    @classmethod
    def of(cls, result: Result, reference: ArrayLike, among: Array | None = None) -> Self:
        theta = np.asarray(reference, float)
        if theta.shape != result.theta.shape or not np.isfinite(theta).all():
            raise InputError(f"theta must be one finite number for each of the {len(result):,} tests.")
        counted = result.tested if among is None else result.tested & among
        place = _places(theta, counted, result.design.prior)
        places = np.unique(place[counted])
        groups = [summarize(result, theta, among=counted & (place == here)) for here in places]
        people = np.array([group.n for group in groups])
        figures, errors = {}, {}
        for name in MEANS:
            figures[name], errors[name] = measures(groups, name)
        for name, shares in _shares(groups).items():
            figures[name], errors[name] = shares, np.sqrt(np.maximum(shares * (1 - shares), 0) / people)
        return cls(result.design, len(result.bank), places, people, figures, errors)

    @property
    def runs_out(self) -> bool:
        """Whether a long test ends with the bank, and not at a cap."""
        return self.design.max_items is None or self.bank_size < self.design.max_items

    def at(self, name: str, theta: float) -> float:
        return float(self.figures[name][abs(self.theta - theta).argmin()])

    def band(self, name: str) -> tuple[Array, Array]:
        """How far a figure could move with a new sample of people."""
        margin = Z95 * np.nan_to_num(self.errors[name])
        return self.figures[name] - margin, self.figures[name] + margin

    def columns(self) -> dict[str, Any]:
        columns = {"true_theta": self.theta, "people": self.people}
        for name, values in self.figures.items():
            columns[name], columns[f"{name}_mc_error"] = values, self.errors[name]
        return columns


def whole_bank_rmse(
    bank: Bank, responses: ArrayLike, theta: Array, prior: Prior = STANDARD, progress: Progress | None = None
) -> Array:
    """A row of θs, and a row of the RMSEs there had these people answered every item."""
    place = _places(theta, np.ones(len(theta), bool), prior)
    places, answers, rmse = np.unique(place), np.asanyarray(responses), []
    for here in places:
        miss = score(bank, answers[place == here], prior=prior).theta - theta[place == here]
        rmse.append(np.sqrt(np.mean(miss**2)))
        if progress:
            progress(len(rmse) / len(places))
    return np.array([places, rmse])


def _places(theta: Array, counted: Array, prior: Prior) -> Array:
    width = BAND * prior.sd
    return theta if len(np.unique(theta[counted])) <= MOST_PLACES else (theta / width).round() * width


def _shares(groups: list[Summary]) -> dict[str, Array]:
    capped, ran_out = (
        np.array([group.stopped_by.get(reason, 0.0) for group in groups])
        for reason in ("cap", "bank exhausted")
    )
    passed = np.array([group.right_passes.value + group.wrong_passes.value for group in groups])
    return {"capped": capped, "ran_out_of_items": ran_out, "cut_short": capped + ran_out, "passed": passed}
