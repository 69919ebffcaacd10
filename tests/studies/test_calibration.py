import numpy as np
import pytest
from numpy.testing import assert_allclose

import catlab
from catlab.data import prepare, read_bank, read_responses
from tests.support import random_bank, rows_of


def answers(bank, people, seed=1):
    return catlab.simulate_responses(bank, catlab.simulate_people(people, seed), seed).astype(float)


@pytest.mark.parametrize("model", ["rasch", "2pl", "graded"])
def test_parameters_are_recovered(model):
    truth = random_bank(model, 25, seed=3)
    fit = catlab.calibrate(answers(truth, 8000), model)
    assert fit.converged
    assert_allclose(fit.bank.a, truth.a, rtol=0.15)
    assert np.nanmean(abs(fit.bank.thresholds - truth.thresholds)) < 0.06


def test_3pl_curves_are_recovered():
    truth = random_bank("3pl", 30, seed=3)
    fit, theta = catlab.calibrate(answers(truth, 8000), "3pl"), np.linspace(-1.5, 2, 8)
    assert fit.converged
    assert abs(fit.bank.probabilities(theta) - truth.probabilities(theta)).mean() < 0.01


def test_missing_responses_are_not_scored_as_wrong():
    truth = random_bank("2pl", 30, seed=5)
    responses = answers(truth, 12000)
    responses[np.random.default_rng(0).random(responses.shape) < 0.6] = np.nan
    assert abs((catlab.calibrate(responses).bank.b - truth.b).mean()) < 0.05


def test_reversed_and_constant_items_are_reported():
    responses = answers(catlab.Bank(a=1.5, b=np.linspace(-1, 1, 12)), 1500)
    responses[:, 0], responses[:, 1], responses[:, 2] = 1 - responses[:, 0], 1, np.nan
    fit = catlab.calibrate(responses, names="ABCDEFGHIJKL")
    assert fit.bank.a[0] < -1
    assert fit.left_out == {"B": "everyone gave the same answer", "C": "nobody answered it"}
    assert fit.columns.tolist() == [0, *range(3, 12)]
    assert [note.rpartition(": ")[2] for note in fit.notes] == ["B, C.", "A."]


def test_an_empty_category_keeps_the_coding():
    responses = answers(catlab.Bank(a=2, b=[[-1, 0, 1]] * 8), 1500)
    responses[responses[:, 0] == 1, 0] = 2
    fit = catlab.calibrate(responses, "graded")
    assert fit.bank.categories.tolist() == [4] * 8
    assert fit.bank.probabilities(0.0)[0, 1] < 0.001
    assert "nobody chose" in fit.notes[0]


def test_a_fit_that_does_not_converge_says_so():
    fit = catlab.calibrate(answers(random_bank("2pl", 10), 500), max_cycles=1)
    assert not fit.converged
    assert "did not converge" in fit.notes[0]


def test_held_out_people_do_not_touch_the_fit():
    responses = answers(random_bank("2pl", 10), 600)
    among = np.arange(600) < 400
    assert catlab.calibrate(responses, among=among).bank == catlab.calibrate(responses[:400]).bank


def test_ratings_are_refused_by_a_binary_model():
    with pytest.raises(catlab.InputError, match="graded model"):
        catlab.calibrate(answers(random_bank("graded", 10), 100), "2pl")


@pytest.mark.parametrize(
    ("name", "model"), [("medical", "2PL"), ("credential_pilot", "2PL"), ("promis_depression", "graded")]
)
def test_against_mirt_in_r(real, name, model):
    data, theirs = prepare(read_responses(real / f"{name}.csv")), real / "fits" / f"{name}.{model}"
    fit, bank = (
        catlab.calibrate(data.responses, model.lower()),
        read_bank(f"{theirs}.params.csv", model="graded"),
    )
    assert_allclose(fit.bank.a, bank.a, atol=0.01)
    assert fit.log_likelihood > float(rows_of(f"{theirs}.fit.csv")[0]["logLik"]) - 0.5
    scores = catlab.score(bank, data.responses[:200])
    assert_allclose(scores.theta, [float(row["eap"]) for row in rows_of(f"{theirs}.eap.csv")], atol=1e-3)


@pytest.mark.parametrize(("model", "theirs"), [("rasch", "Rasch"), ("3pl", "3PLprior")])
def test_rasch_and_3pl_fit_as_well_as_mirt_in_r(real, model, theirs):
    fit = catlab.calibrate(prepare(read_responses(real / "medical.csv")).responses, model)
    assert fit.log_likelihood > float(rows_of(real / "fits" / f"medical.{theirs}.fit.csv")[0]["logLik"]) - 0.5


def test_partial_credit_against_mirt_in_r(real):
    fit = catlab.calibrate(prepare(read_responses(real / "promis_depression.csv")).responses, "gpcm")
    rows = rows_of(real / "fits" / "promis_depression.gpcm.params.csv")
    theirs = [[float(value) for value in list(row.values())[1:]] for row in rows]
    assert_allclose(np.column_stack([fit.bank.a, fit.bank.b]), theirs, atol=0.01)
    (reached,) = rows_of(real / "fits" / "promis_depression.gpcm.fit.csv")
    assert fit.log_likelihood > float(reached["log_likelihood"]) - 0.05


def test_each_item_may_have_its_own_model_and_steps_need_not_ascend():
    b, models = [[0.8, -0.5, 0.2], [-1, 0, 1], [0.3], [-0.4]] * 4, ["gpcm", "graded", "2pl", "3pl"] * 4
    truth = catlab.Bank(a=1.3, b=b, c=[0, 0, 0, 0.2] * 4, model=models)
    responses = answers(truth, 6000)
    fit = catlab.calibrate(responses, models)
    assert fit.bank.model == truth.model
    assert_allclose(fit.bank.thresholds, truth.thresholds, atol=0.2)

    # The fitted curves are the engine's: it finds the same likelihood in the bank.
    given = fit.bank.probabilities(catlab.NODES)[:, np.arange(16), responses.astype(int)].prod(axis=2)
    density = np.exp(-(catlab.NODES**2) / 2) / np.sqrt(2 * np.pi)
    assert np.log(density @ given / 10).sum() == pytest.approx(fit.log_likelihood, abs=0.01)


@pytest.mark.parametrize("empty", [0, 1, 3])
def test_a_step_that_nobody_took_keeps_the_other_scores(empty):
    steps = {0: [-9, 0, 1], 1: [9, -9, 1], 3: [-1, 0, 9]}[empty]
    truth = catlab.Bank(a=1.5, b=[steps] + [[-1, 0, 1]] * 7, model="gpcm")
    responses = answers(truth, 2000)
    responses[-1] = empty
    fit = catlab.calibrate(responses, "gpcm", among=np.arange(2000) < 1999)
    assert fit.converged
    assert_allclose(
        fit.bank.probabilities([-1, 0, 1])[:, 0], truth.probabilities([-1, 0, 1])[:, 0], atol=0.04
    )
    assert "nobody chose" in fit.notes[0]
