import numpy as np
import pytest
from numpy.testing import assert_allclose

import catlab
from catlab.data.builtin import lesson_class
from catlab.studies import lesson
from catlab.studies.trace import answered_by_hand, trace
from tests.support import FIGURES


def test_the_generator():
    expected = FIGURES["generator_seed_11"]
    assert lesson.uniforms(11, 3).tolist() == expected["uniforms"]
    assert_allclose(lesson.normals(11, 2), expected["normals"], rtol=1e-12)


@pytest.mark.parametrize("expected", FIGURES["one_cat"])
def test_one_cat(expected):
    bank = lesson.bank(100, sd=1.2)
    responses = lesson.one_respondent(expected["theta"]).responses(bank)
    steps = trace(catlab.run(bank, catlab.Design(max_items=15), responses))
    assert steps.items.tolist() == expected["item_index"]
    assert steps.answers.tolist() == expected["response"]
    found = {
        "a": bank.a[steps.items],
        "b": bank.b[steps.items],
        "eap": steps.estimate.theta[1:],
        "sd": steps.estimate.se[1:],
        "mle": np.where(steps.mle.exists, steps.mle.theta, np.nan)[1:],
    }
    for name, values in found.items():
        assert_allclose(values, np.array(expected[name], float), atol=1e-3, err_msg=name)


@pytest.mark.parametrize("expected", FIGURES["stopping"])
def test_stopping(expected):
    bank = lesson.bank(150, expected["bank_mean"], expected["bank_sd"])
    if expected["rule"] == "fixed":
        sample, design = lesson.fixed_length_sample(), catlab.Design(max_items=expected["length"])
    else:
        sample = lesson.target_se_sample(expected["bank_sd"])
        design = catlab.Design(max_items=60, target_se=expected["target"])
    result = catlab.run(bank, design, sample.responses(bank))
    groups = catlab.summarize_by_theta(result, sample.theta, expected["theta"][:-1])
    assert_allclose([group.length.value for group in groups], expected["mean_items"])
    assert_allclose([group.rmse.value for group in groups], expected["rmse"], atol=1e-3)


@pytest.mark.parametrize("expected", FIGURES["exposure"])
def test_exposure(expected):
    bank, sample = lesson.bank(100), lesson.exposure_sample(expected["method"] == "stratified")
    design = {
        "mfi": catlab.Design(),
        "randomesque": catlab.Design(exposure=catlab.Randomesque(5)),
        "stratified": catlab.Design(strata=catlab.Strata(4)),
    }[expected["method"]]
    result = catlab.run(bank, design, sample.responses(bank), picks=sample.picks)
    seen = catlab.exposure(result)
    assert (seen.most_seen, (seen.rates > 0.5).sum(), seen.unused) == (
        expected["most_seen"],
        expected["over_half"],
        expected["never_used"],
    )
    assert catlab.summarize(result, sample.theta).rmse.value == pytest.approx(expected["rmse"], abs=1e-3)


@pytest.mark.parametrize("select", ["mfi", "mepv", "kl"])
def test_answers_by_hand_go_to_the_items_that_the_trace_ranks_first(select):
    bank, design, answers = lesson.bank(100), catlab.Design(max_items=6, select=select), [0, 1, 1, 0, 0, 1]
    steps = trace(catlab.run(bank, design, answered_by_hand(bank, design, answers)))
    assert steps.answers.tolist() == answers
    for step, item in enumerate(steps.items):
        assert steps.merit[step, item] == np.delete(steps.merit[step], steps.items[:step]).max()


def test_the_lessons_table_of_a_cat_against_a_fixed_form():
    data = lesson_class()
    cat = catlab.run(data.bank, catlab.Design(max_items=60, target_se=0.3), data.responses)
    form = catlab.run(data.bank, catlab.Design(max_items=20, select="fixed_form"), data.responses)
    cats, forms = (
        [
            catlab.summarize(result, data.theta),
            *catlab.summarize_by_theta(result, data.theta, [-1.5, -0.5, 0.5, 1.5]),
        ]
        for result in (cat, form)
    )
    assert [it.n for it in cats] == [200, 11, 41, 83, 45, 20]
    assert [it.length.value for it in cats] == pytest.approx(
        [13.655, 31.73, 12.12, 9.55, 12.60, 26.25], abs=0.005
    )
    assert [it.rmse.value for it in cats] == pytest.approx([0.290, 0.37, 0.27, 0.29, 0.28, 0.30], abs=0.005)
    assert [it.rmse.value for it in forms] == pytest.approx([0.312, 0.43, 0.28, 0.22, 0.36, 0.47], abs=0.005)


@pytest.mark.parametrize("clustering", [0.25, 0.6, 1.0])
def test_invented_content_areas_are_equal_and_cluster_as_asked(clustering):
    bank = lesson.with_content(lesson.bank(100), clustering)
    assert np.bincount(bank.area_of).tolist() == [25] * 4
    assert (bank.area_of[np.argsort(-bank.a)[:25]] == 0).sum() == round(25 * clustering)
