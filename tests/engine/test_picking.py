import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from catlab import Bank, Design, Prior, Randomesque, run, simulate_people, simulate_responses
from tests.support import EVERY_MODEL, random_bank


@settings(max_examples=40)
@given(
    st.sampled_from(EVERY_MODEL),
    st.sampled_from([0.05, 1, 6, 40]),
    st.sampled_from([Prior(), Prior(1, 3)]),
    st.sampled_from([None, Randomesque(4), Randomesque(99)]),
    st.integers(0, 999),
)
def test_the_shortlist_chooses_what_the_whole_bank_would(model, steepness, prior, exposure, seed):
    plain = random_bank(model, 40, seed, negative=seed % 2)
    bank = Bank(plain.a * steepness, plain.b * (1 + seed % 3), plain.c, model=plain.model)
    responses = simulate_responses(bank, simulate_people(200, seed, sd=3), seed).astype(float)
    responses[np.random.default_rng(seed).random(responses.shape) < 0.3] = np.nan
    short, whole = (
        run(bank, Design(max_items=8, select=select, prior=prior, exposure=exposure), responses)
        for select in ("mfi", lambda tests: tests.bank.information(tests.theta))
    )
    assert_array_equal(short.items, whole.items)
