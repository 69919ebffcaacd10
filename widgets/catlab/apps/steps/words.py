"""A step's figures and sentences. Whatever they claim is read from the test."""

import numpy as np

from ...ui.pictures import COMPARED, DESIGN, NOW
from ...ui.scene import Figure
from ...ui.words import DASH, RIGHT, WRONG, number, strong, term
from .. import terms
from ..items import parameters
from .facts import Steps

MOST_MARKS = 5
ESTIMATORS = {
    "eap": "the posterior’s mean (EAP)",
    "map": "the posterior’s peak (MAP)",
    "ml": "the likelihood’s peak (MLE)",
    "wle": "the weighted likelihood’s peak (WLE)",
}


def estimate(steps: Steps, answered: int) -> str:
    theta, _, exists = (values[answered] for values in steps.test.estimate)
    return number(theta) if exists else "none"


def uncertainty(steps: Steps, answered: int) -> str:
    _, se, exists = (values[answered] for values in steps.test.estimate)
    return number(se) if exists else DASH


def belief(steps: Steps, *answered: int) -> list[Figure]:
    """The estimate and its uncertainty after some answers or, given two counts, from one to the other."""
    label = term("Estimate", f"The test’s best guess at θ so far: {ESTIMATORS[steps.design.estimator]}.")
    return [
        Figure(label, " → ".join(estimate(steps, count) for count in answered), DESIGN),
        Figure(terms.UNCERTAINTY.label, " → ".join(uncertainty(steps, count) for count in answered)),
    ]


def mle(steps: Steps, answered: int) -> list[Figure]:
    """Nothing, if it is the estimate itself."""
    theta, _, exists = (values[answered] for values in steps.test.mle)
    figure = Figure(terms.MLE, number(theta) if exists else "none", COMPARED)
    return [] if steps.design.estimator == "ml" else [figure]


def merit(steps: Steps, step: int) -> Figure:
    value = steps.merit(step)[steps.test.items[step - 1]]
    return Figure(steps.criterion.term.label, steps.criterion.text(value), NOW)


def mark(steps: Steps, step: int) -> str:
    """✓ or ✗, or else the category."""
    given = steps.test.answers[step - 1]
    return (WRONG, RIGHT)[given] if _is_binary(steps, step) else str(given)


def answers(steps: Steps, answered: int) -> Figure:
    marks = [mark(steps, step) for step in range(1, answered + 1)][-MOST_MARKS:]
    label = "Answers" if answered <= MOST_MARKS else f"Last {MOST_MARKS} answers"
    return Figure(label, ("" if steps.bank.is_binary else " ").join(marks) or DASH)


def figures(steps: Steps, step: int) -> list[Figure]:
    return [merit(steps, step), answers(steps, step), *belief(steps, step)]


def item(steps: Steps, step: int) -> str:
    given = steps.test.items[step - 1]
    return f"{strong(f'Item {steps.bank.names[given]}')} ({parameters(steps.bank, given, explained=True)})"


def answer(steps: Steps, step: int) -> str:
    given = steps.test.answers[step - 1]
    if _is_binary(steps, step):
        return f"a {strong(('wrong', 'right')[given])} answer"
    return f"an answer in {strong(f'category {given}')}"


def move(steps: Steps, step: int) -> str:
    """What an answer did, as in “moved the estimate up”."""
    theta, _, exists = (values[step - 1 : step + 1] for values in steps.test.estimate)
    if not exists[1]:
        return f"left {no_mle(steps, step)}" if steps.design.estimator == "ml" else "left no estimate"
    if not exists[0]:
        return "made an estimate possible"
    if number(theta[0]) == number(theta[1]):
        return "hardly moved the estimate"
    return f"moved the estimate {'up' if theta[1] > theta[0] else 'down'}"


def story(steps: Steps, step: int) -> str:
    why = f"had the highest {steps.criterion.term.word}" if steps.was_best(step) else "was given"
    return f"{item(steps, step)} {why}, and {answer(steps, step)} {move(steps, step)}."


def no_mle(steps: Steps, answered: int) -> str:
    """Why there is none, as in “no MLE, as every answer is right”."""
    given = steps.test.answers[:answered]
    highest = steps.bank.categories[steps.test.items[:answered]] - 1
    low, high = ("wrong", "right") if (highest == 1).all() else ("the lowest", "the highest")
    if not given.any():
        reason = f"every answer is {low}"
    elif np.array_equal(given, highest):
        reason = f"every answer is {high}"
    else:
        reason = "the likelihood is highest at the end of the scale"
    return f"{strong('no MLE')}, as {reason}"


def _is_binary(steps: Steps, step: int) -> bool:
    return bool(steps.bank.categories[steps.test.items[step - 1]] == 2)
