"""The lab's pictures, from results alone. `catlab.plot` draws the same ones for any data."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ...engine.bank import Bank
from ...engine.grid import Array
from ...engine.result import Result
from ...engine.stopping import SPRT
from ...studies.diagnostics import Observed
from ...studies.posthoc import BAND_EDGES, TARGET_SE, log_ratios
from ...studies.trace import Trace
from ...studies.writing import WritingOrder
from ...ui import pictures as ink
from ...ui.pictures import Area, Axis, Dots, Line, Mark, Picture, Rule, bars, from_zero
from ...ui.words import count, number, percent, tenths
from ..axes import on_scale, scale_axis
from ..items import CHANCES, parameters

MOST_DOTS, FEW_IN_BAND = 1000, 1.0
FULL = "Full-bank score"
CURVES = [(ink.DESIGN, "solid"), (ink.COMPARED, "dashed"), (ink.BACKGROUND, "dotted")]


def bank_information(bank: Bank, theta: ArrayLike) -> Picture:
    axis = scale_axis(np.asarray(theta), "θ")
    x = np.linspace(axis.low, axis.high, 161)
    information = bank.information(x).sum(axis=1)
    heights = from_zero(np.append(information, TARGET_SE**-2), 12.5, 20, 40, 60, 80, 120, 160)
    counts, edges = np.histogram(on_scale(np.asarray(theta)), 32, (axis.low, axis.high))
    crowd = counts / counts.max() * heights.high * 0.4
    marks: list[Mark] = [
        bars((edges[1:] + edges[:-1]) / 2, crowd, 0.88 * np.diff(edges)[0], ink.BACKGROUND, "People", 0.45),
        Area(x, 0, information, ink.WHOLE_BANK, alpha=0.08),
        Line(x, information, ink.WHOLE_BANK, "Whole bank"),
        Rule(ink.TRUTH, f"Needed for SE {TARGET_SE}", y=TARGET_SE**-2),
    ]
    alt = (
        f"The bank’s information peaks at θ = {tenths(x[information.argmax()])}, at {information.max():.0f}."
    )
    return Picture("Information", axis, heights, marks, alt)


def item_against_data(bank: Bank, item: int, observed: Observed) -> Picture:
    """A dot's area is the number of people in its band."""
    theta, answer, people = (part[item] for part in observed)
    seen, top = people >= min(FEW_IN_BAND, people.max()), int(bank.categories[item]) - 1
    axis = scale_axis(np.nan_to_num(theta[seen]), "θ")
    x = np.linspace(axis.low, axis.high, 121)
    expected = bank.subset([item]).probabilities(x)[:, 0] @ np.arange(top + 1)
    sizes = 5 + 11 * np.sqrt(people[seen] / max(people.max(), 1))
    return Picture(
        f"Item {bank.names[item]}: {'right answers' if top == 1 else 'mean answer'}",
        axis,
        CHANCES if top == 1 else Axis(-0.04 * top, 1.04 * top),
        [
            Line(x, expected, ink.DESIGN, "The model"),
            Dots(on_scale(theta[seen]), answer[seen], ink.NOW, "The answers given", sizes, alpha=0.75),
        ],
        f"The curve of an item with {parameters(bank, item)}. From low θ to high, the mean answers are "
        f"{', '.join(map(number, answer[seen]))}.",
    )


def estimates(result: Result, reference: ArrayLike, name: str = FULL) -> Picture:
    reference = np.asarray(reference)
    axis = scale_axis(np.append(reference, result.theta), name)
    marks: list[Mark] = [
        _people(reference, result.theta),
        Line([-6, 6], [-6, 6], ink.TRUTH, "Equal", "dashed", 1.5),
    ]
    gap = np.sqrt(np.mean((result.theta - reference) ** 2))
    alt = f"Each person’s estimate against their reference, from which it is typically {number(gap)} away."
    return Picture("Each person’s estimate", axis, Axis(axis.low, axis.high), marks, alt)


def decisions(result: Result, reference: ArrayLike, cut: float, name: str = FULL) -> Picture:
    """A pass/fail design's own decisions, or else the estimates' at the cut."""
    reference = np.asarray(reference)
    passed = result.theta >= cut if result.passed is None else result.passed
    same, axis = passed == (reference >= cut), scale_axis(np.append(reference, [*result.theta, cut]), name)
    marks: list[Mark] = [
        _people(reference, result.theta, same, ink.DESIGN, "Same decision"),
        _people(reference, result.theta, passed & ~same, ink.COMPARED, "Wrong pass", "triangle"),
        _people(reference, result.theta, ~passed & ~same, ink.NOW, "Wrong fail", "inverted_triangle"),
        Rule(ink.TRUTH, "Cut", x=cut),
        Rule(ink.TRUTH, y=cut),
    ]
    alt = f"Estimates against the reference. {percent(same.mean())} get the same decision at {number(cut)}."
    return Picture("Each person’s estimate", axis, Axis(axis.low, axis.high), marks, alt)


def lengths(result: Result, reference: ArrayLike, name: str = FULL) -> Picture:
    heights = from_zero(result.length, 12, 20, 40, 60, 100)
    return _by_band("Items each person took", result.length, heights, np.asarray(reference), name)


def errors(result: Result, reference: ArrayLike, name: str = FULL) -> Picture:
    se = np.where(result.exists, result.se, np.nan)
    return _by_band("Uncertainty at the end", se, from_zero(se, 0.6, 1, 2), np.asarray(reference), name)


def against_length(curves: Mapping[str, ArrayLike], title: str = "Uncertainty") -> Picture:
    """Up to three curves, each of a value after 1, 2, ... items."""
    values = {label: np.asarray(curve) for label, curve in curves.items()}
    longest = max(map(len, values.values()))
    marks: list[Mark] = [
        Line(np.arange(1, len(curve) + 1), curve, color, label, dash)
        for (label, curve), (color, dash) in zip(values.items(), CURVES, strict=False)
    ]
    ends = "; ".join(f"{label}, {number(it[0])} to {number(it[-1])}" for label, it in values.items())
    heights = from_zero(np.concatenate(list(values.values())), 1)
    alt = f"{title} from 1 item to {longest}: {ends}."
    return Picture(title, Axis(0, 1.03 * longest, "Items in the test"), heights, marks, alt)


def order_items(order: WritingOrder) -> Picture:
    old, new = order.before.bank.location, on_scale(order.items.location)
    edges = np.arange(-6.25, 6.5, 0.5)
    x, had, added = edges[:-1] + 0.25, np.histogram(old, edges)[0], np.histogram(new, edges)[0]
    base, top = bars(x, had, 0.44, ink.BACKGROUND, "The bank", 0.5), bars(x, had + added, 0.44, ink.NOW)
    return Picture(
        "Items by difficulty",
        scale_axis(new, "Difficulty"),
        from_zero(had + added, 10, 20, 30, 40, 60, 80),
        [base, Area(top.x, base.high, top.high, ink.NOW, "To write", 0.9)],
        f"{count(len(new), 'new item')}, at difficulties from {tenths(new.min())} to {tenths(new.max())}.",
    )


def order_effect(order: WritingOrder) -> Picture:
    """Length by θ or, where that cannot change, uncertainty."""
    part = "se" if order.before.design.fixed_length else "length"
    groups = np.array_split(np.argsort(order.theta), min(len(order.theta), 20))
    x, before, after = (
        np.array([np.minimum(values[group], 999).mean() for group in groups])
        for values in (order.theta, getattr(order.before, part), getattr(order.after, part))
    )
    gain = before - after
    tops = (0.6, 1, 2) if part == "se" else (12, 20, 40, 60, 100)
    return Picture(
        f"{'Uncertainty at the end' if part == 'se' else 'Items a test takes'} (simulated)",
        scale_axis(x, "θ"),
        from_zero([before, after], *tops),
        [Line(x, before, ink.BACKGROUND, "Before", width=5), Line(x, after, ink.DESIGN, "After")],
        f"The gain is largest at θ = {tenths(x[gain.argmax()])}, where it is {number(gain.max())}.",
    )


def ratio(test: Trace, rule: SPRT, step: int) -> Picture:
    """On a log scale, where the two bounds are equally far from even."""
    path = log_ratios(test.bank, rule, test.items, test.answers)
    fail, passes = np.log(rule.bounds)
    edge, steps = 1.15 * max(abs(path).max(), passes, -fail), np.arange(step + 1)
    ticks = {fail: odds(fail), 0: "1 : 1", passes: odds(passes)}
    marks: list[Mark] = [
        Rule(ink.WHOLE_BANK, "Pass above", y=passes),
        Rule(ink.COMPARED, "Fail below", y=fail, dash="dotted"),
        Line(steps, path[steps], ink.DESIGN),
        Dots(steps, path[steps], ink.DESIGN, "After each answer", 7),
    ]
    return Picture(
        "Likelihood ratio: above the cut to below",
        Axis(-0.4, max(len(test), 5) + 0.4, "Step"),
        Axis(-edge, edge, ticks=ticks),
        marks,
        f"After {count(step, 'answer')} the ratio is {odds(path[step])}. The test stops at {odds(passes)} "
        f"or {odds(fail)}.",
    )


def odds(log_ratio: float) -> str:
    times = np.exp(min(abs(log_ratio), 20))
    text = tenths(times).removesuffix(".0")
    return f"{text} : 1" if log_ratio >= 0 else f"1 : {text}"


def _people(
    x: Array,
    y: Array,
    among: Array | bool = True,
    color: str = ink.DESIGN,
    label: str = "People",
    marker: str = "circle",
) -> Dots:
    """Thinned evenly to what can be seen. Each dot's id is its person."""
    shown = np.flatnonzero((np.arange(len(x)) % -(-len(x) // MOST_DOTS) == 0) & among)
    size, alpha = (8, 0.8) if marker != "circle" or len(x) < 150 else (5, 0.3)
    return Dots(on_scale(x[shown]), y[shown], color, label, size, marker, alpha, ids=shown)


def _by_band(title: str, values: Array, heights: Axis, reference: Array, name: str) -> Picture:
    axis, band = scale_axis(reference, name), np.digitize(reference, BAND_EDGES, right=True)
    edges, known = (
        np.array([on_scale(reference).min(), *BAND_EDGES, on_scale(reference).max()]),
        np.isfinite(values),
    )
    filled = np.unique(band[known])
    means = [values[known & (band == k)].mean() for k in filled]
    across = np.column_stack([edges[filled], edges[filled + 1], np.full(len(filled), np.nan)]).ravel()
    marks: list[Mark] = [
        _people(reference, values),
        Line(across, np.repeat(means, 3), ink.TRUTH, "Band mean"),
    ]
    alt = f"From the lowest band to the highest, the mean is {', '.join(map(number, means)) or 'unknown'}."
    return Picture(title, axis, heights, marks, alt)
