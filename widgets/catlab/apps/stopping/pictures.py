"""Curves over θ. Each takes profiles by name: the first is the design in hand, and the rest are compared."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

import numpy as np

from ...engine.bank import Bank
from ...engine.grid import STANDARD, Array, Prior
from ...ui.pictures import (
    COMPARED,
    DESIGN,
    NOW,
    TRUTH,
    WHOLE_BANK,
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
from ...ui.words import count, number, percent, plain, tenths
from .profiles import Profile

Profiles = Mapping[str, Profile]

ERROR_TOPS = (0.8, 1.2, 1.8, 2.6)
CLOSE_UP = 1.05  # SDs either side of the cut
PERCENTS = from_zero(0, 100)


class Quantity(NamedTuple):
    """How a profile's figure is named, written and drawn."""

    title: str
    write: Callable[[float], str] = number
    scale: float = 1
    lowest: float = 0


QUANTITIES = {
    "length": Quantity("Items", tenths),
    "rmse": Quantity("Typical error"),
    "se": Quantity("Reported uncertainty"),
    "bias": Quantity("Bias", lowest=-np.inf),
    "passed": Quantity("Pass", percent, 100),
    "forced": Quantity("Forced", percent, 100),
    "cut_short": Quantity("Cut short", percent, 100),
}


class Pen(NamedTuple):
    name: str
    profile: Profile
    color: str
    marker: str
    dash: str

    @property
    def short_name(self) -> str:
        return self.name.partition(":")[0]


def length(profiles: Profiles) -> Picture:
    pens = _pens(profiles)
    marks: list[Mark] = [*_curves(pens, "length", in_full=True), *_cuts(pens)]
    heights = from_zero(_all(pens, "length"), 62, 100, 150)
    return Picture("Mean number of items", _across(pens), heights, marks, _alt(pens, "length"))


def error(profiles: Profiles, whole_bank: Array | None = None, in_full: bool = False) -> Picture:
    """`whole_bank` has a row of θs and a row of the RMSEs there, had every item been given."""
    pens = _pens(profiles)
    marks, values = _curves(pens, "rmse", in_full=in_full), _all(pens, "rmse")
    if whole_bank is not None:
        theta, rmse = whole_bank
        label = f"Whole bank ({count(pens[0].profile.bank_size, 'item')})"
        marks = _curves(pens, "rmse", pens[0].name, in_full)
        marks += [Line(theta, rmse, WHOLE_BANK, label), Dots(theta, rmse, WHOLE_BANK, marker="triangle")]
        values = np.append(values, rmse)
    heights = from_zero(values, *ERROR_TOPS)
    return Picture("Typical error (RMSE)", _across(pens), heights, marks + _targets(pens), _alt(pens, "rmse"))


def reported_error(profiles: Profiles) -> Picture:
    pens = _pens(profiles)
    marks = [*_curves(pens, "rmse", "Real (RMSE)", True), *_beside(pens[0], "se", "Reported (SE)")]
    heights = from_zero(np.append(_all(pens, "rmse"), _all(pens[:1], "se")), *ERROR_TOPS)
    alt = _alt(pens, "rmse", "se")
    return Picture("Real and reported error", _across(pens), heights, marks + _targets(pens), alt)


def bias(profiles: Profiles) -> Picture:
    pens = _pens(profiles)
    edge = 1.03 * stepped(_all(pens, "bias"), *ERROR_TOPS)
    marks = [Rule(TRUTH, y=0, dash="solid", width=1.25), *_curves(pens, "bias")]
    return Picture("Bias: estimate minus true θ", _across(pens), Axis(-edge, edge), marks, _alt(pens, "bias"))


def passing(profiles: Profiles) -> Picture:
    """A perfect test would jump from 0 to 100 at the cut. What lies between that and the curve is wrong."""
    pens = [pen for pen in _pens(profiles) if pen.profile.design.classify]
    this = pens[0].profile
    assert this.design.classify
    cut, passed = this.design.classify.cut, 100 * this.figures["passed"]
    below, above = np.append(this.theta[this.theta < cut], cut), np.append(cut, this.theta[this.theta > cut])
    marks: list[Mark] = [
        Area(below, 0, np.interp(below, this.theta, passed), NOW, "Wrong", 0.55),
        Area(above, np.interp(above, this.theta, passed), np.full(len(above), 100), NOW, alpha=0.55),
        *_curves(pens, "passed", "Pass"),
        *_beside(pens[0]._replace(color=TRUTH), "forced", "Forced"),
        *(mark for pen in pens[1:] for mark in _beside(pen, "forced", f"{pen.short_name}, forced")),
        *(replace(rule, label="") for rule in _cuts(pens)),
    ]
    cuts = [pen.profile.design.classify.cut for pen in pens if pen.profile.design.classify]
    reach = CLOSE_UP * this.design.prior.sd
    across = Axis(min(cuts) - reach, max(cuts) + reach, "True θ")
    shown = [_within(mark, across) for mark in marks]
    return Picture(
        "People who pass, near the cut (%)", across, PERCENTS, shown, _alt(pens, "passed", "forced")
    )


def cut_short(profiles: Profiles) -> Picture:
    pens = [pen for pen in _pens(profiles) if not pen.profile.design.fixed_length]
    title = "Tests that ran out of items (%)" if pens[0].profile.runs_out else "Tests stopped by the cap (%)"
    if len({pen.profile.runs_out for pen in pens}) > 1:
        title = "Tests that met the cap or ran out of items (%)"
    marks: list[Mark] = [*_curves(pens, "cut_short"), *_cuts(pens)]
    return Picture(title, _across(pens), PERCENTS, marks, _alt(pens, "cut_short"))


def information(bank: Bank, prior: Prior = STANDARD) -> Picture:
    across = _scale(prior, "θ")
    x = np.linspace(across.low, across.high, 67)
    total = bank.information(x).sum(axis=1)
    marks: list[Mark] = [Area(x, 0, total, WHOLE_BANK), Line(x, total, WHOLE_BANK)]
    alt = f"It peaks at {tenths(total.max())}, at θ = {tenths(x[total.argmax()])}."
    return Picture("The whole bank’s information", across, from_zero(total, 60, 120), marks, alt)


def _pens(profiles: Profiles) -> list[Pen]:
    first, *others = profiles.items()
    styles = cycle([("square", "dashed"), ("diamond", "dotted")])
    return [Pen(*first, DESIGN, "circle", "solid"), *(Pen(*it, COMPARED, *next(styles)) for it in others)]


def _scale(prior: Prior, label: str, theta: Collection[float] = ()) -> Axis:
    held = [prior.mean - 3 * prior.sd, prior.mean + 3 * prior.sd, *theta]
    return Axis(min(held) - 0.3 * prior.sd, max(held) + 0.3 * prior.sd, label)


def _across(pens: Sequence[Pen]) -> Axis:
    return _scale(pens[0].profile.design.prior, "True θ", np.concatenate([it.profile.theta for it in pens]))


def _within(mark: Mark, across: Axis) -> Mark:
    """Lines run off the plot, but dots there would still take the keyboard's focus."""
    if not isinstance(mark, Dots):
        return mark
    x = np.asarray(mark.x)
    return replace(mark, x=np.where((across.low <= x) & (x <= across.high), x, np.nan))


def _all(pens: Sequence[Pen], name: str) -> Array:
    return np.concatenate([pen.profile.figures[name] for pen in pens])


def _curves(pens: Sequence[Pen], name: str, label: str = "", in_full: bool = False) -> list[Mark]:
    """The first is drawn last, on top. Alone, it needs no name."""
    marks: list[Mark] = []
    quantity = QUANTITIES[name]
    for pen in reversed(pens):
        theta, values = pen.profile.theta, quantity.scale * pen.profile.figures[name]
        low, high = (quantity.scale * np.maximum(edge, quantity.lowest) for edge in pen.profile.band(name))
        text = pen.name if in_full else pen.short_name
        if pen is pens[0]:
            text = label or (text if len(pens) > 1 else "")
        marks += [
            Area(theta, low, np.minimum(high, 100) if quantity.scale == 100 else high, pen.color, alpha=0.14),
            Line(theta, values, pen.color, text, pen.dash),
            Dots(theta, values, pen.color, size=6, marker=pen.marker, tip=_tips(pen, name)),
        ]
    return marks


def _beside(pen: Pen, name: str, label: str) -> list[Mark]:
    """A second figure of the same design."""
    theta, values = pen.profile.theta, QUANTITIES[name].scale * pen.profile.figures[name]
    return [
        Line(theta, values, pen.color, label, "dotted"),
        Dots(theta, values, pen.color, size=7, marker=pen.marker, alpha=0, tip=_tips(pen, name)),
    ]


def _cuts(pens: Sequence[Pen]) -> list[Rule]:
    cuts = [rule.cut if (rule := pen.profile.design.classify) else None for pen in pens]
    return [Rule(color, label, x=cut) for cut, color, label in _rules(pens, cuts, "cut")]


def _targets(pens: Sequence[Pen]) -> list[Mark]:
    targets = [pen.profile.design.target_se for pen in pens]
    return [Rule(color, label, y=target) for target, color, label in _rules(pens, targets, "target")]


def _rules(pens: Sequence[Pen], values: Sequence[float | None], word: str) -> list[tuple[float, str, str]]:
    """Each value once, with its colour and label."""
    return [
        (value, pen.color, f"{pen.short_name} {word}") if place else (value, TRUTH, word.capitalize())
        for place, (pen, value) in enumerate(zip(pens, values, strict=True))
        if value is not None and value not in values[:place]
    ]


def _tips(pen: Pen, name: str) -> Callable[[int], Tip]:
    def tip(dot: int) -> Tip:
        profile, quantity = pen.profile, QUANTITIES[name]
        value, people = quantity.write(profile.figures[name][dot]), int(profile.people[dot])
        text = f"{quantity.title}: {value}, over {count(people, 'person', 'people')}."
        return Tip(f"{pen.short_name}, at θ = {plain(profile.theta[dot])}", text)

    return tip


def _alt(pens: Sequence[Pen], *names: str) -> str:
    profile, sentences = pens[0].profile, []
    for name in names:
        pairs = zip(map(QUANTITIES[name].write, profile.figures[name]), profile.theta, strict=True)
        sentences.append(f"{QUANTITIES[name].title}: {', '.join(f'{y} at {plain(x)}' for y, x in pairs)}.")
    return " ".join(["By true θ.", *sentences])
