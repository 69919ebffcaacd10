"""The lab's pictures. `reference` is each person's true θ, or their score on the full bank."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import ArrayLike

from ..apps.lab import pictures
from ..apps.steps import Steps
from ..apps.steps import pictures as by_step
from ..engine.bank import Bank
from ..engine.design import Design
from ..engine.grid import STANDARD, Prior
from ..engine.result import Result
from ..engine.stopping import SPRT
from ..studies.diagnostics import observed_curves
from ..studies.trace import Trace
from ..studies.writing import WritingOrder
from ..ui.charts import figure

REFERENCE = "Reference θ"


def bank_information(bank: Bank, theta: ArrayLike) -> Any:
    """The whole bank's information, over a histogram of the people at `theta`."""
    return figure(pictures.bank_information(bank, theta))


def item_against_data(bank: Bank, item: int, responses: ArrayLike, prior: Prior = STANDARD) -> Any:
    """The curve of the item with this index, and the answers that were given to it."""
    return figure(pictures.item_against_data(bank, item, observed_curves(bank, responses, prior=prior)))


def estimates(result: Result, reference: ArrayLike) -> Any:
    """Each person's estimate against their reference."""
    return figure(pictures.estimates(result, reference, REFERENCE))


def decisions(result: Result, reference: ArrayLike, cut: float) -> Any:
    """The same, with the wrong passes and the wrong fails marked."""
    return figure(pictures.decisions(result, reference, cut, REFERENCE))


def each_length(result: Result, reference: ArrayLike) -> Any:
    """How many items each person took, with the mean in each band."""
    return figure(pictures.lengths(result, reference, REFERENCE))


def each_error(result: Result, reference: ArrayLike) -> Any:
    """Each person's final standard error, with the mean in each band."""
    return figure(pictures.errors(result, reference, REFERENCE))


def against_length(curves: Mapping[str, ArrayLike], title: str = "Uncertainty") -> Any:
    """Up to three labelled curves from `studies.lengths.by_length`."""
    return figure(pictures.against_length(curves, title))


def order_items(order: WritingOrder) -> Any:
    """A writing order's items, on top of the bank's, by difficulty."""
    return figure(pictures.order_items(order))


def order_effect(order: WritingOrder) -> Any:
    """The tests before and after it: their length by θ or, if that is fixed, their standard error."""
    return figure(pictures.order_effect(order))


def traced(test: Trace, design: Design, step: int | None = None) -> list[Any]:
    """Two figures: the items at this step, and the estimate so far or else the SPRT's ratio in its bounds."""
    steps, step = Steps(test, design), step or len(test)
    rule = design.classify
    path = pictures.ratio(test, rule, step) if isinstance(rule, SPRT) else by_step.history(steps, step)
    return [figure(by_step.items(steps, step)), figure(path)]
