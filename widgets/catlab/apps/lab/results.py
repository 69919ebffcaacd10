"""From responses to tests, a stage at a time. Each stage is keyed by just the settings that it depends on."""

from dataclasses import dataclass, replace

import numpy as np

from ...data import Dataset
from ...engine.bank import Bank
from ...engine.checks import InputError
from ...engine.constraints import SympsonHetter
from ...engine.design import Design
from ...engine.grid import Array, Prior
from ...engine.result import Result
from ...engine.running import run, score, tune_exposure
from ...studies import posthoc
from ...studies.calibration import FEW_PEOPLE, FOR_RATINGS, Calibration, calibrate, usual_model
from ...studies.comparison import Comparison, compare, paper_design
from ...studies.crossfit import Folds, cross_fit, interleave
from ...studies.diagnostics import Observed, detect, item_fit, observed_curves, screen
from ...studies.group import Group, estimate_group
from ...studies.lengths import ByLength, by_length
from ...studies.writing import WritingOrder, writing_order
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ...ui.words import number
from ..sources import BankSource
from .data_settings import AUTO
from .origin import Origin, dataset
from .settings import CEILING_STEP, MOST_TESTED, NO_DIFFICULTY_SCREEN, LabSettings

LESSONS_SAMPLE, MOST_COMPARED, PEOPLE_FOR_ORDER = 600, 6000, 1000
MANY_ANSWERS = 300_000


@dataclass(frozen=True)
class Fitting:
    """With `anchors`, the responses are read without the bank, which would hide the new items."""

    origin: Origin
    model: str
    anchors: BankSource | None

    @classmethod
    def of(cls, it: LabSettings, inputs: Inputs) -> "Fitting":
        origin = Origin.of(it, inputs)
        if it.anchors and it.can_anchor:
            return cls(replace(origin, bank=None), it.model, origin.bank)
        return cls(origin, it.model, None)


@dataclass(frozen=True)
class Seating:
    fitting: Fitting
    tested: int
    seed: int
    min_slope: float | None
    max_b: float | None
    prior: Prior

    @classmethod
    def of(cls, it: LabSettings, inputs: Inputs) -> "Seating":
        fitting = Fitting.of(it, inputs)
        return cls(
            fitting,
            it.tested or (MOST_TESTED if fitting.origin.file else LESSONS_SAMPLE),
            it.seed,
            None if it.min_slope < 0 else it.min_slope,
            None if it.max_b == NO_DIFFICULTY_SCREEN else it.max_b,
            it.prior,
        )

    @property
    def data(self) -> Dataset:
        return dataset(self.fitting.origin)


@dataclass(frozen=True, eq=False)
class Fitted:
    """A bank for the data's `columns`, given or calibrated on everyone. `answers` is a typical item's."""

    bank: Bank
    columns: Array
    calibration: Calibration | None
    answers: int


@dataclass(frozen=True, eq=False)
class Screened:
    """The items that pass, the data's `columns` for them, and why each fitted item is out."""

    bank: Bank
    columns: Array
    reasons: Array


@dataclass(frozen=True, eq=False)
class Sitting:
    """The people in the figures: `rows` masks them in the data, and `responses` are to the screened bank."""

    folds: Folds
    rows: Array
    responses: Array
    full: Array
    on_one_bank: Array  # their scores on the bank fitted to everyone, where like answers score alike
    on_offer: float  # items, to the average person

    @property
    def bank(self) -> Bank:
        return self.folds.bank


@remembered
def typical_answers(origin: Origin) -> int:
    """How many people answered the median item."""
    return int(np.median((~np.isnan(dataset(origin).responses)).sum(axis=0)))


@remembered
def fitted(fitting: Fitting) -> Fitted:
    data, anchors = dataset(fitting.origin), fitting.anchors.read().bank if fitting.anchors else None
    progress = working("Calibrating the items", slow=True)
    answers = typical_answers(fitting.origin)
    if data.bank and fitting.model == AUTO:
        return Fitted(data.bank, np.arange(len(data.bank)), None, answers)
    usual, model = usual_model(data.responses, data.items, anchors), fitting.model
    if model == AUTO and usual == "2pl" and answers < FEW_PEOPLE and not anchors:
        model = "rasch"  # so few people cannot tell one item's slope from another's
    elif model == AUTO or (usual in FOR_RATINGS and model not in FOR_RATINGS):
        model = usual
    fit = calibrate(
        data.responses, model, names=data.items, content=data.content, anchors=anchors, progress=progress
    )
    return Fitted(fit.bank, fit.columns, fit, answers)


@remembered
def group(fitting: Fitting, prior: Prior) -> Group:
    fit = fitted(fitting)
    working("Placing the group on the bank’s scale", slow=True)
    return estimate_group(fit.bank, dataset(fitting.origin).responses[:, fit.columns], prior)


@dataclass(frozen=True, eq=False)
class Checks:
    infit: Array
    outfit: Array
    observed: Observed
    theta: Array
    dimensions: str


@remembered
def checks(fitting: Fitting, prior: Prior) -> Checks:
    """On everyone who answered anything."""
    fit = fitted(fitting)
    responses = dataset(fitting.origin).responses[:, fit.columns]
    responses = responses[~np.isnan(responses).all(axis=1)]
    infit, outfit = item_fit(fit.bank, responses, working("Checking each item’s fit", slow=True), prior)
    observed = observed_curves(fit.bank, responses, working("Setting answers beside curves"), prior)
    theta = score(fit.bank, responses[posthoc.well_answered(responses)], prior=prior).theta
    return Checks(infit, outfit, observed, theta, _dimensions(fit.bank, responses))


def _dimensions(bank: Bank, responses: Array) -> str:
    if len(bank.areas) < 2:
        return ""
    try:
        value = detect(bank, responses, working("Checking the dimensions"))
    except InputError as why_not:
        return str(why_not)
    reading = "reads as one dimension (below 0.2)" if value < 0.2 else "points to several (0.2 or more)"
    return f"DETECT over the {len(bank.areas)} content areas is {number(value)}, which {reading}."


def screened(seating: Seating) -> Screened:
    fit = fitted(seating.fitting)
    reasons = np.array(screen(fit.bank, seating.min_slope, seating.max_b))
    if (reasons != "").all():
        raise InputError("No item passes the screen. Loosen “Least slope” or “Difficulty within” in step 2.")
    return Screened(fit.bank.subset(reasons == ""), fit.columns[reasons == ""], reasons)


@remembered
def folds(fitting: Fitting, most: int, seed: int) -> tuple[Array, Folds]:
    responses, fit = dataset(fitting.origin).responses, fitted(fitting)
    progress = working("Calibrating without those to be tested", slow=True)
    rows = posthoc.sample(posthoc.well_answered(responses), most, seed)
    if fit.calibration is None:
        return rows, Folds.given(fit.bank, rows.sum())
    return rows, cross_fit(fit.calibration, responses, rows, seed=seed, progress=progress)


@remembered
def sitting(seating: Seating) -> Sitting:
    kept, (sampled, whole) = screened(seating), folds(seating.fitting, seating.tested, seating.seed)
    working("Scoring on the full bank", slow=sampled.sum() * len(kept.bank) > MANY_ANSWERS)
    responses = seating.data.responses[sampled][:, kept.columns]
    answered, rows = (~np.isnan(responses)).sum(axis=1), sampled.copy()
    if not answered.any():
        raise InputError("Nobody answered an item that passes the screen. Loosen it in step 2.")
    rows[sampled], responses = answered > 0, responses[answered > 0]
    seated = whole.subset(kept.reasons == "", answered > 0)
    on_one_bank = score(kept.bank, responses, prior=seating.prior).theta
    full = seated.score(responses, seating.prior)
    return Sitting(seated, rows, responses, full, on_one_bank, float(answered[answered > 0].mean()))


@remembered
def untested(seating: Seating) -> dict[str, Array]:
    """Masks of the people who can have no test, by the reason."""
    answered = ~np.isnan(seating.data.responses)
    silent, no_item = (part.sum(axis=1) == 0 for part in (answered, answered[:, screened(seating).columns]))
    return {"answered nothing": silent, "answered only items that are out of the bank": no_item & ~silent}


@remembered
def tuned(seating: Seating, design: Design) -> Design:
    """With its ceiling tuned, and raised as far as it must be: only tuning tells how long its tests are."""
    bank = sitting(seating).bank
    while isinstance(control := design.exposure, SympsonHetter):
        try:
            return tune_exposure(bank, design, working("Tuning the ceiling on simulated people", slow=True))
        except InputError:
            higher = round(control.ceiling + CEILING_STEP, 2)
            design = replace(design, exposure=replace(control, ceiling=higher) if higher < 1 else None)
    return design


@remembered
def tests(seating: Seating, design: Design) -> Result:
    people = sitting(seating)
    progress = working(f"Testing {len(people.full):,} people", slow=people.responses.size > MANY_ANSWERS)
    return people.folds.run(design, people.responses, seating.seed, progress)


@remembered
def on_one_bank(seating: Seating, design: Design) -> Result:
    """For exposure. Each fold favours slightly different items, which would hide how worn the best are."""
    people, result = sitting(seating), tests(seating, design)
    if len(people.folds.banks) == 1:
        return result
    return run(
        people.bank, result.design, people.responses, seed=seating.seed, progress=working("Counting exposure")
    )


@remembered
def everyone(seating: Seating, design: Design) -> tuple[Result, Array]:
    """A test and a full-bank score for each row of the data. Those not in the figures take the whole bank."""
    people, result = sitting(seating), tests(seating, design)
    if people.rows.all():
        return result, people.full
    progress = working("Testing everyone else", slow=True)
    others = seating.data.responses[~people.rows][:, screened(seating).columns]
    theirs = run(people.bank, result.design, others, seed=seating.seed, first=len(result), progress=progress)
    full = np.empty(len(people.rows))
    full[people.rows], full[~people.rows] = people.full, score(people.bank, others, prior=seating.prior).theta
    return interleave([result, theirs], ~people.rows), full


@remembered
def lengths(seating: Seating, design: Design) -> ByLength:
    people = sitting(seating)
    progress = working("Trying every length", slow=True)
    return by_length(people.folds, design, people.responses, seating.seed, progress)


@remembered
def order(seating: Seating, design: Design, count: int) -> WritingOrder:
    people = sitting(seating)
    progress = working("Placing the new items", slow=True)
    theta = np.quantile(people.full, np.linspace(0, 1, PEOPLE_FOR_ORDER))
    return writing_order(people.bank, count, theta, design, seed=seating.seed, progress=progress)


@remembered
def comparison(origin: Origin, cut: float, level: float, cap: int, seed: int) -> Comparison:
    data = dataset(origin)
    progress = working("Comparing models, estimators and rules", slow=True)
    return compare(
        data.responses,
        paper_design(cut, level, cap, balanced=bool(data.content)),
        names=data.items,
        content=data.content,
        among=posthoc.sample(posthoc.well_answered(data.responses), MOST_COMPARED, seed),
        seed=seed,
        progress=progress,
    )
