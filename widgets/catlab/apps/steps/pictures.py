"""A test's pictures: the items it chose among, what it knew, and how that changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ...engine.grid import Array
from ...studies.summaries import Z95
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    NOW,
    TRUTH,
    Area,
    Axis,
    Dots,
    Line,
    Mark,
    Picture,
    Rule,
    Tip,
    from_zero,
    stepped,
)
from ...ui.settings import Changes
from ...ui.words import RIGHT, WRONG, count, number, strong, to_text
from .. import terms
from ..axes import on_scale, scale_axis
from ..items import CHANCES, item_tip, item_tips
from . import words
from .facts import Steps

CANDIDATES = 5
LEVEL = "The person’s level, θ"
DENSITY_TOPS = (1.35, 2.4, 4)


def items(steps: Steps, step: int, answered: bool = True) -> Picture:
    """Every item's merit just before this step, whose item may not be `answered` yet."""
    merit, criterion = steps.merit(step), steps.criterion
    name = criterion.term.word

    def dots(which: Array, color: str, label: str, size: float, marker: str, alpha: float = 1) -> Dots:
        tip = _merit_tips(steps, step, which)
        b = on_scale(steps.bank.location[which])
        return Dots(b, merit[which], color, label, size, marker, alpha, ids=which, tip=tip)

    given = steps.test.items[:step]
    marks: list[Mark] = [
        dots(steps.left(step), BACKGROUND, "Unused", 7, "circle", 0.6),
        dots(given[:-1], DESIGN, "Used", 12, "diamond"),
        dots(given[-1:], NOW, "Given now", 17, "circle"),
        _estimate_line(steps, step - 1, " before"),
    ]
    return Picture(
        f"Each item’s {name}{' at the estimate' if steps.rule == 'mfi' else ''}",
        _scale(steps, step if answered else step - 1, "Item difficulty"),
        from_zero(merit, *(criterion.tops or _information_tops(steps))),
        marks,
        f"The bank’s {len(steps.bank)} items by difficulty and {name}. {to_text(words.item(steps, step))} "
        f"is given now, with {criterion.text(merit[given[-1]])}.",
        share=1.2,
    )


def items_to_choose(
    steps: Steps, answered: int, by_information: bool, pick: Callable[[int], Changes] | None = None
) -> Picture:
    """The bank with no item chosen yet. `pick` is given the index of the item that is tapped."""
    bank, theta = steps.bank, steps.test.estimate.theta[answered]
    height = bank.information(theta) if by_information else abs(bank.a)
    left, given, b = steps.left(answered), steps.test.items[:answered], on_scale(bank.location)
    tips = [item_tips(bank, which, theta=theta) for which in (left, given)]
    label = strong("Tap one to give it") if pick else "Unused"
    tap = pick and (lambda dot: pick(int(left[dot])))
    marks: list[Mark] = [
        Dots(b[left], height[left], BACKGROUND, label, 10, alpha=0.6, ids=left, tip=tips[0], tap=tap),
        Dots(b[given], height[given], DESIGN, "Your items", 14, "diamond", ids=given, tip=tips[1]),
        _estimate_line(steps, answered),
    ]
    what = "information" if by_information else "slope"
    return Picture(
        f"Each item’s {what}",
        _scale(steps, answered, "Item difficulty"),
        from_zero(height, *(_information_tops(steps) if by_information else (1.6, 2.7, 4))),
        marks,
        f"The {count(len(left), 'item')} left, by difficulty and {what}. The estimate is {number(theta)}.",
    )


def shortlist(steps: Steps, step: int) -> Array:
    """The best few items at this step, from the one given, and then the nearest if it is not among them."""
    best, nearest = steps.ranked(step)[:CANDIDATES], steps.nearest(step)
    return best if nearest in best else np.append(best, nearest)


def candidates(steps: Steps, step: int) -> Picture:
    """The information curves of the shortlist."""
    shown, theta = shortlist(steps, step), steps.test.estimate.theta[step - 1]
    few, axis = steps.bank.subset(shown), _scale(steps, step - 1)
    x = np.linspace(axis.low, axis.high, 121)
    curves, here = few.information(x).T, few.information(theta)
    heights = from_zero(curves, *_information_tops(steps))
    is_given = shown == shown[0]
    is_nearest = (shown == steps.nearest(step)) & ~is_given

    marks: list[Mark] = []
    if steps.rule != "mfi":  # the other rules look beyond the estimate
        (where, weight), name = steps.posterior_curve(step - 1), "Posterior"
        if steps.rule in ("mlwi", "kl"):
            log = steps.log_likelihood(x, step - 1)
            where, weight, name = x, np.exp(log - log.max()), "Likelihood"
        marks.append(Area(where, 0, weight / weight.max() * heights.high * 0.3, DESIGN, f"{name}’s shape"))
    for rows, color, label, dash, width, size in (
        (~is_given & ~is_nearest, BACKGROUND, "Runners-up", "solid", 1.75, 8),
        (is_nearest, COMPARED, "Nearest", "dashed", 3, 12),
        (is_given, NOW, "Given now", "solid", 4, 14),
    ):
        if rows.any():
            broken = np.pad(curves[rows], ((0, 0), (0, 1)), constant_values=np.nan).ravel()
            at, tip = np.full(rows.sum(), theta), _merit_tips(steps, step, shown[rows])
            marks.append(Line(np.tile(np.append(x, np.nan), rows.sum()), broken, color, label, dash, width))
            marks.append(Dots(at, here[rows], color, size=size, ids=shown[rows], tip=tip))
    marks.append(_estimate_line(steps, step - 1))
    at_estimate = ", ".join(f"{name}: {number(value)}" for name, value in zip(few.names, here, strict=True))
    alt = f"Information over θ for {count(len(shown), 'item')}. At the estimate, by item, {at_estimate}."
    return Picture("Information curves", axis, heights, marks, alt)


def posterior(steps: Steps, answered: int) -> Picture:
    x, density = steps.posterior_curve(answered)
    marks = [
        Line(steps.test.nodes[::2], steps.test.posterior[0, ::2], BACKGROUND, terms.PRIOR.label, "dotted", 2),
        *_filled(x, density, terms.POSTERIOR.label),
        _estimate_line(steps, answered),
        *([] if steps.truth is None else [Rule(TRUTH, steps.truth_label, x=steps.truth)]),
    ]
    when = f"after {count(answered, 'answer')}" if answered else "before any answer"
    return Picture(
        f"Where {terms.THETA} may be {when}",
        _scale(steps, answered, LEVEL),
        _density_axis(density),
        marks,
        f"The posterior density of θ beside the prior. {_in_words(steps, answered)}",
    )


def update(steps: Steps, answered: int, likelihood: bool = False) -> list[Picture]:
    """What was known × the last answer's curve = what is known now. With no answer, the first item's."""
    before, axis = max(answered - 1, 0), _scale(steps, answered, LEVEL)
    was, now = steps.posterior_curve(before), steps.posterior_curve(answered)
    heights = _density_axis(np.append(was[1], now[1]), 0.8)
    x = np.linspace(axis.low, axis.high, 121)

    unlabelled = replace(axis, label="", ticks=False)

    def known(title: str, marks: list[Mark], given: int, axis: Axis) -> Picture:
        marks.append(_estimate_line(steps, given))
        if likelihood:
            log = steps.log_likelihood(x, given)
            shape = np.exp(log - log.max()) * 0.9 * heights.high
            marks.append(Line(x, shape, COMPARED, "Likelihood", "dashed"))
        alt = f"The posterior after {count(given, 'answer')}. {_in_words(steps, given)}"
        return Picture(title, axis, heights, marks, alt, share=0.75 if axis.label else 0.5)

    item = steps.test.items[before]
    curves = steps.bank.subset([item]).probabilities(x)[:, 0].T
    name = f"item {steps.bank.names[item]}"
    if answered:
        label = f"Chance of {'category ' * (len(curves) > 2)}{words.mark(steps, answered)} on {name}"
        lines = [Line(x, curves[steps.test.answers[before]], NOW, label, width=4)]
    else:
        label = f"Chance of each answer to {name}"
        lines = [Line(x, curve, BACKGROUND, "" if k else label) for k, curve in enumerate(curves)]
    return [
        known("What was known", _filled(*was), before, unlabelled),
        Picture("× this answer’s curve", unlabelled, CHANCES, lines, f"{label}, at each θ.", share=0.5),
        known(
            "= what is known now",
            [Line(*was, BACKGROUND, "Before", "dotted", 2), *_filled(*now)],
            answered,
            axis,
        ),
    ]


def history(steps: Steps, answered: int) -> Picture:
    at = np.arange(answered + 1)
    theta, se, exists = (values[at] for values in steps.test.estimate)
    mle, _, has_mle = (values[at] for values in steps.test.mle)
    edge = stepped(np.concatenate([theta[exists], mle[has_mle], [steps.truth or 0]]), 3, 4, 6) + 0.5
    theta = np.where(exists, theta, np.nan)
    low_end, high_end = (np.nan_to_num(theta + side * Z95 * np.minimum(se, 99)) for side in (-1, 1))
    banded = at > at[~exists].max(initial=-1)  # so as not to bridge steps that have no estimate
    none = (at > 0) & ~has_mle

    def answers(which: Array, label: str, alpha: float) -> Dots:
        def tip(dot: int) -> Tip:
            step = int(which[dot])
            more = f"Step {step}: {words.mark(steps, step)}. {_in_words(steps, step)}"
            return item_tip(steps.bank, steps.test.items[step - 1], more, steps.test.estimate.theta[step - 1])

        # An id apart from the items', which the same chart may have shown a moment ago.
        return Dots(which, theta[which], DESIGN, label, 10, alpha=alpha, ids=-which, tip=tip)

    is_low = steps.test.answers[:answered] == 0
    right, wrong = (f"Right {RIGHT}", f"Wrong {WRONG}") if steps.bank.is_binary else ("Above 0", "Answered 0")
    marks: list[Mark] = [
        Line(at, theta, DESIGN),
        Area(at[banded], low_end[banded], high_end[banded], DESIGN, "95% interval", 0.13),
        answers(at[1:][~is_low], right, 1),
        answers(at[1:][is_low], wrong, 0),
    ]
    if steps.design.estimator != "ml":
        marks.append(Dots(at[has_mle], mle[has_mle], COMPARED, "MLE", 7, "square"))
    for side, marker in ((1, "triangle"), (-1, "inverted_triangle")):  # the way that the likelihood runs off
        if (off := at[none & (np.sign(mle) == side)]).size:
            marks.append(Dots(off, side * (edge - 0.3), COMPARED, "No MLE", 10, marker, 0))
    if steps.truth is not None:
        marks.append(Rule(TRUTH, steps.truth_label, y=steps.truth))
    alt = f"The estimate at each step: {', '.join(map(number, theta))}."
    return Picture("The estimate", _whole_test_axis(steps), Axis(-edge, edge), marks, alt)


def uncertainty(steps: Steps, answered: int) -> Picture:
    """The two kinds of standard error, step by step."""
    at, sd, se = np.arange(answered + 1), steps.posterior_sd[: answered + 1], steps.information_se(answered)
    in_view = se < 3
    marks: list[Mark] = [
        Line(at, sd, DESIGN, "With the prior (posterior SD)"),
        Dots(at, sd, DESIGN, size=6),
        Line(at[1:], np.minimum(se, 9), COMPARED, "Items alone (1 / √information)", "dashed"),
        Dots(at[1:][in_view], se[in_view], COMPARED, size=6, marker="square"),
    ]
    alt = f"The posterior SD at each step: {', '.join(map(number, sd))}."
    heights = from_zero(np.append(sd, se[in_view]), 1.3, 2, 3)
    return Picture("Its uncertainty", _whole_test_axis(steps), heights, marks, alt)


def race(yours: Sequence[float] | Array, rivals: Sequence[float] | Array, target: float) -> Picture:
    """Two tests' uncertainty after each answer, from none."""
    marks: list[Mark] = []
    for se, color, label, dash, marker in (
        (rivals, COMPARED, "Maximum information", "dashed", "square"),
        (yours, DESIGN, "You", "solid", "circle"),
    ):
        at = np.arange(len(se))
        marks += [Line(at, se, color, label, dash), Dots(at, se, color, size=7, marker=marker)]
    return Picture(
        "Uncertainty",
        _step_axis(stepped(max(len(yours), len(rivals)) - 1, 10, 20, 40)),
        from_zero(np.append(yours, rivals), 1.1, 1.5),
        [*marks, Rule(TRUTH, "Target", y=target)],
        f"Yours at each step: {', '.join(map(number, yours))}. "
        f"Maximum information’s: {', '.join(map(number, rivals))}.",
    )


def _scale(steps: Steps, answered: int, label: str = "θ") -> Axis:
    """The same for the items and the posterior, which are shown one above the other."""
    return scale_axis(np.append(steps.bank.location, steps.test.estimate.theta[: answered + 1]), label)


def _step_axis(last: float) -> Axis:
    return Axis(-0.4, max(last, 5) + 0.4, "Step")


def _whole_test_axis(steps: Steps) -> Axis:
    longest = steps.design.max_items if steps.design.fixed_length else None
    return _step_axis(longest or len(steps.test))


def _density_axis(density: Array, *lower_tops: float) -> Axis:
    """A density's units mean nothing to a newcomer, and its shape says it all."""
    heights = from_zero(density, *lower_tops, *DENSITY_TOPS)
    return Axis(heights.low, heights.high, ticks=False)


def _information_tops(steps: Steps) -> tuple[float, ...]:
    return (1.6, 2.4, 4, 6) if abs(steps.bank.a).max() > 1.7 else (0.8, 1.6)


def _filled(x: Array, density: Array, label: str = "") -> list[Mark]:
    return [Area(x, 0, density, DESIGN, label), Line(x, density, DESIGN)]


def _estimate_line(steps: Steps, answered: int, when: str = "") -> Rule:
    theta, _, exists = (values[answered] for values in steps.test.estimate)
    return Rule(
        DESIGN, f"Estimate{when}" if exists else "No estimate: the scale’s end", x=theta, dash="solid"
    )


def _merit_tips(steps: Steps, step: int, which: Array) -> Callable[[int], Tip]:
    def more(item: int) -> str:
        criterion = steps.criterion
        return f"{criterion.heading} {criterion.text(steps.merit(step)[item])}."

    return item_tips(steps.bank, which, more, steps.test.estimate.theta[step - 1])


def _in_words(steps: Steps, answered: int) -> str:
    return f"Estimate {words.estimate(steps, answered)}, uncertainty {words.uncertainty(steps, answered)}."
