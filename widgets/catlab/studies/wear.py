"""How a bank wears: its most-seen items leak or drift, and are then retired."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError, check_between, check_count
from ..engine.design import Design
from ..engine.grid import Array
from ..engine.result import Result
from ..engine.running import Progress, portion, run
from ..engine.simulation import simulate_responses
from ..tabular import Columns
from .report import Report
from .summaries import exposure
from .upkeep import for_changed_bank, people_at


@dataclass(frozen=True, eq=False, repr=False)
class Wear(Report):
    """The same simulated people's tests before some items wore out, and after.

    Attributes:
        items: the worn items' indices, the most seen first.
        theta: the people's true θs.
    """

    items: Array
    theta: Array
    before: Result
    after: Result

    @property
    def rise(self) -> float:
        """How much higher the mean score is afterward."""
        return float((self.after.theta - self.before.theta).mean())

    def sentences(self) -> list[str]:
        return [f"The scores of {len(self.theta):,} simulated people change by {self.rise:+.2f} on average."]

    def table(self) -> Columns:
        return {"true_theta": self.theta, "score_before": self.before.theta, "score_after": self.after.theta}


def wear(
    bank: Bank,
    count: int = 10,
    theta: ArrayLike | None = None,
    design: Design | None = None,
    *,
    drift: float | None = None,
    retire: bool = False,
    seed: int = 0,
    before: Result | None = None,
    progress: Progress | None = None,
) -> Wear:
    """Let the `count` most-seen items leak, so that everyone gives their highest answer.

    With `drift` they do not leak, but grow that much easier. Either way the test still trusts their old
    parameters, unless they `retire` from the bank. By default the test has 20 items, and the people are
    drawn from its prior. `before` saves the first run, if an earlier study of the same people has it.

    >>> wear(Bank(a=1.5, b=np.linspace(-3, 3, 100)), count=5).rise > 0.3
    True
    """
    check_count("The number of worn items", count, least=0)
    if count >= len(bank):
        raise InputError(
            f"At most {len(bank) - 1} of this bank's {len(bank)} items can wear out, not {count}."
        )
    if drift is not None:
        check_between("drift", drift, -np.inf, np.inf)
    design = design or Design(max_items=20)
    theta = people_at(theta, seed, design.prior)
    responses = simulate_responses(bank, theta, seed)
    if before is None:
        before = run(bank, design, responses, seed=seed, progress=portion(progress, 0, 2))
    items = np.argsort(-exposure(before).rates, kind="stable")[:count]
    sound = ~np.isin(np.arange(len(bank)), items)
    if retire:
        rest = bank.subset(sound)
        bank, design, responses = rest, for_changed_bank(design, bank, rest), responses[:, sound]
    else:
        # An item that is easier by d is answered as if by someone abler by d.
        changed = bank.categories - 1 if drift is None else simulate_responses(bank, theta + drift, seed)
        responses = np.where(sound, responses, changed)
    after = run(bank, design, responses, seed=seed, progress=portion(progress, 1, 2))
    return Wear(items, theta, before, after)
