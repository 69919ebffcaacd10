"""The adaptive loop. It advances a group of respondents together, one item a step."""

import numpy as np

from .checks import InputError
from .constraints import best
from .curves import MISSING
from .design import Design
from .grid import Array
from .result import CAP, CLASSIFIED, EXHAUSTED, GOING_ON, LENGTH, TARGET_SE, Result
from .scoring import ESTIMATORS
from .state import Tests
from .streams import Luck


def give_tests(responses: Array, luck: Luck, result: Result, places: Array) -> None:
    """Test everyone in `responses` (checked codes), and write each test at its place in `result`."""
    design = result.design
    # Start: nothing given, and everyone at the prior mean.
    nothing = np.empty((len(responses), 0), np.intp)
    tests = Tests(result.bank, nothing, nothing, luck)
    available = responses != MISSING
    answerable = available.sum(axis=1)

    while True:
        # Stop those who are done.
        reason = stop(tests, design, answerable[tests.rows])
        done = reason != GOING_ON
        if done.any():
            file_away(tests, done, reason, result, places[tests.rows[done]])
            if done.all():
                return
            tests.keep(~done)
            available = available[~done]

        # Choose an item for each of the others.
        items = choose(tests, design, available)
        available[np.arange(len(tests)), items] = False

        # Update their estimates with the answers.
        tests.record(items, responses[tests.rows, items])
        tests.theta, tests.se, result.exists[places[tests.rows]] = ESTIMATORS[design.estimator](tests)


def choose(tests: Tests, design: Design, allowed: Array) -> Array:
    """Content area, then stratum, then the rule's merit, then exposure control."""
    if design.content:
        allowed = design.content.narrow(tests, allowed)
    if design.strata:
        allowed = design.strata.narrow(tests, allowed, design.max_items)
    merit = np.full(allowed.shape, design.rule_at(tests.step)(tests), float)
    np.copyto(merit, -np.inf, where=~allowed)
    items = design.exposure.pick(tests, merit) if design.exposure else best(merit)
    if not (allowed[np.arange(len(tests)), items].all() and np.isfinite(merit.max())):
        raise InputError("The selection rule must give a finite merit to the items that can be chosen.")
    return items


def stop(tests: Tests, design: Design, answerable: Array) -> Array:
    """Why each respondent stops now, or GOING_ON. Later reasons overrule earlier ones."""
    reason = np.where(answerable == tests.step, EXHAUSTED, GOING_ON)
    if tests.step == design.max_items:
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
    if tests.step == 0:  # someone who answered nothing has a prior, but no likelihood to maximise
        result.exists[places] = result.design.estimator in ("eap", "map")
    if result.design.classify and result.passed is not None:
        passed, _ = result.design.classify.decide(tests)
        result.passed[places] = passed[done]
