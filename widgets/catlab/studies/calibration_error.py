"""What a CAT reports and what it delivers, when its bank was calibrated on only so many people."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError, check_count
from ..engine.design import Design
from ..engine.grid import Array
from ..engine.result import Result
from ..engine.running import Progress, portion, run
from ..engine.simulation import simulate_people, simulate_responses
from ..tabular import Columns
from .calibration import calibrate
from .report import Report
from .summaries import Summary, exposure, summarize
from .upkeep import for_changed_bank, people_at

MOST_ANSWERS = 30_000_000
CALIBRATORS_SEED = 2**62  # far from any seed a user types, so that nobody both calibrates and is tested


@dataclass(frozen=True, eq=False, repr=False)
class Recalibration(Report):
    """Tests that trust estimated parameters, taken by simulated people who answer by the true ones.

    Attributes:
        truth: the true parameters of the items in `result.bank`, which has their estimates.
        theta: the people's true θs.
    """

    truth: Bank
    theta: Array
    result: Result

    @property
    def summary(self) -> Summary:
        return summarize(self.result, self.theta)

    def sentences(self) -> list[str]:
        it = self.summary
        return [
            f"{it.n:,} simulated people's tests report an SE of {it.se.value:.3f} and deliver an RMSE of "
            f"{it.rmse.value:.3f}. Their 95% intervals cover {it.coverage.value:.1%}."
        ]

    def table(self) -> Columns:
        true, estimated = self.truth, self.result.bank
        return {
            "item": true.names,
            "true_a": true.a,
            "estimated_a": estimated.a,
            "true_b": true.location,
            "estimated_b": estimated.location,
            "exposure": exposure(self.result).rates,
        }


def calibration_error(
    bank: Bank,
    calibrators: int = 200,
    theta: ArrayLike | None = None,
    design: Design | None = None,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> Recalibration:
    """Take `bank` as the truth, estimate it again from `calibrators` people, and test others with that.

    By default the test has 20 items. The calibrators, and by default those tested, are drawn from its prior.
    """
    check_count("The number of calibrators", calibrators, least=10)
    if calibrators * len(bank) > MOST_ANSWERS:
        raise InputError(f"This bank can be calibrated on at most {MOST_ANSWERS // len(bank):,} people.")
    design = design or Design(max_items=20)
    prior, theta = design.prior, people_at(theta, seed, design.prior)
    sample = simulate_people(calibrators, CALIBRATORS_SEED + seed, prior.mean, prior.sd)
    answers = simulate_responses(bank, sample, CALIBRATORS_SEED + seed)
    fit = calibrate(
        answers, bank.model, names=bank.names, content=bank.content, progress=portion(progress, 0, 2)
    )

    # An answer that no calibrator gave is beyond the estimated item, so the nearest one stands for it.
    found = fit.bank
    responses = np.minimum(simulate_responses(bank, theta, seed)[:, fit.columns], found.categories - 1)
    a, b = found.a / prior.sd, prior.mean + prior.sd * found.b
    estimated = Bank(a, b, found.c, found.content, found.names, found.model)
    design = for_changed_bank(design, bank, estimated)
    result = run(estimated, design, responses, seed=seed, progress=portion(progress, 1, 2))
    return Recalibration(bank.subset(fit.columns), theta, result)
