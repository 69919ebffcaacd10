"""The One CAT page's pictures: a few items, and one person's test.

`person` is a row of the result, from 0. `step` counts from 1, and is the test's last unless it is given.
`truth` is a θ to mark.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..apps import curves
from ..apps.one_cat.span import span_picture
from ..apps.steps import Steps, pictures
from ..engine.bank import Bank
from ..engine.checks import InputError
from ..engine.design import Design
from ..engine.result import Result
from ..studies.trace import Trace, trace
from ..ui.charts import figure


def item_curves(bank: Bank, items: ArrayLike | None = None, theta: float | None = None) -> Any:
    """The response curves of the items with these indices, or of all. A person is marked at `theta`."""
    return figure(curves.response(*_few(bank, items), theta))


def item_information(bank: Bank, items: ArrayLike | None = None, theta: float | None = None) -> Any:
    """Each of these items' information over θ."""
    return figure(curves.information(*_few(bank, items), theta))


def selection(result: Result, person: int = 0, step: int | None = None) -> Any:
    """Every item by difficulty and merit, with the one given at this step and those given before."""
    return figure(pictures.items(*_at(result, person, step, first=1)))


def candidates(result: Result, person: int = 0, step: int | None = None) -> Any:
    """The information curves of the best items at this step, and of the one nearest the estimate."""
    return figure(pictures.candidates(*_at(result, person, step, first=1)))


def posterior(result: Result, person: int = 0, step: int | None = None, truth: float | None = None) -> Any:
    """The posterior after this step, beside the prior. Step 0 is before any answer."""
    return figure(pictures.posterior(*_at(result, person, step, truth)))


def update(result: Result, person: int = 0, step: int | None = None, likelihood: bool = False) -> list[Any]:
    """Three figures: the posterior before this step, its answer's curve, and their product."""
    drawn = pictures.update(*_at(result, person, step), likelihood)
    return [figure(picture, height=round(360 * picture.share)) for picture in drawn]


def history(result: Result, person: int = 0, step: int | None = None, truth: float | None = None) -> Any:
    """The estimate, its 95% interval and the MLE, up to this step."""
    return figure(pictures.history(*_at(result, person, step, truth)))


def uncertainty(result: Result, person: int = 0, step: int | None = None) -> Any:
    """The posterior SD and 1 / sqrt(information), up to this step."""
    return figure(pictures.uncertainty(*_at(result, person, step)))


def items_left(test: Trace, by_information: bool = False) -> Any:
    """The bank by difficulty and slope, or information, after the items in a trace."""
    return figure(pictures.items_to_choose(Steps(test, Design()), len(test), by_information))


def race(yours: Sequence[float], maximum_information: Sequence[float], target: float) -> Any:
    """Two tests' standard errors after each answer, from none, against a target."""
    return figure(pictures.race(yours, maximum_information, target))


def span(result: Result, person: int = 0, step: int | None = None) -> Any:
    """A digit-span test's posterior after this step, on a scale of digits."""
    return figure(span_picture(*_at(result, person, step, first=1)))


def _few(bank: Bank, items: ArrayLike | None) -> tuple[Bank, list[str]]:
    few = bank if items is None else bank.subset(np.atleast_1d(items))
    return few, [f"Item {name}" for name in few.names]


def _at(
    result: Result, person: int, step: int | None, truth: float | None = None, first: int = 0
) -> tuple[Steps, int]:
    if not -len(result) <= person < len(result):
        raise InputError(f"person must be from 0 to {len(result) - 1}, not {person}.")
    if not (last := int(result.length[person])):
        raise InputError(f"Person {person} was given no items, so there is no test to draw.")
    if step is not None and not first <= step <= last:
        raise InputError(f"step must be from {first} to {last}, not {step}.")
    return Steps(trace(result, person), result.design, truth), last if step is None else step
