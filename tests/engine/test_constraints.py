import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catlab import (
    Balance,
    Bank,
    Design,
    InputError,
    Population,
    Randomesque,
    Strata,
    SympsonHetter,
    exposure,
    run,
    simulate_people,
    simulate_responses,
)
from tests.support import random_bank


def people(bank, count, seed=1):
    return simulate_responses(bank, simulate_people(count, seed), seed)


@given(st.integers(0, 999), st.lists(st.integers(1, 9), min_size=4, max_size=4) | st.none())
def test_no_area_is_ever_a_whole_item_over_its_share(seed, weights):
    plain = random_bank("2pl", 80, seed)
    bank = Bank(plain.a, plain.b, content=list("ABCD") * 20)
    balance = Balance(dict(zip("ABCD", weights, strict=True)) if weights else {})
    result = run(bank, Design(content=balance), people(bank, 5, seed))
    counts = np.eye(4)[bank.area_of[result.items]].cumsum(axis=1)
    shares = np.array(weights or [1] * 4) / sum(weights or [4])
    assert (counts - np.arange(1, 21)[:, None] * shares).max() < 1


def test_an_area_that_runs_out_gives_way_and_one_with_no_share_comes_last():
    bank = Bank(b=np.zeros(7), content="ABBBBCC")
    result = run(bank, Design(content=Balance({"A": 9, "B": 1, "C": 0})), np.ones(7))
    assert result.items.tolist() == [list(range(7))]


def test_balancing_needs_the_banks_areas():
    with pytest.raises(InputError, match="content areas"):
        run(Bank(b=[0]), Design(content=Balance()), [1])
    with pytest.raises(InputError, match="areas are A"):
        run(Bank(b=[0], content="A"), Design(content=Balance({"Z": 1})), [1])


@pytest.mark.parametrize("steepest_first", [False, True])
def test_strata_are_used_in_order(steepest_first):
    bank = random_bank("2pl", 40)
    result = run(bank, Design(max_items=8, strata=Strata(4, steepest_first)), people(bank, 30))
    quarter = np.argsort(np.argsort(bank.a))[result.items] // 10
    assert (quarter == np.array([0, 0, 1, 1, 2, 2, 3, 3])[:: -1 if steepest_first else 1]).all()


def test_randomesque_picks_evenly_among_the_top():
    bank = random_bank("2pl", 30)
    rates = exposure(run(bank, Design(max_items=1, exposure=Randomesque(4)), people(bank, 4000))).rates
    assert rates[np.argsort(-bank.information(0))[:4]] == pytest.approx([0.25] * 4, abs=0.025)


@pytest.mark.parametrize(
    ("ceiling", "extra"), [(0.22, {}), (0.4, {"select": "mpwi"}), (0.3, {"content": Balance()})]
)
def test_sympson_hetter_holds_its_ceiling_on_fresh_people(ceiling, extra):
    bank = random_bank("2pl", 100, areas=4)
    result = run(bank, Design(exposure=SympsonHetter(ceiling), **extra), people(bank, 4000), seed=1)
    # The error of this sample and of the tuning, and room for the highest of many items at the ceiling.
    error = np.sqrt(ceiling * (1 - ceiling) * (1 / 4000 + 1 / 8000))
    assert ceiling - error < exposure(result).most_seen < ceiling + 3.5 * error


def test_a_low_ceiling_holds_on_a_large_bank():
    bank = random_bank("2pl", 1000)
    result = run(bank, Design(exposure=SympsonHetter(0.025)), people(bank, 8000), seed=1)
    assert 0.025 < exposure(result).most_seen < 0.035


def test_a_ceiling_is_judged_by_the_lengths_of_tuned_tests():
    bank, design = random_bank("2pl", 100), Design(target_se=0.45, exposure=SympsonHetter(0.25))
    assert exposure(run(bank, design, people(bank, 4000))).most_seen < 0.28


def test_an_impossible_ceiling_is_refused():
    bank = random_bank("2pl", 50)
    with pytest.raises(InputError, match=r"at least 0\.4"):
        run(bank, Design(exposure=SympsonHetter(0.3)), people(bank, 1))


def test_sympson_hetter_is_tuned_on_its_population():
    bank = random_bank("2pl", 100)
    responses = simulate_responses(bank, simulate_people(3000, 1, mean=-1, sd=0.5), 1)
    for_them, for_the_prior = (
        exposure(run(bank, Design(max_items=10, exposure=SympsonHetter(0.3, population=who)), responses))
        for who in (Population(-1, 0.5), None)
    )
    assert for_them.most_seen < 0.335 and for_the_prior.most_seen > 0.5


def test_catrs_rule_serves_every_area_first_and_then_the_furthest_below_its_share():
    bank = Bank(b=np.zeros(60), content="A" * 40 + "B" * 16 + "CCDD")
    areas = bank.area_of[
        run(bank, Design(max_items=12, content=Balance(rule="catr")), people(bank, 800)).items
    ]
    assert (np.sort(areas[:, :4]) == np.arange(4)).all()
    assert np.bincount(areas[:, 0]) == pytest.approx([200] * 4, abs=40)
    for step in range(4, 12):
        below = np.bincount(bank.area_of) / 60 - np.eye(4)[areas[:, :step]].mean(axis=1)
        assert below[np.arange(800), areas[:, step]] == pytest.approx(below.max(axis=1))
