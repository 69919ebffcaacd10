"""The page's pictures, of any bank's studies. The views add what can be dragged and tapped."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...engine.bank import Bank
from ...engine.grid import Array
from ...engine.result import Result
from ...studies.calibration_error import Recalibration
from ...studies.summaries import exposure
from ...studies.wear import Wear
from ...studies.writing import WritingOrder
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    NOW,
    TRUTH,
    Axis,
    Dots,
    Line,
    Mark,
    Picture,
    Rule,
    Text,
    from_zero,
    stepped,
)
from ...ui.words import count, number, percent, plain
from ..axes import on_scale, scale_axis
from ..columns import measures
from ..items import item_tips

OFTEN = 0.2  # of people
SIZES = (50, 100, 200, 500, 1000, 2000)


def new_items(bank: Bank, yours: Bank | None, best: Bank | None, slope: float) -> Picture:
    """`slope` is the next item's, which the axis makes room for."""
    slopes = abs(bank.a)
    y = from_zero(np.append(1.1 * slopes, 1.3 * slope), 3, 4, 5, 6)
    tip = item_tips(bank, bank.items)
    marks: list[Mark] = [
        Dots(on_scale(bank.location), slopes, BACKGROUND, "The bank", 7 * _crowding(bank), alpha=0.5, tip=tip)
    ]
    if best:  # one set of numbers goes below and one above, so that they never meet
        marks += _huddled(best, COMPARED, "catlab’s", "diamond", 0.16 * y.high, "top_center")
    if yours:
        marks += _huddled(yours, DESIGN, "Yours", "circle", 0.87 * y.high, "bottom_center")
    everywhere = np.concatenate([items.location for items in (bank, yours, best) if items])
    alt = f"The bank’s {count(len(bank), 'item')} by difficulty and slope, and {len(yours or ())} of yours."
    return Picture("Each item’s slope", scale_axis(everywhere, "Difficulty"), y, marks, alt)


def _huddled(items: Bank, color: str, label: str, marker: str, height: float, anchor: str) -> list[Mark]:
    """Items at one difficulty are one larger dot. Each huddle's number stands at `height`."""
    at, first, many = np.unique(on_scale(items.location).round(1), return_index=True, return_counts=True)
    slopes = abs(items.a[first])
    marks: list[Mark] = [
        Dots(at, slopes, color, label, 8 + 4 * np.sqrt(many), marker, 0.7, tip=item_tips(items, first))
    ]
    for huddle in np.split(np.arange(len(at)), 1 + np.flatnonzero(np.diff(at) > 0.65)):
        if (total := many[huddle].sum()) > 1:
            x = np.average(at[huddle], weights=many[huddle])
            marks += [
                Line([x, x], [slopes[huddle].mean(), height], color, width=1),
                Text(x, height, f"×{total}", color, anchor),
            ]
    return marks


def lengths(theta: Array, before: Result, yours: WritingOrder | None, best: WritingOrder | None) -> Picture:
    at, shown = _by_theta(theta, before.length, 3)
    cap = before.design.max_items
    marks: list[Mark] = [
        *([Rule(TRUTH, "Cap", y=cap)] if cap else []),
        Line(at, shown, BACKGROUND, "Before", width=5),
    ]
    for order, color, label, dash in [
        (best, COMPARED, "With catlab’s", "dashed"),
        (yours, DESIGN, "With yours", "solid"),
    ]:
        if order:
            _, shown = _by_theta(theta, order.after.length, 3)
            marks.append(Line(at, shown, color, label, dash))
    return Picture(
        "Test length, in items",
        Axis(-3.2, 3.2, "True θ"),
        Axis(0, 1.07 * (cap or max(before.length.max(), shown.max()))),
        marks,
        f"Tests take from {shown.min():.0f} items, at θ = {plain(at[shown.argmin()])}, "
        f"to {shown.max():.0f}, at θ = {plain(at[shown.argmax()])}.",
    )


def estimated_slopes(study: Recalibration) -> Picture:
    true, estimated, rates = abs(study.truth.a), abs(study.result.bank.a), exposure(study.result).rates
    right = stepped(true, 3, 4, 5, 6)
    top = stepped(estimated.clip(max=2 * right), right, 1.5 * right, 2 * right)
    size, often = (5 + 11 * np.sqrt(rates)) * _crowding(study.truth), rates > OFTEN

    def more(item: int) -> str:
        return f"Estimated slope {number(study.result.bank.a[item])}. Seen by {percent(rates[item])}."

    def dots(which: Array, color: str, label: str, alpha: float) -> Dots:
        items = np.flatnonzero(which)
        y, tip = estimated[items].clip(max=top), item_tips(study.truth, items, more)
        return Dots(true[items], y, color, label, size[items], alpha=alpha, ids=items, tip=tip)

    return Picture(
        "Estimated slope" + (f" (above {top:g} at the edge)" if estimated.max() > top else ""),
        Axis(0, 1.03 * right, "True slope"),
        Axis(0, 1.05 * top),
        [
            Line([0, right], [0, right], TRUTH, "Equal", "dashed", 1.75),
            dots(~often, BACKGROUND, "Other items", 0),
            dots(often, DESIGN, f"Seen by over {OFTEN:.0%}", 0.55),
        ],
        f"Of the {often.sum()} items that are seen most, {(often & (estimated > true)).sum()} have a slope "
        "that was overestimated.",
    )


def calibration_sizes(studies: Mapping[int, Recalibration], marked: int | None = None) -> Picture:
    """The scale is logarithmic."""
    sizes = np.array(sorted(studies))
    reported, real = (measures([studies[size].summary for size in sizes], name)[0] for name in ("se", "rmse"))
    x, marks = np.log(sizes), list[Mark]()
    for values, color, label, dash in [
        (real, DESIGN, "Real (RMSE)", "solid"),
        (reported, COMPARED, "Reported", "dashed"),
    ]:
        marks += [
            Line(x, values, color, label, dash),
            Dots(x[sizes == marked], values[sizes == marked], color, size=11),
        ]
    ticks = {float(np.log(size)): f"{size:,}" for size in SIZES}
    pairs = (f"{a:.2f} and {b:.2f} with {n:,} people" for a, b, n in zip(reported, real, sizes, strict=True))
    return Picture(
        "Error of the estimates",
        Axis(min(*ticks, x[0]) - 0.2, max(*ticks, x[-1]) + 0.25, "People calibrated on", ticks),
        Axis(0, 1.08 * stepped([real, reported], 0.3, 0.45, 0.6, 0.9)),
        marks,
        f"Reported and real error: {'; '.join(pairs)}.",
    )


def worn_items(study: Wear) -> Picture:
    bank = study.before.bank
    is_worn, rates = np.isin(bank.items, study.items), exposure(study.before).rates
    if retired := len(study.after.bank) < len(bank):
        rates = np.zeros(len(bank))
        rates[~is_worn] = exposure(study.after).rates
    size = (3 + 12 * abs(bank.a) / max(abs(bank.a).max(), 1e-9)) * _crowding(bank)

    def dots(which: Array, color: str, label: str, marker: str) -> Dots:
        items = np.flatnonzero(which)
        x, tip = (
            on_scale(bank.location[items]),
            item_tips(bank, items, lambda k: f"Seen by {percent(rates[k])}."),
        )
        return Dots(x, 100 * rates[items], color, label, size[items], marker, 0.6, ids=items, tip=tip)

    state = "Retired" if retired else "Worn out"
    return Picture(
        "People who see the item now (%)" if retired else "People who saw the item when new (%)",
        scale_axis(bank.location, "Difficulty"),
        Axis(-5, 107),
        [
            dots(~is_worn, BACKGROUND, "Sound; larger is steeper", "circle"),
            dots(is_worn, NOW, state, "square"),
        ],
        f"Each item by its difficulty and the share who see it. {state}: {count(len(study.items), 'item')}.",
    )


def rises(studies: Sequence[Wear]) -> Picture:
    """The last study is the one in question, and any before it are to compare with."""
    lines = []
    for study in studies:
        at, rise = _by_theta(study.theta, study.after.theta - study.before.theta, 2)
        color, dash = (DESIGN, "solid") if study is studies[-1] else (COMPARED, "dashed")
        lines.append(Line(at, rise, color, control_of(study), dash))
    heights = np.concatenate([line.y for line in lines])
    top = stepped(heights, 0.5, 1, 2, 3, 4)
    return Picture(
        "Rise in the score",
        Axis(-2.2, 2.2, "True θ"),
        Axis(min(-0.15 * top, 1.1 * heights.min()), 1.03 * top),
        [Rule(BACKGROUND, y=0, dash="solid", width=1), *lines],
        f"Scores rise by {number(rise[0])} at the lowest θ, and by {number(rise[-1])} at the highest.",
    )


def control_of(study: Wear) -> str:
    ceiling = getattr(study.before.design.exposure, "ceiling", 1)
    return f"Ceiling of {ceiling:.0%}" if ceiling < 1 else "No ceiling"


def _by_theta(theta: Array, values: Array, farthest: float) -> tuple[Array, Array]:
    """The mean in each half unit of θ. The bands at the ends take everyone beyond."""
    at, band = np.unique(np.round(2 * theta.clip(-farthest, farthest)) / 2, return_inverse=True)
    return at, np.bincount(band, values) / np.bincount(band)


def _crowding(bank: Bank) -> float:
    return min(1, (150 / len(bank)) ** 0.25)
