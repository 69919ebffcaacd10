"""What lessons/one_cat.md and the class plan say of One CAT. test_scenes.py checks the bold figures."""

import re

import numpy as np
import pytest

from catlab.apps import PAGES
from catlab.apps.one_cat.results import Case, whole_test
from catlab.ui.lesson_text import load_text
from tests.one_cat import figures, scene
from tests.pages import visit
from tests.support import ROOT

LESSON = load_text("one_cat", PAGES["one_cat"].settings)
TEXT = " ".join(
    " ".join((ROOT / "lessons" / name).read_text("utf-8") for name in ("one_cat.md", "plan.md")).split()
)


def whole(query=""):
    visitor = visit(f"one_cat?{query}")
    return whole_test(Case.of(visitor.settings, visitor.inputs))


def figure(query, label):
    return next(value for name, value in figures(scene(query)).items() if name.startswith(label))


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ("1² × 0.5 × 0.5 = {}", [("view=item&a=1&at=0", "Information")]),
        ("2² × 0.27 × 0.73 = {}", [("view=item&a=2&b=0.5&at=0", "Information")]),
        ("The chance of a right answer is 0.{}", [("view=item&a=2&b=0.5&at=0", "Chance")]),
        ("the uncertainty ends at **{}**", [("guessing=0.25&step=15", "Uncertainty")]),
        ("the estimate is {}, thanks", [("step=4", "Estimate")]),
        ("gives an MLE of {}", [("view=history&step=5", "MLE")]),
        ("information {}, and a steeper one {}", [("view=why", "Nearest"), ("view=why", "Given")]),
        ("the best left has {}", [("view=why&step=12", "Given")]),
        ("peaks where the chance is {}%", [("view=item&b=-1", "Chance")]),
    ],
)
def test_a_figure_is_the_pages(claim, values):
    assert claim.format(*(figure(*value).removesuffix("%") for value in values)) in TEXT


@pytest.mark.parametrize("theta", np.arange(-3, 3.1, 0.5))
def test_answers_move_the_estimate_their_way_and_by_less_as_a_rule(theta):
    test = whole(f"theta={theta}")
    moves = np.diff(test.estimate.theta)
    assert ((moves > 0) == test.answers).all()
    assert abs(moves[:5]).mean() > abs(moves[-5:]).mean()


def test_a_later_answer_can_move_it_further():
    moves = abs(np.diff(whole().estimate.theta))
    assert f"step 7 moves it by {moves[6]:.2f}, and step 8 by {moves[7]:.2f}" in TEXT
    assert f"the first moves it by {moves[0]:.2f}, and the last by less than 0.1" in TEXT
    assert moves[-1] < 0.1


def test_an_item_tells_most_about_those_for_whom_it_is_a_toss_up():
    information = {b: float(figure(f"view=item&b={b}", "Information")) for b in (-2, -1.5, -1, -0.5, 0)}
    assert max(information, key=information.get) == -1  # where the person is


def test_the_scenarios_tasks_can_be_done():
    assert "second item tells you more" in scene("view=item&second=1&at=1.5").said()
    assert whole("who=you&answers=000" + "1" * 12).estimate.theta[-1] > 0
    assert 0 in whole().answers
    with_prior, alone = (
        [float(figure(f"view=history&step={step}", it)) for step in (2, 15)] for it in ("Unc", "Items")
    )
    assert alone[0] - with_prior[0] > 5 * (alone[1] - with_prior[1]) > 0
    assert scene("bank=depression&who=you").actions[-1].text == "4 (highest)"


def test_maximum_information_would_take_the_other_rules_second_item():
    assert (
        scene("view=why&step=2&select=mepv").tables[0].rows[1][0]
        == scene("view=why&step=2").tables[0].rows[0][0]
    )


def test_the_mysterys_first_five_items_do_more_than_its_last_ten():
    se = whole("who=mystery&seed=7").estimate.se
    assert se[0] - se[5] > se[5] - se[15]


def test_no_scenario_prints_a_questions_answer():
    scenarios = " ".join(f"{it.title} {it.text}" for it in LESSON.scenarios)
    assert not re.search(r"no MLE|no peak|steep|0\.79|0\.13", scenarios, re.IGNORECASE)


def test_the_tour_leads_from_each_stop_to_the_next():
    for stop, following in zip(LESSON.scenarios[:5], LESSON.scenarios[1:], strict=False):
        assert f'href="?{following.address}"' in stop.text
