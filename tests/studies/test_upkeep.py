"""Calibration error and wear, against figures from large samples."""

import numpy as np
import pytest

import catlab
from catlab.studies import lesson
from tests.support import random_bank

STOPPING_BANK, EXPOSURE_BANK = lesson.bank(lesson.STOPPING_ITEMS), lesson.bank(lesson.EXPOSURE_ITEMS)
PEOPLE = catlab.simulate_people(6000, seed=5)


@pytest.mark.parametrize(
    ("calibrators", "reported", "delivered", "covered"),
    [(100, 0.235, 0.32, 0.85), (200, 0.25, 0.30, 0.91), (500, 0.265, 0.28, 0.93), (2000, 0.27, 0.28, 0.95)],
)
def test_a_small_calibration_reports_more_than_it_delivers(calibrators, reported, delivered, covered):
    summaries = [
        catlab.calibration_error(STOPPING_BANK, calibrators, seed=seed).summary for seed in range(12)
    ]
    se, rmse, coverage = np.mean(
        [(it.se.value, it.rmse.value, it.coverage.value) for it in summaries], axis=0
    )
    assert (se, rmse) == pytest.approx((reported, delivered), abs=0.01)
    assert coverage == pytest.approx(covered, abs=0.015)


def test_tests_prefer_the_items_whose_slopes_were_overestimated():
    table = catlab.calibration_error(STOPPING_BANK, 100).table()
    excess = table["estimated_a"] - table["true_a"]
    assert np.average(excess, weights=table["exposure"]) > excess.mean() + 0.2


def test_a_mixed_bank_is_estimated_by_its_own_models_on_the_priors_scale():
    b, models = 50 + 10 * np.array([[1, -1], [-1, 1], [0.5, np.nan]] * 8), ["gpcm", "graded", "3pl"] * 8
    bank = catlab.Bank(a=0.15, b=b, c=[0, 0, 0.2] * 8, model=models)
    study = catlab.calibration_error(
        bank, 2000, design=catlab.Design(max_items=10, prior=catlab.Prior(50, 10))
    )
    assert study.result.bank.model == bank.model
    assert study.summary.coverage.value == pytest.approx(0.95, abs=0.02)


def test_scores_rise_when_the_top_ten_are_known():
    assert catlab.wear(EXPOSURE_BANK, 10, PEOPLE).rise == pytest.approx(0.81, abs=0.03)


def test_they_rise_far_less_under_a_ceiling():
    # Some thirty items tie at the ceiling, so which ten are seen most is luck, and one sample varies by 0.07.
    design = catlab.Design(max_items=20, exposure=catlab.SympsonHetter(0.3))
    rises = [catlab.wear(EXPOSURE_BANK, 10, design=design, seed=seed).rise for seed in range(16)]
    assert np.mean(rises) == pytest.approx(0.28, abs=0.05)


def test_a_drift_of_the_items_given_moves_scores_by_nearly_as_much():
    assert catlab.wear(EXPOSURE_BANK, 99, drift=0.5).rise == pytest.approx(0.5 * 0.92, abs=0.03)
    assert catlab.wear(EXPOSURE_BANK, 99, drift=0).rise == 0


def test_retiring_ends_the_rise_and_costs_precision():
    study = catlab.wear(EXPOSURE_BANK, 10, PEOPLE, retire=True)
    assert abs(study.rise) < 0.01
    assert study.after.se.mean() > study.before.se.mean() + 0.02
    assert set(EXPOSURE_BANK.names) - set(study.after.bank.names) == {str(item + 1) for item in study.items}


def test_a_blueprint_outlives_the_retiring_of_a_whole_area():
    bank = catlab.Bank(a=[3] + [1] * 20, b=np.zeros(21), content=["Small"] + ["Large"] * 20)
    design = catlab.Design(max_items=4, content=catlab.Balance({"Small": 1, "Large": 1}))
    assert catlab.wear(bank, 2, design=design, retire=True).after.bank.areas == ("Large",)


@pytest.mark.parametrize(
    "study",
    [
        lambda bank: catlab.wear(bank, len(bank)),
        lambda bank: catlab.wear(bank, drift=np.nan),
        lambda bank: catlab.calibration_error(bank, 3),
        lambda bank: catlab.calibration_error(bank, 10**9),
    ],
)
def test_nonsense_is_refused(study):
    with pytest.raises(catlab.InputError):
        study(EXPOSURE_BANK)


def test_every_study_prints_its_table_and_gives_it_as_a_frame():
    bank = random_bank("2pl", 25)
    responses, names = catlab.simulate_responses(bank, PEOPLE[:200]), ["<b>", *bank.names[1:]]
    fit, cells = catlab.calibrate(responses, names=names), catlab.compare(responses)
    for report in (fit, cells, catlab.writing_order(bank), catlab.wear(bank), catlab.calibration_error(bank)):
        frame, lines = report.to_frame(), str(report).splitlines()
        assert lines[lines.index("") + 1].split() == list(frame.columns) == list(report.table())
        assert "<b>" not in report._repr_html_()
    assert fit.to_frame()["a"].tolist() == fit.bank.a.tolist()
    assert f"log-likelihood {fit.log_likelihood:.2f}" in str(fit)
    assert len(cells.to_frame()) == str(cells).partition("\n\n")[2].count("\n") == 72
