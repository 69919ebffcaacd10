import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import catlab
from catlab.apps.stopping.results import People
from catlab.apps.stopping.trials import trials_of
from catlab.apps.stopping.wording import stretches
from catlab.studies.lesson import THETAS
from catlab.ui.pictures import COMPARED, Line, Rule
from catlab.ui.shapes import outline
from catlab.ui.words import to_text
from tests.claims import (
    ODD_BANKS,
    any_visit,
    assert_calm_and_whole,
    assert_code_gives_the_figures,
    bold,
    figures,
    numbers,
    on_bank,
    run_code,
)
from tests.pages import said, visit

FEW = settings(max_examples=20)
ESTIMATING, DECIDING = st.sampled_from(["fixed", "se"]), st.sampled_from(["interval", "sprt"])
PINS = st.sampled_from(
    ["", "rule=fixed&length=7", "rule=se&bank_sd=0.5", "rule=sprt&cut=-2", "rule=interval"]
)


def scene(query=""):
    return visit(f"stopping?{query}").scene


def trials(query):
    visitor = visit(f"stopping?{query}")
    return trials_of(visitor.settings, visitor.inputs)


def rmse(ran, theta, prefix=""):
    result, truth = getattr(ran, f"{prefix}result"), getattr(ran, f"{prefix}theta")
    return np.sqrt(np.mean((result.theta[truth == theta] - theta) ** 2))


def places(phrase):
    """The θs that a phrase such as “from −3 to −2 and at 3” covers."""
    if "every θ" in phrase:
        return set(THETAS)
    spans = [numbers(part) for part in re.split(r",| and ", phrase) if numbers(part)]
    return {theta for theta in THETAS for span in spans if span[0] <= theta <= span[-1]}


@settings(max_examples=40)
@given(any_visit("stopping", people=25, pin=PINS, sample="lesson", seed=st.integers(1, 9)))
def test_any_view_is_calm_and_its_code_gives_its_figures_and_plots(visitor):
    assert_calm_and_whole(visitor)
    ran = run_code(visitor)
    assert_code_gives_the_figures(visitor.scene, ran)
    assert ran.drew == [picture.title for picture in visitor.scene.pictures]
    for picture in visitor.scene.pictures:
        if not picture.title.startswith("Bias"):  # the strip under a plot is not part of its scale
            assert min(place for place, _ in outline(picture)["y"]["ticks"]) == 0


@FEW
@given(any_visit("stopping", people=25, view="length", rule=ESTIMATING, form=0, sample="lesson"))
def test_what_is_said_of_the_middle_and_the_edges_is_so(visitor):
    ran, sentence = run_code(visitor), to_text(visitor.scene.readout)
    told, quoted = numbers(sentence), bold(visitor.scene.readout)
    if sentence.startswith("With"):
        assert set(ran.result.length) == {told[0]}
        assert quoted == approx([rmse(ran, told[2]), rmse(ran, told[4])], abs=0.0051)
        return
    for items, theta in zip(told[::2], told[1::2], strict=False):
        assert items == approx(ran.result.length[ran.theta == theta].mean(), abs=0.051)
    if "error" in sentence:
        assert quoted[-1] == approx(rmse(ran, told[3]), abs=0.0051)


@FEW
@given(any_visit("stopping", people=25, view="length", rule=ESTIMATING, form=st.sampled_from([5, 20, 60])))
def test_a_form_is_called_more_or_less_precise_only_where_it_is(visitor):
    ran, sentence = run_code(visitor), to_text(visitor.scene.readout)
    assert bold(visitor.scene.readout)[0] == min(visitor.settings.form, len(ran.bank))
    for word, phrase in re.findall(r"(more|less) precise ((?:at|from) .*?)(?=, but|\.$)", sentence):
        assert places(phrase)
        for theta in places(phrase):
            assert (rmse(ran, theta, "form_") < rmse(ran, theta)) == (word == "more")


@FEW
@given(any_visit("stopping", people=25, view="length", rule=DECIDING, form=0, sample="lesson"))
def test_the_decisions_are_counted_from_the_tests(visitor):
    ran, cut = run_code(visitor), visitor.settings.cut
    passing, below, failing, above = numbers(visitor.scene.readout)[:4]
    assert cut - 0.51 < below < cut < above < cut + 0.51
    assert passing == approx(100 * ran.result.passed[np.isclose(ran.theta, below)].mean())
    assert failing == approx(100 - 100 * ran.result.passed[np.isclose(ran.theta, above)].mean())

    rows = {row[0]: numbers(" ".join(row[2:])) for row in visitor.scene.tables[0].rows}
    should, passed = ran.group >= cut, ran.tests.passed
    kinds = [passed & should, passed & ~should, ~passed & ~should, ~passed & should, passed == should]
    assert rows["This design"] == approx([100 * kind.mean() for kind in kinds], abs=0.051)
    assert rows["Passing everyone"][-1] == approx(100 * should.mean(), abs=0.051)
    assert ("Failing everyone" in rows) == (should.mean() < 0.5)
    assert ("cap" in said(visitor.scene)) == (
        "cap" in ran.result.stopped_by or visitor.settings.cap <= len(ran.bank)
    )


@FEW
@given(any_visit("stopping", people=25, view="reported", form=0, sample="lesson"))
def test_the_coverage_is_counted_from_the_tests(visitor):
    ran, (_, there, theta, overall, *_) = run_code(visitor), numbers(visitor.scene.readout)
    covered = abs(ran.result.theta - ran.theta) <= 1.959964 * ran.result.se
    assert there == approx(100 * covered[ran.theta == theta].mean())
    assert overall == approx(
        100 * np.mean(abs(ran.tests.theta - ran.group) <= 1.959964 * ran.tests.se), abs=0.51
    )


@FEW
@given(any_visit("stopping", people=25, view="limits", rule=ESTIMATING, form=0, sample="lesson"))
def test_what_is_said_of_the_whole_bank_is_so(visitor):
    ran, sentence = run_code(visitor), to_text(visitor.scene.readout)
    floor = np.sqrt((ran.miss.reshape(13, -1) ** 2).mean(axis=1))
    if visitor.settings.rule == "fixed":
        assert numbers(sentence) == approx([floor.min(), floor.max()], abs=0.0051)
    else:
        missed = places(re.sub(r".*target of [\d.]+", "", sentence)) if "miss" in sentence else set()
        assert missed == set(THETAS[floor > visitor.settings.target])


@given(st.lists(st.booleans(), min_size=13, max_size=13).filter(any))
def test_stretches_name_just_the_places_where_something_holds(holds):
    assert places(stretches(THETAS, np.array(holds))) == set(THETAS[holds])


def test_it_opens_on_the_lessons_numbers():
    assert bold(scene().readout) == [0.19, 0.67]
    assert bold(scene("rule=se").readout) == [13.4, 57.2, 0.52]


@pytest.mark.parametrize(("mean", "sd"), [(0, 1), (1.5, 0.5), (-1, 1.5)])
def test_the_headline_is_what_a_large_sample_of_the_stated_population_gets(mean, sd):
    visitor = visit(f"stopping?rule=se&population_mean={mean}&population_sd={sd}")
    bank, theta = catlab.studies.lesson.bank(150), catlab.simulate_people(8000, 77, mean, sd)
    result = catlab.run(bank, visitor.settings.design, catlab.simulate_responses(bank, theta, 77))
    shown = figures(visitor.scene)
    assert numbers(shown["Population"].replace("²", "")) == [mean, sd]
    assert float(shown["Items, on average"]) == approx(result.length.mean(), rel=0.04)
    assert float(shown["Typical error"]) == approx(np.sqrt(np.mean((result.theta - theta) ** 2)), rel=0.07)


@pytest.mark.parametrize("opening", ["", "rule=se", "rule=se&seed=9", "rule=sprt&people=100"])
def test_no_slider_changes_who_is_tested(opening):
    before = visit(f"stopping?{opening}").settings
    moved = before.changed(
        {"length": 7, "target": 0.4, "cut": 1.0, "bank_mean": 1.0, "bank_sd": 0.3, "cap": 30}
    )
    assert People.of(moved) == People.of(before)


@pytest.mark.parametrize(("one", "other"), [("fixed", "se"), ("se", "fixed")])
def test_a_pin_changes_no_curve_and_the_source_names_both_sets(one, other):
    both = trials(f"rule={one}&pin=rule%3D{other}")
    assert [it.profile for it in both] == [trials(f"rule={rule}")[0].profile for rule in (one, other)]
    assert re.search("sets (A and B|B and A)", scene(f"rule={one}&pin=rule%3D{other}").source)


def test_a_pin_is_named_in_full_and_its_cut_and_forced_share_are_drawn():
    visitor = visit("stopping?rule=sprt&cut=-1&delta=0.3&errors=0.1&cap=40&at=estimate")
    visitor.handle({"press": "pin_it"})
    visitor.change({"cut": 0.5, "bank_sd": 2.0})
    lengths, passes = (
        [it for it in picture.marks if it.color == COMPARED] for picture in visitor.scene.pictures
    )
    title = "Pinned: SPRT at −1, δ 0.3, errors 10%, cap 40, items at the estimate, bank 0 ± 1"
    assert title in [mark.label for mark in lengths]
    assert [mark.x for mark in lengths + passes if isinstance(mark, Rule)] == [-1, -1]
    (forced,) = (mark for mark in passes if isinstance(mark, Line) and "forced" in mark.label)
    assert forced.x[forced.y.argmax()] == approx(-1, abs=0.31)


def test_the_source_says_nothing_of_a_shape_that_the_bank_may_have_lost():
    assert "narrow" not in scene("rule=se&sample=narrow&bank_sd=2").source


def test_tests_that_run_out_of_items_are_not_blamed_on_the_cap():
    shown = on_bank("stopping?rule=se&view=limits", ODD_BANKS["twelve items"]).scene
    columns = shown.downloads["Results by true theta"]()
    assert "cap" not in said(shown) + shown.pictures[1].title
    assert figures(shown)["Ran out of items there"] == "100%"
    assert (set(columns["capped"]), set(columns["ran_out_of_items"]), set(columns["cut_short"])) == (
        {0},
        {1},
        {1},
    )


def test_a_form_or_a_pin_is_no_longer_than_the_bank():
    titles = [it.title for it in trials("bank=depression&form=60&pin=length%3D60")]
    assert titles[1:] == ["Pinned: 56 items", "Fixed form: 56 items"]


def test_bands_narrow_with_more_people():
    few, many = (np.diff(trials(f"people={n}")[0].profile.band("rmse"), axis=0).mean() for n in (25, 1000))
    assert few / many == approx(40**0.5, rel=0.2)


def test_axes_stay_still_until_a_curve_would_be_clipped():
    tops = [scene(query).pictures[1].y.high for query in ("", "length=30", "bank_mean=2&length=5")]
    assert tops[0] == tops[1] < tops[2]


@given(st.floats(-2, 2), st.floats(0.3, 2))
@settings(max_examples=10)
def test_a_grip_that_is_not_moved_changes_nothing(mean, sd):
    visitor = visit(f"stopping?bank_mean={mean:.1f}&bank_sd={sd:.1f}&length=5")
    for grip in visitor.scene.pictures[0].handles:
        ((name, value),) = grip.changes(grip.x, grip.y).items()
        assert value == approx(getattr(visitor.settings, name))


# What lessons/stopping.md and the class plan say besides their bold figures.


def test_with_many_people_the_bumps_go():
    few, many = (trials(f"people={n}")[0].profile.figures["rmse"] for n in (25, 1000))
    turns = [
        np.count_nonzero(np.diff(np.sign(steps[abs(steps) > 0.01]))) for steps in map(np.diff, (few, many))
    ]
    assert turns[0] > turns[1] == 1


def test_a_target_shortens_the_average_test_and_a_narrow_bank_lengthens_it():
    target, fixed = trials("rule=se&pin=rule%3Dfixed")
    assert target.overall.length.value < 17 < fixed.overall.length.value
    assert min(target.profile.at("length", end) for end in (-3, 3)) > 50
    assert trials("rule=se&bank_sd=0.3")[0].overall.length.value > 20


def test_the_form_about_ties_in_the_middle_and_loses_at_the_ends():
    test, form = (it.profile for it in trials("rule=se&people=100&form=20"))
    assert form.at("rmse", 0) == approx(test.at("rmse", 0), abs=0.06)
    assert all(form.at("rmse", end) > 1.5 * test.at("rmse", end) for end in (-3, 3))


def test_estimates_at_the_ends_are_pulled_inward():
    profile = trials("rule=se&people=1000")[0].profile
    assert profile.at("bias", -3) > 0.2 > -0.2 > profile.at("bias", 3)
    assert trials("bank_mean=1.5&people=100")[0].profile.at("bias", -3) == approx(1, abs=0.15)


def test_long_forced_and_wrong_tests_are_near_the_cut():
    profile = trials("rule=sprt&people=100")[0].profile
    near, far = abs(profile.theta) <= 0.2, abs(profile.theta) >= 1
    assert profile.figures["length"][far].max() < 11
    assert profile.figures["forced"][near].mean() == approx(0.5, abs=0.1)
    assert profile.figures["forced"][far].max() < 0.01
    assert profile.figures["agreement"][near].max() < 0.9 < 0.99 < profile.figures["agreement"][far].min()


@pytest.mark.parametrize(
    ("query", "before", "after"),
    [
        ("rule=se&target=0.2&pin=rule%3Dse%26target%3D0.4", 7.7, 49.7),
        ("rule=sprt&cut=1.5&people=100&pin=rule%3Dsprt", 23.1, 14.3),
    ],
)
def test_the_lengths_that_predict_quotes(query, before, after):
    assert [round(it.overall.length.value, 1) for it in trials(query)] == [after, before]
