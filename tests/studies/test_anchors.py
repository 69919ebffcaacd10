"""Calibration beside anchors, and a group's mean and SD on a bank's scale."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import catlab
from catlab.data import prepare, read_bank, read_responses
from tests.support import REFERENCE, random_bank, rows_of


def answers(bank, people, mean=0.0, sd=1.0):
    return catlab.simulate_responses(bank, catlab.simulate_people(people, 1, mean=mean, sd=sd), 1).astype(
        float
    )


def test_against_mirt_in_r():
    folder = REFERENCE / "anchors"
    data, anchors = prepare(read_responses(folder / "responses.csv")), read_bank(folder / "anchors.csv")
    fit = catlab.calibrate(data.responses, "2pl", names=data.items, anchors=anchors)
    theirs, (group,) = read_bank(folder / "params.csv"), rows_of(folder / "fit.csv")
    assert fit.bank.names == theirs.names
    assert_allclose([fit.bank.a, fit.bank.b], [theirs.a, theirs.b], atol=0.01)
    assert (fit.mean, fit.sd, fit.log_likelihood) == pytest.approx(
        tuple(map(float, group.values())), abs=0.01
    )
    assert fit.bank.subset(fit.anchored) == anchors


@pytest.mark.parametrize("model", ["rasch", "2pl", "3pl", "graded", "gpcm"])
@pytest.mark.parametrize(("origin", "unit"), [(0, 1), (500, 100)])
def test_new_items_land_on_the_anchors_scale(model, origin, unit):
    drawn = random_bank("graded" if model == "gpcm" else model, 30, seed=2)
    kind = "gpcm" if model == "gpcm" else drawn.model
    truth = catlab.Bank(drawn.a / unit, origin + unit * drawn.b, drawn.c, model=kind)
    responses = answers(truth, 5000, origin - 0.6 * unit, 1.4 * unit)
    fit = catlab.calibrate(responses, model, anchors=truth.subset(np.arange(29, 0, -3)))
    assert fit.converged
    assert ((fit.mean - origin) / unit, fit.sd / unit) == pytest.approx((-0.6, 1.4), abs=0.07)
    theta = origin + unit * np.linspace(-2, 1, 7)
    assert abs(fit.bank.probabilities(theta) - truth.probabilities(theta)).mean() < 0.01
    if model == "rasch":
        assert_allclose(fit.bank.a, 1 / unit)


def test_anchors_stay_as_they_are_whatever_the_answers():
    truth = catlab.Bank(a=[20] + [1.5] * 9, b=[[-1, 0, 1]] * 5 + [[0]] * 5, content="AB" * 5)
    responses = answers(truth, 500)
    responses[responses[:, 1] == 1, 1], responses[:, 2], responses[:, 3] = 2, 0, np.nan
    anchors = truth.subset(np.arange(7))
    fit = catlab.calibrate(responses, "2pl", anchors=anchors)
    assert fit.bank.subset(np.arange(7)) == anchors
    assert fit.bank.content[7:] == ("unassigned",) * 3
    assert not fit.notes


def test_the_whole_bank_keeps_anchors_that_nobody_was_given():
    truth = random_bank("2pl", 20)
    fit = catlab.calibrate(
        answers(truth, 500)[:, 8:], names=truth.names[8:], anchors=truth.subset(np.arange(10))
    )
    assert fit.whole_bank.names == truth.names[8:] + truth.names[:8]
    assert "only 2 of the anchors" in fit.notes[0]


@pytest.mark.parametrize(
    ("anchors", "message"),
    [
        (catlab.Bank(b=[0], names=["other"]), "found by name"),
        (catlab.Bank(b=[0]), "Item 1 has the response 2"),
    ],
)
def test_anchors_that_do_not_match_are_refused(anchors, message):
    with pytest.raises(catlab.InputError, match=message):
        catlab.calibrate(answers(catlab.Bank(b=[[-1, 1]] * 5), 200), "graded", anchors=anchors)


@pytest.mark.parametrize("model", ["rasch", "3pl", "graded"])
@pytest.mark.parametrize(("mean", "sd", "far"), [(0.1, 1.05, False), (0, 2.5, True), (-1.5, 0.6, True)])
def test_a_groups_mean_and_sd_are_recovered(model, mean, sd, far):
    bank = random_bank(model, 40)
    responses = answers(bank, 3000, mean, sd)
    responses[::2, ::2] = np.nan
    group = catlab.estimate_group(bank, responses)
    assert (group.mean, group.sd) == pytest.approx((mean, sd), abs=0.1)
    assert group.is_far == bool(group.advice) == far
    assert not catlab.estimate_group(bank, responses, group.prior).is_far


def test_a_small_class_is_not_called_far_by_chance():
    bank = random_bank("2pl", 20)
    classes = answers(bank, 40 * 15).reshape(40, 15, -1)
    assert not any(catlab.estimate_group(bank, responses).is_far for responses in classes)


@pytest.mark.parametrize("pattern", [[1] * 8, [1, 1, 1, 1, 1, 1, 0, 0], [np.nan] * 8])
def test_people_who_all_answer_alike_have_no_sd_to_offer(pattern):
    group = catlab.estimate_group(catlab.Bank(b=np.linspace(-2, 2, 8)), [pattern] * 100)
    assert np.isnan(group.sd)
    assert not group.advice


def test_mirts_rasch_variance_is_found_again(real):
    bank, data = (
        read_bank(real / "fits" / "medical.Rasch.params.csv"),
        prepare(read_responses(real / "medical.csv")),
    )
    variance = float(rows_of(real / "fits" / "medical.Rasch.fit.csv")[0]["latent_var"])
    assert catlab.estimate_group(bank, data.responses).sd ** 2 == pytest.approx(variance, abs=0.01)


def test_the_anchors_say_which_way_the_scale_runs():
    truth = catlab.Bank(a=[1.5] * 5 + [-1.5] * 20, b=np.resize([-1, 0, 1], 25))
    fit = catlab.calibrate(answers(truth, 2000), anchors=truth.subset(np.arange(5)))
    assert_allclose(fit.bank.a, truth.a, atol=0.3)


def test_anchors_that_tell_nothing_about_the_people_are_refused():
    bank = catlab.Bank(a=1.5, b=np.zeros(20))
    responses = answers(bank, 400)
    responses[:, :4] = np.resize([[0, 1, 0, 1], [1, 0, 1, 0]], (400, 4))
    with pytest.raises(catlab.InputError, match="cannot set the scale"):
        catlab.calibrate(responses, anchors=bank.subset(np.arange(4)))
