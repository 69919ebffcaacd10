import pytest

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


@pytest.mark.parametrize(("estimator", "steps"), [("eap", [0, 1, 2, 3, 4]), ("ml", [3, 4])])
def test_the_interval_is_drawn_only_where_there_is_an_estimate(estimator, steps):
    history = visit(f"one_cat?view=history&step=4&estimator={estimator}").scene.pictures[0]
    (band,) = (mark for mark in history.marks if mark.label == "95% interval")
    assert list(band.x) == steps
