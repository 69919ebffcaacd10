"""One respondent's test, opened up step by step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..engine.bank import Bank
from ..engine.curves import MISSING
from ..engine.design import Design
from ..engine.grid import WEIGHTS, Array
from ..engine.result import Result
from ..engine.running import Progress, run
from ..engine.scoring import ESTIMATORS, Estimate, ml
from ..engine.state import Tests


@dataclass(frozen=True, eq=False)
class Trace:
    """Row k of `estimate`, `mle`, `posterior` and `merit` is the state after k answers, from k = 0."""

    bank: Bank
    items: Array
    answers: Array
    estimate: Estimate
    mle: Estimate
    posterior: Array  # a density on the grid
    merit: Array  # what the design's rule makes of every item

    def __len__(self) -> int:
        return len(self.items)


def trace(result: Result, person: int = 0) -> Trace:
    """Score every beginning of one finished test, as if each were a respondent."""
    length, design = result.length[person], result.design
    items, answers = result.items[person, :length], result.answers[person, :length]
    so_far = np.where(np.tri(length + 1, length, -1, dtype=bool), answers, MISSING)
    tests = Tests(result.bank, np.broadcast_to(items, so_far.shape), so_far)
    estimate = ESTIMATORS[design.estimator](tests)
    estimate.theta[0], estimate.se[0], estimate.exists[0] = 0, 1, True
    tests.theta, tests.se, _ = estimate
    merit = np.broadcast_to(design.rule_at(length)(tests), (length + 1, len(result.bank)))
    return Trace(result.bank, items, answers, estimate, ml(tests), tests.posterior / WEIGHTS, merit)


def answered_by_hand(
    bank: Bank, design: Design, answers: Sequence[bool], progress: Progress | None = None
) -> Array:
    """A row of responses that is right, or wrong, on whichever items the design asks in turn.

    Right is a graded item's highest category. The items that are not asked get 0.
    """
    responses = np.zeros((1, len(bank)), np.int8)
    for step, answer in enumerate(answers[: len(bank)]):
        if answer:
            item = run(bank, replace(design, max_items=step + 1), responses).items[0, step]
            responses[0, item] = bank.categories[item] - 1
        if progress:
            progress(((step + 1) / len(answers)) ** 2)
    return responses
