import numpy as np
import pytest
from numpy.testing import assert_allclose

from catlab import NODES, Bank, InputError, Prior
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
    assert_allclose(tables.warm[:, 0, 40:80].T, (first * second / safe).sum(axis=-1), atol=1e-5)
    for table, expected in ((tables.log_probability, np.log(safe)), (tables.gradient, first / safe)):
        assert_allclose(table[:, :-1, 40:80].transpose(2, 0, 1)[possible], expected[possible], atol=1e-4)
    answers = np.minimum(np.arange(p.shape[-1]), bank.categories[:, None] - 1)
    observed = bank.formulas.observed_information(theta[:, None, None], bank.items[:, None], answers)
    assert_allclose((p * observed), first**2 / safe - second, atol=1e-5)
