from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from pytest import approx

from catlab import Bank
from catlab.apps.exposure.pictures import LONGEST_NAME, area_labels
from catlab.ui.inputs import Inputs
from catlab.ui.jobs import Work
from catlab.ui.pictures import Dots, Rule, Text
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
from tests.pages import visit

FEW = settings(max_examples=15)
SHORT = {"people": 500, "length": st.integers(5, 24)}


def scene(query=""):
    return visit(f"exposure?{query}").scene


def facts(query):
    """Each figure, before and after."""
    return {label: numbers(value) for label, value in figures(scene(query)).items()}


def checked(visitor):
    if "too few to look at" in visitor.problem:
        reject()
    assert_calm_and_whole(visitor)
    ran = run_code(visitor)
    assert_code_gives_the_figures(visitor.scene, ran)
    return ran


def saw(result, among=None):
    """People x items."""
    seen = np.zeros((len(result), len(result.bank)))
    np.put_along_axis(seen, result.items.astype(int), 1, axis=1)
    return seen if among is None else seen[among]


def in_common(result, among=None):
    """The mean over every pair of people."""
    seen = saw(result, among)
    return (seen @ seen.T)[np.triu_indices(len(seen), 1)].mean()


@settings(max_examples=25)
@given(any_visit("exposure", view="items", **SHORT))
def test_what_is_said_of_who_sees_what_is_so(visitor):
    ran = checked(visitor)
    plain, controlled = ran.results.values()
    assert ran.drew == [picture.title for picture in visitor.scene.pictures]
    if ran.among is None:
        expected = [np.sum(saw(it).mean(axis=0) > 0.5) for it in (plain, controlled)]
    else:
        expected = [100 * saw(controlled, among).mean(axis=0).max() for among in (None, ran.among)]
    assert bold(visitor.scene.readout) == approx(expected, abs=0.51)


@FEW
@given(any_visit("exposure", view="methods", **SHORT))
def test_the_method_that_is_named_leaves_fewest_items_in_common(visitor):
    ran, (table,) = checked(visitor), visitor.scene.tables
    shared = {name: in_common(result, ran.among) for name, result in ran.results.items()}
    assert [row[0] for row in table.rows] == list(shared)
    assert shared[table.rows[table.marked][0]] == approx(min(shared.values()))
    quoted = bold(visitor.scene.readout)
    assert [quoted[0], quoted[-1]] == approx([shared["Maximum information"], min(shared.values())], abs=0.051)


@FEW
@given(any_visit("exposure", view="content", **SHORT))
def test_the_area_that_is_named_is_the_most_favoured(visitor):
    ran = checked(visitor)
    given = saw(ran.results["Maximum information"], ran.among).mean(axis=0)
    areas = np.array(ran.bank.content)
    items = {
        area: (given[areas == area].sum(), given.sum() * np.mean(areas == area)) for area in ran.bank.areas
    }
    excess = {area: got - asked for area, (got, asked) in items.items()}
    sentence = to_text(visitor.scene.readout)
    if "favours" in sentence:
        area = sentence.split("favours ")[1].split(" most")[0]
        assert excess[area] == approx(max(excess.values()))
        assert bold(visitor.scene.readout) == approx(items[area], abs=0.051)
    else:
        assert max(excess.values()) < 0.1


@pytest.mark.parametrize(
    ("query", "bank", "setting"),
    [
        ("method=stratified&start=2&among=high&length=6", "partial credit", "4 strata"),
        ("method=sympson_hetter&ceiling=0.55&length=5", "graded", "55%"),
        ("top=8&among=low&population_mean=-1", "odd items", "top 8"),
    ],
)
def test_what_is_said_of_the_price_is_so(query, bank, setting):
    visitor = on_bank(f"exposure?view=price&{query}", ODD_BANKS[bank])
    ran = checked(visitor)
    among = np.ones(len(ran.theta), bool) if ran.among is None else ran.among
    chosen = next(name for name in ran.results if setting in name)
    pair = [ran.results.get("Random start alone", ran.results["Maximum information"]), ran.results[chosen]]
    saved = in_common(pair[0], among) - in_common(pair[1], among)
    before, after = (np.sqrt(np.mean((it.theta - ran.theta)[among] ** 2)) for it in pair)
    sentence = to_text(visitor.scene.readout)
    if "neither" in sentence:
        assert (saved, after) == approx((0, before))
    else:
        items = f"{abs(saved):.1f} {'fewer' if saved > 0 else 'more'}"
        assert f"{'about as many' if items.startswith('0.0') else items} items" in sentence
        assert f"{abs(after / before - 1):.0%} {'more' if after > before else 'less'} error" in sentence


def test_the_price_does_not_credit_a_random_start_to_the_method():
    shown = on_bank("exposure?view=price&start=5&top=1&length=6", ODD_BANKS["twelve items"]).scene
    assert "changes neither" in shown.readout
    before, after = numbers(figures(shown)["Overlap"])
    assert before == after
    assert {"Maximum information", "Random start alone"} <= {
        getattr(it, "label", "") for it in shown.pictures[0].marks
    }


def test_the_price_comes_point_by_point():
    class Watching(Work):
        def show(self, draw):
            marks = draw().pictures[0].marks
            counts.append(sum(len(it) for it in marks if isinstance(it, Dots) and it.tip))

    counts, visitor = [], visit("exposure?view=price")
    Watching().do(lambda: visitor.page.scene(visitor.settings, Inputs()))
    assert counts == list(range(1, 12))
    assert sum(isinstance(mark, Text) for mark in visitor.scene.pictures[0].marks) == 1  # so none can collide


def test_each_row_of_the_methods_says_whether_it_had_the_random_start():
    (table,) = scene("view=methods&start=2").tables
    assert "random" not in table.caption.lower()
    assert ["random start" in row[0].lower() for row in table.rows] == [False, True, True, True, True]


def test_steepest_first_is_named():
    assert "steepest first" in scene("method=stratified&steepest_first=1").pictures[1].title


def test_randomesque_among_the_top_one_is_maximum_information():
    assert all(before == after for before, after in facts("top=1").values())


def test_a_ceiling_that_cannot_be_met_is_raised_and_said_to_be():
    shown = scene("method=sympson_hetter&bank=depression")
    assert shown.pictures[1].title.endswith("ceiling 40%")
    assert [mark.y for mark in shown.pictures[1].marks if isinstance(mark, Rule)] == [50, 40]
    assert numbers(shown.notes[0]) == [30, 40, 20, 56, 36]


def test_a_band_with_nobody_in_it_is_refused_in_words():
    assert "too few" in visit("exposure?among=low&population_mean=2&population_sd=0.5").problem


def test_the_ceiling_is_tuned_for_the_population_that_is_tested():
    assert facts("method=sympson_hetter&population_mean=1.5&people=5000")["Most-seen item"][1] == approx(
        30, abs=4
    )


def test_a_dot_is_the_same_item_in_every_scene_and_its_tip_tells_its_exposure():
    shown = scene("among=high")
    columns = shown.downloads["Exposure of each item"]()
    used, unused, _ = shown.pictures[1].marks
    assert sorted([*used.ids, *unused.ids]) == list(range(100))
    for dot, item in enumerate(used.ids):
        tip = used.tip(dot)
        assert (tip.title, bool(tip.picture)) == (f"Item {columns['item'][item]}", True)
        assert numbers(tip.text)[-1] == approx(100 * columns["Randomesque, top 5"][item], abs=0.51)


@given(st.lists(st.text("ab ", min_size=1, max_size=40), min_size=1, max_size=20, unique=True))
def test_areas_keep_different_names_that_fit(areas):
    labels = area_labels(areas)
    assert len(set(labels)) == len(areas)
    assert max(len(line) for label in labels for line in label.split("\n")) <= LONGEST_NAME + len("20. ")


def test_areas_that_begin_alike_can_be_told_apart():
    areas = ["Reading: literature", "Reading: informational text", "Reading: vocabulary"]
    bank = Bank(b=np.linspace(-2, 2, 30), content=areas * 10)
    ticks = on_bank("exposure?view=content", bank).scene.pictures[0].y.ticks
    assert {" ".join(name.split()) for name in ticks.values()} == set(areas)


# What lessons/exposure.md and the class plan say besides their bold figures.


def test_it_opens_on_the_lessons_numbers():
    opening = facts("")
    assert (opening["Most-seen item"], opening["Never used"], bold(scene().readout)[0]) == (
        [100, 87],
        [38, 30],
        17,
    )


def test_everyone_starts_alike_and_the_items_seen_most_are_steep_and_central():
    result = run_code(visit("exposure")).results["Maximum information"]
    assert [len(set(result.items[:, step])) for step in (0, 1)] == [1, 2]
    most = saw(result).mean(axis=0) > 0.5
    assert result.bank.a[most].min() > np.median(result.bank.a)
    assert abs(result.bank.location[most]).max() < 1.3


def test_strata_cost_as_much_in_either_order_and_leave_one_item_to_all():
    flat, steep = (facts(f"method=stratified&people=5000&steepest_first={it}") for it in (0, 1))
    assert steep["Typical error"][1] >= flat["Typical error"][1] > flat["Typical error"][0] + 0.04
    assert facts("method=stratified")["Most-seen item"] == [100, 100]


def test_randomesque_is_nearly_free_and_does_little():
    price = facts("view=price")
    assert np.ptp(price["Overlap"]) <= 2
    assert np.ptp(price["Typical error"]) < 0.011
    assert facts("top=10")["Typical error"] == [0.28, 0.29]


def test_the_ceiling_holds_items_near_or_below_its_line():
    assert facts("method=sympson_hetter")["Most-seen item"][1] == approx(30, abs=6)


def test_a_longer_test_overlaps_more():
    overlaps = [facts(f"view=methods&ceiling=1&length={length}")["Overlap"][0] for length in (10, 20, 40)]
    assert overlaps[1:] == [53, 66]
    assert all(shorter < longer for shorter, longer in pairwise(overlaps))


def test_algebra_has_most_of_the_steep_items():
    bank = run_code(visit("exposure?view=content")).bank
    assert np.mean(np.array(bank.content)[np.argsort(-bank.a)[:25]] == "Algebra") > 0.5


def test_a_blueprint_that_whole_items_cannot_match_is_explained():
    notes = (" ".join(visit(f"exposure?view=content&length={length}").scene.notes) for length in (5, 20))
    assert ["cannot match the blueprint" in it for it in notes] == [True, False]
