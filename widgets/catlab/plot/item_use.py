"""The Exposure page's pictures.

`among` is a mask of the people to look at, such as `theta > 1`. `results` holds tests on one bank by name,
and the first is what the others are compared with.
"""

from collections.abc import Mapping
from typing import Any

from numpy.typing import ArrayLike

from ..apps.exposure import pictures
from ..engine.checks import InputError
from ..engine.constraints import Balance
from ..engine.grid import Array
from ..engine.result import Result
from ..studies import summaries
from .drawing import figure

Results = Mapping[str, Result]


def exposure(result: Result, among: Array | None = None, title: str = "Who sees which items") -> Any:
    """Each item, by its difficulty and the share of people who saw it."""
    seen = summaries.exposure(result, among)
    return figure(pictures.items(result.bank, seen, title, prior=result.design.prior))


def exposure_ranks(results: Results, among: Array | None = None) -> Any:
    """A curve for each design, from its most-seen item to its least."""
    return figure(pictures.ranks(_exposures(results, among)))


def price(results: Results, theta: ArrayLike, among: Array | None = None) -> Any:
    """RMSE against overlap. Designs whose names are alike up to the first comma are joined by a line."""
    plain, *others = (
        pictures.Point(name, seen.overlap, summaries.summarize(results[name], theta, among=among).rmse.value)
        for name, seen in _exposures(results, among).items()
    )
    curves: dict[str, list[pictures.Point]] = {}
    for point in others:
        curves.setdefault(point.name.partition(",")[0], []).append(point)
    return figure(pictures.prices([plain], curves))


def content(results: Results, among: Array | None = None) -> Any:
    """Each content area's share of the tests, against the first blueprint among them, or else the bank's."""
    exposures, bank = _exposures(results, among), next(iter(results.values())).bank
    balance = next((it.design.content for it in results.values() if it.design.content), Balance())
    return figure(pictures.content(bank, balance.targets(bank), exposures))


def slopes(result: Result, among: Array | None = None, title: str = "Items, by content area") -> Any:
    """The items of each content area by slope, larger where they are seen more."""
    if not result.bank.areas:
        raise InputError("This picture needs a bank whose items have content areas.")
    return figure(pictures.slopes(result.bank, summaries.exposure(result, among), title))


def _exposures(results: Results, among: Array | None) -> dict[str, summaries.Exposure]:
    if not (isinstance(results, Mapping) and results):
        raise InputError('Give the results by name, as in {"Plain": plain, "Controlled": controlled}.')
    return {name: summaries.exposure(result, among) for name, result in results.items()}
