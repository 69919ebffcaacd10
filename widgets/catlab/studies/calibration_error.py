"""What a CAT reports and what it delivers, when its bank was calibrated on only so many people."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError, check_count
from ..engine.design import Design
from ..engine.grid import Array
from ..engine.result import Result
from ..engine.running import Progress, portion, run
from ..engine.simulation import simulate_people, simulate_responses
from .calibration import calibrate
from .upkeep import for_changed_bank, people_at

MOST_ANSWERS = 30_000_000
CALIBRATORS_SEED = 2**62  # far from any seed a user types, so that nobody both calibrates and is tested


@dataclass(frozen=True, eq=False)
class CalibrationError:
    """Tests that trust estimated parameters, taken by simulated people who answer by the true ones.

    Attributes:
        truth: the true parameters of the items in `result.bank`, which has their estimates.
        theta: the people's true θs, to summarise `result` against.
    """

    truth: Bank
    theta: Array
    result: Result


def calibration_error(
    bank: Bank,
    calibrators: int = 200,
    theta: ArrayLike | None = None,
    design: Design | None = None,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> CalibrationError:
    """Take `bank` as the truth, estimate it again from `calibrators` people, and test others with that.

    By default those tested are N(0, 1), and the test has 20 items.
    """
    check_count("The number of calibrators", calibrators, least=10)
    if calibrators * len(bank) > MOST_ANSWERS:
        raise InputError(f"This bank can be calibrated on at most {MOST_ANSWERS // len(bank):,} people.")
    theta, design = people_at(theta, seed), design or Design(max_items=20)
    sample = simulate_people(calibrators, CALIBRATORS_SEED + seed)
    fit = calibrate(
        simulate_responses(bank, sample, CALIBRATORS_SEED + seed),
        "2pl",
        names=bank.names,
        content=bank.content,
        progress=portion(progress, 0, 2),
    )
    responses = simulate_responses(bank, theta, seed)[:, fit.columns]
    design = for_changed_bank(design, bank, fit.bank)
    result = run(fit.bank, design, responses, seed=seed, progress=portion(progress, 1, 2))
    return CalibrationError(bank.subset(fit.columns), theta, result)
