"""One item as every page shows it: its parameters in words, its curves, and the tip that holds both."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..ui.pictures import BACKGROUND, DESIGN, Axis, Line, Mark, Picture, Rule, Text, Tip
from ..ui.words import number, to_text
from . import terms
from .axes import scale_axis

CHANCES = Axis(-0.04, 1.04, ticks={0: "0%", 0.5: "50%", 1: "100%"})


def parameters(bank: Bank, item: int, explained: bool = False) -> str:
    """As in “difficulty 0.42, slope 1.30”, with terms that explain themselves if asked."""
    thresholds = bank.thresholds[item, : bank.categories[item] - 1]
    where = terms.DIFFICULTY if len(thresholds) == 1 else terms.THRESHOLDS
    guessing = f", {terms.GUESSING} {number(bank.c[item])}" if bank.c[item] else ""
    text = f"{where} {', '.join(map(number, thresholds))}, {terms.SLOPE} {number(bank.a[item])}{guessing}"
    return text if explained else to_text(text)


def response_curves(one: Bank, axis: Axis, color: str, label: str = "", dash: str = "solid") -> list[Mark]:
    """For a bank of one item: the chance of a right answer or else, numbered, of each category."""
    x = np.linspace(axis.low, axis.high, 121)
    curves = one.probabilities(x)[:, 0, : one.categories[0]].T
    if len(curves) == 2:
        return [Line(x, curves[1], color, label, dash)]
    peaks = 6 + curves[:, 6:-6].argmax(axis=1)
    return [
        *(Line(x, curve, color, "" if k else label, dash, 2) for k, curve in enumerate(curves)),
        *(Text(x[at], min(curves[k, at], 0.8), str(k), color) for k, at in enumerate(peaks)),
    ]


def chance_title(bank: Bank) -> str:
    return "Chance of a right answer" if bank.is_binary else "Chance of each answer"


def item_tip(bank: Bank, item: int, more: str = "", theta: float | None = None) -> Tip:
    """`more` is a sentence of the page's own, and `theta` is marked on the curve."""
    one, about = bank.subset([item]), parameters(bank, item)
    axis = scale_axis(one.location, "θ")
    marks = response_curves(one, axis, DESIGN)
    if theta is not None:
        marks.append(Rule(BACKGROUND, x=theta))
    title = f"Item {bank.names[item]}" + (f" ({bank.content[item]})" if bank.content else "")
    picture = Picture(chance_title(one), axis, CHANCES, marks, f"The curve of an item with {about}.")
    return Tip(title, f"{about.capitalize()}. {more}".strip(), picture)


def item_tips(
    bank: Bank, items: ArrayLike, more: Callable[[int], str] = lambda _: "", theta: float | None = None
) -> Callable[[int], Tip]:
    """The `tip` of Dots that stand for these items. `more` is given the item's index in the bank."""
    shown = np.atleast_1d(items)
    return lambda dot: item_tip(bank, int(shown[dot]), more(int(shown[dot])), theta)
