from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.design import Design
from ...engine.grid import Array
from ...engine.summaries import Z95
from ...studies.lesson import THETAS
from ...ui.inputs import Inputs
from ...ui.pictures import (
    COMPARED,
    DESIGN,
    TRUTH,
    WHOLE_BANK,
    Area,
    Axis,
    Dots,
    Line,
    Mark,
    Picture,
    Rule,
    from_zero,
    rug,
    stepped,
)
from ...ui.scene import Scene
from ...ui.words import number, percent, plain, series, strong, tenths
from ..columns import measures, summary_columns
from ..sources import LESSON
from .results import Outcome, People, Shape, code, outcome, whole_bank_rmse
from .settings import StoppingSettings

AXIS = Axis(-3.3, 3.3, "True θ")
LOW, MIDDLE, HIGH = 0, 6, 12
NARROW = 0.5
RMSE_TOPS = (0.8, 1.2, 1.8, 2.6)
BAND_NOTE = "Bands show how far a curve could move with a new sample of people (95%, Monte Carlo)."


@dataclass(frozen=True)
class Run:
    """A design's outcome, and how it is drawn."""

    name: str
    design: Design
    outcome: Outcome
    color: str = DESIGN
    marker: str = "circle"
    dash: str = "solid"

    def figure(self, name: str) -> Array:
        """By θ. "wrong" is the other side of agreement."""
        if name == "capped":  # on a bank smaller than the cap, running out of items is the same thing
            shares = [it.stopped_by for it in self.outcome.by_theta]
            return np.array([share.get("cap", 0) + share.get("bank exhausted", 0) for share in shares])
        return 1 - self.figure("agreement") if name == "wrong" else measures(self.outcome.by_theta, name)[0]

    def curve(self, name: str, scale: float = 1, label: str | None = None) -> list[Mark]:
        values = scale * self.figure(name)
        margin = scale * Z95 * measures(self.outcome.by_theta, "agreement" if name == "wrong" else name)[1]
        low = values - margin if name == "bias" else np.maximum(values - margin, 0)
        return [
            Area(THETAS, low, values + margin, self.color, alpha=0.14),
            Line(THETAS, values, self.color, self.name if label is None else label, self.dash),
            Dots(THETAS, values, self.color, size=6, marker=self.marker),
        ]


def scene(settings: StoppingSettings, inputs: Inputs) -> Scene:
    shape, people, design = Shape.of(settings, inputs), People.of(settings), settings.design
    runs = [Run("This design", design, outcome(shape, people, design))]
    if pinned := settings.pinned:
        earlier = outcome(Shape.of(pinned, inputs), people, pinned.design)
        runs.append(
            Run(f"Pinned ({_name(pinned, settings)})", pinned.design, earlier, COMPARED, "square", "dashed")
        )
    if settings.form:
        form = Design(max_items=settings.form, select="fixed_form")
        name = f"Fixed form of {settings.form}"
        runs.append(Run(name, form, outcome(shape, people, form), COMPARED, "diamond", "dotted"))

    columns: dict[str, Any] = {}
    if settings.view == "limits":
        columns["whole_bank_rmse"] = best = whole_bank_rmse(shape, people)
        pictures, readout = _limits(runs, shape, best)
    elif settings.view == "reported":
        pictures, readout = _reported(runs)
    else:
        pictures, readout = _length_and_error(runs, shape)
    whose = "the lesson’s " if people.replayed is not None else ""
    which = (
        " for the narrow bank" if people.replayed == 0.3 else f", sample {people.seed}" if people.seed else ""
    )
    return Scene(
        readout,
        pictures,
        notes=[BAND_NOTE, *shape.bank.notes],
        source=f"Simulated: {whose}{len(people.theta):,} people{which}{shape.bank.on_bank}",
        downloads={"Results by true theta": lambda: _columns(runs, columns)},
        code=code(shape, people, design, settings.view),
    )


def _name(it: StoppingSettings, beside: StoppingSettings) -> str:
    name = {
        "fixed": f"{it.length} items",
        "se": f"SE {plain(it.target)}",
        "interval": f"interval at {plain(it.cut)}",
        "sprt": f"SPRT at {plain(it.cut)}",
    }[it.rule]
    other_shape = it.bank == LESSON and (it.bank_mean, it.bank_sd) != (beside.bank_mean, beside.bank_sd)
    return name + (f", bank {plain(it.bank_mean)} ± {plain(it.bank_sd)}" if other_shape else "")


def _curves(runs: Sequence[Run], name: str, scale: float = 1, label: str = "") -> list[Mark]:
    """The current design on top. Alone, it needs no name."""
    labels = [label or (None if len(runs) > 1 else ""), *[None] * (len(runs) - 1)]
    return [
        mark
        for run, text in zip(runs[::-1], labels[::-1], strict=True)
        for mark in run.curve(name, scale, text)
    ]


def _all(runs: Sequence[Run], name: str) -> Array:
    return np.concatenate([run.figure(name) for run in runs])


def _three(values: Array, write: Any = number) -> str:
    return series([strong(write(values[place])) for place in (LOW, MIDDLE, HIGH)])


def _by_theta(what: str, values: Array, write: Any = number) -> str:
    return f"{what} at each true θ from −3 to 3, in steps of 0.5: {', '.join(map(write, values))}."


def _cut(design: Design) -> list[Mark]:
    return [Rule(TRUTH, "Cut", x=design.classify.cut)] if design.classify else []


def _rmse_picture(runs: Sequence[Run], extra: Sequence[Mark] = (), label: str = "") -> Picture:
    target = runs[0].design.target_se
    return Picture(
        "Root mean squared error (RMSE)",
        AXIS,
        from_zero(_all(runs, "rmse"), *RMSE_TOPS),
        [*_curves(runs, "rmse", label=label), *extra, *([Rule(TRUTH, "Target", y=target)] if target else [])],
        _by_theta("RMSE", runs[0].figure("rmse")),
    )


def _length_and_error(runs: Sequence[Run], shape: Shape) -> tuple[list[Picture], str]:
    this, overall = runs[0], runs[0].outcome.overall
    heights = from_zero(_all(runs, "length"), 62, 100, 150)
    marks = [
        *_curves(runs, "length"),
        rug(shape.items().location, heights, "Item difficulties"),
        *_cut(this.design),
    ]
    lengths = Picture(
        "Mean number of items", AXIS, heights, marks, _by_theta("Items", this.figure("length"), tenths)
    )
    readout = f"Tests take {strong(tenths(overall.length.value))} items on average"
    if this.design.classify:
        second, more = _decisions(runs)
    else:
        second, items = _rmse_picture(runs), this.figure("length")
        more = f", with an RMSE of {strong(number(overall.rmse.value))}. At θ = −3, 0 and 3 "
        more += f"they take {_three(items, tenths)} items, with RMSEs of" if np.ptp(items) else "the RMSE is"
        more += f" {_three(this.figure('rmse'))}."
        if np.ptp(items) and shape.sd <= NARROW:  # the ends are all at the cap, so they tell less
            more += f" At −2 and 2 they take {strong(tenths(items[2]))} and {strong(tenths(items[-3]))}."
    for other in runs[1:]:
        summary = other.outcome.overall
        more += f" {other.name}: {strong(tenths(summary.length.value))} items"
        if other.design.classify and this.design.classify:
            more += f", {strong(percent(summary.forced.value))} forced."
        else:
            more += f", RMSE {strong(number(summary.rmse.value))}."
    return [lengths, second], readout + more


def _decisions(runs: Sequence[Run]) -> tuple[Picture, str]:
    this, deciding = runs[0], [run for run in runs if run.design.classify]
    assert this.design.classify
    cut, wrong, forced = this.design.classify.cut, this.figure("wrong"), this.figure("forced")
    marks = [
        Area(THETAS, 0, 100 * forced, TRUTH, "Forced by the cap", 0.1),
        *_curves(deciding, "wrong", 100, "Wrong"),
        *_cut(this.design),
    ]
    alt = f"{_by_theta('Wrong decisions', wrong, percent)} {_by_theta('Forced', forced, percent)}"
    below, above = np.flatnonzero(cut > THETAS)[-1], np.flatnonzero(cut < THETAS)[0]
    return Picture("Pass/fail decisions (%)", AXIS, from_zero(0, 100), marks, alt), (
        f", and the cap forces {strong(percent(this.outcome.overall.forced.value))} of decisions. "
        f"Below the cut, at θ = {plain(THETAS[below])}, {strong(percent(wrong[below]))} wrongly pass; "
        f"above it, at {plain(THETAS[above])}, {strong(percent(wrong[above]))} wrongly fail."
        + (" Right at the cut it is a toss-up." if cut in THETAS else "")
    )


def _reported(runs: Sequence[Run]) -> tuple[list[Picture], str]:
    this = runs[0]
    reported, bias = this.figure("se"), this.figure("bias")
    said: list[Mark] = [
        Line(THETAS, reported, DESIGN, "Reported: posterior SD", "dotted"),
        Dots(THETAS, reported, DESIGN, alpha=0),
    ]
    real = _rmse_picture(runs, said, "Real: RMSE")
    alt = f"{real.alt} {_by_theta('Posterior SD', reported)}"
    edge = 1.03 * stepped(_all(runs, "bias"), *RMSE_TOPS)
    marks = [Rule(TRUTH, y=0, dash="solid", width=1.25), *_curves(runs, "bias")]
    return [
        Picture("Real and reported error", AXIS, real.y, real.marks, alt),
        Picture("Bias: estimate minus true θ", AXIS, Axis(-edge, edge), marks, _by_theta("Bias", bias)),
    ], (
        f"At θ = −3 the test reports a posterior SD of {strong(number(reported[LOW]))}; its real RMSE is "
        f"{strong(number(this.figure('rmse')[LOW]))}, with a bias of {strong(number(bias[LOW]))}. At θ = "
        f"−3, 0 and 3 its 95% interval holds the true θ for {_three(this.figure('coverage'), percent)} of "
        "people."
    )


def _limits(runs: Sequence[Run], shape: Shape, best: Array) -> tuple[list[Picture], str]:
    this, bank = runs[0], shape.items()
    floor: list[Mark] = [
        Line(THETAS, best, WHOLE_BANK, f"All {len(bank)} items"),
        Dots(THETAS, best, WHOLE_BANK, marker="triangle"),
    ]
    readout = (
        f"At θ = −3, 0 and 3 this design’s RMSE is {_three(this.figure('rmse'))}. "
        f"All {len(bank)} items together give {_three(best)}."
    )
    if this.design.fixed_length:
        x = np.linspace(AXIS.low, AXIS.high, 67)
        information = bank.information(x).sum(axis=1)
        heights = from_zero(information, 60, 120)
        marks: list[Mark] = [
            Area(x, 0, information, WHOLE_BANK),
            Line(x, information, WHOLE_BANK),
            rug(bank.location, heights, "Item difficulties"),
        ]
        alt = f"It peaks at {tenths(information.max())}, at θ = {tenths(x[information.argmax()])}."
        second = Picture("The whole bank’s information", AXIS, heights, marks, alt)
    else:
        capped = this.figure("capped")
        limit = "The cap" if len(bank) >= this.design.max_items else "The end of the bank"
        marks = [
            *_curves([run for run in runs if not run.design.fixed_length], "capped", 100),
            *_cut(this.design),
        ]
        second = Picture(
            f"Stopped by {limit.lower()} (%)",
            AXIS,
            from_zero(0, 100),
            marks,
            _by_theta("Capped", capped, percent),
        )
        readout += f" {limit} stops {_three(capped, percent)} of the tests there."
    return [_rmse_picture(runs, floor, "This design"), second], readout


def _columns(runs: Sequence[Run], extra: dict[str, Array]) -> dict[str, Any]:
    summaries = [summary for run in runs for summary in run.outcome.by_theta]
    return {
        "design": [run.name for run in runs for _ in THETAS],
        "true_theta": np.tile(THETAS, len(runs)),
        **summary_columns(
            summaries, "length", "rmse", "se", "bias", "coverage", "capped", "agreement", "forced"
        ),
        **{
            name: np.append(values, np.full(len(summaries) - len(values), np.nan))
            for name, values in extra.items()
        },
    }
