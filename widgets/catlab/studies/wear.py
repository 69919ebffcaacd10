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
from ..engine.summaries import exposure
from .upkeep import for_changed_bank, people_at


@dataclass(frozen=True, eq=False)
class Wear:
    """The same simulated people's tests on a bank as new, worn, and with the worn items retired.

    Attributes:
        items: the worn items' indices, the most seen first.
        theta: the people's true θs.
    """

    items: Array
    theta: Array
    fresh: Result
    worn: Result
    retired: Result

    @property
    def rise(self) -> float:
        """How much higher the mean score is on the worn bank."""
        return float((self.worn.theta - self.fresh.theta).mean())


def wear(
    bank: Bank,
    count: int = 10,
    theta: ArrayLike | None = None,
    design: Design | None = None,
    *,
    drift: float | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Wear:
    """Let the `count` most-seen items leak, so that everyone gives their highest answer, and retire them.

    With `drift` they do not leak, but grow that much easier. Either way the test still trusts their old
    parameters. By default the people are N(0, 1), and the test has 20 items.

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
    theta, design = people_at(theta, seed), design or Design(max_items=20)
    responses = simulate_responses(bank, theta, seed)
    fresh = run(bank, design, responses, seed=seed, progress=portion(progress, 0, 3))
    items = np.argsort(-exposure(fresh).rates, kind="stable")[:count]
    kept = ~np.isin(np.arange(len(bank)), items)

    # An item that is easier by d is answered as if by someone abler by d.
    changed = bank.categories - 1 if drift is None else simulate_responses(bank, theta + drift, seed)
    worn = run(
        bank, fresh.design, np.where(kept, responses, changed), seed=seed, progress=portion(progress, 1, 3)
    )
    rest = bank.subset(kept)
    design = for_changed_bank(design, bank, rest)
    retired = run(rest, design, responses[:, kept], seed=seed, progress=portion(progress, 2, 3))
    return Wear(items, theta, fresh, worn, retired)
