import numpy as np
import pytest

import catlab

BANK = catlab.Bank(b=np.linspace(-2, 2, 30), names=["<b>", *range(29)], content="AB" * 15)
THETA = catlab.simulate_people(50)
RESULT = catlab.run(BANK, catlab.Design(classify=catlab.Interval(0)), catlab.simulate_responses(BANK, THETA))
SUMMARY = catlab.summarize(RESULT, THETA)


@pytest.mark.parametrize(
    ("table", "rows", "column", "first"),
    [
        (BANK, 30, "b", -2),
        (RESULT, 50, "theta", RESULT.theta[0]),
        (SUMMARY, 1, "rmse_error", SUMMARY.rmse.error),
        (catlab.exposure(RESULT), 1, "most_seen", 1),
        (catlab.summarize_by_theta(RESULT, THETA, [0, 9]), 3, "n", (THETA <= 0).sum()),
        (catlab.exposure_by_theta(RESULT, THETA, [0.5]), 2, "up_to", 0.5),
    ],
)
def test_everything_prints_and_has_a_frame(table, rows, column, first):
    frame = table.to_frame()
    assert (len(frame), frame[column][0]) == (rows, first)
    assert 2 < len(str(table).splitlines()) < 25
    assert table._repr_html_().count("<tr>") == len(str(table).splitlines())


def test_a_summary_prints_its_figures_in_words():
    assert f"RMSE {SUMMARY.rmse.value:.3f} ({SUMMARY.rmse.error:.3f})" in " ".join(repr(SUMMARY).split())
    assert "nan" not in str(catlab.summarize_by_theta(RESULT, THETA, [0, 9]))


def test_names_stay_text_in_html():
    assert "&lt;b&gt;" in BANK._repr_html_()
