"""One respondent's test, opened up step by step or carried on an answer at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import MISSING, Bank
from ..engine.checks import InputError
from ..engine.design import Design
from ..engine.grid import Array, relative, trapezoid_weights
from ..engine.loop import choose, stop
from ..engine.result import GOING_ON, STOP_REASONS, Result
from ..engine.running import Progress, ready
from ..engine.scoring import ESTIMATORS, Estimate, ml
from ..engine.state import Tests


@dataclass(frozen=True, eq=False)
class Trace:
    """From `estimate` on, row k is the state after k answers, from 0."""

    bank: Bank
    items: Array
    answers: Array
    nodes: Array
    estimate: Estimate
    mle: Estimate
    likelihood: Array  # at the nodes, scaled so that its highest is 1
    posterior: Array  # a density at the nodes
    merit: Array  # what the rule in force at that step makes of every item

    def __len__(self) -> int:
        return len(self.items)


@dataclass(frozen=True)
class Standing:
    """Where a test stands: `next_item` is None once it is over, and `stopped_by` is empty until then."""

    theta: float
    se: float
    exists: bool
    next_item: int | None
    stopped_by: str
    passed: bool | None


def trace(result: Result, person: int = 0) -> Trace:
    """One finished test, as the loop saw it at each step."""
    given = np.s_[person, : result.length[person]]
    place = result.first + person % len(result)
    return replay(result.bank, result.design, result.items[given], result.answers[given], result.seed, place)


def replay(
    bank: Bank, design: Design, items: ArrayLike, answers: ArrayLike, seed: int = 0, person: int = 0
) -> Trace:
    """The trace of these answers to these items, whoever chose them."""
    items, answers = _checked(bank, items, answers)
    so_far = np.where(np.tri(len(items) + 1, len(items), -1, dtype=bool), answers, MISSING)
    beginnings = Tests(bank, np.broadcast_to(items, so_far.shape), so_far, prior=design.prior)
    estimate = ESTIMATORS[design.estimator](beginnings)
    estimate.theta[0], estimate.se[0], estimate.exists[0] = design.prior.mean, design.prior.sd, True

    # A rule may read anything about the test, so it is shown one step at a time.
    tests, merit = (
        _one_test(bank, design, items[:0], answers[:0], seed, person),
        np.empty((len(so_far), len(bank))),
    )
    for step in range(len(so_far)):
        tests.theta, tests.se = estimate.theta[[step]], estimate.se[[step]]
        merit[[step]] = design.rule_at(step)(tests)
        if step < len(items):
            tests.record(items[[step]], answers[[step]])
    likelihood = relative(beginnings.log_likelihood.copy())
    density = beginnings.posterior / trapezoid_weights(tests.nodes)
    return Trace(bank, items, answers, tests.nodes, estimate, ml(beginnings), likelihood, density, merit)


def standing(
    bank: Bank, design: Design, items: ArrayLike, answers: ArrayLike, seed: int = 0, person: int = 0
) -> Standing:
    """The estimate after these answers, and the item that `run` would give next. It keeps no state.

    >>> standing(Bank(b=[-1, 0, 1]), Design(max_items=2), items=[1], answers=[1]).next_item
    2
    """
    design = ready(bank, design)
    tests, exists = _one_test(bank, design, *_checked(bank, items, answers), seed, person), np.ones(1, bool)
    if tests.step:
        tests.theta, tests.se, exists = ESTIMATORS[design.estimator](tests)
    reason = stop(tests, design, np.array([len(bank)]))[0]
    if reason == GOING_ON:
        item = int(choose(tests, design, ~np.isin(bank.items, tests.items)[None])[0])
        return Standing(float(tests.theta[0]), float(tests.se[0]), bool(exists[0]), item, "", None)
    passed = bool(design.classify.decide(tests)[0][0]) if design.classify else None
    theta, se, exists = ESTIMATORS[design.final_estimator or design.estimator](tests)
    return Standing(float(theta[0]), float(se[0]), bool(exists[0]), None, STOP_REASONS[reason], passed)


def answered_by_hand(
    bank: Bank,
    design: Design,
    answers: Sequence[int],
    progress: Progress | None = None,
    *,
    by_category: bool = False,
) -> Array:
    """A row of responses that is right, or wrong, on whichever items the design asks in turn.

    Right is an item's highest category. With `by_category` each answer is a category, and one beyond the
    item's is its highest. The items that are not asked get 0.
    """
    responses, items = np.zeros((1, len(bank)), np.int8), list[int]()
    for answer in answers:
        item = standing(bank, design, items, responses[0, items]).next_item
        if item is None:
            break
        items.append(item)
        highest = bank.categories[item] - 1
        responses[0, item] = min(answer, highest) if by_category else highest * bool(answer)
        if progress:
            progress(len(items) / len(answers))
    return responses


def _one_test(bank: Bank, design: Design, items: Array, answers: Array, seed: int, person: int) -> Tests:
    return Tests(bank, items[None], answers[None], design.prior, seed, person)


def _checked(bank: Bank, items: ArrayLike, answers: ArrayLike) -> tuple[Array, Array]:
    items, answers = np.asarray(items), np.asarray(answers, float)
    if (
        items.shape != answers.shape
        or np.isin(bank.items, items).sum() != items.size
        or np.isnan(answers).any()
    ):
        raise InputError(f"Give one answer for each item, and items from 0 to {len(bank) - 1}, none twice.")
    row = np.full(len(bank), np.nan)
    row[items.astype(int)] = answers
    return items.astype(int), bank.encode(row)[0, items.astype(int)]
