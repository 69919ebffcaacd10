import numpy as np
import pytest
from numpy.testing import assert_allclose

from catlab import NODES, Bank, InputError
from tests.support import MODELS, random_bank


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


@pytest.mark.parametrize("model", MODELS)
def test_closed_forms_match_the_definitions(model):
    bank, h = random_bank(model, 12, negative=True), 1e-4
    theta = NODES[40:80]
    below, p, above = (bank.probabilities(theta + shift) for shift in (-h, 0, h))
    first, second = (above - below) / (2 * h), (above - 2 * p + below) / h**2
    safe = np.where(p > 0, p, 1)
    assert_allclose(p.sum(axis=-1), 1)
    assert_allclose(bank.information(theta), (first**2 / safe).sum(axis=-1), atol=1e-6)
    assert_allclose(bank.skew_table[:, 0, 40:80].T, (first * second / safe).sum(axis=-1), atol=1e-5)
    assert_allclose(bank.log_chance_table[:, :-1, 40:80].transpose(2, 0, 1), np.log(safe), atol=1e-8)
    assert_allclose(bank.score_table[:, :-1, 40:80].transpose(2, 0, 1), first / safe, atol=1e-5)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("steepness", [0.01, 1, 8, 1e4])
def test_many_thetas_at_once_give_what_each_gives_alone(model, steepness):
    plain = random_bank(model, 20, negative=True)
    bank, theta = Bank(plain.a * steepness, plain.b, plain.c), np.random.default_rng(0).uniform(-9, 9, 300)
    for curve in (bank.information, bank.probabilities):
        floor = 1e-290 if curve == bank.information and bank.is_binary else 1e-13 * max(steepness, 1) ** 2
        np.testing.assert_allclose(curve(theta), [curve(one) for one in theta], rtol=1e-9, atol=floor)
