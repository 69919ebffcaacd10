import numpy as np
import pytest

import catlab
from catlab.studies.crossfit import Folds, cross_fit
from catlab.studies.lengths import by_length, shortest
from tests.support import random_bank

BANK = random_bank("2pl", 25)


def a_class(people, seed=0, bank=BANK):
    theta = catlab.simulate_people(people, seed)
    return theta, catlab.simulate_responses(bank, theta, seed).astype(float)


def test_each_fold_is_calibrated_on_at_least_seven_eighths_and_not_on_itself():
    _, responses = a_class(120)
    folds = cross_fit(catlab.calibrate(responses), responses)
    assert np.bincount(folds.fold).tolist() == [15] * 8
    for bank, rows in folds:
        without = catlab.calibrate(responses[~rows]).bank
        assert np.ptp(bank.a / without.a) < 1e-9  # the same but for the scale
        assert np.ptp(bank.a / folds.bank.a) > 0.05


def test_a_small_sample_of_a_large_group_needs_one_fold():
    _, responses = a_class(1000)
    folds = cross_fit(catlab.calibrate(responses), responses, np.arange(1000) < 100)
    assert (len(folds.banks), len(folds.fold)) == (1, 100)


def test_the_folds_share_the_whole_banks_scale():
    theta, responses = a_class(400)
    fit, ablest = catlab.calibrate(responses), theta >= np.sort(theta)[-50]
    linked = cross_fit(fit, responses, ablest).banks[0]
    unlinked = catlab.calibrate(responses[~ablest]).bank
    whole, ours, plain = (
        catlab.score(it, responses[ablest]).theta.mean() for it in (fit.bank, linked, unlinked)
    )
    assert abs(ours - whole) < abs(plain - whole) / 2


def test_an_item_that_only_one_person_missed_stays_in_every_fold():
    _, responses = a_class(28)
    responses[:, 0], responses[:, 1], responses[5, 1] = 1, 1, 0
    fit = catlab.calibrate(responses, "rasch")
    folds = cross_fit(fit, responses)
    assert {bank.names for bank in folds.banks} == {fit.bank.names}
    assert "2" in fit.bank.names
    assert "1" not in fit.bank.names


@pytest.mark.parametrize(
    "design", [catlab.Design(target_se=0.5), catlab.Design(max_items=6, select="random")]
)
def test_each_persons_test_and_trace_are_on_their_folds_bank(design):
    _, responses = a_class(120)
    folds = cross_fit(catlab.calibrate(responses), responses)
    result = folds.run(design, responses, seed=3)
    for person in (0, 57, 119):
        items, test = result.items[person, : result.length[person]], folds.trace(result, person)
        alone = catlab.score(folds.banks[folds.fold[person]].subset(items), responses[person, items])
        assert result.theta[person] == pytest.approx(alone.theta[0]) == test.estimate.theta[-1]
        assert test.merit[0].argmax() == items[0]


def test_a_given_bank_is_run_as_it_is():
    _, responses = a_class(50)
    design = catlab.Design(max_items=5, select="random")
    assert (
        Folds.given(BANK, 50).run(design, responses).items == catlab.run(BANK, design, responses).items
    ).all()


@pytest.mark.parametrize("length", [1, 7, 25])
def test_every_beginning_is_the_test_of_that_length(length):
    theta, responses = a_class(200)
    responses[:40, 5:], responses[40] = np.nan, np.nan
    prior = catlab.Prior(0.3, 1.2)
    curves = by_length(BANK, catlab.Design(max_items=25, prior=prior), responses)
    result = catlab.run(BANK, catlab.Design(max_items=length, prior=prior), responses)
    summary = catlab.summarize(result, theta, cut=0.5)
    ours = curves.uncertainty, curves.reliability, curves.agreement(theta[result.tested], 0.5)
    assert [it[length - 1] for it in ours] == pytest.approx(
        [summary.se.value, summary.reliability.value, summary.agreement.value]
    )


def test_the_shortest_length_is_one_from_which_the_goal_stays_met():
    lengths = [shortest(np.array(met, bool)) for met in ([1, 1], [0, 1, 0, 1, 1], [1, 0])]
    assert lengths == [1, 4, None]
