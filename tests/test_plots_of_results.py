"""The Stopping and Exposure pages' pictures, on a bank and people of one's own."""

import numpy as np
import pytest
from bokeh.core.validation import check_integrity
from pytest import approx

import catlab
from catlab import SPRT, Balance, Design, InputError, Prior, plot

BANK = catlab.Bank(a=0.15, b=np.linspace(20, 80, 60), content=list("xyz") * 20)  # on a scale of T-scores
PRIOR = Prior(50, 10)
THETA = catlab.simulate_people(600, 1, mean=50, sd=10)
RESPONSES = catlab.simulate_responses(BANK, THETA, 1)
FIXED, DECIDING, BALANCED = (
    catlab.run(BANK, Design(max_items=12, prior=PRIOR, **parts), RESPONSES)
    for parts in ({}, {"target_se": 4}, {"content": Balance({"x": 2, "y": 1, "z": 1})})
)
BOTH = {"Plain": FIXED, "Balanced": BALANCED}


def series(figure, label):
    (item,) = (item for item in figure.legend[0].items if item.label.value == label)
    return item.renderers[0].data_source.data


@pytest.mark.parametrize(
    "draw",
    [
        *(
            lambda it=it: it(DECIDING, THETA)
            for it in (plot.length, plot.reported_error, plot.bias, plot.cut_short)
        ),
        lambda: plot.error(DECIDING, THETA, {"Fixed": (FIXED, THETA)}, responses=RESPONSES),
        lambda: plot.information(BANK, PRIOR),
        lambda: plot.exposure(FIXED, THETA > 60),
        lambda: plot.exposure_ranks(BOTH),
        lambda: plot.price(BOTH, THETA),
        lambda: plot.content(BOTH),
        lambda: plot.slopes(FIXED),
    ],
)
def test_each_is_a_sound_figure_with_its_dots_in_view(draw):
    figure = draw()
    assert check_integrity(figure.references()).error == []
    for renderer in figure.renderers:
        x = np.asarray(renderer.data_source.data.get("x", []), float)
        assert not ((x < figure.x_range.start) | (x > figure.x_range.end)).any()


def test_people_with_many_different_thetas_are_grouped():
    curve = series(plot.length(DECIDING, THETA, {"Fixed": (FIXED, THETA)}), "This design")
    (places,), (lengths,) = curve["xs"], curve["ys"]
    assert set(np.diff(places) % 5) == {0}
    assert lengths[places == 50] == approx(DECIDING.length[abs(THETA - 50) < 2.5].mean(), abs=1e-3)


def test_exposure_is_drawn_on_the_banks_own_scale():
    dots, rates = (
        series(plot.exposure(FIXED), "% who saw it; larger is steeper"),
        catlab.exposure(FIXED).rates,
    )
    assert dots["x"] == approx(BANK.location[rates > 0], abs=1e-3)
    assert dots["y"] == approx(100 * rates[rates > 0], abs=1e-3)


def test_content_is_judged_by_the_designs_blueprint():
    assert series(plot.content(BOTH), "Blueprint")["xs"][0][::3].tolist() == [50, 25, 25]


def test_passing_is_drawn_round_the_cut():
    result = catlab.run(BANK, Design(prior=PRIOR, classify=SPRT(55, delta=3)), RESPONSES)
    figure = plot.passing(result, THETA)
    assert (figure.x_range.start + figure.x_range.end) / 2 == 55


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot.passing(FIXED, THETA), "decide nothing"),
        (lambda: plot.cut_short(FIXED, THETA), "fixed length"),
        (lambda: plot.length(FIXED, THETA[:5]), "each of the 600 tests"),
        (lambda: plot.price(FIXED, THETA), "by name"),
    ],
)
def test_a_picture_that_cannot_be_drawn_says_why(draw, message):
    with pytest.raises(InputError, match=message):
        draw()
