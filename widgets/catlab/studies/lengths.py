"""How long a test must be: what the same people's tests had reached after each number of items."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.design import Design
from ..engine.grid import Array
from ..engine.running import Progress, portion
from ..engine.scoring import eap
from ..engine.state import Tests
from ..tabular import Columns, Tabular
from .crossfit import Folds


@dataclass(frozen=True, eq=False, repr=False)
class ByLength(Tabular):
    """Row k of `theta` and `se` holds everyone's EAP and its error after k + 1 items.

    Someone who has run out of items keeps their last estimate.
    """

    theta: Array
    se: Array

    @property
    def lengths(self) -> Array:
        return np.arange(1, len(self.theta) + 1)

    @property
    def uncertainty(self) -> Array:
        """The mean standard error."""
        return self.se.mean(axis=1)

    @property
    def reliability(self) -> Array:
        """Marginal, as in `Summary`."""
        spread = self.theta.var(axis=1)
        return spread / (spread + (self.se**2).mean(axis=1))

    def agreement(self, reference: ArrayLike, cut: float) -> Array:
        """The share who are on the same side of the cut as their reference."""
        return ((self.theta >= cut) == (np.asarray(reference) >= cut)).mean(axis=1)

    def columns(self) -> Columns:
        return {"items": self.lengths, "se": self.uncertainty, "reliability": self.reliability}


def by_length(
    bank: Bank | Folds, design: Design, responses: ArrayLike, seed: int = 0, progress: Progress | None = None
) -> ByLength:
    """Run a design once, and score every beginning of its tests. Those who answered nothing are left out.

    >>> import catlab
    >>> bank = Bank(a=2, b=np.linspace(-3, 3, 100))
    >>> responses = catlab.simulate_responses(bank, catlab.simulate_people(500))
    >>> shortest(by_length(bank, Design(max_items=30), responses).reliability >= 0.9)
    11
    """
    responses = np.asarray(responses)
    folds = bank if isinstance(bank, Folds) else Folds.given(bank, len(responses))
    result = folds.run(design, responses, seed, portion(progress, 0, 2))
    theta, se = np.empty((2, result.length.max(), len(result)))
    for done, (its_bank, rows) in enumerate(folds, len(folds.banks)):
        items, answers = result.items[rows], result.answers[rows]
        tests = Tests(its_bank, items[:, :0], answers[:, :0], prior=design.prior)
        for step in range(len(theta)):
            tests.record(items[:, step], answers[:, step])
            theta[step, rows], se[step, rows], _ = eap(tests)
            if progress:
                progress((done + (step + 1) / len(theta)) / (2 * len(folds.banks)))
    return ByLength(theta[:, result.tested], se[:, result.tested])


def shortest(is_enough: Array) -> int | None:
    """The length from which a goal stays met, given whether it is at 1, 2, ... items; or else None."""
    return int(np.flatnonzero(~is_enough).max(initial=-1)) + 2 if is_enough[-1] else None
