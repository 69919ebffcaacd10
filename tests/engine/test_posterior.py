"""The EAP and its SE against brute force, wherever the shared grid is not enough."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from catlab import Bank, Design, InputError, Prior, run, score, simulate_responses
from tests.support import EVERY_MODEL, random_bank


def brute_force(bank, items, answers, prior):
    def log_posterior(theta):
        terms = bank.formulas.log_probability(theta[:, None], items, answers)
        return terms.sum(axis=1) - ((theta - prior.mean) / prior.sd) ** 2 / 2

    wide = np.linspace(-80, 80, 4001)
    height = log_posterior(wide)
    inside = np.flatnonzero(height > height.max() - 30)
    theta = np.linspace(wide[inside[0] - 1], wide[inside[-1] + 1], 8001)
    height = log_posterior(theta)
    weights = np.exp(height - height.max())
    mean = np.average(theta, weights=weights)
    return mean, np.average((theta - mean) ** 2, weights=weights) ** 0.5


def check(bank, items, answers, prior, theta, se):
    mean, sd = brute_force(bank, items, answers, prior)
    assert se == pytest.approx(sd, rel=0.01)
    assert theta == pytest.approx(mean, abs=0.01 * sd)


@settings(max_examples=60)
@given(
    st.sampled_from(EVERY_MODEL),
    st.sampled_from([1, 3, 25]),
    st.sampled_from([1, 4, 15, 200]),
    st.sampled_from([0.1, 1, 5]),
    st.sampled_from([0, 5]),
    st.sampled_from([Prior(), Prior(1.5, 0.1), Prior(-1, 2), Prior(0, 8)]),
    st.integers(0, 999),
)
def test_any_bank_and_prior(model, size, steepness, spread, shift, prior, seed):
    plain = random_bank(model, size, seed, negative=seed % 3 == 0)
    bank = Bank(plain.a * steepness, plain.b * spread + shift, plain.c, model=plain.model)
    assume((abs(bank.thresholds - prior.mean) < 6).any())
    responses = np.vstack([simulate_responses(bank, shift, seed), bank.categories - 1])
    for answers, theta, se, _ in zip(responses, *score(bank, responses, prior=prior), strict=True):
        check(bank, bank.items, answers, prior, theta, se)


@pytest.mark.parametrize(
    ("bank", "theta", "target"),
    [
        (Bank(a=15, b=np.linspace(-1, 1, 101)), [-0.35, 0.01, 0.3], 0.04),
        (Bank(a=1.5, b=np.linspace(-8, 8, 161)), [-7.5, 7, 7.5], 0.27),
    ],
)
def test_a_test_stops_when_its_true_se_reaches_the_target(bank, theta, target):
    result = run(bank, Design(target_se=target), simulate_responses(bank, theta))
    assert set(result.stopped_by) == {"target SE"}
    for person, length in enumerate(result.length):
        items, answers = result.items[person, :length], result.answers[person, :length]
        check(bank, items, answers, Prior(), result.theta[person], result.se[person])
        assert brute_force(bank, items[:-1], answers[:-1], Prior())[1] > 0.999 * target


@settings(max_examples=20)
@given(
    st.sampled_from(EVERY_MODEL),
    st.sampled_from([3, 6, 10]),
    st.sampled_from([0, 0.05, 0.3]),
    st.integers(0, 999),
)
def test_a_posterior_narrower_than_the_grids_step(model, slope, spread, seed):
    plain = random_bank(model, 200, seed)
    bank = Bank(slope, plain.thresholds - (1 - spread) * plain.location[:, None], plain.c, model=plain.model)
    (answers,) = simulate_responses(bank, 0.03, seed)
    (theta,), (se,), _ = score(bank, answers)
    check(bank, bank.items, answers, Prior(), theta, se)


@pytest.mark.parametrize("where", [0, 0.05, 2.97, 5.3])
@pytest.mark.parametrize(("slope", "copies", "sd"), [(7, 400, 1), (10, 30, 1), (12, 60, 1), (25, 60, 0.4)])
def test_guessable_items_that_are_alike_make_cliffs_and_second_peaks(slope, copies, sd, where):
    bank, theta = Bank(slope, np.full(copies, where), 0.2), np.linspace(-8, 8, 8001)
    rights = np.arange(0, copies + 1, copies // 30)[:, None]
    wrong = 0.8 / (1 + np.exp(slope * (theta - where)))
    height = rights * np.log1p(-wrong) + (copies - rights) * np.log(wrong) - (theta / sd) ** 2 / 2
    weights = np.exp(height - height.max(axis=1, keepdims=True))
    mean, square = (weights @ theta**power / weights.sum(axis=1) for power in (1, 2))
    found = score(bank, np.arange(copies) < rights, prior=Prior(0, sd))
    assert_allclose(found.se, np.sqrt(square - mean**2), rtol=0.01)
    assert (abs(found.theta - mean) < 0.01 * found.se).all()


def test_a_cliff_just_beyond_the_grid():
    bank = Bank(a=1000, b=[5.8, 6.3])
    estimate = score(bank, [1, 0])
    check(bank, bank.items, np.array([1, 0]), Prior(), estimate.theta[0], estimate.se[0])


def test_right_answers_that_could_be_guesses_raise_a_peak_beyond_the_grid():
    bank = Bank(a=3, b=[0.0] + [9.0] * 60, c=0.2)
    estimate = score(bank, np.ones(61))
    check(bank, bank.items, np.ones(61, int), Prior(), estimate.theta[0], estimate.se[0])
    assert estimate.theta[0] > 9


def test_a_peak_between_two_nodes():
    bank = Bank(a=2000, b=[3.53] * 8 + [3.54], c=0.2)
    answers = np.array([1] * 8 + [0])
    estimate = score(bank, answers)
    theta = np.linspace(-8, 4, 200_001)
    right = bank.probabilities(theta)[..., 1]
    weights = np.where(answers, right, 1 - right).prod(axis=1) * np.exp(-(theta**2) / 2)
    mean = np.average(theta, weights=weights)
    assert estimate.theta[0] == pytest.approx(mean, abs=0.005)
    assert estimate.se[0] == pytest.approx(np.average((theta - mean) ** 2, weights=weights) ** 0.5, rel=0.01)


@pytest.mark.parametrize(("slope", "sd", "limit"), [(-20_000, 1, 10_000), (30, 500, 20)])
def test_a_guessable_cliff_too_steep_to_integrate_is_refused(slope, sd, limit):
    bank = Bank(a=[1e5, slope], b=[0, 1], c=[0, 0.2], names=["x", "y"])
    with pytest.raises(InputError, match=f"Item y has a = {slope}.*at most {limit} "):
        score(bank, [1, 1], prior=Prior(0, sd))


@pytest.mark.parametrize("estimator", ["eap", "map", "ml", "wle"])
@pytest.mark.parametrize("select", ["mfi", "mepv", "mei", "klp", "fixed_form"])
def test_a_prior_is_a_change_of_scale(estimator, select):
    bank = random_bank("mixed", 25)
    scaled = Bank(bank.a / 100, 500 + 100 * bank.b, bank.c, model=bank.model)
    responses, choices = simulate_responses(bank, [-1, 0, 1]), {"select": select, "estimator": estimator}
    plain = run(bank, Design(max_items=6, **choices), responses)
    moved = run(scaled, Design(max_items=6, prior=Prior(500, 100), **choices), responses)
    assert (moved.items == plain.items).all()
    assert_allclose([moved.theta, moved.se], plain.on_scale(500, 100)[:2], rtol=1e-3)


def test_a_narrow_prior_does_not_hem_in_ml():
    bank, answers = Bank(b=[3, 4]), [1, 0]
    assert score(bank, answers, "ml", Prior(0, 0.2)).theta == pytest.approx(3.5)


def test_a_bank_on_another_scale_gets_a_question():
    bank = Bank(a=0.2, b=[38, 50, 60])
    for call in (lambda: run(bank, Design(), [1, 1, 0]), lambda: score(bank, [1, 1, 0])):
        with pytest.raises(InputError, match=r"38 to 60.*--prior-mean"):
            call()
    assert 50 < run(bank, Design(prior=Prior(50, 10)), [1, 1, 0]).theta[0] < 60
