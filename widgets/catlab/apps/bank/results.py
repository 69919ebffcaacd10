"""The three studies as the page runs them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...engine.bank import Bank
from ...engine.constraints import Balance, SympsonHetter
from ...engine.design import Design
from ...engine.grid import STANDARD, Array, frozen
from ...engine.result import Result
from ...engine.running import run, tune_exposure
from ...engine.simulation import simulate_people, simulate_responses
from ...studies import lesson
from ...studies.calibration_error import Recalibration, calibration_error
from ...studies.wear import Wear, wear
from ...studies.writing import WritingOrder, best_items, new_items, try_items
from ...ui.jobs import working
from ...ui.memo import remembered
from ..sources import BankSource
from .settings import BUDGET

AT_EACH_THETA = 50
THETAS = lesson.THETAS
THETA_OF_EACH = frozen(THETAS.repeat(AT_EACH_THETA))
TESTED, WEARING = 1000, 2000  # people
QUICK_ANSWERS = 400_000


def chosen_bank(source: BankSource, lessons_size: int = lesson.STOPPING_ITEMS) -> Bank:
    return lesson.bank(lessons_size) if source.is_the_lessons else source.for_lesson()


def bank_code(source: BankSource, lessons_size: int = lesson.STOPPING_ITEMS) -> str:
    return f"bank = {f'lesson.bank({lessons_size})' if source.is_the_lessons else source.code}"


@dataclass(frozen=True)
class Commission:
    """All that the new items are judged by, except where they go."""

    source: BankSource
    slope: float
    target: float
    seed: int

    @property
    def design(self) -> Design:
        content = Balance() if chosen_bank(self.source).areas else None
        return Design(max_items=lesson.CAP, target_se=self.target, content=content)


def lengths(result: Result) -> Array:
    """The mean test length at each of THETAS."""
    return result.length.reshape(len(THETAS), -1).mean(axis=1)


def in_population(values: ArrayLike) -> float:
    """The mean of a value for each person tested, as it would be among N(0, 1) people."""
    return float(np.average(np.asarray(values), weights=np.exp(STANDARD.log_density(THETA_OF_EACH))))


def reaching(result: Result) -> float:
    return in_population(result.se <= (result.design.target_se or 0))


@remembered
def as_it_is(source: BankSource, design: Design, seed: int) -> Result:
    bank = chosen_bank(source)
    return run(bank, design, simulate_responses(bank, THETA_OF_EACH, seed), progress=working("Testing"))


@remembered
def with_items(it: Commission, difficulties: tuple[float, ...]) -> WritingOrder:
    return _tried(it, new_items(chosen_bank(it.source), difficulties, slope=it.slope))


@remembered
def suggested(it: Commission) -> WritingOrder:
    working("Placing catlab’s items", slow=not it.source.is_the_lessons)
    return _tried(it, best_items(chosen_bank(it.source), BUDGET, design=it.design, slope=it.slope))


def _tried(it: Commission, items: Bank) -> WritingOrder:
    before = as_it_is(it.source, it.design, it.seed)
    progress = working("Testing with the new items")
    return try_items(
        before.bank, items, THETA_OF_EACH, it.design, seed=it.seed, before=before, progress=progress
    )


@remembered
def calibrated(source: BankSource, calibrators: int, length: int, seed: int) -> Recalibration:
    bank = chosen_bank(source)
    slow = calibrators * bank.categories.sum() > QUICK_ANSWERS
    progress = working(f"Calibrating on {calibrators:,} people", slow)
    theta = simulate_people(TESTED, seed)
    return calibration_error(bank, calibrators, theta, Design(max_items=length), seed=seed, progress=progress)


def wearing_design(ceiling: float) -> Design:
    return Design(max_items=lesson.EXPOSURE_LENGTH, exposure=None if ceiling == 1 else SympsonHetter(ceiling))


@remembered
def worn(
    source: BankSource, ceiling: float, count: int, drift: float | None, retire: bool, seed: int
) -> Wear:
    before, theta = _as_new(source, ceiling, seed), simulate_people(WEARING, seed)
    progress = working("Testing on the worn bank", slow=retire and ceiling < 1)
    return wear(
        before.bank,
        count,
        theta,
        before.design,
        drift=drift,
        retire=retire,
        seed=seed,
        before=before,
        progress=progress,
    )


@remembered
def _as_new(source: BankSource, ceiling: float, seed: int) -> Result:
    bank = chosen_bank(source, lesson.EXPOSURE_ITEMS)
    design = _tuned(source, ceiling) if ceiling < 1 else wearing_design(ceiling)
    responses = simulate_responses(bank, simulate_people(WEARING, seed), seed)
    return run(bank, design, responses, seed=seed, progress=working(f"Testing {WEARING:,} people"))


@remembered
def _tuned(source: BankSource, ceiling: float) -> Design:
    progress = working("Tuning Sympson–Hetter on other people", slow=True)
    return tune_exposure(chosen_bank(source, lesson.EXPOSURE_ITEMS), wearing_design(ceiling), progress)
