"""Summaries of finished tests, without anyone who answered nothing. docs/methods.md defines each figure."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError
from ..engine.grid import Array, frozen
from ..engine.result import CAP, STOP_REASONS, Result
from ..tabular import Columns, Tabular

Z95 = NormalDist().inv_cdf(0.975)


class Measure(NamedTuple):
    """A figure and its Monte Carlo standard error; NaN where it is undefined."""

    value: float = np.nan
    error: float = np.nan


UNDEFINED = Measure()


class Figures(Tabular):
    """A line each in print, and a row in a frame. Annotations hold a label, a format and a value to hide."""

    def columns(self) -> Columns:
        columns: dict[str, list[float]] = {}
        for name, value, *_ in self._figures():
            parts = {"": value.value, "error": value.error} if isinstance(value, Measure) else value
            named = parts.items() if isinstance(parts, dict) else [("", value)]
            columns |= {f"{name}_{key}" if key else name: [number] for key, number in named}
        return columns

    def rows(self) -> list[list[str]]:
        shown = ([label, _text(x, form)] for _, x, label, form, *hide in self._figures() if x not in hide)
        return [row for row in shown if row[1]]

    def _figures(self) -> list[tuple[Any, ...]]:
        kinds = type(self).__annotations__.items()
        return [(name, getattr(self, name), *kind.__metadata__) for name, kind in kinds if name != "rates"]


@dataclass(frozen=True, repr=False, kw_only=True)
class Summary(Figures):
    """A group's tests against a reference θ: the true one, or the full-bank score."""

    n: Annotated[int, "People tested", ","]
    untested: Annotated[int, "Answered nothing, so left out", ",", 0]
    length: Annotated[Measure, "Mean length", ".1f"]
    se: Annotated[Measure, "Mean reported SE", ".3f"]
    rmse: Annotated[Measure, "RMSE", ".3f"]
    bias: Annotated[Measure, "Bias (estimate - reference)", ".3f"]
    correlation: Annotated[Measure, "Correlation", ".3f"]
    reliability: Annotated[Measure, "Marginal reliability", ".3f"]
    coverage: Annotated[Measure, "Coverage of 95% intervals", ".1%"]
    agreement: Annotated[Measure, "Same pass/fail decision", ".1%"] = UNDEFINED
    base_rate: Annotated[Measure, "Base rate (should pass)", ".1%"] = UNDEFINED
    right_passes: Annotated[Measure, "Right passes", ".1%"] = UNDEFINED
    wrong_passes: Annotated[Measure, "Wrong passes", ".1%"] = UNDEFINED
    right_fails: Annotated[Measure, "Right fails", ".1%"] = UNDEFINED
    wrong_fails: Annotated[Measure, "Wrong fails", ".1%"] = UNDEFINED
    forced: Annotated[Measure, "Decisions forced", ".1%"] = UNDEFINED
    capped: Annotated[Measure, "Reached the cap", ".1%", Measure(0, 0)]
    stopped_by: Annotated[dict[str, float], "Stopped by", ".0%"]
    no_estimate: Annotated[int, "No estimate exists (counted at the grid's end)", ",", 0]


@dataclass(frozen=True, eq=False, repr=False)
class Exposure(Figures):
    """Who saw what. `rates` is the share of people who saw each item."""

    rates: Array
    most_seen: Annotated[float, "Most-seen item", ".0%"]
    unused: Annotated[int, "Items never used", ","]
    overlap: Annotated[float, "Overlap between tests", ".0%"]
    content: Annotated[dict[str, float], "Content", ".0%"]

    @classmethod
    def of_counts(cls, bank: Bank, counts: Array, people: int) -> "Exposure":
        """From how many people saw each item."""
        given, rates = int(counts.sum()), frozen(counts / max(people, 1))
        by_area = np.bincount(bank.area_of, counts) / max(given, 1) if bank.areas else np.empty(0)
        overlap = float(counts @ (counts - 1.0) / (people - 1) / given) if people > 1 else np.nan
        content = dict(zip(bank.areas, by_area.tolist(), strict=True))
        return cls(rates, float(rates.max()), int((counts == 0).sum()), overlap, content)


Band = TypeVar("Band", bound=Figures)


class Bands(Tabular, list[Band]):
    """A list of summaries: up to edges[0], up to edges[1], ..., and above the last."""

    def __init__(self, edges: ArrayLike, summaries: list[Band]) -> None:
        super().__init__(summaries)
        self.edges = np.array([-np.inf, *np.ravel(edges), np.inf])

    def columns(self) -> Columns:
        rows = [band.columns() for band in self]
        figures = {name: [row.get(name, [0.0])[0] for row in rows] for band in rows for name in band}
        return {"above": self.edges[:-1], "up_to": self.edges[1:], **figures}

    def rows(self) -> list[list[str]]:
        bands = [dict(band.rows()) for band in self]  # type: ignore[arg-type]
        heading = ["Theta", *(f"up to {edge:g}" for edge in self.edges[1:-1]), f"above {self.edges[-2]:g}"]
        labels = dict.fromkeys(label for band in sorted(bands, key=len, reverse=True) for label in band)
        return [heading, *([label, *(band.get(label, "") for band in bands)] for label in labels)]


def summarize(
    result: Result, reference: ArrayLike, cut: float | None = None, among: Array | None = None
) -> Summary:
    """Summarise everyone, or those where the mask `among` is true.

    Decisions are the design's own. Give `cut` to judge the estimates at a cut instead.
    """
    everyone = _mask(result, among)
    rows = everyone & result.tested
    truth, theta, se = _checked(result, reference)[rows], result.theta[rows], result.se[rows]
    error, exists, reason = theta - truth, result.exists[rows], result.reason[rows]
    squared = _mean(error**2)
    decisions = {} if cut is None else _decisions(theta >= cut, truth >= cut)
    if result.design.classify and result.passed is not None and result.forced is not None:
        decisions = decisions or _decisions(result.passed[rows], truth >= result.design.classify.cut)
        decisions["forced"] = _mean(result.forced[rows])
    counts = np.bincount(reason, minlength=len(STOP_REASONS)).tolist()
    shrunk = (result.design.final_estimator or result.design.estimator) in ("eap", "map")
    return Summary(
        n=len(truth),
        untested=int(everyone.sum()) - len(truth),
        length=_mean(result.length[rows]),
        se=_mean(se[exists]),
        rmse=Measure(squared.value**0.5, squared.error / (2 * squared.value**0.5) if squared.value else 0.0),
        bias=_mean(error),
        correlation=_correlation(theta, truth),
        reliability=_reliability(theta[exists], se[exists] ** 2, shrunk),
        coverage=_mean(abs(error) <= Z95 * se),
        capped=_mean(reason == CAP),
        stopped_by={name: n / len(truth) for name, n in zip(STOP_REASONS, counts, strict=True) if n},
        no_estimate=int((~exists).sum()),
        **decisions,
    )


def exposure(result: Result, among: Array | None = None) -> Exposure:
    """Exposure rates, unused items, overlap between tests and content shares."""
    items = result.items[result.tested & _mask(result, among)]
    return Exposure.of_counts(
        result.bank, np.bincount(items[items >= 0], minlength=len(result.bank)), len(items)
    )


def summarize_by_theta(
    result: Result, reference: ArrayLike, edges: ArrayLike, cut: float | None = None
) -> Bands[Summary]:
    """A summary for each band of the reference."""
    return Bands(
        edges, [summarize(result, reference, cut, band) for band in _bands(result, reference, edges)]
    )


def exposure_by_theta(result: Result, reference: ArrayLike, edges: ArrayLike) -> Bands[Exposure]:
    """Exposure within each band of the reference. People who are alike see the same items."""
    return Bands(edges, [exposure(result, band) for band in _bands(result, reference, edges)])


def band_of(theta: Array, edges: ArrayLike) -> Array:
    if not (np.diff(np.ravel(edges), prepend=-np.inf) >= 0).all():
        raise InputError(f"The edges of the bands must be numbers that ascend, not {edges!r}.")
    return np.searchsorted(np.asarray(edges, float), theta)


def _mask(result: Result, among: Array | None) -> Array:
    mask = np.zeros(len(result), bool)
    mask[slice(None) if among is None else among] = True
    return mask


def _checked(result: Result, reference: ArrayLike) -> Array:
    if np.shape(reference) != result.theta.shape:
        raise InputError(
            f"There are {len(result)} tests, but the reference has the shape {np.shape(reference)}."
        )
    return np.asarray(reference, float)


def _bands(result: Result, reference: ArrayLike, edges: ArrayLike) -> list[Array]:
    band = band_of(_checked(result, reference), edges)
    return [band == k for k in range(np.size(edges) + 1)]


def _decisions(passed: Array, should: Array) -> dict[str, Measure]:
    passes = {"right_passes": passed & should, "wrong_passes": passed & ~should}
    fails = {"right_fails": ~passed & ~should, "wrong_fails": ~passed & should}
    shares = {"agreement": passed == should, "base_rate": should, **passes, **fails}
    return {name: _mean(who) for name, who in shares.items()}


@np.errstate(invalid="ignore")
def _mean(values: Array) -> Measure:
    if len(values) < 2:
        return Measure(*map(float, values))
    n = len(values)
    mean = float(values.sum()) / n
    deviations = values - mean  # std() would take most of the time of a small group's summary
    return Measure(mean, float(deviations @ deviations / (n * (n - 1))) ** 0.5)


def _correlation(x: Array, y: Array) -> Measure:
    if len(x) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return UNDEFINED
    r = float(np.corrcoef(x, y)[0, 1])
    return Measure(r, (1 - r**2) / (len(x) - 1) ** 0.5)


@np.errstate(invalid="ignore")
def _reliability(theta: Array, error_variance: Array, shrunk: bool) -> Measure:
    """1 - error variance / total variance. Shrunken estimates lack the error's part of the total."""
    if len(theta) < 2 or np.ptp(theta) == 0:
        return UNDEFINED
    total = (theta - theta.mean()) ** 2 + (error_variance if shrunk else 0)
    ratio = float(error_variance.mean() / total.mean())
    return Measure(1 - ratio, _mean(error_variance - ratio * total).error / float(total.mean()))


def _text(value: Any, form: str) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {share:{form}}" for name, share in value.items())
    number, error = value if isinstance(value, Measure) else Measure(value)
    return (
        "" if np.isnan(number) else f"{number:{form}}" + (f" ({error:{form}})" if np.isfinite(error) else "")
    )
