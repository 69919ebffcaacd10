"""Summaries of finished tests: accuracy, length, decisions and exposure, with Monte Carlo error."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from .checks import InputError
from .grid import Array, frozen
from .result import CAP, STOP_REASONS, Result

Z95 = float(ndtri(0.975))


class Measure(NamedTuple):
    """A figure and its Monte Carlo standard error; NaN where it is undefined."""

    value: float
    error: float


@dataclass(frozen=True)
class Summary:
    """A group's tests against a reference θ: the true one, or the full-bank score.

    Attributes:
        bias: the mean of estimate - reference.
        se: the mean standard error that the tests reported, among those with an estimate.
        coverage: the share whose estimate ± 1.96 SE holds the reference.
        capped: the share stopped by the cap.
        agreement: the share on the same side of the cut as their reference.
        forced: the share whose decision was made before the rule was sure.
        no_estimate: how many have no ML estimate; they count at the end of the grid.
    """

    n: int
    bias: Measure
    rmse: Measure
    correlation: Measure
    length: Measure
    se: Measure
    coverage: Measure
    capped: Measure
    agreement: Measure
    forced: Measure
    stopped_by: dict[str, float]
    no_estimate: int


@dataclass(frozen=True, eq=False)
class Exposure:
    """Who saw what.

    Attributes:
        rates: the share of respondents who saw each item.
        overlap: the mean number of items that two people's tests share, over the mean length.
        content: each area's share of all the items given.
    """

    rates: Array
    most_seen: float
    unused: int
    overlap: float
    content: dict[str, float]


def summarize(
    result: Result, reference: ArrayLike, cut: float | None = None, among: Array | None = None
) -> Summary:
    """Summarise everyone, or those where the mask `among` is true.

    Agreement is on the design's own decisions. Give `cut` to judge the estimates at a cut instead.
    """
    reference = np.asarray(reference, float)
    if reference.shape != result.theta.shape:
        raise InputError(f"There are {len(result)} tests, but the reference has the shape {reference.shape}.")
    rows = slice(None) if among is None else among
    truth, theta, se, reason = reference[rows], result.theta[rows], result.se[rows], result.reason[rows]
    error = theta - truth
    squared = _mean(error**2)
    rmse = squared.value**0.5
    agreement = forced = Measure(np.nan, np.nan)
    if result.design.classify and result.passed is not None and result.forced is not None:
        agreement = _mean(result.passed[rows] == (truth >= result.design.classify.cut))
        forced = _mean(result.forced[rows])
    if cut is not None:
        agreement = _mean((theta >= cut) == (truth >= cut))
    counts = np.bincount(reason, minlength=len(STOP_REASONS)).tolist()
    return Summary(
        n=len(truth),
        bias=_mean(error),
        rmse=Measure(rmse, squared.error / (2 * rmse) if rmse else 0.0),
        correlation=_correlation(theta, truth),
        length=_mean(result.length[rows]),
        se=_mean(se[result.exists[rows]]),
        coverage=_mean(abs(error) <= Z95 * se),
        capped=_mean(reason == CAP),
        agreement=agreement,
        forced=forced,
        stopped_by={name: n / len(truth) for name, n in zip(STOP_REASONS, counts, strict=True) if n},
        no_estimate=int((~result.exists[rows]).sum()),
    )


def summarize_by_theta(
    result: Result, reference: ArrayLike, edges: ArrayLike, cut: float | None = None
) -> list[Summary]:
    """A summary for each band of the reference: up to edges[0], up to edges[1], ..., and above the last."""
    edges = np.asarray(edges, float)
    band = np.digitize(np.asarray(reference, float), edges, right=True)
    return [summarize(result, reference, cut, band == k) for k in range(len(edges) + 1)]


def exposure(result: Result) -> Exposure:
    """Exposure rates, unused items, overlap between tests and content shares."""
    bank, people = result.bank, len(result)
    counts = np.bincount(result.items[result.items >= 0], minlength=len(bank))
    given = int(counts.sum())
    by_area = np.bincount(bank.area_of, counts) / max(given, 1) if bank.areas else np.empty(0)
    return Exposure(
        rates=frozen(counts / people),
        most_seen=float(counts.max() / people),
        unused=int((counts == 0).sum()),
        overlap=float(counts @ (counts - 1.0) / (people - 1) / given) if people > 1 and given else np.nan,
        content=dict(zip(bank.areas, map(float, by_area), strict=True)),
    )


@np.errstate(invalid="ignore")
def _mean(values: Array) -> Measure:
    n = len(values)
    if n < 2:
        return Measure(float(values[0]) if n else np.nan, np.nan)
    mean = values.sum() / n
    deviations = values - mean
    return Measure(float(mean), float(deviations @ deviations / (n * (n - 1))) ** 0.5)


def _correlation(x: Array, y: Array) -> Measure:
    if len(x) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return Measure(np.nan, np.nan)
    r = float(np.corrcoef(x, y)[0, 1])
    return Measure(r, (1 - r**2) / (len(x) - 1) ** 0.5)
