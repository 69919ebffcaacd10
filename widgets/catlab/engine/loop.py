"""The adaptive loop. It advances a group of respondents together, one item a step."""

import numpy as np

from .constraints import Randomesque, SympsonHetter
from .design import Design
from .grid import Array
from .picking import pick
from .result import CAP, CLASSIFIED, EXHAUSTED, GOING_ON, LENGTH, NO_ANSWERS, TARGET_SE, Result
from .scoring import ESTIMATORS
from .state import Tests
from .tables import MISSING


def give_tests(tests: Tests, responses: Array, result: Result, places: Array) -> None:
    """Test everyone in `responses` (checked codes), and write each test at its place in `result`."""
    # Start: `tests` has nothing given, and everyone at the prior's mean.
    design = result.design
    available = responses != MISSING
    answerable = np.count_nonzero(available, axis=1)

    while True:
        # Stop those who are done.
        reason = stop(tests, design, answerable[tests.rows])
        done = reason != GOING_ON
        if done.any():
            file_away(tests, done, reason, result, places[done])
            if done.all():
                return
            tests.keep(~done)
            available, places = available[~done], places[~done]

        # Choose an item for each of the others.
        items = choose(tests, design, available)
        available[np.arange(len(tests)), items] = False

        # Update their estimates with the answers.
        tests.record(items, responses[tests.rows, items])
        tests.theta, tests.se, result.exists[places] = ESTIMATORS[design.estimator](tests)


def choose(tests: Tests, design: Design, allowed: Array) -> Array:
    """Narrow by content area, stratum and lottery, then take the item that the rule likes best."""
    exposure = design.exposure
    if design.content and design.balances_at(tests.step):
        allowed = design.content.narrow(tests, allowed)
    if design.strata:
        allowed = design.strata.narrow(tests, allowed, design.longest(tests.bank))
    if isinstance(exposure, SympsonHetter):
        allowed = exposure.narrow(tests, allowed)
    tests.allowed = allowed
    return pick(tests, design.rule_at(tests.step), exposure.top if isinstance(exposure, Randomesque) else 1)


def stop(tests: Tests, design: Design, answerable: Array) -> Array:
    """Why each respondent stops now, or GOING_ON. Later reasons overrule earlier ones."""
    reason = np.where(answerable == tests.step, EXHAUSTED if tests.step else NO_ANSWERS, GOING_ON)
    if design.max_items and tests.step >= design.max_items:
        reason[:] = LENGTH if design.fixed_length else CAP
    if tests.step >= design.min_items:
        if design.target_se:
            reason[tests.se <= design.target_se] = TARGET_SE
        if design.classify:
            _, sure = design.classify.decide(tests)
            reason[sure] = CLASSIFIED
    return reason


def file_away(tests: Tests, done: Array, reason: Array, result: Result, places: Array) -> None:
    result.theta[places], result.se[places] = tests.theta[done], tests.se[done]
    result.items[places, : tests.step] = tests.items[done]
    result.answers[places, : tests.step] = tests.answers[done]
    result.length[places], result.reason[places] = tests.step, reason[done]
    if result.design.classify and result.passed is not None:
        passed, _ = result.design.classify.decide(tests)
        result.passed[places] = passed[done] & (tests.step > 0)
