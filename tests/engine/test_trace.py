"""Tracing and carrying on one test must agree with the loop."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import catlab
from catlab import Design, Prior
from catlab.studies.trace import replay, standing, trace
from tests.support import random_bank

BANK = random_bank("mixed", 30, areas=3)
RESPONSES = catlab.simulate_responses(BANK, catlab.simulate_people(4))


def easy_then_hard(tests):
    return -abs(tests.bank.location - (tests.step - 3) / 2)


@pytest.mark.parametrize(
    "choices", [{"select": easy_then_hard}, {"start": catlab.RandomStart(2)}, {"select": "kl"}]
)
def test_a_trace_shows_the_merit_that_chose_each_item(choices):
    result = catlab.run(
        BANK, Design(max_items=7, prior=Prior(0.5, 1.3), **choices), RESPONSES, seed=5, first=2
    )
    test = trace(result, 3)
    for step, item in enumerate(test.items):
        assert test.merit[step, item] == np.delete(test.merit[step], test.items[:step]).max()
    assert (test.estimate.theta[0], test.estimate.theta[-1]) == pytest.approx((0.5, result.theta[3]))


def test_the_curves_of_items_picked_by_hand():
    test = replay(BANK, Design(), items=[4, 9], answers=[1, 0])
    probabilities = BANK.probabilities(test.nodes)
    likelihood = probabilities[:, 4, 1] * probabilities[:, 9, 0]
    joint = likelihood * np.exp(-(test.nodes**2) / 2)
    assert_allclose(test.likelihood[2], likelihood / likelihood.max(), atol=1e-12)
    assert_allclose(test.posterior[2], joint / np.trapezoid(joint, test.nodes), atol=1e-12)
    for items, answers in ([[4, 4], [1, 1]], [[30], [1]], [[4], []], [[4], [9]]):
        with pytest.raises(catlab.InputError):
            replay(BANK, Design(), items, answers)


@pytest.mark.parametrize(
    "design",
    [
        Design(target_se=0.4, exposure=catlab.Randomesque(3), content=catlab.Balance(rule="catr")),
        Design(max_items=9, classify=catlab.SPRT(0, 0.5), estimator="ml", final_estimator="eap"),
    ],
)
def test_an_answer_at_a_time_gives_the_same_test(design):
    result, items = catlab.run(BANK, design, RESPONSES, seed=1), []
    while (now := standing(BANK, design, items, RESPONSES[2, items], seed=1, person=2)).next_item is not None:
        items.append(now.next_item)
    assert items == result.items[2, : result.length[2]].tolist()
    assert (now.theta, now.stopped_by) == (pytest.approx(result.theta[2]), result.stopped_by[2])
    assert now.passed == (result.passed[2] if design.classify else None)
