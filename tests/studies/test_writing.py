import numpy as np
import pytest

import catlab
from catlab.data import builtin
from catlab.studies import lesson
from catlab.studies.writing import best_items, new_items, try_items, writing_order
from tests.support import random_bank

STOPPING_BANK = lesson.bank(lesson.STOPPING_ITEMS)
PEOPLE = catlab.simulate_people(1500, seed=8)


def test_twenty_items_in_the_middle_change_nothing():
    order = try_items(STOPPING_BANK, new_items(STOPPING_BANK, [0] * 20, slope=1.3), PEOPLE)
    assert order.after.length.mean() == pytest.approx(order.before.length.mean(), abs=0.05)


@pytest.mark.parametrize(("theta", "before", "after"), [(-3, 59, 50), (3, 57, 42)])
def test_ten_items_at_each_end_shorten_the_tests_there(theta, before, after):
    items = new_items(STOPPING_BANK, [-2.7, 2.7] * 10, slope=1.3)
    order = try_items(STOPPING_BANK, items, [theta] * 1000)
    assert order.before.length.mean() == pytest.approx(before, abs=1.5)
    assert order.after.length.mean() == pytest.approx(after, abs=1.5)


@pytest.mark.parametrize(
    ("bank", "count"),
    [
        (random_bank("2pl", 70, seed=21), 20),
        (random_bank("3pl", 120, seed=22, areas=4), 20),
        (random_bank("graded", 50, seed=23), 10),
        (random_bank("2pl", 90, seed=24, negative=True), 10),
        (lesson.bank(100, mean=-1.0, sd=0.6), 20),
        (builtin.depression_bank(), 5),
    ],
)
def test_the_suggestion_beats_items_at_random_and_at_the_mean(bank, count):
    order, rng = writing_order(bank, count, PEOPLE), np.random.default_rng(0)
    for difficulties in (np.zeros(count), rng.uniform(-3, 3, count), rng.normal(size=count)):
        other = try_items(bank, new_items(bank, difficulties), PEOPLE, before=order.before)
        assert order.after.length.mean() < other.after.length.mean()


def test_a_fixed_length_test_gets_more_precise():
    bank, design = lesson.bank(60, mean=1.0), catlab.Design(max_items=15)
    order = writing_order(bank, 10, PEOPLE, design)
    at_mean = try_items(bank, new_items(bank, [0] * 10), PEOPLE, design)
    assert (order.after.se**2).mean() < (at_mean.after.se**2).mean() < (order.before.se**2).mean()


def test_items_follow_the_people_and_the_cut():
    assert best_items(STOPPING_BANK, 10, PEOPLE / 2 + 2).b.min() > 1.5
    pass_fail = catlab.Design(max_items=60, classify=catlab.SPRT(-1.5), select="at_cut")
    assert best_items(STOPPING_BANK, 10, PEOPLE, pass_fail).b == pytest.approx(-1.5, abs=0.11)


@pytest.mark.parametrize("content", [catlab.Balance(), None])
def test_hard_items_are_ordered_for_the_area_that_has_none(content):
    b = np.r_[np.linspace(-3, 3, 40), np.linspace(-3, -1, 40)]
    bank = catlab.Bank(a=1.5, b=b, content=["Whole"] * 40 + ["Easy"] * 40)
    order = writing_order(bank, 6, PEOPLE, catlab.Design(max_items=40, target_se=0.3, content=content))
    table = order.table()
    assert set(table["content"]) == {"Easy"}
    assert min(table["difficulty"]) > -1
    assert sum(table["items"]) == 6


def test_new_items_are_of_the_banks_kind_and_have_names_of_their_own():
    bank = catlab.Bank(a=2, b=[[-1, 0, 2]] * 2, names=["new1", "x"])
    items = new_items(bank, [1 / 3, 4 / 3])
    assert items.b == pytest.approx(np.array([[-1, 0, 2], [0, 1, 3]]))
    assert items.names == ("new2", "new3")


def test_a_ceiling_is_tuned_again_for_the_larger_bank():
    bank = random_bank("2pl", 30)
    design = catlab.tune_exposure(bank, catlab.Design(max_items=5, exposure=catlab.SympsonHetter(0.3)))
    assert catlab.exposure(writing_order(bank, 5, PEOPLE, design, slope=3).after).most_seen < 0.35


@pytest.mark.parametrize(
    "bad", [{"count": 0}, {"count": 501}, {"theta": [np.nan]}, {"theta": []}, {"slope": 0}]
)
def test_nonsense_is_refused(bad):
    with pytest.raises(catlab.InputError):
        writing_order(STOPPING_BANK, **bad)


def test_tests_of_a_few_items_still_gain_more_than_from_items_at_random():
    bank, people = builtin.depression_bank(), catlab.simulate_people(8000, seed=9)
    order, rng = writing_order(bank, 20, people), np.random.default_rng(1)
    others = [
        try_items(bank, new_items(bank, rng.uniform(-3, 3, 20)), people, before=order.before)
        for _ in range(4)
    ]
    assert order.after.length.mean() < np.mean([other.after.length.mean() for other in others])
