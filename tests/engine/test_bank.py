import pickle
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from catlab import NODES, Bank, InputError, Prior, simulate_responses
from catlab.engine.models import ResponseModel
from tests.support import EVERY_MODEL, random_bank


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"a": [1, np.nan], "b": [0, 0]}, "Item y has a = nan"),
        ({"b": [0, np.nan]}, "Item y has b = nan"),
        ({"b": [np.inf, 0]}, "Item x has b = inf"),
        ({"b": [[0, 1], [0, np.inf]]}, "Item y has b = 0, inf"),
        ({"b": [[0, 1, 2], [0, np.nan, 2]]}, "Item y has b = 0, nan, 2"),
        ({"b": [0, 0], "c": [0, 1]}, "Item y has c = 1"),
        ({"b": [0, 0], "c": [-0.1, 0]}, "Item x has c = -0.1"),
        ({"b": [0, 0], "c": [np.nan, 0]}, "Item x has c = nan"),
        ({"b": [[0, 1], [1, 0.5]]}, "Item y has b = 1, 0.5, but thresholds must ascend"),
        ({"a": [-1, 1], "b": [[0, 1], [0, 1]]}, "Item x has b = 0, 1"),
        ({"b": [[0, 1], [0]], "c": 0.2}, "Item x has c = 0.2, but only binary"),
        ({"a": [1, 1, 1], "b": [0, 0]}, "b has 2 items, but a"),
        ({"b": ["easy", "hard"]}, "b must be numbers"),
        ({"b": [0, 0], "model": ["2pl", "nrm"]}, "Item y has model = nrm"),
        ({"b": [[0, 1], [0]], "model": "2pl"}, "Item x has model = 2pl"),
        ({"b": [0, 0], "metric": "probit"}, "logistic, normal"),
        ({"b": []}, "needs b"),
        ({"b": [0, 0], "names": ["x", "x"]}, "2 items are named x"),
    ],
)
def test_bad_parameters_are_refused_by_item_and_value(parameters, message):
    with pytest.raises(InputError, match=message):
        Bank(**{"names": ["x", "y"], **parameters})


@pytest.mark.parametrize("value", [3, -1, 0.5, np.inf, 256])
def test_a_response_outside_the_categories_is_refused(value):
    bank = Bank(b=[[0], [0, 1]], names=["x", "y"])
    with pytest.raises(InputError, match=f"Item y has the response {value} in row 2.*0 to 2"):
        bank.encode([[1, 2], [0, value]])


def test_a_bank_is_read_only_hashable_and_its_own_copy():
    b = np.zeros(2)
    bank = Bank(b=b)
    b[0] = 1
    assert {bank: 1}[Bank(b=[0, 0])] == 1
    assert bank != Bank(b=b)
    with pytest.raises(ValueError, match="read-only"):
        bank.b[0] = 1


@pytest.mark.parametrize("model", EVERY_MODEL)
def test_closed_forms_match_the_definitions(model):
    bank, h = random_bank(model, 12, negative=True), 1e-4
    theta = NODES[40:80]
    below, p, above = (bank.probabilities(theta + shift) for shift in (-h, 0, h))
    first, second = (above - below) / (2 * h), (above - 2 * p + below) / h**2
    safe = np.where(p > 0, p, 1)
    assert_allclose(p.sum(axis=-1), 1)
    assert_allclose(bank.information(theta), (first**2 / safe).sum(axis=-1), atol=1e-6)
    tables, possible = bank.tables(Prior()), p > 0
    assert_allclose(tables["warm"][:, 0, 40:80].T, (first * second / safe).sum(axis=-1), atol=1e-5)
    for table, expected in (("log_probability", np.log(safe)), ("gradient", first / safe)):
        assert_allclose(
            tables[table][:, :-1, 40:80].transpose(2, 0, 1)[possible], expected[possible], atol=1e-4
        )
    answers = np.minimum(np.arange(p.shape[-1]), bank.categories[:, None] - 1)
    observed = bank.formulas.observed_information(theta[:, None, None], bank.items[:, None], answers)
    assert_allclose((p * observed), first**2 / safe - second, atol=1e-5)


@pytest.mark.parametrize("model", EVERY_MODEL)
@pytest.mark.parametrize("formula", ["information", "warm"])
def test_the_sums_that_a_new_model_inherits_equal_each_models_short_form(model, formula):
    bank = random_bank(model, 12, negative=True)
    own, inherited = (getattr(kind, formula) for kind in (type(bank.formulas), ResponseModel))
    arguments = bank.formulas, NODES[:, None], bank.items
    assert_allclose(own(*arguments), inherited(*arguments), atol=1e-12)


@pytest.mark.parametrize("thresholds", [[0], [-1, 1]])
def test_information_is_as_accurate_far_above_an_item_as_far_below(thresholds):
    below, above = Bank(a=15, b=[thresholds]).information([-6, 6])[:, 0]
    assert below > 0 and above / below == pytest.approx(1)


def test_a_bank_refuses_assignment_and_survives_pickling():
    bank = random_bank("mixed", 9)
    bank.tables(Prior())
    for change in (lambda: setattr(bank, "a", bank.a * 2), lambda: delattr(bank, "b")):
        with pytest.raises(AttributeError, match="never changes"):
            change()
    assert pickle.loads(pickle.dumps(bank)) == bank


@pytest.mark.parametrize(
    "responses",
    [
        np.ma.masked_equal([[1, 9], [9, 0]], 9),
        [np.ma.masked_equal([1, 9], 9), np.ma.masked_equal([9, 0], 9)],
        pd.DataFrame([[1, None], [None, 0]], dtype="Int64"),
        pd.DataFrame([[True, None], [None, False]], dtype="boolean"),
        pd.DataFrame([[1, pd.NA], [pd.NA, 0]]),
        pd.DataFrame([[1, None], [None, 0]], dtype="Int64").to_numpy(),
        [[1, pd.NA], [None, 0]],
    ],
)
def test_masks_and_na_are_missing_answers(responses):
    assert Bank(b=[0, 1]).encode(responses).tolist() == [[1, -1], [-1, 0]]


def test_partial_credit_follows_its_definition_with_steps_in_any_order():
    bank = Bank(a=1.3, b=[[0.5, -1, 2]], model="gpcm")
    terms = np.exp(np.cumsum([0, *(1.3 * (0.4 - bank.b[0]))]))
    assert_allclose(bank.probabilities(0.4)[0], terms / terms.sum())


def test_each_item_of_a_mixed_bank_behaves_as_it_does_alone():
    bank = random_bank("mixed", 12)
    assert set(bank.model) == {"2pl", "3pl", "graded", "gpcm"}
    for item, count in enumerate(bank.categories):
        alone = bank.subset([item])
        assert_allclose(
            bank.probabilities(NODES)[:, item, :count], alone.probabilities(NODES)[:, 0], atol=1e-14
        )


def test_the_normal_metric_is_close_to_the_normal_ogive():
    right = Bank(a=0.8, b=[0.5], metric="normal").probabilities(NODES)[:, 0, 1]
    assert_allclose(right, [NormalDist().cdf(0.8 * (theta - 0.5)) for theta in NODES], atol=0.01)


@pytest.mark.parametrize("model", ["gpcm", "mixed"])
def test_simulated_answers_follow_the_probabilities(model):
    bank = random_bank(model, 10)
    responses = simulate_responses(bank, np.full(20_000, 0.3))
    assert_allclose(np.eye(5)[responses].mean(axis=0), bank.probabilities(0.3), atol=0.012)
