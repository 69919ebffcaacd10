from collections import Counter

import numpy as np
import pytest

import catlab
from catlab.studies import digit_span


def test_the_bank_has_eight_different_strings_of_each_length_with_the_stated_parameters():
    bank = digit_span.bank()
    strings = [digit_span.digits_of(bank, item) for item in range(len(bank))]
    assert Counter(map(len, set(strings))) == dict.fromkeys(range(3, 13), 8)
    assert bank.b.tolist() == pytest.approx([(len(digits) - 7) / 1.25 for digits in strings])
    assert set(bank.a) == {1.7}
    assert all(abs(np.diff([int(digit) for digit in digits])).min() > 1 for digits in strings)
    assert not {digits[::-1] for digits in strings} & set(strings)  # a live class meets them reversed too


def test_ten_items_give_an_rmse_of_039():
    bank, theta = digit_span.bank(), catlab.simulate_people(20_000, seed=1)
    result = catlab.run(bank, digit_span.DESIGN, catlab.simulate_responses(bank, theta, seed=1))
    assert np.sqrt(np.mean((result.theta - theta) ** 2)) == pytest.approx(0.39, abs=0.01)


@pytest.mark.parametrize("span", [2, 5, 9, 12])
def test_marking_follows_the_loop(span):
    bank, typed = digit_span.bank(3), []
    while len(asked := digit_span.mark(bank, typed)[0]) > len(typed):
        typed.append(digit_span.digits_of(bank, asked[-1])[:span])
    responses = [[len(digit_span.digits_of(bank, item)) <= span for item in range(len(bank))]]
    result = catlab.run(bank, digit_span.DESIGN, np.array(responses, int))
    assert digit_span.mark(bank, typed) == (result.items[0].tolist(), result.answers[0].tolist())


def test_each_form_begins_with_another_string():
    banks = [digit_span.bank(form) for form in range(digit_span.FORMS)]
    assert len({digit_span.digits_of(bank, digit_span.mark(bank, [])[0][0]) for bank in banks}) == 8


@pytest.mark.parametrize(
    ("typed", "digits"),
    [
        (" 5 8-3, 6.", "5836"),
        ("\uff15\u0668", "58"),
        ("\u00b2x", ""),
        (None, ""),
        ([5], ""),
        ("7" * 10**6, "7" * 20),
    ],
    ids=range(6),
)
def test_only_the_digits_count(typed, digits):
    assert digit_span.read_digits(typed) == digits
