from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import catlab
from catlab import Bank, Design, InputError, run, score, simulate_people, simulate_responses
from catlab.engine.scoring import ESTIMATORS
from catlab.engine.selection import RULES
from tests.support import EVERY_MODEL, random_bank

BINARY_OR_GRADED = [name for name in RULES if name != "target_p"]


@st.composite
def cases(draw):
    seed, size = draw(st.integers(0, 10**6)), draw(st.integers(1, 25))
    bank = random_bank(draw(st.sampled_from(EVERY_MODEL)), size, seed, areas=3, negative=draw(st.booleans()))
    if draw(st.booleans()):
        twice = np.tile(np.arange(size), 2)
        bank = Bank(bank.a[twice], bank.b[twice], bank.c[twice], bank.content * 2, model=bank.model * 2)
    rng = np.random.default_rng(seed)
    select = draw(st.sampled_from(list(RULES) if bank.is_binary else BINARY_OR_GRADED))
    lottery = catlab.SympsonHetter(0.5, tuple(rng.uniform(0.1, 1, len(bank))))
    design = Design(
        max_items=draw(st.integers(2, 15)),
        min_items=draw(st.integers(1, 2)),
        select=select,
        estimator=draw(st.sampled_from(list(ESTIMATORS))),
        final_estimator=draw(st.sampled_from([None, *ESTIMATORS])),
        start=draw(st.sampled_from(["rule", "most_informative", catlab.RandomStart(2)])),
        target_se=draw(st.sampled_from([None, 0.5])),
        classify=draw(st.sampled_from([None, catlab.Interval(0.3), catlab.SPRT(0, 0.6)])),
        content=draw(st.sampled_from([None, catlab.Balance(), catlab.Balance(rule="catr")])),
        prior=draw(st.sampled_from([catlab.Prior(), catlab.Prior(0.5, 1.4)])),
        strata=draw(st.sampled_from([None, catlab.Strata(2)])),
        exposure=draw(st.sampled_from([None, lottery] + [catlab.Randomesque(3)] * (select != "random"))),
    )
    responses = simulate_responses(bank, 2 * simulate_people(6, seed), seed).astype(float)
    responses[rng.random(responses.shape) < draw(st.sampled_from([0, 0.3, 0.9]))] = np.nan
    return bank, design, responses


@given(cases())
def test_tests_use_answered_items_once_and_score_only_those(case):
    bank, design, responses = case
    result = run(bank, design, responses)
    seen = np.full_like(responses, np.nan)
    for person, length in enumerate(result.length):
        items = result.items[person, :length]
        assert len(set(items)) == length <= design.max_items
        assert_array_equal(result.answers[person, :length], responses[person, items])
        seen[person, items] = responses[person, items]
    expected = score(bank, seen, design.final_estimator or design.estimator, design.prior)
    assert np.isfinite(result.theta).all() and not np.isnan(result.se).any()
    assert_allclose(result.theta, expected.theta, atol=1e-6)
    assert_array_equal(result.exists, expected.exists)
    exhausted = result.stopped_by == "bank exhausted"
    assert_array_equal(result.length[exhausted], np.isfinite(responses).sum(axis=1)[exhausted])


@given(cases())
def test_a_result_is_the_same_alone_or_in_a_batch(case):
    bank, design, responses = case
    batch = run(bank, design, responses, seed=3)
    for person, row in enumerate(responses):
        alone = run(bank, design, row, seed=3, first=person)
        assert_array_equal(alone.items[0], batch.items[person])
        assert alone.theta[0] == pytest.approx(batch.theta[person], abs=1e-7)
        assert alone.stopped_by[0] == batch.stopped_by[person]


def test_random_choices_do_not_depend_on_the_blocks():
    bank, design = random_bank("2pl", 40), Design(max_items=5, exposure=catlab.Randomesque(4))
    responses = simulate_responses(bank, simulate_people(1500))
    assert_array_equal(
        run(bank, design, responses).items[700:], run(bank, design, responses[700:], first=700).items
    )


@pytest.mark.parametrize("model", EVERY_MODEL)
def test_the_whole_bank_gives_the_full_test_eap(model):
    bank = random_bank(model, 30)
    responses = simulate_responses(bank, simulate_people(20))
    chances = bank.probabilities(catlab.NODES)
    for person, theta in enumerate((result := run(bank, Design(max_items=99), responses)).theta):
        density = chances[:, np.arange(30), responses[person]].prod(axis=1) * np.exp(-(catlab.NODES**2) / 2)
        assert theta == pytest.approx(np.trapezoid(density * catlab.NODES) / np.trapezoid(density), abs=1e-9)
    assert set(result.stopped_by) == {"bank exhausted"}


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize("select", RULES)
class TestHardBanks:
    def test_one_item(self, select, estimator):
        result = run(Bank(b=[0.0]), Design(select=select, estimator=estimator), [[0], [1]])
        assert result.theta[0] == pytest.approx(-result.theta[1], abs=1e-6) and result.theta[1] > 0
        assert result.exists.tolist() == [estimator != "ml"] * 2

    @pytest.mark.parametrize("slope", [40, 5000])
    def test_very_steep_items_bracket_the_respondent(self, select, estimator, slope):
        bank = Bank(a=slope, b=np.arange(-2.25, 2.3, 0.5))
        result = run(bank, Design(select=select, estimator=estimator), [bank.b < 1, bank.b < -0.5])
        assert_allclose(result.theta, [1, -0.5], atol=0.25)

    def test_a_mirrored_bank_mirrors_the_estimates(self, select, estimator):
        bank = random_bank("2pl", 8)
        responses = simulate_responses(bank, [-0.5, 0.2, 1])
        design = Design(select=select, estimator=estimator)
        mirrored = run(Bank(-bank.a, -bank.b), design, responses)
        assert_allclose(mirrored.theta, -run(bank, design, responses).theta, atol=1e-6)


@pytest.mark.parametrize("select", [name for name in RULES if name != "random"])
def test_ties_go_to_the_lower_index(select):
    result = run(Bank(a=1.3, b=[0.4] * 37), Design(max_items=37, select=select), np.eye(37)[:5])
    assert (result.items == np.arange(37)).all()


@pytest.mark.parametrize(("select", "estimator"), [("mfi", "eap"), ("mlwi", "ml")])
def test_a_very_long_test_does_not_underflow(select, estimator):
    bank = random_bank("2pl", 2000)
    design = Design(max_items=2000, select=select, estimator=estimator)
    result = run(bank, design, simulate_responses(bank, [0.7]))
    assert result.theta[0] == pytest.approx(0.7, abs=0.15)
    assert result.stopped_by[0] == "length"


def test_ml_does_not_exist_for_perfect_patterns_even_when_the_likelihood_is_level():
    estimate = score(Bank(a=5000, b=[-1, 1]), [[0, 0], [1, 1], [np.nan, np.nan]], "ml")
    assert estimate.theta.tolist() == [-6, 6, 0] and not estimate.exists.any()


def test_starts():
    bank = random_bank("2pl", 50)
    responses = simulate_responses(bank, simulate_people(200))
    design = Design(max_items=4, select="target_p")
    nearest = abs(bank.probabilities(0)[:, 1] - 0.6).argmin()
    assert set(run(bank, design, responses).items[:, 0]) == {nearest}
    informative = run(bank, replace(design, start="most_informative"), responses)
    assert set(informative.items[:, 0]) == {bank.information(0).argmax()} != {nearest}
    random = run(bank, Design(max_items=4, start=catlab.RandomStart(3)), responses)
    assert len(set(random.items[:, 2])) > 45 > len(set(random.items[:, 3]))


def test_a_rule_of_ones_own():
    bank = Bank(b=[2, -1, 0.5])
    assert run(bank, Design(select=lambda tests: -tests.bank.b), [1, 1, 1]).items.tolist() == [[1, 2, 0]]
    with pytest.raises(InputError, match="finite merit"):
        run(bank, Design(select=lambda tests: np.nan * tests.bank.b), [1, 1, 1])


def test_target_p_refuses_graded_items():
    with pytest.raises(InputError, match="graded"):
        run(Bank(b=[[0, 1]]), Design(select="target_p"), [1])


@pytest.mark.parametrize("slope", [2, 30])
def test_the_posterior_recovers_from_a_long_misleading_start(slope):
    # In this order, 60 right answers to hard items bury the low end that 200 wrong ones then bring back.
    bank = catlab.Bank(a=slope, b=[4.0] * 60 + [-4.0] * 200)
    responses = [[1] * 60 + [0] * 200]
    result = catlab.run(bank, catlab.Design(max_items=260, select=lambda _: -np.arange(260.0)), responses)
    assert result.theta == pytest.approx(catlab.score(bank, responses).theta, abs=1e-9)
    assert result.theta < -3
