"""From responses to tests, a stage at a time. Each stage is keyed by just the settings that it depends on."""

from dataclasses import dataclass

import numpy as np

from ...engine.bank import Bank
from ...engine.checks import InputError
from ...engine.constraints import SympsonHetter
from ...engine.design import Design
from ...engine.grid import Array
from ...engine.result import Result
from ...engine.running import run, score, tune_exposure
from ...studies.calibration import Calibration, calibrate, usual_model
from ...studies.comparison import Comparison, compare, paper_design
from ...studies.diagnostics import detect, item_fit, screen
from ...studies.posthoc import hold_out
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ...ui.words import number
from .data_settings import AUTO
from .origin import Origin, dataset
from .settings import NO_DIFFICULTY_SCREEN, LabSettings

MOST_COMPARED = 6000


@dataclass(frozen=True)
class Split:
    origin: Origin
    model: str
    tested: int
    seed: int

    @classmethod
    def of(cls, it: LabSettings, inputs: Inputs) -> "Split":
        return cls(Origin.of(it, inputs), it.model, it.tested, it.seed)


@dataclass(frozen=True)
class Screening:
    split: Split
    min_slope: float | None
    max_b: float | None

    @classmethod
    def of(cls, it: LabSettings, inputs: Inputs) -> "Screening":
        return cls(
            Split.of(it, inputs),
            None if it.min_slope < 0 else it.min_slope,
            None if it.max_b == NO_DIFFICULTY_SCREEN else it.max_b,
        )


@dataclass(frozen=True, eq=False)
class Fitted:
    """A bank for the data's `columns`, given or calibrated, and who is to be tested with it."""

    bank: Bank
    columns: Array
    tested: Array
    calibration: Calibration | None


@dataclass(frozen=True, eq=False)
class Sitting:
    """The screened bank, and the tested people's responses to it."""

    bank: Bank
    reasons: list[str]
    responses: Array
    ids: Array
    full: Array
    truth: Array | None


@remembered
def fitted(split: Split) -> Fitted:
    data = dataset(split.origin)
    progress = working("Calibrating the items", slow=True)
    if data.bank and split.model == AUTO:
        return Fitted(
            data.bank, np.arange(len(data.bank)), hold_out(data.responses, split.tested, 1, split.seed), None
        )
    tested = hold_out(data.responses, split.tested, seed=split.seed)
    model = usual_model(data.responses) if split.model == AUTO else split.model
    fit = calibrate(
        data.responses, model, names=data.items, content=data.content, among=~tested, progress=progress
    )
    return Fitted(fit.bank, fit.columns, tested, fit)


@remembered
def checks(split: Split) -> tuple[Array, Array, str]:
    """Each item's infit and outfit, and a sentence on DETECT."""
    fit = fitted(split)
    responses = dataset(split.origin).responses[:, fit.columns]
    infit, outfit = item_fit(fit.bank, responses, working("Checking each item’s fit", slow=True))
    if len(fit.bank.areas) < 2:
        return infit, outfit, ""
    try:
        value = detect(fit.bank, responses, working("Checking the dimensions"))
    except InputError as why_not:
        return infit, outfit, str(why_not)
    reading = (
        "reads as one dimension (below 0.2)" if value < 0.2 else "points to several dimensions (0.2 or more)"
    )
    return (
        infit,
        outfit,
        f"DETECT over the {len(fit.bank.areas)} content areas is {number(value)}, which {reading}.",
    )


@remembered
def sitting(screening: Screening) -> Sitting:
    data, fit = dataset(screening.split.origin), fitted(screening.split)
    reasons = screen(fit.bank, screening.min_slope, screening.max_b)
    keep = np.array(reasons) == ""
    if not keep.any():
        raise InputError("No item passes the screen. Loosen it in step 2.")
    working("Scoring on the full bank", slow=fit.tested.sum() * len(fit.bank) > 300_000)
    bank, responses = fit.bank.subset(keep), data.responses[fit.tested][:, fit.columns[keep]]
    truth = None if data.theta is None else data.theta[fit.tested]
    return Sitting(bank, reasons, responses, data.ids[fit.tested], score(bank, responses).theta, truth)


@remembered
def tests(screening: Screening, design: Design) -> Result:
    people = sitting(screening)
    if isinstance(design.exposure, SympsonHetter):
        design = tune_exposure(
            people.bank, design, working("Tuning the ceiling on simulated people", slow=True)
        )
    progress = working(f"Testing {len(people.ids):,} people", slow=True)
    return run(people.bank, design, people.responses, seed=screening.split.seed, progress=progress)


@remembered
def comparison(origin: Origin, cut: float, level: float, cap: int, seed: int) -> Comparison:
    data = dataset(origin)
    progress = working("Comparing models, estimators and rules", slow=True)
    return compare(
        data.responses,
        paper_design(cut, level, cap, balanced=bool(data.content)),
        names=data.items,
        content=data.content,
        among=hold_out(data.responses, MOST_COMPARED, 1, seed),
        seed=seed,
        progress=progress,
    )
