"""The One CAT page, without a browser. Its lesson's claims are in test_one_cat_lesson.py."""

import csv
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import catlab
from catlab.apps import PAGES
from catlab.studies import digit_span
from catlab.ui.address import write_address
from catlab.ui.pictures import NOW, Dots
from catlab.ui.screen import Screen
from catlab.ui.settings import MAIN
from catlab.ui.words import number, to_text
from tests.one_cat import figures, marks, scene
from tests.pages import any_settings, ask, download, said, visit
from tests.support import FIGURES

RULES = ["mfi", "mlwi", "mpwi", "mei", "mepv", "kl", "klp"]
STEPPED = ["test", "why", "update", "history"]
TYPED = "5836197." + "1." * 9
VIEWS = [
    *(f"view={view}&step=7" for view in STEPPED),
    *(f"view={view}&who=you" for view in STEPPED),
    *(f"view={view}&who=you&answers=c02c01&bank=depression&likelihood=1" for view in STEPPED),
    *(f"view={view}&step=6&select=mepv&estimator=ml&theta=-1" for view in STEPPED),
    "view=why&select=mei&guessing=0.25&step=3",
    "who=mystery&seed=3&step=15&view=history",
    "view=item&guessing=0.2&b=0.4",
    "view=item&second=1",
    "view=choose&picks=3.44.&hint=1",
    "view=choose&picks=44.73.80.&target=0.7",
    f"view=span&typed={TYPED}&step=4",
]


@pytest.mark.parametrize("lesson", FIGURES["one_cat"], ids=lambda it: str(it["theta"]))
def test_every_step_has_the_lessons_figures(lesson):
    for step, (a, b, eap, sd, mle) in enumerate(
        zip(*map(lesson.get, ["a", "b", "eap", "sd", "mle"]), strict=True), 1
    ):
        query = f"theta={lesson['theta']}&step={step}"
        assert f"(difficulty {number(b)}, slope {number(a)})" in scene(query).said()
        shown = figures(scene(f"{query}&view=history"))
        values = [
            float(shown[name].replace("−", "-").replace("none", "nan"))
            for name in ("Estimate", "Uncertainty", "MLE")
        ]
        assert values == pytest.approx([eap, sd, np.nan if mle is None else mle], abs=0.0052, nan_ok=True)


@settings(max_examples=80)
@given(
    any_settings(
        PAGES["one_cat"].settings,
        bank=st.sampled_from(["lesson", "exam", "depression"]),
        answers=st.lists(st.sampled_from(["0", "1", "c02", "c77"]), max_size=8).map("".join),
        picks=st.lists(st.integers(1, 400).map("{}.".format), max_size=12).map("".join),
        typed=st.sampled_from(["", "1.", TYPED]),
    )
)
def test_any_view_is_a_few_figures_one_sentence_and_a_few_settings(it):
    visitor = visit(f"one_cat?{write_address(it)}")
    shown = visitor.scene
    assert visitor.problem == ""
    assert 2 <= len(shown.figures) <= 4
    assert len(re.findall(r"[.?](?: |$)", to_text(shown.readout))) == 1
    assert not re.search(r"\b(nan|inf|None)\b", said(shown))
    assert (
        len({name for name, control in it.controls().items() if control.precedence == MAIN} - it.unused())
        <= 5
    )
    for picture in shown.pictures:
        for dots in (mark for mark in picture.marks if isinstance(mark, Dots)):
            y = np.asarray(dots.y, float)
            assert not ((y < picture.y.low) | (y > picture.y.high)).any(), picture.title


@pytest.mark.parametrize("query", VIEWS)
def test_the_code_prints_the_figures_and_draws_the_plots(query, capsys, monkeypatch):
    drawn = []
    monkeypatch.setattr("bokeh.io.show", drawn.append)
    shown = scene(query)
    exec(shown.code, {})
    printed = re.findall(r"-?\d[\d.]*%?", capsys.readouterr().out)
    on_screen = re.findall(r"-?\d[\d.]*%?", " ".join(figures(shown).values()).replace("−", "-"))
    assert set(on_screen) <= set(printed)
    assert [it.title.text for it in drawn[0].children] == [to_text(it.title) for it in shown.pictures]


@pytest.mark.parametrize("view", STEPPED)
def test_later_steps_are_not_given_away(view):
    # These two people give the same first four answers, and then part.
    one, other = (visit(f"one_cat?who=you&answers={answers}&view={view}") for answers in ("11110", "11111"))
    assert said(one.scene) != said(other.scene)
    for visitor in (one, other):
        visitor.handle({"press": "undo"})
    assert said(one.scene) == said(other.scene)
    steps = download(visit(f"one_cat?step=4&view={view}"), "The steps so far")["text"]
    assert len(steps.splitlines()) == 1 + 4


def test_the_history_stops_at_the_step_and_has_no_mle_until_one_exists():
    drawn = marks(scene("view=history&step=6").pictures[0])
    assert [list(drawn[label].x) for label in ("Right ✓", "Wrong ✗")] == [[1, 2, 3, 4], [5, 6]]
    assert [list(drawn[label].x) for label in ("No MLE", "MLE")] == [[1, 2, 3, 4], [5, 6]]


@pytest.mark.parametrize(("estimator", "steps"), [("eap", [0, 1, 2, 3, 4]), ("ml", [3, 4])])
def test_the_interval_is_drawn_only_where_there_is_an_estimate(estimator, steps):
    assert (
        list(marks(scene(f"view=history&step=4&estimator={estimator}").pictures[0])["95% interval"].x)
        == steps
    )


def test_answering_by_hand_is_the_same_test():
    by_hand = scene("who=you&answers=111100110011110")
    assert said(by_hand) == said(scene("step=15"))
    assert {"right", "wrong"} <= set(by_hand.disabled)


def test_a_shorter_test_brings_the_step_back():
    visitor = visit("one_cat?step=15")
    visitor.handle({"set": "length", "value": 8})
    assert visitor.settings.step == 8


@pytest.mark.parametrize("model", ["graded", "gpcm"])
def test_an_item_with_categories_is_answered_by_category(model):
    bank = catlab.Bank(a=[2.0, 1.5, 0.4], b=[[-1, 0, 1], [-0.5, 0.5], [0.0]], model=[model, model, "2pl"])
    visitor = visit("one_cat?who=you")
    visitor.give("bank_file", bank)
    for category, offered in (
        (2, ["0 (lowest)", "1", "2", "3 (highest)"]),
        (1, ["0 (lowest)", "1", "2 (highest)"]),
    ):
        assert [action.text for action in visitor.scene.actions] == offered
        assert {"right", "wrong"} <= set(visitor.scene.hidden)
        visitor.handle({"change": dict(visitor.scene.actions[category].changes)})
    assert not visitor.scene.actions
    visitor.handle({"press": "right"})
    assert figures(visitor.scene)["Answers"] == "2 1 ✓"
    assert figures(visitor.scene)["Estimate"] == number(catlab.score(bank, [[2, 1, 1]]).theta[0])


def test_in_an_address_1_is_still_the_highest_category():
    assert figures(scene("who=you&bank=depression&answers=101c01"))["Answers"] == "4 0 4 1"


def test_a_mystery_is_kept_until_the_end():
    visitor = visit("one_cat?step=15")
    visitor.handle({"set": "who", "value": "mystery"})
    assert "True θ" not in marks(visitor.scene.pictures[1])
    assert not visitor.scene.pictures[1].handles
    visitor.handle({"set": "step", "value": 15})
    assert f"The true θ was {number(marks(visitor.scene.pictures[1])['True θ'].x)}" in said(visitor.scene)
    visitor.handle({"press": "another"})
    assert "true θ" not in said(visitor.scene).lower()
    visitor.handle({"set": "who", "value": "simulated"})
    assert said(visitor.scene) == said(scene(""))


def test_each_mystery_is_new_and_its_link_keeps_it():
    addresses = {write_address(visit("one_cat?who=mystery").settings) for _ in range(5)}
    assert len(addresses) > 1
    assert {write_address(visit(f"one_cat?{address}").settings) for address in addresses} == addresses
    # The first release left a seed of 0 out of its links.
    assert [figures(scene(f"who=mystery&step=15{seed}"))["True θ"] for seed in ("", "&seed=7")] == [
        "0.68",
        "0.63",
    ]


@pytest.mark.parametrize("rule", RULES)
def test_the_item_given_is_the_highest_dot_left(rule):
    drawn = marks(scene(f"select={rule}&step=6").pictures[0])
    assert drawn["Given now"].y >= drawn["Unused"].y.max() > 0


def test_negative_merits_are_on_the_plot():
    picture = scene("select=mei&guessing=0.35&theta=-3&step=9").pictures[0]
    assert picture.y.low <= marks(picture)["Unused"].y.min() < 0


def test_an_item_keeps_its_id_from_mark_to_mark_and_has_a_tip_with_its_curve():
    before, after = (marks(scene(f"step={step}&guessing=0.2").pictures[0]) for step in (1, 2))
    assert list(before["Given now"].ids) == list(after["Used"].ids)
    assert after["Given now"].ids[0] in before["Unused"].ids
    tip = before["Given now"].tip(0)
    assert (tip.title, tip.text[:44]) == ("Item 44", "Difficulty −0.20, slope 2.36, guessing 0.20.")
    curve = tip.picture.marks[0]
    assert curve.y == pytest.approx(0.2 + 0.8 / (1 + np.exp(-2.3624 * (curve.x + 0.1964))), abs=1e-4)
    assert "guessing 0.20" in scene("guessing=0.2").said()


@pytest.mark.parametrize("query", ["step=1", "step=5&guessing=0.3", "step=3&bank=depression"])
def test_the_update_is_a_product(query):
    was, curve, now = (picture.marks for picture in scene(f"view=update&{query}").pictures)
    x, density = now[2].x, now[2].y
    product = np.interp(x, was[1].x, was[1].y) * np.interp(x, curve[0].x, curve[0].y)
    assert product / np.trapezoid(product, x) == pytest.approx(density, abs=0.01 * density.max())


def test_the_likelihood_has_a_peak_only_when_there_is_an_mle():
    rising, peaked = (
        marks(it)["Likelihood"] for it in scene("view=update&step=5&likelihood=1").pictures[::2]
    )
    assert (np.diff(rising.y) > 0).all()
    assert peaked.x[peaked.y.argmax()] == pytest.approx(1.99, abs=0.04)
    assert "no MLE, as every answer is right" in scene("view=update&step=4&likelihood=1").said()


def test_why_shows_the_nearest_item_in_its_plot_table_and_download():
    visitor = visit("one_cat?view=why")
    assert visitor.scene.pictures[0].marks[-2].color == NOW
    assert "Nearest" in marks(visitor.scene.pictures[0])
    rows = list(csv.reader(download(visitor, "The best items left")["text"].splitlines()))
    assert (rows[1][0], rows[-1][:4]) == ("44", ["50 (nearest)", "-0.02", "1.39", "0.48"])


def test_least_expected_variance_takes_the_least_and_it_is_what_it_says():
    table = scene("view=why&select=mepv").tables[0]
    variances = [float(row[table.head.index("Expected variance")]) for row in table.rows]
    assert variances == sorted(variances)
    theta = np.linspace(-6, 6, 1201)
    right = 1 / (1 + np.exp(-2.3624 * (theta + 0.1964)))
    weights = np.exp(-(theta**2) / 2) * np.array([right, 1 - right])
    expected = sum(it.sum() * np.cov(theta, aweights=it, ddof=0) for it in weights) / weights.sum()
    assert (table.rows[0][0], variances[0]) == ("44", pytest.approx(expected, abs=6e-4))


@pytest.mark.parametrize("guessing", [0, 0.25])
def test_dragging_an_items_handles_puts_its_curve_through_them(guessing):
    visitor = visit(f"one_cat?view=item&guessing={guessing}")
    ask(Screen(visitor), picture=0, drag="b", x=-1.23, y=0.9)
    ask(Screen(visitor), picture=0, drag="a", x=3, y=guessing + (1 - guessing) * 0.88)
    assert (visitor.settings.b, visitor.settings.a) == (-1.2, 2.0)
    picture = visitor.scene.pictures[0]
    for handle in picture.handles:
        assert np.interp(handle.x, picture.marks[0].x, picture.marks[0].y) == pytest.approx(
            handle.y, abs=1e-3
        )
    ask(Screen(visitor), picture=0, drag="a", x=0, y=-5)
    assert visitor.settings.a == 0.2


def test_an_item_that_can_be_guessed_is_best_a_little_above_its_difficulty():
    # Birnbaum (1968): the peak is at b + ln((1 + sqrt(1 + 8c)) / 2) / a.
    assert "θ is 0.3: their chance of a right answer is 68%" in scene("view=item&a=1&guessing=0.25").said()


def test_two_items_change_places_where_the_sentence_says():
    query = "view=item&second=1&a=1&b=0&a2=2&b2=1"
    assert (
        scene(f"{query}&at=0")
        .said()
        .endswith(
            "second item tells you more about this person, and the lead changes where θ is −0.3 and 3.4."
        )
    )
    assert "first item" in scene(f"{query}&at=-0.4").said()
    assert "are the same" in scene("view=item&second=1&a2=1.5&b2=0").said()


def tap_item(visitor, item):
    left = visitor.scene.pictures[0].marks[0]
    ask(Screen(visitor), picture=0, tap=True, mark=0, dot=list(left.ids).index(item))


def test_choosing_as_maximum_information_does_is_a_tie():
    visitor, lesson = visit("one_cat?view=choose"), FIGURES["one_cat"][0]
    for item, sd in zip(lesson["item_index"][:5], lesson["sd"], strict=False):
        tap_item(visitor, item)
        assert "the most on offer" in said(visitor.scene)
        assert list(figures(visitor.scene).values())[1:] == [number(sd)] * 2
    tap_item(visitor, lesson["item_index"][5])
    assert list(figures(visitor.scene).values()) == ["A tie", "6", "6"]
    assert visitor.scene.pictures[0].marks[0].tap is None
    visitor.handle({"press": "undo"})
    assert figures(visitor.scene)["Items"] == "5"


def test_a_race_can_be_lost_or_won():
    easiest = "".join(f"{place}." for place in range(1, 41))
    assert list(figures(scene(f"view=choose&picks={easiest}")).values()) == ["You lose", "40", "6"]
    assert figures(scene("view=choose&picks=80.89.96.90.&target=0.5"))["The race"] == "You win"


def test_picks_from_another_bank_are_dropped():
    visitor = visit("one_cat?view=choose&picks=3.3.9999.")
    assert figures(visitor.scene)["Items"] == "1"
    visitor.handle({"set": "bank", "value": "exam"})
    assert figures(visitor.scene)["Items"] == "0"


def test_a_strings_digits_are_sent_once():
    digits, screen = digit_span.STRINGS["7a"], Screen(visit("one_cat?view=span"))
    assert digits not in screen.state()
    assert digits in screen.answer('{"press": "show_digits"}')
    reloaded = Screen(visit(f"one_cat?{json.loads(screen.state())['address']}")).state()
    assert digits not in reloaded + screen.answer('{"set": "present", "value": true}')
    assert "show_digits" not in json.loads(reloaded)["html"]["card"]


def test_someone_who_can_repeat_six_digits_is_given_a_span_between_six_and_seven():
    visitor = visit("one_cat?view=span")
    for _ in range(10):
        visitor.handle({"press": "give_digits", "value": "1"})  # nothing has been shown, so it is no answer
        visitor.handle({"press": "show_digits"})
        digits = re.search(r'data-digits="(\d+)"', visitor.scene.card)[1]
        visitor.handle({"press": "give_digits", "value": " ".join(digits[:6])})
    assert 6 < float(figures(visitor.scene)["Your span"].split()[0]) < 7
    assert all(mark == "✓✗"[len(digits) > 6] for _, digits, _, mark, _ in visitor.scene.tables[0].rows)
    assert "not an assessment" in visitor.scene.notes[0]
    visitor.handle({"set": "step", "value": 1})
    assert "put your span at 7.0, so it asked 7 digits (your chance: 50%)" in visitor.scene.said()
    visitor.handle({"press": "take_again"})
    visitor.handle({"press": "show_digits"})
    assert digit_span.STRINGS["7b"] in visitor.scene.card


def test_a_flat_item_that_can_be_guessed_peaks_where_birnbaum_says():
    peak = 3 + np.log((1 + np.sqrt(1 + 8 * 0.35)) / 2) / 0.2
    assert f"whose θ is {peak:.1f}:" in scene("view=item&guessing=0.35&a=0.2&b=3").said()


def test_two_items_whose_figures_are_the_same_have_no_winner():
    shown = scene("view=item&second=1&a=2.5&a2=2.5&b2=0.1&at=3")
    assert set(figures(shown).values()) == {"0.00"}
    assert "about equally little" in shown.said()


@pytest.mark.parametrize(
    ("rule", "weight"), [("mlwi", "Likelihood"), ("kl", "Likelihood"), ("mpwi", "Posterior")]
)
def test_why_this_item_draws_the_curve_that_its_rule_weighs_by(rule, weight):
    shape = marks(scene(f"view=why&select={rule}").pictures[0])[f"{weight}’s shape"]
    assert (np.ptp(shape.high) == 0) == (weight == "Likelihood")  # flat before any answer


def test_a_racer_who_never_reaches_the_target_is_not_said_to_be_second():
    picks = "".join(f"{item}." for item in range(1, 41))
    assert "and you did not" in scene(f"view=choose&target=0.3&picks={picks}").said()
