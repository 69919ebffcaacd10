"""The One CAT page's pictures, of a user's own bank and results."""

import numpy as np
import pytest
from bokeh.core.validation import check_integrity

import catlab
from catlab import plot

BANKS = {
    "3pl": catlab.Bank(a=np.linspace(0.6, 2, 30), b=np.linspace(-2, 5, 30), c=0.2),
    "gpcm": catlab.Bank(a=1.2, b=np.linspace(-2, 2, 30)[:, None] + [0.5, -0.5], model="gpcm"),
}
DESIGNS = [
    catlab.Design(target_se=0.5, prior=catlab.Prior(1, 2)),
    catlab.Design(max_items=6, select="kl", start=catlab.RandomStart(2), estimator="ml"),
    catlab.Design(classify=catlab.SPRT(0.0), exposure=catlab.Randomesque(3)),
]
OF_A_TEST = [plot.selection, plot.candidates, plot.posterior, plot.history, plot.uncertainty]


def two_tests(bank, design):
    return catlab.run(bank, design, catlab.simulate_responses(bank, [-1.0, 2.0], seed=2))


@pytest.mark.parametrize("design", DESIGNS, ids=["se", "kl", "sprt"])
@pytest.mark.parametrize("bank", BANKS.values(), ids=BANKS)
def test_any_test_can_be_drawn(bank, design):
    result = two_tests(bank, design)
    drawn = [
        *(draw(result, person=1) for draw in OF_A_TEST),
        *plot.update(result, person=1, likelihood=True),
        plot.item_curves(bank, 3),
        plot.item_information(bank),
    ]
    for figure in drawn:
        issues = check_integrity(figure.references())
        assert (issues.error, issues.warning) == ([], [])


def test_the_posterior_has_the_results_mean_and_sd_under_any_prior():
    result = two_tests(BANKS["3pl"], DESIGNS[0])
    line = plot.posterior(result, person=1).renderers[2].data_source.data
    x, y = np.array(line["xs"][0]), np.array(line["ys"][0])
    moments = np.average(x, weights=y), np.cov(x, aweights=y, ddof=0) ** 0.5
    assert moments == pytest.approx((result.theta[1], result.se[1]), abs=0.01)


@pytest.mark.parametrize(
    ("where", "message"), [({"person": 2}, "from 0 to 1, not 2"), ({"step": 0}, "from 1 to 6, not 0")]
)
def test_a_person_or_step_that_is_not_there_is_named(where, message):
    with pytest.raises(catlab.InputError, match=message):
        plot.selection(two_tests(BANKS["gpcm"], DESIGNS[1]), **where)
