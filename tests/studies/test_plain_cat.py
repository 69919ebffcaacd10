import pytest

import catlab
from catlab.studies.plain_cat import adaptive_test
from tests.support import random_bank


@pytest.mark.parametrize("stop", [{"max_items": 12}, {"max_items": 99, "target_se": 0.35}])
def test_the_plain_cat_gives_the_engines_tests(stop):
    bank = random_bank("2pl", 50)
    responses = catlab.simulate_responses(bank, catlab.simulate_people(25))
    result = catlab.run(bank, catlab.Design(**stop), responses)
    for person, row in enumerate(responses):
        items, theta, se = adaptive_test(list(zip(bank.a, bank.b, strict=True)), row.__getitem__, **stop)
        assert items == result.items[person, : result.length[person]].tolist()
        assert (theta, se) == pytest.approx((result.theta[person], result.se[person]), abs=1e-5)
