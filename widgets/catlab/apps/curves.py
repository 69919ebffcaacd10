"""A few items' response curves and information, side by side."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from ..engine.bank import Bank
from ..ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    NOW,
    TRUTH,
    WHOLE_BANK,
    Axis,
    Dots,
    Line,
    Mark,
    Picture,
    Rule,
    from_zero,
)
from ..ui.words import count, number
from .axes import scale_axis
from .items import CHANCES, chance_title, parameters, response_curves

STYLES = ((DESIGN, "solid"), (COMPARED, "dashed"), (NOW, "dotted"), (WHOLE_BANK, "dashed"))
TOPS = (1.6, 2.4, 4, 6)


def response(bank: Bank, labels: Sequence[str], theta: float | None = None) -> Picture:
    """A person is marked at `theta`."""
    axis, marks = _scale(bank), list[Mark]()
    for item, (label, color, dash) in enumerate(_styled(labels)):
        marks += response_curves(bank.subset([item]), axis, color, label, dash)
    if theta is not None:
        marks += _person(theta, bank.probabilities(theta)[:, 1] if bank.is_binary else [], labels)
    about = "; ".join(parameters(bank, item) for item in range(min(len(bank), len(STYLES))))
    return Picture(
        chance_title(bank), axis, CHANCES, marks, f"The curves of {count(len(bank), 'item')}: {about}."
    )


def information(bank: Bank, labels: Sequence[str], theta: float | None = None) -> Picture:
    axis = _scale(bank)
    x = np.linspace(axis.low, axis.high, 121)
    heights = bank.information(x).T
    marks: list[Mark] = [
        Line(x, height, color, label, dash)
        for height, (label, color, dash) in zip(heights, _styled(labels), strict=True)
    ]
    if theta is not None:
        marks += _person(theta, bank.information(theta), labels)
    peaks = "; ".join(f"{number(it.max())} at {number(x[it.argmax()], 1)}" for it in heights[: len(STYLES)])
    return Picture(
        "Information: how much it tells you",
        axis,
        from_zero(heights, *TOPS),
        marks,
        f"Information over θ peaks at: {peaks}.",
    )


def _scale(bank: Bank) -> Axis:
    return scale_axis(bank.location, "The person’s level, θ")


def _styled(labels: Sequence[str]) -> list[tuple[str, str, str]]:
    """More items than can be told apart are drawn alike."""
    if len(labels) > len(STYLES):
        return [("", BACKGROUND, "solid")] * len(labels)
    return [(label, *style) for label, style in zip(labels, cycle(STYLES))]


def _person(theta: float, heights: Sequence[float] | np.ndarray, labels: Sequence[str]) -> list[Mark]:
    dots = [
        Dots(theta, height, color, size=10)
        for height, (_, color, _) in zip(heights, _styled(labels), strict=False)
    ]
    return [Rule(TRUTH, "The person", x=theta), *dots]
