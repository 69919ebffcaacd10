from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import catlab
from tests.support import random_bank

BANK = random_bank("2pl", 60, areas=2)


def simulate(people, seed, design=None):
    theta = catlab.simulate_people(people, seed)
    design = design or catlab.Design(max_items=15, target_se=0.4)
    return catlab.run(BANK, design, catlab.simulate_responses(BANK, theta, seed)), theta


def test_bias_is_estimate_minus_reference():
    result, _ = simulate(10, 0)
    summary = catlab.summarize(result, result.theta - 0.25)
    assert (summary.bias.value, summary.rmse.value, summary.correlation.value) == pytest.approx(
        (0.25, 0.25, 1)
    )


@pytest.mark.parametrize("name", ["bias", "rmse", "correlation", "length", "coverage", "reliability"])
def test_monte_carlo_error_is_the_spread_between_samples(name):
    values, errors = np.array([getattr(catlab.summarize(*simulate(150, s)), name) for s in range(60)]).T
    assert errors.mean() == pytest.approx(values.std(), rel=0.25)


def test_bands_share_out_everyone_and_may_be_empty():
    result, theta = simulate(100, 1)
    bands = catlab.summarize_by_theta(result, theta, [0, 9])
    assert [band.n for band in bands] == [(theta <= 0).sum(), (theta > 0).sum(), 0]
    assert np.isnan(bands[-1].rmse.value)


def test_a_test_with_no_estimate_has_no_error_to_average():
    result, theta = simulate(100, 1, catlab.Design(max_items=3, estimator="ml"))
    summary = catlab.summarize(result, theta)
    assert summary.no_estimate > 0
    assert summary.se.value == pytest.approx(result.se[abs(result.theta) < 6].mean())


def test_agreement_is_on_the_designs_decisions():
    result, theta = simulate(200, 1, catlab.Design(max_items=20, classify=catlab.SPRT(0.5)))
    summary = catlab.summarize(result, theta)
    assert summary.agreement.value == np.mean(result.passed == (theta >= 0.5))
    assert summary.forced.value == summary.stopped_by["cap"] > 0


def test_overlap_counts_the_items_that_pairs_share():
    result, _ = simulate(25, 2)
    tests = [set(result.item_names(person)) for person in range(25)]
    shared = np.mean([len(one & other) for one, other in combinations(tests, 2)])
    seen = catlab.exposure(result)
    assert seen.overlap == pytest.approx(shared / result.length.mean())
    assert seen.unused == 60 - len(set().union(*tests))
    assert seen.content["0"] == np.mean([BANK.content[i] == "0" for i in result.items[result.items >= 0]])


def test_people_who_answered_nothing_change_no_figure():
    theta, design = catlab.simulate_people(40), catlab.Design(classify=catlab.Interval(0))
    responses = catlab.simulate_responses(BANK, theta)
    without = catlab.run(BANK, design, responses)
    result = catlab.run(BANK, design, np.vstack([responses, np.full((5, 60), np.nan)]))
    summary = catlab.summarize(result, np.append(theta, [0] * 5))
    assert summary.untested == 5
    assert str(replace(summary, untested=0)) == str(catlab.summarize(without, theta))
    assert str(catlab.exposure(result)) == str(catlab.exposure(without))


def test_the_table_of_decisions():
    result, theta = simulate(200, 1)
    summary, passed, should = catlab.summarize(result, theta, cut=0.5), result.theta >= 0.5, theta >= 0.5
    cells = summary.right_fails, summary.wrong_fails, summary.wrong_passes, summary.right_passes
    assert [cell.value for cell in cells] == pytest.approx(np.bincount(2 * passed + should) / 200)
    assert summary.base_rate.value == should.mean()


@pytest.mark.parametrize(("estimator", "sd"), [("eap", 1), ("wle", 1), ("wle", 0.6)])
def test_marginal_reliability_is_the_squared_correlation_with_the_truth(estimator, sd):
    theta = catlab.simulate_people(3000, sd=sd)
    result = catlab.run(BANK, catlab.Design(estimator=estimator), catlab.simulate_responses(BANK, theta))
    summary = catlab.summarize(result, theta)
    assert summary.reliability.value == pytest.approx(summary.correlation.value**2, abs=0.015)


def test_exposure_by_band_is_that_of_the_bands_own_tests():
    theta, design = catlab.simulate_people(300), catlab.Design(max_items=8)
    responses = catlab.simulate_responses(BANK, theta)
    result = catlab.run(BANK, design, responses)
    high = catlab.exposure_by_theta(result, theta, [1])[1]
    assert str(high) == str(catlab.exposure(catlab.run(BANK, design, responses[theta > 1])))
    assert high.overlap > catlab.exposure(result).overlap
