import numpy as np
import pytest

from catlab.apps.stopping.results import People
from catlab.ui.charts import layers
from tests.pages import said, visit


@pytest.mark.parametrize(("step", "eap"), [(1, "0.56"), (2, "1.06"), (3, "1.41"), (4, "1.74"), (15, "1.59")])
def test_one_cat_prints_the_lessons_estimates(step, eap):
    assert f"The EAP is {eap}," in said(visit(f"one_cat?step={step}").scene)


@pytest.mark.parametrize("view", ["test", "history", "why"])
def test_later_steps_are_not_given_away(view):
    # These two people give the same first four answers, and then part.
    one, other = (visit(f"one_cat?who=you&answers={answers}&view={view}") for answers in ("11110", "11111"))
    assert said(one.scene) != said(other.scene)
    for visitor in (one, other):
        visitor.handle({"press": "undo"})
    assert said(one.scene) == said(other.scene)
    steps = visit(f"one_cat?step=4&view={view}").handle({"download": "The steps so far"})["text"]
    assert len(steps.splitlines()) == 1 + 4


def test_the_history_stops_at_the_step_and_has_no_mle_until_one_exists():
    marks = {mark.label: mark for mark in visit("one_cat?view=history&step=6").scene.pictures[0].marks}
    assert list(marks["EAP"].x) == [0, 1, 2, 3, 4, 5, 6]
    assert (list(marks["No MLE"].x), list(marks["MLE"].x)) == ([1, 2, 3, 4], [5, 6])


def test_answering_by_hand_is_the_same_test():
    by_hand, simulated = visit("one_cat?who=you&answers=111100110011110"), visit("one_cat?step=15")
    assert said(by_hand.scene) == said(simulated.scene)
    assert {"right", "wrong"} <= set(by_hand.scene.disabled)


def test_a_mystery_is_kept_until_the_end():
    visitor = visit("one_cat?step=15")
    visitor.handle({"set": "who", "value": "mystery"})
    assert "True θ" not in [mark.label for mark in visitor.scene.pictures[1].marks]
    visitor.handle({"set": "step", "value": 15})
    truth = visitor.scene.pictures[1].marks[-1]
    assert f"The true θ was {truth.x:.2f}".replace("-", "−") in said(visitor.scene)
    visitor.handle({"press": "new_sample"})
    assert "was" not in said(visitor.scene)


@pytest.mark.parametrize("rule", ["mfi", "mlwi", "mpwi", "mei", "mepv", "kl", "klp"])
def test_the_item_given_is_the_highest_dot_left(rule):
    available, _, now, _ = visit(f"one_cat?select={rule}&step=6").scene.pictures[0].marks
    assert now.y >= available.y.max() > 0


def test_a_shorter_test_brings_the_step_back():
    visitor = visit("one_cat?step=15")
    visitor.handle({"set": "length", "value": 8})
    assert visitor.settings.step == 8


@pytest.mark.parametrize("opening", ["", "rule=se", "rule=se&seed=9", "rule=sprt&people=100"])
def test_no_slider_changes_who_is_tested(opening):
    settings = visit(f"stopping?{opening}").settings
    moved = settings.changed(
        {"length": 7, "target": 0.4, "cut": 1.0, "bank_mean": 1.0, "bank_sd": 0.3, "cap": 30}
    )
    assert People.of(moved) == People.of(settings)


def test_a_pinned_design_keeps_its_curve_and_its_people():
    visitor = visit("stopping?length=10&bank_sd=0.5")
    before = layers(visitor.scene.pictures[1])["lines"]["ys"][0]
    visitor.handle({"press": "pin_it"})
    for name, value in [("rule", "se"), ("bank_sd", 2)]:
        visitor.handle({"set": name, "value": value})
    pinned, current, _ = layers(visitor.scene.pictures[1])["lines"]["ys"]
    assert pinned == before != current
    assert People.of(visitor.settings) == People.of(visit("stopping").settings)


def test_bands_narrow_with_more_people():
    few, many = (visit(f"stopping?people={n}").scene.pictures[1].marks[0] for n in (25, 1000))
    assert np.mean(few.high - few.low) / np.mean(many.high - many.low) == pytest.approx(40**0.5, rel=0.2)


def test_axes_stay_still_until_a_curve_would_be_clipped():
    tops = [
        visit(f"stopping?{query}").scene.pictures[1].y.high
        for query in ("", "length=30", "bank_mean=2&length=5")
    ]
    assert tops[0] == tops[1] < tops[2]


def test_randomesque_among_the_top_one_is_maximum_information():
    plain, top_one = (layers(picture)["dots"]["y"] for picture in visit("exposure?top=1").scene.pictures)
    assert plain == top_one


@pytest.mark.parametrize(("estimator", "steps"), [("eap", [0, 1, 2, 3, 4]), ("ml", [3, 4])])
def test_the_interval_is_drawn_only_where_there_is_an_estimate(estimator, steps):
    history = visit(f"one_cat?view=history&step=4&estimator={estimator}").scene.pictures[0]
    (band,) = (mark for mark in history.marks if mark.label == "95% interval")
    assert list(band.x) == steps
